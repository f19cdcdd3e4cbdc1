/* The people of a run, and the pointer that walks among them.
 *
 * A person's label is his name, and never changes. His place counts those who are still in, from 1.
 * After `circle of 5; count 2; remove`, the labels 1, 3, 4 and 5 are in places 1 to 4, and the
 * pointer is on label 3. His position is the same count from 0, except that `reverse` leaves it
 * alone.
 *
 * People are stored in one of three ways, which changes only the cost of an answer. Dense people
 * have a bit each. Logged people are not stored at all, and only the removals are noted, so there
 * may be 10^18 of them. Moving people are a linked ring. Only this folder touches the fields.
 *
 * A function that returns bool has written to `fault` when it returns false. One that takes a
 * `floor` stops removing when only that many are in. */
#ifndef PEOPLE_PEOPLE_H
#define PEOPLE_PEOPLE_H

#include "people/dense.h"
#include "people/directory.h"
#include "people/log.h"
#include "people/roster.h"
#include "people/running_folds.h"

typedef enum { SHAPE_LINE, SHAPE_BOUNCING_LINE, SHAPE_CIRCLE } Shape;

/* The parts of the people's state, as bits, for those who need only some. */
typedef enum {
    PART_WHO = 1 << 0, /* who is in, and which end is first */
    PART_POINTER = 1 << 1,
    PART_ROUND = 1 << 2,
    PART_LAST = 1 << 3,     /* who went last */
    PART_ORDER = 1 << 4,    /* who went when */
    PART_ARRIVALS = 1 << 5, /* how often anybody has joined */
    PART_ALL = (1 << 6) - 1,
} Part;

/* Who was seated at the start. It does not change during a run. */
typedef struct {
    Shape shape;
    Int size;        /* how many */
    Int first, step; /* without a roster, the label of seat 0, and the rise from seat to seat */
    Roster *roster;  /* or NULL */
} Seating;

/* How the people of a rule or a function are to be kept. */
typedef struct {
    Remember remember;
    bool may_log; /* a crowd is logged rather than stored */
    bool moves;   /* they may change seats, and newcomers may join */
    bool is_text; /* of the labels */
} Keeping;

/* People who move. Their numbers come from the directory. */
typedef struct {
    Ring ring;
    Directory directory;
    Leavings history;
    Person pointer;
    VEC(Person) named; /* by the statement in progress */
} Moving;

typedef struct {
    Int position; /* among people who move, it is worked out only when it is needed */
    bool down;    /* it faces the lower positions */
} Pointer;

typedef enum { PEOPLE_DENSE, PEOPLE_LOGGED, PEOPLE_MOVING } PeopleKind;

typedef struct {
    const Context *context;
    Fault *fault;

    Keeping keeping;
    Seating seating;
    Pointer pointer;
    Int alive, round;
    Int arrivals;  /* since the start, counting those who came back */
    bool reversed; /* place 1 is the highest position */

    RunningFolds *folds; /* or NULL */

    PeopleKind kind;
    union {
        /* People who keep their seats may go from a log to a bitset in the middle of a run. */
        struct {
            Dense dense;
            Log log;
        };
        Moving moving;
    };
} People;

/* people.c */
void people_init(People *people, Keeping keeping, const Context *context, Fault *fault);
void people_free(People *people);
/* Back to nobody seated, and round 0. */
void people_reset(People *people);
/* The same, and from now on they are kept in this way. */
void people_keep(People *people, Keeping keeping);
bool people_seat(People *people, Shape shape, List *labels);
bool people_seat_range(People *people, Shape shape, const Int *first, const Int *size,
                       const Int *step);
/* moving.c: fails if this many people who move are beyond the limit. */
bool people_may_move(const People *people, size_t count);

/* copying.c, which is not for logged people. Equal parts pack to equal bytes; only PART_ALL
 * unpacks. */
void people_copy(People *to, People *from);
void people_pack(People *people, unsigned parts, Buffer *out);
void people_unpack(People *people, const char **at);

/* Numbers that are all equal in two states of one run if those parts are, the ring apart. They are
 * borrowed. */
enum { PEOPLE_FACTS = 6 };
void people_summarise(const People *people, unsigned parts, Int facts[PEOPLE_FACTS]);

/* running_folds.c: a fold of the survivors, which are numbers. */
bool people_fold(People *people, Fold fold, Int *result);
void people_drop_folds(People *people);

