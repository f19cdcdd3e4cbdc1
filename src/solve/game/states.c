/* Finding the graph of a game's states, with keys that hold all that its method and its strategies
 * need. */
#include "solve/game/game.h"

#include <stdio.h>

#include "solve/game/circuit_play.h"

/* Where a strategy could tell merged states apart, the graph goes no further, and is found again
 * with more of its levels kept exact. */
static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    Game *game = data;
    const Site *site = walker_site(&explorer->walker);
    if (depth < game->graph.exploration.exact_depth || site->is_roll ||
        !game_needs_exact(
            game,
            walker_strategy(&explorer->walker, game->settings, walker_player(&explorer->walker)),
            site))
        return true;
    uint32_t *wanted = &game_evaluator(game, explorer->thread)->wanted_depth;
    *wanted = *wanted > depth ? *wanted : depth + 1;
    picks->count = 0;
    return true;
}

/* The last mover is the one who is sure to want this score. */
static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    TupleId score = 0;
    if (!player || game_is_scripted(data, &explorer->walker, *player))
        return true;
    const bool ok = game_judge(data, explorer, *player, &score);
    *edge = EDGE_END | score;
    return ok;
}

static bool explore(Game *game, const Exploration *exploration) {
    layers_free(&game->layers);
    graph_free(&game->graph);
    return graph_explore(&game->graph, exploration, game->vm);
}

static bool is_cyclic(Game *game) {
    layers_find(&game->layers, &game->graph, false, 0);
    const bool cycles = game->layers.in_cycle != NO_NODE;
    layers_free(&game->layers);
    return cycles;
}

bool game_needs_tree(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    return game->model->perfect_recall &&
           ((rule->hides && !game->settings->sees_all) || rule->dealt != NO_REGISTER);
}

static Exploration plan_exploration(Game *game, bool shuns_trees) {
    const RuleCode *rule = &game->vm->program->rule;
    const LastWant *last_want = game->settings->last_want;
    const bool recalls = game->model->perfect_recall, thinks = settings_have_levels(game->settings),
               is_tree = !game->vm->context->shortcuts || game_needs_tree(game) ||
                         (last_want && (last_want->reads_moves || (!recalls && game_hides(game)))),
               by_history = is_tree || game_reads_moves(game);
    const bool is_whole =
        is_tree ||
        (by_history && (recalls || last_want || rule->simultaneous || rule->dealt != NO_REGISTER));
    return (Exploration){.keying = &game->keying,
                         .exact_depth = is_whole ? UNBOUNDED : game->exact_depth,
                         .by_history = by_history,
                         .symmetric = rule->symmetric && !recalls && !last_want,
                         .hidden = game_hides(game) && !recalls,
                         .settings = game->settings,
                         .secrets_apart = recalls,
                         .shuns_trees = shuns_trees,
                         .notes_movers = true,
                         .most_edges = game_needs_tree(game) ? LIMIT_TREE_NODES : 0,
                         .data = game,
                         .arrive = recalls ? NULL : arrive,
                         .keep = game->keeps ? game_keep : NULL,
                         .judge = recalls || thinks || last_want ? NULL : judge};
}

static void key_afresh(Game *game, bool sets_tallies_apart) {
    const Program *program = game->vm->program;
    const LastWant *last_want = game->settings->last_want;
    keying_free(&game->keying);
    keying_init(&game->keying, program,
                &(Demand){{program->rule.prefer, last_want ? last_want->entry : NO_ENTRY},
                          PART_WHO,
                          game->allowed.symbols});
    game->has_rewards = sets_tallies_apart;
    if (sets_tallies_apart)
        keying_set_tallies_apart(&game->keying);
}

static bool refuse_tally(const Game *game) {
    Fault *fault = &game->vm->fault;
    fault_set(fault, STATUS_ERROR, game->vm->program->rule.preferred_tally,
              "this game can go round for ever, so this tally has endlessly many values");
    return fault_help(fault, settings_use_lua(game->settings)
                                 ? "leave the Lua strategies out, or limit the rounds"
                                 : "prefer a sum of multiples of it, as in `prefer 4 * "
                                   "survives(me) - round`, or limit the rounds");
}

static bool refuse_size(const Game *game, const char *size) {
    Fault *fault = &game->vm->fault;
    fault_limit(fault, NULL, "this game is too large for an equilibrium: %s, and the limit is %d",
                size, LIMIT_TREE_NODES);
    return fault_help(fault, "give the players fewer moves, or play fewer rounds");
}

/* An estimate can be far too high, so it counts only where it is far over the limit. */
bool game_is_small_enough(const Game *game) {
    enum { MARGIN = 20 };
    const bool has_large_round = game->survey.round > LIMIT_TREE_NODES;
    char size[80];
    snprintf(size, sizeof size,
             has_large_round ? "one round can go in %.0f ways" : "its tree has about %.0e nodes",
             has_large_round ? game->survey.round : game->survey.tree);
    return !game->model->perfect_recall || game->settings->needs_only_graph ||
           (!has_large_round &&
            (!game_needs_tree(game) || game->survey.tree < (double)MARGIN * LIMIT_TREE_NODES)) ||
           refuse_size(game, size);
}

static bool explore_fully(Game *game, const Exploration *full) {
    char size[80];
    if (!game_is_small_enough(game))
        return false;
    Exploration exploration = *full;
    game->circuits = game->shuns_circuits ? NULL : circuit_play_new(game, full);
    exploration.expand = game->circuits ? circuit_play_expand : NULL;
    if (explore(game, &exploration)) {
        if (game->circuits)
            circuit_play_conclude(game);
        return true;
    }
    snprintf(size, sizeof size, "its tree has at least %zu nodes", game->graph.paths.edge_total);
    return game->graph.is_overgrown && refuse_size(game, size);
}

Attempt game_find_graph(Game *game, bool shuns_trees) {
    const RuleCode *rule = &game->vm->program->rule;
    const Exploration full = plan_exploration(game, shuns_trees),
                      plain = {.keying = &game->keying,
                               .secrets_apart = full.secrets_apart,
                               .notes_movers = true};
    const bool has_tally = rule->preferred_tally.source != NULL,
               may_set_apart = rule->prefers_sums && !settings_use_lua(game->settings) &&
                               !game->settings->last_want;
    /* A tree of plays has no cycle to find, only no end, and nor have states that hold a tally. A
     * game that cycles merges nobody. */
    const bool looks_first = rule->may_revisit && (full.by_history || full.symmetric || has_tally);
    key_afresh(game, looks_first && has_tally);
    if (looks_first && !explore(game, &plain))
        return ATTEMPT_FAILED;
    game->kind = looks_first && is_cyclic(game) ? GRAPH_CYCLIC : GRAPH_ACYCLIC;
    if (game->kind == GRAPH_CYCLIC && has_tally && !may_set_apart && !refuse_tally(game))
        return ATTEMPT_FAILED;
    if (game->kind == GRAPH_ACYCLIC) {
        if (has_tally)
            key_afresh(game, may_set_apart && full.secrets_apart && !full.by_history);
        if (!explore_fully(game, &full))
            return (game->shuns_circuits = game->circuits && game->circuits->has_trouble)
                       ? ATTEMPT_DECLINED
                       : ATTEMPT_FAILED;
        game->kind = game->graph.is_shunned                                 ? GRAPH_TREE_LIKE
                     : rule->may_revisit && !looks_first && is_cyclic(game) ? GRAPH_CYCLIC
                                                                            : GRAPH_ACYCLIC;
    }
    return game_widen_reading(game) ? ATTEMPT_DECLINED : ATTEMPT_SOLVED;
}
