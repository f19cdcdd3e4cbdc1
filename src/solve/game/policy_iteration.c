/* A game that can come back to a state, solved one component at a time from the last.
 *
 * A policy gives each node one option. It is valued as a Markov chain, and improved until nobody
 * can gain anywhere; so the last step is the check that it is a best reply from every state. A
 * player gains by an option that is worth more, or by staying for ever among options that are worth
 * the same, if never ending is worth more still.
 *
 * In floats, two worths that are very near count as equal. If any such pair turns up, the policy is
 * valued once more modulo a prime, which shows whether they really are. If not, the game is solved
 * exactly. */
#include "solve/chance/chain.h"
#include "solve/game/game.h"

#include "base/random.h"

/* How a policy is improved. Each way is tried when the one before has gone round in a circle. */
typedef enum {
    ALL_WITH_TIES, /* everybody at once, also to the move that `ties` prefers */
    LAST_PLAYER,   /* only the last who can gain, which settles a game of opposed interests */
    ONE_AT_RANDOM,
    WAYS_END,
} Way;

enum { RANDOM_TRIES = 2000, FEW_NODES = 300 };

typedef struct {
    Chain chain; /* first, so that the chain's functions can find the rest */
    Game *game;
    uint32_t *policy;          /* by node */
    uint32_t *chooser;         /* by node: an index among the players, or NO_NODE */
    bool *stays;               /* by node: scratch for finding where play can go on for ever */
    const Ratio *endless;      /* what never ending is worth, like the scores of an end; or NULL */
    Number *forever, *scratch; /* the same in the chain's field; room for two scores */
    Number *sums;              /* more such room, for scores that have a reward in them */
    int64_t *slacks;           /* by term of a value: rounding leaves it within 2 to this power */
    Interner tried;
    uint64_t random;
    VEC(uint32_t) gainers; /* nodes */
    VEC(uint32_t) saved;   /* the policy of a component */
} PolicyIteration;

static const Ratio *slip_at(const PolicyIteration *c, uint32_t node) {
    return &settings_role(c->game->settings, c->game->strategies[node])->slip;
}

static Picks picks_of(const Chain *chain, uint32_t node) {
    const PolicyIteration *c = (const PolicyIteration *)chain;
    const Picks meant = {1, c->policy[node]};
    return c->chooser[node] == NO_NODE ? game_picks(c->game, node)
           : slip_at(c, node)->num == 0
               ? meant
               : game_picks_of_mix(c->game, node,
                                   game_mix_slips(c->game, node, meant, slip_at(c, node)));
}

static void add_worth(const Chain *chain, uint32_t index, const Number *share, Number *total) {
    const Tuple *scores = game_edge_worth(((const PolicyIteration *)chain)->game, index);
    for (size_t i = 0; i < scores->count; i++) {
        const Number term = number_of(chain->field, &scores->terms[i]);
        number_add_product(chain->field, &total[i], share, &term);
    }
}

/* What an option is worth to the chooser. It may be put in one of two slots of room. */
HOT const Number *score_of(const PolicyIteration *c, uint32_t node, uint32_t option, size_t slot) {
    const size_t width = c->game->width, own = c->chooser[node] * width,
                 index = c->game->graph.paths.nodes.items[node].first_edge + option;
    const Edge edge = c->game->graph.paths.edges.items[index];
    if (edge_is_node(edge) && (!c->game->rewards || c->game->rewards[index] == EMPTY_TUPLE))
        return chain_value(&c->chain, edge) + own;
    const Ratio *terms = game_edge_worth(c->game, index)->terms + own;
    Number *room = (edge_is_node(edge) ? c->sums : c->scratch) + slot * width;
    for (size_t i = 0; i < width; i++) {
        if (edge_is_node(edge))
            fmpq_add(&room[i].exact, &terms[i], &chain_value(&c->chain, edge)[own + i].exact);
        else
            room[i] = number_of(c->chain.field, &terms[i]);
    }
    return room;
}

