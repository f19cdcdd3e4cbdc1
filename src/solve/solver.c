/* Solving a rule, and keeping the solution for as long as the rows allow. */
#include "solve/solving.h"

#include <limits.h>

#include "solve/chance/roller.h"
#include "solve/game/deviation.h"

static void forget_plays(Solver *solver) {
    solver_stop_reviewing(solver);
    measurer_forget(&solver->measurer);
    for (size_t i = 0; i < COUNT_OF(solver->playouts); i++)
        playouts_free(&solver->playouts[i]);
}

static void discard_solution(Solver *solver) {
    forget_plays(solver);
    if (solver->game.vm) {
        game_free(&solver->game);
        tuples_free(&solver->tuples);
    }
    if (solver->puzzle.settings)
        puzzle_free(&solver->puzzle);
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

/* Whether the game was solved with its ties broken the other way than they now are. */
static bool has_other_ties(const Solver *solver) {
    return solver->game.vm && solver->game.ties_go_last != (solver->settings.ties == WORD_LARGEST);
}

bool solver_read_settings(Solver *solver) {
    if (solver->has_settings)
        return true;
    const bool signs_alike = renew(&solver->signature, sign(solver->vm)),
               is_same_game = signs_alike && solver->vm->context->shortcuts,
               opens_alike = renew(&solver->opening, sign_opening(solver->vm));
    solver->has_settings = settings_read(&solver->settings, solver->vm);
    solver->dice_tries = is_same_game ? solver->dice_tries : 0;
    Settings *settings = &solver->settings;
    if (solver->flips_ties)
        settings->ties = settings->ties == WORD_SMALLEST ? WORD_LARGEST : WORD_SMALLEST;
    settings->equilibrium =
        solver->other_equilibrium ? solver->other_equilibrium - 1 : settings->equilibrium;
    solver_stop_reviewing(solver);
    /* Doubles are exact enough to draw a play. */
    roller_use_field(solver->vm->roller,
                     settings->rough || solver->vm->program->rule.kind == KIND_CHANCE
                         ? FIELD_ROUGH
                         : FIELD_EXACT);
    list_clear(&solver->measurer.margins);
    if (!opens_alike || settings->after || settings->samples || solver->flips_ties)
        measurer_forget(&solver->measurer);
    /* A row that is only played again with its ties flipped keeps its solution. */
    if (solver->flips_ties && signs_alike && opens_alike && has_other_ties(solver))
        return solver->has_settings;
    if (solver->has_settings && solver->solved && is_same_game && !has_other_ties(solver) &&
        (opens_alike || game_reopen(&solver->game)))
        context_use(solver->vm->context, solver->flips_ties ? 0 : USED_SHARED_SOLUTION);
    else
        discard_solution(solver);
    return solver->has_settings;
}

/* Notes whether a player could do better than under `seeing`, if anybody wants to know. */
static void test_play(Solver *solver) {
    const Context *context = solver->vm->context;
    if (!context->tests_play || solver_is_trying(solver) || *context->used & USED_BEATABLE_PLAY)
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
    solver_stop_reviewing(solver);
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
    if (solver_is_trying(solver))
        return;
    context_use(context, USED_DECIMALS);
    for (int known = INT_MAX; context->digits && digits < known &&
                              !atomic_compare_exchange_weak(context->digits, &known, digits);)
        continue;
}

bool solver_solve(Solver *solver) {
    if (!solver_read_settings(solver))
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

void solver_flip_solution(Solver *solver) {
    forget_plays(solver);
    solver->settings.ties = solver->game.ties_go_last ? WORD_SMALLEST : WORD_LARGEST;
    if (!solver->solved || !game_decide_again(&solver->game))
        discard_solution(solver);
}

bool solver_list_equilibria(Solver *solver) {
    if (!solver_read_settings(solver))
        return false;
    solver->settings.lists_all = true;
    return solver_solve(solver);
}

bool solver_find_whole_graph(Solver *solver, bool solves) {
    if (!solver_read_settings(solver))
        return false;
    solver->settings.needs_whole_graph = true;
    solver->settings.needs_only_graph = !solves;
    solver->solved = false;
    return solver_solve(solver);
}
