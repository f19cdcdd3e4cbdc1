/* A verdict in words, and a proof as a script for another solver. */
#include "theory/prove/claim.h"

#include "compiler/syntax/unparse.h"

static void quote(const char *before, Span span, Buffer *out) {
    buffer_text(out, before);
    span_quote_visibly(span, out);
}

static void write_value(const char *before, const Term *number, Buffer *out) {
    buffer_text(out, before);
    int_write(out, &number->value);
}

static void write_claim(const Claim *claim, Buffer *out) {
    quote("Claim: ", claim->question.columns->span, out);
    NODE_EACH (binding, claim->question.bindings) {
        buffer_text(out, binding == claim->question.bindings ? "\n  for " : ", ");
        binding_write(binding, out);
    }
    for (size_t i = 0; i < COUNT_OF(claim->question.filters); i++)
        if (claim->question.filters[i])
            quote(" where ", claim->question.filters[i]->span, out);
    buffer_char(out, '\n');
}

static void write_reason(const Fault *reason, Buffer *out) {
    buffer_visible_text(out, reason->message);
    if (reason->span.source) {
        buffer_printf(out, "\n  line %u", (unsigned)span_line(reason->span));
        quote(": ", reason->span, out);
    }
    buffer_char(out, '\n');
}

static const Term *whole_query(const Judgement *judgement, Algebra *algebra) {
    const Recurrence *r = &judgement->recurrence;
    const Term *step =
        term_and(algebra, judgement->step,
                 term_less(algebra, judgement->last_base, term_unknown(algebra, "n", NULL, NULL)));
    return r->step.holds ? term_or(algebra, step,
                                   start_fails(algebra, r->step.holds, &r->step.from, r->last_base))
                         : step;
}

void judgement_certify(const Judgement *judgement, Prover *prover, Buffer *out) {
    buffer_text(out, "; True only if the step fails at some n, or the recurrence at some m.\n");
    smt_write(&prover->algebra, whole_query(judgement, &prover->algebra), false, out);
}

static void write_hypothesis(const Judgement *judgement, const char *name, Buffer *out) {
    if (judgement->used.count > 0)
        buffer_printf(
            out,
            strcmp(name, "n")
                ? "Hypothesis: the claim holds for every smaller %s, here called n. It is used at\n"
                : "Hypothesis: the claim holds for every smaller %s. It is used at\n",
            name);
    VEC_EACH (const Term *const, value, judgement->used) {
        buffer_text(out, "    ");
        term_write(*value, out);
        buffer_char(out, '\n');
    }
}

static void write_proof(const Judgement *judgement, Prover *prover, const Claim *claim,
                        Buffer *out) {
    const char *name = claim->open->symbol->name;
    SCOPED(Buffer) text = {0};
    buffer_printf(out, "proved, %s%s.\n\n",
                  judgement->used.count ? "by strong induction" : "directly",
                  judgement->leans ? ", with the earlier claims as lemmas" : "");
    if (judgement->recurrence.step.holds) {
        buffer_text(out, "Recurrence, from the text of the rule:\n");
        recurrence_write(prover, &judgement->recurrence, &text);
        for (const char *line = buffer_string(&text); *line; line = strchr(line, '\n') + 1)
            buffer_printf(out, "    %.*s\n", (int)strcspn(line, "\n"), line);
    }
    if (judgement->reads & ASPECT_LAST_OUT)
        buffer_text(out, "The position of the last to leave goes back through was(m, x) as a "
                         "survivor's does.\n");
    if (judgement->reads & ASPECT_ROUND)
        buffer_printf(out,
                      "From m people the loop makes %" PRI_SMALL " more %s than from left(m).\n",
                      judgement->recurrence.step.passes,
                      judgement->recurrence.step.passes == 1 ? "pass" : "passes");
    buffer_printf(out, "Base: the rule was run for %s", name);
    write_value(" = ", claim->first, out);
    write_value("..", judgement->last_base, out);
    buffer_text(out, ".\n");
    write_hypothesis(judgement, name, out);
    buffer_printf(out, "Step: for %s", name);
    write_value(" > ", judgement->last_base, out);
    if (judgement->unfolded == 1)
        buffer_text(out, ", unfold the recurrence once.\n");
    else
        buffer_printf(out, ", unfold the recurrence up to %zu times.\n", judgement->unfolded);
    if (judgement->recurrence.step.holds)
        recurrence_write_cases(prover, &judgement->recurrence, out);
    buffer_text(out, "Each `if`, `min` and `max` of the claim splits a case further. In each, the "
                     "claim follows by\nlinear arithmetic.\n");
    if (smt_write(&prover->algebra, whole_query(judgement, &prover->algebra), false, &text))
        buffer_text(out, "Facts about p = b^l: l = ilog(x, b) gives p <= x < b p. A power whose "
                         "exponent is higher by 1,\n"
                         "by 2 or by more is b p, b^2 p or at least b^3 p. p > l, and p is 1, b, "
                         "b^2 or a multiple of b^3.\n"
                         "p = 1 mod (b - 1), and p = (-1)^l mod (b + 1).\n");
    buffer_text(out, "Trusted: countout's reading of the rule, its runs of the base cases, and "
                     "Z3's arithmetic.\n");
}

void judgement_write(const Judgement *judgement, Prover *prover, const Claim *claim, Buffer *out) {
    const char *name = claim->open->symbol->name;
    write_claim(claim, out);
    if (judgement->status == STATUS_DONE) {
        write_proof(judgement, prover, claim, out);
    } else if (judgement->status == STATUS_FAILED) {
        buffer_printf(out, "false at %s", name);
        write_value(" = ", judgement->refuted_at, out);
        buffer_printf(out, ", as running the rule confirms. %s\n",
                      judgement->may_be_smaller ? "There may be a smaller such value."
                                                : "That is the least such value.");
        if (judgement->reason.status != STATUS_DONE) {
            buffer_text(out, "That row is an error: ");
            write_reason(&judgement->reason, out);
        }
    } else {
        buffer_text(out, "unknown. ");
        if (judgement->tested_to) {
            buffer_printf(out, "It holds for %s up to ", name);
            write_value("", judgement->tested_to, out);
            buffer_text(out, ".\n");
        }
        buffer_text(out, "In the way: ");
        write_reason(&judgement->reason, out);
        if (judgement->too_far) {
            buffer_printf(out, "The step may fail at %s", name);
            write_value(" = ", judgement->too_far, out);
            buffer_text(out, ", which is too far out to run in the time.\n");
        }
    }
}
