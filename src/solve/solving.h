/* What the files of a Solver share. */
#ifndef SOLVE_SOLVING_H
#define SOLVE_SOLVING_H

#include "solve/solver.h"

/* Whether a row is being tried again, to see what it depends on. */
static inline bool solver_is_trying(const Solver *solver) {
    return solver->flips_ties || solver->other_equilibrium > 0;
}

/* solver.c: reads the row's settings, once, and drops a solution that does not serve it. */
bool solver_read_settings(Solver *solver);

/* shown_play.c: runs the play that is shown on the question's own machine. */
bool solver_play(Solver *solver);
/* The moves that are as good as any at a move of that play, counted from 1. */
bool solver_best_of_move(Solver *solver, const Int *number, List **best);
/* Frees the walker that has gone over the play for that. */
void solver_stop_reviewing(Solver *solver);

#endif
