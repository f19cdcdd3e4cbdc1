/* A solved puzzle: every shortest way to the end. */
#ifndef SOLVE_PUZZLE_PUZZLE_H
#define SOLVE_PUZZLE_PUZZLE_H

#include "solve/graph/graph.h"

typedef struct {
    const Settings *settings;
    Keying keying;
    Graph graph;
    uint32_t *depths; /* by node */
    bool *leads_on;   /* by node: some shortest solution goes on from it */
    bool has_solution;
    Int solutions; /* 0 until they have been counted */
} Puzzle;

/* Whether or not solving fails, the puzzle must be freed. Having no solution is no failure. */
bool puzzle_solve(Puzzle *puzzle, Machine *vm, const Settings *settings);
void puzzle_free(Puzzle *puzzle);

/* How many shortest solutions there are. */
const Int *puzzle_count(Puzzle *puzzle);

/* The first option of a node, from `index` on, that lies on a shortest solution; or SIZE_MAX. */
size_t puzzle_next_good(const Puzzle *puzzle, uint32_t node, size_t index);

/* Narrows the picks to the move that `after` forces, if any; to none if that is not legal. */
void follow_forced(const Walker *walker, const Settings *settings, Picks *picks);

#endif
