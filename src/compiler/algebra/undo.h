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
    const Term *floor;    /* the loop ends when only this many are in */
    const Term *began;    /* how many were in at the start */
    size_t first_term;    /* how many the algebra then had */
    const Term *position; /* the unknown that stands for a position now */
    const Term *before;   /* where that person was at the start */
    /* For a proof: the position at the start of whoever has been t-th to leave. The last removal
     * may then come down to the floor. For a leap it is NULL. */
    const Term *leaver;
    const Term *reversed; /* true after an odd number of `reverse` statements */
    const Term *acted;    /* true once any statement has moved the pointer or removed someone */
} Unwinding;

/* The unknown t of a `leaver`. */
static inline const Term *leaving_time(Algebra *algebra) {
    return term_unknown(algebra, "t", NULL, NULL);
}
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
    const Term *leaver; /* as in an Unwinding */
    const Term *begins; /* that the loop does not end at once */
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
