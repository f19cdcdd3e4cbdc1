/* The step of an induction, as one term. Any row of a claim can be stated, for any term in n. */
#include "prove/claim.h"

#include "algebra/leap.h"

typedef struct {
    Workshop *shop;
    Recurrence *recurrence;
    size_t unfolded;
    unsigned reads; /* the aspects that any question so far has read */
    Findings findings;
    const Term *followed; /* the runs of the present row come to their loops as was worked out */
    VEC(const Term *) params; /* the values, other than constants, that any run so far gave them */
    Start entering;           /* how its last run starts there */
} Induction;

static Symbolic inquire(Sketch *outer, const Node *node);

/* Gives the sketch `last_out` and `round`, if its question reads them. `label` is a term in x. */
static void follow_ending(Induction *induction, Sketch *sketch, const Opening *opening,
                          const Term *label) {
    const Recurrence *r = induction->recurrence;
    Algebra *algebra = sketch->algebra;
    const unsigned reads =
        sketch->checked->question.effects.reads | nodes_effects(opening->loop->next).reads;
    induction->reads |= reads;
    if (reads & ASPECT_ROUND && opening->loop->kind == NODE_REPEAT)
        sketch->rounds = recurrence_rounds(r, sketch, opening->start, induction->unfolded);
    if (!(reads & ASPECT_LAST_OUT))
        return;
    sketch->last_out =
        term_replace(algebra, label, r->step.x,
                     recurrence_last_out(r, sketch, opening->start, induction->unfolded));
    induction->followed = term_and(
        algebra, induction->followed,
        term_implies(algebra, sketch->guard, recurrence_steps_from(r, algebra, &opening->start)));
}

/* The statements after the loop. A row that `where` leaves out may not be run, so a claim that
 * holds says nothing of errors here: they count against `followed`. */
static void follow_closing(Induction *induction, Sketch *sketch, const Node *first) {
    const Term *guard = sketch->guard, *needs = sketch->needs;
    NODE_EACH (node, first)
        if (sketch->checked->rule.stops && node->kind != NODE_PRINT)
            sketch_refuse(sketch, node_heading(node), "a `stop` may keep this from running");
    sketch->needs = induction->followed;
    sketch_follow(sketch, first, &(Symbolic){0});
    induction->followed = sketch->needs;
    sketch->guard = guard;
    sketch->needs = needs;
}

static void note_param(Induction *induction, const Symbolic *value) {
    bool is_new = value->count == 1 && !value->size && !symbolic_is_constant(value);
    VEC_EACH (const Term *const, known, induction->params)
        is_new &= *known != value->entries[0];
    if (is_new)
        VEC_PUSH(induction->params, value->entries[0]);
}

/* Follows a run from its bindings to its end, and leaves the sketch there. */
static void run(Induction *induction, Sketch *sketch, Open open, Symbolic *survivors) {
    Algebra *algebra = sketch->algebra;
    const Opening opening = recurrence_enter(induction->recurrence, sketch, open);
    induction->followed =
        term_and(algebra, induction->followed, term_implies(algebra, sketch->guard, opening.holds));
    VEC_EACH (Symbol *const, symbol, sketch->checked->symbols)
        if ((*symbol)->kind == SYMBOL_PARAM)
            note_param(induction, &sketch->values[(*symbol)->number]);
        else if ((*symbol)->kind == SYMBOL_VARIABLE && opening.loop &&
                 node_assigns(opening.loop, *symbol))
            sketch->values[(*symbol)->number] = (Symbolic){0};
    sketch->findings = &induction->findings;
    sketch->inquire = inquire;
    sketch->data = induction;
    if (sketch_is_blocked(sketch) || !opening.loop)
        return;
    const Symbolic positions =
        recurrence_at(induction->recurrence, sketch, opening.start, induction->unfolded);
    const Term *label =
        term_plus(algebra, term_of(algebra, TERM_ADD, opening.before, opening.first_label), -1);
    *survivors = positions_undo(induction->recurrence, algebra, &positions, label);
    follow_ending(induction, sketch, &opening, label);
    sketch->survivors = survivors;
    sketch->alive = survivors->size;
    sketch->seated = opening.seated;
    induction->entering = opening.start;
    follow_closing(induction, sketch, opening.loop->next);
}

static Symbolic inquire(Sketch *outer, const Node *node) {
    Induction *induction = outer->data;
    const Checked *checked = node->inquiry.inner->checked;
    bool is_plain = !checked->question.filters[0] && !node->inquiry.first;
    NODE_EACH (binding, node->inquiry.bindings) {
        is_plain &= !binding->definition.swept;
        if (is_plain)
            outer->values[node_symbol(binding->definition.name)->number] =
                sketch_value(outer, binding->definition.value);
    }
    if (!is_plain)
        return symbolic_number(sketch_refuse(
            outer, node->span, "an inner question of a claim must have one row, and no `where`"));
    Sketch sketch = workshop_sketch(induction->shop, checked);
    Symbol *const *input = checked->question.inputs.items;
    NODE_EACH (name, node->inquiry.inputs)
        sketch.values[(*input++)->number] = outer->values[node_symbol(name)->number];
    sketch.guard = outer->guard;
    sketch.needs = outer->needs;
    Symbolic survivors;
    run(induction, &sketch, (Open){0}, &survivors);
    const Symbolic result = sketch_value(&sketch, VEC_LAST(checked->question.columns).value);
    outer->needs = sketch.needs;
    mem_free(sketch.values);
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
    Sketch sketch = workshop_sketch(induction->shop, claim->checked);
    Algebra *algebra = sketch.algebra;
    Symbolic survivors;
    induction->followed = sketch.guard;
    run(induction, &sketch, (Open){claim->open, value}, &survivors);
    const Start entering = induction->entering;
    for (size_t i = 0; i < COUNT_OF(question->filters); i++)
        if (question->filters[i])
            sketch.guard =
                term_and(algebra, sketch.guard, sketch_truth(&sketch, question->filters[i]));
    sketch_need(&sketch, sketch_truth(&sketch, VEC_LAST(question->columns).value));
    induction->entering = entering;
    mem_free(sketch.values);
    return sketch.needs;
}

