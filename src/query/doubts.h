/* Whether a game's row would be different if its ties were broken another way, or in another of its
 * equilibria. The row is simply worked out again, and the context is told. */
#ifndef QUERY_DOUBTS_H
#define QUERY_DOUBTS_H

#include "query/runner.h"

/* What one thread keeps. It starts as all zeros but for the first. */
typedef struct {
    bool may_spoil; /* the runner's solution, as nothing will use it after this row */
    /* Otherwise this solves games again. It is used only while it stands in the runner's place. */
    Solver spare;
} Doubts;

/* The row has just been shown, and is spoilt by this. */
void doubts_try_row(Doubts *doubts, Runner *runner);
void doubts_free(Doubts *doubts, Runner *runner);

#endif
