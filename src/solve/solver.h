/* Solving rules that have choices or rolls.
 *
 * The VM stops at each of those, and its state can be copied. So the states that a rule can reach
 * form a graph, with an edge for each option. In `roll d in 1..6`, the start has six edges. A
 * puzzle is a shortest path in that graph, a chance is the value of a Markov chain on it, and a
 * game is solved on it by one of the methods in game/method.h.
 *
 * A `Solver` answers for one machine: it gives the play that is shown, and all that a question may
 * ask besides. Rows that differ only in `after` or `seed` share one solution, and those that differ
 * only in how a game is set up share its states. */
#ifndef SOLVE_SOLVER_H
#define SOLVE_SOLVER_H

#include "solve/game/game.h"
#include "solve/game/playouts.h"
#include "solve/measure/measure.h"
#include "solve/puzzle/puzzle.h"

/* A function that returns bool fails with the machine's fault, which for a puzzle that has no
 * solution is STATUS_FAILED. */
typedef struct {
    Machine *vm;
    Settings settings;
    bool has_settings; /* they are this row's */
    bool solved;       /* for the params and settings in `signature` */
    bool is_tested;    /* for whether a player could do better */
    bool is_beatable;
    size_t selected;     /* the equilibrium that the game has now */
    unsigned dice_tries; /* measures that have been taken without solving it */
    Buffer signature;
    Buffer opening; /* the params that only set the game up, which are not in that */
    /* While a row is tried again to see what it depends on: */
    bool flips_ties; /* a game that is solved already stays so, and only its play changes */
    size_t other_equilibrium; /* plus 1, or 0 */

    Tuples tuples;
    Game game;
    Puzzle puzzle;
    Measurer measurer;

    VEC(uint32_t) course; /* the option taken at each choice and roll of the play that is shown */
    bool course_is_given; /* so that the next play follows it */
    bool is_sample;       /* chance had a part in that play */
    bool met_tie;         /* a tie may have had a part in this row */
    List *moves;
    bool may_skip;        /* nobody will ask how that play went, only who is in at its end */
    Playouts playouts[2]; /* with ties going to the first best move, and to the last */
    Walker reviewer;      /* goes over that play again */
    size_t reviewed;      /* how much of the course it has taken */
} Solver;

void solver_free(Solver *solver);

/* To be called when the params or settings may have changed. */
HOT void solver_next_row(Solver *solver) {
    solver->has_settings = solver->is_sample = solver->met_tie = false;
}

/* Carries out the instruction at which the machine yielded EVENT_ASK. */
bool solver_answer(Solver *solver);

/* Solves the game or the puzzle for the params as they stand, unless that is done already. */
bool solver_solve(Solver *solver);

/* Readies it to solve the game anew with `flips_ties`, on the same graph if that can be done. */
void solver_flip_solution(Solver *solver);

/* `solver_solve`, with every equilibrium that can be listed; and going over to one of those. */
bool solver_list_equilibria(Solver *solver);
bool solver_select(Solver *solver, size_t index);
/* Finds a game's graph anew, with every state, which a descent leaves out. Without `solves` no move
 * is decided, and only the graph may be used. */
bool solver_find_whole_graph(Solver *solver, bool solves);
/* Whether the chances and scores of a solved game are to be shown as decimals. */
static inline bool solver_is_rough(const Solver *solver) {
    return solver->settings.rough || game_account(&solver->game).digits > 0;
}

/* Makes a walker with a machine of its own, which keeps its place in the solution. */
Walker solver_new_walker(const Solver *solver);
/* Frees it. If `ok` is false, its fault becomes the solver's. Returns `ok`. */
bool solver_drop_walker(Solver *solver, Walker *walker, bool ok);
/* The option that the walker takes next, drawing on `*random` where there is chance. It fails with
 * the walker's fault. */
bool solver_pick(const Solver *solver, const Walker *walker, uint64_t *random, size_t *index);
/* The moves that are equally good where the walker is. */
bool solver_best(Solver *solver, const Walker *walker, List **best);

/* What a report needs to know of one step of a game. */
typedef struct {
    size_t number; /* of the move, from 1 */
    Small player;
    bool is_roll;
    bool is_forced; /* by `after` */
    bool is_tie;    /* several moves are best, and `ties` decides */
    bool is_mixed;  /* the player's own strategy leaves the move to chance */
} Turn;

Turn solver_turn(const Solver *solver, const Walker *walker);

#endif
