/* One row as a line of a table, of plain text, of CSV or of JSON. */
#include "show/rows/formats.h"

#include "show/rows/escape.h"
#include "value/text.h"

void json_write_value(Buffer *out, const Int *value, bool is_text) {
    if (!is_text) {
        int_write(out, value);
        return;
    }
    SCOPED(Buffer) bytes = {0};
    text_write(&bytes, value);
    escape_json(out, buffer_string(&bytes));
}

/* A fraction is a string, as JSON has no such number. */
static void write_json_entries(const Row *row, Value value, Buffer *out) {
    SCOPED(Ratio) entry = RATIO_ZERO;
    for (size_t i = 0; i < row_count(row, value); i++) {
        row_get(row, value, i, &entry);
        buffer_text(out, i ? "," : "");
        if (entry.den == 1 || entry_is_text(&entry)) {
            json_write_value(out, &entry.num, entry_is_text(&entry));
        } else {
            buffer_char(out, '"');
            ratio_write(out, &entry);
            buffer_char(out, '"');
        }
    }
}

static void write_json_value(const Row *row, Value value, Buffer *out) {
    const Type entry = type_of_entry(value.type);
    buffer_text(out, type_has_entries(value.type) ? "[" : "");
    if (entry == TYPE_WORD)
        escape_json(out, word_name(row->program->library, (size_t)(row->ints[value.at])));
    else if (entry == TYPE_INT || entry == TYPE_DECIMAL ||
             (entry == TYPE_RATIO && row_is_rough(row)))
        row_write(row, value, ',', out);
    else
        write_json_entries(row, value, out);
    buffer_text(out, type_has_entries(value.type) ? "]" : "");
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

static void write_cell(const Row *row, const Column *column, Format format, const Int *last,
                       Buffer *out) {
    const Value value = column->value;
    if (format == FORMAT_JSON) {
        escape_json(out, column->key);
        buffer_char(out, ':');
    }
    const size_t start = out->count;
    if (last && value.type == TYPE_INT &&
        value.at == VEC_LAST(row->program->question.sweeps).symbol->value.at)
        write_span_of_values(&row->ints[value.at], last, format, out);
    else if (format == FORMAT_JSON)
        write_json_value(row, value, out);
    else if (format == FORMAT_CSV && !type_has_numbers(value.type))
        write_csv_text(row, value, out);
    else
        row_write(row, value, ' ', out);
    if (format == FORMAT_CSV && value.type != TYPE_DECIMAL &&
        !(value.type == TYPE_RATIO && row_is_rough(row)))
        defuse(out, start);
}

void row_format(const Row *row, Format format, const Int *last, Buffer *out) {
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
            write_cell(row, column, format, last, out);
    }
    /* Readers pass over an empty line, and so would lose a row of one empty cell. */
    if (any && format == FORMAT_CSV && out->count == start)
        buffer_text(out, "\"\"");
    if (any && format > FORMAT_PLAIN)
        buffer_char(out, format == FORMAT_JSON ? '}' : '\r');
    if (any)
        buffer_char(out, '\n');
}
