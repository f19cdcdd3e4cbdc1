/* Decoding source text, and finding lines in it. */
#include "base/source.h"

#include <iconv.h>
#include <strings.h>

/* Adds `size` bytes of `encoding`, whose units are `unit` bytes, as UTF-8. */
static void convert(Buffer *out, const char *encoding, size_t unit, const char *bytes,
                    size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool opened = (intptr_t)converter != -1;
    char *from = (char *)bytes;
    while (size >= unit) {
        size_t room = 3 * size;
        char *to = buffer_room(out, room);
        if (opened)
            iconv(converter, &from, &size, &to, &room);
        out->count = (size_t)(to - out->items);
        if (size >= unit) {
            buffer_text(out, "\xef\xbf\xbd");
            from += unit;
            size -= unit;
        }
    }
    if (opened)
        iconv_close(converter);
}

/* The length of the well-formed UTF-8 character at `at`, or 0. */
static size_t character_length(const uint8_t *at, size_t left) {
    if (at[0] < 0x80)
        return 1;
    const size_t length = at[0] < 0xc2 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    if (length == 0 || length > left)
        return 0;
    uint32_t code = at[0] & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    const uint32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

/* Bytes that are not UTF-8 are taken for Windows-1252, which takes in Latin-1. */
static void decode_bytes(Buffer *out, const char *bytes, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = character_length((const uint8_t *)bytes + at, size - at);
        if (length) {
            buffer_add(out, bytes + at, length);
            continue;
        }
        while (at + length < size &&
               !character_length((const uint8_t *)bytes + at + length, size - at - length))
            length++;
        convert(out, "WINDOWS-1252", 1, bytes + at, length);
    }
}

static void decode(Buffer *out, const char *bytes, size_t size) {
    /* Without a mark, UTF-16 shows itself by the zero halves of its first two characters. */
    const bool little = size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3];
    const bool big = size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3];
    if (little || (size >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0))
        convert(out, "UTF-16LE", 2, bytes, size);
    else if (big || (size >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0))
        convert(out, "UTF-16BE", 2, bytes, size);
    else
        decode_bytes(out, bytes, size);
}

Source *source_new(const char *name, const char *bytes, size_t size) {
    Buffer text = {0};
    decode(&text, bytes, size);
    const char *from = buffer_string(&text);
    const char *const end = from + text.count;
    while (strncmp(from, "\xef\xbb\xbf", 3) == 0)
        from += 3;
    char *to = text.items;
    for (; from < end; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    Source *source = mem_alloc(1, sizeof *source);
    *source =
        (Source){mem_duplicate(name, strlen(name) + 1), text.items, (uint32_t)(to - text.items)};
    return source;
}

void source_free(Source *source) {
    if (!source)
        return;
    mem_free(source->name);
    mem_free(source->text);
    mem_free(source);
}

const char *source_foreign_kind(const Source *source) {
    const char *start = source->text + strspn(source->text, " \t\n");
    if (start[0] == '<' && (start[1] == '!' || start[1] == '?' || !strncasecmp(start, "<h", 2) ||
                            !strncasecmp(start, "<body", 5)))
        return "an HTML page";
    if (strncmp(start, "{\\rtf", 5) == 0 || strncmp(start, "%PDF", 4) == 0)
        return "a formatted document";
    size_t controls = 0;
    for (uint32_t i = 0; i < source->length; i++)
        controls += (uint8_t)source->text[i] < '\t';
    return controls > 1 + source->length / 200 ? "a binary file" : NULL;
}

Span source_line(const Source *source, uint32_t line) {
    uint32_t start = 0;
    for (uint32_t at = 0; at + 1 < source->length && line > 1; at++) {
        if (source->text[at] == '\n') {
            start = at + 1;
            line--;
        }
    }
    start += (uint32_t)strspn(source->text + start, " \t");
    return (Span){source, start, start + (uint32_t)strcspn(source->text + start, "\n")};
}

uint32_t span_line(Span span) {
    uint32_t line = 1;
    for (uint32_t at = 0; at < span.start; at++)
        line += span.source->text[at] == '\n';
    return line;
}

void span_quote(Span span, Buffer *out) {
    bool spaced = false, in_comment = false;
    for (uint32_t at = span.start; at < span.end; at++) {
        const char byte = span.source->text[at];
        in_comment = byte == '#' || (in_comment && byte != '\n');
        const bool blank = in_comment || (uint8_t)byte <= ' ';
        if (!blank)
            buffer_char(out, byte);
        else if (!spaced)
            buffer_char(out, ' ');
        spaced = blank;
    }
}
