/* What is true of a function such as `past(d, m) = if d > m then d else past(2 * d, m)`, which
 * takes steps from a start until it has passed a bound.
 *
 * Such a walk lands somewhere, and that place ends it. If every step under one bound is also taken
 * under another, the second walk is the first and then some more. */
#include "compiler/algebra/symbolic.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_WALKS = 4, STEPS_UNFOLDED = 2 };

/* Its terms are in the two arguments of the general definition. */
typedef struct {
    Executor *exec;
    const Definition *general;
    size_t moving; /* which argument */
    const Term *goes_on, *is_safe, *next, *result;
} Gait;

/* When the body's value is the inner call; or NULL if it does anything else with that. */
static const Term *when_it_goes_on(Algebra *algebra, const Term *body, const Term *again) {
    if (body == again || !term_has(body, again))
        return term_truth(algebra, body == again);
    if (body->kind != TERM_IF || term_has(body->operands[0], again))
        return NULL;
    const Term *condition = body->operands[0],
               *then = when_it_goes_on(algebra, body->operands[1], again),
               *otherwise = when_it_goes_on(algebra, body->operands[2], again);
    return then && otherwise ? term_or(algebra, term_and(algebra, condition, then),
                                       term_and(algebra, term_not(algebra, condition), otherwise))
                             : NULL;
}

static const Term *at(const Gait *gait, const Term *term, const Term *start, const Term *bound) {
    Algebra *algebra = gait->exec->algebra;
    const Term *const *arguments = gait->general->arguments;
    return term_replace(algebra, term_replace(algebra, term, arguments[gait->moving], start),
                        arguments[!gait->moving], bound);
}

/* An unknown that belongs to this function. */
static const Term *own_unknown(const Gait *gait, const char *kind, const Term *a, const Term *b) {
    char name[TERM_NAME_SIZE];
    snprintf(name, sizeof name, "%s%" PRIu32, kind, gait->general->define->span.start);
    return term_unknown(gait->exec->algebra, name, a, b);
}

static const Term *landing(const Gait *gait, const Walk *walk) {
    return gait->result == gait->general->arguments[gait->moving]
               ? at(gait, gait->general->call, walk->start, walk->bound)
               : own_unknown(gait, "landing", walk->start, walk->bound);
}

static const Term *steps_from(const Gait *gait, const Term *start, const Term *bound) {
    return at(gait, term_and(gait->exec->algebra, gait->goes_on, gait->is_safe), start, bound);
}

static void note(const Gait *gait, Ground ground, const Term *unknown, const Term *value) {
    VEC_PUSH(gait->exec->assumed->equations,
             (Equation){ground, term_truth(gait->exec->algebra, true), unknown, value});
}

static void assume_landing(const Gait *gait, const Walk *walk) {
    Algebra *algebra = gait->exec->algebra;
    const Term *end = landing(gait, walk),
               *before = own_unknown(gait, "before", walk->start, walk->bound),
               *call = at(gait, gait->general->call, walk->start, walk->bound),
               *result = at(gait, gait->result, end, walk->bound),
               *stops = term_not(algebra, at(gait, gait->goes_on, end, walk->bound)),
               *came = term_or(
                   algebra, term_equal(algebra, end, walk->start),
                   term_and(algebra, steps_from(gait, before, walk->bound),
                            term_equal(algebra, end, at(gait, gait->next, before, walk->bound))));
    assume(algebra, gait->exec->assumed, at(gait, gait->general->defined, walk->start, walk->bound),
           term_and(algebra, term_and(algebra, stops, came), term_equal(algebra, call, result)));
    note(gait, BY_WALK, NULL, term_and(algebra, stops, came));
}

/* The witness is a place from which only the nearer walk would step, or the two would step apart,
 * if there is any such place. */
static void assume_sequel(const Gait *gait, const Walk *nearer, const Term *bound, bool is_noted) {
    Algebra *algebra = gait->exec->algebra;
    Assumptions *assumed = gait->exec->assumed;
    const Definition *general = gait->general;
    const Term *witness = own_unknown(gait, "witness", nearer->bound, bound),
               *place = landing(gait, nearer),
               *keeps_step = term_implies(
                   algebra, steps_from(gait, witness, nearer->bound),
                   term_and(algebra, steps_from(gait, witness, bound),
                            term_equal(algebra, at(gait, gait->next, witness, nearer->bound),
                                       at(gait, gait->next, witness, bound)))),
               *whole = at(gait, general->call, nearer->start, bound),
               *rest = at(gait, general->call, place, bound),
               *ends_alike = term_not(
                   algebra, term_differs(algebra, at(gait, general->defined, nearer->start, bound),
                                         at(gait, general->defined, place, bound)));
    assume(algebra, assumed,
           term_and(algebra, keeps_step, at(gait, general->defined, nearer->start, nearer->bound)),
           term_and(algebra, term_equal(algebra, whole, rest), ends_alike));
    if (is_noted)
        note(gait, BY_WALK, whole, rest);
    for (int step = 0; step <= STEPS_UNFOLDED; step++, place = at(gait, gait->next, place, bound)) {
        assumed->facts = term_and(algebra, assumed->facts,
                                  at(gait, definition_holds(algebra, general), place, bound));
        if (is_noted)
            note(gait, BY_DEFINITION, at(gait, general->call, place, bound),
                 at(gait, general->body, place, bound));
    }
}

void walk_assume(Executor *exec, const Definition *general, const Definition *again,
                 const Term *const arguments[2]) {
    Algebra *algebra = exec->algebra;
    const size_t moving = again->arguments[0] == general->arguments[0];
    const Term *body = general->body;
    const Gait gait = {
        exec,
        general,
        moving,
        when_it_goes_on(algebra, body, again->call),
        term_replace(algebra, general->needs, again->defined, term_truth(algebra, true)),
        again->arguments[moving],
        body->kind == TERM_IF && body->operands[1] == again->call   ? body->operands[2]
        : body->kind == TERM_IF && body->operands[2] == again->call ? body->operands[1]
                                                                    : body};
    if (again->arguments[!moving] != general->arguments[!moving] || !gait.goes_on ||
        term_has(gait.is_safe, again->call) || term_has(gait.is_safe, again->defined->operands[1]))
        return;
    const Walk walk = {general->define, arguments[moving], arguments[!moving]};
    assume_landing(&gait, &walk);
    if (exec->assumed->walks.count == MOST_WALKS)
        return;
    VEC_EACH (const Walk, earlier, exec->assumed->walks) {
        if (earlier->define->span.start == walk.define->span.start &&
            earlier->bound != walk.bound) {
            assume_sequel(&gait, &walk, earlier->bound, true);
            assume_sequel(&gait, earlier, walk.bound, false);
        }
    }
    VEC_PUSH(exec->assumed->walks, walk);
}
