/* Ordering and writing values of any type that fits an integer register: numbers, texts and rows.
 */
#ifndef LANGUAGE_VALUES_H
#define LANGUAGE_VALUES_H

#include "language/types.h"
#include "value/ratio.h"
#include "value/table.h"
#include "value/text.h"

/* In the way of `qsort`. Rows go in dictionary order. */
int value_compare(Type type, const Int *a, const Int *b);
void values_sort(Type type, List **values);
/* Sorts, and keeps one of each value. */
void values_make_set(Type type, List **values);
/* The index of a value in such a set, or SIZE_MAX. */
size_t values_search(Type type, const List *set, const Int *value);

/* Adds `3`, `2/3`, `0.250`, a text with its control characters spelled out, or `[1 2]`. */
void value_write(Type type, const Int *value, Buffer *out);
/* The same for a message: a text is in quotes, and anything long is cut. */
Brief value_brief(Type type, const Int *value);
/* Adds all the values, with the separator between them. Rows are parted by ` | `. */
void values_write(Type type, const List *values, char separator, Buffer *out);
/* Adds at most `most` parts for a person to read, with runs of integers as `3..7`. */
void values_write_runs(Type type, const List *values, const char *separator, size_t most,
                       Buffer *out);
/* Reads what a person types for one value. The entries of a row are parted by commas or spaces. */
bool value_read(Type type, const char *text, Int *value);
/* Changes a value to a type that can hold it: a number to a fraction, a row of one, or text. */
void value_promote(Type from, Type to, Int *value);

/* An integer or a packed fraction, as a fraction. */
static inline void value_as_ratio(Type type, const Int *value, Ratio *result) {
    if (type == TYPE_INT)
        fmpq_set_fmpz(result, value);
    else
        ratio_unpack(result, value);
}

/* The type of the labels. */
static inline Type label_type(bool are_names) {
    return are_names ? TYPE_TEXT : TYPE_INT;
}

#endif
