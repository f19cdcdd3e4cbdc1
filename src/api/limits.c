/* Keeping a piece of work to its time and its memory, with no help from the process. */
#include "api/handle.h"

#include <flint/flint.h>
#include <stdlib.h>

Status handle_begin_work(countout *handle) {
    Request *request = &handle->request;
    Fault fault;
    handle_forget_results(handle);
    request->context.control_names = (const char *const *)handle->names;
    request->context.halt = &handle->halt;
    const locale_t callers = uselocale(handle->c_locale);
    const bool ok = request_settle(request, handle->allowance, &fault);
    uselocale(callers);
    handle->halt.raised = false;
    handle->seconds_left = ok ? request->timeout : 0;
    handle->budget = (Budget){(int64_t)request->max_memory, &handle->halt.raised};
    return ok ? STATUS_DONE : console_report(&handle->console, &fault);
}

void handle_enter(countout *handle) {
    parallel_adopt_thread();
    handle->callers_locale = uselocale(handle->c_locale);
    mem_bill_to(&handle->budget);
    handle->halt.deadline = handle->seconds_left != 0 ? clock_seconds() + handle->seconds_left : 0;
}

countout_status handle_leave(countout *handle, Status status) {
    mem_bill_to(NULL);
    uselocale(handle->callers_locale);
    if (handle->halt.deadline != 0)
        handle->seconds_left = handle->halt.deadline - clock_seconds();
    if (status == STATUS_LIMIT)
        handle->cancelled.raised = false;
    return (countout_status)status;
}

void handle_explain_stop(const countout *handle, Fault *fault) {
    const Request *request = &handle->request;
    Fault reason;
    if (handle->halt.raised) {
        request_blame_memory(request, &reason);
    } else if (!handle->cancelled.raised) {
        fault_set(&reason, STATUS_LIMIT, NOWHERE, "the time is up, after %g seconds",
                  request->timeout);
        fault_help(&reason, "allow more with %s", handle->names[CONTROL_TIMEOUT]);
    } else {
        fault_set(&reason, STATUS_LIMIT, NOWHERE, "interrupted");
    }
    if (fault->note[0])
        fault_note(&reason, "it had got this far: %s",
                   strncmp(fault->note, "with ", 5) ? fault->note : fault->note + 5);
    *fault = reason;
}

void countout_on_exhaustion(void (*exhausted)(void)) {
    mem_start(exhausted);
    atexit(flint_cleanup_master);
}

countout_status countout_get_limits(countout *handle, const char *verb, countout_limits *limits) {
    handle_drop_question(handle);
    handle->request.verb = verb_named(verb);
    const Status status = handle_begin_work(handle);
    handle->request.verb = VERB_RUN;
    Fault fault;
    SCOPED(Buffer) text = {0};
    request_blame_memory(&handle->request, &fault);
    fault_render(&fault, false, &text);
    *limits = (countout_limits){handle->request.timeout, handle->request.max_memory,
                                handle_keep(handle, buffer_string(&text))};
    return (countout_status)status;
}
