/* Weighing ranked wants. The scores of finished runs are whole numbers. */
#include "show/export/payoffs.h"

static const Ratio *want_of(const Tuple *score, size_t index) {
    static const Ratio zero = {0, 1};
    return index < score->count ? &score->terms[index] : &zero;
}

void scale_see(Scale *scale, const Tuple *score, size_t width) {
    const bool first = !scale->least;
    if (first)
        *scale = (Scale){width, ratios_new(width), ratios_new(width)};
    for (size_t i = 0; i < width; i++) {
        if (first || fmpq_cmp(want_of(score, i), &scale->least[i]) < 0)
            fmpq_set(&scale->least[i], want_of(score, i));
        if (first || fmpq_cmp(want_of(score, i), &scale->most[i]) > 0)
            fmpq_set(&scale->most[i], want_of(score, i));
    }
}

size_t scale_varying(const Scale *scale) {
    size_t count = 0;
    for (size_t i = 0; i < scale->width; i++)
        count += !fmpq_equal(&scale->least[i], &scale->most[i]);
    return count;
}

void scale_payoff(const Scale *scale, const Tuple *score, const Int *grain, Int *payoff) {
    SCOPED(Int) base = 0;
    int_set_si(payoff, 0);
    for (size_t i = 0; i < scale->width; i++) {
        int_sub(&base, &scale->most[i].num, &scale->least[i].num);
        if (base == 0 && i > 0)
            continue;
        int_mul(&base, &base, grain);
        int_add(&base, &base, INT(1));
        int_mul(payoff, payoff, &base);
        int_add(payoff, payoff, &want_of(score, i)->num);
    }
}

void scale_free(Scale *scale) {
    ratios_free(scale->least, scale->width);
    ratios_free(scale->most, scale->width);
}