/* pointer.c */
bool people_count(People *people, const Int *count);
bool people_skip(People *people, const Int *count);
bool people_go_to_place(People *people, const Int *place);
bool people_go_to_person(People *people, const Int *label);
void people_turn(People *people);
void people_reverse(People *people);
bool people_here(People *people, Int *place);
/* Brings `pointer.position` up to date. */
void people_locate_pointer(People *people);
/* Puts the pointer where it goes from an empty seat that has `below` people under it. */
void people_leave_gap(People *people, const Int *below);
/* The position of a place that a statement names, which wraps on a circle. */
bool people_position(People *people, const Int *place, Int *position);

/* removal.c */
bool people_remove_current(People *people);
bool people_remove_place(People *people, const Int *place);
bool people_remove_person(People *people, const Int *label);
void people_remove_ends(People *people, const Int *floor);
bool people_remove_end(People *people, bool last, const Int *count, const Int *floor);
bool people_remove_every(People *people, const Int *step, const Int *from, const Int *floor);
/* Removes the people whose place, less 1, is a set bit of `marks`. */
void people_remove_marked(People *people, const uint64_t *marks, size_t words, const Int *floor);
/* Carries out a cut, but leaves the pointer to the caller. */
void people_cut(People *people, const Cut *cut);

/* laps.c: runs up to `*passes` whole passes of a pattern from the pointer, and leaves in `*passes`
 * how many it ran. They must leave someone in. With `one_lap` it stops before an end. */
bool people_run_laps(People *people, const Pattern *pattern, Int *passes, bool rounds_rise,
                     bool one_lap);
/* Makes logged people dense. They must be within LIMIT_DENSE_PEOPLE. */
void people_make_dense(People *people);

/* Puts logged people where some passes that were not run would have left them: so many are in, so
 * many more rounds have begun, and the pointer is on the first. The log then has a gap. */
void people_skip_passes(People *people, Small alive, const Int *rounds, bool reversed);

/* labels.c */
bool people_label_at(People *people, const Int *place, Int *label);
bool people_current(People *people, Int *label);
bool people_last_out(People *people, Int *label);
bool people_survivor(People *people, Int *label);
bool people_survivors(People *people, List **labels);
/* Someone who was never seated does not survive. */
bool people_survives(People *people, const Int *label, Int *survives);
bool people_order(People *people, List **labels);
/* Fails if the whole order is beyond a limit, other than that on memory. */
bool people_may_tell_order(const People *people);
/* Gives the same labels in pieces, without holding them all. The people may be asked nothing after
 * that. */
typedef bool LabelTaker(void *data, const Int *labels, size_t count);
bool people_tell_order(People *people, LabelTaker *take, void *data);
bool people_order_at(People *people, const Int *turn, Int *label);
bool people_when(People *people, const Int *label, Int *turn);
bool people_round_out(People *people, const Int *label, Int *round);
/* One of those two for everybody, by rising label. */
bool people_tabulate(People *people, bool (*ask)(People *, const Int *, Int *), List **answers);
/* The position of a person; of one who is out, how many sit below his seat. People who move must
 * have been checked to know that seat. */
bool people_find(People *people, const Int *label, Int *position, bool *is_in);
bool people_place_of(People *people, const Int *label, Int *place);
/* The label that is `steps` places higher. */
bool people_next(People *people, const Int *label, const Int *steps, Int *next);

/* naming.c. Everybody who was ever seated has a label, a seat and an index.
 *
 * A seat is where someone sat at the start, from 0; newcomers follow in the order of their arrival.
 * An index is his entry, from 0, in a list that `each has` made. Those who sat at the start have
 * theirs by rising label, and a newcomer's is his seat. */
/* How many they are. */
void people_headcount(const People *people, Int *count);
/* These two return whether there is such a person. */
bool people_seat_of(const People *people, const Int *label, Int *seat);
bool people_index_of(const People *people, const Int *label, Int *index);
void people_label_of_seat(const People *people, const Int *seat, Int *label);
void people_label_of_index(const People *people, size_t index, Int *label);
/* The same by the number that the history knows a person by. */
void people_label_of_leaver(const People *people, uint32_t number, Int *label);
size_t people_seat_of_index(const People *people, size_t index);
/* The index of the person whose label has `rank` labels below it. */
size_t people_index_of_rank(People *people, size_t rank);
Brief people_brief(const People *people, const Int *label);
/* The least or the greatest label. With nobody seated, those are 1 and 0. */
void people_label_bound(People *people, bool greatest, Int *label);
/* These set the fault for a label that nobody has, and for that of someone who is out. */
bool people_refuse_stranger(const People *people, const Int *label);
bool people_refuse_absent(const People *people, const Int *label);

