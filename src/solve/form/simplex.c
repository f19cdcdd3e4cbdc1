/* Linear programs. Doubles find which variables are in the solution, and only those
 * are solved for in fractions. If they prove wrong, the pivoting is done again exactly. */
#include "solve/form/tableau.h"

#include <flint/fmpq_mat.h>
#include <math.h>

enum { ROUGH_PIVOTS_A_ROW = 8 };

static double size_at(const Tableau *tableau, size_t row, size_t column) {
    return fabs(tableau->rough ? tableau->rough[row * tableau_width(tableau) + column]
                               : fmpq_get_d(tableau_cell(tableau, row, column)));
}

/* Of the columns that raise the objective at the lowest order, the one that does so most for its
 * length; or SIZE_MAX. */
static size_t choose_column(const Tableau *tableau, const double *lengths) {
    size_t best = SIZE_MAX, lowest = tableau->orders - 1;
    double top = -1;
    for (size_t column = 0; column < tableau->variables; column++) {
        size_t order = 0;
        while (order < lowest && tableau_sign(tableau, tableau->rows + order, column) == 0)
            order++;
        if (tableau_sign(tableau, tableau->rows + order, column) >= 0)
            continue;
        const double rise = size_at(tableau, tableau->rows + order, column) / lengths[column];
        if (best == SIZE_MAX || order < lowest || rise > top) {
            best = column;
            lowest = order;
            top = rise;
        }
    }
    return best;
}

/* The lengths of the columns are estimated as in Harris's Devex (1973). */
static bool climb(Tableau *tableau, size_t most_pivots) {
    enum { TOO_LONG = 10000 };
    FREED double *lengths = mem_alloc(tableau->variables, sizeof *lengths);
    double entered = TOO_LONG;
    for (size_t pivots = 0; pivots < most_pivots; pivots++) {
        for (size_t j = 0; !(entered < TOO_LONG) && j < tableau->variables; j++)
            lengths[j] = 1;
        const size_t column = choose_column(tableau, lengths),
                     row = column == SIZE_MAX ? SIZE_MAX : tableau_tightest(tableau, column);
        assert(column == SIZE_MAX || row != SIZE_MAX || tableau->rough);
        if (row == SIZE_MAX)
            break;
        tableau_pivot(tableau, row, column);
        entered = lengths[column];
        lengths[column] = 1;
        for (size_t j = 0; j < tableau->variables; j++)
            lengths[j] = fmax(lengths[j], entered * size_at(tableau, row, j));
        if (!context_go_on(tableau->context, tableau->fault))
            return false;
    }
    return true;
}

/* The program, or its dual, as inequalities in variables that may not be negative. */
typedef struct {
    const Tableau *tableau;
    bool is_dual;
    size_t size;                    /* of the next two */
    const size_t *unknowns, *tight; /* the variables in the solution; the rows with no slack */
} Side;

/* Past the variables come the constants. The dual's are all of the opposite sign. */
static const Ratio *entry_of(const Side *side, size_t row, size_t column) {
    return side->is_dual ? tableau_cell(side->tableau, column, row)
                         : tableau_cell(side->tableau, row, column);
}

static bool is_negative(const Ratio *polynomial, size_t orders) {
    size_t order = 0;
    while (order + 1 < orders && polynomial[order].num == 0)
        order++;
    return fmpq_sgn(&polynomial[order]) < 0;
}

static bool has_slack(const Side *side, size_t row, size_t variables, const Ratio *values) {
    const size_t orders = side->tableau->orders;
    SCOPED(Ratio) slack = RATIO_ZERO;
    for (size_t order = 0; slack.num == 0 && order < orders; order++) {
        fmpq_set(&slack, entry_of(side, row, variables + order));
        for (const size_t *j = side->unknowns; j < side->unknowns + side->size; j++)
            if (entry_of(side, row, *j)->num != 0)
                (side->is_dual ? fmpq_addmul : fmpq_submul)(&slack, entry_of(side, row, *j),
                                                            &values[*j * orders + order]);
    }
    return fmpq_sgn(&slack) >= 0;
}

