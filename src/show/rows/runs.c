/* Merging rows in which the last swept name rises by one and nothing else changes. */
#include "show/rows/formats.h"

typedef struct {
    Sink sink;
    Sink *formatted;
    const Program *program;
    Format format;
    HeldRow first, latest; /* of the run so far, and the row just come */
    Int last;
    Buffer text;
} Runs;

static Register swept(const Runs *runs) {
    return VEC_LAST(runs->program->question.sweeps).symbol->value.at;
}

static bool continues_run(const Runs *runs) {
    const HeldRow *a = &runs->first, *b = &runs->latest;
    SCOPED(Int) next = 0;
    int_add(&next, &runs->last, INT(1));
    bool same = a->ints && int_equal(&next, &b->ints[swept(runs)]);
    VEC_EACH (const Column, column, runs->program->question.columns) {
        const Register at = column->value.at;
        if (type_is_list(column->value.type))
            same = same && list_equal(a->lists[at], b->lists[at]);
        else
            same = same && (at == swept(runs) || int_equal(&a->ints[at], &b->ints[at]));
    }
    return same;
}

static bool end_run(Runs *runs, Fault *fault) {
    if (!runs->first.ints)
        return true;
    runs->text.count = 0;
    row_format(&runs->first.row, runs->format, &runs->last, &runs->text);
    return runs->formatted->accept(runs->formatted, runs->text.items, runs->text.count, fault);
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Runs *runs = (Runs *)sink;
    row_unpack(&runs->latest, runs->program, bytes);
    if (!continues_run(runs)) {
        if (!end_run(runs, fault))
            return false;
        row_unpack(&runs->first, runs->program, bytes);
    }
    int_set(&runs->last, &runs->latest.ints[swept(runs)]);
    return true;
}

static bool flush(Sink *sink, bool last, Fault *fault) {
    Runs *runs = (Runs *)sink;
    return (!last || end_run(runs, fault)) && runs->formatted->flush(runs->formatted, last, fault);
}

bool runs_write(Inquiry *inquiry, Sink *formatted, Format format) {
    const Program *program = inquiry->program;
    if (program->question.sweeps.count == 0 || VEC_LAST(program->question.sweeps).symbol->hidden ||
        VEC_LAST(program->question.sweeps).symbol->value.type != TYPE_INT) {
        fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE, "%s needs a sweep over numbers",
                  control_name(inquiry->context, CONTROL_RUNS));
        return fault_help(&inquiry->fault, "add one, such as n=1..100");
    }
    Runs runs = {{.encode = sink_pack_writable,
                  .accept = accept,
                  .flush = flush,
                  .audience = formatted->audience},
                 formatted,
                 program,
                 format};
    const bool ok = sweep_run(inquiry, &runs.sink);
    held_row_free(&runs.first);
    held_row_free(&runs.latest);
    int_clear(&runs.last);
    VEC_FREE(runs.text);
    return ok;
}
