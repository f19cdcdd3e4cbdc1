/* Best replies. One player's moves are decided afresh, from the last to the first, with each state
 * weighed by how likely the others really are to bring it about.
 *
 * With no chance he can tell the state from his own moves, so each is decided alone and the reply
 * is the best there is. With chance he is held to his views. That is again the best reply if he
 * recalls his own moves, and otherwise only a good one: finding the best is then NP-hard. */
#include "solve/game/deviation.h"

/* What a node had before a player thought again. */
typedef struct {
    uint32_t node;
    TupleId best, mix;
} Change;

typedef struct {
    Game *game;
    Explorer *explorer;
    bool exact;
    uint32_t *ranks;  /* by group: its place among the layers; NULL if its number will do */
    bool *is_reached; /* by node; all false between searches */
    VEC(Change) changes;
} Search;

/* A node that play can come to. */
typedef struct {
    uint32_t rank, node;
    TupleId best;     /* as it was then */
    const Role *role; /* of its chooser, or NULL if he has no free choice */
} Visit;

typedef VEC(Visit) Visits;

static bool is_his(const Game *game, const Visit *visit, const Small *player) {
    return player && visit->role && game->graph.movers.items[visit->node] == *player;
}

static uint32_t group_of(const Game *game, uint32_t node) {
    return game->graph.exploration.hidden ? game->graph.leaders.items[node] : node;
}

static uint32_t rank_of(const Search *search, uint32_t node) {
    const uint32_t group = group_of(search->game, node);
    return search->ranks ? search->ranks[group] : group;
}

static Picks picks_of(const Game *game, const Visit *visit, const Small *deviator) {
    return is_his(game, visit, deviator) ? (Picks){paths_count(&game->graph.paths, visit->node)}
                                         : game_picks(game, visit->node);
}

static int compare_visits(const void *a, const void *b) {
    const Visit *x = a, *y = b;
    return x->rank != y->rank ? (x->rank > y->rank) - (x->rank < y->rank)
                              : (x->node > y->node) - (x->node < y->node);
}

/* Lists the nodes that are reached, in the order of the layers. A deviator takes all his options.
 */
static bool visit_states(const Search *search, const Small *deviator, Visits *visits) {
    Game *game = search->game;
    bool ok = true;
    VEC_PUSH(*visits, (Visit){rank_of(search, 0), 0});
    for (size_t at = 0; ok && at < visits->count; at++) {
        const uint32_t node = visits->items[at].node;
        ok = game->vm->program->rule.dealt == NO_REGISTER ||
             graph_load(&game->graph, search->explorer, node);
        const Role *role = game->graph.rolls.items[node]
                               ? NULL
                               : walker_role(&search->explorer->walker, game->settings,
                                             game->graph.movers.items[node]);
        visits->items[at].best = game->graph.rolls.items[node] ? EMPTY_TUPLE : game->best[node];
        visits->items[at].role = role && !role->plays ? role : NULL;
        const Picks picks = picks_of(game, &visits->items[at], deviator);
        for (size_t i = 0; i < picks.count; i++) {
            const Edge next = paths_edges(&game->graph.paths, node)[picks_at(&picks, i)];
            if (edge_is_node(next) && !search->is_reached[next]) {
                search->is_reached[next] = true;
                VEC_PUSH(*visits, (Visit){rank_of(search, next), next});
            }
        }
    }
    VEC_EACH (const Visit, visit, *visits)
        search->is_reached[visit->node] = false;
    qsort(visits->items, visits->count, sizeof *visits->items, compare_visits);
    return ok;
}

/* How likely each node is, when all the deviator's options count in full. */
static Ratios weigh_states(const Game *game, const Visits *visits, Small deviator) {
    const Ratios weights = ratios_of_zeros(game->graph.paths.nodes.count);
    weights.items[0].num = 1;
    VEC_EACH (const Visit, visit, *visits) {
        const Picks picks = picks_of(game, visit, &deviator);
        game_pass_weight(game, weights.items, visit->node, &picks, !is_his(game, visit, &deviator));
    }
    return weights;
}

/* Decides again from `first` on: its group, or with no layers
 * that node alone. He keeps to his old move where that is still among the best. */
static bool decide_again(Search *search, const Layers *layers, uint32_t first, const Role *role,
                         const Ratio *weights) {
    Game *game = search->game;
    const Evaluator *evaluator = game_evaluator(game, 0);
    if (!graph_load(&game->graph, search->explorer, first) ||
        !game_weigh(game, search->explorer, layers, first, weights))
        return false;
    const Picks old = game_picks_by_ties(game, first);
    if (picks_are_among(&old, evaluator->best.items, evaluator->best.count))
        return true;
    const TupleId best = tuples_of_ints(game->tuples, &search->explorer->hints,
                                        evaluator->best.items, evaluator->best.count);
    for (uint32_t node = first; node != NO_NODE;
         node = layers ? layers_next(layers, node) : NO_NODE)
        VEC_PUSH(search->changes,
                 (Change){node, game->best[node], game->mixes ? game->mixes[node] : EMPTY_TUPLE});
    game_set_best(game, layers, first, best, &role->slip);
    return true;
}