/* clang-format off */
HOT const Int *people_alive(const People *people) { return &people->alive; }
/* How many sat at the start. */
HOT const Int *people_seated(const People *people) { return &people->seating.size; }
HOT const Int *people_round(const People *people) { return &people->round; }
/* The same, for the loops that count the rounds. */
HOT Int *people_round_counter(People *people) { return &people->round; }
HOT const Pointer *people_pointer(const People *people) { return &people->pointer; }
HOT Shape people_shape(const People *people) { return people->seating.shape; }
HOT bool people_have_names(const People *people) { return people->keeping.is_text; }
HOT bool people_are_reversed(const People *people) { return people->reversed; }
HOT bool people_are_moving(const People *people) { return people->kind == PEOPLE_MOVING; }
HOT bool people_are_logged(const People *people) { return people->kind == PEOPLE_LOGGED; }
/* Whether the labels at the start were a range; and one that rose by ones. */
HOT bool people_began_as_range(const People *people) { return !people->seating.roster; }
HOT bool people_began_consecutive(const People *people) { return people->seating.step == 1; }
/* clang-format on */

HOT Log *people_log(People *people) {
    assert(people->kind != PEOPLE_MOVING);
    return &people->log;
}

HOT Ring *people_ring(People *people) {
    assert(people->kind == PEOPLE_MOVING);
    return &people->moving.ring;
}

HOT bool people_holds_seat(People *people, Seat seat) {
    assert(people->kind == PEOPLE_DENSE && (Small)seat < people->seating.size);
    return dense_holds(&people->dense, seat);
}

/* The seat of the one who is at a position among dense people, or the index of one who moves. */
HOT uint32_t people_number_at(People *people, Small position) {
    assert(people->kind != PEOPLE_LOGGED && position < people->alive);
    return people->kind == PEOPLE_MOVING ? ring_at(&people->moving.ring, position)
                                         : dense_select(&people->dense, (uint32_t)position);
}

/* It tells of people by those same numbers. */
HOT Leavings *people_history(People *people) {
    if (people->kind == PEOPLE_MOVING)
        return &people->moving.history;
    dense_settle(&people->dense);
    return &people->dense.history;
}

/* How many leavings there have been. */
HOT void people_removed(const People *people, Int *count) {
    int_sub(count, &people->seating.size, &people->alive);
    int_add(count, count, &people->arrivals);
}

/* Whether the labels rise by ones from seat to seat, and everybody keeps his seat. */
HOT bool people_are_consecutive(const People *people) {
    return people->seating.step == 1 && people->kind != PEOPLE_MOVING;
}

/* Whether the people are one word with the labels 1..n, so that a label is a bit. */
HOT bool people_are_one_word(const People *people) {
    return LIKELY((uint64_t)people->seating.size <= WORD_BITS && people->seating.first == 1 &&
                  people_are_consecutive(people) && !people->reversed);
}

/* The commonest count and removal, for the VM to inline. Each returns false, having done nothing,
 * where the whole function is needed. */
HOT bool people_count_quickly(People *people, Int count) {
    if (!LIKELY(people->seating.shape == SHAPE_CIRCLE && !people->pointer.down &&
                people->kind != PEOPLE_MOVING && (ulong)count - 1 < COEFF_MAX &&
                (ulong)people->alive - 1 < COEFF_MAX))
        return false;
    const ulong at = (ulong)(people->pointer.position + count - 1), alive = (ulong)people->alive;
    people->pointer.position = (Small)(at < alive ? at : at % alive);
    return true;
}

HOT bool people_remove_quickly(People *people) {
    if (people->kind != PEOPLE_DENSE || people->pointer.down ||
        people->pointer.position >= people->alive - 1)
        return false;
    dense_remove(&people->dense, (uint32_t)people->pointer.position, people->round);
    people->alive--;
    return true;
}

HOT bool people_survives_quickly(const People *people, Int label, Int *survives) {
    if (!people_are_one_word(people) || (uint64_t)(label - 1) >= WORD_BITS ||
        !int_is_small(*survives))
        return false;
    *survives = (Int)(people->dense.word >> (label - 1) & 1);
    return true;
}

/* Turns a place less 1 into a position, or back. */
HOT void people_flip(const People *people, Int *index) {
    if (people->reversed)
        int_mirror(index, &people->alive);
}

#endif
