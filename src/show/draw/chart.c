/* Gathering the points of a chart. */
#include "show/draw/chart.h"

#include <inttypes.h>
#include <stdlib.h>

#include "language/values.h"
#include "show/rows/formats.h"
#include "value/rough.h"

typedef struct {
    Sink sink;
    Chart *chart;
    const Program *program;
    const Context *context;
    size_t across; /* the sweep that runs across a heat map */
    HeldRow held;
    VEC(const Column *) drawn;
} Gathering;

static bool take(const Row *row, Value value, size_t index, Axis *axis, double *position,
                 Fault *fault) {
    SCOPED(Ratio) number = RATIO_ZERO;
    SCOPED(Buffer) word = {0};
    if (value.type == TYPE_WORD) {
        row_write(row, value, ' ', &word);
        *position = axis_take_name(axis, buffer_string(&word));
        return true;
    }
    row_get(row, value, index, &number);
    if (entry_is_text(&number))
        *position = axis_take_name(axis, text_bare_brief(&number.num).text);
    return entry_is_text(&number) || axis_take(axis, &number, position, fault);
}

static bool take_swept(const Row *row, size_t level, Axis *axis, double *position, Fault *fault) {
    const Value value = row->program->question.sweeps.items[level].symbol->value;
    if (!type_is_list(value.type))
        return take(row, value, 0, axis, position, fault);
    SCOPED(Buffer) name = {0};
    values_write_runs(type_of_entry(value.type), row->lists[value.at], " ", LIMIT_DRAWN_PEOPLE,
                      &name);
    *position = axis_take_name(axis, buffer_string(&name));
    return true;
}

static bool refuse_size(const char *what, int most, const Context *context, Fault *fault) {
    fault_limit(fault, NULL, "a picture may have %d %s", most, what);
    return fault_help(fault, "sweep a smaller range, or write the table with %s csv",
                      control_name(context, CONTROL_FORMAT));
}

static bool add_points(Gathering *gathering, uint32_t series, Fault *fault) {
    Chart *chart = gathering->chart;
    const Row *row = &gathering->held.row;
    const Value value = gathering->drawn.items[series]->value;
    if (row_count(row, value) > LIMIT_DRAWN_POINTS - chart->marks.count)
        return refuse_size("points", LIMIT_DRAWN_POINTS, gathering->context, fault);
    for (size_t i = 0; i < row_count(row, value); i++) {
        Mark mark = {.series = series};
        if (!(row->program->question.sweeps.count > 0
                  ? take_swept(row, 0, &chart->x, &mark.x, fault)
                  : axis_take(&chart->x, &(Ratio){(Int)i + 1, 1}, &mark.x, fault)) ||
            !take(row, value, i, &chart->y, &mark.y, fault))
            return false;
        VEC_PUSH(chart->marks, mark);
    }
    return true;
}

/* A row with an empty list leaves its cell blank. */
static bool add_cell(Gathering *gathering, Fault *fault) {
    Chart *chart = gathering->chart;
    const Row *row = &gathering->held.row;
    const Column *column = VEC_LAST(gathering->drawn);
    const size_t count = row_count(row, column->value);
    if (count > 1) {
        fault_set(fault, STATUS_ERROR, column->span,
                  "a cell of a heat map holds one value, and `%s` has %zu", column->name, count);
        fault_help(fault, "show one number, such as `alive` or `survivors[1]`");
        return row_blame(row, false, fault);
    }
    if (chart->marks.count == LIMIT_DRAWN_CELLS)
        return refuse_size("cells", LIMIT_DRAWN_CELLS, gathering->context, fault);
    Mark mark = {0};
    const bool ok =
        count == 0 || (take_swept(row, gathering->across, &chart->x, &mark.x, fault) &&
                       take_swept(row, 1 - gathering->across, &chart->y, &mark.y, fault) &&
                       take(row, column->value, 0, &chart->heat, &mark.heat, fault));
    if (count > 0)
        VEC_PUSH(chart->marks, mark);
    return ok;
}

