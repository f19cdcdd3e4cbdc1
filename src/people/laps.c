/* Running a pattern of removals from the pointer, a lap at a time. */
#include "people/people.h"

/* A cut of whole passes from the pointer, which owns its Ints. */
static Cut cut_of_passes(const People *people, const Pattern *pattern, const Int *passes,
                         bool rounds_rise) {
    Cut cut = {int_copy(&people->alive),
               int_copy(&people->pointer.position),
               0,
               *pattern,
               0,
               people->pointer.down,
               rounds_rise};
    if (people->pointer.down)
        int_mirror(&cut.start, &people->alive);
    int_mul(&cut.count, passes, INT((Small)pattern->size));
    int_add(&cut.round, &people->round, INT(rounds_rise));
    return cut;
}

/* Brings the round and the pointer up to date after a cut, whose `start` now says where the
 * pointer is, and releases the cut. */
static void finish_passes(People *people, Cut *cut, const Int *passes) {
    if (cut->rounds_rise)
        int_add(&people->round, &people->round, passes);
    int_set(&people->pointer.position, &cut->start);
    if (cut->down)
        int_mirror(&people->pointer.position, &people->alive);
    int_clear(&cut->alive);
    int_clear(&cut->start);
    int_clear(&cut->count);
    int_clear(&cut->round);
}

static bool run_cycle(People *people, const Pattern *pattern, const Int *passes, bool rounds_rise) {
    context_use(people->context, USED_CYCLE);
    Cut cut = cut_of_passes(people, pattern, passes, rounds_rise);
    const bool ok = log_cycle(&people->log, &cut, &cut.start);
    int_sub(&people->alive, &people->alive, &cut.count);
    finish_passes(people, &cut, passes);
    return ok;
}

/* Runs as many of the `*left` passes as end with the pointer short of the far end. */
static void run_lap(People *people, const Pattern *pattern, Int *left, bool rounds_rise) {
    SCOPED(Int) passes = int_copy(&people->pointer.position);
    if (!people->pointer.down)
        int_mirror(&passes, &people->alive);
    if (!int_less(&passes, &pattern->period)) {
        int_div(&passes, &passes, &pattern->period);
        int_cap(&passes, left);
        if (people->dense.spill.take)
            int_cap(&passes, INT(DENSE_SPILL));
        int_sub(left, left, &passes);
        Cut cut = cut_of_passes(people, pattern, &passes, rounds_rise);
        people_cut(people, &cut);
        fmpz_addmul(&cut.start, &passes, INT(pattern->period - (Small)pattern->size));
        finish_passes(people, &cut, &passes);
    }
}

/* Nothing here can fail: someone is always left, and the shape has no end to run off. */
static void run_pass(People *people, const Pattern *pattern, bool rounds_rise) {
    int_add(&people->round, &people->round, INT(rounds_rise));
    for (size_t i = 0; i < pattern->size; i++) {
        people_count(people, INT(pattern_gap(pattern, i) + 1));
        people_remove_current(people);
    }
    const Int tail = pattern_gap(pattern, pattern->size);
    if (tail > 0)
        people_skip(people, &tail);
}

/* Runs some of the `*left` passes round a dense circle that each of them goes right round. */
static void run_wide_passes(People *people, const Pattern *pattern, Int *left, bool rounds_rise) {
    enum { MOST_AT_ONCE = 1 << 12 };
    const Small passes = *left < MOST_AT_ONCE ? *left : MOST_AT_ONCE;
    Small alive = people->alive, at = people->pointer.position, round = people->round;
    const Pattern own = *pattern;
    const size_t gaps = own.size + (pattern_gap(&own, own.size) > 0);
    for (Small pass = 0; pass < passes; pass++) {
        round += rounds_rise;
        for (size_t i = 0; i < gaps; i++) {
            /* Whether it wraps cannot be foreseen, so there is no branch for it. */
            at += (Small)((ulong)pattern_gap(&own, i) % (ulong)alive);
            at -= alive & -(Small)(at >= alive);
            if (i < own.size) {
                dense_remove(&people->dense, (uint32_t)at, round);
                at &= -(Small)(at < --alive);
            }
        }
    }
    *left -= passes;
    people->alive = alive;
    people->pointer.position = at;
    people->round = round;
}

