/* A chance or a mean in a game of dice, in doubles, with no graph.
 *
 * In Pig a score never falls, so play comes back only to states that have the same two scores. Such
 * a component has a few hundred states. A depth-first search by circuits completes one component
 * after another, solves it while it is still in the cache, and keeps only what each of its states
 * is worth.
 *
 * This is only a shortcut, for games in which the answer cannot depend on the way to it. There must
 * be one player, or two whose wants are the same or opposed; they must be unable to go on for ever;
 * and no tie may matter. */
#ifndef SOLVE_DICE_DICE_H
#define SOLVE_DICE_DICE_H

#include "solve/graph/settings.h"

/* Returns whether it has found the value. It sets no fault, and leaves errors and limits to the
 * plain way. */
bool dice_measure(const Machine *vm, const Settings *settings, const Measure *measure,
                  double *value);

#endif
