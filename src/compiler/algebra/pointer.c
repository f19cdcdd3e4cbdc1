/* Following the pointer along a line, a bouncing line or a circle. */
#include "compiler/algebra/pointer.h"

static Statement shape_of(const Executor *exec) {
    return exec->checked->rule.body.seating->statement;
}

static const Term *opposite(Algebra *algebra, const Term *term) {
    return term_of(algebra, TERM_SUBTRACT, term_small(algebra, 0), term);
}

/* One term if the pointer faces the higher places, and the other if it faces the lower. */
static const Term *by_facing(const Executor *exec, const Term *higher, const Term *lower) {
    return term_if(exec->algebra, term_at_least(exec->algebra, exec->facing, 1), higher, lower);
}

static void put(Executor *exec, const Term *place, const Term *facing) {
    exec->here = term_if(exec->algebra, exec->guard, place, exec->here);
    exec->facing = term_if(exec->algebra, exec->guard, facing, exec->facing);
}

void pointer_go_to(Executor *exec, const Term *place) {
    Algebra *algebra = exec->algebra;
    if (shape_of(exec) == STATEMENT_CIRCLE)
        place = term_plus(
            algebra, term_of(algebra, TERM_MODULO, term_plus(algebra, place, -1), exec->alive), 1);
    else
        exec_need(exec, term_between_1_and(algebra, place, exec->alive));
    put(exec, place, exec->facing);
}

void pointer_turn(Executor *exec) {
    put(exec, exec->here, opposite(exec->algebra, exec->facing));
}

/* The way there and back is a circle of 2 (alive - 1) steps, counted from place 1. */
static void bounce(Executor *exec, const Term *steps) {
    Algebra *algebra = exec->algebra;
    const Term *length = term_plus(algebra, exec->alive, -1),
               *lap = term_of(algebra, TERM_MULTIPLY, term_small(algebra, 2), length),
               *out = term_plus(algebra, exec->here, -1),
               *gone =
                   term_of(algebra, TERM_ADD, by_facing(exec, out, opposite(algebra, out)), steps),
               /* The last step decides the facing, so this is where that step begins. */
                   *from = term_of(algebra, TERM_MODULO, term_plus(algebra, gone, -1), lap),
               *is_outward = term_less(algebra, from, length),
               *stays = term_of(algebra, TERM_EQUAL, steps, term_small(algebra, 0)),
               *place = term_if(algebra, is_outward, term_plus(algebra, from, 2),
                                term_of(algebra, TERM_SUBTRACT, lap, from)),
               *facing =
                   term_if(algebra, is_outward, term_small(algebra, 1), term_small(algebra, -1));
    exec->needs = term_and(algebra, exec->needs, term_at_least(algebra, length, 1));
    exec_need(exec, term_at_least(algebra, steps, 0));
    put(exec, term_if(algebra, stays, exec->here, place),
        term_if(algebra, stays, exec->facing, facing));
}

void pointer_skip(Executor *exec, const Term *steps) {
    Algebra *algebra = exec->algebra;
    if (term_is(steps, 0))
        return;
    if (shape_of(exec) == STATEMENT_CIRCLE || shape_of(exec) == STATEMENT_LINE) {
        pointer_go_to(exec, by_facing(exec, term_of(algebra, TERM_ADD, exec->here, steps),
                                      term_of(algebra, TERM_SUBTRACT, exec->here, steps)));
    } else if (int_less(&steps->value, INT(0))) {
        pointer_turn(exec);
        bounce(exec, opposite(algebra, steps));
        pointer_turn(exec);
    } else {
        bounce(exec, steps);
    }
}

void pointer_move_on(Executor *exec, const Term *x, const Term *kept) {
    Algebra *algebra = exec->algebra;
    const Statement shape = shape_of(exec);
    const Term
        *first = term_small(algebra, 1),
        *last = exec->alive,
        *below = term_replace(algebra, kept, x, term_plus(algebra, exec->here, -1)),
        /* The first who is still in, from the pointer's old seat on; 0 or last + 1 if none. */
            *ahead = by_facing(exec, term_plus(algebra, below, 1),
                               term_replace(algebra, kept, x, exec->here)),
        *is_found = term_between_1_and(algebra, ahead, last),
        *otherwise =
            shape == STATEMENT_CIRCLE ? by_facing(exec, first, last) : by_facing(exec, last, first);
    put(exec, term_if(algebra, is_found, ahead, otherwise),
        shape == STATEMENT_CIRCLE || shape == STATEMENT_LINE
            ? exec->facing
            : term_if(algebra, is_found, exec->facing, opposite(algebra, exec->facing)));
}
