/* Each family is run by the same machine as any rule. One row nearly always rules a member out. */
#include "theory/find/search.h"

#include "query/rule.h"
#include "query/runner.h"
#include "theory/find/space.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FIRST_TRIED = 18,
    MOST_TERMS = 500,
    MOST_PEOPLE = 100000,
    TERMS_SHOWN = 60,
    RULES_SHOWN = 5
};

typedef enum { SEEK_TERMS, SEEK_ORDER, SEEK_SIEVE } SearchKind;
/* The columns of a search for terms. */
enum { SURVIVOR, LAST_OUT, WHEN_FIRST, MEASURES };

typedef struct {
    Small cost;
    Buffer text;
} Find;

typedef struct {
    const Sought *sought;
    const Context *context;
    SearchKind kind;
    size_t count; /* of the terms that are compared */
    Small first_label;
    Small size; /* for one run */
    uint64_t tried, fitting;
    Find best[RULES_SHOWN + 1];
    Fault *fault;
} Search;

static void write_seating(const Search *s, const Family *family, Small n, Buffer *out) {
    buffer_printf(out, "param n = %" PRI_SMALL "\n%s of ", n, family->shape);
    if (s->first_label == 1)
        buffer_text(out, "n\n");
    else
        buffer_printf(out,
                      s->kind == SEEK_SIEVE ? "%" PRI_SMALL "..n\n" : "%" PRI_SMALL "..n - 1\n",
                      s->first_label);
}

/* Keeps the few that are shortest, and then have the smallest numbers. */
static void note_find(Search *s, const Family *family, const Small *numbers, const char *column,
                      Small first) {
    const size_t shown = s->kind == SEEK_TERMS && s->count > TERMS_SHOWN ? TERMS_SHOWN : s->count;
    Find *find = &s->best[s->fitting < RULES_SHOWN ? s->fitting : RULES_SHOWN];
    const Small last = first + (Small)shown - 1;
    s->fitting++;
    find->text.count = 0;
    write_seating(s, family, s->kind == SEEK_TERMS ? last : s->size, &find->text);
    family_write(family, numbers, &find->text);
    find->cost = (Small)find->text.count * MOST_PEOPLE;
    for (size_t i = 0; i < family->count; i++)
        find->cost += labs(numbers[i]);
    buffer_printf(&find->text, "expect %s", column);
    if (s->kind == SEEK_TERMS)
        buffer_printf(&find->text, " for n = %" PRI_SMALL "..%" PRI_SMALL, first, last);
    else if (s->kind == SEEK_ORDER && (Small)s->count < s->size)
        buffer_printf(&find->text, "[1..%zu]", s->count);
    for (size_t i = 0; i < shown; i++)
        buffer_printf(&find->text, "%s%" PRI_SMALL, i ? ", " : " is [", s->sought->terms->items[i]);
    buffer_text(&find->text, "]\n");
    for (; find > s->best && find[-1].cost > find->cost; find--) {
        const Find earlier = find[-1];
        find[-1] = *find;
        *find = earlier;
    }
}

/* The measures, as bits, that give a term. */
static unsigned compare_term(const Search *s, Runner *runner, Small first, size_t index) {
    const QuestionCode *question = &runner->row.program->question;
    unsigned agree = 0;
    runner->vm->state.ints[VEC_LAST(question->sweeps).symbol->value.at] = first + (Small)index;
    if (runner_row(runner) != ROW_SHOWN)
        return 0;
    for (size_t i = 0; i < MEASURES; i++)
        agree |=
            (unsigned)(runner->row
                           .ints[question->columns.items[question->columns.count - MEASURES + i]
                                     .value.at] == s->sought->terms->items[index])
            << i;
    return agree;
}

/* A run of few people tells little, and one of many is slow, so the terms are taken from the middle
 * out. */
static void try_terms(Search *s, Runner *runner, const Family *family, const Small *numbers,
                      Small first) {
    const char *const names[] = {"survivor", "last_out", s->first_label ? "when[1]" : "when[0]"};
    const size_t middle = s->count < FIRST_TRIED ? s->count : FIRST_TRIED;
    unsigned agree = (1U << MEASURES) - 1;
    for (size_t i = 0; agree && i < s->count; i++)
        agree &= compare_term(s, runner, first, i < middle ? middle - 1 - i : i);
    if (agree)
        note_find(s, family, numbers, names[__builtin_ctz(agree)], first);
}

static void try_run(Search *s, Runner *runner, const Family *family, const Small *numbers) {
    const Value list = VEC_LAST(runner->row.program->question.columns).value;
    SCOPED(Ratio) entry = RATIO_ZERO;
    bool agrees =
        runner_row(runner) == ROW_SHOWN &&
        row_count(&runner->row, list) == (s->kind == SEEK_SIEVE ? s->count : (size_t)s->size);
    for (size_t i = 0; agrees && i < s->count; i++) {
        row_get(&runner->row, list, i, &entry);
        agrees = entry.num == s->sought->terms->items[i];
    }
    if (agrees)
        note_find(s, family, numbers, s->kind == SEEK_SIEVE ? "survivors" : "order", 0);
}

static bool try_members(Search *s, Runner *runner, const Family *family) {
    const Int *first = s->sought->first;
    for (uint64_t unit = 0; runner_seek(runner, unit) && !runner->ended; unit++, s->tried++) {
        Small numbers[MOST_AMOUNTS] = {0};
        for (size_t i = 0; i < family->count; i++)
            numbers[i] = family->amounts[i].least + (Small)runner->indexes[i];
        if (s->kind != SEEK_TERMS)
            try_run(s, runner, family, numbers);
        /* Nobody is last out of one, so the terms may begin with two. */
        for (Small n = first && *first > 0 ? *first : 1;
             s->kind == SEEK_TERMS && n <= (first && *first > 0 ? *first : 2); n++)
            try_terms(s, runner, family, numbers, n);
    }
    return context_go_on(s->context, s->fault);
}

