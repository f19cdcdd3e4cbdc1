/* Running a claim's first rows, trying its step, and hunting for a row that refutes it. */
#include "theory/prove/claim.h"

#include <math.h>

#include "base/parallel.h"

enum { TESTED_ROWS = 1000, FEWEST_ROWS = 8 };

/* After this long, no more than the fewest rows are run. */
#define TESTING_SECONDS 2.0

typedef struct {
    Judgement *judgement;
    Prover *prover;
    const Claim *claim;
    double deadline;
    size_t rows;
} Trial;

static bool check_row(void *data, const Runner *runner, const Fault *fault) {
    Trial *trial = data;
    Judgement *judgement = trial->judgement;
    const QuestionCode *question = &runner->row.program->question;
    const Term *value = term_number(&trial->prover->algebra,
                                    &runner->row.ints[VEC_LAST(question->sweeps).symbol->value.at]);
    if (fault || runner->row.ints[VEC_LAST(question->columns).value.at] == 0) {
        judgement->status = STATUS_FAILED;
        judgement->refuted_at = value;
        judgement->reason = fault ? *fault : (Fault){0};
        return false;
    }
    if (++trial->rows < FEWEST_ROWS || clock_seconds() < trial->deadline)
        return true;
    judgement->tested_to = value;
    return false;
}

static const Term *row_value(Prover *prover, const Claim *claim, Small index) {
    return term_of(&prover->algebra, TERM_ADD, claim->first,
                   term_of(&prover->algebra, TERM_MULTIPLY, claim->stride,
                           term_small(&prover->algebra, index)));
}

static bool run_rows(Judgement *judgement, Prover *prover, const Claim *claim, const Term *first,
                     const Term *last) {
    SCOPED(Buffer) text = {0};
    int_write(&text, &first->value);
    buffer_text(&text, " .. ");
    int_write(&text, &last->value);
    buffer_text(&text, " by ");
    int_write(&text, &claim->stride->value);
    const Question question =
        question_rebound(prover, &claim->question, claim->open->span, buffer_string(&text));
    return trial_run(prover, prover->rule->statements, &question, check_row,
                     &(Trial){judgement, prover, claim, clock_seconds() + TESTING_SECONDS});
}

/* Whether a condition may be true with an unknown above `low` and, unless it is NULL, up to `high`.
 * If so, `*at` is where. */
static Answer ask_between(Prover *prover, const Term *condition, const Term *unknown,
                          const Term *low, const Term *high, bool pinned, const Term **at) {
    Algebra *algebra = &prover->algebra;
    const Term *query = term_and(algebra, condition, term_less(algebra, low, unknown));
    SCOPED(Int) value = 0;
    const Answer answer = z3_ask(
        prover->z3, algebra,
        high ? term_and(algebra, query, term_of(algebra, TERM_AT_MOST, unknown, high)) : query,
        pinned, at ? unknown : NULL, &value);
    if (at && answer == ANSWER_MAYBE)
        *at = term_number(algebra, &value);
    return answer;
}

static bool step_holds_above(Prover *prover, const Term *step, const Term *low) {
    return ask_between(prover, step, term_unknown(&prover->algebra, "n", NULL, NULL), low, NULL,
                       false, NULL) == ANSWER_NEVER;
}

/* A row that is far out may take for ever, so it gets a tenth of the time that is left. */
static void run_far_row(Judgement *judgement, Prover *prover, const Claim *claim, const Term *at) {
    enum { SHARE = 10, MOST_SECONDS = 3600 };
    const Context *whole = prover->context;
    const double seconds = fmax(TESTING_SECONDS, context_seconds_left(whole, MOST_SECONDS) / SHARE);
    const Halt halt = {.parent = whole->halt, .deadline = clock_seconds() + seconds};
    Context context = *whole;
    context.halt = &halt;
    prover->context = &context;
    if (!run_rows(judgement, prover, claim, at, at)) {
        prover->obstacle.status = STATUS_DONE;
        judgement->too_far = at;
    }
    prover->context = whole;
}

/* A value above `low` at which the condition may be true, found by bisection; or NULL. */
static const Term *find_least(Prover *prover, const Term *condition, const char *name,
                              const Term *low, bool pinned, bool *is_least) {
    enum { MOST_QUERIES = 300 };
    Algebra *algebra = &prover->algebra;
    const Term *unknown = term_unknown(algebra, name, NULL, NULL), *at = NULL;
    Answer answer = ask_between(prover, condition, unknown, low, NULL, pinned, &at);
    *is_least = false;
    for (int query = 0; at && answer != ANSWER_NONE &&
                        !(*is_least = term_plus(algebra, low, 1) == at) && query < MOST_QUERIES;
         query++) {
        /* A failure is often the only one, or comes at once. */
        const Term *high = query == 0 ? term_plus(algebra, low, TESTED_ROWS)
                           : query % 8 == 1
                               ? term_plus(algebra, at, -1)
                               : term_of(algebra, TERM_DIVIDE, term_of(algebra, TERM_ADD, low, at),
                                         term_small(algebra, 2));
        high = int_less(&high->value, &at->value) ? high : term_plus(algebra, at, -1);
        answer = ask_between(prover, condition, unknown, low, high, pinned, &at);
        low = answer == ANSWER_NEVER ? high : low;
    }
    return at;
}

