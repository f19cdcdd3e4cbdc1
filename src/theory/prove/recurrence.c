/* Deriving the recurrence, and stating it of an unknown number of people. */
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
    return last < most && (!prover->z3 || z3_ask(prover->z3, algebra,
                                                 start_fails(algebra, condition, unknowns, last),
                                                 false, NULL, NULL) == ANSWER_NEVER)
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
    const Term *n = term_unknown(algebra, "n", NULL, NULL);
    Start *from = &step->from;
    bool ok = true;
    from->least_phase = 1;
    for (Small i = 0; ok && i < SAMPLES; i++)
        ok = widen(from, term_replace(algebra, at_first, n, term_small(algebra, FIRST_SAMPLE + i)));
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

static bool follow_loop(Recurrence *r, Prover *prover, const Executor *opened, Approach approach) {
    Opening *opening = &r->opening;
    const Node *loop = opening->loop,
               *reversal = find_reversal(opened->checked->rule.body.statements);
    Executor copy = exec_copy(opened), *exec = &copy;
    r->rises = !reversal;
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
    if (!exec_is_blocked(exec) &&
        (r->last_base = last_exception(prover, r->step.holds, &r->step.from)) < 0)
        r->doubt = start_fails(exec->algebra, r->step.holds, &r->step.from, MOST_BASES);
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

bool recurrence_derive(Recurrence *r, Prover *prover, const Checked *checked, Open open) {
    const Term *doubt = NULL;
    for (Approach approach = WITHOUT_POINTER;; approach++) {
        Executor exec = prover_executor(prover, checked);
        *r = (Recurrence){.follows_pointer = approach != WITHOUT_POINTER, .is_certain = prover->z3};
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
    const Term *holds = start_has_phase_in_range(algebra, &start);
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
    if (!givens_equal(&opening.givens, &r->opening.givens))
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

Symbolic positions_undo(const Recurrence *r, Algebra *algebra, const Symbolic *list,
                        const Term *before) {
    Symbolic result = *list;
    const Term **at = result.entries;
    for (size_t i = 0; i < list->count; i++) {
        at[i] = term_replace(algebra, before, term_unknown(algebra, "x", NULL, NULL), at[i]);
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
            same = term_and(algebra, same,
                            term_of(algebra, TERM_EQUAL, start->parts[i], base.parts[i]));
    return same;
}

const Term *recurrence_steps_from(const Recurrence *r, Algebra *algebra, const Start *start) {
    return term_at_least(algebra, start->parts[START_PEOPLE], r->last_base + 1);
}

Start recurrence_next(const Recurrence *r, Algebra *algebra, const Start *start) {
    Start next = {0};
    for (size_t i = 0; i < START_PARTS; i++)
        if (r->step.to.parts[i])
            next.parts[i] = term_at_start(algebra, r->step.to.parts[i], &r->step.from, start);
    return next;
}

/* L for a start, as the step gives it. */
static Symbolic unfold(const Recurrence *r, Executor *exec, const Start *start, size_t depth) {
    Algebra *algebra = exec->algebra;
    const Pass *step = &r->step;
    const Symbolic later = recurrence_at(r, exec, recurrence_next(r, algebra, start), depth - 1);
    return positions_undo(r, algebra, &later,
                          term_at_start(algebra, step->before, &step->from, start));
}

Symbolic recurrence_at(const Recurrence *r, Executor *exec, Start start, size_t depth) {
    Algebra *algebra = exec->algebra;
    start = start_like(&r->step.from, &start);
    const Term *m = start.parts[START_PEOPLE], *code = start_code(algebra, &start);
    const Term *fewest = term_small(algebra, (Small)r->fewest),
               *most = term_small(algebra, (Small)r->most);
    Symbolic list = {fewest == most ? most : term_unknown(algebra, "survivors", m, code),
                     r->most ? r->most : 1};
    const Term *known = term_and(algebra, term_of(algebra, TERM_AT_MOST, fewest, list.size),
                                 term_of(algebra, TERM_AT_MOST, list.size, most)),
               *last = term_small(algebra, 0);
    for (size_t i = 0; i < list.count; last = r->rises ? list.entries[i] : last, i++) {
        char name[TERM_NAME_SIZE];
        snprintf(name, sizeof name, "position%d", (int)i + 1);
        list.entries[i] = term_unknown(algebra, name, m, code);
        const Term *in_order = term_and(algebra, term_less(algebra, last, list.entries[i]),
                                        term_of(algebra, TERM_AT_MOST, list.entries[i], m));
        known = term_and(
            algebra, known,
            term_implies(algebra, term_at_least(algebra, list.size, (Small)i + 1), in_order));
    }
    for (size_t i = 0; i < r->bases.count; i++)
        known = term_and(algebra, known,
                         term_implies(algebra, is_base(r, algebra, &start, i),
                                      symbolic_equal(algebra, &list, &r->bases.items[i])));
    if (depth > 0) {
        const Symbolic undone = unfold(r, exec, &start, depth);
        known = term_and(algebra, known,
                         term_implies(algebra, recurrence_steps_from(r, algebra, &start),
                                      symbolic_equal(algebra, &list, &undone)));
    }
    exec->assumed->facts =
        term_and(algebra, exec->assumed->facts,
                 term_implies(algebra, start_is_possible(algebra, &start), known));
    return list;
}
