/* Scoring a game for all its players, for the solvers that need no machine after that.
 *
 * Where the tallies that players prefer are left out of the keys, each edge is taken with them at
 * 0. What they then come to is the edge's reward, or is part of the scores of its end. */
#include "base/parallel.h"
#include "solve/game/game.h"

typedef struct {
    Game *game;
    Ratios slopes; /* by tally, player and want: what one more adds */
} Scoring;

size_t game_chooser(const Game *game, uint32_t node) {
    if (game->graph.rolls.items[node] ||
        settings_role(game->settings, game->strategies[node])->plays)
        return SIZE_MAX;
    return list_search(game->players, &game->graph.movers.items[node]);
}

static bool score_end(Game *game, Explorer *explorer, TupleId *scores) {
    const LastWant *last_want = game->settings->last_want;
    FREED VEC(Ratio) terms = {0};
    bool holds = false;
    if (last_want && !last_want->holds(last_want->data, &explorer->walker, &holds))
        return false;
    for (size_t i = 0; i < list_count(game->players); i++) {
        const Small player = game->players->items[i];
        TupleId id = EMPTY_TUPLE;
        if (!game_is_scripted(game, &explorer->walker, player) &&
            !game_judge(game, explorer, player, &id))
            return false;
        const Tuple *score = tuples_get(game->tuples, id);
        for (size_t term = 0; term < game->width; term++)
            VEC_PUSH(terms, term < score->count ? score->terms[term] : RATIO_ZERO);
        assert(terms.count > 0 && terms.items);
        VEC_LAST(terms).num = last_want ? holds : VEC_LAST(terms).num;
    }
    *scores = tuples_of_ratios(game->tuples, terms.items, terms.count);
    return true;
}

static const SiteKey *key_at(const Game *game, const Walker *walker) {
    return &game->keying.sites[walker_site(walker) - walker->vm->program->rule.sites.items];
}

static Int *tally_of(const Walker *walker, size_t index) {
    return state_tally(&walker->vm->state, walker->vm->program->rule.tallies.items[index]);
}

static TupleId find_reward(const Scoring *s, const Walker *walker) {
    const size_t width = list_count(s->game->players) * s->game->width;
    SCOPED(Ratios) reward = {0};
    VEC_EACH (const Register, index, key_at(s->game, walker)->tallies) {
        const Ratio amount = {*tally_of(walker, (size_t)*index), 1};
        if (amount.num != 0 && reward.count == 0)
            reward = ratios_of_zeros(width);
        for (size_t i = 0; amount.num != 0 && i < width; i++)
            ratio_add_product(&reward.items[i], &amount,
                              &s->slopes.items[(size_t)*index * width + i]);
    }
    return reward.count ? tuples_of_ratios(s->game->tuples, reward.items, reward.count)
                        : EMPTY_TUPLE;
}

/* They are the same at every end, and are found at the first; or if there is none, at the start. */
static bool find_slopes(Scoring *s) {
    Game *game = s->game;
    Graph *graph = &game->graph;
    Explorer *explorer = graph_explorer(graph, 0);
    uint32_t end = 1;
    while (end < graph->paths.edges.count && edge_is_node(graph->paths.edges.items[end]))
        end++;
    const bool has_end = end < graph->paths.edges.count;
    const uint32_t node = has_end ? graph_source(graph, end) : 0;
    TupleId before = EMPTY_TUPLE, after = EMPTY_TUPLE;
    bool ok = graph_load(graph, explorer, node) &&
              (!has_end ||
               walker_take(&explorer->walker, end - graph->paths.nodes.items[node].first_edge)) &&
              score_end(game, explorer, &before);
    for (size_t index = 0; ok && index < game->vm->program->rule.tallies.count;
         index++, before = after) {
        int_add(tally_of(&explorer->walker, index), tally_of(&explorer->walker, index), INT(1));
        ok = score_end(game, explorer, &after);
        for (size_t i = 0; ok && i < tuples_get(game->tuples, after)->count; i++) {
            ratios_push(&s->slopes, &tuples_get(game->tuples, after)->terms[i]);
            fmpq_sub(&VEC_LAST(s->slopes), &VEC_LAST(s->slopes),
                     &tuples_get(game->tuples, before)->terms[i]);
        }
    }
    if (!ok || !walker_start(&explorer->walker))
        return graph_fail(graph, 0, node);
    game->rewards = mem_alloc(graph->paths.edges.count, sizeof(TupleId));
    game->rewards[0] = find_reward(s, &explorer->walker);
    return true;
}

