/* Trying a row again. A fault that comes of that counts as a difference. */
#include "query/doubts.h"

enum { MOST_EQUILIBRIA = 1000 };

static Buffer pack_columns(const Runner *runner) {
    Buffer packed = {0};
    buffer_char(&packed, 0);
    VEC_EACH (const Column, column, runner->vm->program->question.columns)
        if (!column->added && column->value.type != TYPE_WORD)
            state_pack_value(&runner->vm->state, column->value, &packed);
    return packed;
}

static bool differs(Runner *runner, const Buffer *shown) {
    const Audience audience = runner->vm->audience;
    runner->vm->audience = (Audience){0};
    const RowResult result = runner_row(runner);
    runner->vm->audience = audience;
    if (result != ROW_SHOWN)
        return result == ROW_REJECTED || runner->vm->fault.status == STATUS_ERROR;
    SCOPED(Buffer) other = pack_columns(runner);
    return other.count != shown->count || memcmp(other.items, shown->items, other.count) != 0;
}

static void swap_solvers(Doubts *doubts, Runner *runner) {
    const Solver own = runner->solver;
    runner->solver = doubts->spare;
    runner->solver.vm = runner->vm;
    doubts->spare = own;
}

static bool differs_by_equilibrium(Runner *runner, const Buffer *shown, size_t others) {
    bool found = false;
    for (size_t i = 0; !found && i <= others && i < MOST_EQUILIBRIA; i++) {
        runner->solver.other_equilibrium = i + 1;
        found = differs(runner, shown);
    }
    runner->solver.other_equilibrium = 0;
    return found;
}

static bool differs_when_flipped(Runner *runner, const Buffer *shown) {
    runner->solver.flips_ties = true;
    const bool found = differs(runner, shown);
    runner->solver.flips_ties = false;
    measurer_forget(&runner->solver.measurer);
    return found;
}

/* Playing again costs little. But a tie that the play does not come to may have decided an earlier
 * move, and only solving again shows that. */
static bool differs_by_ties(Doubts *doubts, Runner *runner, const Buffer *shown) {
    Game *game = &runner->solver.game;
    if (!game_has_ties(game))
        return false;

    if (runner->solver.met_tie && differs_when_flipped(runner, shown))
        return true;
    if (runner->solver.solved && game_ties_are_idle(game))
        return false;
    if (doubts->may_spoil) {
        solver_flip_solution(&runner->solver);
        return differs_when_flipped(runner, shown);
    }
    swap_solvers(doubts, runner);
    const bool found = differs_when_flipped(runner, shown);
    swap_solvers(doubts, runner);
    return found;
}

void doubts_try_row(Doubts *doubts, Runner *runner) {
    const Solver *solver = &runner->solver;
    const Context *context = runner->vm->context;
    if (!solver->has_settings || !solver->solved || solver->settings.needs_only_graph)
        return;
    const Account account = game_account(&solver->game);
    const unsigned doubt = account.mixes ? USED_ONE_EQUILIBRIUM : USED_TIE;
    if (*context->used & doubt ||
        (account.mixes ? account.others == 0 : solver->settings.ties == WORD_RANDOM))
        return;
    SCOPED(Buffer) shown = pack_columns(runner);
    if (account.mixes ? differs_by_equilibrium(runner, &shown, account.others)
                      : differs_by_ties(doubts, runner, &shown))
        context_use(context, doubt);
}

void doubts_free(Doubts *doubts, Runner *runner) {
    if (!doubts->spare.vm)
        return;
    swap_solvers(doubts, runner);
    solver_free(&runner->solver);
    swap_solvers(doubts, runner);
}
