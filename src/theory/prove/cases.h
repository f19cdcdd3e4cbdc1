/* Splitting an argument into cases, each with a line or two of algebra that a person can check.
 *
 * The verdict does not rest on this. Each case is checked again, from only what it shows. */
#ifndef THEORY_PROVE_CASES_H
#define THEORY_PROVE_CASES_H

#include "theory/prove/recurrence.h"

enum { MOST_LINKS = 10, MOST_REMAINDERS = 3 };

/* Terms that are equal, each to the one before for a reason. */
typedef struct {
    size_t count;
    const Term *terms[MOST_LINKS];
    Ground grounds[MOST_LINKS];
} Chain;

typedef struct {
    size_t splits; /* each writes an unknown as a multiple of a new one, plus a remainder */
    const Term *unknowns[MOST_REMAINDERS], *values[MOST_REMAINDERS];
    size_t count;
    const Term *conditions[MOST_LINKS];
    const Term *remark; /* how two logarithms then compare; or NULL */
    Chain sides[2];
    bool is_impossible; /* as its steps have shown */
    const Term *given;  /* all that it rests on */
} Case;
typedef VEC(Case) Cases;

typedef struct {
    const Term *given, *goal;
    const Term *sides[2]; /* the second may be NULL */
    const Equation *equations;
    size_t count;
    unsigned facts;
} Argument;

/* Rewrites the sides by the equations until the goal follows. It fails if that takes too many cases
 * or lines, or does not happen. The cases must be freed. */
bool cases_find(Cases *cases, Prover *prover, const Argument *argument);
/* The term, with the case's remainders put in. */
const Term *case_apply(const Case *c, Algebra *algebra, const Term *term);

#endif
