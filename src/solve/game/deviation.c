/* Best replies. One player's moves are decided afresh, from the last to the first, with each state
 * weighed by how likely the others really are to bring it about.
 *
 * With no chance he can tell the state from his own moves, so each is decided alone and the reply
 * is the best there is. With chance he is held to his views. That is again the best reply if he
 * recalls his own moves, and otherwise only a good one: finding the best is then NP-hard. */
#include "solve/game/deviation.h"

typedef struct {
    Game *game;
    Explorer *explorer;
    bool exact;
    Small *movers;      /* by node, for those that have been weighed */
    const Role **roles; /* of those */
} Search;

static bool is_his(const Search *search, const Ratio *weights, uint32_t node, Small player) {
    return weights[node].num != 0 && !search->game->graph.rolls.items[node] &&
           search->movers[node] == player && !search->roles[node]->plays;
}

/* With a deviator, all his options count in full. */
static bool weigh_states(const Search *search, const Small *deviator, Ratio *weights) {
    Game *game = search->game;
    weights[0].num = 1;
    VEC_EACH (const uint32_t, group, game->layers.groups) {
        for (uint32_t node = *group; node != NO_NODE; node = layers_next(&game->layers, node)) {
            if (weights[node].num == 0)
                continue;
            if (!graph_load(&game->graph, search->explorer, node))
                return false;
            search->movers[node] = walker_player(&search->explorer->walker);
            search->roles[node] =
                walker_role(&search->explorer->walker, game->settings, search->movers[node]);
            const bool free = deviator && is_his(search, weights, node, *deviator);
            const Picks picks =
                free ? (Picks){paths_count(&game->graph.paths, node)} : game_picks(game, node);
            game_pass_weight(game, weights, node, &picks, !free);
        }
    }
    return true;
}

/* Decides again from `first` on: its group, of which one node has been `weighed`, or with no layers
 * that node alone. He keeps to his old move where that is still among the best. */
static bool decide_again(const Search *search, const Layers *layers, uint32_t first,
                         uint32_t weighed, const Ratio *weights) {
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
    game_set_best(game, layers, first, best, &search->roles[weighed]->slip);
    return true;
}

static bool reply(const Search *search, Small player) {
    Game *game = search->game;
    const size_t count = game->graph.paths.nodes.count;
    Ratio *weights = ratios_new(count);
    bool ok = weigh_states(search, &player, weights);
    for (size_t at = game->layers.groups.count; ok && at-- > 0;) {
        const uint32_t group = game->layers.groups.items[at];
        for (uint32_t node = group; ok && node != NO_NODE;
             node = layers_next(&game->layers, node)) {
            if (!is_his(search, weights, node, player))
                continue;
            ok = search->exact ? decide_again(search, NULL, node, node, weights)
                               : decide_again(search, &game->layers, group, node, weights);
            if (!search->exact)
                break;
        }
    }
    ratios_free(weights, count);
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
static uint32_t first_change(const Game *game, const Ratio *reach, const TupleId *old_best) {
    VEC_EACH (const uint32_t, group, game->layers.groups)
        for (uint32_t node = *group; node != NO_NODE; node = layers_next(&game->layers, node))
            if (reach[node].num != 0 && game->best[node] != old_best[node])
                return node;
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

static bool try_player(const Search *search, Small player, const Ratio *reach, Verdict *verdict) {
    Game *game = search->game;
    TupleId *const old_best = game->best, *const old_mixes = game->mixes;
    game->mixes = old_mixes
                      ? mem_duplicate(old_mixes, game->graph.paths.nodes.count * sizeof *old_mixes)
                      : NULL;
    game->best = mem_duplicate(old_best, game->graph.paths.nodes.count * sizeof *old_best);
    Deviation gain = {player};
    bool ok = value_from_start(search, player, &gain.now) && reply(search, player) &&
              value_from_start(search, player, &gain.then);
    if (ok && is_better(gain.then, gain.now)) {
        ok = describe(search, first_change(game, reach, old_best), &gain);
        VEC_PUSH(verdict->gains, gain);
    }
    mem_free(game->best);
    mem_free(game->mixes);
    game->best = old_best;
    game->mixes = old_mixes;
    return ok;
}

bool verdict_applies(const Game *game) {
    return game->graph.exploration.hidden || game->model->sums_plays;
}

static bool has_chance(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    bool any = rule->rolls || rule->dealt != NO_REGISTER || game->settings->ties == WORD_RANDOM;
    for (uint32_t node = 0; !any && game->mixes && node < game->graph.paths.nodes.count; node++)
        any = game_picks(game, node).count > 1;
    return any;
}

bool verdict_find(Verdict *verdict, Game *game) {
    const size_t count = game->graph.paths.nodes.count;
    *verdict = (Verdict){.exact = !has_chance(game)};
    if (count == 0 || !verdict_applies(game))
        return true;
    const Search search = {game, graph_explorer(&game->graph, 0), verdict->exact,
                           mem_alloc(count, sizeof(Small)), mem_alloc(count, sizeof(Role *))};
    Ratio *reach = ratios_new(count);
    SCOPED(List) *players = NULL;
    game->sums_plays = false;
    bool ok = weigh_states(&search, NULL, reach);
    for (uint32_t node = 0; node < count; node++)
        if (is_his(&search, reach, node, search.movers[node]))
            list_push(&players, &search.movers[node]);
    list_make_set(&players);
    for (size_t i = 0; ok && i < list_count(players); i++)
        ok = try_player(&search, players->items[i], reach, verdict);
    game->sums_plays = game->model->sums_plays;
    if (!ok)
        game->vm->fault = search.explorer->walker.vm->fault;
    ratios_free(reach, count);
    mem_free(search.movers);
    mem_free((void *)search.roles);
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
