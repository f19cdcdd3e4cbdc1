/* The step of an induction, as one term. Any row of a claim can be stated, for any term in n. */
#include "theory/prove/claim.h"

#include "compiler/algebra/leap.h"

typedef struct {
    Prover *prover;
    Recurrence *recurrence;
    size_t unfolded;
    unsigned reads; /* the aspects that any question so far has read */
    Assumptions assumed;
    const Term *followed; /* the runs of the present row come to their loops as was worked out */
    VEC(const Term *) params; /* the values, other than constants, that any run so far gave them */
    Start entering;           /* how its last run starts there */
} Induction;

static Symbolic inquire(Executor *outer, const Node *node);

/* Gives the executor `last_out` and `round`, if its question reads them. `label` is a term in x. */
static void follow_ending(Induction *induction, Executor *exec, const Opening *opening,
                          const Term *label) {
    const Recurrence *r = induction->recurrence;
    Algebra *algebra = exec->algebra;
    const unsigned reads =
        exec->checked->question.effects.reads | nodes_effects(opening->loop->next).reads;
    induction->reads |= reads;
    if (reads & ASPECT_ROUND && opening->loop->kind == NODE_REPEAT)
        exec->rounds = recurrence_rounds(r, exec, opening->start, induction->unfolded);
    if (!(reads & ASPECT_LAST_OUT))
        return;
    exec->last_out =
        term_replace(algebra, label, r->step.x,
                     recurrence_last_out(r, exec, opening->start, induction->unfolded));
    induction->followed = term_and(
        algebra, induction->followed,
        term_implies(algebra, exec->guard, recurrence_steps_from(r, algebra, &opening->start)));
}

/* The statements after the loop. A row that `where` leaves out may not be run, so a claim that
 * holds says nothing of errors here: they count against `followed`. */
static void follow_closing(Induction *induction, Executor *exec, const Node *first) {
    const Term *guard = exec->guard, *needs = exec->needs;
    NODE_EACH (node, first)
        if (exec->checked->rule.stops && node->kind != NODE_PRINT)
            exec_refuse(exec, node_heading(node), "a `stop` may keep this from running");
    exec->needs = induction->followed;
    exec_follow(exec, first, &(Symbolic){0});
    induction->followed = exec->needs;
    exec->guard = guard;
    exec->needs = needs;
}

static void note_param(Induction *induction, const Symbolic *value) {
    bool is_new = value->count == 1 && !value->size && !symbolic_is_constant(value);
    VEC_EACH (const Term *const, known, induction->params)
        is_new &= *known != value->entries[0];
    if (is_new)
        VEC_PUSH(induction->params, value->entries[0]);
}

/* Follows a run from its bindings to its end, and leaves the executor there. */
static void run(Induction *induction, Executor *exec, Open open, Symbolic *survivors) {
    Algebra *algebra = exec->algebra;
    const Opening opening = recurrence_enter(induction->recurrence, exec, open);
    induction->followed =
        term_and(algebra, induction->followed, term_implies(algebra, exec->guard, opening.holds));
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols)
        if ((*symbol)->kind == SYMBOL_PARAM)
            note_param(induction, &exec->values[(*symbol)->number]);
        else if ((*symbol)->kind == SYMBOL_VARIABLE && opening.loop &&
                 node_assigns(opening.loop, *symbol))
            exec->values[(*symbol)->number] = (Symbolic){0};
    exec->assumed = &induction->assumed;
    exec->inquire = inquire;
    exec->data = induction;
    if (exec_is_blocked(exec) || !opening.loop)
        return;
    const Symbolic positions =
        recurrence_at(induction->recurrence, exec, opening.start, induction->unfolded);
    const Term *label =
        term_plus(algebra, term_of(algebra, TERM_ADD, opening.before, opening.first_label), -1);
    *survivors = positions_undo(induction->recurrence, algebra, &positions, label);
    follow_ending(induction, exec, &opening, label);
    exec->survivors = survivors;
    exec->alive = survivors->size;
    exec->seated = opening.seated;
    induction->entering = opening.start;
    follow_closing(induction, exec, opening.loop->next);
}

