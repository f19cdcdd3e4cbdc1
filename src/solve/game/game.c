/* Solving a game: trying each method in turn, and starting again when a strategy outgrows the keys.
 */
#include "solve/game/game.h"

#include "solve/game/circuit_play.h"
#include "solve/graph/faults.h"

void game_unsolve(Game *game) {
    if (game->solution)
        game->method->free(game->solution);
    game_forget_values(game);
    ratios_free(game->weights, game->graph.paths.nodes.count);
    void *const arrays[] = {game->best, game->mixes, game->taken, game->rewards, game->strategies};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    game->best = game->mixes = game->taken = game->rewards = NULL;
    game->solution = NULL;
    game->weights = NULL;
    game->strategies = NULL;
    game->ties_known = (Ties){0};
}

static void discard_attempt(Game *game) {
    game_unsolve(game);
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        if (game->evaluators[thread])
            evaluator_free(game, game->evaluators[thread]);
        game->evaluators[thread] = NULL;
    }
    for (TupleId **plan = game->plans; plan && *plan; plan++)
        mem_free(*plan);
    mem_free((void *)game->plans);
    game->plans = NULL;
    game->method = NULL;
    list_release(&game->players);
    layers_free(&game->layers);
    graph_free(&game->graph);
    circuit_play_free(game->circuits);
    game->circuits = NULL;
    keying_free(&game->keying);
}

void game_free(Game *game) {
    discard_attempt(game);
    reading_free(&game->allowed);
    *game = (Game){0};
}

bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all) {
    const Graph *graph = &game->graph;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    *moves = false;
    *sees_all = true;
    if (game->kind == GRAPH_TREE_LIKE) {
        *moves = list_contains(game->players, &player);
        return true;
    }
    const Program *program = game->vm->program;
    const bool hides =
        (program->rule.hides && !game->settings->sees_all) || program->rule.simultaneous;
    for (uint32_t node = 0; node < graph->paths.nodes.count && *sees_all && (hides || !*moves);
         node++) {
        if (graph->rolls.items[node] ||
            (graph->exploration.hidden && graph->leaders.items[node] != node))
            continue;
        if (!graph_load(graph, explorer, node))
            return graph_fail(&game->graph, 0, node);
        if (walker_player(&explorer->walker) != player)
            continue;
        *moves = true;
        *sees_all = !walker_has_view(&explorer->walker, game->settings) &&
                    walker_site(&explorer->walker)->secret == NO_REGISTER;
    }
    return true;
}

bool game_hides(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    return (rule->hides && !game->settings->sees_all) || rule->simultaneous ||
           rule->dealt != NO_REGISTER;
}

/* The first of the chain that can solve such a graph. If none can, `*why_not` is the reason of the
 * last. */
static const Method *find_method(const Game *game, GraphKind kind, const char **why_not) {
    const Method *method = game->model;
    while (method && (*why_not = method->why_not(game, kind)) != NULL)
        method = method->next;
    return method;
}

/* Without a reason, it is the views that come round, and not the states. */
static bool refuse_cycle(Game *game, const char *why_not) {
    const uint32_t node = game->layers.in_cycle;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    Fault *fault = &explorer->walker.vm->fault;
    graph_load(&game->graph, explorer, node);
    const Span span = walker_site(&explorer->walker)->span;
    if (!why_not) {
        fault_set(
            fault, STATUS_ERROR, span,
            "what is seen here can come round again, so there is no last choice to solve first");
        fault_help(fault,
                   "list something after `seeing` that tells the occasions apart, such as `round`");
    } else {
        fault_set(fault, STATUS_ERROR, span, "this game can go round for ever");
        fault_help(fault, "limit the rounds, as in `repeat 10 times`: %s", why_not);
    }
    return graph_fail(&game->graph, 0, node);
}

/* The keys can hold what is kept only if every move is made in the loop that gives the turns. */
static bool may_keep(const Game *game) {
    const Program *program = game->vm->program;
    bool keeps = false;
    VEC_EACH (const Role, role, game->settings->roles)
        keeps |= role->keeps;
    VEC_EACH (const Site, site, program->rule.sites)
        keeps &= site->turn >= 0 && site->turn != NO_REGISTER;
    return keeps && program->rule.symmetric && !program->rule.may_revisit &&
           !game->model->perfect_recall && program->rule.dealt == NO_REGISTER &&
           !game->settings->last_want;
}

static Attempt attempt(Game *game, bool shuns_trees) {
    const Attempt found = game_find_graph(game, shuns_trees);
    if (found != ATTEMPT_SOLVED)
        return found;
    const char *why_not = NULL;
    game->method = find_method(game, game->kind, &why_not);
    assert(game->method || game->kind == GRAPH_CYCLIC);
    if (game->kind == GRAPH_ACYCLIC)
        layers_find(&game->layers, &game->graph, true, 0);
    if (!game->method || (game->kind == GRAPH_ACYCLIC && game->layers.in_cycle != NO_NODE)) {
        refuse_cycle(game, why_not);
        return ATTEMPT_PASSED_ON;
    }
    graph_guide_explorers(&game->graph);
    const Settings *settings = game->settings;
    const Attempt thought =
        settings->needs_only_graph && !settings->last_want ? ATTEMPT_SOLVED : game_think(game);
    return thought != ATTEMPT_SOLVED || settings->needs_only_graph ? thought
                                                                   : game->method->solve(game);
}

