/* The standard streams. */
#include "cli/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Outlet standard_output, standard_error;
static countout *reference_handle;

/* A file that we open would take the number of a closed standard stream, and get what is meant for
 * that. Input and output are reopened the wrong way round, so that using them still fails. */
static void fill_closed_streams(void) {
    static const int modes[] = {O_WRONLY, O_RDONLY, O_WRONLY};
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", modes[descriptor]);
}

void terminal_open(void) {
    fill_closed_streams();
    standard_output = outlet_on(STDOUT_FILENO, "standard output");
    standard_error = outlet_on(STDERR_FILENO, "standard error");
    reference_handle = countout_new();
    countout_spell_controls(reference_handle, "--", '-');
}

void terminal_close(void) {
    countout_free(reference_handle);
}

countout *reference(void) {
    return reference_handle;
}

static void write_message(const char *prefix, const char *label, const char *hue,
                          const char *text) {
    outlet_printf(&standard_error, "%s%s%s:%s %s\n", prefix, standard_error.colour ? hue : "",
                  label, standard_error.colour ? "\033[0m" : "",
                  countout_printable(reference_handle, text, strlen(text)));
}

bool complain(const char *help, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments), *own_help = text_format("%s", help ? help : "");
    va_end(arguments);
    write_message("countout: ", "error", "\033[1;31m", text);
    if (*own_help)
        write_message("", "help", "\033[1;36m", own_help);
    free(text);
    free(own_help);
    return false;
}

bool complain_of(countout *handle) {
    const countout_diagnostic *error = countout_diagnostic_at(handle, 0);
    if (!error->file)
        return complain(error->help, "%s", error->text);
    outlet_printf(&standard_error, "%s", countout_message(handle));
    return false;
}

void write_entries(Outlet *out, const char *indent, const countout_entry *entries) {
    size_t width = 0;
    for (const countout_entry *entry = entries; entry->name; entry++)
        width = strlen(entry->name) > width ? strlen(entry->name) : width;
    for (; entries->name; entries++)
        outlet_printf(out, "%s%-*s  %s\n", indent, (int)width, entries->name, entries->help);
}
