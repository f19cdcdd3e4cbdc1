/* For each statement, the map from a position after it to the position before. */
#include "algebra/undo.h"

#include "algebra/pointer.h"

enum { MOST_UNROLLED = 32 };

static bool is_reversal(const Node *node, const void *also_turn) {
    return node->kind == NODE_ACTION && (node->action.action == ACTION_REVERSE ||
                                         (also_turn && node->action.action == ACTION_TURN));
}

const Node *find_reversal(const Node *statements) {
    return nodes_search(statements, is_reversal, NULL);
}

Unwinding undo_begin(Sketch *sketch, unsigned frame, const Term *floor) {
    const Body *body = &sketch->checked->rule.body;
    const Term *x = term_unknown(sketch->algebra, "x", NULL, NULL);
    return (Unwinding){sketch,
                       frame,
                       body->seating->statement == STATEMENT_CIRCLE,
                       nodes_search(body->statements, is_reversal, body),
                       floor,
                       x,
                       x,
                       term_truth(sketch->algebra, false),
                       term_truth(sketch->algebra, false)};
}

/* Where the statement is reached, `gone` people leave, and position x was `was`. */
static void record(Unwinding *u, const Term *gone, const Term *was) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    u->before = term_replace(algebra, u->before, u->position,
                             term_if(algebra, sketch->guard, was, u->position));
    sketch->alive = term_if(algebra, sketch->guard,
                            term_of(algebra, TERM_SUBTRACT, sketch->alive, gone), sketch->alive);
    sketch_need(sketch, term_less(algebra, u->floor, sketch->alive));
}

/* The same for a removal, after which `kept` of the first x are still in. */
static void record_removal(Unwinding *u, const Term *gone, const Term *was, const Term *kept) {
    record(u, gone, was);
    if (u->sketch->here)
        pointer_move_on(u->sketch, u->position, kept);
}

/* A statement can be followed in one frame, and spoils the other. */
static void use_frame(Unwinding *u, const Node *node, unsigned frame) {
    if (frame == BY_POINTER && !u->is_circle)
        sketch_refuse(u->sketch, node->span, "the pointer can be followed only on a circle");
    else if (!(u->frame & frame))
        sketch_refuse(u->sketch, node->span, "the rule goes both by places and by the pointer");
    u->frame = frame;
}

static const Term *wrapped(const Unwinding *u, const Term *offset) {
    return term_of(u->sketch->algebra, TERM_MODULO, offset, u->sketch->alive);
}

static void skip(Unwinding *u, const Term *steps) {
    Algebra *algebra = u->sketch->algebra;
    if (!term_is(steps, 0))
        record(u, term_small(algebra, 0),
               term_plus(algebra,
                         wrapped(u, term_plus(algebra,
                                              term_of(algebra, TERM_ADD, u->position, steps), -1)),
                         1));
}

/* The one who has so many before him goes out. */
static void remove_after(Unwinding *u, const Term *before) {
    Algebra *algebra = u->sketch->algebra;
    const Term *x = u->position, *is_earlier = term_is(before, 0) && !u->sketch->here
                                                   ? term_truth(algebra, false)
                                                   : term_of(algebra, TERM_AT_MOST, x, before);
    record_removal(u, term_small(algebra, 1),
                   term_if(algebra, is_earlier, x, term_plus(algebra, x, 1)),
                   term_if(algebra, is_earlier, x, term_plus(algebra, x, -1)));
}

static void turn(Unwinding *u) {
    Algebra *algebra = u->sketch->algebra;
    const Term *one = term_small(algebra, 1), *x = u->position;
    record(u, term_small(algebra, 0),
           term_if(algebra, term_of(algebra, TERM_EQUAL, x, one), one,
                   term_plus(algebra, term_of(algebra, TERM_SUBTRACT, u->sketch->alive, x), 2)));
}

/* How far from the pointer a place such as `here + 2` is, or NULL if it is not of that form. */
static const Term *offset_from_here(Unwinding *u, const Node *node) {
    Algebra *algebra = u->sketch->algebra;
    if (node_is_builtin(node, BUILTIN_here) && !u->turns && !u->sketch->here)
        return term_small(algebra, 0);
    const bool is_sum =
        node->kind == NODE_ARITHMETIC && node->arithmetic.operation <= ARITHMETIC_SUBTRACT;
    const Term *offset = is_sum ? offset_from_here(u, node->arithmetic.left) : NULL;
    return offset ? term_of(algebra,
                            node->arithmetic.operation == ARITHMETIC_ADD ? TERM_ADD : TERM_SUBTRACT,
                            offset, sketch_number(u->sketch, node->arithmetic.right))
                  : NULL;
}