static bool try_family(void *data, const Family *family) {
    Search *s = data;
    SCOPED(Buffer) text = {0};
    for (size_t i = 0; i < family->count; i++)
        buffer_printf(&text, "param a%zu = 1\n", i);
    write_seating(s, family, 1, &text);
    family_write(family, NULL, &text);
    buffer_printf(&text,
                  s->kind == SEEK_TERMS
                      ? "show survivor, (if removed > 0 then last_out else -1), when[%d] for "
                  : s->kind == SEEK_ORDER ? "show order for "
                                          : "show survivors for ",
                  (int)s->first_label);
    for (size_t i = 0; i < family->count; i++)
        buffer_printf(&text, "a%zu = %" PRI_SMALL "..%" PRI_SMALL ", ", i, family->amounts[i].least,
                      family->amounts[i].most);
    buffer_printf(&text, "n = [%" PRI_SMALL "]\n", s->size);
    Rule rule;
    FREED Faults faults = {0};
    Program *program = NULL;
    if (rule_load(&rule, source_new("<family>", text.items, text.count),
                  &(LuaFolders){.forbidden = true}, s->context, &faults)) {
        const Question question = question_of(node_find(rule.statements, NODE_SHOW));
        program = rule_compile(&rule, &question, s->context, &faults);
    }
    bool ok = program ||
              fault_set(s->fault, faults.items[0].status, NOWHERE, "%s", faults.items[0].message);
    if (ok) {
        Runner runner;
        runner_init(&runner, program, s->context, NULL, false);
        ok = try_members(s, &runner, family);
        runner_free(&runner);
    }
    program_free(program);
    rule_free(&rule);
    return ok;
}

/* A sieve leaves rising labels from the first, which is from 1 to 3 unless it has gone. */
static bool search_sieves(Search *s) {
    const Int *terms = s->sought->terms->items;
    size_t count = 1;
    while (count < s->count && count < TERMS_SHOWN && terms[count] > terms[count - 1] &&
           terms[count] <= MOST_PEOPLE)
        count++;
    if (count < LEAST_SOUGHT || (count < s->count && terms[count] <= terms[count - 1]))
        return true;
    Search sieving = *s;
    sieving.kind = SEEK_SIEVE;
    sieving.count = count;
    sieving.size = terms[count - 1];
    bool ok = true;
    for (sieving.first_label = 1; ok && sieving.first_label <= 3; sieving.first_label++)
        ok = space_visit_sieves(try_family, &sieving);
    s->tried = sieving.tried;
    s->fitting = sieving.fitting;
    memcpy(s->best, sieving.best, sizeof s->best);
    return ok;
}

/* Sets how people are numbered and how many a run has. It returns whether any loop could give such
 * terms. */
static bool measure_terms(Search *s) {
    const Int *terms = s->sought->terms->items,
              first = s->sought->first && *s->sought->first > 0 ? *s->sought->first : 2;
    bool are_labels = first <= MOST_PEOPLE;
    Small most = (Small)s->count;
    s->first_label = 1;
    for (size_t i = 0; are_labels && i < s->count; i++) {
        are_labels =
            terms[i] >= 0 && terms[i] <= (s->kind == SEEK_ORDER ? MOST_TERMS : first + (Small)i);
        s->first_label = terms[i] == 0 ? 0 : s->first_label;
    }
    for (size_t i = 0; are_labels && i < s->count; i++)
        most = terms[i] + 1 - s->first_label > most ? terms[i] + 1 - s->first_label : most;
    s->size = most;
    return are_labels;
}

static void write_finds(const Search *s, Buffer *out) {
    for (size_t i = 0; i < s->fitting && i < RULES_SHOWN; i++) {
        buffer_printf(out, "# Rule %zu of the %" PRIu64 " that fit%s.\n", i + 1, s->fitting,
                      s->fitting == 1 ? "s" : "");
        buffer_add(out, s->best[i].text.items, s->best[i].text.count);
        buffer_char(out, '\n');
    }
}

bool rules_find(const Sought *sought, const Context *context, Buffer *out, Fault *fault) {
    Search s = {sought, context, sought->is_order ? SEEK_ORDER : SEEK_TERMS,
                sought->terms->count < MOST_TERMS ? sought->terms->count : MOST_TERMS,
                .fault = fault};
    const bool may_loop = measure_terms(&s);
    bool ok = sought->is_order || search_sieves(&s);
    size_t statements = 0;
    while (ok && may_loop && (s.fitting == 0 || statements == 0) && statements < MOST_STATEMENTS)
        ok = space_visit_loops(++statements, try_family, &s);
    SCOPED(Buffer) searched = {0};
    buffer_printf(&searched, "%" PRIu64 " rules were searched, against %zu terms: ", s.tried,
                  s.count);
    if (statements > 0)
        buffer_printf(&searched,
                      "loops of up to %zu statement%s on a circle, a line or a bouncing line",
                      statements, statements > 1 ? "s" : "");
    else
        buffer_text(&searched,
                    may_loop || s.tried > 0
                        ? "sieves"
                        : "no loop or sieve of the space has terms so large or so ordered");
    if (ok && s.fitting > 0) {
        write_finds(&s, out);
        buffer_printf(out, "# %s.\n", buffer_string(&searched));
    } else if (ok) {
        fault_set(fault, STATUS_FAILED, NOWHERE, "no rule found");
        ok = fault_note(fault, "%s", buffer_string(&searched));
    }
    for (size_t i = 0; i < COUNT_OF(s.best); i++)
        VEC_FREE(s.best[i].text);
    return ok && s.fitting > 0;
}
