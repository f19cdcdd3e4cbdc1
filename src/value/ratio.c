/* Exact fractions. */
#include "value/ratio.h"

#include <stdlib.h>

Ratio *ratios_new(size_t count) {
    Ratio *ratios = mem_resize(NULL, count, sizeof *ratios);
    for (size_t i = 0; i < count; i++)
        ratios[i] = RATIO_ZERO;
    return ratios;
}

void ratios_free(Ratio *ratios, size_t count) {
    for (size_t i = 0; ratios && i < count; i++)
        fmpq_clear(&ratios[i]);
    mem_free(ratios);
}

void ratio_write(Buffer *out, const Ratio *x) {
    int_write(out, &x->num);
    if (x->den != 1) {
        buffer_char(out, '/');
        int_write(out, &x->den);
    }
}

/* The size of the result is (2 |x| + 1) / 2, rounded down. */
void ratio_round(Int *result, const Ratio *x) {
    const bool is_negative = fmpq_sgn(x) < 0;
    fmpz_abs(result, &x->num);
    int_add(result, result, result);
    int_add(result, result, &x->den);
    int_div(result, result, &x->den);
    int_div(result, result, INT(2));
    if (is_negative)
        fmpz_neg(result, result);
}

/* Writes the size of a part in words, at least one, and returns how many. */
static size_t put_words(ulong *words, const Int *part) {
    if (int_is_small(*part)) {
        *words = (ulong)labs(*part);
        return 1;
    }
    memcpy(words, COEFF_TO_PTR(*part)->_mp_d, mpz_size(COEFF_TO_PTR(*part)) * sizeof *words);
    return mpz_size(COEFF_TO_PTR(*part));
}

/* From the lowest word: the denominator, the numerator, and how many words the first takes. */
void ratio_pack(Int *packed, const Ratio *x) {
    if (x->den == 1 && int_is_small(x->num)) {
        int_set(packed, &x->num);
        return;
    }
    mpz_ptr whole = _fmpz_promote(packed);
    ulong *words = mpz_limbs_write(whole, (mp_size_t)(fmpz_size(&x->num) + fmpz_size(&x->den) + 3));
    const size_t below = put_words(words, &x->den),
                 count = below + put_words(words + below, &x->num);
    words[count] = below;
    mpz_limbs_finish(whole, (fmpz_sgn(&x->num) < 0 ? -1 : 1) * (mp_size_t)(count + 1));
}

void ratio_unpack(Ratio *x, const Int *packed) {
    if (int_is_small(*packed)) {
        int_set(&x->num, packed);
        int_set_si(&x->den, 1);
        return;
    }
    mpz_srcptr whole = COEFF_TO_PTR(*packed);
    const size_t count = mpz_size(whole) - 1, below = whole->_mp_d[count];
    assert(below >= 1 && below < count);
    fmpz_set_ui_array(&x->den, whole->_mp_d, (slong)below);
    fmpz_set_ui_array(&x->num, whole->_mp_d + below, (slong)(count - below));
    if (mpz_sgn(whole) < 0)
        fmpz_neg(&x->num, &x->num);
}

int ratio_compare(const void *a, const void *b) {
    SCOPED(Ratio) x = RATIO_ZERO, y = RATIO_ZERO;
    ratio_unpack(&x, a);
    ratio_unpack(&y, b);
    return fmpq_cmp(&x, &y);
}

void decimal_write(Buffer *out, const Ratio *decimal) {
    SCOPED(Int) whole = 0, rest = 0;
    fmpz_abs(&whole, &decimal->num);
    fmpz_fdiv_qr(&whole, &rest, &whole, &decimal->den);
    buffer_text(out, fmpz_sgn(&decimal->num) < 0 ? "-" : "");
    int_write(out, &whole);
    if (decimal->den != 1) {
        /* Adding the power of ten gives the places their zeros, after a 1 that becomes the point.
         */
        const size_t point = out->count;
        int_add(&rest, &rest, &decimal->den);
        int_write(out, &rest);
        out->items[point] = '.';
    }
}

static bool is_whole(const Ratio *x, Fault *fault) {
    if (x->den == 1)
        return true;
    fault_error(fault, "%s/%s is not a whole number", int_brief(&x->num).text,
                int_brief(&x->den).text);
    return fault_help(fault, "beside `chance` or `mean` a bare `/` is exact: add `rounded down`");
}

