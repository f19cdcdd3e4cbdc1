/* Dealing chunks to threads and delivering their rows in order.
 *
 * Each thread has its own odometer and skips ahead to its chunk, so only numbers are handed out.
 * Finished chunks wait in a ring, and whichever thread finds the next one ready delivers it. */
#include "query/sweep.h"
#include <pthread.h>

#include "base/parallel.h"
#include "query/chunk.h"

enum { CHUNKS_A_THREAD = 4, MOST_CHUNK_BYTES = 1 << 18 };
/* Threads start once the work has lasted this long, unless its rows are slow enough for a solver to
 * use the threads better. Chunks aim to last between the other two. */
#define WARM_UP_SECONDS 0.005
#define SLOW_ROW_SECONDS 0.05
#define SHORT_CHUNK_SECONDS 0.002
#define LONG_CHUNK_SECONDS 0.02

struct Sweeping {
    Inquiry *inquiry;
    Sink *sink;
    Context context; /* its halt also calls off the rows that turn out not to be needed */
    Halt halt;
    Worker first;
    bool serial;
    uint64_t most_rows;

    pthread_mutex_t lock; /* of the rest */
    pthread_cond_t moved;
    uint64_t next_unit, units_left, chunk_size;
    uint64_t dealt, delivered; /* chunks */
    Chunk *ring;
    bool *ready;
    size_t ring_size, ring_room;
    bool delivering, over, failed;
    bool has_leapt; /* beyond a chunk, which one thread alone may do */
};

static bool accept_rows(Sweeping *sweeping, const Chunk *chunk, size_t count) {
    Sink *sink = sweeping->sink;
    Inquiry *inquiry = sweeping->inquiry;
    const size_t step = sink->bulk ? count : 1;
    for (size_t row = 0, start = 0; row < count; row += step) {
        const size_t end = chunk->ends.items[row + step - 1];
        inquiry->rows += step;
        if (!sink->accept(sink, end ? chunk->bytes.items + start : "", end - start,
                          &inquiry->fault))
            return false;
        start = end;
    }
    return !sink->flush || sink->flush(sink, false, &inquiry->fault);
}

/* Returns whether the sweep goes on. */
static bool deliver(Sweeping *sweeping, const Chunk *chunk) {
    Inquiry *inquiry = sweeping->inquiry;
    const uint64_t room = sweeping->most_rows - inquiry->rows;
    const bool filled = chunk->ends.count >= room;
    VEC_EACH (const Omission, omission, chunk->omissions) {
        inquiry->unsolved += omission->after < room;
        if (omission->after < room && inquiry->complain)
            inquiry->complain(inquiry->listener, &omission->fault);
    }
    if (!accept_rows(sweeping, chunk, filled ? (size_t)room : chunk->ends.count)) {
        sweeping->failed = inquiry->fault.status != STATUS_DONE;
        return false;
    }
    if (!filled && chunk->failed) {
        inquiry->fault = chunk->fault;
        sweeping->failed = inquiry->fault.status != STATUS_DONE;
    }
    return !filled && !chunk->failed && !chunk->is_last;
}

/* These two are called with the lock held. */
static void deliver_ready(Sweeping *sweeping) {
    while (!sweeping->delivering && !sweeping->over &&
           sweeping->ready[sweeping->delivered % sweeping->ring_size]) {
        const size_t slot = sweeping->delivered % sweeping->ring_size;
        sweeping->delivering = true;
        pthread_mutex_unlock(&sweeping->lock);
        const bool goes_on = deliver(sweeping, &sweeping->ring[slot]);
        pthread_mutex_lock(&sweeping->lock);
        sweeping->delivering = sweeping->ready[slot] = false;
        sweeping->delivered++;
        sweeping->over = !goes_on;
        atomic_store(&sweeping->halt.raised, sweeping->over);
        pthread_cond_broadcast(&sweeping->moved);
    }
}

static void resize_chunks(Sweeping *sweeping, const Chunk *chunk, double seconds) {
    if (seconds > LONG_CHUNK_SECONDS || chunk->bytes.count > 2 * (size_t)MOST_CHUNK_BYTES)
        sweeping->chunk_size = chunk->count / 2 + (chunk->count < 2);
    else if (seconds < SHORT_CHUNK_SECONDS && chunk->bytes.count < MOST_CHUNK_BYTES &&
             !sweeping->serial)
        sweeping->chunk_size = chunk->count * 2;
}

