/* For each statement, the map from a position after it to the position before. */
#include "compiler/algebra/undo.h"

#include "compiler/algebra/pointer.h"

enum { MOST_UNROLLED = 32 };

static bool is_reversal(const Node *node, const void *also_turn) {
    return node_does(node, PRIMITIVE_REVERSE) || (also_turn && node_does(node, PRIMITIVE_TURN));
}

const Node *find_reversal(const Node *statements) {
    return nodes_search(statements, is_reversal, NULL);
}

Unwinding undo_begin(Executor *exec, unsigned frame, const Term *floor) {
    const Body *body = &exec->checked->rule.body;
    const Term *x = term_unknown(exec->algebra, "x", NULL, NULL);
    return (Unwinding){exec,
                       frame,
                       body->seating->statement == STATEMENT_CIRCLE,
                       nodes_search(body->statements, is_reversal, body),
                       floor,
                       exec->alive,
                       exec->algebra->terms.count,
                       x,
                       x,
                       NULL,
                       term_truth(exec->algebra, false),
                       term_truth(exec->algebra, false)};
}

/* Where the statement is reached, `gone` people leave, and position x was `was`. */
static void record(Unwinding *u, const Term *gone, const Term *was) {
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    u->before = term_replace(algebra, u->before, u->position,
                             term_if(algebra, exec->guard, was, u->position));
    exec->alive = term_if(algebra, exec->guard, term_of(algebra, TERM_SUBTRACT, exec->alive, gone),
                          exec->alive);
    exec_need(exec, u->leaver
                        ? term_at_most(algebra, term_max(algebra, u->floor, term_small(algebra, 1)),
                                       exec->alive)
                        : term_less(algebra, u->floor, exec->alive));
}

/* The same for a removal, after which `kept` of the first x are still in. The t-th whom it takes is
 * in position `leaver`. */
static void record_removal(Unwinding *u, const Term *gone, const Term *was, const Term *kept,
                           const Term *leaver) {
    Algebra *algebra = u->exec->algebra;
    if (u->leaver) {
        const Term *t = leaving_time(algebra),
                   *earlier = term_minus(algebra, u->began, u->exec->alive),
                   *now = term_replace(
                       algebra, u->before, u->position,
                       term_replace(algebra, leaver, t, term_minus(algebra, t, earlier)));
        u->leaver = term_is(earlier, 0)
                        ? now
                        : term_if(algebra, term_at_most(algebra, t, earlier), u->leaver, now);
        exec_need(u->exec, term_less(algebra, u->floor, u->exec->alive));
    }
    record(u, gone, was);
    if (u->exec->here)
        pointer_move_on(u->exec, u->position, kept);
}

/* A statement can be followed in one frame, and spoils the other. */
static void use_frame(Unwinding *u, const Node *node, unsigned frame) {
    if (frame == BY_POINTER && !u->is_circle)
        exec_refuse(u->exec, node->span, "the pointer can be followed only on a circle");
    else if (!(u->frame & frame))
        exec_refuse(u->exec, node->span, "the rule goes both by places and by the pointer");
    u->frame = frame;
}

static const Term *wrapped(const Unwinding *u, const Term *offset) {
    return term_of(u->exec->algebra, TERM_MODULO, offset, u->exec->alive);
}

static void skip(Unwinding *u, const Term *steps) {
    Algebra *algebra = u->exec->algebra;
    if (!term_is(steps, 0))
        record(u, term_small(algebra, 0),
               term_plus(algebra,
                         wrapped(u, term_plus(algebra,
                                              term_of(algebra, TERM_ADD, u->position, steps), -1)),
                         1));
}

/* The one who has so many before him goes out. */
static void remove_after(Unwinding *u, const Term *before) {
    Algebra *algebra = u->exec->algebra;
    const Term *x = u->position, *is_earlier = term_is(before, 0) && !u->exec->here
                                                   ? term_truth(algebra, false)
                                                   : term_of(algebra, TERM_AT_MOST, x, before);
    record_removal(
        u, term_small(algebra, 1), term_if(algebra, is_earlier, x, term_plus(algebra, x, 1)),
        term_if(algebra, is_earlier, x, term_plus(algebra, x, -1)), term_plus(algebra, before, 1));
}

