/* Expressions as terms: operators, conditions and short lists. */
#include "compiler/algebra/symbolic.h"

Executor exec_open(Algebra *algebra, const Checked *checked, Fault *obstacle) {
    const Term *always = term_truth(algebra, true);
    return (Executor){
        algebra, checked, obstacle,   mem_alloc(checked->symbols.count, sizeof(Symbolic)),
        always,  always,  .period = 1};
}

Executor exec_copy(const Executor *exec) {
    Executor copy = *exec;
    copy.values = mem_duplicate(exec->values, exec->checked->symbols.count * sizeof *copy.values);
    return copy;
}

const Term *exec_refuse(Executor *exec, Span span, const char *reason) {
    if (!exec_is_blocked(exec))
        fault_set(exec->obstacle, STATUS_UNKNOWN, span, "%s", reason);
    return term_small(exec->algebra, 1);
}

void exec_need(Executor *exec, const Term *condition) {
    exec->needs =
        term_and(exec->algebra, exec->needs, term_implies(exec->algebra, exec->guard, condition));
}

const Term *exec_number(Executor *exec, const Node *node) {
    const Symbolic value = exec_value(exec, node);
    return value.size ? exec_refuse(exec, node->span, "a list is of no use here")
                      : value.entries[0];
}

const Term *exec_divide(Executor *exec, const Term *a, const Term *b, bool rounds_up) {
    Algebra *algebra = exec->algebra;
    const Term *zero = term_small(algebra, 0);
    if (!rounds_up)
        return term_of(algebra, TERM_DIVIDE, a, b);
    if (fmpz_sgn(&b->value) > 0)
        return term_of(algebra, TERM_DIVIDE,
                       term_plus(algebra, term_of(algebra, TERM_ADD, a, b), -1), b);
    return term_of(algebra, TERM_SUBTRACT, zero,
                   term_of(algebra, TERM_DIVIDE, term_of(algebra, TERM_SUBTRACT, zero, a), b));
}

static const Term *power(Executor *exec, const Node *node, const Term *base, const Term *exponent) {
    exec_need(exec, term_at_least(exec->algebra, exponent, 0));
    const Term *result = term_of(exec->algebra, TERM_POWER, base, exponent);
    if (term_is_constant(result) ||
        (int_less(INT(1), &base->value) && !int_less(INT(TERM_MOST_BASE), &base->value)))
        return result;
    return exec_refuse(exec, node->span, "the base of a power must be a constant from 2 to 1000");
}

/* The number of the pass may be used only for a remainder, which comes round again. */
static const Term *remainder_of_round(Executor *exec, const Node *node) {
    enum { MOST_PERIOD = 12 };
    const Term *divisor = exec_number(exec, node->arithmetic.right);
    if (!int_counts_to(&divisor->value, INT(MOST_PERIOD)))
        return exec_refuse(exec, node->span, "this differs from pass to pass");
    for (const Small before = exec->period; exec->period % divisor->value != 0;)
        exec->period += before;
    return term_small(exec->algebra, exec->round % divisor->value);
}

static const Term *arithmetic(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const Arithmetic operation = node->arithmetic.operation;
    if (exec->round && operation == ARITHMETIC_MODULO &&
        node_is_builtin(node->arithmetic.left, BUILTIN_round))
        return remainder_of_round(exec, node);
    const Term *a = exec_number(exec, node->arithmetic.left),
               *b = exec_number(exec, node->arithmetic.right);
    if (operation == ARITHMETIC_POWER)
        return power(exec, node, a, b);
    if (operation == ARITHMETIC_ADD || operation == ARITHMETIC_SUBTRACT ||
        operation == ARITHMETIC_MULTIPLY)
        return term_of(algebra,
                       operation == ARITHMETIC_ADD        ? TERM_ADD
                       : operation == ARITHMETIC_SUBTRACT ? TERM_SUBTRACT
                                                          : TERM_MULTIPLY,
                       a, b);
    exec_need(exec, term_not(algebra, term_of(algebra, TERM_EQUAL, b, term_small(algebra, 0))));
    return operation == ARITHMETIC_MODULO
               ? term_of(algebra, TERM_MODULO, a, b)
               : exec_divide(exec, a, b, operation == ARITHMETIC_DIVIDE_UP);
}

