/* A verdict in words, and a proof as a script for another solver. */
#include "compiler/syntax/unparse.h"
#include "theory/prove/cases.h"
#include "theory/prove/paper.h"

static void quote_claim(Paper *paper, const Claim *claim, const char *before_for) {
    SCOPED(Buffer) text = {0};
    expression_write(claim->question.columns, &text);
    paper_quote(paper, buffer_string(&text), true);
    paper_say(paper, before_for, NULL);
    text.count = 0;
    NODE_EACH (binding, claim->question.bindings) {
        buffer_text(&text, binding == claim->question.bindings ? "for " : ", ");
        binding_write(binding, &text);
    }
    for (size_t i = 0; i < COUNT_OF(claim->question.filters); i++) {
        if (claim->question.filters[i]) {
            buffer_text(&text, " where ");
            expression_write(claim->question.filters[i], &text);
        }
    }
    paper_quote(paper, buffer_string(&text), true);
}

static void write_reason(Paper *paper, const Fault *reason) {
    SCOPED(Buffer) text = {0};
    buffer_visible_text(&text, reason->message);
    if (reason->span.source) {
        buffer_printf(&text, "\n  line %u: ", (unsigned)span_line(reason->span));
        span_quote_visibly(reason->span, &text);
    }
    buffer_char(&text, '\n');
    paper_quote(paper, buffer_string(&text), false);
}

/* Such as `n = 7, t = 2`. */
static void write_point(Paper *paper, const Point *point) {
    Algebra *algebra = &paper->prover->algebra;
    for (size_t i = 0; i < paper->claim->variables.count; i++)
        paper_say(paper, i ? ", $" : "$",
                  TERMS(term_equal(algebra, variable_unknown(algebra, i), point->values[i])));
}

/* Such as `n - 1 for n`. */
static void write_instance(Paper *paper, const Premise *premise) {
    Algebra *algebra = &paper->prover->algebra;
    const Variables *variables =
        premise->lemma ? &premise->lemma->claim.variables : &paper->claim->variables;
    const char *words = "with $ for ";
    for (size_t i = 0; i < variables->count; i++) {
        if (!premise->lemma && premise->point.values[i] == variable_unknown(algebra, i))
            continue;
        paper_say(paper, words, TERMS(term_simplify(algebra, premise->point.values[i])));
        paper_quote(paper, variables->items[i]->symbol->name, true);
        words = " and $ for ";
    }
}

/* Such as `n up to 8`, for the first so many values of each open range. */
static void write_first_rows(Paper *paper, const Lemma *lemma, Small rows) {
    Algebra *algebra = &paper->prover->algebra;
    const Judgement *judgement = &lemma->judgement;
    const char *before = "";
    for (size_t i = 0; i < lemma->claim.variables.count; i++) {
        const Term *first = judgement->firsts.values[i], *unknown = variable_unknown(algebra, i);
        if (!node_is_open_range(lemma->claim.variables.items[i]->value))
            continue;
        paper_say(paper, before, NULL);
        if (first)
            paper_say(paper, "$ up to $",
                      TERMS(unknown,
                            term_of(algebra, TERM_ADD, first,
                                    term_times(algebra, rows - 1, judgement->strides.values[i]))));
        else
            paper_say(paper, "the first $ values of $", TERMS(term_small(algebra, rows), unknown));
        before = " and ";
    }
}

static void write_premises(Paper *paper, const Step *step, const Lemma *lemma) {
    const char *before = NULL;
    VEC_EACH (const Premise, premise, step->premises) {
        if (premise->is_spare || premise->lemma != lemma)
            continue;
        if (!before && lemma) {
            paper_say(paper, "Lemma used: ", NULL);
            quote_claim(paper, &lemma->claim, " ");
        }
        paper_say(paper,
                  before  ? before
                  : lemma ? "; "
                          : "Hypothesis: the claim holds in every earlier row. It is used ",
                  NULL);
        write_instance(paper, premise);
        before = "; and ";
    }
    paper_say(paper, before ? ".\n" : "", NULL);
}

static void write_conditions(Paper *paper, const Case *c) {
    Algebra *algebra = &paper->prover->algebra;
    const Term *all = term_truth(algebra, true), *remark = c->remark;
    for (size_t i = 0; i < c->splits; i++)
        if (c->unknowns[i]->name[0] != 'j')
            all = term_and(
                algebra, all,
                term_equal(algebra, c->unknowns[i], case_apply(c, algebra, c->unknowns[i])));
    for (size_t i = 0; i < c->count; i++) {
        all = term_and(algebra, all, case_apply(c, algebra, c->conditions[i]));
        remark =
            remark && case_apply(c, algebra, remark) == case_apply(c, algebra, c->conditions[i])
                ? NULL
                : remark;
    }
    paper_say(paper, term_is(all, 1) ? "" : "  Case $.", &all);
    if (remark)
        paper_say(paper, "  Here $.",
                  TERMS(term_equal(algebra, case_apply(c, algebra, remark->operands[0]),
                                   case_apply(c, algebra, remark->operands[1]))));
    paper_say(paper, remark || !term_is(all, 1) ? "\n" : "", NULL);
}

