/* Rows that lie on a line, written as `row_format` would, but from a list of their numbers. */
#include "show/rows/formats.h"

enum { MOST_NUMBERS = 24 };

typedef struct {
    Small value, slope;
    char after;
} Varying;

/* Returns how many numbers the row has, or 0 if it has anything else. */
static size_t list_numbers(const Row *row, Format format, Small slope, Varying *numbers) {
    const QuestionCode *question = &row->program->question;
    size_t count = 0;
    VEC_EACH (const Column, column, question->columns) {
        const Value value = column->value;
        if (column->added && format == FORMAT_PLAIN)
            continue;
        const List *list = value.type == TYPE_LIST ? row->lists[value.at] : NULL;
        const bool is_size = !list && value.at == VEC_LAST(question->sweeps).symbol->value.at;
        const size_t length = value.type == TYPE_INT    ? 1
                              : list && !list->is_range ? list->count
                                                        : 0;
        if (length == 0 || count + length > MOST_NUMBERS)
            return 0;
        for (size_t i = 0; i < length; i++) {
            numbers[count] = (Varying){list ? list->items[i] : row->ints[value.at],
                                       column->lists_survivors ? slope : is_size, ' '};
            if (numbers[count].value < 0 || !int_is_small(numbers[count++].value))
                return 0;
        }
        numbers[count - 1].after = format == FORMAT_CSV ? ',' : '\t';
    }
    return count;
}

bool linear_rows_format(const Row *row, Format format, LinearRows rows, Buffer *out, size_t *ends) {
    Varying numbers[MOST_NUMBERS];
    const size_t count = format == FORMAT_JSON ? 0 : list_numbers(row, format, rows.slope, numbers);
    if (count == 0)
        return false;
    numbers[count - 1].after = format == FORMAT_CSV ? '\r' : '\n';
    for (size_t done = 0; done < rows.length; done++) {
        char *at = buffer_room(out, count * INT_SMALL_TEXT + 1);
        for (Varying *number = numbers; number < numbers + count; number++) {
            at = int_write_small(at, number->value += number->slope);
            *at++ = number->after;
        }
        *at = '\n';
        ends[done] = out->count = (size_t)(at - out->items) + (format == FORMAT_CSV);
    }
    return true;
}
