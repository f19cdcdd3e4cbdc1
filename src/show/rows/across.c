/* A sweep as a two-way table. One swept name runs along the top, and the others down the side. */
#include "show/rows/escape.h"
#include "show/rows/formats.h"
#include "show/rows/grid.h"

/* Where the text of a value lies. */
typedef struct {
    uint32_t line, column;
    size_t start, end;
} Cell;

typedef struct {
    Sink sink;
    const Inquiry *inquiry;
    Format format;
    const Symbol *across;
    const Column *shown;
    HeldRow held;
    Interner lines, columns; /* by their headings, which are attached too */
    VEC(Cell) cells;
    Buffer values, heading;
} Table;

const Symbol *across_find(Inquiry *inquiry, const char *name) {
    SCOPED(Buffer) names = {0};
    VEC_EACH (const Symbol *const, symbol, inquiry->program->question.shown) {
        if (strcmp((*symbol)->name, name) == 0)
            return *symbol;
        buffer_printf(&names, "%s%s", names.count ? ", " : "", (*symbol)->name);
    }
    fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
              "%s needs a name that is swept, and `%s` is not",
              control_name(inquiry->context, CONTROL_ACROSS), name);
    fault_help(&inquiry->fault, "%s%s",
               names.count ? "choose from " : "sweep it with a range or a list, as in k=2..5",
               buffer_string(&names));
    return NULL;
}

static bool find_shown(Table *table, Fault *fault) {
    const QuestionCode *question = &table->inquiry->program->question;
    VEC_EACH (const Column, column, question->columns) {
        bool is_heading = column->added;
        VEC_EACH (const Symbol *const, symbol, question->shown)
            is_heading |= strcmp(column->name, (*symbol)->name) == 0 &&
                          (table->shown || column < &VEC_LAST(question->columns));
        if (!is_heading && table->shown) {
            fault_set(fault, STATUS_WRONG, column->span,
                      "a cell of a two-way table holds one value, and this is a second");
            return fault_help(fault, "join them in a list, as in `[survivor, last_out]`");
        }
        table->shown = is_heading ? table->shown : column;
    }
    return table->shown || fault_set(fault, STATUS_WRONG, NOWHERE, "there is nothing to show");
}

static char separator_of(const Table *table) {
    return table->format <= FORMAT_PLAIN ? '\t' : ',';
}

static uint32_t number_heading(Interner *headings, Buffer *text) {
    const size_t known = headings->starts.count;
    const uint32_t number = interner_add(headings, buffer_string(text), text->count);
    if (number == known)
        interner_attach(headings, text->items, text->count + 1);
    text->count = 0;
    return number;
}

/* What comes before the cells of a line. Each part ends with a separator. */
static void write_side(const Table *table, const Row *row, Buffer *out) {
    VEC_EACH (const Symbol *const, symbol, table->inquiry->program->question.shown) {
        if (*symbol == table->across)
            continue;
        if (table->format == FORMAT_JSON) {
            escape_json(out, (*symbol)->name);
            buffer_char(out, ':');
        }
        value_format(row, (*symbol)->value, table->format, out);
        buffer_char(out, separator_of(table));
    }
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Table *table = (Table *)sink;
    const Row *row = &table->held.row;
    row_unpack(&table->held, table->inquiry->program, bytes);
    Cell cell = {.start = table->values.count};
    write_side(table, row, &table->heading);
    cell.line = number_heading(&table->lines, &table->heading);
    value_format(row, table->across->value,
                 table->format == FORMAT_JSON ? FORMAT_TABLE : table->format, &table->heading);
    cell.column = number_heading(&table->columns, &table->heading);
    value_format(row, table->shown->value, table->format, &table->values);
    cell.end = table->values.count;
    VEC_PUSH(table->cells, cell);
    return (double)table->lines.starts.count * (double)table->columns.starts.count <=
                       LIMIT_TABLE_CELLS &&
                   table->cells.count <= LIMIT_TABLE_CELLS
               ? true
               : fault_limit(fault, NULL, "a two-way table may have %d cells", LIMIT_TABLE_CELLS);
}

