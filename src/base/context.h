/* What the user allows a piece of work: limits, shortcuts, threads, and when to give up. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include <stdatomic.h>

#include "base/controls.h"
#include "base/fault.h"
#include "base/limits.h"
#include "base/parallel.h"

/* A flag that calls work off, as does its parent's. Any thread or signal handler may raise it. */
typedef struct Halt {
    atomic_bool raised;
    const struct Halt *parent;
    double deadline; /* by `clock_seconds`, after which it counts as raised; or 0 */
} Halt;

/* Hears, from the thread that began the work, how far it has got. `tell` may be NULL. */
typedef struct {
    void (*tell)(void *data, const char *text);
    void *data;
} Progress;

/* Answers a script in SMT-LIB, in place of Z3's library. `ask` may be NULL. */
typedef struct {
    const char *(*ask)(void *data, const char *script);
    void *data;
} SmtSolver;

/* The ways in which an answer can be reached, as bits. */
typedef enum {
    USED_WORD = 1 << 0,
    USED_TREE = 1 << 1,
    USED_LOG = 1 << 2,
    USED_LOG_REPLAY = 1 << 3,
    USED_LAPS = 1 << 4,
    USED_CYCLE = 1 << 5,
    USED_EARLIER_ROWS = 1 << 6,
    USED_STATE_TABLE = 1 << 7,
    USED_SYMMETRY = 1 << 8,
    USED_LUA_CACHE = 1 << 9,
    USED_SHARED_SOLUTION = 1 << 10,
    USED_THREADS = 1 << 11,
    USED_LINEAR_ROWS = 1 << 12,
    USED_RING = 1 << 13,
    USED_DESCENT = 1 << 14,
    USED_SAMPLE = 1 << 15,        /* one play that chance picked */
    USED_BEATABLE_PLAY = 1 << 16, /* in which a player could do better */
    USED_LEAP = 1 << 17,
    USED_PLACES = 1 << 18,
    USED_ESTIMATE = 1 << 19,        /* a measure from many plays that chance picked */
    USED_DECIMALS = 1 << 20,        /* an equilibrium that is not exact */
    USED_TIE = 1 << 21,             /* a value that would differ if ties were broken another way */
    USED_ONE_EQUILIBRIUM = 1 << 22, /* a value that differs in another */
    USED_ROW_LEAP = 1 << 23,
    USED_CIRCUITS = 1 << 24,
} Used;

typedef struct {
    Limits limits;
    bool shortcuts;
    unsigned jobs;
    const Halt *halt;
    atomic_uint *used;  /* collects the ways used; may be NULL */
    atomic_int *digits; /* the least of those of the equilibria in decimals; may be NULL */
    Progress progress;
    SmtSolver smt_solver;
    /* The front end's names for the controls, or NULL for their plain words. */
    const char *const *control_names;
    bool in_every_play; /* unless `seed` is bound, no row may depend on which play chance picks */
    bool tests_play;    /* it is worth the time to find whether USED_BEATABLE_PLAY, USED_TIE and
                           USED_ONE_EQUILIBRIUM apply */
} Context;

#define DEFAULT_CONTEXT ((Context){.limits = DEFAULT_LIMITS, .shortcuts = true, .jobs = 1})

static inline const char *control_name(const Context *context, Control control) {
    return context->control_names ? context->control_names[control] : control_word(control);
}

/* Returns false, with a STATUS_STOPPED fault, once the work has been called off. */
static inline bool context_go_on(const Context *context, Fault *fault) {
    for (const Halt *halt = context->halt; halt; halt = halt->parent)
        if (atomic_load_explicit(&halt->raised, memory_order_relaxed) ||
            (halt->deadline != 0 && clock_seconds() > halt->deadline))
            return fault_set(fault, STATUS_STOPPED, NOWHERE, "stopped");
    return true;
}

/* The same context, called off after some seconds too. It points to the halt, which this fills in.
 */
static inline Context context_for_seconds(const Context *whole, double seconds, Halt *halt) {
    Context context = *whole;
    *halt = (Halt){.parent = whole->halt, .deadline = clock_seconds() + seconds};
    context.halt = halt;
    return context;
}

/* Until the first deadline, but no more than `most`; below 0 if it has passed. */
static inline double context_seconds_left(const Context *context, double most) {
    const double now = clock_seconds();
    for (const Halt *halt = context->halt; halt; halt = halt->parent)
        if (halt->deadline != 0 && halt->deadline - now < most)
            most = halt->deadline - now;
    return most;
}

/* Calls the work off if one thing of this size is beyond its whole budget of memory. */
static inline bool context_may_hold(const Context *context, double bytes, Fault *fault) {
    return bytes < HUGE_PAGE_BYTES || mem_could_hold(bytes) || context_go_on(context, fault);
}

static inline void context_use(const Context *context, unsigned ways) {
    if (context->used && (~atomic_load_explicit(context->used, memory_order_relaxed) & ways))
        atomic_fetch_or(context->used, ways);
}

#endif
