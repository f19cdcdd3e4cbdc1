/* The language's functions on integers and lists. */
#include "value/maths.h"

#include <inttypes.h>
#include <math.h>

#include <flint/ulong_extras.h>

#define DIGITS_PER_BIT 0.30102999566398120
#define DIGITS_PER_FIBONACCI 0.20898764024997873

const char *maths_name(Function function) {
    static const char *const names[FUNCTION_COUNT] = {
        [FUNCTION_ABS] = "abs",       [FUNCTION_PRIME] = "prime",
        [FUNCTION_FIB] = "fib",       [FUNCTION_IS_PRIME] = "is_prime",
        [FUNCTION_MIN] = "min",       [FUNCTION_MAX] = "max",
        [FUNCTION_SUM] = "sum",       [FUNCTION_GCD] = "gcd",
        [FUNCTION_LCM] = "lcm",       [FUNCTION_ALL] = "all",
        [FUNCTION_ANY] = "any",       [FUNCTION_SIZE] = "size",
        [FUNCTION_SORTED] = "sorted", [FUNCTION_REVERSED] = "reversed",
        [FUNCTION_CYCLES] = "cycles",
    };
    return names[function];
}

static bool too_many_digits(const Context *context, Fault *fault) {
    return fault_limit(fault, "--max-digits", "this number would have more than %" PRIu64 " digits",
                       context->limits.digits);
}

/* Lets through what is near the limit, for `maths_fits` to judge exactly. */
static bool may_fit(double digits, const Context *context, Fault *fault) {
    return digits <= (double)context->limits.digits + 2 || too_many_digits(context, fault);
}

bool maths_fits(const Int *x, const Context *context, Fault *fault) {
    const uint64_t most = context->limits.digits;
    if (int_is_small(*x) || (double)fmpz_bits(x) * DIGITS_PER_BIT < (double)most)
        return true;
    Int bound = 10;
    fmpz_pow_ui(&bound, &bound, most);
    const bool fits = fmpz_cmpabs(x, &bound) < 0;
    int_clear(&bound);
    return fits || too_many_digits(context, fault);
}

bool maths_multiply(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault) {
    if (!may_fit((double)(fmpz_bits(a) + fmpz_bits(b)) * DIGITS_PER_BIT, context, fault))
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
    if (!may_fit((log2(mantissa) + (double)exponent) * DIGITS_PER_BIT * (double)*b, context, fault))
        return false;
    fmpz_pow_ui(result, a, (ulong)*b);
    return maths_fits(result, context, fault);
}

static bool nth_prime(Int *result, const Int *index, Fault *fault) {
    if (fmpz_sgn(index) <= 0)
        return fault_error(fault, "there is no prime number %s: prime(1) is 2",
                           int_brief(index).text);
    if (int_less(INT(LIMIT_PRIME_INDEX), index))
        return fault_limit(fault, NULL, "prime(i) goes up to i = %d", LIMIT_PRIME_INDEX);
    fmpz_set_ui(result, n_nth_prime((ulong)*index));
    return true;
}

static bool fibonacci(Int *result, const Int *index, const Context *context, Fault *fault) {
    if (fmpz_sgn(index) < 0)
        return fault_error(fault, "fib needs 0 or more, not %s", int_brief(index).text);
    if (!int_is_small(*index))
        return too_many_digits(context, fault);
    if (!may_fit((double)*index * DIGITS_PER_FIBONACCI, context, fault))
        return false;
    fmpz_fib_ui(result, (ulong)*index);
    return maths_fits(result, context, fault);
}

bool maths_apply(Function function, Int *result, const Int *x, const Context *context,
                 Fault *fault) {
    switch (function) {
    case FUNCTION_PRIME:
        return nth_prime(result, x, fault);
    case FUNCTION_FIB:
        return fibonacci(result, x, context, fault);
    case FUNCTION_IS_PRIME:
        int_set_si(result, int_less(INT(1), x) && fmpz_is_prime(x) == 1);
        return true;
    default:
        fmpz_abs(result, x);
        return true;
    }
}

