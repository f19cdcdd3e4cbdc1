/* Trying a row again. A fault that comes of that counts as a difference. */
#include "query/doubts.h"

/* Games are solved again until they have had this many moves in all. After that, only the play is
 * made again, which misses a tie that decides an earlier player's move. */
enum { MOST_MOVES = 400000, MOVES_A_GAME = 200, MOST_EQUILIBRIA = 1000 };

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

void row_try_otherwise(Runner *runner, size_t *spent) {
    Solver *solver = &runner->solver;
    const Context *context = runner->vm->context;
    if (!solver->has_settings || !solver->solved || !solver->game.vm ||
        solver->settings.needs_only_graph)
        return;
    const Account account = game_account(&solver->game);
    const unsigned doubt = account.mixes ? USED_ONE_EQUILIBRIUM : USED_TIE;
    if (*context->used & doubt ||
        (account.mixes ? account.others == 0 : solver->settings.ties == WORD_RANDOM))
        return;
    SCOPED(Buffer) shown = pack_columns(runner);
    bool found = false;
    for (size_t i = 0; account.mixes && !found && i <= account.others && i < MOST_EQUILIBRIA; i++) {
        solver->other_equilibrium = i + 1;
        found = differs(runner, &shown);
    }
    if (solver->game.kind == GRAPH_TREE_LIKE)
        return;
    const size_t moves = MOVES_A_GAME + solver->game.graph.paths.edges.count;
    solver->solves_flipped = !account.mixes && *spent + moves < MOST_MOVES;
    *spent += solver->solves_flipped ? moves : 0;
    solver->flips_ties =
        !account.mixes && (solver->solves_flipped ? game_has_ties(&solver->game) : solver->met_tie);
    found |= solver->flips_ties && differs(runner, &shown);
    if (solver->flips_ties)
        measurer_forget(&solver->measurer);
    solver->other_equilibrium = 0;
    solver->flips_ties = solver->solves_flipped = false;
    context_use(context, found ? doubt : 0);
}
