/* The built-in functions on numbers. */
#include "language/functions/functions.h"

#include <math.h>

#include <flint/ulong_extras.h>

#include "value/factor.h"
#include "value/ratio.h"

/* Fails unless an argument is `least` or more. `what` is the start of the message. */
static bool at_least(const Application *call, size_t index, Small least, const char *what) {
    const Int *x = call->arguments[index].number;
    return !int_less(x, &least) || fault_error(call->fault, "%s %" PRI_SMALL " or more, not %s",
                                               what, least, int_brief(x).text);
}

/* A packed fraction has its sign in the same place as an integer. */
bool function_abs(Application *call) {
    fmpz_abs(&call->number, call->arguments[0].number);
    return true;
}

bool function_prime(Application *call) {
    const Int *index = call->arguments[0].number;
    if (fmpz_sgn(index) <= 0)
        return fault_error(call->fault, "there is no prime number %s: prime(1) is 2",
                           int_brief(index).text);
    if (int_less(INT(LIMIT_PRIME_INDEX), index))
        return fault_limit(call->fault, NULL, "prime(i) goes up to i = %d", LIMIT_PRIME_INDEX);
    enum { TABLE_BYTES_A_PRIME = 24 };
    if (!context_may_hold(call->context, (double)*index * TABLE_BYTES_A_PRIME, call->fault))
        return false;
    fmpz_set_ui(&call->number, n_nth_prime((ulong)*index));
    return true;
}

bool function_is_prime(Application *call) {
    const Int *x = call->arguments[0].number;
    call->number = int_less(INT(1), x) && fmpz_is_prime(x) == 1;
    return true;
}

bool function_fib(Application *call) {
    const double digits_each = 0.20898764024997873;
    const Int *index = call->arguments[0].number;
    if (!at_least(call, 0, 0, "fib needs") ||
        !maths_may_fit(int_to_double(index) * digits_each, call->context, call->fault))
        return false;
    fmpz_fib_ui(&call->number, fmpz_get_ui(index));
    return maths_fits(&call->number, call->context, call->fault);
}

bool function_ilog(Application *call) {
    if (!at_least(call, 0, 1, "ilog needs") || !at_least(call, 1, 2, "ilog needs a base of"))
        return false;
    call->number = fmpz_flog(call->arguments[0].number, call->arguments[1].number);
    return true;
}

bool function_isqrt(Application *call) {
    if (!at_least(call, 0, 0, "isqrt needs"))
        return false;
    fmpz_sqrt(&call->number, call->arguments[0].number);
    return true;
}

bool function_factorial(Application *call) {
    const double n = int_to_double(call->arguments[0].number);
    if (!at_least(call, 0, 0, "factorial needs") ||
        !maths_may_fit(n > 1 ? n * log10(n / M_E) : 1, call->context, call->fault))
        return false;
    fmpz_fac_ui(&call->number, fmpz_get_ui(call->arguments[0].number));
    return maths_fits(&call->number, call->context, call->fault);
}

/* It is 0 for a negative k. A negative n goes by the usual polynomial in n. */
bool function_binomial(Application *call) {
    const Int *n = call->arguments[0].number, *k = call->arguments[1].number;
    SCOPED(Int) top = int_copy(n), fewer = 0;
    if (fmpz_sgn(n) < 0) {
        int_sub(&top, k, n);
        int_sub(&top, &top, INT(1));
    }
    int_sub(&fewer, &top, k);
    int_cap(&fewer, k);
    /* There are at least (top / fewer)^fewer ways. */
    const double digits =
        fmpz_sgn(&fewer) <= 0
            ? 0
            : int_to_double(&fewer) * (fmpz_dlog(&top) - fmpz_dlog(&fewer)) / M_LN10;
    const bool ok = maths_may_fit(digits, call->context, call->fault);
    if (ok && fmpz_sgn(&fewer) >= 0) {
        mpz_ptr ways = _fmpz_promote(&call->number);
        mpz_t wide;
        mpz_init(wide);
        fmpz_get_mpz(wide, &top);
        mpz_bin_ui(ways, wide, fmpz_get_ui(&fewer));
        mpz_clear(wide);
        _fmpz_demote_val(&call->number);
        if (fmpz_sgn(n) < 0 && fmpz_is_odd(k))
            fmpz_neg(&call->number, &call->number);
    }
    return ok && maths_fits(&call->number, call->context, call->fault);
}

