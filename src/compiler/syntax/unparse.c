/* From a tree to text. */
#include "compiler/syntax/unparse.h"

#include "language/values.h"

/* How tightly each form binds. */
typedef enum {
    BINDS_IF,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_RANGE,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_WHOLE,
} Precedence;

static const struct {
    const char *sign, *suffix;
    Precedence binds;
} operations[] = {
    [ARITHMETIC_ADD] = {" + ", "", BINDS_SUM},
    [ARITHMETIC_SUBTRACT] = {" - ", "", BINDS_SUM},
    [ARITHMETIC_MULTIPLY] = {" * ", "", BINDS_PRODUCT},
    [ARITHMETIC_DIVIDE] = {" / ", "", BINDS_PRODUCT},
    [ARITHMETIC_DIVIDE_DOWN] = {" / ", " rounded down", BINDS_PRODUCT},
    [ARITHMETIC_DIVIDE_UP] = {" / ", " rounded up", BINDS_PRODUCT},
    [ARITHMETIC_DIVIDE_EXACTLY] = {" / ", " exactly", BINDS_PRODUCT},
    [ARITHMETIC_MODULO] = {" % ", "", BINDS_PRODUCT},
    [ARITHMETIC_POWER] = {"^", "", BINDS_POWER},
};

static Precedence precedence_of(const Node *node) {
    const NodeKind kind = node->kind;
    return kind == NODE_ARITHMETIC    ? operations[node->arithmetic.operation].binds
           : kind == NODE_CONDITIONAL ? BINDS_IF
           : kind == NODE_OR          ? BINDS_OR
           : kind == NODE_AND         ? BINDS_AND
           : kind == NODE_NOT         ? BINDS_NOT
           : kind == NODE_COMPARISON || kind == NODE_IN ? BINDS_COMPARISON
           : kind == NODE_RANGE                         ? BINDS_RANGE
           : kind == NODE_NEGATE                        ? BINDS_SIGN
                                                        : BINDS_WHOLE;
}

/* Adds nothing for a part that is absent. */
static void write_part(const char *before, const Node *node, Precedence least, Buffer *out) {
    if (!node)
        return;
    buffer_printf(out, "%s%s", before, precedence_of(node) < least ? "(" : "");
    expression_write(node, out);
    buffer_text(out, precedence_of(node) < least ? ")" : "");
}

static void write_all(const char *before, const Node *first, const char *between, Buffer *out) {
    buffer_text(out, before);
    NODE_EACH (node, first)
        write_part(node == first ? "" : between, node, BINDS_IF, out);
}

static void write_values(Type type, const List *values, Buffer *out) {
    SCOPED(Int) value = 0;
    SCOPED(List) *row = NULL;
    const char *quote = type_has_text(type) ? "\"" : "";
    buffer_text(out, type_is_table(type) ? "lists(" : type_is_list(type) ? "[" : "");
    for (size_t i = 0; i < list_count(values); i++) {
        buffer_printf(out, "%s%s", i ? ", " : "", quote);
        if (type_is_table(type)) {
            table_row(values, i, &row);
            write_values(type_of_item(type), row, out);
        } else {
            list_get(values, i, &value);
            value_write(type_of_entry(type), &value, out);
        }
        buffer_text(out, quote);
    }
    buffer_text(out, type_is_table(type) ? ")" : type_is_list(type) ? "]" : "");
}

static void write_arithmetic(const Node *node, Buffer *out) {
    const Precedence binds = precedence_of(node);
    const bool is_power = binds == BINDS_POWER;
    write_part("", node->arithmetic.left, binds + is_power, out);
    write_part(operations[node->arithmetic.operation].sign, node->arithmetic.right,
               is_power ? BINDS_SIGN : binds + 1, out);
    buffer_text(out, operations[node->arithmetic.operation].suffix);
}

