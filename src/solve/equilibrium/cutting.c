/* Turning each subgame into a sequence form, and its solution into the game's mixes. Subgames that
 * can come back to one another are the stages of one form. */
#include "base/parallel.h"
#include "solve/equilibrium/equilibrium.h"

/* In a player's PAY_NOISE, each want counts 2 to this power less than the one before. */
enum { BITS_A_WANT = 40 };

/* An edge that is yet to be added to the form. The players' sequences lie on a stack beside it. */
typedef struct {
    uint32_t edge;
    Ratio chance;
    Branch branch;
} Pending;

/* What one thread works with. The arrays by node and by set are shared. */
typedef struct {
    Equilibrium *e;
    Game *game;
    TupleId *values;      /* by node that begins a subgame: its payoffs */
    bool *is_rough;       /* by such a node: they rest on decimals */
    uint32_t *stage_of;   /* by such a node of a component that is being solved */
    uint32_t *first_move; /* by set: in its form, or 0 */

    SequenceForm *form;
    Fault fault;
    Component component;
    VEC(uint32_t) stages; /* their nodes */
    VEC(Pending) pending;
    VEC(uint32_t) stack;
    uint32_t *sequences;
    Ratios payoffs;            /* of one leaf */
    bool meets_decimals;       /* in this form */
    bool has_decimals, strays; /* in any */
} Cutting;

/* Subgames that do not lead to one another. */
typedef struct {
    Cutting *cuttings; /* by thread */
    const uint32_t *nodes;
} Batch;

/* How many wants there are, up to the last that anybody has. */
static size_t count_wants(const Game *game) {
    size_t wants = game->vm->program->rule.wants;
    for (size_t edge = 0; wants < game->width && edge < game->graph.paths.edges.count; edge++) {
        const Tuple *scores = game_edge_worth(game, edge);
        for (size_t i = 0; i < scores->count; i++)
            if (scores->terms[i].num != 0 && i % game->width >= wants)
                wants = i % game->width + 1;
    }
    return wants;
}

static void add_scores(const Cutting *c, const Tuple *scores, Ratio *payoffs) {
    SCOPED(Ratio) part = RATIO_ZERO;
    for (size_t i = 0; i < scores->count; i++) {
        if (scores->terms[i].num == 0)
            continue;
        const size_t want = i % c->game->width;
        Ratio *own = &payoffs[i / c->game->width * c->form->terms];
        fmpq_add(&own[PAY_WANTS + want], &own[PAY_WANTS + want], &scores->terms[i]);
        fmpq_div_2exp(&part, &scores->terms[i], want * BITS_A_WANT);
        fmpq_add(&own[PAY_NOISE], &own[PAY_NOISE], &part);
    }
}

static void add_leaf(Cutting *c, const Pending *at, uint32_t stage) {
    const Edge edge = c->game->graph.paths.edges.items[at->edge];
    const bool loops = component_holds(&c->e->chain.components, c->component, edge);
    const Tuple *later =
        tuples_get(c->game->tuples, edge_is_node(edge) && !loops ? c->values[edge] : EMPTY_TUPLE);
    c->meets_decimals |= later->count > 0 && c->is_rough[edge];
    for (size_t i = 0; i < c->payoffs.count; i++)
        fmpq_set(&c->payoffs.items[i], i < later->count ? &later->terms[i] : &RATIO_ZERO);
    add_scores(c, game_edge_worth(c->game, at->edge), c->payoffs.items);
    if (c->form->is_team)
        VEC_LAST(c->form->tree).leaf = (uint32_t)c->form->leaves.count;
    form_add_leaf(c->form, &(Leaf){at->chance, stage, loops ? c->stage_of[edge] : NO_INDEX},
                  c->sequences, c->payoffs.items);
}

