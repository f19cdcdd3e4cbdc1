/* What a chooser believes, and so what he can expect of each option. Off the path of play, his
 * beliefs come from the slips. */
#include "solve/equilibrium/equilibrium.h"
#include "value/rough.h"

static double log_share_into(const Equilibrium *e, uint32_t node, const Ratio *share) {
    const uint32_t parent = e->parents[node];
    if (share->num != 0 || game_chooser(e->game, parent) == SIZE_MAX)
        return share->num != 0 ? ratio_log(share) : RARE_SLIP;
    const uint32_t leader = e->leaders.items[e->set_of[parent]];
    return e->slips[e->game->graph.paths.nodes.items[leader].first_edge +
                    equilibrium_option_into(e, node)];
}

/* Gives the chance that the others lead to a node, and returns its logarithm after slips. */
static double weigh_node(const Equilibrium *e, uint32_t node, Ratio *weight) {
    const size_t player = game_chooser(e->game, node);
    double logarithm = 0;
    fmpq_one(weight);
    for (; !e->begins[node]; node = e->parents[node]) {
        if (game_chooser(e->game, e->parents[node]) == player)
            continue;
        const Ratio share = equilibrium_share_into(e, node);
        fmpq_mul(weight, weight, &share);
        logarithm += log_share_into(e, node, &share);
    }
    return logarithm;
}

bool equilibrium_appraise(Game *game, uint32_t node, Ratio *value) {
    const Equilibrium *e = game->solution;
    const uint32_t set = e->set_of[node];
    FREED VEC(uint32_t) members = {0};
    for (uint32_t other = e->leaders.items[set]; other < game->graph.paths.nodes.count; other++)
        if (e->set_of[other] == set)
            VEC_PUSH(members, other);
    SCOPED(Ratios) weights = ratios_of_zeros(members.count);
    FREED double *logs = mem_alloc(members.count, sizeof *logs);
    double top = -INFINITY;
    bool is_reached = false;
    for (size_t i = 0; i < members.count; i++) {
        top = fmax(top, logs[i] = weigh_node(e, members.items[i], &weights.items[i]));
        is_reached |= weights.items[i].num != 0;
    }
    SCOPED(Ratio) total = RATIO_ZERO;
    for (size_t i = 0; i < members.count; i++) {
        if (!is_reached) {
            ratio_of_double(&weights.items[i], exp(logs[i] - top));
            ratio_simplest_near(&weights.items[i], &weights.items[i], 1e-7);
        }
        fmpq_add(&total, &total, &weights.items[i]);
    }
    for (size_t i = 0; i < members.count; i++) {
        fmpq_div(&weights.items[i], &weights.items[i], &total);
        for (uint32_t option = 0; option < paths_count(&game->graph.paths, node); option++)
            equilibrium_add_option(e, members.items[i], option, game_chooser(game, node),
                                   &weights.items[i], &value[option * game->width]);
    }
    return true;
}

/* Those that he intends, which decimals may set a little apart, and any that is as good as they. */
TupleId equilibrium_best(Game *game, uint32_t node) {
    const Equilibrium *e = game->solution;
    if (game_chooser(game, node) == SIZE_MAX)
        return game->best[node];
    const size_t count = paths_count(&game->graph.paths, node), width = game->width;
    const Picks meant = game_picks_of_mix(game, node, e->meant[e->set_of[node]]);
    SCOPED(Ratios) value = ratios_of_zeros(count * width);
    FREED VEC(Ratio) best = {0};
    equilibrium_appraise(game, node, value.items);
    for (size_t i = 0; i < count; i++)
        if (meant.odds[i].num != 0 ||
            scores_compare(&value.items[i * width], &value.items[picks_at(&meant, 0) * width],
                           width) >= 0)
            VEC_PUSH(best, (Ratio){(Small)i, 1});
    return tuples_of_ratios(game->tuples, best.items, best.count);
}
