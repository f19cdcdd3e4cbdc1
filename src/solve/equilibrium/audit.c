/* The check that nobody can gain. It uses nothing of the solvers or of the sequence form: it values
 * the game's own graph as it is played, and works out each player's best reply in every subgame.
 *
 * An option's advantage is how much more it is worth than what he does at its set, times the chance
 * that the others lead there. From his last sets to his first, he takes the best, and what that
 * gains is added to the advantage of his move before. */
#include "solve/equilibrium/equilibrium.h"

/* In decimals, a difference below this share of his range counts as none; and all of those together
 * must stay below the second. */
#define NEGLIGIBLE 1e-8
#define MOST_GAIN 1e-6

typedef struct {
    Equilibrium *e;
    Game *game;
    size_t player;
    Ratios reach; /* by node: how likely the others and chance are to lead there, in its subgame */
    Ratios set_reach;     /* by set: the total of those */
    size_t *starts;       /* by set: where its options lie among the advantages */
    Ratios advantages;    /* by option and want */
    const double *ranges; /* by want */
    double overlooked;    /* the greatest difference at this set that has counted as none */
} Audit;

void equilibrium_add_option(const Equilibrium *e, uint32_t node, uint32_t option, size_t player,
                            const Ratio *times, Ratio *total) {
    const Game *game = e->game;
    const size_t index = game->graph.paths.nodes.items[node].first_edge + option,
                 own = player * game->width;
    const Edge edge = game->graph.paths.edges.items[index];
    const Tuple *worth = game_edge_worth(game, index);
    for (size_t i = 0; i < game->width; i++) {
        if (worth->count > 0)
            ratio_add_product(&total[i], times, &worth->terms[own + i]);
        if (edge_is_node(edge))
            ratio_add_product(&total[i], times, &chain_value(&e->chain, edge)[own + i].exact);
    }
}

static bool is_his(const Audit *a, uint32_t node) {
    return game_chooser(a->game, node) == a->player;
}

static Ratio *advantage_of(const Audit *a, uint32_t node, uint32_t option) {
    return &a->advantages.items[(a->starts[a->e->set_of[node]] + option) * a->game->width];
}

static double range_of(const Audit *a, size_t want) {
    const Game *game = a->game;
    double low = INFINITY, high = -INFINITY;
    for (size_t edge = 0; edge < game->graph.paths.edges.count; edge++) {
        const Tuple *worth = game_edge_worth(game, edge);
        if (worth->count == 0 && !game->rewards)
            continue;
        const double x =
            worth->count ? fmpq_get_d(&worth->terms[a->player * game->width + want]) : 0;
        low = fmin(low, x);
        high = fmax(high, x);
    }
    return high > low ? high - low : 1;
}

static void find_advantages(Audit *a) {
    const Equilibrium *e = a->e;
    const size_t width = a->game->width;
    SCOPED(Ratio) loss = RATIO_ZERO;
    for (uint32_t node = 0; node < a->reach.count; node++) {
        Ratio *reach = &a->reach.items[node];
        const Ratio share = e->begins[node] || is_his(a, e->parents[node])
                                ? (Ratio){1, 1}
                                : equilibrium_share_into(e, node);
        ratio_add_product(reach, e->begins[node] ? &share : &a->reach.items[e->parents[node]],
                          &share);
        if (reach->num == 0 || !is_his(a, node))
            continue;
        fmpq_add(&a->set_reach.items[e->set_of[node]], &a->set_reach.items[e->set_of[node]], reach);
        for (uint32_t option = 0; option < paths_count(&a->game->graph.paths, node); option++)
            equilibrium_add_option(e, node, option, a->player, reach,
                                   advantage_of(a, node, option));
    }
    /* So far each is a worth. That of what he really does is taken off. */
    VEC_EACH (const uint32_t, leader, e->leaders) {
        const Picks picks = game_picks(a->game, *leader);
        for (size_t want = 0; is_his(a, *leader) && want < width; want++) {
            fmpq_zero(&loss);
            for (size_t i = 0; i < picks.count; i++)
                ratio_add_product(&loss, &picks.odds[picks_at(&picks, i)],
                                  &advantage_of(a, *leader, picks_at(&picks, i))[want]);
            for (uint32_t option = 0;
                 loss.num != 0 && option < paths_count(&a->game->graph.paths, *leader); option++)
                fmpq_sub(&advantage_of(a, *leader, option)[want],
                         &advantage_of(a, *leader, option)[want], &loss);
        }
    }
}

