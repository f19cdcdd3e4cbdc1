/* Solving a game: finding its graph, and starting again when a strategy outgrows the keys. */
#include "solve/game/game.h"

#include "solve/game/circuit_play.h"
#include "solve/graph/faults.h"

/* There is room for the role that others have in a player's imagination. */
static void reading_init(Reading *reading, const Game *game) {
    reading->symbols = mem_alloc(game->vm->program->symbols.count, sizeof(bool));
    reading->moves = mem_alloc(game->settings->roles.count + 1, sizeof(bool));
    reading->identities = mem_alloc(game->settings->roles.count + 1, sizeof(bool));
}

static void reading_free(Reading *reading) {
    mem_free(reading->identities);
    mem_free(reading->symbols);
    mem_free(reading->moves);
}

Evaluator *game_evaluator(Game *game, unsigned thread) {
    if (!game->evaluators[thread]) {
        game->evaluators[thread] = mem_alloc(1, sizeof(Evaluator));
        reading_init(&game->evaluators[thread]->wanted, game);
    }
    return game->evaluators[thread];
}

static void evaluator_free(const Game *game, Evaluator *evaluator) {
    VEC_EACH (Fork *, fork, evaluator->forks) {
        state_free(&(*fork)->bookmark.state, game->vm->program);
        for (size_t i = 0; i < game->width; i++)
            fmpq_clear(&(*fork)->sums[i]);
        mem_free(*fork);
    }
    VEC_FREE(evaluator->memo_heads);
    VEC_FREE(evaluator->memos);
    VEC_FREE(evaluator->frames);
    VEC_FREE(evaluator->forks);
    VEC_FREE(evaluator->best);
    ratios_free(evaluator->totals, evaluator->totals_room);
    reading_free(&evaluator->wanted);
    mem_free(evaluator);
}

void game_unsolve(Game *game) {
    if (game->solution)
        game->method->free(game->solution);
    game_forget_values(game);
    ratios_free(game->weights, game->graph.paths.nodes.count);
    void *const arrays[] = {game->best, game->mixes, game->taken, game->rewards, game->strategies};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    game->best = game->mixes = game->taken = game->rewards = NULL;
    game->solution = NULL;
    game->weights = NULL;
    game->strategies = NULL;
}

static void discard_attempt(Game *game) {
    game_unsolve(game);
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        if (game->evaluators[thread])
            evaluator_free(game, game->evaluators[thread]);
        game->evaluators[thread] = NULL;
    }
    for (TupleId **plan = game->plans; plan && *plan; plan++)
        mem_free(*plan);
    mem_free((void *)game->plans);
    game->plans = NULL;
    game->method = NULL;
    list_release(&game->players);
    layers_free(&game->layers);
    graph_free(&game->graph);
    circuit_play_free(game->circuits);
    game->circuits = NULL;
    keying_free(&game->keying);
}

void game_free(Game *game) {
    discard_attempt(game);
    reading_free(&game->allowed);
    *game = (Game){0};
}

TupleId game_mix(const Game *game, const Ratios *odds) {
    FREED VEC(Ratio) terms = {0};
    VEC_EACH (const Ratio, share, *odds)
        VEC_PUSH(terms, *share);
    for (size_t i = 0; i < odds->count; i++)
        if (odds->items[i].num != 0)
            VEC_PUSH(terms, (Ratio){(Small)i, 1});
    return tuples_of_ratios(game->tuples, terms.items, terms.count);
}

TupleId game_mix_slips(const Game *game, uint32_t node, Picks meant, const Ratio *slip) {
    if (slip->num == 0)
        return EMPTY_TUPLE;
    SCOPED(Ratios) odds = ratios_of_zeros(paths_count(&game->graph.paths, node));
    for (size_t i = 0; i < meant.count; i++) {
        const Ratio share = picks_share(&meant, i);
        fmpq_set(&odds.items[picks_at(&meant, i)], &share);
    }
    odds_add_slips(&odds, slip);
    return game_mix(game, &odds);
}

Picks game_picks_taken(const Game *game, uint32_t node) {
    return (Picks){1, .listed = tuples_get(game->tuples, game->taken[node])->terms};
}

Picks game_picks_by_ties(const Game *game, uint32_t node) {
    const Tuple *best = tuples_get(game->tuples, game->best[node]);
    assert(best->count > 0);
    const Word ties = game->settings->ties;
    return (Picks){.count = ties == WORD_RANDOM ? best->count : 1,
                   .listed = &best->terms[ties == WORD_LARGEST ? best->count - 1 : 0]};
}

bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all) {
    const Graph *graph = &game->graph;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    *moves = false;
    *sees_all = true;
    if (game->kind == GRAPH_TREE_LIKE) {
        *moves = list_contains(game->players, &player);
        return true;
    }
    const Program *program = game->vm->program;
    const bool hides =
        (program->rule.hides && !game->settings->sees_all) || program->rule.simultaneous;
    for (uint32_t node = 0; node < graph->paths.nodes.count && *sees_all && (hides || !*moves);
         node++) {
        if (graph->rolls.items[node] ||
            (graph->exploration.hidden && graph->leaders.items[node] != node))
            continue;
        if (!graph_load(graph, explorer, node))
            return graph_fail(&game->graph, 0, node);
        if (walker_player(&explorer->walker) != player)
            continue;
        *moves = true;
        *sees_all = !walker_has_view(&explorer->walker, game->settings) &&
                    walker_site(&explorer->walker)->secret == NO_REGISTER;
    }
    return true;
}

static bool take_flags(bool *to, const bool *from, size_t count) {
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        changed |= from[i] && !to[i];
        to[i] |= from[i];
    }
    return changed;
}

bool game_widen_reading(Game *game) {
    const Program *program = game->vm->program;
    bool changed = false;
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        const Evaluator *evaluator = game->evaluators[thread];
        if (!evaluator)
            continue;
        changed |=
            take_flags(game->allowed.symbols, evaluator->wanted.symbols, program->symbols.count);
        changed |=
            take_flags(game->allowed.moves, evaluator->wanted.moves, game->settings->roles.count);
        changed |= take_flags(game->allowed.identities, evaluator->wanted.identities,
                              game->settings->roles.count);
        if (evaluator->wanted_depth > game->exact_depth) {
            /* Doubling keeps the number of fresh starts small. */
            game->exact_depth = evaluator->wanted_depth > 2 * game->exact_depth
                                    ? evaluator->wanted_depth
                                    : 2 * game->exact_depth;
            changed = true;
        }
    }
    return changed;
}

/* Where a strategy could tell merged states apart, the graph goes no further, and is found again
 * with more of its levels kept exact. */
static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    Game *game = data;
    const Site *site = walker_site(&explorer->walker);
    if (depth < game->graph.exploration.exact_depth || site->is_roll ||
        !game_needs_exact(
            game,
            walker_strategy(&explorer->walker, game->settings, walker_player(&explorer->walker)),
            site))
        return true;
    uint32_t *wanted = &game_evaluator(game, explorer->thread)->wanted_depth;
    *wanted = *wanted > depth ? *wanted : depth + 1;
    picks->count = 0;
    return true;
}

/* The last mover is the one who is sure to want this score. */
static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    TupleId score = 0;
    if (!player || game_is_scripted(data, &explorer->walker, *player))
        return true;
    const bool ok = game_judge(data, explorer, *player, &score);
    *edge = EDGE_END | score;
    return ok;
}

bool game_reads_moves(const Game *game) {
    bool any = false;
    for (size_t i = 0; i < game->settings->roles.count; i++)
        any |= game->allowed.moves[i];
    return any;
}

bool game_has_ties(const Game *game) {
    bool any = game->kind == GRAPH_TREE_LIKE || (game->method->best && game->players);
    for (uint32_t node = 0; !any && node < game->graph.paths.nodes.count; node++)
        any =
            !game->graph.rolls.items[node] && tuples_get(game->tuples, game->best[node])->count > 1;
    return any;
}

bool game_hides(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    return (rule->hides && !game->settings->sees_all) || rule->simultaneous ||
           rule->dealt != NO_REGISTER;
}

/* The first of the chain that can solve such a graph. If none can, `*why_not` is the reason of the
 * last. */
static const Method *find_method(const Game *game, GraphKind kind, const char **why_not) {
    const Method *method = game->model;
    while (method && (*why_not = method->why_not(game, kind)) != NULL)
        method = method->next;
    return method;
}

