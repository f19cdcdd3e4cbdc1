/* Working terms out along a line: each unknown is `start + slope * t`, for t = 0, 1, 2, ...
 *
 * Whatever would bend the line, such as a wrap or a condition that changes, shortens the reach of
 * t. So every result is exact for each t up to that reach. */
#ifndef VM_ENDINGS_AFFINE_H
#define VM_ENDINGS_AFFINE_H

#include "compiler/algebra/term.h"

/* A truth is a constant 0 or 1. */
typedef struct {
    Int start, slope;
    uint64_t era; /* in which it was worked out */
} Affine;

typedef struct {
    Affine *values; /* by the number of a term */
    size_t count;
    uint64_t era;
    Int reach;
    bool failed; /* some term had no value */
    Int spare[3];
} AffineTable;

AffineTable affine_open(const Algebra *algebra);
void affine_free(AffineTable *table);
/* Forgets the values of all terms but those that were given as lasting. */
static inline void affine_forget(AffineTable *table) {
    table->era++;
}
void affine_give(AffineTable *table, const Term *unknown, const Int *start, const Int *slope,
                 bool lasts);
const Affine *affine_evaluate(AffineTable *table, const Term *term);

#endif
