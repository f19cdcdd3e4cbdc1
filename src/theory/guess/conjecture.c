/* Fitting on the first two thirds of the terms, and testing on the rest and far beyond. */
#include "theory/guess/conjecture.h"

#include "base/parallel.h"

enum { FARTHEST_POWER = 30, MOST_EXCEPTIONS = 64 };
/* A far point is ten times the one before, so one that takes this long is the last. */
#define SLOW_SECONDS 0.1

/* A few early terms may be exceptions: never more than a quarter of those fitted. */
static bool holds_on_terms(Conjecture *conjecture, const Sequence *given) {
    Sequence sequence = *given;
    const Formula *formula = conjecture->formula;
    Int n = sequence_last(given);
    while (n >= given->first && formula->test(formula, &n, &sequence.oracle) == OUTCOME_HOLDS)
        n--;
    conjecture->from = n + 1;
    const Small exceptions = conjecture->from - given->first;
    return exceptions <= MOST_EXCEPTIONS &&
           4 * exceptions <= conjecture->fitted_to - given->first + 1;
}

/* Tests at n and its neighbours, and on both sides of the last corner before it. */
static Outcome test_near(Conjecture *conjecture, const Int *n, Oracle *far) {
    const Formula *formula = conjecture->formula;
    Outcome outcome = OUTCOME_HOLDS;
    SCOPED(Int) point = 0;
    for (int i = 0; outcome == OUTCOME_HOLDS && i < (formula->find_corner ? 5 : 3); i++) {
        int_add(&point, n, INT(i < 3 ? i : 0));
        if (i >= 3)
            formula->find_corner(formula, &point);
        int_sub(&point, &point, INT(i == 4));
        outcome = formula->test(formula, &point, far);
        conjecture->far_points += outcome == OUTCOME_HOLDS;
    }
    return outcome;
}

static bool holds_far_off(Conjecture *conjecture, const Sequence *sequence, Oracle *far) {
    Outcome outcome = OUTCOME_HOLDS;
    SCOPED(Int) n = 1;
    for (int power = 1; far && outcome == OUTCOME_HOLDS && power <= FARTHEST_POWER; power++) {
        int_mul(&n, &n, INT(10));
        const double began = clock_seconds();
        if (!int_less(INT(sequence_last(sequence)), &n))
            continue;
        if ((outcome = test_near(conjecture, &n, far)) == OUTCOME_HOLDS)
            conjecture->far_power = power;
        if (clock_seconds() > began + SLOW_SECONDS)
            break;
    }
    return outcome != OUTCOME_FAILS;
}

void conjectures_find(Conjectures *found, const Sequence *sequence, Oracle *far) {
    /* After one that is final, the other kinds would only say the same less plainly. */
    static const struct {
        Fitter *fit;
        bool is_final;
        bool is_fallback; /* it is tried only if those before found nothing */
    } kinds[] = {{fit_polynomial, true},
                 {fit_first_order, true},
                 {fit_polynomials, true},
                 {fit_recurrence, true},
                 {fit_pieces},
                 {fit_remainders, .is_fallback = true},
                 {fit_digits, .is_fallback = true},
                 {fit_least_above, .is_fallback = true},
                 {fit_circling},
                 {fit_division},
                 {fit_regular, .is_fallback = true}};
    const Sequence early = sequence_of(sequence->first, sequence->terms, sequence->count * 2 / 3);
    for (size_t i = 0; i < COUNT_OF(kinds) && sequence->count >= LEAST_TERMS; i++) {
        if (kinds[i].is_fallback && found->count > 0)
            continue;
        Conjecture conjecture = {kinds[i].fit(&early), .fitted_to = sequence_last(&early)};
        if (!conjecture.formula)
            continue;
        if (!holds_on_terms(&conjecture, sequence) || !holds_far_off(&conjecture, sequence, far)) {
            conjecture.formula->destroy(conjecture.formula);
            continue;
        }
        VEC_PUSH(*found, conjecture);
        if (kinds[i].is_final)
            return;
    }
}

void conjectures_free(Conjectures *found) {
    VEC_EACH (Conjecture, conjecture, *found)
        conjecture->formula->destroy(conjecture->formula);
    VEC_FREE(*found);
}
