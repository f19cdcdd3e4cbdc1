/* Everything that a run of a program changes. */
#ifndef VM_STATE_H
#define VM_STATE_H

#include "compiler/bytecode/program.h"

typedef struct {
    Int *ints; /* the constants lie below index 0 */
    List **lists;
    People people;
    uint32_t pc;
} State;

/* A bank of integer registers, with the constants in place; and the release of both banks. */
Int *registers_new(const Program *program);
void registers_free(const Program *program, Int *ints, List **lists);

void state_init(State *state, const Program *program, const Context *context, Fault *fault);
void state_free(State *state, const Program *program);

HOT void state_pack_value(const State *state, Value value, Buffer *out) {
    if (type_is_list(value.type))
        list_pack(out, state->lists[value.at]);
    else
        int_pack(out, &state->ints[value.at]);
}

/* The rest are for a state that waits at a choice or a roll. They deal only in what a run writes,
 * and leave the params and the question's registers alone. */

HOT const Site *state_site(const State *state, const Program *program) {
    assert(program->code.items[state->pc].opcode == OP_CHOOSE);
    return &program->rule.sites.items[program->code.items[state->pc].c];
}

/* Rising and distinct, except at a roll. */
HOT List *state_options(const State *state, const Program *program) {
    return state->lists[program->code.items[state->pc].b];
}

/* Gives the strategy that chance has dealt a player, as a word or a recipe; or else -1. */
static inline void state_dealt(const State *state, const Program *program, Small player,
                               Int *word) {
    const List *dealt =
        program->rule.dealt == NO_REGISTER ? NULL : state->lists[program->rule.dealt];
    for (size_t i = 0; i < list_count(dealt); i += 2) {
        list_get(dealt, i, word);
        if (*word == player) {
            list_get(dealt, i + 1, word);
            return;
        }
    }
    int_set_si(word, -1);
}

void state_copy(State *to, State *from, const Program *program);
void state_pack(State *state, const Program *program, Buffer *out);
void state_unpack(State *state, const Program *program, const char **at);

/* The same for the registers and the people of any site, wherever the state is. */
void state_pack_part(State *state, const Site *site, Buffer *out);
void state_unpack_part(State *state, const Site *site, const char **at);

#endif
