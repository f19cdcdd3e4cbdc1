/* A page of mathematics, as plain text, as LaTeX, or as parts whose formulas are LaTeX. */
#ifndef THEORY_PROVE_PAPER_H
#define THEORY_PROVE_PAPER_H

#include "base/document.h"
#include "theory/prove/claim.h"

typedef struct {
    Prover *prover;
    bool is_latex;
    Document page;
    size_t display_start;
    const Claim *claim;            /* whose variables are being named */
    VEC(const Term *) recurrences; /* a term for each that has been written out */
    size_t indent;                 /* of the present display: the width of its left side */
    bool has_rows;
} Paper;

#define TERMS(...) ((const Term *const[]){__VA_ARGS__})

void paper_begin(Paper *paper);
void paper_end(Paper *paper);
/* Adds words of our own. Each `$` stands for the next term, and what is in braces is mathematics.
 */
void paper_say(Paper *paper, const char *words, const Term *const *terms);
/* Adds any text as it is; with `is_code`, as a part of a rule. */
void paper_quote(Paper *paper, const char *text, bool is_code);
/* A row of a display: `left = right`, and then a note as for `paper_say`. The left may be NULL, to
 * go on from the row before. */
void paper_row(Paper *paper, const Term *left, const Term *right, const char *note,
               const Term *const *terms);
void paper_end_display(Paper *paper);

/* proof_text.c: a claim and its verdict, after any lemma that it uses and that has not been told.
 * With a buffer, a proof also gives a script that any SMT solver should find `unsat`. */
void verdict_write(Paper *paper, Lemma *lemma, Buffer *certificate);
/* recurrence_text.c: what a proof's recurrence is, unless that has been said. */
void recurrence_write(Paper *paper, const Judgement *judgement);

#endif
