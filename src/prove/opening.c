/* Following a rule from its params to the head of its last loop. */
#include "prove/recurrence.h"

#include <inttypes.h>

void sketch_assign(Sketch *sketch, const Assignment *assignment, Buffer *opaque) {
    const bool was_blocked = sketch_is_blocked(sketch);
    const Term *needs = sketch->needs;
    const Symbolic value = sketch_value(sketch, assignment->value);
    bool is_fixed = !was_blocked && sketch_is_blocked(sketch) && !assignment->swept;
    VEC_EACH (Symbol *const, symbol, sketch->checked->symbols)
        is_fixed &= !node_uses(assignment->value, *symbol) ||
                    symbolic_is_constant(&sketch->values[(*symbol)->number]);
    if (is_fixed) {
        const Span span = assignment->value->span;
        buffer_printf(opaque, "<%p %" PRIu32, (const void *)span.source, span.start);
        VEC_EACH (Symbol *const, symbol, sketch->checked->symbols)
            if (node_uses(assignment->value, *symbol))
                buffer_printf(opaque, " %" PRIu32,
                              sketch->values[(*symbol)->number].entries[0]->number);
        buffer_text(opaque, ">\n");
        sketch->obstacle->status = STATUS_DONE;
        sketch->needs = needs;
    }
    sketch->values[assignment->symbol->number] = is_fixed ? (Symbolic){0} : value;
}

static void assign_all(Sketch *sketch, Open open, Buffer *opaque) {
    VEC_EACH (const Assignment, assignment, sketch->checked->question.assignments)
        if (open.assignment && assignment->symbol == open.assignment->symbol &&
            assignment->is_binding == open.assignment->is_binding)
            sketch->values[assignment->symbol->number] = symbolic_number(open.value);
        else if (assignment->swept)
            sketch_refuse(sketch, assignment->span, "a recurrence needs one value for this");
        else
            sketch_assign(sketch, assignment, opaque);
}

static void seat(Opening *opening, Sketch *sketch, const Node *people) {
    Algebra *algebra = sketch->algebra;
    const bool is_range = people->kind == NODE_RANGE && !people->range.step;
    opening->first_label =
        is_range ? sketch_number(sketch, people->range.first) : term_small(algebra, 1);
    opening->seated = sketch->seated = sketch->alive =
        term_plus(algebra,
                  term_of(algebra, TERM_SUBTRACT,
                          sketch_number(sketch, is_range ? people->range.last : people),
                          opening->first_label),
                  1);
    sketch_need(sketch, term_at_least(algebra, sketch->alive, 1));
}

/* Adds a line such as `k=3` or `steps=[2, 3]`, if the symbol has a fixed value. */
static void write_fixed(const Sketch *sketch, const Symbol *symbol, Buffer *out) {
    const Symbolic *value = &sketch->values[symbol->number];
    if (!symbolic_is_fixed(value))
        return;
    buffer_printf(out, "%s=%s", symbol->name, value->size ? "[" : "");
    for (size_t i = 0; i < value->count; i++) {
        buffer_text(out, i ? ", " : "");
        int_write(out, &value->entries[i]->value);
    }
    buffer_text(out, value->size ? "]\n" : "\n");
}

static void list_params(Givens *givens, const Sketch *sketch) {
    const Body *body = &sketch->checked->rule.body;
    VEC_EACH (Symbol *const, symbol, sketch->checked->symbols) {
        bool matters = !body->seating || !node_uses(body->seating, *symbol);
        NODE_EACH (node, body->statements)
            matters |= node != body->seating && node_uses(node, *symbol);
        if ((*symbol)->kind == SYMBOL_PARAM && matters)
            write_fixed(sketch, *symbol, &givens->params);
    }
}

