/* Each kind of term along a line. */
#include "vm/endings/affine.h"

#define LASTING UINT64_MAX

AffineTable affine_open(const Algebra *algebra) {
    return (AffineTable){mem_alloc(algebra->terms.count, sizeof(Affine)), algebra->terms.count, 1};
}

void affine_free(AffineTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        int_clear(&table->values[i].start);
        int_clear(&table->values[i].slope);
    }
    for (size_t i = 0; i < COUNT_OF(table->spare); i++)
        int_clear(&table->spare[i]);
    int_clear(&table->reach);
    mem_free(table->values);
}

static void set(Affine *line, const Int *start, const Int *slope) {
    int_set(&line->start, start);
    int_set(&line->slope, slope);
}

void affine_give(AffineTable *table, const Term *unknown, const Int *start, const Int *slope,
                 bool lasts) {
    set(&table->values[unknown->number], start, slope);
    table->values[unknown->number].era = lasts ? LASTING : table->era;
}

/* Whether start + slope * t >= 0 at t = 0. The reach is cut to where that stays as it is. */
static bool is_natural(AffineTable *table, const Int *start, const Int *slope) {
    const bool holds = !int_less(start, INT(0));
    Int *last = &table->spare[2];
    if (*slope == 0 || holds != int_less(slope, INT(0)))
        return holds;
    int_add(last, start, INT(!holds));
    fmpz_tdiv_q(last, last, slope);
    fmpz_abs(last, last);
    int_cap(&table->reach, last);
    return holds;
}

/* Whether a + gap <= b. */
static bool is_at_most(AffineTable *table, const Affine *a, Small gap, const Affine *b) {
    Int *start = &table->spare[0], *slope = &table->spare[1];
    int_sub(start, &b->start, &a->start);
    int_sub(start, start, &gap);
    int_sub(slope, &b->slope, &a->slope);
    return is_natural(table, start, slope);
}

/* The quotient is a line if a constant divides the slope. Otherwise it is held constant, for as
 * long as the remainder stays in its range. */
static void divide(AffineTable *table, const Affine *a, const Affine *b, bool remainder,
                   Affine *result) {
    Affine quotient = {0}, rest = {0};
    if (b->start == 0) {
        table->failed = true;
        return;
    }
    int_div(&quotient.start, &a->start, &b->start);
    int_mod(&rest.start, &a->start, &b->start);
    if (b->slope == 0 && fmpz_divisible(&a->slope, &b->start)) {
        int_div(&quotient.slope, &a->slope, &b->start);
    } else {
        int_mul(&rest.slope, &quotient.start, &b->slope);
        int_sub(&rest.slope, &a->slope, &rest.slope);
        const bool is_positive = int_less(INT(0), &b->start);
        is_at_most(table, is_positive ? &(Affine){0} : &rest, 0,
                   is_positive ? &rest : &(Affine){0});
        is_at_most(table, is_positive ? &rest : b, 1, is_positive ? b : &rest);
    }
    set(result, remainder ? &rest.start : &quotient.start,
        remainder ? &rest.slope : &quotient.slope);
    Int *const owned[] = {&quotient.start, &quotient.slope, &rest.start, &rest.slope};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        int_clear(owned[i]);
}

static void multiply(AffineTable *table, const Affine *a, const Affine *b, Affine *result) {
    int_mul(&result->start, &a->start, &b->start);
    int_mul(&result->slope, &a->start, &b->slope);
    fmpz_addmul(&result->slope, &a->slope, &b->start);
    if (a->slope != 0 && b->slope != 0)
        int_clear(&table->reach);
}

static void take_power(AffineTable *table, const Affine *base, const Affine *exponent,
                       Affine *result) {
    enum { MOST_EXPONENT = 1 << 16 };
    table->failed |= exponent->start < 0 || exponent->start > MOST_EXPONENT;
    fmpz_pow_ui(&result->start, &base->start, table->failed ? 0 : (ulong)exponent->start);
    if (exponent->slope != 0)
        int_clear(&table->reach);
}

static void take_logarithm(AffineTable *table, const Affine *base, const Affine *x,
                           Affine *result) {
    if ((table->failed |= int_less(&x->start, INT(1))))
        return;
    Affine power = {0};
    int_set_si(&result->start, fmpz_flog(&x->start, &base->start));
    fmpz_pow_ui(&power.start, &base->start, (ulong)result->start);
    is_at_most(table, &power, 0, x);
    int_mul(&power.start, &power.start, &base->start);
    is_at_most(table, x, 1, &power);
    int_clear(&power.start);
}

static void combine(AffineTable *table, TermKind kind, const Affine *a, const Affine *b,
                    Affine *result) {
    if (kind == TERM_ADD || kind == TERM_SUBTRACT) {
        (kind == TERM_ADD ? fmpz_add : fmpz_sub)(&result->start, &a->start, &b->start);
        (kind == TERM_ADD ? fmpz_add : fmpz_sub)(&result->slope, &a->slope, &b->slope);
    } else if (kind == TERM_DIVIDE || kind == TERM_MODULO) {
        divide(table, a, b, kind == TERM_MODULO, result);
    } else if (kind == TERM_AT_MOST || kind == TERM_EQUAL) {
        result->start =
            is_at_most(table, a, 0, b) && (kind == TERM_AT_MOST || is_at_most(table, b, 0, a));
    } else {
        (kind == TERM_MULTIPLY ? multiply
         : kind == TERM_POWER  ? take_power
                               : take_logarithm)(table, a, b, result);
    }
}

const Affine *affine_evaluate(AffineTable *table, const Term *term) {
    Affine *result = &table->values[term->number];
    if (result->era >= table->era)
        return result;
    result->era = term_is_constant(term) ? LASTING : table->era;
    set(result, &term->value, INT(0));
    table->failed |= term->kind == TERM_UNKNOWN;
    if (term_is_constant(term) || term->kind == TERM_UNKNOWN)
        return result;
    const Affine *a = affine_evaluate(table, term->operands[0]);
    if (term->kind == TERM_NOT) {
        result->start = !a->start;
    } else if (term->kind == TERM_AND) {
        result->start = a->start && affine_evaluate(table, term->operands[1])->start;
    } else if (term->kind == TERM_IF) {
        const Affine *taken = affine_evaluate(table, term->operands[a->start ? 1 : 2]);
        set(result, &taken->start, &taken->slope);
    } else {
        combine(table, term->kind, a, affine_evaluate(table, term->operands[1]), result);
    }
    return result;
}
