/* A simplex tableau, for linear programs, Lemke's algorithm and the corners of a polytope.
 *
 * Its constants and costs are polynomials in an ε that is as small as need be, so each has a number
 * for each order. The tableau adds a last order of random numbers. Then no two rows or columns tie,
 * pivoting cannot go round in a circle, and a program has just one solution. */
#ifndef SOLVE_FORM_TABLEAU_H
#define SOLVE_FORM_TABLEAU_H

#include "value/ratio.h"

/* Each row says: its variable, plus its cells times the variables of the columns, is its constant.
 * At first column j has variable j, and row i has the slack `variables` + i. */
typedef struct {
    size_t rows, variables, orders; /* the last counts the random order */
    Ratio *cells;                   /* the constants lie to the right, and the costs below */
    double *rough;                  /* if not NULL, it stands in for the cells */
    size_t *of_row, *of_column;     /* the variables */
    const Context *context;
    Fault *fault;
} Tableau;

/* All that return bool fail with the fault. Whether or not this does, the tableau must be freed. */
bool tableau_open(Tableau *tableau, size_t rows, size_t variables, size_t orders,
                  const Context *context, Fault *fault);
void Tableau_release(Tableau *tableau);

HOT size_t tableau_width(const Tableau *tableau) {
    return tableau->variables + tableau->orders;
}

HOT Ratio *tableau_cell(const Tableau *tableau, size_t row, size_t column) {
    return &tableau->cells[row * tableau_width(tableau) + column];
}

HOT Ratio *tableau_constant(const Tableau *tableau, size_t row, size_t order) {
    return tableau_cell(tableau, row, tableau->variables + order);
}

/* What a unit of the variable takes from the objective. */
HOT Ratio *tableau_cost(const Tableau *tableau, size_t column, size_t order) {
    return tableau_cell(tableau, tableau->rows + order, column);
}

/* The sign of a cell, where a double that is nearly 0 has none. */
int tableau_sign(const Tableau *tableau, size_t row, size_t column);
/* The row that allows the least of a column's variable, or SIZE_MAX if none bounds it. */
size_t tableau_tightest(const Tableau *tableau, size_t column);
/* Trades the variables of a row and a column. Doing it again undoes it. */
void tableau_pivot(Tableau *tableau, size_t row, size_t column);
/* The caller's variables, by variable and order. */
Ratios tableau_read(const Tableau *tableau);

/* Lemke's algorithm: makes each row's slack or the variable of the same number 0, and none
 * negative. The caller has one variable more than there are rows, which this fills in. */
bool tableau_complement(Tableau *tableau);

/* simplex.c: gives the variables, and the prices by row and order, that make the objective
 * greatest. The constants must not be negative, and the objective must be bounded. */
bool tableau_maximise(Tableau *tableau, Ratios *values, Ratios *prices);

#endif