/* The axis of chances begins at 0, so that the bars are in proportion. */
static bool add_bars(Gathering *gathering, Fault *fault) {
    Chart *chart = gathering->chart;
    const Row *row = &gathering->held.row;
    const Value table = gathering->drawn.items[0]->value;
    if (row_count(row, table) > LIMIT_DRAWN_POINTS)
        return refuse_size("points", LIMIT_DRAWN_POINTS, gathering->context, fault);
    list_assign(&chart->outcomes, row->lists[table.at]);
    SCOPED(List) *cells = NULL;
    SCOPED(Ratio) mean = RATIO_ZERO, value = RATIO_ZERO, chance = RATIO_ZERO;
    bool ok = axis_take(&chart->y, &mean, &chart->mean, fault);
    for (size_t i = 0; ok && i < row_count(row, table); i++) {
        Value pair;
        Mark mark = {0};
        const Row outcome = row_open(row, table, i, &cells, &pair);
        ok = take(&outcome, pair, 0, &chart->x, &mark.x, fault) &&
             take(&outcome, pair, 1, &chart->y, &mark.y, fault);
        VEC_PUSH(chart->marks, mark);
        row_get(&outcome, pair, 0, &value);
        row_get(&outcome, pair, 1, &chance);
        chart->mean += mark.x * mark.y;
        if ((chart->has_mean = !entry_is_text(&value)))
            ratio_add_product(&mean, &value, &chance);
    }
    buffer_text(&chart->caption, gathering->drawn.items[0]->name);
    if (chart->has_mean) {
        buffer_text(&chart->caption, ", with a mean of ");
        rough_write(&chart->caption, &mean);
    }
    return ok;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Gathering *gathering = (Gathering *)sink;
    row_unpack(&gathering->held, gathering->program, bytes);
    if (gathering->drawn.items[0]->is_distribution)
        return add_bars(gathering, fault);
    if (gathering->chart->is_map)
        return add_cell(gathering, fault);
    for (uint32_t series = 0; series < gathering->drawn.count; series++)
        if (!add_points(gathering, series, fault))
            return false;
    return true;
}

static bool choose_columns(Gathering *gathering, size_t sweeps, Fault *fault) {
    const Program *program = gathering->program;
    if (sweeps > 2)
        return fault_set(fault, STATUS_WRONG, program->question.sweeps.items[2].symbol->span,
                         "a picture has room for two swept names, and `%s` is a third",
                         program->question.sweeps.items[2].symbol->name);
    VEC_EACH (const Column, column, program->question.columns) {
        bool is_axis = false;
        for (size_t i = 0; i < sweeps; i++)
            is_axis |= strcmp(column->name, program->question.sweeps.items[i].symbol->name) == 0;
        /* The parts of a list that is swept go with it on its axis. */
        VEC_EACH (const Symbol *const, part, program->question.shown)
            is_axis |= column->added && strcmp(column->name, (*part)->name) == 0 &&
                       sweeps == program->question.sweeps.count;
        if (column->value.type == TYPE_WORD && !is_axis)
            return fault_set(fault, STATUS_WRONG, column->span,
                             "only numbers can be drawn, and `%s` is a word", column->name);
        if (column->is_distribution &&
            (program->question.sweeps.count > 0 || program->question.columns.count > 1))
            return fault_set(
                fault, STATUS_WRONG, column->span,
                "a distribution is drawn by itself, with no other column and no sweep");
        /* A swept name is an axis, unless nothing else is shown. */
        if (!is_axis ||
            (gathering->drawn.count == 0 && column == &VEC_LAST(program->question.columns)))
            VEC_PUSH(gathering->drawn, column);
    }
    VEC_EACH (const Column *const, column, gathering->drawn)
        if (sweeps < 2 && type_has_text((*column)->value.type) !=
                              type_has_text(gathering->drawn.items[0]->value.type))
            return fault_set(fault, STATUS_WRONG, (*column)->span,
                             "numbers and text cannot share an axis: draw `%s` by itself",
                             (*column)->name);
    if (gathering->drawn.count > 0)
        return true;
    fault_set(fault, STATUS_WRONG, NOWHERE, "there is nothing to draw");
    return fault_help(fault, "name a value with %s",
                      control_name(gathering->context, CONTROL_SHOW));
}

static void name_axes(const Gathering *gathering, size_t sweeps) {
    Chart *chart = gathering->chart;
    const Sweep *swept = gathering->program->question.sweeps.items;
    buffer_text(&chart->x.name, sweeps > 0 ? swept[gathering->across].symbol->name : "index");
    if (chart->is_map) {
        buffer_text(&chart->y.name, swept[1 - gathering->across].symbol->name);
        buffer_text(&chart->heat.name, VEC_LAST(gathering->drawn)->name);
        return;
    }
    VEC_EACH (const Column *const, column, gathering->drawn) {
        buffer_printf(&chart->y.name, "%s%s", chart->series.count ? ", " : "", (*column)->name);
        VEC_PUSH(chart->series, (*column)->name);
    }
}

