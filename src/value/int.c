/* Integers as text and as packed bytes. */
#include "value/int.h"

#include <stdio.h>
#include <stdlib.h>

enum { EIGHT_DIGITS = 100000000 };

/* By a number below 10000: its four digits, a byte each, the first in the lowest. */
static uint32_t four_digits[10000];

__attribute__((constructor)) static void list_digits(void) {
    for (uint32_t i = 0; i < COUNT_OF(four_digits); i++)
        four_digits[i] = i / 1000 | i / 100 % 10 << 8 | i / 10 % 10 << 16 | i % 10 << 24;
}

/* The same for eight digits. */
HOT uint64_t spread_digits(uint32_t value) {
    return four_digits[value / 10000] | (uint64_t)four_digits[value % 10000] << 32;
}

HOT char *store_digits(char *out, uint64_t digits, unsigned count) {
    digits |= UINT64_C(0x3030303030303030);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    digits = __builtin_bswap64(digits);
#endif
    memcpy(out, &digits, sizeof digits);
    return out + count;
}

HOT char *write_leading(char *out, uint32_t value) {
    const uint64_t digits = spread_digits(value);
    const unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    return store_digits(out, digits >> 8 * zeros, 8 - zeros);
}

static char *write_unsigned(char *out, uint64_t value) {
    if (value < EIGHT_DIGITS)
        return write_leading(out, (uint32_t)value);
    out = write_unsigned(out, value / EIGHT_DIGITS);
    return store_digits(out, spread_digits((uint32_t)(value % EIGHT_DIGITS)), 8);
}

char *int_write_small(char *out, int64_t value) {
    if (LIKELY((uint64_t)value < EIGHT_DIGITS))
        return write_leading(out, (uint32_t)value);
    if (value < 0)
        *out++ = '-';
    return write_unsigned(out, (uint64_t)(value < 0 ? -value : value));
}

void ints_write(Buffer *out, const Int *values, size_t count, char separator) {
    enum { BLOCK = 512 };
    for (size_t i = 0; i < count;) {
        const size_t block = count - i < BLOCK ? count - i : BLOCK;
        char *at = buffer_room(out, block * INT_SMALL_TEXT);
        for (const size_t end = i + block; i < end; i++) {
            if (LIKELY((ulong)values[i] < EIGHT_DIGITS))
                at = write_leading(at, (uint32_t)values[i]);
            else if (int_is_small(values[i]))
                at = int_write_small(at, values[i]);
            else
                break;
            *at++ = separator;
        }
        out->count = (size_t)(at - out->items);
        if (i < count && !int_is_small(values[i])) {
            int_write(out, &values[i++]);
            buffer_char(out, separator);
        }
    }
    out->count -= count > 0;
}

void int_write(Buffer *out, const Int *x) {
    if (int_is_small(*x)) {
        char *start = buffer_room(out, INT_SMALL_TEXT);
        out->count += (size_t)(int_write_small(start, *x) - start);
    } else {
        out->count += strlen(fmpz_get_str(buffer_room(out, fmpz_sizeinbase(x, 10) + 2), 10, x));
    }
}

static size_t prefix_among(const char *text, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (*text == **prefixes && strncmp(text, *prefixes, strlen(*prefixes)) == 0)
            return strlen(*prefixes);
    return 0;
}

const char *skip_blanks(const char *text) {
    static const char *const blanks[] = {
        " ", "\t", "\f", "\xc2\xa0", "\xe2\x80\xaf", "\xef\xbb\xbf", NULL};
    for (size_t length; (length = prefix_among(text, blanks)) > 0;)
        text += length;
    return text;
}

bool int_read(const char **text, Int *number) {
    static const char *const minuses[] = {"-", "−", "–", NULL};
    const char *at = skip_blanks(*text);
    const size_t minus = prefix_among(at, minuses);
    at += minus ? minus : *at == '+';
    const size_t length = strspn(at, "0123456789");
    char *digits = memcpy(mem_alloc(length + 1, 1), at, length);
    *text = at + length;
    const bool ok = length > 0 && fmpz_set_str(number, digits, 10) == 0;
    mem_free(digits);
    if (minus)
        fmpz_neg(number, number);
    return ok;
}

void int_set_wide(Int *result, int64_t value) {
    fmpz_set_si(result, (slong)(value >> 32));
    fmpz_mul_2exp(result, result, 32);
    fmpz_add_ui(result, result, (uint32_t)value);
}

bool int_get_wide(const Int *x, int64_t *value) {
    if (LIKELY(int_is_small(*x))) {
        *value = *x;
        return true;
    }
    SCOPED(Int) high = 0, low = 0;
    fmpz_fdiv_q_2exp(&high, x, 32);
    fmpz_fdiv_r_2exp(&low, x, 32);
    const bool fits = fmpz_cmp_si(&high, INT32_MIN) >= 0 && fmpz_cmp_si(&high, INT32_MAX) <= 0;
    if (fits)
        *value = (int64_t)fmpz_get_si(&high) * (INT64_C(1) << 32) + (int64_t)fmpz_get_ui(&low);
    return fits;
}

Brief int_brief(const Int *x) {
    enum { EDGE = 12 };
    SCOPED(Buffer) digits = {0};
    int_write(&digits, x);
    const char *text = buffer_string(&digits);
    Brief brief;
    if (digits.count <= (size_t)4 * EDGE)
        snprintf(brief.text, sizeof brief.text, "%s", text);
    else
        snprintf(brief.text, sizeof brief.text, "%.*s...%s (%zu digits)", EDGE, text,
                 text + digits.count - EDGE, digits.count - (text[0] == '-'));
    return brief;
}

/* The first number's low bit marks a large value, the next its sign. */
void int_pack_large(Buffer *out, const Int *x) {
    mpz_srcptr large = COEFF_TO_PTR(*x);
    const size_t limbs = mpz_size(large);
    buffer_pack(out, limbs << 2 | (mpz_sgn(large) < 0 ? 3U : 1U));
    buffer_add(out, mpz_limbs_read(large), limbs * sizeof(mp_limb_t));
}

void int_unpack(const char **at, Int *result) {
    const uint64_t head = buffer_unpack(at);
    const Small size = (Small)(head >> 2);
    if (!(head & 1)) {
        int_set_si(result, head & 2 ? -size : size);
        return;
    }
    mpz_ptr large = _fmpz_promote(result);
    const size_t bytes = (size_t)size * sizeof(mp_limb_t);
    memcpy(mpz_limbs_write(large, size), *at, bytes);
    mpz_limbs_finish(large, head & 2 ? -size : size);
    *at += bytes;
}

size_t int_put_words(ulong *words, const Int *x) {
    if (int_is_small(*x)) {
        *words = (ulong)labs(*x);
        return 1;
    }
    memcpy(words, COEFF_TO_PTR(*x)->_mp_d, mpz_size(COEFF_TO_PTR(*x)) * sizeof *words);
    return mpz_size(COEFF_TO_PTR(*x));
}
