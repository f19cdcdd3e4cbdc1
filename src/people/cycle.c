/* Following one person through a cycle. */
#include "people/cycle.h"

#include <math.h>

/* Steps between looks at whether the work has been called off. */
enum { PATIENCE = 1 << 12 };

static bool go_on(const Cycle *cycle, uint64_t step) {
    return step % PATIENCE != 0 || context_go_on(cycle->context, cycle->fault);
}

static void sighting_set(Sighting *to, const Sighting *from) {
    int_set(&to->alive, &from->alive);
    int_set(&to->ahead, &from->ahead);
}

static void sighting_clear(Sighting *sighting) {
    int_clear(&sighting->alive);
    int_clear(&sighting->ahead);
}

void undoing_clear(Undoing *undoing) {
    undoing->offsets = NULL;
    sighting_clear(&undoing->from);
    sighting_clear(&undoing->to);
}

HOT void add_round(Int *x, const Int *step, const Int *size) {
    int_add(x, x, step);
    if (*x < 0 || !int_less(x, size) || (!int_is_small(*x) && fmpz_sgn(x) < 0))
        int_mod(x, x, size);
}

/* Goes back to the start of the pass, from the end of its gap `index`. */
HOT void undo_within_pass(const Pattern *pattern, size_t index, Sighting *at) {
    for (;; index--) {
        add_round(&at->ahead, INT(pattern_gap(pattern, index)), &at->alive);
        if (index == 0)
            return;
        int_add(&at->alive, &at->alive, INT(1));
        int_add(&at->ahead, &at->ahead, INT(1));
    }
}

/* The loop of `undo_laps` for one removal a pass, in machine words, and for so many steps at most.
 * Returns whether it has ended. */
static bool undo_small_laps(const Pattern *pattern, Small most, Int *alive, Int *behind) {
    const ulong spared = (ulong)pattern->period - 1, reciprocal = UWORD_MAX / spared;
    ulong in = (ulong)*alive, back = (ulong)*behind, passes = 0;
    bool has_ended = false;
    for (int step = 0; step < PATIENCE; step++) {
        const Int rank = (Small)(spared - 1 - small_divide(back, spared, reciprocal, &passes));
        if ((has_ended = in + passes >= (ulong)most))
            break;
        in += passes + 1;
        back = in - 1 - (ulong)rank - (pattern->offsets[0] <= rank);
    }
    *alive = (Small)in;
    *behind = (Small)back;
    return has_ended;
}

/* Undoes laps of a circle that is no smaller than those whom a pass spares. They join the back, so
 * undoing a pass takes as many from behind our person, until he is one of them himself. */
static bool undo_laps(const Cycle *cycle, Sighting *at) {
    const Pattern pattern = cycle->cut->pattern;
    const Int size = (Small)pattern.size, spared = pattern.period - size;
    SCOPED(Int) alive = int_copy(&at->alive), behind = int_copy(&at->ahead), passes = 0, next = 0;
    int_mirror(&behind, &alive);
    bool ok = true;
    for (uint64_t step = 1; spared > 0 && ok; step++) {
        if (int_is_small(cycle->cut->alive) && size == 1) {
            if (undo_small_laps(&pattern, cycle->cut->alive, &alive, &behind))
                break;
            ok = context_go_on(cycle->context, cycle->fault);
            continue;
        }
        int_div(&passes, &behind, &spared);
        int_mod(&next, &behind, &spared);
        const Int rank = spared - 1 - next;
        int_mul(&next, &passes, &size);
        int_add(&next, &next, &alive);
        if (!int_less(&next, &cycle->cut->alive))
            break;
        int_add(&alive, &next, &size);
        int_sub(&behind, &alive, INT(1 + rank + (Small)pattern_rank_spared(&pattern, &rank)));
        ok = go_on(cycle, step);
    }
    int_sub(&passes, &cycle->cut->alive, &alive);
    int_div(&passes, &passes, &size);
    int_mul(&passes, &passes, &spared);
    int_sub(&at->ahead, &behind, &passes);
    int_set(&at->alive, &cycle->cut->alive);
    int_mirror(&at->ahead, &at->alive);
    return ok;
}

/* Goes back from the start of a pass to the start of the cycle, and gives the position there. */
static bool undo_passes(const Cycle *cycle, Sighting *at, Int *position) {
    const Cut *cut = cycle->cut;
    Undoing *last = cycle->last;
    if (last->offsets == cut->pattern.offsets && int_equal(&last->from.alive, &at->alive) &&
        int_equal(&last->from.ahead, &at->ahead) && !int_less(&cut->alive, &last->to.alive)) {
        context_use(cycle->context, USED_EARLIER_ROWS);
        sighting_set(at, &last->to);
    } else {
        sighting_set(&last->from, at);
    }
    bool ok = true;
    SCOPED(Int) near = 0;
    int_sub(&near, &cut->alive, INT((Small)cut->pattern.size));
    for (uint64_t step = 1; ok && int_less(&at->alive, &cut->alive); step++) {
        if (int_less(&at->alive, &near) && int_less(&cut->pattern.period, &at->alive))
            ok = undo_laps(cycle, at);
        else
            undo_within_pass(&cut->pattern, cut->pattern.size, at);
        ok = ok && go_on(cycle, step);
    }
    last->offsets = ok ? cut->pattern.offsets : NULL;
    sighting_set(&last->to, at);

    int_set(position, &at->ahead);
    add_round(position, &cut->start, &cut->alive);
    if (cut->down)
        int_mirror(position, &cut->alive);
    sighting_clear(at);
    return ok;
}