static void write_chain(Paper *paper, const Chain *chain) {
    static const char *const reasons[] = {[BY_INVERSE] = "as {W} is the inverse of {O}",
                                          [BY_LEMMA] = "by the lemma",
                                          [BY_HYPOTHESIS] = "by the hypothesis",
                                          [BY_RECURRENCE] = "by the recurrence",
                                          [BY_LAP] = "by a lap",
                                          [BY_WALK] = "as it takes the same steps that far",
                                          [BY_DEFINITION] = "by definition"};
    for (size_t i = 1; i < chain->count; i++)
        paper_row(paper, i == 1 ? chain->terms[0] : NULL, chain->terms[i],
                  reasons[chain->grounds[i]], NULL);
}

static void write_case(Paper *paper, const Argument *argument, const Case *c) {
    Algebra *algebra = &paper->prover->algebra;
    const Chain *left = &c->sides[0], *right = &c->sides[1];
    const Term *end = left->terms[left->count - 1],
               *other = right->count ? right->terms[right->count - 1] : NULL;
    write_conditions(paper, c);
    if (c->is_impossible) {
        paper_say(paper, "    The steps of the other cases show that this one cannot arise.\n",
                  NULL);
        return;
    }
    write_chain(paper, left);
    write_chain(paper, right);
    if (other && other != end)
        paper_row(paper, left->count > 1 && right->count == 1 ? NULL : end, other, "in this case",
                  NULL);
    paper_end_display(paper);
    const Term *goal =
        term_simplify(algebra, term_replace(algebra, case_apply(c, algebra, argument->goal),
                                            left->terms[0], end));
    if (!other)
        paper_say(paper,
                  term_is_constant(goal) ? "    The claim then holds.\n"
                                         : "    The claim is then that $, which follows.\n",
                  &goal);
}

/* The first unknown of the goal that comes from a run or a function, or else the goal. */
static const Term *find_subject(const Algebra *algebra, const Term *goal) {
    FREED uint32_t *uses = term_uses(goal);
    for (uint32_t i = 0; i < goal->number; i++)
        if (uses[i] && algebra->terms.items[i]->kind == TERM_UNKNOWN &&
            algebra->terms.items[i]->operands[0])
            return algebra->terms.items[i];
    return goal;
}

/* To show when someone leaves is to show who leaves then. */
static void turn_round(Argument *argument, Equation *equations, Algebra *algebra) {
    const Term *when = argument->sides[0], *claimed = argument->sides[1];
    for (Equation *inverse = equations; inverse && inverse < equations + argument->count;
         inverse++) {
        if (inverse->ground != BY_INVERSE || strcmp(inverse->unknown->name, "order") != 0 ||
            inverse->unknown->operands[1] != when || term_has(claimed, when))
            continue;
        for (Equation *e = equations; e < equations + argument->count; e++) {
            e->unknown = e->unknown ? term_replace(algebra, e->unknown, when, claimed) : NULL;
            e->value = term_replace(algebra, e->value, when, claimed);
        }
        argument->goal = term_equal(algebra, argument->sides[0] = inverse->unknown,
                                    argument->sides[1] = inverse->value);
        inverse->condition = term_truth(algebra, false);
        return;
    }
}

static void write_course(Paper *paper, const char *course) {
    SCOPED(Buffer) words = {0};
    buffer_text(&words, "  Apply the recurrence");
    for (const char *move = course; course[1] && *move;
         move += strspn(move, *move == 'L' ? "L" : "p"))
        buffer_printf(&words, *move == 'L' ? "%s a lap" : "%s up to %zu passes",
                      move == course ? " for" : ", then for", strspn(move, "p"));
    buffer_text(&words, ", and then what is assumed above.\n  The cases are too many to list. Z3 "
                        "has checked them all, and the certificate lets another solver do so.\n");
    paper_say(paper, buffer_string(&words), NULL);
}

