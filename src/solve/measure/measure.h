/* `plays`, `chance`, `mean` and `distribution`: an expression over all the ways a run can go.
 *
 * The last three come from the distribution of the expression, which is found in the first way
 * that applies: from samples, if those are asked for; by places, if the rule only counts round a
 * circle; or from the flow through the graph of its states. */
#ifndef SOLVE_MEASURE_MEASURE_H
#define SOLVE_MEASURE_MEASURE_H

#include "solve/chance/distribution.h"
#include "solve/game/game.h"

/* What is kept from one measure to the next, while the params and settings stay the same. All
 * zeros holds nothing. */
typedef struct {
    struct Measuring *latest;     /* the graph of the last measure, or NULL */
    VEC(struct Finding) findings; /* by measure: a distribution that serves many */
    struct Finding *survivors;    /* the chance of each label, if that has been sought by places */
    List *margins;                /* packed fractions: one for each estimate that has been made */
} Measurer;

void measurer_forget(Measurer *measurer);

/* The rest fail with the machine's fault. `game` says how the players move, if the measure follows
 * a solved game. */
/* Carries out a MEASURE or a DISTRIBUTION instruction. */
bool measure_take(Measurer *measurer, Machine *vm, const Instruction *op, const Settings *settings,
                  Game *game);
/* Fails unless a play ends, with a chance of 1. */
bool measure_is_sure_to_end(Machine *vm, const Settings *settings, const Game *game);

#endif