static const Term *assume_row(Induction *induction, const Claim *claim, const Term *value) {
    Algebra *algebra = &induction->shop->algebra;
    const Term *holds = state_row(induction, claim, value);
    return term_implies(
        algebra, term_and(algebra, claim_has_row(algebra, claim, value), induction->followed),
        holds);
}

bool induction_prepare(Judgement *judgement, Workshop *shop, const Claim *claim) {
    return recurrence_derive(&judgement->recurrence, shop, claim->checked,
                             (Open){claim->open, term_unknown(&shop->algebra, "n", NULL, NULL)});
}

/* That the earlier claims hold at a value. One about other params says nothing here. */
static const Term *assume_lemmas(Induction *induction, Judgement *judgement, const Claims *lemmas,
                                 const Term *value) {
    Workshop *shop = induction->shop;
    const Term *all = term_truth(&shop->algebra, true);
    VEC_EACH (const Claim, lemma, *lemmas) {
        const Term *facts = induction->findings.facts, *holds = assume_row(induction, lemma, value);
        if (shop->obstacle.status == STATUS_DONE) {
            all = term_and(&shop->algebra, all, holds);
            judgement->leans = true;
        } else {
            induction->findings.facts = facts;
            shop->obstacle.status = STATUS_DONE;
        }
    }
    return all;
}

/* The value of n in the row that has as many people as one pass leaves of the present row's. */
static const Term *after_pass(const Induction *induction, const Term *n) {
    Algebra *algebra = &induction->shop->algebra;
    const Pass *step = &induction->recurrence->step;
    const Term *m = induction->entering.parts[START_PEOPLE],
               *left = term_at_start(algebra, step->to.parts[START_PEOPLE], &step->from,
                                     &induction->entering);
    return m == n ? left : term_of(algebra, TERM_ADD, left, term_of(algebra, TERM_SUBTRACT, n, m));
}

/* That the claim holds at a value, if that is below n. */
static const Term *assume_smaller(Induction *induction, Judgement *judgement, const Claim *claim,
                                  const Term *value) {
    Algebra *algebra = &induction->shop->algebra;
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
    Algebra *algebra = &induction->shop->algebra;
    const Term *n = term_unknown(algebra, "n", NULL, NULL),
               *before = term_of(algebra, TERM_SUBTRACT, n, claim->stride),
               *all = assume_smaller(
                   induction, judgement, claim,
                   induction->entering.parts[START_PEOPLE] ? after_pass(induction, n) : before);
    const size_t recursions = induction->findings.recursions.count;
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
            assume_smaller(induction, judgement, claim, induction->findings.recursions.items[i]));
    return all;
}

const Term *induction_step(Judgement *judgement, Workshop *shop, const Claim *claim,
                           const Claims *lemmas, Hypothesis hypothesis) {
    Algebra *algebra = &shop->algebra;
    judgement->unfolded = hypothesis == HYPOTHESIS_WIDEST ? MOST_UNFOLDED : 1;
    judgement->used.count = 0;
    judgement->leans = false;
    Induction induction = {shop, &judgement->recurrence, judgement->unfolded,
                           .findings.facts = term_truth(algebra, true)};
    const Term *n = term_unknown(algebra, "n", NULL, NULL),
               *holds = state_row(&induction, claim, n),
               *fails = term_and(algebra, claim_has_row(algebra, claim, n),
                                 term_not(algebra, term_and(algebra, induction.followed, holds)));
    induction.unfolded = 1;
    /* Lemmas are used for the present row, and for each run that it speaks of. */
    note_param(&induction, &(Symbolic){NULL, 1, {n}});
    const size_t params = lemmas ? induction.params.count : 0;
    if (hypothesis != HYPOTHESIS_NONE && shop->obstacle.status == STATUS_DONE)
        fails =
            term_and(algebra, fails, assume_hypothesis(&induction, judgement, claim, hypothesis));
    for (size_t i = 0; i < params && shop->obstacle.status == STATUS_DONE; i++)
        fails = term_and(algebra, fails,
                         assume_lemmas(&induction, judgement, lemmas, induction.params.items[i]));
    VEC_FREE(induction.params);
    judgement->reads = induction.reads;
    VEC_FREE(induction.findings.recursions);
    return term_and(algebra, fails, induction.findings.facts);
}
