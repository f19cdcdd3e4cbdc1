/* The types of lists, ranges, comprehensions and entries. */
#include "compiler/check/checker.h"

Type check_joined(Checker *c, Node *first) {
    Type entry = TYPE_OPEN;
    bool unknown = false;
    NODE_EDIT_EACH (item, first) {
        const Type type = check_expression(c, item);
        unknown |= type == TYPE_UNKNOWN;
        if (type != TYPE_UNKNOWN)
            entry = type_of_entry(common_type(c, type_with_entry(type, entry), item));
    }
    return unknown && entry == TYPE_OPEN ? TYPE_UNKNOWN : LIST_OF(entry);
}

Type check_mixed(Checker *c, Node *first) {
    Type entry = TYPE_OPEN;
    NODE_EDIT_EACH (item, first) {
        const Type type = item->kind == NODE_LIST ? item->type = check_mixed(c, item->items)
                                                  : check_expression(c, item);
        if (require_type(c, item, type_with_entry(type, TYPE_ANY)) &&
            type_of_entry(type) != TYPE_OPEN)
            entry = entry == TYPE_OPEN || entry == type_of_entry(type) ? type_of_entry(type)
                                                                       : TYPE_RATIO;
    }
    return LIST_OF(entry);
}

void check_loop_heading(Checker *c, Node *loop) {
    const Type type = check_series(c, loop->loop.list);
    declare(c, loop->loop.name, SYMBOL_LOOP,
            type_is_family(type) ? type_of_list(type)
            : require_type(c, loop->loop.list, LIST_OF(TYPE_ANY))
                ? type_made_whole(type_of_entry(type))
                : TYPE_UNKNOWN);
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

Type check_comprehension(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    NODE_EDIT_EACH (clause, node->comprehension.clauses) {
        if (clause->kind == NODE_GENERATOR)
            check_loop_heading(c, clause);
        else
            check_as(c, clause->operand, TYPE_INT);
    }
    const Type type = check_joined(c, node->comprehension.value);
    c->at.scope = scope;
    NODE_EACH (clause, node->comprehension.clauses)
        if (clause->kind == NODE_GENERATOR && c->at.phase == PHASE_QUESTION)
            warn_of_idle_name(c, node, clause);
    return type;
}

Type check_range(Checker *c, Node *node) {
    Node *const parts[] = {node->range.first, node->range.last, node->range.step};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            check_as(c, parts[i], TYPE_INT);
    return node->type = TYPE_LIST;
}

Type check_entry(Checker *c, Node *node) {
    Node *list = node->entry.list, *index = node->entry.index;
    const bool is_list = check_as(c, list, LIST_OF(TYPE_ANY));
    const Type type =
        node_is_open_range(index) ? check_range(c, index) : check_expression(c, index);
    if (is_list && node_is_by_label(list))
        require_label(c, index, type_has_entries(type));
    else if (is_list || type == TYPE_WORD)
        require_type(c, index, type_has_entries(type) ? TYPE_LIST : TYPE_INT);
    if (!is_list || type == TYPE_UNKNOWN)
        return TYPE_UNKNOWN;
    return type_has_entries(type) ? list->type : type_of_entry(list->type);
}
