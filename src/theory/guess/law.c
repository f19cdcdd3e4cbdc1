/* Fitting, following and writing laws. */
#include "theory/guess/law.h"

enum { MOST_BASE = 10 };

static void feature(const Law *law, size_t index, const Int *j, Ratio *value) {
    fmpq_set_si(value, index == 2 && law->kind == LAW_POWER ? law->base : 1, 1);
    if (index == 2 && law->kind == LAW_POWER)
        fmpq_pow_si(value, value, *j);
    else
        fmpz_pow_ui(&value->num, j, index);
}

/* Fits the weights whose bits are set in `used`, and leaves the others 0. */
static bool fit_some(Law *law, unsigned used, const Int *values, size_t count) {
    const size_t skipped = law->kind == LAW_RECURRENCE ? 2 : 0;
    if (count < skipped + (size_t)__builtin_popcount(used) + 1)
        return false;
    SCOPED(List) *table = NULL;
    SCOPED(Ratio) value = RATIO_ZERO;
    for (Int j = (Int)skipped; j < (Int)count; j++) {
        for (size_t i = 0; i < LAW_WEIGHTS; i++) {
            if (skipped && i > 0)
                int_set(&value.num, &values[(size_t)j - i]);
            else
                feature(law, i, &j, &value);
            list_push(&table, used >> i & 1 ? &value.num : INT(0));
        }
        list_push(&table, &values[j]);
    }
    return linear_fit(table, LAW_WEIGHTS, law->weights);
}

bool law_fit(Law *law, const Int *values, size_t count, Small base) {
    enum { CONSTANT = 1, STRAIGHT = 3, BARE_POWER = 5, FULL = 7 };
    law->kind = LAW_SQUARE;
    if (fit_some(law, CONSTANT, values, count) || fit_some(law, STRAIGHT, values, count))
        return true;
    law->kind = LAW_POWER;
    for (unsigned used = BARE_POWER; used <= FULL; used += FULL - BARE_POWER)
        for (law->base = base ? base : 2; law->base <= (base ? base : MOST_BASE); law->base++)
            if (fit_some(law, used, values, count))
                return true;
    law->kind = LAW_SQUARE;
    if (fit_some(law, FULL, values, count))
        return true;
    law->kind = LAW_RECURRENCE;
    for (size_t i = 0; i < COUNT_OF(law->seeds) && i < count; i++)
        int_set(&law->seeds[i], &values[i]);
    return fit_some(law, FULL, values, count);
}

void law_clear(Law *law) {
    linear_clear(law->weights, LAW_WEIGHTS);
    int_clear(&law->seeds[0]);
    int_clear(&law->seeds[1]);
    *law = (Law){0};
}

bool law_is_steep(const Law *law) {
    return law->kind != LAW_SQUARE;
}

static void follow_recurrence(const Law *law, Small j, Ratio *value) {
    SCOPED(Ratio) older = RATIO_ZERO, next = RATIO_ZERO;
    int_set(&older.num, &law->seeds[0]);
    int_set(&value->num, &law->seeds[j > 0]);
    for (; j > 1; j--) {
        fmpq_set(&next, &law->weights[0]);
        ratio_add_product(&next, &law->weights[1], value);
        ratio_add_product(&next, &law->weights[2], &older);
        fmpq_swap(&older, value);
        fmpq_swap(value, &next);
    }
}

bool law_value(const Law *law, const Int *j, Int *value) {
    SCOPED(Ratio) sum = RATIO_ZERO, part = RATIO_ZERO;
    for (size_t i = 0; law->kind != LAW_RECURRENCE && i < LAW_WEIGHTS; i++) {
        feature(law, i, j, &part);
        ratio_add_product(&sum, &law->weights[i], &part);
    }
    if (law->kind == LAW_RECURRENCE)
        follow_recurrence(law, *j, &sum);
    int_div_up(value, &sum.num, &sum.den);
    return sum.den == 1 && (law->kind != LAW_RECURRENCE || *j >= 0);
}

void law_shift(Law *law, Small shift) {
    Ratio *weights = law->weights, factor = RATIO_ZERO;
    ratio_add_product(&weights[0], &weights[1], &(Ratio){shift, 1});
    feature(law, 2, &shift, &factor);
    if (law->kind == LAW_POWER) {
        fmpq_mul(&weights[2], &weights[2], &factor);
    } else {
        ratio_add_product(&weights[0], &weights[2], &factor);
        ratio_add_product(&weights[1], &weights[2], &(Ratio){2 * shift, 1});
    }
    fmpq_clear(&factor);
}

Small law_neatest_shift(const Law *law) {
    const Ratio *weight = &law->weights[2];
    if (law->kind != LAW_POWER || weight->num == 0)
        return 0;
    SCOPED(Int) rest = 0;
    return fmpz_remove(&rest, &weight->den, &law->base) -
           fmpz_remove(&rest, &weight->num, &law->base);
}

void law_write(const Law *law, Small constant, size_t start, Buffer *out) {
    const int shift = (int)law_neatest_shift(law);
    SCOPED(Buffer) thing = {0};
    SCOPED(Ratio) weight = RATIO_ZERO;
    if (law->kind == LAW_POWER) {
        buffer_printf(&thing, shift ? "%d^(j%+d)" : "%d^j", (int)law->base, -shift);
        feature(law, 2, INT(shift), &weight);
        fmpq_mul(&weight, &weight, &law->weights[2]);
    }
    sum_add(out, start, law->kind == LAW_POWER ? &weight : &law->weights[2],
            law->kind == LAW_POWER ? buffer_string(&thing) : "j^2");
    sum_add(out, start, &law->weights[1], "j");
    fmpq_add_si(&weight, &law->weights[0], constant);
    sum_add(out, start, &weight, "");
}

void law_define(const Law *law, const char *name, Buffer *out) {
    SCOPED(Buffer) thing = {0};
    buffer_printf(out, "%s(j) = ", name);
    const size_t start = out->count;
    for (int back = 1; back <= 2; back++) {
        thing.count = 0;
        buffer_printf(&thing, "%s(j-%d)", name, back);
        sum_add(out, start, &law->weights[back], buffer_string(&thing));
    }
    sum_add(out, start, &law->weights[0], "");
    buffer_printf(out, ", from %s(0) = %s and %s(1) = %s\n", name, int_brief(&law->seeds[0]).text,
                  name, int_brief(&law->seeds[1]).text);
}
