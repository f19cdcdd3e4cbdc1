/* Following a rule from its params to the head of its last loop. */
#include "theory/prove/recurrence.h"

#include <inttypes.h>

const Assignment *find_size(const Checked *checked, bool may_be_bound) {
    VEC_EACH (const Assignment, assignment, checked->question.assignments)
        if (checked->rule.body.seating && (may_be_bound || !assignment->is_binding) &&
            assignment->symbol->value.type == TYPE_INT &&
            node_uses(checked->rule.body.seating, assignment->symbol))
            return assignment;
    return NULL;
}

void exec_assign(Executor *exec, const Assignment *assignment, Buffer *opaque) {
    const bool was_blocked = exec_is_blocked(exec);
    const Term *needs = exec->needs;
    const Symbolic value = exec_value(exec, assignment->value);
    bool is_fixed = !was_blocked && exec_is_blocked(exec) && !assignment->swept;
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols)
        is_fixed &= !node_uses(assignment->value, *symbol) ||
                    symbolic_is_constant(&exec->values[(*symbol)->number]);
    if (is_fixed) {
        const Span span = assignment->value->span;
        buffer_printf(opaque, "<%p %" PRIu32, (const void *)span.source, span.start);
        VEC_EACH (Symbol *const, symbol, exec->checked->symbols)
            if (node_uses(assignment->value, *symbol))
                buffer_printf(opaque, " %" PRIu32,
                              exec->values[(*symbol)->number].entries[0]->number);
        buffer_text(opaque, ">\n");
        exec->obstacle->status = STATUS_DONE;
        exec->needs = needs;
    }
    exec->values[assignment->symbol->number] = is_fixed ? (Symbolic){0} : value;
}

Open open_row(Algebra *algebra, const Variables *variables) {
    Open open = {*variables};
    for (size_t i = 0; i < variables->count; i++)
        open.point.values[i] = variable_unknown(algebra, i);
    return open;
}

/* What follows is reached only if the value is in its range. */
static void enter_range(Opening *opening, Executor *exec, size_t index, const Node *range) {
    Algebra *algebra = exec->algebra;
    const Term *first = exec_number(exec, range->range.first),
               *last = range->range.last ? exec_number(exec, range->range.last) : NULL,
               *stride = range->range.step ? exec_number(exec, range->range.step)
                                           : term_small(algebra, 1);
    if (fmpz_sgn(&stride->value) <= 0)
        stride = exec_refuse(exec, range->span, "the range of a claim must rise by a constant");
    const Term **value = &opening->point.values[index];
    *value = *value ? *value : last ? last : first;
    const Term *is_in =
        term_and(algebra, term_at_most(algebra, first, *value),
                 last ? term_at_most(algebra, *value, last) : term_truth(algebra, true));
    if (!term_is(stride, 1))
        is_in = term_and(
            algebra, is_in,
            term_equal(algebra,
                       term_of(algebra, TERM_MODULO, term_minus(algebra, *value, first), stride),
                       term_small(algebra, 0)));
    exec->guard = term_and(algebra, exec->guard, is_in);
    opening->firsts.values[index] = first;
    opening->strides.values[index] = stride;
}

static void assign_all(Opening *opening, Executor *exec, const Open *open) {
    const Variables *variables = &open->variables;
    opening->point = open->point;
    VEC_EACH (const Assignment, assignment, exec->checked->question.assignments) {
        size_t i = 0;
        while (i < variables->count && (assignment->symbol != variables->items[i]->symbol ||
                                        assignment->is_binding != variables->items[i]->is_binding))
            i++;
        if (i < variables->count && assignment->swept)
            enter_range(opening, exec, i, assignment->value);
        if (i < variables->count)
            exec->values[assignment->symbol->number] = symbolic_number(opening->point.values[i]);
        else if (assignment->swept)
            exec_refuse(exec, assignment->span, "a recurrence needs one value for this");
        else
            exec_assign(exec, assignment, &opening->givens.opaque);
    }
    opening->is_row = exec->guard;
}

static void seat(Opening *opening, Executor *exec, const Node *people) {
    Algebra *algebra = exec->algebra;
    const bool is_range = people->kind == NODE_RANGE && !people->range.step;
    opening->first_label =
        is_range ? exec_number(exec, people->range.first) : term_small(algebra, 1);
    opening->seated = exec->seated = exec->alive = term_plus(
        algebra,
        term_of(algebra, TERM_SUBTRACT, exec_number(exec, is_range ? people->range.last : people),
                opening->first_label),
        1);
    exec_need(exec, term_at_least(algebra, exec->alive, 1));
}

/* Adds a line such as `k=3` or `steps=[2, 3]`, if the symbol has a fixed value. */
static void write_fixed(const Executor *exec, const Symbol *symbol, Buffer *out) {
    const Symbolic *value = &exec->values[symbol->number];
    if (!symbolic_is_fixed(value))
        return;
    buffer_printf(out, "%s=%s", symbol->name, value->size ? "[" : "");
    for (size_t i = 0; i < value->count; i++) {
        buffer_text(out, i ? ", " : "");
        int_write(out, &value->entries[i]->value);
    }
    buffer_text(out, value->size ? "]\n" : "\n");
}

