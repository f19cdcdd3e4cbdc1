/* Players who think only so far ahead. One of level K plays as he would if all the others were of
 * level K - 1, and those of level 0 pick at random. So the game is solved once for each level and
 * each player, on the same graph, with settings that hold what he imagines. */
#include "solve/game/game.h"

typedef struct {
    Game *game;
    const Settings *real;
    Settings imagined; /* each role keeps its wants and loses its level; the last is the others' */
} Thinking;

static void imagine(Thinking *t) {
    t->imagined = *t->real;
    t->imagined.roles.items = NULL;
    t->imagined.roles.count = t->imagined.roles.room = 0;
    VEC_EACH (const Role, role, t->real->roles) {
        VEC_PUSH(t->imagined.roles, *role);
        VEC_LAST(t->imagined.roles).plays = role_wants_nothing(role);
        VEC_LAST(t->imagined.roles).level = 0;
    }
    VEC_PUSH(t->imagined.roles, (Role){.slip = {1, 1}, .plays = true});
    t->imagined.everyone = (int)t->real->roles.count;
    t->imagined.ignores_deals = true;
    t->imagined.equilibrium = 0;
}

static TupleId mix_at(const Game *game, uint32_t node) {
    const Picks picks = game_picks(game, node);
    SCOPED(Ratios) odds = ratios_of_zeros(paths_count(&game->graph.paths, node));
    for (size_t i = 0; i < picks.count; i++) {
        const Ratio share = picks_share(&picks, i);
        fmpq_set(&odds.items[picks_at(&picks, i)], &share);
    }
    return game_mix(game, &odds);
}

/* Fills in one player's part of a plan. */
static Attempt think_as(Thinking *t, Casting thinker, TupleId *plan) {
    Game *game = t->game;
    const Graph *graph = &game->graph;
    const Method *method = game->method;
    t->imagined.cast.items = &thinker;
    t->imagined.cast.count = 1;
    game->settings = &t->imagined;
    const Attempt outcome = method->solve(game);
    for (uint32_t node = 0; outcome == ATTEMPT_SOLVED && node < graph->paths.nodes.count; node++) {
        const uint32_t leader = graph->exploration.hidden ? graph->leaders.items[node] : node;
        if (!graph->rolls.items[node] && graph->movers.items[node] == thinker.player)
            plan[node] = leader < node ? plan[leader] : mix_at(game, node);
    }
    game_unsolve(game);
    game->settings = t->real;
    game->method = method;
    t->imagined.cast.items = NULL;
    return outcome;
}

/* Those who never have the strategy are left out, unless it is the file's own. */
static Attempt plan_for(Thinking *t, int strategy, TupleId *plan) {
    const Game *game = t->game;
    Attempt outcome = ATTEMPT_SOLVED;
    for (size_t i = 0; outcome == ATTEMPT_SOLVED && i < list_count(game->players); i++) {
        const Small player = game->players->items[i];
        if (strategy == OWN_PREFERENCE || game->vm->program->rule.dealt != NO_REGISTER ||
            settings_strategy(t->real, game->vm, player) == strategy)
            outcome = think_as(t, (Casting){player, strategy}, plan);
    }
    return outcome;
}

Attempt game_think(Game *game) {
    if (!settings_have_levels(game->settings))
        return ATTEMPT_SOLVED;
    const size_t roles = game->settings->roles.count, nodes = game->graph.paths.nodes.count;
    Thinking t = {game, game->settings};
    FREED TupleId *next = mem_alloc(nodes + 1, sizeof *next);
    uint32_t highest = 0;
    game->plans = mem_alloc(roles + 2, sizeof *game->plans);
    for (size_t i = 0; i <= roles; i++) {
        game->plans[i] = mem_alloc(nodes + 1, sizeof *next);
        highest = i < roles && t.real->roles.items[i].level > highest ? t.real->roles.items[i].level
                                                                      : highest;
    }
    imagine(&t);
    game_list_players(game);
    Attempt outcome = ATTEMPT_SOLVED;
    bool is_settled = false; /* the higher levels all play alike */
    for (uint32_t level = 1; outcome == ATTEMPT_SOLVED && level <= highest; level++) {
        for (size_t i = 0; outcome == ATTEMPT_SOLVED && i < roles; i++)
            if (t.real->roles.items[i].level == level)
                outcome = plan_for(&t, (int)i, game->plans[i]);
        if (outcome != ATTEMPT_SOLVED || level == highest || is_settled)
            continue;
        outcome = plan_for(&t, OWN_PREFERENCE, next);
        is_settled = memcmp(next, game->plans[roles], nodes * sizeof *next) == 0;
        memcpy(game->plans[roles], next, nodes * sizeof *next);
        VEC_LAST(t.imagined.roles) = (Role){.slip = RATIO_ZERO, .level = level, .plays = true};
    }
    VEC_FREE(t.imagined.roles);
    return outcome;
}
