/* Running a stage's circuit on some states. */
#include "solve/circuit/stages.h"

Lanes *boards_get(Boards *boards, const Stages *stages, uint32_t stage) {
    while (boards->count < stages->stages.count)
        VEC_PUSH(*boards, NULL);
    if (!boards->items[stage])
        boards->items[stage] = circuit_new_board(&stages->stages.items[stage]->circuit);
    return boards->items[stage];
}

void boards_free(Boards *boards) {
    VEC_EACH (Lanes *const, board, *boards)
        mem_free(*board);
    VEC_FREE(*boards);
}

bool stage_run(const Stage *stage, Lanes *board, uint32_t lanes) {
    circuit_run(&stage->circuit, board);
    return stage->trouble == WIRE_ZERO || lanes_count(board[stage->trouble], lanes) == 0;
}

HOT uint32_t find_leavers(const Exit *exit, Lanes *board, uint32_t lanes, uint8_t from[LANES]) {
    const int32_t *leaves = board[exit->when];
    const uint32_t count = lanes_count(leaves, lanes);
    for (uint32_t lane = 0; lane < LANES; lane++)
        from[lane] = (uint8_t)lane;
    for (uint8_t lane = 0, found = 0; count < lanes && found < count; lane++) {
        from[found] = lane;
        found += (uint8_t)leaves[lane];
    }
    return count;
}

uint32_t stage_pass_on(const Exit *exit, Lanes *board, uint32_t lanes, Lanes *next,
                       uint8_t from[LANES]) {
    const uint32_t count = find_leavers(exit, board, lanes, from);
    for (size_t cell = 0; count > 0 && cell < exit->cells.count; cell++) {
        const int32_t *values = board[exit->cells.items[cell]];
        memcpy(next[cell], values, sizeof(Lanes));
        for (uint32_t i = 0; count < lanes && i < count; i++)
            next[cell][i] = values[from[i]];
    }
    return count;
}

void stage_gather(const Exit *exit, Lanes *board, uint32_t lanes, Fleet *fleet,
                  uint8_t from[LANES]) {
    const uint32_t count = find_leavers(exit, board, lanes, from);
    for (size_t cell = 0; cell < exit->cells.count; cell++) {
        const int32_t *values = board[exit->cells.items[cell]];
        for (uint32_t i = 0; i < count; i++)
            fleet->cells[i][cell] = values[from[i]];
    }
    fleet->stage = exit->stage;
    fleet->count = count;
}
