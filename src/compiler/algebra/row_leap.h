/* Leaping over the rows of a sweep, for a rule that seats people and then only loops.
 *
 * If the size is swept, each row's survivor follows from an earlier row's by the map of a pass.
 * Along a straight stretch a `where` is then an equation, and a sum is a formula. If the step round
 * a circle is swept, the first who leave depend only on its remainders by how many are in. */
#ifndef COMPILER_ALGEBRA_ROW_LEAP_H
#define COMPILER_ALGEBRA_ROW_LEAP_H

#include "compiler/algebra/undo.h"

typedef enum { ROW_LEAP_WHERE, ROW_LEAP_SUM, ROW_LEAP_STEP } RowLeapKind;

/* An unknown for the value that a symbol has throughout the sweep. */
typedef struct {
    const Symbol *symbol;
    const Term *unknown;
} LeapInput;

typedef struct {
    RowLeapKind kind;
    Algebra algebra;
    Pass pass;
    VEC(LeapInput) inputs;
    /* Of the size: terms in the pass's m, and in the survivor y. Where a row is sound, it is no
     * error. Its value is the column, or whether it is left out. */
    const Term *y, *is_sound, *value;
    /* Where the pass divides the size: the value is `rest + weight * y`, and the map is straight in
     * x but for these conditions. Otherwise the weight is NULL. */
    const Term *weight, *rest;
    VEC(const Term *) bends;
    /* Of the step: its unknown, and the terms in m by which its remainders are taken. */
    const Term *step, *seated, *time; /* the last is the t of the pass's `leaver` */
    VEC(const Term *) moduli;
    Small entries;      /* that the order must have, for the question to be no error */
    const Node *sought; /* what the order must begin with; only while the checked tree lives */
} RowLeap;

/* NULL if the question's last sweep cannot be leapt over. */
RowLeap *row_leap_plan(const Checked *checked);
void row_leap_free(RowLeap *leap);

#endif