HOT int compare_scores(const PolicyIteration *c, const Number *a, const Number *b, size_t player) {
    const size_t width = c->game->width;
    int order = 0;
    for (size_t i = 0; order == 0 && i < width; i++)
        order = number_compare(c->chain.field, &a[i], &b[i], c->slacks[player * width + i]);
    return order;
}

/* The sign of what one option of a node is worth to its chooser, less what another is. */
HOT int compare_options(const PolicyIteration *c, uint32_t node, uint32_t a, uint32_t b) {
    return compare_scores(c, score_of(c, node, a, 0), score_of(c, node, b, 1), c->chooser[node]);
}

/* The best option that `ties` prefers. */
static uint32_t best_option(const PolicyIteration *c, uint32_t node) {
    const int needed = c->game->settings->ties == WORD_LARGEST ? 0 : 1;
    uint32_t best = 0;
    for (uint32_t i = 1; i < paths_count(&c->game->graph.paths, node); i++)
        best = compare_options(c, node, i, best) >= needed ? i : best;
    return best;
}

/* An option that stays among the marked nodes, or NO_NODE. Only the player has a choice, and only
 * among his best options. */
static uint32_t staying_option(const PolicyIteration *c, Component component, uint32_t node,
                               uint32_t player) {
    const Paths *paths = &c->game->graph.paths;
    const Edge *edges = paths_edges(paths, node);
    const bool is_free = c->chooser[node] == player && slip_at(c, node)->num == 0;
    const Picks picks = is_free ? (Picks){paths_count(paths, node)} : picks_of(&c->chain, node);
    for (size_t i = 0; i < picks.count; i++) {
        const uint32_t option = picks_at(&picks, i);
        const bool stays = component_holds(&c->chain.components, component, edges[option]) &&
                           c->stays[edges[option]];
        if (!is_free && !stays)
            return NO_NODE;
        if (is_free && stays && compare_options(c, node, option, c->policy[node]) == 0)
            return option;
    }
    return is_free ? NO_NODE : c->policy[node];
}

/* Marks the nodes among which a player can keep play for ever, and that are worth less to him than
 * that. It returns one of them, or NO_NODE. */
static uint32_t find_endless(PolicyIteration *c, Component component, uint32_t player) {
    const uint32_t *order = c->chain.components.order;
    const size_t width = c->game->width;
    for (uint32_t at = component.start; at < component.end; at++)
        c->stays[order[at]] = compare_scores(c, chain_value(&c->chain, order[at]) + player * width,
                                             c->forever + player * width, player) < 0;
    for (;;) {
        uint32_t found = NO_NODE;
        bool changed = false;
        for (uint32_t at = component.start; at < component.end; at++) {
            const uint32_t node = order[at];
            if (c->stays[node] && staying_option(c, component, node, player) == NO_NODE) {
                c->stays[node] = false;
                changed = true;
            }
            found = c->stays[node] ? node : found;
        }
        if (!changed)
            return found;
    }
}

/* Returns whether some player would rather go on for ever, having changed his policy so. */
static bool choose_endless(PolicyIteration *c, Component component) {
    for (uint32_t player = 0; c->chain.forever && player < list_count(c->game->players); player++) {
        if (find_endless(c, component, player) == NO_NODE)
            continue;
        for (uint32_t at = component.start; at < component.end; at++) {
            const uint32_t node = c->chain.components.order[at];
            if (c->stays[node] && c->chooser[node] == player)
                c->policy[node] = staying_option(c, component, node, player);
        }
        return true;
    }
    return false;
}

