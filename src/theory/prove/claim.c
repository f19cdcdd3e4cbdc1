/* The tries at a claim's step, and between them the hunts for a row that refutes it. */
#include "theory/prove/claim.h"

/* Rows are searched for this long before the longer tries, and for this share of the time that is
 * left before the claim is given up. */
#define GLANCE_SECONDS 0.15
enum { SEARCH_SHARE = 10, MOST_SECONDS = 600 };
enum { LONG_SCRIPT = 50000 /* bytes */ };

const Term *step_fails(const Judgement *judgement, Algebra *algebra, const Claim *claim,
                       Small rows) {
    const Term *fails = judgement->step.fails, *is_beyond = term_truth(algebra, false);
    VEC_EACH (const Premise, premise, judgement->step.premises)
        if (!premise->is_spare)
            fails = term_and(algebra, fails, premise->holds);
    for (size_t i = 0; i < claim->variables.count; i++)
        if (node_is_open_range(claim->variables.items[i]->value))
            is_beyond = term_or(
                algebra, is_beyond,
                term_at_most(algebra,
                             term_of(algebra, TERM_ADD, judgement->firsts.values[i],
                                     term_times(algebra, rows, judgement->strides.values[i])),
                             variable_unknown(algebra, i)));
    return term_and(algebra, fails, is_beyond);
}

const Term *step_case_fails(const Judgement *judgement, Algebra *algebra, const Claim *claim,
                            Small rows, Small remainder) {
    const Term *n = variable_unknown(algebra, 0),
               *fails = step_fails(judgement, algebra, claim, rows);
    const Small modulus = judgement->step.modulus;
    return modulus == 1
               ? fails
               : term_simplify(
                     algebra,
                     term_replace(algebra, fails, n,
                                  term_plus(algebra, term_times(algebra, modulus, n), remainder)));
}

static bool step_holds(const Judgement *judgement, Prover *prover, const Claim *claim, Small rows,
                       unsigned facts) {
    bool holds = true;
    for (Small remainder = 0; holds && remainder < judgement->step.modulus; remainder++)
        holds = z3_ask(prover->z3, &prover->algebra,
                       step_case_fails(judgement, &prover->algebra, claim, rows, remainder), facts,
                       NULL, NULL) == ANSWER_NEVER;
    return holds;
}

void judgement_trim(Judgement *judgement, Prover *prover, const Claim *claim) {
    static const Small base_rows[] = {8, 64};
    Step *step = &judgement->step;
    SCOPED(Buffer) script = {0};
    smt_write(&prover->algebra,
              step_case_fails(judgement, &prover->algebra, claim, judgement->base, 0), step->facts,
              &script);
    step->is_long = script.count > LONG_SCRIPT && step->modulus > 1;
    for (size_t i = 0; !step->is_long && i < COUNT_OF(base_rows) && base_rows[i] < judgement->base;
         i++)
        if (step_holds(judgement, prover, claim, base_rows[i], step->facts | ASK_ONCE))
            judgement->base = base_rows[i];
    for (size_t i = step->premises.count; !step->is_long && i-- > 0;) {
        Premise *premise = &step->premises.items[i];
        premise->is_spare = true;
        premise->is_spare =
            step_holds(judgement, prover, claim, judgement->base, step->facts | ASK_ONCE);
    }
    step->facts =
        smt_write(&prover->algebra, step_fails(judgement, &prover->algebra, claim, judgement->base),
                  step->facts, &script);
    /* What a logarithm is need not be excused. */
    for (unsigned fact = FACT_WRAPS; fact > FACT_LOGARITHM; fact /= 2)
        if (step->facts & fact &&
            step_holds(judgement, prover, claim, judgement->base, (step->facts & ~fact) | ASK_ONCE))
            step->facts &= ~fact;
}

/* Returns whether that has settled anything: the claim is proved, or cannot be stated. */
static bool try_step(Judgement *judgement, Prover *prover, const Claim *claim, const Book *book,
                     Hypothesis hypothesis) {
    induction_step(judgement, prover, claim, book, hypothesis);
    if (prover_is_blocked(prover))
        return true;
    if (!step_holds(judgement, prover, claim, judgement->tested, judgement->step.facts))
        return false;
    judgement->status = STATUS_DONE;
    judgement->base = judgement->tested;
    return true;
}

/* A step that fails refutes nothing, so the rule is run at the least row where it may. */
static bool hunt(Judgement *judgement, Prover *prover, const Claim *claim, unsigned facts) {
    rows_hunt(judgement, prover, claim,
              step_fails(judgement, &prover->algebra, claim, judgement->tested),
              judgement->step.facts | facts);
    return judgement->status == STATUS_FAILED;
}

/* A pass that may not run whole may be an error, so the first row that has enough people to come to
 * it is run. */
static void hunt_failing_pass(Judgement *judgement, Prover *prover, const Claim *claim) {
    Algebra *algebra = &prover->algebra;
    const Opening *opening = &judgement->recurrence.opening;
    const Term *entering = opening->start.parts[START_PEOPLE];
    const Term *people =
        entering ? find_least(prover, judgement->recurrence.doubt,
                              term_unknown(algebra, "m", NULL, NULL), term_small(algebra, 0),
                              FACTS_PLAIN | FACT_VALUES, &(bool){0})
                 : NULL;
    if (people)
        rows_hunt(judgement, prover, claim,
                  term_and(algebra, opening->is_row, term_at_most(algebra, people, entering)),
                  FACTS_PLAIN | FACT_VALUES);
    judgement->may_be_smaller = true;
    judgement->too_far = (Point){0};
}

