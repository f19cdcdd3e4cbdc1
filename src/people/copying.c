/* Copying and packing the state of people, for the solvers. */
#include "people/people.h"

static void copy_moving(Moving *to, const Moving *from) {
    ring_copy(&to->ring, &from->ring);
    directory_copy(&to->directory, &from->directory);
    history_copy(&to->history, &from->history);
    to->pointer = from->pointer;
}

void people_copy(People *to, People *from) {
    assert(to->kind == from->kind && from->kind != PEOPLE_LOGGED);
    if (to->seating.roster != from->seating.roster)
        roster_assign(&to->seating.roster, from->seating.roster);
    to->seating.shape = from->seating.shape;
    int_set(&to->seating.first, &from->seating.first);
    int_set(&to->seating.step, &from->seating.step);
    int_set(&to->round, &from->round);
    /* The rest are small for people who are stored. */
    to->seating.size = from->seating.size;
    to->alive = from->alive;
    to->pointer = from->pointer;
    to->reversed = from->reversed;
    if (from->kind != PEOPLE_MOVING) {
        dense_copy(&to->dense, &from->dense);
        return;
    }
    int_set(&to->arrivals, &from->arrivals);
    copy_moving(&to->moving, &from->moving);
}

enum { HAS_ROSTER = 1, IS_REVERSED = 2, HAS_STEP = 4, SHAPE_SHIFT = 3 };

static size_t word_count(const People *people) {
    return people->alive == people->seating.size
               ? 0
               : ((size_t)people->seating.size + WORD_BITS - 1) / WORD_BITS;
}

static void pack_who(People *people, Buffer *out) {
    const Seating *seating = &people->seating;
    buffer_pack(out, (seating->roster      ? HAS_ROSTER
                      : seating->step != 1 ? HAS_STEP
                                           : 0U) |
                         (people->reversed ? IS_REVERSED : 0U) |
                         (unsigned)seating->shape << SHAPE_SHIFT);
    if (seating->roster) {
        list_pack(out, seating->roster->labels);
    } else {
        int_pack(out, &seating->first);
        int_pack(out, &seating->size);
        if (seating->step != 1)
            int_pack(out, &seating->step);
    }
    int_pack(out, &people->alive);
    if (people->kind == PEOPLE_MOVING) {
        directory_pack(&people->moving.directory, out);
        ring_pack(&people->moving.ring, out);
        return;
    }
    for (size_t i = 0; i < word_count(people); i++)
        buffer_pack(out, dense_words(&people->dense)[i]);
}

void people_pack(People *people, unsigned parts, Buffer *out) {
    const bool moves = people->kind == PEOPLE_MOVING;
    const Leavings *history = people_history(people);
    if (parts & PART_WHO)
        pack_who(people, out);
    if (parts & PART_POINTER) {
        const uint64_t at = !moves          ? (uint64_t)people->pointer.position
                            : people->alive ? people->moving.pointer
                                            : 0;
        buffer_pack(out, 2 * at + people->pointer.down);
    }
    if (parts & PART_ROUND)
        int_pack(out, &people->round);
    if (parts & PART_LAST)
        buffer_pack(out, history->last);
    if (parts & PART_ORDER)
        history_pack(history, out);
    if (moves && parts & PART_ARRIVALS)
        int_pack(out, &people->arrivals);
    else if (moves && parts & PART_LAST)
        buffer_pack(out, people->seating.size + people->arrivals == people->alive);
}

static void unpack_seating(People *people, uint64_t flags, const char **at) {
    Seating *seating = &people->seating;
    const Shape shape = (Shape)(flags >> SHAPE_SHIFT);
    if (flags & HAS_ROSTER) {
        SCOPED(List) *labels = NULL;
        list_unpack(at, &labels);
        list_own(&labels, 0);
        people_seat(people, shape, labels);
        return;
    }
    int_unpack(at, &seating->first);
    int_unpack(at, &seating->size);
    seating->step = 1;
    if (flags & HAS_STEP)
        int_unpack(at, &seating->step);
    people_seat_range(people, shape, &seating->first, &seating->size, &seating->step);
}

static void unpack_who(People *people, const char **at) {
    const uint64_t flags = buffer_unpack(at);
    unpack_seating(people, flags, at);
    people->reversed = flags & IS_REVERSED;
    int_unpack(at, &people->alive);
    if (people->kind == PEOPLE_MOVING) {
        directory_unpack(&people->moving.directory, at);
        ring_reset(&people->moving.ring, directory_size(&people->moving.directory));
        ring_unpack(&people->moving.ring, at);
        return;
    }
    Dense *dense = &people->dense;
    for (size_t i = 0; i < word_count(people); i++)
        dense_words(dense)[i] = buffer_unpack(at);
    if (dense->tree)
        dense->kernels->recount(dense->tree, 0, dense->tree->word_count - 1);
}

void people_unpack(People *people, const char **at) {
    people_reset(people);
    unpack_who(people, at);
    const uint64_t pointer = buffer_unpack(at);
    people->pointer = (Pointer){(Small)(pointer / 2), pointer % 2};
    if (people->kind == PEOPLE_MOVING)
        people->moving.pointer = (Person)(pointer / 2);
    int_unpack(at, &people->round);
    people_history(people)->last = (uint32_t)buffer_unpack(at);
    history_unpack(people_history(people), at);
    if (people->kind == PEOPLE_MOVING)
        int_unpack(at, &people->arrivals);
}

void people_summarise(const People *people, unsigned parts, Int facts[PEOPLE_FACTS]) {
    const bool moves = people->kind == PEOPLE_MOVING;
    facts[0] = people->alive;
    facts[1] = parts & PART_ROUND ? people->round : 0;
    facts[2] = !(parts & PART_POINTER) ? 0
               : moves                 ? (Small)people->moving.pointer
                                       : people->pointer.position;
    facts[3] =
        2 * (parts & PART_POINTER && people->pointer.down) + (parts & PART_WHO && people->reversed);
    facts[4] = parts & (PART_ARRIVALS | PART_ORDER) ? people->arrivals : 0;
    facts[5] = moves && parts & PART_LAST ? (Small)people->moving.history.last : 0;
}
