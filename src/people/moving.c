/* Changing seats, joining and leaving, among people who move. */
#include "people/moving.h"

HOT void note_arrival(People *people, Person person) {
    int_add(&people->arrivals, &people->arrivals, INT(1));
    if (people->folds && people->folds->is_kept)
        VEC_PUSH(people->folds->joined, person);
}

#include <inttypes.h>

/* The side on which the higher places lie, or with `higher` false the lower. */
HOT Direction side_of_places(const People *people, bool higher) {
    return higher != people->reversed ? UPWARD : DOWNWARD;
}

HOT Person end_on(const Ring *ring, Direction side) {
    return side == DOWNWARD ? ring->head : ring_next(ring, ring->head, DOWNWARD);
}

HOT bool find_one(People *people, bool by_label, const Int *value, Person *person) {
    if (by_label)
        return moving_find(people, value, person);
    Int position = 0;
    if (!people_position(people, value, &position))
        return false;
    *person = ring_at(&people->moving.ring, position);
    return true;
}

static bool name_end(People *people, Mention who) {
    Moving *moving = &people->moving;
    if (int_less(who.number, INT(0)) || int_less(&people->alive, who.number))
        return fault_error(people->fault, "cannot move %s of %s people", int_brief(who.number).text,
                           int_brief(&people->alive).text);
    if (*who.number == 0)
        return true;
    Int position = who.phrase == PHRASE_FIRST ? 0 : people->alive - *who.number;
    people_flip(people, &position);
    VEC_PUSH(moving->named, ring_at(&moving->ring, position));
    while (moving->named.count < (size_t)*who.number)
        VEC_PUSH(moving->named,
                 ring_next(&moving->ring, VEC_LAST(moving->named), side_of_places(people, true)));
    return true;
}

/* Lists those who are meant in `named`. */
HOT bool name_people(People *people, Mention who) {
    Moving *moving = &people->moving;
    moving->named.count = 0;
    if (who.phrase == PHRASE_FIRST || who.phrase == PHRASE_LAST)
        return name_end(people, who);
    const size_t count = who.number ? 1 : list_count(who.list);
    SCOPED(Int) value = 0;
    bool ok = true;
    /* One more than are in is sure to hold a repeat. */
    for (size_t i = 0; ok && i < count && i <= moving->ring.count; i++) {
        if (!who.number)
            list_get(who.list, i, &value);
        Person person = NOBODY;
        ok = find_one(people, phrase_names_labels(who.phrase), who.number ? who.number : &value,
                      &person);
        VEC_PUSH(moving->named, person);
    }
    return ok;
}

static bool refuse_person(People *people, Person person, const char *complaint) {
    SCOPED(Int) label = 0;
    directory_label(&people->moving.directory, person, &label);
    fault_error(people->fault, "person %s %s", people_brief(people, &label).text, complaint);
    return false;
}

/* Where the first of those who are named is to sit. */
typedef struct {
    Person anchor;
    Direction side;
} Gap;

/* It counts places among the others, so those who move must have left the ring. */
static bool find_place(People *people, Mention where, Gap *gap) {
    Ring *ring = &people->moving.ring;
    const Small others = (Small)ring->count;
    Int before = where.phrase == PHRASE_TO_BACK ? others : 0;
    if (where.phrase == PHRASE_TO_PLACE) {
        const bool exists = int_counts_to(where.number, INT(others + 1));
        if (!exists && people->seating.shape != SHAPE_CIRCLE)
            return fault_error(people->fault,
                               "there is no place %s to go to: it must be from 1 to %" PRI_SMALL,
                               int_brief(where.number).text, others + 1);
        int_sub(&before, where.number, INT(1));
        if (!exists)
            int_mod(&before, &before, INT(others ? others : 1));
    }
    gap->side = side_of_places(people, before == others);
    gap->anchor = others == 0 ? NOBODY
                  : before == others
                      ? end_on(ring, gap->side)
                      : ring_at(ring, people->reversed ? others - 1 - before : before);
    return true;
}

