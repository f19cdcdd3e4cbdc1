/* Terms as SMT-LIB, with the facts about powers. No text of the user's goes into it. */
#include "theory/prove/smt.h"

#include <inttypes.h>

enum { PINNED_BITS = 128 };

/* In `form`, $0, $1 and $2 stand for the terms. */
static void write_form(Buffer *out, const char *form, const Term *const *terms) {
    for (; *form; form++) {
        const Term *term = *form == '$' ? terms[*++form - '0'] : NULL;
        if (!term) {
            buffer_char(out, *form);
        } else if (term->kind == TERM_TRUTH) {
            buffer_text(out, term->value ? "true" : "false");
        } else if (term->kind == TERM_UNKNOWN && !term->operands[0]) {
            buffer_text(out, term->name);
        } else if (term->kind != TERM_NUMBER) {
            buffer_printf(out, "t%" PRIu32, term->number);
        } else {
            SCOPED(Int) size = 0;
            fmpz_abs(&size, &term->value);
            buffer_text(out, fmpz_sgn(&term->value) < 0 ? "(- " : "");
            int_write(out, &size);
            buffer_text(out, fmpz_sgn(&term->value) < 0 ? ")" : "");
        }
    }
}

static const char *form_of(const Term *term) {
    static const char *const forms[] = {
        [TERM_ADD] = "(+ $0 $1)",      [TERM_SUBTRACT] = "(- $0 $1)",
        [TERM_MULTIPLY] = "(* $0 $1)", [TERM_DIVIDE] = "(div $0 $1)",
        [TERM_MODULO] = "(mod $0 $1)", [TERM_POWER] = "(power $0 $1)",
        [TERM_ILOG] = "(ilog $0 $1)",  [TERM_IF] = "(ite $0 $1 $2)",
        [TERM_AT_MOST] = "(<= $0 $1)", [TERM_EQUAL] = "(= $0 $1)",
        [TERM_NOT] = "(not $0)",       [TERM_AND] = "(and $0 $1)"};
    const Term *b = term->operands[1];
    if (term->kind == TERM_MULTIPLY && !term_is_constant(term->operands[0]))
        return "(times $0 $1)";
    if ((term->kind != TERM_DIVIDE && term->kind != TERM_MODULO) || fmpz_sgn(&b->value) > 0)
        return forms[term->kind];
    return term->kind == TERM_DIVIDE ? "(quotient $0 $1)" : "(wrap $0 $1)";
}

/* A product or a quotient is linear for each value of an operand that has few. */
static void write_few_values(const Term *term, Buffer *out) {
    const bool is_product = term->kind == TERM_MULTIPLY;
    Small least = 0, most = 0;
    size_t few = 1;
    if (!term_has_few_values(term->operands[few], &least, &most) &&
        !(is_product && term_has_few_values(term->operands[few = 0], &least, &most)))
        return;
    for (Small value = is_product || least > 0 ? least : 1; value <= most; value++)
        write_form(out,
                   is_product                  ? "(assert (=> (= $1 $3) (= $2 (* $3 $0))))\n"
                   : term->kind == TERM_DIVIDE ? "(assert (=> (= $1 $3) (= $2 (div $0 $3))))\n"
                                               : "(assert (=> (= $1 $3) (= $2 (mod $0 $3))))\n",
                   (const Term *const[]){term->operands[!few], term->operands[few], term,
                                         &(Term){TERM_NUMBER, .value = value}});
}

static bool is_wrap(const Term *term) {
    return term->kind == TERM_MODULO && fmpz_sgn(&term->operands[1]->value) <= 0;
}

static void write_term(const Term *term, Interner *declared, Buffer *head, Buffer *body) {
    const size_t known = declared->starts.count,
                 arity = (size_t) !!term->operands[0] + !!term->operands[1] + !!term->operands[2];
    if (term->kind == TERM_UNKNOWN &&
        interner_add(declared, term->name, strlen(term->name)) == known)
        buffer_printf(head, "(declare-fun %s (%.*s) Int)\n", term->name,
                      arity ? 4 * (int)arity - 1 : 0, "Int Int Int");
    if (arity == 0)
        return;
    /* With `define-fun` in place of an equation, Z3 can take a hundred times as long. */
    buffer_printf(body, "(declare-const t%" PRIu32 " %s) (assert (= t%" PRIu32 " ", term->number,
                  term->kind > TERM_TRUTH ? "Bool" : "Int", term->number);
    if (term->kind == TERM_UNKNOWN)
        buffer_printf(body, "(%s ", term->name);
    write_form(body,
               term->kind != TERM_UNKNOWN
                   ? form_of(term)
                   : (const char *const[]){"$0)", "$0 $1)", "$0 $1 $2)"}[arity - 1],
               term->operands);
    buffer_text(body, "))\n");
    if (is_wrap(term))
        write_form(body, "(assert (=> (< 0 $1) (and (<= 0 (wrap $0 $1)) (< (wrap $0 $1) $1))))\n",
                   term->operands);
    if (term->kind >= TERM_MULTIPLY && term->kind <= TERM_MODULO &&
        !term_is_constant(term->operands[term->kind != TERM_MULTIPLY]))
        write_few_values(term, body);
}

/* If two numbers are at most b apart, so are their remainders by b, round the circle. */
static void write_wraps(const Term *const *wraps, size_t count, Buffer *out) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            write_form(out,
                       "(assert (=> (and (= $1 $3) (< 0 $1) (<= (- $1) (- $0 $2) $1))\n"
                       "  (= (wrap $0 $1) (wrap (+ (wrap $2 $1) (- $0 $2)) $1))))\n",
                       (const Term *const[]){wraps[i]->operands[0], wraps[i]->operands[1],
                                             wraps[j]->operands[0], wraps[j]->operands[1]});
}