bool function_powmod(Application *call) {
    const Int *base = call->arguments[0].number, *exponent = call->arguments[1].number,
              *modulus = call->arguments[2].number;
    if (!at_least(call, 2, 1, "powmod needs a modulus of"))
        return false;
    if (*modulus == 1)
        return true;
    int_mod(&call->number, base, modulus);
    if (fmpz_sgn(exponent) < 0 && !fmpz_invmod(&call->number, &call->number, modulus))
        return fault_error(call->fault, "%s has no inverse modulo %s", int_brief(base).text,
                           int_brief(modulus).text);
    SCOPED(Int) power = 0;
    fmpz_abs(&power, exponent);
    fmpz_powm(&call->number, &call->number, &power, modulus);
    return true;
}

/* Adds just `count` digits. Halving the number keeps a long one from taking quadratic time. */
static void add_digits(List **digits, const Int *n, const Int *base, ulong count) {
    if (count == 1) {
        list_push(digits, n);
        return;
    }
    SCOPED(Int) high = 0, low = 0;
    fmpz_pow_ui(&low, base, count / 2);
    fmpz_fdiv_qr(&high, &low, n, &low);
    add_digits(digits, &high, base, count - count / 2);
    add_digits(digits, &low, base, count / 2);
}

bool function_digits(Application *call) {
    const Int ten = 10, *n = call->arguments[0].number,
              *base = call->count > 1 ? call->arguments[1].number : &ten;
    if (!at_least(call, 0, 0, "digits needs") ||
        (call->count > 1 && !at_least(call, 1, 2, "digits needs a base of")))
        return false;
    const ulong count = *n == 0 ? 1 : (ulong)fmpz_flog(n, base) + 1;
    if (!list_allowed(count, call->context, call->fault))
        return false;
    add_digits(&call->list, n, base, count);
    return true;
}

bool function_factors(Application *call) {
    return at_least(call, 0, 1, "factors needs") &&
           factor_into_primes(&call->list, call->arguments[0].number, call->context, call->fault);
}

/* A new prime multiplies all the divisors so far, and a repeated one those that it made last. */
bool function_divisors(Application *call) {
    if (!at_least(call, 0, 1, "divisors needs"))
        return false;
    SCOPED(List) *factors = NULL;
    bool ok = factor_into_primes(&factors, call->arguments[0].number, call->context, call->fault);
    list_push(&call->list, INT(1));
    SCOPED(Int) divisor = 0;
    for (size_t i = 0, block = 0; ok && i < list_count(factors); i++) {
        const size_t known = call->list->count;
        block = i > 0 && int_equal(&factors->items[i], &factors->items[i - 1]) ? block : known;
        ok = list_allowed(known + block, call->context, call->fault);
        for (size_t at = known - block; ok && at < known; at++) {
            int_mul(&divisor, &call->list->items[at], &factors->items[i]);
            list_push(&call->list, &divisor);
        }
    }
    list_sort(&call->list);
    return ok;
}

bool function_popcount(Application *call) {
    call->number = (Small)fmpz_popcnt(call->arguments[0].number);
    return at_least(call, 0, 0, "popcount needs");
}

