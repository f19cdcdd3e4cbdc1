/* Carrying out a leap, one straight stretch of passes at a time.
 *
 * A stretch takes the passes in periods, so that something like `alive / 2` is a line. */
#include "vm/endings/stretch.h"
#include "vm/endings/affine.h"

/* A leap lands on no more than this many. */
enum { MOST_LANDING = 1 << 12 };
/* A trial may undo one pass singly for so many that it leaps, and no more than the most. */
enum { LEAST_GAIN = 64, MOST_EFFORT = 1 << 22 };

static const Small periods[] = {1, 2, 3, 4, 6, 12, 5, 7, 8, 10, 24};

typedef struct {
    const Leap *leap;
    Small gone;
    AffineTable table;
    Int alive;     /* after the passes that are to be undone next */
    Int passes;    /* that are left */
    size_t period; /* the index of the one that served last */
    Small effort;
} Climb;

static Climb climb_begin(const Bounds *bounds) {
    Climb climb = {bounds->leap, bounds->gone, affine_open(&bounds->leap->algebra), bounds->to};
    for (size_t i = 0; i < climb.leap->inputs.count; i++)
        affine_give(&climb.table, climb.leap->inputs.items[i], &bounds->inputs[i], INT(0), true);
    affine_give(&climb.table, climb.leap->gone, &climb.gone, INT(0), true);
    int_sub(&climb.passes, bounds->from, &climb.alive);
    int_div(&climb.passes, &climb.passes, &climb.gone);
    return climb;
}

static void climb_end(Climb *climb) {
    affine_free(&climb->table);
    int_clear(&climb->alive);
    int_clear(&climb->passes);
}

static void rise(Climb *climb, const Int *passes) {
    int_sub(&climb->passes, &climb->passes, passes);
    fmpz_addmul(&climb->alive, passes, &climb->gone);
}

/* The term for the pass that is `pass` above the present one, in period t. */
static const Affine *measure(Climb *climb, const Term *term, Small pass, Small period,
                             const Affine *x) {
    const Small gone = climb->gone;
    SCOPED(Int) m = 0, slope = 0;
    int_mul(&m, &pass, &gone);
    int_add(&m, &m, &climb->alive);
    int_mul(&slope, &period, &gone);
    affine_forget(&climb->table);
    affine_give(&climb->table, climb->leap->pass.from.parts[START_PEOPLE], &m, &slope, false);
    affine_give(&climb->table, climb->leap->pass.x, &x->start, &x->slope, false);
    climb->effort++;
    return affine_evaluate(&climb->table, term);
}

static Small next_period(Climb *climb) {
    const Small period =
        int_less(&climb->passes, &periods[climb->period]) ? 1 : periods[climb->period];
    int_div(&climb->table.reach, &climb->passes, &period);
    int_sub(&climb->table.reach, &climb->table.reach, INT(1));
    return period;
}

/* Rises by the periods within the table's reach. A short stretch may be due to a wrong period. */
static void take_stretch(Climb *climb, Small period) {
    Int *reach = &climb->table.reach;
    if (int_less(reach, INT(2)))
        climb->period = (climb->period + 1) % COUNT_OF(periods);
    int_add(reach, reach, INT(1));
    int_mul(reach, reach, &period);
    rise(climb, reach);
}

static void undo_period(Climb *climb, Small period, Affine *x) {
    for (Small pass = 1; pass <= period; pass++) {
        const Affine *before = measure(climb, climb->leap->pass.before, pass, period, x);
        int_set(&x->start, &before->start);
        int_set(&x->slope, &before->slope);
    }
}

/* One period shows how far the position moves. If a line of that slope comes out of a period with
 * the same slope, then by induction it is right for every period within reach. */
