/* Ordering and writing values by their types. */
#include "language/values.h"

#include <stdio.h>
#include <stdlib.h>

int value_compare(Type type, const Int *a, const Int *b) {
    if (!type_has_rows(type))
        return type == TYPE_TEXT          ? text_compare(a, b)
               : type_has_fractions(type) ? ratio_compare(a, b)
                                          : fmpz_cmp(a, b);
    SCOPED(Int) x = 0, y = 0;
    const size_t left = packed_count(a), right = packed_count(b);
    int order = 0;
    for (size_t i = 0; order == 0 && i < left && i < right; i++) {
        packed_get(a, i, &x);
        packed_get(b, i, &y);
        order = value_compare(type_of_cell(type), &x, &y);
    }
    return order ? order : (left > right) - (left < right);
}

typedef struct {
    Int value;
    Type type;
} Typed;

static int compare_typed(const void *a, const void *b) {
    return value_compare(((const Typed *)a)->type, &((const Typed *)a)->value,
                         &((const Typed *)b)->value);
}

void values_sort(Type type, List **values) {
    if (type == TYPE_INT) {
        list_sort(values);
        return;
    }
    list_own(values, 0);
    FREED Typed *typed = mem_alloc((*values)->count, sizeof *typed);
    for (size_t i = 0; i < (*values)->count; i++)
        typed[i] = (Typed){(*values)->items[i], type};
    qsort(typed, (*values)->count, sizeof *typed, compare_typed);
    for (size_t i = 0; i < (*values)->count; i++)
        (*values)->items[i] = typed[i].value;
}

void values_make_set(Type type, List **values) {
    if (type != TYPE_INT)
        list_own(values, 0);
    list_make_set(values);
    if (type != TYPE_INT)
        values_sort(type, values);
}

size_t values_search(Type type, const List *set, const Int *value) {
    if (type == TYPE_INT)
        return list_search(set, value);
    SCOPED(Int) entry = 0;
    for (size_t low = 0, high = list_count(set); low < high;) {
        const size_t middle = low + (high - low) / 2;
        list_get(set, middle, &entry);
        const int order = value_compare(type, &entry, value);
        if (order == 0)
            return middle;
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    return SIZE_MAX;
}

static void write_row(Type type, const Int *row, char separator, Buffer *out) {
    SCOPED(List) *cells = NULL;
    packed_append_to(&cells, row);
    values_write(type_of_cell(type), cells, separator, out);
}

void value_write(Type type, const Int *value, Buffer *out) {
    SCOPED(Ratio) x = RATIO_ZERO;
    if (type_has_rows(type)) {
        buffer_char(out, '[');
        write_row(type, value, ' ', out);
        buffer_char(out, ']');
    } else if (!type_has_fractions(type)) {
        (type == TYPE_TEXT ? text_write_visible : int_write)(out, value);
    } else if (ratio_unpack(&x, value), x.den == 0) {
        text_write_visible(out, &x.num);
    } else {
        (type == TYPE_DECIMAL ? decimal_write : ratio_write)(out, &x);
    }
}

Brief value_brief(Type type, const Int *value) {
    enum { LONGEST = 60 };
    if (type == TYPE_TEXT || type == TYPE_INT)
        return (type == TYPE_TEXT ? text_brief : int_brief)(value);
    SCOPED(Buffer) text = {0};
    value_write(type, value, &text);
    const size_t shown = text_cut(buffer_string(&text), text.count, LONGEST);
    Brief brief;
    snprintf(brief.text, sizeof brief.text, "%.*s%s", (int)shown, text.items,
             shown < text.count ? "..." : "");
    return brief;
}

void values_write(Type type, const List *values, char separator, Buffer *out) {
    if (type == TYPE_INT) {
        list_write(out, values, separator);
        return;
    }
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(values); i++) {
        buffer_text(out, i == 0                ? ""
                         : type_has_rows(type) ? " | "
                                               : (const char[]){separator, '\0'});
        list_get(values, i, &entry);
        if (type_has_rows(type))
            write_row(type, &entry, separator, out);
        else
            value_write(type, &entry, out);
    }
}

void values_write_runs(Type type, const List *values, const char *separator, size_t most,
                       Buffer *out) {
    if (type == TYPE_INT) {
        list_write_runs(out, values, separator, most);
        return;
    }
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(values) && i < most; i++) {
        buffer_text(out, i ? separator : "");
        list_get(values, i, &entry);
        value_write(type, &entry, out);
    }
    if (list_count(values) > most)
        buffer_printf(out, "%s... (%zu in all)", separator, values->count);
}

void value_promote(Type from, Type to, Int *value) {
    if (from == to)
        return;
    SCOPED(Buffer) text = {0};
    SCOPED(List) *cells = NULL;
    if (to == TYPE_TEXT) {
        value_write(from, value, &text);
        text_set(value, text.items, text.count);
    } else if (!type_has_rows(to)) {
        ratio_convert(CONVERT_WIDEN, value, value, NULL);
    } else {
        (type_has_rows(from) ? packed_append_to : list_push)(&cells, value);
        for (size_t i = 0; i < list_count(cells); i++)
            value_promote(type_of_cell(from), type_of_cell(to), &cells->items[i]);
        packed_set(value, cells);
    }
}

bool value_read(Type type, const char *text, Int *value) {
    if (type == TYPE_TEXT) {
        text_set(value, text, strlen(text));
        return true;
    }
    SCOPED(Ratio) number = RATIO_ZERO;
    if (!type_has_rows(type)) {
        if (!ratio_read(&text, &number) || *text || (type == TYPE_INT && number.den != 1))
            return false;
        ratio_pack(value, &number);
        if (type == TYPE_INT)
            int_set(value, &number.num);
        return true;
    }
    static const char gaps[] = "[], \t";
    SCOPED(List) *row = NULL;
    SCOPED(Buffer) part = {0};
    for (text += strspn(text, gaps); *text; text += strspn(text, gaps)) {
        part.count = 0;
        buffer_add(&part, text, strcspn(text, gaps));
        text += part.count;
        if (!value_read(type_of_cell(type), buffer_string(&part), value))
            return false;
        list_push(&row, value);
    }
    packed_set(value, row);
    return true;
}
