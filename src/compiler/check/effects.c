/* Giving each checked node its Effects, and asking which symbols it uses. */
#include "compiler/check/checker.h"

static Effects own_effects(const Node *node) {
    const Builtin *builtin = node->kind == NODE_NAME   ? node->name.builtin
                             : node->kind == NODE_CALL ? node->call.builtin
                                                       : NULL;
    if (builtin)
        return effects_of(builtin->effects);
    if (node->kind == NODE_CALL && node->call.instance && node->call.instance->rolls)
        return (Effects){.writes = ASPECT_CHOICE};
    if (node->kind == NODE_INQUIRY)
        return (Effects){ASPECT_OTHER_RUNS};
    if (node_symbol(node) && node_symbol(node)->kind == SYMBOL_VARIABLE)
        return (Effects){ASPECT_VARIABLES};
    return effects_of(statement_info(node->statement)->effects);
}

Effects gather_effects(Node *first) {
    NODE_EDIT_EACH (node, first) {
        const Children children = node_children(node);
        node->effects = node->own = own_effects(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            node->effects = effects_union(node->effects, gather_effects(children.lists[i]));
    }
    return nodes_effects(first);
}

Effects nodes_effects(const Node *first) {
    Effects effects = {0};
    NODE_EACH (node, first)
        effects = effects_union(effects, node->effects);
    return effects;
}

static bool stands_for(const Node *node, const void *symbol) {
    if (node->kind == NODE_CALL && node->call.instance)
        VEC_EACH (const Symbol *const, param, node->call.instance->params)
            if (*param == symbol)
                return true;
    return node_symbol(node) == symbol;
}

bool node_uses(const Node *node, const Symbol *symbol) {
    return node_search(node, stands_for, symbol) != NULL;
}

bool nodes_use(const Node *first, const Symbol *symbol) {
    return nodes_search(first, stands_for, symbol) != NULL;
}
