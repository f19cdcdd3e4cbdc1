/* The depth-first search of a game, by circuits. It finds just what the VM's search would. */
#ifndef SOLVE_GAME_CIRCUIT_SEARCH_H
#define SOLVE_GAME_CIRCUIT_SEARCH_H

#include "solve/game/game.h"

/* These hold for both searches. */
enum {
    /* An outcome is stored if it took this many moves to find, not counting those below other
     * stored ones. So no work is done again more than this many times. */
    WORTH_STORING = 64,
    MOVES_A_STATE = 8, /* the limit on states allows this many moves for each */
    MOVES_A_CHECK = 4096
};

typedef struct CircuitSearch CircuitSearch;

/* It gives NULL if circuits cannot play the game. */
CircuitSearch *circuit_search_new(Game *game);
void circuit_search_free(CircuitSearch *search);
/* For the next node of the graph, to which an edge leads: gives the outcome of each option, as
 * every player's wants in turn. The first time, it lists the game's players. It returns NULL if
 * there is trouble, and cannot be used again. */
const Small *circuit_search_node(CircuitSearch *search, uint32_t edge);

/* Whether the best options at the nodes so far are the same however the ties below them go. */
bool circuit_search_is_sure(const CircuitSearch *search);

#endif
