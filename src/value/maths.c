/* Arithmetic within the limit on digits, and folds of lists. */
#include "value/maths.h"

#include <inttypes.h>
#include <math.h>

#define DIGITS_PER_BIT 0.30102999566398120

static bool too_many_digits(const Context *context, Fault *fault) {
    return fault_limit(fault, control_name(context, CONTROL_MAX_DIGITS),
                       "this number would have more than %" PRIu64 " digits",
                       context->limits.digits);
}

bool maths_may_fit(double digits, const Context *context, Fault *fault) {
    /* GMP works in a few times the room of its result. */
    return digits <= (double)context->limits.digits + 2 ? context_may_hold(context, digits, fault)
                                                        : too_many_digits(context, fault);
}

bool maths_fits(const Int *x, const Context *context, Fault *fault) {
    const uint64_t most = context->limits.digits;
    if (int_is_small(*x) || (double)fmpz_bits(x) * DIGITS_PER_BIT < (double)most)
        return true;
    SCOPED(Int) bound = 10;
    fmpz_pow_ui(&bound, &bound, (ulong)most);
    const bool fits = fmpz_cmpabs(x, &bound) < 0;
    return fits || too_many_digits(context, fault);
}

bool maths_multiply(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault) {
    if (!maths_may_fit((double)(fmpz_bits(a) + fmpz_bits(b)) * DIGITS_PER_BIT, context, fault))
        return false;
    fmpz_mul(result, a, b);
    return maths_fits(result, context, fault);
}

bool maths_power(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault) {
    if (fmpz_sgn(b) < 0)
        return fault_error(fault, "the exponent is %s, and must not be negative",
                           int_brief(b).text);
    if (*a >= -1 && *a <= 1) {
        int_set_si(result, *b == 0 || (*a == -1 && fmpz_is_even(b)) ? 1 : *a);
        return true;
    }
    if (!int_is_small(*b))
        return too_many_digits(context, fault);
    slong exponent = 0;
    const double mantissa = fabs(fmpz_get_d_2exp(&exponent, a));
    if (!maths_may_fit((log2(mantissa) + (double)exponent) * DIGITS_PER_BIT * (double)*b, context,
                       fault))
        return false;
    fmpz_pow_ui(result, a, (ulong)*b);
    return maths_fits(result, context, fault);
}

bool maths_can_fold(Fold fold, size_t count, Fault *fault) {
    return count > 0 || (fold != FOLD_MIN && fold != FOLD_MAX) ||
           fault_error(fault, "an empty list has no %s", fold == FOLD_MIN ? "min" : "max");
}

HOT bool combine(Fold fold, Int *total, const Int *x, const Context *context, Fault *fault) {
    switch (fold) {
    case FOLD_MIN:
        int_cap(total, x);
        return true;
    case FOLD_MAX:
        if (int_less(total, x))
            int_set(total, x);
        return true;
    case FOLD_SUM:
        int_add(total, total, x);
        break;
    case FOLD_PRODUCT:
        return maths_multiply(total, total, x, context, fault);
    case FOLD_GCD:
        fmpz_gcd(total, total, x);
        break;
    case FOLD_LCM:
        fmpz_lcm(total, total, x);
        break;
    case FOLD_XOR:
        fmpz_xor(total, total, x);
        break;
    default:
        int_set_si(total, fold == FOLD_ALL ? *total && *x : *total || *x);
    }
    return int_is_small(*total) || maths_fits(total, context, fault);
}

/* Folds a range from its ends alone. The range has two entries or more. */
static void fold_range(Fold fold, Int *result, const List *range) {
    const Int *first = &range->items[RANGE_FIRST], *length = &range->items[RANGE_LENGTH];
    list_last(range, result);
    if (fold == FOLD_MIN || fold == FOLD_MAX) {
        if (int_less(first, result) == (fold == FOLD_MIN))
            int_set(result, first);
    } else if (fold == FOLD_SUM) {
        int_add(result, result, first);
        int_mul(result, result, length);
        int_div(result, result, INT(2));
    } else if (fold == FOLD_GCD) {
        fmpz_gcd(result, first, &range->items[RANGE_STEP]);
    } else {
        int_set_si(result, fold != FOLD_ALL || !list_contains(range, INT(0)));
    }
}

static Small least_missing(const List *list) {
    FREED bool *present = mem_alloc(list_count(list) + 1, sizeof *present);
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(list); i++) {
        list_get(list, i, &entry);
        if (entry >= 0 && entry < (Small)list->count)
            present[entry] = true;
    }
    return (const bool *)memchr(present, false, list_count(list) + 1) - present;
}

bool maths_fold(Fold fold, Int *result, const List *list, const Context *context, Fault *fault) {
    const bool extreme = fold == FOLD_MIN || fold == FOLD_MAX;
    if (!maths_can_fold(fold, list_count(list), fault))
        return false;
    if (list_count(list) > 1 && list->is_range && fold != FOLD_LCM && fold != FOLD_PRODUCT &&
        fold != FOLD_XOR && fold != FOLD_MEX) {
        fold_range(fold, result, list);
        return maths_fits(result, context, fault);
    }
    if (extreme)
        list_get(list, 0, result);
    else
        int_set_si(result, fold == FOLD_LCM || fold == FOLD_ALL || fold == FOLD_PRODUCT);
    bool ok = list_allowed(list_count(list), context, fault);
    if (ok && fold == FOLD_MEX) {
        int_set_si(result, least_missing(list));
        return true;
    }
    SCOPED(Int) entry = 0;
    for (size_t i = 0; ok && i < list_count(list); i++) {
        list_get(list, i, &entry);
        ok = combine(fold, result, &entry, context, fault) && context_go_on(context, fault);
    }
    return ok;
}

bool maths_gather(Fold fold, List **so_far, const Int *x, const Context *context, Fault *fault) {
    assert(fold != FOLD_MEX);
    if (list_count(*so_far) > 0)
        return combine(fold, &(*so_far)->items[0], x, context, fault);
    list_push(so_far, x);
    return true;
}