static void turn(Unwinding *u, const Node *node) {
    use_frame(u, node, BY_POINTER);
    Algebra *algebra = u->exec->algebra;
    const Term *one = term_small(algebra, 1), *x = u->position;
    record(u, term_small(algebra, 0),
           term_if(algebra, term_of(algebra, TERM_EQUAL, x, one), one,
                   term_plus(algebra, term_of(algebra, TERM_SUBTRACT, u->exec->alive, x), 2)));
}

/* How far from the pointer a place such as `here + 2` is, or NULL if it is not of that form. */
static const Term *offset_from_here(Unwinding *u, const Node *node) {
    Algebra *algebra = u->exec->algebra;
    if (node_is_builtin(node, BUILTIN_here) && !u->turns && !u->exec->here)
        return term_small(algebra, 0);
    const bool is_sum =
        node->kind == NODE_ARITHMETIC && node->arithmetic.operation <= ARITHMETIC_SUBTRACT;
    const Term *offset = is_sum ? offset_from_here(u, node->arithmetic.left) : NULL;
    return offset ? term_of(algebra,
                            node->arithmetic.operation == ARITHMETIC_ADD ? TERM_ADD : TERM_SUBTRACT,
                            offset, exec_number(u->exec, node->arithmetic.right))
                  : NULL;
}

/* The amount that a primitive works with: a share of those who are in, or the operand, or 1. */
static const Term *amount_of(Executor *exec, const Node *node) {
    if (node->action.parts)
        return exec_divide(exec, exec->alive, term_small(exec->algebra, node->action.parts),
                           node->action.rounding == ARITHMETIC_DIVIDE_UP);
    return node->action.operands[0] ? exec_number(exec, node->action.operands[0])
                                    : term_small(exec->algebra, 1);
}

static void name_place(Unwinding *u, const Node *node, bool removes) {
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    const Term *offset =
        node->action.operands[0] ? offset_from_here(u, node->action.operands[0]) : NULL;
    use_frame(u, node, offset ? BY_POINTER : BY_PLACE);
    offset = offset ? offset : term_plus(algebra, amount_of(exec, node), -1);
    if (!removes && exec->here) {
        pointer_go_to(exec, term_plus(algebra, offset, 1));
        return;
    }
    if (!removes) {
        u->frame = term_is(exec->guard, 1) ? BY_POINTER : u->frame & BY_POINTER;
        use_frame(u, node, BY_POINTER);
        skip(u, offset);
        return;
    }
    if (!u->is_circle)
        exec_need(exec, term_and(algebra, term_at_least(algebra, offset, 0),
                                 term_less(algebra, offset, exec->alive)));
    remove_after(u, u->is_circle ? wrapped(u, offset) : offset);
}

/* How many of the places from, from + k, ... lie at or below one that is not below `from`. */
static const Term *hits_up_to(Algebra *algebra, const Term *place, const Term *from,
                              const Term *k) {
    return term_plus(
        algebra, term_of(algebra, TERM_DIVIDE, term_of(algebra, TERM_SUBTRACT, place, from), k), 1);
}

static void remove_every(Unwinding *u, const Node *node) {
    use_frame(u, node, BY_PLACE);
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    const Term *k = exec_number(exec, node->action.operands[0]), *x = u->position,
               *from = node->action.operands[1] ? exec_number(exec, node->action.operands[1]) : k,
               *is_earlier = term_less(algebra, x, from);
    if (!int_less(INT(1), &k->value))
        exec_refuse(exec, node->span, "the step here must be a constant from 2 up");
    exec_need(exec, term_between_1_and(algebra, from, exec->alive));
    record_removal(
        u, hits_up_to(algebra, exec->alive, from, k),
        term_if(
            algebra, is_earlier, x,
            term_of(algebra, TERM_ADD, x, hits_up_to(algebra, x, from, term_plus(algebra, k, -1)))),
        term_if(algebra, is_earlier, x,
                term_of(algebra, TERM_SUBTRACT, x, hits_up_to(algebra, x, from, k))),
        term_of(algebra, TERM_ADD, from,
                term_of(algebra, TERM_MULTIPLY, k, term_plus(algebra, leaving_time(algebra), -1))));
}

