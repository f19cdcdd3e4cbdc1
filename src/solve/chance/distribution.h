/* The values that something can have, and the chance of each. */
#ifndef SOLVE_CHANCE_DISTRIBUTION_H
#define SOLVE_CHANCE_DISTRIBUTION_H

#include "base/interner.h"
#include "language/values.h"
#include "solve/chance/number.h"

/* It is filled by `distribution_add`, and read after `distribution_finish`. */
typedef struct {
    Field field;
    Type type;         /* of the values */
    List *values;      /* rising, once it is finished */
    VEC(Number) parts; /* by value; they need not add up to 1 */
    Number total;
    Interner index; /* of the values, until then */
    Buffer key;
} Distribution;

Distribution distribution_new(Field field, Type type);
#define Distribution_release distribution_free
/* All zeros may be freed too. */
void distribution_free(Distribution *distribution);

/* The number to which the chance of a value is to be added. It lasts until the next call. */
Number *distribution_add(Distribution *distribution, const Int *value);
void distribution_finish(Distribution *distribution);

/* The chance of the value at an index, out of the total, which is not 0. */
void distribution_chance(const Distribution *distribution, size_t index, Ratio *chance);
/* The mean of the values, and that of their sizes. */
void distribution_mean(const Distribution *distribution, Ratio *mean, Ratio *size);
/* Whole numbers that are in proportion to the chances. */
void distribution_weights(const Distribution *distribution, List **weights);

#endif