HOT bool combine(Function function, Int *total, const Int *x, const Context *context,
                 Fault *fault) {
    switch (function) {
    case FUNCTION_MIN:
        int_cap(total, x);
        return true;
    case FUNCTION_MAX:
        if (int_less(total, x))
            int_set(total, x);
        return true;
    case FUNCTION_SUM:
        int_add(total, total, x);
        break;
    case FUNCTION_GCD:
        fmpz_gcd(total, total, x);
        break;
    case FUNCTION_LCM:
        fmpz_lcm(total, total, x);
        break;
    default:
        int_set_si(total, function == FUNCTION_ALL ? *total && *x : *total || *x);
    }
    return int_is_small(*total) || maths_fits(total, context, fault);
}

/* Folds a range from its ends alone. The range has two entries or more. */
static void fold_range(Function function, Int *result, const List *range) {
    const Int *first = &range->items[RANGE_FIRST], *length = &range->items[RANGE_LENGTH];
    int_add(result, first, length);
    int_sub(result, result, INT(1));
    if (function == FUNCTION_MIN) {
        int_set(result, first);
    } else if (function == FUNCTION_SUM) {
        int_add(result, result, first);
        int_mul(result, result, length);
        int_div(result, result, INT(2));
    } else if (function != FUNCTION_MAX) {
        int_set_si(result, function != FUNCTION_ALL || !list_contains(range, INT(0)));
    }
}

bool maths_fold(Function function, Int *result, const List *list, const Context *context,
                Fault *fault) {
    const bool extreme = function == FUNCTION_MIN || function == FUNCTION_MAX;
    if (function == FUNCTION_SIZE) {
        list_size(list, result);
        return true;
    }
    if (extreme && list_count(list) == 0)
        return fault_error(fault, "an empty list has no %s", maths_name(function));
    if (list_count(list) > 1 && list->is_range && function != FUNCTION_LCM) {
        fold_range(function, result, list);
        return maths_fits(result, context, fault);
    }
    if (extreme)
        list_get(list, 0, result);
    else
        int_set_si(result, function == FUNCTION_LCM || function == FUNCTION_ALL);
    bool ok = list_allowed(list_count(list), context, fault);
    Int entry = 0;
    for (size_t i = 0; ok && i < list_count(list); i++) {
        list_get(list, i, &entry);
        ok = combine(function, result, &entry, context, fault) && context_go_on(context, fault);
    }
    int_clear(&entry);
    return ok;
}

bool maths_gather(Function function, List **so_far, const Int *x, const Context *context,
                  Fault *fault) {
    if (list_count(*so_far) > 0)
        return combine(function, &(*so_far)->items[0], x, context, fault);
    list_push(so_far, x);
    return true;
}

/* The lengths of the cycles, in the order of their least members. The list may permute any
 * distinct values: the i-th smallest goes to the i-th entry. */
static bool cycle_lengths(List **lengths, List *permutation, Fault *fault) {
    const size_t count = list_count(permutation);
    List *values = NULL;
    list_assign(&values, permutation);
    list_make_set(&values);
    const bool distinct = list_count(values) == count;
    bool *seen = mem_alloc(count, sizeof *seen);
    Int entry = 0;
    for (size_t start = 0; distinct && start < count; start++) {
        Int length = 0;
        for (size_t at = start; !seen[at]; at = list_search(values, &entry), length++) {
            seen[at] = true;
            list_get(permutation, at, &entry);
        }
        if (length > 0)
            list_push(lengths, &length);
    }
    int_clear(&entry);
    mem_free(seen);
    list_release(&values);
    return distinct || fault_error(fault, "cycles needs a permutation, and this list has repeats");
}

bool maths_transform(Function function, List **result, List *list, const Context *context,
                     Fault *fault) {
    if (function != FUNCTION_SORTED && !list_allowed(list_count(list), context, fault))
        return false;
    List *made = NULL;
    bool ok = true;
    if (function == FUNCTION_CYCLES) {
        ok = cycle_lengths(&made, list, fault);
    } else if (function == FUNCTION_SORTED) {
        list_assign(&made, list);
        list_sort(&made);
    } else {
        list_append(&made, list);
        for (size_t i = 0, count = list_count(made); i < count / 2; i++)
            fmpz_swap(&made->items[i], &made->items[count - 1 - i]);
    }
    list_release(result);
    *result = made;
    return ok;
}
