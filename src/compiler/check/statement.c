/* Statements: variables, blocks, branches and loops. */
#include "compiler/check/checker.h"

static void check_let(Checker *c, const Node *node) {
    const bool personal = node->kind == NODE_EACH_HAS;
    Type type = check_expression(c, node->definition.value);
    if (personal)
        type = may_use_people(c, node->span) ? type_of_list(type) : TYPE_UNKNOWN;
    declare_variable(c, node->definition.name, type)->by_label = personal;
}

/* The type of the variable, or of the row or the entry of it that the target names. */
static Type check_place(Checker *c, Node *target, const Symbol *symbol) {
    if (target->kind == NODE_NAME)
        return target->type;
    Node *list = target->entry.list, *index = target->entry.index;
    check_place(c, list, symbol);
    check_expression(c, index);
    if (symbol->by_label && list->kind == NODE_NAME)
        require_label(c, index, false);
    else
        require_type(c, index, TYPE_INT);
    return target->type = type_of_item(require_series(c, list));
}

static const Symbol *check_variable(Checker *c, Node *name) {
    const char *text = name->name.text;
    const Symbol *symbol = name->name.symbol = look_up(c, text);
    if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        name->type = symbol->value.type;
        return symbol;
    }
    const Builtin *builtin = builtin_named(text);
    if (!symbol && (!builtin || builtin->kind != FORM_INSTRUCTION || builtin_is_called(builtin)))
        refuse_unknown_name(c, name);
    else
        fault_help(mistake(c, name->span, "`%s` is %s, and cannot be changed", text,
                           !symbol                        ? "built in"
                           : symbol->kind == SYMBOL_PARAM ? "a param"
                                                          : "a loop's own name"),
                   "copy it into a variable, as in `let my_%s = %s`", text, text);
    return NULL;
}

void check_target(Checker *c, Node *target, Node *value) {
    const Symbol *symbol = check_variable(c, node_target_name(target));
    if (!symbol)
        return;
    learn_entries(c, symbol->span, symbol->value.type, value->type);
    const Type type = check_place(c, target, symbol);
    const bool fills = target->kind == NODE_NAME && symbol->by_label && !type_is_list(value->type);
    require_type(c, value, fills && !type_is_table(type) ? type_of_entry(type) : type);
}

static void check_loop_body(Checker *c, Node **body, bool is_open) {
    const Position outside = c->at;
    c->at.in_loop = true;
    c->at.in_open_loop |= is_open;
    check_block(c, body);
    c->at = outside;
}

static void check_repeat(Checker *c, Node *node) {
    if (node->statement == STATEMENT_REPEAT_DOWN_TO)
        may_use_people(c, node->repeat.limit->span);
    if (node->repeat.limit)
        check_as(c, node->repeat.limit, TYPE_INT);
    check_loop_body(c, &node->repeat.body, node->statement != STATEMENT_REPEAT_TIMES);
}

static void check_for(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    check_loop_heading(c, node);
    check_loop_body(c, &node->loop.body, false);
    c->at.scope = scope;
}

static void check_require(Checker *c, const Node *node) {
    if (!refuse_in_function(c, node, "`require`") && c->checked->rule.kind != KIND_PUZZLE)
        fault_help(
            mistake(c, node->span, "only a puzzle has `require`, and this rule has no `choose`"),
            "to end the run early, write `if not (...) { stop }`");
    check_as(c, node->operand, TYPE_INT);
}

/* The lines that stand apart from the run are checked elsewhere. */
static void check_top_level(Checker *c, const Node *node) {
    if (c->at.depth > 0 || c->function)
        fault_help(mistake(c, node->span, "this line cannot stand inside a block"),
                   node->kind == NODE_SHOW
                       ? "move it out, or write `print` to see values along the way"
                       : "move it out of the braces");
}

static void check_statement(Checker *c, Node *node) {
    switch (node->kind) {
    case DECLARATION_KINDS:
        check_top_level(c, node);
        break;
    case NODE_LET:
    case NODE_EACH_HAS:
        check_let(c, node);
        break;
    case NODE_ASSIGN:
        check_expression(c, node->assignment.value);
        check_target(c, node->assignment.target, node->assignment.value);
        break;
    case NODE_SEAT:
        check_seating(c, node);
        break;
    case NODE_ACTION:
        check_action(c, node);
        break;
    case NODE_REMOVE_EACH:
        check_remove_each(c, node);
        break;
    case NODE_IF:
        check_as(c, node->branch.condition, TYPE_INT);
        check_block(c, &node->branch.then);
        check_block(c, &node->branch.otherwise);
        break;
    case NODE_REPEAT:
        check_repeat(c, node);
        break;
    case NODE_FOR:
        check_for(c, node);
        break;
    case NODE_BREAK:
        if (!c->at.in_loop)
            fault_help(mistake(c, node->span, "this `break` is in no loop"),
                       "to end the run, write `stop`");
        break;
    case NODE_STOP:
        c->checked->rule.stops |= !refuse_in_function(c, node, "`stop`");
        break;
    case NODE_RETURN:
        check_return(c, node);
        break;
    case NODE_PRINT:
        refuse_in_function(c, node, "`print`");
        c->at.in_print = true;
        NODE_EDIT_EACH (item, node->items)
            check_expression(c, item);
        c->at.in_print = false;
        break;
    case NODE_REQUIRE:
        check_require(c, node);
        break;
    case NODE_CHOICE:
        check_choice(c, node);
        break;
    case EXPRESSION_KINDS:
    case PART_KINDS:
        break;
    }
}

Node *check_statements(Checker *c, Node *first) {
    Node **link = &first;
    while (*link) {
        check_statement(c, *link);
        if (node_is_declaration(*link))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    return first;
}

void check_block(Checker *c, Node **first) {
    const Position outside = c->at;
    c->at.block = c->at.scope;
    c->at.depth++;
    *first = check_statements(c, *first);
    c->at = outside;
}
