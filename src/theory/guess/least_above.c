/* Where every k-th goes, a(n) = k n + 1 - D. Here D is the least term above (k - 1) n of the
 * sequence in which d is followed by k d / (k - 1), rounded up. This is from Concrete Mathematics,
 * section 3.3. */
#include "theory/guess/formula.h"

typedef struct {
    Formula formula;
    Small step, seed;
} LeastAbove;

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const LeastAbove *above = (const LeastAbove *)formula;
    SCOPED(Int) term = 0, bound = 0, d = above->seed;
    if (!oracle->ask(oracle, n, &term))
        return OUTCOME_UNKNOWN;
    int_mul(&bound, n, INT(above->step - 1));
    while (!int_less(&bound, &d)) {
        int_mul(&d, &d, &above->step);
        int_div_up(&d, &d, INT(above->step - 1));
    }
    int_add(&d, &d, &term);
    int_add(&bound, &bound, n);
    int_add(&bound, &bound, INT(1));
    return int_equal(&d, &bound) ? OUTCOME_HOLDS : OUTCOME_FAILS;
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const LeastAbove *above = (const LeastAbove *)formula;
    const int k = (int)above->step;
    buffer_printf(out, "a(%s) = %d*%s + 1 - D, where D is the least d(j) above %d*%s\n", index, k,
                  index, k - 1, index);
    buffer_printf(out, "d(j) = ceiling(%d*d(j-1)/%d), from d(0) = %" PRI_SMALL "\n", k, k - 1,
                  above->seed);
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    const LeastAbove *above = (const LeastAbove *)formula;
    buffer_printf(out, "%" PRI_SMALL " * %s + 1 - helper(%" PRI_SMALL ", %s)", above->step, index,
                  above->seed, index);
    return true;
}

void least_above_define(Small step, const char *name, Buffer *out) {
    const int k = (int)step;
    if (k == 2)
        buffer_printf(out, "define %s(d, m) = if d > m then d else %s(2 * d, m)", name, name);
    else
        buffer_printf(out,
                      "define %s(d, m) = if d > %d * m then d else %s(%d * d / %d rounded up, m)",
                      name, k - 1, name, k, k - 1);
}

static void define(const Formula *formula, const char *name, Buffer *out) {
    least_above_define(((const LeastAbove *)formula)->step, name, out);
}

static void destroy(Formula *formula) {
    mem_free(formula);
}

/* The seed is 1, or else the D of the earliest term that leads to the last. */
Formula *fit_least_above(const Sequence *given) {
    enum { MOST_SEEDS = 32 };
    Sequence sequence = *given;
    LeastAbove above = {{test, NULL, write, destroy, express, define}, find_fixed_step(given), 1};
    for (Small n = given->first;
         above.step && n < given->first + MOST_SEEDS && n < sequence_last(given); n++) {
        if (test(&above.formula, INT(sequence_last(given)), &sequence.oracle) == OUTCOME_HOLDS)
            return mem_duplicate(&above, sizeof above);
        if (n < COEFF_MAX / above.step / 2 && int_counts_to(sequence_at(given, n), &n))
            above.seed = above.step * n + 1 - *sequence_at(given, n);
    }
    return NULL;
}
