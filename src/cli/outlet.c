/* Writing to descriptors and to files, and keeping the line of progress out of their way. */
#include "cli/outlet.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/parallel.h"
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
    const double now = clock_seconds();
    if (now < progress_due)
        return;
    progress_due = now + 0.2;
    char line[4 * WIDEST + 8];
    const int length = snprintf(line, sizeof line, "\r%.*s\033[K",
                                (int)text_cut(text, strlen(text), WIDEST), text);
    write_all(STDERR_FILENO, line, (size_t)length);
    progress_showing = true;
}

static bool is_able_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void (*progress_display(void))(void *unused, const char *text) {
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

Outlet outlet_on(int descriptor, const char *name) {
    const char *refusal = getenv("NO_COLOR");
    return (Outlet){
        {write_outlet, is_able_terminal(descriptor) && !(refusal && *refusal)}, descriptor, name};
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
        *outlet = outlet_on(STDOUT_FILENO, "standard output");
        return true;
    }
    *outlet = (Outlet){{write_outlet}, -1, path, true};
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
    refuse_output(path, fault);
    mem_free(outlet->temporary);
    mem_free(outlet->target);
    return false;
}

bool outlet_close(Outlet *outlet, bool keep, Fault *fault) {
    if (!outlet->owns_descriptor)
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
    guard_forget_temporary();
    mem_free(outlet->temporary);
    mem_free(outlet->target);
    return ok;
}

bool outlet_save(const char *path, const char *bytes, size_t size, Fault *fault) {
    Outlet outlet;
    if (!outlet_open(&outlet, path, fault))
        return false;
    const bool written = write_outlet(&outlet.stream, bytes, size, fault);
    return outlet_close(&outlet, written, fault) && written;
}