bool game_is_reopenable(const Game *game) {
    if (!game->vm || !game->method)
        return false;
    const Program *program = game->vm->program;
    return game->method->extends && !game->circuits && !game->keys_hide_faults &&
           !program->rule.hides && !game_hides(game) && game->settings->roles.count == 0 &&
           !program->rule.preferred_tally.source &&
           !(program->rule.symmetric && program->rule.may_revisit);
}

/* The states of earlier rows are let go once they are many, unless the rows have most in common. */
bool game_reopen(Game *game) {
    enum { MANY_NODES = 1 << 18, LITTLE_SHARE = 64 };
    const size_t known = game->graph.paths.nodes.count;
    if (!game_is_reopenable(game) || (known > MANY_NODES && game->first_new > 0 &&
                                      known - game->first_new > known / LITTLE_SHARE))
        return false;
    game->first_new = known;
    if (!graph_reopen(&game->graph) || game->graph.is_shunned)
        return false;
    layers_free(&game->layers);
    layers_find(&game->layers, &game->graph, false, (uint32_t)known);
    return game->layers.in_cycle == NO_NODE && game->method->solve(game) == ATTEMPT_SOLVED;
}

bool game_decide_again(Game *game) {
    if (!game_is_reopenable(game) || game->first_new > 0)
        return false;
    game_unsolve(game);
    game->ties_go_last = game->settings->ties == WORD_LARGEST;
    return game->method->solve(game) == ATTEMPT_SOLVED;
}

static size_t most_wants(const Program *program, const Settings *settings) {
    const size_t count = program->rule.wants;
    return (settings_use_lua(settings) && count < MOST_WANTS ? MOST_WANTS : count) +
           (settings->last_want != NULL);
}

#define METHOD_ROW(name) [WORD_##name] = &method_##name,

static const Method *first_method(const Game *game) {
    static const Method *const stated[] = {METHODS(METHOD_ROW)};
    const Settings *settings = game->settings;
    /* The graph alone is wanted for its views, which hold all that a player recalls. */
    if (settings->needs_only_graph &&
        (settings->method == WORD_DEFAULT ? game_hides(game)
                                          : settings->method == WORD_equilibrium))
        return &method_mixing;
    return settings->method != WORD_DEFAULT ? stated[settings->method]
           : game_hides(game)               ? &method_team_if_agreed
                                            : &method_rational;
}

/* The first time that any method fits, the game is searched for faults that keys would hide. */
static Attempt solve_by_model(Game *game, bool *is_searched) {
    Machine *vm = game->vm;
    reading_init(&game->allowed, game);
    if (vm->guest)
        vm->guest->strategies->forget(vm->guest);
    game->keeps = may_keep(game);
    game_sound_out(game);
    if (game->model->fits && !game->model->fits(game))
        return ATTEMPT_PASSED_ON;
    game->keys_hide_faults = keys_may_hide_faults(
        vm->program, &(Demand){{vm->program->rule.prefer, NO_ENTRY}, PART_WHO});
    if (game->keys_hide_faults && !*is_searched && !game_needs_tree(game) &&
        (*is_searched = true) &&
        (!game_is_small_enough(game) ||
         !graph_find_faults(vm, &(Exploration){.symmetric = vm->program->rule.symmetric})))
        return ATTEMPT_FAILED;
    /* Each new attempt has wider keys or one method fewer, so they come to an end. */
    for (bool shuns_trees = find_method(game, GRAPH_TREE_LIKE, &(const char *){NULL});;) {
        discard_attempt(game);
        const Attempt outcome = attempt(game, shuns_trees);
        if (outcome == ATTEMPT_SOLVED || (outcome != ATTEMPT_DECLINED && !game_widen_reading(game)))
            return outcome;
        shuns_trees &= game->kind != GRAPH_TREE_LIKE;
    }
}

bool game_solve(Game *game, Machine *vm, const Settings *settings, Tuples *tuples) {
    const Game fresh = {vm, settings, tuples, .width = most_wants(vm->program, settings),
                        .ties_go_last = settings->ties == WORD_LARGEST};
    *game = fresh;
    Attempt outcome = ATTEMPT_PASSED_ON;
    bool is_searched = false;
    for (const Method *model = first_method(game); model && outcome == ATTEMPT_PASSED_ON;
         model = model->otherwise) {
        game_free(game);
        *game = fresh;
        game->model = model;
        game->sums_plays = model->sums_plays;
        outcome = solve_by_model(game, &is_searched);
    }
    const bool finds_none = outcome == ATTEMPT_PASSED_ON ||
                            (outcome == ATTEMPT_FAILED && vm->fault.status == STATUS_LIMIT);
    if (finds_none && settings->method == WORD_DEFAULT && game_hides(game) &&
        game->kind != GRAPH_CYCLIC)
        fault_note(&vm->fault,
                   "`method = rational` gives the model of belief, which needs no equilibrium");
    return outcome == ATTEMPT_SOLVED;
}
