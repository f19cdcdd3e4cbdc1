/* Solving a game: finding its graph, and starting again when a strategy outgrows the keys. */
#include "solve/game.h"

#include "solve/descent.h"
#include "solve/equilibrium.h"
#include "solve/faults.h"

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

Thinker *game_thinker(Game *game, unsigned thread) {
    if (!game->thinkers[thread]) {
        game->thinkers[thread] = mem_alloc(1, sizeof(Thinker));
        reading_init(&game->thinkers[thread]->wanted, game->vm->program);
    }
    return game->thinkers[thread];
}

static void thinker_free(const Game *game, Thinker *thinker) {
    VEC_EACH (Fork *, fork, thinker->forks) {
        state_free(&(*fork)->bookmark.state, game->vm->program);
        for (size_t i = 0; i < game->width; i++)
            fmpq_clear(&(*fork)->sums[i]);
        mem_free(*fork);
    }
    VEC_FREE(thinker->memo_heads);
    VEC_FREE(thinker->memos);
    VEC_FREE(thinker->frames);
    VEC_FREE(thinker->forks);
    VEC_FREE(thinker->best);
    ratios_free(thinker->totals, thinker->totals_room);
    reading_free(&thinker->wanted);
    mem_free(thinker);
}

static void discard_attempt(Game *game) {
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        if (game->thinkers[thread])
            thinker_free(game, game->thinkers[thread]);
        game->thinkers[thread] = NULL;
    }
    descent_free(game->descent);
    game->descent = NULL;
    cycling_free(game->cycling);
    equilibrium_free(game->equilibrium);
    list_release(&game->players);
    mem_free(game->taken);
    mem_free(game->scripted);
    game->scripted = NULL;
    mem_free(game->odds);
    game->cycling = NULL;
    game->equilibrium = NULL;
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

Picks game_picks(const Game *game, uint32_t node) {
    if (game->graph.rolls.items[node])
        return graph_options(&game->graph, node);
    if (game->taken) {
        const Tuple *taken = tuples_get(game->tuples, game->taken[node]);
        return (Picks){taken->count, 0, taken->terms,
                       taken->count > 1 ? tuples_get(game->tuples, game->odds[node])->terms : NULL};
    }
    const Tuple *best = tuples_get(game->tuples, game->best[node]);
    if (game->terms->ties == WORD_RANDOM)
        return (Picks){best->count, 0, best->terms};
    return (Picks){1, 0, &best->terms[game->terms->ties == WORD_LARGEST ? best->count - 1 : 0]};
}

bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all) {
    const Graph *graph = &game->graph;
    Scout *scout = graph_scout(&game->graph, 0);
    *moves = false;
    *sees_all = true;
    if (game->descent) {
        *moves = list_contains(game->players, &player);
        return true;
    }
    const Program *program = game->vm->program;
    const bool hides =
        (program->rule.hides && !game->terms->sees_all) || program->rule.simultaneous;
    for (uint32_t node = 0; node < graph->paths.nodes.count && *sees_all && (hides || !*moves);
         node++) {
        if (graph->rolls.items[node] ||
            (graph->survey.hidden && graph->leaders.items[node] != node))
            continue;
        if (!graph_load(graph, scout, node))
            return graph_fail(&game->graph, 0, node);
        if (walker_player(&scout->walker) != player)
            continue;
        *moves = true;
        *sees_all = !walker_has_view(&scout->walker, game->terms) &&
                    walker_site(&scout->walker)->secret == NO_REGISTER;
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
        const Thinker *thinker = game->thinkers[thread];
        if (!thinker)
            continue;
        changed |=
            take_flags(game->allowed.symbols, thinker->wanted.symbols, program->symbols.count);
        changed |= take_flags(game->allowed.moves, thinker->wanted.moves,
                              program->library->strategies.count);
        changed |= take_flags(game->allowed.identities, thinker->wanted.identities,
                              program->library->strategies.count);
        if (thinker->wanted_depth > game->exact_depth) {
            /* Doubling keeps the number of fresh starts small. */
            game->exact_depth = thinker->wanted_depth > 2 * game->exact_depth
                                    ? thinker->wanted_depth
                                    : 2 * game->exact_depth;
            changed = true;
        }
    }
    return changed;
}

