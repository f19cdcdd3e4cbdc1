/* A question within a question: loops over its bindings, round one instruction that has the inner
 * program work out a row. The last sweep is left to that program where it can be, for the sake of
 * its shortcuts. */
#include "compiler/codegen/generator.h"

typedef struct {
    const Node *node;
    const Builtin *fold;
    Register values;
    Register wanted; /* rows, of the whole or of the present search */
    Register first;  /* what `wanted` starts from; NO_REGISTER until the first sweep */
    Jumps enough;
} Asking;

static void emit_inquire(Generator *g, Asking *asking) {
    const Node *node = asking->node;
    FREED VEC(Value) inputs = {0};
    NODE_EACH (input, node->inquiry.inputs)
        VEC_PUSH(inputs, (Value){type_closed(input->type), node_symbol(input)->value.at});
    emit(g, node->span, OP_INQUIRE, asking->values, asking->wanted,
         add_call(g, node->inquiry.inner->number, inputs.items, inputs.count, node->type));
    emit_variant(g, asking->fold ? 1 + (int)asking->fold->fold : 0);
    emit_jump(g, node->span, OP_IF_EQUAL, asking->wanted, constant(g, INT(0)), &asking->enough);
}

static void generate_limit(Generator *g, Asking *asking, const Node *binding) {
    const Node *first = asking->node->inquiry.first;
    const bool begins = asking->first == NO_REGISTER,
               searches = asking->node->inquiry.inner->is_search;
    if (begins)
        asking->first = first ? generate_int(g, first) : constant(g, INT(searches ? 1 : COEFF_MAX));
    if (searches ? node_is_open_range(binding->definition.value) : begins)
        emit(g, binding->span, OP_MOVE, asking->wanted, asking->first, 0);
}

static void generate_from(Generator *g, Asking *asking, const Node *binding) {
    if (!binding) {
        emit_inquire(g, asking);
        return;
    }
    const Node *value = binding->definition.value;
    Symbol *symbol = node_symbol(binding->definition.name);
    const bool swept = binding->definition.swept;
    if (swept)
        generate_limit(g, asking, binding);
    const Extent mark = g->top;
    const Value given =
        convert(g, value->span, generate_expression(g, value),
                swept ? type_with_cell(value->type, type_of_cell(symbol->value.type) == TYPE_WORD
                                                        ? TYPE_INT
                                                        : type_of_cell(symbol->value.type))
                      : symbol->value.type);
    if (!swept || binding == asking->node->inquiry.inner->delegated) {
        symbol->value.at = given.at;
        generate_from(g, asking, binding->next);
    } else {
        Value entry;
        Iteration iteration = iteration_over(g, value->span, mark, given, &entry);
        symbol->value.at = entry.at;
        generate_from(g, asking, binding->next);
        iteration_end(g, binding->span, &iteration);
    }
    if (node_is_open_range(value))
        emit_landing(g, &asking->enough);
}

Value generate_inquiry(Generator *g, const Node *node, const Builtin *fold) {
    const Value values =
        emit_result(g, node->span, g->top, type_of_list(node->type), OP_CLEAR, 0, 0);
    const Extent mark = g->top;
    Asking asking = {node, type_has_fractions(node->type) ? NULL : fold, values.at,
                     emit_result(g, node->span, mark, TYPE_INT, OP_MOVE, constant(g, INT(1)), 0).at,
                     NO_REGISTER};
    generate_from(g, &asking, node->inquiry.bindings);
    emit_landing(g, &asking.enough);
    if (node->inquiry.inner->is_single)
        emit(g, node->span, OP_NEED_ROW, asking.wanted, 0, 0);
    g->top = mark;
    return convert(g, node->span, values, node->type);
}