const Term *symbolic_equal(Algebra *algebra, const Symbolic *a, const Symbolic *b) {
    const Term *one = term_small(algebra, 1), *size = a->size ? a->size : one,
               *equal = term_of(algebra, TERM_EQUAL, size, b->size ? b->size : one);
    for (size_t i = 0; i < a->count && i < b->count; i++)
        equal = term_and(algebra, equal,
                         term_implies(algebra, term_at_least(algebra, size, (Small)i + 1),
                                      term_of(algebra, TERM_EQUAL, a->entries[i], b->entries[i])));
    return equal;
}

const Term *symbolic_compare(Algebra *algebra, Comparison kind, const Symbolic *a,
                             const Symbolic *b) {
    const Term *holds = comparison_is_equality(kind) ? symbolic_equal(algebra, a, b)
                        : kind >= COMPARE_GREATER
                            ? term_less(algebra, b->entries[0], a->entries[0])
                            : term_less(algebra, a->entries[0], b->entries[0]);
    return kind == COMPARE_EQUAL || kind == COMPARE_LESS || kind == COMPARE_GREATER
               ? holds
               : term_not(algebra, holds);
}

/* A later link of a chain is taken to be always worked out, which is exact only if it cannot fail.
 */
static const Term *comparison(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const Term *all = term_truth(algebra, true);
    Symbolic left = exec_value(exec, node->comparison.first);
    NODE_EACH (link, node->comparison.links) {
        const Term *needs = exec->needs;
        const Symbolic right = exec_value(exec, link->link.right);
        if (link != node->comparison.links && exec->needs != needs)
            exec_refuse(exec, link->span, "join this comparison to the one before with `and`");
        all =
            term_and(algebra, all, symbolic_compare(algebra, link->link.comparison, &left, &right));
        left = right;
    }
    return all;
}

static const Term *membership(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const Term *entry = exec_number(exec, node->membership.item);
    const Node *list = node->membership.list;
    if (list->kind == NODE_RANGE && list->range.last && !list->range.step) {
        const Term *first = exec_number(exec, list->range.first),
                   *last = exec_number(exec, list->range.last);
        return term_and(algebra, term_of(algebra, TERM_AT_MOST, first, entry),
                        term_of(algebra, TERM_AT_MOST, entry, last));
    }
    const Symbolic value = exec_value(exec, list);
    if (!value.size)
        exec_refuse(exec, list->span, "this is no list");
    return exec_has(exec, &value, entry);
}

const Term *exec_truth(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    if (node->kind == NODE_COMPARISON)
        return comparison(exec, node);
    if (node->kind == NODE_IN)
        return membership(exec, node);
    if (node->kind == NODE_NOT)
        return term_not(algebra, exec_truth(exec, node->operand));
    if (node->kind != NODE_AND && node->kind != NODE_OR)
        return term_not(
            algebra, term_of(algebra, TERM_EQUAL, exec_number(exec, node), term_small(algebra, 0)));
    const Term *outside = exec->guard, *left = exec_truth(exec, node->logic.left);
    exec->guard =
        term_and(algebra, outside, node->kind == NODE_AND ? left : term_not(algebra, left));
    const Term *right = exec_truth(exec, node->logic.right);
    exec->guard = outside;
    return (node->kind == NODE_AND ? term_and : term_or)(algebra, left, right);
}

Symbolic exec_either(Executor *exec, const Node *node, const Term *condition, const Symbolic *then,
                     const Symbolic *otherwise) {
    Algebra *algebra = exec->algebra;
    if (!then->size != !otherwise->size)
        return symbolic_number(exec_refuse(exec, node->span, "this is a list or a number"));
    Symbolic result = then->count > otherwise->count ? *then : *otherwise;
    result.size = then->size ? term_if(algebra, condition, then->size, otherwise->size) : NULL;
    for (size_t i = 0; i < then->count && i < otherwise->count; i++)
        result.entries[i] = term_if(algebra, condition, then->entries[i], otherwise->entries[i]);
    return result;
}

static Symbolic conditional(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const Term *outside = exec->guard, *condition = exec_truth(exec, node->branch.condition);
    exec->guard = term_and(algebra, outside, condition);
    const Symbolic then = exec_value(exec, node->branch.then);
    exec->guard = term_and(algebra, outside, term_not(algebra, condition));
    const Symbolic otherwise = exec_value(exec, node->branch.otherwise);
    exec->guard = outside;
    return exec_either(exec, node, condition, &then, &otherwise);
}

