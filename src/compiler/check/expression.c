/* The types of expressions. */
#include "compiler/check/checker.h"

/* The type of what arithmetic makes of a number. */
static Type worked_on(Type type) {
    return type_has_fractions(type) ? TYPE_RATIO : TYPE_INT;
}

/* Whether it is `x rounded down`, with no division and in no brackets. */
static bool is_bare_rounding(const Node *node) {
    return node->kind == NODE_ARITHMETIC &&
           node->arithmetic.right->span.start == node->span.start &&
           node->arithmetic.right->span.end == node->span.end;
}

static Type check_arithmetic(Checker *c, Node *node) {
    Node *left = node->arithmetic.left, *right = node->arithmetic.right;
    const bool left_fits = check_as(c, left, TYPE_INT);
    if (!check_as(c, right, TYPE_INT) || !left_fits)
        return TYPE_UNKNOWN;
    const Arithmetic operation = node->arithmetic.operation;
    read_fraction_beside(left, right);
    read_fraction_beside(right, left);
    if (fold_quotient(c, node))
        return TYPE_RATIO;
    if (operation == ARITHMETIC_DIVIDE_DOWN || operation == ARITHMETIC_DIVIDE_UP)
        return TYPE_INT;
    if (operation <= ARITHMETIC_SUBTRACT && is_bare_rounding(right) &&
        (operation == ARITHMETIC_SUBTRACT || left->type != TYPE_INT))
        fault_help(mistake(c, node->span, "it is not clear how much of this is rounded"),
                   "use brackets: `(a - b) rounded down`, or `a - (b rounded down)`");
    const bool divides_exactly = node->arithmetic.operation == ARITHMETIC_DIVIDE_EXACTLY ||
                                 (c->at.exact && node->arithmetic.operation == ARITHMETIC_DIVIDE);
    return divides_exactly || type_has_fractions(right->type) ? TYPE_RATIO : worked_on(left->type);
}

static void check_link(Checker *c, Span span, Node *left, const Node *link) {
    Node *right = link->link.right;
    const bool is_equality = comparison_is_equality(link->link.comparison);
    if (left->type == TYPE_UNKNOWN || right->type == TYPE_UNKNOWN)
        return;
    read_fraction_beside(left, right);
    read_fraction_beside(right, left);
    if (left->type == TYPE_WORD || right->type == TYPE_WORD)
        mistake(c, span, "a setting can be shown, but not compared");
    else if (type_is_list(left->type) != type_is_list(right->type))
        fault_help(
            mistake(c, span, "this compares a list with %s",
                    left->type == TYPE_TEXT || right->type == TYPE_TEXT ? "text" : "a number"),
            "write `x in list`, or put the number in brackets");
    else if (type_is_list(left->type) && !is_equality)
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
    check_expression(c, item);
    check_expression(c, list);
    const bool has_rows = type_is_table(list->type),
               fits = require_type(c, item, has_rows ? ANY_LIST : TYPE_ANY);
    if (require_series(c, list) != TYPE_UNKNOWN && fits)
        require_type(c, item, type_of_item(list->type));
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
        return type_of_item(check_expression(c, node->part.list));
    case PART_KINDS:
    case DECLARATION_KINDS:
    case RUNNING_KINDS:
        break;
    }
    return TYPE_UNKNOWN;
}

Type check_expression(Checker *c, Node *node) {
    const Type type = find_type(c, node);
    node->type = type;
    rewrite_idiom(c, node);
    return type;
}
