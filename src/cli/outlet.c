/* Writing to descriptors and to files, and keeping the line of progress out of their way. */
#include "cli/outlet.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

static void show_progress(void *unused, const char *text) {
    (void)unused;
    enum { WIDEST = 76 };
    const double now = guard_seconds();
    if (now < progress_due)
        return;
    progress_due = now + 0.2;
    char line[4 * WIDEST + 8];
    size_t shown = strnlen(text, WIDEST);
    while (shown > 0 && (text[shown] & 0xc0) == 0x80)
        shown--;
    const int length = snprintf(line, sizeof line, "\r%.*s\033[K", (int)shown, text);
    write_all(STDERR_FILENO, line, (size_t)length);
    progress_showing = true;
}

static bool is_able_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void (*progress_display(void))(void *unused, const char *text) {
    progress_due = guard_seconds() + 1;
    return is_able_terminal(STDERR_FILENO) ? show_progress : NULL;
}

static bool refuse_output(Outlet *outlet) {
    snprintf(outlet->failure, sizeof outlet->failure, "cannot write to %s: %s", outlet->name,
             strerror(errno));
    return false;
}

bool outlet_write(Outlet *outlet, const char *bytes, size_t size) {
    progress_clear();
    guard_writing(true);
    const bool ok = write_all(outlet->descriptor, bytes, size);
    guard_writing(false);
    /* The reader has had enough. That ends us quietly, even if our parent ignores the signal. */
    if (!ok && errno == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_ERR)
        raise(SIGPIPE);
    return ok || refuse_output(outlet);
}

void outlet_printf(Outlet *outlet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    outlet_write(outlet, text, strlen(text));
    free(text);
}

Outlet outlet_on(int descriptor, const char *name) {
    const char *refusal = getenv("NO_COLOR");
    return (Outlet){.descriptor = descriptor,
                    .name = name,
                    .colour = is_able_terminal(descriptor) && !(refusal && *refusal)};
}

/* A descriptor that this process was given for writing to the file, or -1. The shell has opened
 * such a file, perhaps to append, and a name such as /dev/stdout must not replace it. */
static int inherited_for(const struct stat *file) {
    enum { MOST_INHERITED = 256 };
    for (int descriptor = 0; descriptor < MOST_INHERITED; descriptor++) {
        struct stat open_file;
        if (fstat(descriptor, &open_file) == 0 && open_file.st_dev == file->st_dev &&
            open_file.st_ino == file->st_ino &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

/* The new file lies beside the one that it replaces, so that renaming it is one step. */
static void open_temporary(Outlet *outlet, const char *path, const struct stat *old) {
    char real[PATH_MAX];
    const char *target = old && realpath(path, real) ? real : path;
    outlet->target = text_format("%s", target);
    outlet->temporary = text_format("%s.XXXXXX", target);
    outlet->descriptor = old && access(path, W_OK) != 0 ? -1 : mkstemp(outlet->temporary);
    if (outlet->descriptor < 0)
        return;
    guard_temporary(outlet->temporary);
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(outlet->descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
}

bool outlet_open(Outlet *outlet, const char *path) {
    if (!path || strcmp(path, "-") == 0) {
        *outlet = outlet_on(STDOUT_FILENO, "standard output");
        return true;
    }
    *outlet = (Outlet){.descriptor = -1, .name = path, .owns_descriptor = true};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int inherited = exists && S_ISREG(old.st_mode) ? inherited_for(&old) : -1;
    if (inherited >= 0)
        *outlet = outlet_on(inherited, path);
    else if (exists && !S_ISREG(old.st_mode))
        outlet->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        open_temporary(outlet, path, exists ? &old : NULL);
    if (outlet->descriptor >= 0)
        return true;
    refuse_output(outlet);
    free(outlet->temporary);
    free(outlet->target);
    return false;
}

bool outlet_close(Outlet *outlet, bool keep) {
    if (!outlet->owns_descriptor)
        return true;
    bool ok =
        !keep || !outlet->temporary || fsync(outlet->descriptor) == 0 || refuse_output(outlet);
    if (close(outlet->descriptor) != 0 && ok && keep)
        ok = refuse_output(outlet);
    if (!outlet->temporary)
        return ok;
    if (ok && keep && rename(outlet->temporary, outlet->target) != 0)
        ok = refuse_output(outlet);
    if (!ok || !keep)
        unlink(outlet->temporary);
    guard_forget_temporary();
    free(outlet->temporary);
    free(outlet->target);
    return ok;
}
