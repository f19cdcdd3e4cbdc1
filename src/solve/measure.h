/* `plays`, `chance` and `mean`: an expression summed or averaged over all the ways a run can go. */
#ifndef SOLVE_MEASURE_H
#define SOLVE_MEASURE_H

#include "solve/game/game.h"

/* `game` says how the players move, where the measure averages over a game. A measure with no entry
 * takes every run for 1. */
bool measure_take(Machine *vm, const Measure *measure, const Settings *settings, const Game *game,
                  Ratio *result);

#endif
