/* Solving for weights, and writing them. */
#include "theory/guess/linear.h"

#include <flint/fmpz_mat.h>

/* The reduced form has a pivot in the targets' column just when there is no fit. Weights that are
 * free are left at 0, so features that come first are preferred. */
bool linear_fit(const List *table, size_t unknowns, Ratio *weights) {
    const slong width = (slong)unknowns + 1, height = (slong)list_count(table) / width;
    fmpz_mat_t matrix;
    fmpz_mat_init(matrix, height, width);
    for (slong i = 0; i < height * width; i++)
        int_set(fmpz_mat_entry(matrix, i / width, i % width), &table->items[i]);
    SCOPED(Int) scale = 0;
    const slong rank = fmpz_mat_rref(matrix, &scale, matrix);
    for (size_t i = 0; i < unknowns; i++)
        fmpq_zero(&weights[i]);
    slong pivot = 0;
    for (slong row = 0; row < rank; row++) {
        while (*fmpz_mat_entry(matrix, row, pivot) == 0)
            pivot++;
        if (pivot < width - 1)
            fmpq_set_fmpz_frac(&weights[pivot], fmpz_mat_entry(matrix, row, width - 1),
                               fmpz_mat_entry(matrix, row, pivot));
    }
    fmpz_mat_clear(matrix);
    return pivot < width - 1;
}

void linear_clear(Ratio *weights, size_t count) {
    for (size_t i = 0; i < count; i++)
        fmpq_clear(&weights[i]);
}

void sum_add(Buffer *out, size_t start, const Ratio *weight, const char *thing) {
    if (weight->num == 0)
        return;
    const bool negative = fmpq_sgn(weight) < 0;
    buffer_text(out, out->count == start ? (negative ? "-" : "") : negative ? " - " : " + ");
    SCOPED(Int) size = 0;
    fmpz_abs(&size, &weight->num);
    if (size != 1 || !*thing) {
        int_write(out, &size);
        buffer_text(out, *thing ? "*" : "");
    }
    buffer_text(out, thing);
    if (weight->den != 1) {
        buffer_char(out, '/');
        int_write(out, &weight->den);
    }
}

void sum_finish(Buffer *out, size_t start) {
    buffer_text(out, out->count == start ? "0" : "");
}

void sum_express(const Ratio *weights, const char *const *things, size_t count, bool rounds_up,
                 Buffer *out) {
    SCOPED(Ratio) whole = RATIO_ZERO;
    SCOPED(Int) common = 1;
    for (size_t i = 0; i < count; i++)
        fmpz_lcm(&common, &common, &weights[i].den);
    buffer_text(out, common == 1 ? "" : rounds_up ? "((" : "(");
    const size_t start = out->count;
    for (size_t i = 0; i < count; i++) {
        fmpq_mul_fmpz(&whole, &weights[i], &common);
        sum_add(out, start, &whole, things[i]);
    }
    sum_finish(out, start);
    if (common != 1) {
        buffer_text(out, ") / ");
        int_write(out, &common);
        buffer_text(out, rounds_up ? " rounded up)" : "");
    }
}