/* Solves the tight rows, and returns whether that breaks no inequality. */
static bool solve_side(const Side *side, Ratios *values) {
    const Tableau *tableau = side->tableau;
    const size_t orders = tableau->orders,
                 variables = side->is_dual ? tableau->rows : tableau->variables,
                 rows = side->is_dual ? tableau->variables : tableau->rows;
    const slong size = (slong)side->size;
    fmpq_mat_t matrix, constants, solution;
    fmpq_mat_init(matrix, size, size);
    fmpq_mat_init(constants, size, (slong)orders);
    fmpq_mat_init(solution, size, (slong)orders);
    for (slong i = 0; i < size; i++) {
        for (slong j = 0; j < size; j++)
            fmpq_set(fmpq_mat_entry(matrix, i, j),
                     entry_of(side, side->tight[i], side->unknowns[j]));
        for (size_t order = 0; order < orders; order++)
            fmpq_mul_si(fmpq_mat_entry(constants, i, (slong)order),
                        entry_of(side, side->tight[i], variables + order), side->is_dual ? -1 : 1);
    }
    bool ok = fmpq_mat_solve(solution, matrix, constants) != 0;
    *values = ratios_of_zeros(variables * orders);
    FREED bool *is_tight = mem_alloc(rows, sizeof *is_tight);
    for (slong i = 0; ok && i < size; i++) {
        Ratio *value = &values->items[side->unknowns[i] * orders];
        for (size_t order = 0; order < orders; order++)
            fmpq_swap(&value[order], fmpq_mat_entry(solution, i, (slong)order));
        ok = !is_negative(value, orders);
        is_tight[side->tight[i]] = true;
    }
    for (size_t row = 0; ok && row < rows; row++)
        ok = is_tight[row] || has_slack(side, row, variables, values->items);
    fmpq_mat_clear(matrix);
    fmpq_mat_clear(constants);
    fmpq_mat_clear(solution);
    return ok;
}

/* Takes the variables that the doubles have left in the rows, and puts the tableau back. */
static bool confirm(Tableau *tableau, Ratios *values, Ratios *prices) {
    FREED VEC(size_t) unknowns = {0}, tight = {0};
    for (size_t row = 0; row < tableau->rows; row++) {
        if (tableau->of_row[row] < tableau->variables)
            VEC_PUSH(unknowns, tableau->of_row[row]);
        tableau->of_row[row] = tableau->variables + row;
    }
    for (size_t column = 0; column < tableau->variables; column++) {
        if (tableau->of_column[column] >= tableau->variables)
            VEC_PUSH(tight, tableau->of_column[column] - tableau->variables);
        tableau->of_column[column] = column;
    }
    assert(unknowns.count == tight.count);
    mem_free(tableau->rough);
    tableau->rough = NULL;
    return solve_side(&(Side){tableau, false, tight.count, unknowns.items, tight.items}, values) &&
           solve_side(&(Side){tableau, true, tight.count, tight.items, unknowns.items}, prices);
}

bool tableau_maximise(Tableau *tableau, Ratios *values, Ratios *prices) {
    const size_t orders = tableau->orders,
                 cells = (tableau->rows + orders) * tableau_width(tableau);
    if (tableau->context->shortcuts) {
        tableau->rough = mem_alloc(cells, sizeof(double));
        for (size_t i = 0; i < cells; i++)
            tableau->rough[i] = tableau->cells[i].num == 0 ? 0 : fmpq_get_d(&tableau->cells[i]);
        if (!climb(tableau, ROUGH_PIVOTS_A_ROW * tableau->rows))
            return false;
        if (confirm(tableau, values, prices))
            return true;
        Ratios_release(values);
        Ratios_release(prices);
    }
    if (!climb(tableau, SIZE_MAX))
        return false;
    *values = tableau_read(tableau);
    *prices = ratios_of_zeros(tableau->rows * orders);
    for (size_t column = 0; column < tableau->variables; column++) {
        const size_t variable = tableau->of_column[column];
        for (size_t order = 0; variable >= tableau->variables && order < orders; order++)
            fmpq_set(&prices->items[(variable - tableau->variables) * orders + order],
                     tableau_cost(tableau, column, order));
    }
    return true;
}
