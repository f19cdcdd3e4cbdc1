/* The play that is shown, and the answers to a question's instructions. */
#include "solve/solver.h"

#include <limits.h>

#include "base/random.h"
#include "solve/chance/roller.h"
#include "solve/dice/dice.h"
#include "solve/game/deviation.h"

static bool is_trying(const Solver *solver) {
    return solver->flips_ties || solver->other_equilibrium > 0;
}

static void stop_reviewing(Solver *solver) {
    if (solver->reviewer.vm)
        solver_drop_walker(solver, &solver->reviewer, true);
}

static void discard_solution(Solver *solver) {
    stop_reviewing(solver);
    measurer_forget(&solver->measurer);
    if (solver->game.vm) {
        game_free(&solver->game);
        tuples_free(&solver->tuples);
    }
    if (solver->puzzle.settings)
        puzzle_free(&solver->puzzle);
    playouts_free(&solver->playouts);
    solver->solved = false;
}

void solver_free(Solver *solver) {
    discard_solution(solver);
    settings_free(&solver->settings);
    VEC_FREE(solver->signature);
    VEC_FREE(solver->opening);
    VEC_FREE(solver->course);
    list_release(&solver->moves);
}

static bool only_opens(const Program *program, const Symbol *param) {
    VEC_EACH (const Symbol *const, opener, program->rule.openers)
        if (*opener == param)
            return true;
    return false;
}

static Buffer sign_opening(const Machine *vm) {
    Buffer signature = {0};
    buffer_char(&signature, 0);
    VEC_EACH (const Symbol *const, opener, vm->program->rule.openers)
        state_pack_value(&vm->state, (*opener)->value, &signature);
    return signature;
}

/* Takes over a signature, and returns whether it is the same as before. */
static bool renew(Buffer *kept, Buffer signature) {
    const bool same = signature.count == kept->count &&
                      memcmp(signature.items, kept->items, signature.count) == 0;
    VEC_FREE(*kept);
    *kept = signature;
    return same;
}

/* All else that a solution depends on. */
static Buffer sign(const Machine *vm) {
    const Program *program = vm->program;
    Buffer signature = {0};
    buffer_char(&signature, 0);
    VEC_EACH (const Symbol *const, symbol, program->symbols)
        if ((*symbol)->kind == SYMBOL_PARAM && !only_opens(program, *symbol))
            state_pack_value(&vm->state, (*symbol)->value, &signature);
    VEC_EACH (const Setting, setting, program->question.settings)
        if (setting->kind == SETTING_AFTER
                ? program->rule.kind == KIND_PUZZLE
                : setting->kind != SETTING_SEED && setting->kind != SETTING_EQUILIBRIUM)
            state_pack_value(&vm->state, setting->symbol->value, &signature);
    return signature;
}

static bool read_settings(Solver *solver) {
    if (solver->has_settings)
        return true;
    const bool is_same_game =
                   renew(&solver->signature, sign(solver->vm)) && solver->vm->context->shortcuts,
               opens_alike = renew(&solver->opening, sign_opening(solver->vm));
    solver->has_settings = settings_read(&solver->settings, solver->vm);
    solver->dice_tries = is_same_game ? solver->dice_tries : 0;
    Settings *settings = &solver->settings;
    if (solver->flips_ties)
        settings->ties = settings->ties == WORD_SMALLEST ? WORD_LARGEST : WORD_SMALLEST;
    settings->equilibrium =
        solver->other_equilibrium ? solver->other_equilibrium - 1 : settings->equilibrium;
    stop_reviewing(solver);
    /* Doubles are exact enough to draw a play. */
    roller_use_field(solver->vm->roller,
                     settings->rough || solver->vm->program->rule.kind == KIND_CHANCE
                         ? FIELD_ROUGH
                         : FIELD_EXACT);
    list_clear(&solver->measurer.margins);
    if (!opens_alike || settings->after || settings->samples || solver->flips_ties)
        measurer_forget(&solver->measurer);
    if (solver->has_settings && solver->solved && is_same_game &&
        (opens_alike || game_reopen(&solver->game)))
        context_use(solver->vm->context, USED_SHARED_SOLUTION);
    else
        discard_solution(solver);
    return solver->has_settings;
}

