/* The distribution of a function that rolls only a few times, by following every play.
 *
 * A match between the winners of two halves of a draw is three rolls: who, who, and which of them
 * wins. No two plays meet in one state, so a graph of the states would only cost time. */
#ifndef SOLVE_CHANCE_SHORT_PLAYS_H
#define SOLVE_CHANCE_SHORT_PLAYS_H

#include "solve/chance/distribution.h"
#include "solve/graph/walker.h"

typedef enum { PLAYS_FAILED, PLAYS_FOLLOWED, PLAYS_TOO_LONG } PlaysOutcome;

/* The machine holds the arguments, and receives any fault. `*steps` counts the options taken. */
PlaysOutcome short_plays_follow(Machine *vm, const FunctionCode *function, Distribution *found,
                                size_t *steps);

#endif
