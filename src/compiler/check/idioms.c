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

static bool upsets_order(const Node *node, const void *unused) {
    (void)unused;
    return node_primitives(node) & (1U << PRIMITIVE_REVERSE | 1U << PRIMITIVE_MOVE |
                                    1U << PRIMITIVE_ADD | 1U << PRIMITIVE_SWAP);
}

/* Whether a call has the survivors alone, and their labels always rise from place to place. */
static bool calls_on_rising(const Checker *c, const Node *node, BuiltinId id) {
    const Node *people =
        calls_on_survivors(node, id) && !node->call.arguments->next && c->body && c->body->seating
            ? c->body->seating->operand
            : NULL;
    return people &&
           (people->type == TYPE_INT || (people->kind == NODE_RANGE && !people->range.step)) &&
           !nodes_search(c->function ? c->function->define->define.body : c->rule, upsets_order,
                         NULL);
}

void rewrite_idiom(Checker *c, Node *node) {
    if (!c->context->shortcuts || node->type == TYPE_UNKNOWN)
        return;
    if (calls_on_survivors(node, BUILTIN_size)) {
        replace(node, builtin_name(node->span, BUILTIN_alive));
    } else if ((calls_on_survivors(node, BUILTIN_first) && !node->call.arguments->next) ||
               calls_on_rising(c, node, BUILTIN_min)) {
        replace(node, (Node){NODE_ENTRY,
                             .entry = {node->call.arguments,
                                       new_node(c, (Node){NODE_NUMBER, .span = node->span,
                                                          .type = TYPE_INT, .number = {"1", 1}})}});
    } else if (calls_on_survivors(node, BUILTIN_last) || calls_on_rising(c, node, BUILTIN_max)) {
        replace(node, (Node){NODE_ENTRY,
                             .entry = {node->call.arguments,
                                       new_node(c, builtin_name(node->span, BUILTIN_alive))}});
    } else if (node->kind == NODE_IN && node_is_builtin(node->membership.list, BUILTIN_survivors)) {
        replace(node,
                (Node){NODE_CALL, .call = {new_node(c, builtin_name(node->span, BUILTIN_survives)),
                                           node->membership.item, builtin_info(BUILTIN_survives)}});
    }
}
