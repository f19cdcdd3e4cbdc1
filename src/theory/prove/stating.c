/* A row of a claim as a term. Its own run and every inner one come by the same path. */
#include "theory/prove/induction.h"

#include "compiler/algebra/leap.h"

typedef struct {
    Induction *induction;
    Opening opening;
    Symbolic survivors;
} Run;

void terms_add(Terms *terms, const Term *term) {
    VEC_EACH (const Term *const, known, *terms)
        if (*known == term)
            return;
    VEC_PUSH(*terms, term);
}

static void require_followed(Induction *induction, const Executor *exec, const Term *condition) {
    induction->followed = term_and(exec->algebra, induction->followed,
                                   term_implies(exec->algebra, exec->guard, condition));
}

/* The label of whoever is t-th to leave. */
static const Term *order_at(Executor *exec, const Term *t) {
    const Run *run = exec->data;
    const Recurrence *r = run->induction->recurrence;
    const Opening *opening = &run->opening;
    Algebra *algebra = exec->algebra;
    const Term *earlier = term_simplify(algebra, term_minus(algebra, opening->seated,
                                                            opening->start.parts[START_PEOPLE])),
               *turn = term_minus(algebra, t, earlier),
               *label = term_replace(
                   algebra, opening->before, r->step.x,
                   recurrence_order(r, exec, opening->start, turn, run->induction->course));
    terms_add(&run->induction->turns, turn);
    return term_is(earlier, 0)
               ? label
               : term_if(algebra, term_at_most(algebra, t, earlier),
                         term_replace(algebra, opening->leaver, leaving_time(algebra), t), label);
}

/* Each label is in the order once, so an unknown can stand for where. */
static const Term *when_at(Executor *exec, const Term *label) {
    const Run *run = exec->data;
    const Recurrence *r = run->induction->recurrence;
    const Opening *opening = &run->opening;
    Algebra *algebra = exec->algebra;
    const Term *position = term_plus(algebra, term_minus(algebra, label, opening->first_label), 1),
               *is_seated = term_between_1_and(algebra, position, opening->seated),
               *t = term_is(opening->acted, 0)
                        ? recurrence_when(r, algebra, opening->start, position)
                        : term_unknown(algebra, "turn",
                                       term_small(algebra, (Small)algebra->terms.count), NULL),
               *leaver = order_at(exec, t),
               *is_there = term_and(algebra, term_between_1_and(algebra, t, opening->seated),
                                    term_equal(algebra, leaver, label));
    VEC_PUSH(exec->assumed->equations, (Equation){BY_INVERSE, is_seated, leaver, label});
    exec_need(exec, is_seated);
    assume(algebra, exec->assumed, term_and(algebra, opening->holds, is_seated), is_there);
    return t;
}

static const Term *look_back(Executor *exec, const Node *name, const Term *index) {
    const Run *run = exec->data;
    Algebra *algebra = exec->algebra;
    const bool leaves_one = recurrence_leaves_one(run->induction->recurrence);
    const Term *removed = term_minus(algebra, exec->seated, exec->alive);
    if (!index) {
        exec_need(exec, term_at_least(algebra, removed, 1));
        return order_at(exec, removed);
    }
    terms_add(&run->induction->indexes, index);
    if (node_is_builtin(name, BUILTIN_when))
        return leaves_one ? when_at(exec, index)
                          : exec_refuse(exec, name->span,
                                        "this can be followed only where just one survives");
    exec_need(exec, term_between_1_and(algebra, index, exec->seated));
    if (!leaves_one)
        require_followed(run->induction, exec, term_at_most(algebra, index, removed));
    return order_at(exec, index);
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
    induction->followed = term_and(exec->algebra, exec->needs, induction->followed);
    exec->guard = guard;
    exec->needs = needs;
}

static Symbolic inquire(Executor *outer, const Node *node);