static bool reply(Search *search, Small player) {
    Game *game = search->game;
    FREED Visits visits = {0};
    bool ok = visit_states(search, &player, &visits);
    SCOPED(Ratios) weights = search->exact ? (Ratios){0} : weigh_states(game, &visits, player);
    uint32_t decided = NO_NODE;
    for (size_t at = visits.count; ok && at-- > 0;) {
        const Visit *visit = &visits.items[at];
        const uint32_t first = search->exact ? visit->node : group_of(game, visit->node);
        if (is_his(game, visit, &player) && first != decided)
            ok = decide_again(search, search->exact ? NULL : &game->layers, decided = first,
                              visit->role, weights.items);
    }
    return ok;
}

static bool value_from_start(const Search *search, Small player, const Tuple **value) {
    TupleId score = 0;
    game_forget_values(search->game);
    search->explorer->walker.remembers = true;
    const bool ok = walker_start(&search->explorer->walker) &&
                    game_value(search->game, search->explorer, player, &score);
    *value = tuples_get(search->game->tuples, ok ? score : EMPTY_TUPLE);
    game_forget_values(search->game);
    return ok;
}

static bool is_better(const Tuple *a, const Tuple *b) {
    for (size_t i = 0; i < a->count || i < b->count; i++) {
        const int order = fmpq_cmp(i < a->count ? &a->terms[i] : &RATIO_ZERO,
                                   i < b->count ? &b->terms[i] : &RATIO_ZERO);
        if (order != 0)
            return order > 0;
    }
    return false;
}

/* The first node that is really reached and has new best moves. */
static uint32_t first_change(const Game *game, const Visits *reach) {
    VEC_EACH (const Visit, visit, *reach)
        if (visit->role && game->best[visit->node] != visit->best)
            return visit->node;
    return NO_NODE;
}

static bool describe(const Search *search, uint32_t node, Deviation *gain) {
    Game *game = search->game;
    Walker *walker = &search->explorer->walker;
    if (!graph_load(&game->graph, search->explorer, node))
        return false;
    gain->move = walker->made + 1;
    gain->site = walker_site(walker);
    gain->better = walker_moves_at(walker, tuples_get(game->tuples, game->best[node]));
    if (!search->exact)
        return true;
    walker->remembers = true;
    bool ok = walker_start(walker);
    while (ok && walker->event == EVENT_CHOICE) {
        /* Plays of different lengths may share the node. */
        gain->move = walker->at == node ? walker->made + 1 : gain->move;
        const Picks picks = game_picks(game, walker->at);
        ok = walker_take(walker, picks_at(&picks, 0));
    }
    walker_list_moves(walker, &gain->moves);
    return ok && people_survivors(&walker->vm->state.people, &gain->survivors);
}

static bool try_player(Search *search, Small player, const Visits *reach, Verdict *verdict) {
    Game *game = search->game;
    Deviation gain = {player};
    bool ok = value_from_start(search, player, &gain.now) && reply(search, player) &&
              value_from_start(search, player, &gain.then);
    if (ok && is_better(gain.then, gain.now)) {
        ok = describe(search, first_change(game, reach), &gain);
        VEC_PUSH(verdict->gains, gain);
    }
    VEC_EACH (const Change, change, search->changes) {
        game->best[change->node] = change->best;
        if (game->mixes)
            game->mixes[change->node] = change->mix;
    }
    VEC_FREE(search->changes);
    return ok;
}

bool verdict_applies(const Game *game) {
    return game->graph.exploration.hidden || game->model->sums_plays;
}

static bool has_chance(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    bool any = rule->rolls || rule->dealt != NO_REGISTER || game->settings->ties == WORD_RANDOM;
    for (uint32_t node = 0; !any && game->mixes && node < game->graph.paths.nodes.count; node++)
        any = game->mixes[node] && game_picks(game, node).count > 1;
    return any;
}

bool verdict_find(Verdict *verdict, Game *game) {
    const size_t count = game->graph.paths.nodes.count;
    *verdict = (Verdict){.exact = !has_chance(game)};
    if (count == 0 || !verdict_applies(game))
        return true;
    Search search = {game, graph_explorer(&game->graph, 0), verdict->exact,
                     game->layers.follow_numbers ? NULL : mem_alloc(count, sizeof(uint32_t)),
                     mem_alloc(count, sizeof(bool))};
    for (uint32_t rank = 0; search.ranks && rank < game->layers.groups.count; rank++)
        search.ranks[game->layers.groups.items[rank]] = rank;
    FREED Visits reach = {0};
    SCOPED(List) *players = NULL;
    game->sums_plays = false;
    bool ok = visit_states(&search, NULL, &reach);
    VEC_EACH (const Visit, visit, reach)
        if (visit->role)
            list_push(&players, &game->graph.movers.items[visit->node]);
    list_make_set(&players);
    for (size_t i = 0; ok && i < list_count(players); i++)
        ok = try_player(&search, players->items[i], &reach, verdict);
    game->sums_plays = game->model->sums_plays;
    if (!ok)
        game->vm->fault = search.explorer->walker.vm->fault;
    mem_free(search.ranks);
    mem_free(search.is_reached);
    return ok;
}

void verdict_free(Verdict *verdict) {
    VEC_EACH (Deviation, gain, verdict->gains) {
        list_release(&gain->better);
        list_release(&gain->moves);
        list_release(&gain->survivors);
    }
    VEC_FREE(verdict->gains);
}
