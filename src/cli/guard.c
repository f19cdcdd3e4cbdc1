/* Signals and resource limits. They belong to the whole process, and so does the state here. */
#include "cli/guard.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "cli/text.h"

enum { GRACE_SECONDS = 1 };

/* One that comes so soon after the first is a copy of it: `timeout` sends two. */
#define ECHO_SECONDS 0.1

static _Atomic(countout *) watched_handle;
static _Atomic double signalled_at;
static atomic_int cause; /* the signal that raised the flag */
static atomic_bool is_writing;
static _Atomic(const char *) temporaries[2];
static atomic_size_t temporary_count;
static char memory_message[1200] = "countout: error: out of memory\n";

double guard_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void say(const char *text) {
    const ssize_t written = write(STDERR_FILENO, text, strlen(text));
    (void)written;
}

static void die_by(int number) {
    signal(number, SIG_DFL);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_UNBLOCK, &all, NULL);
    raise(number);
}

_Noreturn static void end_by_force(const char *message, int number) {
    for (size_t i = 0; i < temporary_count; i++)
        unlink(temporaries[i]);
    say(message);
    if (number != SIGALRM)
        die_by(number);
    _exit(COUNTOUT_LIMIT);
}

void guard_run_out_of_memory(void) {
    end_by_force(memory_message, SIGALRM);
}

static void on_signal(int number) {
    int none = 0;
    double never = 0;
    atomic_compare_exchange_strong(&signalled_at, &never, guard_seconds());
    if (atomic_compare_exchange_strong(&cause, &none, number) ||
        guard_seconds() < signalled_at + ECHO_SECONDS || atomic_exchange(&is_writing, false)) {
        countout *handle = watched_handle;
        if (handle && cause != SIGALRM)
            countout_cancel(handle);
        alarm(GRACE_SECONDS);
    } else if (cause == SIGALRM) {
        end_by_force("countout: error: the time is up\nhelp: allow more with --timeout\n", SIGALRM);
    } else {
        end_by_force("countout: error: interrupted\n", cause);
    }
}

/* The library stops soon after its budget is spent. The kernel's limit is exact. */
static void limit_memory(const countout_limits *limits) {
    struct rlimit limit;
    uint64_t bytes = limits->max_memory;
    snprintf(memory_message, sizeof memory_message, "%s", limits->out_of_memory);
#ifdef SANITIZED
    /* A sanitizer's shadow memory is larger than any machine. */
    bytes = 0;
#endif
    if (bytes == 0 || getrlimit(RLIMIT_DATA, &limit) != 0 || bytes >= limit.rlim_cur)
        return;
    limit.rlim_cur = (rlim_t)bytes;
    setrlimit(RLIMIT_DATA, &limit);
}

void guard_start(const countout_limits *limits, countout *handle) {
    /* The library keeps to the timeout by itself. The alarm ends a wait for input, and starts the
     * grace. */
    const double timeout = limits->timeout > 0 ? limits->timeout + ECHO_SECONDS : 0;
    watched_handle = handle;
    limit_memory(limits);
    /* A file that grows too large is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const int watched[] = {SIGALRM, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        struct sigaction action;
        sigaction(watched[i], NULL, &action);
        /* What `nohup` or a shell has set aside stays so. */
        if (action.sa_handler != SIG_IGN || watched[i] == SIGALRM)
            sigaction(watched[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    const time_t seconds = (time_t)timeout;
    const suseconds_t rest = (suseconds_t)((timeout - (double)seconds) * 1e6);
    if (timeout > 0)
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {seconds, rest ? rest : 1}}, NULL);
}

void guard_release(void) {
    watched_handle = NULL;
}

int guard_finish(countout_status status) {
    alarm(0);
    if (cause != 0 && cause != SIGALRM)
        die_by(cause);
    return (int)status;
}

void guard_writing(bool writing) {
    is_writing = writing;
}

void guard_temporary(const char *path) {
    temporaries[temporary_count] = path;
    temporary_count++;
}

void guard_forget_temporary(void) {
    temporary_count--;
}
