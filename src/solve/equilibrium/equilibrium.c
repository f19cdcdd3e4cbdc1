/* A subgame-perfect equilibrium in mixed strategies. The game is cut into subgames, which are
 * solved from the last to the first. In rock, paper, scissors the whole game is one subgame; in a
 * best of three, each score begins another.
 *
 * A subgame begins at a node below which no information set has a node from elsewhere. Where nobody
 * is `seeing` anything, that is every node but those in the midst of moving at once, and plays may
 * share it. Otherwise the graph is a tree. Either way, a node that begins no subgame has one
 * parent. */

#include "solve/equilibrium/recall.h"
#include "solve/equilibrium/sequence_form.h"
#include "solve/game/game.h"

typedef struct {
    uint32_t *set_of;        /* by node: its information set, or NO_NODE */
    VEC(uint32_t) leaders;   /* by set: its first node */
    VEC(TupleId) appraisals; /* by set: what its chooser can expect of each option */
    TupleId values;          /* of the whole game, by player */
    bool has_constant_sum;   /* and two players */
} Equilibrium;

typedef struct {
    Game *game;
    Equilibrium *found;
    uint32_t *parents; /* by node: that from which it was first reached */
    bool *begins;      /* by node: a subgame */
    TupleId *values; /* by node that begins one: a score for each player, like those of the ends */
    uint32_t *decision_of; /* by set: its index among its player's decisions plus 1, or 0 */
    VEC(uint32_t) members; /* the nodes of the present subgame at which somebody chooses */
    SequenceForm form;
} Cutting;

static uint32_t option_into(const Cutting *c, uint32_t node) {
    const Branching *nodes = c->game->graph.paths.nodes.items;
    return nodes[node].via - nodes[c->parents[node]].first_edge;
}

/* The chooser's last set and option, which stand for all that he saw and did before. */
static uint64_t memory_at(const Cutting *c, uint32_t node) {
    const Graph *graph = &c->game->graph;
    const Small player = graph->movers.items[node];
    for (; node != 0 && graph->exploration.by_history; node = c->parents[node]) {
        const uint32_t parent = c->parents[node];
        if (!graph->rolls.items[parent] && graph->movers.items[parent] == player)
            return ((uint64_t)c->found->set_of[parent] + 1) << 32 | option_into(c, node);
    }
    return 0;
}

static bool find_sets(Cutting *c) {
    Graph *graph = &c->game->graph;
    Explorer *explorer = graph_explorer(graph, 0);
    const Walker *walker = &explorer->walker;
    const size_t count = graph->paths.nodes.count;
    FREED Stories *stories = mem_alloc(count, sizeof *stories);
    bool *deals = mem_alloc(count, sizeof *deals), ok = true;
    Recall recall = {0};
    for (uint32_t node = 0; ok && node < count; node++) {
        ok = (context_go_on(walker->vm->context, &walker->vm->fault) &&
              graph_load(graph, explorer, node)) ||
             graph_fail(graph, 0, node);
        if (!ok)
            break;
        const uint32_t parent = c->parents[node] =
            node ? graph_source(graph, graph->paths.nodes.items[node].via) : 0;
        if (node > 0)
            stories[node] =
                recall_step(&recall, stories[parent], deals[parent], option_into(c, node), walker);
        deals[node] = walker_site(walker)->is_deal;
        c->begins[node] = walker_secrets(walker) == 0;
        const uint32_t set = c->found->set_of[node] =
            graph->rolls.items[node]
                ? NO_NODE
                : recall_set(&recall, walker, c->game->settings, stories[node], memory_at(c, node));
        if (set == c->found->leaders.count)
            VEC_PUSH(c->found->leaders, node);
    }
    recall_free(&recall);
    mem_free(deals);
    return ok;
}

/* In a tree, no node between a member of a set and where it meets the set's first node begins a
 * subgame. Nodes are numbered breadth first, so the higher number is never the nearer to the root.
 */
static void find_subgames(Cutting *c) {
    const size_t count = c->game->graph.paths.nodes.count;
    for (uint32_t node = 0; node < count; node++) {
        const uint32_t set = c->found->set_of[node];
        for (uint32_t a = node, b = set == NO_NODE ? node : c->found->leaders.items[set]; a != b;) {
            uint32_t *lower = a > b ? &a : &b;
            c->begins[*lower] = false;
            *lower = c->parents[*lower];
        }
    }
}

/* A node that is yet to be added to the subgame. The players' sequences lie on a stack beside it.
 */
typedef struct {
    Edge edge;
    Ratio chance;
} Pending;