/* Without a reason, it is the views that come round, and not the states. */
static bool refuse_cycle(Game *game, const char *why_not) {
    const uint32_t node = game->layers.in_cycle;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    Fault *fault = &explorer->walker.vm->fault;
    graph_load(&game->graph, explorer, node);
    const Span span = walker_site(&explorer->walker)->span;
    if (!why_not) {
        fault_set(
            fault, STATUS_ERROR, span,
            "what is seen here can come round again, so there is no last choice to solve first");
        fault_help(fault,
                   "list something after `seeing` that tells the occasions apart, such as `round`");
    } else {
        fault_set(fault, STATUS_ERROR, span, "this game can go round for ever");
        fault_help(fault, "limit the rounds, as in `repeat 10 times`: %s", why_not);
    }
    return graph_fail(&game->graph, 0, node);
}

static bool explore(Game *game, const Exploration *exploration) {
    layers_free(&game->layers);
    graph_free(&game->graph);
    return graph_explore(&game->graph, exploration, game->vm);
}

static bool is_cyclic(Game *game) {
    layers_find(&game->layers, &game->graph, false, 0);
    const bool cycles = game->layers.in_cycle != NO_NODE;
    layers_free(&game->layers);
    return cycles;
}

/* The keys can hold what is kept only if every move is made in the loop that gives the turns. */
static bool may_keep(const Game *game) {
    const Program *program = game->vm->program;
    bool keeps = false;
    VEC_EACH (const Role, role, game->settings->roles)
        keeps |= role->keeps;
    VEC_EACH (const Site, site, program->rule.sites)
        keeps &= site->turn >= 0 && site->turn != NO_REGISTER;
    return keeps && program->rule.symmetric && !program->rule.may_revisit &&
           !game->model->perfect_recall && program->rule.dealt == NO_REGISTER &&
           !game->settings->last_want;
}

/* Whether players recall things that the states do not hold. */
static bool needs_tree(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    return game->model->perfect_recall &&
           ((rule->hides && !game->settings->sees_all) || rule->dealt != NO_REGISTER);
}

static Exploration plan_exploration(Game *game, bool shuns_trees) {
    const RuleCode *rule = &game->vm->program->rule;
    const LastWant *last_want = game->settings->last_want;
    const bool recalls = game->model->perfect_recall, thinks = settings_have_levels(game->settings),
               is_tree = !game->vm->context->shortcuts || needs_tree(game) ||
                         (last_want && (last_want->reads_moves || (!recalls && game_hides(game)))),
               by_history = is_tree || game_reads_moves(game);
    const bool is_whole =
        is_tree ||
        (by_history && (recalls || last_want || rule->simultaneous || rule->dealt != NO_REGISTER));
    return (Exploration){.keying = &game->keying,
                         .exact_depth = is_whole ? UNBOUNDED : game->exact_depth,
                         .by_history = by_history,
                         .symmetric = rule->symmetric && !recalls && !last_want,
                         .hidden = game_hides(game) && !recalls,
                         .settings = game->settings,
                         .secrets_apart = recalls,
                         .shuns_trees = shuns_trees,
                         .notes_movers = true,
                         .most_edges = needs_tree(game) ? LIMIT_TREE_NODES : 0,
                         .data = game,
                         .arrive = recalls ? NULL : arrive,
                         .keep = game->keeps ? game_keep : NULL,
                         .judge = recalls || thinks || last_want ? NULL : judge};
}

static void key_afresh(Game *game, bool sets_tallies_apart) {
    const Program *program = game->vm->program;
    const LastWant *last_want = game->settings->last_want;
    keying_free(&game->keying);
    keying_init(&game->keying, program,
                &(Demand){{program->rule.prefer, last_want ? last_want->entry : NO_ENTRY},
                          PART_WHO,
                          game->allowed.symbols});
    game->has_rewards = sets_tallies_apart;
    if (sets_tallies_apart)
        keying_set_tallies_apart(&game->keying);
}

static bool refuse_tally(const Game *game) {
    Fault *fault = &game->vm->fault;
    fault_set(fault, STATUS_ERROR, game->vm->program->rule.preferred_tally,
              "this game can go round for ever, so this tally has endlessly many values");
    return fault_help(fault, settings_use_lua(game->settings)
                                 ? "leave the Lua strategies out, or limit the rounds"
                                 : "prefer a sum of multiples of it, as in `prefer 4 * "
                                   "survives(me) - round`, or limit the rounds");
}

static bool refuse_size(const Game *game, const char *size) {
    Fault *fault = &game->vm->fault;
    fault_limit(fault, NULL, "this game is too large for an equilibrium: %s, and the limit is %d",
                size, LIMIT_TREE_NODES);
    return fault_help(fault, "give the players fewer moves, or play fewer rounds");
}

