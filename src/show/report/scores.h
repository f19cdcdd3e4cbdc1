/* Putting how a game has ended into words: who lives, who won what, and each want by its name. */
#ifndef SHOW_REPORT_SCORES_H
#define SHOW_REPORT_SCORES_H

#include "show/report/phrases.h"
#include "show/rows/document_out.h"
#include "solve/game/game.h"

/* Those that return bool take a machine or a walker at the end of a play, and fail with its fault.
 */

/* `players 2 and 3 live`; or where nobody goes out, `player 1 wins 2, and player 2 loses 2`. In
 * brief, the second is `payoffs 2, -2`. */
bool phrase_outcome(Game *game, Walker *walker, bool is_brief, Buffer *out);
/* The same as a sentence on a line of its own. */
bool phrase_ending(Game *game, Walker *walker, Buffer *out);
/* Adds a line of what one player has come to: `lives` and 1 or 0, or `wins` and an amount; or
 * nothing, if his strategy has other wants. */
bool phrase_result(Game *game, Walker *walker, Small player, Buffer *out);
/* A table of what each player has got of each of his wants, in the play that is shown. It fails
 * with the solver's fault. */
bool phrase_scores(Solver *solver, Document *page);
/* The name of a want, shortened: as the file writes it, as a script names it, or `want 2`. The role
 * is NULL where the players' wants differ. */
void phrase_want(const Program *program, const Role *role, size_t want, Buffer *out);
/* How many terms of a game's scores are worth showing, given some scores. */
size_t scores_shown(const Game *game, const Ratio *scores, size_t count);

#endif
