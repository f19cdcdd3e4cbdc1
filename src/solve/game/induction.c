/* Backward induction: each view's best moves, given those of the views after it. */
#include "solve/game/game.h"

#include <stdio.h>

#include "base/parallel.h"
#include "solve/game/circuit_play.h"

static void clear_totals(Evaluator *evaluator, size_t count) {
    if (count > evaluator->totals_room) {
        ratios_free(evaluator->totals, evaluator->totals_room);
        evaluator->totals = ratios_new(count);
        evaluator->totals_room = count;
    }
    for (size_t i = 0; i < count; i++) {
        int_clear(&evaluator->totals[i].num);
        int_set_si(&evaluator->totals[i].den, 1);
    }
}

/* The nodes that the edges lead to lie all over memory, so they are all asked for at once. */
static void prefetch_successors(const Game *game, const Edge *edges, uint32_t count) {
    for (uint32_t i = 0; i < count && edge_is_node(edges[i]); i++) {
        __builtin_prefetch(&game->best[edges[i]]);
        __builtin_prefetch(paths_edges(&game->graph.paths, edges[i]));
    }
}

/* A run of options with one score is added once, at its start, and taken off again after its end.
 * The totals then hold the differences from one option to the next. */
static bool add_runs(Game *game, Explorer *explorer, uint32_t node, const Ratio *weight) {
    const Edge *edges = paths_edges(&game->graph.paths, node);
    const uint32_t count = paths_count(&game->graph.paths, node);
    Ratio *totals = game->evaluators[explorer->thread]->totals;
    uint32_t ended = 0;
    while (ended < count && !edge_is_node(edges[ended]))
        ended++;
    const TupleId *scores = ended < count ? circuit_play_scores(game, explorer, node) : edges;
    if (!scores)
        return false;
    SCOPED(Ratio) opposite = RATIO_ZERO;
    int_sub(&opposite.num, INT(0), &weight->num);
    int_set(&opposite.den, &weight->den);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && scores[i] == scores[i - 1])
            continue;
        if (i > 0)
            tuple_add_to(&totals[i * game->width],
                         tuples_get(game->tuples, scores[i - 1] & ~EDGE_END), &opposite);
        tuple_add_to(&totals[i * game->width], tuples_get(game->tuples, scores[i] & ~EDGE_END),
                     weight);
    }
    return context_go_on(game->vm->context, &explorer->walker.vm->fault);
}

/* `loaded` says whether the explorer is at the node already. */
static bool add_node(Game *game, Explorer *explorer, uint32_t node, bool loaded, Small player,
                     const Ratio *weight) {
    const Edge *edges = paths_edges(&game->graph.paths, node);
    Walker *walker = &explorer->walker;
    const uint32_t count = paths_count(&game->graph.paths, node);
    bool marked = false;
    prefetch_successors(game, edges, count);
    for (uint32_t i = 0; i < count; i++) {
        TupleId score = 0;
        if (!game_known_value(game, explorer->thread, edges[i], player, true, &score)) {
            if (marked)
                walker_return(walker, &explorer->bookmark);
            else if (loaded || graph_load(&game->graph, explorer, node))
                walker_mark(walker, &explorer->bookmark);
            else
                return false;
            marked = true;
            if (!walker_take(walker, i) || !game_value(game, explorer, player, &score))
                return false;
        }
        tuple_add_to(&game->evaluators[explorer->thread]->totals[i * game->width],
                     tuples_get(game->tuples, score), weight);
    }
    return context_go_on(walker->vm->context, &walker->vm->fault);
}

static void find_best(const Game *game, Evaluator *evaluator, size_t count) {
    const size_t compared = game_wants_compared(game);
    evaluator->best.count = 0;
    for (size_t i = 0; i < count; i++) {
        const int order =
            i == 0
                ? 0
                : scores_compare(&evaluator->totals[i * game->width],
                                 &evaluator->totals[(size_t)evaluator->best.items[0] * game->width],
                                 compared);
        if (order > 0)
            evaluator->best.count = 0;
        if (order >= 0)
            VEC_PUSH(evaluator->best, (Int)i);
    }
}

/* The nodes of a group lie far apart. This asks for the memory of one that is to come and of the
 * next, which it returns. */
HOT uint32_t look_ahead(const Game *game, const Layers *layers, const Ratio *weights,
                        uint32_t node) {
    const uint32_t next = layers_next(layers, node);
    __builtin_prefetch(paths_edges(&game->graph.paths, node));
    if (next != NO_NODE) {
        __builtin_prefetch(&game->graph.paths.nodes.items[next]);
        __builtin_prefetch(&layers->next[next]);
        __builtin_prefetch(weights ? &weights[next] : NULL);
    }
    return next;
}

