/* Exact fractions, on FLINT's.
 *
 * In a register or a list, a fraction is packed into one Int, so that lists, keys and threads need
 * know nothing of it. A small whole number is itself, and any other fraction is a large Int with
 * the fraction's sign, whose words hold both its parts. Equal fractions pack to equal Ints. */
#ifndef VALUE_RATIO_H
#define VALUE_RATIO_H

/* GMP comes first, or FLINT 3 leaves out its functions on GMP's types. */
#include <gmp.h>

#include <flint/fmpq.h>

#include "value/maths.h"

typedef fmpq Ratio;

#define RATIO_ZERO ((Ratio){0, 1})
#define Ratio_release fmpq_clear

typedef enum {
    RATIO_ADD,
    RATIO_SUBTRACT,
    RATIO_MULTIPLY,
    RATIO_DIVIDE,
    RATIO_POWER,
    RATIO_DIVIDE_DOWN,
    RATIO_DIVIDE_UP,
    RATIO_MODULO,
} RatioOperator;

/* total += a * b */
HOT void ratio_add_product(Ratio *total, const Ratio *a, const Ratio *b) {
    if (LIKELY(total->den == 1 && a->den == 1 && b->den == 1)) {
        Int product = 0;
        int_mul(&product, &a->num, &b->num);
        int_add(&total->num, &total->num, &product);
        int_clear(&product);
    } else {
        fmpq_addmul(total, a, b);
    }
}

/* An array of zeros, and its release. */
Ratio *ratios_new(size_t count);
void ratios_free(Ratio *ratios, size_t count);

/* The same, for an array that knows its length. */
typedef VEC(Ratio) Ratios;

static inline Ratios ratios_of_zeros(size_t count) {
    return (Ratios){ratios_new(count), count, count};
}

static inline void Ratios_release(Ratios *ratios) {
    ratios_free(ratios->items, ratios->count);
    *ratios = (Ratios){0};
}

static inline void ratios_push(Ratios *ratios, const Ratio *x) {
    VEC_PUSH(*ratios, RATIO_ZERO);
    fmpq_set(&VEC_LAST(*ratios), x);
}

/* The simplest fraction that is no further than `tolerance` from x. The result may be x. */
void ratio_simplest_near(Ratio *result, const Ratio *x, double tolerance);

/* Adds `3` or `2/3`. */
void ratio_write(Buffer *out, const Ratio *x);
/* The nearest integer, with halves going away from 0. The result may be the numerator. */
void ratio_round(Int *result, const Ratio *x);

void ratio_pack(Int *packed, const Ratio *x);
void ratio_unpack(Ratio *x, const Int *packed);
/* The double that is nearest to a packed fraction. */
double ratio_as_double(const Int *packed);
/* Orders two packed fractions, in the way of `qsort`. */
int ratio_compare(const void *a, const void *b);

/* The ways to change one packed value into another. */
typedef enum {
    CONVERT_WIDEN,  /* an integer to a fraction */
    CONVERT_NARROW, /* and back, which fails unless it is whole */
    CONVERT_REDUCE, /* a decimal, whose denominator is its power of ten, to lowest terms */
    CONVERT_MARK,   /* a text to a denominator of 0, so that `is` and a distribution can mix it with
                     * numbers
                     */
    /* These two make a list of whole weights. */
    CONVERT_WEIGHTS, /* from fractions, in the same proportion */
    CONVERT_CHANCE,  /* from one chance, for and against */
    CONVERT_ROWS =
        8, /* with any of the first four: the list is a table, and this is for its entries */
} Conversion;

/* Reads any blanks and a number such as 3, -0.75, .5, 2.5e-3 or 3/4, and moves `*text` past them.
 */
bool ratio_read(const char **text, Ratio *x);
/* A range whose ends and step are packed fractions. It is built, unless they are all small and
 * whole. */
bool ratios_range(List **range, const Int *first, const Int *last, const Int *step,
                  const Context *context, Fault *fault);

/* These work on packed fractions, and return false with a fault. A result may be an operand. */
bool ratio_convert(Conversion conversion, Int *result, const Int *x, Fault *fault);
bool ratios_convert(Conversion conversion, List **result, List *list, const Context *context,
                    Fault *fault);
bool ratio_operate(RatioOperator operation, Int *result, const Int *a, const Int *b,
                   const Context *context, Fault *fault);
/* Adds a decimal with all its places, as in `0.250`. */
void decimal_write(Buffer *out, const Ratio *decimal);
/* For min, max, sum and product. */
bool ratios_fold(Fold fold, Int *result, const List *list, const Context *context, Fault *fault);

#endif