bool ratio_convert(Conversion conversion, Int *result, const Int *x, Fault *fault) {
    SCOPED(Ratio) value = {0, conversion != CONVERT_MARK};
    if (conversion == CONVERT_WIDEN || conversion == CONVERT_MARK)
        int_set(&value.num, x);
    else
        ratio_unpack(&value, x);
    if (conversion == CONVERT_REDUCE)
        fmpq_canonicalise(&value);
    if (conversion != CONVERT_NARROW)
        ratio_pack(result, &value);
    else
        int_set(result, &value.num);
    return conversion != CONVERT_NARROW || is_whole(&value, fault);
}

bool ratios_convert(Conversion conversion, List **result, List *list, const Context *context,
                    Fault *fault) {
    list_assign(result, list);
    /* Small whole numbers are the same either way. */
    bool changes = conversion == CONVERT_MARK;
    SCOPED(Int) last = 0;
    if (list_count(list) > 0 && list->is_range)
        list_last(list, &last);
    for (size_t i = 0; i < (list_count(list) > 0 && list->is_range ? 1 : list_count(list)); i++)
        changes |= !int_both_small(&list->items[i], &last);
    if (!changes)
        return true;
    bool ok = list_allowed(list_count(list), context, fault);
    if (ok)
        list_own(result, 0);
    for (size_t i = 0; ok && i < list_count(*result); i++)
        ok = ratio_convert(conversion, &(*result)->items[i], &(*result)->items[i], fault);
    return ok;
}

static bool exponentiate(Ratio *x, Ratio *y, const Context *context, Fault *fault) {
    if (!is_whole(y, fault))
        return false;
    if (fmpq_sgn(y) < 0) {
        if (x->num == 0)
            return fault_error(fault, "division by zero");
        fmpq_inv(x, x);
        fmpq_neg(y, y);
    }
    return maths_power(&x->num, &x->num, &y->num, context, fault) &&
           maths_power(&x->den, &x->den, &y->num, context, fault);
}

static bool divide(RatioOperator operation, Ratio *x, const Ratio *y, Fault *fault) {
    if (y->num == 0)
        return fault_error(fault, "division by zero");
    SCOPED(Ratio) quotient = RATIO_ZERO;
    fmpq_div(&quotient, x, y);
    if (operation != RATIO_DIVIDE) {
        (operation == RATIO_DIVIDE_UP ? fmpz_cdiv_q : fmpz_fdiv_q)(&quotient.num, &quotient.num,
                                                                   &quotient.den);
        fmpz_one(&quotient.den);
    }
    if (operation == RATIO_MODULO)
        fmpq_submul(x, &quotient, y);
    else
        fmpq_set(x, &quotient);
    return true;
}

bool ratio_operate(RatioOperator operation, Int *result, const Int *a, const Int *b,
                   const Context *context, Fault *fault) {
    SCOPED(Ratio) x = RATIO_ZERO, y = RATIO_ZERO;
    ratio_unpack(&x, a);
    ratio_unpack(&y, b);
    bool ok = true;
    if (operation == RATIO_ADD)
        fmpq_add(&x, &x, &y);
    else if (operation == RATIO_SUBTRACT)
        fmpq_sub(&x, &x, &y);
    else if (operation == RATIO_MULTIPLY)
        fmpq_mul(&x, &x, &y);
    else if (operation == RATIO_POWER)
        ok = exponentiate(&x, &y, context, fault);
    else
        ok = divide(operation, &x, &y, fault);
    ratio_pack(result, &x);
    return ok && maths_fits(&x.num, context, fault) && maths_fits(&x.den, context, fault) &&
           (int_both_small(&x.num, &x.den) || context_go_on(context, fault));
}

bool ratios_fold(Fold fold, Int *result, const List *list, const Context *context, Fault *fault) {
    bool ok = maths_can_fold(fold, list_count(list), fault) &&
              list_allowed(list_count(list), context, fault);
    SCOPED(Int) entry = 0;
    int_set_si(result, fold == FOLD_PRODUCT);
    for (size_t i = 0; ok && i < list_count(list); i++) {
        list_get(list, i, &entry);
        if (fold == FOLD_SUM || fold == FOLD_PRODUCT)
            ok = ratio_operate(fold == FOLD_SUM ? RATIO_ADD : RATIO_MULTIPLY, result, result,
                               &entry, context, fault);
        else if (i == 0 || (ratio_compare(&entry, result) > 0) == (fold == FOLD_MAX))
            int_set(result, &entry);
    }
    return ok;
}