static bool arrive(void *data, Scout *scout, uint32_t depth, Picks *picks) {
    (void)picks;
    Game *game = data;
    const Site *site = walker_site(&scout->walker);
    if (depth < game->graph.survey.exact_depth || site->is_roll ||
        !game_needs_exact(
            game, walker_strategy(&scout->walker, game->terms, walker_player(&scout->walker)),
            site))
        return true;
    game_thinker(game, scout->thread)->wanted_depth = depth + 1;
    return fault_set(&scout->walker.vm->fault, STATUS_STOPPED, NOWHERE, "starting again");
}

/* The last mover is the one who is sure to want this score. */
static bool judge(void *data, Scout *scout, const Small *player, Edge *edge) {
    TupleId score = 0;
    if (!player || game_is_scripted(data, &scout->walker, *player))
        return true;
    const bool ok = game_judge(data, scout, *player, &score);
    *edge = EDGE_END | score;
    return ok;
}

static bool reads_moves(const Game *game) {
    bool any = false;
    for (size_t i = 0; i < game->vm->program->library->strategies.count; i++)
        any |= game->allowed.moves[i];
    return any;
}

static bool has_hidden_things(const Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    return (rule->hides && !game->terms->sees_all) || rule->simultaneous ||
           rule->dealt != NO_REGISTER;
}

/* NULL if the game may come back to a state. */
static const char *why_not_cycling(const Game *game) {
    return game->terms->equilibrium                       ? "an equilibrium needs a finite game"
           : game->vm->program->rule.dealt != NO_REGISTER ? "a game that cycles can have no deal"
           : has_hidden_things(game)          ? "a game that cycles can have no hidden moves"
           : game->census                     ? "a census needs finitely many plays"
           : game->terms->ties == WORD_RANDOM ? "a game that cycles cannot have `ties = random`"
           : reads_moves(game) ? "in a game that cycles, a strategy cannot read the moves"
                               : NULL;
}

static bool refuse_cycle(Game *game, uint32_t node, bool of_views) {
    Scout *scout = graph_scout(&game->graph, 0);
    Fault *fault = &scout->walker.vm->fault;
    graph_load(&game->graph, scout, node);
    const Span span = walker_site(&scout->walker)->span;
    if (of_views) {
        fault_set(
            fault, STATUS_ERROR, span,
            "what is seen here can come round again, so there is no last choice to solve first");
        fault_help(fault,
                   "list something after `seeing` that tells the occasions apart, such as `round`");
    } else {
        fault_set(fault, STATUS_ERROR, span, "this game can go round for ever");
        fault_help(fault, "limit the rounds, as in `repeat 10 times`: %s", why_not_cycling(game));
    }
    return graph_fail(&game->graph, 0, node);
}

static bool find_layers(Game *game) {
    layers_find(&game->layers, &game->graph, true, 0);
    const uint32_t node = game->layers.in_cycle;
    if (node == NO_NODE)
        return true;
    return refuse_cycle(game, node, true);
}

static bool explore(Game *game, const Survey *survey) {
    layers_free(&game->layers);
    graph_free(&game->graph);
    return graph_explore(&game->graph, survey, game->vm);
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
    const bool ok = explore(game, &(Survey){&keying}) &&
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
    VEC_EACH (const Casting, casting, game->terms->cast)
        keeps |= casting->strategy != OWN_PREFERENCE &&
                 program->library->strategies.items[casting->strategy].keeps;
    keeps |= game->terms->everyone != OWN_PREFERENCE &&
             program->library->strategies.items[game->terms->everyone].keeps;
    VEC_EACH (const Site, site, program->rule.sites)
        keeps &= site->turn >= 0 && site->turn != NO_REGISTER;
    return keeps && program->rule.symmetric && !program->rule.may_revisit &&
           !game->terms->equilibrium;
}

