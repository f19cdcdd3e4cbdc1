/* Questions about people: who is where, and who went when. */
#include "people/moving.h"

/* The label of someone whom the history or the set knows by this number, which may be the same Int.
 */
HOT void label_of(const People *people, const Int *number, Int *label) {
    if (LIKELY(people_are_consecutive(people)))
        int_add(label, &people->seating.first, number);
    else if (people->kind == PEOPLE_MOVING)
        directory_label(&people->moving.directory, (Person)*number, label);
    else
        people_label_of_seat(people, number, label);
}

/* Whether the log is to give this many more answers. Once they would have cost more in all than
 * replaying it on a bitset, it is replayed. */
static bool asks_log(People *people, size_t answers) {
    if (people->kind != PEOPLE_LOGGED || people->log.finished ||
        people->seating.size > LIMIT_DENSE_PEOPLE)
        return people->kind == PEOPLE_LOGGED;
    /* One answer alone never costs more than the replay. */
    if (answers == 1 && people->log.work == 0) {
        people->log.work = 1;
        return true;
    }
    people->log.work += (double)answers * log_cost(&people->log);
    if (people->log.work > 2 * (double)(people->seating.size - people->alive) +
                               (double)people->seating.size / WORD_BITS)
        people_make_dense(people);
    return people->kind == PEOPLE_LOGGED;
}

/* `place` is counted from 0, and `label` may be the same Int. The caller has called `asks_log`. */
HOT bool label_in(People *people, const Int *place, Int *label) {
    int_set(label, place);
    people_flip(people, label);
    if (people->kind != PEOPLE_LOGGED)
        *label = (Small)people_number_at(people, *label);
    else if (!log_undo(&people->log, label))
        return false;
    label_of(people, label, label);
    return true;
}

bool people_label_at(People *people, const Int *place, Int *label) {
    if (!int_counts_to(place, &people->alive))
        return fault_error(people->fault, "there is no survivor %s: %s are in",
                           int_brief(place).text, int_brief(&people->alive).text);
    if (people->kind == PEOPLE_LOGGED)
        asks_log(people, 1);
    int_sub(label, place, INT(1));
    return label_in(people, label, label);
}

bool people_current(People *people, Int *label) {
    return moving_current(people, label) ||
           (people_here(people, label) && people_label_at(people, label, label));
}

bool people_survivor(People *people, Int *label) {
    if (people->alive == 1)
        return people_label_at(people, INT(1), label);
    fault_error(people->fault, "`survivor` needs one person in, and there are %s",
                int_brief(&people->alive).text);
    return fault_help(people->fault, "ask for `survivors`");
}

/* The label of the one who has `alive` entries after him in `order`. People who are not logged must
 * remember the order, unless he is the last to have gone. */
static bool leaver(People *people, const Int *alive, Int *label) {
    if (!asks_log(people, 1)) {
        const Leavings *history = people_history(people);
        const size_t since = (size_t)(*alive - people->alive);
        int_set_si(label, since == 0 ? history->last
                                     : history->order.items[history->order.count - 1 - since]);
    } else if (!log_leaver(&people->log, alive, label)) {
        return false;
    }
    label_of(people, label, label);
    return true;
}

bool people_last_out(People *people, Int *label) {
    if (LIKELY(people->kind != PEOPLE_LOGGED && people_are_consecutive(people) &&
               people->alive < people->seating.size)) {
        int_add(label, &people->seating.first, INT((Small)people_history(people)->last));
        return true;
    }
    people_removed(people, label);
    if (*label != 0)
        return leaver(people, &people->alive, label);
    fault_error(people->fault, "nobody has gone out yet");
    return fault_help(people->fault,
                      "write `if removed == 0 then 1 else last_out`, with your own first value");
}

