/* Conditions, compiled as jumps. */
#include "compile/compiler.h"

static bool is_number(Type type) {
    return type == TYPE_INT || type == TYPE_RATIO;
}

static void jump_if(Compiler *c, Span span, Comparison comparison, Register a, Register b,
                    Jumps *jumps) {
    static const Opcode opcodes[] = {
        [COMPARE_EQUAL] = OP_IF_EQUAL,  [COMPARE_UNEQUAL] = OP_IF_UNEQUAL,
        [COMPARE_LESS] = OP_IF_LESS,    [COMPARE_AT_LEAST] = OP_IF_AT_LEAST,
        [COMPARE_GREATER] = OP_IF_LESS, [COMPARE_AT_MOST] = OP_IF_AT_LEAST,
    };
    const bool swapped = comparison >= COMPARE_GREATER;
    emit_jump(c, span, opcodes[comparison], swapped ? b : a, swapped ? a : b, jumps);
}

/* An integer with the sign of the number. */
static Register sign_of(Compiler *c, Span span, Value number) {
    if (number.type != TYPE_RATIO)
        return convert(c, span, number, TYPE_INT).at;
    return emit_result(c, span, c->top, TYPE_INT, OP_ITEM, number.at, constant(c, INT(1))).at;
}

static void refuse_comparison(Compiler *c, Span span, Value a, Value b) {
    if (a.type == TYPE_WORD || b.type == TYPE_WORD)
        mistake(c, span, "a setting can be shown, but not compared");
    else if (is_number(a.type) == is_number(b.type))
        fault_help(mistake(c, span, "lists compare only with `==` and `!=`"),
                   "compare their `size`, `min` or `max`");
    else
        fault_help(mistake(c, span, "this compares a list with a number"),
                   "write `x in list`, or put the number in brackets");
}

static void compare(Compiler *c, Span span, Comparison comparison, Value a, Value b, Jumps *jumps) {
    const Register zero = constant(c, INT(0));
    if (a.type == TYPE_UNKNOWN || b.type == TYPE_UNKNOWN)
        return;
    if (a.type == TYPE_INT && b.type == TYPE_INT) {
        jump_if(c, span, comparison, a.at, b.at, jumps);
    } else if (is_number(a.type) && is_number(b.type)) {
        const Value difference = compile_arithmetic(c, span, c->top, ARITHMETIC_SUBTRACT, a, b);
        jump_if(c, span, comparison, sign_of(c, span, difference), zero, jumps);
    } else if (!is_number(a.type) && !is_number(b.type) && a.type != TYPE_WORD &&
               b.type != TYPE_WORD && comparison <= COMPARE_UNEQUAL) {
        const Type type = a.type == b.type ? a.type : TYPE_RATIOS;
        a = convert(c, span, a, type);
        b = convert(c, span, b, type);
        const Value same = emit_result(c, span, c->top, TYPE_INT, OP_SAME, a.at, b.at);
        jump_if(c, span, comparison ^ 1, same.at, zero, jumps);
    } else {
        refuse_comparison(c, span, a, b);
    }
}

static void compile_chain(Compiler *c, const Node *node, bool when, Jumps *jumps) {
    Jumps failed = {0};
    Value left = compile_expression(c, node->a);
    NODE_EACH (link, node->b) {
        const Value right = compile_expression(c, link->a);
        const bool decides = when && !link->next;
        compare(c, node->span, (Comparison)(decides ? link->variant : link->variant ^ 1), left,
                right, when && !decides ? &failed : jumps);
        left = right;
    }
    emit_landing(c, &failed);
}

void compile_branch(Compiler *c, const Node *node, bool when, Jumps *jumps) {
    const Extent mark = c->top;
    if (node->kind == NODE_NOT) {
        compile_branch(c, node->a, !when, jumps);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        /* The left side settles `or` by being true, and `and` by being false. */
        const bool settles = node->kind == NODE_OR;
        Jumps settled = {0};
        compile_branch(c, node->a, settles, when == settles ? jumps : &settled);
        compile_branch(c, node->b, when, jumps);
        emit_landing(c, &settled);
    } else if (node->kind == NODE_COMPARISON) {
        compile_chain(c, node, when, jumps);
    } else {
        const Register sign = sign_of(c, node->span, compile_expression(c, node));
        jump_if(c, node->span, when ? COMPARE_UNEQUAL : COMPARE_EQUAL, sign, constant(c, INT(0)),
                jumps);
    }
    c->top = mark;
}