static void list_params(Givens *givens, const Executor *exec) {
    const Body *body = &exec->checked->rule.body;
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols) {
        bool matters = !body->seating || !node_uses(body->seating, *symbol);
        NODE_EACH (node, body->statements)
            matters |= node != body->seating && node_uses(node, *symbol);
        if ((*symbol)->kind == SYMBOL_PARAM && matters)
            write_fixed(exec, *symbol, &givens->params);
    }
}

static void list_variables(Givens *givens, const Executor *exec, const Node *loop) {
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols) {
        const Symbolic *value = &exec->values[(*symbol)->number];
        if (!node_uses(loop, *symbol))
            continue;
        if ((*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level)
            write_fixed(exec, *symbol, &givens->variables);
        if ((*symbol)->kind != SYMBOL_PARAM || symbolic_is_fixed(value) ||
            (givens->spared &&
             !nodes_use(loop->kind == NODE_FOR ? loop->loop.body : loop->repeat.body, *symbol)))
            continue;
        for (size_t i = 0; i < value->count; i++)
            givens->steps = term_unknown(exec->algebra, "steps", value->entries[i], givens->steps);
    }
}

void givens_free(Givens *givens) {
    VEC_FREE(givens->params);
    VEC_FREE(givens->variables);
    VEC_FREE(givens->opaque);
}

/* The number of people, less the number of passes that a counted loop makes. NULL if that is not a
 * small constant. */
static const Term *count_spared(Executor *exec, const Node *loop) {
    enum { MOST_SPARED = 1000 };
    Algebra *algebra = exec->algebra;
    const Node *range = loop->kind == NODE_FOR ? loop->loop.list : NULL;
    if (range && (range->kind != NODE_RANGE || range->range.step))
        return NULL;
    const Term *last = exec_number(exec, range ? range->range.last : loop->repeat.limit),
               *first = range ? exec_number(exec, range->range.first) : term_small(algebra, 1),
               *passes = term_plus(algebra, term_of(algebra, TERM_SUBTRACT, last, first), 1),
               *spared = term_of(algebra, TERM_SUBTRACT, exec->alive, passes);
    exec_need(exec, term_at_least(algebra, passes, 0));
    return term_is_constant(spared) && spared->value >= 0 && spared->value <= MOST_SPARED ? spared
                                                                                          : NULL;
}

const Term *opening_phase(const Executor *exec, const Symbol *phase) {
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols)
        if (phase && (*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level &&
            (*symbol)->span.start == phase->span.start)
            return exec->values[(*symbol)->number].entries[0];
    return NULL;
}

/* The last statement that does more than set variables and print. */
static const Node *find_loop(const Node *first) {
    const Node *loop = first;
    NODE_EACH (node, first)
        if (node->effects.writes & ~(unsigned)(ASPECT_VARIABLES | ASPECT_OUTPUT))
            loop = node;
    return loop;
}

/* Leaves in the executor's `needs` the conditions under which the run comes to its loop. */
static void follow_statements(Opening *opening, Executor *exec, bool follows_pointer) {
    const Body *body = &exec->checked->rule.body;
    const Node *node = body->statements;
    if (node && !body->seating)
        exec_refuse(exec, node_heading(node), "the rule seats nobody");
    if (!node || !body->seating)
        return;
    exec->here = exec->facing = follows_pointer ? term_small(exec->algebra, 1) : NULL;
    Unwinding unwinding = undo_begin(exec, follows_pointer ? BY_PLACE : BY_PLACE | BY_POINTER,
                                     term_small(exec->algebra, 0));
    unwinding.leaver = leaving_time(exec->algebra);
    for (const Node *loop = find_loop(node); node != loop && !exec_is_blocked(exec);
         node = node->next) {
        if (node == body->seating)
            seat(opening, exec, node->operand);
        else if (node->kind == NODE_REPEAT)
            exec_refuse(exec, node_heading(loop),
                        "after the loop, a rule may only set variables and print");
        else
            undo_statement(&unwinding, node);
        unwinding.began = opening->seated;
    }
    if (loop_is_counted(node) && !exec_is_blocked(exec))
        opening->givens.spared = count_spared(exec, node);
    list_variables(&opening->givens, exec, node);
    if (loop_is_counted(node) ? !opening->givens.spared : node->kind != NODE_REPEAT)
        exec_refuse(exec, node_heading(node),
                    "the rule must end with a loop that goes on until few are left");
    opening->start = (Start){{exec->alive, exec->here, exec->facing}};
    const Term *below =
        term_plus(exec->algebra,
                  opening->first_label ? opening->first_label : term_small(exec->algebra, 1), -1);
    opening->before = term_of(exec->algebra, TERM_ADD, unwinding.before, below);
    opening->leaver = term_of(exec->algebra, TERM_ADD, unwinding.leaver, below);
    opening->loop = node;
    opening->frame = unwinding.frame;
    opening->acted = unwinding.acted;
}

void opening_follow(Opening *opening, Executor *exec, Open open, bool follows_pointer) {
    *opening = (Opening){0};
    assign_all(opening, exec, &open);
    list_params(&opening->givens, exec);
    const Term *guard = exec->guard, *needs = exec->needs;
    exec->guard = exec->needs = term_truth(exec->algebra, true);
    follow_statements(opening, exec, follows_pointer);
    opening->holds = exec->needs;
    exec->guard = guard;
    exec->needs = needs;
    exec->seated = NULL;
}
