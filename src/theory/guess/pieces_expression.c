/* Straight pieces whose corners follow powers, as one expression of the rule language. */
#include "theory/guess/pieces.h"

static void write_line(const Law *law, const Int *slope, const char *index, const char *period,
                       Buffer *out) {
    SCOPED(Buffer) power = {0};
    buffer_printf(&power, "%" PRI_SMALL "^%s", law->base, period);
    const Ratio weights[] = {{*slope, 1}, law->weights[2], law->weights[1], law->weights[0]};
    sum_express(weights, (const char *const[]){index, buffer_string(&power), period, ""},
                COUNT_OF(weights), true, out);
}

/* The period is the greatest j whose first corner, w0 + w2 base^j, is not above the index. */
static void write_period(const Law *corner, const char *index, Buffer *out) {
    Ratio *weights = ratios_new(2);
    fmpq_inv(&weights[0], &corner->weights[2]);
    fmpq_submul(&weights[1], &corner->weights[0], &weights[0]);
    buffer_text(out, "ilog(");
    sum_express(weights, (const char *const[]){index, ""}, 2, false, out);
    buffer_printf(out, ", %" PRI_SMALL ")", corner->base);
    ratios_free(weights, 2);
}

static bool has_no_other_growth(const Law *law) {
    return law->kind == LAW_POWER || (law->kind == LAW_SQUARE && law->weights[2].num == 0);
}

bool pieces_express(const Formula *formula, const char *index, Buffer *out) {
    const Pieces *pieces = (const Pieces *)formula;
    const Kind *kinds = pieces->kinds;
    bool suits = kinds->corner.kind == LAW_POWER && kinds->corner.weights[1].num == 0 &&
                 fmpq_sgn(&kinds->corner.weights[2]) > 0;
    for (size_t i = 0; i < pieces->count; i++)
        suits &= has_no_other_growth(&kinds[i].corner) && has_no_other_growth(&kinds[i].height);
    if (!suits)
        return false;
    SCOPED(Buffer) period = {0};
    write_period(&kinds->corner, index, &period);
    buffer_text(out, pieces->count > 1 ? "(" : "");
    for (size_t i = 0; i < pieces->count; i++) {
        if (i + 1 < pieces->count) {
            buffer_printf(out, "if %s < ", index);
            write_line(&kinds[i + 1].corner, INT(0), index, buffer_string(&period), out);
            buffer_text(out, " then ");
        }
        write_line(&kinds[i].height, &kinds[i].slope, index, buffer_string(&period), out);
        buffer_text(out, i + 1 < pieces->count ? " else " : i > 0 ? ")" : "");
    }
    return true;
}
