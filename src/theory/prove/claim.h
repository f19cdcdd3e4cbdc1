/* `theory` finds formulas for a rule's answers, and proves them. This header judges the claim that
 * something holds in every row of an open range.
 *
 * Take `prove survivor <= n for n = 1..`. The first rows are simply run. For the rest, the algebra
 * gives the survivor among n people in terms of the survivor among fewer, and Z3 is asked whether
 * the claim could fail for n while it holds for those. If it cannot, strong induction proves it. */
#ifndef THEORY_PROVE_CLAIM_H
#define THEORY_PROVE_CLAIM_H

#include "theory/prove/recurrence.h"

/* A claim with one value for each name that is swept before the open range. */
typedef struct {
    Question question;
    Checked *checked;
    const Assignment *open;
    const Term *first, *stride; /* of the range */
} Claim;

typedef VEC(Claim) Claims;

typedef struct {
    Status status; /* STATUS_DONE if it is proved, STATUS_FAILED if false, or STATUS_UNKNOWN */
    const Term *tested_to; /* the last value that was run, or NULL */
    const Term *refuted_at;
    const Term *too_far; /* where the step may fail, and the rule was too slow to run; or NULL */
    bool may_be_smaller;
    Fault reason; /* what stood in the way, or the error of the row that refutes it */

    Recurrence recurrence;
    const Term *last_base;  /* the step is for the values above this */
    const Term *step;       /* true only where it fails */
    VEC(const Term *) used; /* the values, as terms in n, at which it assumes the claim */
    size_t unfolded;        /* how many times it unfolds the recurrence */
    unsigned reads;         /* the aspects of a run that it speaks of */
    bool leans;             /* on earlier claims */
} Judgement;

/* claim_split.c: adds a claim for each combination of the finite sweeps. It fails with the
 * workshop's obstacle. */
bool claims_add(Claims *claims, Prover *prover, const Question *question);
void claims_free(Claims *claims);
/* The question with another value for its binding that begins at `span`. */
Question question_rebound(Prover *prover, const Question *question, Span span, const char *value);

/* claim.c. `lemmas` have been proved. It fails, with the workshop's obstacle, only if the work is
 * called off. The judgement must be freed. */
bool claim_judge(Judgement *judgement, Prover *prover, const Claim *claim, const Claims *lemmas);
void judgement_free(Judgement *judgement);

/* How much one try at the step is given to work with. More makes for a slower and longer proof. */
typedef enum {
    HYPOTHESIS_NONE,
    HYPOTHESIS_NEXT_PASS,  /* the claim, for the people that one pass leaves */
    HYPOTHESIS_NEIGHBOURS, /* and for the two rows before */
    HYPOTHESIS_WIDEST, /* and where its functions call themselves; and more passes are unfolded */
} Hypothesis;

enum { MOST_UNFOLDED = 3 };

/* induction.c: a term in n that is true wherever the step fails. It leaves any obstacle in the
 * workshop. */
const Term *induction_step(Judgement *judgement, Prover *prover, const Claim *claim,
                           const Claims *lemmas, Hypothesis hypothesis);
/* That the claim's range has this value. */
const Term *claim_has_row(Algebra *algebra, const Claim *claim, const Term *value);
bool induction_prepare(Judgement *judgement, Prover *prover, const Claim *claim);

/* proof_text.c */
void judgement_write(const Judgement *judgement, Prover *prover, const Claim *claim, Buffer *out);
/* For a claim that is proved: a script that any SMT solver should find `unsat`. */
void judgement_certify(const Judgement *judgement, Prover *prover, Buffer *out);

#endif
