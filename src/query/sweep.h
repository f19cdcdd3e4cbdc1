/* This folder puts questions to a rule.
 *
 * `show survivor for n = 1..9, k = 2..3` sweeps two names, and so has 18 rows. They are worked out
 * in chunks, on as many threads as help, and are handed in order to a `Sink`. A table is one sink,
 * and an `expect` line is another. */
#ifndef QUERY_SWEEP_H
#define QUERY_SWEEP_H

#include "query/runner.h"
#include "vm/endings/linear_rows.h"

/* Where rows go. Only `encode` and `accept` must be given. A function that fails has filled in the
 * fault, and ends the sweep; if the fault is STATUS_DONE, the sink has merely had enough. */
typedef struct Sink Sink;
struct Sink {
    /* Before any row. The runner is at the first unit, unless it has `ended`. */
    bool (*begin)(Sink *sink, Runner *runner);
    /* Turns a row into bytes. It runs on many threads at once, and fails with the
     * machine's fault. */
    bool (*encode)(const Sink *sink, Runner *runner, Buffer *out);
    /* Takes the bytes of one row, or of several if the sink is `bulk`. */
    bool (*accept)(Sink *sink, const char *bytes, size_t size, Fault *fault);
    /* After each handful of rows; `last` after them all, even if the sweep has failed. */
    bool (*flush)(Sink *sink, bool last, Fault *fault);
    bool bulk;
    /* May turn the next rows, which lie on a line, into bytes all at once, noting where each ends.
     * It returns false, having done nothing, if it cannot. */
    bool (*encode_line)(const Sink *sink, const Row *row, LinearRows rows, Buffer *out,
                        size_t *ends);
    bool adds_up; /* it wants only the sum of the last column, and takes a packed integer for any
                     part of that */
    bool needs_only_truth;   /* of the columns, where they must hold in every play */
    bool takes_order;        /* see the machine's `may_leave_order` */
    bool reads_only_columns; /* and nothing of the run or the play behind them */
    bool serial;             /* it must see one row at a time, on this thread */
    Audience audience; /* hears of `print` and of each step; that too makes the sweep serial */
};

typedef struct {
    const Program *program;
    const Context *context;
    Guest *guest;
    uint64_t shard, shards; /* part `shard`, from 0; both 0 for the whole */
    /* Hears of a row that is left out because its puzzle has no solution. May be NULL. */
    void (*complain)(const void *listener, const Fault *fault);
    const void *listener;

    /* If not 0: of a sweep that has more units, and no `where` or `first`, take about this many. */
    uint64_t sample;

    /* If nothing is swept, this may be a runner that outlasts the inquiry, with what it has solved.
     */
    Runner *runner;

    /* For an inner question: the outer machine, and its registers that hold the inputs. */
    const Machine *outer;
    const Value *inputs;

    /* What came of it: */
    uint64_t stride; /* one unit in every so many was taken */
    uint64_t rows, unsolved;
    uint64_t skipped; /* the units that belong to earlier shards */
    Fault fault;
} Inquiry;

bool sweep_run(Inquiry *inquiry, Sink *sink);

/* The same for an inquiry that is run many times, each time for at most so many rows. */
typedef struct Sweeping Sweeping;
Sweeping *sweeping_new(Inquiry *inquiry, Sink *sink);
bool sweeping_run(Sweeping *sweeping, uint64_t most_rows);
/* Or it is run by steps, on this thread: it advances by a handful of rows until that returns false.
 * The other two fail with the inquiry's fault. */
bool sweeping_begin(Sweeping *sweeping, uint64_t most_rows);
bool sweeping_advance(Sweeping *sweeping);
bool sweeping_end(Sweeping *sweeping);
void sweeping_free(Sweeping *sweeping);

/* Calls `visit` on this thread for each row, whose rule has been run. It fails with the machine's
 * fault. */
bool sweep_visit(Inquiry *inquiry, Audience audience, bool (*visit)(void *data, Runner *runner),
                 void *data);

/* Does some work on the one row of an inquiry that sweeps nothing, once its params have their
 * values. The work fails with the machine's fault, and this with the inquiry's. */
bool inquiry_work_on_row(Inquiry *inquiry, bool (*work)(void *data, Runner *runner), void *data);

/* After a sweep: fails if a `where` let no row through. */
bool inquiry_has_rows(Inquiry *inquiry);

/* An `encode` that packs the row, for `row_unpack`. */
bool sink_pack_row(const Sink *sink, Runner *runner, Buffer *out);

#endif
