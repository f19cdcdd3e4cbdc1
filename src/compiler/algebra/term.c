/* Making terms, and simplifying them as they are made. */
#include "compiler/algebra/term.h"

#include <stdio.h>

void algebra_free(Algebra *algebra) {
    VEC_EACH (Term *, term, algebra->terms) {
        int_clear(&(*term)->value);
        mem_free(*term);
    }
    VEC_FREE(algebra->terms);
    VEC_FREE(algebra->key);
    interner_free(&algebra->keys);
}

/* The model's value is borrowed. */
static const Term *store(Algebra *algebra, Term model) {
    Buffer *key = &algebra->key;
    key->count = 0;
    buffer_pack(key, model.kind);
    for (size_t i = 0; i < TERM_OPERANDS; i++)
        buffer_pack(key, model.operands[i] ? model.operands[i]->number + 1 : 0);
    int_pack(key, &model.value);
    buffer_text(key, model.name);
    model.number = interner_add(&algebra->keys, key->items, key->count);
    if (model.number == algebra->terms.count) {
        Term *term = mem_alloc(1, sizeof *term);
        *term = model;
        fmpz_init_set(&term->value, &model.value);
        VEC_PUSH(algebra->terms, term);
    }
    return algebra->terms.items[model.number];
}

const Term *term_number(Algebra *algebra, const Int *value) {
    return store(algebra, (Term){TERM_NUMBER, .value = *value});
}

const Term *term_truth(Algebra *algebra, bool holds) {
    return store(algebra, (Term){TERM_TRUTH, .value = holds});
}

const Term *term_unknown(Algebra *algebra, const char *name, const Term *a, const Term *b) {
    Term model = {TERM_UNKNOWN, .operands = {a, b}};
    snprintf(model.name, sizeof model.name, "%s", name);
    return store(algebra, model);
}

/* Fails where the result is an error, or would be huge. */
static bool calculate(TermKind kind, const Int *a, const Int *b, Int *result) {
    enum { MOST_BITS = 1 << 16 };
    if (kind == TERM_ADD)
        fmpz_add(result, a, b);
    else if (kind == TERM_SUBTRACT)
        fmpz_sub(result, a, b);
    else if (kind == TERM_MULTIPLY && fmpz_bits(a) + fmpz_bits(b) < MOST_BITS)
        fmpz_mul(result, a, b);
    else if ((kind == TERM_DIVIDE || kind == TERM_MODULO) && *b != 0)
        (kind == TERM_DIVIDE ? fmpz_fdiv_q : fmpz_fdiv_r)(result, a, b);
    else if (kind == TERM_POWER && fmpz_sgn(b) >= 0 &&
             fmpz_cmp_ui(b, MOST_BITS / (fmpz_bits(a) + 1)) < 0)
        fmpz_pow_ui(result, a, fmpz_get_ui(b));
    else if (kind == TERM_ILOG && fmpz_sgn(b) > 0)
        fmpz_set_si(result, fmpz_flog(b, a));
    else
        return false;
    return true;
}

/* A number with the value of `kind` on two constants, or NULL. */
static const Term *folded(Algebra *algebra, TermKind kind, const Int *a, const Int *b) {
    if (kind == TERM_AT_MOST || kind == TERM_EQUAL)
        return term_truth(algebra, kind == TERM_EQUAL ? int_equal(a, b) : !int_less(b, a));
    SCOPED(Int) result = 0;
    const Term *term = calculate(kind, a, b, &result) ? term_number(algebra, &result) : NULL;
    return term;
}

static bool has_offset(const Term *term) {
    return term->kind == TERM_ADD && term->operands[1]->kind == TERM_NUMBER;
}

/* A constant is kept at the end of a sum, where it can meet the next. */
static const Term *simpler_sum(Algebra *algebra, TermKind kind, const Term *a, const Term *b) {
    if (term_is(b, 0))
        return a;
    if (kind == TERM_SUBTRACT && a == b)
        return term_small(algebra, 0);
    if (kind == TERM_SUBTRACT && term_is_constant(b))
        return term_of(algebra, TERM_ADD, a, folded(algebra, kind, INT(0), &b->value));
    if (kind == TERM_ADD && term_is_constant(a))
        return term_of(algebra, kind, b, a);
    if (has_offset(b))
        return term_of(algebra, kind, term_of(algebra, kind, a, b->operands[0]), b->operands[1]);
    if (!has_offset(a))
        return NULL;
    return term_is_constant(b)
               ? term_of(algebra, kind, a->operands[0], term_of(algebra, kind, a->operands[1], b))
               : term_of(algebra, TERM_ADD, term_of(algebra, kind, a->operands[0], b),
                         a->operands[1]);
}

