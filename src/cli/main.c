/* countout: a little language for elimination puzzles. */
#include "cli/guard.h"
#include "cli/repl.h"
#include "cli/verbs.h"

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
    if (!options_parse(&options, NULL, argc, argv, &fault))
        status = report(&fault);
    else if (argc < 2 || options.given[FLAG_HELP] || options.given[FLAG_VERSION])
        status = describe_program(&options, argc > 1);
    else
        status = options.verb == VERB_REPL ? repl_run(&options) : perform(&options, do_verb, NULL);
    options_free(&options);
    flint_cleanup_master();
    return guard_finish(status);
}
