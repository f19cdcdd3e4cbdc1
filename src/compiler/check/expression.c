/* The types of expressions. */
#include "compiler/check/checker.h"

#include "value/ratio.h"

/* A decimal is its digits over the power of ten that its point stands for. */
static Type check_decimal(Checker *c, Node *node, Buffer *digits) {
    (void)c;
    SCOPED(Ratio) decimal = RATIO_ZERO;
    const size_t point = strcspn(digits->items, "."), places = digits->count - point - 1;
    memmove(digits->items + point, digits->items + point + 1, places + 1);
    fmpz_set_str(&decimal.num, digits->items, 10);
    fmpz_pow_ui(&decimal.den, INT(10), places);
    ratio_pack(&node->number.value, &decimal);
    return TYPE_DECIMAL;
}

static Type check_integer(Checker *c, Node *node, Buffer *digits) {
    const size_t split = strcspn(digits->items, "eE");
    Int *value = &node->number.value, scale = 0;
    if (split < digits->count)
        fmpz_set_str(&scale, digits->items + split + 1, 10);
    digits->items[split] = '\0';
    fmpz_set_str(value, digits->items, 10);

    Fault fault;
    const bool fits = maths_power(&scale, INT(10), &scale, c->context, &fault) &&
                      maths_multiply(value, value, &scale, c->context, &fault);
    if (!fits) {
        fault.span = node->span;
        *mistake(c, node->span, "%s", fault.message) = fault;
    }
    int_clear(&scale);
    return fits ? TYPE_INT : TYPE_UNKNOWN;
}

static Type check_number(Checker *c, Node *node) {
    SCOPED(Buffer) digits = {0};
    for (const char *at = node->number.digits; *at; at++)
        if (*at != '_' && *at != '+')
            buffer_char(&digits, *at);
    VEC_PUSH(c->checked->numbers, &node->number.value);
    const Type type =
        (strchr(buffer_string(&digits), '.') ? check_decimal : check_integer)(c, node, &digits);
    return type;
}

/* The type of what arithmetic makes of a number. */
static Type worked_on(Type type) {
    return type_has_fractions(type) ? TYPE_RATIO : TYPE_INT;
}

static Type check_arithmetic(Checker *c, Node *node) {
    Node *left = node->arithmetic.left, *right = node->arithmetic.right;
    const bool left_fits = check_as(c, left, TYPE_INT);
    if (!check_as(c, right, TYPE_INT) || !left_fits)
        return TYPE_UNKNOWN;
    const bool divides_exactly = node->arithmetic.operation == ARITHMETIC_DIVIDE_EXACTLY ||
                                 (c->at.exact && node->arithmetic.operation == ARITHMETIC_DIVIDE);
    return divides_exactly || type_has_fractions(right->type) ? TYPE_RATIO : worked_on(left->type);
}

static void check_link(Checker *c, Span span, Node *left, const Node *link) {
    Node *right = link->link.right;
    const bool is_equality = comparison_is_equality(link->link.comparison);
    if (left->type == TYPE_UNKNOWN || right->type == TYPE_UNKNOWN)
        return;
    if (left->type == TYPE_WORD || right->type == TYPE_WORD)
        mistake(c, span, "a setting can be shown, but not compared");
    else if (type_has_entries(left->type) != type_has_entries(right->type))
        fault_help(
            mistake(c, span, "this compares a list with %s",
                    left->type == TYPE_TEXT || right->type == TYPE_TEXT ? "text" : "a number"),
            "write `x in list`, or put the number in brackets");
    else if (type_has_entries(left->type) && !is_equality)
        fault_help(mistake(c, span, "lists compare only with `==` and `!=`"),
                   "compare their `size`, `min` or `max`");
    else if (!fits_type(left, is_equality ? right->type : TYPE_INT) && is_equality)
        require_type(c, right, left->type);
    else if (!is_equality && (!fits_type(right, TYPE_INT) || left->type == TYPE_TEXT))
        fault_help(mistake(c, span, "text compares only with `==` and `!=`"),
                   "to put texts in order, use `sorted`");
}

static Type check_comparison(Checker *c, Node *node) {
    Node *left = node->comparison.first;
    check_expression(c, node->comparison.first);
    NODE_EDIT_EACH (link, node->comparison.links) {
        check_expression(c, link->link.right);
        check_link(c, node->span, left, link);
        left = link->link.right;
    }
    return TYPE_INT;
}

static Type check_membership(Checker *c, Node *node) {
    Node *item = node->membership.item, *list = node->membership.list;
    const bool is_single = check_as(c, item, TYPE_ANY);
    if (check_as(c, list, LIST_OF(TYPE_ANY)) && is_single)
        require_type(c, item, type_of_entry(list->type));
    return TYPE_INT;
}

static Type check_conditional(Checker *c, Node *node) {
    check_as(c, node->branch.condition, TYPE_INT);
    const Type then = check_expression(c, node->branch.then);
    check_expression(c, node->branch.otherwise);
    return common_type(c, then, node->branch.otherwise);
}

static Type find_type(Checker *c, Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return check_number(c, node);
    case NODE_NAME:
        return check_name(c, node);
    case NODE_LIST:
        return check_joined(c, node->items);
    case NODE_COMPREHENSION:
        return check_comprehension(c, node);
    case NODE_CALL:
        return check_call(c, node);
    case NODE_ENTRY:
        return check_entry(c, node);
    case NODE_NEGATE:
        return check_as(c, node->operand, TYPE_INT) ? worked_on(node->operand->type) : TYPE_UNKNOWN;
    case NODE_ARITHMETIC:
        return check_arithmetic(c, node);
    case NODE_RANGE:
        return check_range(c, node);
    case NODE_COMPARISON:
        return check_comparison(c, node);
    case NODE_IN:
        return check_membership(c, node);
    case NODE_NOT:
        check_as(c, node->operand, TYPE_INT);
        return TYPE_INT;
    case NODE_AND:
    case NODE_OR:
        check_as(c, node->logic.left, TYPE_INT);
        check_as(c, node->logic.right, TYPE_INT);
        return TYPE_INT;
    case NODE_CONDITIONAL:
        return check_conditional(c, node);
    case NODE_TEXT:
        return TYPE_TEXT;
    case NODE_INQUIRY:
        return check_inquiry(c, node);
    case NODE_DATA:
        return !node->data.index || check_as(c, node->data.index, TYPE_INT) ? node->data.type
                                                                            : TYPE_UNKNOWN;
    case NODE_PART:
        return type_of_entry(check_expression(c, node->part.list));
    case PART_KINDS:
    case DECLARATION_KINDS:
    case RUNNING_KINDS:
        break;
    }
    return TYPE_UNKNOWN;
}

Type check_series(Checker *c, Node *node) {
    const Type type = find_type(c, node);
    node->type = type;
    rewrite_idiom(c, node);
    return type;
}

Type check_expression(Checker *c, Node *node) {
    if (!type_is_family(check_series(c, node)))
        return node->type;
    fault_help(mistake(c, node->span, "a family is no value: its lists are made one at a time"),
               "go through it with `for x in ...`, or sweep a list with it in a binding");
    return node->type = TYPE_UNKNOWN;
}
