/* Seating people. */
#include "people/people.h"

static void open_storage(People *people, bool moves) {
    const Context *context = people->context;
    people->kind = moves ? PEOPLE_MOVING : PEOPLE_DENSE;
    if (moves) {
        people->moving = (Moving){.ring.may_index = context->shortcuts};
        return;
    }
    people->dense =
        (Dense){.kernels = kernels_choose(!context->shortcuts), .batches = context->shortcuts};
    people->log = (Log){.context = context, .fault = people->fault};
}

static void close_storage(People *people) {
    if (people->kind != PEOPLE_MOVING) {
        dense_free(&people->dense);
        log_free(&people->log);
        return;
    }
    ring_free(&people->moving.ring);
    directory_free(&people->moving.directory);
    history_free(&people->moving.history);
    VEC_FREE(people->moving.named);
}

void people_init(People *people, Keeping keeping, const Context *context, Fault *fault) {
    *people = (People){.context = context, .fault = fault, .keeping = keeping};
    open_storage(people, keeping.moves);
    people_keep(people, keeping);
}

void people_keep(People *people, Keeping keeping) {
    if (keeping.moves != people->keeping.moves) {
        people_reset(people);
        close_storage(people);
        open_storage(people, keeping.moves);
    }
    people->keeping = keeping;
    people_reset(people);
    people_history(people)->remember = keeping.remember;
}

void people_free(People *people) {
    people_reset(people);
    close_storage(people);
}

void people_reset(People *people) {
    if (people->folds)
        people_drop_folds(people);
    int_clear(&people->seating.size);
    int_clear(&people->seating.first);
    int_clear(&people->seating.step);
    int_clear(&people->alive);
    int_clear(&people->round);
    int_clear(&people->arrivals);
    int_clear(&people->pointer.position);
    if (people->seating.roster)
        roster_assign(&people->seating.roster, NULL);
    people->pointer.down = people->reversed = false;
    if (people->kind == PEOPLE_MOVING) {
        ring_reset(&people->moving.ring, 0);
        directory_clear(&people->moving.directory);
        history_clear(&people->moving.history);
        return;
    }
    if (people->kind == PEOPLE_LOGGED || people->log.records.count > 0)
        log_reset(&people->log);
    if (people->kind == PEOPLE_DENSE)
        dense_seat(&people->dense, 0);
    people->kind = PEOPLE_DENSE;
}

static void seat_moving(People *people) {
    Moving *moving = &people->moving;
    const Seating *seating = &people->seating;
    const size_t size = (size_t)seating->size;
    SCOPED(Int) label = 0;
    for (size_t index = 0; index < size; index++) {
        people_label_of_seat(people, INT((Small)people_seat_of_index(people, index)), &label);
        directory_add(&moving->directory, &label);
    }
    ring_reset(&moving->ring, size);
    Person previous = NOBODY;
    for (Int seat = 0; seat < seating->size; seat++) {
        people_label_of_seat(people, &seat, &label);
        const Person person = directory_find(&moving->directory, &label);
        ring_insert(&moving->ring, person, previous, UPWARD);
        previous = person;
    }
    moving->pointer = moving->ring.head;
    context_use(people->context, USED_RING);
}

static bool may_store(const People *people, const Int *size) {
    const Int most = people->context->limits.seated;
    if (people->kind == PEOPLE_MOVING &&
        !people_may_move(people, int_is_small(*size) ? (size_t)*size : SIZE_MAX))
        return false;
    enum { BYTES_OF_ONE_WHO_MOVES = 16 };
    if (!int_less(&most, size))
        return context_may_hold(
            people->context,
            (double)*size * (people->kind == PEOPLE_MOVING ? BYTES_OF_ONE_WHO_MOVES : 1.0 / 8),
            people->fault);
    return fault_limit(people->fault, NULL, "%s people are too many to store: the most is %s",
                       int_brief(size).text, int_brief(&most).text);
}

bool people_seat_range(People *people, Shape shape, const Int *first, const Int *size,
                       const Int *step) {
    if (int_less(size, INT(0)))
        return fault_error(people->fault, "cannot seat %s people", int_brief(size).text);
    if (!people->keeping.may_log && !may_store(people, size))
        return false;
    people->seating.shape = shape;
    int_set(&people->seating.first, first);
    int_set(&people->seating.size, size);
    int_set(&people->seating.step, step);
    int_set(&people->alive, size);
    if (people->kind == PEOPLE_MOVING) {
        seat_moving(people);
        return true;
    }
    const bool crowd = int_less(INT(WORD_BITS), size);
    people->kind = people->keeping.may_log && crowd ? PEOPLE_LOGGED : PEOPLE_DENSE;
    context_use(people->context, people->kind == PEOPLE_LOGGED ? USED_LOG
                                 : crowd                       ? USED_TREE
                                                               : USED_WORD);
    if (people->kind != PEOPLE_LOGGED)
        dense_seat(&people->dense, (uint32_t)*size);
    return true;
}

bool people_seat(People *people, Shape shape, List *labels) {
    if (list_count(labels) == 0)
        return people_seat_range(people, shape, INT(1), INT(0), INT(1));
    if (labels->is_range && !people->keeping.is_text)
        return people_seat_range(people, shape, &labels->items[RANGE_FIRST],
                                 &labels->items[RANGE_LENGTH], &labels->items[RANGE_STEP]);
    people->seating.roster = roster_new(labels, people->keeping.is_text, people->fault);
    return people->seating.roster &&
           people_seat_range(people, shape, INT(0), INT((Small)labels->count), INT(0));
}
