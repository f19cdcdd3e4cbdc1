/* Listing the starts of a pass, and stating things about them. */
#include "compiler/algebra/start.h"

static size_t count_phases(const Start *start) {
    return start->parts[START_PHASE] ? (size_t)(start->most_phase - start->least_phase) + 1 : 1;
}

static size_t count_facings(const Start *start) {
    return start->parts[START_FACING] ? 2 : 1;
}

size_t start_count(const Start *unknowns, Small m) {
    return (size_t)(unknowns->parts[START_PLACE] ? m : 1) * count_facings(unknowns) *
           count_phases(unknowns);
}

Start start_find(Algebra *algebra, const Start *unknowns, Small m, size_t index) {
    const size_t phases = count_phases(unknowns), facings = count_facings(unknowns),
                 pointer = index / phases;
    return start_like(
        unknowns,
        &(Start){{term_small(algebra, m), term_small(algebra, (Small)(pointer / facings) + 1),
                  term_small(algebra, pointer % facings ? -1 : 1),
                  term_small(algebra, unknowns->least_phase + (Small)(index % phases))}});
}

Start start_like(const Start *unknowns, const Start *start) {
    Start result = *unknowns;
    for (size_t i = 0; i < START_PARTS; i++)
        result.parts[i] = unknowns->parts[i] ? start->parts[i] : NULL;
    return result;
}

const Term *term_at_start(Algebra *algebra, const Term *term, const Start *unknowns,
                          const Start *start) {
    for (size_t i = 0; i < START_PARTS; i++)
        if (unknowns->parts[i])
            term = term_replace(algebra, term, unknowns->parts[i], start->parts[i]);
    return term;
}

const Term *start_has_phase_in_range(Algebra *algebra, const Start *start) {
    const Term *phase = start->parts[START_PHASE];
    return !phase ? term_truth(algebra, true)
                  : term_and(algebra, term_at_least(algebra, phase, start->least_phase),
                             term_of(algebra, TERM_AT_MOST, phase,
                                     term_small(algebra, start->most_phase)));
}

const Term *start_is_possible(Algebra *algebra, const Start *start) {
    const Term *m = start->parts[START_PEOPLE], *place = start->parts[START_PLACE],
               *facing = start->parts[START_FACING],
               *is_possible = term_and(algebra,
                                       place ? term_between_1_and(algebra, place, m)
                                             : term_at_least(algebra, m, 1),
                                       start_has_phase_in_range(algebra, start));
    return !facing
               ? is_possible
               : term_and(algebra, is_possible,
                          term_or(algebra,
                                  term_of(algebra, TERM_EQUAL, facing, term_small(algebra, 1)),
                                  term_of(algebra, TERM_EQUAL, facing, term_small(algebra, -1))));
}

const Term *start_fails(Algebra *algebra, const Term *condition, const Start *unknowns,
                        Small last) {
    return term_and(algebra,
                    term_and(algebra,
                             term_at_least(algebra, unknowns->parts[START_PEOPLE], last + 1),
                             start_is_possible(algebra, unknowns)),
                    term_not(algebra, condition));
}

const Term *start_code(Algebra *algebra, const Start *start) {
    const Term *place = start->parts[START_PLACE], *facing = start->parts[START_FACING],
               *phase = start->parts[START_PHASE],
               *pointer =
                   place && facing
                       ? term_if(algebra, term_at_least(algebra, facing, 1), place,
                                 term_of(algebra, TERM_SUBTRACT, term_small(algebra, 0), place))
                   : place ? place
                           : facing;
    if (!pointer || !phase)
        return pointer ? pointer : phase;
    return term_of(
        algebra, TERM_ADD,
        term_of(algebra, TERM_MULTIPLY, term_small(algebra, (Small)count_phases(start)), pointer),
        phase);
}
