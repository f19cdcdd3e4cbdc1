/* Finds a last loop whose ending depends only on how many are in at the head of a pass. A row of a
 * sweep can then run one pass and take the rest from an earlier row, and a huge one may leap. */
#include "compiler/optimize/optimizer.h"

/* What the loop may do. The variables must be its own, which is checked apart. */
static const Effects loop_allowed = {
    ASPECT_COUNT | ASPECT_PLACES | ASPECT_POINTER | ASPECT_FACING | ASPECT_VARIABLES,
    ASPECTS_OF_LEAVING | ASPECT_PLACES | ASPECT_ROUND | ASPECT_VARIABLES | ASPECT_CONTROL};

/* Only the end is remembered, so the question may not ask how it came about. */
static const Effects question_allowed = {ASPECT_COUNT | ASPECT_DEPARTED | ASPECT_LABELS |
                                         ASPECT_PLACES | ASPECT_VARIABLES | ASPECT_OTHER_RUNS |
                                         ASPECT_ROUND | ASPECT_LAST_OUT};

static Bearing bearing_of(const Node *loop, const Node *seating) {
    if (!(loop->effects.reads & ASPECT_POINTER))
        return BEARING_NONE;
    return seating->statement == STATEMENT_CIRCLE && !(loop->effects.reads & ASPECT_PLACES)
               ? BEARING_RELATIVE
               : BEARING_ABSOLUTE;
}

/* Laps only go forward, and give way to the plain loop if a skip turns out to be negative. */
static bool may_skip_back(const Node *node, const void *unused) {
    (void)unused;
    return node_does(node, PRIMITIVE_SKIP) && node->action.operands[0]->kind != NODE_NUMBER;
}

/* What both shortcuts need. */
static Eligibility judge_ending(const Plan *plan, const CheckedQuestion *question,
                                const Node *loop) {
    if (!loop || plan->shortcuts[SHORTCUT_LOG].why_not)
        return refused("there is no log", NULL);
    if (question->traces || !effects_within(question->effects, question_allowed))
        return refused("the question asks more than how the run ends", NULL);
    if (loop->kind != NODE_REPEAT &&
        (loop->kind != NODE_FOR || loop->loop.list->kind != NODE_RANGE))
        return refused("comes last, and is no loop that counts or ends by a condition", loop);
    if (plan->nodes[loop->id].laps && !node_search(loop, may_skip_back, NULL))
        return refused("runs in laps, which is quicker", loop);
    if (loop->statement == STATEMENT_REPEAT_DOWN_TO && !is_steady_value(loop->repeat.limit))
        return refused("has a floor that depends on the run", loop);
    const Node *excess =
        find_excess(loop, (Effects){loop_allowed.reads | ASPECT_ROUND, loop_allowed.writes});
    return excess ? refused("depends on more than how many are in", excess) : ALLOWED;
}

/* Lists the integers that the loop uses and leaves alone, and returns any other symbol that it
 * uses. */
static const Symbol *list_inputs(Plan *plan, const CheckedRule *rule, const Node *loop) {
    const Symbol *other = NULL;
    for (const Symbol *symbol = rule->top_scope; symbol; symbol = symbol->outer) {
        if (!node_uses(loop, symbol))
            continue;
        if (symbol->value.type != TYPE_INT || node_assigns(loop, symbol))
            other = other ? other : symbol;
        else
            VEC_PUSH(plan->loop_inputs, symbol);
    }
    return other;
}

static Eligibility judge_row_cache(const Plan *plan, const Node *loop, const Symbol *other) {
    if (loop_is_counted(loop))
        return refused("comes last, and is no loop that ends by a condition", loop);
    if (plan->nodes[loop->id].laps)
        return refused("runs in laps, which is quicker", loop);
    const Node *excess = find_excess(loop, loop_allowed);
    if (excess)
        return refused("depends on more than how many are in", excess);
    return other ? (Eligibility){"is used by the last loop, and is no integer that stays the same "
                                 "there",
                                 other->span}
                 : ALLOWED;
}

void plan_endings(Plan *plan, const Checked *checked) {
    Eligibility *row_cache = &plan->shortcuts[SHORTCUT_ROW_CACHE],
                *leap = &plan->shortcuts[SHORTCUT_LEAP];
    const Node *loop = checked->rule.body.statements;
    while (loop && loop->next)
        loop = loop->next;
    *row_cache = *leap = judge_ending(plan, &checked->question, loop);
    if (!leap->why_not) {
        Fault obstacle;
        *row_cache = judge_row_cache(plan, loop, list_inputs(plan, &checked->rule, loop));
        plan->leap =
            leap_plan(checked, loop, plan->loop_inputs.items, plan->loop_inputs.count, &obstacle);
        *leap = plan->leap ? ALLOWED
                           : (Eligibility){"cannot be undone by arithmetic alone", obstacle.span};
    }
    if (!checked->question.last_swept)
        *row_cache = refused("nothing is swept", NULL);
    if (!row_cache->why_not || !leap->why_not) {
        plan->last_loop = loop;
        plan->bearing = bearing_of(loop, checked->rule.body.seating);
    }
}