static Survey plan_survey(Game *game) {
    const RuleCode *rule = &game->vm->program->rule;
    const bool shortcuts = game->vm->context->shortcuts, equilibrium = game->terms->equilibrium;
    /* A player who remembers all that he has seen may act on any of it. */
    const bool needs_tree =
        equilibrium && ((rule->hides && !game->terms->sees_all) || rule->dealt != NO_REGISTER);
    const bool by_history = !shortcuts || reads_moves(game) || needs_tree;
    const bool is_whole = by_history && (!shortcuts || equilibrium || rule->simultaneous ||
                                         rule->dealt != NO_REGISTER);
    return (Survey){&game->keying,
                    .exact_depth = is_whole ? UNBOUNDED : game->exact_depth,
                    .by_history = by_history,
                    .symmetric = rule->symmetric && !equilibrium,
                    .hidden = has_hidden_things(game) && !equilibrium,
                    .terms = game->terms,
                    .secrets_apart = equilibrium,
                    .shuns_trees = game->may_descend,
                    .notes_movers = equilibrium || rule->may_revisit,
                    .data = game,
                    .arrive = equilibrium ? NULL : arrive,
                    .keep = game->keeps ? game_keep : NULL,
                    .judge = equilibrium ? NULL : judge};
}

static bool attempt(Game *game) {
    const Program *program = game->vm->program;
    keying_init(&game->keying, program,
                &(Demand){{program->rule.prefer, NO_ENTRY}, PART_WHO, game->allowed.symbols});
    const Survey survey = plan_survey(game);
    /* A tree of plays has no cycle to find, only no end; and a game that cycles merges nobody. */
    const bool looks_first = program->rule.may_revisit &&
                             (survey.by_history || survey.symmetric || survey.secrets_apart);
    if (!explore(game, looks_first ? &(Survey){&game->keying, .notes_movers = true} : &survey))
        return false;
    if (game->graph.is_shunned)
        return descent_solve(game);
    if (program->rule.may_revisit && is_cyclic(game)) {
        if (why_not_cycling(game))
            return refuse_cycle(game, game->layers.in_cycle, false);
        graph_guide_scouts(&game->graph);
        game->cycles = true;
        return game->terms->needs_only_graph || (game_score_ends(game) && cycling_solve(game));
    }
    if ((looks_first && !explore(game, &survey)) || !find_layers(game))
        return false;
    graph_guide_scouts(&game->graph);
    return game->terms->needs_only_graph ? true
           : game->terms->equilibrium    ? game_score_ends(game) && equilibrium_solve(game)
                                         : game_decide_all(game);
}

bool game_is_reopenable(const Game *game) {
    const Program *program = game->vm->program;
    return !game->keys_hide_faults && !game->descent && !game->cycling && !game->equilibrium &&
           !program->rule.hides && !has_hidden_things(game) &&
           !terms_use_lua(game->terms, program) && !program->rule.preferred_tally.source &&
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
    return game->layers.in_cycle == NO_NODE && game_decide_all(game);
}

static size_t most_wants(const Program *program, const Terms *terms) {
    const size_t count = program->rule.wants;
    return terms_use_lua(terms, program) && count < MOST_WANTS ? MOST_WANTS : count;
}

bool game_solve(Game *game, Machine *vm, const Terms *terms, Tuples *tuples) {
    *game = (Game){vm, terms, tuples, most_wants(vm->program, terms), terms->census};
    reading_init(&game->allowed, vm->program);
    if (vm->guest)
        vm->guest->strategies->forget(vm->guest);
    game->keeps = may_keep(game);
    game->may_descend = descent_applies(game);
    game_sound_out(game);
    game->keys_hide_faults = keys_may_hide_faults(
        vm->program, &(Demand){{vm->program->rule.prefer, NO_ENTRY}, PART_WHO});
    if ((game->keys_hide_faults &&
         !graph_find_faults(vm, &(Survey){.symmetric = vm->program->rule.symmetric})) ||
        (vm->program->rule.preferred_tally.source && !check_preferred_tally(game)))
        return false;
    for (;;) {
        discard_attempt(game);
        if (attempt(game))
            return true;
        if (game->descent && vm->fault.status == STATUS_STOPPED && game->may_descend)
            game->may_descend = false;
        else if (!game_widen_reading(game))
            return false;
    }
}
