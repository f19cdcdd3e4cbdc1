/* Asking whether a term can be true, in SMT-LIB and of the solver Z3.
 *
 * The script is in linear integer arithmetic. A power, a logarithm, and a product or quotient of
 * two unknowns are functions of which only some true facts are stated. So `ANSWER_NEVER` is sure,
 * and `ANSWER_MAYBE` shows nothing. */
#ifndef THEORY_PROVE_SMT_H
#define THEORY_PROVE_SMT_H

#include "base/context.h"
#include "compiler/algebra/term.h"

/* smt_text.c. With `pinned`, powers up to 2^128 have their real values. It returns whether there
 * are any powers. */
bool smt_write(const Algebra *algebra, const Term *term, bool pinned, Buffer *out);

/* z3.c. The library is loaded when first needed, so that everything else works without it. */
typedef enum { ANSWER_NEVER, ANSWER_MAYBE, ANSWER_NONE } Answer;
typedef struct Z3 Z3;

/* NULL if Z3 is not installed. */
Z3 *z3_open(const Context *context);
void z3_close(Z3 *z3);
/* After `ANSWER_MAYBE`, `*value` is that of the unknown `wanted`, unless that is NULL. */
Answer z3_ask(Z3 *z3, const Algebra *algebra, const Term *term, bool pinned, const Term *wanted,
              Int *value);

#endif
