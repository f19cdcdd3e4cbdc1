/* A report for each row of a question. */
#include "show/report/report.h"

typedef struct {
    Sink sink;
    const Inquiry *inquiry;
    Stream *out;
    bool as_data;
    Teller *tell;
    const void *options;
} Reports;

static bool encode(const Sink *sink, Runner *runner, Buffer *bytes) {
    const Reports *reports = (const Reports *)sink;
    SCOPED(Document) page = {.is_data = reports->as_data};
    Buffer *out = &page.text;
    const bool colours = reports->out->colour && !page.is_data;
    if (runner->vm->program->question.sweeps.count > 0) {
        buffer_text(out, reports->inquiry->rows > 0 ? "\n" : "");
        buffer_text(out, colours ? "\033[1m" : "");
        row_describe(&runner->row, false, out);
        buffer_text(out, colours ? "\033[0m\n" : "\n");
        document_mark(&page, SECTION_HEADING, 0);
    }
    const bool ok = runner_finish_run(runner) && reports->tell(runner, reports->options, &page);
    document_write(&page, bytes);
    return ok;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    Stream *out = ((Reports *)sink)->out;
    return out->write(out, bytes, size, fault);
}

bool reports_write(Inquiry *inquiry, Stream *out, Stream *aside, Teller *tell,
                   const void *options) {
    const bool as_data = aside != NULL;
    Reports reports = {{.encode = encode,
                        .accept = accept,
                        .serial = true,
                        .audience = audience_for(as_data ? aside : out)},
                       inquiry,
                       out,
                       as_data,
                       tell,
                       options};
    return sweep_run(inquiry, &reports.sink);
}
