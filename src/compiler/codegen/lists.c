/* Making lists, and taking their entries. */
#include "compiler/codegen/generator.h"

void generate_joined(Generator *g, Value list, const Node *node) {
    const Extent mark = g->top;
    Value value = generate_expression(g, node);
    const bool is_one =
        !type_is_list(value.type) || (type_is_table(list.type) && !type_is_table(value.type));
    value = node->are_weights
                ? emit_conversion(g, node->span, convert(g, node->span, value, TYPE_RATIOS),
                                  CONVERT_WEIGHTS)
                : convert(g, node->span, value, is_one ? type_of_entry(list.type) : list.type);
    emit(g, node->span, is_one ? OP_PUSH : OP_APPEND, list.at, value.at, 0);
    g->top = mark;
}

Value generate_join(Generator *g, Span span, const Node *first, Type type) {
    /* `[1..n]` is the range itself, and is never built. */
    if (first && !first->next && first->type == type)
        return generate_expression(g, first);
    const Value list = emit_result(g, span, g->top, type, OP_CLEAR, 0, 0);
    NODE_EACH (node, first)
        generate_joined(g, list, node);
    return list;
}

void generate_clauses(Generator *g, const Node *node, const Node *clause, Value list,
                      const Builtin *fold) {
    const Node *value = node->comprehension.value;
    if (!clause && fold && value->type == TYPE_INT) {
        emit(g, value->span, OP_GATHER, list.at, generate_int(g, value), 0);
        emit_variant(g, (int)fold->fold);
    } else if (!clause) {
        generate_joined(g, list, value);
    } else if (clause->kind == NODE_FILTER) {
        Jumps fails = {0};
        generate_branch(g, clause->operand, false, &fails);
        generate_clauses(g, node, clause->next, list, fold);
        emit_landing(g, &fails);
    } else {
        Iteration iteration = iteration_begin(g, clause);
        generate_clauses(g, node, clause->next, list, fold);
        iteration_end(g, node->span, &iteration);
    }
}

Value generate_comprehension(Generator *g, const Node *node, const Builtin *fold) {
    const Value list = emit_result(g, node->span, g->top, node->type, OP_CLEAR, 0, 0);
    const Extent mark = g->top;
    const size_t kept = hoist_other_calls(g, node);
    generate_clauses(g, node, node->comprehension.clauses, list, fold);
    g->hoisted.count = kept;
    g->top = mark;
    return list;
}

/* `ends` are what the kind of range needs besides its first entry and its step. */
static Value generate_steps(Generator *g, const Node *node, RangeKind kind, const Value ends[2]) {
    const Extent mark = g->top;
    const Node *step = node->range.step;
    Value arguments[] = {{TYPE_INT, generate_int(g, node->range.first)}, {0}, ends[0], ends[1]};
    if (kind == RANGE_CLOSED)
        arguments[2].at = generate_int(g, node->range.last);
    arguments[1].at = step ? generate_int(g, step) : constant(g, INT(1));
    const Value range = emit_result(g, node->span, mark, TYPE_LIST, OP_STEPS, 0,
                                    add_call(g, 0, arguments, 2 + (size_t)kind, TYPE_LIST));
    emit_variant(g, (int)kind);
    return range;
}

static Value generate_fraction_range(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *step = node->range.step;
    Value arguments[3] = {{TYPE_RATIO, generate_as(g, node->range.first, TYPE_RATIO)}};
    arguments[2].at = generate_as(g, node->range.last, TYPE_RATIO);
    arguments[1].at = step ? generate_as(g, step, TYPE_RATIO) : constant(g, INT(1));
    const Value range = emit_result(g, node->span, mark, TYPE_RATIOS, OP_STEPS, 0,
                                    add_call(g, 0, arguments, COUNT_OF(arguments), TYPE_RATIOS));
    emit_variant(g, RANGE_OF_FRACTIONS);
    return range;
}

Value generate_range(Generator *g, const Node *node) {
    if (node->type == TYPE_RATIOS)
        return generate_fraction_range(g, node);
    if (node->range.step || !node->range.last)
        return generate_steps(g, node, node->range.last ? RANGE_CLOSED : RANGE_ENDLESS,
                              (Value[2]){0});
    const Extent mark = g->top;
    const Register first = generate_int(g, node->range.first);
    const Register last = generate_int(g, node->range.last);
    return emit_result(g, node->span, mark, TYPE_LIST, OP_RANGE, first, last);
}

/* Turns a label into an index, if the list is one from `each has`. */
static Register emit_index(Generator *g, const Node *entry, Register at) {
    const Symbol *list = node_symbol(entry->entry.list);
    /* With the labels 1..n, a label is its own index. */
    if (!list || !list->by_label ||
        (g->body->seating->operand->type == TYPE_INT && !has_newcomers(g)))
        return at;
    return emit_result(g, entry->entry.index->span, g->top, TYPE_INT, OP_RANK, at, 0).at;
}