static void write_top(const Table *table, Grid *grid) {
    Buffer *out = &grid->rows;
    const QuestionCode *question = &table->inquiry->program->question;
    size_t left = question->shown.count - 1;
    SCOPED(Buffer) name = {0};
    VEC_EACH (const Symbol *const, symbol, question->shown) {
        if (*symbol == table->across)
            continue;
        name.count = 0;
        buffer_text(&name, (*symbol)->name);
        if (--left == 0 && table->format == FORMAT_TABLE)
            buffer_printf(&name, " \\ %s", table->across->name);
        (table->format == FORMAT_CSV ? escape_csv : buffer_visible_text)(out, buffer_string(&name));
        buffer_char(out, separator_of(table));
        buffer_char(&grid->aligns, (*symbol)->value.type == TYPE_INT ? 'r' : 'l');
    }
    for (uint32_t i = 0; i < table->columns.starts.count; i++) {
        buffer_printf(out, "%s%c", interner_payload(&table->columns, i), separator_of(table));
        buffer_char(&grid->aligns, type_is_list(table->shown->value.type) ? 'l' : 'r');
    }
    out->count--;
    buffer_text(out, table->format == FORMAT_CSV ? "\r\n" : "\n");
}

/* A cell that a `where` has left out is empty, or in JSON is null. */
static void write_line(const Table *table, uint32_t line, const Cell *const *cells, Buffer *out) {
    const bool is_json = table->format == FORMAT_JSON;
    buffer_printf(out, "%s%s", is_json ? "{" : "",
                  table->format == FORMAT_PLAIN ? "" : interner_payload(&table->lines, line));
    if (is_json) {
        escape_json(out, table->across->name);
        buffer_text(out, ":{");
    }
    for (uint32_t i = 0; i < table->columns.starts.count; i++) {
        buffer_repeat(out, separator_of(table), i > 0);
        if (is_json) {
            escape_json(out, interner_payload(&table->columns, i));
            buffer_text(out, cells[i] ? ":" : ":null");
        }
        if (cells[i] && cells[i]->end > cells[i]->start)
            buffer_add(out, table->values.items + cells[i]->start, cells[i]->end - cells[i]->start);
    }
    buffer_text(out, is_json ? "}}\n" : table->format == FORMAT_CSV ? "\r\n" : "\n");
}

static void lay_out(const Table *table, Buffer *out) {
    const size_t columns = table->columns.starts.count;
    FREED const Cell **cells = mem_alloc(table->lines.starts.count * columns, sizeof(Cell *));
    Grid grid = {0};
    VEC_EACH (const Cell, cell, table->cells)
        cells[cell->line * columns + cell->column] = cell;
    if (table->format == FORMAT_TABLE || table->format == FORMAT_CSV)
        write_top(table, &grid);
    for (uint32_t line = 0; line < table->lines.starts.count; line++)
        write_line(table, line, &cells[line * columns], &grid.rows);
    if (table->format != FORMAT_TABLE) {
        buffer_add(out, grid.rows.items, grid.rows.count);
        grid.rows.count = 0;
    }
    grid_finish(&grid, out);
}

bool across_write(Inquiry *inquiry, const Layout *layout) {
    Table table = {{.encode = sink_pack_writable,
                    .accept = accept,
                    .reads_only_columns = true,
                    .audience = audience_for(layout->aside)},
                   inquiry,
                   layout->format,
                   across_find(inquiry, layout->across)};
    SCOPED(Buffer) text = {0};
    const bool ok =
        table.across && find_shown(&table, &inquiry->fault) && sweep_run(inquiry, &table.sink);
    if (ok && table.cells.count > 0)
        lay_out(&table, &text);
    held_row_free(&table.held);
    interner_free(&table.lines);
    interner_free(&table.columns);
    VEC_FREE(table.cells);
    VEC_FREE(table.values);
    VEC_FREE(table.heading);
    return ok && stream_drain(layout->out, &text, &inquiry->fault);
}
