/* The b-regular sequences of Allouche and Shallit: those whose subsequences a(b^e m + r) span a
 * space of few dimensions. The subsequences are taken by rising e. One that is a combination of
 * earlier ones gives an equation, and any other joins the basis and is split into b more. */
#include "theory/guess/formula.h"
#include "theory/guess/linear.h"

enum { MOST_BASE = 6, MOST_EQUATIONS = 24, MOST_ROWS = 120, POWERS = 2 };

/* a(stride * m + rest) */
typedef struct {
    Small stride, rest;
} Strand;

/* The weights are those of 1, of m, and of the basis. */
typedef struct {
    Strand strand;
    Ratio weights[MOST_UNKNOWNS];
} Combination;

typedef struct {
    Formula formula;
    size_t rank, count;
    Strand basis[MOST_UNKNOWNS - POWERS];
    Combination equations[MOST_EQUATIONS];
} Regular;

static bool ask_strand(Strand strand, const Int *m, Oracle *oracle, Int *value) {
    int_mul(value, m, &strand.stride);
    int_add(value, value, &strand.rest);
    return oracle->ask(oracle, value, value);
}

static bool ask_feature(const Regular *regular, size_t index, const Int *m, Oracle *oracle,
                        Int *value) {
    if (index >= POWERS)
        return ask_strand(regular->basis[index - POWERS], m, oracle, value);
    int_set(value, index ? m : INT(1));
    return true;
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const Regular *regular = (const Regular *)formula;
    const Combination *equation = regular->equations;
    while ((Small)fmpz_fdiv_ui(n, (ulong)equation->strand.stride) != equation->strand.rest)
        equation++;
    SCOPED(Int) m = 0;
    SCOPED(Ratio) sum = RATIO_ZERO, value = RATIO_ZERO;
    int_div(&m, n, &equation->strand.stride);
    for (size_t i = 0; i < POWERS + regular->rank; i++) {
        if (equation->weights[i].num == 0)
            continue;

        if (!ask_feature(regular, i, &m, oracle, &value.num))
            return OUTCOME_UNKNOWN;
        ratio_add_product(&sum, &equation->weights[i], &value);
    }
    return !oracle->ask(oracle, n, &value.num) ? OUTCOME_UNKNOWN
           : fmpq_equal(&sum, &value)          ? OUTCOME_HOLDS
                                               : OUTCOME_FAILS;
}

static void write_strand(Strand strand, const char *m, Buffer *out) {
    buffer_printf(out, strand.stride > 1 ? "a(%d*" : "a(", (int)strand.stride);
    buffer_printf(out, strand.rest ? "%s+%d)" : "%s)", m, (int)strand.rest);
}

/* Terms come first, the latest of them first, and the constant last. */
static void write_sum(const Regular *regular, const Combination *equation, const char *m,
                      Buffer *out) {
    const size_t count = POWERS + regular->rank;
    Buffer texts[MOST_UNKNOWNS] = {0};
    const char *things[MOST_UNKNOWNS] = {0};
    Ratio weights[MOST_UNKNOWNS] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t feature = count - 1 - i;
        if (feature >= POWERS)
            write_strand(regular->basis[feature - POWERS], m, &texts[i]);
        things[i] = feature == 1 ? m : buffer_string(&texts[i]);
        weights[i] = equation->weights[feature];
    }
    sum_express(weights, things, count, false, out);
    for (size_t i = 0; i < count; i++)
        VEC_FREE(texts[i]);
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const Regular *regular = (const Regular *)formula;
    const char *m = strcmp(index, "m") ? "m" : "q";
    for (const Combination *equation = regular->equations;
         equation < regular->equations + regular->count; equation++) {
        write_strand(equation->strand, m, out);
        buffer_text(out, " = ");
        write_sum(regular, equation, m, out);
        buffer_char(out, '\n');
    }
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    const Regular *regular = (const Regular *)formula;
    SCOPED(Buffer) m = {0};
    buffer_char(out, '(');
    for (size_t i = 0; i < regular->count; i++) {
        const Strand strand = regular->equations[i].strand;
        if (i + 1 < regular->count)
            buffer_printf(out, "if %s %% %d == %d then ", index, (int)strand.stride,
                          (int)strand.rest);
        m.count = 0;
        buffer_printf(&m, "(%s / %d)", index, (int)strand.stride);
        write_sum(regular, &regular->equations[i], buffer_string(&m), out);
        buffer_text(out, i + 1 < regular->count ? " else " : ")");
    }
    return true;
}

static void destroy(Formula *formula) {
    for (size_t i = 0; i < MOST_EQUATIONS; i++)
        linear_clear(((Regular *)formula)->equations[i].weights, MOST_UNKNOWNS);
    mem_free(formula);
}

/* Makes the strand an equation or a member of the basis. It fails if there are too few terms to
 * tell, or no room. */
static bool place(Regular *regular, Strand strand, const Sequence *given) {
    enum { SKIPPED = 2, SPARE_ROWS = 6 };
    Sequence sequence = *given;
    const size_t features = POWERS + regular->rank;
    SCOPED(List) *table = NULL;
    SCOPED(Int) value = 0;
    size_t rows = 0;
    for (Int m = given->first + SKIPPED;
         rows < MOST_ROWS && (m + 1) * strand.stride <= sequence_last(given); m++, rows++) {
        for (size_t i = 0; i < features; i++) {
            ask_feature(regular, i, &m, &sequence.oracle, &value);
            list_push(&table, &value);
        }
        list_push(&table, sequence_at(given, m * strand.stride + strand.rest));
    }
    if (rows < 2 * features + SPARE_ROWS || regular->count == MOST_EQUATIONS ||
        features == MOST_UNKNOWNS)
        return false;
    Combination *equation = &regular->equations[regular->count];
    equation->strand = strand;
    if (linear_fit(table, features, equation->weights))
        regular->count++;
    else
        regular->basis[regular->rank++] = strand;
    return true;
}

static Formula *fit(const Sequence *sequence, Small base) {
    Regular *regular = mem_alloc(1, sizeof *regular);
    *regular = (Regular){{test, NULL, write, destroy, express}, 1, .basis = {{1, 0}}};
    for (size_t i = 0; i < (size_t)MOST_EQUATIONS * MOST_UNKNOWNS; i++)
        regular->equations[i / MOST_UNKNOWNS].weights[i % MOST_UNKNOWNS] = RATIO_ZERO;
    /* The strands of one stride are placed by rising rest, so that each equation looks only back.
     */
    for (Small stride = base, split = 0; (size_t)split < regular->rank; stride *= base) {
        const size_t rank = regular->rank;
        for (Small rest = 0; rest < stride; rest++) {
            bool is_due = false;
            for (size_t i = (size_t)split; i < rank; i++)
                is_due |= regular->basis[i].rest == rest % (stride / base);
            if (is_due && !place(regular, (Strand){stride, rest}, sequence)) {
                destroy(&regular->formula);
                return NULL;
            }
        }
        split = (Small)rank;
    }
    return &regular->formula;
}

Formula *fit_regular(const Sequence *sequence) {
    enum { LATEST_START = 100 };
    Formula *formula = NULL;
    for (Small base = 2;
         !formula && base <= MOST_BASE && sequence->first >= 0 && sequence->first < LATEST_START;
         base++)
        formula = fit(sequence, base);
    return formula;
}
