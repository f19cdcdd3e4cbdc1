/* Noting the pattern of a steady loop body, and running it in laps. */
#include "vm/execute.h"

/* For a few people the plain loop is as fast. */
enum { FEW_PEOPLE = 8, MOST_EFFORT = 1 << 16 };

bool lap_recorder_begin(Machine *vm, const Instruction *op) {
    LapRecorder *recorder = &vm->recorder;
    recorder->active = int_less(INT(vm->audience.step ? vm->audience.few : FEW_PEOPLE),
                                people_alive(&vm->state.people));
    recorder->fallback = (uint32_t)op->c;
    recorder->depth = vm->calls.frames.count;
    recorder->effort = recorder->offsets.count = 0;
    recorder->passed = 0;
    return recorder->active;
}

static bool give_up(Machine *vm) {
    vm->fault.status = STATUS_ERROR;
    return false;
}

bool lap_recorder_may_go_on(Machine *vm) {
    return !vm->recorder.active || ++vm->recorder.effort <= MOST_EFFORT || give_up(vm);
}

bool lap_recorder_note(Machine *vm, const Instruction *op) {
    LapRecorder *recorder = &vm->recorder;
    Small steps = 1;
    if (op->opcode == OP_NOTE_REMOVE)
        VEC_PUSH(recorder->offsets, recorder->passed);
    else if (int_is_small(vm->state.ints[op->a]))
        steps = vm->state.ints[op->a] - op->variant;
    else
        return give_up(vm);
    recorder->passed += steps;
    return steps >= 0 && recorder->passed < COEFF_MAX ? lap_recorder_may_go_on(vm) : give_up(vm);
}

/* The whole passes that leave someone in and that the floor does not cut short. */
static void passes_above(const People *people, const Pattern *pattern, const Int *floor,
                         Int *passes) {
    const bool ends_with_removal = pattern_gap(pattern, pattern->size) == 0;
    if (int_less(floor, INT(1)))
        int_sub(passes, people_alive(people), INT(1));
    else
        int_sub(passes, people_alive(people), floor);
    if (!ends_with_removal)
        int_sub(passes, passes, INT(1));
    if (pattern->size > 1)
        int_div(passes, passes, INT((Small)pattern->size));
}

bool lap_recorder_perform(Machine *vm, const Instruction *op) {
    Int *const ints = vm->state.ints;
    People *people = &vm->state.people;
    LapRecorder *recorder = &vm->recorder;
    const Pattern pattern = {recorder->passed, recorder->offsets.items, recorder->offsets.count};
    recorder->active = false;
    if (pattern.size == 0)
        return true;
    SCOPED(Int) passes = 0, allowed = int_copy(A);
    if (op->opcode == OP_LAPS) {
        int_sub(&allowed, people_alive(people), A);
        if (pattern.size > 1)
            int_div_up(&allowed, &allowed, INT((Small)pattern.size));
    }
    passes_above(people, &pattern, C, &passes);
    int_cap(&passes, &allowed);
    bool ok = true;
    if (int_less(INT(0), &passes)) {
        ok = people_run_laps(people, &pattern, &passes, op->variant & LAPS_ARE_ROUNDS,
                             op->variant & LAPS_ONE_AT_A_TIME);
        if (op->opcode == OP_LAPS_TIMES)
            int_sub(A, A, &passes);
    }
    return ok;
}
