/* Keeping the value of a call for as long as a loop lasts. */
#include "compiler/codegen/generator.h"

static void hoist(Generator *g, const Node *loop, const Node *node, bool sure) {
    const NodePlan *plan = &g->plan->nodes[node->id];
    if (plan->kept_by == loop && plan->is_sure == sure) {
        const Hoisted hoisted = {
            node,
            sure               ? generate_call(g, node)
            : plan->is_running ? emit_result(g, node->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0)
                               : new_register(g, node->type),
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

/* Lists the terms of those who have left since a running fold was last asked for. */
static void list_terms_of_leavers(Generator *g, const Hoisted *hoisted, const Node *terms,
                                  Value list, const Builtin *gathered) {
    const Node *first = terms->comprehension.clauses;
    const Span span = hoisted->call->span;
    Iteration iteration = {g->top, .counter = hoisted->is_known};
    iteration.last = emit_result(g, span, g->top, TYPE_INT, OP_REMOVED, 0, 0).at;
    emit_jump(g, span, OP_IF_LESS, iteration.last, iteration.counter, &iteration.done);
    iteration.head = emit_landing(g, &(Jumps){0});
    node_symbol(first->loop.name)->value = emit_result(
        g, span, g->top, type_of_item(first->loop.list->type), OP_ORDER_AT, iteration.counter, 0);
    generate_clauses(g, terms, first->next, list, gathered);
    iteration_end(g, span, &iteration);
}

/* The bag is filled with everybody's terms when it is first needed. A size is kept as a sum. */
static Value generate_running_fold(Generator *g, const Hoisted *hoisted) {
    const Builtin *builtin = hoisted->call->call.builtin;
    const Builtin *gathered = builtin->id == BUILTIN_sum ? builtin : NULL;
    const Node *terms = running_terms(hoisted->call);
    const Span span = hoisted->call->span;
    const Extent mark = g->top;
    const Value list = emit_result(g, span, mark, TYPE_LIST, OP_CLEAR, 0, 0);
    Jumps known = {0}, listed = {0};
    emit_jump(g, span, OP_IF_UNEQUAL, hoisted->is_known, constant(g, INT(0)), &known);
    generate_clauses(g, terms, terms->comprehension.clauses, list, gathered);
    emit_jump(g, span, OP_JUMP, 0, 0, &listed);
    emit_landing(g, &known);
    list_terms_of_leavers(g, hoisted, terms, list, gathered);
    emit_landing(g, &listed);
    emit(g, span, OP_REMOVED, hoisted->is_known, 0, 0);
    emit(g, span, OP_ADD, hoisted->is_known, hoisted->is_known, constant(g, INT(1)));
    if (builtin->id == BUILTIN_size) {
        const Value size = emit_result(g, span, g->top, TYPE_INT, OP_SIZE, list.at, 0);
        emit(g, span, OP_CLEAR, list.at, 0, 0);
        emit(g, span, OP_PUSH, list.at, size.at, 0);
    }
    const Fold fold = builtin->id == BUILTIN_size ? FOLD_SUM : builtin->fold;
    emit(g, span, OP_BAG, hoisted->value.at, list.at, 0);
    emit_variant(g, (int)fold);
    const Value result = emit_result(g, span, mark, TYPE_INT, OP_FOLD_BAG, hoisted->value.at, 0);
    emit_variant(g, (int)fold);
    return result;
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
        return generate_running_fold(g, &hoisted);
    emit_jump(g, node->span, OP_IF_UNEQUAL, hoisted.is_known, constant(g, INT(0)), &known);
    emit_move(g, node->span, hoisted.value, generate_call(g, node), mark);
    emit(g, node->span, OP_MOVE, hoisted.is_known, constant(g, INT(1)), 0);
    emit_landing(g, &known);
    g->top = mark;
    return hoisted.value;
}