static void list_variables(Givens *givens, const Sketch *sketch, const Node *loop) {
    VEC_EACH (Symbol *const, symbol, sketch->checked->symbols)
        if ((*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level && node_uses(loop, *symbol))
            write_fixed(sketch, *symbol, &givens->variables);
}

void givens_free(Givens *givens) {
    VEC_FREE(givens->params);
    VEC_FREE(givens->variables);
    VEC_FREE(givens->opaque);
}

/* The number of people, less the number of passes that a counted loop makes. NULL if that is not a
 * small constant. */
static const Term *count_spared(Sketch *sketch, const Node *loop) {
    enum { MOST_SPARED = 1000 };
    Algebra *algebra = sketch->algebra;
    const Node *range = loop->kind == NODE_FOR ? loop->loop.list : NULL;
    if (range && (range->kind != NODE_RANGE || range->range.step))
        return NULL;
    const Term *last = sketch_number(sketch, range ? range->range.last : loop->repeat.limit),
               *first = range ? sketch_number(sketch, range->range.first) : term_small(algebra, 1),
               *passes = term_plus(algebra, term_of(algebra, TERM_SUBTRACT, last, first), 1),
               *spared = term_of(algebra, TERM_SUBTRACT, sketch->alive, passes);
    sketch_need(sketch, term_at_least(algebra, passes, 0));
    return term_is_constant(spared) && spared->value >= 0 && spared->value <= MOST_SPARED ? spared
                                                                                          : NULL;
}

const Term *opening_phase(const Sketch *sketch, const Symbol *phase) {
    VEC_EACH (Symbol *const, symbol, sketch->checked->symbols)
        if (phase && (*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level &&
            (*symbol)->span.start == phase->span.start)
            return sketch->values[(*symbol)->number].entries[0];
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

/* Leaves in the sketch's `needs` the conditions under which the run comes to its loop. */
static void follow_statements(Opening *opening, Sketch *sketch, bool follows_pointer) {
    const Body *body = &sketch->checked->rule.body;
    const Node *node = body->statements;
    if (node && !body->seating)
        sketch_refuse(sketch, node_heading(node), "the rule seats nobody");
    if (!node || !body->seating)
        return;
    sketch->here = sketch->facing = follows_pointer ? term_small(sketch->algebra, 1) : NULL;
    Unwinding unwinding = undo_begin(sketch, follows_pointer ? BY_PLACE : BY_PLACE | BY_POINTER,
                                     term_small(sketch->algebra, 0));
    for (const Node *loop = find_loop(node); node != loop && !sketch_is_blocked(sketch);
         node = node->next) {
        if (node == body->seating)
            seat(opening, sketch, node->operand);
        else if (node->kind == NODE_REPEAT)
            sketch_refuse(sketch, node_heading(loop),
                          "after the loop, a rule may only set variables and print");
        else
            undo_statement(&unwinding, node);
    }
    if (loop_is_counted(node) && !sketch_is_blocked(sketch))
        opening->givens.spared = count_spared(sketch, node);
    list_variables(&opening->givens, sketch, node);
    if (loop_is_counted(node) ? !opening->givens.spared : node->kind != NODE_REPEAT)
        sketch_refuse(sketch, node_heading(node),
                      "the rule must end with a loop that goes on until few are left");
    opening->start = (Start){{sketch->alive, sketch->here, sketch->facing}};
    opening->before = unwinding.before;
    opening->loop = node;
    opening->frame = unwinding.frame;
    opening->acted = unwinding.acted;
}

void opening_follow(Opening *opening, Sketch *sketch, Open open, bool follows_pointer) {
    *opening = (Opening){0};
    assign_all(sketch, open, &opening->givens.opaque);
    list_params(&opening->givens, sketch);
    const Term *guard = sketch->guard, *needs = sketch->needs;
    sketch->guard = sketch->needs = term_truth(sketch->algebra, true);
    follow_statements(opening, sketch, follows_pointer);
    opening->holds = sketch->needs;
    sketch->guard = guard;
    sketch->needs = needs;
    sketch->seated = NULL;
}
