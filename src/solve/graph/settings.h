/* The settings under which a game or a puzzle is played. */
#ifndef SOLVE_GRAPH_SETTINGS_H
#define SOLVE_GRAPH_SETTINGS_H

#include "solve/graph/role.h"
#include "vm/vm.h"

/* A strategy is an index into the roles, or this for the file's own `prefer`. */
enum { OWN_PREFERENCE = -1 };

typedef struct {
    Small player;
    int strategy;
} Casting;

typedef struct {
    Word ties, method;  /* the second is WORD_DEFAULT if none is stated */
    size_t equilibrium; /* which one, from 0 */
    bool lists_all;     /* every equilibrium is wanted, however long that takes */
    bool sees_all;
    bool rough; /* doubles may stand in for fractions */
    bool needs_whole_graph;
    bool needs_only_graph;            /* and no moves */
    const struct LastWant *last_want; /* or NULL */
    VEC(Role) roles;
    bool ignores_deals;
    int everyone;
    VEC(Casting) cast; /* the first for a player counts */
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

/* It depends on the play so far only where strategies are dealt. */
HOT const Role *settings_role(const Settings *settings, int strategy) {
    static const Role own = {.slip = {0, 1}};
    return strategy == OWN_PREFERENCE ? &own : &settings->roles.items[strategy];
}

/* Whether any player may have a Lua strategy; and whether any may have a level. */
bool settings_use_lua(const Settings *settings);
bool settings_have_levels(const Settings *settings);

/* Returns whether the player has been dealt a strategy, and if so gives it. */
bool settings_find_dealt(const Settings *settings, const Machine *vm, Small player, int *strategy);

/* It depends on the play so far only where strategies are dealt. */
HOT int settings_strategy(const Settings *settings, const Machine *vm, Small player) {
    int dealt = OWN_PREFERENCE;
    if (vm->program->rule.dealt != NO_REGISTER && settings_find_dealt(settings, vm, player, &dealt))
        return dealt;
    for (size_t i = 0; i < settings->cast.count; i++)
        if (settings->cast.items[i].player == player)
            return settings->cast.items[i].strategy;
    return settings->everyone;
}

#endif
