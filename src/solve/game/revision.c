/* Equilibria that backward induction can find, on a graph whose states are merged.
 *
 * The answer under `method = rational` may be one already. If it is not, and nobody moves twice,
 * beliefs are revised: each history is weighed by the others' real moves, and those with more slips
 * in them are infinitely less likely than those with fewer. The game is solved again by those
 * beliefs, until the moves stand.
 *
 * A slip to a move that he has made and given up is far likelier than any other, and the more so
 * the more often he has. Without that the others would forget to guard against it, and the
 * revisions would go round in a circle. */
#include <limits.h>

#include "solve/game/deviation.h"

enum {
    MOST_REVISIONS = 100,
    BITS_A_HABIT = 3,
    MOST_HABITS = 9,   /* giving a move up makes a slip to it 2^3 times as likely */
    STRANGE_SLIP = 64, /* how many slips to old moves are as unlikely as one to another */
    /* In a larger tree an equilibrium is sought in this way first; with ranked wants, sooner. */
    LARGE_TREE = 200000,
    LARGE_RANKED_TREE = 2000,
};

/* As a last resort, it leaves the reason that the method before it gave. */
static Attempt pass_on(const Game *game) {
    if (game->model->otherwise)
        fault_error(&game->vm->fault, "no equilibrium was found");
    return ATTEMPT_PASSED_ON;
}

static Attempt verify(Game *game) {
    Verdict verdict;
    const bool ok = verdict_find(&verdict, game), is_beaten = verdict.gains.count > 0;
    verdict_free(&verdict);
    return !ok ? ATTEMPT_FAILED : is_beaten ? pass_on(game) : ATTEMPT_SOLVED;
}

static Attempt solve_and_check(Game *game) {
    return game_decide_all(game) ? verify(game) : ATTEMPT_FAILED;
}

/* Hands on a set of those who have moved, in which a player is a bit. */
static bool moves_twice(Game *game) {
    const Graph *graph = &game->graph;
    FREED uint64_t *moved = mem_alloc(graph->paths.nodes.count, sizeof *moved);
    game_list_players(game);
    bool twice = list_count(game->players) > CHAR_BIT * sizeof *moved;
    VEC_EACH (const uint32_t, group, game->layers.groups) {
        for (uint32_t node = *group; !twice && node != NO_NODE;
             node = layers_next(&game->layers, node)) {
            const uint64_t own =
                graph->rolls.items[node]
                    ? 0
                    : UINT64_C(1) << list_search(game->players, &graph->movers.items[node]);
            const Edge *edges = paths_edges(&graph->paths, node);
            twice = moved[node] & own;
            for (uint32_t i = 0, count = paths_count(&graph->paths, node); i < count; i++)
                if (edge_is_node(edges[i]))
                    moved[edges[i]] |= moved[node] | own;
        }
    }
    return twice;
}

/* `slips` is by node: the fewest that lead to it, plus 1. `habits` is by option of its view: how
 * often it has been given up. */
static void pass_belief(Game *game, uint32_t *slips, const uint8_t *habits, uint32_t node) {
    const Edge *edges = paths_edges(&game->graph.paths, node);
    const Picks picks = game_picks(game, node);
    for (uint32_t i = 0, pick = 0, count = paths_count(&game->graph.paths, node); i < count; i++) {
        const bool is_taken = pick < picks.count && picks_at(&picks, pick) == i;
        const Ratio share = is_taken
                                ? picks_share(&picks, pick++)
                                : (Ratio){(Small)1 << BITS_A_HABIT * (habits[i] % MOST_HABITS), 1};
        const uint32_t needed = slips[node] + (is_taken ? 0 : habits[i] ? 1 : STRANGE_SLIP);
        if (!edge_is_node(edges[i]) || (slips[edges[i]] != 0 && slips[edges[i]] < needed))
            continue;
        if (slips[edges[i]] != needed)
            fmpq_zero(&game->weights[edges[i]]);
        slips[edges[i]] = needed;
        ratio_add_product(&game->weights[edges[i]], &game->weights[node], &share);
    }
}

static void revise_beliefs(Game *game, const uint8_t *habits) {
    const Layers *layers = &game->layers;
    FREED uint32_t *slips = mem_alloc(game->graph.paths.nodes.count, sizeof *slips);
    slips[0] = 1;
    VEC_EACH (const uint32_t, group, layers->groups) {
        uint32_t fewest = UINT32_MAX;
        for (uint32_t node = *group; node != NO_NODE; node = layers_next(layers, node)) {
            pass_belief(game, slips, &habits[game->graph.paths.nodes.items[*group].first_edge],
                        node);
            fewest = slips[node] < fewest ? slips[node] : fewest;
        }
        for (uint32_t node = *group; node != NO_NODE; node = layers_next(layers, node))
            if (slips[node] > fewest)
                fmpq_zero(&game->weights[node]);
    }
}

