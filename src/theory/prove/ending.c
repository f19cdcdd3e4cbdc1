/* The recurrences of `last_out` and `round`, which follow from that of the survivors. Only a start
 * above the base cases is spoken of, so that a whole pass runs and somebody leaves. */
#include "theory/prove/recurrence.h"

static void note_fact(const Recurrence *r, Executor *exec, const Start *start, const Term *fact) {
    Algebra *algebra = exec->algebra;
    const Term *applies = term_and(algebra, start_is_possible(algebra, start),
                                   recurrence_steps_from(r, algebra, start));
    exec->assumed->facts =
        term_and(algebra, exec->assumed->facts, term_implies(algebra, applies, fact));
}

const Term *recurrence_last_out(const Recurrence *r, Executor *exec, Start start, size_t depth) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *m = start.parts[START_PEOPLE],
               *position = term_unknown(algebra, "last_out", m, start_code(algebra, &start));
    note_fact(r, exec, &start, term_between_1_and(algebra, position, m));
    if (depth == 0)
        return position;
    const Start next = recurrence_next(r, algebra, &start);
    const Term *undone =
        term_replace(algebra, term_at_start(algebra, r->step.before, &r->step.from, &start),
                     r->step.x, recurrence_last_out(r, exec, next, depth - 1));
    note_fact(r, exec, &start,
              term_implies(algebra, recurrence_steps_from(r, algebra, &next),
                           term_of(algebra, TERM_EQUAL, position, undone)));
    return position;
}

const Term *recurrence_rounds(const Recurrence *r, Executor *exec, Start start, size_t depth) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *rounds =
        term_unknown(algebra, "rounds", start.parts[START_PEOPLE], start_code(algebra, &start));
    note_fact(r, exec, &start, term_at_least(algebra, rounds, r->step.passes));
    if (depth == 0)
        return rounds;
    const Term *later = recurrence_rounds(r, exec, recurrence_next(r, algebra, &start), depth - 1);
    note_fact(r, exec, &start,
              term_of(algebra, TERM_EQUAL, rounds, term_plus(algebra, later, r->step.passes)));
    return rounds;
}
