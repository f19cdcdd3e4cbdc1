/* Expressions in unknown integers. Each is stored once, so equal terms are one pointer, and parts
 * that are constant are worked out at once. */
#ifndef COMPILER_ALGEBRA_TERM_H
#define COMPILER_ALGEBRA_TERM_H

#include "base/interner.h"
#include "value/int.h"

typedef enum {
    TERM_NUMBER,  /* `value` */
    TERM_UNKNOWN, /* `name`, as a function of any operands */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE, /* rounding down */
    TERM_MODULO,
    TERM_POWER, /* of a constant base */
    TERM_ILOG,  /* to a constant base, which comes first */
    TERM_IF,
    /* These are true or false, and no numbers. */
    TERM_TRUTH, /* `value` */
    TERM_AT_MOST,
    TERM_EQUAL,
    TERM_NOT,
    TERM_AND
} TermKind;

enum { TERM_OPERANDS = 3, TERM_NAME_SIZE = 24 };
/* The greatest base of a power. */
enum { TERM_MOST_BASE = 1000 };

typedef struct Term {
    TermKind kind;
    uint32_t number; /* higher than those of its operands */
    const struct Term *operands[TERM_OPERANDS];
    Int value;
    char name[TERM_NAME_SIZE];
} Term;

/* Owns terms. All zeros is an empty one. */
typedef struct {
    Interner keys;
    VEC(Term *) terms;
    Buffer key;
} Algebra;

void algebra_free(Algebra *algebra);

const Term *term_number(Algebra *algebra, const Int *value);
const Term *term_truth(Algebra *algebra, bool holds);
/* Either operand may be NULL. The name is ours, and never a user's. */
const Term *term_unknown(Algebra *algebra, const char *name, const Term *a, const Term *b);
/* A term of the same kind and name as the model, with other operands. */
const Term *term_like(Algebra *algebra, const Term *model,
                      const Term *const operands[TERM_OPERANDS]);
const Term *term_of(Algebra *algebra, TermKind kind, const Term *a, const Term *b);
const Term *term_if(Algebra *algebra, const Term *condition, const Term *then,
                    const Term *otherwise);
/* The term with `now` in each place where it had `was`. */
const Term *term_replace(Algebra *algebra, const Term *term, const Term *was, const Term *now);
/* By a term's number, how often it is an operand below the root; the root counts 1. */
uint32_t *term_uses(const Term *root);
bool term_has(const Term *root, const Term *part);

static inline bool term_is_constant(const Term *term) {
    return term->kind == TERM_NUMBER || term->kind == TERM_TRUTH;
}

static inline bool term_is(const Term *term, Small value) {
    return term_is_constant(term) && term->value == value;
}

static inline const Term *term_small(Algebra *algebra, Small value) {
    return term_number(algebra, &value);
}

static inline const Term *term_plus(Algebra *algebra, const Term *a, Small b) {
    return term_of(algebra, TERM_ADD, a, term_small(algebra, b));
}

static inline const Term *term_minus(Algebra *algebra, const Term *a, const Term *b) {
    return term_of(algebra, TERM_SUBTRACT, a, b);
}
static inline const Term *term_times(Algebra *algebra, Small a, const Term *b) {
    return term_of(algebra, TERM_MULTIPLY, term_small(algebra, a), b);
}
static inline const Term *term_equal(Algebra *algebra, const Term *a, const Term *b) {
    return term_of(algebra, TERM_EQUAL, a, b);
}
static inline const Term *term_at_most(Algebra *algebra, const Term *a, const Term *b) {
    return term_of(algebra, TERM_AT_MOST, a, b);
}
static inline const Term *term_not(Algebra *algebra, const Term *a) {
    return term_of(algebra, TERM_NOT, a, NULL);
}

static inline const Term *term_and(Algebra *algebra, const Term *a, const Term *b) {
    return term_of(algebra, TERM_AND, a, b);
}

static inline const Term *term_implies(Algebra *algebra, const Term *a, const Term *b) {
    return term_not(algebra, term_and(algebra, a, term_not(algebra, b)));
}

static inline const Term *term_or(Algebra *algebra, const Term *a, const Term *b) {
    return term_implies(algebra, term_not(algebra, a), b);
}

/* That just one of two things is true. */
static inline const Term *term_differs(Algebra *algebra, const Term *a, const Term *b) {
    return term_and(algebra, term_or(algebra, a, b), term_not(algebra, term_and(algebra, a, b)));
}

static inline const Term *term_less(Algebra *algebra, const Term *a, const Term *b) {
    return term_not(algebra, term_of(algebra, TERM_AT_MOST, b, a));
}

static inline const Term *term_at_least(Algebra *algebra, const Term *a, Small least) {
    return term_of(algebra, TERM_AT_MOST, term_small(algebra, least), a);
}

static inline const Term *term_between_1_and(Algebra *algebra, const Term *a, const Term *most) {
    return term_and(algebra, term_at_least(algebra, a, 1), term_of(algebra, TERM_AT_MOST, a, most));
}

static inline const Term *term_min(Algebra *algebra, const Term *a, const Term *b) {
    return term_if(algebra, term_of(algebra, TERM_AT_MOST, a, b), a, b);
}

static inline const Term *term_max(Algebra *algebra, const Term *a, const Term *b) {
    return term_if(algebra, term_of(algebra, TERM_AT_MOST, a, b), b, a);
}

/* sum.c: the term with like parts of its sums gathered, and whole multiples taken out of its
 * quotients. */
const Term *term_simplify(Algebra *algebra, const Term *term);
/* The constant by which a term is multiplied among the parts of a sum, which may be 0. */
const Term *term_weight(Algebra *algebra, const Term *whole, const Term *term);
/* Whether a term, by its form alone, has only a few values, and if so their bounds. */
bool term_has_few_values(const Term *term, Small *least, Small *most);

#endif