bool people_order_at(People *people, const Int *turn, Int *label) {
    SCOPED(Int) left = 0;
    int_add(&left, &people->seating.size, &people->arrivals);
    bool ok = int_counts_to(turn, &left) ||
              fault_error(people->fault, "there is no entry %s in an order of %s",
                          int_brief(turn).text, int_brief(&left).text);
    int_sub(&left, &left, turn);
    const bool is_in = int_less(&left, &people->alive);
    if (is_in)
        int_sub(&left, &people->alive, &left);
    ok = ok && (is_in ? people_label_at(people, &left, label) : leaver(people, &left, label));
    return ok;
}

static void push_ring(People *people, List **labels) {
    const Ring *ring = &people->moving.ring;
    const Direction side = people->reversed ? DOWNWARD : UPWARD;
    SCOPED(Int) label = 0;
    Person person = ring->head;
    for (size_t place = 0; place < ring->count; place++) {
        person = place > 0 || people->reversed ? ring_next(ring, person, side) : person;
        directory_label(&people->moving.directory, person, &label);
        list_push(labels, &label);
    }
}

static bool push_survivors(People *people, List **labels) {
    const size_t count = (size_t)people->alive;
    list_own(labels, list_count(*labels) + count);
    if (people->kind == PEOPLE_MOVING) {
        push_ring(people, labels);
        return true;
    }
    SCOPED(Int) label = 0;
    bool ok = true;
    for (size_t place = 0; ok && place < count; place++) {
        ok = label_in(people, INT((Small)place), &label) &&
             context_go_on(people->context, people->fault);
        list_push(labels, &label);
    }
    return ok;
}

static size_t as_length(const Int *count) {
    return int_is_small(*count) ? (size_t)*count : SIZE_MAX;
}

/* Makes `*labels` a range if the survivors are one. */
static bool survivors_as_range(People *people, List **labels) {
    SCOPED(Int) first = 0, last = 0, step = int_copy(&people->seating.step), due = 0;
    const bool ok =
        people_label_at(people, INT(1), &first) && people_label_at(people, &people->alive, &last);
    if (people->reversed)
        fmpz_neg(&step, &step);
    list_set_steps(labels, &first, &people->alive, &step);
    list_last(*labels, &due);
    if (!int_equal(&last, &due))
        list_clear(labels);
    return ok;
}

bool people_survivors(People *people, List **labels) {
    const size_t count = as_length(&people->alive);
    list_clear(labels);
    if (count > WORD_BITS && !people->seating.roster && people->kind != PEOPLE_MOVING) {
        if (!survivors_as_range(people, labels))
            return false;
        if (list_count(*labels) > 0)
            return true;
    }
    if (!list_allowed(count, people->context, people->fault))
        return false;
    asks_log(people, count);
    return push_survivors(people, labels);
}

static size_t order_length(const People *people) {
    return as_length(&people->seating.size) + (size_t)people->arrivals;
}

bool people_may_tell_order(const People *people) {
    if (order_length(people) > people->context->limits.list_length)
        return list_allowed(SIZE_MAX, people->context, people->fault);
    return people->seating.size <= LIMIT_DENSE_PEOPLE ||
           fault_limit(people->fault, NULL, "a whole order may have %d people", LIMIT_DENSE_PEOPLE);
}

/* Writes the labels of those whom the history knows by these numbers, over Ints that own nothing.
 * It returns whether they are all sure to be small. */
static bool label_leavers(const People *people, const uint32_t *numbers, size_t count,
                          Int *labels) {
    const Small first = people->seating.first;
    const bool is_plain =
        people_are_consecutive(people) && first < COEFF_MAX - people->seating.size;
    for (size_t i = 0; is_plain && i < count; i++)
        labels[i] = first + (Small)numbers[i];
    for (size_t i = 0; !is_plain && i < count; i++) {
        labels[i] = 0;
        label_of(people, INT((Small)numbers[i]), &labels[i]);
    }
    return is_plain;
}

void people_label_of_leaver(const People *people, uint32_t number, Int *label) {
    label_of(people, INT((Small)number), label);
}

