/* The formula a(n) = (a(n - 1) + step - 1) mod n + 1. */
#include "theory/guess/formula.h"

#include "theory/guess/linear.h"

typedef struct {
    Formula formula;
    Int step;
} Circling;

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    SCOPED(Int) before = 0, term = 0;
    int_sub(&before, n, INT(1));
    const bool known = int_less(INT(0), n) && oracle->ask(oracle, &before, &before) &&
                       oracle->ask(oracle, n, &term);
    if (known) {
        int_add(&before, &before, &((const Circling *)formula)->step);
        int_sub(&before, &before, INT(1));
        int_mod(&before, &before, n);
        int_add(&before, &before, INT(1));
    }
    const bool holds = int_equal(&before, &term);
    return !known ? OUTCOME_UNKNOWN : holds ? OUTCOME_HOLDS : OUTCOME_FAILS;
}

static void write_wrap(const Formula *formula, const char *index, Buffer *out) {
    SCOPED(Ratio) less = RATIO_ZERO;
    int_sub(&less.num, &((const Circling *)formula)->step, INT(1));
    sum_add(out, 0, &less, "");
    buffer_printf(out, ") %% %s + 1", index);
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    buffer_printf(out, "a(%s) = (a(%s-1)", index, index);
    write_wrap(formula, index, out);
    buffer_printf(out, ": each is the one before plus %s, round the circle\n",
                  int_brief(&((const Circling *)formula)->step).text);
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    buffer_printf(out, "(a(%s - 1)", index);
    write_wrap(formula, index, out);
    return true;
}

static void destroy(Formula *formula) {
    int_clear(&((Circling *)formula)->step);
    mem_free(formula);
}

/* A row gives the step only modulo its n, and two neighbours give it modulo their product. */
Formula *fit_circling(const Sequence *sequence) {
    const Int n = sequence_last(sequence);
    if (n < 3 || sequence->count < 3)
        return NULL;
    Int rises[2] = {0};
    for (Small i = 0; i < 2; i++) {
        int_sub(&rises[i], sequence_at(sequence, n - i), sequence_at(sequence, n - i - 1));
        int_mod(&rises[i], &rises[i], INT(n - i));
    }
    Circling *circling = mem_alloc(1, sizeof *circling);
    circling->formula = (Formula){test, NULL, write, destroy, express};
    fmpz_CRT_ui(&circling->step, &rises[0], &n, (ulong)rises[1], (ulong)n - 1, true);
    return &circling->formula;
}