bool cycle_undo(const Cycle *cycle, Int *position) {
    Sighting at = {0, int_copy(position)};
    int_sub(&at.alive, &cycle->cut->alive, &cycle->cut->count);
    if (cycle->cut->down)
        int_mirror(&at.ahead, &at.alive);
    int_sub(&at.ahead, &at.ahead, cycle->end);
    add_round(&at.ahead, &at.alive, &at.alive);
    return undo_passes(cycle, &at, position);
}

bool cycle_position(const Cycle *cycle, const Int *index, Int *position) {
    const Pattern *pattern = &cycle->cut->pattern;
    Sighting at = {0, 0};
    int_sub(&at.alive, &cycle->cut->alive, index);
    undo_within_pass(pattern, fmpz_fdiv_ui(index, pattern->size), &at);
    return undo_passes(cycle, &at, position);
}

/* Runs the passes, up to `*left`, that end short of the person followed. */
static void run_short_passes(const Pattern *pattern, Sighting *at, Int *left) {
    SCOPED(Int) passes = 0, amount = 0;
    int_div(&passes, &at->ahead, &pattern->period);
    int_cap(&passes, left);
    int_sub(left, left, &passes);
    int_mul(&amount, &passes, &pattern->period);
    int_sub(&at->ahead, &at->ahead, &amount);
    int_mul(&amount, &passes, INT((Small)pattern->size));
    int_sub(&at->alive, &at->alive, &amount);
}

/* Runs one pass. If the person followed goes, it stops there and returns false, unless it is to
 * follow the one before him instead. */
static bool run_pass(const Pattern *pattern, Sighting *at, bool hands_over) {
    for (size_t index = 0;; index++) {
        add_round(&at->ahead, INT(-pattern_gap(pattern, index)), &at->alive);
        if (index == pattern->size)
            return true;
        if (at->ahead == 0 && !hands_over)
            return false;
        int_sub(&at->alive, &at->alive, INT(1));
        add_round(&at->ahead, INT(-1), &at->alive);
    }
}

static bool run_passes(const Cycle *cycle, Sighting *at, bool hands_over, bool *stays) {
    const Pattern *pattern = &cycle->cut->pattern;
    SCOPED(Int) left = 0;
    int_div(&left, &cycle->cut->count, INT((Small)pattern->size));
    bool ok = true;
    *stays = true;
    for (uint64_t step = 1; ok && *stays; step++) {
        run_short_passes(pattern, at, &left);
        if (left == 0)
            break;
        *stays = run_pass(pattern, at, hands_over);
        int_sub(&left, &left, INT(1));
        ok = go_on(cycle, step);
    }
    return ok;
}

/* The pointer's position follows from how far ahead of it the last person sits. */
bool cycle_end(const Cycle *cycle, Int *end) {
    const Cut *cut = cycle->cut;
    int_sub(end, &cut->alive, &cut->count);
    if (*end == 1) {
        *end = 0;
        return true;
    }
    Sighting last = {int_copy(&cut->alive), int_copy(&cut->start)};
    int_mirror(&last.ahead, &last.alive);
    bool stays = true;
    const bool ok = run_passes(cycle, &last, true, &stays);
    int_set(end, &last.ahead);
    int_mirror(end, &last.alive);
    sighting_clear(&last);
    return ok;
}

bool cycle_apply(const Cycle *cycle, Int *position, Int *index, bool *stays) {
    const Cut *cut = cycle->cut;
    Sighting at = {int_copy(&cut->alive), int_copy(position)};
    if (cut->down)
        int_mirror(&at.ahead, &at.alive);
    int_sub(&at.ahead, &at.ahead, &cut->start);
    add_round(&at.ahead, &at.alive, &at.alive);
    const bool ok = run_passes(cycle, &at, false, stays);
    int_sub(index, &cut->alive, &at.alive);
    int_set(position, &at.ahead);
    add_round(position, cycle->end, &at.alive);
    if (cut->down)
        int_mirror(position, &at.alive);
    sighting_clear(&at);
    return ok;
}

double cycle_cost(const Cut *cut) {
    const double period = (double)cut->pattern.period;
    const double laps = period * (1 + (double)fmpz_bits(&cut->alive));
    return int_is_small(cut->count) ? fmin(laps, (double)cut->count) : laps;
}
