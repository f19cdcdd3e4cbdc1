/* Conditions, which become jumps. */
#include "compiler/codegen/generator.h"

static void jump_if(Generator *g, Span span, Comparison comparison, Register a, Register b,
                    Jumps *jumps) {
    static const Opcode opcodes[] = {
        [COMPARE_EQUAL] = OP_IF_EQUAL,  [COMPARE_UNEQUAL] = OP_IF_UNEQUAL,
        [COMPARE_LESS] = OP_IF_LESS,    [COMPARE_AT_LEAST] = OP_IF_AT_LEAST,
        [COMPARE_GREATER] = OP_IF_LESS, [COMPARE_AT_MOST] = OP_IF_AT_LEAST,
    };
    const bool swapped = comparison == COMPARE_GREATER || comparison == COMPARE_AT_MOST;
    emit_jump(g, span, opcodes[comparison], swapped ? b : a, swapped ? a : b, jumps);
}

static void compare(Generator *g, Span span, Comparison comparison, Value a, Value b,
                    Jumps *jumps) {
    const Register zero = constant(g, INT(0));
    if (type_is_list(a.type)) {
        const Type type = type_with_cell(
            a.type, type_has_fraction_cells(a.type) || type_has_fraction_cells(b.type) ? TYPE_RATIO
                                                                                       : TYPE_INT);
        a = convert(g, span, a, type);
        b = convert(g, span, b, type);
        const Value same = emit_result(g, span, g->top, TYPE_INT, OP_SAME, a.at, b.at);
        jump_if(g, span, comparison_opposite(comparison), same.at, zero, jumps);
    } else if (type_has_fractions(a.type) || type_has_fractions(b.type)) {
        /* A packed fraction has the sign of its value. */
        const Value difference =
            generate_arithmetic(g, span, g->top, ARITHMETIC_SUBTRACT, a, b, TYPE_RATIO);
        jump_if(g, span, comparison, difference.at, zero, jumps);
    } else {
        jump_if(g, span, comparison, a.at, b.at, jumps);
    }
}

static void generate_chain(Generator *g, const Node *node, bool when, Jumps *jumps) {
    Jumps failed = {0};
    Value left = generate_expression(g, node->comparison.first);
    NODE_EACH (link, node->comparison.links) {
        const Value right = generate_expression(g, link->link.right);
        const bool decides = when && !link->next;
        compare(g, node->span,
                decides ? link->link.comparison : comparison_opposite(link->link.comparison), left,
                right, when && !decides ? &failed : jumps);
        left = right;
    }
    emit_landing(g, &failed);
}

void generate_branch(Generator *g, const Node *node, bool when, Jumps *jumps) {
    const Extent mark = g->top;
    if (node->kind == NODE_NOT) {
        generate_branch(g, node->operand, !when, jumps);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        /* The left side settles `or` by being true, and `and` by being false. */
        const bool settles = node->kind == NODE_OR;
        Jumps settled = {0};
        generate_branch(g, node->logic.left, settles, when == settles ? jumps : &settled);
        generate_branch(g, node->logic.right, when, jumps);
        emit_landing(g, &settled);
    } else if (node->kind == NODE_COMPARISON) {
        generate_chain(g, node, when, jumps);
    } else {
        const Register sign =
            generate_as(g, node, type_has_fractions(node->type) ? TYPE_RATIO : TYPE_INT);
        jump_if(g, node->span, when ? COMPARE_UNEQUAL : COMPARE_EQUAL, sign, constant(g, INT(0)),
                jumps);
    }
    g->top = mark;
}
