/* Deriving the recurrence, and checking that a run comes to it. */
#include "theory/prove/recurrence.h"

#include <stdio.h>

/* The most people in a base case. Where each place of the pointer is a case, there are fewer. */
enum { MOST_BASES = 200, MOST_WITH_POINTER = 24 };

static bool holds_with(Algebra *algebra, const Term *condition, const Start *unknowns, Small m) {
    bool holds = true;
    for (size_t i = 0; holds && i < start_count(unknowns, m); i++) {
        const Start start = start_find(algebra, unknowns, m, i);
        holds = term_is(term_at_start(algebra, condition, unknowns, &start), 1);
    }
    return holds;
}

Start recurrence_base(const Recurrence *r, Algebra *algebra, size_t index) {
    Small m = 1;
    for (; index >= start_count(&r->step.from, m); m++)
        index -= start_count(&r->step.from, m);
    return start_find(algebra, &r->step.from, m, index);
}

Small last_exception(Prover *prover, const Term *condition, const Start *unknowns) {
    Algebra *algebra = &prover->algebra;
    const Small most = unknowns->parts[START_PLACE] ? MOST_WITH_POINTER : MOST_BASES;
    Small last = most;
    while (last > 0 && holds_with(algebra, condition, unknowns, last))
        last--;
    return last < most && (!prover->z3 ||
                           prover_denies(prover, start_fails(algebra, condition, unknowns, last)))
               ? last
               : -1;
}

/* The ways of knowing people, from the one that gives the simplest recurrence. */
typedef enum {
    WITHOUT_POINTER, /* by their places, or on a circle by how far they are from the pointer */
    POINTER_RETURNS, /* by their places, with the pointer the same at every start */
    PLACE_VARIES,
    FACING_VARIES,
} Approach;

/* Widens the range of phases to take in a value. It returns false if that is no small number. */
static bool widen(Start *start, const Term *phase) {
    enum { MOST_PHASES = 12, FURTHEST = 1000 };
    if (!term_is_constant(phase) || phase->value < -FURTHEST || phase->value > FURTHEST)
        return false;
    const bool is_first = start->least_phase > start->most_phase;
    start->least_phase =
        is_first || phase->value < start->least_phase ? phase->value : start->least_phase;
    start->most_phase =
        is_first || phase->value > start->most_phase ? phase->value : start->most_phase;
    return start->most_phase - start->least_phase < MOST_PHASES;
}

/* The range is guessed from samples. That the phase stays in it is then one more thing that the
 * pass must keep to. */
static bool bound_phase(Pass *step, Algebra *algebra, const Term *at_first) {
    enum { FIRST_SAMPLE = 100, SAMPLES = 12 };
    Start *from = &step->from;
    bool ok = true;
    from->least_phase = 1;
    for (Small i = 0; ok && i < SAMPLES; i++) {
        const Term *phase = at_first;
        for (size_t v = 0; v < MOST_VARIABLES; v++)
            phase = term_replace(algebra, phase, variable_unknown(algebra, v),
                                 term_small(algebra, FIRST_SAMPLE + i));
        ok = widen(from, phase);
    }
    for (size_t known = 0; ok && known < start_count(from, SAMPLES);) {
        const Start range = *from;
        known = start_count(&range, SAMPLES);
        for (size_t i = 0; ok && i < known * SAMPLES; i++) {
            const Start start =
                start_find(algebra, &range, FIRST_SAMPLE + (Small)(i / known), i % known);
            ok = widen(from, term_at_start(algebra, step->to.parts[START_PHASE], &range, &start));
        }
    }
    step->to = start_like(from, &step->to);
    step->holds = term_and(algebra, step->holds, start_has_phase_in_range(algebra, &step->to));
    return ok;
}

const Term *recurrence_fails(const Recurrence *r, Algebra *algebra) {
    return term_and(algebra, r->given,
                    start_fails(algebra, r->step.holds, &r->step.from, r->last_base));
}

/* A base case cannot be run for every value of a param that is left open. So the only ones are
 * those in which the loop ends at once. */
static void find_last_base(Recurrence *r, Prover *prover) {
    Algebra *algebra = &prover->algebra;
    const Pass *step = &r->step;
    if (!r->has_open_step) {
        r->last_base = last_exception(prover, step->holds, &step->from);
        r->doubt =
            r->last_base < 0 ? start_fails(algebra, step->holds, &step->from, MOST_BASES) : NULL;
        return;
    }
    while (r->last_base < MOST_ENTRIES &&
           holds_with(algebra, term_not(algebra, step->begins), &step->from, r->last_base + 1))
        r->last_base++;
    if (!prover_denies(prover, recurrence_fails(r, algebra)))
        r->last_base = -1;
}