/* The sign of x - y, want by want. A NULL y is zeros. */
static int compare(Audit *a, const Ratio *x, const Ratio *y, const Ratio *reach) {
    SCOPED(Ratio) gap = RATIO_ZERO;
    for (size_t want = 0; want < a->game->width; want++) {
        const Ratio *other = y ? &y[want] : &RATIO_ZERO;
        if (fmpq_equal(&x[want], other))
            continue;
        if (!a->e->is_decimal)
            return fmpq_cmp(&x[want], other);
        fmpq_sub(&gap, &x[want], other);
        const double size = fabs(fmpq_get_d(&gap)) / a->ranges[want];
        if (size > NEGLIGIBLE * fmpq_get_d(reach))
            return fmpq_sgn(&gap);
        a->overlooked = fmax(a->overlooked, size);
    }
    return 0;
}

/* What he gains by intending the best option of a set. His slips stay as they are. */
static void find_gain(Audit *a, uint32_t leader, Ratio *gain) {
    const uint32_t count = paths_count(&a->game->graph.paths, leader);
    const Ratio *slip = equilibrium_slip(a->e, leader), *best = advantage_of(a, leader, 0);
    SCOPED(Ratio) share = RATIO_ZERO;
    for (uint32_t option = 1; option < count; option++)
        if (compare(a, advantage_of(a, leader, option), best,
                    &a->set_reach.items[a->e->set_of[leader]]) > 0)
            best = advantage_of(a, leader, option);
    for (size_t want = 0; want < a->game->width; want++) {
        fmpq_sub(&share, &(Ratio){1, 1}, slip);
        fmpq_mul(&gain[want], &share, &best[want]);
        fmpq_div_fmpz(&share, slip, INT((Small)count));
        for (uint32_t option = 0; share.num != 0 && option < count; option++)
            fmpq_addmul(&gain[want], &share, &advantage_of(a, leader, option)[want]);
    }
}

/* Whether no reply beats what he does. It adds to `*overlooked` all that it has let pass. */
static bool is_best_reply(Audit *a, double *overlooked) {
    Equilibrium *e = a->e;
    SCOPED(Ratios) gain = ratios_of_zeros(a->game->width);
    for (size_t set = e->leaders.count; set-- > 0;) {
        uint32_t node = e->leaders.items[set];
        if (!is_his(a, node) || a->set_reach.items[set].num == 0)
            continue;
        a->overlooked = 0;
        find_gain(a, node, gain.items);
        const bool gains = compare(a, gain.items, NULL, &a->set_reach.items[set]) > 0;
        *overlooked += 2 * a->overlooked;
        e->strays |= gains;
        while (gains && !e->begins[node] && !is_his(a, e->parents[node]))
            node = e->parents[node];
        if (gains && e->begins[node])
            return false;
        Ratio *before =
            gains ? advantage_of(a, e->parents[node], equilibrium_option_into(e, node)) : NULL;
        for (size_t want = 0; before && want < gain.count; want++)
            fmpq_add(&before[want], &before[want], &gain.items[want]);
    }
    return true;
}

/* Whether play keeps from a node to those that are not left. It closes his options that do not. */
static bool keeps_inside(const Audit *a, const bool *is_left, bool *is_closed, uint32_t node,
                         bool *changed) {
    const Paths *paths = &a->game->graph.paths;
    const bool picks_one = is_his(a, node) && equilibrium_slip(a->e, node)->num == 0;
    const Picks picks = picks_one ? (Picks){paths_count(paths, node)} : game_picks(a->game, node);
    size_t staying = 0;
    for (size_t i = 0; i < picks.count; i++) {
        const Edge edge = paths_edges(paths, node)[picks_at(&picks, i)];
        const bool stays = edge_is_node(edge) && !is_left[edge];
        bool *closed = picks_one ? &is_closed[a->starts[a->e->set_of[node]] + i] : &(bool){false};
        *changed |= picks_one && !stays && !*closed;
        *closed |= !stays;
        staying += !*closed;
    }
    return picks_one ? staying > 0 : staying == picks.count;
}

