/* Finds the tallies of a run that may come back to a state: `round`, and the variables that only
 * have amounts added. Nothing in the rule reads them, so they need be no part of its state. This is
 * no shortcut, as there would otherwise be endlessly many states. In a finite game with moves
 * made at once it is one, since rounds that differ only in their tallies are played alike. */
#include "compiler/optimize/optimizer.h"

/* The amount that a statement adds to a variable or takes from it, or NULL. */
static const Node *amount_added(const Node *node, const Symbol *symbol) {
    const Node *value = node->assignment.value;
    if (value->kind != NODE_ARITHMETIC)
        return NULL;
    const Arithmetic operation = value->arithmetic.operation;
    if (operation == ARITHMETIC_ADD && node_symbol(value->arithmetic.right) == symbol)
        return value->arithmetic.left;
    const bool is_sum = operation == ARITHMETIC_ADD || operation == ARITHMETIC_SUBTRACT;
    if (is_sum && node_symbol(value->arithmetic.left) == symbol)
        return value->arithmetic.right;
    return NULL;
}

/* A NULL symbol stands for `round`. */
static bool is_only_added_to(const Node *first, const Symbol *symbol) {
    NODE_EACH (node, first) {
        if (symbol ? node_symbol(node) == symbol
                   : node->own.reads & (ASPECT_ROUND | ASPECT_PAST_ROUNDS))
            return false;
        Children children = node_children(node);
        if (node->kind == NODE_PRINT)
            continue;
        if (node->kind == NODE_LET)
            children = (Children){{node->definition.value}};
        if (symbol && node->kind == NODE_ASSIGN && node_symbol(node->assignment.target) == symbol &&
            amount_added(node, symbol))
            children = (Children){{(Node *)amount_added(node, symbol)}};
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            if (!is_only_added_to(children.lists[i], symbol))
                return false;
    }
    return true;
}

static bool is_assignment_to(const Node *node, const void *symbol) {
    return node->kind == NODE_ASSIGN && node_symbol(node->assignment.target) == symbol;
}

/* A variable that no `repeat` changes has only so many values, and may as well be in the state. */
static bool is_loop_changing(const Node *node, const void *symbol) {
    return node->kind == NODE_REPEAT && node_search(node, is_assignment_to, symbol);
}

static bool is_tally(const Node *node, const void *data) {
    const Plan *plan = data;
    VEC_EACH (const Symbol *const, tally, plan->tallies)
        if (node_symbol(node) == *tally)
            return true;
    return plan->round_is_tally && node->own.reads & (ASPECT_ROUND | ASPECT_PAST_ROUNDS);
}

static bool is_plain_tally(const Plan *plan, const Node *node) {
    return is_tally(node, plan) && (node_symbol(node) || node_is_builtin(node, BUILTIN_round));
}

static bool is_loop_name(const Node *node, const void *me) {
    return node_symbol(node) && node_symbol(node) != me && node_symbol(node)->kind == SYMBOL_LOOP;
}

static bool is_constant(const Plan *plan, const Node *node) {
    return !node->effects.reads && !node_search(node, is_loop_name, plan->me);
}

static bool is_sum(const Plan *plan, const Node *node) {
    if (is_plain_tally(plan, node) || !node_search(node, is_tally, plan))
        return true;
    if (node->kind == NODE_CONDITIONAL)
        return is_constant(plan, node->branch.condition) && is_sum(plan, node->branch.then) &&
               is_sum(plan, node->branch.otherwise);
    if (node->kind != NODE_ARITHMETIC)
        return node->kind == NODE_NEGATE && is_sum(plan, node->operand);
    const Node *left = node->arithmetic.left, *right = node->arithmetic.right;
    const Arithmetic operation = node->arithmetic.operation;
    return (operation == ARITHMETIC_ADD ||
            ((operation == ARITHMETIC_DIVIDE || operation == ARITHMETIC_DIVIDE_EXACTLY) &&
             node->type == TYPE_RATIO && is_constant(plan, right)) ||
            operation == ARITHMETIC_SUBTRACT ||
            (operation == ARITHMETIC_MULTIPLY &&
             (is_constant(plan, left) || is_constant(plan, right)))) &&
           is_sum(plan, left) && is_sum(plan, right);
}

/* A side of a comparison that has a tally on the other must be a constant. */
static bool may_face(Plan *plan, const Node *side, const Node *other) {
    if (!is_plain_tally(plan, other))
        return true;
    return plan->nodes[side->id].is_bound =
               is_constant(plan, side) && !type_has_fractions(side->type);
}

static bool is_only_compared(Plan *plan, const Node *node);

static bool is_compared_side(Plan *plan, const Node *side) {
    return is_plain_tally(plan, side) || is_only_compared(plan, side);
}