static uint32_t first_sequence(Cutting *c, uint32_t node, size_t chooser, uint32_t parent) {
    Party *party = &c->form.parties[chooser];
    const uint32_t set = c->found->set_of[node], count = paths_count(&c->game->graph.paths, node);
    if (c->decision_of[set] == 0) {
        VEC_PUSH(party->decisions, (InfoSet){parent, party->sequences + 1, count, set});
        party->sequences += count;
        c->decision_of[set] = (uint32_t)party->decisions.count;
    }
    VEC_PUSH(c->members, node);
    return party->decisions.items[c->decision_of[set] - 1].first;
}

static void unfold_subgame(Cutting *c, uint32_t root) {
    const Game *game = c->game;
    SequenceForm *form = &c->form;
    const size_t players = form->players;
    FREED VEC(Pending) pending = {0};
    FREED VEC(uint32_t) stack = {0};
    FREED uint32_t *sequences = mem_alloc(players, sizeof *sequences);
    for (Pending at = {root, {1, 1}};;) {
        if (!edge_is_node(at.edge) || (at.edge != root && c->begins[at.edge])) {
            VEC_PUSH(form->leaves,
                     (Leaf){at.chance,
                            tuples_get(game->tuples, edge_is_node(at.edge) ? c->values[at.edge]
                                                                           : at.edge & ~EDGE_END)
                                ->terms});
            for (size_t i = 0; i < players; i++)
                VEC_PUSH(form->sequences, sequences[i]);
        } else {
            const size_t chooser = game_chooser(game, at.edge);
            const Picks picks = chooser == SIZE_MAX ? game_picks(game, at.edge)
                                                    : graph_options(&game->graph, at.edge);
            const uint32_t first =
                chooser == SIZE_MAX ? 0 : first_sequence(c, at.edge, chooser, sequences[chooser]);
            for (size_t pick = picks.count; pick-- > 0;) {
                const Ratio share = chooser == SIZE_MAX ? picks_share(&picks, pick) : (Ratio){1, 1};
                Ratio chance = RATIO_ZERO;
                ratio_add_product(&chance, &(Ratio){at.chance.num, at.chance.den}, &share);
                VEC_PUSH(pending,
                         (Pending){paths_edges(&game->graph.paths, at.edge)[picks_at(&picks, pick)],
                                   chance});
                for (size_t i = 0; i < players; i++)
                    VEC_PUSH(stack, i == chooser ? first + (uint32_t)pick : sequences[i]);
            }
            fmpq_clear(&at.chance);
        }
        if (pending.count == 0)
            break;
        at = pending.items[--pending.count];
        for (size_t i = players; i-- > 0;)
            sequences[i] = stack.items[--stack.count];
    }
}

static void record_decision(Cutting *c, const Party *party, const InfoSet *decision) {
    Game *game = c->game;
    const uint32_t leader = c->found->leaders.items[decision->name];
    const Ratio *worth = party->worth + decision->first, *odds = party->odds + decision->first,
                *reach = &party->reach[decision->first];
    Ratio *means = ratios_new(decision->count);
    FREED VEC(Ratio) best = {0}, taken = {0};
    for (uint32_t i = 0; i < decision->count; i++) {
        const int order = best.count ? fmpq_cmp(&worth[i], &worth[best.items[0].num]) : 0;
        best.count = order > 0 ? 0 : best.count;
        if (order >= 0)
            VEC_PUSH(best, (Ratio){(Small)i, 1});
        if (odds[i].num != 0)
            VEC_PUSH(taken, (Ratio){(Small)i, 1});
        if (reach->num != 0)
            fmpq_div(&means[i], &worth[i], reach);
    }
    game->best[leader] = tuples_of_ratios(game->tuples, best.items, best.count);
    game->taken[leader] = tuples_of_ratios(game->tuples, taken.items, taken.count);
    game->odds[leader] = tuples_of_ratios(game->tuples, odds, decision->count);
    c->found->appraisals.items[decision->name] =
        tuples_of_ratios(game->tuples, means, decision->count);
    ratios_free(means, decision->count);
}

static bool solve_subgame(Cutting *c, uint32_t root) {
    Game *game = c->game;
    SequenceForm *form = &c->form;
    const size_t players = form->players;
    Ratio *values = ratios_new(players), *scores = ratios_new(players * game->width);
    c->members.count = 0;
    unfold_subgame(c, root);
    const bool ok = sequence_form_solve(form, values);
    for (size_t player = 0; ok && player < players; player++) {
        fmpq_set(&scores[player * game->width], &values[player]);
        VEC_EACH (const InfoSet, decision, form->parties[player].decisions)
            record_decision(c, &form->parties[player], decision);
    }
    VEC_EACH (const uint32_t, node, c->members) {
        const uint32_t leader = c->found->leaders.items[c->found->set_of[*node]];
        game->best[*node] = game->best[leader];
        game->taken[*node] = game->taken[leader];
        game->odds[*node] = game->odds[leader];
    }
    c->values[root] = tuples_of_ratios(game->tuples, scores, players * game->width);
    if (root == 0)
        c->found->values = tuples_of_ratios(game->tuples, values, players);
    sequence_form_clear(form);
    ratios_free(values, players);
    ratios_free(scores, players * game->width);
    return ok;
}

