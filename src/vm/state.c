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
    const Extent base = state_site(from, program)->base, top = state_site(from, program)->top;
    to->pc = from->pc;
    for (Register at = base.ints; at < top.ints; at++)
        int_set(&to->ints[at], &from->ints[at]);
    for (Register at = base.lists; at < top.lists; at++)
        if (to->lists[at] != from->lists[at])
            list_overwrite(&to->lists[at], from->lists[at]);
    people_copy(&to->people, &from->people);
}

void state_pack(State *state, const Program *program, Buffer *out) {
    const Site *site = state_site(state, program);
    buffer_pack(out, state->pc);
    state_pack_part(state, site, out);
}

void state_pack_part(State *state, const Site *site, Buffer *out) {
    for (Register at = site->base.ints; at < site->top.ints; at++)
        int_pack(out, &state->ints[at]);
    for (Register at = site->base.lists; at < site->top.lists; at++)
        list_pack(out, state->lists[at]);
    people_pack(&state->people, site->seats ? PART_ALL : PART_ROUND, out);
}

void state_unpack(State *state, const Program *program, const char **at) {
    state->pc = (uint32_t)buffer_unpack(at);
    state_unpack_part(state, state_site(state, program), at);
}

void state_unpack_part(State *state, const Site *site, const char **at) {
    for (Register i = site->base.ints; i < site->top.ints; i++)
        int_unpack(at, &state->ints[i]);
    for (Register i = site->base.lists; i < site->top.lists; i++)
        list_unpack(at, &state->lists[i]);
    if (site->seats)
        people_unpack(&state->people, at);
    else
        int_unpack(at, people_round_counter(&state->people));
}
