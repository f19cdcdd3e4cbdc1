/* The play that is shown, and what can be asked about its moves. */
#include "solve/solving.h"

void solver_stop_reviewing(Solver *solver) {
    if (solver->reviewer.vm)
        solver_drop_walker(solver, &solver->reviewer, true);
}

static const Paths *guide_of(const Solver *solver) {
    return solver->game.vm           ? &solver->game.graph.paths
           : solver->puzzle.settings ? &solver->puzzle.graph.paths
                                     : NULL;
}

Walker solver_new_walker(const Solver *solver) {
    return (Walker){vm_clone(solver->vm, false), .guide = guide_of(solver)};
}

bool solver_drop_walker(Solver *solver, Walker *walker, bool ok) {
    if (!ok)
        solver->vm->fault = walker->vm->fault;
    walker_free(walker);
    vm_free(walker->vm);
    walker->vm = NULL;
    return ok;
}

bool solver_pick(const Solver *solver, const Walker *walker, uint64_t *random, size_t *index) {
    *index = walker_forced(walker, &solver->settings);
    if (*index != NOT_FORCED)
        return *index != NOT_LEGAL || walker_refuse_forced(walker, &solver->settings);
    if (solver->puzzle.settings) {
        *index = puzzle_next_good(&solver->puzzle, walker->at, 0);
        return true;
    }
    const Picks picks = solver->game.vm ? game_picks(&solver->game, walker->at)
                                        : (Picks){list_count(walker_options(walker))};
    *index =
        walker_site(walker)->is_roll ? walker_draw(walker, random) : picks_draw(&picks, random);
    context_use(walker->vm->context,
                picks.count > 1 && !solver_is_trying(solver) ? USED_SAMPLE : 0);
    return true;
}

/* The search is held to about the cost of the play so far, so large states get few. */
static bool is_sure_to_end(Solver *solver, bool is_at_roll) {
    enum { MOST_BYTES = 1 << 26 };
    const Context *context = solver->vm->context;
    Context held = *context;
    SCOPED(Buffer) packed = {0};
    if (is_at_roll)
        state_pack(&solver->vm->state, solver->vm->program, &packed);
    if (held.limits.states > MOST_BYTES / (packed.count + 1))
        held.limits.states = MOST_BYTES / (packed.count + 1);
    solver->vm->context = &held;
    const bool ok = measure_is_sure_to_end(solver->vm, &solver->settings,
                                           solver->game.vm ? &solver->game : NULL);
    solver->vm->context = context;
    return ok;
}

/* A run of rolls that has gone on very long is checked, once, for having no way to end. */
static bool may_end(Solver *solver) {
    enum { SUSPICIOUSLY_LONG = 1 << 20 };
    Machine *vm = solver->vm;
    if (solver->course.count != SUSPICIOUSLY_LONG || vm->program->rule.kind != KIND_CHANCE ||
        !vm->program->rule.may_revisit || is_sure_to_end(solver, true))
        return true;
    if (!vm->fault.span.source)
        vm->fault.span = state_site(&vm->state, vm->program)->span;
    return vm->fault.status == STATUS_LIMIT;
}

static bool take_step(Solver *solver, Walker *walker, size_t step, uint64_t *random) {
    Machine *vm = solver->vm;
    size_t index = solver->course_is_given ? solver->course.items[step] : 0;
    const uint64_t before = *random;
    if (!context_go_on(vm->context, &vm->fault) ||
        (!solver->course_is_given &&
         (!may_end(solver) || !solver_pick(solver, walker, random, &index))))
        return false;
    solver->is_sample |= *random != before;
    if (!solver->course_is_given)
        VEC_PUSH(solver->course, (uint32_t)index);
    if (!walker_site(walker)->is_roll) {
        SCOPED(Int) move = 0;
        list_get(walker_options(walker), index, &move);
        move_as_shown(vm->program, walker_site(walker), &move);
        list_push(&solver->moves, &move);
        solver->met_tie |= solver->game.vm &&
                           tuples_get(&solver->tuples, solver->game.best[walker->at])->count > 1;
    }
    return walker_take(walker, index);
}

