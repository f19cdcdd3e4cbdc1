/* Reducing terms by what a case knows, and splitting the case where it does not know enough. */
#include "theory/prove/cases.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CASES = 16, MOST_QUERIES = 700, MOST_MODULUS = 12, MOST_WRAPS = 3 };

typedef struct {
    Prover *prover;
    const Argument *argument;
    Cases *cases;
    VEC(const Term *) known; /* conditions that the present case has been seen to imply */
    unsigned queries;
    /* Of the terms that are being reduced: */
    Case *c;
    const Term *fork;     /* the first condition that could go either way */
    const Term *exponent; /* the first logarithm or exponent, with which the others are compared */
    const Term *base;
} Splitter;

static bool implies(Splitter *s, const Term *condition) {
    Algebra *algebra = &s->prover->algebra;
    VEC_EACH (const Term *const, known, s->known)
        if (*known == condition || *known == term_not(algebra, condition))
            return *known == condition;
    if (term_is_constant(condition) || ++s->queries > MOST_QUERIES)
        return term_is(condition, 1);
    const bool does =
        z3_ask(s->prover->z3, algebra, term_and(algebra, s->c->given, term_not(algebra, condition)),
               s->argument->facts | ASK_ONCE, NULL, NULL) == ANSWER_NEVER;
    if (does)
        VEC_PUSH(s->known, condition);
    return does;
}

/* Of two things that must both hold, one that is known to is left unsaid. */
static const Term *decide(Splitter *s, const Term *condition) {
    Algebra *algebra = &s->prover->algebra;
    condition = term_simplify(algebra, condition);
    if (s->fork)
        return condition;
    if (implies(s, condition))
        return term_truth(algebra, true);
    if (implies(s, term_not(algebra, condition)))
        return term_truth(algebra, false);
    if (condition->kind == TERM_NOT)
        return term_not(algebra, decide(s, condition->operands[0]));
    if (condition->kind == TERM_AND)
        return term_and(algebra, decide(s, condition->operands[0]),
                        decide(s, condition->operands[1]));
    return s->fork = condition;
}

/* A remainder by something that varies is a subtraction, if the number is known to be near. */
static const Term *unwrap(Splitter *s, const Term *wrap) {
    Algebra *algebra = &s->prover->algebra;
    const Term *a = wrap->operands[0], *b = wrap->operands[1];
    if (s->fork ||
        !implies(s, term_and(algebra, term_at_most(algebra, term_times(algebra, -1, b), a),
                             term_less(algebra, a, term_times(algebra, MOST_WRAPS + 1, b)))))
        return wrap;
    Small laps = -1;
    while (
        laps < MOST_WRAPS && !s->fork &&
        !term_is(decide(s, term_at_most(algebra, a,
                                        term_plus(algebra, term_times(algebra, laps + 1, b), -1))),
                 1))
        laps++;
    return s->fork ? wrap : term_minus(algebra, a, term_times(algebra, laps, b));
}

static const Term *compare_logarithm(Splitter *s, const Term *logarithm) {
    static const Small differences[] = {0, -1, 1, -2, 2, -3, 3};
    Algebra *algebra = &s->prover->algebra;
    for (size_t i = 0; i < COUNT_OF(differences) && !s->fork && s->base == logarithm->operands[0] &&
                       !term_has(s->exponent, logarithm);
         i++) {
        const Term *other = term_plus(algebra, s->exponent, differences[i]),
                   *same = term_equal(algebra, logarithm, other);
        if (implies(s, same) || (labs(differences[i]) < 2 && s->exponent->kind == TERM_ILOG &&
                                 term_is(decide(s, same), 1))) {
            s->c->remark = same;
            return other;
        }
    }
    return logarithm;
}

static const Term *reduce(Splitter *s, const Term *term) {
    Algebra *algebra = &s->prover->algebra;
    if (!term || !term->operands[0] || s->fork)
        return term;
    const Term *first = reduce(s, term->operands[0]);
    if (term->kind == TERM_IF) {
        const Term *verdict = decide(s, first);
        return term_is_constant(verdict) ? reduce(s, term->operands[term_is(verdict, 1) ? 1 : 2])
                                         : term;
    }
    const Term *second = reduce(s, term->operands[1]), *third = reduce(s, term->operands[2]),
               *result = term_like(algebra, term, (const Term *const[]){first, second, third});
    if (result->kind == TERM_MODULO && !term_is_constant(second))
        return unwrap(s, result);
    if ((result->kind == TERM_ILOG || result->kind == TERM_POWER) && !s->exponent) {
        s->exponent = term_simplify(algebra, result->kind == TERM_ILOG ? result : second);
        s->base = first;
    }
    return result->kind == TERM_ILOG ? compare_logarithm(s, term_simplify(algebra, result))
                                     : result;
}

