/* Weighing ranked wants.  */
#include "show/export/payoffs.h"

static const Ratio *want_of(const Tuple *score, size_t index) {
    static const Ratio zero = {0, 1};
    return index < score->count ? &score->terms[index] : &zero;
}

void scale_see(Scale *scale, const Tuple *score, size_t width) {
    const bool first = !scale->least;
    if (first)
        *scale = (Scale){width, ratios_new(width), ratios_new(width), ratios_new(width)};
    for (size_t i = 0; i < width; i++) {
        scale->unit[i].num = 1;
        fmpz_lcm(&scale->unit[i].den, &scale->unit[i].den, &want_of(score, i)->den);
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

void scale_payoff(const Scale *scale, const Tuple *score, const Int *grain, Ratio *payoff) {
    SCOPED(Ratio) base = RATIO_ZERO;
    fmpq_set(payoff, want_of(score, 0));
    for (size_t i = 1, above = 0; i < scale->width; i++) {
        fmpq_sub(&base, &scale->most[i], &scale->least[i]);
        if (base.num == 0)
            continue;
        fmpq_mul_fmpz(&base, &base, grain);
        fmpq_add(&base, &base, &scale->unit[i]);
        fmpq_div(&base, &base, &scale->unit[above]);
        fmpq_mul(payoff, payoff, &base);
        fmpq_add(payoff, payoff, want_of(score, i));
        above = i;
    }
}

void scale_free(Scale *scale) {
    ratios_free(scale->least, scale->width);
    ratios_free(scale->most, scale->width);
    ratios_free(scale->unit, scale->width);
}