/* Notes whether a player could do better than under `seeing`, if anybody wants to know. */
static void test_play(Solver *solver) {
    const Context *context = solver->vm->context;
    if (!context->tests_play || is_trying(solver) || *context->used & USED_BEATABLE_PLAY)
        return;
    if (!solver->is_tested && !solver->game.sums_plays && !solver->game.model->is_checked &&
        verdict_applies(&solver->game)) {
        Verdict verdict;
        solver->is_beatable = verdict_find(&verdict, &solver->game) && verdict.gains.count > 0;
        verdict_free(&verdict);
    }
    solver->is_tested = true;
    context_use(context, solver->is_beatable ? USED_BEATABLE_PLAY : 0);
}

static bool solve_afresh(Solver *solver) {
    solver->selected = 0;
    SCOPED(List) *margins = NULL;
    list_assign(&margins, solver->measurer.margins);
    discard_solution(solver);
    list_assign(&solver->measurer.margins, margins);
    const RuleKind kind = solver->vm->program->rule.kind;
    if (kind == KIND_GAME)
        tuples_init(&solver->tuples);
    solver->solved = kind == KIND_GAME
                         ? game_solve(&solver->game, solver->vm, &solver->settings, &solver->tuples)
                     : kind == KIND_PUZZLE
                         ? puzzle_solve(&solver->puzzle, solver->vm, &solver->settings)
                         : true;
    solver->is_tested = solver->is_beatable = false;
    return solver->solved;
}

bool solver_select(Solver *solver, size_t index) {
    Game *game = &solver->game;
    const size_t count = 1 + game_account(game).others;
    if (index >= count)
        return fault_set(&solver->vm->fault, STATUS_ERROR,
                         program_setting(solver->vm->program, SETTING_EQUILIBRIUM)->span,
                         "there is no equilibrium %zu: %zu %s found", index + 1, count,
                         count == 1 ? "was" : "were");
    stop_reviewing(solver);
    measurer_forget(&solver->measurer);
    solver->settings.equilibrium = solver->selected = index;
    return solver->solved = count == 1 || game->method->select(game, index);
}

/* A row that rests on decimals is shown in decimals. */
static void own_up_to_decimals(const Solver *solver) {
    const int digits = game_account(&solver->game).digits;
    const Context *context = solver->vm->context;
    if (digits == 0)
        return;
    solver->vm->state.ints[solver->vm->program->question.is_decimal] = 1;
    if (is_trying(solver))
        return;
    context_use(context, USED_DECIMALS);
    for (int known = INT_MAX; context->digits && digits < known &&
                              !atomic_compare_exchange_weak(context->digits, &known, digits);)
        continue;
}

bool solver_solve(Solver *solver) {
    if (!read_settings(solver))
        return false;
    const Settings *settings = &solver->settings;
    const bool is_game = solver->vm->program->rule.kind == KIND_GAME && !settings->needs_only_graph;
    if (solver->solved && is_game && settings->lists_all &&
        game_account(&solver->game).has_unlisted)
        solver->solved = false;
    if ((!solver->solved && !solve_afresh(solver)) ||
        (is_game && solver->selected != settings->equilibrium &&
         !solver_select(solver, settings->equilibrium)))
        return false;
    if (is_game) {
        test_play(solver);
        own_up_to_decimals(solver);
    }
    return true;
}

bool solver_list_equilibria(Solver *solver) {
    if (!read_settings(solver))
        return false;
    solver->settings.lists_all = true;
    return solver_solve(solver);
}