static void write_step(Paper *paper, const Lemma *lemma) {
    Algebra *algebra = &paper->prover->algebra;
    const Step *step = &lemma->judgement.step;
    FREED VEC(Equation) equations = {0};
    for (size_t i = 0; i < step->assumed.equations.count; i++) {
        const Equation *equation = &step->assumed.equations.items[i];
        bool is_spare = false;
        VEC_EACH (const Premise, premise, step->premises)
            is_spare |=
                premise->is_spare && premise->first_equation <= i && i < premise->end_equation;
        if (!is_spare)
            VEC_PUSH(equations, *equation);
        if (!is_spare && !equation->unknown && equation->ground != BY_WALK)
            paper_say(paper, "So $.\n", TERMS(term_simplify(algebra, equation->value)));
    }
    const Judgement range = {.firsts = lemma->judgement.firsts,
                             .strides = lemma->judgement.strides,
                             .step.fails = step->counts};
    Argument argument = {step_fails(&range, algebra, &lemma->claim, lemma->judgement.base),
                         step->goal,
                         {step->sides[0], step->sides[1]},
                         equations.items,
                         equations.count,
                         step->facts};
    if (step->goal->kind != TERM_EQUAL || !step->sides[0] || step->sides[0]->kind == TERM_IF ||
        step->sides[0]->kind == TERM_MODULO) {
        argument.sides[0] = find_subject(algebra, step->goal);
        argument.sides[1] = NULL;
        paper_say(paper, "Step: in every later row, it is to be shown that $.\n",
                  TERMS(term_simplify(algebra, step->goal)));
    } else {
        turn_round(&argument, equations.items, algebra);
        paper_say(paper, "Step: in every later row, it is to be shown that $.\n",
                  TERMS(term_equal(algebra, term_simplify(algebra, argument.sides[0]),
                                   term_simplify(algebra, argument.sides[1]))));
    }
    FREED Cases cases = {0};
    const bool is_listed = !step->is_long && cases_find(&cases, paper->prover, &argument);
    for (size_t i = 0; is_listed && i < cases.count; i++)
        write_case(paper, &argument, &cases.items[i]);
    if (!is_listed)
        write_course(paper, step->course);
}

static void write_facts(Paper *paper, unsigned facts) {
    static const struct {
        Facts fact;
        const char *words;
    } texts[] = {
        {FACT_LOGARITHM, "If {l} is the logarithm of {x} to the base {b}, rounded down, then {b^l} "
                         "is at most {x}, and {b} times it is more.\n"},
        {FACT_STEP, "Each power of {b} is {b} times the one before.\n"},
        {FACT_GROWTH, "A power is greater than its exponent.\n"},
        {FACT_RESIDUE,
         "{b^l} leaves {1} on division by {b - 1}, and {(-1)^l} on division by {b + 1}.\n"},
        {FACT_MULTIPLE, "A power of {b} is {1}, {b}, {b^2} or a multiple of {b^3}.\n"},
        {FACT_WRAPS, "Adding to a number adds the same to its remainder, round the circle.\n"},
    };
    paper_say(paper, facts ? "Facts used:\n" : "", NULL);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        paper_say(paper, facts & texts[i].fact ? "    " : "", NULL);
        paper_say(paper, facts & texts[i].fact ? texts[i].words : "", NULL);
    }
}

static bool is_first_use(const Step *step, const Premise *premise) {
    bool is_first = premise->lemma && !premise->is_spare;
    for (const Premise *earlier = step->premises.items; earlier < premise; earlier++)
        is_first &= earlier->lemma != premise->lemma || earlier->is_spare;
    return is_first;
}

static void write_proof(Paper *paper, const Lemma *lemma, const char *verdict) {
    const Judgement *judgement = &lemma->judgement;
    const Step *step = &judgement->step;
    bool inducts = false, leans = false;
    VEC_EACH (const Premise, premise, step->premises)
        *(premise->lemma ? &leans : &inducts) |= !premise->is_spare;
    paper_say(paper, verdict, NULL);
    paper_say(paper, inducts ? "by strong induction" : "directly", NULL);
    paper_say(paper, leans ? ", with the earlier claims as lemmas.\n\n" : ".\n\n", NULL);
    if (judgement->recurrence.step.holds)
        recurrence_write(paper, judgement);
    paper_say(paper, "Base: the rule was run for ", NULL);
    write_first_rows(paper, lemma, judgement->base);
    paper_say(paper, ".\n", NULL);
    if (step->is_long)
        paper_say(paper,
                  "Hypothesis: the claim holds in every earlier row. It is used for as many people "
                  "as the last lap leaves, and each pass after it.\n",
                  NULL);
    else
        write_premises(paper, step, NULL);
    VEC_EACH (const Premise, premise, step->premises)
        if (is_first_use(step, premise))
            write_premises(paper, step, premise->lemma);
    write_step(paper, lemma);
    write_facts(paper, step->facts);
}

