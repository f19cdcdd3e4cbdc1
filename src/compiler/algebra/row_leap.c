/* Finding whether the rows of a sweep can be leapt over. */
#include "compiler/algebra/row_leap.h"

void row_leap_free(RowLeap *leap) {
    if (!leap)
        return;
    VEC_FREE(leap->inputs);
    VEC_FREE(leap->bends);
    VEC_FREE(leap->moduli);
    algebra_free(&leap->algebra);
    mem_free(leap);
}

static void find_bends(RowLeap *leap) {
    Algebra *algebra = &leap->algebra;
    const Term *before = leap->pass.before, *x = leap->pass.x,
               *weight = term_weight(algebra, leap->value, leap->y);
    FREED uint32_t *uses = term_uses(before);
    leap->rest =
        term_simplify(algebra, term_minus(algebra, leap->value,
                                          term_of(algebra, TERM_MULTIPLY, weight, leap->y)));
    bool is_straight = !term_has(leap->rest, leap->y) && !term_has(leap->is_sound, leap->y);
    for (uint32_t i = 0; i <= before->number; i++) {
        const Term *part = algebra->terms.items[i];
        if (!uses[i] || !term_has(part, x))
            continue;
        if (part->kind == TERM_AT_MOST)
            VEC_PUSH(leap->bends, part);
        is_straight &= part->kind == TERM_MULTIPLY
                           ? term_is_constant(part->operands[0])
                           : part->kind != TERM_EQUAL && part->kind != TERM_DIVIDE &&
                                 part->kind != TERM_MODULO && part->kind != TERM_POWER &&
                                 part->kind != TERM_ILOG;
    }
    leap->weight = is_straight ? weight : NULL;
}

static bool plan_size(RowLeap *leap, Executor *exec, const Node *loop) {
    Algebra *algebra = exec->algebra;
    const CheckedQuestion *question = &exec->checked->question;
    const bool filters = question->filters[0] || question->filters[1];
    leap->kind = filters ? ROW_LEAP_WHERE : ROW_LEAP_SUM;
    leap->pass = pass_follow_upright(exec, loop);
    leap->y = term_unknown(algebra, "y", NULL, NULL);
    const Symbolic survivors = {term_small(algebra, 1), 1, {leap->y}};
    exec->seated = leap->pass.from.parts[START_PEOPLE];
    exec->values[question->last_swept->number] = symbolic_number(exec->seated);
    exec->survivors = &survivors;
    exec->alive = survivors.size;
    exec->needs = exec->guard;
    for (size_t i = 0; i < COUNT_OF(question->filters); i++)
        if (question->filters[i])
            exec->guard = term_and(algebra, exec->guard, exec_truth(exec, question->filters[i]));
    leap->value = filters ? term_not(algebra, exec->guard)
                          : exec_number(exec, VEC_LAST(question->columns).value);
    leap->is_sound = exec->needs;
    exec->survivors = NULL;
    if (!filters)
        find_bends(leap);
    return !exec_is_blocked(exec) && !leap->pass.phase;
}

/* Whether a term depends on the step only through remainders, whose divisors are then noted. */
static bool is_periodic(RowLeap *leap, const Term *term) {
    Algebra *algebra = &leap->algebra;
    if (!term || term == leap->step || !term_has(term, leap->step))
        return term != leap->step;
    if (term->kind != TERM_MODULO)
        return is_periodic(leap, term->operands[0]) && is_periodic(leap, term->operands[1]) &&
               is_periodic(leap, term->operands[2]);
    const Term *dividend = term->operands[0], *divisor = term->operands[1],
               *steps = term_of(algebra, TERM_MULTIPLY, term_weight(algebra, dividend, leap->step),
                                leap->step);
    VEC_PUSH(leap->moduli, divisor);
    return !term_has(divisor, leap->step) && !term_has(divisor, leap->pass.x) &&
           !term_has(divisor, leaving_time(algebra)) &&
           is_periodic(leap, term_simplify(algebra, term_minus(algebra, dividend, steps)));
}

static bool is_start_of_order(const Node *node) {
    const Node *index = node->kind == NODE_ENTRY ? node->entry.index : NULL,
               *first = index && index->kind == NODE_RANGE && !index->range.step
                            ? index->range.first
                            : index;
    return node_is_builtin(index ? node->entry.list : node, BUILTIN_order) &&
           (!index ||
            (first->kind == NODE_NUMBER && first->number.value == 1 &&
             (index == first || (index->range.last && index->range.last->kind == NODE_NUMBER))));
}

/* What the first condition of a filter says that the order begins with; or NULL. It may come after
 * conditions on the survivor, which cannot fail for one step and not for another. */
