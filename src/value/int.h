/* This folder holds the values that a rule works with. All of them are made of integers of any
 * size, which are FLINT's, with the one-word cases inline.
 *
 * A zeroed Int is 0. One that may have grown large is released with `int_clear`, or declared as
 * `SCOPED(Int) x = 0`. A result may be one of its own operands, so `int_add(&x, &x, INT(1))` adds 1
 * to x. */
#ifndef VALUE_INT_H
#define VALUE_INT_H

/* FLINT 3 declares its dealings with GMP only if this comes first. */
#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/longlong.h>

#include "base/buffer.h"

typedef fmpz Int;
/* A count or an index that is known to be a small Int, and so is its own value. That is 62 bits on
 * a 64-bit machine and 30 on a 32-bit one. Any wider number must go through `int_set_si`. */
typedef slong Small;
#define PRI_SMALL "ld"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define HOT static inline __attribute__((always_inline))
/* A small constant, as an operand. */
#define INT(value) (&(const Int){value})

/* A small Int is its own value; a large one is a tagged pointer above every small value. */
HOT bool int_is_small(Int x) {
    return x <= COEFF_MAX;
}

HOT bool int_fits_small(int64_t x) {
    return x >= COEFF_MIN && x <= COEFF_MAX;
}

HOT bool int_both_small(const Int *a, const Int *b) {
    return LIKELY(int_is_small(*a) && int_is_small(*b));
}

#define Int_release int_clear
HOT void int_clear(Int *x) {
    if (!LIKELY(int_is_small(*x)))
        fmpz_clear(x);
    *x = 0;
}

/* For a value that may be wider than a word. */
void int_set_wide(Int *result, int64_t value);

HOT void int_set_si(Int *result, int64_t value) {
    if (LIKELY(int_is_small(*result) && int_fits_small(value)))
        *result = (Int)value;
    else
        int_set_wide(result, value);
}

/* Returns whether the value fits in 64 bits, and if so gives it. */
bool int_get_wide(const Int *x, int64_t *value);

/* result = a + offset, where the offset is below 2^63. */
HOT void int_add_count(Int *result, const Int *a, uint64_t offset) {
    if (LIKELY(int_is_small(*a) && offset <= COEFF_MAX)) {
        int_set_si(result, *a + (Small)offset);
        return;
    }
    Int wide = 0;
    int_set_wide(&wide, (int64_t)offset);
    fmpz_add(result, a, &wide);
    fmpz_clear(&wide);
}

HOT void int_set(Int *result, const Int *a) {
    if (int_both_small(result, a))
        *result = *a;
    else
        fmpz_set(result, a);
}

/* A new Int with the same value, which the caller owns. */
HOT Int int_copy(const Int *a) {
    if (LIKELY(int_is_small(*a)))
        return *a;
    Int copy = 0;
    fmpz_set(&copy, a);
    return copy;
}

HOT void int_add(Int *result, const Int *a, const Int *b) {
    if (int_both_small(a, b))
        int_set_si(result, *a + *b);
    else
        fmpz_add(result, a, b);
}

HOT void int_sub(Int *result, const Int *a, const Int *b) {
    if (int_both_small(a, b))
        int_set_si(result, *a - *b);
    else
        fmpz_sub(result, a, b);
}

HOT void int_mul(Int *result, const Int *a, const Int *b) {
    Small product = 0;
    if (int_both_small(a, b) && LIKELY(!__builtin_mul_overflow(*a, *b, &product)))
        int_set_si(result, product);
    else
        fmpz_mul(result, a, b);
}

/* Rounds down. The divisor is not 0. */
HOT void int_div(Int *result, const Int *a, const Int *b) {
    assert(*b != 0);
    if (int_both_small(a, b) && LIKELY(*a >= 0 && *b > 0))
        int_set_si(result, (Small)((ulong)*a / (ulong)*b));
    else
        fmpz_fdiv_q(result, a, b);
}

/* Divides by multiplying, which is quicker. The reciprocal is UWORD_MAX / divisor, and leaves the
 * first guess at most 1 short. It returns the remainder. */
