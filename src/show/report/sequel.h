/* How a solved game ends from a place in it. Endings are remembered, since the plays that follow
 * different moves soon run together. */
#ifndef SHOW_REPORT_SEQUEL_H
#define SHOW_REPORT_SEQUEL_H

#include "solve/game/game.h"

/* A play that goes on for longer than this is only called long. */
enum { LONGEST_SEQUEL = 10000 };

typedef struct {
    size_t steps;       /* to the end, or to where chance comes in */
    size_t start, size; /* of the words for it */
} Sequel;

typedef struct {
    Game *game;
    Keying keying; /* with all that the words can depend on */
    Interner places;
    VEC(Sequel) sequels; /* by place */
    Buffer words, key;
    Ranking ranking;
} Sequels;

void sequels_open(Sequels *sequels, Game *game);
void sequels_free(Sequels *sequels);
/* Adds how the play ends, of which `steps` have been taken. It leaves the walker anywhere, and
 * fails with its fault. */
bool sequels_tell(Sequels *sequels, Walker *walker, size_t steps, Buffer *out);

#endif