HOT bool find_anchor(People *people, Mention where, Gap *gap) {
    *gap = (Gap){NOBODY, side_of_places(people, where.phrase == PHRASE_AFTER)};
    return !phrase_names_labels(where.phrase) || moving_find(people, where.number, &gap->anchor);
}

/* Seats a person in the gap, which then lies just after him. */
HOT void fill_gap(People *people, Gap *gap, Person person) {
    ring_insert(&people->moving.ring, person, gap->anchor, gap->side);
    *gap = (Gap){person, side_of_places(people, true)};
}

static void rotate(People *people, const Int *count, bool first_to_back) {
    Ring *ring = &people->moving.ring;
    if (ring->count == 0 || *count == 0)
        return;
    Int steps = *count == 1;
    if (*count != 1)
        int_mod(&steps, count, &people->alive);
    ring->head = ring_step(ring, ring->head, first_to_back != people->reversed ? steps : -steps);
    ring_close_gaps(ring);
}

bool people_move(People *people, Mention who, Mention where) {
    Moving *moving = &people->moving;
    if ((who.phrase == PHRASE_FIRST && where.phrase == PHRASE_TO_BACK) ||
        (who.phrase == PHRASE_LAST && where.phrase == PHRASE_TO_FRONT)) {
        rotate(people, who.number, who.phrase == PHRASE_FIRST);
        return true;
    }
    Gap gap;
    if (!name_people(people, who) || !find_anchor(people, where, &gap))
        return false;
    VEC_EACH (const Person, person, moving->named) {
        if (!ring_holds(&moving->ring, *person))
            return refuse_person(people, *person, "is named twice");
        if (*person == gap.anchor)
            return refuse_person(people, *person,
                                 "is among those who move, so they cannot sit next to him");
        ring_remove(&moving->ring, *person);
    }
    if (gap.anchor == NOBODY && !find_place(people, where, &gap))
        return false;
    VEC_EACH (const Person, person, moving->named)
        fill_gap(people, &gap, *person);
    if (moving->named.count > 0)
        ring_close_gaps(&moving->ring);
    return true;
}

HOT bool add_one(People *people, const Int *label, Gap *gap) {
    Moving *moving = &people->moving;
    Person person = directory_find(&moving->directory, label);
    if (person == NOBODY) {
        if (!people_may_move(people, moving->ring.links.count + 1))
            return false;
        person = directory_add(&moving->directory, label);
        VEC_PUSH(moving->ring.links, (Links){{IS_OUT, NOBODY}});
    } else if (ring_holds(&moving->ring, person)) {
        return refuse_person(people, person, "is already in");
    } else if (!list_allowed(moving->history.order.count, people->context, people->fault)) {
        return false;
    }
    if (people->alive++ == 0)
        moving->pointer = person;
    note_arrival(people, person);
    fill_gap(people, gap, person);
    ring_close_gaps(&moving->ring);
    return true;
}

bool people_add(People *people, Mention who, Mention where) {
    Gap gap;
    if (!find_anchor(people, where, &gap) ||
        (gap.anchor == NOBODY && !find_place(people, where, &gap)))
        return false;
    if (who.number)
        return add_one(people, who.number, &gap);
    SCOPED(Int) label = 0;
    bool ok = people_may_move(people, list_count(who.list));
    for (size_t i = 0; ok && i < list_count(who.list); i++) {
        list_get(who.list, i, &label);
        ok = add_one(people, &label, &gap);
    }
    return ok;
}

bool people_swap(People *people, Mention a, Mention b) {
    Person first = NOBODY, second = NOBODY;
    if (!find_one(people, phrase_names_labels(a.phrase), a.number, &first) ||
        !find_one(people, phrase_names_labels(b.phrase), b.number, &second))
        return false;
    ring_swap(&people->moving.ring, first, second);
    if (first != second)
        ring_close_gaps(&people->moving.ring);
    return true;
}