bool function_valuation(Application *call) {
    SCOPED(Int) rest = 0;
    if (*call->arguments[0].number == 0)
        return fault_error(call->fault, "0 can be divided for ever, so it has no valuation");
    if (!at_least(call, 1, 2, "valuation needs a base of"))
        return false;
    call->number = fmpz_remove(&rest, call->arguments[0].number, call->arguments[1].number);
    return true;
}

/* Halving the list keeps a long one from taking quadratic time. */
static void join_digits(Int *number, const List *digits, size_t first, size_t count,
                        const Int *base) {
    if (count == 1) {
        list_get(digits, first, number);
        return;
    }
    SCOPED(Int) high = 0, power = 0;
    join_digits(&high, digits, first, count - count / 2, base);
    join_digits(number, digits, first + count - count / 2, count / 2, base);
    fmpz_pow_ui(&power, base, count / 2);
    fmpz_addmul(number, &high, &power);
}

bool function_from_digits(Application *call) {
    const Int ten = 10, *base = call->count > 1 ? call->arguments[1].number : &ten;
    const size_t count = list_count(call->arguments[0].list);
    if ((call->count > 1 && !at_least(call, 1, 2, "from_digits needs a base of")) ||
        !maths_may_fit((double)count * fmpz_dlog(base) / M_LN10, call->context, call->fault))
        return false;
    if (count > 0)
        join_digits(&call->number, call->arguments[0].list, 0, count, base);
    return maths_fits(&call->number, call->context, call->fault);
}

/* The order divides Euler's totient, from which each prime is taken out while the power stays 1. */
bool function_multiplicative_order(Application *call) {
    const Int *modulus = call->arguments[1].number;
    SCOPED(List) *primes = NULL, *parts = NULL;
    SCOPED(Int) base = 0, part = 0, power = 0;
    if (!at_least(call, 1, 1, "multiplicative_order needs a modulus of"))
        return false;
    int_mod(&base, call->arguments[0].number, modulus);
    fmpz_gcd(&part, &base, modulus);
    if (part != 1)
        return fault_error(call->fault, "%s has no order modulo %s, as they have a common factor",
                           int_brief(call->arguments[0].number).text, int_brief(modulus).text);
    bool ok = factor_into_primes(&primes, modulus, call->context, call->fault);
    call->number = 1;
    for (size_t i = 0; ok && i < list_count(primes); i++) {
        SCOPED(List) *own = NULL;
        int_sub(&part, &primes->items[i],
                INT(i == 0 || !int_equal(&primes->items[i], &primes->items[i - 1])));
        int_mul(&call->number, &call->number, &part);
        ok = factor_into_primes(&own, &part, call->context, call->fault);
        list_append(&parts, own);
    }
    for (size_t i = 0; ok && i < list_count(parts); i++) {
        int_div(&part, &call->number, &parts->items[i]);
        fmpz_powm(&power, &base, &part, modulus);
        if (power == 1)
            int_set(&call->number, &part);
    }
    return ok;
}

static bool take_part(Application *call, bool is_top) {
    SCOPED(Ratio) x = RATIO_ZERO;
    ratio_unpack(&x, call->arguments[0].number);
    int_set(&call->number, is_top ? &x.num : &x.den);
    return x.den != 0 ||
           fault_error(call->fault, "this entry of a distribution is text, and no number");
}

bool function_numerator(Application *call) {
    return take_part(call, true);
}

bool function_denominator(Application *call) {
    return take_part(call, false);
}

bool function_decimal(Application *call) {
    SCOPED(Ratio) x = RATIO_ZERO, rounded = RATIO_ZERO;
    if (!take_part(call, true))
        return false;
    ratio_unpack(&x, call->arguments[0].number);
    const bool ok =
        at_least(call, 1, 0, "the places of a decimal must be") &&
        maths_power(&rounded.den, INT(10), call->arguments[1].number, call->context, call->fault);
    int_mul(&x.num, &x.num, &rounded.den);
    ratio_round(&rounded.num, &x);
    ratio_pack(&call->number, &rounded);
    return ok;
}
