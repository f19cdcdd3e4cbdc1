/* Texts as integers. */
#include "value/text.h"

#include <stdio.h>
#include <stdlib.h>

void text_set(Int *text, const char *bytes, size_t size) {
    if (size < sizeof(int64_t)) {
        int64_t value = 0;
        while (size > 0)
            value = value << 8 | (uint8_t)bytes[--size];
        int_set_si(text, value);
        return;
    }
    mpz_import(_fmpz_promote(text), size, -1, 1, 0, 0, bytes);
    _fmpz_demote_val(text);
}

void text_push(List **texts, const char *bytes, size_t size) {
    SCOPED(Int) text = 0;
    text_set(&text, bytes, size);
    list_push(texts, &text);
}

void text_of_number(Int *text, const Int *number) {
    SCOPED(Buffer) digits = {0};
    int_write(&digits, number);
    text_set(text, digits.items, digits.count);
}

/* The byte at an index, which is 0 beyond the end. */
static uint8_t byte_at(const Int *text, size_t index) {
    const size_t word = index / sizeof(ulong);
    const ulong bits = !int_is_small(*text) ? mpz_getlimbn(COEFF_TO_PTR(*text), (mp_size_t)word)
                       : word == 0          ? (ulong)*text
                                            : 0;
    return (uint8_t)(bits >> index % sizeof(ulong) * 8);
}

bool text_to_number(Int *number, const Int *text) {
    SCOPED(Buffer) bytes = {0};
    text_write(&bytes, text);
    const char *at = buffer_string(&bytes);
    return int_read(&at, number) && *skip_blanks(at) == '\0';
}

void text_write(Buffer *out, const Int *text) {
    const size_t size = (fmpz_bits(text) + 7) / 8;
    char *bytes = buffer_room(out, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)byte_at(text, i);
    out->count += size;
}

void text_write_visible(Buffer *out, const Int *text) {
    SCOPED(Buffer) bytes = {0};
    text_write(&bytes, text);
    buffer_visible(out, bytes.items, bytes.count);
}

static Brief brief_within(const Int *text, const char *quote) {
    enum { LONGEST = 60 };
    SCOPED(Buffer) bytes = {0};
    text_write_visible(&bytes, text);
    const size_t shown = text_cut(buffer_string(&bytes), bytes.count, LONGEST);
    Brief brief;
    snprintf(brief.text, sizeof brief.text, "%s%.*s%s%s", quote, (int)shown, bytes.items,
             shown < bytes.count ? "..." : "", quote);
    return brief;
}

Brief text_brief(const Int *text) {
    return brief_within(text, "\"");
}

Brief text_bare_brief(const Int *text) {
    return brief_within(text, "");
}

/* UTF-8 sorts byte by byte as its code points do. */
int text_compare(const void *a, const void *b) {
    size_t at = 0;
    while (byte_at(a, at) == byte_at(b, at) && byte_at(a, at) != 0)
        at++;
    return byte_at(a, at) - byte_at(b, at);
}