static void name_place(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    const Term *offset = offset_from_here(u, node->action.operands[0]);
    use_frame(u, node, offset ? BY_POINTER : BY_PLACE);
    offset =
        offset ? offset : term_plus(algebra, sketch_number(sketch, node->action.operands[0]), -1);
    if (node->action.action == ACTION_GO_TO_PLACE && sketch->here) {
        pointer_go_to(sketch, term_plus(algebra, offset, 1));
        return;
    }
    if (node->action.action == ACTION_GO_TO_PLACE) {
        u->frame = term_is(sketch->guard, 1) ? BY_POINTER : u->frame & BY_POINTER;
        use_frame(u, node, BY_POINTER);
        skip(u, offset);
        return;
    }
    if (!u->is_circle)
        sketch_need(sketch, term_and(algebra, term_at_least(algebra, offset, 0),
                                     term_less(algebra, offset, sketch->alive)));
    remove_after(u, u->is_circle ? wrapped(u, offset) : offset);
}

/* How many of the places from, from + k, ... lie at or below one that is not below `from`. */
static const Term *hits_up_to(Algebra *algebra, const Term *place, const Term *from,
                              const Term *k) {
    return term_plus(
        algebra, term_of(algebra, TERM_DIVIDE, term_of(algebra, TERM_SUBTRACT, place, from), k), 1);
}

static void remove_every(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    const Term *k = sketch_number(sketch, node->action.operands[0]), *x = u->position,
               *from =
                   node->action.operands[1] ? sketch_number(sketch, node->action.operands[1]) : k,
               *is_earlier = term_less(algebra, x, from);
    if (!int_less(INT(1), &k->value))
        sketch_refuse(sketch, node->span, "the step here must be a constant from 2 up");
    sketch_need(sketch, term_between_1_and(algebra, from, sketch->alive));
    record_removal(u, hits_up_to(algebra, sketch->alive, from, k),
                   term_if(algebra, is_earlier, x,
                           term_of(algebra, TERM_ADD, x,
                                   hits_up_to(algebra, x, from, term_plus(algebra, k, -1)))),
                   term_if(algebra, is_earlier, x,
                           term_of(algebra, TERM_SUBTRACT, x, hits_up_to(algebra, x, from, k))));
}

static void trim(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    const Action action = node->action.action;
    const Term *count =
        action == ACTION_REMOVE_LOWER || action == ACTION_REMOVE_UPPER
            ? sketch_divide(sketch, sketch->alive, term_small(algebra, node->action.parts),
                            node->action.rounding == ARITHMETIC_DIVIDE_UP)
        : node->action.operands[0] ? sketch_number(sketch, node->action.operands[0])
                                   : term_small(algebra, 1);
    sketch_need(sketch, term_at_least(algebra, count, 0));
    const Term *zero = term_small(algebra, 0),
               *gone = action == ACTION_REMOVE_ENDS ? term_small(algebra, 2) : count,
               *in_front =
                   action == ACTION_REMOVE_LAST || action == ACTION_REMOVE_UPPER ? zero : count,
               *past_front =
                   term_max(algebra, term_of(algebra, TERM_SUBTRACT, u->position, in_front), zero);
    record_removal(
        u, gone, term_of(algebra, TERM_ADD, u->position, in_front),
        term_min(algebra, past_front, term_of(algebra, TERM_SUBTRACT, sketch->alive, gone)));
}

static void reverse(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    const Term *beyond = term_plus(algebra, sketch->alive, 1);
    use_frame(u, node, BY_PLACE);
    record(u, term_small(algebra, 0), term_of(algebra, TERM_SUBTRACT, beyond, u->position));
    if (sketch->here)
        pointer_go_to(sketch, term_of(algebra, TERM_SUBTRACT, beyond, sketch->here));
}

/* `count`, `count every`, `skip` and `remove`. */
static void walk(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    Algebra *algebra = sketch->algebra;
    const Action action = node->action.action;
    const bool counts = action == ACTION_COUNT || action == ACTION_COUNT_EVERY;
    const Term *zero = term_small(algebra, 0),
               *steps = action == ACTION_REMOVE
                            ? zero
                            : term_plus(algebra, sketch_number(sketch, node->action.operands[0]),
                                        -counts);
    if (counts)
        sketch_need(sketch, term_at_least(algebra, steps, 0));
    if (sketch->here) {
        pointer_skip(sketch, steps);
    } else {
        use_frame(u, node, BY_POINTER);
        skip(u, steps);
    }
    if (action == ACTION_REMOVE || action == ACTION_COUNT_EVERY)
        remove_after(u, sketch->here ? term_plus(algebra, sketch->here, -1) : zero);
}