/* Works out the next chunk, and returns false if there is none. */
static bool take_turn(Sweeping *sweeping, Worker *worker) {
    pthread_mutex_lock(&sweeping->lock);
    while (!sweeping->over && sweeping->dealt - sweeping->delivered == sweeping->ring_size)
        pthread_cond_wait(&sweeping->moved, &sweeping->lock);
    const bool has_work = !sweeping->over && sweeping->units_left > 0;
    if (has_work) {
        const size_t slot = sweeping->dealt++ % sweeping->ring_size;
        Chunk *chunk = &sweeping->ring[slot];
        chunk->from = sweeping->next_unit;
        chunk->count = sweeping->chunk_size < sweeping->units_left ? sweeping->chunk_size
                                                                   : sweeping->units_left;
        chunk->stride = sweeping->inquiry->stride;
        sweeping->next_unit += chunk->count * chunk->stride;
        sweeping->units_left -= chunk->count;
        pthread_mutex_unlock(&sweeping->lock);

        const double began = clock_seconds();
        worker->may_leap = sweeping->ring_size == 1 && sweeping->inquiry->shards == 0 &&
                           sweeping->inquiry->sample == 0;
        worker_fill(worker, chunk);
        pthread_mutex_lock(&sweeping->lock);
        resize_chunks(sweeping, chunk, clock_seconds() - began);
        if (chunk->landing > sweeping->next_unit) {
            sweeping->next_unit = chunk->landing;
            sweeping->chunk_size = 1;
            sweeping->has_leapt = true;
        }
        if (chunk->failed || chunk->is_last)
            sweeping->units_left = 0;
        sweeping->ready[slot] = true;
        deliver_ready(sweeping);
    }
    pthread_mutex_unlock(&sweeping->lock);
    return has_work;
}

static void work(void *shared, unsigned thread) {
    Sweeping *sweeping = shared;
    Worker own, *worker = thread == 0 ? &sweeping->first : &own;
    if (thread > 0) {
        worker_init(&own, sweeping->inquiry, &sweeping->context, sweeping->sink, true);
        own.wanted = sweeping->first.wanted;
        runner_restart(own.runner, sweeping->inquiry->outer, sweeping->inquiry->inputs, false);
    }
    while (take_turn(sweeping, worker))
        continue;
    if (thread > 0)
        worker_free(&own);
}

static bool wants_threads(const Sweeping *sweeping, double seconds) {
    const bool solver_is_busy = sweeping->inquiry->program->rule.kind != KIND_PLAIN &&
                                seconds > SLOW_ROW_SECONDS * (double)sweeping->dealt;
    return sweeping->context.jobs > 1 && sweeping->context.shortcuts && !sweeping->serial &&
           !sweeping->has_leapt && !solver_is_busy && !sweeping->over && sweeping->units_left > 1 &&
           seconds > WARM_UP_SECONDS;
}

static void run_chunks(Sweeping *sweeping) {
    const unsigned threads = (unsigned)(sweeping->ring_room / CHUNKS_A_THREAD);
    const double began = clock_seconds();
    while (sweeping_advance(sweeping)) {
        if (!wants_threads(sweeping, clock_seconds() - began))
            continue;
        context_use(&sweeping->context, USED_THREADS);
        sweeping->context.jobs = 1;
        sweeping->context.progress.tell = NULL;
        sweeping->ring_size = sweeping->ring_room;
        parallel_run(threads, work, sweeping);
    }
}

static bool count_units(Sweeping *sweeping, uint64_t *count) {
    const Inquiry *inquiry = sweeping->inquiry;
    Fault *fault = &sweeping->first.runner->vm->fault;
    Runner counter;
    runner_init(&counter, inquiry->program, &sweeping->context, inquiry->guest, false);
    const bool ok = runner_seek(&counter, MOST_UNITS);
    *count = counter.unit;
    if (!ok)
        *fault = counter.vm->fault;
    runner_free(&counter);
    return ok && (*count < MOST_UNITS ||
                  fault_limit(fault, NULL, "a sweep of 2^62 rows or more cannot be divided"));
}

/* A lone open range is dealt round like cards. Anything else is cut into stretches, so that the
 * shards' outputs only need joining. */
static bool find_shard(Sweeping *sweeping) {
    Inquiry *inquiry = sweeping->inquiry;
    const Program *program = inquiry->program;
    if (inquiry->shards == 0)
        return true;
    if (program->question.open && program->question.sweeps.count == 1) {
        sweeping->next_unit = inquiry->shard;
        inquiry->stride = inquiry->shards;
        return true;
    }
    uint64_t count = 0;
    const bool ok = count_units(sweeping, &count);
    const uint64_t each = count / inquiry->shards, spare = count % inquiry->shards;
    inquiry->skipped = sweeping->next_unit =
        each * inquiry->shard + (inquiry->shard < spare ? inquiry->shard : spare);
    sweeping->units_left = each + (inquiry->shard < spare);
    return ok;
}

static uint64_t prime_after(uint64_t floor) {
    SCOPED(Int) prime = 0;
    int64_t wide = 0;
    int_set_wide(&prime, (int64_t)floor);
    fmpz_nextprime(&prime, &prime, false);
    int_get_wide(&prime, &wide);
    return (uint64_t)wide;
}

/* A prime stride is the least likely to fall in step with a pattern in the rows. */
static bool find_sample(Sweeping *sweeping) {
    Inquiry *inquiry = sweeping->inquiry;
    const Program *program = inquiry->program;
    uint64_t count = 0;
    if (inquiry->sample == 0 || program->question.open || program->question.filters ||
        program->question.first != NO_ENTRY)
        return true;
    if (!count_units(sweeping, &count))
        return false;
    if (count > inquiry->sample)
        inquiry->stride = prime_after((count - 1) / inquiry->sample);
    sweeping->units_left = (count + inquiry->stride - 1) / inquiry->stride;
    return true;
}

