/* Exact fractions. */
#include "value/ratio.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

#include "value/rough.h"
#include "value/table.h"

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

/* From the lowest word: the denominator, the numerator, and how many words the first takes. */
void ratio_pack(Int *packed, const Ratio *x) {
    if (x->den == 1 && int_is_small(x->num)) {
        int_set(packed, &x->num);
        return;
    }
    mpz_ptr whole = _fmpz_promote(packed);
    ulong *words = mpz_limbs_write(whole, (mp_size_t)(fmpz_size(&x->num) + fmpz_size(&x->den) + 3));
    const size_t below = int_put_words(words, &x->den),
                 count = below + int_put_words(words + below, &x->num);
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
    return x.den == 0 || y.den == 0 ? (x.den == 0) - (y.den == 0) : fmpq_cmp(&x, &y);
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

static bool is_number(const Ratio *x, Fault *fault) {
    return x->den != 0 || fault_error(fault, "this entry of a distribution is text, and no number");
}

static bool is_whole(const Ratio *x, Fault *fault) {
    if (x->den == 1 || !is_number(x, fault))
        return x->den == 1;
    fault_error(fault, "%s/%s is not a whole number", int_brief(&x->num).text,
                int_brief(&x->den).text);
    return fault_help(fault, "an integer is needed here: add `rounded down` or `rounded up`");
}

/* The digits after a point, and a power of ten. */
static bool read_places(const char **text, Ratio *x) {
    enum { MOST_EXPONENT = 1000 };
    const size_t places = **text == '.' ? strspn(*text + 1, "0123456789") : 0;
    SCOPED(Int) part = 0;
    if (places > 0) {
        ++*text;
        int_read(text, &part);
        fmpz_pow_ui(&x->den, INT(10), places);
        fmpz_addmul(&part, &x->num, &x->den);
        int_set(&x->num, &part);
    }
    char *end = NULL;
    const bool is_scaled = tolower((uint8_t) * *text) == 'e' &&
                           isdigit((uint8_t)(*text)[1 + ((*text)[1] == '-' || (*text)[1] == '+')]);
    const long exponent = is_scaled ? strtol(*text + 1, &end, 10) : 0;
    if (exponent < -MOST_EXPONENT || exponent > MOST_EXPONENT)
        return false;
    *text = end ? end : *text;
    fmpz_pow_ui(&part, INT(10), (ulong)labs(exponent));
    int_mul(exponent < 0 ? &x->den : &x->num, exponent < 0 ? &x->den : &x->num, &part);
    return true;
}

bool ratio_read(const char **text, Ratio *x) {
    const char *start = skip_blanks(*text), *point = start + (*start == '-' || *start == '+');
    fmpq_zero(x);
    if (*point == '.' && isdigit((uint8_t)point[1]))
        *text = point;
    else if (!int_read(text, &x->num))
        return false;
    /* The sign is read from the text, since -0 has none. */
    const bool is_negative = *start != '+' && *start != '.' && !isdigit((uint8_t)*start);
    fmpz_abs(&x->num, &x->num);
    if (**text == '/' && isdigit((uint8_t)(*text)[1])) {
        ++*text;
        int_read(text, &x->den);
    } else if (!read_places(text, x)) {
        return false;
    }
    if (is_negative)
        fmpz_neg(&x->num, &x->num);
    if (x->den != 0)
        fmpq_canonicalise(x);
    return x->den != 0;
}

bool ratios_range(List **range, const Int *first, const Int *last, const Int *step,
                  const Context *context, Fault *fault) {
    SCOPED(Int) steps = 0, entry = int_copy(first);
    bool ok = (*step != 0 || fault_error(fault, "a range cannot go by 0")) &&
              ratio_operate(RATIO_SUBTRACT, &steps, last, first, context, fault) &&
              ratio_operate(RATIO_DIVIDE_DOWN, &steps, &steps, step, context, fault);
    const size_t count = !ok || fmpz_sgn(&steps) < 0 ? 0
                         : int_is_small(steps)       ? (size_t)steps + 1
                                                     : SIZE_MAX;
    ok = ok && list_allowed(count, context, fault);
    list_clear(range);
    for (size_t i = 0; ok && i < count; i++) {
        list_push(range, &entry);
        ok = ratio_operate(RATIO_ADD, &entry, &entry, step, context, fault);
    }
    return ok;
}

static bool make_weights(List **weights, Fault *fault) {
    SCOPED(Ratio) x = RATIO_ZERO;
    SCOPED(Int) common = 1;
    for (size_t i = 0; i < list_count(*weights); i++) {
        ratio_unpack(&x, &(*weights)->items[i]);
        if (!is_number(&x, fault))
            return false;
        if (fmpq_sgn(&x) < 0 && x.den != 1)
            return fault_error(fault, "a weight cannot be %s/%s", int_brief(&x.num).text,
                               int_brief(&x.den).text);
        fmpz_lcm(&common, &common, &x.den);
    }
    for (size_t i = 0; i < list_count(*weights); i++) {
        ratio_unpack(&x, &(*weights)->items[i]);
        int_div(&x.den, &common, &x.den);
        int_mul(&(*weights)->items[i], &x.num, &x.den);
    }
    return true;
}

static bool make_odds(List **chance, Fault *fault) {
    SCOPED(Ratio) x = RATIO_ZERO;
    ratio_unpack(&x, &(*chance)->items[0]);
    if (fmpq_sgn(&x) < 0 || int_less(&x.den, &x.num))
        return is_number(&x, fault) &&
               fault_error(fault, "a chance lies from 0 to 1, and this is %s%s%s",
                           int_brief(&x.num).text, x.den == 1 ? "" : "/",
                           x.den == 1 ? "" : int_brief(&x.den).text);
    int_set(&(*chance)->items[0], &x.num);
    int_sub(&x.den, &x.den, &x.num);
    list_push(chance, &x.den);
    return true;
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

static bool convert_row(Conversion conversion, Int *packed, const Context *context, Fault *fault) {
    SCOPED(List) *row = NULL;
    packed_append_to(&row, packed);
    const bool ok = ratios_convert(conversion, &row, row, context, fault);
    packed_set(packed, row);
    return ok;
}

bool ratios_convert(Conversion conversion, List **result, List *list, const Context *context,
                    Fault *fault) {
    list_assign(result, list);
    /* Small whole numbers are the same either way. */
    bool changes = conversion >= CONVERT_MARK;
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
    if (conversion == CONVERT_WEIGHTS || conversion == CONVERT_CHANCE)
        return ok && (conversion == CONVERT_WEIGHTS ? make_weights : make_odds)(result, fault);
    for (size_t i = 0; ok && i < list_count(*result); i++) {
        Int *entry = &(*result)->items[i];
        ok = conversion & CONVERT_ROWS
                 ? convert_row(conversion - CONVERT_ROWS, entry, context, fault)
                 : ratio_convert(conversion, entry, entry, fault);
    }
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
    if (!is_number(&x, fault) || !is_number(&y, fault))
        return false;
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

double ratio_as_double(const Int *packed) {
    SCOPED(Ratio) x = RATIO_ZERO;
    ratio_unpack(&x, packed);
    return fmpz_bits(&x.num) <= DBL_MANT_DIG && fmpz_bits(&x.den) <= DBL_MANT_DIG
               ? fmpz_get_d(&x.num) / fmpz_get_d(&x.den)
               : fmpq_get_d(&x);
}

void ratio_simplest_near(Ratio *result, const Ratio *x, double tolerance) {
    SCOPED(Ratio) low = RATIO_ZERO, high = RATIO_ZERO;
    ratio_of_double(&high, tolerance);
    fmpq_sub(&low, x, &high);
    fmpq_add(&high, x, &high);
    fmpq_simplest_between(result, &low, &high);
}
