/* Stating any row of a claim as a term, for the step of an induction. */
#ifndef THEORY_PROVE_INDUCTION_H
#define THEORY_PROVE_INDUCTION_H

#include "theory/prove/claim.h"

typedef VEC(const Term *) Terms;

typedef struct {
    Prover *prover;
    Recurrence *recurrence;
    Step *step;
    const char *course;   /* along which the runs of the present row are unfolded */
    Terms params;         /* the values, other than constants, that any run so far gave them */
    Terms indexes;        /* at which any so far has read `order` or `when` */
    Terms turns;          /* the places in the order of the loop that any so far has spoken of */
    const Term *followed; /* the runs of the present row come to their loops as was worked out */
} Induction;

typedef struct {
    Opening opening; /* of its own run; the givens have been freed */
    const Term *followed;
    const Term
        *holds; /* it is no error, and is left out or true. That means so only if it is followed */
    const Term *counts; /* it is in the ranges, and is not left out */
    const Term *goal, *sides[2];
    Symbolic *values; /* by symbol; they must be freed */
} StatedRow;

/* stating.c: it leaves any obstacle in the prover. */
StatedRow state_row(Induction *induction, const Claim *claim, const Point *point);
void terms_add(Terms *terms, const Term *term);

#endif
