/* Factoring by trial division and elliptic curves. `fmpz_factor` is of no use beyond one word: its
 * quadratic sieve keeps a file in the current folder, is not safe in threads, and cannot be called
 * off. */
#include "value/factor.h"

#include <flint/fmpz_factor.h>
#include <flint/ulong_extras.h>

#if __FLINT_RELEASE < 30100
#define flint_rand_init flint_randinit
#define flint_rand_clear flint_randclear
#endif

static void add_word_factors(List **primes, ulong n) {
    n_factor_t found;
    n_factor_init(&found);
    n_factor(&found, n, 1);
    SCOPED(Int) prime = 0;
    for (int i = 0; i < found.num; i++) {
        fmpz_set_ui(&prime, found.p[i]);
        for (int times = 0; times < found.exp[i]; times++)
            list_push(primes, &prime);
    }
}

static void take_small_primes(List **primes, Int *n) {
    enum { SMALL_PRIMES = 3000 };
    const ulong *small = n_primes_arr_readonly(SMALL_PRIMES);
    for (size_t i = 0; i < SMALL_PRIMES && !fmpz_abs_fits_ui(n); i++)
        if (fmpz_fdiv_ui(n, small[i]) == 0)
            for (slong times = fmpz_remove(n, n, INT((Small)small[i])); times > 0; times--)
                list_push(primes, INT((Small)small[i]));
}

/* Finds a proper divisor of a composite. Each batch of curves has higher bounds than the last. */
static bool find_divisor(Int *divisor, const Int *n, const Context *context, Fault *fault) {
    enum { FIRST_BOUND = 200, MOST_BOUND = 1000000, CURVES = 16, SECOND_STAGE = 50 };
    if (fmpz_is_perfect_power(divisor, n))
        return true;
    flint_rand_t random;
    flint_rand_init(random);
    bool found = false;
    for (ulong bound = FIRST_BOUND; !found && context_go_on(context, fault);
         bound += bound < MOST_BOUND ? bound / 2 : 0)
        found = fmpz_factor_ecm(divisor, CURVES, bound, SECOND_STAGE * bound, random, n) &&
                int_less(INT(1), divisor) && int_less(divisor, n) && fmpz_divisible(n, divisor);
    flint_rand_clear(random);
    return found;
}

bool factor_into_primes(List **primes, const Int *n, const Context *context, Fault *fault) {
    SCOPED(List) *pending = NULL;
    SCOPED(Int) divisor = 0;
    list_push(&pending, n);
    take_small_primes(primes, &pending->items[0]);
    bool ok = true;
    while (ok && pending->count > 0) {
        SCOPED(Int) part = pending->items[--pending->count];
        if (fmpz_abs_fits_ui(&part)) {
            add_word_factors(primes, fmpz_get_ui(&part));
        } else if (fmpz_is_prime(&part) == 1) {
            list_push(primes, &part);
        } else if ((ok = find_divisor(&divisor, &part, context, fault))) {
            fmpz_divexact(&part, &part, &divisor);
            list_push(&pending, &divisor);
            list_push(&pending, &part);
        }
    }
    list_sort(primes);
    return ok;
}
