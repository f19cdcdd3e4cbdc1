/* A formula for a sequence, and the ways of finding one. */
#ifndef THEORY_GUESS_FORMULA_H
#define THEORY_GUESS_FORMULA_H

#include "theory/guess/sequence.h"

typedef enum { OUTCOME_HOLDS, OUTCOME_FAILS, OUTCOME_UNKNOWN } Outcome;

typedef struct Formula Formula;
struct Formula {
    /* Compares the formula at n with the oracle, from which it also takes any earlier terms. */
    Outcome (*test)(const Formula *formula, const Int *n, Oracle *oracle);
    /* Lowers n to the nearest index at which the formula changes course. May be NULL. */
    void (*find_corner)(const Formula *formula, Int *n);
    /* Adds a line for each equation, with `index` for the name of n. One for a(n) begins `a(INDEX)
     * = `. */
    void (*write)(const Formula *formula, const char *index, Buffer *out);
    void (*destroy)(Formula *formula);
    /* Adds a(n) as an expression of the rule language, in which `index` stands for n and `a(E)` for
     * another term. It may be NULL, and returns false if there is no such expression. */
    bool (*express)(const Formula *formula, const char *index, Buffer *out);
    /* If that expression calls `helper`: adds its definition, under a name. Otherwise it is NULL.
     */
    void (*define)(const Formula *formula, const char *name, Buffer *out);
};

/* Each returns the simplest formula of its kind that fits the later terms, or NULL. The caller
 * tests it on all of them. */
typedef Formula *Fitter(const Sequence *sequence);

/* relation.c */
Fitter fit_polynomial;
Fitter fit_first_order, fit_recurrence;
/* a(n) from the terms near n/2 or n/3, by the remainder. */
Fitter fit_division;
/* circling.c: a(n) is an earlier term plus a constant, round a circle of n that may be numbered
 * from a shifted start. */
Fitter fit_circling;
/* That constant, if it is added to a(n - 1) on a circle numbered from 1, and is from 2 to 1000;
 * else 0. */
Small find_fixed_step(const Sequence *sequence);
/* least_above.c: such a sequence by way of the least term above a bound, in a sequence of ceilings.
 */
Fitter fit_least_above;
void least_above_define(Small step, const char *name, Buffer *out);
/* digits.c: a sum over the digits of n. */
Fitter fit_digits;
/* regular.c: a(b^e m + r) from the terms for smaller e, for each remainder r. */
Fitter fit_regular;
/* pieces.c: straight pieces, whose corners and heights follow laws. */
Fitter fit_pieces;

/* remainders.c: a polynomial for each remainder of n; and a polynomial or pieces for each. */
Fitter fit_polynomials, fit_remainders;

#endif
