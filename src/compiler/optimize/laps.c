/* Finds the loops that do the same counting and removing on every pass, however it is spelled. Such
 * a loop is steady: one pass can be recorded, and the rest run a lap at a time. */
#include "compiler/optimize/optimizer.h"

/* The part of an expression that keeps it from being steady, or NULL. */
static const Node *unsteady_value(const Node *node) {
    return find_excess(node, (Effects){ASPECT_VARIABLES});
}

static const Node *either(const Node *first, const Node *second) {
    return first ? first : second;
}

static const Node *unsteady_in(const Node *first);

/* The part of a statement that might do something else on the next pass, or NULL. */
static const Node *unsteady_part(const Node *node) {
    if (node_does_only(node, 1U << PRIMITIVE_COUNT | 1U << PRIMITIVE_SKIP |
                                 1U << PRIMITIVE_REMOVE_CURRENT) &&
        !node->action.parts)
        return either(unsteady_value(node->action.operands[0]),
                      unsteady_value(node->action.operands[1]));
    if (node->kind == NODE_LET)
        return unsteady_value(node->definition.value);
    if (node->kind == NODE_IF)
        return either(unsteady_value(node->branch.condition),
                      either(unsteady_in(node->branch.then), unsteady_in(node->branch.otherwise)));
    if (node->kind == NODE_FOR)
        return either(unsteady_value(node->loop.list), unsteady_in(node->loop.body));
    if (node->statement == STATEMENT_REPEAT_TIMES)
        return either(unsteady_value(node->repeat.limit), unsteady_in(node->repeat.body));
    return node;
}

static const Node *unsteady_in(const Node *first) {
    const Node *found = NULL;
    for (const Node *node = first; node && !found; node = node->next)
        found = unsteady_part(node);
    return found;
}

static bool names_count(const Node *node, LapLimit *limit) {
    limit->of_removed = node_is_builtin(node, BUILTIN_removed);
    return limit->of_removed || node_is_builtin(node, BUILTIN_alive);
}

static bool find_limit(const Node *condition, bool negated, LapLimit *limit) {
    if (condition->kind == NODE_NOT)
        return find_limit(condition->operand, !negated, limit);
    if (condition->kind != NODE_COMPARISON || condition->comparison.links->next) {
        limit->comparison = negated ? COMPARE_EQUAL : COMPARE_UNEQUAL;
        return names_count(condition, limit);
    }
    static const Comparison mirrored[] = {
        [COMPARE_EQUAL] = COMPARE_EQUAL,  [COMPARE_UNEQUAL] = COMPARE_UNEQUAL,
        [COMPARE_LESS] = COMPARE_GREATER, [COMPARE_AT_LEAST] = COMPARE_AT_MOST,
        [COMPARE_GREATER] = COMPARE_LESS, [COMPARE_AT_MOST] = COMPARE_AT_LEAST,
    };
    const Node *left = condition->comparison.first, *link = condition->comparison.links;
    const bool on_left = names_count(left, limit);
    const Comparison comparison =
        negated ? comparison_opposite(link->link.comparison) : link->link.comparison;
    limit->comparison = on_left ? comparison : mirrored[comparison];
    limit->bound = on_left ? link->link.right : left;
    return (on_left || names_count(link->link.right, limit)) && is_steady_value(limit->bound);
}

/* Whether the loop surely goes on for as long as enough people are in. */
static bool holds_while_crowded(const LapLimit *limit) {
    const Comparison comparison = limit->comparison;
    return comparison == COMPARE_UNEQUAL ||
           (limit->of_removed ? comparison == COMPARE_LESS || comparison == COMPARE_AT_MOST
                              : comparison == COMPARE_GREATER || comparison == COMPARE_AT_LEAST);
}

static Eligibility judge_loop(const Node *loop, bool in_repeat, LapLimit *limit) {
    const Node *body = loop->kind == NODE_FOR ? loop->loop.body : loop->repeat.body;
    const Node *unsteady = unsteady_in(body);
    if (unsteady)
        return refused("may differ from pass to pass", unsteady);
    if (!(nodes_effects(body).writes & ASPECT_COUNT))
        return refused("removes nobody", loop);

    if (loop->kind == NODE_FOR && nodes_use(body, loop->loop.name->name.symbol))
        return refused("uses its own name", loop);
    if (loop->kind == NODE_FOR && !in_repeat && nodes_effects(body).writes & ASPECT_ROUND)
        return refused("begins rounds within a pass", loop);
    const bool until = loop->statement == STATEMENT_REPEAT_UNTIL;
    if ((until || loop->statement == STATEMENT_REPEAT_WHILE) &&
        !(find_limit(loop->repeat.limit, until, limit) && holds_while_crowded(limit)))
        return refused("does not simply wait for few to be left", loop);
    return ALLOWED;
}

/* The finding becomes ALLOWED if any loop is steady, and otherwise has the first loop's reason. */
static void plan_loops(Plan *plan, const Node *first, bool in_repeat, Eligibility *verdict) {
    NODE_EACH (node, first) {
        if (node->kind == NODE_REPEAT || node->kind == NODE_FOR) {
            const Eligibility found = judge_loop(node, in_repeat, &plan->nodes[node->id].limit);
            plan->nodes[node->id].laps = !found.why_not;
            if (!found.why_not || (verdict->why_not && !verdict->span.source))
                *verdict = found;
        }
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            plan_loops(plan, children.lists[i], in_repeat || node->kind == NODE_REPEAT, verdict);
    }
}

Eligibility plan_laps(Plan *plan, const Body *body) {
    if (body->effects.writes & ASPECT_SEATING)
        return refused("people change seats", NULL);
    Eligibility verdict = refused("there is no loop", NULL);
    plan_loops(plan, body->statements, false, &verdict);
    return verdict;
}