static bool find_first(Sweeping *sweeping) {
    Runner *runner = sweeping->first.runner;
    const Program *program = sweeping->inquiry->program;
    if (program->question.open)
        sweeping->first.wanted = 1;
    if (program->question.first != NO_ENTRY && !runner->ended) {
        if (!runner_evaluate(runner, program->question.first))
            return false;
        const Int *first = &runner->vm->state.ints[program->question.first_value.at];
        if (int_less(first, INT(1)))
            return fault_set(&runner->vm->fault, STATUS_WRONG, program->question.first_span,
                             "`first` needs 1 or more, not %s", int_brief(first).text);
        sweeping->first.wanted = int_is_small(*first) ? (uint64_t)*first : UINT64_MAX;
    }
    sweeping->most_rows = runner_searches(runner) ? UINT64_MAX : sweeping->first.wanted;
    return true;
}

Sweeping *sweeping_new(Inquiry *inquiry, Sink *sink) {
    Sweeping *sweeping = mem_alloc(1, sizeof *sweeping);
    *sweeping = (Sweeping){inquiry,
                           sink,
                           *inquiry->context,
                           {.parent = inquiry->context->halt},
                           .serial = sink->serial || sink->audience.step ||
                                     (sink->audience.line && inquiry->program->rule.prints),
                           .ring_room = (size_t)inquiry->context->jobs * CHUNKS_A_THREAD};
    sweeping->context.halt = &sweeping->halt;
    sweeping->ring = mem_alloc(sweeping->ring_room, sizeof(Chunk));
    sweeping->ready = mem_alloc(sweeping->ring_room, sizeof(bool));
    pthread_mutex_init(&sweeping->lock, NULL);
    pthread_cond_init(&sweeping->moved, NULL);
    /* What Lua has cached about the outer game would mislead an inner one. */
    worker_init(&sweeping->first, inquiry, &sweeping->context, sink, inquiry->outer != NULL);
    sweeping->first.progress = inquiry->outer ? (Progress){0} : inquiry->context->progress;
    sweeping->context.progress = sweeping->first.progress;
    return sweeping;
}

void sweeping_free(Sweeping *sweeping) {
    worker_free(&sweeping->first);
    pthread_cond_destroy(&sweeping->moved);
    pthread_mutex_destroy(&sweeping->lock);
    for (size_t i = 0; i < sweeping->ring_room; i++)
        chunk_free(&sweeping->ring[i]);
    mem_free(sweeping->ring);
    mem_free(sweeping->ready);
    mem_free(sweeping);
}

static void start_afresh(Sweeping *sweeping, uint64_t most_rows) {
    Inquiry *inquiry = sweeping->inquiry;
    inquiry->stride = sweeping->chunk_size = sweeping->ring_size = 1;
    inquiry->rows = inquiry->unsolved = sweeping->next_unit = sweeping->dealt =
        sweeping->delivered = 0;
    sweeping->units_left = inquiry->program->question.sweeps.count ? UINT64_MAX : 1;
    sweeping->over = sweeping->failed = sweeping->has_leapt = false;
    sweeping->first.leaper = (Leaper){0};
    sweeping->first.wanted = most_rows;
    sweeping->context.jobs = inquiry->context->jobs;
    atomic_store(&sweeping->halt.raised, false);
    memset(sweeping->ready, 0, sweeping->ring_room * sizeof *sweeping->ready);
    runner_restart(sweeping->first.runner, inquiry->outer, inquiry->inputs, true);
}

bool sweeping_begin(Sweeping *sweeping, uint64_t most_rows) {
    Inquiry *inquiry = sweeping->inquiry;
    Sink *sink = sweeping->sink;
    Runner *runner = sweeping->first.runner;
    start_afresh(sweeping, most_rows);
    if (!find_shard(sweeping) || !find_sample(sweeping) || !runner_seek(runner, 0) ||
        !find_first(sweeping) || (sink->begin && !sink->begin(sink, runner))) {
        inquiry->fault = runner->vm->fault;
        return false;
    }
    return true;
}

bool sweeping_advance(Sweeping *sweeping) {
    return take_turn(sweeping, &sweeping->first);
}

bool sweeping_end(Sweeping *sweeping) {
    Sink *sink = sweeping->sink;
    Fault late;
    if (sink->flush && !sink->flush(sink, true, &late) && !sweeping->failed) {
        sweeping->failed = true;
        sweeping->inquiry->fault = late;
    }
    return !sweeping->failed;
}

bool sweeping_run(Sweeping *sweeping, uint64_t most_rows) {
    if (!sweeping_begin(sweeping, most_rows))
        return false;
    run_chunks(sweeping);
    return sweeping_end(sweeping);
}

bool sweep_run(Inquiry *inquiry, Sink *sink) {
    Sweeping *sweeping = sweeping_new(inquiry, sink);
    const bool ok = sweeping_run(sweeping, UINT64_MAX);
    sweeping_free(sweeping);
    return ok;
}