/* Returns whether the policy has changed. */
static bool improve(PolicyIteration *c, Component component, Way way) {
    uint32_t last = 0;
    c->gainers.count = 0;
    for (uint32_t at = component.start; at < component.end; at++) {
        const uint32_t node = c->chain.components.order[at];
        const uint32_t best = c->chooser[node] == NO_NODE ? c->policy[node] : best_option(c, node);
        if (best != c->policy[node] &&
            (way == ALL_WITH_TIES || compare_options(c, node, best, c->policy[node]) > 0)) {
            VEC_PUSH(c->gainers, node);
            last = c->chooser[node] > last ? c->chooser[node] : last;
        }
    }
    const size_t picked = c->gainers.count ? random_below(&c->random, c->gainers.count) : 0;
    for (size_t i = 0; i < c->gainers.count; i++) {
        const uint32_t node = c->gainers.items[i];
        if (way == ALL_WITH_TIES || (way == LAST_PLAYER ? c->chooser[node] == last : i == picked))
            c->policy[node] = best_option(c, node);
    }
    return c->gainers.count > 0 || choose_endless(c, component);
}

static void save_policy(PolicyIteration *c, Component component) {
    c->saved.count = 0;
    for (uint32_t at = component.start; at < component.end; at++)
        VEC_PUSH(c->saved, c->policy[c->chain.components.order[at]]);
}

static bool is_new_policy(PolicyIteration *c, Component component) {
    const size_t known = c->tried.starts.count;
    save_policy(c, component);
    return interner_add(&c->tried, (const char *)c->saved.items,
                        c->saved.count * sizeof(uint32_t)) == known;
}

/* Where `ties` had to give way, it gets back each node at which it spoils nothing. */
static bool restore_ties(PolicyIteration *c, Component component) {
    const uint32_t *nodes = c->chain.components.order + component.start,
                   size = component.end - component.start;
    for (uint32_t i = 0; i < size && size <= FEW_NODES; i++) {
        if (c->chooser[nodes[i]] == NO_NODE || best_option(c, nodes[i]) == c->policy[nodes[i]])
            continue;
        save_policy(c, component);
        c->policy[nodes[i]] = best_option(c, nodes[i]);
        if (!chain_solve(&c->chain, component))
            return false;
        if (!improve(c, component, LAST_PLAYER))
            continue;
        for (uint32_t at = 0; at < size; at++)
            c->policy[nodes[at]] = c->saved.items[at];
        if (!chain_solve(&c->chain, component))
            return false;
    }
    return true;
}

static bool solve_component(PolicyIteration *c, Component component) {
    for (Way way = 0; way < WAYS_END; way++) {
        interner_clear(&c->tried);
        for (int tries = 0;
             way == ONE_AT_RANDOM ? tries < RANDOM_TRIES : tries < 2 || is_new_policy(c, component);
             tries++) {
            if (!chain_solve(&c->chain, component))
                return false;
            if (!improve(c, component, way))
                return way == ALL_WITH_TIES || restore_ties(c, component);
        }
    }
    return game_refuse_at(c->game, c->chain.components.order[component.start],
                          "no pure strategies were found that are best replies from every state",
                          "the players may have to mix their moves: use `method = equilibrium`, "
                          "with fewer states if need be");
}

static void record_moves(PolicyIteration *c, uint32_t node) {
    Game *game = c->game;
    Evaluator *evaluator = game_evaluator(game, 0);
    TupleHints *hints = &graph_explorer(&game->graph, 0)->hints;
    evaluator->best.count = 0;
    for (uint32_t i = 0; i < paths_count(&game->graph.paths, node); i++)
        if (compare_options(c, node, i, c->policy[node]) == 0)
            VEC_PUSH(evaluator->best, (Int)i);
    game->best[node] =
        tuples_of_ints(game->tuples, hints, evaluator->best.items, evaluator->best.count);
    game->taken[node] = tuples_of_ints(game->tuples, hints, INT((Small)c->policy[node]), 1);
    game->mixes[node] = game_mix_slips(game, node, (Picks){1, c->policy[node]}, slip_at(c, node));
}

