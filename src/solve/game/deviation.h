/* Whether a player would gain by changing his own moves, were he to know the others' strategies. */
#ifndef SOLVE_GAME_DEVIATION_H
#define SOLVE_GAME_DEVIATION_H

#include "solve/game/game.h"

typedef struct {
    Small player;
    size_t move;      /* the first that he would change, counted from 1 among all the moves */
    List *better;     /* what he would play there */
    const Site *site; /* of that move */
    const Tuple *now, *then; /* his scores */
    List *moves, *survivors; /* of the play that would follow, where there is no chance */
} Deviation;

typedef struct {
    VEC(Deviation) gains;
    bool exact; /* there is no chance, so no gain can have been missed */
} Verdict;

/* Whether the game was solved in a way that may not be an equilibrium, and can be tested. */
bool verdict_applies(const Game *game);
/* It looks at the game from the start, with no move forced. The verdict must be freed. */
bool verdict_find(Verdict *verdict, Game *game);
void verdict_free(Verdict *verdict);

#endif
