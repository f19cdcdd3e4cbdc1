/* Stating the recurrence of an unknown number of people: for the survivors, for the order of
 * leaving, and for the number of rounds. */
#include "theory/prove/recurrence.h"

#include <stdio.h>

Descent descend(const Recurrence *r, Algebra *algebra, const Start *start, const char *course) {
    return (*course == 'L' ? descend_by_lap : descend_by_pass)(r, algebra, start);
}

static void note_fact(const Recurrence *r, Executor *exec, const Start *start, const Term *fact) {
    Algebra *algebra = exec->algebra;
    assume(algebra, exec->assumed, term_and(algebra, r->given, start_is_possible(algebra, start)),
           fact);
}

static void note_equation(Executor *exec, const char *course, const Descent *move,
                          const Term *unknown, const Term *value) {
    VEC_PUSH(exec->assumed->equations,
             (Equation){*course == 'L' ? BY_LAP : BY_RECURRENCE, move->applies, unknown, value});
}

Symbolic positions_undo(const Recurrence *r, Algebra *algebra, const Symbolic *list,
                        const Term *before) {
    Symbolic result = *list;
    const Term **at = result.entries;
    for (size_t i = 0; i < list->count; i++) {
        at[i] = term_replace(algebra, before, r->step.x, at[i]);
        for (size_t j = i; j > 0 && r->step.frame == BY_POINTER; j--) {
            const Term *low = at[j - 1], *high = at[j],
                       *swaps = term_and(algebra, term_at_least(algebra, list->size, (Small)i + 1),
                                         term_less(algebra, high, low));
            at[j - 1] = term_if(algebra, swaps, high, low);
            at[j] = term_if(algebra, swaps, low, high);
        }
    }
    return result;
}

static const Term *is_base(const Recurrence *r, Algebra *algebra, const Start *start,
                           size_t index) {
    const Start base = recurrence_base(r, algebra, index);
    const Term *same = term_truth(algebra, true);
    for (size_t i = 0; i < START_PARTS; i++)
        if (start->parts[i])
            same = term_and(algebra, same, term_equal(algebra, start->parts[i], base.parts[i]));
    return same;
}

static const Term *position_of(Algebra *algebra, const Start *start, size_t survivor) {
    char name[TERM_NAME_SIZE];
    snprintf(name, sizeof name, "position%d", (int)survivor + 1);
    return term_unknown(algebra, name, start->parts[START_PEOPLE], start_code(algebra, start));
}

Symbolic recurrence_at(const Recurrence *r, Executor *exec, Start start, const char *course) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *m = start.parts[START_PEOPLE];
    const Term *fewest = term_small(algebra, (Small)r->fewest),
               *most = term_small(algebra, (Small)r->most);
    Symbolic list = {
        fewest == most ? most : term_unknown(algebra, "survivors", m, start_code(algebra, &start)),
        r->most ? r->most : 1};
    const Term *known = term_and(algebra, term_at_most(algebra, fewest, list.size),
                                 term_at_most(algebra, list.size, most)),
               *last = term_small(algebra, 0);
    for (size_t i = 0; i < list.count; last = r->rises ? list.entries[i] : last, i++) {
        list.entries[i] = position_of(algebra, &start, i);
        const Term *in_order = term_and(algebra, term_less(algebra, last, list.entries[i]),
                                        term_at_most(algebra, list.entries[i], m));
        known = term_and(
            algebra, known,
            term_implies(algebra, term_at_least(algebra, list.size, (Small)i + 1), in_order));
    }
    for (size_t i = 0; i < r->bases.count; i++)
        known = term_and(algebra, known,
                         term_implies(algebra, is_base(r, algebra, &start, i),
                                      symbolic_equal(algebra, &list, &r->bases.items[i])));
    if (*course) {
        const Descent move = descend(r, algebra, &start, course);
        const Symbolic later = recurrence_at(r, exec, move.to, course + 1),
                       undone = positions_undo(r, algebra, &later, move.before);
        known =
            term_and(algebra, known,
                     term_implies(algebra, move.applies, symbolic_equal(algebra, &list, &undone)));
        note_equation(exec, course, &move, list.size, undone.size);
        for (size_t i = 0; i < list.count; i++)
            note_equation(exec, course, &move, list.entries[i], undone.entries[i]);
    }
    note_fact(r, exec, &start, known);
    return list;
}

static const Term *unknown_at(Algebra *algebra, const char *name, const Start *start,
                              const Term *index) {
    return term_like(
        algebra, term_unknown(algebra, name, NULL, NULL),
        (const Term *const[]){start->parts[START_PEOPLE], index, start_code(algebra, start)});
}

const Term *recurrence_when(const Recurrence *r, Algebra *algebra, Start start,
                            const Term *position) {
    start = start_like(&r->step.from, &start);
    return unknown_at(algebra, "when", &start, position);
}

/* Where several survive, they come last in some order of which nothing is said. */
const Term *recurrence_order(const Recurrence *r, Executor *exec, Start start, const Term *t,
                             const char *course) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *m = start.parts[START_PEOPLE], *position = unknown_at(algebra, "order", &start, t),
               *known =
                   term_and(algebra, term_between_1_and(algebra, position, m),
                            term_equal(algebra, recurrence_when(r, algebra, start, position), t));
    if (recurrence_leaves_one(r))
        known = term_and(
            algebra, known,
            term_not(algebra,
                     term_differs(algebra, term_equal(algebra, t, m),
                                  term_equal(algebra, position, position_of(algebra, &start, 0)))));
    if (*course) {
        const Descent move = descend(r, algebra, &start, course);
        const Term *gone =
                       term_simplify(algebra, term_minus(algebra, m, move.to.parts[START_PEOPLE])),
                   *later =
                       recurrence_order(r, exec, move.to, term_minus(algebra, t, gone), course + 1),
                   *undone = term_if(algebra, term_at_most(algebra, t, gone),
                                     term_replace(algebra, move.leaver, leaving_time(algebra), t),
                                     term_replace(algebra, move.before, r->step.x, later));
        known =
            term_and(algebra, known,
                     term_implies(algebra, move.applies, term_equal(algebra, position, undone)));
        note_equation(exec, course, &move, position, undone);
    }
    note_fact(r, exec, &start, term_implies(algebra, term_between_1_and(algebra, t, m), known));
    return position;
}

const Term *recurrence_rounds(const Recurrence *r, Executor *exec, Start start,
                              const char *course) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *rounds =
        term_unknown(algebra, "rounds", start.parts[START_PEOPLE], start_code(algebra, &start));
    note_fact(r, exec, &start,
              term_implies(algebra, descend_by_pass(r, algebra, &start).applies,
                           term_at_least(algebra, rounds, r->step.passes)));
    if (*course) {
        const Descent move = descend(r, algebra, &start, course);
        const Term *undone = term_of(algebra, TERM_ADD,
                                     recurrence_rounds(r, exec, move.to, course + 1), move.passes);
        note_fact(r, exec, &start,
                  term_implies(algebra, move.applies, term_equal(algebra, rounds, undone)));
        note_equation(exec, course, &move, rounds, undone);
    }
    return rounds;
}
