/* Changing the ends of a list in place, so that a stack or a queue takes constant time a step. */
#include "compiler/codegen/generator.h"

/* Whether it is the list, or a slice of it. */
static bool is_core(const Node *node, const Symbol *list) {
    return node_symbol(node) == list ||
           (node->kind == NODE_ENTRY && node_symbol(node->entry.list) == list &&
            node->entry.index->kind == NODE_RANGE);
}

/* Joins the items from `first` up to `end`, in a register that is not the list's own. */
static Register generate_side(Generator *g, const Node *first, const Node *end, Value list) {
    const Value side = emit_result(g, first->span, g->top, list.type, OP_CLEAR, 0, 0);
    for (; first != end; first = first->next)
        generate_joined(g, side, first);
    return side.at;
}

static bool rewrites(const Node *node, const void *list) {
    const Node *target = node->kind == NODE_ASSIGN ? node->assignment.target : NULL,
               *value = target ? node->assignment.value : NULL;
    return target && node_symbol(node_target_name(target)) == list &&
           !(target->kind == NODE_NAME && value->kind == NODE_LIST && value->items &&
             node_symbol(value->items) == list);
}

static bool searches(const Node *node, const void *list) {
    return node->kind == NODE_IN && node_symbol(node->membership.list) == list;
}

bool wants_index(const Generator *g, const Symbol *list) {
    const Node *statements = g->body->statements;
    return g->context->shortcuts && type_is_list(list->value.type) && !list->by_label &&
           !(g->body->effects.writes & ASPECT_CHOICE) && nodes_search(statements, searches, list) &&
           !nodes_search(statements, rewrites, list);
}

bool generate_splice(Generator *g, const Node *assignment) {
    const Symbol *symbol = node_symbol(assignment->assignment.target);
    const Node *value = assignment->assignment.value,
               *first = value->kind == NODE_LIST ? value->items : value, *core = first;
    if (!symbol || symbol->by_label || !type_is_list(symbol->value.type) ||
        value->type != symbol->value.type)
        return false;
    while (core && !is_core(core, symbol))
        core = core->next;
    /* Without shortcuts it only appends. */
    if (!core || (!g->context->shortcuts && (core != first || core->kind == NODE_ENTRY)))
        return false;
    const Value list = symbol->value;
    const Register before = core != first ? generate_side(g, first, core, list) : NO_REGISTER;
    const Register indexes =
        core->kind == NODE_ENTRY ? generate_indexes(g, core, list).at : NO_REGISTER;
    const Register after = core->next ? generate_side(g, core->next, NULL, list) : NO_REGISTER;
    if (indexes != NO_REGISTER)
        emit(g, core->span, OP_SLICE, list.at, indexes, 0);
    if (before != NO_REGISTER)
        emit(g, value->span, OP_PREPEND, list.at, before, 0);
    if (after != NO_REGISTER)
        emit(g, value->span, OP_APPEND, list.at, after, 0);
    return true;
}