static Symbolic inquire(Executor *outer, const Node *node) {
    Induction *induction = outer->data;
    const Checked *checked = node->inquiry.inner->checked;
    bool is_plain = !checked->question.filters[0] && !node->inquiry.first;
    NODE_EACH (binding, node->inquiry.bindings) {
        is_plain &= !binding->definition.swept;
        if (is_plain)
            outer->values[node_symbol(binding->definition.name)->number] =
                exec_value(outer, binding->definition.value);
    }
    if (!is_plain)
        return symbolic_number(exec_refuse(
            outer, node->span, "an inner question of a claim must have one row, and no `where`"));
    Executor exec = prover_executor(induction->prover, checked);
    Symbol *const *input = checked->question.inputs.items;
    NODE_EACH (name, node->inquiry.inputs)
        exec.values[(*input++)->number] = outer->values[node_symbol(name)->number];
    exec.guard = outer->guard;
    exec.needs = outer->needs;
    Symbolic survivors;
    run(induction, &exec, (Open){0}, &survivors);
    const Symbolic result = exec_value(&exec, VEC_LAST(checked->question.columns).value);
    outer->needs = exec.needs;
    mem_free(exec.values);
    return result;
}

const Term *claim_has_row(Algebra *algebra, const Claim *claim, const Term *value) {
    const Term *offset = term_of(algebra, TERM_SUBTRACT, value, claim->first),
               *above = term_at_least(algebra, offset, 0);
    return term_is(claim->stride, 1)
               ? above
               : term_and(algebra, above,
                          term_of(algebra, TERM_EQUAL,
                                  term_of(algebra, TERM_MODULO, offset, claim->stride),
                                  term_small(algebra, 0)));
}

/* That the row is no error, and is left out or true. It means so only if `followed` is true as
 * well. */
static const Term *state_row(Induction *induction, const Claim *claim, const Term *value) {
    const CheckedQuestion *question = &claim->checked->question;
    Executor exec = prover_executor(induction->prover, claim->checked);
    Algebra *algebra = exec.algebra;
    Symbolic survivors;
    induction->followed = exec.guard;
    run(induction, &exec, (Open){claim->open, value}, &survivors);
    const Start entering = induction->entering;
    for (size_t i = 0; i < COUNT_OF(question->filters); i++)
        if (question->filters[i])
            exec.guard = term_and(algebra, exec.guard, exec_truth(&exec, question->filters[i]));
    exec_need(&exec, exec_truth(&exec, VEC_LAST(question->columns).value));
    induction->entering = entering;
    mem_free(exec.values);
    return exec.needs;
}

static const Term *assume_row(Induction *induction, const Claim *claim, const Term *value) {
    Algebra *algebra = &induction->prover->algebra;
    const Term *holds = state_row(induction, claim, value);
    return term_implies(
        algebra, term_and(algebra, claim_has_row(algebra, claim, value), induction->followed),
        holds);
}

bool induction_prepare(Judgement *judgement, Prover *prover, const Claim *claim) {
    return recurrence_derive(&judgement->recurrence, prover, claim->checked,
                             (Open){claim->open, term_unknown(&prover->algebra, "n", NULL, NULL)});
}

/* That the earlier claims hold at a value. One about other params says nothing here. */
static const Term *assume_lemmas(Induction *induction, Judgement *judgement, const Claims *lemmas,
                                 const Term *value) {
    Prover *prover = induction->prover;
    const Term *all = term_truth(&prover->algebra, true);
    VEC_EACH (const Claim, lemma, *lemmas) {
        const Term *facts = induction->assumed.facts, *holds = assume_row(induction, lemma, value);
        if (prover->obstacle.status == STATUS_DONE) {
            all = term_and(&prover->algebra, all, holds);
            judgement->leans = true;
        } else {
            induction->assumed.facts = facts;
            prover->obstacle.status = STATUS_DONE;
        }
    }
    return all;
}