bool people_order(People *people, List **labels) {
    if (!people_may_tell_order(people) ||
        !list_allowed(order_length(people), people->context, people->fault))
        return false;
    if (people->kind == PEOPLE_LOGGED)
        people_make_dense(people);
    const Leavings *history = people_history(people);
    list_clear(labels);
    list_own(labels, order_length(people));
    label_leavers(people, history->order.items, history->order.count, (*labels)->items);
    (*labels)->count = history->order.count;
    return push_survivors(people, labels);
}

typedef struct {
    People *people;
    LabelTaker *take;
    void *data;
    bool ok;
} Telling;

static void tell_leavers(void *data, const uint32_t *numbers, size_t count) {
    enum { PIECE = 512 };
    Telling *telling = data;
    Int labels[PIECE];
    for (size_t done = 0; telling->ok && done < count; done += PIECE) {
        const size_t size = count - done < PIECE ? count - done : PIECE;
        const bool are_small = label_leavers(telling->people, numbers + done, size, labels);
        telling->ok = telling->take(telling->data, labels, size);
        for (size_t i = 0; !are_small && i < size; i++)
            int_clear(&labels[i]);
    }
}

bool people_tell_order(People *people, LabelTaker *take, void *data) {
    Telling telling = {people, take, data, .ok = true};
    people->dense.spill = (Spill){tell_leavers, &telling};
    if (people->kind == PEOPLE_LOGGED)
        people_make_dense(people);
    people->dense.spill = (Spill){0};
    const Leavings *history = people_history(people);
    tell_leavers(&telling, history->order.items, history->order.count);
    SCOPED(List) *left = NULL;
    return telling.ok && push_survivors(people, &left) && take(data, left->items, left->count);
}

/* The number by which the history knows a person, if there is one with this label. */
HOT bool number_of(const People *people, const Int *label, Int *number) {
    return (people->kind == PEOPLE_MOVING ? people_index_of : people_seat_of)(people, label,
                                                                              number);
}

HOT bool is_stored_in(People *people, uint32_t number) {
    return people->kind == PEOPLE_MOVING ? ring_holds(&people->moving.ring, number)
                                         : dense_holds(&people->dense, number);
}

static Small stored_position(People *people, uint32_t number) {
    return people->kind == PEOPLE_MOVING ? ring_position(&people->moving.ring, number)
                                         : (Small)dense_rank(&people->dense, number);
}

/* People who are not logged must remember as much as the caller reads of the fate. */
static bool fate_of(People *people, const Int *label, Fate *fate) {
    Int number = 0, everybody = 0;
    bool ok = number_of(people, label, &number) || people_refuse_stranger(people, label);
    if (ok && asks_log(people, 1)) {
        ok = log_fate(&people->log, &number, fate);
    } else if (ok) {
        Leavings *history = people_history(people);
        people_headcount(people, &everybody);
        fate->stays = is_stored_in(people, (uint32_t)number);
        if (fate->stays)
            fate->index = stored_position(people, (uint32_t)number);
        else if (history->remember != REMEMBER_LAST)
            fate->index = (Small)history_turn(history, (uint32_t)number, (size_t)everybody);
        if (!fate->stays && history->remember == REMEMBER_ROUNDS)
            fate->round = history->rounds.items[fate->index];
    }
    int_clear(&number);
    return ok;
}

bool people_survives(People *people, const Int *label, Int *survives) {
    SCOPED(Int) seat = 0;
    Fate fate = {0};
    bool ok = true;
    if (number_of(people, label, &seat)) {
        if (people->kind == PEOPLE_LOGGED)
            ok = fate_of(people, label, &fate);
        else
            fate.stays = is_stored_in(people, (uint32_t)seat);
    }
    int_set_si(survives, fate.stays);
    fate_clear(&fate);
    return ok;
}

