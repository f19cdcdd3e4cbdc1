/* Delivering the formats that write a row a line: table, plain, CSV and JSON. */
#include "show/rows/formats.h"

#include "base/parallel.h"
#include "show/rows/escape.h"
#include "show/rows/grid.h"

/* A table's first rows wait, so that they can set its widths, but not for long. */
enum { HELD_BYTES = 1 << 16 };
#define HELD_SECONDS 0.5

typedef struct {
    Sink sink;
    const Layout *layout;
    const Inquiry *inquiry;
    Grid grid;
    Buffer text; /* ready to write, after any header */
    bool has_rows;
    double began;
} Lines;

static bool write_line(void *data, const Buffer *text, Fault *fault) {
    Stream *stream = data;
    return stream->write(stream, text->items, text->count, fault);
}

Audience audience_for(Stream *stream) {
    return (Audience){stream, write_line};
}

bool row_is_writable(Runner *runner) {
    Machine *vm = runner->vm;
    VEC_EACH (const Column, column, vm->program->question.columns) {
        if (type_is_list(column->value.type) &&
            !list_allowed(list_count(vm->state.lists[column->value.at]), vm->context, &vm->fault)) {
            vm->fault.span = column->span;
            return fault_help(
                &vm->fault, "ask for its `size` or for single entries, or raise the limit with %s",
                control_name(vm->context, CONTROL_MAX_LIST));
        }
    }
    return true;
}

bool sink_pack_writable(const Sink *sink, Runner *runner, Buffer *out) {
    return row_is_writable(runner) && sink_pack_row(sink, runner, out);
}

typedef struct {
    Stream *stream;
    Buffer *text;
    Machine *vm;
    bool has_begun;
} LongCell;

static bool add_entries(void *data, const Int *entries, size_t count) {
    enum { BLOCK = 1 << 14 };
    LongCell *cell = data;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i += BLOCK, cell->has_begun = true) {
        buffer_text(cell->text, cell->has_begun ? " " : "");
        ints_write(cell->text, entries + i, count - i < BLOCK ? count - i : BLOCK, ' ');
        ok = stream_spill(cell->stream, cell->text, &cell->vm->fault);
    }
    return ok;
}

/* The only row of a question need not wait its turn, so a long list in it is written as it is
 * formatted. Holding the text would take as much memory again. */
static bool write_only_row(Runner *runner, Stream *stream, Buffer *out) {
    const Row *row = &runner->row;
    bool ok = true;
    VEC_EACH (const Column, column, row->program->question.columns) {
        const List *list = column->value.type == TYPE_LIST ? row->lists[column->value.at] : NULL;
        const bool is_last = column == &VEC_LAST(row->program->question.columns);
        LongCell cell = {stream, out, runner->vm};
        if (is_last && runner->vm->order_is_due)
            ok = ok && people_tell_order(&runner->vm->state.people, add_entries, &cell);
        else if (list && !list->is_range)
            ok = ok && add_entries(&cell, list->items, list->count);
        else
            row_write(row, column->value, ' ', out);
        buffer_char(out, is_last ? '\n' : '\t');
    }
    return ok;
}

static bool encode_line(const Sink *sink, const Row *row, LinearRows rows, Buffer *out,
                        size_t *ends) {
    return linear_rows_format(row, ((const Lines *)sink)->layout->format, rows, out, ends);
}

static bool encode(const Sink *sink, Runner *runner, Buffer *out) {
    const Layout *layout = ((const Lines *)sink)->layout;
    if (!row_is_writable(runner))
        return false;
    const QuestionCode *question = &runner->vm->program->question;
    if (layout->format == FORMAT_PLAIN && question->sweeps.count == 0 &&
        !(question->columns.count && question->columns.items[0].part))
        return write_only_row(runner, layout->out, out);
    row_format(&runner->row, layout->format, NULL, out);
    return true;
}

static void write_header(Lines *lines) {
    const Program *program = lines->inquiry->program;
    const bool table = lines->layout->format == FORMAT_TABLE;
    VEC_EACH (const Column, column, program->question.columns) {
        const bool is_last = column == &VEC_LAST(program->question.columns);
        if (table) {
            buffer_char(&lines->grid.aligns,
                        column->value.type == TYPE_INT || column->value.type == TYPE_DECIMAL ? 'r'
                                                                                             : 'l');
            buffer_visible_text(&lines->grid.rows, column->name);
            buffer_char(&lines->grid.rows, is_last ? '\n' : '\t');
        } else if (lines->layout->format == FORMAT_CSV) {
            escape_csv(&lines->text, column->name);
            buffer_text(&lines->text, is_last ? "\r\n" : ",");
        }
    }
    if (lines->inquiry->shard > 0)
        lines->grid.rows.count = lines->text.count = 0;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    Lines *lines = (Lines *)sink;
    Stream *out = lines->layout->out;
    if (lines->layout->format != FORMAT_TABLE)
        return stream_drain(out, &lines->text, fault) &&
               (size == 0 || out->write(out, bytes, size, fault));
    buffer_add(&lines->grid.rows, bytes, size);
    lines->has_rows = true;
    return true;
}

static bool flush(Sink *sink, bool last, Fault *fault) {
    Lines *lines = (Lines *)sink;
    const bool due = last || lines->grid.rows.count > HELD_BYTES ||
                     clock_seconds() > lines->began + HELD_SECONDS;
    if (!due || !lines->has_rows)
        return true;
    grid_drain(&lines->grid, &lines->text);
    return stream_drain(lines->layout->out, &lines->text, fault);
}

bool rows_write(Inquiry *inquiry, const Layout *layout) {
    if (layout->format == FORMAT_BFILE)
        return bfile_write(inquiry, layout);
    if (layout->across)
        return across_write(inquiry, layout);
    Lines lines = {
        {.encode = encode,
         .encode_line = encode_line,
         .accept = accept,
         .flush = flush,
         .bulk = true,
         .takes_order = layout->format == FORMAT_PLAIN,
         .reads_only_columns = true,
         .audience = audience_for(layout->format == FORMAT_TABLE ? layout->out : layout->aside)},
        layout,
        inquiry,
        .began = clock_seconds()};
    write_header(&lines);
    bool ok = layout->runs ? runs_write(inquiry, &lines.sink, layout->format)
                           : sweep_run(inquiry, &lines.sink);
    /* A CSV file with no rows still has its header. */
    ok = ok && stream_drain(layout->out, &lines.text, &inquiry->fault);
    grid_finish(&lines.grid, &lines.text);
    VEC_FREE(lines.text);
    return ok;
}