static const Term *without_offset(const Term *term) {
    return has_offset(term) ? term->operands[0] : term;
}

static const Term *simpler_comparison(Algebra *algebra, TermKind kind, const Term *a,
                                      const Term *b) {
    if (without_offset(a) == without_offset(b))
        return folded(algebra, kind, has_offset(a) ? &a->operands[1]->value : INT(0),
                      has_offset(b) ? &b->operands[1]->value : INT(0));
    if (!term_is_constant(a) || b->kind != TERM_IF || !term_is_constant(b->operands[1]) ||
        !term_is_constant(b->operands[2]))
        return NULL;
    const Term *then = term_of(algebra, kind, a, b->operands[1]);
    return then == term_of(algebra, kind, a, b->operands[2]) ? then
           : term_is(then, 1)                                ? b->operands[0]
                                                             : term_not(algebra, b->operands[0]);
}

static const Term *simpler(Algebra *algebra, TermKind kind, const Term *a, const Term *b) {
    if (kind == TERM_NOT)
        return term_is_constant(a)   ? term_truth(algebra, !a->value)
               : a->kind == TERM_NOT ? a->operands[0]
                                     : NULL;
    if (kind == TERM_AND)
        return a == b || term_is(a, 0) || term_is(b, 1) ? a
               : term_is(b, 0) || term_is(a, 1)         ? b
                                                        : NULL;
    if (term_is_constant(a) && term_is_constant(b))
        return folded(algebra, kind, &a->value, &b->value);
    if (kind == TERM_ADD || kind == TERM_SUBTRACT)
        return simpler_sum(algebra, kind, a, b);
    if (kind == TERM_MULTIPLY && term_is_constant(b))
        return term_of(algebra, kind, b, a);
    if (kind == TERM_MULTIPLY && (term_is(a, 0) || term_is(a, 1)))
        return term_is(a, 0) ? a : b;
    if (kind == TERM_DIVIDE && term_is(b, 1))
        return a;
    return kind == TERM_EQUAL || kind == TERM_AT_MOST ? simpler_comparison(algebra, kind, a, b)
                                                      : NULL;
}

const Term *term_of(Algebra *algebra, TermKind kind, const Term *a, const Term *b) {
    const Term *known = simpler(algebra, kind, a, b);
    return known ? known : store(algebra, (Term){kind, .operands = {a, b}});
}

const Term *term_if(Algebra *algebra, const Term *condition, const Term *then,
                    const Term *otherwise) {
    if (term_is_constant(condition) || then == otherwise)
        return term_is(condition, 0) ? otherwise : then;
    if (condition->kind == TERM_NOT)
        return term_if(algebra, condition->operands[0], otherwise, then);
    return store(algebra, (Term){TERM_IF, .operands = {condition, then, otherwise}});
}

const Term *term_like(Algebra *algebra, const Term *model,
                      const Term *const operands[TERM_OPERANDS]) {
    if (model->kind == TERM_IF)
        return term_if(algebra, operands[0], operands[1], operands[2]);
    if (model->kind != TERM_UNKNOWN)
        return term_of(algebra, model->kind, operands[0], operands[1]);
    Term unknown = {TERM_UNKNOWN, .operands = {operands[0], operands[1], operands[2]}};
    memcpy(unknown.name, model->name, sizeof unknown.name);
    return store(algebra, unknown);
}

static void count_uses(const Term *term, uint32_t *uses) {
    const bool is_new = uses[term->number]++ == 0;
    for (size_t i = 0; is_new && i < TERM_OPERANDS && term->operands[i]; i++)
        count_uses(term->operands[i], uses);
}

uint32_t *term_uses(const Term *root) {
    uint32_t *uses = mem_alloc(root->number + 1, sizeof *uses);
    count_uses(root, uses);
    return uses;
}

bool term_has(const Term *root, const Term *part) {
    uint32_t *uses = term_uses(root);
    const bool has = part->number <= root->number && uses[part->number] > 0;
    mem_free(uses);
    return has;
}

static const Term *replaced(Algebra *algebra, const Term *term, const Term **done) {
    if (!term || !term->operands[0] || done[term->number])
        return term && done[term->number] ? done[term->number] : term;
    const Term *operands[TERM_OPERANDS];
    for (size_t i = 0; i < TERM_OPERANDS; i++)
        operands[i] = replaced(algebra, term->operands[i], done);
    return done[term->number] = term_like(algebra, term, operands);
}

const Term *term_replace(Algebra *algebra, const Term *term, const Term *was, const Term *now) {
    if (was->number > term->number)
        return term;
    const Term **done = mem_alloc(term->number + 1, sizeof *done);
    done[was->number] = now;
    const Term *result = replaced(algebra, term, done);
    mem_free(done);
    return result;
}
