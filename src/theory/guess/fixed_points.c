/* The n for which a(n) = n, as where the last person survives. */
#include "theory/guess/conjecture.h"
#include "theory/guess/law.h"

enum { FEWEST_POINTS = 3, MOST_POINTS = 40, POINTS_FOR_A_LAW = 5 };

/* The first point may be an exception. */
static void write_law(const List *points, const char *index, Buffer *out) {
    for (size_t skipped = 0; skipped < 2 && points->count >= POINTS_FOR_A_LAW + skipped;
         skipped++) {
        Law law = {0};
        const bool fits = law_fit(&law, points->items + skipped, points->count - skipped, 0);
        if (fits)
            buffer_printf(out, "    %s far, those are %s",
                          skipped ? "After the first, and so" : "So",
                          law.kind == LAW_RECURRENCE ? "" : index);
        if (fits && law.kind == LAW_RECURRENCE) {
            law_define(&law, "b", out);
        } else if (fits) {
            buffer_text(out, " = ");
            law_shift(&law, law_neatest_shift(&law));
            law_write(&law, 0, out->count, out);
            buffer_char(out, '\n');
        }
        law_clear(&law);
        if (fits)
            return;
    }
}

void fixed_points_write(const Sequence *sequence, const char *index, Buffer *out) {
    SCOPED(List) *points = NULL;
    for (Int n = sequence->first; n <= sequence_last(sequence); n++) {
        if (!int_counts_to(sequence_at(sequence, n), &n))
            return;
        if (*sequence_at(sequence, n) == n)
            list_push(&points, &n);
    }
    if (list_count(points) < FEWEST_POINTS || points->count > MOST_POINTS ||
        4 * points->count > sequence->count)
        return;
    buffer_printf(out, "Its fixed points, where a(%s) = %s, are ", index, index);
    ints_write(out, points->items, points->count, ' ');
    buffer_text(out, ".\n");
    write_law(points, index, out);
}