static void act(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    const Action action = node->action.action;
    u->acted = term_or(sketch->algebra, u->acted, sketch->guard);
    if (action == ACTION_REVERSE)
        u->reversed = term_differs(sketch->algebra, u->reversed, sketch->guard);
    if (action == ACTION_REVERSE && u->frame & BY_PLACE) {
        reverse(u, node);
    } else if (action == ACTION_TURN && sketch->here) {
        pointer_turn(sketch);
    } else if (action == ACTION_REVERSE || action == ACTION_TURN) {
        use_frame(u, node, BY_POINTER);
        turn(u);
    } else if (action == ACTION_COUNT || action == ACTION_COUNT_EVERY || action == ACTION_SKIP ||
               action == ACTION_REMOVE) {
        walk(u, node);
    } else if (action == ACTION_GO_TO_PLACE || action == ACTION_REMOVE_PLACE) {
        name_place(u, node);
    } else if (action == ACTION_REMOVE_EVERY || statement_info(node->statement)->trims) {
        use_frame(u, node, BY_PLACE);
        (action == ACTION_REMOVE_EVERY ? remove_every : trim)(u, node);
    } else {
        sketch_refuse(sketch, node->span, "this depends on who is who");
    }
}

static void branch(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    const Term *outside = sketch->guard, *condition = sketch_truth(sketch, node->branch.condition);
    sketch->guard = term_and(sketch->algebra, outside, condition);
    undo_statements(u, node->branch.then);
    sketch->guard = term_and(sketch->algebra, outside, term_not(sketch->algebra, condition));
    undo_statements(u, node->branch.otherwise);
    sketch->guard = outside;
}

static void unroll(Unwinding *u, const Node *node, const Node *first, const Node *last) {
    Sketch *sketch = u->sketch;
    const Term *from = first ? sketch_number(sketch, first) : term_small(sketch->algebra, 1),
               *more = term_of(sketch->algebra, TERM_SUBTRACT, sketch_number(sketch, last), from);
    if (!term_is_constant(more) || fmpz_cmp_si(&more->value, -1) < 0 ||
        fmpz_cmp_si(&more->value, MOST_UNROLLED) >= 0)
        sketch_refuse(sketch, node_heading(node),
                      "an inner loop must make a fixed number of passes, up to 32");
    for (Small i = 0; !sketch_is_blocked(sketch) && i <= more->value; i++) {
        if (first)
            sketch->values[node_symbol(node->loop.name)->number] =
                symbolic_number(term_plus(sketch->algebra, from, i));
        undo_statements(u, first ? node->loop.body : node->repeat.body);
    }
}

static void go_through(Unwinding *u, const Node *node) {
    Sketch *sketch = u->sketch;
    const Symbolic list = sketch_value(sketch, node->loop.list);
    if (!list.size || !term_is(list.size, (Small)list.count))
        sketch_refuse(sketch, node_heading(node),
                      "an inner loop must make a fixed number of passes");
    for (size_t i = 0; i < list.count; i++) {
        sketch->values[node_symbol(node->loop.name)->number] = symbolic_number(list.entries[i]);
        undo_statements(u, node->loop.body);
    }
}

void undo_statement(Unwinding *u, const Node *node) {
    enum { MOST_TERMS = 50000 };
    Sketch *sketch = u->sketch;
    const Node *range = node->kind == NODE_FOR ? node->loop.list : NULL;
    if (sketch->algebra->terms.count > MOST_TERMS)
        sketch_refuse(sketch, node_heading(node), "there is too much in one pass");
    else if (node->kind == NODE_ACTION)
        act(u, node);
    else if (node->kind == NODE_LET || node->kind == NODE_ASSIGN)
        sketch_store(sketch, node);
    else if (node->kind == NODE_IF)
        branch(u, node);
    else if (node->kind == NODE_BREAK || node->kind == NODE_STOP)
        sketch_need(sketch, term_truth(sketch->algebra, false));
    else if (node->statement == STATEMENT_REPEAT_TIMES && sketch->round)
        unroll(u, node, NULL, node->repeat.limit);
    else if (range && range->kind == NODE_RANGE && !range->range.step)
        unroll(u, node, range->range.first, range->range.last);
    else if (range && range->kind != NODE_RANGE && node_symbol(node->loop.name))
        go_through(u, node);
    else if (node->kind == NODE_PRINT)
        sketch_print(sketch, node);
    else
        sketch_refuse(sketch, node_heading(node), "only statements that count can be followed");
}

void undo_statements(Unwinding *u, const Node *first) {
    NODE_EACH (node, first)
        if (!sketch_is_blocked(u->sketch) && !term_is(u->sketch->guard, 0))
            undo_statement(u, node);
}
