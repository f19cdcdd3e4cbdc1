/* Saying again, in a way that builds no list, what is asked of the whole list of survivors. This is
 * done before Effects are gathered, so that the shortcuts see only what is really read. */
#include "compiler/check/checker.h"

static Node builtin_name(Span span, BuiltinId id) {
    return (Node){NODE_NAME, .span = span, .type = TYPE_INT,
                  .name = {builtin_info(id)->name, .builtin = builtin_info(id)}};
}

static void replace(Node *node, Node model) {
    model.span = node->span;
    model.type = node->type;
    model.next = node->next;
    model.id = node->id;
    model.depth = node->depth;
    *node = model;
}

static bool calls_on_survivors(const Node *node, BuiltinId id) {
    return node->kind == NODE_CALL && node->call.builtin == builtin_info(id) &&
           node->call.arguments && node_is_builtin(node->call.arguments, BUILTIN_survivors);
}

void rewrite_idiom(Checker *c, Node *node) {
    if (!c->context->shortcuts || node->type == TYPE_UNKNOWN)
        return;
    if (calls_on_survivors(node, BUILTIN_size)) {
        replace(node, builtin_name(node->span, BUILTIN_alive));
    } else if (calls_on_survivors(node, BUILTIN_last)) {
        replace(node, (Node){NODE_ENTRY,
                             .entry = {node->call.arguments,
                                       new_node(c, builtin_name(node->span, BUILTIN_alive))}});
    } else if (node->kind == NODE_IN && node_is_builtin(node->membership.list, BUILTIN_survivors)) {
        replace(node,
                (Node){NODE_CALL, .call = {new_node(c, builtin_name(node->span, BUILTIN_survives)),
                                           node->membership.item, builtin_info(BUILTIN_survives)}});
    }
}