static Symbolic list_of(Executor *exec, const Node *first) {
    Symbolic list = {0};
    NODE_EACH (item, first) {
        if (list.count == MOST_ENTRIES)
            return symbolic_number(exec_refuse(exec, item->span, "this list is too long"));
        list.entries[list.count++] = exec_number(exec, item);
    }
    list.size = term_small(exec->algebra, (Small)list.count);
    return list;
}

/* `order[a..b]`, where the difference is a small constant. */
static Symbolic slice_of_order(Executor *exec, const Node *name, const Node *range) {
    Algebra *algebra = exec->algebra;
    const bool is_plain = range->range.last && !range->range.step;
    const Term *first = exec_number(exec, range->range.first),
               *more = is_plain
                           ? term_simplify(
                                 algebra,
                                 term_minus(algebra, exec_number(exec, range->range.last), first))
                           : NULL;
    if (!more || !term_is_constant(more) || more->value < 0 || more->value >= MOST_ENTRIES)
        return symbolic_number(
            exec_refuse(exec, range->span, "this must have a fixed length, up to 8"));
    Symbolic list = {term_plus(algebra, more, 1)};
    for (; (Small)list.count <= more->value; list.count++)
        list.entries[list.count] =
            exec->look_back(exec, name, term_plus(algebra, first, (Small)list.count));
    return list;
}

static Symbolic entry_of(Executor *exec, const Node *node) {
    const Node *name = node->entry.list, *index = node->entry.index;
    const bool is_order = node_is_builtin(name, BUILTIN_order);
    if (exec->look_back && is_order && index->kind == NODE_RANGE)
        return slice_of_order(exec, name, index);
    if (exec->look_back && (is_order || node_is_builtin(name, BUILTIN_when)))
        return symbolic_number(exec->look_back(exec, name, exec_number(exec, index)));
    if (node_is_by_label(name))
        return symbolic_number(exec_refuse(exec, node->span, "this depends on who is who"));
    const Symbolic list = exec_value(exec, name);
    return symbolic_number(exec_entry(exec, &list, exec_number(exec, index)));
}

Symbolic exec_value(Executor *exec, const Node *node) {
    Algebra *algebra = exec->algebra;
    const NodeKind kind = node->kind;
    if (exec_is_blocked(exec) || (node->type != TYPE_INT && node->type != TYPE_LIST))
        return symbolic_number(exec_refuse(
            exec, node->span, "only integers, and short lists of them, can be reasoned about"));
    if (kind == NODE_NAME)
        return exec_name(exec, node);
    if (kind == NODE_CALL)
        return exec_call(exec, node);
    if (kind == NODE_LIST)
        return list_of(exec, node->items);
    if (kind == NODE_ENTRY)
        return entry_of(exec, node);
    if (kind == NODE_CONDITIONAL)
        return conditional(exec, node);
    if (kind == NODE_INQUIRY && exec->inquire)
        return exec->inquire(exec, node);
    if (kind == NODE_COMPARISON || kind == NODE_IN || kind == NODE_NOT || kind == NODE_AND ||
        kind == NODE_OR)
        return symbolic_number(term_if(algebra, exec_truth(exec, node), term_small(algebra, 1),
                                       term_small(algebra, 0)));
    return symbolic_number(
        kind == NODE_NUMBER       ? term_number(algebra, &node->number.value)
        : kind == NODE_ARITHMETIC ? arithmetic(exec, node)

        : kind == NODE_NEGATE
            ? term_of(algebra, TERM_SUBTRACT, term_small(algebra, 0),
                      exec_number(exec, node->operand))
            : exec_refuse(exec, node->span, "this is beyond the arithmetic that proofs can use"));
}

void exec_store(Executor *exec, const Node *statement) {
    const bool is_new = statement->kind == NODE_LET;
    const Node *target = is_new ? statement->definition.name : statement->assignment.target,
               *value = is_new ? statement->definition.value : statement->assignment.value;
    const Symbol *symbol = node_symbol(target);
    if (symbol && is_new && symbol->value.type == TYPE_LIST) {
        exec->values[symbol->number] = exec_value(exec, value);
        return;
    }
    if (!symbol || symbol->value.type != TYPE_INT) {
        exec_refuse(exec, target->span, "a list that changes cannot be followed");
        return;
    }
    const Term *now = exec_number(exec, value);
    if (!is_new && !term_is(exec->guard, 1))
        now = term_if(exec->algebra, exec->guard, now, exec_number(exec, target));
    exec->values[symbol->number] = symbolic_number(now);
}
