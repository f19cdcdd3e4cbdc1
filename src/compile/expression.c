/* Expressions, and the conversions between their types. */
#include "compile/compiler.h"

static Value wrong_type(Compiler *c, Span span, Type found, Type wanted) {
    const bool wants_list = wanted == TYPE_LIST || wanted == TYPE_RATIOS;
    Fault *fault =
        mistake(c, span, "expected %s, but this is %s", wants_list ? "a list" : "a number",
                found == TYPE_WORD ? "a setting"
                : wants_list       ? "a number"
                                   : "a list");
    if (found != TYPE_WORD && wants_list)
        fault_help(fault, "write `[%s]`, or a range such as `1..n`", quoted(c, span));
    else if (found != TYPE_WORD)
        fault_help(fault, "take one entry with `[1]`, or use `size`, `sum`, `min` or `max`");
    return UNKNOWN;
}

Value as_list(Compiler *c, Span span, Value value, Type type) {
    if (value.type == TYPE_INT || value.type == TYPE_WORD)
        value = emit_result(c, span, c->top, TYPE_LIST, OP_RANGE, value.at, value.at);
    else if (value.type == TYPE_RATIO)
        value.type = TYPE_RATIOS;
    return convert(c, span, value, type);
}

Value convert(Compiler *c, Span span, Value value, Type type) {
    if (value.type == type || value.type == TYPE_UNKNOWN || type == TYPE_UNKNOWN)
        return value;
    if (value.type == TYPE_LIST && type == TYPE_RATIOS)
        return emit_result(c, span, c->top, type, OP_WIDEN, value.at, 0);
    if (value.type == TYPE_RATIOS && type == TYPE_LIST)
        return emit_result(c, span, c->top, type, OP_NARROW, value.at, 0);
    if (value.type == TYPE_INT && type == TYPE_RATIO)
        return (Value){type, as_list(c, span, value, TYPE_RATIOS).at};
    if (value.type != TYPE_RATIO || type != TYPE_INT)
        return wrong_type(c, span, value.type, type);
    const Value whole = as_list(c, span, value, TYPE_LIST);
    return emit_result(c, span, c->top, type, OP_ITEM, whole.at, constant(c, INT(1)));
}

Register compile_int(Compiler *c, const Node *node) {
    return convert(c, node->span, compile_expression(c, node), TYPE_INT).at;
}

Register compile_list(Compiler *c, const Node *node) {
    return convert(c, node->span, compile_expression(c, node), TYPE_LIST).at;
}

/* An integer, or a fraction if it is one. */
static Value compile_operand(Compiler *c, const Node *node) {
    const Value value = compile_expression(c, node);
    return value.type == TYPE_RATIO ? value : convert(c, node->span, value, TYPE_INT);
}

static Value new_list(Compiler *c, Span span) {
    return emit_result(c, span, c->top, c->exact ? TYPE_RATIOS : TYPE_LIST, OP_CLEAR, 0, 0);
}

static void join(Compiler *c, Value list, const Node *node) {
    const Extent mark = c->top;
    Value value = compile_expression(c, node);
    if (value.type == TYPE_WORD)
        value = convert(c, node->span, value, TYPE_INT);
    if (value.type == TYPE_INT && list.type == TYPE_LIST)
        emit(c, node->span, OP_PUSH, list.at, value.at, 0);
    else
        emit(c, node->span, OP_APPEND, list.at, as_list(c, node->span, value, list.type).at, 0);
    c->top = mark;
}

Value compile_join(Compiler *c, Span span, const Node *first) {
    if (first && first->kind == NODE_COMPREHENSION)
        return compile_comprehension(c, first, OP_PUSH, 0);
    /* `[1..n]` is the range itself, never built. */
    if (first && !first->next && first->kind == NODE_RANGE)
        return compile_expression(c, first);
    const Value list = new_list(c, span);
    NODE_EACH (node, first)
        join(c, list, node);
    return list;
}

Value compile_comprehension(Compiler *c, const Node *node, Opcode opcode, int variant) {
    const Value list = new_list(c, node->span);
    Iteration iteration = iteration_begin(c, node->b, node->c);
    Jumps next = {0};
    if (node->d)
        compile_branch(c, node->d, false, &next);
    if (opcode == OP_PUSH || c->exact) {
        join(c, list, node->a);
    } else {
        emit(c, node->a->span, opcode, list.at, compile_int(c, node->a), 0);
        emit_variant(c, variant);
    }
    emit_landing(c, &next);
    iteration_end(c, node->span, &iteration);
    return list;
}