static bool goes_wide(const People *people, const Pattern *pattern) {
    return people->kind != PEOPLE_LOGGED && people->seating.shape == SHAPE_CIRCLE &&
           !people->pointer.down && people->round < COEFF_MAX - people->alive &&
           pattern->period >= people->alive;
}

/* Runs laps until `*left` is 0, or a plain line ends, or the work is called off. */
static bool run_laps(People *people, const Pattern *pattern, Int *left, bool rounds_rise,
                     const Context *context) {
    while (*left != 0) {
        if (int_less(&pattern->period, &people->alive))
            run_lap(people, pattern, left, rounds_rise);
        if (*left == 0 || people->seating.shape == SHAPE_LINE)
            break;
        if (goes_wide(people, pattern)) {
            run_wide_passes(people, pattern, left, rounds_rise);
        } else {
            run_pass(people, pattern, rounds_rise);
            int_sub(left, left, INT(1));
        }
        if (!context_go_on(context, people->fault))
            return false;
    }
    return true;
}

bool people_run_laps(People *people, const Pattern *pattern, Int *passes, bool rounds_rise,
                     bool one_lap) {
    context_use(people->context, USED_LAPS);
    const Pattern kept =
        people->kind == PEOPLE_LOGGED ? log_keep_pattern(&people->log, pattern) : *pattern;
    if (people->kind == PEOPLE_LOGGED && people->seating.shape == SHAPE_CIRCLE && !one_lap)
        return run_cycle(people, &kept, passes, rounds_rise);
    SCOPED(Int) left = int_copy(passes);
    bool ok = true;
    if (one_lap)
        run_lap(people, &kept, &left, rounds_rise);
    else
        ok = run_laps(people, &kept, &left, rounds_rise, people->context);
    int_sub(passes, passes, &left);
    return ok;
}

static void replay_cycle(People *people, const Cut *cut) {
    people->alive = cut->alive;
    people->pointer.down = cut->down;
    people->pointer.position = cut->down ? cut->alive - 1 - cut->start : cut->start;
    people->round = cut->round - cut->rounds_rise;
    Int passes = cut->count / (Small)cut->pattern.size;
    /* Half a replay would leave the people in no state at all. */
    run_laps(people, &cut->pattern, &passes, cut->rounds_rise, &DEFAULT_CONTEXT);
}

/* The records stay until the next run, because a lap in progress may be using their pattern. */
void people_make_dense(People *people) {
    assert(people->kind == PEOPLE_LOGGED && !people->log.has_gap &&
           people->seating.size <= LIMIT_DENSE_PEOPLE);
    context_use(people->context, USED_LOG_REPLAY);
    const Int alive = people->alive, pointer = people->pointer.position, round = people->round;
    const bool down = people->pointer.down;
    people->kind = PEOPLE_DENSE;
    dense_seat(&people->dense, (uint32_t)people->seating.size);
    VEC_EACH (const Record, record, people->log.records) {
        if (record->is_cycle)
            replay_cycle(people, &record->cut);
        else
            dense_cut(&people->dense, &record->cut);
    }
    people->alive = alive;
    people->pointer.position = pointer;
    people->round = round;
    people->pointer.down = down;
}

void people_skip_passes(People *people, Small alive, const Int *rounds, bool reversed) {
    assert(people->kind == PEOPLE_LOGGED && !int_less(&people->alive, &alive));
    int_set(&people->alive, &alive);
    int_add(&people->round, &people->round, rounds);
    int_clear(&people->pointer.position);
    people->pointer.down = false;
    people->reversed = reversed;
    people->log.has_gap = true;
}
