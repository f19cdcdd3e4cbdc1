/* Pivoting. The tableaux of games are mostly zeros, so only the other cells are touched. */
#include "solve/form/tableau.h"

#include <math.h>

#include "base/random.h"

/* A double below the first has no sign, and one below the second is only what rounding has left. */
#define NEARLY_ZERO 1e-9
#define DUST 1e-13

bool tableau_open(Tableau *tableau, size_t rows, size_t variables, size_t orders,
                  const Context *context, Fault *fault) {
    enum { RANDOM_RANGE = 1 << 20 };
    *tableau = (Tableau){.context = context, fault};
    const double cells = (double)(rows + orders + 1) * (double)(variables + orders + 1);
    if (cells > LIMIT_TABLEAU_CELLS) {
        fault_limit(fault, NULL,
                    "this game is too large for an equilibrium: it needs a table of %zu by %zu, "
                    "and the limit is %d entries",
                    rows, variables, LIMIT_TABLEAU_CELLS);
        return fault_help(fault, "give the players fewer moves, or `export` the game to Gambit");
    }
    if (!context_may_hold(context, cells * sizeof(Ratio), fault))
        return false;
    *tableau = (Tableau){rows,
                         variables,
                         orders + 1,
                         ratios_new((size_t)cells),
                         .of_row = mem_alloc(rows, sizeof(size_t)),
                         mem_alloc(variables, sizeof(size_t)),
                         context,
                         fault};
    uint64_t random = 0;
    for (size_t row = 0; row < rows; row++) {
        tableau->of_row[row] = variables + row;
        tableau_constant(tableau, row, orders)->num =
            RANDOM_RANGE + (Small)random_below(&random, RANDOM_RANGE);
        fmpq_div_2exp(tableau_constant(tableau, row, orders),
                      tableau_constant(tableau, row, orders), FLINT_BIT_COUNT(RANDOM_RANGE));
    }
    for (size_t column = 0; column < variables; column++) {
        tableau->of_column[column] = column;
        fmpq_set_si(tableau_cost(tableau, column, orders),
                    RANDOM_RANGE + (Small)random_below(&random, RANDOM_RANGE), RANDOM_RANGE);
    }
    return true;
}

void Tableau_release(Tableau *tableau) {
    ratios_free(tableau->cells, (tableau->rows + tableau->orders) * tableau_width(tableau));
    mem_free(tableau->rough);
    mem_free(tableau->of_row);
    mem_free(tableau->of_column);
}

HOT double *rough_row(const Tableau *tableau, size_t row) {
    return &tableau->rough[row * tableau_width(tableau)];
}

int tableau_sign(const Tableau *tableau, size_t row, size_t column) {
    if (!tableau->rough)
        return fmpq_sgn(tableau_cell(tableau, row, column));
    const double x = rough_row(tableau, row)[column];
    return (x > NEARLY_ZERO) - (x < -NEARLY_ZERO);
}

/* The sign of the difference between two rows' ratios of one column to another. */
static int compare_ratios(const Tableau *tableau, size_t a, size_t b, size_t over, size_t under) {
    if (tableau->rough) {
        const double x = rough_row(tableau, a)[over] / rough_row(tableau, a)[under],
                     y = rough_row(tableau, b)[over] / rough_row(tableau, b)[under];
        return fabs(x - y) <= NEARLY_ZERO * (1 + fabs(x)) ? 0 : x < y ? -1 : 1;
    }
    SCOPED(Ratio) x = RATIO_ZERO, y = RATIO_ZERO;
    fmpq_mul(&x, tableau_cell(tableau, a, over), tableau_cell(tableau, b, under));
    fmpq_mul(&y, tableau_cell(tableau, b, over), tableau_cell(tableau, a, under));
    return fmpq_cmp(&x, &y);
}

static int compare_rows(const Tableau *tableau, size_t a, size_t b, size_t column) {
    int sign = 0;
    for (size_t order = 0; sign == 0 && order < tableau->orders; order++)
        sign = compare_ratios(tableau, a, b, tableau->variables + order, column);
    return sign;
}

