/* The odometer of bindings, and the running of a row. */
#include "query/runner.h"

#include "query/inner.h"
#include "solve/chance/roller.h"
#include "value/table.h"

void runner_init(Runner *runner, const Program *program, const Context *context, Guest *guest,
                 bool own_guest) {
    Machine *vm = vm_new(program, context, guest, own_guest);
    vm->roller = roller_new();
    vm->owns_roller = true;
    const size_t sweeps = program->question.sweeps.count;
    *runner = (Runner){vm,
                       {vm},
                       {program, vm->state.ints, vm->state.lists},
                       sweeps - (program->question.open && sweeps > 1),
                       mem_alloc(sweeps, sizeof(uint64_t)),
                       mem_alloc(sweeps, sizeof(uint64_t)),
                       mem_alloc(program->inners.count, sizeof(InnerRun *))};
}

void runner_free(Runner *runner) {
    for (size_t i = 0; i < runner->vm->program->inners.count; i++)
        inner_run_free(runner->inners[i]);
    mem_free((void *)runner->inners);
    solver_free(&runner->solver);
    vm_free(runner->vm);
    mem_free(runner->indexes);
    mem_free(runner->counts);
}

void runner_restart(Runner *runner, const Machine *outer, const Value *inputs, bool shares) {
    State *state = &runner->vm->state;
    runner->unit = 0;
    runner->begun = runner->ended = false;
    VEC_EACH (const Value, input, runner->vm->program->question.inputs) {
        const Register from = inputs++->at;
        if (!type_is_list(input->type)) {
            int_set(&state->ints[input->at], &outer->state.ints[from]);
        } else if (shares) {
            list_assign(&state->lists[input->at], outer->state.lists[from]);
        } else {
            list_release(&state->lists[input->at]);
            state->lists[input->at] = list_clone(outer->state.lists[from]);
        }
    }
}

bool runner_searches(const Runner *runner) {
    return runner->levels < runner->vm->program->question.sweeps.count;
}

/* Names only the bindings before `symbol`, since the rest have no value yet. */
static bool fail_before(Runner *runner, const Symbol *symbol) {
    Program view = *runner->vm->program;
    view.question.bound.count = 0;
    while (symbol && view.question.bound.items[view.question.bound.count++] != symbol)
        continue;
    return row_blame(&(Row){&view, runner->row.ints, runner->row.lists}, true, &runner->vm->fault);
}

bool runner_fail(Runner *runner) {
    const Program *program = runner->vm->program;
    const bool binding = runner->vm->state.pc >= program->question.row &&
                         runner->vm->state.pc < program->question.bindings_end;
    if (binding)
        return fail_before(runner, program->question.sweeps.count
                                       ? VEC_LAST(program->question.sweeps).symbol
                                       : NULL);
    return row_blame(&runner->row, true, &runner->vm->fault);
}

static uint64_t count_values(const Runner *runner, size_t level) {
    const Value source = runner->vm->program->question.sweeps.items[level].source;
    const List *values = runner->vm->state.lists[source.at];

    int64_t length = (int64_t)list_count(values);
    /* A range may be longer than its count can say. */
    if (length == COEFF_MAX && !int_get_wide(&values->items[RANGE_LENGTH], &length))
        return MOST_UNITS;
    return (uint64_t)length < MOST_UNITS ? (uint64_t)length : MOST_UNITS;
}

HOT void set_index(Runner *runner, size_t level, uint64_t index) {
    const Sweep *sweep = &runner->vm->program->question.sweeps.items[level];
    State *state = &runner->vm->state;
    const Register bound = sweep->symbol->value.at;
    const List *values = state->lists[sweep->source.at];
    runner->indexes[level] = index;
    if (type_is_table(sweep->source.type)) {
        table_row(values, (size_t)index, &state->lists[bound]);
    } else if (LIKELY(list_is_plain_range(values))) {
        int_add_count(&state->ints[bound], &values->items[RANGE_FIRST], index);
    } else if (values->is_range) {
        int_add_count(&state->ints[bound], INT(0), index);
        range_get(values, &state->ints[bound], &state->ints[bound]);
    } else {
        int_set(&state->ints[bound], &values->items[(size_t)index]);
    }
}

