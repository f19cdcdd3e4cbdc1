/* Whether something can hold at the end of a game, over every way of breaking its ties.
 *
 * An outcome is every player's score, with one more want: whether the thing has a chance. Where the
 * chooser knows where he is, backward induction gives each node a set of outcomes: that of one
 * option is possible if he likes it at least as much as the worst of each other option.
 *
 * A tie at a view that spans several nodes is broken alike in all of them. So the ways to break
 * those, and the ties after them, are gone through one by one: a few at random, and then all. */
#include <inttypes.h>

#include "base/random.h"
#include "solve/measure/measuring.h"
#include "solve/puzzle/puzzle.h"

enum { RANDOM_TRIES = 200, STEPS_A_STATE = 2 };

typedef VEC(TupleId) Outcomes;

/* One way to break a tie, among those that differ. */
typedef struct {
    uint32_t at; /* the group's place in the layers */
    size_t way, ways;
} Tie;

typedef struct {
    Game game;
    size_t size;        /* of an outcome */
    Outcomes *outcomes; /* by node */
    bool *is_tangled;   /* by node: it lies at or after a view of several nodes */
    VEC(Tie) ties;
    size_t ties_met;
    uint64_t random;
    bool is_random; /* otherwise the ways are taken in order */
    uint64_t steps;
} Possibility;

static bool go_on(Possibility *p) {
    Machine *vm = p->game.vm;
    return p->steps / STEPS_A_STATE < vm->context->limits.states
               ? context_go_on(vm->context, &vm->fault)
               : fault_limit(
                     &vm->fault, control_name(vm->context, CONTROL_MAX_STATES),
                     "there are too many ways to break the ties: the search has passed %" PRIu64
                     " steps",
                     p->steps);
}

static Outcomes outcomes_of(const Possibility *p, uint32_t node, size_t option, TupleId *room) {
    const Edge edge = paths_edges(&p->game.graph.paths, node)[option];
    *room = edge & ~EDGE_END;
    return edge_is_node(edge) ? p->outcomes[edge] : (Outcomes){room, 1};
}

static int compare_for(const Possibility *p, size_t player, TupleId a, TupleId b) {
    const size_t width = p->game.width;
    return scores_compare(&tuples_get(p->game.tuples, a)->terms[player * width],
                          &tuples_get(p->game.tuples, b)->terms[player * width], width - 1);
}

static int by_number(const void *a, const void *b) {
    return (*(const TupleId *)a > *(const TupleId *)b) -
           (*(const TupleId *)a < *(const TupleId *)b);
}

static void make_set(Outcomes *set) {
    size_t kept = 0;
    if (set->count > 1)
        qsort(set->items, set->count, sizeof *set->items, by_number);
    VEC_EACH (const TupleId, outcome, *set)
        if (kept == 0 || set->items[kept - 1] != *outcome)
            set->items[kept++] = *outcome;
    set->count = kept;
}

static TupleId add_share(Possibility *p, TupleId total, TupleId part, const Ratio *share) {
    SCOPED(Ratios) sum = ratios_of_zeros(p->size);
    tuple_add_to(sum.items, tuples_get(p->game.tuples, total), &(Ratio){1, 1});
    tuple_add_to(sum.items, tuples_get(p->game.tuples, part), share);
    for (size_t i = p->game.width - 1; i < p->size; i += p->game.width)
        fmpq_set_si(&sum.items[i], sum.items[i].num != 0, 1);
    p->steps += p->size;
    return tuples_of_ratios(p->game.tuples, sum.items, sum.count);
}

/* What a chooser who errs intends: an option, and its outcome, which no other's is better than. */
typedef struct {
    size_t player, option;
    TupleId outcome;
} Intent;

/* Adds every mean of one outcome from each pick. */
static bool add_means(Possibility *p, uint32_t node, const Picks *picks, const Intent *intent) {
    FREED Outcomes sums = {0}, next = {0};
    VEC_PUSH(sums, EMPTY_TUPLE);
    for (size_t i = 0; i < picks->count; i++) {
        TupleId room = EMPTY_TUPLE;
        const Outcomes parts = outcomes_of(p, node, picks_at(picks, i), &room);
        const Ratio share = picks_share(picks, i);
        next.count = 0;
        VEC_EACH (const TupleId, part, parts) {
            if (intent && (intent->option == picks_at(picks, i)
                               ? *part != intent->outcome
                               : compare_for(p, intent->player, *part, intent->outcome) > 0))
                continue;
            VEC_EACH (const TupleId, sum, sums)
                VEC_PUSH(next, picks->count == 1 ? *part : add_share(p, *sum, *part, &share));
            if (!go_on(p))
                return false;
        }
        make_set(&next);
        const Outcomes spare = sums;
        sums = next;
        next = spare;
    }
    VEC_EACH (const TupleId, sum, sums)
        VEC_PUSH(p->outcomes[node], *sum);
    return true;
}

