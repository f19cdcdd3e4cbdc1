/* countout: a little language for elimination puzzles. */
#include <string.h>

#include "cli/guard.h"
#include "cli/perform.h"
#include "cli/repl.h"
#include "cli/terminal.h"

static countout_status describe_program(const Options *options, bool asked) {
    Outlet *out = asked ? &standard_output : &standard_error;
    if (*options_at(options, "version"))
        outlet_printf(out, "countout %s\n", countout_version());
    else
        write_help(out);
    if (!*out->failure)
        return asked ? COUNTOUT_DONE : COUNTOUT_WRONG;
    complain(NULL, "%s", out->failure);
    return COUNTOUT_ERROR;
}

int main(int argc, char **argv) {
    countout_on_exhaustion(guard_run_out_of_memory);
    terminal_open();
    Options options;
    const countout_status status =
        !options_parse(&options, NULL, argc, argv) ? COUNTOUT_WRONG
        : argc < 2 || *options_at(&options, "help") || *options_at(&options, "version")
            ? describe_program(&options, argc > 1)
        : strcmp(options.verb, "repl") == 0 ? repl_run(&options)
                                            : perform(&options, NULL);
    options_free(&options);
    terminal_close();
    return guard_finish(status);
}
