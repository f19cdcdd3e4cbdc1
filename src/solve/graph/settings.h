/* The settings under which a game or a puzzle is played. */
#ifndef SOLVE_GRAPH_SETTINGS_H
#define SOLVE_GRAPH_SETTINGS_H

#include "vm/vm.h"

/* An index into the library's strategies, or this for the file's own `prefer`. */
enum { OWN_PREFERENCE = -1 };

typedef struct {
    Small player;
    int strategy;
} Casting;

typedef struct {
    Word ties, method;
    bool sees_all;
    bool rough; /* doubles may stand in for fractions */
    bool needs_whole_graph;
    bool needs_only_graph; /* and no moves */
    int everyone;
    VEC(Casting) cast;
    const List *after; /* borrowed from the machine; other threads may read it */
    Span after_span;
    uint64_t seed;
    uint64_t samples; /* how many plays estimate a measure; 0 if it is worked out */
} Settings;

/* Reads the settings from a machine whose params have their values. */
bool settings_read(Settings *settings, Machine *vm);
/* Fails if a setting of the question names a player whom the finished run did not seat. */
bool settings_check_players(Machine *vm);
void settings_free(Settings *settings);

static inline int strategy_of_word(Small word) {
    return word == WORD_DEFAULT ? OWN_PREFERENCE : (int)word - WORD_STRATEGIES;
}

/* Whether any player may have a Lua strategy. */
bool settings_use_lua(const Settings *settings, const Program *program);

/* It depends on the play so far only where strategies are dealt. */
HOT int settings_strategy(const Settings *settings, const Machine *vm, Small player) {
    if (vm->program->rule.dealt != NO_REGISTER && state_dealt(&vm->state, vm->program, player) >= 0)
        return strategy_of_word(state_dealt(&vm->state, vm->program, player));
    for (size_t i = 0; i < settings->cast.count; i++)
        if (settings->cast.items[i].player == player)
            return settings->cast.items[i].strategy;
    return settings->everyone;
}

#endif
