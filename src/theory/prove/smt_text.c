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

static void write_term(const Term *term, Interner *declared, Buffer *head, Buffer *body) {
    const size_t known = declared->starts.count;
    if (term->kind == TERM_UNKNOWN &&
        interner_add(declared, term->name, strlen(term->name)) == known)
        buffer_printf(head, "(declare-fun %s (%s) Int)\n", term->name,
                      term->operands[1]   ? "Int Int"
                      : term->operands[0] ? "Int"
                                          : "");
    if (!term->operands[0])
        return;
    /* With `define-fun` in place of an equation, Z3 can take a hundred times as long. */
    buffer_printf(body, "(declare-const t%" PRIu32 " %s) (assert (= t%" PRIu32 " ", term->number,
                  term->kind > TERM_TRUTH ? "Bool" : "Int", term->number);
    if (term->kind == TERM_UNKNOWN)
        buffer_printf(body, "(%s ", term->name);
    const char *form = term->kind != TERM_UNKNOWN ? form_of(term)
                       : term->operands[1]        ? "$0 $1)"
                                                  : "$0)";
    write_form(body, form, term->operands);
    buffer_text(body, "))\n");
    if (strncmp(form, "(wrap", strlen("(wrap")) == 0)
        write_form(body, "(assert (=> (< 0 $1) (and (<= 0 (wrap $0 $1)) (< (wrap $0 $1) $1))))\n",
                   term->operands);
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

static void write_power_facts(const Power *power, Buffer *out) {
    const int64_t b = power->base->value;
    SCOPED(Buffer) form = {0};
    buffer_printf(&form,
                  "(assert (let ((p (power $0 $1))) (=> (<= 0 $1) (and (< $1 p)\n"
                  "  (= (mod p %" PRId64 ") %d) (= (mod p %" PRId64
                  ") (ite (= (mod $1 2) 0) 1 $0))\n"
                  "  (ite (= $1 0) (= p 1) (ite (= $1 1) (= p $0) (ite (= $1 2) (= p %" PRId64
                  ") (= (mod p %" PRId64 ") 0))))))))\n",
                  b - 1, b > 2, b + 1, b * b, b * b * b);
    write_form(out, buffer_string(&form), (const Term *const[]){power->base, power->exponent});
}

/* The script is linear, but SMT-LIB has `div` and `mod` only in its logics that are not. */
bool smt_write(const Algebra *algebra, const Term *term, bool pinned, Buffer *out) {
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
    for (uint32_t i = 0; i <= term->number; i++) {
        const Term *part = algebra->terms.items[i];
        if (uses[i] == 0)
            continue;
        write_term(part, &declared, out, &body);
        if (part->kind == TERM_POWER && part->operands[1]->kind == TERM_ILOG &&
            part->operands[1]->operands[0] == part->operands[0])
            continue;
        if (part->kind == TERM_POWER || part->kind == TERM_ILOG)
            VEC_PUSH(powers, (Power){part->operands[0],
                                     part->kind == TERM_ILOG ? part : part->operands[1]});
        if (part->kind == TERM_ILOG)
            write_form(&body,
                       "(assert (=> (<= 1 $1) (and (<= 0 $2) (<= (power $0 $2) $1) (< $1 (* $0 "
                       "(power $0 $2))))))\n",
                       (const Term *const[]){part->operands[0], part->operands[1], part});
    }
    buffer_add(out, body.items, body.count);
    VEC_EACH (const Power, power, powers) {
        write_power_facts(power, out);
        if (pinned)
            write_pins(power, out);
        VEC_EACH (const Power, other, powers)
            if (other != power && other->base == power->base)
                write_form(out,
                           "(assert (=> (and (<= 0 $1) (< $1 $2)) (ite (= $2 (+ $1 1)) (= (power "
                           "$0 $2) (* $0 (power $0 $1)))\n"
                           "  (ite (= $2 (+ $1 2)) (= (power $0 $2) (* $0 (* $0 (power $0 $1))))\n"
                           "    (>= (power $0 $2) (* $0 (* $0 (* $0 (power $0 $1)))))))))\n",
                           (const Term *const[]){power->base, power->exponent, other->exponent});
    }
    write_form(out, "(assert $0)\n(check-sat)\n", &term);
    const bool has_powers = powers.count > 0;
    mem_free(uses);
    return has_powers;
}
