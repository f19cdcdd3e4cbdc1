/* Exact fractions. */
#include "value/ratio.h"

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

void ratios_get(const List *pairs, size_t index, Ratio *result) {
    list_get(pairs, 2 * index, &result->num);
    list_get(pairs, 2 * index + 1, &result->den);
}

void ratios_push(List **pairs, const Ratio *x) {
    list_push(pairs, &x->num);
    list_push(pairs, &x->den);
}

/* Makes `x` the register's only fraction, and releases `x`. */
static void store(List **pairs, Ratio *x) {
    list_clear(pairs);
    ratios_push(pairs, x);
    fmpq_clear(x);
}

bool ratios_widen(List **pairs, const List *integers, Small denominator, const Context *context,
                  Fault *fault) {
    if (!list_allowed(list_count(integers), context, fault))
        return false;
    List *made = NULL;
    SCOPED(Ratio) x = {0, denominator};
    for (size_t i = 0; i < list_count(integers); i++) {
        list_get(integers, i, &x.num);
        ratios_push(&made, &x);
    }
    list_release(pairs);
    *pairs = made;
    return true;
}

void ratios_reduce(List **pairs, const List *decimals) {
    List *made = NULL;
    SCOPED(Ratio) x = RATIO_ZERO;
    for (size_t i = 0; i < list_count(decimals) / 2; i++) {
        ratios_get(decimals, i, &x);
        fmpq_canonicalise(&x);
        ratios_push(&made, &x);
    }
    list_release(pairs);
    *pairs = made;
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

bool ratios_narrow(List **integers, const List *pairs, Fault *fault) {
    List *made = NULL;
    SCOPED(Ratio) x = RATIO_ZERO;
    bool ok = true;
    for (size_t i = 0; ok && i < list_count(pairs) / 2; i++) {
        ratios_get(pairs, i, &x);
        list_push(&made, &x.num);
        ok = is_whole(&x, fault);
    }
    list_release(integers);
    *integers = made;
    return ok;
}

bool ratios_item(List **result, const List *pairs, const Int *index, Fault *fault) {
    const Int count = (Small)list_count(pairs) / 2;
    if (!int_counts_to(index, &count))
        return fault_error(fault, "there is no entry %s in a list of %s", int_brief(index).text,
                           int_brief(&count).text);
    Ratio x = RATIO_ZERO;
    ratios_get(pairs, (size_t)*index - 1, &x);
    store(result, &x);
    return true;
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

bool ratios_operate(RatioOperator operation, List **result, const List *a, const List *b,
                    const Context *context, Fault *fault) {
    Ratio x = RATIO_ZERO, y = RATIO_ZERO;
    ratios_get(a, 0, &x);
    ratios_get(b, 0, &y);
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
    ok = ok && maths_fits(&x.num, context, fault) && maths_fits(&x.den, context, fault);
    store(result, &x);
    fmpq_clear(&y);
    return ok;
}

bool ratios_fold(Fold fold, List **result, const List *pairs, Fault *fault) {
    const size_t count = list_count(pairs) / 2;
    if (!maths_can_fold(fold, count, fault))
        return false;
    Ratio total = {fold == FOLD_PRODUCT, 1}, entry = RATIO_ZERO;
    for (size_t i = 0; i < count; i++) {
        ratios_get(pairs, i, &entry);
        if (fold == FOLD_SUM)
            fmpq_add(&total, &total, &entry);
        else if (fold == FOLD_PRODUCT)
            fmpq_mul(&total, &total, &entry);
        else if (i == 0 || (fmpq_cmp(&entry, &total) > 0) == (fold == FOLD_MAX))
            fmpq_set(&total, &entry);
    }
    fmpq_clear(&entry);
    store(result, &total);
    return true;
}
