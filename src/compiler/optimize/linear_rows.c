/* Finds the sweeps in which a whole run of rows follows from one: the last swept name does nothing
 * but say how many are seated, and only who survives is asked. vm/endings/linear_rows.c has the
 * reasoning for each kind. */
#include "compiler/optimize/optimizer.h"

static bool only_seats(const Checked *checked, const Symbol *size) {
    const Body *body = &checked->rule.body;
    if (node_symbol(body->seating->operand) != size || size->value.type != TYPE_INT)
        return false;
    NODE_EACH (node, body->statements)
        if (node != body->seating && node_uses(node, size))
            return false;
    VEC_EACH (const Assignment, assignment, checked->question.assignments)
        if (node_uses(assignment->value, size))
            return false;
    return true;
}

/* The first column that is none of those whose next value is known, or NULL. */
static const Node *unknown_column(const CheckedQuestion *question) {
    VEC_EACH (const CheckedColumn, column, question->columns) {
        const Node *value = column->value;
        if (!node_symbol(value) && !node_is_builtin(value, BUILTIN_alive) &&
            !node_is_builtin(value, BUILTIN_survivors) && !node_is_builtin(value, BUILTIN_survivor))
            return value;
    }
    return NULL;
}

static bool is_loop(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_REPEAT || node->kind == NODE_FOR;
}

/* One steady loop, which ends by how many are in. A loop within it would give the passes a phase,
 * which the next row does not share. */
static bool only_circles(const Plan *plan, const Body *body) {
    const Node *loop = body->seating->next;
    if (body->statements != body->seating || body->seating->statement != STATEMENT_CIRCLE ||
        !loop || loop->next || loop->kind != NODE_REPEAT || !plan->nodes[loop->id].laps ||
        nodes_search(loop->repeat.body, is_loop, NULL))
        return false;
    if (loop->statement == STATEMENT_REPEAT_DOWN_TO)
        return is_steady_value(loop->repeat.limit);
    return (loop->statement == STATEMENT_REPEAT_WHILE ||
            loop->statement == STATEMENT_REPEAT_UNTIL) &&
           !plan->nodes[loop->id].limit.of_removed;
}

/* Notes a number or a param that `alive` is compared with. */
static bool take_bound(Plan *plan, const Node *node) {
    if (node_symbol(node) || node->kind == NODE_NUMBER) {
        VEC_PUSH(plan->bounds, node);
        return node->type == TYPE_INT;
    }
    return node_is_builtin(node, BUILTIN_alive);
}

static bool compares_alive(Plan *plan, const Node *node) {
    if (is_steady_value(node))
        return true;
    if (node->kind == NODE_NOT)
        return compares_alive(plan, node->operand);
    if (node->kind == NODE_AND || node->kind == NODE_OR)
        return compares_alive(plan, node->logic.left) && compares_alive(plan, node->logic.right);
    if (node->kind != NODE_COMPARISON)
        return false;
    NODE_EACH (link, node->comparison.links)
        if (!take_bound(plan, link->link.right))
            return false;
    return take_bound(plan, node->comparison.first);
}

static bool only_trims(Plan *plan, const Node *first, bool under_floor);

static bool loop_only_trims(Plan *plan, const Node *loop, bool under_floor) {
    const Node *limit = loop->repeat.limit;
    const bool has_floor = loop->statement == STATEMENT_REPEAT_DOWN_TO;
    const bool ends_well = has_floor ? is_steady_value(limit) && take_bound(plan, limit)
                           : loop->statement == STATEMENT_REPEAT_TIMES
                               ? is_steady_value(limit)
                               : compares_alive(plan, limit);
    return ends_well && only_trims(plan, loop->repeat.body, under_floor || has_floor);
}

static bool trims(Plan *plan, const Node *node, bool under_floor) {
    /* With more in, these take no fewer and leave no fewer. A floor would stop a trim at the back
     * short of the very end. */
    const unsigned trimming = 1U << PRIMITIVE_REVERSE | 1U << PRIMITIVE_TRIM_ENDS |
                              1U << PRIMITIVE_TRIM_FRONT |
                              (under_floor ? 0 : 1U << PRIMITIVE_TRIM_BACK);
    if (node->kind == NODE_ACTION)
        return node_does_only(node, trimming) && is_steady_value(node->action.operands[0]) &&
               is_steady_value(node->action.operands[1]);
    if (node->kind == NODE_IF)
        return compares_alive(plan, node->branch.condition) &&
               only_trims(plan, node->branch.then, under_floor) &&
               only_trims(plan, node->branch.otherwise, under_floor);
    if (node->kind == NODE_REPEAT)
        return loop_only_trims(plan, node, under_floor);
    return node->kind == NODE_SEAT || node->kind == NODE_BREAK || node->kind == NODE_STOP;
}

static bool only_trims(Plan *plan, const Node *first, bool under_floor) {
    NODE_EACH (node, first)
        if (!trims(plan, node, under_floor))
            return false;
    return true;
}

Eligibility plan_linear_rows(Plan *plan, const Checked *checked) {
    const CheckedQuestion *question = &checked->question;
    const Body *body = &checked->rule.body;
    if (!question->last_swept)
        return refused("nothing is swept", NULL);
    if (plan->shortcuts[SHORTCUT_LOG].why_not)
        return refused("there is no log", NULL);
    if (question->filters[0] || question->filters[1] || question->traces)
        return refused("each row must be looked at", NULL);
    if (!only_seats(checked, question->last_swept))
        return (Eligibility){"does not just say how many are seated", question->last_swept->span};
    if (unknown_column(question))
        return refused("is more than who survives", unknown_column(question));
    plan->linear = only_circles(plan, body)                    ? LINEAR_CIRCLING
                   : only_trims(plan, body->statements, false) ? LINEAR_TRIMMING
                                                               : LINEAR_NONE;
    return plan->linear ? ALLOWED
                        : refused("the rule neither just circles nor just trims the ends", NULL);
}
