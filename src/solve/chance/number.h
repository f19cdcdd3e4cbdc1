/* A number in one of three fields. All the numbers of one calculation are of the same field, which
 * each function is told. */
#ifndef SOLVE_CHANCE_NUMBER_H
#define SOLVE_CHANCE_NUMBER_H

#include <flint/ulong_extras.h>

#include "value/rough.h"

typedef enum {
    FIELD_EXACT,
    FIELD_ROUGH,   /* for when fractions would be too slow */
    FIELD_MODULAR, /* remainders by a large prime, which tell quickly whether two values are equal
                    */
} Field;

/* The greatest prime that fits a word. */
#define MODULUS (FLINT_BITS == 64 ? UWORD_MAX - 58 : UWORD_MAX - 4)

typedef union {
    Ratio exact;
    Rough rough;
    ulong residue;
} Number;

HOT Number number_zero(Field field) {
    return field == FIELD_EXACT ? (Number){.exact = RATIO_ZERO} : (Number){.rough = {0}};
}

/* Releases it, and leaves 0. */
HOT void number_clear(Field field, Number *x) {
    if (field == FIELD_EXACT)
        fmpq_clear(&x->exact);
    *x = number_zero(field);
}

HOT bool number_is_zero(Field field, const Number *x) {
    return field == FIELD_ROUGH   ? x->rough.scaled == 0
           : field == FIELD_EXACT ? x->exact.num == 0
                                  : x->residue == 0;
}

static inline ulong residue_multiply(ulong a, ulong b) {
    return n_mulmod2(a, b, MODULUS);
}

/* By 0 it gives 0. */
static inline ulong residue_divide(ulong a, ulong b) {
    return b == 0 ? 0 : residue_multiply(a, n_invmod(b, MODULUS));
}

/* The result borrows the Ints of the fraction. */
HOT Number number_of(Field field, const Ratio *x) {
    if (field == FIELD_EXACT)
        return (Number){.exact = *x};
    if (field == FIELD_ROUGH)
        return (Number){.rough = int_both_small(&x->num, &x->den)
                                     ? (Rough){(double)x->num / (double)x->den}
                                     : rough_of_ratio(x)};
    return (Number){
        .residue = residue_divide(fmpz_fdiv_ui(&x->num, MODULUS), fmpz_fdiv_ui(&x->den, MODULUS))};
}

/* It is not for a residue. */
static inline void number_to_ratio(Field field, const Number *x, Ratio *result) {
    if (field == FIELD_EXACT)
        fmpq_set(result, &x->exact);
    else
        rough_to_ratio(x->rough, result);
}

/* total += a * b */
HOT void number_add_product(Field field, Number *total, const Number *a, const Number *b) {
    if (field == FIELD_ROUGH)
        total->rough = rough_add_product(total->rough, a->rough, b->rough);
    else if (field == FIELD_EXACT)
        ratio_add_product(&total->exact, &a->exact, &b->exact);
    else
        total->residue =
            n_addmod(total->residue, residue_multiply(a->residue, b->residue), MODULUS);
}

HOT void number_add(Field field, Number *total, const Number *x) {
    if (field == FIELD_ROUGH)
        total->rough = rough_add(total->rough, x->rough);
    else if (field == FIELD_EXACT)
        fmpq_add(&total->exact, &total->exact, &x->exact);
    else
        total->residue = n_addmod(total->residue, x->residue, MODULUS);
}

HOT void number_divide(Field field, Number *x, const Number *by) {
    if (field == FIELD_ROUGH)
        x->rough = rough_divide(x->rough, by->rough);
    else if (field == FIELD_MODULAR)
        x->residue = residue_divide(x->residue, by->residue);
    else if (!fmpq_is_one(&by->exact))
        fmpq_div(&x->exact, &x->exact, &by->exact);
}

/* The sign of a - b. Rough numbers that are no further apart than 2^`slack` count as equal. It is
 * not for residues. */
HOT int number_compare(Field field, const Number *a, const Number *b, int64_t slack) {
    if (field == FIELD_EXACT)
        return fmpq_cmp(&a->exact, &b->exact);
    const Rough gap = rough_add(a->rough, (Rough){-b->rough.scaled, b->rough.scale});
    return rough_log2(gap) < slack ? 0 : gap.scaled < 0 ? -1 : 1;
}

static inline Number *numbers_new(Field field, size_t count) {
    Number *numbers = mem_alloc(count, sizeof *numbers);
    for (size_t i = 0; field == FIELD_EXACT && i < count; i++)
        numbers[i] = number_zero(field);
    return numbers;
}

static inline void numbers_free(Field field, Number *numbers, size_t count) {
    for (size_t i = 0; field == FIELD_EXACT && numbers && i < count; i++)
        number_clear(field, &numbers[i]);
    mem_free(numbers);
}

#endif