static void certify(const Paper *paper, const Term *fails, unsigned facts, Buffer *certificate) {
    if (!certificate)
        return;
    buffer_text(certificate, certificate->count ? "(reset)\n" : "");
    buffer_text(certificate,
                "; True only if the step fails in some row, or the recurrence at some m.\n");
    smt_write(&paper->prover->algebra, fails, facts, certificate);
}

/* Writes out the lemmas that a proof uses and that have not been told. It returns a term that is
 * true only where a step of those proofs or of this one fails, or a recurrence. Each case of a long
 * step has a script of its own instead. */
static const Term *prepare(Paper *paper, Lemma *lemma, unsigned *facts, Buffer *certificate) {
    Algebra *algebra = &paper->prover->algebra;
    Judgement *judgement = &lemma->judgement;
    const Recurrence *r = &judgement->recurrence;
    judgement_trim(judgement, paper->prover, &lemma->claim);
    lemma->is_told = true;
    SCOPED(Buffer) script = {0};
    *facts |= judgement->step.facts |
              (r->step.holds ? smt_write(algebra, r->step.holds, FACTS_PLAIN, &script) : 0U);
    const Term *fails = term_truth(algebra, false);
    for (Small remainder = 0; remainder < judgement->step.modulus; remainder++) {
        const Term *own =
            step_case_fails(judgement, algebra, &lemma->claim, judgement->base, remainder);
        if (judgement->step.is_long)
            certify(paper, own, judgement->step.facts, certificate);
        else
            fails = term_or(algebra, fails, own);
    }
    fails = r->step.holds ? term_or(algebra, fails, recurrence_fails(r, algebra)) : fails;
    fails = strchr(judgement->step.course, 'L') ? term_or(algebra, fails, r->lap.fails) : fails;
    VEC_EACH (const Premise, premise, judgement->step.premises) {
        if (!is_first_use(&judgement->step, premise) || premise->lemma->is_told)
            continue;
        fails = term_or(algebra, fails, prepare(paper, premise->lemma, facts, certificate));
        paper->claim = &premise->lemma->claim;
        paper_say(paper, "Lemma: ", NULL);
        quote_claim(paper, paper->claim, "\n  ");
        write_proof(paper, premise->lemma, "\nThis is shown ");
        paper_say(paper, paper->is_latex ? "\n\n" : "\n", NULL);
    }
    return fails;
}

static void write_refutation(Paper *paper, Judgement *judgement) {
    paper_say(paper, "\nfalse at ", NULL);
    write_point(paper, &judgement->refuted_at);
    paper_say(paper, ", as running the rule confirms. ", NULL);
    paper_say(paper,
              judgement->may_be_smaller ? "There may be a smaller such value.\n"
                                        : "That is the least such value.\n",
              NULL);
    paper_quote(paper, buffer_string(&judgement->sides), false);
    paper_say(paper, judgement->sides.count ? ".\n" : "", NULL);
    if (judgement->reason.status != STATUS_DONE) {
        paper_say(paper, "That row is an error: ", NULL);
        write_reason(paper, &judgement->reason);
    }
}

static void write_doubt(Paper *paper, const Lemma *lemma) {
    const Judgement *judgement = &lemma->judgement;
    paper_say(paper, "\nunknown. ", NULL);
    if (judgement->tested > 0) {
        paper_say(paper, "It holds for ", NULL);
        write_first_rows(paper, lemma, judgement->tested);
        paper_say(paper, ".\n", NULL);
    }
    paper_say(paper, "In the way: ", NULL);
    write_reason(paper, &judgement->reason);
    if (judgement->too_far.values[0]) {
        paper_say(paper, "The step may fail at ", NULL);
        write_point(paper, &judgement->too_far);
        paper_say(paper, ", which is too far out to run in the time.\n", NULL);
    }
}

void verdict_write(Paper *paper, Lemma *lemma, Buffer *certificate) {
    const Status status = lemma->judgement.status;
    unsigned facts = 0;
    const Term *fails = status == STATUS_DONE ? prepare(paper, lemma, &facts, certificate) : NULL;
    paper->claim = &lemma->claim;
    paper_say(paper, "Claim: ", NULL);
    quote_claim(paper, paper->claim, "\n  ");
    if (status == STATUS_FAILED) {
        write_refutation(paper, &lemma->judgement);
    } else if (status != STATUS_DONE) {
        write_doubt(paper, lemma);
    } else {
        write_proof(paper, lemma, "\nproved, ");
        paper_say(paper,
                  "Trusted: countout's reading of the rule, its runs of the base cases, and Z3's "
                  "arithmetic.\n",
                  NULL);
    }
    if (fails)
        certify(paper, fails, facts, certificate);
}
