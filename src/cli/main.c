/* countout: a little language for elimination puzzles. */
#include "cli/guard.h"
#include "cli/session.h"

static Status run_verb(const Options *options, const char *program_name) {
    static Status (*const verbs[VERB_COUNT])(Session *) = {
        [VERB_RUN] = verb_run,   [VERB_TEST] = verb_test,     [VERB_EXPLAIN] = verb_explain,
        [VERB_PLAY] = verb_play, [VERB_EXPORT] = verb_export,
    };
    Session session = {options, options->context};
    session.context.used = &session.used;
    session.context.progress = progress_display();
    session.context.halt = guard_start(options->timeout, options->max_memory);
    Outlet outlet;
    Fault fault;
    if (!outlet_open(&outlet, options->given[FLAG_OUTPUT], &fault))
        return report(&fault);
    session.out = &outlet.stream;
    catalogue_open(&session.catalogue, program_name);

    Status status = verbs[options->verb](&session);
    progress_clear();
    if (!outlet_close(&outlet, status == STATUS_DONE, &fault))
        status = report(&fault);
    rule_free(&session.rule);
    catalogue_free(&session.catalogue);
    return status;
}

static Status describe_program(const Options *options, bool asked) {
    Buffer text = {0};
    if (options->given[FLAG_VERSION])
        buffer_text(&text, "countout " VERSION "\n");
    else
        write_help(&text);
    Outlet outlet = asked ? outlet_standard() : outlet_errors();
    return worse(deliver(&outlet.stream, &text), asked ? STATUS_DONE : STATUS_WRONG);
}

int main(int argc, char **argv) {
    guard_memory();
    Options options;
    Fault fault;
    Status status = STATUS_DONE;
    if (!options_parse(&options, argc, argv, &fault))
        status = report(&fault);
    else if (argc < 2 || options.given[FLAG_HELP] || options.given[FLAG_VERSION])
        status = describe_program(&options, argc > 1);
    else
        status = run_verb(&options, argv[0]);
    options_free(&options);
    flint_cleanup_master();
    return guard_finish(status);
}
