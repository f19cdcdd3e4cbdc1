/* Asking whether a term can be true, in SMT-LIB and of the solver Z3.
 *
 * The script is in linear integer arithmetic. A power, a logarithm, and a product or quotient of
 * two unknowns are functions of which only some true facts are stated. So `ANSWER_NEVER` is sure,
 * and `ANSWER_MAYBE` shows nothing. */
#ifndef THEORY_PROVE_SMT_H
#define THEORY_PROVE_SMT_H

#include "base/context.h"
#include "compiler/algebra/term.h"

/* The kinds of fact that may be stated, as bits. */
typedef enum {
    FACT_LOGARITHM = 1 << 0, /* where a number lies among the powers */
    FACT_STEP = 1 << 1,      /* how two powers compare */
    FACT_GROWTH = 1 << 2,    /* a power is above its exponent */
    FACT_RESIDUE = 1 << 3,   /* its remainders by the neighbours of its base */
    FACT_MULTIPLE = 1 << 4,  /* it is a low power, or a multiple of the next */
    FACTS_PLAIN = (1 << 5) - 1,
    FACT_VALUES = 1 << 5, /* those up to 2^128 */
    FACT_WRAPS = 1 << 6,  /* how the remainders of two numbers that are near each other compare */
    ASK_ONCE = 1 << 7,    /* no fact: Z3 gets one try, and not three */
} Facts;

/* smt_text.c: returns the kinds that it has had occasion to state. */
unsigned smt_write(const Algebra *algebra, const Term *term, unsigned facts, Buffer *out);

/* z3.c. The library is loaded when first needed, so that everything else works without it. */
typedef enum { ANSWER_NEVER, ANSWER_MAYBE, ANSWER_NONE } Answer;
typedef struct Z3 Z3;

/* NULL if Z3 is not installed. */
Z3 *z3_open(const Context *context);
void z3_close(Z3 *z3);
/* After `ANSWER_MAYBE`, `*value` is that of the unknown `wanted`, unless that is NULL. */
Answer z3_ask(Z3 *z3, const Algebra *algebra, const Term *term, unsigned facts, const Term *wanted,
              Int *value);

#endif