Register generate_index(Generator *g, const Node *entry) {
    return emit_index(g, entry, generate_int(g, entry->entry.index));
}

/* What is indexed: a list in a register, or else a built-in that gives one entry at a time. */
typedef struct {
    Value list;
    Opcode entry_of_builtin;
} Indexed;

static Indexed generate_indexed(Generator *g, const Node *list) {
    const Builtin *builtin = list->kind == NODE_NAME ? list->name.builtin : NULL;
    if (!builtin || opcode_of_builtin(builtin, true) == OP_NONE)
        return (Indexed){generate_stored(g, list), OP_NONE};
    prepare_builtin(g, list);
    return (Indexed){.entry_of_builtin = opcode_of_builtin(builtin, true)};
}

static Value emit_entry(Generator *g, const Node *node, Extent mark, Indexed indexed,
                        Register index) {
    const bool is_row = type_is_list(node->type) && !type_is_list(node->entry.index->type);
    const Type type = is_row ? node->type : type_of_entry(node->type);
    if (indexed.entry_of_builtin != OP_NONE)
        return emit_result(g, node->span, mark, type, indexed.entry_of_builtin, index, 0);
    return emit_result(g, node->span, mark, type, is_row ? OP_MEMBER : OP_ITEM, indexed.list.at,
                       emit_index(g, node, index));
}

/* The indexes of `xs[a..]`. */
static Value generate_rest(Generator *g, const Node *node, Indexed indexed) {
    const Span span = node->span;
    Value ends[2] = {{TYPE_INT, constant(g, INT(1))}};
    if (node_is_by_label(node->entry.list)) {
        for (int i = 0; i < 2; i++) {
            ends[i] = emit_result(g, span, g->top, TYPE_INT, OP_LABEL_BOUND, 0, 0);
            emit_variant(g, i);
        }
    } else if (indexed.entry_of_builtin == OP_NONE) {
        ends[1] = emit_result(g, span, g->top, TYPE_INT, OP_SIZE, indexed.list.at, 0);
    } else {
        ends[1] = emit_result(g, span, g->top, TYPE_INT, OP_ALIVE, 0, 0);
        if (indexed.entry_of_builtin == OP_ORDER_AT)
            emit(g, span, OP_ADD, ends[1].at, ends[1].at,
                 emit_result(g, span, g->top, TYPE_INT, OP_REMOVED, 0, 0).at);
    }
    return generate_steps(g, node->entry.index, RANGE_OF_INDEXES, ends);
}

static Value indexes_into(Generator *g, const Node *node, Indexed indexed) {
    const Node *index = node->entry.index;
    return node_is_open_range(index) ? generate_rest(g, node, indexed)
                                     : (Value){TYPE_LIST, generate_as(g, index, TYPE_LIST)};
}

Value generate_indexes(Generator *g, const Node *entry, Value list) {
    return indexes_into(g, entry, (Indexed){list, OP_NONE});
}

/* `t[i][j]`, which need not unpack the row. */
static Value generate_cell(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *row = node->entry.list;
    Value arguments[3] = {generate_stored(g, row->entry.list)};
    arguments[1].at = generate_index(g, row);
    arguments[2].at = generate_int(g, node->entry.index);
    return emit_result(g, node->span, mark, node->type, OP_CELL, 0,
                       add_call(g, 0, arguments, COUNT_OF(arguments), node->type));
}

Value generate_entry(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *index = node->entry.index, *list = node->entry.list;
    if (list->kind == NODE_ENTRY && type_is_table(list->entry.list->type) &&
        !type_is_table(list->type) && !type_is_list(index->type))
        return generate_cell(g, node);
    const Indexed indexed = generate_indexed(g, node->entry.list);
    if (!type_is_list(index->type))
        return emit_entry(g, node, mark, indexed, generate_int(g, index));
    const Value indexes = indexes_into(g, node, indexed);
    if (indexed.entry_of_builtin == OP_NONE && !node_is_by_label(node->entry.list))
        return emit_result(g, node->span, mark, node->type, OP_SELECT, indexed.list.at, indexes.at);
    const Value picked = emit_result(g, node->span, g->top, node->type, OP_CLEAR, 0, 0);
    Value each;
    Iteration iteration = iteration_over(g, index->span, g->top, indexes, &each);
    const Value entry = emit_entry(g, node, g->top, indexed, each.at);
    emit(g, node->span, OP_PUSH, picked.at, entry.at, 0);
    iteration_end(g, node->span, &iteration);
    return picked;
}
