/* Expressions, and the conversions between their types. */
#include "compiler/codegen/generator.h"

#include "value/ratio.h"
#include "value/text.h"

Value emit_conversion(Generator *g, Span span, Value value, Conversion conversion) {
    value = emit_result(g, span, g->top, value.type,
                        type_is_list(value.type) ? OP_CONVERT_LIST : OP_CONVERT, value.at, 0);
    emit_variant(g, (int)conversion + (type_is_table(value.type) ? CONVERT_ROWS : 0));
    return value;
}

Value convert(Generator *g, Span span, Value value, Type type) {
    type = type_closed(type);
    if (value.type == type)
        return value;
    const Type from = type_of_cell(value.type), to = type_of_cell(type);
    if (type_has_rows(value.type) && !type_is_table(type))
        value = emit_result(g, span, g->top, LIST_OF(from),
                            type_is_table(value.type) ? OP_FLATTEN : OP_UNPACK, value.at, 0);
    if (from == TYPE_DECIMAL && to != TYPE_DECIMAL)
        value = emit_conversion(g, span, value, CONVERT_REDUCE);
    if (type_has_fractions(from) != type_has_fractions(to))
        value = emit_conversion(g, span, value,
                                type_has_fractions(from) ? CONVERT_NARROW
                                : from == TYPE_TEXT      ? CONVERT_MARK
                                                         : CONVERT_WIDEN);
    if (type == ROW_OF(to))
        value = emit_result(g, span, g->top, type, OP_PACK, value.at, 0);
    else if (type_is_list(value.type) && !type_is_list(type))
        value = emit_result(g, span, g->top, type, OP_ITEM, value.at, constant(g, INT(1)));
    else if (type_is_list(type) && !type_is_list(value.type))
        value = emit_result(g, span, g->top, type, OP_RANGE, value.at, value.at);
    return (Value){type, value.at};
}

Value generate_whole(Generator *g, const Node *node) {
    return convert(g, node->span, generate_expression(g, node), type_made_whole(node->type));
}

Register generate_as(Generator *g, const Node *node, Type type) {
    return convert(g, node->span, generate_expression(g, node), type).at;
}

Register generate_int(Generator *g, const Node *node) {
    return generate_as(g, node, TYPE_INT);
}

void need_run(Generator *g, Span span) {
    if (g->run_due)
        emit(g, span, OP_NEED_RUN, 0, 0, 0);
}

Value generate_stored(Generator *g, const Node *node) {
    if (node->kind != NODE_NAME)
        return generate_expression(g, node);
    const Symbol *symbol = node->name.symbol;
    if (node_is_builtin(node, BUILTIN_endless))
        return emit_result(g, node->span, g->top, TYPE_INT, OP_MOVE,
                           g->program->question.is_endless, 0);
    if (!symbol) {
        prepare_builtin(g, node);
        return emit_result(g, node->span, g->top, node->type,
                           opcode_of_builtin(node->name.builtin, false), 0, 0);
    }
    if (symbol->kind == SYMBOL_VARIABLE)
        need_run(g, node->span);
    if (symbol->kind == SYMBOL_VARIABLE && g->in_measure && g->program->rule.may_revisit)
        emit(g, node->span, OP_NEED_BEFORE, g->program->question.endless_at,
             constant(g, INT((Int)symbol->span.start + 1)), 0);
    if (symbol->after_stop && g->run_ended)
        emit(g, node->span, OP_NEED_VALUE, g->program->rule.stopped_at,
             constant(g, INT((Int)symbol->span.start)), 0);
    return symbol->value;
}

static Value generate_name(Generator *g, const Node *node) {
    const Value value = generate_stored(g, node);
    if (!node->name.symbol || !node->name.symbol->by_label || !has_newcomers(g))
        return value;
    return emit_result(g, node->span, g->top, value.type, OP_BY_LABEL, value.at, 0);
}

static Value generate_text(Generator *g, const Node *node) {
    SCOPED(Int) text = 0;
    text_set(&text, node->text, strlen(node->text));
    const Value value = {TYPE_TEXT, constant(g, &text)};
    return value;
}

static Value generate_data(Generator *g, const Node *node) {
    const Register index =
        node->data.index ? generate_int(g, node->data.index) : constant(g, INT(0));
    VEC_PUSH(g->program->data, node->data.cells);
    const Value cell = emit_result(g, node->span, g->top, type_of_list(node->type), OP_DATA, index,
                                   (int32_t)g->program->data.count - 1);
    return convert(g, node->span, cell, node->type);
}

