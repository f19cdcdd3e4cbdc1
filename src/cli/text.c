/* Making strings, and lists of them. */
#include "cli/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/guard.h"

static void *resize(void *block, size_t size) {
    void *resized = realloc(block, size);
    if (!resized)
        guard_run_out_of_memory();
    return resized;
}

char *text_vformat(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = resize(NULL, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_replace(char **kept, char *text) {
    free(*kept);
    *kept = text;
}

size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_')
        length++;
    return length;
}

void texts_add(Texts *texts, const char *text) {
    texts->items = resize(texts->items, (texts->count + 2) * sizeof *texts->items);
    texts->items[texts->count++] = text_format("%s", text);
    texts->items[texts->count] = NULL;
}

void texts_remove(Texts *texts, size_t index) {
    free(texts->items[index]);
    memmove(&texts->items[index], &texts->items[index + 1],
            (texts->count-- - index) * sizeof *texts->items);
}

void texts_free(Texts *texts) {
    while (texts->count > 0)
        free(texts->items[--texts->count]);
    free(texts->items);
    texts->items = NULL;
}
