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

/* Takes from a running sum what those who have left since it was last asked for added to it. */
static void take_off_leavers(Generator *g, const Hoisted *hoisted) {
    const Node *terms = hoisted->call->call.arguments, *first = terms->comprehension.clauses;
    const Span span = hoisted->call->span;
    const Extent mark = g->top;
    const Value lost = emit_result(g, span, mark, TYPE_LIST, OP_CLEAR, 0, 0);
    Iteration iteration = {g->top, .counter = hoisted->is_known};
    iteration.last = emit_result(g, span, g->top, TYPE_INT, OP_REMOVED, 0, 0).at;
    emit_jump(g, span, OP_IF_LESS, iteration.last, iteration.counter, &iteration.done);
    iteration.head = emit_landing(g, &(Jumps){0});
    node_symbol(first->loop.name)->value = emit_result(
        g, span, g->top, type_of_item(first->loop.list->type), OP_ORDER_AT, iteration.counter, 0);
    generate_clauses(g, terms, first->next, lost, hoisted->call->call.builtin);
    iteration_end(g, span, &iteration);
    const Value sum = emit_result(g, span, g->top, TYPE_INT, OP_FOLD, lost.at, 0);
    emit_variant(g, FOLD_SUM);
    emit(g, span, OP_SUBTRACT, hoisted->value.at, hoisted->value.at, sum.at);
    g->top = mark;
}

static Value generate_running_sum(Generator *g, const Hoisted *hoisted) {
    const Span span = hoisted->call->span;
    const Extent mark = g->top;
    Jumps known = {0}, done = {0};
    emit_jump(g, span, OP_IF_UNEQUAL, hoisted->is_known, constant(g, INT(0)), &known);
    emit_move(g, span, hoisted->value, generate_call(g, hoisted->call), mark);
    emit_jump(g, span, OP_JUMP, 0, 0, &done);
    emit_landing(g, &known);
    g->top = mark;
    take_off_leavers(g, hoisted);
    emit_landing(g, &done);
    emit(g, span, OP_REMOVED, hoisted->is_known, 0, 0);
    emit(g, span, OP_ADD, hoisted->is_known, hoisted->is_known, constant(g, INT(1)));
    return hoisted->value;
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
    if (g->plan->nodes[node->id].is_running)
        return generate_running_sum(g, &hoisted);
    emit_jump(g, node->span, OP_IF_UNEQUAL, hoisted.is_known, constant(g, INT(0)), &known);
    emit_move(g, node->span, hoisted.value, generate_call(g, node), mark);
    emit(g, node->span, OP_MOVE, hoisted.is_known, constant(g, INT(1)), 0);
    emit_landing(g, &known);
    g->top = mark;
    return hoisted.value;
}
