/* Putting a play into words, for reports, explanations, the table and exported trees. */
#ifndef SHOW_REPORT_PHRASES_H
#define SHOW_REPORT_PHRASES_H

#include "query/runner.h"

/* Each adds text that is safe on a terminal and has no tab or newline. */

/* The option at `index` where the walker is: its text, or its value. */
void phrase_option(const Walker *walker, size_t index, Buffer *out);
/* The same with what it sets, as in `take[p] = 3`. */
void phrase_move(const Walker *walker, size_t index, Buffer *out);
/* Several moves of the walker's choice. */
void phrase_moves(const Walker *walker, const List *moves, Buffer *out);
/* What the chooser sees: `left = 79`, or `everything`. */
void phrase_view(const Walker *walker, const Settings *settings, Buffer *out);
/* `bet 1/3, pass 2/3`: the picks, each with its chance if there are several. */
void phrase_picks(const Walker *walker, const Picks *picks, bool rough, Buffer *out);
/* `a = 3, b = 0` for the variables in a scope. */
void phrase_variables(const Machine *vm, const Symbol *scope, Buffer *out);
void phrase_value(const Machine *vm, Value value, Buffer *out);
/* That of the player who has the move. */
void phrase_strategy(const Walker *walker, const Settings *settings, Buffer *out);
/* `2, 3 and 4`, with the given last word. */
void phrase_list(const List *list, Type type, const char *conjunction, Buffer *out);
/* `player 2`, or a name. */
void phrase_player(const Machine *vm, Small player, Buffer *out);
/* The same at the start of a sentence. A name is left as it is. */
void phrase_player_first(const Machine *vm, Small player, Buffer *out);
/* `players 2, 3 and 4 live` or `nobody lives`. */
void phrase_survivors(const List *survivors, bool are_texts, Buffer *out);
/* A line `name: value` for each column that was asked for. It fails with the machine's fault. */
bool phrase_columns(Runner *runner, Buffer *out);
/* `1, -3`: a score of `width` terms, of which those past `count` are 0. */
void phrase_score(const Ratio *terms, size_t count, size_t width, bool rough, Buffer *out);

/* Makes the first letter from `start` a capital. */
void capitalise(Buffer *out, size_t start);

#endif