const Term *case_apply(const Case *c, Algebra *algebra, const Term *term) {
    for (size_t i = 0; i < c->splits; i++)
        term = term_replace(algebra, term, c->unknowns[i], c->values[i]);
    return term_simplify(algebra, term);
}

static const Term *reduced(Splitter *s, const Term *term) {
    return term_simplify(&s->prover->algebra,
                         reduce(s, case_apply(s->c, &s->prover->algebra, term)));
}

/* The right side goes first, so that the left comes to look like it. */
static void reduce_sides(Splitter *s, Case *c) {
    s->c = c;
    s->fork = s->exponent = s->base = NULL;
    for (size_t side = 2; side-- > 0;)
        for (size_t i = 0; i < c->sides[side].count; i++)
            c->sides[side].terms[i] = reduced(s, c->sides[side].terms[i]);
}

/* A quotient or remainder by a small constant of a sum with a variable in it, which is `*unknown`;
 * or NULL. */
static const Term *find_division(Algebra *algebra, const Term *term, const Term **unknown) {
    FREED uint32_t *uses = term_uses(term);
    for (uint32_t i = 0; i <= term->number; i++) {
        const Term *part = algebra->terms.items[i];
        if (!uses[i] || (part->kind != TERM_DIVIDE && part->kind != TERM_MODULO) ||
            !int_counts_to(&part->operands[1]->value, INT(MOST_MODULUS)))
            continue;
        for (uint32_t j = 0; j < i; j++) {
            *unknown = algebra->terms.items[j];
            if (uses[j] && (*unknown)->kind == TERM_UNKNOWN && !(*unknown)->operands[0] &&
                strchr("mnj", (*unknown)->name[0]) &&
                !term_is(term_weight(algebra, part->operands[0], *unknown), 0))
                return part;
        }
    }
    return NULL;
}

static bool explain(Splitter *s, Case c);

static bool explain_where(Splitter *s, Case c, const Term *condition) {
    const size_t known = s->known.count;
    c.given = term_and(&s->prover->algebra, c.given, condition);
    VEC_PUSH(s->known, condition);
    const bool ok = explain(s, c);
    s->known.count = known;
    return ok;
}

static bool split_in_two(Splitter *s, Case c, const Term *fork) {
    if (c.count == MOST_LINKS)
        return false;
    c.conditions[c.count++] = fork;
    if (!explain_where(s, c, fork))
        return false;
    c.conditions[c.count - 1] = term_not(&s->prover->algebra, fork);
    return explain_where(s, c, c.conditions[c.count - 1]);
}

static bool split_by_remainder(Splitter *s, Case c, const Term *unknown, Small modulus) {
    Algebra *algebra = &s->prover->algebra;
    char name[TERM_NAME_SIZE];
    snprintf(name, sizeof name, "j%d", (int)c.splits);
    const Term *multiple = term_times(algebra, modulus, term_unknown(algebra, name, NULL, NULL));
    c.unknowns[c.splits++] = unknown;
    bool ok = true;
    for (Small rest = 0; ok && rest < modulus; rest++) {
        const Term *is_so = term_equal(algebra, unknown,
                                       c.values[c.splits - 1] = term_plus(algebra, multiple, rest));
        s->c = &c;
        ok = implies(s, term_not(algebra, is_so)) || explain_where(s, c, is_so);
    }
    return ok;
}

static bool is_same_call(Splitter *s, const Term *a, const Term *b) {
    const Term *same = term_truth(&s->prover->algebra, true);
    for (size_t i = 0; i < TERM_OPERANDS && a->operands[i]; i++)
        same = term_and(&s->prover->algebra, same,
                        term_equal(&s->prover->algebra, a->operands[i],
                                   case_apply(s->c, &s->prover->algebra, b->operands[i])));
    return implies(s, term_simplify(&s->prover->algebra, same));
}

