/* Scoring the ends of a game for all its players, for the solvers that need no machine after that.
 */
#include "solve/game/game.h"

#include "base/parallel.h"

size_t game_chooser(const Game *game, uint32_t node) {
    if (game->graph.rolls.items[node] || game->scripted[node])
        return SIZE_MAX;
    return list_search(game->players, &game->graph.movers.items[node]);
}

/* A player who follows a script wants nothing. */
static bool score_end(Game *game, Explorer *explorer, Edge *edge) {
    FREED VEC(Ratio) terms = {0};
    for (size_t i = 0; i < list_count(game->players); i++) {
        const Small player = game->players->items[i];
        TupleId id = EMPTY_TUPLE;
        if (!game_is_scripted(game, &explorer->walker, player) &&
            !game_judge(game, explorer, player, &id))
            return false;
        const Tuple *score = tuples_get(game->tuples, id);
        for (size_t term = 0; term < game->width; term++)
            VEC_PUSH(terms, term < score->count ? score->terms[term] : RATIO_ZERO);
    }
    *edge = EDGE_END | tuples_of_ratios(game->tuples, terms.items, terms.count);
    return true;
}

static bool follow_script(Game *game, Explorer *explorer, uint32_t node) {
    const Walker *walker = &explorer->walker;
    size_t chosen = 0;
    if (walker_site(walker)->is_roll || !game_is_scripted(game, walker, walker_player(walker)))
        return true;
    if (!game_ask_script(game, explorer, &chosen))
        return false;
    game->best[node] = game->taken[node] =
        tuples_of_ints(game->tuples, &explorer->hints, INT((Small)chosen), 1);
    game->scripted[node] = true;
    return true;
}

static bool score_node(void *shared, unsigned thread, size_t index) {
    Game *game = shared;
    const uint32_t node = (uint32_t)index, count = paths_count(&game->graph.paths, node);
    Explorer *explorer = game->graph.explorers[thread];
    Walker *walker = &explorer->walker;
    Edge *edges = paths_edges(&game->graph.paths, node);
    bool is_needed = settings_use_lua(game->settings, game->vm->program);
    for (uint32_t i = 0; i < count; i++)
        is_needed |= !edge_is_node(edges[i]);
    if (!is_needed)
        return true;
    game_evaluator(game, thread)->failed_at = node;
    if (!context_go_on(walker->vm->context, &walker->vm->fault) ||
        !graph_load(&game->graph, explorer, node) || !follow_script(game, explorer, node))
        return false;
    walker_mark(walker, &explorer->bookmark);
    for (uint32_t i = 0; i < count; i++) {
        if (edge_is_node(edges[i]))
            continue;
        walker_return(walker, &explorer->bookmark);
        if (!walker_take(walker, i) || !score_end(game, explorer, &edges[i]))
            return false;
    }
    return true;
}

bool game_score_ends(Game *game) {
    Graph *graph = &game->graph;
    const size_t count = graph->paths.nodes.count;
    for (size_t node = 0; node < count; node++)
        if (!graph->rolls.items[node] && !list_contains(game->players, &graph->movers.items[node]))
            list_push(&game->players, &graph->movers.items[node]);
    list_sort(&game->players);
    game->best = mem_alloc(count, sizeof(TupleId));
    game->taken = mem_alloc(count, sizeof(TupleId));
    game->scripted = mem_alloc(count, sizeof(bool));
    /* Loading a node by its history would read the edges that other threads are writing. */
    const unsigned threads =
        graph_muster(graph, graph->exploration.by_history ? 0 : graph->paths.edges.count);
    for (unsigned thread = 0; thread < threads; thread++)
        game_evaluator(game, thread);
    unsigned failed = 0;
    return parallel_for(threads, count, score_node, game, &failed) ||
           graph_fail(graph, failed, game->evaluators[failed]->failed_at);
}
