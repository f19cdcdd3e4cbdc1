/* Where a number is a fraction: written ones, amounts, and those that are read from text. */
#include "compiler/check/checker.h"

#include <ctype.h>

#include "value/ratio.h"
#include "value/text.h"

static bool passes_amount(const Node *call) {
    const Builtin *builtin = builtin_named(call->call.callee->name.text);
    return builtin && (builtin->id == BUILTIN_min || builtin->id == BUILTIN_max ||
                       builtin->id == BUILTIN_abs || builtin->id == BUILTIN_sum);
}

void mark_amount(Node *node) {
    Node *parts[2] = {NULL};
    if (node->kind == NODE_ARITHMETIC) {
        Arithmetic *operation = &node->arithmetic.operation;
        *operation = *operation == ARITHMETIC_DIVIDE ? ARITHMETIC_DIVIDE_EXACTLY : *operation;
        if (*operation <= ARITHMETIC_MULTIPLY || *operation == ARITHMETIC_DIVIDE_EXACTLY)
            memcpy(parts, node_children(node).lists, sizeof parts);
    } else if (node->kind == NODE_CONDITIONAL) {
        parts[0] = node->branch.then;
        parts[1] = node->branch.otherwise;
    } else if (node->kind == NODE_NEGATE || node->kind == NODE_LIST || node->kind == NODE_ENTRY ||
               node->kind == NODE_COMPREHENSION ||
               (node->kind == NODE_CALL && passes_amount(node))) {
        parts[0] = node_children(node).lists[0];
    } else if (node->kind == NODE_CALL) {
        node->type = TYPE_RATIO; /* which only `number` heeds */
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        NODE_EDIT_EACH (part, parts[i])
            mark_amount(part);
}

static Type check_integer(Checker *c, Node *node, Buffer *digits) {
    const size_t split = strcspn(digits->items, "eE");
    Int *value = &node->number.value;
    SCOPED(Int) scale = 0;
    if (split < digits->count)
        fmpz_set_str(&scale, digits->items + split + 1, 10);
    digits->items[split] = '\0';
    fmpz_set_str(value, digits->items, 10);
    Fault fault;
    if (maths_power(&scale, INT(10), &scale, c->context, &fault) &&
        maths_multiply(value, value, &scale, c->context, &fault))
        return TYPE_INT;
    fault.span = node->span;
    *mistake(c, node->span, "%s", fault.message) = fault;
    return TYPE_UNKNOWN;
}

Type check_number(Checker *c, Node *node) {
    SCOPED(Buffer) digits = {0};
    for (const char *at = node->number.digits; *at; at++)
        if (*at != '_' && *at != '+')
            buffer_char(&digits, *at);
    VEC_PUSH(c->checked->numbers, &node->number.value);
    const char *text = buffer_string(&digits);
    if (!strpbrk(text, ".-"))
        return check_integer(c, node, &digits);
    SCOPED(Ratio) x = RATIO_ZERO;
    if (!ratio_read(&text, &x)) {
        fault_help(mistake(c, node->span, "this exponent is too large for a decimal"),
                   "write the power out, as in `2.5 * 10^2000`");
        return TYPE_UNKNOWN;
    }
    ratio_pack(&node->number.value, &x);
    return TYPE_RATIO;
}

static bool read_written(const Node *node, Int *value) {
    const Node *number = node->kind == NODE_NEGATE ? node->operand : node;
    if (number->kind != NODE_NUMBER || number->type != TYPE_INT || !number->number.digits)
        return false;
    (node == number ? fmpz_set : fmpz_neg)(value, &number->number.value);
    return true;
}

bool fold_quotient(Checker *c, Node *node) {
    SCOPED(Ratio) x = RATIO_ZERO;
    if (node->arithmetic.operation != ARITHMETIC_DIVIDE ||
        !read_written(node->arithmetic.left, &x.num) ||
        !read_written(node->arithmetic.right, &x.den) || x.den == 0 ||
        fmpz_divisible(&x.num, &x.den))
        return false;
    fmpq_canonicalise(&x);
    *node = (Node){NODE_NUMBER, .span = node->span, .id = node->id, .next = node->next,
                   .number.digits = quoted(c, node->span)};
    ratio_pack(&node->number.value, &x);
    VEC_PUSH(c->checked->numbers, &node->number.value);
    return true;
}

static bool spells_fraction(const char *text) {
    for (const char *at = text; (at = strpbrk(at, "./")) != NULL; at++)
        if (isdigit((uint8_t)at[1]) && (at == text || !isalpha((uint8_t)at[-1])))
            return true;
    return false;
}

static bool holds_fraction_text(const Node *node, const void *unused) {
    if (node->kind == NODE_DEFINE)
        return nodes_search(node->define.body, holds_fraction_text, unused);
    if (node->kind != NODE_DATA || node->data.index || !type_has_text(node->data.type))
        return node->kind == NODE_TEXT && spells_fraction(node->text);
    SCOPED(Buffer) text = {0};
    for (size_t i = 0; i < list_count(node->data.cells[0]); i++) {
        text_write(&text, &node->data.cells[0]->items[i]);
        buffer_char(&text, ' ');
    }
    return spells_fraction(buffer_string(&text));
}

static bool rounds_silently(const Node *node, const void *unused) {
    return node->kind == NODE_DEFINE
               ? nodes_search(node->define.body, rounds_silently, unused) != NULL
               : node->kind == NODE_ARITHMETIC && node->arithmetic.operation == ARITHMETIC_DIVIDE;
}

static bool is_anywhere(const Checker *c, NodeTest *test) {
    return nodes_search(c->rule, test, NULL) || nodes_search(c->question->bindings, test, NULL) ||
           nodes_search(c->question->columns, test, NULL) ||
           nodes_search(c->question->filters[1], test, NULL);
}

/* An integer that is read must still be divided as one. So a text that is not written in the call
 * is read as a fraction only if some text in sight has one, and no bare `/` could change its
 * meaning. */
bool reads_fraction(const Checker *c, const Node *call) {
    const Node *text = call->call.arguments;
    return call->type == TYPE_RATIO ||
           (text->kind == NODE_TEXT
                ? spells_fraction(text->text)
                : is_anywhere(c, holds_fraction_text) && !is_anywhere(c, rounds_silently));
}

void read_fraction_beside(Node *node, const Node *other) {
    if (node->kind == NODE_CALL && node->call.builtin == builtin_info(BUILTIN_number) &&
        type_has_fractions(other->type))
        node->type = TYPE_RATIO;
}

bool is_written_fraction(const Node *node) {
    SCOPED(Ratio) x = RATIO_ZERO;
    if (node->kind == NODE_NUMBER && node->type == TYPE_RATIO)
        ratio_unpack(&x, &node->number.value);
    const Children children = node_children(node);
    for (size_t i = 0; i < MOST_CHILDREN && (node->kind == NODE_NEGATE || node->kind == NODE_LIST ||
                                             node->kind == NODE_RANGE);
         i++)
        NODE_EACH (part, children.lists[i])
            if (is_written_fraction(part))
                return true;
    return x.den != 1;
}
