/* Writing steps as a table or as JSON. */
#include "show/report/trace.h"

#include <inttypes.h>

#include "language/values.h"
#include "show/report/phrases.h"
#include "show/report/steps.h"
#include "show/rows/escape.h"
#include "show/rows/grid.h"
#include "value/text.h"

enum { RUNS_IN_TABLE = 10, RUNS_IN_JSON = 200, STEPS_A_PAGE = 500, FEW_PEOPLE = 100 };

typedef struct {
    Follower follower;
    const Layout *layout;
    LabelRuns left;
    Grid grid;
    Buffer text;
    bool has_written;
} Trace;

static bool drain(Trace *trace, Fault *fault) {
    grid_drain(&trace->grid, &trace->text);
    return stream_drain(trace->layout->out, &trace->text, fault);
}

static bool write_printed(void *data, const Buffer *text, Fault *fault) {
    Trace *trace = data;
    Stream *stream =
        trace->layout->format == FORMAT_TABLE ? trace->layout->out : trace->layout->aside;
    return drain(trace, fault) && stream->write(stream, text->items, text->count, fault);
}

static void write_heading(Trace *trace, const Machine *vm) {
    buffer_text(&trace->text, trace->has_written ? "\n" : "");
    trace->has_written = true;
    row_describe(&(Row){vm->program, vm->state.ints, vm->state.lists}, false, &trace->text);
    buffer_text(&trace->text, vm->program->question.sweeps.count > 0 ? "\n" : "");
    buffer_text(&trace->grid.rows, "round\tline\tstatement");
    buffer_text(&trace->grid.rows,
                vm->program->rule.seats ? "\tout\tpointer\talive\tleft\n" : "\n");
}

static void write_people(const Trace *trace, const Step *step, Buffer *row) {
    buffer_char(row, '\t');
    label_runs_write(&step->out, row);
    buffer_char(row, '\t');
    if (step->has_pointer) {
        (step->out.are_texts ? text_write_visible : int_write)(row, &step->pointer);
        buffer_text(row, step->facing_up ? " >" : " <");
    }
    buffer_char(row, '\t');
    int_write(row, &trace->left.count);
    buffer_char(row, '\t');
    label_runs_write(&trace->left, row);
}

static bool write_table_step(Follower *follower, const Step *step) {
    Trace *trace = (Trace *)follower;
    Buffer *row = &trace->grid.rows;
    People *people = &step->vm->state.people;
    if (!label_runs_of_survivors(&trace->left, people, RUNS_IN_TABLE))
        return false;
    if (step->number == 1)
        write_heading(trace, step->vm);
    int_write(row, people_round(people));
    buffer_printf(row, "\t%" PRIu32 "\t", step->line);
    buffer_visible(row, step->statement.items, step->statement.count);
    buffer_text(row, step->move ? ": " : "");
    buffer_visible(row, step->choice.items, step->choice.count);
    if (step->vm->program->rule.seats)
        write_people(trace, step, row);
    buffer_char(row, '\n');
    return step->number % STEPS_A_PAGE != 0 || drain(trace, &step->vm->fault);
}

static bool finish_table(Follower *follower, Runner *runner) {
    Trace *trace = (Trace *)follower;
    grid_finish(&trace->grid, &trace->text);
    buffer_text(&trace->grid.aligns, "rrllrr");
    return phrase_columns(runner, &trace->text) && drain(trace, &runner->vm->fault);
}

static void write_json_field(const char *name, const Int *value, Type type, Buffer *out) {
    buffer_printf(out, ",\"%s\":", name);
    if (value)
        json_write_value(out, value, type);
    else
        buffer_text(out, "null");
}

static void write_json_runs(const char *name, const LabelRuns *runs, Buffer *out) {
    buffer_printf(out, ",\"%s\":{\"count\":", name);
    int_write(out, &runs->count);
    buffer_text(out, ",\"runs\":[");
    for (size_t i = 0; i < list_count(runs->ends); i += 2) {
        buffer_text(out, i ? ",[" : "[");
        json_write_value(out, &runs->ends->items[i], label_type(runs->are_texts));
        buffer_char(out, ',');
        json_write_value(out, &runs->ends->items[i + 1], label_type(runs->are_texts));
        buffer_char(out, ']');
    }
    buffer_printf(out, "],\"whole\":%s}", runs->cut ? "false" : "true");
}

static bool write_json_step(Follower *follower, const Step *step) {
    Trace *trace = (Trace *)follower;
    Buffer *out = &trace->text;
    People *people = &step->vm->state.people;
    if (!label_runs_of_survivors(&trace->left, people, RUNS_IN_JSON))
        return false;
    buffer_printf(out, "{\"step\":%" PRIu64, step->number);
    write_json_field("round", people_round(people), TYPE_INT, out);
    buffer_printf(out, ",\"line\":%" PRIu32 ",\"statement\":", step->line);
    escape_json(out, step->statement.items);
    write_json_field("move", step->move, step->move_type, out);
    write_json_runs("out", &step->out, out);
    write_json_runs("left", &trace->left, out);
    write_json_field("pointer", step->has_pointer ? &step->pointer : NULL,
                     label_type(step->out.are_texts), out);
    buffer_printf(out, ",\"facing\":\"%s\"}\n", step->facing_up ? "up" : "down");
    return stream_spill(trace->layout->out, out, &step->vm->fault);
}

static bool finish_json(Follower *follower, Runner *runner) {
    Trace *trace = (Trace *)follower;
    if (!row_is_writable(runner))
        return false;
    if (runner->vm->program->question.columns.count > 0) {
        buffer_text(&trace->text, "{\"row\":");
        row_format(&runner->row, FORMAT_JSON, NULL, &trace->text);
        VEC_LAST(trace->text) = '}';
        buffer_char(&trace->text, '\n');
    }
    return drain(trace, &runner->vm->fault);
}

bool trace_write(Inquiry *inquiry, const Layout *layout) {
    const bool json = layout->format == FORMAT_JSON;
    Trace trace = {{json ? write_json_step : write_table_step,
                    json ? finish_json : finish_table,
                    {&trace, write_printed},
                    json ? RUNS_IN_JSON : RUNS_IN_TABLE / 2,
                    FEW_PEOPLE},
                   layout};
    buffer_text(&trace.grid.aligns, "rrllrr");
    bool ok = steps_follow(inquiry, &trace.follower);
    /* The steps that led to an error are the ones that are most wanted. */
    Fault late;
    ok = drain(&trace, ok ? &inquiry->fault : &late) && ok;
    grid_finish(&trace.grid, &trace.text);
    VEC_FREE(trace.text);
    label_runs_free(&trace.left);
    return ok;
}