static Picks picks_if_meant(const Possibility *p, uint32_t node, size_t option) {
    const Game *game = &p->game;
    const TupleId mix =
        game_mix_slips(game, node, (Picks){1, option},
                       &settings_role(game->settings, game->strategies[node])->slip);
    return mix == EMPTY_TUPLE ? (Picks){1, option} : game_picks_of_mix(game, node, mix);
}

static Picks given_picks(const Game *game, uint32_t node) {
    return game->graph.rolls.items[node] || game->mixes[node] ? game_picks(game, node)
                                                              : game_picks_taken(game, node);
}

static bool add_choices(Possibility *p, uint32_t node, size_t player) {
    const size_t count = paths_count(&p->game.graph.paths, node);
    TupleId room = EMPTY_TUPLE, least = EMPTY_TUPLE;
    for (size_t option = 0; option < count; option++) {
        const Outcomes set = outcomes_of(p, node, option, &room);
        TupleId worst = set.items[0];
        VEC_EACH (const TupleId, outcome, set)
            worst = compare_for(p, player, *outcome, worst) < 0 ? *outcome : worst;
        least = option == 0 || compare_for(p, player, worst, least) > 0 ? worst : least;
    }
    for (size_t option = 0; option < count; option++) {
        const Outcomes set = outcomes_of(p, node, option, &room);
        const Picks picks = picks_if_meant(p, node, option);
        VEC_EACH (const TupleId, outcome, set) {
            if (compare_for(p, player, *outcome, least) < 0)
                continue;
            if (picks.count == 1)
                VEC_PUSH(p->outcomes[node], *outcome);
            else if (!add_means(p, node, &picks, &(Intent){player, option, *outcome}))
                return false;
        }
    }
    return true;
}

static bool lead_alike(const Possibility *p, uint32_t group, size_t a, size_t b) {
    TupleId rooms[2];
    for (uint32_t node = group; node != NO_NODE; node = layers_next(&p->game.layers, node))
        if (outcomes_of(p, node, a, &rooms[0]).items[0] !=
            outcomes_of(p, node, b, &rooms[1]).items[0])
            return false;
    return true;
}

/* The option that is taken at a tangled view, where each option has one outcome at each node. */
static size_t break_tie(Possibility *p, uint32_t at, size_t player) {
    const Game *game = &p->game;
    const uint32_t group = game->layers.groups.items[at];
    const size_t count = paths_count(&game->graph.paths, group), wants = game->width - 1;
    SCOPED(Ratios) totals = ratios_of_zeros(count * wants);
    FREED VEC(size_t) best = {0};
    TupleId room = EMPTY_TUPLE;
    for (size_t option = 0; option < count; option++) {
        for (uint32_t node = group; node != NO_NODE;
             node = layers_next(&game->layers, node), p->steps++) {
            const Ratio *score =
                &tuples_get(game->tuples, outcomes_of(p, node, option, &room).items[0])
                     ->terms[player * game->width];
            for (size_t i = 0; i < wants; i++)
                ratio_add_product(&totals.items[option * wants + i], &game->weights[node],
                                  &score[i]);
        }
        const int order = option == 0 ? 1
                                      : scores_compare(&totals.items[option * wants],
                                                       &totals.items[best.items[0] * wants], wants);
        bool is_new = order >= 0;
        best.count = order > 0 ? 0 : best.count;
        VEC_EACH (const size_t, other, best)
            is_new = is_new && !lead_alike(p, group, option, *other);
        if (is_new)
            VEC_PUSH(best, option);
    }
    assert(best.count > 0 && best.items);
    if (best.count == 1)
        return best.items[0];
    if (p->ties_met == p->ties.count)
        VEC_PUSH(p->ties,
                 (Tie){at, p->is_random ? random_below(&p->random, best.count) : 0, best.count});
    return best.items[p->ties.items[p->ties_met++].way];
}

static bool settle_group(Possibility *p, uint32_t at) {
    const Game *game = &p->game;
    const uint32_t group = game->layers.groups.items[at];
    const size_t player = game_chooser(game, group);
    const bool is_tangled = player != SIZE_MAX && p->is_tangled[group];
    const size_t option = is_tangled ? break_tie(p, at, player) : 0;
    for (uint32_t node = group; node != NO_NODE; node = layers_next(&game->layers, node)) {
        const Picks picks =
            player == SIZE_MAX ? given_picks(game, node) : picks_if_meant(p, node, option);
        p->outcomes[node].count = 0;
        p->steps += paths_count(&game->graph.paths, node);
        if (player == SIZE_MAX || is_tangled ? !add_means(p, node, &picks, NULL)
                                             : !add_choices(p, node, player))
            return false;
        make_set(&p->outcomes[node]);
    }
    return go_on(p);
}

static void find_tangles(Possibility *p) {
    const Game *game = &p->game;
    VEC_EACH (const uint32_t, group, game->layers.groups) {
        for (uint32_t node = *group; node != NO_NODE; node = layers_next(&game->layers, node)) {
            const Edge *edges = paths_edges(&game->graph.paths, node);
            p->is_tangled[node] |= layers_next(&game->layers, *group) != NO_NODE;
            for (uint32_t i = 0; p->is_tangled[node] && i < paths_count(&game->graph.paths, node);
                 i++)
                if (edge_is_node(edges[i]))
                    p->is_tangled[edges[i]] = true;
        }
    }
}

