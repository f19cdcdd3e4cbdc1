/* The place of the pointer and the way that it faces, as terms, for rules in which positions are
 * places. Each function changes them only where the executor's present code is reached. */
#ifndef COMPILER_ALGEBRA_POINTER_H
#define COMPILER_ALGEBRA_POINTER_H

#include "compiler/algebra/symbolic.h"

void pointer_go_to(Executor *exec, const Term *place);
void pointer_turn(Executor *exec);
void pointer_skip(Executor *exec, const Term *steps);
/* Some people have just gone out. Of those who were in places 1 to `x`, `kept` are still in. */
void pointer_move_on(Executor *exec, const Term *x, const Term *kept);

#endif
