/* Setting a verb to work. */
#include "cli/verbs.h"

#include "cli/guard.h"

Status perform(const Options *options, Work *work, const void *data) {
    Session session = {options, options->context};
    session.context.used = &session.used;
    session.context.progress = progress_display();
    session.context.halt = guard_start(options->timeout, options->max_memory);
    Outlet outlet;
    Fault fault;
    if (!outlet_open(&outlet, options->given[FLAG_OUTPUT], &fault))
        return report(&fault);
    session.out = &outlet.stream;
    catalogue_open(&session.catalogue, options->program_name);

    Status status = work(&session, data);
    progress_clear();
    if (!outlet_close(&outlet, status == STATUS_DONE, &fault))
        status = report(&fault);
    rule_free(&session.rule);
    catalogue_free(&session.catalogue);
    return status;
}

Status do_verb(Session *session, const void *data) {
    (void)data;
    static Status (*const verbs[VERB_COUNT])(Session *) = {
        [VERB_RUN] = verb_run,   [VERB_TEST] = verb_test,     [VERB_TRACE] = verb_trace,
        [VERB_DRAW] = verb_draw, [VERB_GUESS] = verb_guess,   [VERB_EXPLAIN] = verb_explain,
        [VERB_PLAY] = verb_play, [VERB_EXPORT] = verb_export, [VERB_LIST] = verb_list,
    };
    return verbs[session->options->verb](session);
}
