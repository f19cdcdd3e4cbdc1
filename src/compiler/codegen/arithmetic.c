/* The arithmetic operators. */
#include "compiler/codegen/generator.h"

#include "value/ratio.h"

/* Works out an operation on two small constants, if it is one that cannot fail. */
static bool fold_constants(Generator *g, Arithmetic operation, Value *a, Value b) {
    enum { SMALL_EXPONENT = 1000 };
    if (a->at >= 0 || b.at >= 0)
        return false;
    const Int x = g->program->constants.items[-1 - a->at],
              y = g->program->constants.items[-1 - b.at];
    if (!int_both_small(&x, &y))
        return false;
    SCOPED(Int) result = 0;
    Fault ignored;
    bool folded = true;
    if (operation == ARITHMETIC_ADD)
        int_add(&result, &x, &y);
    else if (operation == ARITHMETIC_SUBTRACT)
        int_sub(&result, &x, &y);
    else if (operation == ARITHMETIC_MULTIPLY)
        int_mul(&result, &x, &y);
    else
        folded = operation == ARITHMETIC_POWER && y <= SMALL_EXPONENT &&
                 maths_power(&result, &x, &y, g->context, &ignored);
    folded = folded && maths_fits(&result, g->context, &ignored);
    if (folded)
        a->at = constant(g, &result);
    return folded;
}

Value generate_arithmetic(Generator *g, Span span, Extent mark, Arithmetic operation, Value a,
                          Value b, Type type) {
    static const struct {
        Opcode whole;
        RatioOperator exact;
    } forms[] = {
        [ARITHMETIC_ADD] = {OP_ADD, RATIO_ADD},
        [ARITHMETIC_SUBTRACT] = {OP_SUBTRACT, RATIO_SUBTRACT},
        [ARITHMETIC_MULTIPLY] = {OP_MULTIPLY, RATIO_MULTIPLY},
        [ARITHMETIC_DIVIDE] = {OP_DIVIDE, RATIO_DIVIDE},
        [ARITHMETIC_DIVIDE_DOWN] = {OP_DIVIDE, RATIO_DIVIDE_DOWN},
        [ARITHMETIC_DIVIDE_UP] = {OP_DIVIDE_UP, RATIO_DIVIDE_UP},
        [ARITHMETIC_DIVIDE_EXACTLY] = {OP_NONE, RATIO_DIVIDE},
        [ARITHMETIC_MODULO] = {OP_MODULO, RATIO_MODULO},
        [ARITHMETIC_POWER] = {OP_POWER, RATIO_POWER},
    };
    if (type == TYPE_RATIO) {
        a = convert(g, span, a, TYPE_RATIO);
        b = convert(g, span, b, TYPE_RATIO);
        const Value result = emit_result(g, span, mark, TYPE_RATIO, OP_RATIO_OPERATE, a.at, b.at);
        emit_variant(g, (int)forms[operation].exact);
        return result;
    }
    if (fold_constants(g, operation, &a, b))
        return a;
    return emit_result(g, span, mark, TYPE_INT, forms[operation].whole, a.at, b.at);
}
