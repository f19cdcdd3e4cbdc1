/* Formulas that have survived testing. */
#ifndef THEORY_GUESS_CONJECTURE_H
#define THEORY_GUESS_CONJECTURE_H

#include "theory/guess/formula.h"

/* Fewer terms than this prove too little. */
enum { LEAST_TERMS = 12 };

typedef struct {
    Formula *formula;
    Small from;        /* it holds from this index to the last */
    Small fitted_to;   /* no later term had any part in finding it */
    size_t far_points; /* at which it was tested too */
    int far_power;     /* the farthest is at least ten to this power */
} Conjecture;

typedef VEC(Conjecture) Conjectures;

#define SHAPES_TRIED                                                                          \
    "polynomials, linear recurrences, straight pieces, a case for each remainder, digits, a " \
    "fixed step round the circle, and recurrences in n/b"

/* Adds every kind of formula that holds, the most explicit first. `far` knows the terms beyond the
 * sequence, or is NULL. */
void conjectures_find(Conjectures *found, const Sequence *sequence, Oracle *far);
void conjectures_free(Conjectures *found);
/* fixed_points.c: if the terms are positions, adds the n for which a(n) = n, and any law that they
 * follow. */
void fixed_points_write(const Sequence *sequence, const char *index, Buffer *out);

#endif
