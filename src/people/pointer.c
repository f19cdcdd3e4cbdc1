/* How the pointer moves. */
#include "people/moving.h"

void people_locate_pointer(People *people) {
    if (people->kind == PEOPLE_MOVING)
        people->pointer.position =
            people->alive ? ring_position(&people->moving.ring, people->moving.pointer) : 0;
}

/* Among people who move, puts the pointer on whoever is at its position. */
static void seat_pointer(People *people) {
    if (people->kind == PEOPLE_MOVING && people->alive > 0)
        people->moving.pointer = ring_at(&people->moving.ring, people->pointer.position);
}

/* A walk there and back along m people is a circle of 2(m - 1) steps. The pointer turns only when
 * it has to move, so it reaches either end still facing outward. */
static void bounce(People *people, const Int *steps) {
    SCOPED(Int) last = 0, lap = 0;
    Int *at = &people->pointer.position;
    int_sub(&last, &people->alive, INT(1));
    int_add(&lap, &last, &last);
    if (people->pointer.down)
        int_sub(at, &lap, at);
    int_add(at, at, steps);
    int_sub(at, at, INT(1));
    int_mod(at, at, &lap);
    int_add(at, at, INT(1));
    people->pointer.down = int_less(&last, at);
    if (people->pointer.down)
        int_sub(at, &lap, at);
}

static bool walk_positions(People *people, const Int *steps) {
    Int *at = &people->pointer.position;
    if (people->seating.shape == SHAPE_BOUNCING_LINE) {
        if (people->alive != 1)
            bounce(people, steps);
        return true;
    }
    if (people->pointer.down)
        int_sub(at, at, steps);
    else
        int_add(at, at, steps);
    if (people->pointer.down ? !int_less(at, INT(0)) : int_less(at, &people->alive))
        return true;
    int_mod(at, at, &people->alive);
    if (people->seating.shape == SHAPE_CIRCLE)
        return true;
    fault_error(people->fault, "the pointer runs off the end of the line");
    return fault_help(people->fault,
                      "to go round, write `circle of`; to turn back, `bouncing line of`");
}

/* Returns false, having done nothing, where the walk needs to know the pointer's position. */
static bool walk_ring(People *people, Small steps) {
    Moving *moving = &people->moving;
    const Direction ahead = people->pointer.down ? DOWNWARD : UPWARD;
    Person person = moving->pointer;
    for (Small i = 0; people->seating.shape != SHAPE_CIRCLE && i < steps; i++) {
        if (steps > SHORT_WALK || ring_ends_at(&moving->ring, person, ahead))
            return false;
        person = ring_next(&moving->ring, person, ahead);
    }
    moving->pointer = ring_step(&moving->ring, moving->pointer, ahead == DOWNWARD ? -steps : steps);
    return true;
}

static bool walk(People *people, const Int *steps) {
    if (*steps == 0 || people->alive == 0)
        return true;
    if (people->kind != PEOPLE_MOVING)
        return walk_positions(people, steps);
    if (int_is_small(*steps) && walk_ring(people, *steps))
        return true;
    people_locate_pointer(people);
    const bool ok = walk_positions(people, steps);
    seat_pointer(people);
    return ok;
}

bool people_skip(People *people, const Int *count) {
    if (!int_less(count, INT(0)))
        return walk(people, count);
    SCOPED(Int) steps = 0;
    int_sub(&steps, &steps, count);
    people_turn(people);
    const bool ok = walk(people, &steps);
    people_turn(people);
    return ok;
}

bool people_count(People *people, const Int *count) {
    if (people_count_quickly(people, *count))
        return true;
    if (int_less(count, INT(1)))
        return fault_error(people->fault, "cannot count to %s: a count starts at 1",
                           int_brief(count).text);
    if (people->alive == 0)
        return fault_error(people->fault, "nobody is left to count");
    SCOPED(Int) steps = 0;
    int_sub(&steps, count, INT(1));
    return walk(people, &steps);
}

void people_leave_gap(People *people, const Int *below) {
    const bool nobody_ahead = people->pointer.down ? *below == 0 : int_equal(below, &people->alive);
    if (people->alive == 0) {
        int_set_si(&people->pointer.position, 0);
    } else if (!nobody_ahead) {
        int_sub(&people->pointer.position, below, INT(people->pointer.down));
    } else {
        const bool at_top = people->pointer.down == (people->seating.shape == SHAPE_CIRCLE);
        int_sub(&people->pointer.position, at_top ? &people->alive : INT(1), INT(1));
        people->pointer.down ^= people->seating.shape == SHAPE_BOUNCING_LINE;
    }
}

bool people_position(People *people, const Int *place, Int *position) {
    if (people->alive == 0 ||
        (people->seating.shape != SHAPE_CIRCLE && !int_counts_to(place, &people->alive)))
        return fault_error(people->fault, "there is no place %s among %s people",
                           int_brief(place).text, int_brief(&people->alive).text);
    int_sub(position, place, INT(1));
    int_mod(position, position, &people->alive);
    people_flip(people, position);
    return true;
}

bool people_go_to_place(People *people, const Int *place) {
    const bool ok = people_position(people, place, &people->pointer.position);
    if (ok)
        seat_pointer(people);
    return ok;
}

bool people_go_to_person(People *people, const Int *label) {
    if (moving_go_to(people, label))
        return true;
    const Moving *moving = &people->moving;
    const Person person =
        people->kind == PEOPLE_MOVING ? directory_find(&moving->directory, label) : NOBODY;
    if (person != NOBODY && !ring_knows_gap(&moving->ring, person))
        return fault_error(
            people->fault,
            "person %s is out, and his seat is gone: somebody has moved or joined since",
            people_brief(people, label).text);
    SCOPED(Int) position = 0;
    bool is_in = false;
    const bool ok = people_find(people, label, &position, &is_in);
    if (ok && is_in)
        int_set(&people->pointer.position, &position);
    else if (ok)
        people_leave_gap(people, &position);
    if (ok)
        seat_pointer(people);
    return ok;
}

void people_turn(People *people) {
    people->pointer.down = !people->pointer.down;
}

void people_reverse(People *people) {
    people->reversed = !people->reversed;
    people_turn(people);
}

bool people_here(People *people, Int *place) {
    if (people->alive == 0)
        return fault_error(people->fault, "nobody is left under the pointer");
    people_locate_pointer(people);
    int_set(place, &people->pointer.position);
    people_flip(people, place);
    int_add(place, place, INT(1));
    return true;
}
