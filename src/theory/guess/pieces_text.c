/* Writing straight pieces as a person would. */
#include "theory/guess/pieces.h"

bool pieces_have_recurrence(const Pieces *pieces) {
    bool found = false;
    for (const Kind *kind = pieces->kinds; kind < pieces->kinds + pieces->count; kind++)
        found |= kind->corner.kind == LAW_RECURRENCE || kind->height.kind == LAW_RECURRENCE;
    return found;
}

static void shift_kind(Kind *kind, Small shift) {
    law_shift(&kind->corner, shift);
    law_shift(&kind->height, shift);
}

/* Whether some numbering of the periods leaves the power with no factor before it. */
static bool is_bare_power(const Law *law) {
    if (law->kind != LAW_POWER || fmpq_sgn(&law->weights[2]) <= 0)
        return false;
    SCOPED(Int) above = 0, below = 0;
    fmpz_remove(&above, &law->weights[2].num, &law->base);
    fmpz_remove(&below, &law->weights[2].den, &law->base);
    return above == 1 && below == 1;
}

/* A period begins at base^j if any corner lies there, and otherwise ends at a whole multiple
 * of it. */
void pieces_tidy(Pieces *pieces) {
    if (pieces_have_recurrence(pieces))
        return;
    Kind *kinds = pieces->kinds;
    for (size_t turn = 0; turn < pieces->count && !is_bare_power(&kinds[0].corner); turn++) {
        Kind first = kinds[0];
        shift_kind(&first, 1);
        memmove(kinds, kinds + 1, (pieces->count - 1) * sizeof *kinds);
        kinds[pieces->count - 1] = first;
    }
    const Law *lead = &kinds[0].corner;
    Small shift = law_neatest_shift(lead) - !is_bare_power(lead);
    /* Corners that grow slowly are numbered from the first that is not below 0. */
    SCOPED(Int) corner = 0, later = 0;
    for (;
         lead->kind == LAW_SQUARE && law_value(lead, INT(shift - 1), &corner) &&
         law_value(lead, &shift, &later) && !int_less(&corner, INT(0)) && int_less(&corner, &later);
         shift--)
        continue;
    for (size_t i = 0; i < pieces->count; i++)
        shift_kind(&kinds[i], shift);
}

/* Adds x(j + shift) + constant to a sum. A recurrence goes by a letter and its kind's number. */
static void write_law(const Law *law, const char *name, Small shift, Small constant, size_t start,
                      Buffer *out) {
    if (law->kind == LAW_RECURRENCE) {
        buffer_printf(out, "%s%s(j%s)", out->count > start ? " + " : "", name, shift ? "+1" : "");
        sum_add(out, start, &(Ratio){constant, 1}, "");
        return;
    }
    Law shifted = {law->kind, law->base};
    for (size_t i = 0; i < LAW_WEIGHTS; i++)
        fmpq_set(&shifted.weights[i], &law->weights[i]);
    law_shift(&shifted, shift);
    law_write(&shifted, constant, start, out);
    sum_finish(out, start);
    law_clear(&shifted);
}

/* Writes `2*(n - 2^j) + 1` where the height only takes back the slope times a bare power. */
static bool write_from_power(const Kind *kind, const char *index, Buffer *out) {
    const Law *height = &kind->height;
    SCOPED(Ratio) back = RATIO_ZERO;
    fmpz_neg(&back.num, &kind->slope);
    const bool fits = height->kind == LAW_POWER && height->weights[1].num == 0 &&
                      int_less(INT(1), &kind->slope) && fmpq_equal(&height->weights[2], &back);
    if (fits) {
        buffer_printf(out, "%s*(%s - %d^j)", int_brief(&kind->slope).text, index,
                      (int)height->base);
        sum_add(out, 0, &height->weights[0], "");
    }
    return fits;
}

static void write_kind(const Pieces *pieces, size_t i, const char *index, Buffer *out) {
    const Kind *kind = &pieces->kinds[i];
    const size_t next = (i + 1) % pieces->count;
    const char number = (char)(pieces->count > 1 ? '1' + i : 0);
    const char next_number = (char)(pieces->count > 1 ? '1' + next : 0);
    buffer_printf(out, "a(%s) = ", index);
    const size_t start = out->count;
    if (!write_from_power(kind, index, out)) {
        sum_add(out, start, &(Ratio){kind->slope, 1}, index);
        write_law(&kind->height, (char[]){'h', number, 0}, 0, 0, start, out);
    }
    buffer_text(out, "  for ");
    write_law(&kind->corner, (char[]){'b', number, 0}, 0, 0, out->count, out);
    buffer_printf(out, " <= %s <= ", index);
    write_law(&pieces->kinds[next].corner, (char[]){'b', next_number, 0}, next == 0, -1, out->count,
              out);
    const Law *corner = &kind->corner;
    if (pieces->count == 1 && corner->kind == LAW_POWER && corner->weights[0].num == 0 &&
        corner->weights[1].num == 0 && fmpq_is_one(&corner->weights[2]))
        buffer_printf(out, ", so j = floor(log%d %s)", (int)corner->base, index);
    buffer_char(out, '\n');
    if (corner->kind == LAW_RECURRENCE)
        law_define(corner, (char[]){'b', number, 0}, out);
    if (kind->height.kind == LAW_RECURRENCE)
        law_define(&kind->height, (char[]){'h', number, 0}, out);
}

void pieces_write(const Formula *formula, const char *index, Buffer *out) {
    const Pieces *pieces = (const Pieces *)formula;
    for (size_t i = 0; i < pieces->count; i++)
        write_kind(pieces, i, index, out);
}
