/* The recurrence of a lap. When every third goes, i passes take 3, 6, ... 3 i and keep the two
 * before each, until the count comes round. A claim about person 1 needs this, as one pass moves
 * him and a lap puts him back.
 *
 * The formula is read off one pass among many people. Z3 then shows that, if it is right for i
 * passes, it is right for i + 1. */
#include "theory/prove/recurrence.h"

/* A place as it is counted from the end that the pointer has behind it, or the other way about. */
static const Term *forward(const Recurrence *r, Algebra *algebra, const Start *start,
                           const Term *place) {
    const Term *facing = start->parts[START_FACING] ? start->parts[START_FACING]
                                                    : r->step.always.parts[START_FACING];
    if (!start->parts[START_PLACE] || !facing)
        return place;
    return term_if(algebra, term_at_least(algebra, facing, 1), place,
                   term_minus(algebra, term_plus(algebra, start->parts[START_PEOPLE], 1), place));
}

/* The offset from the first block of one of a kind, of which each block has `count`. Both are from
 * 0. */
static const Term *in_blocks(const Lap *lap, Algebra *algebra, const Small *offsets, Small count,
                             const Term *index) {
    if (count == 0)
        return index;
    const Term *size = term_small(algebra, count),
               *rest = term_of(algebra, TERM_MODULO, index, size),
               *shift = term_small(algebra, offsets[0]);
    for (Small i = 1; i < count; i++)
        if (offsets[i] - i != offsets[i - 1] - (i - 1))
            shift = term_if(algebra, term_at_least(algebra, rest, i),
                            term_small(algebra, offsets[i] - i), shift);
    const Term *passed = term_times(algebra, lap->kept + lap->gone - count,
                                    term_of(algebra, TERM_DIVIDE, index, size));
    return term_of(algebra, TERM_ADD, term_of(algebra, TERM_ADD, index, passed), shift);
}

/* How many people lie ahead of the pointer, who may be gone through. */
static const Term *room_ahead(const Recurrence *r, Algebra *algebra, const Start *start) {
    const Term *m = start->parts[START_PEOPLE], *place = start->parts[START_PLACE];
    return place              ? term_minus(algebra, m, forward(r, algebra, start, place))
           : r->lap.kept == 0 ? term_plus(algebra, m, -r->last_base)
                              : m;
}

static Descent descend_by_steps(const Recurrence *r, Algebra *algebra, const Start *start,
                                const Term *steps) {
    const Lap *lap = &r->lap;
    const Term *m = start->parts[START_PEOPLE], *place = start->parts[START_PLACE], *x = r->step.x,
               *kept = term_times(algebra, lap->kept, steps),
               *gone = term_times(algebra, lap->gone, steps),
               *seen = term_times(algebra, lap->kept + lap->gone, steps),
               *first = place ? forward(r, algebra, start, place) : term_small(algebra, 1);
    Descent move = {.passes = term_times(algebra, r->step.passes, steps), *start};
    move.to.parts[START_PEOPLE] = term_minus(algebra, m, gone);
    move.applies = term_and(algebra,
                            term_and(algebra, term_at_least(algebra, steps, 0),
                                     term_at_most(algebra, seen, room_ahead(r, algebra, start))),
                            term_at_least(algebra, move.to.parts[START_PEOPLE], r->last_base));
    move.leaver = forward(r, algebra, start,
                          term_of(algebra, TERM_ADD, first,
                                  in_blocks(lap, algebra, lap->offsets + lap->kept, lap->gone,
                                            term_plus(algebra, leaving_time(algebra), -1))));
    /* Those who are kept stay in their places on a line, and go to the back when counted from the
     * pointer. */
    const Term *y = forward(r, algebra, &move.to, x),
               *from = place ? first : term_plus(algebra, term_minus(algebra, m, seen), 1),
               *was_kept = term_of(
                   algebra, TERM_ADD, first,
                   in_blocks(lap, algebra, lap->offsets, lap->kept, term_minus(algebra, y, from)));
    if (place) {
        const Term *beyond = term_of(algebra, TERM_ADD, first, kept);
        move.to.parts[START_PLACE] = forward(r, algebra, &move.to, beyond);
        was_kept = term_if(algebra, term_less(algebra, y, beyond), was_kept,
                           term_of(algebra, TERM_ADD, y, gone));
    }
    move.before = forward(r, algebra, start,
                          term_if(algebra, term_less(algebra, y, from),
                                  place ? y : term_of(algebra, TERM_ADD, y, seen), was_kept));
    return move;
}