/* No value is larger than the largest score, and rounding spoils only its last digits. */
static void find_slacks(PolicyIteration *c) {
    enum { GOOD_BITS = 36 };
    for (size_t i = 0; i < c->chain.width; i++)
        c->slacks[i] = INT32_MIN;
    VEC_EACH (const Edge, edge, c->game->graph.paths.edges) {
        const Ratio *scores = edge_is_node(*edge)
                                  ? c->endless
                                  : tuples_get(c->game->tuples, *edge & ~EDGE_END)->terms;
        for (size_t i = 0; scores && i < c->chain.width; i++) {
            const int64_t bits =
                1 + (int64_t)fmpz_bits(&scores[i].num) - (int64_t)fmpz_bits(&scores[i].den);
            c->slacks[i] = scores[i].num != 0 && c->slacks[i] < bits ? bits : c->slacks[i];
        }
    }
    for (size_t i = 0; i < c->chain.width; i++)
        c->slacks[i] -= GOOD_BITS;
}

static void open_in(PolicyIteration *c, Field field) {
    c->chain.field = field;
    for (size_t i = 0; c->endless && i < c->chain.width; i++)
        c->forever[i] = number_of(field, &c->endless[i]);
    c->chain.forever = c->endless ? c->forever : NULL;
    chain_open(&c->chain);
}

static bool find_policy(PolicyIteration *c, Field field) {
    const Game *game = c->game;
    chain_close(&c->chain);
    open_in(c, field);
    memset(c->policy, 0, game->graph.paths.nodes.count * sizeof *c->policy);
    for (size_t i = 0; i < c->chain.components.ends.count; i++)
        if (!solve_component(c, component_at(&c->chain.components, i)))
            return false;
    return true;
}

/* The same policy with its values as residues, which are worked out when first needed. */
typedef struct {
    PolicyIteration twin;
    bool is_valued, ok;
} Residues;

static const PolicyIteration *with_residues(const PolicyIteration *c, Residues *residues) {
    PolicyIteration *twin = &residues->twin;
    if (residues->is_valued)
        return twin;
    residues->is_valued = true;
    *twin = (PolicyIteration){
        {c->chain.graph, .width = c->chain.width, .picks = picks_of, add_worth, true},
        c->game,
        c->policy,
        c->chooser,
        .endless = c->endless,
        .forever = mem_alloc(c->chain.width, sizeof(Number))};
    open_in(twin, FIELD_MODULAR);
    for (size_t i = 0; residues->ok && i < twin->chain.components.ends.count; i++)
        residues->ok = chain_solve(&twin->chain, component_at(&twin->chain.components, i));
    return twin;
}

/* An edge of EDGE_NOWHERE stands for never ending. */
static Number term_of_edge(const PolicyIteration *c, Edge edge, size_t term) {
    return edge == EDGE_NOWHERE ? c->forever[term]
           : edge_is_node(edge)
               ? chain_value(&c->chain, edge)[term]
               : number_of(c->chain.field,
                           &tuples_get(c->game->tuples, edge & ~EDGE_END)->terms[term]);
}

/* Whether each want in which two edges seem equal, up to the first in which they do not, really is.
 */
static bool is_compared_rightly(const PolicyIteration *c, Residues *residues, Edge a, Edge b,
                                size_t player) {
    for (size_t term = player * c->game->width; a != b && term < (player + 1) * c->game->width;
         term++) {
        const Number x = term_of_edge(c, a, term), y = term_of_edge(c, b, term);
        if (number_compare(FIELD_ROUGH, &x, &y, c->slacks[term]) != 0)
            break;
        const PolicyIteration *twin = with_residues(c, residues);
        if (term_of_edge(twin, a, term).residue != term_of_edge(twin, b, term).residue)
            return false;
    }
    return true;
}

static bool ties_are_real(const PolicyIteration *c) {
    const Paths *paths = &c->game->graph.paths;
    Residues residues = {.ok = true};
    bool all = true;
    for (uint32_t node = 0; all && node < paths->nodes.count; node++) {
        const Edge *edges = paths_edges(paths, node);
        for (uint32_t i = 0; all && c->chooser[node] != NO_NODE && i < paths_count(paths, node);
             i++)
            all = is_compared_rightly(c, &residues, edges[i], edges[c->policy[node]],
                                      c->chooser[node]);
        if (all && c->endless && c->chooser[node] != NO_NODE)
            all = is_compared_rightly(c, &residues, node, EDGE_NOWHERE, c->chooser[node]);
    }
    chain_close(&residues.twin.chain);
    mem_free(residues.twin.forever);
    return all && residues.ok;
}