/* Follows a run from its bindings to its end, and leaves the executor there. */
static void follow(Run *run, Executor *exec, Open open) {
    Induction *induction = run->induction;
    const Recurrence *r = induction->recurrence;
    const Opening *opening = &run->opening;
    run->opening = recurrence_enter(induction->recurrence, exec, open);
    require_followed(induction, exec, opening->holds);
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols) {
        Symbolic *value = &exec->values[(*symbol)->number];
        if ((*symbol)->kind == SYMBOL_PARAM && value->count == 1 && !value->size &&
            !symbolic_is_constant(value))
            terms_add(&induction->params, value->entries[0]);
        else if ((*symbol)->kind == SYMBOL_VARIABLE && opening->loop &&
                 node_assigns(opening->loop, *symbol))
            *value = (Symbolic){0};
    }
    exec->assumed = &induction->step->assumed;
    exec->inquire = inquire;
    exec->data = run;
    if (exec_is_blocked(exec) || !opening->loop)
        return;
    const unsigned reads =
        exec->checked->question.effects.reads | nodes_effects(opening->loop->next).reads;
    induction->step->reads |= reads;
    const Symbolic positions = recurrence_at(r, exec, opening->start, induction->course);
    run->survivors = positions_undo(r, exec->algebra, &positions, opening->before);
    if (reads & ASPECT_ROUND && opening->loop->kind == NODE_REPEAT)
        exec->rounds = recurrence_rounds(r, exec, opening->start, induction->course);
    exec->survivors = &run->survivors;
    exec->alive = run->survivors.size;
    exec->seated = opening->seated;
    exec->look_back = look_back;
    follow_closing(induction, exec, opening->loop->next);
}

static Symbolic inquire(Executor *outer, const Node *node) {
    Run run = {((const Run *)outer->data)->induction};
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
    Executor exec = prover_executor(run.induction->prover, checked);
    Symbol *const *input = checked->question.inputs.items;
    NODE_EACH (name, node->inquiry.inputs)
        exec.values[(*input++)->number] = outer->values[node_symbol(name)->number];
    exec.guard = outer->guard;
    exec.needs = outer->needs;
    follow(&run, &exec, (Open){0});
    const Symbolic result = exec_value(&exec, VEC_LAST(checked->question.columns).value);
    outer->needs = exec.needs;
    mem_free(exec.values);
    return result;
}

/* If the claim compares two numbers, it is worked out from those, so that they are at hand. */
static const Term *state_goal(StatedRow *row, Executor *exec, const Node *claimed) {
    const Node *link = claimed->kind == NODE_COMPARISON ? claimed->comparison.links : NULL;
    if (!link || link->next || link->link.right->type != TYPE_INT ||
        claimed->comparison.first->type != TYPE_INT)
        return exec_truth(exec, claimed);
    row->sides[0] = exec_number(exec, claimed->comparison.first);
    row->sides[1] = exec_number(exec, link->link.right);
    const Symbolic left = symbolic_number(row->sides[0]), right = symbolic_number(row->sides[1]);
    return symbolic_compare(exec->algebra, link->link.comparison, &left, &right);
}

StatedRow state_row(Induction *induction, const Claim *claim, const Point *point) {
    const CheckedQuestion *question = &claim->checked->question;
    Executor exec = prover_executor(induction->prover, claim->checked);
    Run run = {induction};
    induction->followed = exec.guard;
    follow(&run, &exec, (Open){claim->variables, *point});
    for (size_t i = 0; i < COUNT_OF(question->filters); i++)
        if (question->filters[i])
            exec.guard =
                term_and(exec.algebra, exec.guard, exec_truth(&exec, question->filters[i]));
    StatedRow row = {run.opening, .counts = exec.guard, .values = exec.values};
    row.goal = state_goal(&row, &exec, VEC_LAST(question->columns).value);
    exec_need(&exec, row.goal);
    row.followed = induction->followed;
    row.holds = exec.needs;
    return row;
}