/* Whether he could stay for ever, by options that lose him nothing, where that is worth more. */
static bool would_stay(Audit *a) {
    const Game *game = a->game;
    const Tuple *forever = tuples_get(game->tuples, game->forever);
    FREED bool *is_left = mem_alloc(a->reach.count, sizeof *is_left),
               *is_closed = mem_alloc(a->advantages.count, sizeof *is_closed);
    SCOPED(Ratios) value = ratios_of_zeros(game->width);
    for (uint32_t node = 0; node < a->reach.count; node++) {
        for (size_t want = 0; want < game->width; want++)
            fmpq_set(&value.items[want],
                     &chain_value(&a->e->chain, node)[a->player * game->width + want].exact);
        is_left[node] =
            a->reach.items[node].num == 0 ||
            (a->e->begins[node] && compare(a, value.items, &forever->terms[a->player * game->width],
                                           &(Ratio){1, 1}) >= 0);
        for (uint32_t i = 0; is_his(a, node) && i < paths_count(&game->graph.paths, node); i++)
            is_closed[a->starts[a->e->set_of[node]] + i] =
                compare(a, advantage_of(a, node, i), NULL, &(Ratio){1, 1}) < 0;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t node = 0; node < a->reach.count; node++)
            if (a->reach.items[node].num != 0 &&
                !keeps_inside(a, is_left, is_closed, node, &changed) && !is_left[node])
                changed = is_left[node] = true;
    }
    for (uint32_t node = 0; node < a->reach.count; node++)
        if (a->e->begins[node] && !is_left[node])
            return true;
    return false;
}

static bool audit_player(Equilibrium *e, size_t player, double *overlooked) {
    Game *game = e->game;
    FREED size_t *starts = mem_alloc(e->leaders.count, sizeof *starts);
    FREED double *ranges = mem_alloc(game->width, sizeof *ranges);
    Audit a = {e,
               game,
               player,
               ratios_of_zeros(game->graph.paths.nodes.count),
               ratios_of_zeros(e->leaders.count),
               starts,
               .ranges = ranges};
    size_t options = 0;
    for (size_t set = 0; set < e->leaders.count; set++) {
        starts[set] = options;
        options += is_his(&a, e->leaders.items[set])
                       ? paths_count(&game->graph.paths, e->leaders.items[set])
                       : 0;
    }
    for (size_t want = 0; e->is_decimal && want < game->width; want++)
        ranges[want] = range_of(&a, want);
    a.advantages = ratios_of_zeros(options * game->width);
    find_advantages(&a);
    const bool ok = is_best_reply(&a, overlooked) &&
                    (game->forever == EMPTY_TUPLE || options == 0 || !would_stay(&a));
    Ratios_release(&a.reach);
    Ratios_release(&a.set_reach);
    Ratios_release(&a.advantages);
    return ok;
}

static bool value_nodes(Equilibrium *e) {
    const Game *game = e->game;
    for (size_t i = 0; i < e->chain.components.ends.count; i++)
        if (!chain_solve(&e->chain, component_at(&e->chain.components, i)))
            return false;
    SCOPED(Ratios) values = ratios_of_zeros(e->chain.width);
    tuple_add_to(values.items, game_edge_worth(game, 0), &(Ratio){1, 1});
    for (size_t i = 0; i < values.count; i++)
        fmpq_add(&values.items[i], &values.items[i], &chain_value(&e->chain, 0)[i].exact);
    e->values = tuples_of_ratios(game->tuples, values.items, values.count);
    return true;
}

bool equilibrium_audit(Equilibrium *e) {
    Game *game = e->game;
    double most = NEGLIGIBLE / 20; /* no more digits are claimed than every machine gets */
    if (!value_nodes(e))
        return false;
    for (size_t player = 0; player < list_count(game->players); player++) {
        double overlooked = 0;
        if (!audit_player(e, player, &overlooked) || overlooked >= MOST_GAIN) {
            fault_error(&game->vm->fault,
                        "no equilibrium was found: in the nearest, player %s could do better",
                        vm_player_name(graph_explorer(&game->graph, 0)->walker.vm,
                                       game->players->items[player])
                            .text);
            return fault_help(&game->vm->fault,
                              game->kind == GRAPH_CYCLIC
                                  ? "limit the rounds, as in `repeat 10 times`"
                                  : "`countout export` writes the game for Gambit");
        }
        most = fmax(most, overlooked);
    }
    e->digits = e->is_decimal ? (int)-log10(most) : 0;
    return true;
}