static void trim(Unwinding *u, const Node *node, Primitive primitive) {
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    use_frame(u, node, BY_PLACE);
    const Term *count =
        primitive == PRIMITIVE_TRIM_ENDS ? term_small(algebra, 1) : amount_of(exec, node);
    exec_need(exec, term_at_least(algebra, count, 0));
    const Term *zero = term_small(algebra, 0),
               *gone = primitive == PRIMITIVE_TRIM_ENDS ? term_small(algebra, 2) : count,
               *in_front = primitive == PRIMITIVE_TRIM_BACK ? zero : count,
               *past_front =
                   term_max(algebra, term_of(algebra, TERM_SUBTRACT, u->position, in_front), zero);
    const Term *t = leaving_time(algebra), *left = term_minus(algebra, exec->alive, gone);
    record_removal(u, gone, term_of(algebra, TERM_ADD, u->position, in_front),
                   term_min(algebra, past_front, left),
                   primitive == PRIMITIVE_TRIM_FRONT
                       ? t
                       : term_if(algebra, term_at_most(algebra, t, in_front), t,
                                 term_of(algebra, TERM_ADD, left, t)));
}

static void reverse(Unwinding *u, const Node *node) {
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    const Term *beyond = term_plus(algebra, exec->alive, 1);
    use_frame(u, node, BY_PLACE);
    record(u, term_small(algebra, 0), term_of(algebra, TERM_SUBTRACT, beyond, u->position));
    if (exec->here)
        pointer_go_to(exec, term_of(algebra, TERM_SUBTRACT, beyond, exec->here));
}

static void walk(Unwinding *u, const Node *node, const Term *steps) {
    if (u->exec->here) {
        pointer_skip(u->exec, steps);
    } else {
        use_frame(u, node, BY_POINTER);
        skip(u, steps);
    }
}

static void undo_primitive(Unwinding *u, const Node *node, Primitive primitive) {
    Executor *exec = u->exec;
    Algebra *algebra = exec->algebra;
    switch (primitive) {
    case PRIMITIVE_COUNT: {
        const Term *steps = term_plus(algebra, amount_of(exec, node), -1);
        exec_need(exec, term_at_least(algebra, steps, 0));
        walk(u, node, steps);
        break;
    }
    case PRIMITIVE_SKIP:
        walk(u, node, amount_of(exec, node));
        break;
    case PRIMITIVE_REMOVE_CURRENT:
        walk(u, node, term_small(algebra, 0));
        remove_after(u, exec->here ? term_plus(algebra, exec->here, -1) : term_small(algebra, 0));
        break;
    case PRIMITIVE_TURN:
        if (exec->here)
            pointer_turn(exec);
        else
            turn(u, node);
        break;
    case PRIMITIVE_REVERSE:
        exec_need(exec, term_less(algebra, u->floor, exec->alive));
        u->reversed = term_differs(algebra, u->reversed, exec->guard);
        (u->frame & BY_PLACE ? reverse : turn)(u, node);
        break;
    case PRIMITIVE_GO_TO_PLACE:
    case PRIMITIVE_REMOVE_PLACE:
        name_place(u, node, primitive == PRIMITIVE_REMOVE_PLACE);
        break;
    case PRIMITIVE_TRIM_FRONT:
    case PRIMITIVE_TRIM_BACK:
    case PRIMITIVE_TRIM_ENDS:
        trim(u, node, primitive);
        break;
    case PRIMITIVE_SIEVE:
        remove_every(u, node);
        break;
    case PRIMITIVE_GO_TO_PERSON:
    case PRIMITIVE_REMOVE_PERSON:
    case PRIMITIVE_REMOVE_LISTED:
    case PRIMITIVE_MOVE:
    case PRIMITIVE_ADD:
    case PRIMITIVE_SWAP:
    case PRIMITIVE_NONE:
        exec_refuse(exec, node->span, "this depends on who is who");
    }
}

