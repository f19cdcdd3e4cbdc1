/* Finding and weighing the moves of a game whose players are interchangeable, by circuits.
 *
 * The graph is the same as the VM would find. A node's key is its stage and its cells, with the
 * players who have moved in sorted order. No state is stored, so a walker comes to a node by
 * playing the moves again. */
#ifndef SOLVE_GAME_CIRCUIT_PLAY_H
#define SOLVE_GAME_CIRCUIT_PLAY_H

#include "solve/circuit/stages.h"
#include "solve/game/game.h"

/* What one thread keeps. */
typedef struct {
    Boards boards;
    Interner endings; /* that a strategy has judged, each with its score attached */
    Buffer ending, keys, view;
    List *options;
    VEC(TupleId) scores;
} CircuitThread;

typedef struct CircuitPlay {
    Stages stages;
    atomic_bool has_trouble;
    CircuitThread *threads[LIMIT_JOBS];
} CircuitPlay;

/* It gives NULL if circuits cannot stand in for the VM in this exploration. */
CircuitPlay *circuit_play_new(const Game *game, const Exploration *exploration);
void circuit_play_free(CircuitPlay *play);

/* An exploration's `expand`, whose data is the game. */
bool circuit_play_expand(void *data, Explorer *explorer, uint32_t node);
/* Follows an exploration that has succeeded. */
void circuit_play_conclude(Game *game);
/* What each option of a node is worth to its chooser, given the later moves. It returns NULL with
 * the explorer's fault. */
const TupleId *circuit_play_scores(Game *game, Explorer *explorer, uint32_t node);

#endif