static uint32_t first_move_at(Cutting *c, uint32_t node, size_t chooser) {
    const uint32_t set = c->e->set_of[node], count = paths_count(&c->game->graph.paths, node);
    if (c->first_move[set] == 0) {
        SCOPED(Ratio) floor = RATIO_ZERO;
        fmpq_div_fmpz(&floor, equilibrium_slip(c->e, node), INT((Small)count));
        c->first_move[set] = form_add_view(
            c->form, (InfoSet){(uint32_t)chooser, c->sequences[chooser], 0, count, set, floor});
    }
    return c->first_move[set];
}

/* One who has a single option chooses nothing. */
static void add_branches(Cutting *c, uint32_t node, const Ratio *chance) {
    const Paths *paths = &c->game->graph.paths;
    const uint32_t count = paths_count(paths, node);
    const size_t chooser = count > 1 ? game_chooser(c->game, node) : SIZE_MAX;
    const bool is_free = chooser != SIZE_MAX;
    const Picks picks = is_free || count == 1 ? (Picks){count} : game_picks(c->game, node);
    const uint32_t first = is_free ? first_move_at(c, node, chooser) : 0;
    for (uint32_t pick = (uint32_t)picks.count; pick-- > 0;) {
        const Ratio share = is_free ? (Ratio){1, 1} : picks_share(&picks, pick);
        Ratio reach = RATIO_ZERO;
        fmpq_mul(&reach, chance, &share);
        VEC_PUSH(c->pending, (Pending){paths->nodes.items[node].first_edge + picks_at(&picks, pick),
                                       reach,
                                       {(uint32_t)c->form->tree.count - 1,
                                        is_free ? first + pick : NO_INDEX, NO_INDEX}});

        for (size_t i = 0; i < c->form->players; i++)
            VEC_PUSH(c->stack, i == chooser ? first + pick : c->sequences[i]);
    }
}

static void unfold_stage(Cutting *c, uint32_t stage) {
    SequenceForm *form = c->form;
    for (size_t i = 0; i < form->players; i++)
        c->sequences[i] = form_root(form, stage, i);
    if (form->is_team)
        VEC_PUSH(form->tree, (Branch){NO_INDEX, NO_INDEX, NO_INDEX});
    add_branches(c, c->stages.items[stage], &(Ratio){1, 1});
    while (c->pending.count > 0) {
        Pending at = c->pending.items[--c->pending.count];
        const Edge edge = c->game->graph.paths.edges.items[at.edge];
        for (size_t i = form->players; i-- > 0;)
            c->sequences[i] = c->stack.items[--c->stack.count];
        if (form->is_team)
            VEC_PUSH(form->tree, at.branch);
        if (edge_is_node(edge) && !c->e->begins[edge])
            add_branches(c, edge, &at.chance);
        else
            add_leaf(c, &at, stage);
        fmpq_clear(&at.chance);
    }
}

static void record_views(Equilibrium *e, const SequenceForm *form, const Profile *profile) {
    const Paths *paths = &e->game->graph.paths;
    VEC_EACH (const InfoSet, view, form->views) {
        e->meant[view->name] =
            game_mix(e->game, &(Ratios){&profile->odds.items[view->first], view->count});
        memcpy(&e->slips[paths->nodes.items[e->leaders.items[view->name]].first_edge],
               &profile->slips[view->first], view->count * sizeof *e->slips);
    }
}

