/* The settings under which a game or a puzzle is played. */
#ifndef SOLVE_TERMS_H
#define SOLVE_TERMS_H

#include "vm/vm.h"

/* An index into the library's strategies, or this for the file's own `prefer`. */
enum { OWN_PREFERENCE = -1 };

typedef struct {
    Small player;
    int strategy;
} Casting;

typedef struct {
    Word ties;
    bool sees_all, census, equilibrium;
    bool rough; /* doubles may stand in for fractions */
    bool needs_whole_graph;
    bool needs_only_graph; /* and no moves */
    int everyone;
    VEC(Casting) cast;
    const List *after; /* borrowed from the machine; other threads may read it */
    Span after_span;
    uint64_t seed;
} Terms;

/* Reads the settings from a machine whose params have their values. */
bool terms_read(Terms *terms, Machine *vm);
/* Fails if a setting of the question names a player whom the finished run did not seat. */
bool terms_check_players(Machine *vm);
void terms_free(Terms *terms);

static inline int strategy_of_word(Small word) {
    return word == WORD_DEFAULT ? OWN_PREFERENCE : (int)word - WORD_STRATEGIES;
}

/* Whether any player may have a Lua strategy. */
bool terms_use_lua(const Terms *terms, const Program *program);

/* It depends on the play so far only where strategies are dealt. */
HOT int terms_strategy(const Terms *terms, const Machine *vm, Small player) {
    if (vm->program->rule.dealt != NO_REGISTER && state_dealt(&vm->state, vm->program, player) >= 0)
        return strategy_of_word(state_dealt(&vm->state, vm->program, player));
    for (size_t i = 0; i < terms->cast.count; i++)
        if (terms->cast.items[i].player == player)
            return terms->cast.items[i].strategy;
    return terms->everyone;
}

#endif