/* Fails if anybody has a second want. */
static bool review_ends(const Game *game, bool *has_constant_sum) {
    const size_t players = list_count(game->players);
    const Program *program = game->vm->program;
    const Tuple *first = NULL;
    SCOPED(Ratio) gap = RATIO_ZERO;
    bool is_single = program->rule.wants == 1;
    *has_constant_sum = players == 2;
    for (size_t i = 1; i < game->graph.paths.edges.count; i++) {
        const Edge edge = game->graph.paths.edges.items[i];
        const Tuple *scores =
            edge_is_node(edge) ? NULL : tuples_get(game->tuples, edge & ~EDGE_END);
        first = first ? first : scores;
        for (size_t term = 0; scores && term < scores->count; term++) {
            is_single &= term % game->width == 0 || scores->terms[term].num == 0;
            fmpq_add(&gap, &gap, &scores->terms[term]);
            fmpq_sub(&gap, &gap, &first->terms[term]);
        }
        *has_constant_sum &= gap.num == 0;
    }
    if (is_single)
        return true;
    fault_set(&game->vm->fault, STATUS_WRONG, program->spans.items[program->rule.prefer],
              "an equilibrium needs each player to have one want, and not several that are ranked");
    return fault_help(&game->vm->fault,
                      "weigh them in one expression, as in `prefer 10 * survives(me) - alive`");
}

static Attempt solve(Game *game) {
    if (!game_score_ends(game))
        return ATTEMPT_FAILED;
    const size_t count = game->graph.paths.nodes.count, players = list_count(game->players);
    Equilibrium *found = game->solution = mem_alloc(1, sizeof *found);
    found->set_of = mem_alloc(count, sizeof(uint32_t));
    game->odds = mem_alloc(count, sizeof(TupleId));
    Cutting c = {game,
                 found,
                 mem_alloc(count, sizeof(uint32_t)),
                 mem_alloc(count, sizeof(bool)),
                 mem_alloc(count, sizeof(TupleId)),
                 mem_alloc(count, sizeof(uint32_t)),
                 .form = {players, game->width, mem_alloc(players, sizeof(Party)),
                          .context = game->vm->context, &game->vm->fault}};
    bool ok = review_ends(game, &found->has_constant_sum) && find_sets(&c);
    while (found->appraisals.count < found->leaders.count)
        VEC_PUSH(found->appraisals, EMPTY_TUPLE);
    if (ok && game->graph.exploration.by_history)
        find_subgames(&c);
    for (size_t at = game->layers.groups.count; ok && at-- > 0;) {
        const uint32_t node = game->layers.groups.items[at];
        ok = !c.begins[node] ||
             (context_go_on(game->vm->context, &game->vm->fault) && solve_subgame(&c, node));
    }
    /* Some nodes lie behind moves that a script never makes. */
    for (uint32_t node = 0; node < count; node++)
        if (game->taken[node] == EMPTY_TUPLE)
            game->best[node] = game->taken[node] = tuples_of_ratios(game->tuples, &RATIO_ZERO, 1);
    void *const arrays[] = {c.parents,
                            c.begins,
                            c.values,
                            c.decision_of,
                            c.members.items,
                            c.form.parties,
                            c.form.leaves.items,
                            c.form.sequences.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    return ok ? ATTEMPT_SOLVED : ATTEMPT_FAILED;
}

static bool appraise(Game *game, uint32_t node, Ratio *value) {
    const Equilibrium *found = game->solution;
    const Tuple *means = tuples_get(game->tuples, found->appraisals.items[found->set_of[node]]);
    for (size_t i = 0; i < means->count; i++)
        fmpq_set(&value[i * game->width], &means->terms[i]);
    return true;
}

static const char *why_not(const Game *game, GraphKind kind) {
    (void)game;
    return kind == GRAPH_ACYCLIC ? NULL : "an equilibrium needs a finite game";
}

static Account describe(const Game *game) {
    const Equilibrium *found = game->solution;
    return (Account){
        .scores_are = "A score is what he can expect from all that he knows, in the equilibrium.",
        .mixes = true,
        .views = found->leaders.items,
        .view_count = found->leaders.count,
        .values = tuples_get(game->tuples, found->values),
        .values_are_unique = found->has_constant_sum};
}

static void release(void *solution) {
    Equilibrium *found = solution;
    mem_free(found->set_of);
    VEC_FREE(found->leaders);
    VEC_FREE(found->appraisals);
    mem_free(found);
}

const Method method_equilibrium = {.perfect_recall = true,
                                   .why_not = why_not,
                                   .solve = solve,
                                   .picks = game_picks_taken,
                                   .appraise = appraise,
                                   .describe = describe,
                                   .free = release};
