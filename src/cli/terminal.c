/* Writing to the standard streams and to files. */
#include "cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/crew.h"
#include "base/limits.h"
#include "cli/guard.h"

/* There is one terminal, and so one line of progress. */
static atomic_bool progress_showing;
static double progress_due;

static bool write_all(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno == EAGAIN)
            usleep(1000);
        else if (written < 0 && errno != EINTR)
            return false;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

void progress_clear(void) {
    if (atomic_exchange(&progress_showing, false))
        write_all(STDERR_FILENO, "\r\033[K", 4);
}

static void show_progress(const char *text) {
    enum { WIDEST = 76 };
    const double now = clock_seconds();
    if (now < progress_due)
        return;
    progress_due = now + 0.2;
    char line[WIDEST + 8];
    const int length = snprintf(line, sizeof line, "\r%.*s\033[K", WIDEST, text);
    write_all(STDERR_FILENO, line, (size_t)length);
    progress_showing = true;
}

static bool is_able_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void (*progress_display(void))(const char *text) {
    progress_due = clock_seconds() + 1;
    return is_able_terminal(STDERR_FILENO) ? show_progress : NULL;
}

static bool refuse_output(const char *name, Fault *fault) {
    return fault_set(fault, STATUS_ERROR, NOWHERE, "cannot write to %s: %s", name, strerror(errno));
}

static bool write_outlet(Stream *stream, const char *bytes, size_t size, Fault *fault) {
    const Outlet *outlet = (const Outlet *)stream;
    progress_clear();
    guard_writing(true);
    const bool ok = write_all(outlet->descriptor, bytes, size);
    guard_writing(false);
    /* The reader has had enough. That ends us quietly, even if our parent ignores the signal. */
    if (!ok && errno == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_ERR)
        raise(SIGPIPE);
    return ok || refuse_output(outlet->name, fault);
}

static Outlet outlet_on(int descriptor, const char *name) {
    const char *refusal = getenv("NO_COLOR");
    return (Outlet){
        {write_outlet, is_able_terminal(descriptor) && !(refusal && *refusal)}, descriptor, name};
}

Outlet outlet_standard(void) {
    return outlet_on(STDOUT_FILENO, "standard output");
}

Outlet outlet_errors(void) {
    return outlet_on(STDERR_FILENO, "standard error");
}

/* The new file lies beside the one that it replaces, so that renaming it is one step. */
static void open_temporary(Outlet *outlet, const char *path, const struct stat *old) {
    char real[PATH_MAX];
    const char *target = old && realpath(path, real) ? real : path;
    Buffer name = {0};
    outlet->target = mem_duplicate(target, strlen(target) + 1);
    buffer_printf(&name, "%s.XXXXXX", outlet->target);
    outlet->temporary = name.items;
    outlet->descriptor = old && access(path, W_OK) != 0 ? -1 : mkstemp(outlet->temporary);
    if (outlet->descriptor < 0)
        return;
    guard_temporary(outlet->temporary);
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(outlet->descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
}

bool outlet_open(Outlet *outlet, const char *path, Fault *fault) {
    if (!path || strcmp(path, "-") == 0) {
        *outlet = outlet_standard();
        return true;
    }
    *outlet = (Outlet){{write_outlet}, -1, path};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        outlet->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        open_temporary(outlet, path, exists ? &old : NULL);
    if (outlet->descriptor >= 0)
        return true;
    refuse_output(path, fault);
    mem_free(outlet->temporary);
    mem_free(outlet->target);
    return false;
}

bool outlet_close(Outlet *outlet, bool keep, Fault *fault) {
    if (outlet->descriptor <= STDERR_FILENO && !outlet->temporary)
        return true;
    bool ok = !keep || !outlet->temporary || fsync(outlet->descriptor) == 0 ||
              refuse_output(outlet->name, fault);
    if (close(outlet->descriptor) != 0 && ok && keep)
        ok = refuse_output(outlet->name, fault);
    if (!outlet->temporary)
        return ok;
    if (ok && keep && rename(outlet->temporary, outlet->target) != 0)
        ok = refuse_output(outlet->name, fault);
    if (!ok || !keep)
        unlink(outlet->temporary);
    guard_temporary(NULL);
    mem_free(outlet->temporary);
    mem_free(outlet->target);
    return ok;
}

void tell(const char *format, ...) {
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

Status deliver(Stream *stream, Buffer *text) {
    Fault fault;
    const Status status = stream_drain(stream, text, &fault) ? STATUS_DONE : report(&fault);
    VEC_FREE(*text);
    return status;
}

Status report(const Fault *fault) {
    Fault shown = *fault;
    if (shown.status == STATUS_STOPPED)
        guard_explain(&shown);
    Buffer text = {0};
    fault_render(&shown, outlet_errors().stream.colour, &text);
    tell("%s", buffer_string(&text));
    VEC_FREE(text);
    return shown.status;
}

Status report_all(Faults *faults) {
    for (size_t i = 1; i < faults->count && i < LIMIT_FAULTS; i++) {
        const Fault fault = faults->items[i];
        size_t at = i;
        for (; at > 0 && faults->items[at - 1].span.source == fault.span.source &&
               faults->items[at - 1].span.start > fault.span.start;
             at--)
            faults->items[at] = faults->items[at - 1];
        faults->items[at] = fault;
    }
    Status worst = STATUS_DONE;
    for (size_t i = 0; i < faults->count && i < LIMIT_FAULTS; i++) {
        const Status status = report(&faults->items[i]);
        worst = status > worst ? status : worst;
    }
    if (faults->count > LIMIT_FAULTS)
        tell("countout: there are more mistakes than these %d\n", LIMIT_FAULTS);
    VEC_FREE(*faults);
    return worst;
}
