/* The formula a(n) = (a(n - 1) + step - 1) mod n + 1, and its kin: the earlier term may lie further
 * back, and the circle may be numbered from 0, or from someone other than whom the count began
 * with. */
#include "theory/guess/formula.h"
#include "theory/guess/linear.h"

enum { MOST_LAG = 8, MOST_SHIFT = 16, MOST_STEP = 1000 };

typedef struct {
    Formula formula;
    Small lag, first_label, shift;
    Int step;
} Circling;

/* How far round from the shifted start a term lies. */
static bool ask_offset(const Circling *circling, const Int *n, Oracle *oracle, Int *offset) {
    if (!int_less(INT(0), n) || !oracle->ask(oracle, n, offset))
        return false;
    int_sub(offset, offset, INT(circling->first_label + circling->shift));
    if (circling->shift)
        int_mod(offset, offset, n);
    return true;
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const Circling *circling = (const Circling *)formula;
    SCOPED(Int) earlier = 0, value = 0, term = 0;
    int_sub(&earlier, n, &circling->lag);
    if (!ask_offset(circling, &earlier, oracle, &value) || !oracle->ask(oracle, n, &term))
        return OUTCOME_UNKNOWN;
    int_add(&value, &value, &circling->step);
    int_add(&value, &value, &circling->shift);
    int_mod(&value, &value, n);
    int_add(&value, &value, &circling->first_label);
    return int_equal(&value, &term) ? OUTCOME_HOLDS : OUTCOME_FAILS;
}

static void write_sum(const Circling *circling, const char *index, const char *minus, Buffer *out) {
    SCOPED(Ratio) added = RATIO_ZERO;
    buffer_printf(out, "(%sa(%s%s%" PRI_SMALL ")", circling->shift ? "(" : "", index, minus,
                  circling->lag);
    if (circling->shift) {
        sum_add(out, 0, &(Ratio){-circling->first_label - circling->shift, 1}, "");
        buffer_printf(out, ") %% (%s%s%" PRI_SMALL ")", index, minus, circling->lag);
    }
    int_add(&added.num, &circling->step,
            INT(circling->shift ? circling->shift : -circling->first_label));
    sum_add(out, 0, &added, "");
    buffer_printf(out, ") %% %s%s", index, circling->first_label ? " + 1" : "");
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const Circling *circling = (const Circling *)formula;
    buffer_printf(out, "a(%s) = ", index);
    write_sum(circling, index, "-", out);
    buffer_printf(out, ": each is %s plus %s, round the circle",
                  circling->lag == 1 ? "the one before" : "an earlier one",
                  int_brief(&circling->step).text);
    if (circling->shift)
        buffer_printf(out, ", from a start that is shifted by %" PRI_SMALL, circling->shift);
    buffer_char(out, '\n');
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    write_sum((const Circling *)formula, index, " - ", out);
    return true;
}

static void destroy(Formula *formula) {
    int_clear(&((Circling *)formula)->step);
    mem_free(formula);
}

/* A row gives the step only modulo its n, and two neighbours give it modulo their product. It
 * returns how many of the last terms then fit. */
static Small fit_step(Circling *circling, const Sequence *given) {
    Sequence sequence = *given;
    Int n = sequence_last(given);
    SCOPED(Int) earlier = 0, rise = 0;
    Int rises[2] = {0};
    for (Small i = 0; i < 2; i++) {
        if (!ask_offset(circling, INT(n - i), &sequence.oracle, &rise) ||
            !ask_offset(circling, INT(n - i - circling->lag), &sequence.oracle, &earlier))
            return 0;
        int_sub(&rise, &rise, &earlier);
        rises[i] = (Int)fmpz_fdiv_ui(&rise, (ulong)(n - i));
    }
    fmpz_CRT_ui(&circling->step, &rises[0], &n, (ulong)rises[1], (ulong)n - 1, true);
    while (test(&circling->formula, &n, &sequence.oracle) == OUTCOME_HOLDS)
        n--;
    return sequence_last(given) - n;
}

/* Only a wrap tells one shift from another, so the one that fits the most terms is taken. */
Formula *fit_circling(const Sequence *sequence) {
    Circling *best = mem_alloc(1, sizeof *best), trial = {{test, NULL, write, destroy, express}};
    Small most = 2;
    for (trial.lag = 1; trial.lag <= MOST_LAG && most < (Small)sequence->count / 2; trial.lag++) {
        for (Small turn = 0; turn <= 4 * MOST_SHIFT + 1; turn++) {
            trial.first_label = 1 - turn % 2;
            trial.shift = (turn + 2) / 4 * (turn / 2 % 2 ? -1 : 1);
            const Small fitted = fit_step(&trial, sequence);
            if (fitted > most) {
                most = fitted;
                int_clear(&best->step);
                *best = trial;
                trial.step = 0;
            }
        }
    }
    int_clear(&trial.step);
    if (best->lag)
        return &best->formula;
    mem_free(best);
    return NULL;
}

Small find_fixed_step(const Sequence *sequence) {
    Circling circling = {.lag = 1, .first_label = 1};
    const bool fits = fit_step(&circling, sequence) > (Small)sequence->count / 2 &&
                      circling.step >= 2 && circling.step <= MOST_STEP;
    const Small step = fits ? circling.step : 0;
    int_clear(&circling.step);
    return step;
}