bool game_weigh(Game *game, Explorer *explorer, const Layers *layers, uint32_t group,
                const Ratio *weights) {
    Evaluator *evaluator = game_evaluator(game, explorer->thread);
    const size_t count = paths_count(&game->graph.paths, group);
    const Small player = game->graph.movers.items[group];
    clear_totals(evaluator, count * game->width);
    uint32_t ahead = layers ? layers_next(layers, group) : NO_NODE;
    for (uint32_t node = group; node != NO_NODE;
         node = layers ? layers_next(layers, node) : NO_NODE) {
        const Ratio *weight = weights ? &weights[node] : &(const Ratio){1, 1};
        ahead = ahead == NO_NODE ? ahead : look_ahead(game, layers, weights, ahead);
        evaluator->failed_at = node;
        if (weight->num != 0 &&
            !(game->circuits ? add_runs(game, explorer, node, weight)
                             : add_node(game, explorer, node, node == group, player, weight)))
            return false;
    }
    for (size_t i = game->width; game->circuits && i < count * game->width; i++)
        ratio_add_product(&evaluator->totals[i], &evaluator->totals[i - game->width],
                          &(const Ratio){1, 1});
    find_best(game, evaluator, count);
    return true;
}

bool game_appraise_by_weights(Game *game, uint32_t node, Ratio *value) {
    const uint32_t group = game->graph.exploration.hidden ? game->graph.leaders.items[node] : node;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    if (!graph_load(&game->graph, explorer, group))
        return graph_fail(&game->graph, 0, group);
    /* A chooser who sees everything is in one history, however many others share its node. */
    const Ratio *weights =
        walker_is_in_the_dark(&explorer->walker, game->settings) ? game->weights : NULL;
    if (!game_weigh(game, explorer, &game->layers, group, weights))
        return graph_fail(&game->graph, 0, group);
    SCOPED(Ratio) total = RATIO_ZERO;
    for (node = group; weights && !game->sums_plays && node != NO_NODE;
         node = layers_next(&game->layers, node))
        fmpq_add(&total, &total, &game->weights[node]);
    for (size_t i = 0; i < paths_count(&game->graph.paths, group) * game->width; i++)
        fmpq_div(&value[i], &game->evaluators[0]->totals[i], total.num ? &total : &(Ratio){1, 1});
    return true;
}

typedef struct {
    Game *game;
    const uint32_t *groups;
} Layer;

static void settle(Game *game, const Layers *layers, uint32_t group, TupleId best, TupleId mix) {
    for (uint32_t node = group; node != NO_NODE;
         node = layers ? layers_next(layers, node) : NO_NODE) {
        game->best[node] = best;
        if (game->mixes)
            game->mixes[node] = mix;
    }
}

void game_set_best(Game *game, const Layers *layers, uint32_t group, TupleId best,
                   const Ratio *slip) {
    game->best[group] = best;
    settle(game, layers, group, best,
           game_mix_slips(game, group, game_picks_by_ties(game, group), slip));
}

static bool decide_group(void *shared, unsigned thread, size_t index) {
    const Layer *layer = shared;
    Game *game = layer->game;
    const uint32_t group = layer->groups[index];
    Explorer *explorer = game->graph.explorers[thread];
    Evaluator *evaluator = game_evaluator(game, thread);
    evaluator->failed_at = group;
    if (game->graph.rolls.items[group])
        return true;
    if (!game->circuits && !graph_load(&game->graph, explorer, group))
        return false;
    const Role *role =
        walker_role(&explorer->walker, game->settings, game->graph.movers.items[group]);
    TupleId best = EMPTY_TUPLE, mix = EMPTY_TUPLE;
    if (role->plays ? !game_ask_script(game, explorer, &best, &mix)
                    : !game_weigh(game, explorer, &game->layers, group, game->weights))
        return false;
    if (role->plays)
        settle(game, &game->layers, group, best, mix);
    else
        game_set_best(game, &game->layers, group,
                      tuples_of_ints(game->tuples, &explorer->hints, evaluator->best.items,
                                     evaluator->best.count),
                      &role->slip);
    return true;
}

void game_pass_weight(const Game *game, Ratio *weights, uint32_t node, const Picks *picks,
                      bool shared) {
    const Edge *edges = paths_edges(&game->graph.paths, node);
    for (size_t i = 0; i < picks->count; i++) {
        const Ratio share = shared ? picks_share(picks, i) : (Ratio){1, 1};
        if (edge_is_node(edges[picks_at(picks, i)]))
            ratio_add_product(&weights[edges[picks_at(picks, i)]], &weights[node], &share);
    }
}

static void pass_all_weight(const Game *game, uint32_t node) {
    const Picks options = graph_options(&game->graph, node);
    const Edge *edges = paths_edges(&game->graph.paths, node);
    for (size_t i = 0; i < options.count && edge_is_node(edges[i]); i++)
        __builtin_prefetch(&game->weights[edges[i]]);
    game_pass_weight(game, game->weights, node, &options, game->graph.rolls.items[node]);
}