static int compare_positions(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void keep_distinct(Lanes *lanes) {
    qsort(lanes->items, lanes->count, sizeof *lanes->items, compare_positions);
    size_t kept = 1;
    for (size_t i = 1; i < lanes->count; i++)
        if (lanes->items[i] != lanes->items[kept - 1])
            lanes->items[kept++] = lanes->items[i];
    lanes->count = kept;
}

size_t lanes_find(const Lanes *lanes, double position) {
    const double *found =
        bsearch(&position, lanes->items, lanes->count, sizeof position, compare_positions);
    return (size_t)(found - lanes->items);
}

static bool finish(Chart *chart, Fault *fault) {
    if (chart->marks.count == 0)
        return fault_set(fault, STATUS_FAILED, NOWHERE, "there is no value to draw");
    axis_finish(&chart->x);
    axis_finish(&chart->y);
    axis_finish(&chart->heat);
    buffer_string(&chart->caption);
    if (!chart->is_map)
        return true;
    VEC_EACH (const Mark, mark, chart->marks) {
        VEC_PUSH(chart->columns, mark->x);
        VEC_PUSH(chart->rows, mark->y);
    }
    keep_distinct(&chart->columns);
    keep_distinct(&chart->rows);
    return true;
}

bool chart_is_labelled(const Chart *chart) {
    enum { MOST_LANES = 12 };
    return chart->is_map && chart->reads_down && chart->columns.count <= MOST_LANES &&
           chart->rows.count <= MOST_LANES;
}

bool chart_gather(Chart *chart, Inquiry *inquiry, const char *across) {
    const Program *program = inquiry->program;
    /* A search gives one row for each of the other names, so its own is a value and no axis. */
    const size_t sweeps = program->question.sweeps.count -
                          (program->question.open && program->question.sweeps.count > 1);
    *chart = (Chart){.is_map = sweeps == 2};
    Gathering gathering = {
        {.encode = sink_pack_row, .accept = accept}, chart, program, inquiry->context};
    const Symbol *top = across ? across_find(inquiry, across) : NULL;
    if (across && !top)
        return false;
    gathering.across = chart->is_map && top == program->question.sweeps.items[1].symbol;
    inquiry->sample = chart->is_map ? 0 : LIMIT_PLOTTED_ROWS;
    const bool ok = choose_columns(&gathering, sweeps, &inquiry->fault) &&
                    sweep_run(inquiry, &gathering.sink) && inquiry_has_rows(inquiry);
    if (ok && chart->outcomes) {
        buffer_text(&chart->x.name, "value");
        buffer_text(&chart->y.name, "chance");
    } else if (ok) {
        name_axes(&gathering, sweeps);
        buffer_printf(&chart->caption, "%s by %s",
                      buffer_string(chart->is_map ? &chart->heat.name : &chart->y.name),
                      buffer_string(&chart->x.name));
    }
    if (ok && chart->is_map)
        buffer_printf(&chart->caption, " and %s", buffer_string(&chart->y.name));
    if (inquiry->stride > 1)
        buffer_printf(&chart->caption, " (one row in every %" PRIu64 " is drawn)", inquiry->stride);
    chart->reads_down = chart->is_map && (across || chart->x.names.starts.count > 0 ||
                                          chart->y.names.starts.count > 0);
    held_row_free(&gathering.held);
    VEC_FREE(gathering.drawn);
    return ok && finish(chart, &inquiry->fault);
}

bool chart_of_portrait(Chart *chart, const Portrait *portrait, Fault *fault) {
    *chart = (Chart){0};
    buffer_text(&chart->x.name, "label");
    buffer_text(&chart->y.name, "order of leaving");
    buffer_text(&chart->caption, portrait->caption.items);
    VEC_PUSH(chart->series, "out");
    VEC_PUSH(chart->series, "survivor");
    VEC_EACH (const Sitter, sitter, portrait->sitters) {
        Mark mark = {.series = sitter->survives};
        if (portrait->has_names)
            mark.x = axis_take_name(&chart->x, sitter->name.text);
        if ((!portrait->has_names &&
             !axis_take(&chart->x, &(Ratio){sitter->label, 1}, &mark.x, fault)) ||
            !axis_take(&chart->y, &(Ratio){sitter->turn, 1}, &mark.y, fault))
            return false;
        VEC_PUSH(chart->marks, mark);
    }
    return finish(chart, fault);
}

void chart_free(Chart *chart) {
    axis_free(&chart->x);
    axis_free(&chart->y);
    axis_free(&chart->heat);
    list_release(&chart->outcomes);
    VEC_FREE(chart->columns);
    VEC_FREE(chart->rows);
    VEC_FREE(chart->marks);
    VEC_FREE(chart->series);
    VEC_FREE(chart->caption);
}