static Value generate_part(Generator *g, const Node *node) {
    const Register list = generate_expression(g, node->part.list).at;
    emit(g, node->span, OP_NEED_SIZE, list, 0, (int32_t)node->part.count);
    return emit_result(g, node->span, g->top, node->type, OP_ITEM, list,
                       constant(g, INT((Small)node->part.index)));
}

static Value generate_conditional(Generator *g, const Node *node) {
    const Node *then = node->branch.then, *otherwise = node->branch.otherwise;
    const Extent mark = g->top;
    Jumps fails = {0}, done = {0};
    generate_branch(g, node->branch.condition, false, &fails);
    const Value result = emit_held(
        g, then->span, mark, convert(g, then->span, generate_expression(g, then), node->type));
    const Extent kept = g->top;
    emit_jump(g, node->span, OP_JUMP, 0, 0, &done);
    emit_landing(g, &fails);
    emit_move(g, otherwise->span, result,
              (Value){node->type, generate_as(g, otherwise, node->type)}, kept);
    emit_landing(g, &done);
    g->top = kept;
    return result;
}

/* A condition as the value 1 or 0. */
static Value generate_truth(Generator *g, const Node *node) {
    const Value result =
        emit_result(g, node->span, g->top, TYPE_INT, OP_MOVE, constant(g, INT(0)), 0);
    Jumps done = {0};
    generate_branch(g, node, false, &done);
    emit(g, node->span, OP_MOVE, result.at, constant(g, INT(1)), 0);
    emit_landing(g, &done);
    return result;
}

static Value generate_operation(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const bool negates = node->kind == NODE_NEGATE;
    const Value left = negates ? (Value){TYPE_INT, constant(g, INT(0))}
                               : generate_expression(g, node->arithmetic.left);
    const Value right = generate_expression(g, negates ? node->operand : node->arithmetic.right);
    const bool is_exact =
        node->type != TYPE_INT || type_has_fractions(left.type) || type_has_fractions(right.type);
    return convert(g, node->span,
                   generate_arithmetic(g, node->span, mark,
                                       negates ? ARITHMETIC_SUBTRACT : node->arithmetic.operation,
                                       left, right, is_exact ? TYPE_RATIO : TYPE_INT),
                   node->type);
}

static Value generate_membership(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *sought = node->membership.item, *among = node->membership.list;
    const Type type = type_has_fraction_cells(sought->type)
                          ? type_with_cell(among->type, TYPE_RATIO)
                          : type_as_kept(among->type);
    const Register item = generate_as(
                       g, sought,
                       type_of_entry(type_of_cell(type) == TYPE_OPEN
                                         ? type_with_cell(type, type_of_cell(sought->type))
                                         : type)),
                   list = generate_as(g, among, type);
    const Value found = emit_result(g, node->span, mark, TYPE_INT, OP_CONTAINS, list, item);
    emit_variant(g, node_symbol(among) && node_symbol(among)->is_indexed &&
                        node_symbol(among)->value.at == list);
    return found;
}

Value generate_expression(Generator *g, const Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return (Value){node->type, constant(g, &node->number.value)};
    case NODE_TEXT:
        return generate_text(g, node);
    case NODE_INQUIRY:
        return generate_inquiry(g, node, NULL);
    case NODE_DATA:
        return generate_data(g, node);
    case NODE_PART:
        return generate_part(g, node);
    case NODE_NAME:
        return generate_name(g, node);
    case NODE_LIST:
        return node->type == TYPE_WORD ? generate_recipe(g, node)
                                       : generate_join(g, node->span, node->items, node->type);
    case NODE_COMPREHENSION:
        return generate_comprehension(g, node, NULL);
    case NODE_CALL:
        return generate_kept_call(g, node);
    case NODE_ENTRY:
        return generate_entry(g, node);
    case NODE_NEGATE:
    case NODE_ARITHMETIC:
        return generate_operation(g, node);
    case NODE_RANGE:
        return generate_range(g, node);
    case NODE_IN:
        return generate_membership(g, node);
    case NODE_CONDITIONAL:
        return generate_conditional(g, node);
    case NODE_COMPARISON:
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        return generate_truth(g, node);
    case PART_KINDS:
    case DECLARATION_KINDS:
    case RUNNING_KINDS:
        break;
    }
    __builtin_unreachable();
}
