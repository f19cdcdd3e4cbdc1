/* What each state of a game of dice is worth. States that differ only a little in their last cell
 * lie side by side, and share one key. */
#ifndef SOLVE_DICE_LEDGER_H
#define SOLVE_DICE_LEDGER_H

#include "solve/circuit/stages.h"

/* What can be expected: the want of each of the two players, and then the measure. */
enum { PLAYERS = 2, MEASURED = PLAYERS, TERMS };

typedef struct {
    double terms[TERMS];
} Worth;

/* A state, by the index of its worth. */
typedef uint32_t Entry;

typedef struct {
    Interner pages; /* the state that comes first on each */
    VEC(Worth) worths;
    int32_t *recent; /* pages that were used lately, so that few are sought far away in memory */
    size_t stride;   /* the numbers that each of those takes */
} Ledger;

void ledger_open(Ledger *ledger, const Stages *stages);

/* Finds the state whose cells are in a lane of these wires, or adds it as unseen. It returns false
 * if a cell is too large to be an input. */
bool ledger_find(Ledger *ledger, uint32_t stage, const Wire *cells, size_t count, Lanes *board,
                 uint32_t lane, Entry *entry);
void ledger_read_place(const Ledger *ledger, const Stages *stages, Entry entry, Place *place);
void ledger_free(Ledger *ledger);

/* No measure is below 0. Until a state is solved, that term says how far the search has got with
 * it: it is unseen, or else open, with a number. */
HOT bool worth_is_unseen(const Worth *worth) {
    return worth->terms[MEASURED] == -1;
}

HOT bool worth_is_open(const Worth *worth) {
    return worth->terms[MEASURED] < -1;
}

HOT void worth_open(Worth *worth, uint32_t number) {
    worth->terms[MEASURED] = -2 - (double)number;
}

HOT uint32_t worth_number(const Worth *worth) {
    assert(worth_is_open(worth));
    return (uint32_t)(-2 - worth->terms[MEASURED]);
}

#endif
