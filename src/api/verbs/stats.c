/* How an answer was reached: the plan, and the ways that were really used. */
#include "api/verbs/session.h"

#include <inttypes.h>
#include <sys/resource.h>

typedef struct {
    Used way;
    const char *name;
} Way;

static void add_ways(const char *heading, const Way *ways, unsigned used, Buffer *out) {
    bool any = false;
    buffer_printf(out, "%s: ", heading);
    for (; ways->name; ways++) {
        if (used & ways->way)
            buffer_printf(out, "%s%s", any ? ", " : "", ways->name);
        any |= used & ways->way;
    }
    buffer_text(out, any ? "\n" : "none\n");
}

/* Adds `file:line: text`. */
static void add_place(Span span, Buffer *out) {
    buffer_visible_text(out, span.source->name);
    buffer_printf(out, ":%u: ", span_line(span));
    span_quote_visibly(span, out);
}

static void add_plan(const Program *program, Buffer *out) {
    static const char *const names[SHORTCUTS_END] = {
        [SHORTCUT_LOG] = "a log",
        [SHORTCUT_LAPS] = "laps",
        [SHORTCUT_ROW_CACHE] = "earlier rows",
        [SHORTCUT_LEAP] = "a leap",
        [SHORTCUT_LINEAR_ROWS] = "linear rows",
        [SHORTCUT_SYMMETRY] = "symmetry",
    };
    for (Shortcut shortcut = 0; shortcut < SHORTCUTS_END; shortcut++) {
        const Eligibility *verdict = &program->shortcuts[shortcut];
        buffer_printf(out, "plan for %s: %s", names[shortcut],
                      verdict->why_not ? "no, as " : "yes");
        if (verdict->span.source) {
            buffer_char(out, '[');
            add_place(verdict->span, out);
            buffer_text(out, "] ");
        }
        buffer_printf(out, "%s\n", verdict->why_not ? verdict->why_not : "");
    }
}

void tell_stats(const Session *session, const Inquiry *inquiry, double seconds) {
    static const Way people[] = {
        {USED_WORD, "dense (one word)"},
        {USED_TREE, "dense (counted tree)"},
        {USED_RING, "moving (linked ring)"},
        {USED_LOG, "logged"},
        {USED_LOG_REPLAY, "then replayed on a counted tree"},
        {0},
    };
    static const Way shortcuts[] = {
        {USED_LAPS, "laps"},
        {USED_CYCLE, "laps undone with no log"},
        {USED_EARLIER_ROWS, "rows from earlier rows"},
        {USED_LEAP, "a leap over straight stretches of passes"},
        {USED_PLACES, "the chance of each place"},
        {USED_ESTIMATE, "sampled plays"},
        {USED_LINEAR_ROWS, "straight stretches of rows"},
        {USED_ROW_LEAP, "a leap over rows"},
        {USED_STATE_TABLE, "table of states"},
        {USED_SYMMETRY, "symmetry"},
        {USED_DESCENT, "depth first"},
        {USED_CIRCUITS, "circuits"},
        {USED_LUA_CACHE, "cached Lua answers"},
        {USED_SHARED_SOLUTION, "one solution for several rows"},
        {USED_THREADS, "threads"},
        {0},
    };
    const RuleCode *rule = &inquiry->program->rule;
    const unsigned used = session->used;
    SCOPED(Buffer) text = {0};
    add_ways("people", people, used, &text);
    if (rule->storage.dense_because.source && rule->seats) {
        buffer_text(&text, "dense because of ");
        add_place(rule->storage.dense_because, &text);
        buffer_char(&text, '\n');
    }
    if (used & (USED_TREE | USED_LOG_REPLAY))
        buffer_printf(&text, "kernels: %s\n", kernels_choose(!session->context.shortcuts)->name);
    add_plan(inquiry->program, &text);
    add_ways("shortcuts", shortcuts, used, &text);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    console_tell(session->console, "%srows: %" PRIu64 "\ntime: %.3f s\npeak memory: %ld MB\n",
                 buffer_string(&text), inquiry->rows, seconds, usage.ru_maxrss / 1024);
}
