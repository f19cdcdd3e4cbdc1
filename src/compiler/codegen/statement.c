/* Statements: variables, blocks, branches and printing. */
#include "compiler/codegen/generator.h"

void reserve_variable(Generator *g, Symbol *symbol) {
    symbol->value = new_register(g, symbol->value.type);
    symbol->is_indexed = wants_index(g, symbol);
    if (symbol->is_indexed)
        new_register(g, TYPE_LIST);
    if (symbol->by_label && has_newcomers(g))
        symbol->initial = new_register(g, TYPE_INT).at;
}

Value variable_register(Generator *g, Symbol *symbol) {
    if (!symbol->top_level)
        reserve_variable(g, symbol);
    return symbol->value;
}

void forget_index(Generator *g, const Symbol *symbol) {
    if (symbol->is_indexed)
        emit(g, symbol->span, OP_CLEAR, symbol->value.at + 1, 0, 0);
}

static void generate_let(Generator *g, const Node *node) {
    const Value variable = variable_register(g, node_symbol(node->definition.name));
    const Extent mark = g->top;
    emit_move(g, node->span, variable,
              convert(g, node->span, generate_expression(g, node->definition.value), variable.type),
              mark);
    forget_index(g, node_symbol(node->definition.name));
    g->top = mark;
}

static void generate_each_has(Generator *g, const Node *node) {
    Symbol *symbol = node_symbol(node->definition.name);
    variable_register(g, symbol);
    const Extent mark = g->top;
    Value value = generate_expression(g, node->definition.value);
    value =
        convert(g, node->span, value, type_with_cell(value.type, type_of_cell(symbol->value.type)));
    const bool deals = type_is_list(value.type);
    emit(g, node->span, deals ? OP_DEAL : OP_FILL, symbol->value.at, value.at, 0);
    emit_variant(g, deals);
    if (has_newcomers(g))
        emit(g, node->span, OP_MOVE, symbol->initial, deals ? constant(g, INT(0)) : value.at, 0);
    g->top = mark;
}

void generate_store(Generator *g, const Node *target, Span span, Value value, Extent mark) {
    const Symbol *symbol = node_symbol(node_target_name(target));
    const Type type = symbol->value.type;
    if (target->kind == NODE_ENTRY && target->entry.list->kind == NODE_ENTRY) {
        Value arguments[3] = {[2] = convert(g, span, value, type_of_cell(type))};
        arguments[0].at = generate_index(g, target->entry.list);
        arguments[1].at = generate_int(g, target->entry.index);
        emit(g, target->span, OP_SET_CELL, symbol->value.at, 0,
             add_call(g, 0, arguments, COUNT_OF(arguments), type));
    } else if (target->kind == NODE_ENTRY) {
        value = convert(g, span, value, type_of_entry(type));
        emit(g, target->span, OP_SET_ITEM, symbol->value.at, generate_index(g, target), value.at);
    } else if (symbol->by_label) {
        value = convert(g, span, value, type_is_list(value.type) ? type : type_of_entry(type));
        emit(g, span, type_is_list(value.type) ? OP_DEAL : OP_FILL, symbol->value.at, value.at, 0);
    } else {
        emit_move(g, span, symbol->value, convert(g, span, value, type), mark);
    }
}

static void generate_assignment(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *value = node->assignment.value;
    if (!generate_splice(g, node))
        generate_store(g, node->assignment.target, value->span, generate_expression(g, value),
                       mark);
}

static void generate_if(Generator *g, const Node *node) {
    Jumps otherwise = {0}, done = {0};
    generate_branch(g, node->branch.condition, false, &otherwise);
    generate_block(g, node->branch.then);
    if (node->branch.otherwise)
        emit_jump(g, node->span, OP_JUMP, 0, 0, &done);
    emit_landing(g, &otherwise);
    generate_block(g, node->branch.otherwise);
    emit_landing(g, &done);
}

static void generate_print(Generator *g, const Node *node) {
    Jumps done = {0};
    emit_jump(g, node->span, OP_IF_UNSHOWN, 0, 0, &done);
    NODE_EACH (item, node->items) {
        const Extent mark = g->top;
        if (item->kind == NODE_TEXT) {
            VEC_PUSH(g->program->texts, item->text);
            emit(g, item->span, OP_PRINT_TEXT, (int32_t)g->program->texts.count - 1, 0, 0);
        } else {
            emit(g, item->span, OP_PRINT, generate_as(g, item, type_of_list(item->type)), 0, 0);
        }
        emit_variant(g, (item->next ? 0 : PRINT_ENDS_LINE) |
                            2 * (int)type_closed(type_of_entry(item->type)));
        g->top = mark;
    }
    emit_landing(g, &done);
}

static void generate_require(Generator *g, const Node *node) {
    Jumps holds = {0};
    generate_branch(g, node->operand, true, &holds);
    emit(g, node->span, OP_DEAD_END, 0, 0, 0);
    emit_landing(g, &holds);
}

/* A statement that declares a variable keeps its register. Any other gives all its own back. */
void generate_statement(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const size_t kept = hoist_other_calls(g, node);
    switch (node->kind) {
    case NODE_LET:
        generate_let(g, node);
        return;
    case NODE_EACH_HAS:
        generate_each_has(g, node);
        return;
    case NODE_CHOICE:
        generate_choice(g, node);
        return;
    case NODE_ASSIGN:
        generate_assignment(g, node);
        break;
    case NODE_SEAT:
        generate_seating(g, node);
        break;
    case NODE_ACTION:
        generate_action(g, node);
        break;
    case NODE_REMOVE_EACH:
        generate_remove_each(g, node);
        break;
    case NODE_IF:
        generate_if(g, node);
        break;
    case NODE_REPEAT:
        generate_repeat(g, node);
        break;
    case NODE_FOR:
        generate_for(g, node);
        break;
    case NODE_BREAK:
        emit_jump(g, node->span, OP_JUMP, 0, 0, &g->loop->exit);
        break;
    case NODE_STOP:
        emit(g, node->span, OP_MOVE, g->program->rule.stopped_at,
             constant(g, INT((Int)node->span.start)), 0);
        emit_stop(g, node->span);
        break;
    case NODE_PRINT:
        generate_print(g, node);
        break;
    case NODE_RETURN:
        generate_return(g, node);
        break;
    case NODE_REQUIRE:
        generate_require(g, node);
        break;
    case EXPRESSION_KINDS:
    case PART_KINDS:
    case DECLARATION_KINDS:
        __builtin_unreachable();
    }
    g->hoisted.count = kept;
    g->top = mark;
}

void generate_block(Generator *g, const Node *first) {
    const Extent mark = g->top;
    NODE_EACH (node, first)
        generate_statement(g, node);
    g->top = mark;
}