/* Values that rest on decimals are rounded, or their digits would grow from subgame to subgame. */
static void record_values(Cutting *c, const Profile *profile) {
    const SequenceForm *form = c->form;
    SCOPED(Profile) even = profile_even(form);
    SCOPED(Appraisal) played, noisy;
    form_appraise(form, profile->odds.items, form_wants(form), AS_PLAYED, &played);
    form_appraise(form, even.odds.items, (TermSpan){PAY_NOISE, PAY_NOISE + 1}, AT_BEST, &noisy);
    for (size_t stage = 0; stage < form->stages; stage++) {
        for (uint32_t root = form_root(form, stage, 0); root < form_root(form, stage + 1, 0);
             root++) {
            Ratio *worth = appraisal_worth(form, &played, root);
            fmpq_swap(&worth[PAY_NOISE], &appraisal_worth(form, &noisy, root)[PAY_NOISE]);
            for (size_t term = PAY_WANTS; c->meets_decimals && term < form->terms; term++)
                ratio_simplest_near(&worth[term], &worth[term],
                                    1e-14 * fabs(fmpq_get_d(&worth[term])));
        }
        c->is_rough[c->stages.items[stage]] = c->meets_decimals;
        c->values[c->stages.items[stage]] = tuples_of_ratios(
            c->game->tuples, appraisal_worth(form, &played, form_root(form, stage, 0)),
            form->players * form->terms);
    }
}

/* It takes over the profile, which comes first. */
static bool list_equilibria(Equilibrium *e, Profile first) {
    const bool is_round = e->is_round = form_is_one_round(&e->form);
    bool is_whole = true;
    if (is_round && e->is_team)
        form_steer(&e->form, &(Ratio){1, 1 << 14});
    const bool ok =
        !is_round || round_list(&e->form, e->game->settings->lists_all, &e->listed, &is_whole);
    e->has_unlisted = !is_whole && !e->game->settings->lists_all;
    round_put_first(&e->form, first, is_round && is_whole && !e->is_team, &e->listed);
    return ok;
}

static bool refuse_stages(const Cutting *c) {
    fault_limit(c->form->fault, NULL,
                "this game is too large for an equilibrium: %zu of its states can come back to one "
                "another, and the limit is %d",
                c->stages.count, LIMIT_PATH_MOVES);
    return fault_help(c->form->fault, "give it fewer states, or limit the rounds");
}

static bool solve_component(Cutting *c, Component component) {
    SequenceForm *form = c->form;
    c->component = component;
    c->meets_decimals = false;
    c->stages.count = 0;
    for (uint32_t at = c->component.start; at < c->component.end; at++) {
        const uint32_t node = c->e->chain.components.order[at];
        c->stage_of[node] = (uint32_t)c->stages.count;
        if (c->e->begins[node])
            VEC_PUSH(c->stages, node);
    }
    if (c->stages.count == 0 || c->stages.count > LIMIT_PATH_MOVES)
        return c->stages.count == 0 || refuse_stages(c);
    form->stages = c->stages.count;
    form_begin(form);
    for (uint32_t stage = 0; stage < form->stages; stage++)
        unfold_stage(c, stage);
    Profile profile = profile_even(form);
    const bool ok = context_go_on(form->context, form->fault) && form_solve(form, &profile);
    if (ok && component.end == c->game->graph.paths.nodes.count)
        return list_equilibria(c->e, profile);
    if (ok) {
        c->has_decimals |= c->meets_decimals |= profile.is_decimal;
        c->strays |= profile.strays;
        record_views(c->e, form, &profile);
        record_values(c, &profile);
    }
    Profile_release(&profile);
    return ok;
}

static bool solve_node(void *shared, unsigned thread, size_t index) {
    const Batch *batch = shared;
    Cutting *c = &batch->cuttings[thread];
    const uint32_t at = c->e->chain.components.position[batch->nodes[index]];
    return solve_component(c, (Component){at, at + 1});
}

/* Gives the thread that has failed, if any has. */
static bool solve_all(Cutting *cuttings, unsigned threads, unsigned *failed) {
    enum { NODES_A_THREAD = 100 };
    const Game *game = cuttings->game;
    const Components *components = &cuttings->e->chain.components;
    bool ok = true;
    for (size_t i = 0; ok && game->kind == GRAPH_CYCLIC && i < components->ends.count; i++)
        ok = solve_component(cuttings, component_at(components, i));
    for (size_t layer = game->kind == GRAPH_CYCLIC ? 0 : game->layers.ends.count;
         ok && layer-- > 0;) {
        const size_t start = layer ? game->layers.ends.items[layer - 1] : 0,
                     count = game->layers.ends.items[layer] - start;
        ok = parallel_for(count < (size_t)NODES_A_THREAD * threads ? 1 : threads, count, solve_node,
                          &(Batch){cuttings, game->layers.groups.items + start}, failed);
    }
    return ok;
}