void expression_write(const Node *node, Buffer *out) {
    static const char *const comparisons[] = {" == ", " != ", " < ", " >= ", " > ", " <= "};
    switch (node->kind) {
    case NODE_NUMBER:
        buffer_text(out, node->number.digits);
        break;
    case NODE_TEXT:
        buffer_char(out, '"');
        buffer_visible_text(out, node->text);
        buffer_char(out, '"');
        break;
    case NODE_NAME:
        buffer_text(out, node->name.text);
        break;
    case NODE_DATA:
        write_values(node->data.type, node->data.cells[0], out);
        break;
    case NODE_LIST:
        write_all("[", node->items, ", ", out);
        buffer_char(out, ']');
        break;
    case NODE_CALL:
        buffer_text(out, node->call.callee->name.text);
        write_all("(", node->call.arguments, node->call.is_given ? " given " : ", ", out);
        buffer_char(out, ')');
        break;
    case NODE_ENTRY:
        write_part("", node->entry.list, BINDS_WHOLE, out);
        write_part("[", node->entry.index, BINDS_IF, out);
        buffer_char(out, ']');
        break;
    case NODE_COMPREHENSION:
        write_part("", node->comprehension.value, BINDS_IF, out);
        write_all("", node->comprehension.clauses, "", out);
        break;
    case NODE_GENERATOR:
        write_part(" for ", node->loop.name, BINDS_IF, out);
        write_part(" in ", node->loop.list, BINDS_OR, out);
        break;
    case NODE_FILTER:
        write_part(" if ", node->operand, BINDS_IF, out);
        break;
    case NODE_NEGATE:
    case NODE_NOT:
        write_part(node->kind == NODE_NOT ? "not " : "-", node->operand, precedence_of(node), out);
        break;
    case NODE_ARITHMETIC:
        write_arithmetic(node, out);
        break;
    case NODE_RANGE:
        write_part("", node->range.first, BINDS_SUM, out);
        buffer_text(out, "..");
        write_part("", node->range.last, BINDS_SUM, out);
        write_part(" by ", node->range.step, BINDS_SUM, out);
        break;
    case NODE_COMPARISON:
        write_part("", node->comparison.first, BINDS_RANGE, out);
        write_all("", node->comparison.links, "", out);
        break;
    case NODE_LINK:
        write_part(comparisons[node->link.comparison], node->link.right, BINDS_RANGE, out);
        break;
    case NODE_IN:
        write_part("", node->membership.item, BINDS_RANGE, out);
        write_part(" in ", node->membership.list, BINDS_RANGE, out);
        break;
    case NODE_AND:
    case NODE_OR:
        write_part("", node->logic.left, precedence_of(node), out);
        write_part(node->kind == NODE_AND ? " and " : " or ", node->logic.right,
                   precedence_of(node) + 1, out);
        break;
    case NODE_CONDITIONAL:
        write_part("if ", node->branch.condition, BINDS_IF, out);
        write_part(" then ", node->branch.then, BINDS_IF, out);
        write_part(" else ", node->branch.otherwise, BINDS_IF, out);
        break;
    case NODE_INQUIRY:
        write_part("(", node->inquiry.value, BINDS_IF, out);
        write_all(" for ", node->inquiry.bindings, ", ", out);
        write_part(" where ", node->inquiry.where, BINDS_IF, out);
        write_part(" first ", node->inquiry.first, BINDS_IF, out);
        buffer_char(out, ')');
        break;
    case NODE_BINDING:
        binding_write(node, out);
        break;
    case NODE_PART:
    case NODE_OPTION:
    case DECLARATION_KINDS:
    case RUNNING_KINDS:
        span_quote_visibly(node->span, out);
        break;
    }
}

void binding_write(const Node *binding, Buffer *out) {
    write_all(binding->definition.spreads ? "(" : "", binding->definition.name, ", ", out);
    write_part(binding->definition.spreads ? ") = " : " = ", binding->definition.value, BINDS_IF,
               out);
    write_part(" weighted ", binding->definition.weights, BINDS_IF, out);
}