/* The equation to use next: one whose unknown is in the last term of a side. */
static const Equation *find_equation(Splitter *s, const Term *ends, const Term **unknown) {
    Algebra *algebra = &s->prover->algebra;
    FREED uint32_t *uses = term_uses(ends);
    for (Ground ground = 0; ground <= BY_DEFINITION; ground++) {
        for (size_t index = 0; index < s->argument->count; index++) {
            const Equation *e = &s->argument->equations[index];
            for (uint32_t i = 0; e->ground == ground && e->unknown &&
                                 e->unknown->kind == TERM_UNKNOWN && i < ends->number;
                 i++) {
                *unknown = algebra->terms.items[i];
                if (uses[i] && strcmp((*unknown)->name, e->unknown->name) == 0 &&
                    is_same_call(s, *unknown, e->unknown) &&
                    !implies(s, term_not(algebra, e->condition)))
                    return e;
            }
        }
    }
    return NULL;
}

static bool rewrite(Splitter *s, Case c, const Term *ends) {
    Algebra *algebra = &s->prover->algebra;
    const Term *unknown = NULL;
    const Equation *e = find_equation(s, ends, &unknown);
    if (!e)
        return false;
    s->fork = NULL;
    if (!term_is(decide(s, e->condition), 1))
        return s->fork && split_in_two(s, c, s->fork);
    for (Chain *chain = c.sides; chain < c.sides + 2 && chain->count > 0; chain++) {
        if (!term_has(chain->terms[chain->count - 1], unknown))
            continue;
        if (chain->count == MOST_LINKS)
            return false;
        chain->grounds[chain->count] = e->ground;
        chain->terms[chain->count] =
            term_replace(algebra, chain->terms[chain->count - 1], unknown, e->value);
        chain->count++;
    }
    return explain_where(s, c, term_equal(algebra, e->unknown, e->value));
}

static const Term *ends_of(Algebra *algebra, const Case *c) {
    const Chain *left = &c->sides[0], *right = &c->sides[1];
    return term_unknown(algebra, "ends", left->terms[left->count - 1],
                        right->count ? right->terms[right->count - 1] : NULL);
}

static bool explain(Splitter *s, Case c) {
    Algebra *algebra = &s->prover->algebra;
    const Term *unknown = NULL,
               *division =
                   c.splits < MOST_REMAINDERS
                       ? find_division(algebra, case_apply(&c, algebra, ends_of(algebra, &c)),
                                       &unknown)
                       : NULL;
    if (s->queries > MOST_QUERIES || s->cases->count == MOST_CASES)
        return false;
    if (division)
        return split_by_remainder(s, c, unknown, division->operands[1]->value);
    reduce_sides(s, &c);
    if (s->fork)
        return split_in_two(s, c, s->fork);
    if (!implies(s, s->argument->goal))
        return rewrite(s, c, ends_of(algebra, &c));
    c.is_impossible =
        c.sides[0].count > 1 && z3_ask(s->prover->z3, algebra, c.given,
                                       s->argument->facts | ASK_ONCE, NULL, NULL) == ANSWER_NEVER;
    VEC_PUSH(*s->cases, c);
    return true;
}

/* Every position lies among the people. */
static const Term *bound_positions(Algebra *algebra, const Term *given, const Term *term) {
    FREED uint32_t *uses = term_uses(term);
    for (uint32_t i = 0; i <= term->number; i++) {
        const Term *part = algebra->terms.items[i];
        if (uses[i] && (strncmp(part->name, "position", strlen("position")) == 0 ||
                        strcmp(part->name, "order") == 0 || strcmp(part->name, "when") == 0))
            given = term_and(algebra, given,
                             term_implies(algebra, term_at_least(algebra, part->operands[0], 1),
                                          term_between_1_and(algebra, part, part->operands[0])));
    }
    return given;
}

bool cases_find(Cases *cases, Prover *prover, const Argument *argument) {
    Algebra *algebra = &prover->algebra;
    Case c = {.sides = {{1, {argument->sides[0]}}, {!!argument->sides[1], {argument->sides[1]}}}};
    const Term *all = ends_of(algebra, &c), *given = argument->given;
    for (size_t index = 0; index < argument->count; index++) {
        const Equation *e = &argument->equations[index];
        all = term_unknown(algebra, "ends", all, e->value);
        given = e->unknown
                    ? given
                    : term_and(algebra, given, term_implies(algebra, e->condition, e->value));
    }
    c.given = bound_positions(algebra, given, all);
    Splitter s = {prover, argument, cases};
    const bool ok = explain(&s, c) && s.queries <= MOST_QUERIES;
    VEC_FREE(s.known);
    return ok;
}
