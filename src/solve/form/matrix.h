/* Linear equations in doubles. */
#ifndef SOLVE_FORM_MATRIX_H
#define SOLVE_FORM_MATRIX_H

#include "base/memory.h"

/* Solves `size` equations for as many unknowns, with `sides` right-hand sides after each row, which
 * get the solutions. An unknown with no pivot above `least` gets 0, and is marked as free. */
void matrix_solve(double *matrix, size_t size, size_t sides, double least, bool *is_free);

#endif
