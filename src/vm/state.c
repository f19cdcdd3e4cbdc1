/* Making, copying and packing states. */
#include "vm/state.h"

Int *registers_new(const Program *program) {
    const size_t constants = program->constants.count;
    Int *ints =
        (Int *)mem_alloc(constants + (size_t)program->registers.ints + 1, sizeof(Int)) + constants;
    for (size_t i = 0; i < constants; i++)
        *(ints - 1 - i) = int_copy(&program->constants.items[i]);
    return ints;
}

void registers_free(const Program *program, Int *ints, List **lists) {
    Int *const first = ints - program->constants.count;
    for (Int *at = first; at < ints + program->registers.ints; at++)
        int_clear(at);
    for (Register at = 0; at < program->registers.lists; at++)
        list_release(&lists[at]);
    mem_free(first);
    mem_free(lists);
}

void state_init(State *state, const Program *program, const Context *context, Fault *fault) {
    state->ints = registers_new(program);
    state->lists = mem_alloc((size_t)program->registers.lists, sizeof(List *));
    state->pc = 0;
    people_init(&state->people, program->rule.storage.keeping, context, fault);
}

void state_free(State *state, const Program *program) {
    registers_free(program, state->ints, state->lists);
    people_free(&state->people);
}

void state_copy(State *to, State *from, const Program *program) {
    const Extent top = state_site(from, program)->top;
    to->pc = from->pc;
    for (Register at = program->rule_start.ints; at < top.ints; at++)
        int_set(&to->ints[at], &from->ints[at]);
    for (Register at = program->rule_start.lists; at < top.lists; at++)
        if (to->lists[at] != from->lists[at])
            list_overwrite(&to->lists[at], from->lists[at]);
    people_copy(&to->people, &from->people);
}

void state_pack(State *state, const Program *program, Buffer *out) {
    const Extent top = state_site(state, program)->top;
    buffer_pack(out, state->pc);
    for (Register at = program->rule_start.ints; at < top.ints; at++)
        int_pack(out, &state->ints[at]);
    for (Register at = program->rule_start.lists; at < top.lists; at++)
        list_pack(out, state->lists[at]);
    people_pack(&state->people, program->rule.seats ? PART_ALL : PART_ROUND, out);
}

void state_unpack(State *state, const Program *program, const char **at) {
    state->pc = (uint32_t)buffer_unpack(at);
    const Extent top = state_site(state, program)->top;
    for (Register i = program->rule_start.ints; i < top.ints; i++)
        int_unpack(at, &state->ints[i]);
    for (Register i = program->rule_start.lists; i < top.lists; i++)
        list_unpack(at, &state->lists[i]);
    if (program->rule.seats)
        people_unpack(&state->people, at);
    else
        int_unpack(at, people_round_counter(&state->people));
}