/* An estimate can be far too high, so it counts only where it is far over the limit. */
static bool is_small_enough(const Game *game) {
    enum { MARGIN = 20 };
    const bool has_large_round = game->survey.round > LIMIT_TREE_NODES;
    char size[80];
    snprintf(size, sizeof size,
             has_large_round ? "one round can go in %.0f ways" : "its tree has about %.0e nodes",
             has_large_round ? game->survey.round : game->survey.tree);
    return !game->model->perfect_recall || game->settings->needs_only_graph ||
           (!has_large_round &&
            (!needs_tree(game) || game->survey.tree < (double)MARGIN * LIMIT_TREE_NODES)) ||
           refuse_size(game, size);
}

static bool explore_fully(Game *game, const Exploration *full) {
    char size[80];
    if (!is_small_enough(game))
        return false;
    Exploration exploration = *full;
    game->circuits = game->shuns_circuits ? NULL : circuit_play_new(game, full);
    exploration.expand = game->circuits ? circuit_play_expand : NULL;
    if (explore(game, &exploration)) {
        if (game->circuits)
            circuit_play_conclude(game);
        return true;
    }
    snprintf(size, sizeof size, "its tree has at least %zu nodes", game->graph.paths.edge_total);
    return game->graph.is_overgrown && refuse_size(game, size);
}

/* Finds the graph and its kind. It declines if the keys turn out to leave out what a strategy
 * reads. */
static Attempt find_graph(Game *game, bool shuns_trees) {
    const RuleCode *rule = &game->vm->program->rule;
    const Exploration full = plan_exploration(game, shuns_trees),
                      plain = {.keying = &game->keying,
                               .secrets_apart = full.secrets_apart,
                               .notes_movers = true};
    const bool has_tally = rule->preferred_tally.source != NULL,
               may_set_apart = rule->prefers_sums && !settings_use_lua(game->settings) &&
                               !game->settings->last_want;
    /* A tree of plays has no cycle to find, only no end, and nor have states that hold a tally. A
     * game that cycles merges nobody. */
    const bool looks_first = rule->may_revisit && (full.by_history || full.symmetric || has_tally);
    key_afresh(game, looks_first && has_tally);
    if (looks_first && !explore(game, &plain))
        return ATTEMPT_FAILED;
    game->kind = looks_first && is_cyclic(game) ? GRAPH_CYCLIC : GRAPH_ACYCLIC;
    if (game->kind == GRAPH_CYCLIC && has_tally && !may_set_apart && !refuse_tally(game))
        return ATTEMPT_FAILED;
    if (game->kind == GRAPH_ACYCLIC) {
        if (has_tally)
            key_afresh(game, may_set_apart && full.secrets_apart && !full.by_history);
        if (!explore_fully(game, &full))
            return (game->shuns_circuits = game->circuits && game->circuits->has_trouble)
                       ? ATTEMPT_DECLINED
                       : ATTEMPT_FAILED;
        game->kind = game->graph.is_shunned                                 ? GRAPH_TREE_LIKE
                     : rule->may_revisit && !looks_first && is_cyclic(game) ? GRAPH_CYCLIC
                                                                            : GRAPH_ACYCLIC;
    }
    return game_widen_reading(game) ? ATTEMPT_DECLINED : ATTEMPT_SOLVED;
}

static Attempt attempt(Game *game, bool shuns_trees) {
    const Attempt found = find_graph(game, shuns_trees);
    if (found != ATTEMPT_SOLVED)
        return found;
    const char *why_not = NULL;
    game->method = find_method(game, game->kind, &why_not);
    assert(game->method || game->kind == GRAPH_CYCLIC);
    if (game->kind == GRAPH_ACYCLIC)
        layers_find(&game->layers, &game->graph, true, 0);
    if (!game->method || (game->kind == GRAPH_ACYCLIC && game->layers.in_cycle != NO_NODE)) {
        refuse_cycle(game, why_not);
        return ATTEMPT_PASSED_ON;
    }
    graph_guide_explorers(&game->graph);
    const Settings *settings = game->settings;
    const Attempt thought =
        settings->needs_only_graph && !settings->last_want ? ATTEMPT_SOLVED : game_think(game);
    return thought != ATTEMPT_SOLVED || settings->needs_only_graph ? thought
                                                                   : game->method->solve(game);
}

