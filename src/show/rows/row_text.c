/* One row as a line of a table, of plain text, of CSV or of JSON. */
#include "show/rows/formats.h"

#include "language/recipe.h"
#include "language/values.h"
#include "show/rows/escape.h"
#include "value/rough.h"
#include "value/text.h"

void json_write_value(Buffer *out, const Int *value, Type type) {
    SCOPED(Buffer) bytes = {0};
    SCOPED(Int) cell = 0;
    if (type_has_rows(type)) {
        buffer_char(out, '[');
        for (size_t i = 0; i < packed_count(value); i++) {
            buffer_text(out, i ? "," : "");
            packed_get(value, i, &cell);
            json_write_value(out, &cell, type_of_cell(type));
        }
        buffer_char(out, ']');
    } else if (type == TYPE_TEXT) {
        text_write(&bytes, value);
        escape_json(out, buffer_string(&bytes));
    } else {
        value_write(type, value, &bytes);
        buffer_printf(out, strchr(buffer_string(&bytes), '/') ? "\"%s\"" : "%s", bytes.items);
    }
}

/* An exact fraction is a string, as JSON has no such number. */
static void write_json_entries(const Row *row, Value value, Buffer *out) {
    SCOPED(Ratio) entry = RATIO_ZERO;
    for (size_t i = 0; i < row_count(row, value); i++) {
        row_get(row, value, i, &entry);
        buffer_text(out, i ? "," : "");
        if (!entry_is_text(&entry) && type_has_fractions(value.type) && row_is_rough(row)) {
            rough_write(out, &entry);
        } else if (entry.den == 1 || entry_is_text(&entry)) {
            json_write_value(out, &entry.num, label_type(entry_is_text(&entry)));
        } else {
            buffer_char(out, '"');
            ratio_write(out, &entry);
            buffer_char(out, '"');
        }
    }
}

static void write_json_word(const Row *row, Value value, Buffer *out) {
    SCOPED(Buffer) word = {0};
    word_write(row->program->library, &row->ints[value.at], &word);
    escape_json(out, buffer_string(&word));
}

static void write_json_value(const Row *row, Value value, Buffer *out) {
    const Type entry = type_of_entry(value.type);
    buffer_text(out, type_is_list(value.type) ? "[" : "");
    SCOPED(List) *cells = NULL;
    if (type_is_table(value.type))
        for (size_t i = 0; i < row_count(row, value); i++) {
            Value one;
            const Row inner = row_open(row, value, i, &cells, &one);
            buffer_text(out, i ? "," : "");
            write_json_value(&inner, one, out);
        }
    else if (entry == TYPE_WORD)
        write_json_word(row, value, out);
    else if (entry == TYPE_INT || entry == TYPE_DECIMAL)
        row_write(row, value, ',', out);
    else
        write_json_entries(row, value, out);
    buffer_text(out, type_is_list(value.type) ? "]" : "");
}

static void write_span_of_values(const Int *first, const Int *last, Format format, Buffer *out) {
    buffer_text(out, format == FORMAT_JSON ? "{\"from\":" : "");
    int_write(out, first);
    if (format != FORMAT_JSON && int_equal(first, last))
        return;
    buffer_text(out, format == FORMAT_JSON ? ",\"to\":" : "..");
    int_write(out, last);
    buffer_text(out, format == FORMAT_JSON ? "}" : "");
}

/* A spreadsheet takes `-1/2` or `-1 -2` for a formula, unless a space comes first. */
static void defuse(Buffer *out, size_t start) {
    const char *cell = buffer_string(out) + start;
    if (cell[0] != '-' || cell[1 + strspn(cell + 1, "0123456789")] == '\0')
        return;
    buffer_char(out, ' ');
    memmove(out->items + start + 1, out->items + start, out->count - start - 1);
    out->items[start] = ' ';
}

