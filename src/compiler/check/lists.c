/* The types of lists, ranges, comprehensions and entries. */
#include "compiler/check/checker.h"

Type require_series(Checker *c, Node *node) {
    return type_is_table(node->type) || require_type(c, node, ANY_LIST) ? node->type : TYPE_UNKNOWN;
}

/* Where there are rows, an item that is no table must be a list. */
static Type join_types(Checker *c, Node *first, bool has_rows) {
    Type cell = TYPE_OPEN;
    bool unknown = false;
    NODE_EDIT_EACH (item, first) {
        const Type type = has_rows && !type_is_list(item->type) ? LIST_OF(cell)
                                                                : type_with_cell(item->type, cell);
        unknown |= item->type == TYPE_UNKNOWN;
        if (item->type != TYPE_UNKNOWN)
            cell = type_of_cell(common_type(c, type, item));
    }
    return unknown && cell == TYPE_OPEN ? TYPE_UNKNOWN
           : has_rows                   ? TABLE_OF(type_as_kept(cell))
                                        : LIST_OF(cell);
}

Type check_joined(Checker *c, Node *first) {
    bool has_rows = false;
    NODE_EDIT_EACH (item, first)
        has_rows |= type_is_table(check_expression(c, item));
    return join_types(c, first, has_rows);
}

Type check_table(Checker *c, Node *call) {
    Node *first = call->call.arguments;
    NODE_EDIT_EACH (row, first)
        check_expression(c, row);
    const bool gathers = first && first->kind == NODE_COMPREHENSION && !first->next &&
                         type_is_list(first->comprehension.value->type);
    const Type type = join_types(c, gathers ? first->comprehension.value : first, true);
    if (gathers)
        first->type = type;
    *call =
        (Node){NODE_LIST, .span = call->span, .id = call->id, .next = call->next, .items = first};
    return type;
}

Type check_mixed(Checker *c, Node *first) {
    Type entry = TYPE_OPEN;
    NODE_EDIT_EACH (item, first) {
        const Type type = item->kind == NODE_LIST ? item->type = check_mixed(c, item->items)
                                                  : check_expression(c, item);
        if (require_type(c, item, type_with_cell(type, TYPE_ANY)) &&
            type_of_cell(type) != TYPE_OPEN)
            entry =
                entry == TYPE_OPEN || entry == type_of_cell(type) ? type_of_cell(type) : TYPE_RATIO;
    }
    return LIST_OF(entry);
}

void check_loop_heading(Checker *c, Node *loop) {
    check_expression(c, loop->loop.list);
    declare(c, loop->loop.name, SYMBOL_LOOP,
            type_as_kept(type_of_item(require_series(c, loop->loop.list))));
}

/* In `sum(survivor for k in 1..n)` the rule is run once, which is hardly what was meant. */
static void warn_of_idle_name(Checker *c, const Node *comprehension, const Node *generator) {
    const Symbol *symbol = node_symbol(generator->loop.name);
    if (!symbol_find(params_scope(c), symbol->name) || nodes_use(generator->next, symbol) ||
        node_uses(comprehension->comprehension.value, symbol))
        return;
    Fault *warning = faults_add(
        &c->checked->warnings, symbol->span,
        "this `%s` hides the param, and is never used: the rule is not run again", symbol->name);
    warning->status = STATUS_DONE;
    fault_help(warning, "to run the rule for each value, write `for %s = %s`", symbol->name,
               quoted(c, generator->loop.list->span));
}

void check_clauses(Checker *c, const Node *node) {
    NODE_EDIT_EACH (clause, node->comprehension.clauses) {
        if (clause->kind == NODE_GENERATOR)
            check_loop_heading(c, clause);
        else
            check_as(c, clause->operand, TYPE_INT);
    }
}

Type check_comprehension(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    check_clauses(c, node);
    const Type type = check_joined(c, node->comprehension.value);
    c->at.scope = scope;
    NODE_EACH (clause, node->comprehension.clauses)
        if (clause->kind == NODE_GENERATOR && c->at.phase == PHASE_QUESTION)
            warn_of_idle_name(c, node, clause);
    return type;
}

Type check_range(Checker *c, Node *node) {
    Node *const parts[] = {node->range.first, node->range.last, node->range.step};
    node->type = TYPE_LIST;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i] && check_as(c, parts[i], TYPE_INT) && node->range.last &&
            type_has_fractions(parts[i]->type))
            node->type = TYPE_RATIOS;
    return node->type;
}

Type check_entry(Checker *c, Node *node) {
    Node *list = node->entry.list, *index = node->entry.index;
    check_expression(c, list);
    const bool is_list = require_series(c, list) != TYPE_UNKNOWN;
    const Type type =
        node_is_open_range(index) ? check_range(c, index) : check_expression(c, index);
    if (is_list && node_is_by_label(list))
        require_label(c, index, type_is_list(type));
    else if (is_list || type == TYPE_WORD)
        require_type(c, index, type_is_list(type) ? TYPE_LIST : TYPE_INT);
    if (!is_list || type == TYPE_UNKNOWN)
        return TYPE_UNKNOWN;
    return type_is_list(type) ? list->type : type_of_item(list->type);
}