/* A step that fails refutes nothing, so the rule is run at the least value where it may. */
static void hunt(Judgement *judgement, Prover *prover, const Claim *claim, bool pinned) {
    bool is_least = false;
    const Term *at =
        find_least(prover, judgement->step, "n", judgement->tested_to, pinned, &is_least);
    judgement->may_be_smaller = !is_least;
    if (at && at != judgement->too_far)
        run_far_row(judgement, prover, claim, at);
}

/* A pass that may not run whole may be an error, so the first row that has enough people to come to
 * it is run. */
static void hunt_failing_pass(Judgement *judgement, Prover *prover, const Claim *claim) {
    Algebra *algebra = &prover->algebra;
    const Fault obstacle = prover->obstacle;
    const Term *entering = judgement->recurrence.opening.start.parts[START_PEOPLE];
    bool is_least = false;
    const Term *people = entering ? find_least(prover, judgement->recurrence.doubt, "m",
                                               term_small(algebra, 0), true, &is_least)
                                  : NULL;
    if (!people)
        return;
    judgement->step =
        term_and(algebra, claim_has_row(algebra, claim, term_unknown(algebra, "n", NULL, NULL)),
                 term_of(algebra, TERM_AT_MOST, people, entering));
    prover->obstacle = (Fault){0};
    hunt(judgement, prover, claim, true);
    judgement->may_be_smaller = true;
    judgement->too_far = NULL;
    prover->obstacle = obstacle;
}

static bool try_step(Judgement *judgement, Prover *prover, const Claim *claim, const Claims *lemmas,
                     Hypothesis hypothesis) {
    static const Small base_rows[] = {FEWEST_ROWS, 64};
    judgement->step = induction_step(judgement, prover, claim, lemmas, hypothesis);
    if (prover->obstacle.status != STATUS_DONE ||
        !step_holds_above(prover, judgement->step, judgement->tested_to))
        return false;
    judgement->status = STATUS_DONE;
    judgement->last_base = judgement->tested_to;
    for (size_t i = 0; i < COUNT_OF(base_rows); i++) {
        const Term *last = row_value(prover, claim, base_rows[i] - 1);
        if (int_less(&last->value, &judgement->last_base->value) &&
            step_holds_above(prover, judgement->step, last))
            judgement->last_base = last;
    }
    return true;
}

static void reason(Judgement *judgement, Prover *prover, const Claim *claim, const Claims *lemmas) {
    if ((lemmas->count > 0 && try_step(judgement, prover, claim, lemmas, HYPOTHESIS_NONE)) ||
        try_step(judgement, prover, claim, NULL, HYPOTHESIS_NONE))
        return;
    for (Hypothesis hypothesis = HYPOTHESIS_NEXT_PASS; hypothesis <= HYPOTHESIS_WIDEST;
         hypothesis++) {
        const bool is_first = hypothesis == HYPOTHESIS_NEXT_PASS;
        if (try_step(judgement, prover, claim, is_first ? NULL : lemmas, hypothesis) ||
            prover->obstacle.status != STATUS_DONE)
            return;
        hunt(judgement, prover, claim, !is_first);
        if (judgement->status == STATUS_FAILED)
            return;
    }
    fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
              "the step of the induction does not follow; a stronger claim, or a lemma before "
              "it, may help");
}

bool claim_judge(Judgement *judgement, Prover *prover, const Claim *claim, const Claims *lemmas) {
    *judgement = (Judgement){STATUS_UNKNOWN, row_value(prover, claim, TESTED_ROWS - 1)};
    prover->obstacle = (Fault){0};
    /* Rows that double, as with `n = 2^j`, may come to a limit after many have been run. */
    while (!run_rows(judgement, prover, claim, claim->first, judgement->tested_to)) {
        const Term *fewest = row_value(prover, claim, FEWEST_ROWS - 1);
        judgement->tested_to =
            prover->obstacle.status == STATUS_LIMIT && judgement->tested_to != fewest ? fewest
                                                                                      : NULL;
        if (!judgement->tested_to)
            break;
        prover->obstacle = (Fault){0};
    }
    if (judgement->tested_to && judgement->status == STATUS_UNKNOWN) {
        if (!prover->z3)
            fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
                      "Z3 is not installed; on Debian it is the package libz3-4");
        else if (induction_prepare(judgement, prover, claim))
            reason(judgement, prover, claim, lemmas);
        else if (judgement->recurrence.doubt)
            hunt_failing_pass(judgement, prover, claim);
    }
    if (judgement->status == STATUS_UNKNOWN)
        judgement->reason = prover->obstacle;
    prover->obstacle = (Fault){0};
    return judgement->status != STATUS_UNKNOWN || context_go_on(prover->context, &prover->obstacle);
}

void judgement_free(Judgement *judgement) {
    recurrence_free(&judgement->recurrence);
    VEC_FREE(judgement->used);
}
