/* Following statements that only count, so as to undo them.
 *
 * People are known by their positions, from 1. These are their places, or on a circle they may be
 * counted from the pointer in the way that it faces. Where the executor follows the pointer's
 * place, they are always places. */
#ifndef COMPILER_ALGEBRA_UNDO_H
#define COMPILER_ALGEBRA_UNDO_H

#include "compiler/algebra/start.h"
#include "compiler/algebra/symbolic.h"

/* What the positions are known to be. */
enum { BY_PLACE = 1, BY_POINTER = 2 };

typedef struct {
    Executor *exec;
    unsigned frame;
    bool is_circle;
    bool turns;           /* the rule has `turn` or `reverse` */
    const Term *floor;    /* more than this many must stay in */
    const Term *position; /* the unknown that stands for a position now */
    const Term *before;   /* where that person was at the start */
    const Term *reversed; /* true after an odd number of `reverse` statements */
    const Term *acted;    /* true once any statement has moved the pointer or removed someone */
} Unwinding;

/* At the present point of the executor, with `x` for the unknown position. */
Unwinding undo_begin(Executor *exec, unsigned frame, const Term *floor);
/* The first `reverse` of the rule, or NULL. */
const Node *find_reversal(const Node *statements);

/* Whatever would be an error, end the loop or leave too few goes into the executor's `needs`. */
void undo_statement(Unwinding *unwinding, const Node *node);
void undo_statements(Unwinding *unwinding, const Node *first);

/* pass.c: so many passes of a loop, after which it repeats itself. `from` is their start, in the
 * unknowns m, p, d and q. Where `holds` is true of that, the next start is `to`, and position x was
 * `before`. */
typedef struct {
    Start from, to;
    const Term *x, *before, *holds;
    Small passes;
    unsigned frame;
    Start always;        /* the parts of the pointer that matter, and are the same at every start */
    const Symbol *phase; /* or NULL. Its range is still to be found, and to be put into `holds` */
} Pass;

/* What is known of the variables at the head of the loop is in the executor. So is the pointer, if
 * it is followed; each part of that which is constant is expected to be the same at every start. */
Pass pass_follow(Executor *exec, const Node *loop, const Term *spared);
/* The same, for passes that also leave the places numbered from the same end. A counted loop is
 * taken to have passes enough. */
Pass pass_follow_upright(Executor *exec, const Node *loop);
/* Makes an unknown of each variable that the loop uses, unless it is a constant that comes round
 * again. `pass_follow` takes the one that matters, if any, for the phase. */
void pass_loosen(Executor *exec, const Node *loop);
/* Whether a loop makes a number of passes that it works out on entry. To follow one, `spared` is
 * the number of people less that number, and each pass must remove one. Otherwise it is NULL. */
bool loop_is_counted(const Node *loop);

#endif
