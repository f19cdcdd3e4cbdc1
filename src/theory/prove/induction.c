/* The step of an induction: that the claim fails in a row, though it holds in some earlier ones and
 * the lemmas hold. Rows are in the order in which a sweep has them. Which are assumed is only a
 * choice, as each is assumed only if it is earlier and in the ranges. */
#include "theory/prove/induction.h"

enum { MOST_PREMISES = 40, MOST_MODULUS = 16 };

typedef struct {
    Induction induction;
    const Claim *claim;
    StatedRow row; /* for the unknowns */
} Stepping;

void step_free(Step *step) {
    VEC_FREE(step->premises);
    VEC_FREE(step->assumed.equations);
    VEC_FREE(step->assumed.recursions);
    VEC_FREE(step->assumed.walks);
    *step = (Step){0};
}

static const Term *is_earlier(Algebra *algebra, const Point *point, size_t from, size_t count) {
    if (from == count)
        return term_truth(algebra, false);
    const Term *value = point->values[from], *own = variable_unknown(algebra, from);
    return term_or(algebra, term_less(algebra, value, own),
                   term_and(algebra, term_equal(algebra, value, own),
                            is_earlier(algebra, point, from + 1, count)));
}

/* A row that says two numbers are equal is solved for an unknown that comes from a run, if it can
 * be. */
static Equation equation_of(Algebra *algebra, const StatedRow *row, Ground ground,
                            const Term *condition) {
    const Equation whole = {ground, condition, NULL, row->goal};
    if (!row->sides[0] || row->goal != term_equal(algebra, row->sides[0], row->sides[1]))
        return whole;
    const Term *difference = term_minus(algebra, row->sides[0], row->sides[1]);
    FREED uint32_t *uses = term_uses(difference);
    for (uint32_t i = 0; i <= difference->number; i++) {
        const Term *part = algebra->terms.items[i];
        const Term *weight = uses[i] && part->kind == TERM_UNKNOWN && part->operands[0]
                                 ? term_weight(algebra, difference, part)
                                 : NULL;
        if (weight && (term_is(weight, 1) || term_is(weight, -1)))
            return (Equation){
                ground, condition, part,
                term_simplify(algebra, term_minus(algebra, part,
                                                  term_times(algebra, weight->value, difference)))};
    }
    return whole;
}

/* Assumes a lemma at a point, or with no lemma the claim. One about other params says nothing here.
 */
static void assume_row(Stepping *s, Lemma *lemma, Point point) {
    Prover *prover = s->induction.prover;
    Algebra *algebra = &prover->algebra;
    Step *step = s->induction.step;
    const Claim *claim = lemma ? &lemma->claim : s->claim;
    bool is_new = step->premises.count < MOST_PREMISES;
    for (size_t i = 0; i < claim->variables.count; i++)
        point.values[i] = point.values[i] ? term_simplify(algebra, point.values[i]) : NULL;
    VEC_EACH (const Premise, premise, step->premises)
        is_new &= premise->lemma != lemma || memcmp(&premise->point, &point, sizeof point) != 0;
    if (!is_new)
        return;
    const size_t equations = step->assumed.equations.count;
    step->assumed.facts = term_truth(algebra, true);
    const StatedRow row = state_row(&s->induction, claim, &point);
    mem_free(row.values);
    if (prover_is_blocked(prover)) {
        prover->obstacle = (Fault){0};
        step->assumed.equations.count = equations;
        return;
    }
    const Term *applies = term_and(
        algebra, row.followed,
        term_and(algebra, row.opening.is_row,
                 lemma ? term_truth(algebra, true)
                       : is_earlier(algebra, &row.opening.point, 0, claim->variables.count)));
    VEC_PUSH(step->assumed.equations, equation_of(algebra, &row, lemma ? BY_LEMMA : BY_HYPOTHESIS,
                                                  term_and(algebra, applies, row.counts)));
    VEC_PUSH(step->premises, (Premise){lemma, row.opening.point,
                                       term_and(algebra, step->assumed.facts,
                                                term_implies(algebra, applies, row.holds)),
                                       equations, step->assumed.equations.count});
}

