/* Names and calls as terms: variables, what is known of the people, and built-ins. */
#include "algebra/symbolic.h"

const Term *sketch_has(Sketch *sketch, const Symbolic *list, const Term *entry) {
    Algebra *algebra = sketch->algebra;
    const Term *found = term_truth(algebra, false);
    for (size_t i = 0; list->size && i < list->count; i++)
        found = term_or(algebra, found,
                        term_and(algebra, term_at_least(algebra, list->size, (Small)i + 1),
                                 term_of(algebra, TERM_EQUAL, list->entries[i], entry)));
    return found;
}

const Term *sketch_entry(Sketch *sketch, const Symbolic *list, const Term *index) {
    Algebra *algebra = sketch->algebra;
    if (!list->size)
        return sketch_refuse(sketch, NOWHERE, "a number has no entries");
    sketch_need(sketch, term_between_1_and(algebra, index, list->size));
    const Term *entry = list->count ? list->entries[0] : index;
    for (size_t i = 1; i < list->count; i++)
        entry =
            term_if(algebra, term_of(algebra, TERM_EQUAL, index, term_small(algebra, (Small)i + 1)),
                    list->entries[i], entry);
    return entry;
}

Symbolic sketch_name(Sketch *sketch, const Node *node) {
    Algebra *algebra = sketch->algebra;
    const Symbolic *known = node->name.symbol ? &sketch->values[node->name.symbol->number] : NULL,
                   *survivors = sketch->survivors;
    if (known && (known->count || known->size))
        return *known;
    if (node_is_builtin(node, BUILTIN_true) || node_is_builtin(node, BUILTIN_false))
        return symbolic_number(term_small(algebra, node_is_builtin(node, BUILTIN_true)));
    if (sketch->alive && node_is_builtin(node, BUILTIN_alive))
        return symbolic_number(sketch->alive);
    if (sketch->here && node_is_builtin(node, BUILTIN_here))
        return symbolic_number(sketch->here);
    if (sketch->alive && sketch->seated && node_is_builtin(node, BUILTIN_removed))
        return symbolic_number(term_of(algebra, TERM_SUBTRACT, sketch->seated, sketch->alive));
    if (sketch->last_out && node_is_builtin(node, BUILTIN_last_out))
        return symbolic_number(sketch->last_out);
    if (sketch->rounds && node_is_builtin(node, BUILTIN_round))
        return symbolic_number(sketch->rounds);
    if (survivors && node_is_builtin(node, BUILTIN_survivors))
        return *survivors;
    if (survivors && node_is_builtin(node, BUILTIN_survivor)) {
        sketch_need(sketch, term_of(algebra, TERM_EQUAL, survivors->size, term_small(algebra, 1)));
        return symbolic_number(survivors->entries[0]);
    }
    return symbolic_number(
        sketch_refuse(sketch, node->span,
                      sketch->round ? "a pass may depend only on how many are in, and on constants"
                                    : "the recurrence does not tell what this is"));
}

static const Term *combine(Algebra *algebra, BuiltinId id, const Term *a, const Term *b) {
    return id == BUILTIN_sum ? term_of(algebra, TERM_ADD, a, b)
                             : (id == BUILTIN_min ? term_min : term_max)(algebra, a, b);
}

static const Term *fold(Sketch *sketch, const Node *node, BuiltinId id) {
    Algebra *algebra = sketch->algebra;
    const Node *first = node->call.arguments;
    if (first->next || first->type == TYPE_INT) {
        const Term *total = sketch_number(sketch, first);
        NODE_EACH (argument, first->next)
            total = combine(algebra, id, total, sketch_number(sketch, argument));
        return total;
    }
    const Symbolic list = sketch_value(sketch, first);
    const Term *total = id == BUILTIN_sum ? term_small(algebra, 0)
                                          : sketch_entry(sketch, &list, term_small(algebra, 1));
    for (size_t i = 0; list.size && i < list.count; i++)
        total = term_if(algebra, term_at_least(algebra, list.size, (Small)i + 1),
                        combine(algebra, id, total, list.entries[i]), total);
    return total;
}

static const Term *call_builtin(Sketch *sketch, const Node *node) {
    Algebra *algebra = sketch->algebra;
    const BuiltinId id = node->call.builtin->id;
    const Node *first = node->call.arguments;
    const Term *zero = term_small(algebra, 0);
    if (id == BUILTIN_min || id == BUILTIN_max || id == BUILTIN_sum)
        return fold(sketch, node, id);
    if (id == BUILTIN_abs) {
        const Term *x = sketch_number(sketch, first);
        return term_max(algebra, x, term_of(algebra, TERM_SUBTRACT, zero, x));
    }
    if (id == BUILTIN_size || id == BUILTIN_last) {
        const Symbolic list = sketch_value(sketch, first);
        return !list.size           ? sketch_refuse(sketch, first->span, "this is no list")
               : id == BUILTIN_size ? list.size
                                    : sketch_entry(sketch, &list, list.size);
    }
    if (id == BUILTIN_survives && sketch->survivors)
        return term_if(algebra, sketch_has(sketch, sketch->survivors, sketch_number(sketch, first)),
                       term_small(algebra, 1), zero);
    const Term *base = id == BUILTIN_ilog ? sketch_number(sketch, first->next) : zero;
    if (!int_less(INT(1), &base->value) || int_less(INT(TERM_MOST_BASE), &base->value))
        return sketch_refuse(sketch, node->span,
                             "this is beyond the arithmetic that proofs can use");
    const Term *x = sketch_number(sketch, first);
    sketch_need(sketch, term_at_least(algebra, x, 1));
    return term_of(algebra, TERM_ILOG, base, x);
}

Symbolic sketch_call(Sketch *sketch, const Node *node) {
    if (node->call.instance)
        return sketch_call_function(sketch, node);
    return symbolic_number(
        node->call.builtin
            ? call_builtin(sketch, node)
            : sketch_refuse(sketch, node->span, "nothing can be known of a Lua function"));
}

/* Someone has gone out if fewer are in than when the pass, or else the run, began. */
static const Term *someone_has_left(Sketch *sketch, Span span) {
    const Term *began =
        sketch->round ? term_unknown(sketch->algebra, "m", NULL, NULL) : sketch->seated;
    if (!began)
        sketch_refuse(sketch, span, "nobody may have gone out yet");
    return term_less(sketch->algebra, sketch->alive, began ? began : sketch->alive);
}

/* Only the errors of a printed value matter, so it may be of a kind that has no term. */
static void print_items(Sketch *sketch, const Node *first) {
    Algebra *algebra = sketch->algebra;
    NODE_EACH (item, first) {
        const bool is_total =
            item->kind == NODE_TEXT || node_symbol(item) || node_is_builtin(item, BUILTIN_round) ||
            node_is_builtin(item, BUILTIN_removed) || node_is_builtin(item, BUILTIN_survivors) ||
            node_is_builtin(item, BUILTIN_order);
        if (item->kind == NODE_LIST)
            print_items(sketch, item->items);
        else if (node_is_builtin(item, BUILTIN_current) || node_is_builtin(item, BUILTIN_here))
            sketch_need(sketch, term_at_least(algebra, sketch->alive, 1));
        else if (node_is_builtin(item, BUILTIN_last_out) && !sketch->last_out)
            sketch_need(sketch, someone_has_left(sketch, item->span));
        else if (!is_total)
            sketch_value(sketch, item);
    }
}

void sketch_print(Sketch *sketch, const Node *statement) {
    print_items(sketch, statement->items);
}
