/* Readable accounts of games and puzzles. */
#ifndef SHOW_REPORT_REPORT_H
#define SHOW_REPORT_REPORT_H

#include "show/rows/document_out.h"
#include "show/rows/formats.h"

/* Tells of one row, whose play has been run. It fails with the machine's fault. */
typedef bool Teller(Runner *runner, const void *options, Document *page);

/* Tells of each row in turn, under its bindings if there are several. With a stream `aside`, for
 * what the rule prints, the report is JSON. */
bool reports_write(Inquiry *inquiry, Stream *out, Stream *aside, Teller *tell, const void *options);

/* game_report.c takes a bool: whether to list every equilibrium. */
Teller tell_game;
/* equilibrium_report.c: the moves at each view with their chances, and the players' values. */
bool tell_strategies(Solver *solver, bool all, Document *page);
/* puzzle_report.c takes a bool: whether to list every shortest solution. */
Teller tell_puzzle;
/* explain.c takes these. */
typedef struct {
    uint64_t move;      /* the one to explain, or 0 for all */
    bool shows_columns; /* the question's columns follow */
} Reasons;
Teller tell_reasons;

#endif
