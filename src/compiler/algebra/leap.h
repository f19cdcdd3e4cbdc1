/* Leaping over a loop's passes, where each removes the same number of people.
 *
 * Undoing a pass is a map that is affine in pieces. While a position stays on one piece it moves by
 * a constant, so a whole stretch of passes is undone by one multiplication. Where variables or
 * `reverse` make a loop repeat itself only after several passes, those count as one. */
#ifndef COMPILER_ALGEBRA_LEAP_H
#define COMPILER_ALGEBRA_LEAP_H

#include "base/context.h"
#include "compiler/algebra/undo.h"

/* What a pass does, in terms of the values of some symbols. */
typedef struct {
    Algebra algebra;
    Pass pass;
    const Term *gone;         /* an unknown: the pass's `holds` also says that it removes so many */
    VEC(const Term *) inputs; /* the unknowns for those symbols */
    Small rounds;             /* that each pass begins */
    bool reads_round;         /* so that it can leap only from round 0 */
} Leap;

/* Whether a statement, or any within it, assigns to a symbol. */
bool node_assigns(const Node *node, const Symbol *symbol);

/* NULL, with the obstacle, if the loop cannot be leapt over. The inputs are integers that the loop
 * does not change. If it changes others, it can leap only from its first pass. */
Leap *leap_plan(const Checked *checked, const Node *loop, const Symbol *const *inputs, size_t count,
                Fault *obstacle);
void leap_free(Leap *leap);

#endif
