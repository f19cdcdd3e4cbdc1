/* Whether a game's row would be different if its ties were broken another way, or in another of its
 * equilibria. The row is simply worked out again, and the context is told. */
#ifndef QUERY_DOUBTS_H
#define QUERY_DOUBTS_H

#include "query/runner.h"

/* The row has just been shown, and is spoilt by this. `*spent` counts the work of one thread. */
void row_try_otherwise(Runner *runner, size_t *spent);

#endif