void moving_remove(People *people, Person person) {
    Moving *moving = &people->moving;
    Ring *ring = &moving->ring;
    if (person == moving->pointer && ring->count > 1) {
        const Direction ahead = people->pointer.down ? DOWNWARD : UPWARD;
        const bool turns =
            people->seating.shape != SHAPE_CIRCLE && ring_ends_at(ring, person, ahead);
        moving->pointer = ring_next(ring, person, turns ? !ahead : ahead);
        people->pointer.down ^= turns && people->seating.shape == SHAPE_BOUNCING_LINE;
    }
    ring_remove(ring, person);
    ring->has_gaps = true;
    people->alive--;
    history_add(&moving->history, person, people->round);
}

bool moving_next_run(People *people, const Int *label, const List *steps, List **labels) {
    Moving *moving = &people->moving;
    if (!moving_is_plain_circle(people) || !list_is_plain_range(steps) ||
        !int_is_small(steps->items[RANGE_FIRST]) ||
        steps->count > people->context->limits.list_length || steps->count == COEFF_MAX)
        return false;
    Person person = moving_who(people, label);
    if (person == NOBODY)
        return false;
    const size_t count = steps->count;
    person = ring_step(&moving->ring, person, steps->items[RANGE_FIRST]);
    if (!list_is_owned_array(*labels) || (*labels)->room < count)
        list_own(labels, count);
    for (size_t i = 0; i < count; i++) {
        person = i ? ring_next(&moving->ring, person, UPWARD) : person;
        (*labels)->items[i] = 0;
        directory_label(&moving->directory, person, &(*labels)->items[i]);
    }
    /* Those who are named like this are usually about to be moved. */
    __builtin_prefetch(&moving->ring.links.items[person]);
    (*labels)->count = count;
    return true;
}

bool moving_add_after(People *people, const Int *label, const Int *anchor) {
    Moving *moving = &people->moving;
    const Person beside = moving_who(people, anchor);
    if (beside == NOBODY || directory_find(&moving->directory, label) != NOBODY ||
        !int_is_small(people->arrivals + 1) ||
        moving->ring.links.count >= people->context->limits.moving)
        return false;
    const Person person = directory_add(&moving->directory, label);
    VEC_RESERVE(moving->ring.links, (size_t)person + 1);
    moving->ring.links.count++;
    people->alive++;
    note_arrival(people, person);
    ring_insert(&moving->ring, person, beside, side_of_places(people, true));
    ring_close_gaps(&moving->ring);
    return true;
}

bool moving_splice(People *people, const List *labels, const Int *anchor) {
    Ring *ring = &people->moving.ring;
    if (!labels || labels->is_range || labels->count == 0 || people->reversed || ring->indexed)
        return false;
    const Person beside = moving_who(people, anchor), first = moving_who(people, &labels->items[0]);
    if (beside == NOBODY || first == NOBODY || first == beside || first == ring->head)
        return false;
    Person last = first;
    for (size_t i = 1; i < labels->count; i++) {
        last = ring_next(ring, last, UPWARD);
        if (last == beside || last == ring->head ||
            last != directory_find(&people->moving.directory, &labels->items[i]))
            return false;
    }
    ring_splice(ring, first, last, beside);
    ring_close_gaps(ring);
    return true;
}

bool people_may_move(const People *people, size_t count) {
    const uint64_t most = people->context->limits.moving;
    if (count > most)
        return fault_limit(people->fault, control_name(people->context, CONTROL_MAX_PEOPLE),
                           "this seats more than %" PRIu64 " people who move", most);
    return count <= LIMIT_DENSE_PEOPLE ||
           fault_limit(people->fault, NULL, "at most %d people can be stored", LIMIT_DENSE_PEOPLE);
}
