/* A simplex tableau in exact fractions, for linear programs and for Lemke's algorithm. Its ratio
 * test is lexicographic, so neither can cycle. */
#ifndef SOLVE_EQUILIBRIUM_TABLEAU_H
#define SOLVE_EQUILIBRIUM_TABLEAU_H

#include "value/ratio.h"

/* Each row says: the sum of its cells times their variables is its constant. Variable i is at first
 * the slack of row i, and the caller's own variables follow those. */
typedef struct {
    size_t rows, columns; /* the last column holds the constants */
    Ratio *cells;         /* with one row more, for an objective */
    size_t *basis;        /* by row: the variable that it gives */
    VEC(size_t) filled;
    const Context *context;
    Fault *fault;
} Tableau;

/* All that return bool fail with the fault. Whether or not this does, the tableau must be freed. */
bool tableau_open(Tableau *tableau, size_t rows, size_t variables, const Context *context,
                  Fault *fault);
void tableau_free(Tableau *tableau);

/* The coefficient of one of the caller's variables. Row `rows` is the objective, negated. */
HOT Ratio *tableau_cell(const Tableau *tableau, size_t row, size_t variable) {
    return &tableau->cells[row * tableau->columns + tableau->rows + variable];
}

HOT Ratio *tableau_constant(const Tableau *tableau, size_t row) {
    return &tableau->cells[(row + 1) * tableau->columns - 1];
}

/* The constants must not be negative, and the objective must be bounded. */
bool tableau_maximise(Tableau *tableau);
/* Makes each row's slack or the caller's variable of the same number 0, and none negative. The
 * caller has one variable more than there are rows, which this fills in. */
bool tableau_complement(Tableau *tableau);

/* The values of the first `count` of the caller's variables from `first` on. They start as zeros.
 */
void tableau_read(const Tableau *tableau, size_t first, size_t count, Ratio *values);
/* After maximising, the price of a row. */
HOT const Ratio *tableau_price(const Tableau *tableau, size_t row) {
    return &tableau->cells[tableau->rows * tableau->columns + row];
}

#endif
