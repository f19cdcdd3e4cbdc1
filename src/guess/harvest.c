/* Running a question for its terms. */
#include "guess/harvest.h"

typedef struct {
    Sink sink;
    const Program *program;
    HeldRow held;
    List *
        picked[PICK_LAST + 1]; /* a row with an empty list has no entries, and starts them afresh */
    Int first_index;
    bool rises; /* the one swept name has gone up by ones */
} Reaping;

static bool pick_from(const Row *row, Pick pick, Int *term) {
    const Value value = VEC_LAST(row->program->columns).value;
    const size_t count = row_count(row, value);
    if (pick == PICK_SIZE || count == 0) {
        int_set_si(term, (int64_t)count);
        return pick == PICK_SIZE && count < COEFF_MAX;
    }
    Ratio entry = RATIO_ZERO;
    row_get(row, value, pick == PICK_FIRST ? 0 : count - 1, &entry);
    int_set(term, &entry.num);
    fmpq_clear(&entry);
    return count < COEFF_MAX;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Reaping *reaping = (Reaping *)sink;
    const Program *program = reaping->program;
    row_unpack(&reaping->held, program, bytes);
    if (reaping->rises) {
        const Int *index = &reaping->held.ints[program->sweeps.items[0].symbol->value.at];
        if (!reaping->picked[PICK_SIZE])
            int_set(&reaping->first_index, index);
        reaping->rises =
            int_is_small(*index) && *index < COEFF_MAX / 8 && *index > COEFF_MIN / 8 &&
            *index == reaping->first_index + (Int)list_count(reaping->picked[PICK_SIZE]);
    }
    Int term = 0;
    for (Pick pick = PICK_SIZE; pick <= PICK_LAST; pick++) {
        if (pick_from(&reaping->held.row, pick, &term) || pick == PICK_SIZE)
            list_push(&reaping->picked[pick], &term);
        else
            list_clear(&reaping->picked[pick]);
    }
    int_clear(&term);
    return list_count(reaping->picked[PICK_SIZE]) < LIMIT_GUESSED_TERMS ||
           fault_set(fault, STATUS_DONE, NOWHERE, "enough");
}

static bool ask_rule(Oracle *oracle, const Int *n, Int *term) {
    const Crop *crop = (const Crop *)oracle;
    Machine *vm = crop->runner->vm;
    int_set(&vm->state.ints[vm->program->sweeps.items[0].symbol->value.at], n);
    return runner_row(crop->runner) == ROW_SHOWN && pick_from(&crop->runner->row, crop->pick, term);
}

static bool varies(const List *sizes) {
    for (size_t i = 1; i < list_count(sizes); i++)
        if (sizes->items[i] != sizes->items[0])
            return true;
    return false;
}

static void add_crop(Harvest *harvest, Reaping *reaping, Pick pick, const char *before) {
    const Program *program = reaping->program;
    const size_t rows = list_count(reaping->picked[PICK_SIZE]);
    Crop crop = {{ask_rule},
                 reaping->rises && !program->filters && program->sweeps.count == 1 &&
                     program->kind == KIND_PLAIN &&
                     !(program->seats && program->dense_because.source),
                 &harvest->runner,
                 pick};
    list_assign(&crop.terms, reaping->picked[pick]);
    crop.first =
        (reaping->rises ? reaping->first_index : 1) + (int64_t)(rows - list_count(crop.terms));
    buffer_printf(&crop.name, "%s%s", before, VEC_LAST(program->columns).name);
    VEC_PUSH(harvest->crops, crop);
}

static void add_lone_list(Harvest *harvest, const Row *row) {
    const Column *column = &VEC_LAST(row->program->columns);
    Crop crop = {.first = 1};
    Ratio entry = RATIO_ZERO;
    for (size_t i = 0; i < row_count(row, column->value) && i < LIMIT_GUESSED_TERMS; i++) {
        row_get(row, column->value, i, &entry);
        list_push(&crop.terms, &entry.num);
    }
    fmpq_clear(&entry);
    buffer_printf(&crop.name, "entry i of %s", column->name);
    VEC_PUSH(harvest->crops, crop);
}

static void sort_out(Harvest *harvest, Reaping *reaping) {
    const List *sizes = reaping->picked[PICK_SIZE];
    harvest->index = reaping->rises && list_count(sizes) > 1
                         ? reaping->program->sweeps.items[0].symbol->name
                         : "i";
    if (list_count(sizes) == 1) {
        add_lone_list(harvest, &reaping->held.row);
    } else if (list_count(sizes) == 0 || (!varies(sizes) && sizes->items[0] == 1)) {
        add_crop(harvest, reaping, PICK_LAST, "");
    } else {
        add_crop(harvest, reaping, varies(sizes) ? PICK_SIZE : PICK_FIRST,
                 varies(sizes) ? "the number of " : "the first of ");
        add_crop(harvest, reaping, PICK_LAST, "the last of ");
    }
}

bool harvest_gather(Harvest *harvest, Inquiry *inquiry) {
    const Program *program = inquiry->program;
    *harvest = (Harvest){0};
    runner_init(&harvest->runner, program, inquiry->context, inquiry->guest, false);
    const Column *column = program->columns.count ? &VEC_LAST(program->columns) : NULL;
    if (!column || (column->value.type != TYPE_INT && column->value.type != TYPE_LIST)) {
        fault_set(&inquiry->fault, STATUS_WRONG, column ? column->span : NOWHERE,
                  "`guess` needs a column of integers");
        return fault_help(&inquiry->fault, "name one with --show");
    }
    Reaping reaping = {{.encode = sink_pack_row, .accept = accept}, program};
    reaping.rises = program->sweeps.count - (program->open && program->sweeps.count > 1) == 1 &&
                    program->sweeps.items[0].symbol->value.type == TYPE_INT;
    const bool ok = sweep_run(inquiry, &reaping.sink) && inquiry_has_rows(inquiry);
    if (ok) {
        runner_seek(&harvest->runner, 0);
        sort_out(harvest, &reaping);
    }
    for (Pick pick = PICK_SIZE; pick <= PICK_LAST; pick++)
        list_release(&reaping.picked[pick]);
    int_clear(&reaping.first_index);
    held_row_free(&reaping.held);
    return ok;
}

void harvest_free(Harvest *harvest) {
    VEC_EACH (Crop, crop, harvest->crops) {
        VEC_FREE(crop->name);
        list_release(&crop->terms);
    }
    VEC_FREE(harvest->crops);
    runner_free(&harvest->runner);
}
