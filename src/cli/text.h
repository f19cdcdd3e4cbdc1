/* Strings and lists of them. The program is a client of countout.h like any other, so it shares no
 * code with the library. No allocation here returns NULL. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A new string, for the caller to free. */
char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_vformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
/* Frees `*kept`, and puts the other in its place. */
void text_replace(char **kept, char *text);
/* How many bytes of a name the text begins with. */
size_t word_length(const char *text);

/* It owns its strings, and has a NULL after the last. All zeros is an empty one. */
typedef struct {
    char **items;
    size_t count;
} Texts;

/* Adds a copy. */
void texts_add(Texts *texts, const char *text);
void texts_remove(Texts *texts, size_t index);
void texts_free(Texts *texts);

#endif
