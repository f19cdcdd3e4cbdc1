/* What --stats says. */
#include "cli/session.h"

#include <inttypes.h>
#include <sys/resource.h>

typedef struct {
    Used way;
    const char *name;
} Way;

static void tell_ways(const char *heading, const Way *ways, unsigned used) {
    bool any = false;
    tell("%s: ", heading);
    for (; ways->name; ways++) {
        if (used & ways->way)
            tell("%s%s", any ? ", " : "", ways->name);
        any |= used & ways->way;
    }
    tell(any ? "\n" : "none\n");
}

static void tell_why_dense(Span span) {
    Buffer text = {0}, quote = {0};
    span_quote(span, &quote);
    buffer_visible_text(&text, span.source->name);
    buffer_printf(&text, ":%u: ", span_line(span));
    buffer_visible(&text, quote.items, quote.count);
    tell("dense because of %s\n", buffer_string(&text));
    VEC_FREE(text);
    VEC_FREE(quote);
}

void tell_stats(const Session *session, const Inquiry *inquiry, double seconds) {
    static const Way people[] = {
        {USED_WORD, "dense (one word)"},
        {USED_TREE, "dense (counted tree)"},
        {USED_LOG, "logged"},
        {USED_LOG_REPLAY, "then replayed on a counted tree"},
        {0},
    };
    static const Way shortcuts[] = {
        {USED_LAPS, "laps"},
        {USED_CYCLE, "laps undone with no log"},
        {USED_EARLIER_ROWS, "rows from earlier rows"},
        {USED_STRETCHES, "straight stretches of rows"},
        {USED_STATE_TABLE, "table of states"},
        {USED_SYMMETRY, "symmetry"},
        {USED_LUA_CACHE, "cached Lua answers"},
        {USED_SHARED_SOLUTION, "one solution for several rows"},
        {USED_THREADS, "threads"},
        {0},
    };
    const unsigned used = session->used;
    tell_ways("people", people, used);
    if (inquiry->program->dense_because.source && inquiry->program->seats)
        tell_why_dense(inquiry->program->dense_because);
    if (used & (USED_TREE | USED_LOG_REPLAY))
        tell("kernels: %s\n", kernels_choose(!session->context.shortcuts)->name);
    tell_ways("shortcuts", shortcuts, used);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    tell("rows: %" PRIu64 "\ntime: %.3f s\npeak memory: %ld MB\n", inquiry->rows, seconds,
         usage.ru_maxrss / 1024);
}