bool game_is_reopenable(const Game *game) {
    if (!game->vm || !game->method)
        return false;
    const Program *program = game->vm->program;
    return game->method->extends && !game->circuits && !game->keys_hide_faults &&
           !program->rule.hides && !game_hides(game) && game->settings->roles.count == 0 &&
           !program->rule.preferred_tally.source &&
           !(program->rule.symmetric && program->rule.may_revisit);
}

/* The states of earlier rows are let go once they are many, unless the rows have most in common. */
bool game_reopen(Game *game) {
    enum { MANY_NODES = 1 << 18, LITTLE_SHARE = 64 };
    const size_t known = game->graph.paths.nodes.count;
    if (!game_is_reopenable(game) || (known > MANY_NODES && game->first_new > 0 &&
                                      known - game->first_new > known / LITTLE_SHARE))
        return false;
    game->first_new = known;
    if (!graph_reopen(&game->graph) || game->graph.is_shunned)
        return false;
    layers_free(&game->layers);
    layers_find(&game->layers, &game->graph, false, (uint32_t)known);
    return game->layers.in_cycle == NO_NODE && game->method->solve(game) == ATTEMPT_SOLVED;
}

static size_t most_wants(const Program *program, const Settings *settings) {
    const size_t count = program->rule.wants;
    return (settings_use_lua(settings) && count < MOST_WANTS ? MOST_WANTS : count) +
           (settings->last_want != NULL);
}

#define METHOD_ROW(name) [WORD_##name] = &method_##name,

static const Method *first_method(const Game *game) {
    static const Method *const stated[] = {METHODS(METHOD_ROW)};
    const Settings *settings = game->settings;
    /* The graph alone is wanted for its views, which hold all that a player recalls. */
    if (settings->needs_only_graph &&
        (settings->method == WORD_DEFAULT ? game_hides(game)
                                          : settings->method == WORD_equilibrium))
        return &method_mixing;
    return settings->method != WORD_DEFAULT ? stated[settings->method]
           : game_hides(game)               ? &method_team_if_agreed
                                            : &method_rational;
}

/* The first time that any method fits, the game is searched for faults that keys would hide. */
static Attempt solve_by_model(Game *game, bool *is_searched) {
    Machine *vm = game->vm;
    reading_init(&game->allowed, game);
    if (vm->guest)
        vm->guest->strategies->forget(vm->guest);
    game->keeps = may_keep(game);
    game_sound_out(game);
    if (game->model->fits && !game->model->fits(game))
        return ATTEMPT_PASSED_ON;
    game->keys_hide_faults = keys_may_hide_faults(
        vm->program, &(Demand){{vm->program->rule.prefer, NO_ENTRY}, PART_WHO});
    if (game->keys_hide_faults && !*is_searched && !needs_tree(game) && (*is_searched = true) &&
        (!is_small_enough(game) ||
         !graph_find_faults(vm, &(Exploration){.symmetric = vm->program->rule.symmetric})))
        return ATTEMPT_FAILED;
    /* Each new attempt has wider keys or one method fewer, so they come to an end. */
    for (bool shuns_trees = find_method(game, GRAPH_TREE_LIKE, &(const char *){NULL});;) {
        discard_attempt(game);
        const Attempt outcome = attempt(game, shuns_trees);
        if (outcome == ATTEMPT_SOLVED || (outcome != ATTEMPT_DECLINED && !game_widen_reading(game)))
            return outcome;
        shuns_trees &= game->kind != GRAPH_TREE_LIKE;
    }
}

bool game_solve(Game *game, Machine *vm, const Settings *settings, Tuples *tuples) {
    const Game fresh = {vm, settings, tuples, .width = most_wants(vm->program, settings)};
    *game = fresh;
    Attempt outcome = ATTEMPT_PASSED_ON;
    bool is_searched = false;
    for (const Method *model = first_method(game); model && outcome == ATTEMPT_PASSED_ON;
         model = model->otherwise) {
        game_free(game);
        *game = fresh;
        game->model = model;
        game->sums_plays = model->sums_plays;
        outcome = solve_by_model(game, &is_searched);
    }
    const bool finds_none = outcome == ATTEMPT_PASSED_ON ||
                            (outcome == ATTEMPT_FAILED && vm->fault.status == STATUS_LIMIT);
    if (finds_none && settings->method == WORD_DEFAULT && game_hides(game) &&
        game->kind != GRAPH_CYCLIC)
        fault_note(&vm->fault,
                   "`method = rational` gives the model of belief, which needs no equilibrium");
    return outcome == ATTEMPT_SOLVED;
}
