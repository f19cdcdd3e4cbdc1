/* Names and calls as terms: variables, what is known of the people, and built-ins. */
#include "compiler/algebra/symbolic.h"

const Term *exec_has(Executor *exec, const Symbolic *list, const Term *entry) {
    Algebra *algebra = exec->algebra;
    const Term *found = term_truth(algebra, false);
    for (size_t i = 0; list->size && i < list->count; i++)
        found = term_or(algebra, found,
                        term_and(algebra, term_at_least(algebra, list->size, (Small)i + 1),
                                 term_of(algebra, TERM_EQUAL, list->entries[i], entry)));
    return found;
}

const Term *exec_entry(Executor *exec, const Symbolic *list, const Term *index) {
    Algebra *algebra = exec->algebra;
    if (!list->size)
        return exec_refuse(exec, NOWHERE, "a number has no entries");
    exec_need(exec, term_between_1_and(algebra, index, list->size));
    const Term *entry = list->count ? list->entries[0] : index;
    for (size_t i = 1; i < list->count; i++)
        entry =
            term_if(algebra, term_of(algebra, TERM_EQUAL, index, term_small(algebra, (Small)i + 1)),
                    list->entries[i], entry);
    return entry;
}

Symbolic exec_name(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const Symbolic *known = node->name.symbol ? &exec->values[node->name.symbol->number] : NULL,
                   *survivors = exec->survivors;
    if (known && (known->count || known->size))
        return *known;
    if (node_is_builtin(node, BUILTIN_true) || node_is_builtin(node, BUILTIN_false))
        return symbolic_number(term_small(algebra, node_is_builtin(node, BUILTIN_true)));
    if (exec->alive && node_is_builtin(node, BUILTIN_alive))
        return symbolic_number(exec->alive);
    if (exec->here && node_is_builtin(node, BUILTIN_here))
        return symbolic_number(exec->here);
    if (exec->alive && exec->seated && node_is_builtin(node, BUILTIN_removed))
        return symbolic_number(term_of(algebra, TERM_SUBTRACT, exec->seated, exec->alive));
    if (exec->look_back && node_is_builtin(node, BUILTIN_last_out))
        return symbolic_number(exec->look_back(exec, node, NULL));
    if (exec->rounds && node_is_builtin(node, BUILTIN_round))
        return symbolic_number(exec->rounds);
    if (survivors && node_is_builtin(node, BUILTIN_survivors))
        return *survivors;
    if (survivors && node_is_builtin(node, BUILTIN_survivor)) {
        exec_need(exec, term_of(algebra, TERM_EQUAL, survivors->size, term_small(algebra, 1)));
        return symbolic_number(survivors->entries[0]);
    }
    return symbolic_number(
        exec_refuse(exec, node->span,
                    exec->round ? "a pass may depend only on how many are in, and on constants"
                                : "the recurrence does not tell what this is"));
}

static const Term *combine(Algebra *algebra, BuiltinId id, const Term *a, const Term *b) {
    return id == BUILTIN_sum ? term_of(algebra, TERM_ADD, a, b)
                             : (id == BUILTIN_min ? term_min : term_max)(algebra, a, b);
}

static const Term *fold(Executor *exec, const Node *node, BuiltinId id) {
    Algebra *algebra = exec->algebra;
    const Node *first = node->call.arguments;
    if (first->next || first->type == TYPE_INT) {
        const Term *total = exec_number(exec, first);
        NODE_EACH (argument, first->next)
            total = combine(algebra, id, total, exec_number(exec, argument));
        return total;
    }
    const Symbolic list = exec_value(exec, first);
    const Term *total = id == BUILTIN_sum ? term_small(algebra, 0)
                                          : exec_entry(exec, &list, term_small(algebra, 1));
    for (size_t i = 0; list.size && i < list.count; i++)
        total = term_if(algebra, term_at_least(algebra, list.size, (Small)i + 1),
                        combine(algebra, id, total, list.entries[i]), total);
    return total;
}

static const Term *call_builtin(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const BuiltinId id = node->call.builtin->id;
    const Node *first = node->call.arguments;
    const Term *zero = term_small(algebra, 0);
    if (id == BUILTIN_min || id == BUILTIN_max || id == BUILTIN_sum)
        return fold(exec, node, id);
    if (id == BUILTIN_abs) {
        const Term *x = exec_number(exec, first);
        return term_max(algebra, x, term_of(algebra, TERM_SUBTRACT, zero, x));
    }
    if ((id == BUILTIN_size || id == BUILTIN_last) && exec->look_back &&
        node_is_builtin(first, BUILTIN_order))
        return id == BUILTIN_size ? exec->seated : exec->look_back(exec, first, exec->seated);
    if (id == BUILTIN_size || id == BUILTIN_last) {
        const Symbolic list = exec_value(exec, first);
        return !list.size           ? exec_refuse(exec, first->span, "this is no list")
               : id == BUILTIN_size ? list.size
                                    : exec_entry(exec, &list, list.size);
    }
    if (id == BUILTIN_survives && exec->survivors)
        return term_if(algebra, exec_has(exec, exec->survivors, exec_number(exec, first)),
                       term_small(algebra, 1), zero);
    const Term *base = id == BUILTIN_ilog ? exec_number(exec, first->next) : zero;
    if (!int_less(INT(1), &base->value) || int_less(INT(TERM_MOST_BASE), &base->value))
        return exec_refuse(exec, node->span, "this is beyond the arithmetic that proofs can use");
    const Term *x = exec_number(exec, first);
    exec_need(exec, term_at_least(algebra, x, 1));
    return term_of(algebra, TERM_ILOG, base, x);
}

Symbolic exec_call(Executor *exec, const Node *node) {
    if (node->call.instance)
        return exec_call_function(exec, node);
    return symbolic_number(
        node->call.builtin
            ? call_builtin(exec, node)
            : exec_refuse(exec, node->span, "nothing can be known of a Lua function"));
}

/* Someone has gone out if fewer are in than when the pass, or else the run, began. */
static const Term *someone_has_left(Executor *exec, Span span) {
    const Term *began = exec->round ? term_unknown(exec->algebra, "m", NULL, NULL) : exec->seated;
    if (!began)
        exec_refuse(exec, span, "nobody may have gone out yet");
    return term_less(exec->algebra, exec->alive, began ? began : exec->alive);
}

/* Only the errors of a printed value matter, so it may be of a kind that has no term. */
static void print_items(Executor *exec, const Node *first) {
    Algebra *algebra = exec->algebra;
    NODE_EACH (item, first) {
        const bool is_total =
            item->kind == NODE_TEXT || node_symbol(item) || node_is_builtin(item, BUILTIN_round) ||
            node_is_builtin(item, BUILTIN_removed) || node_is_builtin(item, BUILTIN_survivors) ||
            node_is_builtin(item, BUILTIN_order);
        if (item->kind == NODE_LIST)
            print_items(exec, item->items);
        else if (node_is_builtin(item, BUILTIN_current) || node_is_builtin(item, BUILTIN_here))
            exec_need(exec, term_at_least(algebra, exec->alive, 1));
        else if (node_is_builtin(item, BUILTIN_last_out) && !exec->look_back)
            exec_need(exec, someone_has_left(exec, item->span));
        else if (!is_total)
            exec_value(exec, item);
    }
}

void exec_print(Executor *exec, const Node *statement) {
    print_items(exec, statement->items);
}
