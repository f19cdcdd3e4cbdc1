/* The optimizer: from a checked tree to a Plan, which says what shortcuts are allowed. It reads
 * Effects, symbols and the tables' promises, and never how a name is spelled. */
#ifndef COMPILER_OPTIMIZE_PLAN_H
#define COMPILER_OPTIMIZE_PLAN_H

#include "compiler/algebra/leap.h"
#include "compiler/algebra/row_leap.h"
#include "compiler/optimize/shortcuts.h"

/* A loop's condition for going on, as `alive` or `removed` compared with something steady. */
typedef struct {
    bool of_removed;
    Comparison comparison;
    const Node *bound; /* NULL for 0 */
} LapLimit;

/* All zeros is the plain way. */
typedef struct {
    bool laps;           /* a loop: its body is recorded once, and then run a lap at a time */
    LapLimit limit;      /* with laps, if the loop has a condition */
    const Node *kept_by; /* a call: the loop throughout which its value is kept, or NULL */
    bool is_sure;        /* and it cannot fail, so it is worked out before the first pass */
    bool is_running; /* or it is a fold over the survivors, from which those who leave are taken */
    bool keeps;      /* a loop: it is that of some call */
    bool symmetric;  /* a measure: it treats the players alike */
    TallyUse tally_use; /* a measure */
    bool is_bound;      /* within a measure: a tally is compared with it */
} NodePlan;

typedef struct {
    Eligibility shortcuts[SHORTCUTS_END];
    NodePlan *nodes; /* by the id of a checked node */
    Storage storage;
    Storage *function_storage; /* by the number of an instance */

    const Node *last_loop;           /* whose ending an earlier row or a leap may give, or NULL */
    VEC(const Symbol *) loop_inputs; /* the params and variables that the ending depends on */
    Bearing bearing;
    Leap *leap; /* or NULL. Whoever takes it over sets this to NULL */

    RowLeap *row_leap; /* the same */
    LinearKind linear;
    VEC(const Node *)
    bounds; /* the numbers and params that a trimming rule compares `alive` with */

    VEC(const Symbol *) tallies;
    bool round_is_tally;
    Small round_period;          /* `round` is read only for its remainders by this; or 0 */
    const Node *preferred_tally; /* a use of one in `prefer`, or NULL */
    bool prefers_sums;
    const Symbol *me; /* which is a constant to each player */

    VEC(const Symbol *) openers; /* the params that nothing reads from the first choice on */
    bool asks_only_who;          /* the question reads nothing of a play but who is in at its end */

    const Node *turns; /* the loop in which interchangeable players move, or NULL */
} Plan;

/* Without `shortcuts` the plan is the plain way throughout. It points into the checked tree. */
Plan plan_make(const Checked *checked, bool shortcuts);
void plan_free(Plan *plan);

/* The comprehension of a call that could be a running fold, or NULL. */
const Node *running_terms(const Node *node);

#endif
