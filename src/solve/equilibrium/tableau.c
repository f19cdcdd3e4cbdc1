/* Pivoting. The tableaux of games are mostly zeros, so only the other cells are touched. */
#include "solve/equilibrium/tableau.h"

#include <math.h>

HOT Ratio *at(const Tableau *tableau, size_t row, size_t column) {
    return &tableau->cells[row * tableau->columns + column];
}

bool tableau_open(Tableau *tableau, size_t rows, size_t variables, const Context *context,
                  Fault *fault) {
    *tableau = (Tableau){.context = context, fault};
    if ((double)(rows + 1) * (double)(rows + variables + 1) > LIMIT_TABLEAU_CELLS) {
        fault_limit(fault, NULL,
                    "this game has too many views for its equilibrium to be found here");
        return fault_help(fault, "make it smaller, or `export` it to Gambit");
    }
    if (!context_may_hold(
            context, (double)(rows + 1) * (double)(rows + variables + 1) * sizeof(Ratio), fault))
        return false;
    tableau->rows = rows;
    tableau->columns = rows + variables + 1;
    tableau->cells = ratios_new((rows + 1) * tableau->columns);
    tableau->basis = mem_alloc(rows, sizeof *tableau->basis);
    for (size_t row = 0; row < rows; row++)
        at(tableau, row, tableau->basis[row] = row)->num = 1;
    return true;
}

void tableau_free(Tableau *tableau) {
    ratios_free(tableau->cells, (tableau->rows + 1) * tableau->columns);
    mem_free(tableau->basis);
    VEC_FREE(tableau->filled);
}

static void pivot(Tableau *tableau, size_t row, size_t column) {
    SCOPED(Ratio) factor = RATIO_ZERO;
    fmpq_inv(&factor, at(tableau, row, column));
    tableau->filled.count = 0;
    for (size_t j = 0; j < tableau->columns; j++) {
        if (at(tableau, row, j)->num != 0) {
            fmpq_mul(at(tableau, row, j), at(tableau, row, j), &factor);
            VEC_PUSH(tableau->filled, j);
        }
    }
    for (size_t i = 0; i <= tableau->rows; i++) {
        if (i == row || at(tableau, i, column)->num == 0)
            continue;
        fmpq_neg(&factor, at(tableau, i, column));
        VEC_EACH (const size_t, j, tableau->filled)
            ratio_add_product(at(tableau, i, *j), &factor, at(tableau, row, *j));
    }
    tableau->basis[row] = column;
}

/* Whether one row allows less of the entering variable than another: by the constants, and then by
 * the columns of the slacks. */
static bool is_tighter(const Tableau *tableau, size_t a, size_t b, size_t column) {
    SCOPED(Ratio) left = RATIO_ZERO, right = RATIO_ZERO;
    int order = 0;
    for (size_t i = 0; order == 0 && i <= tableau->rows; i++) {
        const size_t j = i == 0 ? tableau->columns - 1 : i - 1;
        if (at(tableau, a, j)->num == 0 && at(tableau, b, j)->num == 0)
            continue;
        fmpq_mul(&left, at(tableau, a, j), at(tableau, b, column));
        fmpq_mul(&right, at(tableau, b, j), at(tableau, a, column));
        order = fmpq_cmp(&left, &right);
    }
    return order < 0;
}

/* Brings a variable in, and gives the one that leaves. */
static bool enter(Tableau *tableau, size_t column, size_t *leaving) {
    size_t row = SIZE_MAX;
    for (size_t i = 0; i < tableau->rows; i++)
        if (fmpq_sgn(at(tableau, i, column)) > 0 &&
            (row == SIZE_MAX || is_tighter(tableau, i, row, column)))
            row = i;
    if (row == SIZE_MAX)
        return fault_error(tableau->fault,
                           "no equilibrium was found: the pivoting has run off to infinity");
    *leaving = tableau->basis[row];
    pivot(tableau, row, column);
    return context_go_on(tableau->context, tableau->fault);
}

/* About the square of a number. It only steers the search, and is the same on every machine. */
static double rough_square(const Ratio *x) {
    enum { MOST = 200 };
    const slong bits = (slong)fmpz_bits(&x->num) - (slong)fmpz_bits(&x->den);
    return ldexp(1, 2 * (int)(bits < -MOST ? -MOST : bits > MOST ? MOST : bits));
}

/* The column along which the objective rises most steeply, or SIZE_MAX if it rises along none. */
static size_t steepest_column(const Tableau *tableau) {
    const Ratio *costs = at(tableau, tableau->rows, 0);
    size_t best = SIZE_MAX;
    double top = 0;
    for (size_t j = 0; j + 1 < tableau->columns; j++) {
        if (fmpq_sgn(&costs[j]) >= 0)
            continue;
        double length = 1;
        for (size_t i = 0; i < tableau->rows; i++)
            length += at(tableau, i, j)->num == 0 ? 0 : rough_square(at(tableau, i, j));
        if (rough_square(&costs[j]) / length > top) {
            top = rough_square(&costs[j]) / length;
            best = j;
        }
    }
    return best;
}

bool tableau_maximise(Tableau *tableau) {
    for (size_t leaving = 0;;) {
        const size_t best = steepest_column(tableau);
        if (best == SIZE_MAX)
            return true;
        if (!enter(tableau, best, &leaving))
            return false;
    }
}

/* The last variable lifts every row until none is negative. It is then driven out again. */
bool tableau_complement(Tableau *tableau) {
    const size_t size = tableau->rows, lift = 2 * size;
    size_t leaving = 0;
    for (size_t row = 0; row < size; row++) {
        at(tableau, row, lift)->num = -1;
        if (fmpq_cmp(tableau_constant(tableau, row), tableau_constant(tableau, leaving)) <= 0)
            leaving = row;
    }
    pivot(tableau, leaving, lift);
    while (leaving != lift)
        if (!enter(tableau, leaving < size ? leaving + size : leaving - size, &leaving))
            return false;
    return true;
}

void tableau_read(const Tableau *tableau, size_t first, size_t count, Ratio *values) {
    for (size_t row = 0; row < tableau->rows; row++)
        if (tableau->basis[row] - tableau->rows - first < count)
            fmpq_set(&values[tableau->basis[row] - tableau->rows - first],
                     tableau_constant(tableau, row));
}