HOT ulong small_divide(ulong number, ulong divisor, ulong reciprocal, ulong *quotient) {
    ulong low = 0;
    umul_ppmm(*quotient, low, number, reciprocal);
    (void)low;
    const ulong rest = number - *quotient * divisor;
    *quotient += rest >= divisor;
    return rest >= divisor ? rest - divisor : rest;
}

/* The remainder alone takes fewer steps, where both fit half a word (Lemire, Kaser and Kurz, 2019).
 */
HOT ulong half_remainder(ulong number, ulong divisor, ulong reciprocal) {
    ulong rest = 0, low = 0;
    umul_ppmm(rest, low, (reciprocal + 1) * number, divisor);
    (void)low;
    return rest;
}

/* Rounds up. The divisor is not 0. */
HOT void int_div_up(Int *result, const Int *a, const Int *b) {
    if (int_both_small(a, b) && LIKELY(*a >= 0 && *b > 0))
        int_set_si(result, (Small)((ulong)(*a + *b - 1) / (ulong)*b));
    else
        fmpz_cdiv_q(result, a, b);
}

/* Has the sign of the divisor, which is not 0. */
HOT void int_mod(Int *result, const Int *a, const Int *b) {
    if (int_both_small(a, b) && LIKELY(*a >= 0 && *b > 0))
        int_set_si(result, (Small)((ulong)*a % (ulong)*b));
    else
        fmpz_fdiv_r(result, a, b);
}

HOT bool int_less(const Int *a, const Int *b) {
    return int_both_small(a, b) ? *a < *b : fmpz_cmp(a, b) < 0;
}

HOT bool int_equal(const Int *a, const Int *b) {
    return *a == *b || (!LIKELY(int_is_small(*a)) && fmpz_equal(a, b));
}

/* Lowers `x` to `most` if it is above it. */
HOT void int_cap(Int *x, const Int *most) {
    if (int_less(most, x))
        int_set(x, most);
}

/* The position of `index` when `count` things are numbered from the other end:
 * count - 1 - index. */
HOT void int_mirror(Int *index, const Int *count) {
    int_sub(index, count, index);
    int_sub(index, index, INT(1));
}

/* Whether 1 <= x <= most. */
HOT bool int_counts_to(const Int *x, const Int *most) {
    return int_less(INT(0), x) && !int_less(most, x);
}

/* Roughly the value, which is infinite beyond the range of a double. */
static inline double int_to_double(const Int *x) {
    return fmpz_bits(x) < 1000 ? fmpz_get_d(x) : fmpz_sgn(x) * __builtin_inf();
}

/* Writes the size of the value in words, the lowest first and at least one. It returns how many. */
size_t int_put_words(ulong *words, const Int *x);

enum { INT_SMALL_TEXT = 24 };

/* Writes a small value in decimal and returns its end. It may use all INT_SMALL_TEXT bytes. */
char *int_write_small(char *out, int64_t value);
/* Adds the value in decimal. */
void int_write(Buffer *out, const Int *x);

/* The text after any spaces, tabs and no-break spaces. */
const char *skip_blanks(const char *text);
/* Reads any blanks, a sign of any typography, and digits, and moves `*text` past them. */
bool int_read(const char **text, Int *number);

/* Adds several, with the separator between them. */
void ints_write(Buffer *out, const Int *values, size_t count, char separator);

/* The value in decimal for a message, with the middle of a very long one left out. */
typedef struct {
    char text[80];
} Brief;
Brief int_brief(const Int *x);

/* Equal values pack to equal bytes. */
void int_pack_large(Buffer *out, const Int *x);
HOT void int_pack(Buffer *out, const Int *x) {
    if (LIKELY(int_is_small(*x)))
        buffer_pack(out, *x < 0 ? (uint64_t)(-*x) << 2 | 2 : (uint64_t)*x << 2);
    else
        int_pack_large(out, x);
}
void int_unpack(const char **at, Int *result);

#endif