typedef struct {
    const Term *base, *exponent;
} Power;

static void write_pins(const Power *power, Buffer *out) {
    const Term *const terms[] = {power->base, power->exponent};
    SCOPED(Int) value = 1;
    int exponent = 0;
    for (; fmpz_bits(&value) <= PINNED_BITS; exponent++) {
        write_form(out, "(assert (=> (= $1 ", terms);
        buffer_printf(out, "%d) (= ", exponent);
        write_form(out, "(power $0 $1) ", terms);
        int_write(out, &value);
        buffer_text(out, ")))\n");
        int_mul(&value, &value, &power->base->value);
    }
    buffer_printf(out, "(assert (=> (<= %d ", exponent);
    write_form(out, "$1) (>= (power $0 $1) ", terms);
    int_write(out, &value);
    buffer_text(out, ")))\n");
}

static void write_power_facts(const Power *power, unsigned facts, Buffer *out) {
    const int64_t b = power->base->value;
    SCOPED(Buffer) form = {0};
    buffer_text(&form, "(assert (let ((p (power $0 $1))) (=> (<= 0 $1) (and true (< 0 p)");
    if (facts & FACT_GROWTH)
        buffer_text(&form, " (< $1 p)");
    if (facts & FACT_RESIDUE)
        buffer_printf(&form,
                      "\n  (= (mod p %" PRId64 ") %d) (= (mod p %" PRId64
                      ") (ite (= (mod $1 2) 0) 1 $0))",
                      b - 1, b > 2, b + 1);
    if (facts & FACT_MULTIPLE)
        buffer_printf(&form,
                      "\n  (ite (= $1 0) (= p 1) (ite (= $1 1) (= p $0) (ite (= $1 2) (= p %" PRId64
                      ") (= (mod p %" PRId64 ") 0))))",
                      b * b, b * b * b);
    buffer_text(&form, "))))\n");
    write_form(out, buffer_string(&form), (const Term *const[]){power->base, power->exponent});
    if (facts & FACT_VALUES)
        write_pins(power, out);
}

/* The script is linear, but SMT-LIB has `div` and `mod` only in its logics that are not. */
unsigned smt_write(const Algebra *algebra, const Term *term, unsigned facts, Buffer *out) {
    buffer_text(
        out,
        "(set-logic QF_UFNIA)\n"
        "(declare-fun power (Int Int) Int)\n(declare-fun ilog (Int Int) Int)\n(declare-fun times "
        "(Int Int) Int)\n"
        "(declare-fun quotient (Int Int) Int)\n(declare-fun remainder (Int Int) Int)\n"
        "(define-fun wrap ((a Int) (b Int)) Int\n"
        "  (ite (or (<= b 0) (< a (- b)) (>= a (* 3 b))) (remainder a b)\n"
        "    (ite (< a 0) (+ a b) (ite (< a b) a (ite (< a (* 2 b)) (- a b) (- a (* 2 b)))))))\n");
    uint32_t *uses = term_uses(term);
    SCOPED(Interner) declared = {0};
    SCOPED(Buffer) body = {0};
    FREED VEC(Power) powers = {0};
    FREED VEC(const Term *) wraps = {0};
    unsigned stated = 0;
    for (uint32_t i = 0; i <= term->number; i++) {
        const Term *part = algebra->terms.items[i];
        if (uses[i] == 0)
            continue;
        write_term(part, &declared, out, &body);
        if (is_wrap(part) && facts & FACT_WRAPS)
            VEC_PUSH(wraps, part);
        stated |= part->kind == TERM_ILOG ? FACT_LOGARITHM : 0;
        if (part->kind == TERM_POWER && part->operands[1]->kind == TERM_ILOG &&
            part->operands[1]->operands[0] == part->operands[0])
            continue;
        if (part->kind == TERM_POWER || part->kind == TERM_ILOG)
            VEC_PUSH(powers, (Power){part->operands[0],
                                     part->kind == TERM_ILOG ? part : part->operands[1]});
        if (part->kind == TERM_ILOG && facts & FACT_LOGARITHM)
            write_form(&body,
                       "(assert (=> (<= 1 $1) (and (<= 0 $2) (<= (power $0 $2) $1) (< $1 (* $0 "
                       "(power $0 $2))))))\n",
                       (const Term *const[]){part->operands[0], part->operands[1], part});
    }
    buffer_add(out, body.items, body.count);
    write_wraps(wraps.items, wraps.count, out);
    stated |= (powers.count > 0 ? FACT_GROWTH | FACT_RESIDUE | FACT_MULTIPLE : 0U) |
              (powers.count > 1 ? FACT_STEP : 0U) | (wraps.count > 1 ? FACT_WRAPS : 0U);
    VEC_EACH (const Power, power, powers) {
        write_power_facts(power, facts, out);
        VEC_EACH (const Power, other, powers)
            if (other != power && other->base == power->base && facts & FACT_STEP)
                write_form(out,
                           "(assert (=> (and (<= 0 $1) (< $1 $2)) (ite (= $2 (+ $1 1)) (= (power "
                           "$0 $2) (* $0 (power $0 $1)))\n"
                           "  (ite (= $2 (+ $1 2)) (= (power $0 $2) (* $0 (* $0 (power $0 $1))))\n"
                           "    (>= (power $0 $2) (* $0 (* $0 (* $0 (power $0 $1)))))))))\n",
                           (const Term *const[]){power->base, power->exponent, other->exponent});
    }
    write_form(out, "(assert $0)\n(check-sat)\n", &term);
    mem_free(uses);
    return stated & facts;
}