/* The rows that have as many people as some passes leave. Any other variable may be a turn, which
 * falls by as many as have gone, or a position, which is the one that those passes lead to. */
static void assume_after(Stepping *s, const Start *later, size_t turns) {
    Induction *induction = &s->induction;
    Algebra *algebra = &induction->prover->algebra;
    const Opening *opening = &s->row.opening;
    const Term *m = opening->start.parts[START_PEOPLE],
               *gone = term_minus(algebra, m, later->parts[START_PEOPLE]);
    for (size_t size = 0; size < s->claim->variables.count; size++) {
        const Term *weight = term_weight(algebra, m, opening->point.values[size]);
        if (term_is(weight, 0))
            continue;
        Point point = opening->point;
        point.values[size] =
            term_minus(algebra, point.values[size], term_of(algebra, TERM_DIVIDE, gone, weight));
        assume_row(s, NULL, point);
        for (size_t other = 0; turns > 0 && other < s->claim->variables.count; other++) {
            if (other == size)
                continue;
            Point moved = point;
            moved.values[other] = term_minus(algebra, point.values[other], gone);
            assume_row(s, NULL, moved);
            const Term *turn = term_minus(algebra, induction->turns.items[0], gone);
            Executor exec = {algebra, .assumed = &induction->step->assumed};
            moved.values[other] = recurrence_order(induction->recurrence, &exec, *later, turn, "");
            if (induction->turns.items[0]->kind == TERM_UNKNOWN &&
                induction->turns.items[0]->operands[0])
                assume_row(s, NULL, moved);
        }
    }
}

/* For each variable, the rows with it some steps back: the later ones as they are, and at their
 * ends. */
static void assume_before(Stepping *s, Small steps) {
    Algebra *algebra = &s->induction.prover->algebra;
    const Opening *opening = &s->row.opening;
    const size_t count = s->claim->variables.count;
    for (size_t i = 0; i < count; i++) {
        Point point = opening->point;
        point.values[i] = term_minus(algebra, point.values[i],
                                     term_times(algebra, steps, opening->strides.values[i]));
        assume_row(s, NULL, point);
        for (size_t later = i + 1; later < count; later++)
            point.values[later] = NULL;
        assume_row(s, NULL, point);
    }
}

static void assume_hypothesis(Stepping *s, Hypothesis hypothesis) {
    enum { MOST_RECURSIONS = 12 };
    Induction *induction = &s->induction;
    const Recurrence *r = induction->recurrence;
    const Step *step = induction->step;
    const size_t turns = induction->turns.count, recursions = step->assumed.recursions.count;
    const char *course = hypothesis == HYPOTHESIS_LAPS ? step->course : "p";
    Start start = start_like(&r->step.from, &s->row.opening.start);
    for (; s->row.opening.loop && *course; course++) {
        start = descend(r, &induction->prover->algebra, &start, course).to;
        if (!strchr(course + 1, 'L'))
            assume_after(s, &start, turns);
    }
    if (hypothesis == HYPOTHESIS_LAPS)
        return;
    if (hypothesis >= HYPOTHESIS_NEIGHBOURS || step->premises.count == 0)
        assume_before(s, 1);
    if (hypothesis >= HYPOTHESIS_NEIGHBOURS)
        assume_before(s, 2);
    for (size_t i = 0; hypothesis == HYPOTHESIS_WIDEST && i < recursions && i < MOST_RECURSIONS;
         i++) {
        Point point = s->row.opening.point;
        point.values[0] = step->assumed.recursions.items[i];
        assume_row(s, NULL, point);
    }
}

