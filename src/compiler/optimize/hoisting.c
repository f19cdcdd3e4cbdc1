/* Finds the costly expressions that are the same on every pass of a loop around them, such as
 * `sum(w)` in a `remove each`. Each is worked out when it is first needed, and then kept until that
 * loop ends. */
#include "compiler/optimize/optimizer.h"
#include "value/bag.h"

/* The loops around a node, from the innermost out. */
typedef struct Around {
    const Node *loop;
    const struct Around *outer;
} Around;

typedef struct {
    const Node *loop, *expression;
} Pair;

/* What a loop keeps would become part of the state at a choice within it. */
static bool is_plain_loop(const Node *node) {
    return (node->kind == NODE_REPEAT || node->kind == NODE_FOR || node->kind == NODE_REMOVE_EACH ||
            node->kind == NODE_COMPREHENSION) &&
           !(node->effects.writes & ASPECT_CHOICE);
}

static bool has_list(const Node *first) {
    NODE_EACH (node, first)
        if (type_is_list(node->type) && node->kind != NODE_RANGE)
            return true;
    return false;
}

static bool is_costly(const Node *node) {
    const Builtin *builtin = node->kind == NODE_CALL ? node->call.builtin : NULL;

    return builtin && (builtin->kind == FORM_FOLD || builtin->kind == FORM_FUNCTION) &&
           has_list(node->call.arguments);
}

static bool lies_within(Span span, const Node *node) {
    return span.source == node->span.source && span.start >= node->span.start &&
           span.start < node->span.end;
}

static bool may_vary(const Node *node, const void *data) {
    const Pair *pair = data;
    const Symbol *symbol = node_symbol(node);
    if (node->kind == NODE_CALL && !node->call.builtin && !node->call.instance)
        return true;
    return symbol && symbol_belongs_to_run(symbol) &&
           !lies_within(symbol->span, pair->expression) &&
           (lies_within(symbol->span, pair->loop) || node_assigns(pair->loop, symbol) ||
            (symbol->by_label && pair->loop->effects.writes & ASPECT_NEWCOMERS));
}

/* Nobody goes until a `remove each` has judged everybody. */
static bool is_same_throughout(const Node *expression, const Node *loop) {
    const bool people_stay =
        loop->kind == NODE_REMOVE_EACH ||
        !(loop->effects.writes & (ASPECTS_OF_PEOPLE | ASPECT_ROUND | ASPECT_NEWCOMERS));
    const Effects allowed = {ASPECT_VARIABLES | (people_stay ? ASPECTS_OF_PEOPLE : 0U)};
    return effects_within(expression->effects, allowed) &&
           !node_search(expression, may_vary, &(Pair){loop, expression});
}

/* The `min` or `max` of a list with an entry for each person cannot fail once anybody is judged. */
static bool cannot_fail(const Node *call) {
    const Node *list = call->call.arguments;
    return (call->call.builtin->id == BUILTIN_min || call->call.builtin->id == BUILTIN_max) &&
           !list->next && node_symbol(list) && node_symbol(list)->by_label;
}

static void mark(Plan *plan, const Node *first, const Around *around) {
    NODE_EACH (node, first) {
        NodePlan *own = &plan->nodes[node->id];
        for (const Around *at = is_costly(node) ? around : NULL;
             at && is_same_throughout(node, at->loop); at = at->outer)
            own->kept_by = at->loop;
        own->is_sure = own->kept_by && own->kept_by->kind == NODE_REMOVE_EACH && cannot_fail(node);
        if (own->kept_by)
            plan->nodes[own->kept_by->id].keeps = true;
        /* The code of a measure is entered from elsewhere. */
        const bool is_apart = own->kept_by || node->own.reads & ASPECT_OTHER_RUNS;
        const Around inner = {node, around};
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            mark(plan, children.lists[i], is_apart ? NULL : is_plain_loop(node) ? &inner : around);
    }
}

void plan_hoisting(Plan *plan, const Node *first) {
    mark(plan, first, NULL);
}

const Node *running_terms(const Node *node) {
    const Builtin *builtin = node->kind == NODE_CALL ? node->call.builtin : NULL;
    if (!builtin || node->type != TYPE_INT ||
        (builtin->kind == FORM_FOLD ? !bag_can_fold(builtin->fold) : builtin->id != BUILTIN_size))
        return NULL;
    const Node *terms = node->call.arguments;
    if (terms && !terms->next && terms->kind == NODE_LIST)
        terms = terms->items;
    return terms && !terms->next && terms->kind == NODE_COMPREHENSION &&
                   terms->comprehension.value->type == TYPE_INT
               ? terms
               : NULL;
}

/* Whether it is like `max(w[p] for p in survivors if p > 3)`, where each person's term stays the
 * same. Only a sum may have several for him, as the others' terms are all listed. */
static bool is_running_fold(const Node *node, const Node *loop) {
    const Node *terms = running_terms(node);
    if (!terms)
        return false;
    const Node *first = terms->comprehension.clauses;
    NODE_EACH (clause, first->next)
        if (clause->kind != NODE_FILTER && node->call.builtin->id != BUILTIN_sum)
            return false;
    const Effects effects =
        effects_union(terms->comprehension.value->effects, nodes_effects(first->next));
    return first->kind == NODE_GENERATOR && node_is_builtin(first->loop.list, BUILTIN_survivors) &&
           effects_within(effects, (Effects){ASPECT_VARIABLES}) &&
           !node_search(node, may_vary, &(Pair){loop, node});
}

static bool mark_running(Plan *plan, const Node *first, const Around *around) {
    bool any = false;
    NODE_EACH (node, first) {
        NodePlan *own = &plan->nodes[node->id];
        if (own->kept_by || node->own.reads & ASPECT_OTHER_RUNS)
            continue;
        for (const Around *at = around; at && is_running_fold(node, at->loop); at = at->outer)
            own->kept_by = at->loop;
        if (own->kept_by) {
            any = own->is_running = plan->nodes[own->kept_by->id].keeps = true;
            continue;
        }
        const Around inner = {node, around};
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            any |=
                mark_running(plan, children.lists[i],
                             node->kind == NODE_REPEAT || node->kind == NODE_FOR ? &inner : around);
    }
    return any;
}

void plan_running_folds(Plan *plan, const Body *body, Storage *storage) {
    if (body->seating && !(body->effects.writes & (ASPECT_CHOICE | ASPECT_NEWCOMERS)) &&
        mark_running(plan, body->statements, NULL) && storage->keeping.remember == REMEMBER_LAST)
        storage->keeping.remember = REMEMBER_ORDER;
}
