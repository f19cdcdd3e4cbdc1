/* Exact fractions. In a register, fractions are a list of numerators and denominators in turn, in
 * lowest terms, so that joining and comparing lists works on them unchanged. */
#ifndef VALUE_RATIO_H
#define VALUE_RATIO_H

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

/* Adds `3` or `2/3`. */
void ratio_write(Buffer *out, const Ratio *x);
/* The nearest integer, with halves going away from 0. The result may be the numerator. */
void ratio_round(Int *result, const Ratio *x);

void ratios_get(const List *pairs, size_t index, Ratio *result);
void ratios_push(List **pairs, const Ratio *x);

/* These work on registers, and return false with a fault. */
/* A denominator of 0 marks a text, among the values that an `expect` line compares. */
bool ratios_widen(List **pairs, const List *integers, Small denominator, const Context *context,
                  Fault *fault);
bool ratios_narrow(List **integers, const List *pairs, Fault *fault);
bool ratios_item(List **result, const List *pairs, const Int *index, Fault *fault);
bool ratios_operate(RatioOperator operation, List **result, const List *a, const List *b,
                    const Context *context, Fault *fault);
/* Puts decimals, whose denominators are their powers of ten, in lowest terms. */
void ratios_reduce(List **pairs, const List *decimals);
/* Adds a decimal with all its places, as in `0.250`. */
void decimal_write(Buffer *out, const Ratio *decimal);
/* For min, max, sum and product. */
bool ratios_fold(Fold fold, List **result, const List *pairs, Fault *fault);

#endif