Register compile_index(Compiler *c, const Symbol *list, const Node *index) {
    const Register at = compile_int(c, index);
    if (!list || !list->by_label || c->labels_are_ranks)
        return at;
    return emit_result(c, index->span, c->top, TYPE_INT, OP_RANK, at, 0).at;
}

static Value compile_entry(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    const Builtin *builtin = resolve_builtin(c, node->a);
    if (builtin && builtin->indexed != OP_DONE) {
        const bool usable = use_builtin(c, node->a, builtin);
        const Register index = compile_int(c, node->b);
        return usable ? emit_result(c, node->span, mark, TYPE_INT, builtin->indexed, index, 0)
                      : UNKNOWN;
    }
    Value list = compile_expression(c, node->a);
    const Register index = compile_index(c, resolve(c, node->a), node->b);
    if (list.type == TYPE_RATIOS)
        return emit_result(c, node->span, mark, TYPE_RATIO, OP_RATIO_ITEM, list.at, index);
    list = convert(c, node->a->span, list, TYPE_LIST);
    return emit_result(c, node->span, mark, TYPE_INT, OP_ITEM, list.at, index);
}

static Value compile_conditional(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    Jumps otherwise = {0}, done = {0};
    compile_branch(c, node->a, false, &otherwise);
    Value first = compile_expression(c, node->b);
    /* Either arm may be a fraction, and the first is compiled before the second is seen. */
    if (c->exact && (first.type == TYPE_INT || first.type == TYPE_LIST))
        first = convert(c, node->b->span, first, first.type == TYPE_INT ? TYPE_RATIO : TYPE_RATIOS);
    const Value result = emit_held(c, node->b->span, mark, first);
    const Extent kept = c->top;
    emit_jump(c, node->span, OP_JUMP, 0, 0, &done);
    emit_landing(c, &otherwise);
    const Value second = convert(c, node->c->span, compile_expression(c, node->c), result.type);
    emit_move(c, node->c->span, result, second, kept);
    emit_landing(c, &done);
    c->top = kept;
    return result;
}

/* A condition as the value 1 or 0. */
static Value compile_truth(Compiler *c, const Node *node) {
    const Value result =
        emit_result(c, node->span, c->top, TYPE_INT, OP_MOVE, constant(c, INT(0)), 0);
    Jumps done = {0};
    compile_branch(c, node, false, &done);
    emit(c, node->span, OP_MOVE, result.at, constant(c, INT(1)), 0);
    emit_landing(c, &done);
    return result;
}

static Value compile_pair(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    if (node->kind == NODE_ARITHMETIC) {
        const Value a = compile_operand(c, node->a);
        return compile_arithmetic(c, node->span, mark, (Arithmetic)node->variant, a,
                                  compile_operand(c, node->b));
    }
    const Register a = compile_int(c, node->a);
    if (node->kind == NODE_IN)
        return emit_result(c, node->span, mark, TYPE_INT, OP_CONTAINS, compile_list(c, node->b), a);
    if (node->b)
        return emit_result(c, node->span, mark, TYPE_LIST, OP_RANGE, a, compile_int(c, node->b));
    fault_help(mistake(c, node->span, "this range needs an end"),
               "only the last name that is swept may be left open");
    return UNKNOWN;
}

Value compile_expression(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    switch (node->kind) {
    case NODE_NUMBER:
        return compile_number(c, node);
    case NODE_NAME:
        return compile_name(c, node);
    case NODE_LIST:
        return compile_join(c, node->span, node->a);
    case NODE_COMPREHENSION:
        return compile_comprehension(c, node, OP_PUSH, 0);
    case NODE_CALL:
        return compile_call(c, node);
    case NODE_INDEX:
        return compile_entry(c, node);
    case NODE_NEGATE:
        return compile_arithmetic(c, node->span, mark, ARITHMETIC_SUBTRACT,
                                  (Value){TYPE_INT, constant(c, INT(0))},
                                  compile_operand(c, node->a));
    case NODE_ARITHMETIC:
    case NODE_RANGE:
    case NODE_IN:
        return compile_pair(c, node);
    case NODE_CONDITIONAL:
        return compile_conditional(c, node);
    default:
        return compile_truth(c, node);
    }
}