size_t tableau_tightest(const Tableau *tableau, size_t column) {
    size_t row = SIZE_MAX;
    for (size_t i = 0; i < tableau->rows; i++)
        if (tableau_sign(tableau, i, column) > 0 &&
            (row == SIZE_MAX || compare_rows(tableau, i, row, column) < 0))
            row = i;
    return row;
}

static void pivot_exactly(const Tableau *tableau, size_t row, size_t column, size_t *filled) {
    Ratio *own = tableau_cell(tableau, row, 0);
    SCOPED(Ratio) factor = RATIO_ZERO;
    size_t count = 0;
    fmpq_inv(&factor, &own[column]);
    fmpq_one(&own[column]);
    for (size_t j = 0; j < tableau_width(tableau); j++) {
        if (own[j].num != 0) {
            fmpq_mul(&own[j], &own[j], &factor);
            filled[count++] = j;
        }
    }
    for (size_t i = 0; i < tableau->rows + tableau->orders; i++) {
        Ratio *other = tableau_cell(tableau, i, 0);
        if (i == row || other[column].num == 0)
            continue;
        fmpq_neg(&factor, &other[column]);
        fmpq_zero(&other[column]);
        for (size_t k = 0; k < count; k++)
            ratio_add_product(&other[filled[k]], &factor, &own[filled[k]]);
    }
}

static void pivot_roughly(const Tableau *tableau, size_t row, size_t column, size_t *filled) {
    double *own = rough_row(tableau, row);
    const double inverse = 1 / own[column];
    size_t count = 0;
    own[column] = 1;
    for (size_t j = 0; j < tableau_width(tableau); j++) {
        own[j] = fabs(own[j]) < DUST ? 0 : own[j] * inverse;
        if (own[j] != 0)
            filled[count++] = j;
    }
    for (size_t i = 0; i < tableau->rows + tableau->orders; i++) {
        double *other = rough_row(tableau, i);
        const double factor = other[column];
        if (i == row)
            continue;
        other[column] = 0;
        for (size_t k = 0; k < count && fabs(factor) >= DUST; k++)
            other[filled[k]] -= factor * own[filled[k]];
    }
}

void tableau_pivot(Tableau *tableau, size_t row, size_t column) {
    FREED size_t *filled = mem_alloc(tableau_width(tableau), sizeof *filled);
    (tableau->rough ? pivot_roughly : pivot_exactly)(tableau, row, column, filled);
    const size_t leaving = tableau->of_row[row];
    tableau->of_row[row] = tableau->of_column[column];
    tableau->of_column[column] = leaving;
}

Ratios tableau_read(const Tableau *tableau) {
    const Ratios values = ratios_of_zeros(tableau->variables * tableau->orders);
    for (size_t row = 0; row < tableau->rows; row++)
        for (size_t order = 0; tableau->of_row[row] < tableau->variables && order < tableau->orders;
             order++)
            fmpq_set(&values.items[tableau->of_row[row] * tableau->orders + order],
                     tableau_constant(tableau, row, order));
    return values;
}

/* The last variable lifts every row until none is negative. It is then driven out again. */
bool tableau_complement(Tableau *tableau) {
    const size_t lift = tableau->rows, slacks = tableau->variables;
    size_t row = 0, column = lift;
    for (size_t i = 0; i < tableau->rows; i++) {
        tableau_cell(tableau, i, lift)->num = -1;
        row = compare_rows(tableau, i, row, lift) > 0 ? i : row;
    }
    for (;;) {
        tableau_pivot(tableau, row, column);
        const size_t left = tableau->of_column[column];
        if (left == lift)
            return true;
        for (column = 0;
             tableau->of_column[column] != (left < lift ? left + slacks : left - slacks);)
            column++;
        row = tableau_tightest(tableau, column);
        if (row == SIZE_MAX)
            return fault_error(tableau->fault,
                               "no equilibrium was found: the pivoting has run off to infinity");
        if (!context_go_on(tableau->context, tableau->fault))
            return false;
    }
}
