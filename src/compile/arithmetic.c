/* Numbers and the arithmetic operators. */
#include "compile/compiler.h"

#include "value/ratio.h"

Value compile_number(Compiler *c, const Node *node) {
    Buffer digits = {0};
    for (const char *at = node->text; *at; at++)
        if (*at != '_' && *at != '+')
            buffer_char(&digits, *at);
    const size_t split = strcspn(buffer_string(&digits), "eE");
    Int value = 0, scale = 0;
    if (split < digits.count)
        fmpz_set_str(&scale, digits.items + split + 1, 10);
    digits.items[split] = '\0';
    fmpz_set_str(&value, digits.items, 10);

    Fault fault;
    const bool fits = maths_power(&scale, INT(10), &scale, c->context, &fault) &&
                      maths_multiply(&value, &value, &scale, c->context, &fault);
    if (!fits) {
        fault.span = node->span;
        *mistake(c, node->span, "%s", fault.message) = fault;
    }
    const Value result = fits ? (Value){TYPE_INT, constant(c, &value)} : UNKNOWN;
    int_clear(&value);
    int_clear(&scale);
    VEC_FREE(digits);
    return result;
}

/* Works out an operation on two small constants, if it is one that cannot fail. */
static bool fold_constants(Compiler *c, Arithmetic operation, Value *a, Value b) {
    enum { SMALL_EXPONENT = 1000 };
    if (a->type != TYPE_INT || b.type != TYPE_INT || a->at >= 0 || b.at >= 0)
        return false;
    const Int x = c->program->constants.items[-1 - a->at],
              y = c->program->constants.items[-1 - b.at];
    if (!int_both_small(&x, &y))
        return false;
    Int result = 0;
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
                 maths_power(&result, &x, &y, c->context, &ignored);
    folded = folded && maths_fits(&result, c->context, &ignored);
    if (folded)
        a->at = constant(c, &result);
    int_clear(&result);
    return folded;
}

Value compile_arithmetic(Compiler *c, Span span, Extent mark, Arithmetic operation, Value a,
                         Value b) {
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
        [ARITHMETIC_MODULO] = {OP_MODULO, RATIO_MODULO},
        [ARITHMETIC_POWER] = {OP_POWER, RATIO_POWER},
    };
    if (a.type == TYPE_UNKNOWN || b.type == TYPE_UNKNOWN)
        return UNKNOWN;
    if (a.type == TYPE_RATIO || b.type == TYPE_RATIO ||
        (c->exact && operation == ARITHMETIC_DIVIDE)) {
        a = convert(c, span, a, TYPE_RATIO);
        b = convert(c, span, b, TYPE_RATIO);
        const Value result = emit_result(c, span, mark, TYPE_RATIO, OP_RATIO_OPERATE, a.at, b.at);
        emit_variant(c, (int)forms[operation].exact);
        return result;
    }
    if (fold_constants(c, operation, &a, b))
        return a;
    return emit_result(c, span, mark, TYPE_INT, forms[operation].whole, a.at, b.at);
}