/* Lists the edges at which the moves that `after` forces are over. */
static bool find_starts(Possibility *p, Outcomes *starts) {
    Graph *graph = &p->game.graph;
    Explorer *explorer = graph_explorer(graph, 0);
    Walker *walker = &explorer->walker;
    const Settings *settings = p->game.settings;
    FREED VEC(Edge) edges = {0}, made = {0};
    VEC_PUSH(edges, graph->paths.edges.items[0]);
    VEC_PUSH(made, 0);
    for (size_t i = 0; i < edges.count; i++) {
        const Edge edge = edges.items[i];
        if (made.items[i] == list_count(settings->after) || !edge_is_node(edge)) {
            VEC_PUSH(*starts, edge);
            continue;
        }
        if (!graph_load(graph, explorer, edge))
            return graph_fail(graph, 0, edge);
        Picks picks = graph_options(graph, edge);
        walker->made = made.items[i];
        follow_forced(walker, settings, &picks);
        if (picks.count == 0)
            return walker_refuse_forced(walker, settings) || graph_fail(graph, 0, edge);
        for (size_t pick = 0; pick < picks.count; pick++) {
            VEC_PUSH(edges, paths_edges(&graph->paths, edge)[picks_at(&picks, pick)]);
            VEC_PUSH(made, (Edge)walker->made + !graph->rolls.items[edge]);
        }
    }
    return true;
}

static bool holds_anywhere(const Possibility *p, const Outcomes *starts) {
    bool holds = false;
    VEC_EACH (const Edge, start, *starts) {
        const Outcomes set = edge_is_node(*start) ? p->outcomes[*start]
                                                  : (Outcomes){&(TupleId){*start & ~EDGE_END}, 1};
        VEC_EACH (const TupleId, outcome, set)
            holds |= tuples_get(p->game.tuples, *outcome)->terms[p->size - 1].num != 0;
    }
    return holds;
}

static bool try_ways(Possibility *p, const Outcomes *starts, bool *holds) {
    const uint32_t groups = (uint32_t)p->game.layers.groups.count;
    for (uint32_t from = groups, tries = 0;; tries++) {
        p->is_random = tries < RANDOM_TRIES;
        for (uint32_t at = from; at-- > 0;)
            if (!settle_group(p, at))
                return false;
        if ((*holds = holds_anywhere(p, starts)) || p->ties.count == 0)
            return true;
        while (p->ties.count > 0 &&
               (p->is_random || ++VEC_LAST(p->ties).way == VEC_LAST(p->ties).ways))
            p->ties.count--;
        if (p->ties.count == 0 && !p->is_random)
            return true;
        from = p->is_random ? groups : VEC_LAST(p->ties).at + 1;
        p->ties_met = p->is_random ? 0 : p->ties.count - 1;
    }
}

static bool search(Possibility *p, bool *holds) {
    Game *game = &p->game;
    const size_t nodes = game->graph.paths.nodes.count;
    FREED Outcomes starts = {0};
    FREED bool *is_tangled = p->is_tangled = mem_alloc(nodes, sizeof *is_tangled);
    p->outcomes = mem_alloc(nodes, sizeof *p->outcomes);
    p->size = list_count(game->players) * game->width;
    if (game->graph.exploration.hidden)
        game_find_weights(game);
    find_tangles(p);
    const bool ok = find_starts(p, &starts) && try_ways(p, &starts, holds);
    for (size_t node = 0; node < nodes; node++)
        VEC_FREE(p->outcomes[node]);
    mem_free(p->outcomes);
    VEC_FREE(p->ties);
    return ok;
}

static bool holds_at_end(const void *measure, const Walker *walker, bool *holds) {
    const List *result = NULL;
    const bool ok = measure_judge(measure, walker, &result);
    *holds = ok && result->items[0] != 0;
    return ok;
}

/* A team that wants it, after all else, gets it if any of its best plans can. */
static bool ask_team(const Query *query, Game *game, bool *holds) {
    Query planned = *query;
    planned.game = game;
    return measure_has_chance(&planned, holds);
}

bool possible_by_ties(const Query *query, bool *holds) {
    const bool is_team = query->game->model->variety == VARIES_BY_PLANS;
    const LastWant want = {query->measure->entry, query->measure->reads_moves, query->measure,
                           holds_at_end};
    Settings settings = *query->settings;
    settings.last_want = &want;
    settings.method = is_team ? WORD_team : WORD_rational;
    settings.needs_only_graph = !is_team;
    Tuples tuples;
    tuples_init(&tuples);
    Possibility p = {0};
    const bool ok =
        game_solve(&p.game, query->vm, &settings, &tuples) &&
        (is_team ? ask_team(query, &p.game, holds) : game_score_ends(&p.game) && search(&p, holds));
    game_free(&p.game);
    tuples_free(&tuples);
    if (query->vm->guest)
        query->vm->guest->strategies->forget(query->vm->guest);
    return ok;
}
