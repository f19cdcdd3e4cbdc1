/* `theory` finds formulas for a rule's answers, and proves them. This header judges the claim that
 * something holds in every row of an open range.
 *
 * Take `prove survivor <= n for n = 1..`. The first rows are simply run. For the rest, the algebra
 * gives the survivor among n people in terms of the survivor among fewer, and Z3 is asked whether
 * the claim could fail for n while it holds for those. If it cannot, strong induction proves it. */
#ifndef THEORY_PROVE_CLAIM_H
#define THEORY_PROVE_CLAIM_H

#include "theory/prove/recurrence.h"

/* A claim with one value for each name that is swept over a few constants. */
typedef struct {
    Question question;
    Checked *checked;
    Variables variables;
} Claim;
typedef VEC(Claim) Claims;

/* claim_split.c: adds a claim for each combination of the constant sweeps. It fails with the
 * prover's obstacle. */
bool claims_add(Claims *claims, Prover *prover, const Question *question);
void claims_free(Claims *claims);
/* A number as a rule would have it written. The rule owns the node. */
Node *number_node(Prover *prover, const Int *value);
/* Gives a claim's question some more bindings, unless it is about other values of them. */
bool question_narrow(Prover *prover, Question *question, const Node *bindings);

typedef struct Lemma Lemma;

/* What a step may assume: the claim for an earlier row, or a lemma. */
typedef struct {
    Lemma *lemma; /* or NULL */
    Point point;
    const Term *holds;
    size_t first_equation, end_equation;
    bool is_spare; /* the step has been seen to follow without it */
} Premise;

/* The step of an induction. */
typedef struct {
    const Term *fails; /* true wherever the claim fails; it includes what is known of its runs */
    VEC(Premise) premises;
    Assumptions assumed;
    unsigned facts; /* that Z3 is given */
    const char *course;
    bool is_long;  /* too long to be trimmed, or to be written out case by case */
    Small modulus; /* there is a case for each remainder of the first variable by this */
    /* The row for the unknowns: when it counts, what it claims, and the two sides of that or NULL.
     */
    const Term *counts, *goal, *sides[2];
    unsigned reads; /* the aspects of a run that it speaks of */
} Step;

typedef struct {
    Status status; /* STATUS_DONE if it is proved, STATUS_FAILED if false, or STATUS_UNKNOWN */
    Small tested;  /* it holds where each open range has one of its first so many values */
    Small base;    /* the step is for the rows beyond so many */
    Point firsts, strides; /* of the ranges */
    Point refuted_at;
    Buffer sides; /* the values there, as a sentence */
    bool may_be_smaller;
    Point too_far; /* where the step may fail, and the rule was too slow to run */
    Fault reason;  /* what stood in the way, or the error of the row that refutes it */
    Recurrence recurrence;
    Step step;
} Judgement;

struct Lemma {
    Claim claim;
    Judgement judgement;
    bool is_told; /* its proof has been written out */
};

/* The claims that have been proved, and how to come by more. */
typedef struct Book Book;
struct Book {
    VEC(Lemma *) lemmas;
    /* May add some, for a claim that is stuck; it is called again for as long as it returns true.
     * Or NULL. */
    bool (*find_more)(Book *book, const Claim *claim, const Judgement *judgement, int turn);
    void *data;
    bool is_hasty; /* no time goes on looking for a row that fails, beyond the first rows and what
                      Z3 points to */
};

/* claim.c: judges the lemma's claim. It fails, with the prover's obstacle, only if the work is
 * called off. */
bool claim_judge(Lemma *lemma, Prover *prover, Book *book);
void lemma_free(Lemma *lemma);
/* True only where the step fails, in a row beyond the first so many. */
const Term *step_fails(const Judgement *judgement, Algebra *algebra, const Claim *claim,
                       Small rows);
/* The same beyond the base, for one case. Its first variable stands for the quotient by the
 * modulus. */
const Term *step_case_fails(const Judgement *judgement, Algebra *algebra, const Claim *claim,
                            Small rows, Small remainder);
/* Marks the premises that a proof can do without, and drops such facts. */
void judgement_trim(Judgement *judgement, Prover *prover, const Claim *claim);

/* rows.c: each runs some rows, and makes the judgement STATUS_FAILED if one refutes the claim. */
/* The first rows. It fails with the prover's obstacle if not even a few can be run. */
bool rows_test(Judgement *judgement, Prover *prover, const Claim *claim);
/* Further ones, for about so long. */
void rows_search(Judgement *judgement, Prover *prover, const Claim *claim, double seconds);
/* A few here and there, ever further out. */
void rows_probe(Judgement *judgement, Prover *prover, const Claim *claim, double seconds);
/* The first that fails, if a search for it can leap over the others. */
void rows_leap(Judgement *judgement, Prover *prover, const Claim *claim, double seconds);
/* The least row at which a condition may be true, for a tenth of the time that is left. */
void rows_hunt(Judgement *judgement, Prover *prover, const Claim *claim, const Term *condition,
               unsigned facts);

/* bisection.c: a value of an unknown above `low` at which a condition may be true; or NULL.
 * `*is_least` is cleared if there may be a smaller one. */
const Term *find_least(Prover *prover, const Term *condition, const Term *unknown, const Term *low,
                       unsigned facts, bool *is_least);

/* How much one try at the step is given to work with. More makes for a slower and longer proof. */
typedef enum {
    HYPOTHESIS_NONE,
    HYPOTHESIS_NEXT_PASS,  /* the claim, for the people that one pass leaves */
    HYPOTHESIS_NEIGHBOURS, /* and for the rows just before */
    HYPOTHESIS_LAPS,       /* the claim, for those that a lap and a few passes leave */
    HYPOTHESIS_WIDEST, /* as for neighbours, and where its functions call themselves; more passes
                          are unfolded */
} Hypothesis;

/* induction.c: sets the judgement's step. `book` may be NULL. It leaves any obstacle in the
 * prover. */
void induction_step(Judgement *judgement, Prover *prover, const Claim *claim, const Book *book,
                    Hypothesis hypothesis);
void step_free(Step *step);

#endif
