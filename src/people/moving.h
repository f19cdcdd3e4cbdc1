/* The statements that change seats and seat newcomers, and the quick ways for people who move. */
#ifndef PEOPLE_MOVING_H
#define PEOPLE_MOVING_H

#include "language/statements.h"
#include "people/people.h"

/* A phrase with its value: `list` for `people` and `places`, and otherwise `number`. */
typedef struct {
    Phrase phrase;
    const Int *number;
    const List *list;
} Mention;

bool people_move(People *people, Mention who, Mention where);
bool people_add(People *people, Mention who, Mention where);
bool people_swap(People *people, Mention a, Mention b);
/* removal.c: `remove people` or `remove places`, of any kind of people. */
bool people_remove_some(People *people, Mention who, const Int *floor);

void moving_remove(People *people, Person person);

/* The person with a label if he is in, and otherwise NOBODY. */
HOT Person moving_who(const People *people, const Int *label) {
    const Person person = directory_find(&people->moving.directory, label);
    return person != NOBODY && ring_holds(&people->moving.ring, person) ? person : NOBODY;
}

/* The same, where he must be in. */
HOT bool moving_find(People *people, const Int *label, Person *person) {
    *person = moving_who(people, label);
    return LIKELY(*person != NOBODY) || (directory_find(&people->moving.directory, label) == NOBODY
                                             ? people_refuse_stranger
                                             : people_refuse_absent)(people, label);
}

/* The rest are the commonest cases, for the VM's main loop. Each returns whether it was one. */

HOT bool moving_current(const People *people, Int *label) {
    if (people->kind != PEOPLE_MOVING || people->alive == 0)
        return false;
    directory_label(&people->moving.directory, people->moving.pointer, label);
    return true;
}

HOT bool moving_go_to(People *people, const Int *label) {
    const Person person = people->kind == PEOPLE_MOVING ? moving_who(people, label) : NOBODY;
    if (person != NOBODY)
        people->moving.pointer = person;
    return person != NOBODY;
}

HOT bool moving_is_plain_circle(const People *people) {
    return people->kind == PEOPLE_MOVING && people->seating.shape == SHAPE_CIRCLE &&
           !people->reversed && people->alive > 0;
}

HOT bool moving_skip(People *people, Int steps) {
    if (!moving_is_plain_circle(people) || !int_is_small(steps))
        return false;
    people->moving.pointer = ring_step(&people->moving.ring, people->moving.pointer,
                                       people->pointer.down ? -steps : steps);
    /* The next person is likely to be wanted soon. */
    __builtin_prefetch(&people->moving.ring.links.items[ring_next(&people->moving.ring,
                                                                  people->moving.pointer, UPWARD)]);
    return true;
}

HOT bool moving_next(People *people, const Int *label, Int steps, Int *next) {
    const Person person =
        moving_is_plain_circle(people) && int_is_small(steps) ? moving_who(people, label) : NOBODY;
    if (person != NOBODY)
        directory_label(&people->moving.directory, ring_step(&people->moving.ring, person, steps),
                        next);
    return person != NOBODY;
}

/* Adds the labels that are each of a range of steps on from a person's. */
bool moving_next_run(People *people, const Int *label, const List *steps, List **labels);
/* Seats a newcomer after a person. */
bool moving_add_after(People *people, const Int *label, const Int *anchor);
/* Moves people who sit side by side, in that order, to after another. */
bool moving_splice(People *people, const List *labels, const Int *anchor);

#endif
