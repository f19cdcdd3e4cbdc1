/* A term as a constant plus multiples of parts that are no sums. */
#include "compiler/algebra/term.h"

typedef struct {
    const Term *weight, *term; /* the first is a constant */
} Part;

typedef struct {
    Algebra *algebra;
    const Term *constant;
    VEC(Part) parts;
} Sum;

static void add(Sum *sum, const Term *weight, const Term *term) {
    Algebra *algebra = sum->algebra;
    const Term *a = term->operands[0], *b = term->operands[1];
    if (term->kind == TERM_NUMBER) {
        sum->constant = term_of(algebra, TERM_ADD, sum->constant,
                                term_of(algebra, TERM_MULTIPLY, weight, term));
    } else if (term->kind == TERM_ADD || term->kind == TERM_SUBTRACT) {
        add(sum, weight, a);
        add(sum, term->kind == TERM_ADD ? weight : term_times(algebra, -1, weight), b);
    } else if (term->kind == TERM_MULTIPLY && term_is_constant(a) &&
               term_is_constant(term_of(algebra, TERM_MULTIPLY, weight, a))) {
        add(sum, term_of(algebra, TERM_MULTIPLY, weight, a), b);
    } else {
        VEC_EACH (Part, part, sum->parts) {
            if (part->term == term) {
                part->weight = term_of(algebra, TERM_ADD, part->weight, weight);
                return;
            }
        }
        VEC_PUSH(sum->parts, (Part){weight, term});
    }
}

static Sum sum_of(Algebra *algebra, const Term *term) {
    Sum sum = {algebra, term_small(algebra, 0)};
    add(&sum, term_small(algebra, 1), term);
    return sum;
}

const Term *term_weight(Algebra *algebra, const Term *whole, const Term *term) {
    Sum sum = sum_of(algebra, whole);
    const Term *weight = term_small(algebra, 0);
    VEC_EACH (const Part, part, sum.parts)
        weight = part->term == term ? part->weight : weight;
    VEC_FREE(sum.parts);
    return weight;
}

/* Twice 2^l is 2^(l + 1). */
static const Term *multiple(Algebra *algebra, const Term *weight, const Term *term) {
    const Term *base = term->kind == TERM_POWER ? term->operands[0] : NULL;
    if (!base || !int_less(INT(1), &base->value) || !fmpz_divisible(&weight->value, &base->value))
        return term_of(algebra, TERM_MULTIPLY, weight, term);
    return multiple(algebra, term_of(algebra, TERM_DIVIDE, weight, base),
                    term_of(algebra, TERM_POWER, base, term_plus(algebra, term->operands[1], 1)));
}

/* The parts whose weights have a sign, added up as if those were positive. */
static const Term *side(const Sum *sum, int sign) {
    Algebra *algebra = sum->algebra;
    const Term *total = term_small(algebra, 0);
    VEC_EACH (const Part, part, sum->parts)
        if (fmpz_sgn(&part->weight->value) == sign)
            total = term_of(algebra, TERM_ADD, total,
                            multiple(algebra, term_times(algebra, sign, part->weight), part->term));
    return total;
}

/* Frees the sum. */
static const Term *term_of_sum(Sum *sum) {
    Algebra *algebra = sum->algebra;
    const Term *total = term_of(algebra, TERM_ADD, side(sum, 1), sum->constant);
    VEC_EACH (const Part, part, sum->parts)
        if (fmpz_sgn(&part->weight->value) < 0)
            total =
                term_minus(algebra, total,
                           multiple(algebra, term_times(algebra, -1, part->weight), part->term));
    VEC_FREE(sum->parts);
    return total;
}

