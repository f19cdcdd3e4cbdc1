/* Gaussian elimination with partial pivoting. */
#include "solve/form/matrix.h"

#include <math.h>

static void swap_rows(double *a, double *b, size_t width) {
    for (size_t j = 0; j < width; j++) {
        const double kept = a[j];
        a[j] = b[j];
        b[j] = kept;
    }
}

static void subtract_row(double *restrict row, const double *restrict other, double times,
                         size_t count) {
    for (size_t j = 0; times != 0 && j < count; j++)
        row[j] -= times * other[j];
}

/* The pivot of column i goes to row i, and the row of a free unknown stays among the candidates. */
void matrix_solve(double *matrix, size_t size, size_t sides, double least, bool *is_free) {
    const size_t width = size + sides;
    for (size_t i = 0; i < size; i++) {
        double *own = &matrix[i * width], *best = own;
        for (size_t k = 0; k < size; k++)
            if ((k > i || (k < i && is_free[k])) && fabs(matrix[k * width + i]) > fabs(best[i]))
                best = &matrix[k * width];
        is_free[i] = !(fabs(best[i]) > least);
        swap_rows(own, best, width);
        for (size_t k = 0; k < size && !is_free[i]; k++)
            if (k > i || (k < i && is_free[k]))
                subtract_row(&matrix[k * width + i], own + i, matrix[k * width + i] / own[i],
                             width - i);
    }
    for (size_t i = size; i-- > 0;) {
        double *own = &matrix[i * width];
        for (size_t j = size; j < width; j++)
            own[j] = is_free[i] ? 0 : own[j] / own[i];
        for (size_t k = 0; k < i; k++)
            subtract_row(&matrix[k * width + size], own + size, matrix[k * width + i], sides);
    }
}
