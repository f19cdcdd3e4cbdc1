/* A report for each row of a question. */
#include "show/report/report.h"

typedef struct {
    Sink sink;
    const Inquiry *inquiry;
    Stream *out;
    Teller *tell;
    const void *options;
} Reports;

static bool encode(const Sink *sink, Runner *runner, Buffer *out) {
    const Reports *reports = (const Reports *)sink;
    if (runner->vm->program->question.sweeps.count > 0) {
        buffer_text(out, reports->inquiry->rows > 0 ? "\n" : "");
        buffer_text(out, reports->out->colour ? "\033[1m" : "");
        row_describe(&runner->row, false, out);
        buffer_text(out, reports->out->colour ? "\033[0m\n" : "\n");
    }
    return runner_finish_run(runner) && reports->tell(runner, reports->options, out);
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    Stream *out = ((Reports *)sink)->out;
    return out->write(out, bytes, size, fault);
}

bool reports_write(Inquiry *inquiry, Stream *out, Teller *tell, const void *options) {
    Reports reports = {
        {.encode = encode, .accept = accept, .serial = true, .audience = audience_for(out)},
        inquiry,
        out,
        tell,
        options};
    return sweep_run(inquiry, &reports.sink);
}
