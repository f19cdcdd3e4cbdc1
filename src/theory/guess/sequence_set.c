/* Running a question for its terms. */
#include "theory/guess/sequence_set.h"

typedef struct {
    Sink sink;
    const Program *program;
    HeldRow held;
    List *
        picked[PICK_LAST + 1]; /* a row with an empty list has no entries, and starts them afresh */
    Int first_index;
    bool rises; /* the one swept name has gone up by ones */
} Collector;

static bool pick_from(const Row *row, Pick pick, Int *term) {
    const Value value = VEC_LAST(row->program->question.columns).value;
    const size_t count = row_count(row, value);
    if (pick == PICK_SIZE || count == 0) {
        int_set_si(term, (Small)count);
        return pick == PICK_SIZE && count < COEFF_MAX;
    }
    SCOPED(Ratio) entry = RATIO_ZERO;
    row_get(row, value, pick == PICK_FIRST ? 0 : count - 1, &entry);
    int_set(term, &entry.num);
    return count < COEFF_MAX;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Collector *collector = (Collector *)sink;
    const Program *program = collector->program;
    row_unpack(&collector->held, program, bytes);
    if (collector->rises) {
        const Int *index =
            &collector->held.ints[program->question.sweeps.items[0].symbol->value.at];
        if (!collector->picked[PICK_SIZE])
            int_set(&collector->first_index, index);
        collector->rises =
            int_is_small(*index) && *index < COEFF_MAX / 8 && *index > COEFF_MIN / 8 &&
            *index == collector->first_index + (Int)list_count(collector->picked[PICK_SIZE]);
    }
    SCOPED(Int) term = 0;
    for (Pick pick = PICK_SIZE; pick <= PICK_LAST; pick++) {
        if (pick_from(&collector->held.row, pick, &term) || pick == PICK_SIZE)
            list_push(&collector->picked[pick], &term);
        else
            list_clear(&collector->picked[pick]);
    }
    return list_count(collector->picked[PICK_SIZE]) < LIMIT_GUESSED_TERMS ||
           fault_set(fault, STATUS_DONE, NOWHERE, "enough");
}

static bool ask_rule(Oracle *oracle, const Int *n, Int *term) {
    const NamedSequence *named = (const NamedSequence *)oracle;
    Machine *vm = named->runner->vm;
    int_set(&vm->state.ints[vm->program->question.sweeps.items[0].symbol->value.at], n);
    return runner_row(named->runner) == ROW_SHOWN &&
           pick_from(&named->runner->row, named->pick, term);
}

static bool varies(const List *sizes) {
    for (size_t i = 1; i < list_count(sizes); i++)
        if (sizes->items[i] != sizes->items[0])
            return true;
    return false;
}

static void add_sequence(SequenceSet *set, Collector *collector, Pick pick, const char *before) {
    const Program *program = collector->program;
    const size_t rows = list_count(collector->picked[PICK_SIZE]);
    NamedSequence named = {{ask_rule},
                           collector->rises && !program->question.filters &&
                               program->question.sweeps.count == 1 &&
                               program->rule.kind == KIND_PLAIN &&
                               !(program->rule.seats && program->rule.storage.dense_because.source),
                           &set->runner,
                           pick};
    list_assign(&named.terms, collector->picked[pick]);
    named.first =
        (collector->rises ? collector->first_index : 1) + (Small)(rows - list_count(named.terms));
    buffer_printf(&named.name, "%s%s", before, VEC_LAST(program->question.columns).name);
    VEC_PUSH(set->sequences, named);
}

static void add_lone_list(SequenceSet *set, const Row *row) {
    const Column *column = &VEC_LAST(row->program->question.columns);
    NamedSequence named = {.first = 1};
    Ratio entry = RATIO_ZERO;
    for (size_t i = 0; i < row_count(row, column->value) && i < LIMIT_GUESSED_TERMS; i++) {
        row_get(row, column->value, i, &entry);
        list_push(&named.terms, &entry.num);
    }
    fmpq_clear(&entry);
    buffer_printf(&named.name, "entry i of %s", column->name);
    VEC_PUSH(set->sequences, named);
}

static void sort_out(SequenceSet *set, Collector *collector) {
    const List *sizes = collector->picked[PICK_SIZE];
    set->index = collector->rises && list_count(sizes) > 1
                     ? collector->program->question.sweeps.items[0].symbol->name
                     : "i";
    if (list_count(sizes) == 1) {
        add_lone_list(set, &collector->held.row);
    } else if (list_count(sizes) == 0 || (!varies(sizes) && sizes->items[0] == 1)) {
        add_sequence(set, collector, PICK_LAST, "");
    } else {
        bool is_index = collector->rises;
        for (size_t i = 0; is_index && i < sizes->count; i++)
            is_index = sizes->items[i] == collector->first_index + (Int)i;
        const bool counts = varies(sizes) && !is_index;
        add_sequence(set, collector, counts ? PICK_SIZE : PICK_FIRST,
                     counts ? "the number of " : "the first of ");
        add_sequence(set, collector, PICK_LAST, "the last of ");
    }
}

bool sequence_set_gather(SequenceSet *set, Inquiry *inquiry) {
    const Program *program = inquiry->program;
    *set = (SequenceSet){0};
    runner_init(&set->runner, program, inquiry->context, inquiry->guest, false);
    const Column *column =
        program->question.columns.count ? &VEC_LAST(program->question.columns) : NULL;
    if (!column || (column->value.type != TYPE_INT && column->value.type != TYPE_LIST)) {
        fault_set(&inquiry->fault, STATUS_WRONG, column ? column->span : NOWHERE,
                  "`guess` needs a column of integers");
        return fault_help(&inquiry->fault, "name one with %s",
                          control_name(inquiry->context, CONTROL_SHOW));
    }
    Collector collector = {{.encode = sink_pack_row, .accept = accept}, program};
    collector.rises = program->question.sweeps.count -
                              (program->question.open && program->question.sweeps.count > 1) ==
                          1 &&
                      !program->question.sweeps.items[0].symbol->hidden &&
                      program->question.sweeps.items[0].symbol->value.type == TYPE_INT;
    const bool ok = sweep_run(inquiry, &collector.sink) && inquiry_has_rows(inquiry);
    if (ok) {
        runner_seek(&set->runner, 0);
        sort_out(set, &collector);
    }
    for (Pick pick = PICK_SIZE; pick <= PICK_LAST; pick++)
        list_release(&collector.picked[pick]);
    int_clear(&collector.first_index);
    held_row_free(&collector.held);
    return ok;
}

void sequence_set_free(SequenceSet *set) {
    VEC_EACH (NamedSequence, named, set->sequences) {
        VEC_FREE(named->name);
        list_release(&named->terms);
    }
    VEC_FREE(set->sequences);
    runner_free(&set->runner);
}