static void undo_stretch(Climb *climb, Int *position) {
    Affine x = {int_copy(position)};
    SCOPED(Int) shift = 0;
    undo_period(climb, next_period(climb), &x);
    int_sub(&shift, &x.start, position);
    int_set(&x.start, position);
    int_set(&x.slope, &shift);
    const Small period = next_period(climb);
    undo_period(climb, period, &x);
    if (!int_equal(&x.slope, &shift))
        int_clear(&climb->table.reach);
    int_set(position, &x.start);
    fmpz_addmul(position, &shift, &climb->table.reach);
    take_stretch(climb, period);
    int_clear(&x.start);
    int_clear(&x.slope);
}

/* Raises the landing above each pass that might not run whole. */
static void check_stretch(Climb *climb, Small *landing) {
    const Small period = next_period(climb);
    for (Small pass = 1; pass <= period; pass++) {
        climb->table.failed = false;
        if (measure(climb, climb->leap->pass.holds, pass, period, &(Affine){0})->start &&
            !climb->table.failed)
            continue;
        rise(climb, &pass);
        *landing = int_less(&climb->alive, INT(MOST_LANDING)) ? climb->alive : MOST_LANDING;
        return;
    }
    take_stretch(climb, period);
}

static bool may_go_on(const Climb *climb, Small most, const Context *context) {
    Fault ignored;
    return climb->passes != 0 && climb->effort < most && context_go_on(context, &ignored);
}

/* How many the first pass removes, or 0 if that is too many. */
static Small count_gone(const Bounds *bounds) {
    Climb climb = climb_begin(&(Bounds){bounds->leap, bounds->inputs, bounds->from, .gone = 1});
    int_set(&climb.alive, bounds->from);
    int_sub(&climb.passes, bounds->from,
            &measure(&climb, climb.leap->pass.to.parts[START_PEOPLE], 0, 0, &(Affine){0})->start);
    const Small gone = int_counts_to(&climb.passes, INT(MOST_LANDING / 2)) ? climb.passes : 0;
    climb_end(&climb);
    return gone;
}

/* How many are left when a counted loop has too few passes for another of the leap's. */
static Small count_spared(const Bounds *bounds, const Int *times) {
    SCOPED(Int) left = 0;
    int_div(&left, times, &bounds->leap->pass.passes);
    int_mul(&left, &left, &bounds->gone);
    int_sub(&left, bounds->from, &left);
    return int_less(&left, INT(0)) ? 0 : int_less(&left, INT(MOST_LANDING)) ? left : MOST_LANDING;
}

bool leap_find_landing(Bounds *bounds, const Int *times, const Context *context) {
    const Small gone = bounds->gone = count_gone(bounds);
    const Small spared = gone && times ? count_spared(bounds, times) : 0;
    if (gone == 0 || spared == MOST_LANDING)
        return false;
    bounds->to = (Small)fmpz_fdiv_ui(bounds->from, (ulong)gone) + gone;
    bounds->to = spared > bounds->to ? spared : bounds->to;
    Climb climb = climb_begin(bounds);
    const Small most = int_less(&climb.passes, INT((Small)MOST_EFFORT * LEAST_GAIN))
                           ? climb.passes / LEAST_GAIN
                           : MOST_EFFORT;
    while (bounds->to < MOST_LANDING && may_go_on(&climb, most, context))
        check_stretch(&climb, &bounds->to);
    bool ok = climb.passes == 0 && bounds->to < MOST_LANDING;
    climb_end(&climb);
    /* The last pass that is sure is run, so that somebody is the last to have gone. */
    bounds->to += gone;
    climb = climb_begin(bounds);
    SCOPED(Int) position = 1;
    while (ok && !climb.table.failed && may_go_on(&climb, most, context))
        undo_stretch(&climb, &position);
    ok = ok && climb.passes == 0 && !climb.table.failed;
    climb_end(&climb);
    return ok;
}

bool leap_undo(const Bounds *bounds, Int *position, const Context *context, Fault *fault) {
    Climb climb = climb_begin(bounds);
    bool ok = true;
    while (climb.passes != 0 && (ok = context_go_on(context, fault)))
        undo_stretch(&climb, position);
    climb_end(&climb);
    return ok;
}
