/* Where the play from each node of a solved game ends, as far as earlier plays have shown. A later
 * play that comes to such a node can go straight to its last choice. */
#ifndef SOLVE_GAME_PLAYOUTS_H
#define SOLVE_GAME_PLAYOUTS_H

#include "solve/game/game.h"

/* All zeros is an empty one. */
typedef struct {
    Buffer places;        /* packed walkers, each at the last choice of a play */
    VEC(size_t) of_node;  /* an offset into those plus 1, or 0 */
    VEC(uint32_t) passed; /* by this play, since chance last had a part in it */
    Buffer latest;        /* its place, at a choice that may be its last */
} Playouts;

/* To be called at each choice of a play. It may move the walker on, in a way that keeps only who
 * will be in. */
void playouts_visit(Playouts *playouts, const Game *game, Walker *walker);
/* And when that play has ended. */
void playouts_conclude(Playouts *playouts);
void playouts_free(Playouts *playouts);

#endif