static bool try_more_lemmas(Judgement *judgement, Prover *prover, const Claim *claim, Book *book) {
    size_t known = book->lemmas.count;
    for (int turn = 0; book->find_more && book->find_more(book, claim, judgement, turn); turn++) {
        prover->obstacle = (Fault){0};
        if (book->lemmas.count > known &&
            (try_step(judgement, prover, claim, book, HYPOTHESIS_NONE) ||
             try_step(judgement, prover, claim, book, HYPOTHESIS_NEIGHBOURS)))
            return true;
        known = book->lemmas.count;
    }
    return false;
}

static bool glance(Judgement *judgement, Prover *prover, const Claim *claim, const Book *book) {
    /* The rows that it runs are left out of the base, which must not depend on the speed of the
     * machine. */
    const Small tested = judgement->tested;
    rows_leap(judgement, prover, claim, GLANCE_SECONDS);
    if (judgement->status != STATUS_FAILED && !book->is_hasty)
        rows_search(judgement, prover, claim, GLANCE_SECONDS);
    judgement->tested = tested;
    return judgement->status == STATUS_FAILED;
}

/* A false claim is spared the slowest ways to a proof. */
static bool glance_far(Judgement *judgement, Prover *prover, const Claim *claim, const Book *book) {
    if (!book->is_hasty)
        rows_probe(judgement, prover, claim, GLANCE_SECONDS);
    return judgement->status == STATUS_FAILED;
}

static void reason(Judgement *judgement, Prover *prover, const Claim *claim, Book *book) {
    if (try_step(judgement, prover, claim, NULL, HYPOTHESIS_NONE) ||
        (book->lemmas.count > 0 && try_step(judgement, prover, claim, book, HYPOTHESIS_NONE)) ||
        try_step(judgement, prover, claim, NULL, HYPOTHESIS_NEXT_PASS) ||
        hunt(judgement, prover, claim, 0) || glance(judgement, prover, claim, book) ||
        try_step(judgement, prover, claim, book, HYPOTHESIS_NEIGHBOURS) ||
        hunt(judgement, prover, claim, FACT_VALUES) ||
        (lap_find(&judgement->recurrence, prover) &&
         try_step(judgement, prover, claim, NULL, HYPOTHESIS_LAPS)) ||
        glance_far(judgement, prover, claim, book) ||
        try_more_lemmas(judgement, prover, claim, book) ||
        try_step(judgement, prover, claim, book, HYPOTHESIS_WIDEST) ||
        hunt(judgement, prover, claim, FACT_VALUES))
        return;
    fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
              "the step of the induction does not follow; a stronger claim, or a lemma before it, "
              "may help");
}

static void argue(Judgement *judgement, Prover *prover, const Claim *claim, Book *book) {
    Recurrence *r = &judgement->recurrence;
    const bool is_derived =
        recurrence_derive(r, prover, claim->checked, open_row(&prover->algebra, &claim->variables));
    judgement->firsts = r->opening.firsts;
    judgement->strides = r->opening.strides;
    if (is_derived)
        reason(judgement, prover, claim, book);
    else if (r->doubt)
        hunt_failing_pass(judgement, prover, claim);
}

/* Going row by row finds the least that fails, but only if that is near. */
static void search_rows(Judgement *judgement, Prover *prover, const Claim *claim) {
    enum { PARTS = 8 };
    const double part = context_seconds_left(prover->context, MOST_SECONDS) / SEARCH_SHARE / PARTS;
    rows_search(judgement, prover, claim, part);
    if (judgement->status == STATUS_UNKNOWN)
        rows_probe(judgement, prover, claim, part);
    if (judgement->status == STATUS_UNKNOWN)
        rows_search(judgement, prover, claim, (PARTS - 2) * part);
}

bool claim_judge(Lemma *lemma, Prover *prover, Book *book) {
    Judgement *judgement = &lemma->judgement;
    const Claim *claim = &lemma->claim;
    *judgement = (Judgement){STATUS_UNKNOWN};
    prover->obstacle = (Fault){0};
    if (rows_test(judgement, prover, claim) && judgement->status == STATUS_UNKNOWN) {
        if (prover->z3)
            argue(judgement, prover, claim, book);
        else
            fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
                      "Z3 is not installed; on Debian it is the package libz3-4");
        if (judgement->status == STATUS_UNKNOWN && prover->z3 && !book->is_hasty)
            search_rows(judgement, prover, claim);
    }
    if (judgement->status == STATUS_UNKNOWN)
        judgement->reason = prover->obstacle;
    prover->obstacle = (Fault){0};
    return judgement->status != STATUS_UNKNOWN || context_go_on(prover->context, &prover->obstacle);
}

void lemma_free(Lemma *lemma) {
    recurrence_free(&lemma->judgement.recurrence);
    step_free(&lemma->judgement.step);
    VEC_FREE(lemma->judgement.sides);
    checked_free(lemma->claim.checked);
    mem_free(lemma);
}
