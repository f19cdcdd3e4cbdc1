/* Carrying out the instructions of a question that the VM leaves to a solver. */
#include "solve/solving.h"

#include "solve/dice/dice.h"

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
    if (!solver_read_settings(solver))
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
        return solver_play(solver);
    case OP_MOVES:
        list_assign(&state->lists[op->a], solver->moves);
        return true;
    case OP_BEST:
        return solver_best_of_move(solver, &state->ints[op->b], &state->lists[op->a]);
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
