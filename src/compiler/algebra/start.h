/* What a pass of a loop begins with: so many people, the pointer's place, its facing as 1 or -1,
 * and the value of one small variable, which is called the phase. */
#ifndef COMPILER_ALGEBRA_START_H
#define COMPILER_ALGEBRA_START_H

#include "compiler/algebra/term.h"

enum { START_PEOPLE, START_PLACE, START_FACING, START_PHASE, START_PARTS };

/* A part that makes no difference is NULL. With unknowns for parts, it stands for every start. */
typedef struct {
    const Term *parts[START_PARTS];
    Small least_phase, most_phase;
} Start;

/* How many starts the unknowns stand for, with m people. */
size_t start_count(const Start *unknowns, Small m);
/* One of those. They come by rising place, then facing 1 before -1, then by rising phase. */
Start start_find(Algebra *algebra, const Start *unknowns, Small m, size_t index);
/* The start, with only the parts that the unknowns have, and with their range of phases. */
Start start_like(const Start *unknowns, const Start *start);

/* A term in the unknowns, for a start that has none of them. */
const Term *term_at_start(Algebra *algebra, const Term *term, const Start *unknowns,
                          const Start *start);
/* That each part is in its range. */
const Term *start_is_possible(Algebra *algebra, const Start *start);
const Term *start_has_phase_in_range(Algebra *algebra, const Start *start);
/* That a condition is false of a start with more than `last` people. */
const Term *start_fails(Algebra *algebra, const Term *condition, const Start *unknowns, Small last);
/* One number that tells apart the starts with the same number of people; NULL if there is only one.
 */
const Term *start_code(Algebra *algebra, const Start *start);

#endif
