/* The built-in functions on text. What is a letter, a space or a capital is as Unicode says. */
#include "language/functions/functions.h"

#include <utf8proc.h>

#include "value/text.h"

/* Goes through a text's characters. The current one is the bytes from `start` up to `end`. */
typedef struct {
    Buffer bytes;
    size_t start, end;
    utf8proc_int32_t code;
} Reader;

static Reader read_text(const Int *text) {
    Reader reader = {0};
    text_write(&reader.bytes, text);
    return reader;
}

/* Moves on, or at the end frees the reader and returns false. */
static bool next_character(Reader *reader) {
    reader->start = reader->end;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)reader->bytes.items + reader->start,
                         (utf8proc_ssize_t)(reader->bytes.count - reader->start), &reader->code);
    if (size <= 0)
        VEC_FREE(reader->bytes);
    else
        reader->end += (size_t)size;
    return size > 0;
}

size_t text_size(const Int *text) {
    size_t size = 0;
    for (Reader reader = read_text(text); next_character(&reader);)
        size++;
    return size;
}

/* The first letter of a character's category: L for a letter, Z for a separator. */
static char class_of(const Reader *reader) {
    return utf8proc_category_string(reader->code)[0];
}

bool function_words(Application *call) {
    size_t start = 0;
    for (Reader reader = read_text(call->arguments[0].number); next_character(&reader);) {
        const bool blank = class_of(&reader) == 'Z' || (reader.code >= '\t' && reader.code <= '\r');
        const size_t end = blank ? reader.start : reader.end;
        if (end > start && (blank || end == reader.bytes.count))
            text_push(&call->list, reader.bytes.items + start, end - start);
        start = blank ? reader.end : start;
    }
    return true;
}

bool function_letters(Application *call) {
    for (Reader reader = read_text(call->arguments[0].number); next_character(&reader);)
        if (class_of(&reader) == 'L' || utf8proc_category(reader.code) == UTF8PROC_CATEGORY_ND)
            text_push(&call->list, reader.bytes.items + reader.start, reader.end - reader.start);
    return true;
}

bool function_lower(Application *call) {
    enum { LONGEST_CHARACTER = 4 };
    SCOPED(Buffer) lower = {0};
    for (Reader reader = read_text(call->arguments[0].number); next_character(&reader);) {
        uint8_t *room = (uint8_t *)buffer_room(&lower, LONGEST_CHARACTER);
        lower.count += (size_t)utf8proc_encode_char(utf8proc_tolower(reader.code), room);
    }
    text_set(&call->number, lower.items, lower.count);
    return true;
}

/* A text may have as many bytes as a list may have entries. */
bool function_join(Application *call) {
    const Argument *entries = &call->arguments[0];
    SCOPED(Buffer) whole = {0};
    SCOPED(Int) entry = 0;
    bool ok = list_allowed(list_count(entries->list), call->context, call->fault);
    for (size_t i = 0; ok && i < list_count(entries->list); i++) {
        if (i > 0 && call->count > 1)
            text_write(&whole, call->arguments[1].number);
        list_get(entries->list, i, &entry);
        value_promote(type_of_entry(entries->type), TYPE_TEXT, &entry);
        text_write(&whole, &entry);
        ok = list_allowed(whole.count, call->context, call->fault);
    }
    text_set(&call->number, whole.items, ok ? whole.count : 0);
    return ok;
}

bool function_text(Application *call) {
    int_set(&call->number, call->arguments[0].number);
    value_promote(call->arguments[0].type, TYPE_TEXT, &call->number);
    return true;
}

bool function_characters(Application *call) {
    for (Reader reader = read_text(call->arguments[0].number); next_character(&reader);)
        text_push(&call->list, reader.bytes.items + reader.start, reader.end - reader.start);
    return true;
}

bool function_split(Application *call) {
    SCOPED(Buffer) whole = {0}, separator = {0};
    text_write(&whole, call->arguments[0].number);
    text_write(&separator, call->arguments[1].number);
    if (separator.count == 0)
        return fault_error(call->fault, "the separator is empty") ||
               fault_help(call->fault, "`characters(t)` gives every character");
    for (const char *start = buffer_string(&whole); start;) {
        const char *found = strstr(start, buffer_string(&separator)),
                   *end = found ? found : whole.items + whole.count;
        while (start < end && (*start == '\n' || skip_blanks(start) > start))
            start = *start == '\n' ? start + 1 : skip_blanks(start);
        const char *last = start;
        for (const char *at = start; at < end; at = skip_blanks(at + 1))
            last = *at == '\n' ? last : at + 1;
        text_push(&call->list, start, (size_t)(last - start));
        start = found ? found + separator.count : NULL;
    }
    return true;
}

/* The checker decides whether it gives a fraction. */
bool function_number(Application *call) {
    SCOPED(Buffer) bytes = {0};
    SCOPED(Ratio) x = RATIO_ZERO;
    text_write(&bytes, call->arguments[0].number);
    const char *at = buffer_string(&bytes);
    const bool is_number = ratio_read(&at, &x) && *skip_blanks(at) == '\0';
    if (!is_number || (x.den != 1 && call->result == TYPE_INT)) {
        fault_error(call->fault, "%s is not a %snumber", text_brief(call->arguments[0].number).text,
                    call->result == TYPE_INT ? "whole " : "");
        return is_number &&
               fault_help(call->fault, "to read fractions here, write `1.0 * number(...)`");
    }
    if (call->result == TYPE_INT)
        int_set(&call->number, &x.num);
    else
        ratio_pack(&call->number, &x);
    return maths_fits(&x.num, call->context, call->fault);
}