void game_find_weights(Game *game) {
    game->weights = ratios_new(game->graph.paths.nodes.count);
    game->weights[0].num = 1;
    const Layers *layers = &game->layers;
    /* The last layer has nowhere to pass its weight. */
    const size_t passing = layers->ends.count > 1 ? layers->ends.items[layers->ends.count - 2] : 0;
    /* Memory is read fastest in the order of the nodes. */
    for (uint32_t node = 0; layers->follow_numbers && node < layers->groups.items[passing]; node++)
        pass_all_weight(game, node);
    for (size_t i = 0; !layers->follow_numbers && i < passing; i++)
        for (uint32_t node = layers->groups.items[i]; node != NO_NODE;
             node = layers_next(layers, node))
            pass_all_weight(game, node);
}

/* How many groups from `end` back, none before `start`, make a batch; and their edges. */
static size_t size_batch(const Game *game, size_t start, size_t end, size_t *edges) {
    enum { BATCH_EDGES = 1 << 20, LEAST_GROUPS = 32 };
    size_t count = 0;
    for (*edges = 0; end - count > start && (*edges < BATCH_EDGES || count < LEAST_GROUPS); count++)
        for (uint32_t node = game->layers.groups.items[end - count - 1]; node != NO_NODE;
             node = layers_next(&game->layers, node))
            *edges += paths_count(&game->graph.paths, node);
    return count;
}

static void tell_progress(const Game *game, size_t edges_done, size_t *told_at) {
    enum { EDGES_BETWEEN = 1 << 16 };
    if (!game->vm->context->progress.tell || edges_done < *told_at + EDGES_BETWEEN)
        return;
    char text[80];
    snprintf(text, sizeof text, "weighed %zu of %zu moves", edges_done,
             game->graph.paths.edges.count);
    game->vm->context->progress.tell(game->vm->context->progress.data, text);
    *told_at = edges_done;
}

bool game_decide_all(Game *game) {
    const Layers *layers = &game->layers;
    game->best = mem_resize(game->best, game->graph.paths.nodes.count, sizeof *game->best);
    if (game->settings->roles.count > 0)
        game->mixes = mem_alloc(game->graph.paths.nodes.count, sizeof *game->mixes);
    if (game->graph.exploration.hidden && game->graph.paths.nodes.count > 0)
        game_find_weights(game);
    size_t end = layers->groups.count, edges_done = 0, told_at = 0;
    for (size_t layer = layers->ends.count; layer-- > 0;) {
        const size_t start = layer ? layers->ends.items[layer - 1] : 0;
        while (end > start) {
            size_t edges = 0;
            const size_t count = size_batch(game, start, end, &edges);
            end -= count;
            unsigned failed = 0;
            if (!parallel_for(graph_muster(&game->graph, count > 1 ? edges : 0), count,
                              decide_group, &(Layer){game, layers->groups.items + end}, &failed))
                return graph_fail(&game->graph, failed, game->evaluators[failed]->failed_at);
            tell_progress(game, edges_done += edges, &told_at);
        }
    }
    return true;
}

static Attempt solve(Game *game) {
    return game_decide_all(game) ? ATTEMPT_SOLVED : ATTEMPT_FAILED;
}

static const char *why_not(const Game *game, GraphKind kind) {
    (void)game;
    return kind == GRAPH_ACYCLIC ? NULL : "a census needs finitely many plays";
}

Account game_account_of_views(const Game *game) {
    enum { FEW_VIEWS = 12 };
    const Graph *graph = &game->graph;
    size_t views = 0;
    for (size_t i = 0;
         graph->exploration.hidden && views <= FEW_VIEWS && i < game->layers.groups.count; i++)
        views += !graph->rolls.items[game->layers.groups.items[i]];
    return (Account){.title = "The strategies",
                     .views = game->layers.groups.items,
                     .view_count = views > 0 && views <= FEW_VIEWS ? game->layers.groups.count : 0,
                     .view_of = graph->leaders.items};
}

Account game_describe_beliefs(const Game *game) {
    Account account = game_account_of_views(game);
    account.remark =
        game->graph.exploration.hidden
            ? "It is assumed that each knows how the later moves will be made, and takes all "
              "unseen moves as equally likely."
            : "It is assumed that each player sees every move, and knows what the others want.";
    return account;
}

static Account describe_census(const Game *game) {
    (void)game;
    return (Account){
        .scores_are =
            "A score is the total of his first want over all the plays that fit what he sees.",
        .remark = "This is a census of plays, which models no rational player."};
}

const Method method_rational = {.describe = game_describe_beliefs,
                                .next = &method_depth_first,
                                .why_not = why_not,
                                .solve = solve,
                                .extends = true,
                                .picks = game_picks_by_ties,
                                .appraise = game_appraise_by_weights};

const Method method_census = {.sums_plays = true,
                              .variety = VARIES_BY_IDLE_TIES,
                              .why_not = why_not,
                              .solve = solve,
                              .extends = true,
                              .picks = game_picks_by_ties,
                              .appraise = game_appraise_by_weights,
                              .describe = describe_census};
