/* Setting the library to work within this process. */
#include "cli/perform.h"

#include <string.h>
#include <unistd.h>

#include "cli/guard.h"
#include "cli/terminal.h"

typedef struct {
    Outlet output, certificate;
    const char *certificate_path;
} Outlets;

/* A certificate is written whole, or not at all. */
static bool save(Outlet *outlet, const char *path, const char *bytes, size_t size) {
    if (!outlet_open(outlet, path))
        return false;
    const bool written = outlet_write(outlet, bytes, size);
    return outlet_close(outlet, written) && written;
}

static const char *write_stream(void *data, countout_stream which, const char *bytes, size_t size) {
    Outlets *outlets = data;
    Outlet *outlet = which == COUNTOUT_OUTPUT     ? &outlets->output
                     : which == COUNTOUT_MESSAGES ? &standard_error
                                                  : &outlets->certificate;
    const bool ok = which == COUNTOUT_CERTIFICATE
                        ? save(outlet, outlets->certificate_path, bytes, size)
                        : outlet_write(outlet, bytes, size);
    return ok ? NULL : outlet->failure;
}

static ptrdiff_t read_input(void *data, char *bytes, size_t room) {
    (void)data;
    return read(STDIN_FILENO, bytes, room);
}

countout_status perform(const Options *options, const char *lines) {
    countout *handle = options_handle(options);
    countout_limits limits;
    countout_get_limits(handle, options->verb, &limits);
    guard_start(&limits, handle);
    Outlets outlets = {.certificate_path = *options_at(options, "certificate")};
    bool ok = outlet_open(&outlets.output, *options_at(options, "output"));
    const countout_streams streams = {.data = &outlets,
                                      .write = write_stream,
                                      .read = read_input,
                                      .progress = progress_display(),
                                      .colours_output = outlets.output.colour,
                                      .colours_messages = standard_error.colour,
                                      .input_path = "/dev/stdin",
                                      .input_is_seen = isatty(STDIN_FILENO)};
    const countout_status status =
        !ok ? COUNTOUT_ERROR
        : strcmp(options->verb, "repl") == 0
            ? countout_answer(handle, lines, &streams)
            : countout_run(handle, options->verb, (const char *const *)options->operands.items,
                           &streams);
    progress_clear();
    ok = ok && outlet_close(&outlets.output, status == COUNTOUT_DONE);
    guard_release();
    countout_free(handle);
    return ok || complain(NULL, "%s", outlets.output.failure) ? status : COUNTOUT_ERROR;
}