static void write_csv_text(const Row *row, Value value, Buffer *out) {
    SCOPED(Buffer) text = {0};
    row_write(row, value, ' ', &text);
    escape_csv(out, buffer_string(&text));
}

/* The one entry that a column has in a line of a distribution, as the only value of a row. */
static Row open_part(const Row *row, const Column *column, size_t line, List **cells) {
    const List *whole = row->lists[column->value.at];
    SCOPED(Int) cell = 0;
    if (type_is_table(column->value.type))
        packed_get(&whole->items[line], column->part - 1U, &cell);
    else
        list_get(whole, line, &cell);
    list_push(cells, &cell);
    return (Row){row->program, row->ints, cells};
}

static void write_part(const Row *row, const Column *column, Format format, size_t line,
                       Buffer *out) {
    SCOPED(List) *cells = NULL;
    const Row part = open_part(row, column, line, &cells);
    const Value only = {TYPE_RATIOS, 0};
    SCOPED(Ratio) entry = RATIO_ZERO;
    row_get(&part, only, 0, &entry);
    if (format == FORMAT_JSON)
        write_json_entries(&part, only, out);
    else if (format == FORMAT_CSV && entry_is_text(&entry))
        write_csv_text(&part, only, out);
    else
        row_write(&part, only, ' ', out);
}

void value_format(const Row *row, Value value, Format format, Buffer *out) {
    const size_t start = out->count;
    if (format == FORMAT_JSON)
        write_json_value(row, value, out);
    else if (format == FORMAT_CSV && !type_has_numbers(value.type))
        write_csv_text(row, value, out);
    else
        row_write(row, value, ' ', out);
    if (format == FORMAT_CSV && value.type != TYPE_DECIMAL &&
        !(value.type == TYPE_RATIO && row_is_rough(row)))
        defuse(out, start);
}

static void write_cell(const Row *row, const Column *column, Format format, const Int *last,
                       size_t line, Buffer *out) {
    const Value value = column->value;
    if (format == FORMAT_JSON) {
        escape_json(out, column->key);
        buffer_char(out, ':');
    }
    const size_t start = out->count;
    if (column->part)
        write_part(row, column, format, line, out);
    else if (last && value.type == TYPE_INT &&
             value.at == VEC_LAST(row->program->question.sweeps).symbol->value.at)
        write_span_of_values(&row->ints[value.at], last, format, out);
    else
        value_format(row, value, format, out);
    if (format == FORMAT_CSV && (column->part || (last && value.type == TYPE_INT)))
        defuse(out, start);
}

HOT void write_line(const Row *row, Format format, const Int *last, size_t line, Buffer *out) {
    const char separator = format <= FORMAT_PLAIN ? '\t' : ',';
    const size_t start = out->count;
    bool any = false;
    VEC_EACH (const Column, column, row->program->question.columns) {
        if (column->added && format == FORMAT_PLAIN && !last)
            continue;
        if (any || format == FORMAT_JSON)
            buffer_char(out, (char)(any ? separator : '{'));
        any = true;
        if (format <= FORMAT_PLAIN && column->value.type == TYPE_INT && !last)
            int_write(out, &row->ints[column->value.at]);
        else
            write_cell(row, column, format, last, line, out);
    }
    /* Readers pass over an empty line, and so would lose a row of one empty cell. */
    if (any && format == FORMAT_CSV && out->count == start)
        buffer_text(out, "\"\"");
    if (any && format > FORMAT_PLAIN)
        buffer_char(out, format == FORMAT_JSON ? '}' : '\r');
    if (any)
        buffer_char(out, '\n');
}

void row_format(const Row *row, Format format, const Int *last, Buffer *out) {
    const QuestionCode *question = &row->program->question;
    const Column *spread = question->columns.count && VEC_LAST(question->columns).part
                               ? &VEC_LAST(question->columns)
                               : NULL;
    for (size_t line = 0; line < (spread ? row_count(row, spread->value) : 1); line++)
        write_line(row, format, last, line, out);
}