static void open_cutting(Cutting *c, SequenceForm *form, size_t terms) {
    const size_t players = list_count(c->game->players);
    *form = (SequenceForm){players, 1, terms, c->game->vm->context, &c->fault, c->e->is_team};
    c->form = form;
    c->sequences = mem_alloc(players, sizeof *c->sequences);
    c->payoffs = ratios_of_zeros(players * terms);
    form_begin(form);
    add_scores(c, tuples_get(c->game->tuples, c->game->forever), form->forever.items);
}

static void close_cutting(Cutting *c) {
    c->e->is_decimal_below |= c->has_decimals;
    c->e->strays |= c->strays;
    VEC_FREE(c->stages);
    VEC_FREE(c->pending);
    VEC_FREE(c->stack);
    mem_free(c->sequences);
    Ratios_release(&c->payoffs);
    if (c->form != &c->e->form)
        form_free(c->form);
}

/* The first subgame is alone in its layer, so it falls to the first thread. */
bool equilibrium_solve_subgames(Equilibrium *e) {
    Game *game = e->game;
    const size_t nodes = game->graph.paths.nodes.count, terms = PAY_WANTS + count_wants(game);
    const unsigned threads = graph_muster(&game->graph, game->graph.paths.edges.count);
    e->meant = mem_alloc(e->leaders.count, sizeof *e->meant);
    e->slips = mem_alloc(game->graph.paths.edges.count, sizeof *e->slips);
    FREED uint32_t *numbers = mem_alloc(2 * nodes + e->leaders.count, sizeof *numbers);
    FREED bool *is_rough = mem_alloc(nodes, sizeof *is_rough);
    FREED Cutting *cuttings = mem_alloc(threads, sizeof *cuttings);
    FREED SequenceForm *forms = mem_alloc(threads, sizeof *forms);
    for (unsigned thread = 0; thread < threads; thread++) {
        cuttings[thread] =
            (Cutting){e, game, numbers, is_rough, numbers + nodes, numbers + 2 * nodes};
        open_cutting(&cuttings[thread], thread ? &forms[thread] : &e->form, terms);
    }
    unsigned failed = 0;
    const bool ok = solve_all(cuttings, threads, &failed);
    if (!ok)
        game->vm->fault = cuttings[failed].fault;
    for (unsigned thread = 0; thread < threads; thread++)
        close_cutting(&cuttings[thread]);
    return ok;
}

/* Where play cannot come, as behind a move that a script never makes, he picks evenly. */
void equilibrium_take(Equilibrium *e, size_t index) {
    Game *game = e->game;
    e->selected = index;
    e->is_decimal = e->is_decimal_below || e->listed.items[index].is_decimal;
    e->strays |= e->listed.items[index].strays;
    record_views(e, &e->form, &e->listed.items[index]);
    for (uint32_t node = 0; node < game->graph.paths.nodes.count; node++) {
        const uint32_t set = e->set_of[node];
        if (game_chooser(game, node) == SIZE_MAX)
            continue;
        const uint32_t leader = e->leaders.items[set];
        if (leader != node)
            game->mixes[node] = game->mixes[leader];
        else if (e->meant[set] == EMPTY_TUPLE)
            game->mixes[node] = e->meant[set] =
                game_mix_slips(game, node, (Picks){1}, &(Ratio){1, 1});
        else if (equilibrium_slip(e, node)->num == 0)
            game->mixes[node] = e->meant[set];
        else
            game->mixes[node] =
                game_mix_slips(game, node, game_picks_of_mix(game, node, e->meant[set]),
                               equilibrium_slip(e, node));
    }
}
