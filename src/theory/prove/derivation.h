/* A recurrence as a program, so that it can be read, and run against the rule. */
#ifndef THEORY_PROVE_DERIVATION_H
#define THEORY_PROVE_DERIVATION_H

#include "theory/prove/recurrence.h"
#include "theory/prove/term_text.h"

/* Adds a program that defines a(n), for the rule with these bindings. It fails with the prover's
 * obstacle. */
bool derivation_write(Prover *prover, const Node *bindings, Notation notation, Buffer *out);

/* What the function a(n) is put together from. */
typedef struct {
    Algebra *algebra;
    Notation notation;
    const Recurrence *loop;
    const Recurrence
        *small;         /* its bases are the survivors for the n that do not come to the loop */
    const Start *first; /* of the loop, in n */
    bool is_plain;      /* that is n with constants, and positions are labels */
    Buffer *out;
} Derivation;

/* The functions that give each part of a start, after a pass and at first. */
extern const char *const NEXT_PARTS[START_PARTS], *const FIRST_PARTS[START_PARTS];

/* program_text.c: the unknowns that a pass starts from, such as "m, p". */
Brief recurrence_arguments(const Recurrence *recurrence);
/* Adds a(n), which calls those functions, `was` and `label`. */
void program_write(const Derivation *derivation);

#endif