bool solver_find_whole_graph(Solver *solver, bool solves) {
    if (!read_settings(solver))
        return false;
    solver->settings.needs_whole_graph = true;
    solver->settings.needs_only_graph = !solves;
    solver->solved = false;
    return solver_solve(solver);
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
    context_use(walker->vm->context, picks.count > 1 && !is_trying(solver) ? USED_SAMPLE : 0);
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

/* Runs the play that is shown on the question's own machine. */
static bool play(Solver *solver) {
    Machine *vm = solver->vm;
    if (!solver_solve(solver))
        return false;
    if (solver->puzzle.settings && !solver->puzzle.has_solution)
        return fault_set(&vm->fault, STATUS_FAILED, NOWHERE, "the puzzle has no solution");
    if (solver->game.kind == GRAPH_CYCLIC && vm->program->rule.forever != NO_ENTRY &&
        !is_sure_to_end(solver, false))
        return false;
    stop_reviewing(solver);
    solver->course.count = solver->course_is_given ? solver->course.count : 0;
    list_clear(&solver->moves);
    Walker walker = {vm, .guide = guide_of(solver)};
    uint64_t random = solver->settings.seed;
    bool ok = walker_start(&walker);
    const bool skips = solver->may_skip && !is_trying(solver) && !solver->settings.after &&
                       game_is_reopenable(&solver->game);
    solver->playouts.passed.count = 0;
    for (size_t step = 0; ok && walker.event == EVENT_CHOICE; step++) {
        if (skips)
            playouts_visit(&solver->playouts, &solver->game, &walker);
        ok = take_step(solver, &walker, step, &random);
    }
    if (ok && skips)
        playouts_conclude(&solver->playouts);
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

static bool answer_best(Solver *solver, const Int *number, List **best) {
    if (!int_counts_to(number, INT((Small)list_count(solver->moves))))
        return fault_error(&solver->vm->fault, "there is no move %s in a play of %zu",
                           int_brief(number).text, list_count(solver->moves));
    Walker *walker = &solver->reviewer;
    bool ok = true;
    if (!walker->vm || walker->made >= (size_t)*number) {
        stop_reviewing(solver);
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

/* It keeps nothing for the next measure, so after a few it is quicker to solve the game. */
static bool answer_by_dice(Solver *solver, const Measure *measure, Int *result) {
    enum { MOST_TRIES = 4 };
    double value = 0;
    if (solver->solved || solver->dice_tries++ >= MOST_TRIES ||
        !dice_measure(solver->vm, &solver->settings, measure, &value))
        return false;
    SCOPED(Ratio) exact = RATIO_ZERO;
    ratio_of_double(&exact, value);
    ratio_pack(result, &exact);
    list_push(&solver->measurer.margins, INT(0));
    return true;
}

static bool answer_measure(Solver *solver, const Instruction *op) {
    const Program *program = solver->vm->program;
    if (!read_settings(solver))
        return false;
    const Measure *measure = &program->question.measures.items[op->c];
    solver->settings.lists_all |= measure->asks_possible || measure->asks_impossible;
    const bool follows = measure->kind != MEASURE_PLAYS && program->rule.kind == KIND_GAME &&
                         !solver->settings.samples;
    solver->met_tie |= follows && !measure->asks_possible && !measure->asks_impossible;
    if (follows && answer_by_dice(solver, measure, &solver->vm->state.ints[op->a]))
        return true;
    return (!(follows || program->rule.kind == KIND_CHANCE) || solver_solve(solver)) &&
           measure_take(&solver->measurer, solver->vm, op, &solver->settings,
                        follows ? &solver->game : NULL);
}

static bool carry_out(Solver *solver, const Instruction *op) {
    State *state = &solver->vm->state;
    switch (op->opcode) {
    case OP_NEED_RUN:
        return play(solver);
    case OP_MOVES:
        list_assign(&state->lists[op->a], solver->moves);
        return true;
    case OP_BEST:
        return answer_best(solver, &state->ints[op->b], &state->lists[op->a]);
    case OP_MEASURE:
    case OP_DISTRIBUTION:
        return answer_measure(solver, op);
    case OP_MARGINS:
        list_assign(&state->lists[op->a], solver->measurer.margins);
        list_release(&solver->measurer.margins);
        return true;
    default:
        if (!solver_list_equilibria(solver))
            return false;
        int_set(&state->ints[op->a], solver->game.vm
                                         ? INT(1 + (Small)game_account(&solver->game).others)
                                         : puzzle_count(&solver->puzzle));
        return true;
    }
}

bool solver_answer(Solver *solver) {
    Machine *vm = solver->vm;
    const uint32_t pc = vm->state.pc;
    const bool ok = carry_out(solver, &vm->program->code.items[pc]);
    if (!ok && !vm->fault.span.source && vm->fault.status == STATUS_ERROR)
        vm->fault.span = vm->program->spans.items[pc];
    vm->state.pc = pc + 1;
    return ok;
}
