/* Running untrusted input for a moment. */
#include "bounded.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "show/draw/chart.h"
#include "show/draw/page.h"
#include "show/export/export.h"
#include "show/report/guesses.h"
#include "show/report/report.h"
#include "show/report/trace.h"

#define SECONDS_ALLOWED 0.02

static Halt halt;
Context bounded_context(bool shortcuts) {
    halt.deadline = clock_seconds() + SECONDS_ALLOWED;
    /* One statement is never called off halfway, so it must not have millions to remove. */
    return (Context){
        {400, 5000, 3000, 100000, 1 << 22, 50000, 2000, 5000, 50000}, shortcuts, 1, &halt};
}

static bool remember(Stream *stream, const char *bytes, size_t size, Fault *fault) {
    Buffer *text = &((Memory *)stream)->text;
    buffer_add(text, bytes, size);
    return text->count < 1 << 20 || fault_error(fault, "full");
}

Memory memory_stream(void) {
    return (Memory){{remember}};
}

void digest_fault(const Fault *fault) {
    Buffer text = {0};
    fault_render(fault, false, &text);
    if (fault->status == STATUS_DONE || strchr(buffer_string(&text), '\033'))
        abort();
    VEC_FREE(text);
}

void digest_faults(Faults *faults) {
    VEC_EACH (const Fault, fault, *faults)
        digest_fault(fault);
    VEC_FREE(*faults);
}

typedef enum { ROWS, JSON, BFILE, RUNS, TRACE, PAGE, PICTURE, GUESS, REPORT, EXPORT, WAYS } Way;

static bool draw(Inquiry *inquiry, Buffer *out) {
    Portrait portrait = {0};
    Chart chart = {0};
    const bool lone = inquiry->program->question.sweeps.count == 0 && inquiry->program->rule.seats;
    const bool ok = lone ? portrait_take(&portrait, inquiry) : chart_gather(&chart, inquiry, NULL);
    if (ok && lone && inquiry->rows > 0)
        portrait_draw(&portrait, "", out);
    if (ok && !lone) {
        chart_draw(&chart, "", out);
        chart_print(&chart, "", false, out);
    }
    portrait_free(&portrait);
    chart_free(&chart);
    return ok;
}

static bool export_tree(Inquiry *inquiry, Memory *out) {
    Runner runner;
    runner_init(&runner, inquiry->program, inquiry->context, inquiry->guest, false);
    const bool ok = runner_evaluate(&runner, NO_ENTRY) &&
                    export_dot(&runner, "", &out->stream, &out->text) &&
                    export_efg(&runner, "", &out->stream, &out->text);
    inquiry->fault = runner.vm->fault;
    runner_free(&runner);
    return ok;
}

/* The prover is too slow to fuzz, so it is left to say that it does not know. */
static Status leave_unknown(void *data, const Question *claim, Int *refuted_at) {
    (void)data, (void)claim;
    int_set_si(refuted_at, 0);
    return STATUS_UNKNOWN;
}

static void derive_nothing(void *data, const char *index, Document *page) {
    (void)data, (void)index, (void)page;
}

static bool write_one_way(Inquiry *inquiry, const ProofCalls *prover, Way way, Memory *out) {
    const Program *program = inquiry->program;
    const bool lone = program->question.sweeps.count == 0, game = program->rule.kind == KIND_GAME;
    const Layout layout = {way == JSON    ? FORMAT_JSON
                           : way == BFILE ? FORMAT_BFILE
                                          : FORMAT_PLAIN,
                           &out->stream, &out->stream, way == RUNS};
    if (way == TRACE)
        return trace_write(inquiry, &(Layout){FORMAT_TABLE, &out->stream, &out->stream});
    if (way == PAGE)
        return !lone || !program->rule.seats || page_write(inquiry, "", &out->text);
    if (way == PICTURE)
        return draw(inquiry, &out->text);
    if (way == GUESS)
        return guesses_write(inquiry, prover, false, &out->stream);
    if (way == EXPORT && game && lone)
        return export_tree(inquiry, out);
    if (way >= REPORT && game)
        return reports_write(inquiry, &out->stream, NULL, tell_game, &(bool){way == EXPORT}) &&
               reports_write(inquiry, &out->stream, &out->stream, tell_reasons, &(Reasons){0});
    if (way >= REPORT && program->rule.kind == KIND_PUZZLE)
        return reports_write(inquiry, &out->stream, NULL, tell_puzzle, &(bool){way == EXPORT});
    return rows_write(inquiry, &layout);
}

static bool ask(Rule *rule, Question question, bool shortcuts, Way way, Memory *out) {
    const Context context = bounded_context(shortcuts);
    question.traces = way == TRACE || way == PAGE;
    question.draws = way == PICTURE;
    question.keeps_tables = question.spreads = question.gives_margins = way == JSON;
    Faults faults = {0};
    Program *program = rule_compile(rule, &question, &context, &faults);
    digest_faults(&faults);
    Inquiry inquiry = {program, &context, rule->guest};
    const bool ok =
        program &&
        write_one_way(&inquiry, &(ProofCalls){rule, &question, leave_unknown, derive_nothing}, way,
                      out);
    if (program && !ok)
        digest_fault(&inquiry.fault);
    program_free(program);
    return ok;
}

void ask_every_way(Rule *rule, Question question, size_t choice) {
    Memory quick = memory_stream(), plain = memory_stream();
    if (ask(rule, question, true, ROWS, &quick) && ask(rule, question, false, ROWS, &plain) &&
        strcmp(buffer_string(&quick.text), buffer_string(&plain.text)) != 0) {
        fprintf(stderr, "A shortcut changed the answer:\n%s\n%s\n", quick.text.items,
                plain.text.items);
        abort();
    }
    ask(rule, question, true, (Way)(1 + choice % (WAYS - 1)), &quick);
    VEC_FREE(quick.text);
    VEC_FREE(plain.text);
}
