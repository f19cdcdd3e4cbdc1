/* Text. A text is held as the integer whose bytes, lowest first, are its UTF-8. So registers,
 * lists, keys and threads need to know nothing of it, equal texts are equal integers, and the empty
 * text is 0. Only their order differs from that of numbers. A text never holds a NUL. */
#ifndef VALUE_TEXT_H
#define VALUE_TEXT_H

#include "value/list.h"

void text_set(Int *text, const char *bytes, size_t size);
/* Adds a text to the end of a list. */
void text_push(List **texts, const char *bytes, size_t size);
/* The text that spells a number in decimal. It may be the same Int. */
void text_of_number(Int *text, const Int *number);

/* Returns whether a text spells a number, with any blanks round it. It too may be the same Int. */
bool text_to_number(Int *number, const Int *text);

/* Adds the bytes as they are. */
void text_write(Buffer *out, const Int *text);
/* Adds them with any control character spelled out, so that they stay within one cell. */
void text_write_visible(Buffer *out, const Int *text);
/* The text in quotes for a message, with the end of a long one left out. */
Brief text_brief(const Int *text);
Brief text_bare_brief(const Int *text);

/* Orders two texts by code point, in the way of `qsort`. */
int text_compare(const void *a, const void *b);

#endif
