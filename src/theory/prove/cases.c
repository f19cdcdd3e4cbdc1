/* Splitting the map of a step into its pieces, for a person to read. */
#include "theory/prove/recurrence.h"

enum { MOST_CASES = 16, MOST_WRAPS = 3 };

typedef struct {
    Prover *prover;
    const Term *range; /* of m and x */
    Buffer text;
    size_t count;
} Cases;

/* An innermost `if`, or remainder by something that varies; or NULL. */
static const Term *find_fork(const Algebra *algebra, const Term *map) {
    uint32_t *uses = term_uses(map);
    const Term *fork = NULL;
    for (uint32_t i = 0; !fork && i <= map->number; i++) {
        const Term *term = algebra->terms.items[i];
        if (uses[i] && (term->kind == TERM_IF ||
                        (term->kind == TERM_MODULO && !term_is_constant(term->operands[1]))))
            fork = term;
    }
    mem_free(uses);
    return fork;
}

static bool is_possible(const Cases *cases, const Term *a, const Term *b) {
    Algebra *algebra = &cases->prover->algebra;
    return z3_ask(cases->prover->z3, algebra,
                  term_and(algebra, cases->range, term_and(algebra, a, b)), false, NULL,
                  NULL) != ANSWER_NEVER;
}

static void split(Cases *cases, const Term *given, const Term *map);

/* A condition that says nothing new is left unsaid. */
static void split_where(Cases *cases, const Term *given, const Term *const conditions[2],
                        const Term *map) {
    Algebra *algebra = &cases->prover->algebra;
    if (cases->count > MOST_CASES ||
        !is_possible(cases, given, term_and(algebra, conditions[0], conditions[1])))
        return;
    for (size_t i = 0; i < 2; i++)
        if (!term_is(conditions[i], 1) &&
            is_possible(cases, given, term_not(algebra, conditions[i])))
            given = term_and(algebra, given, conditions[i]);
    split(cases, given, map);
}

static void split_wraps(Cases *cases, const Term *given, const Term *map, const Term *fork) {
    Algebra *algebra = &cases->prover->algebra;
    const Term *a = fork->operands[0], *b = fork->operands[1], *outside = term_truth(algebra, true);
    for (Small wraps = -1; wraps <= MOST_WRAPS; wraps++) {
        const Term *laps = term_of(algebra, TERM_MULTIPLY, term_small(algebra, wraps), b),
                   *const bounds[] = {term_of(algebra, TERM_AT_MOST, laps, a),
                                      term_less(algebra, a,
                                                term_of(algebra, TERM_MULTIPLY,
                                                        term_small(algebra, wraps + 1), b))},
                   *rest = wraps < 0 ? term_of(algebra, TERM_ADD, a, b)
                                     : term_of(algebra, TERM_SUBTRACT, a, laps);
        outside =
            term_and(algebra, outside, term_not(algebra, term_and(algebra, bounds[0], bounds[1])));
        split_where(cases, given, bounds, term_replace(algebra, map, fork, rest));
    }
    if (is_possible(cases, given, outside))
        cases->count = MOST_CASES + 1;
}

static void split(Cases *cases, const Term *given, const Term *map) {
    Algebra *algebra = &cases->prover->algebra;
    const Term *fork = find_fork(algebra, map), *always = term_truth(algebra, true);
    if (!fork) {
        cases->count++;
        buffer_text(&cases->text, "    ");
        term_write(map, &cases->text);
        if (given != always) {
            buffer_text(&cases->text, "   if ");
            term_write(given, &cases->text);
        }
        buffer_char(&cases->text, '\n');
    } else if (fork->kind == TERM_MODULO) {
        split_wraps(cases, given, map, fork);
    } else {
        for (size_t side = 1; side <= 2; side++)
            split_where(cases, given,
                        (const Term *const[]){side == 1 ? fork->operands[0]
                                                        : term_not(algebra, fork->operands[0]),
                                              always},
                        term_replace(algebra, map, fork, fork->operands[side]));
    }
}

void recurrence_write_cases(Prover *prover, const Recurrence *r, Buffer *out) {
    Algebra *algebra = &prover->algebra;
    const Pass *step = &r->step;
    const Term *is_far =
        term_and(algebra, start_is_possible(algebra, &step->from),
                 term_at_least(algebra, step->from.parts[START_PEOPLE], r->last_base + 1));
    Cases cases = {prover,
                   term_and(algebra, is_far,
                            term_between_1_and(algebra, step->x, step->to.parts[START_PEOPLE]))};
    split(&cases, term_truth(algebra, true), step->before);
    if (cases.count <= MOST_CASES)
        buffer_printf(out, "For a survivor at x after the pass, the cases of was(%s, x) are\n%s",
                      recurrence_arguments(r).text, buffer_string(&cases.text));
    VEC_FREE(cases.text);
}
