/* A recurrence in the usual notation, with a row for each case. */
#include "theory/prove/cases.h"
#include "theory/prove/paper.h"

/* Adds a display of an equation, for the starts and the indexes of which something is given. */
static void write_cases(Paper *paper, const Term *given, const Equation *equation) {
    Algebra *algebra = &paper->prover->algebra;
    const Term *always = term_truth(algebra, true);
    FREED Cases cases = {0};
    if (!cases_find(&cases, paper->prover,
                    &(Argument){term_and(algebra, given, equation->condition),
                                always,
                                {equation->value, equation->unknown},
                                .facts = FACTS_PLAIN})) {
        cases.count = 0;
        VEC_PUSH(cases, (Case){.sides = {{1, {term_simplify(algebra, equation->value)}},
                                         {1, {equation->unknown}}}});
    }
    VEC_EACH (const Case, c, cases) {
        const Term *condition = always;
        for (size_t i = 0; i < c->count; i++)
            condition = term_and(algebra, condition, case_apply(c, algebra, c->conditions[i]));
        paper_row(paper, c->sides[1].terms[0], c->sides[0].terms[0],
                  condition == always ? "" : "if $", &condition);
    }
    paper_end_display(paper);
}

/* The parts of a recurrence that a proof may use. */
typedef enum { TOPIC_SURVIVORS, TOPIC_ORDER, TOPIC_ROUNDS } Topic;

static void write_part(Paper *paper, const Recurrence *r, Topic part, const char *course) {
    Algebra *algebra = &paper->prover->algebra;
    Assumptions assumed = {term_truth(algebra, true)};
    Executor exec = {algebra, .assumed = &assumed};
    const Start *from = &r->step.from;
    const Term *t = leaving_time(algebra), *m = from->parts[START_PEOPLE],
               *given =
                   term_and(algebra, term_and(algebra, r->given, start_is_possible(algebra, from)),
                            term_between_1_and(algebra, t, m));

    const Term *unknown = part == TOPIC_SURVIVORS
                              ? recurrence_at(r, &exec, *from, course).entries[0]
                          : part == TOPIC_ORDER ? recurrence_order(r, &exec, *from, t, course)
                                                : recurrence_rounds(r, &exec, *from, course);
    VEC_EACH (Equation, equation, assumed.equations) {
        if (equation->unknown != unknown)
            continue;
        if (part == TOPIC_SURVIVORS && r->most > 1) {
            const Descent move = descend(r, algebra, from, course);
            equation->value = term_replace(
                algebra, move.before, r->step.x,
                recurrence_at(r, &(Executor){algebra, .assumed = &assumed}, move.to, "")
                    .entries[0]);
        }
        write_cases(paper, given, equation);
    }
    VEC_FREE(assumed.equations);
}

static void write_bases(Paper *paper, const Recurrence *r) {
    enum { MOST_LISTED = 8 };
    Algebra *algebra = &paper->prover->algebra;
    const Term *last = term_small(algebra, r->last_base);
    if (r->bases.count > MOST_LISTED || !recurrence_leaves_one(r)) {
        paper_say(paper, "Up to {m =} $ it comes from running the loop. For greater {m},\n", &last);
        return;
    }
    for (size_t i = 0; i < r->bases.count; i++) {
        const Start base = recurrence_base(r, algebra, i);
        const Term *unknown = term_unknown(algebra, "position1", base.parts[START_PEOPLE],
                                           start_code(algebra, &base));
        paper_say(paper, "$, ", TERMS(term_equal(algebra, unknown, r->bases.items[i].entries[0])));
    }
    paper_say(
        paper, "and for $,\n",
        TERMS(term_not(algebra, term_at_most(algebra, r->step.from.parts[START_PEOPLE], last))));
}