static void act(Unwinding *u, const Node *node) {
    u->acted = term_or(u->exec->algebra, u->acted, u->exec->guard);
    for (const Primitive *step = statement_info(node->statement)->primitives; *step; step++)
        undo_primitive(u, node, *step);
}

static void branch(Unwinding *u, const Node *node) {
    Executor *exec = u->exec;
    const Term *outside = exec->guard, *condition = exec_truth(exec, node->branch.condition);
    exec->guard = term_and(exec->algebra, outside, condition);
    undo_statements(u, node->branch.then);
    exec->guard = term_and(exec->algebra, outside, term_not(exec->algebra, condition));
    undo_statements(u, node->branch.otherwise);
    exec->guard = outside;
}

static void unroll(Unwinding *u, const Node *node, const Node *first, const Node *last) {
    Executor *exec = u->exec;
    const Term *from = first ? exec_number(exec, first) : term_small(exec->algebra, 1),
               *more = term_of(exec->algebra, TERM_SUBTRACT, exec_number(exec, last), from);
    if (!term_is_constant(more) || fmpz_cmp_si(&more->value, -1) < 0 ||
        fmpz_cmp_si(&more->value, MOST_UNROLLED) >= 0)
        exec_refuse(exec, node_heading(node),
                    "an inner loop must make a fixed number of passes, up to 32");
    for (Small i = 0; !exec_is_blocked(exec) && i <= more->value; i++) {
        if (first)
            exec->values[node_symbol(node->loop.name)->number] =
                symbolic_number(term_plus(exec->algebra, from, i));
        undo_statements(u, first ? node->loop.body : node->repeat.body);
    }
}

static void go_through(Unwinding *u, const Node *node) {
    Executor *exec = u->exec;
    const Symbolic list = exec_value(exec, node->loop.list);
    if (!list.size || !term_is(list.size, (Small)list.count))
        exec_refuse(exec, node_heading(node), "an inner loop must make a fixed number of passes");
    for (size_t i = 0; i < list.count; i++) {
        exec->values[node_symbol(node->loop.name)->number] = symbolic_number(list.entries[i]);
        undo_statements(u, node->loop.body);
    }
}

void undo_statement(Unwinding *u, const Node *node) {
    enum { MOST_TERMS = 50000 };
    Executor *exec = u->exec;
    const Node *range = node->kind == NODE_FOR ? node->loop.list : NULL;
    if (exec->algebra->terms.count > u->first_term + MOST_TERMS)
        exec_refuse(exec, node_heading(node), "there is too much in one pass");
    else if (node->kind == NODE_ACTION)
        act(u, node);
    else if (node->kind == NODE_LET || node->kind == NODE_ASSIGN)
        exec_store(exec, node);
    else if (node->kind == NODE_IF)
        branch(u, node);
    else if (node->kind == NODE_BREAK || node->kind == NODE_STOP)
        exec_need(exec, term_truth(exec->algebra, false));
    else if (node->statement == STATEMENT_REPEAT_TIMES && exec->round)
        unroll(u, node, NULL, node->repeat.limit);
    else if (range && range->kind == NODE_RANGE && !range->range.step)
        unroll(u, node, range->range.first, range->range.last);
    else if (range && range->kind != NODE_RANGE && node_symbol(node->loop.name))
        go_through(u, node);
    else if (node->kind == NODE_PRINT)
        exec_print(exec, node);
    else
        exec_refuse(exec, node_heading(node), "only statements that count can be followed");
}

void undo_statements(Unwinding *u, const Node *first) {
    NODE_EACH (node, first)
        if (!exec_is_blocked(u->exec) && !term_is(u->exec->guard, 0))
            undo_statement(u, node);
}