/* The value of n in the row that has as many people as one pass leaves of the present row's. */
static const Term *after_pass(const Induction *induction, const Term *n) {
    Algebra *algebra = &induction->prover->algebra;
    const Pass *step = &induction->recurrence->step;
    const Term *m = induction->entering.parts[START_PEOPLE],
               *left = term_at_start(algebra, step->to.parts[START_PEOPLE], &step->from,
                                     &induction->entering);
    return m == n ? left : term_of(algebra, TERM_ADD, left, term_of(algebra, TERM_SUBTRACT, n, m));
}

/* That the claim holds at a value, if that is below n. */
static const Term *assume_smaller(Induction *induction, Judgement *judgement, const Claim *claim,
                                  const Term *value) {
    Algebra *algebra = &induction->prover->algebra;
    VEC_EACH (const Term *const, used, judgement->used)
        if (*used == value)
            return term_truth(algebra, true);
    VEC_PUSH(judgement->used, value);
    return term_implies(algebra, term_less(algebra, value, term_unknown(algebra, "n", NULL, NULL)),
                        assume_row(induction, claim, value));
}

static const Term *assume_hypothesis(Induction *induction, Judgement *judgement, const Claim *claim,
                                     Hypothesis hypothesis) {
    enum { MOST_RECURSIONS = 12 };
    Algebra *algebra = &induction->prover->algebra;
    const Term *n = term_unknown(algebra, "n", NULL, NULL),
               *before = term_of(algebra, TERM_SUBTRACT, n, claim->stride),
               *all = assume_smaller(
                   induction, judgement, claim,
                   induction->entering.parts[START_PEOPLE] ? after_pass(induction, n) : before);
    const size_t recursions = induction->assumed.recursions.count;
    if (hypothesis >= HYPOTHESIS_NEIGHBOURS) {
        all = term_and(algebra, all, assume_smaller(induction, judgement, claim, before));
        all = term_and(algebra, all,
                       assume_smaller(induction, judgement, claim,
                                      term_of(algebra, TERM_SUBTRACT, before, claim->stride)));
    }
    for (size_t i = 0; hypothesis == HYPOTHESIS_WIDEST && i < recursions && i < MOST_RECURSIONS;
         i++)
        all = term_and(
            algebra, all,
            assume_smaller(induction, judgement, claim, induction->assumed.recursions.items[i]));
    return all;
}

const Term *induction_step(Judgement *judgement, Prover *prover, const Claim *claim,
                           const Claims *lemmas, Hypothesis hypothesis) {
    Algebra *algebra = &prover->algebra;
    judgement->unfolded = hypothesis == HYPOTHESIS_WIDEST ? MOST_UNFOLDED : 1;
    judgement->used.count = 0;
    judgement->leans = false;
    Induction induction = {prover, &judgement->recurrence, judgement->unfolded,
                           .assumed.facts = term_truth(algebra, true)};
    const Term *n = term_unknown(algebra, "n", NULL, NULL),
               *holds = state_row(&induction, claim, n),
               *fails = term_and(algebra, claim_has_row(algebra, claim, n),
                                 term_not(algebra, term_and(algebra, induction.followed, holds)));
    induction.unfolded = 1;
    /* Lemmas are used for the present row, and for each run that it speaks of. */
    note_param(&induction, &(Symbolic){NULL, 1, {n}});
    const size_t params = lemmas ? induction.params.count : 0;
    if (hypothesis != HYPOTHESIS_NONE && prover->obstacle.status == STATUS_DONE)
        fails =
            term_and(algebra, fails, assume_hypothesis(&induction, judgement, claim, hypothesis));
    for (size_t i = 0; i < params && prover->obstacle.status == STATUS_DONE; i++)
        fails = term_and(algebra, fails,
                         assume_lemmas(&induction, judgement, lemmas, induction.params.items[i]));
    VEC_FREE(induction.params);
    judgement->reads = induction.reads;
    VEC_FREE(induction.assumed.recursions);
    return term_and(algebra, fails, induction.assumed.facts);
}