static bool cast_node(Game *game, Explorer *explorer, uint32_t node) {
    const Walker *walker = &explorer->walker;
    if (walker_site(walker)->is_roll)
        return true;
    game->strategies[node] = walker_strategy(walker, game->settings, walker_player(walker));
    if (!settings_role(game->settings, game->strategies[node])->plays)
        return true;
    const bool ok = game_ask_script(game, explorer, &game->best[node], &game->mixes[node]);
    game->taken[node] = game->best[node];
    return ok;
}

static bool score_node(void *shared, unsigned thread, size_t index) {
    const Scoring *s = shared;
    Game *game = s->game;
    const uint32_t node = (uint32_t)index, count = paths_count(&game->graph.paths, node),
                   first = game->graph.paths.nodes.items[node].first_edge;
    Explorer *explorer = game->graph.explorers[thread];
    Walker *walker = &explorer->walker;
    Edge *edges = paths_edges(&game->graph.paths, node);
    bool is_needed = game->settings->roles.count > 0 || game->rewards;
    for (uint32_t i = 0; i < count; i++)
        is_needed |= !edge_is_node(edges[i]);
    game->strategies[node] = OWN_PREFERENCE;
    if (!is_needed)
        return true;
    game_evaluator(game, thread)->failed_at = node;
    if (!context_go_on(walker->vm->context, &walker->vm->fault) ||
        !graph_load(&game->graph, explorer, node) || !cast_node(game, explorer, node))
        return false;
    VEC_EACH (const Register, tally, key_at(game, walker)->tallies)
        int_clear(tally_of(walker, (size_t)*tally));
    walker_mark(walker, &explorer->bookmark);
    for (uint32_t i = 0; i < count; i++) {
        TupleId scores = EMPTY_TUPLE;
        if (edge_is_node(edges[i]) && !game->rewards)
            continue;
        walker_return(walker, &explorer->bookmark);
        if (!walker_take(walker, i) ||
            (!edge_is_node(edges[i]) && !score_end(game, explorer, &scores)))
            return false;
        if (edge_is_node(edges[i]))
            game->rewards[first + i] = find_reward(s, walker);
        else
            edges[i] = EDGE_END | scores;
    }
    return true;
}

void game_list_players(Game *game) {
    const Graph *graph = &game->graph;
    for (size_t node = 0; node < graph->movers.count; node++)
        if (!graph->rolls.items[node] && !list_contains(game->players, &graph->movers.items[node]))
            list_push(&game->players, &graph->movers.items[node]);
    list_sort(&game->players);
}

bool game_score_ends(Game *game) {
    Graph *graph = &game->graph;
    const size_t count = graph->paths.nodes.count;
    if (game->strategies)
        return true;
    game_list_players(game);
    game->best = mem_alloc(count, sizeof(TupleId));
    game->taken = mem_alloc(count, sizeof(TupleId));
    game->mixes = mem_alloc(count, sizeof(TupleId));
    game->strategies = mem_alloc(count, sizeof(int));
    /* Loading a node by its history would read the edges that other threads are writing. */
    const unsigned threads =
        graph_muster(graph, graph->exploration.by_history ? 0 : graph->paths.edges.count);
    for (unsigned thread = 0; thread < threads; thread++)
        game_evaluator(game, thread);
    Scoring s = {game};
    unsigned failed = 0;
    const bool ok = (!game->has_rewards || count == 0 || find_slopes(&s)) &&
                    (parallel_for(threads, count, score_node, &s, &failed) ||
                     graph_fail(graph, failed, game->evaluators[failed]->failed_at));
    Ratios_release(&s.slopes);
    return ok && (game->kind != GRAPH_CYCLIC || game_score_endless(game));
}
