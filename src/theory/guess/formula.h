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
};

/* Each returns the simplest formula of its kind that fits the later terms, or NULL. The caller
 * tests it on all of them. */
typedef Formula *Fitter(const Sequence *sequence);

/* relation.c */
Fitter fit_polynomial;
Fitter fit_recurrence;
/* a(n) from the terms near n/2 or n/3, by the remainder. */
Fitter fit_division;
/* circling.c: a(n) is a(n - 1) plus a constant, round a circle of n. */
Fitter fit_circling;
/* pieces.c: straight pieces, whose corners and heights follow laws. */
Fitter fit_pieces;

/* parity.c: such pieces for the even n, and others for the odd. */
Fitter fit_parity;

#endif