static bool follow_loop(Recurrence *r, Prover *prover, const Executor *opened, Approach approach) {
    Opening *opening = &r->opening;
    const Node *loop = opening->loop,
               *reversal = find_reversal(opened->checked->rule.body.statements);
    Executor copy = exec_copy(opened), *exec = &copy;
    r->rises = !reversal;
    exec->guard = term_truth(exec->algebra, true);
    exec->keeps_params = r->has_open_step;
    r->given = r->has_open_step ? opening->is_row : exec->guard;
    pass_loosen(exec, loop);
    if (approach >= PLACE_VARIES)
        exec->here = term_unknown(exec->algebra, "p", NULL, NULL);
    if (approach == FACING_VARIES)
        exec->facing = term_unknown(exec->algebra, "d", NULL, NULL);
    r->step = pass_follow(exec, loop, opening->givens.spared);
    mem_free(exec->values);
    opening->start.parts[START_PHASE] = opening_phase(opened, r->step.phase);
    if (!(opening->frame & r->step.frame))
        exec_refuse(exec, node_heading(loop), "the rule goes both by places and by the pointer");
    if (!exec_is_blocked(exec) && r->step.phase &&
        !bound_phase(&r->step, exec->algebra, opening->start.parts[START_PHASE]))
        exec_refuse(exec, r->step.phase->span,
                    "this variable neither comes round again nor keeps to a few values");
    if (!exec_is_blocked(exec))
        find_last_base(r, prover);
    if (!exec_is_blocked(exec) && r->last_base < 1)
        exec_refuse(
            exec, node_heading(loop),
            "it could not be shown that, with many people, each pass runs whole and leaves fewer");
    if (exec_is_blocked(exec) || !trial_run_loop(prover, r, loop))
        return false;
    if (reversal && r->step.frame == BY_POINTER && r->most > 1)
        exec_refuse(exec, reversal->span, "this leaves the order of several survivors in doubt");
    return !exec_is_blocked(exec);
}

static bool try_approaches(Recurrence *r, Prover *prover, const Checked *checked, Open open,
                           bool has_open_step) {
    const Term *doubt = NULL;
    for (Approach approach = WITHOUT_POINTER;; approach++) {
        Executor exec = prover_executor(prover, checked);
        *r = (Recurrence){.given = exec.guard,
                          .follows_pointer = approach != WITHOUT_POINTER,
                          .has_open_step = has_open_step,
                          .is_certain = prover->z3};
        opening_follow(&r->opening, &exec, open, r->follows_pointer);
        const bool ok = !exec_is_blocked(&exec) &&
                        (!r->opening.loop || follow_loop(r, prover, &exec, approach));
        mem_free(exec.values);
        r->doubt = doubt = doubt ? doubt : r->doubt;
        if (ok || approach == FACING_VARIES || prover->obstacle.status != STATUS_UNKNOWN)
            return ok;
        prover->obstacle = (Fault){0};
        recurrence_free(r);
    }
}

bool recurrence_derive(Recurrence *r, Prover *prover, const Checked *checked, Open open) {
    if (try_approaches(r, prover, checked, open, false))
        return true;
    /* Only a claim gives a range to a step. */
    if (!r->opening.givens.steps || !r->opening.firsts.values[0] || r->doubt ||
        prover->obstacle.status != STATUS_UNKNOWN)
        return false;
    prover->obstacle = (Fault){0};
    recurrence_free(r);
    return try_approaches(r, prover, checked, open, true);
}

static bool givens_equal(Givens *a, Givens *b) {
    return strcmp(buffer_string(&a->params), buffer_string(&b->params)) == 0 &&
           strcmp(buffer_string(&a->variables), buffer_string(&b->variables)) == 0 &&
           a->spared == b->spared;
}

/* Whether each of a run's opaque params was also one of the run that the recurrence came from. That
 * one has been run, and so they are no errors. */
static bool is_vouched_for(Buffer *opaque, Buffer *vouched) {
    bool all = true;
    buffer_string(opaque);
    for (char *line = opaque->items, *end; all && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        all = strstr(buffer_string(vouched), line);
    }
    return all;
}

/* That the opening leaves the positions, the pointer and the phase as the recurrence expects. */
static const Term *suits(const Recurrence *r, Algebra *algebra, const Opening *opening) {
    const Start start = start_like(&r->step.from, &opening->start);
    const Term *holds = term_and(algebra, r->given, start_has_phase_in_range(algebra, &start));
    if (!(opening->frame & r->step.frame))
        holds = term_and(algebra, holds, term_not(algebra, opening->acted));
    for (size_t i = START_PLACE; i < START_PARTS; i++)
        if (r->step.always.parts[i])
            holds = term_and(
                algebra, holds,
                term_of(algebra, TERM_EQUAL, opening->start.parts[i], r->step.always.parts[i]));
    return holds;
}

Opening recurrence_enter(Recurrence *r, Executor *exec, Open open) {
    Algebra *algebra = exec->algebra;
    Opening opening;
    opening_follow(&opening, exec, open, r->follows_pointer);
    exec->here = exec->facing = NULL;
    opening.start.parts[START_PHASE] = opening_phase(exec, r->step.phase);
    if (!givens_equal(&opening.givens, &r->opening.givens) ||
        (r->has_open_step && opening.givens.steps != r->opening.givens.steps))
        exec_refuse(exec, NOWHERE, "the claim is about runs with different params");
    if (!is_vouched_for(&opening.givens.opaque, &r->opening.givens.opaque))
        opening.holds = term_truth(algebra, false);
    if (opening.loop && !exec_is_blocked(exec))
        opening.holds = term_and(algebra, opening.holds, suits(r, algebra, &opening));
    givens_free(&opening.givens);
    return opening;
}

void recurrence_free(Recurrence *recurrence) {
    VEC_FREE(recurrence->bases);
    givens_free(&recurrence->opening.givens);
}

Descent descend_by_pass(const Recurrence *r, Algebra *algebra, const Start *start) {
    const Pass *step = &r->step;
    Descent move = {term_at_least(algebra, start->parts[START_PEOPLE], r->last_base + 1),
                    term_small(algebra, step->passes), step->from,
                    term_at_start(algebra, step->before, &step->from, start),
                    term_at_start(algebra, step->leaver, &step->from, start)};
    for (size_t i = 0; i < START_PARTS; i++)
        move.to.parts[i] = step->to.parts[i]
                               ? term_at_start(algebra, step->to.parts[i], &step->from, start)
                               : NULL;
    return move;
}
