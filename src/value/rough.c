/* Doubles with a wide exponent, and writing them. */
#include "value/rough.h"

#include <inttypes.h>
#include <stdlib.h>

Rough rough_rescaled(Rough x) {
    if (x.scaled == 0)
        return (Rough){0};
    for (; fabs(x.scaled) >= 0x1p256; x.scale++)
        x.scaled *= 0x1p-512;
    for (; fabs(x.scaled) < 0x1p-256; x.scale--)
        x.scaled *= 0x1p512;
    return x;
}

Rough rough_add_unlike(Rough a, Rough b) {
    if (a.scaled == 0 || b.scaled == 0)
        return a.scaled == 0 ? b : a;
    const Rough large = a.scale > b.scale ? a : b, small = a.scale > b.scale ? b : a;
    return large.scale > small.scale + 1
               ? large
               : rough_settled((Rough){large.scaled + small.scaled * 0x1p-512, large.scale});
}

Rough rough_of_ratio(const Ratio *x) {
    if (int_both_small(&x->num, &x->den))
        return (Rough){(double)x->num / (double)x->den};
    slong above = 0, below = 0;
    const double quotient = fmpz_get_d_2exp(&above, &x->num) / fmpz_get_d_2exp(&below, &x->den);
    return rough_settled((Rough){ldexp(quotient, (int)((above - below) % ROUGH_SCALE_BITS)),
                                 (above - below) / ROUGH_SCALE_BITS});
}

void rough_to_ratio(Rough x, Ratio *result) {
    fmpz_set_d(&result->num, ldexp(x.scaled, ROUGH_SCALE_BITS));
    fmpz_one(&result->den);
    const slong shift = (slong)(ROUGH_SCALE_BITS * (x.scale - 1));
    (shift < 0 ? fmpq_div_2exp : fmpq_mul_2exp)(result, result, (ulong)labs(shift));
}

enum { PLACES = 6, HUGE_POWER = 15, HUGE_DIGITS = 12 };

/* The power of ten of the first digit. */
static slong power_of(const Ratio *x) {
    SCOPED(Int) size = 0;
    fmpz_abs(&size, &x->num);
    const double power = x->num == 0 ? 0 : floor((fmpz_dlog(&size) - fmpz_dlog(&x->den)) / M_LN10);
    return (slong)power;
}

/* How many places are shown. Those of a huge number are below 0. */
static slong places_of(slong power) {
    return power >= HUGE_POWER ? HUGE_DIGITS - 1 - power
           : power >= -1       ? PLACES
                               : PLACES - 1 - power;
}

static void shift_point(Ratio *x, slong places) {
    SCOPED(Int) power = 0;
    fmpz_pow_ui(&power, INT(10), (ulong)labs(places));
    (places < 0 ? fmpq_div_fmpz : fmpq_mul_fmpz)(x, x, &power);
}

void rough_write(Buffer *out, const Ratio *x) {
    const slong power = power_of(x), exponent = power >= HUGE_POWER ? power : 0;
    SCOPED(Ratio) shown = RATIO_ZERO;
    fmpq_set(&shown, x);
    shift_point(&shown, places_of(power));
    ratio_round(&shown.num, &shown);
    fmpz_pow_ui(&shown.den, INT(10), (ulong)(places_of(power) + exponent));
    decimal_write(out, &shown);
    while (VEC_LAST(*out) == '0')
        out->count--;
    out->count -= VEC_LAST(*out) == '.';
    if (exponent)
        buffer_printf(out, "e%" PRI_SMALL, exponent);
}

bool rough_equal(const Ratio *a, const Ratio *b) {
    SCOPED(Ratio) gap = RATIO_ZERO;
    fmpq_sub(&gap, a, b);
    fmpq_abs(&gap, &gap);
    shift_point(&gap, places_of(power_of(a)));
    return fmpq_cmp(&gap, &(Ratio){1, 2}) <= 0;
}