static bool find_values(Runner *runner, size_t level) {
    const Sweep *sweeps = runner->vm->program->question.sweeps.items;
    return (context_go_on(runner->vm->context, &runner->vm->fault) &&
            vm_enter(runner->vm, sweeps[level].entry) == EVENT_DONE) ||
           fail_before(runner, level ? sweeps[level - 1].symbol : NULL);
}

/* Goes to the first unit whose sweeps from `level` on start afresh; with `carry`, to the next unit
 * after the sweeps from `level` on have run out. */
static bool settle(Runner *runner, size_t level, bool carry) {
    while (carry || level < runner->levels) {
        if (carry && level == 0) {
            runner->ended = true;
            return true;
        }
        if (carry)
            level--;
        else if (find_values(runner, level))
            runner->counts[level] = count_values(runner, level);
        else
            return false;
        const uint64_t index = carry ? runner->indexes[level] + 1 : 0;
        carry = index >= runner->counts[level];
        if (!carry)
            set_index(runner, level++, index);
    }
    return true;
}

bool runner_seek(Runner *runner, uint64_t unit) {
    if (!runner->begun) {
        runner->begun = true;
        if (!settle(runner, 0, false))
            return false;
    }
    while (runner->unit < unit && !runner->ended) {
        const size_t last = runner->levels - 1;
        const uint64_t room = runner->levels ? runner->counts[last] - 1 - runner->indexes[last] : 0;
        if (unit - runner->unit <= room) {
            set_index(runner, last, runner->indexes[last] + (unit - runner->unit));
            runner->unit = unit;
            break;
        }
        runner->unit += room + 1;
        if (!settle(runner, runner->levels ? last : 0, true))
            return false;
    }
    return true;
}

bool runner_try(Runner *runner, uint64_t index) {
    if (index == 0 && !find_values(runner, runner->levels))
        return false;
    set_index(runner, runner->levels, index);
    return true;
}

static bool answer(Runner *runner) {
    const Machine *vm = runner->vm;
    return vm->program->code.items[vm->state.pc].opcode == OP_INQUIRE
               ? inner_run_answer(runner)
               : solver_answer(&runner->solver);
}

HOT Event run_entry(Runner *runner, uint32_t entry) {
    Event event = vm_enter(runner->vm, entry);
    while (event == EVENT_ASK)
        event = answer(runner) ? vm_run(runner->vm) : EVENT_FAULT;
    if (event == EVENT_FAULT)
        runner_fail(runner);
    return event;
}

RowResult runner_row_again(Runner *runner) {
    runner->vm->has_run = false;
    const Event event = run_entry(runner, runner->vm->program->question.row);
    return event == EVENT_DONE ? ROW_SHOWN : event == EVENT_REJECTED ? ROW_REJECTED : ROW_FAULT;
}

RowResult runner_row(Runner *runner) {
    const Register is_decimal = runner->vm->program->question.is_decimal;
    if (is_decimal != NO_REGISTER)
        runner->vm->state.ints[is_decimal] = 0;
    solver_next_row(&runner->solver);
    return runner_row_again(runner);
}

bool runner_finish_run(Runner *runner) {
    return run_entry(runner, runner->vm->program->question.finish) == EVENT_DONE;
}

bool runner_evaluate(Runner *runner, uint32_t entry) {
    if (runner_searches(runner) && !runner->ended && !runner_try(runner, 0))
        return false;
    runner->vm->only_binding = true;
    const bool bound = runner_row(runner) == ROW_SHOWN;
    runner->vm->only_binding = false;
    return bound && (entry == NO_ENTRY || run_entry(runner, entry) == EVENT_DONE);
}

bool runner_probe(Runner *runner) {
    runner->vm->has_run = false;
    return run_entry(runner, runner->vm->program->question.probe) == EVENT_DONE;
}
