/* Ranges and ticks. */
#include "show/draw/axis.h"

#include <math.h>
#include <stdio.h>

bool axis_take(Axis *axis, const Ratio *value, double *position, Fault *fault) {
    enum { EXACT_BITS = 40, MOST_BITS = 1000 };
    if (!axis->has_values && value->den == 1 && fmpz_bits(&value->num) > EXACT_BITS)
        int_set(&axis->origin, &value->num);
    SCOPED(Ratio) shifted = RATIO_ZERO;
    fmpq_sub_fmpz(&shifted, value, &axis->origin);
    const bool fits = fmpz_bits(&shifted.num) < fmpz_bits(&shifted.den) + MOST_BITS;
    *position = fits ? fmpq_get_d(&shifted) : 0;
    axis->least = axis->has_values ? fmin(axis->least, *position) : *position;
    axis->most = axis->has_values ? fmax(axis->most, *position) : *position;
    axis->has_values = true;
    axis->has_fractions |= value->den != 1;
    return fits || fault_limit(fault, NULL, "%s is too large to draw", int_brief(&value->num).text);
}

double axis_take_name(Axis *axis, const char *name) {
    const size_t known = axis->names.starts.count;
    const uint32_t number = interner_add(&axis->names, name, strlen(name));
    if (number == known)
        interner_attach(&axis->names, name, strlen(name) + 1);
    axis->has_values = true;
    axis->most = fmax(axis->most, number);
    return number;
}

void axis_finish(Axis *axis) {
    if (axis->origin != 0)
        buffer_printf(&axis->name, ", less %s", int_brief(&axis->origin).text);
    buffer_string(&axis->name);
}

void axis_free(Axis *axis) {
    VEC_FREE(axis->name);
    int_clear(&axis->origin);
    interner_free(&axis->names);
}

double axis_share(const Axis *axis, double position) {
    return axis->most > axis->least ? (position - axis->least) / (axis->most - axis->least) : 0.5;
}

Ticks axis_ticks(const Axis *axis, size_t most) {
    const double least_step = (axis->most - axis->least) / (double)(most - 1);
    if (least_step <= 0)
        return (Ticks){1, {axis->least}};
    const double power = pow(10, floor(log10(least_step))), digit = least_step / power;
    const double round_step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    const double step = axis->names.starts.count > 0 ? ceil(least_step)
                        : axis->has_fractions        ? round_step
                                                     : fmax(1, round_step);
    const double first = ceil(axis->least / step);
    Ticks ticks = {0};
    for (; ticks.count < most && (first + (double)ticks.count) * step <= axis->most; ticks.count++)
        ticks.at[ticks.count] = (first + (double)ticks.count) * step;
    return ticks;
}

Numeral numeral_of(const Axis *axis, double position) {
    Numeral numeral = {0};
    if (axis->names.starts.count > 0) {
        const char *name = interner_payload(&axis->names, (uint32_t)position);
        memcpy(numeral.text, name, text_cut(name, strlen(name), sizeof numeral.text - 1));
        return numeral;
    }
    /* Adding 0 turns a negative zero into the plain one. */
    snprintf(numeral.text, sizeof numeral.text, fabs(position) < 1e13 ? "%.13g" : "%.4g",
             position + 0.0);
    return numeral;
}

Numeral numeral_in_brief(const Axis *axis, double position) {
    Numeral numeral = numeral_of(axis, position);
    if (position != floor(position))
        snprintf(numeral.text, sizeof numeral.text, "%.3g", position);
    return numeral;
}
