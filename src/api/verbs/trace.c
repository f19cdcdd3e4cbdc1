/* The verb `trace`. */
#include "api/verbs/session.h"

#include "show/report/trace.h"

static bool trace(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    (void)question;
    (void)data;
    static const char *const formats[] = {"table", "json", NULL};
    int json = 0;
    return request_word(session->request, CONTROL_FORMAT, formats, &json, &inquiry->fault) &&
           trace_write(inquiry, &(Layout){json ? FORMAT_JSON : FORMAT_TABLE, session->console->out,
                                          session->console->errors}) &&
           inquiry_has_rows(inquiry);
}

Status verb_trace(Session *session) {
    Question question;
    const Status status = session_prepare(session, &question);
    question.traces = true;
    session->notes_due = USED_SAMPLE;
    return status == STATUS_DONE ? session_ask(session, &question, trace, NULL) : status;
}