Descent descend_by_lap(const Recurrence *r, Algebra *algebra, const Start *start) {
    return descend_by_steps(r, algebra, start,
                            term_of(algebra, TERM_DIVIDE, room_ahead(r, algebra, start),
                                    term_small(algebra, r->lap.kept + r->lap.gone)));
}

/* A term's value where an unknown has one, or -1. */
static Small value_at(Algebra *algebra, const Term *term, const Term *unknown, Small value) {
    term = term_replace(algebra, term, unknown, term_small(algebra, value));
    return term_is_constant(term) && int_is_small(term->value) ? term->value : -1;
}

static bool read_block(Recurrence *r, Algebra *algebra) {
    enum { CROWD = 100000 };
    Lap *lap = &r->lap;
    const Start start = start_like(
        &r->step.from, &(Start){{term_small(algebra, CROWD), term_small(algebra, CROWD / 2),
                                 term_small(algebra, 1)}});
    const Descent move = descend_by_pass(r, algebra, &start);
    const Term *x = r->step.x, *place = start.parts[START_PLACE];
    const Small first = place ? value_at(algebra, forward(r, algebra, &start, place), x, 0) : 1;
    const Term *before =
        forward(r, algebra, &start,
                term_replace(algebra, move.before, x, forward(r, algebra, &move.to, x)));
    lap->gone = CROWD - value_at(algebra, move.to.parts[START_PEOPLE], x, 0);
    lap->kept =
        place ? value_at(algebra, forward(r, algebra, &move.to, move.to.parts[START_PLACE]), x, 0) -
                    first
              : value_at(algebra, before, x, 1) - 1 - lap->gone;
    if (lap->gone < 1 || lap->kept < 0 || lap->gone + lap->kept > LONGEST_BLOCK)
        return false;
    const Small from = place ? first : CROWD - lap->gone - lap->kept + 1;
    for (Small i = 0; i < lap->kept; i++)
        lap->offsets[i] = value_at(algebra, before, x, from + i) - first;
    for (Small i = 0; i < lap->gone; i++)
        lap->offsets[lap->kept + i] = value_at(algebra, forward(r, algebra, &start, move.leaver),
                                               leaving_time(algebra), i + 1) -
                                      first;
    return true;
}

/* That some steps and then one more differ from the formula for them all. */
static const Term *formula_fails(const Recurrence *r, Algebra *algebra) {
    const Term *steps = term_unknown(algebra, "i", NULL, NULL), *x = r->step.x,
               *t = leaving_time(algebra);
    /* The unknowns have names of their own, so that they can be put in for those of the step. */
    const Start start =
        start_like(&r->step.from, &(Start){{term_unknown(algebra, "m0", NULL, NULL),
                                            term_unknown(algebra, "p0", NULL, NULL),
                                            term_unknown(algebra, "d0", NULL, NULL)}});
    const Descent some = descend_by_steps(r, algebra, &start, steps),
                  one = descend_by_pass(r, algebra, &some.to),
                  all = descend_by_steps(r, algebra, &start, term_plus(algebra, steps, 1));
    const Term *right = term_and(algebra, one.applies, start_is_possible(algebra, &some.to)),
               *later = term_of(algebra, TERM_ADD, t, term_times(algebra, r->lap.gone, steps));
    for (size_t i = 0; i < START_PARTS; i++)
        if (start.parts[i])
            right = term_and(algebra, right, term_equal(algebra, one.to.parts[i], all.to.parts[i]));
    right =
        term_and(algebra, right,
                 term_implies(algebra, term_between_1_and(algebra, x, all.to.parts[START_PEOPLE]),
                              term_equal(algebra, term_replace(algebra, some.before, x, one.before),
                                         all.before)));
    right = term_and(
        algebra, right,
        term_implies(algebra, term_between_1_and(algebra, t, term_small(algebra, r->lap.gone)),
                     term_equal(algebra, term_replace(algebra, some.before, x, one.leaver),
                                term_replace(algebra, all.leaver, t, later))));
    return term_and(
        algebra,
        term_and(algebra, start_is_possible(algebra, &start), term_at_least(algebra, steps, 0)),
        term_and(algebra, all.applies, term_not(algebra, right)));
}

bool lap_find(Recurrence *r, Prover *prover) {
    Algebra *algebra = &prover->algebra;
    const bool is_read = r->step.holds && !r->step.phase && read_block(r, algebra);
    r->lap.fails = is_read ? formula_fails(r, algebra) : NULL;
    if (!is_read || !prover_denies(prover, r->lap.fails))
        r->lap = (Lap){0};
    return r->lap.gone > 0;
}
