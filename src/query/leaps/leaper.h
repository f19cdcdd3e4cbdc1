/* Leaping over rows that a `where` would leave out, or that only add to a sum. The reasoning is in
 * compiler/algebra/row_leap.h. Whatever is in doubt is left to the plain way. */
#ifndef QUERY_LEAPS_LEAPER_H
#define QUERY_LEAPS_LEAPER_H

#include "query/runner.h"
#include "vm/endings/affine.h"

/* What one thread keeps between rows. All zeros is a fresh one. */
typedef struct {
    uint64_t pause, resting; /* rows to let pass after a try that did not pay */
} Leaper;

/* How many rows can be passed over, after the runner's present one. With `sum`, they are added up
 * into that; otherwise all would be left out. The runner's row is spoiled, but its bindings stay.
 */
uint64_t leaper_try(Leaper *leaper, Runner *runner, uint64_t most, Int *sum);

/* The rest is for the files of this folder. */

/* One try, at the rows after the one in which the swept name is `at`. */
typedef struct {
    Runner *runner;
    const RowLeap *leap;
    AffineTable table;
    Small at, most;
} Jump;

/* Begins a line of so many rows, along which the pass has `people + rise * t`. It returns how many
 * the pass leaves, or NULL unless it runs whole. */
const Affine *jump_pass(Jump *jump, Small people, Small rise, Small rows);
/* Whether a term has a value, and is true. */
bool jump_holds(Jump *jump, const Term *term);
/* Runs the rule, and fails unless one survives. */
bool jump_run(Jump *jump, Small size, Int *survivor);
/* total += a line's values in its first so many rows. */
void affine_add_up(Int *total, const Affine *line, Small rows);

/* Each gives the number of rows. stretches.c: where each pass removes the same number. */
Small leap_by_stretches(Jump *jump, Int *sum);
/* halving.c: a sum, where each pass divides the number of people. */
Small leap_by_halving(Jump *jump, Int *sum);
/* steps.c */
Small leap_to_step(Jump *jump);

#endif