bool solver_play(Solver *solver) {
    Machine *vm = solver->vm;
    if (!solver_solve(solver))
        return false;
    if (solver->puzzle.settings && !solver->puzzle.has_solution)
        return fault_set(&vm->fault, STATUS_FAILED, NOWHERE, "the puzzle has no solution");
    if (solver->game.kind == GRAPH_CYCLIC && vm->program->rule.forever != NO_ENTRY &&
        !is_sure_to_end(solver, false))
        return false;
    solver_stop_reviewing(solver);
    solver->course.count = solver->course_is_given ? solver->course.count : 0;
    list_clear(&solver->moves);
    Walker walker = {vm, .guide = guide_of(solver)};
    uint64_t random = solver->settings.seed;
    bool ok = walker_start(&walker);
    const bool skips =
        solver->may_skip && !solver->settings.after && game_is_reopenable(&solver->game);
    Playouts *playouts = &solver->playouts[solver->settings.ties == WORD_LARGEST];
    playouts->passed.count = 0;
    solver->met_tie |= skips;
    for (size_t step = 0; ok && walker.event == EVENT_CHOICE; step++) {
        if (skips)
            playouts_visit(playouts, &solver->game, &walker);
        ok = take_step(solver, &walker, step, &random);
    }
    if (ok && skips)
        playouts_conclude(playouts);
    return ok &&
           (walker.made >= list_count(solver->settings.after) ||
            walker_refuse_forced(&walker, &solver->settings)) &&
           settings_check_players(vm);
}

static void list_good_moves(const Puzzle *puzzle, uint32_t node, const List *options, List **best) {
    SCOPED(Int) move = 0;
    for (size_t i = puzzle_next_good(puzzle, node, 0); i != SIZE_MAX;
         i = puzzle_next_good(puzzle, node, i + 1)) {
        list_get(options, i, &move);
        list_push(best, &move);
    }
}

/* The search followed only the forced move, so the others take a search with fewer forced. */
static bool best_where_forced(Solver *solver, const Walker *walker, List **best) {
    SCOPED(List) *before = NULL;
    list_append(&before, solver->settings.after);
    while (before->count > walker->made)
        int_clear(&before->items[--before->count]);
    Puzzle freer;
    const bool ok = puzzle_solve(&freer, solver->vm, &(Settings){.after = before});
    /* Each forced move has a level of one node. */
    if (ok)
        list_good_moves(&freer, (uint32_t)walker->made, walker_options(walker), best);
    puzzle_free(&freer);
    return ok;
}

bool solver_best(Solver *solver, const Walker *walker, List **best) {
    list_clear(best);
    if (solver->puzzle.settings && walker->made < list_count(solver->settings.after))
        return best_where_forced(solver, walker, best);
    if (solver->puzzle.settings) {
        list_good_moves(&solver->puzzle, walker->at, walker_options(walker), best);
        return true;
    }
    list_release(best);
    *best =
        walker_moves_at(walker, tuples_get(&solver->tuples, game_best(&solver->game, walker->at)));
    return true;
}

Turn solver_turn(const Solver *solver, const Walker *walker) {
    const Game *game = &solver->game;
    const bool is_roll = walker_site(walker)->is_roll, mixes = game_account(game).mixes,
               is_forced = walker_forced(walker, &solver->settings) != NOT_FORCED;
    return (Turn){.number = walker->made + 1,
                  .player = walker_player(walker),
                  .is_roll = is_roll,
                  .is_forced = is_forced,
                  .is_tie = !is_roll && !is_forced && !mixes &&
                            !game_is_scripted(game, walker, walker_player(walker)) &&
                            tuples_get(game->tuples, game->best[walker->at])->count > 1,
                  .is_mixed = !is_roll && game->mixes && game->mixes[walker->at] &&
                              game_picks(game, walker->at).count > 1};
}

bool solver_best_of_move(Solver *solver, const Int *number, List **best) {
    if (!int_counts_to(number, INT((Small)list_count(solver->moves))))
        return fault_error(&solver->vm->fault, "there is no move %s in a play of %zu",
                           int_brief(number).text, list_count(solver->moves));
    Walker *walker = &solver->reviewer;
    bool ok = true;
    if (!walker->vm || walker->made >= (size_t)*number) {
        solver_stop_reviewing(solver);
        *walker = solver_new_walker(solver);
        solver->reviewed = 0;
        ok = walker_start(walker);
    }
    while (ok && (walker->made + 1 < (size_t)*number || walker_site(walker)->is_roll))
        ok = walker_take(walker, solver->course.items[solver->reviewed++]);
    if (!ok)
        return solver_drop_walker(solver, walker, false);
    ok = solver_best(solver, walker, best);
    for (size_t i = 0; ok && i < list_count(*best); i++)
        move_as_shown(solver->vm->program, walker_site(walker), &(*best)->items[i]);
    return ok;
}
