/* What many users of a sweep need. */
#include "query/sweep.h"

bool sink_pack_row(const Sink *sink, Runner *runner, Buffer *out) {
    (void)sink;
    row_pack(&runner->row, out);
    return true;
}

typedef struct {
    Sink sink;
    bool (*visit)(void *data, Runner *runner);
    void *data;
} Visitor;

static bool visit_row(const Sink *sink, Runner *runner, Buffer *out) {
    (void)out;
    const Visitor *visitor = (const Visitor *)sink;
    return runner_finish_run(runner) && visitor->visit(visitor->data, runner);
}

static bool ignore(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)sink, (void)bytes, (void)size, (void)fault;
    return true;
}

bool sweep_visit(Inquiry *inquiry, Audience audience, bool (*visit)(void *data, Runner *runner),
                 void *data) {
    Visitor visitor = {
        {.encode = visit_row, .accept = ignore, .serial = true, .audience = audience}, visit, data};
    return sweep_run(inquiry, &visitor.sink);
}

bool inquiry_work_on_row(Inquiry *inquiry, bool (*work)(void *data, Runner *runner), void *data) {
    Runner own, *runner = inquiry->runner ? inquiry->runner : &own;
    if (runner == &own)
        runner_init(runner, inquiry->program, inquiry->context, inquiry->guest, false);
    const bool ok = runner_evaluate(runner, NO_ENTRY) && work(data, runner);
    if (!ok)
        inquiry->fault = runner->vm->fault;
    if (runner == &own)
        runner_free(runner);
    return ok;
}

bool inquiry_has_rows(Inquiry *inquiry) {
    return inquiry->rows > 0 || inquiry->unsolved > 0 || !inquiry->program->question.filters ||
           fault_set(&inquiry->fault, STATUS_FAILED, NOWHERE, "no row passed `where`");
}