/* (c q + r) / c is q + r / c, and (c q + r) % c is r % c. */
static const Term *simplify_division(Algebra *algebra, const Term *term) {
    const Term *divisor = term->operands[1];
    Sum rest = sum_of(algebra, term->operands[0]), whole = {algebra};
    SCOPED(Int) times = 0;
    fmpz_tdiv_q(&times, &rest.constant->value, &divisor->value);
    whole.constant = term_number(algebra, &times);
    add(&rest, term_times(algebra, -1, divisor), whole.constant);
    VEC_EACH (Part, part, rest.parts) {
        if (fmpz_divisible(&part->weight->value, &divisor->value)) {
            add(&whole, term_of(algebra, TERM_DIVIDE, part->weight, divisor), part->term);
            part->weight = term_small(algebra, 0);
        }
    }
    const Term *left = term_of(algebra, term->kind, term_of_sum(&rest), divisor),
               *taken = term_of_sum(&whole);
    return term->kind == TERM_DIVIDE ? term_of(algebra, TERM_ADD, taken, left) : left;
}

/* Each part stands on one side only, and the constant on the right unless the left is empty. */
static const Term *simplify_comparison(Algebra *algebra, const Term *term) {
    Sum sum = sum_of(algebra, term_minus(algebra, term->operands[0], term->operands[1]));
    const Term *left = side(&sum, 1), *right = side(&sum, -1);
    VEC_FREE(sum.parts);
    return term_is(left, 0)
               ? term_of(algebra, term->kind, sum.constant, right)
               : term_of(algebra, term->kind, left, term_minus(algebra, right, sum.constant));
}

static const Term *simplified(Algebra *algebra, const Term *term, const Term **done) {
    if (!term || !term->operands[0] || done[term->number])
        return term && done[term->number] ? done[term->number] : term;
    const Term *operands[TERM_OPERANDS];
    for (size_t i = 0; i < TERM_OPERANDS; i++)
        operands[i] = simplified(algebra, term->operands[i], done);
    const Term *result = term_like(algebra, term, operands);
    const TermKind kind = result->kind;
    if ((kind == TERM_DIVIDE || kind == TERM_MODULO) && fmpz_sgn(&result->operands[1]->value) > 0) {
        result = simplify_division(algebra, result);
    } else if (kind == TERM_AT_MOST || kind == TERM_EQUAL) {
        result = simplify_comparison(algebra, result);
    } else if (kind == TERM_ADD || kind == TERM_SUBTRACT || kind == TERM_MULTIPLY) {
        Sum sum = sum_of(algebra, result);
        result = term_of_sum(&sum);
    }
    return done[term->number] = result;
}

const Term *term_simplify(Algebra *algebra, const Term *term) {
    FREED const Term **done = mem_alloc(term->number + 1, sizeof *done);
    return simplified(algebra, term, done);
}

static bool find_bounds(const Term *term, int depth, Small bounds[2]) {
    enum { FURTHEST = 1000 };
    const Term *const *operands = term->operands + (term->kind == TERM_IF);
    Small a[2], b[2];
    if (term->kind == TERM_NUMBER) {
        bounds[0] = bounds[1] = term->value;
    } else if (term->kind == TERM_MODULO && int_counts_to(&operands[1]->value, INT(FURTHEST))) {
        bounds[0] = 0;
        bounds[1] = operands[1]->value - 1;
    } else if ((term->kind != TERM_ADD && term->kind != TERM_SUBTRACT && term->kind != TERM_IF) ||
               depth == 0 || !find_bounds(operands[0], depth - 1, a) ||
               !find_bounds(operands[1], depth - 1, b)) {
        return false;
    } else if (term->kind == TERM_IF) {
        bounds[0] = a[0] < b[0] ? a[0] : b[0];
        bounds[1] = a[1] > b[1] ? a[1] : b[1];
    } else {
        bounds[0] = term->kind == TERM_ADD ? a[0] + b[0] : a[0] - b[1];
        bounds[1] = term->kind == TERM_ADD ? a[1] + b[1] : a[1] - b[0];
    }
    return bounds[0] >= -FURTHEST && bounds[1] <= FURTHEST;
}

bool term_has_few_values(const Term *term, Small *least, Small *most) {
    enum { DEEPEST = 8, MOST_VALUES = 16 };
    Small bounds[2] = {0};
    const bool found = find_bounds(term, DEEPEST, bounds);
    *least = bounds[0];
    *most = bounds[1];
    return found && *most - *least < MOST_VALUES;
}
