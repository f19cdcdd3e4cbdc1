/* Solving a game: finding its graph, and starting again when a strategy outgrows the keys. */
#include "solve/game/game.h"

#include "solve/graph/faults.h"

static void reading_init(Reading *reading, const Program *program) {
    reading->symbols = mem_alloc(program->symbols.count, sizeof(bool));
    reading->moves = mem_alloc(program->library->strategies.count, sizeof(bool));
    reading->identities = mem_alloc(program->library->strategies.count, sizeof(bool));
}

static void reading_free(Reading *reading) {
    mem_free(reading->identities);
    mem_free(reading->symbols);
    mem_free(reading->moves);
}

Evaluator *game_evaluator(Game *game, unsigned thread) {
    if (!game->evaluators[thread]) {
        game->evaluators[thread] = mem_alloc(1, sizeof(Evaluator));
        reading_init(&game->evaluators[thread]->wanted, game->vm->program);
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

static void discard_attempt(Game *game) {
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        if (game->evaluators[thread])
            evaluator_free(game, game->evaluators[thread]);
        game->evaluators[thread] = NULL;
    }
    if (game->solution)
        game->method->free(game->solution);
    game->method = game->solution = NULL;
    list_release(&game->players);
    mem_free(game->taken);
    mem_free(game->scripted);
    game->scripted = NULL;
    mem_free(game->odds);

    game->taken = game->odds = NULL;
    ratios_free(game->weights, game->graph.paths.nodes.count);
    mem_free(game->best);
    game->weights = NULL;
    game->best = NULL;
    layers_free(&game->layers);
    graph_free(&game->graph);
    keying_free(&game->keying);
}

void game_free(Game *game) {
    discard_attempt(game);
    reading_free(&game->allowed);
    *game = (Game){0};
}

Picks game_picks_taken(const Game *game, uint32_t node) {
    const Tuple *taken = tuples_get(game->tuples, game->taken[node]);
    return (Picks){.count = taken->count,
                   .listed = taken->terms,
                   .odds =
                       taken->count > 1 ? tuples_get(game->tuples, game->odds[node])->terms : NULL};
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
        changed |= take_flags(game->allowed.moves, evaluator->wanted.moves,
                              program->library->strategies.count);
        changed |= take_flags(game->allowed.identities, evaluator->wanted.identities,
                              program->library->strategies.count);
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
    for (size_t i = 0; i < game->vm->program->library->strategies.count; i++)
        any |= game->allowed.moves[i];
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

/* A tally that a player cares about is part of the state, so a cycle would show only as endlessly
 * many states. */
static bool check_preferred_tally(Game *game) {
    const Program *program = game->vm->program;
    Keying keying;
    keying_init(&keying, program, &(Demand){{program->rule.prefer, NO_ENTRY}, PART_WHO});
    keying_set_tallies_apart(&keying);
    const bool ok = explore(game, &(Exploration){&keying}) &&
                    (!is_cyclic(game) ||
                     fault_set(&game->vm->fault, STATUS_ERROR, program->rule.preferred_tally,
                               "this game can go round for ever, so nobody can prefer a tally, "
                               "which has endlessly many values"));
    graph_free(&game->graph);
    keying_free(&keying);
    return ok;
}

/* The keys can hold what is kept only if every move is made in the loop that gives the turns. */
static bool may_keep(const Game *game) {
    const Program *program = game->vm->program;
    bool keeps = false;
    VEC_EACH (const Casting, casting, game->settings->cast)
        keeps |= casting->strategy != OWN_PREFERENCE &&
                 program->library->strategies.items[casting->strategy].keeps;
    keeps |= game->settings->everyone != OWN_PREFERENCE &&
             program->library->strategies.items[game->settings->everyone].keeps;
    VEC_EACH (const Site, site, program->rule.sites)
        keeps &= site->turn >= 0 && site->turn != NO_REGISTER;
    return keeps && program->rule.symmetric && !program->rule.may_revisit &&
           !game->model->perfect_recall;
}

static Exploration plan_exploration(Game *game, bool shuns_trees) {
    const RuleCode *rule = &game->vm->program->rule;
    const bool shortcuts = game->vm->context->shortcuts, recalls = game->model->perfect_recall;
    const bool needs_tree =
        recalls && ((rule->hides && !game->settings->sees_all) || rule->dealt != NO_REGISTER);
    const bool by_history = !shortcuts || game_reads_moves(game) || needs_tree;
    const bool is_whole =
        by_history && (!shortcuts || recalls || rule->simultaneous || rule->dealt != NO_REGISTER);
    return (Exploration){.keying = &game->keying,
                         .exact_depth = is_whole ? UNBOUNDED : game->exact_depth,
                         .by_history = by_history,
                         .symmetric = rule->symmetric && !recalls,
                         .hidden = game_hides(game) && !recalls,
                         .settings = game->settings,
                         .secrets_apart = recalls,
                         .shuns_trees = shuns_trees,
                         .notes_movers = recalls || rule->may_revisit,
                         .data = game,
                         .arrive = recalls ? NULL : arrive,
                         .keep = game->keeps ? game_keep : NULL,
                         .judge = recalls ? NULL : judge};
}

/* Finds the graph and its kind. It declines if the keys turn out to leave out what a strategy
 * reads. */
static Attempt find_graph(Game *game, bool shuns_trees) {
    const Program *program = game->vm->program;
    keying_init(&game->keying, program,
                &(Demand){{program->rule.prefer, NO_ENTRY}, PART_WHO, game->allowed.symbols});
    const Exploration full = plan_exploration(game, shuns_trees),
                      plain = {.keying = &game->keying, .notes_movers = true};
    /* A tree of plays has no cycle to find, only no end; and a game that cycles merges nobody. */
    const bool looks_first =
        program->rule.may_revisit && (full.by_history || full.symmetric || full.secrets_apart);
    if (!explore(game, looks_first ? &plain : &full))
        return ATTEMPT_FAILED;
    game->kind = game->graph.is_shunned                         ? GRAPH_TREE_LIKE
                 : program->rule.may_revisit && is_cyclic(game) ? GRAPH_CYCLIC
                                                                : GRAPH_ACYCLIC;
    if (game->kind == GRAPH_ACYCLIC && looks_first && !explore(game, &full))
        return ATTEMPT_FAILED;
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
        return ATTEMPT_FAILED;
    }
    graph_guide_explorers(&game->graph);
    return game->settings->needs_only_graph ? ATTEMPT_SOLVED : game->method->solve(game);
}

bool game_is_reopenable(const Game *game) {
    if (!game->vm || !game->method)
        return false;
    const Program *program = game->vm->program;
    return game->method->extends && !game->keys_hide_faults && !program->rule.hides &&
           !game_hides(game) && !settings_use_lua(game->settings, program) &&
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
    return settings_use_lua(settings, program) && count < MOST_WANTS ? MOST_WANTS : count;
}

#define METHOD_ROW(name) [WORD_##name] = &method_##name,

bool game_solve(Game *game, Machine *vm, const Settings *settings, Tuples *tuples) {
    static const Method *const models[] = {METHODS(METHOD_ROW)};
    *game = (Game){.vm = vm,
                   .settings = settings,
                   .tuples = tuples,
                   .model = models[settings->method],
                   .width = most_wants(vm->program, settings),
                   .sums_plays = models[settings->method]->sums_plays};
    reading_init(&game->allowed, vm->program);
    if (vm->guest)
        vm->guest->strategies->forget(vm->guest);
    game->keeps = may_keep(game);

    game_sound_out(game);
    game->keys_hide_faults = keys_may_hide_faults(
        vm->program, &(Demand){{vm->program->rule.prefer, NO_ENTRY}, PART_WHO});
    if ((game->keys_hide_faults &&
         !graph_find_faults(vm, &(Exploration){.symmetric = vm->program->rule.symmetric})) ||
        (vm->program->rule.preferred_tally.source && !check_preferred_tally(game)))
        return false;
    /* Each new attempt has wider keys or one method fewer, so they come to an end. */
    for (bool shuns_trees = find_method(game, GRAPH_TREE_LIKE, &(const char *){NULL});;) {
        discard_attempt(game);
        const Attempt outcome = attempt(game, shuns_trees);
        if (outcome == ATTEMPT_SOLVED || (outcome == ATTEMPT_FAILED && !game_widen_reading(game)))
            return outcome == ATTEMPT_SOLVED;
        shuns_trees &= game->kind != GRAPH_TREE_LIKE;
    }
}
