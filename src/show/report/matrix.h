/* The payoff matrix of a game that begins with two players moving at once. */
#ifndef SHOW_REPORT_MATRIX_H
#define SHOW_REPORT_MATRIX_H

#include "base/document.h"
#include "solve/solver.h"

enum { MOST_MATRIX_OPTIONS = 12 };

/* Index 0 is for the player of the rows, and 1 for that of the columns. */
typedef struct {
    Buffer scores[2];
    bool is_best[2]; /* a best reply to the other's move */
} MatrixCell;

/* All zeros is that of a game which has none. */
typedef struct {
    size_t counts[2];
    Buffer players[2];
    Buffer moves[2][MOST_MATRIX_OPTIONS], chances[2][MOST_MATRIX_OPTIONS];
    MatrixCell cells[MOST_MATRIX_OPTIONS][MOST_MATRIX_OPTIONS];
    bool goes_on; /* some moves lead to more, and their cell has what can be expected */
} Matrix;

/* It fails with the solver's fault. Either way the matrix must be freed. */
bool matrix_find(Matrix *matrix, Solver *solver);
void matrix_print(Matrix *matrix, Document *page);
void matrix_free(Matrix *matrix);

#endif
