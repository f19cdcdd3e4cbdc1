/* Keeping the value of a call for as long as a loop lasts. */
#include "compiler/codegen/generator.h"

static void hoist(Generator *g, const Node *loop, const Node *node, bool sure) {
    const NodePlan *plan = &g->plan->nodes[node->id];
    if (plan->kept_by == loop && plan->is_sure == sure) {
        const Hoisted hoisted = {
            node, sure ? generate_call(g, node) : new_register(g, node->type),
            sure
                ? NO_REGISTER
                : emit_result(g, node->span, g->top, TYPE_INT, OP_MOVE, constant(g, INT(0)), 0).at};
        VEC_PUSH(g->hoisted, hoisted);
    }
    const Children children = node_children(node);
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        NODE_EACH (child, children.lists[i])
            hoist(g, loop, child, sure);
}

static size_t hoist_calls(Generator *g, const Node *loop, bool sure) {
    const size_t before = g->hoisted.count;
    if (g->plan->nodes[loop->id].keeps)
        hoist(g, loop, loop, sure);
    return before;
}

size_t hoist_sure_calls(Generator *g, const Node *loop) {
    return hoist_calls(g, loop, true);
}

size_t hoist_other_calls(Generator *g, const Node *loop) {
    return hoist_calls(g, loop, false);
}

Value generate_kept_call(Generator *g, const Node *node) {
    size_t at = 0;
    while (at < g->hoisted.count && g->hoisted.items[at].call != node)
        at++;
    if (at == g->hoisted.count)
        return generate_call(g, node);
    const Hoisted hoisted = g->hoisted.items[at];
    const Extent mark = g->top;
    Jumps known = {0};
    if (hoisted.is_known == NO_REGISTER)
        return hoisted.value;
    emit_jump(g, node->span, OP_IF_UNEQUAL, hoisted.is_known, constant(g, INT(0)), &known);
    emit_move(g, node->span, hoisted.value, generate_call(g, node), mark);
    emit(g, node->span, OP_MOVE, hoisted.is_known, constant(g, INT(1)), 0);
    emit_landing(g, &known);
    g->top = mark;
    return hoisted.value;
}