/* The value that a name has in the present row, or NULL. */
static const Term *value_named(const Stepping *s, const char *name) {
    VEC_EACH (const Assignment, assignment, s->claim->checked->question.assignments) {
        const Symbolic *value = &s->row.values[assignment->symbol->number];
        if (strcmp(assignment->symbol->name, name) == 0 && !value->size)
            return value->entries[0];
    }
    return NULL;
}

/* The size takes each value that a param has had. Another variable takes the value of its name
 * here, and each index that has been read. */
static void assume_lemma(Stepping *s, Lemma *lemma, Point point, size_t from, const Terms *sizes,
                         const Terms *indexes) {
    const Variables *variables = &lemma->claim.variables;
    if (from == variables->count) {
        assume_row(s, lemma, point);
        return;
    }
    const Symbol *symbol = variables->items[from]->symbol;
    const Node *seating = lemma->claim.checked->rule.body.seating;
    const Terms *values =
        variables->count == 1 || (seating && node_uses(seating, symbol))               ? sizes
        : symbol->kind != SYMBOL_PARAM && lemma->judgement.step.reads & ASPECT_HISTORY ? indexes
                                                                                       : NULL;
    for (size_t i = 0; values && i < values->count; i++) {
        point.values[from] = values->items[i];
        assume_lemma(s, lemma, point, from + 1, sizes, indexes);
    }
    if ((point.values[from] = value_named(s, symbol->name)))
        assume_lemma(s, lemma, point, from + 1, sizes, indexes);
}

static const char *choose_course(const Recurrence *r, Hypothesis hypothesis) {
    if (hypothesis != HYPOTHESIS_LAPS)
        return hypothesis == HYPOTHESIS_WIDEST ? "ppp" : "p";
    /* A pointer that has gone there must come back. */
    return r->step.from.parts[START_FACING] ? "LppLppp" : "Lpp";
}

void induction_step(Judgement *judgement, Prover *prover, const Claim *claim, const Book *book,
                    Hypothesis hypothesis) {
    Algebra *algebra = &prover->algebra;
    Recurrence *r = &judgement->recurrence;
    Step *step = &judgement->step;
    step_free(step);
    *step = (Step){.assumed.facts = term_truth(algebra, true),
                   .facts = FACTS_PLAIN | (r->has_open_step ? FACT_WRAPS : 0U),
                   .course = choose_course(r, hypothesis),
                   .modulus = 1};
    for (const char *move = step->course; *move; move++)
        step->modulus *= *move == 'L' && step->modulus * (r->lap.kept + r->lap.gone) <= MOST_MODULUS
                             ? r->lap.kept + r->lap.gone
                             : 1;
    Stepping s = {{prover, r, step, step->course}, claim};
    Induction *induction = &s.induction;
    const Open open = open_row(algebra, &claim->variables);
    s.row = state_row(induction, claim, &open.point);
    step->fails = term_and(algebra, step->assumed.facts,
                           term_not(algebra, term_and(algebra, s.row.followed, s.row.holds)));
    step->counts = term_and(algebra, s.row.counts, s.row.followed);
    step->goal = s.row.goal;
    memcpy(step->sides, s.row.sides, sizeof step->sides);
    induction->course = "p";
    /* Lemmas are used for the present row, and for each run that it speaks of. */
    FREED Terms sizes = {0}, indexes = {0};
    VEC_COPY(sizes, induction->params);
    VEC_COPY(indexes, induction->indexes);
    if (claim->variables.count == 1)
        terms_add(&sizes, open.point.values[0]);
    if (hypothesis != HYPOTHESIS_NONE && !prover_is_blocked(prover))
        assume_hypothesis(&s, hypothesis);
    const unsigned reads = step->reads;
    induction->course = "";
    for (size_t i = 0; book && i < book->lemmas.count && !prover_is_blocked(prover); i++)
        assume_lemma(&s, book->lemmas.items[i], (Point){0}, 0, &sizes, &indexes);
    step->reads = reads;
    mem_free(s.row.values);
    VEC_FREE(induction->params);
    VEC_FREE(induction->indexes);
    VEC_FREE(induction->turns);
}