static bool weigh_group(Game *game, uint32_t group, const Ratio *weights) {
    Explorer *explorer = graph_explorer(&game->graph, 0);
    return (graph_load(&game->graph, explorer, group) &&
            game_weigh(game, explorer, &game->layers, group, weights)) ||
           graph_fail(&game->graph, 0, group);
}

/* He keeps to his old move while it is among the best by his beliefs. Otherwise he takes, of those,
 * the ones that are best over all the histories. */
static bool revise_group(Game *game, uint32_t group, const Ratio *even, uint8_t *habits) {
    Explorer *explorer = graph_explorer(&game->graph, 0);
    const Evaluator *evaluator = game_evaluator(game, 0);
    if (!graph_load(&game->graph, explorer, group))
        return graph_fail(&game->graph, 0, group);
    const Role *role =
        walker_role(&explorer->walker, game->settings, walker_player(&explorer->walker));
    if (role->plays || !weigh_group(game, group, game->weights))
        return role->plays;
    const Picks old = game_picks_by_ties(game, group);
    if (picks_are_among(&old, evaluator->best.items, evaluator->best.count))
        return true;
    for (size_t i = 0; i < old.count; i++)
        habits[game->graph.paths.nodes.items[group].first_edge + picks_at(&old, i)]++;
    FREED Int *best = mem_duplicate(evaluator->best.items, evaluator->best.count * sizeof *best);
    const size_t count = evaluator->best.count, width = game->width;
    if (count > 1 && !weigh_group(game, group, even))
        return false;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        const int order = scores_compare(&evaluator->totals[(size_t)best[i] * width],
                                         &evaluator->totals[(size_t)best[0] * width], width);
        kept = order > 0 ? 0 : kept;
        if (order >= 0)
            best[kept++] = best[i];
    }
    game_set_best(game, &game->layers, group,
                  tuples_of_ints(game->tuples, &explorer->hints, best, kept), &role->slip);
    return true;
}

static Attempt revise(Game *game) {
    const size_t nodes = game->graph.paths.nodes.count;
    if (moves_twice(game))
        return pass_on(game);
    if (!game_decide_all(game))
        return ATTEMPT_FAILED;
    if (nodes == 0)
        return ATTEMPT_SOLVED;
    SCOPED(Ratios) even = {game->weights, nodes, nodes};
    FREED uint8_t *habits = mem_alloc(game->graph.paths.edges.count, sizeof *habits);
    game->weights = ratios_new(nodes);
    game->weights[0].num = 1;
    for (int revisions = 0; revisions < MOST_REVISIONS; revisions++) {
        FREED TupleId *before = mem_duplicate(game->best, nodes * sizeof *before);
        revise_beliefs(game, habits);
        game_forget_values(game);
        for (size_t at = game->layers.groups.count; at-- > 0;) {
            const uint32_t group = game->layers.groups.items[at];
            if (!game->graph.rolls.items[group] && !revise_group(game, group, even.items, habits))
                return ATTEMPT_FAILED;
        }
        if (memcmp(before, game->best, nodes * sizeof *before) == 0)
            return verify(game);
    }
    return pass_on(game);
}

static bool has_turns(const Game *game) {
    return !game->vm->program->rule.simultaneous;
}

static bool may_revise(const Game *game) {
    return has_turns(game) && game_hides(game) && !game->survey.moves_twice;
}

static bool is_large(const Game *game) {
    return may_revise(game) &&
           game->survey.tree > (game->width > 1 ? LARGE_RANKED_TREE : LARGE_TREE);
}

static const char *why_not(const Game *game, GraphKind kind) {
    (void)game;
    return kind == GRAPH_ACYCLIC ? NULL : "a game that cycles can have no `seeing` and no deal";
}

static Account describe(const Game *game) {
    Account account = game_account_of_views(game);
    account.scores_are =
        "A score is what he can expect from all that he knows, in the equilibrium.";
    account.remark = "This is an equilibrium, and others may exist.\nIt is assumed that each knows "
                     "the others' strategies, and puts any surprise down to small slips.";
    return account;
}

#define BY_WEIGHTS                                                       \
    .is_checked = true, .why_not = why_not, .picks = game_picks_by_ties, \
    .appraise = game_appraise_by_weights

const Method method_rational_if_checked = {.otherwise = &method_equilibrium,
                                           .fits = has_turns,
                                           .solve = solve_and_check,
                                           .describe = game_describe_beliefs,
                                           BY_WEIGHTS};
const Method method_equilibrium = {.otherwise = &method_mixing,
                                   .variety = VARIES_BY_LIST,
                                   .fits = is_large,
                                   .solve = revise,
                                   .describe = describe,
                                   BY_WEIGHTS};
const Method method_revision = {.variety = VARIES_BY_LIST,
                                .fits = may_revise,
                                .solve = revise,
                                .describe = describe,
                                BY_WEIGHTS};
