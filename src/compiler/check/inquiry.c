/* A question within a question. Its bindings are checked as loops of the outer question. Its value
 * and its `where` are checked with the whole rule once more, as a question of their own. */
#include "compiler/check/checker.h"

/* The values that cross from the outer run to the inner. */
typedef struct {
    Inputs inputs;
    Node **end; /* of the node's list of them */
} Handover;

static bool is_given(const Handover *handover, const char *name, bool as_binding) {
    VEC_EACH (const Input, input, handover->inputs)
        if (strcmp(input->name, name) == 0 && (input->binds || !as_binding))
            return true;
    return false;
}

static void hand_over(Checker *c, Handover *handover, const Symbol *symbol, bool binds,
                      const Node *delegated) {
    const bool swept = delegated && node_symbol(delegated->definition.name) == symbol;
    const Type type =
        swept ? type_with_cell(delegated->definition.value->type,
                               symbol->value.type == TYPE_WORD ? TYPE_INT
                                                               : type_of_cell(symbol->value.type))
              : symbol->value.type;
    VEC_PUSH(handover->inputs, (Input){symbol->name, symbol->span, type, binds, swept,
                                       symbol->dealt, symbol->value.type == TYPE_WORD});
    *handover->end =
        new_node(c, (Node){NODE_NAME, .span = symbol->span, .type = type,
                           .name = {symbol->name, c->checked->symbols.items[symbol->number]}});
    handover->end = &(*handover->end)->next;
}

/* The inner run gets every binding that is in force, and those names of comprehensions and helpers
 * that its question uses. */
static Inputs gather_inputs(Checker *c, Node *node, const Question *question,
                            const Node *delegated) {
    Handover handover = {.end = &node->inquiry.inputs};
    for (const Symbol *symbol = c->at.scope; symbol; symbol = symbol->outer)
        if (symbol->kind == SYMBOL_LOOP && !symbol->hidden &&
            !is_given(&handover, symbol->name, symbol->binds) &&
            (symbol->binds || is_written_in_question(question, symbol->name)))
            hand_over(c, &handover, symbol, symbol->binds, delegated);
    VEC_EACH (const Assignment, assignment, c->checked->question.assignments) {
        const Symbol *symbol = assignment->symbol;
        if (assignment->is_binding && !symbol->hidden && !is_given(&handover, symbol->name, true) &&
            (symbol->kind != SYMBOL_HELPER || is_written_in_question(question, symbol->name)))
            hand_over(c, &handover, symbol, true, NULL);
    }
    return handover.inputs;
}

/* The last binding that is swept, if those after it have no use for it; or NULL. */
static const Node *find_delegated(const Node *bindings) {
    const Node *last = NULL;
    NODE_EACH (binding, bindings)
        last = binding->definition.swept ? binding : last;
    const Symbol *symbol = last ? node_symbol(last->definition.name) : NULL;
    NODE_EACH (later, last ? last->next : NULL)
        if (node_uses(later->definition.value, symbol) ||
            strcmp(later->definition.name->name.text, symbol->name) == 0)
            return NULL;
    return last;
}

static void check_inner_first(Checker *c, const Node *node) {
    Node *first = node->inquiry.first;
    check_as(c, first, TYPE_INT);
    bool varies = false;
    NODE_EACH (binding, node->inquiry.bindings) {
        varies |= binding->definition.swept;
        if (varies && node_uses(first, node_symbol(binding->definition.name)))
            fault_help(mistake(c, first->span,
                               "this is worked out once, before the sweep, so it cannot use `%s`",
                               binding->definition.name->name.text),
                       "give `first` a number, and keep rows with `where`");
    }
}

static void check_inner_bindings(Checker *c, Node *node, const Question *question, Inner *inner) {
    size_t sweeps = 0;
    node->inquiry.bindings = spread_bindings(c, node->inquiry.bindings);
    NODE_EDIT_EACH (binding, node->inquiry.bindings) {
        const Type type = check_bound_value(c, binding);
        check_binding_order(c, node->inquiry.bindings, binding);
        check_helper(c, binding, question);
        Symbol *symbol = declare(c, binding->definition.name, SYMBOL_LOOP, type);
        symbol->binds = true;
        symbol->dealt = binding->definition.dealt;
        symbol->hidden = binding->definition.hidden;
        sweeps += binding->definition.swept;
        inner->is_search |= node_is_open_range(binding->definition.value);
    }
    const Node *first = node->inquiry.first;
    if (first)
        check_inner_first(c, node);
    const bool wants_one = !first || (first->kind == NODE_NUMBER && first->number.value == 1);
    inner->is_single = sweeps == 0 || (sweeps == 1 && inner->is_search && wants_one);
    inner->delegated = find_delegated(node->inquiry.bindings);
}

/* Returns the type of one row's value. */
static Type check_inner_run(Checker *c, Node *node, const Question *question, Inner *inner) {
    Inputs inputs = gather_inputs(c, node, question, inner->delegated);
    Checker other = {NULL,
                     c->context,
                     c->faults,
                     .rule = c->rule,
                     question,
                     .hints = c->hints,
                     &inputs,
                     c->nesting,
                     .at.exact = c->at.exact};
    other.checked = inner->checked = mem_alloc(1, sizeof(Checked));
    other.checked->library = c->checked->library;
    check_pass(&other);
    VEC_FREE(inputs);
    if (other.latest.status != STATUS_DONE)
        c->latest = other.latest;
    VEC_EACH (const Fault, warning, other.checked->warnings)
        VEC_PUSH(c->checked->warnings, *warning);
    Node value = *VEC_LAST(other.checked->question.columns).value;
    return require_type(c, &value, type_with_cell(value.type, TYPE_ANY)) ? value.type
                                                                         : TYPE_UNKNOWN;
}

Type check_inquiry(Checker *c, Node *node) {
    enum { COST_OF_A_PASS = 100 };
    const uint32_t nesting = c->nesting;
    if (c->at.phase != PHASE_QUESTION) {
        fault_help(mistake(c, node->span,
                           "this would run the rule again, which only the values and the `where` "
                           "of a question can do"),
                   "to go through a list, write `for x in LIST`");
        return TYPE_UNKNOWN;
    }
    if (!may_nest(c, node->span, COST_OF_A_PASS))
        return TYPE_UNKNOWN;
    Inner *inner = arena_alloc(&c->checked->tree.arena, sizeof *inner);
    inner->number = (uint32_t)c->checked->inners.count;
    VEC_PUSH(c->checked->inners, inner);
    const Question question = {node->inquiry.value, .filters = {node->inquiry.where}};
    const Question whole = {node->inquiry.value, .filters = {node->inquiry.where},
                            node->inquiry.first};
    const Position outside = c->at;
    c->at.exact = false;
    check_inner_bindings(c, node, &whole, inner);
    c->at.exact = outside.exact;
    const Type type = check_inner_run(c, node, &question, inner);
    c->at = outside;
    c->nesting = nesting;
    node->inquiry.value = node->inquiry.where = NULL;
    node->inquiry.inner = inner;
    return inner->is_single ? type : type_of_list(type);
}
