/* Making sources, and finding lines in it. */
#include "base/source.h"

#include <strings.h>

#include "base/encoding.h"

Source *source_new(const char *name, const char *bytes, size_t size) {
    Buffer text = {0};
    decode_file(&text, bytes, size);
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

void span_quote_visibly(Span span, Buffer *out) {
    SCOPED(Buffer) text = {0};
    span_quote(span, &text);
    buffer_visible(out, text.items, text.count);
}

const char *span_quote_in(Span span, Arena *arena) {
    SCOPED(Buffer) text = {0};
    span_quote(span, &text);
    const char *kept = arena_text(arena, text.items, text.count);
    return kept;
}
