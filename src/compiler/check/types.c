/* Which type may stand where another is wanted. Integers and fractions convert both ways: a
 * fraction that is not whole is then an error while running. */
#include "compiler/check/checker.h"

static bool entries_convert(Type found, Type wanted) {
    if (found == TYPE_WORD || wanted == TYPE_WORD)
        return found == wanted;
    return found == TYPE_OPEN || wanted == TYPE_OPEN || wanted == TYPE_ANY ||
           wanted == TYPE_OTHER || type_has_text(found) == type_has_text(wanted);
}

static bool has_shape(Type type, Type other) {
    return type_table[type].shape == type_table[other].shape;
}

bool fits_type(Node *node, Type wanted) {
    if (node->type == TYPE_UNKNOWN || wanted == TYPE_UNKNOWN)
        return true;
    const bool calls_lua = node->kind == NODE_CALL && !node->call.builtin && !node->call.instance;
    if (calls_lua && (wanted == TYPE_TEXT || wanted == TYPE_INT))
        node->type = wanted;
    return has_shape(node->type, wanted) &&
           entries_convert(type_of_cell(node->type), type_of_cell(wanted));
}

/* The entries of a list are named only if they are what is wrong. */
static const char *describe(Type type, bool by_entries) {
    return by_entries ? type_table[type].exact : type_table[type].noun;
}

bool require_type(Checker *c, Node *node, Type wanted) {
    if (fits_type(node, wanted))
        return node->type != TYPE_UNKNOWN;
    const bool by_entries = has_shape(node->type, wanted);
    Fault *fault = mistake(c, node->span, "expected %s, but this is %s",
                           describe(wanted, by_entries), describe(node->type, by_entries));
    if (node->type == TYPE_WORD)
        return false;
    if (type_is_table(node->type) && !by_entries)
        return fault_help(fault, "take one row with `[1]`, or all the entries with `flatten`");
    if (type_is_table(wanted) && !by_entries)
        return fault_help(fault,
                          "write `lists(%s)` for a table of one row, or `lists()` for one of none",
                          quoted(c, node->span));
    if (by_entries && type_of_cell(node->type) == TYPE_TEXT)
        return fault_help(fault, "text is never mixed with numbers: `number(t)` reads one, and "
                                 "`size(t)` counts characters");
    if (by_entries)
        return fault_help(fault,
                          "text is never mixed with numbers: put it in quotes, or write `text(n)`");
    if (node->type == TYPE_TEXT)
        return fault_help(fault, "split it with `words` or `letters`, or put it in brackets");
    if (type_is_list(wanted))
        return fault_help(fault, "write `[%s]`, or a range such as `1..n`", quoted(c, node->span));
    return fault_help(fault, "take one entry with `[1]`, or use `size`, `sum`, `min` or `max`");
}

bool check_as(Checker *c, Node *node, Type wanted) {
    check_expression(c, node);
    return require_type(c, node, wanted);
}

Type common_type(Checker *c, Type first, Node *second) {
    if (!require_type(c, second, first) || first == second->type)
        return first;
    if (first == TYPE_UNKNOWN || type_of_cell(first) == TYPE_OPEN)
        return second->type;
    const bool mixes_fractions =
        type_of_cell(second->type) != TYPE_OPEN &&
        (type_has_fraction_cells(first) || type_has_fraction_cells(second->type));
    return mixes_fractions ? type_with_cell(first, TYPE_RATIO) : first;
}

Type check_kept(Checker *c, Node *node) {
    const Type type = check_expression(c, node);
    return require_type(c, node, type_with_cell(type, TYPE_ANY)) ? type_as_kept(type)
                                                                 : TYPE_UNKNOWN;
}
