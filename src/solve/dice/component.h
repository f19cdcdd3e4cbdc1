/* Solving one component of a game of dice, by policy iteration.
 *
 * Every way round a component passes one of a few states, its heads. With the players' moves fixed,
 * one pass gives each state's worth in terms of the heads' worths. That leaves an equation for each
 * head, and in Pig there is only one. */
#ifndef SOLVE_DICE_COMPONENT_H
#define SOLVE_DICE_COMPONENT_H

#include "solve/dice/ledger.h"

enum { CHANCE_MOVES = PLAYERS, OUTSIDE = INT32_MAX };

/* An option. */
typedef struct {
    Entry to;
    uint32_t number; /* of the open state that it leads to, or OUTSIDE */
    double share;    /* at a roll, its chance */
} Link;

/* A state that has been seen, and is not solved yet. */
typedef struct {
    Entry entry;
    uint32_t first_link, link_count;
    uint32_t pick; /* which of those a player takes */
    uint8_t mover; /* a player's index, or CHANCE_MOVES */
    bool is_left;  /* the search has been down all its links */
    bool is_head;  /* a link leads back to it from further down the search */
    bool escapes;  /* it is known that the players cannot keep play in its component for ever */
} OpenState;

/* The states that a search has seen and not solved, and room for solving them. */
typedef struct {
    Ledger ledger;
    VEC(OpenState) open; /* by their numbers, in the order in which they were seen */
    VEC(Link) links;
    VEC(uint32_t) left; /* the numbers of those that the search has left, in that order */
    double largest;     /* size of any want so far */
    double closest;     /* the least gap that has decided a choice; at first INFINITY */

    VEC(double) forms;
    VEC(Entry) heads;
} Unsolved;

/* Solves the open states from this number on, all of which have been left, and drops them. It
 * returns false if it cannot be sure of the answer. */
bool unsolved_settle(Unsolved *unsolved, uint32_t first);
/* Whether every choice so far has been clearer than rounding could make it. */
bool unsolved_is_clear(const Unsolved *unsolved);
void unsolved_free(Unsolved *unsolved);

#endif
