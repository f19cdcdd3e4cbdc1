/* Formulas that are a weighted sum of features: powers of the index, and other terms.
 *
 * The index is n = divisor * m + r, and each remainder r has weights of its own. */
#include "theory/guess/formula.h"

#include "theory/guess/linear.h"

enum { MOST_DEGREE = 6, MOST_ORDER = 12, MOST_DIVISOR = 3 };
/* A fit takes this many equations for each unknown, and then some. */
enum { ROWS_EACH = 2, SPARE_ROWS = 3 };

/* m^amount, or if `is_term`, a(m + amount). */
typedef struct {
    bool is_term;
    Small amount;
} Feature;

typedef struct {
    Formula formula;
    Small divisor;
    size_t count;
    Feature features[MOST_UNKNOWNS];
    Ratio weights[MOST_DIVISOR][MOST_UNKNOWNS];
} Relation;

static bool evaluate(Feature feature, const Int *m, Oracle *oracle, Int *value) {
    if (!feature.is_term) {
        fmpz_pow_ui(value, m, (ulong)feature.amount);
        return true;
    }
    int_add(value, m, &feature.amount);
    return oracle->ask(oracle, value, value);
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const Relation *relation = (const Relation *)formula;
    const Ratio *weights = relation->weights[fmpz_fdiv_ui(n, (ulong)relation->divisor)];
    SCOPED(Int) m = 0;
    SCOPED(Ratio) sum = RATIO_ZERO, value = RATIO_ZERO;
    int_div(&m, n, &relation->divisor);
    bool known = true;
    for (size_t i = 0; known && i < relation->count; i++)
        if (weights[i].num != 0 &&
            (known = evaluate(relation->features[i], &m, oracle, &value.num)))
            ratio_add_product(&sum, &weights[i], &value);
    known = known && oracle->ask(oracle, n, &value.num);
    const bool holds = fmpq_equal(&sum, &value);
    return !known ? OUTCOME_UNKNOWN : holds ? OUTCOME_HOLDS : OUTCOME_FAILS;
}

static void write_feature(Feature feature, const char *m, Buffer *out) {
    const int amount = (int)feature.amount;
    if (feature.is_term)
        buffer_printf(out, amount ? "a(%s%+d)" : "a(%s)", m, amount);
    else if (amount > 0)
        buffer_printf(out, amount > 1 ? "%s^%d" : "%s", m, amount);
}

/* Terms come before powers, and the higher powers first. */
static void write_sum(const Relation *relation, const Ratio *weights, const char *m, Buffer *out) {
    const size_t start = out->count, count = relation->count;
    SCOPED(Buffer) thing = {0};
    for (size_t turn = 0; turn < 2 * count; turn++) {
        const size_t i = turn < count ? turn : 2 * count - 1 - turn;
        thing.count = 0;
        write_feature(relation->features[i], m, &thing);
        if (relation->features[i].is_term == (turn < count))
            sum_add(out, start, &weights[i], buffer_string(&thing));
    }
    sum_finish(out, start);
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const Relation *relation = (const Relation *)formula;
    const int divisor = (int)relation->divisor;
    const char *m = divisor == 1 ? index : strcmp(index, "m") ? "m" : "q";
    for (int r = 0; r < divisor; r++) {
        if (divisor == 1)
            buffer_printf(out, "a(%s) = ", m);
        else
            buffer_printf(out, r ? "a(%d*%s+%d) = " : "a(%d*%s) = ", divisor, m, r);
        write_sum(relation, relation->weights[r], m, out);
        buffer_char(out, '\n');
    }
}

/* A power is spelled as a product, which is all that a proof can use. */
static void express_feature(Feature feature, const char *index, int divisor, Buffer *out) {
    if (feature.is_term) {
        buffer_printf(out, divisor == 1 ? "a(%s" : "a(%s / %d", index, divisor);
        sum_add(out, 0, &(Ratio){feature.amount, 1}, "");
        buffer_char(out, ')');
    }
    for (Small i = 0; !feature.is_term && i < feature.amount; i++) {
        buffer_text(out, i ? "*" : "");
        buffer_printf(out, divisor == 1 ? "%s" : "(%s / %d)", index, divisor);
    }
}

