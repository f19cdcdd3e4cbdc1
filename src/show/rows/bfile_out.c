/* Writing the last column as an OEIS b-file. */
#include "show/rows/formats.h"

#include "query/bfile.h"

typedef struct {
    Sink sink;
    const Layout *layout;
    const Inquiry *inquiry;
    bool follows_sweep; /* each index is the swept name's value */
    Int index;
    HeldRow held;
    bool has_warned;
    bool waiting; /* the first row holds a list, which is a b-file only if no row follows */
    Buffer text;
} Numbering;

static bool begin(Sink *sink, Runner *runner) {
    Numbering *numbering = (Numbering *)sink;
    const Program *program = runner->vm->program;
    const Layout *layout = numbering->layout;
    if (program->question.columns.count == 0 ||
        !type_has_numbers(VEC_LAST(program->question.columns).value.type))
        return fault_set(&runner->vm->fault, STATUS_WRONG, NOWHERE,
                         "a b-file needs a last column of numbers: name one with %s",
                         control_name(runner->vm->context, CONTROL_SHOW));
    if (numbering->inquiry->shards > 0 &&
        (program->question.filters || program->question.open || layout->flatten))
        return fault_set(&runner->vm->fault, STATUS_WRONG, NOWHERE,
                         "a shard of a search or of a flattened b-file cannot know its indices");
    const Int *swept = layout->offset || layout->flatten ? NULL : bfile_swept_index(runner);
    numbering->follows_sweep = swept;
    int_add_count(&numbering->index,
                  layout->offset ? layout->offset
                  : swept        ? swept
                                 : INT(1),
                  numbering->inquiry->skipped);
    return true;
}

static bool refuse_list(Numbering *numbering, Fault *fault) {
    const Column *column = &VEC_LAST(numbering->inquiry->program->question.columns);
    fault_set(fault, STATUS_ERROR, column->span,
              "each row of a b-file holds one value, and `%s` has %zu", column->name,
              row_count(&numbering->held.row, column->value));
    fault_help(fault, "to write the rows' values one after another, add %s",
               control_name(numbering->inquiry->context, CONTROL_FLATTEN));
    return row_blame(&numbering->held.row, false, fault);
}

/* Says once that a term is longer than the OEIS takes. */
static bool warn_if_long(Numbering *numbering, size_t digits, Fault *fault) {
    enum { OEIS_DIGITS = 1000 };
    if (digits <= OEIS_DIGITS || numbering->has_warned)
        return true;
    numbering->has_warned = true;
    SCOPED(Buffer) text = {0};
    buffer_printf(
        &text, "countout: warning: a(%s) has %zu digits, and the OEIS takes terms of at most %d\n",
        int_brief(&numbering->index).text, digits, OEIS_DIGITS);
    return stream_drain(numbering->layout->aside, &text, fault);
}

static bool write_terms(Numbering *numbering, Fault *fault) {
    const Column *column = &VEC_LAST(numbering->inquiry->program->question.columns);
    SCOPED(Ratio) term = RATIO_ZERO;
    bool ok = true;
    for (size_t i = 0; ok && i < row_count(&numbering->held.row, column->value); i++) {
        row_get(&numbering->held.row, column->value, i, &term);
        if (term.den != 1) {
            fault_set(fault, STATUS_ERROR, column->span,
                      "a b-file holds integers, and this is a fraction");
            ok = row_blame(&numbering->held.row, false, fault);
            break;
        }
        int_write(&numbering->text, &numbering->index);
        buffer_char(&numbering->text, ' ');
        const size_t start = numbering->text.count + (fmpz_sgn(&term.num) < 0);
        int_write(&numbering->text, &term.num);
        ok = warn_if_long(numbering, numbering->text.count - start, fault);
        buffer_char(&numbering->text, '\n');
        int_add(&numbering->index, &numbering->index, INT(1));
        ok = ok && stream_spill(numbering->layout->out, &numbering->text, fault);
    }
    return ok;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Numbering *numbering = (Numbering *)sink;
    const Program *program = numbering->inquiry->program;
    if (numbering->waiting)
        return refuse_list(numbering, fault);
    row_unpack(&numbering->held, program, bytes);
    if (numbering->follows_sweep &&
        !int_equal(&numbering->index,
                   &numbering->held.ints[program->question.sweeps.items[0].symbol->value.at]))
        return fault_set(fault, STATUS_FAILED, NOWHERE, "the b-file ends at the gap at index %s",
                         int_brief(&numbering->index).text);
    if (numbering->layout->flatten ||
        row_count(&numbering->held.row, VEC_LAST(program->question.columns).value) == 1)
        return write_terms(numbering, fault);
    numbering->waiting = numbering->inquiry->rows == 1 && numbering->inquiry->shards == 0;
    return numbering->waiting || refuse_list(numbering, fault);
}

static bool flush(Sink *sink, bool last, Fault *fault) {
    (void)last;
    Numbering *numbering = (Numbering *)sink;
    return stream_drain(numbering->layout->out, &numbering->text, fault);
}

bool bfile_write(Inquiry *inquiry, const Layout *layout) {
    Numbering numbering = {
        {begin, sink_pack_writable, accept, flush, .audience = audience_for(layout->aside)},
        layout,
        inquiry};
    const bool ok = sweep_run(inquiry, &numbering.sink) &&
                    (!numbering.waiting || write_terms(&numbering, &inquiry->fault)) &&
                    flush(&numbering.sink, true, &inquiry->fault);
    int_clear(&numbering.index);
    held_row_free(&numbering.held);
    VEC_FREE(numbering.text);
    return ok;
}
