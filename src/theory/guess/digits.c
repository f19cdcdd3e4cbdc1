/* Formulas in the digits of n, or of a neighbour. Each digit is replaced by a weight of its own,
 * and the weights are read as digits again or are added up. The leading digit may have a second
 * weight. */
#include "theory/guess/formula.h"
#include "theory/guess/linear.h"

enum { MOST_BASE = 10, MOST_ROWS = 200 };

typedef struct {
    Formula formula;
    Small base, shift;
    Small scale; /* from each place to the next: the base, or 1 */
    /* The constant; the weights of the digits from 1 up; and those of the leading digits. */
    Ratio weights[2 * MOST_BASE - 1];
} Digits;

static size_t count_features(const Digits *digits) {
    return 2 * (size_t)digits->base - 1;
}

/* Adds what each weight is multiplied by. */
static void list_features(const Digits *digits, const Int *n, List **features) {
    const size_t start = list_count(*features);
    for (size_t i = 0; i < count_features(digits); i++)
        list_push(features, INT(i == 0));
    assert(*features);
    Int *own = (*features)->items + start;
    SCOPED(Int) rest = 0, place = 1, scaled = 1;
    for (int_add(&rest, n, &digits->shift); int_less(INT(0), &rest);
         int_mul(&place, &place, &digits->base)) {
        const Small digit = (Small)fmpz_fdiv_ui(&rest, (ulong)digits->base);
        int_div(&rest, &rest, &digits->base);
        if (digit > 0)
            int_add(&own[digit], &own[digit], &scaled);
        if (rest == 0)
            int_set(&own[digits->base - 1 + digit], &place);
        int_mul(&scaled, &scaled, &digits->scale);
    }
}

static bool has_lead(const Digits *digits) {
    bool has = false;
    for (size_t i = (size_t)digits->base; i < count_features(digits); i++)
        has |= digits->weights[i].num != 0;
    return has;
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const Digits *digits = (const Digits *)formula;
    SCOPED(List) *features = NULL;
    SCOPED(Int) term = 0;
    if (int_less(n, INT(has_lead(digits) - digits->shift)) || !oracle->ask(oracle, n, &term))
        return OUTCOME_UNKNOWN;
    list_features(digits, n, &features);
    for (size_t i = 0; i < list_count(features); i++)
        fmpz_submul(&term, &features->items[i], &digits->weights[i].num);
    return term == 0 ? OUTCOME_HOLDS : OUTCOME_FAILS;
}

/* Such as `0, 0, 2, 2`, for the digits from 0 up. */
static void write_weights(const Digits *digits, bool of_lead, Buffer *out) {
    buffer_char(out, '0');
    for (Small digit = 1; digit < digits->base; digit++) {
        buffer_text(out, ", ");
        int_write(out, &digits->weights[of_lead * (digits->base - 1) + digit].num);
    }
}

static void write_argument(const Digits *digits, const char *index, Buffer *out) {
    buffer_text(out, index);
    sum_add(out, 0, &(Ratio){digits->shift, 1}, "");
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const Digits *digits = (const Digits *)formula;
    const int base = (int)digits->base;
    buffer_printf(out, "a(%s) = f(", index);
    write_argument(digits, index, out);
    buffer_char(out, ')');
    sum_add(out, 0, &digits->weights[0], "");
    buffer_printf(out, "\nf(x) writes x in base %d, puts ", base);
    write_weights(digits, false, out);
    buffer_printf(out, " for the digits from 0 up, and %s\n",
                  digits->scale == 1 ? "adds those" : "reads that in the same base");
    if (has_lead(digits)) {
        buffer_printf(out, "it then adds %d^floor(log%d x) times one of ", base, base);
        write_weights(digits, true, out);
        buffer_text(out, ", by the leading digit\n");
    }
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    const Digits *digits = (const Digits *)formula;
    SCOPED(Buffer) x = {0};
    write_argument(digits, index, &x);
    buffer_printf(out, "helper(%s)", buffer_string(&x));
    sum_add(out, 0, &digits->weights[0], "");
    return !has_lead(digits);
}

static void define(const Formula *formula, const char *name, Buffer *out) {
    const Digits *digits = (const Digits *)formula;
    buffer_printf(out, "define %s(x) = if x == 0 then 0 else %d * %s(x / %d) + [", name,
                  (int)digits->scale, name, (int)digits->base);
    write_weights(digits, false, out);
    buffer_printf(out, "][x %% %d + 1]", (int)digits->base);
}

static void destroy(Formula *formula) {
    linear_clear(((Digits *)formula)->weights, 2 * MOST_BASE - 1);
    mem_free(formula);
}

/* The rows lie at every scale, by a stride that shares no factor with a base. */
static bool fit(Digits *digits, const Sequence *sequence) {
    enum { SKIPPED = 4, WIDE_STRIDE = 11 };
    SCOPED(List) *table = NULL;
    size_t rows = 0;
    for (Small n = sequence->first + SKIPPED; n <= sequence_last(sequence) && rows < MOST_ROWS;
         n += rows < MOST_ROWS / 4 ? 1 : WIDE_STRIDE, rows++) {
        list_features(digits, &n, &table);
        list_push(&table, sequence_at(sequence, n));
    }
    bool fits = sequence->first >= 0 && rows > 3 * count_features(digits) &&
                linear_fit(table, count_features(digits), digits->weights);
    for (size_t i = 0; i < count_features(digits); i++)
        fits &= digits->weights[i].den == 1;
    return fits;
}

/* A formula with no second weight is the simpler, whatever its base. */
Formula *fit_digits(const Sequence *sequence) {
    static const Small shifts[] = {0, -1, 1};
    Digits *digits = mem_alloc(1, sizeof *digits);
    digits->formula = (Formula){test, NULL, write, destroy, express, define};
    for (int may_lead = 0; may_lead < 2; may_lead++) {
        for (digits->base = 2; digits->base <= MOST_BASE; digits->base++) {
            for (size_t turn = 0; turn < 2 * COUNT_OF(shifts); turn++) {
                digits->shift = shifts[turn / 2];
                digits->scale = turn % 2 ? 1 : digits->base;
                if (fit(digits, sequence) && (may_lead || !has_lead(digits)))
                    return &digits->formula;
            }
        }
    }
    destroy(&digits->formula);
    return NULL;
}
