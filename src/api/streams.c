/* Running a verb on the caller's streams. */
#include "api/handle.h"

#include "base/file.h"

static bool write_channel(Stream *stream, const char *bytes, size_t size, Fault *fault) {
    const Channel *channel = (const Channel *)stream;
    const countout_streams *streams = &channel->handle->streams;
    if (!streams->write) {
        buffer_add(&channel->handle->message, bytes, size);
        return true;
    }
    const char *why_not = streams->write(streams->data, channel->which, bytes, size);
    return !why_not || fault_set(fault, STATUS_ERROR, NOWHERE, "%s", why_not);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it must have the type of a stream's `read`. */
static ptrdiff_t read_nothing(void *data, char *bytes, size_t room) {
    (void)data, (void)bytes, (void)room;
    return 0;
}

static void hear(const Console *console, Fault *fault) {
    countout *handle = (countout *)console;
    if (fault->status == STATUS_STOPPED)
        handle_explain_stop(handle, fault);
    const Span span = fault->span;
    if (handle->diagnostics.count <= LIMIT_FAULTS)
        VEC_PUSH(handle->diagnostics,
                 (countout_diagnostic){.status = (countout_status)fault->status,
                                       .text = handle_keep(handle, fault->message),
                                       .note = handle_keep(handle, fault->note),
                                       .help = handle_keep(handle, fault->help),
                                       .file = span.source ? handle_keep(handle, span.source->name)
                                                           : NULL,
                                       .line = span.source ? span_line(span) : 0,
                                       .column = span.source ? span_column(span) : 0});
}

void handle_open_console(countout *handle, const countout_streams *streams) {
    Channel *channels = handle->channels;
    handle->streams = streams ? *streams : (countout_streams){0};
    streams = &handle->streams;
    for (countout_stream which = 0; which < COUNT_OF(handle->channels); which++)
        channels[which] = (Channel){{write_channel}, handle, which};
    channels[COUNTOUT_OUTPUT].stream.colour = streams->colours_output;
    channels[COUNTOUT_MESSAGES].stream.colour = streams->colours_messages;
    handle->console = (Console){&channels[COUNTOUT_OUTPUT].stream,
                                &channels[COUNTOUT_MESSAGES].stream,
                                &channels[COUNTOUT_CERTIFICATE].stream,
                                {streams->read ? streams->read : read_nothing, streams->data},
                                streams->input_path ? streams->input_path : "",
                                streams->input_is_seen,
                                hear};
}

typedef Status Work(Session *session, const char *text);

static Status run_verb(Session *session, const char *name) {
    if (session->request->verb < VERB_REPL)
        return session_run_verb(session);
    Fault fault;
    fault_set(&fault, STATUS_WRONG, NOWHERE, "the library has no verb `%s`", name);
    return console_report(session->console, &fault);
}

static Status hold(Session *session, const char *unused) {
    (void)unused;
    return session_hold(session);
}

static bool shares_solution(Verb verb, Work *work) {
    return work == hold ||
           (work == run_verb && (verb == VERB_RUN || verb == VERB_REPORT || verb == VERB_EXPLAIN ||
                                 verb == VERB_DRAW || verb == VERB_PLAY));
}

void handle_drop_game(countout *handle) {
    if (handle->holder)
        session_close(handle->holder);
    mem_free(handle->holder);
    handle->holder = NULL;
}

static Status perform(countout *handle, Work *work, const char *data, const char *const *operands) {
    Request request = handle->request;
    request.context.progress = (Progress){handle->streams.progress, handle->streams.data};
    if (handle->rule_text) {
        request.given[CONTROL_EVAL] = handle->rule_text;
        request.text_path = handle->rule_name;
    } else if (handle->rule_name) {
        VEC_PUSH(request.operands, handle->rule_name);
    }
    for (; operands && *operands; operands++)
        VEC_PUSH(request.operands, *operands);
    Session own,
        *session = handle->holder && shares_solution(request.verb, work) ? handle->holder : &own;
    if (session == &own)
        session_open(session, &request, &handle->console);
    else
        session_resume(session, &request);
    const Status status = work(session, data);
    if (session == &own)
        session_close(session);
    else if (status != STATUS_DONE || !session->held.program)
        handle_drop_game(handle);
    VEC_FREE(request.operands);
    return status;
}

static countout_status handle_perform(countout *handle, Work *work, const char *data,
                                      const char *const *operands,
                                      const countout_streams *streams) {
    handle_drop_question(handle);
    handle_open_console(handle, streams);
    Status status = handle_begin_work(handle);
    handle_enter(handle);
    status = status == STATUS_DONE ? perform(handle, work, data, operands) : status;
    handle_open_console(handle, NULL);
    return handle_leave(handle, status);
}

countout_status countout_run(countout *handle, const char *verb, const char *const *operands,
                             const countout_streams *streams) {
    handle->request.verb = verb_named(verb);
    const countout_status status = handle_perform(handle, run_verb, verb, operands, streams);
    handle->request.verb = VERB_RUN;
    return status;
}

countout_status countout_answer(countout *handle, const char *lines,
                                const countout_streams *streams) {
    return handle_perform(handle, session_answer_lines, lines, NULL, streams);
}

bool countout_hold(countout *handle) {
    handle_drop_game(handle);
    handle->holder = mem_alloc(1, sizeof *handle->holder);
    session_open(handle->holder, &handle->request, &handle->console);
    if (handle_perform(handle, hold, NULL, NULL, NULL) != COUNTOUT_DONE)
        handle_drop_game(handle);
    return handle->holder != NULL;
}