static bool iterate(Game *game) {
    const size_t count = game->graph.paths.nodes.count,
                 width = list_count(game->players) * game->width;
    PolicyIteration *c = game->solution = mem_alloc(1, sizeof *c);
    *c = (PolicyIteration){{&game->graph, .width = width, .picks = picks_of, add_worth,
                            !game->rewards, game->rewards != NULL},
                           game,
                           .policy = mem_alloc(count, sizeof(uint32_t)),
                           .chooser = mem_alloc(count, sizeof(uint32_t)),
                           .stays = mem_alloc(count, sizeof(bool)),
                           .endless = game->forever ? tuples_get(game->tuples, game->forever)->terms
                                                    : NULL,
                           .sums = numbers_new(FIELD_EXACT, 2 * game->width),
                           .forever = mem_alloc(width, sizeof(Number)),
                           .scratch = mem_alloc(2 * game->width, sizeof(Number)),
                           .slacks = mem_alloc(width, sizeof(int64_t))};
    for (uint32_t node = 0; node < count; node++)
        c->chooser[node] = (uint32_t)game_chooser(game, node);
    find_slacks(c);
    /* Rewards can add up to any size, so nothing bounds what rounding would do to them. */
    const bool is_rough = game->settings->rough && !game->rewards;
    if (!find_policy(c, is_rough ? FIELD_ROUGH : FIELD_EXACT) ||
        (is_rough && !ties_are_real(c) && !find_policy(c, FIELD_EXACT)))
        return false;
    for (uint32_t node = 0; node < count; node++)
        if (c->chooser[node] != NO_NODE)
            record_moves(c, node);
    return true;
}

static Attempt solve(Game *game) {
    return game_score_ends(game) && iterate(game) ? ATTEMPT_SOLVED : ATTEMPT_FAILED;
}

static const char *why_not(const Game *game, GraphKind kind) {
    return kind != GRAPH_CYCLIC                           ? "it is for games that cycle"
           : game->vm->program->rule.dealt != NO_REGISTER ? "a game that cycles can have no deal"
           : game_hides(game) ? "under this method, a game that cycles can have no hidden moves"
           : game->settings->ties == WORD_RANDOM ? "a game that cycles cannot have `ties = random`"
           : game_reads_moves(game) ? "in a game that cycles, a strategy cannot read the moves"
                                    : NULL;
}

#define CHECKED_REMARK                                                                             \
    "This game can come back to a state. Each strategy was checked to be a best reply from every " \
    "state"

static Account describe(const Game *game) {
    return (Account){
        .scores_are = "A score is what he can expect over all the plays that follow, however long.",
        .remark = game->settings->rough ? CHECKED_REMARK ", in doubles." : CHECKED_REMARK "."};
}

static bool appraise(Game *game, uint32_t node, Ratio *value) {
    const PolicyIteration *c = game->solution;
    for (uint32_t i = 0; i < paths_count(&game->graph.paths, node); i++) {
        const Number *score = score_of(c, node, i, 0);
        for (size_t term = 0; term < game->width; term++)
            number_to_ratio(c->chain.field, &score[term], value++);
    }
    return true;
}

static void release(void *solution) {
    PolicyIteration *c = solution;
    numbers_free(FIELD_EXACT, c->sums, 2 * c->game->width);
    chain_close(&c->chain);
    interner_free(&c->tried);
    void *const arrays[] = {c->policy,      c->chooser, c->stays,  c->scratch, c->gainers.items,
                            c->saved.items, c->forever, c->slacks, c};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
}

const Method method_policy_iteration = {.why_not = why_not,
                                        .solve = solve,
                                        .picks = game_picks_taken,
                                        .appraise = appraise,
                                        .describe = describe,
                                        .free = release};