/* How many cases it takes to write: one, if every remainder has the same weights. */
static int count_cases(const Relation *relation) {
    for (Small r = 1; r < relation->divisor; r++)
        for (size_t i = 0; i < relation->count; i++)
            if (!fmpq_equal(&relation->weights[r][i], &relation->weights[0][i]))
                return (int)relation->divisor;
    return 1;
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    const Relation *relation = (const Relation *)formula;
    const int divisor = (int)relation->divisor, cases = count_cases(relation);
    const size_t count = relation->count;
    Buffer texts[MOST_UNKNOWNS] = {0};
    const char *things[MOST_UNKNOWNS];
    Ratio weights[MOST_UNKNOWNS];
    for (size_t i = 0; i < count; i++) {
        express_feature(relation->features[count - 1 - i], index, divisor, &texts[i]);
        things[i] = buffer_string(&texts[i]);
    }
    buffer_text(out, cases > 1 ? "(" : "");
    for (int r = 0; r < cases; r++) {
        if (r + 1 < cases)
            buffer_printf(out, "if %s %% %d == %d then ", index, divisor, r);
        for (size_t i = 0; i < count; i++)
            weights[i] = relation->weights[r][count - 1 - i];
        sum_express(weights, things, count, false, out);
        buffer_text(out, r + 1 < cases ? " else " : r > 0 ? ")" : "");
    }
    for (size_t i = 0; i < count; i++)
        VEC_FREE(texts[i]);
    return true;
}

static void destroy(Formula *formula) {
    Relation *relation = (Relation *)formula;
    for (size_t r = 0; r < MOST_DIVISOR; r++)
        linear_clear(relation->weights[r], MOST_UNKNOWNS);
    mem_free(relation);
}

/* The rows are some from the end, and the rest spread over the later three quarters, since
 * neighbours often obey a law that the sequence as a whole does not. */
static bool fit_remainder(Relation *relation, Small r, const Sequence *given) {
    Sequence sequence = *given;
    const Small rows = (Small)(ROWS_EACH * relation->count + SPARE_ROWS);
    const Small last = (sequence_last(given) - r) / relation->divisor;
    const Small room = (Small)given->count * 3 / 4 / relation->divisor;
    bool known = room >= rows;
    SCOPED(List) *table = NULL;
    SCOPED(Int) value = 0;
    for (Small back = 0; known && back < room; back++) {
        /* The squares fall on every remainder and at every scale. */
        if (back >= rows && !fmpz_is_square(&back))
            continue;
        const Int m = last - back;
        for (size_t i = 0; known && i < relation->count; i++) {
            known = evaluate(relation->features[i], &m, &sequence.oracle, &value);
            list_push(&table, &value);
        }
        known =
            known && sequence.oracle.ask(&sequence.oracle, INT(m * relation->divisor + r), &value);
        list_push(&table, &value);
    }
    return known && linear_fit(table, relation->count, relation->weights[r]);
}

/* Tries `powers` powers of m and `terms` terms, those from a(m - 1) back or from a(m) on. */
static Formula *fit(const Sequence *sequence, Small divisor, Small powers, Small terms) {
    Relation *relation = mem_alloc(1, sizeof *relation);
    *relation = (Relation){{test, NULL, write, destroy, express}, divisor};
    for (Small i = 0; i < powers; i++)
        relation->features[relation->count++] = (Feature){false, i};
    for (Small i = 0; i < terms; i++)
        relation->features[relation->count++] = (Feature){true, divisor == 1 ? -1 - i : i};
    for (Small r = 0; r < divisor; r++) {
        if (!fit_remainder(relation, r, sequence)) {
            destroy(&relation->formula);
            return NULL;
        }
    }
    return &relation->formula;
}

/* Later features get no weight unless they must, so the largest fit is also the simplest. Smaller
 * ones are tried first only because they need fewer terms. */
Formula *fit_polynomial(const Sequence *sequence) {
    Formula *formula = NULL;
    for (Small degree = 0; !formula && degree <= MOST_DEGREE; degree++)
        formula = fit(sequence, 1, degree + 1, 0);
    return formula;
}

Formula *fit_first_order(const Sequence *sequence) {
    return fit(sequence, 1, 1, 1);
}

Formula *fit_recurrence(const Sequence *sequence) {
    Formula *formula = NULL;
    for (Small order = 2; !formula && order <= MOST_ORDER; order++)
        formula = fit(sequence, 1, 1, order);
    return formula;
}

Formula *fit_division(const Sequence *sequence) {
    Formula *formula = NULL;
    for (Small terms = 1; terms <= 2; terms++)
        for (Small divisor = 2; !formula && divisor <= MOST_DIVISOR; divisor++)
            formula = fit(sequence, divisor, 2, terms);
    return formula;
}