static const Node *find_sought(RowLeap *leap, const Node *filter, const Symbol *step,
                               bool *may_go_on) {
    if (filter->kind == NODE_AND) {
        const Node *sought = find_sought(leap, filter->logic.left, step, may_go_on);
        return sought || !*may_go_on ? sought
                                     : find_sought(leap, filter->logic.right, step, may_go_on);
    }
    const Node *link = filter->kind == NODE_COMPARISON ? filter->comparison.links : NULL;
    *may_go_on = false;
    if (!link || link->next || link->link.comparison != COMPARE_EQUAL)
        return NULL;
    const Node *sides[] = {filter->comparison.first, link->link.right};
    *may_go_on = node_is_builtin(sides[0], BUILTIN_survivor) && sides[1]->kind == NODE_NUMBER;
    for (size_t i = 0; i < 2; i++) {
        const Node *other = sides[!i],
                   *index = sides[i]->kind == NODE_ENTRY ? sides[i]->entry.index : NULL;
        if (is_start_of_order(sides[i]) && other->type == sides[i]->type &&
            !node_uses(other, step) &&
            (other->kind == NODE_INQUIRY ||
             effects_within(other->effects, (Effects){ASPECT_VARIABLES}))) {
            leap->entries =
                index && index->kind == NODE_RANGE ? index->range.last->number.value : 1;
            return other;
        }
    }
    return NULL;
}

static bool plan_step(RowLeap *leap, Executor *exec, const Node *loop) {
    const CheckedQuestion *question = &exec->checked->question;
    const Node *filter = question->filters[0] ? question->filters[0] : question->filters[1];
    leap->kind = ROW_LEAP_STEP;
    leap->sought = filter ? find_sought(leap, filter, question->last_swept, &(bool){0}) : NULL;
    if (!leap->sought)
        return false;
    leap->seated = exec_number(exec, exec->checked->rule.body.seating->operand);
    leap->time = leaving_time(exec->algebra);
    leap->step = term_unknown(exec->algebra, "k", NULL, NULL);
    exec->values[question->last_swept->number] = symbolic_number(leap->step);
    leap->pass = pass_follow(exec, loop, NULL);
    const Pass *pass = &leap->pass;
    return !exec_is_blocked(exec) && !pass->phase && pass->frame == BY_POINTER &&
           !term_has(pass->to.parts[START_PEOPLE], leap->step) &&
           !term_has(pass->begins, leap->step) && is_periodic(leap, pass->before) &&
           is_periodic(leap, pass->leaver);
}

/* The loop, if the rule is no more than a seating of so many and that, and the last swept name is
 * used by just one of the two. */
static const Node *find_lone_loop(const Checked *checked) {
    const CheckedQuestion *question = &checked->question;
    const Node *seating = checked->rule.body.seating, *loop = seating ? seating->next : NULL;
    const Symbol *swept = question->last_swept;
    bool suits =
        loop && swept && swept->value.type == TYPE_INT && checked->rule.kind == KIND_PLAIN &&
        !question->traces && checked->rule.body.statements == seating && !loop->next &&
        loop->kind == NODE_REPEAT && !loop_is_counted(loop) && seating->operand->type == TYPE_INT &&
        (node_symbol(seating->operand) == swept ? !node_uses(loop, swept)
                                                : !node_uses(seating, swept));
    VEC_EACH (const Assignment, assignment, question->assignments)
        suits = suits && !node_uses(assignment->value, swept);
    return suits ? loop : NULL;
}

RowLeap *row_leap_plan(const Checked *checked) {
    const CheckedQuestion *question = &checked->question;
    const Node *loop = question->filters[0] || question->filters[1] || question->inputs.count > 0
                           ? find_lone_loop(checked)
                           : NULL;
    if (!loop)
        return NULL;
    RowLeap *leap = mem_alloc(1, sizeof *leap);
    Executor exec = exec_open(&leap->algebra, checked, &(Fault){0});
    VEC_EACH (const Assignment, assignment, question->assignments) {
        const Symbol *symbol = assignment->symbol;
        if (symbol == question->last_swept || symbol->value.type != TYPE_INT)
            continue;
        VEC_PUSH(leap->inputs,
                 (LeapInput){symbol,
                             term_unknown(exec.algebra, "input",
                                          term_small(exec.algebra, (Small)symbol->number), NULL)});
        exec.values[symbol->number] = symbolic_number(VEC_LAST(leap->inputs).unknown);
    }
    const bool ok = (node_symbol(checked->rule.body.seating->operand) == question->last_swept
                         ? plan_size
                         : plan_step)(leap, &exec, loop);
    mem_free(exec.values);
    if (ok)
        return leap;
    row_leap_free(leap);
    return NULL;
}
