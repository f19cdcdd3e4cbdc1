/* What the files of the optimizer share. Each analysis fills in its own part of the plan. */
#ifndef COMPILER_OPTIMIZE_OPTIMIZER_H
#define COMPILER_OPTIMIZE_OPTIMIZER_H

#include "compiler/optimize/plan.h"

#define ALLOWED ((Eligibility){NULL})

static inline Eligibility refused(const char *why_not, const Node *where) {
    return (Eligibility){why_not, where ? node_heading(where) : NOWHERE};
}

/* Whether an expression's value stays the same while people are counted and removed. */
static inline bool is_steady_value(const Node *node) {
    return !node || effects_within(node->effects, (Effects){ASPECT_VARIABLES});
}

/* The first node, from `node` down, whose own Effects go beyond those allowed; or NULL. */
const Node *find_excess(const Node *node, Effects allowed);

/* storage.c */
/* `asked` is what is read of the people once the body has ended. */
Eligibility plan_storage(Storage *storage, const Body *body, unsigned asked, bool shortcuts);
/* laps.c */
Eligibility plan_laps(Plan *plan, const Body *body);
/* endings.c and linear_rows.c, once the laps are planned. */
void plan_endings(Plan *plan, const Checked *checked);
Eligibility plan_linear_rows(Plan *plan, const Checked *checked);
/* symmetry.c */
Eligibility plan_symmetry(Plan *plan, const Checked *checked);
/* tallies.c */
void plan_tallies(Plan *plan, const Checked *checked);
void plan_round_period(Plan *plan, const Checked *checked);
/* hoisting.c */
void plan_hoisting(Plan *plan, const Node *first);
/* After that. It makes the people remember their order of leaving, if it finds any. */
void plan_running_folds(Plan *plan, const Body *body, Storage *storage);
/* sharing.c */
void plan_sharing(Plan *plan, const Checked *checked);

#endif