static bool is_only_compared(Plan *plan, const Node *node) {
    if (node->kind == NODE_IN && is_plain_tally(plan, node->membership.item))
        return may_face(plan, node->membership.list, node->membership.item);
    if (node->kind == NODE_COMPARISON) {
        const Node *left = node->comparison.first;
        NODE_EACH (link, node->comparison.links) {
            if (!is_compared_side(plan, left) || !may_face(plan, left, link->link.right) ||
                !may_face(plan, link->link.right, left))
                return false;
            left = link->link.right;
        }
        return is_compared_side(plan, left);
    }
    const Children children = node_children(node);
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        NODE_EACH (child, children.lists[i])
            if (!is_only_compared(plan, child))
                return false;
    return !is_tally(node, plan);
}

static void judge_measures(Plan *plan, const Node *node) {
    if (!node)
        return;
    const Builtin *builtin = node->kind == NODE_CALL ? node->call.builtin : NULL;
    const Node *argument = builtin && builtin->kind == FORM_MEASURE ? node->call.arguments : NULL;
    const Node *given = argument ? argument->next : NULL;
    if (argument && nodes_search(argument, is_tally, plan))
        plan->nodes[node->id].tally_use =
            builtin->id == BUILTIN_mean && is_sum(plan, argument) &&
                    !nodes_search(given, is_tally, plan)
                ? TALLIES_SUMMED
            : is_only_compared(plan, argument) && (!given || is_only_compared(plan, given))
                ? TALLIES_COMPARED
                : TALLIES_TANGLED;
    const Children children = node_children(node);
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        NODE_EACH (child, children.lists[i])
            judge_measures(plan, child);
}

void plan_tallies(Plan *plan, const Checked *checked) {
    const CheckedRule *rule = &checked->rule;
    if (!rule->may_revisit && !rule->simultaneous)
        return;
    plan->me = rule->me;
    plan->round_is_tally = is_only_added_to(rule->body.statements, NULL);
    for (const Symbol *symbol = rule->top_scope; symbol; symbol = symbol->outer)
        if (symbol->kind == SYMBOL_VARIABLE && symbol->value.type == TYPE_INT &&
            nodes_search(rule->body.statements, is_loop_changing, symbol) &&
            is_only_added_to(rule->body.statements, symbol))
            VEC_PUSH(plan->tallies, symbol);
    plan->preferred_tally = node_search(rule->prefer, is_tally, plan);
    plan->prefers_sums = plan->preferred_tally != NULL;
    NODE_EACH (want, rule->prefer ? rule->prefer->prefer.wants : NULL)
        plan->prefers_sums &= is_sum(plan, want);
    VEC_EACH (const CheckedColumn, column, checked->question.columns)
        judge_measures(plan, column->value);
    for (size_t i = 0; i < COUNT_OF(checked->question.filters); i++)
        judge_measures(plan, checked->question.filters[i]);
    judge_measures(plan, checked->question.expected);
}

/* Makes the period a multiple of each constant by which `round` is divided for its remainder. It
 * becomes 0 if `round` is read in any other way. */
static void widen_period(const Node *first, Small *period) {
    enum { LONGEST = 1000 };
    NODE_EACH (node, first) {
        const Node *divisor = node->kind == NODE_ARITHMETIC &&
                                      node->arithmetic.operation == ARITHMETIC_MODULO &&
                                      node_is_builtin(node->arithmetic.left, BUILTIN_round)
                                  ? node->arithmetic.right
                                  : NULL;
        if (divisor && divisor->kind == NODE_NUMBER && divisor->type == TYPE_INT &&
            int_counts_to(&divisor->number.value, INT(LONGEST)) && *period < LONGEST) {
            fmpz_lcm(period, period, &divisor->number.value);
            continue;
        }
        *period = node->own.reads & (ASPECT_ROUND | ASPECT_PAST_ROUNDS) ? 0 : *period;
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            widen_period(children.lists[i], period);
    }
}

/* A script may read `round` too, and a function that rolls has one of its own. */
void plan_round_period(Plan *plan, const Checked *checked) {
    const CheckedRule *rule = &checked->rule;
    const unsigned asked = checked->question.effects.reads | nodes_effects(rule->prefer).reads;
    bool may = rule->kind == KIND_GAME && !rule->hides && !rule->simultaneous &&
               !plan->round_is_tally && checked->library->strategies.count == 0 &&
               checked->library->functions.count == 0 &&
               !(asked & (ASPECT_ROUND | ASPECT_PAST_ROUNDS));
    VEC_EACH (Instance *const, instance, checked->instances)
        may &= !(*instance)->rolls;
    plan->round_period = may;
    widen_period(rule->body.statements, &plan->round_period);
    plan->round_period = plan->round_period > 1 ? plan->round_period : 0;
}