bool people_when(People *people, const Int *label, Int *turn) {
    Fate fate = {0};
    const bool ok = fate_of(people, label, &fate);
    if (fate.stays) {
        people_flip(people, &fate.index);
        people_removed(people, turn);
        int_add(&fate.index, &fate.index, turn);
    }
    int_add(turn, &fate.index, INT(1));
    fate_clear(&fate);
    return ok;
}

bool people_round_out(People *people, const Int *label, Int *round) {
    Fate fate = {0};
    const bool ok = fate_of(people, label, &fate);
    int_set(round, &fate.round);
    fate_clear(&fate);
    return ok;
}

bool people_tabulate(People *people, bool (*ask)(People *, const Int *, Int *), List **answers) {
    const size_t count = people->kind == PEOPLE_MOVING ? people->moving.ring.links.count
                                                       : as_length(&people->seating.size);
    bool ok = list_allowed(count, people->context, people->fault);
    if (ok)
        asks_log(people, count);
    list_clear(answers);
    SCOPED(Int) label = 0, answer = 0;
    for (size_t rank = 0; ok && rank < count; rank++) {
        people_label_of_index(people, people_index_of_rank(people, rank), &label);
        ok = ask(people, &label, &answer);
        list_push(answers, &answer);
    }
    return ok;
}

/* Logged people do not come here: a statement that names a person needs everybody stored. */
bool people_find(People *people, const Int *label, Int *position, bool *is_in) {
    Int number = 0;
    if (!number_of(people, label, &number)) {
        int_clear(&number);
        return people_refuse_stranger(people, label);
    }
    *is_in = is_stored_in(people, (uint32_t)number);
    if (!*is_in && people->kind == PEOPLE_MOVING)
        number = (Small)ring_above_gap(&people->moving.ring, (Person)number);
    *position = number == (Small)NOBODY ? people->alive : stored_position(people, (uint32_t)number);
    return true;
}

bool people_place_of(People *people, const Int *label, Int *place) {
    Fate fate = {0};
    const bool ok =
        fate_of(people, label, &fate) && (fate.stays || people_refuse_absent(people, label));
    people_flip(people, &fate.index);
    int_add(place, &fate.index, INT(1));
    fate_clear(&fate);
    return ok;
}

/* Follows the links for a few steps, and returns whether that met no end of a line. */
static bool walk_links(const People *people, Person *person, Small steps) {
    const Ring *ring = &people->moving.ring;
    const Direction side = (steps < 0) == people->reversed ? UPWARD : DOWNWARD;
    for (steps = steps < 0 ? -steps : steps; steps > 0; steps--) {
        if (steps > SHORT_WALK || ring_ends_at(ring, *person, side))
            return false;
        *person = ring_next(ring, *person, side);
    }
    return true;
}

bool people_next(People *people, const Int *label, const Int *steps, Int *next) {
    const bool wraps = people->seating.shape == SHAPE_CIRCLE;
    if (people->kind == PEOPLE_MOVING && int_is_small(*steps)) {
        Person person = NOBODY;
        if (!moving_find(people, label, &person))
            return false;
        if (wraps)
            person = ring_step(&people->moving.ring, person, people->reversed ? -*steps : *steps);
        if (wraps || walk_links(people, &person, *steps)) {
            directory_label(&people->moving.directory, person, next);
            return true;
        }
    }
    SCOPED(Int) place = 0;
    bool ok = people_place_of(people, label, &place);
    int_add(&place, &place, steps);
    if (ok && wraps) {
        int_mod(&place, &place, &people->alive);
        int_set(&place, place == 0 ? &people->alive : &place);
    } else if (ok && !int_counts_to(&place, &people->alive)) {
        ok = fault_error(people->fault,
                         "that is past the end of the line: there is no place %s among %s people",
                         int_brief(&place).text, int_brief(&people->alive).text);
    }
    ok = ok && people_label_at(people, &place, next);
    return ok;
}
