/* Whether a game's row would be different if its ties were broken another way, or in another of its
 * equilibria. The row is simply worked out again, and the context is told. */
#ifndef QUERY_DOUBTS_H
#define QUERY_DOUBTS_H

#include "query/runner.h"

/* What one thread keeps. All zeros is a fresh one. */
typedef struct {
    size_t spent; /* moves of the games that have been solved again */
    Solver spare; /* for those. It is used only while it stands in the place of the runner's */
} Doubts;

/* The row has just been shown, and is spoilt by this. */
void doubts_try_row(Doubts *doubts, Runner *runner);
void doubts_free(Doubts *doubts, Runner *runner);

#endif
