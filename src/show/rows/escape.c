/* Escaping text. */
#include "show/rows/escape.h"

#include <utf8proc.h>

#include "base/encoding.h"

/* Spells out control characters, then puts `replacements[i]` for each `special[i]`. */
static void escape(Buffer *out, const char *text, const char *special,
                   const char *const *replacements) {
    SCOPED(Buffer) visible = {0};
    buffer_visible_text(&visible, text);
    for (const char *at = buffer_string(&visible); *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            buffer_text(out, replacements[found - special]);
        else
            buffer_char(out, *at);
    }
}

static void escape_in_quotes(Buffer *out, const char *text, const char *special,
                             const char *const *replacements) {
    buffer_char(out, '"');
    escape(out, text, special, replacements);
    buffer_char(out, '"');
}

void escape_json(Buffer *out, const char *text) {
    SCOPED(Buffer) valid = {0};
    decode_bytes(&valid, text, strlen(text));
    buffer_char(out, '"');
    for (text = buffer_string(&valid); *text; text++) {
        if ((uint8_t)*text < ' ' || *text == '<' || *text == 0x7f)
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        else
            buffer_printf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    buffer_char(out, '"');
}

void escape_csv(Buffer *out, const char *text) {
    const bool quoted = strpbrk(text, ",\"") != NULL;
    const bool formula =
        (text[0] && strchr("=+-@", text[0])) || strncmp(text, "−", strlen("−")) == 0;
    buffer_printf(out, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    escape(out, text, "\"", (const char *[]){"\"\""});
    buffer_text(out, quoted ? "\"" : "");
}

void escape_markup(Buffer *out, const char *text) {
    const size_t start = out->count;
    escape(out, text, "&<>\"'", (const char *[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"});
    /* XML forbids U+FFFE and U+FFFF, which become the replacement character. */
    for (size_t i = start; i + 2 < out->count; i++)
        if (memcmp(out->items + i, "\xef\xbf", 2) == 0 && (uint8_t)out->items[i + 2] >= 0xbe)
            out->items[i + 2] = '\xbd';
}

void escape_dot(Buffer *out, const char *text) {
    escape_in_quotes(out, text, "\"\\&", (const char *[]){"\\\"", "\\\\", "&amp;"});
}

/* Gambit takes printable ASCII with single spaces between words, and the format has no way to write
 * a backslash that a quote may follow. */
void escape_efg(Buffer *out, const char *text) {
    SCOPED(Buffer) plain = {0};
    utf8proc_int32_t code = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        const utf8proc_ssize_t size = utf8proc_iterate(at, -1, &code);
        at += size > 0 ? size : 1;
        if (code > ' ' && code <= '~')
            buffer_char(&plain, (char)code);
        else if (code > '~')
            buffer_printf(&plain, "<U+%04X>", (unsigned)code);
        else if (plain.count > 0 && VEC_LAST(plain) != ' ')
            buffer_char(&plain, ' ');
    }
    plain.count -= plain.count > 0 && VEC_LAST(plain) == ' ';
    escape_in_quotes(out, buffer_string(&plain), "\"\\", (const char *[]){"\\\"", "/"});
}
