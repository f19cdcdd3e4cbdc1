/* The verb `trace`. */
#include "cli/session.h"

#include "output/trace.h"

static bool trace(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    (void)question;
    (void)data;
    static const char *const formats[] = {"table", "json", NULL};
    int json = 0;
    Outlet errors = outlet_errors();
    return options_word(session->options, FLAG_FORMAT, formats, &json, &inquiry->fault) &&
           trace_write(inquiry, &(Layout){json ? FORMAT_JSON : FORMAT_TABLE, session->out,
                                          &errors.stream}) &&
           inquiry_has_rows(inquiry);
}

Status verb_trace(Session *session) {
    Question question;
    const Status status = session_prepare(session, &question);
    question.traces = true;
    return status == STATUS_DONE ? session_ask(session, &question, trace, NULL) : status;
}