static void write_meaning(Paper *paper, const Recurrence *r) {
    Algebra *algebra = &paper->prover->algebra;
    const Start *from = &r->step.from;
    const Term *code = start_code(algebra, from);
    paper_say(paper,
              r->most > 1 ? "$ is the position of a survivor" : "$ is the position of the survivor",
              TERMS(term_unknown(algebra, "position1", from->parts[START_PEOPLE],
                                 code ? term_unknown(algebra, "c", NULL, NULL) : NULL)));
    paper_say(paper, r->step.frame == BY_POINTER ? ", counted from the pointer, " : " ", NULL);
    paper_say(paper, "if the loop begins with {m} people.\n", NULL);
    if (r->most > 1)
        paper_say(
            paper,
            "The same holds of each survivor. The next is {L_2}, and {S} is how many there are.\n",
            NULL);
    if (from->parts[START_PLACE])
        paper_say(paper, "The pointer is in place {p}. ", NULL);
    if (from->parts[START_FACING])
        paper_say(paper, "It faces the higher places if {d = 1}, and the lower if {d = -1}. ",
                  NULL);
    if (from->parts[START_PHASE])
        paper_say(paper, "The loop's small variable is {q}. ", NULL);
    if (code)
        paper_say(paper, "Then {c} is $.\n", TERMS(term_simplify(algebra, code)));
}

/* The number of a thing among those that have been written, from 1. It is added if it is new. */
static Small number_told(Paper *paper, const Term *key, bool *is_new) {
    Small number = 0;
    VEC_EACH (const Term *const, told, paper->recurrences) {
        number += strcmp((*told)->name, key->name) == 0;
        if (*told == key) {
            *is_new = false;
            return number;
        }
    }
    VEC_PUSH(paper->recurrences, key);
    *is_new = true;
    return number + 1;
}

void recurrence_write(Paper *paper, const Judgement *judgement) {
    static const char *const meanings[] = {
        [TOPIC_ORDER] =
            "{O(m, t)} is the position of the {t}-th to leave, or of the survivor if {t "
            "= m}, and {W(m, x)} is its inverse.\n",
        [TOPIC_ROUNDS] = "{R(m)} is the number of passes.\n"};
    Algebra *algebra = &paper->prover->algebra;
    const Recurrence *r = &judgement->recurrence;
    const unsigned reads = judgement->step.reads;
    const bool uses[] = {true, reads & (ASPECT_HISTORY | ASPECT_LAST_OUT), reads & ASPECT_ROUND};
    bool is_new = false;
    const Term *number = term_small(
        algebra,
        number_told(paper, term_unknown(algebra, "recurrence", r->step.before, r->step.holds),
                    &is_new));
    paper_say(paper,
              is_new ? "Recurrence $, from the text of the rule:\n"
                     : "The recurrence is number $ above.\n",
              &number);
    if (is_new) {
        write_meaning(paper, r);
        write_bases(paper, r);
    }
    for (Topic part = TOPIC_SURVIVORS; part <= TOPIC_ROUNDS; part++) {
        if (uses[part] &&
            number_told(paper,
                        term_unknown(algebra, "pass", number, term_small(algebra, (Small)part)),
                        &is_new) &&
            is_new) {
            paper_say(paper, meanings[part] ? meanings[part] : "", NULL);
            write_part(paper, r, part, "p");
        }
    }
    const Topic lapped = uses[TOPIC_ORDER] ? TOPIC_ORDER : TOPIC_SURVIVORS;
    if (strchr(judgement->step.course, 'L') &&
        number_told(paper, term_unknown(algebra, "lap", number, term_small(algebra, (Small)lapped)),
                    &is_new) &&
        is_new) {
        if (r->step.from.parts[START_PLACE]) {
            paper_say(paper,
                      "By induction on the passes, a lap takes the same $ out of each $ people "
                      "ahead of the pointer, until it nears the end.\n",
                      TERMS(term_small(algebra, r->lap.gone),
                            term_small(algebra, r->lap.gone + r->lap.kept)));
        } else {
            paper_say(paper, "By induction on the passes, a whole lap of them gives\n", NULL);
            write_part(paper, r, lapped, "L");
        }
    }
}
