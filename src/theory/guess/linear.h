/* Exact linear fits, and sums of terms as text. */
#ifndef THEORY_GUESS_LINEAR_H
#define THEORY_GUESS_LINEAR_H

#include "value/ratio.h"

enum { MOST_UNKNOWNS = 16 };

/* Finds the weights that turn each row's `unknowns` features into its target. The rows lie one
 * after another in `table`, each with its target last. Fails if there are no such weights. */
bool linear_fit(const List *table, size_t unknowns, Ratio *weights);
void linear_clear(Ratio *weights, size_t count);

/* Adds `weight * thing` to a sum that began at `start`. An empty thing is 1. */
void sum_add(Buffer *out, size_t start, const Ratio *weight, const char *thing);
/* Adds a whole sum in the rule language, over a common denominator. */
void sum_express(const Ratio *weights, const char *const *things, size_t count, bool rounds_up,
                 Buffer *out);
/* Makes a sum with no terms `0`. */
void sum_finish(Buffer *out, size_t start);

#endif
