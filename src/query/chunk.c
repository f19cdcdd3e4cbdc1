/* Working out the rows of a chunk. */
#include "query/chunk.h"

#include "base/parallel.h"

#include "query/every_play.h"

static bool hold_line(void *data, const Buffer *text, Fault *fault) {
    (void)fault;
    buffer_add(&((Worker *)data)->printed, text->items, text->count);
    return true;
}

static bool pass_step(void *data, Machine *vm, const Instruction *previous, Span span) {
    const Audience *audience = &((const Worker *)data)->sink->audience;
    return audience->step(audience->data, vm, previous, span);
}

void worker_init(Worker *worker, const Inquiry *inquiry, const Context *context, const Sink *sink,
                 bool own_guest) {
    *worker = (Worker){.sink = sink, .wanted = UINT64_MAX};
    worker->runner = inquiry->runner ? inquiry->runner : &worker->own;
    if (!inquiry->runner)
        runner_init(worker->runner, inquiry->program, context, inquiry->guest, own_guest);
    worker->doubts.may_spoil = !inquiry->runner && inquiry->program->question.sweeps.count == 0;
    worker->runner->vm->may_leave_order = sink->takes_order;
    worker->runner->solver.may_skip =
        !inquiry->runner && sink->reads_only_columns && inquiry->program->question.asks_only_who;
}

/* Only a row that is shown may print, so where there is a `where` its lines wait for
 * the verdict. */
static Audience audience_of(Worker *worker) {
    const Audience *audience = &worker->sink->audience;
    if (!worker->runner->vm->program->question.filters)
        return *audience;
    return (Audience){worker, audience->line ? hold_line : NULL, audience->step ? pass_step : NULL,
                      audience->few};
}

void worker_free(Worker *worker) {
    doubts_free(&worker->doubts, worker->runner);
    worker->runner->vm->audience = (Audience){0};
    if (worker->runner == &worker->own)
        runner_free(worker->runner);
    VEC_FREE(worker->printed);
    VEC_FREE(worker->finder.course);
}

void chunk_free(Chunk *chunk) {
    VEC_FREE(chunk->bytes);
    VEC_FREE(chunk->ends);
    VEC_FREE(chunk->omissions);
}

static void tell_progress(Worker *worker) {
    const double now = clock_seconds();
    if (now < worker->told_at + 0.1 || worker->runner->vm->program->question.sweeps.count == 0)
        return;
    SCOPED(Buffer) text = {0};
    buffer_text(&text, "at ");
    row_describe(&worker->runner->row, false, &text);
    if (!worker->runner->vm->row_cache.found)
        program_blame_slowness(worker->runner->vm->program, &text);
    worker->progress.tell(worker->progress.data, buffer_string(&text));
    worker->told_at = now;
}

static bool release_lines(Worker *worker) {
    const Audience *audience = &worker->sink->audience;
    return worker->printed.count == 0 ||
           audience->line(audience->data, &worker->printed, &worker->runner->vm->fault);
}

HOT bool add_row(Worker *worker, Chunk *chunk) {
    Runner *runner = worker->runner;
    Fault *fault = &runner->vm->fault;
    worker->printed.count = 0;
    RowResult result = runner_row(runner);
    if (result == ROW_FAULT &&
        (fault->status != STATUS_FAILED || runner->vm->program->rule.kind != KIND_PUZZLE))
        return false;
    if (runner->solver.is_sample && runner->vm->context->in_every_play &&
        (result = row_in_every_play(runner, result, worker->sink->needs_only_truth)) == ROW_FAULT)
        return false;
    if (result == ROW_FAULT)
        VEC_PUSH(chunk->omissions, (Omission){chunk->ends.count, *fault});
    if (result == ROW_SHOWN) {
        if (!release_lines(worker) || !worker->sink->encode(worker->sink, runner, &chunk->bytes))
            return runner_fail(runner);
        VEC_PUSH(chunk->ends, chunk->bytes.count);
        if (runner->solver.game.vm && runner->vm->context->tests_play)
            doubts_try_row(&worker->doubts, runner);
    }
    return true;
}

/* Progress and a call to stop are looked at only this often when rows are quick. */
HOT bool may_go_on(Worker *worker, uint64_t row) {
    enum { ROWS_UNCHECKED = 64 };
    Machine *vm = worker->runner->vm;
    if (row % ROWS_UNCHECKED != 0)
        return true;
    if (worker->progress.tell)
        tell_progress(worker);
    return context_go_on(vm->context, &vm->fault) || runner_fail(worker->runner);
}

/* After a row that was left out or is only added up: sets how many more are leapt over, of `most`.
 */
static bool leap(Worker *worker, Chunk *chunk, uint64_t most, bool was_shown, uint64_t *rows) {
    Runner *runner = worker->runner;
    const bool adds = runner->vm->program->question.leap->kind == ROW_LEAP_SUM;
    SCOPED(Int) sum = 0;
    *rows = (adds ? worker->sink->adds_up && worker->wanted == UINT64_MAX : !was_shown)
                ? leaper_try(&worker->leaper, runner, most, adds ? &sum : NULL)
                : 0;
    if (*rows > 0 && adds) {
        int_pack(&chunk->bytes, &sum);
        VEC_PUSH(chunk->ends, chunk->bytes.count);
    }
    const uint64_t index = runner->indexes[runner->vm->program->question.sweeps.count - 1];
    return index + *rows < MOST_UNITS - MOST_UNITS / 4 ||
           fault_limit(&runner->vm->fault, NULL, "this sweep would go on past 2^61 rows");
}

static bool search(Worker *worker, Chunk *chunk) {
    const size_t before = chunk->ends.count;
    const bool leaps = worker->runner->vm->program->question.leap;
    for (uint64_t index = 0, tried = 0, leapt = 0; chunk->ends.count - before < worker->wanted;
         index += 1 + leapt, tried++) {
        const size_t shown = chunk->ends.count;
        if (!runner_try(worker->runner, index) || !add_row(worker, chunk) ||
            !may_go_on(worker, tried) ||
            (leaps &&
             !leap(worker, chunk, MOST_UNITS - 1 - index, chunk->ends.count > shown, &leapt)))
            return false;
    }
    return true;
}

/* Leaps along the last sweep, and counts the units in `*done`. */
static bool leap_units(Worker *worker, Chunk *chunk, bool was_shown, uint64_t *done) {
    const Runner *runner = worker->runner;
    const uint64_t in_sweep =
                       runner->counts[runner->levels - 1] - 1 - runner->indexes[runner->levels - 1],
                   in_chunk = chunk->count - 1 - *done;
    uint64_t rows = 0;
    const bool ok =
        leap(worker, chunk, worker->may_leap || in_sweep < in_chunk ? in_sweep : in_chunk,
             was_shown, &rows);
    *done += rows;
    chunk->landing = rows > 0 ? chunk->from + *done + 1 : chunk->landing;
    return ok;
}

static bool rerun(void *runner) {
    return runner_row(runner) == ROW_SHOWN;
}

/* How many of the next rows, up to `most`, have the size rising by one. */
static uint64_t rows_in_line(const Runner *runner, uint64_t most) {
    const List *sizes =
        runner->vm->state.lists[VEC_LAST(runner->vm->program->question.sweeps).source.at];
    const uint64_t done = runner->indexes[runner->levels - 1] + 1,
                   left =
                       list_is_plain_range(sizes) && done < sizes->count ? sizes->count - done : 0;
    return left < most ? left : most;
}

static void advance(Runner *runner, LinearRows rows) {
    runner->unit += rows.length;
    runner->indexes[runner->levels - 1] += rows.length;
    linear_rows_advance(runner->vm, rows);
}

/* Adds the rows that follow from the latest, and counts them in `*done`. */
static bool add_linear_rows(Worker *worker, Chunk *chunk, uint64_t *done) {
    Runner *runner = worker->runner;
    const uint64_t in_chunk = chunk->count - 1 - *done, wanted = worker->wanted - chunk->ends.count;
    const LinearRows rows =
        linear_rows_find(&worker->finder, &(SizeSweep){runner->vm, rerun, runner},
                         rows_in_line(runner, in_chunk < wanted ? in_chunk : wanted));
    const Sink *sink = worker->sink;
    *done += rows.length;
    VEC_RESERVE(chunk->ends, chunk->ends.count + (size_t)rows.length);
    if (rows.length > 0 && sink->encode_line &&
        sink->encode_line(sink, &runner->row, rows, &chunk->bytes,
                          chunk->ends.items + chunk->ends.count)) {
        chunk->ends.count += (size_t)rows.length;
        advance(runner, rows);
        return true;
    }
    for (uint64_t i = 0; i < rows.length; i++) {
        advance(runner, (LinearRows){1, rows.slope});
        if (!worker->sink->encode(worker->sink, runner, &chunk->bytes))
            return runner_fail(runner);
        VEC_PUSH(chunk->ends, chunk->bytes.count);
    }
    return true;
}

void worker_fill(Worker *worker, Chunk *chunk) {
    Runner *runner = worker->runner;
    const bool searches = runner_searches(runner);
    const bool linear = runner->vm->program->question.linear && chunk->stride == 1,
               leaps = runner->vm->program->question.leap && chunk->stride == 1;
    chunk->landing = 0;
    runner->vm->audience = audience_of(worker);
    chunk->bytes.count = chunk->ends.count = chunk->omissions.count = 0;
    bool ok = true;
    for (uint64_t i = 0; ok && i < chunk->count && (searches || chunk->ends.count < worker->wanted);
         i++) {
        ok = runner_seek(runner, chunk->from + i * chunk->stride);
        if (runner->ended)
            break;
        const size_t shown = chunk->ends.count;
        const uint64_t row = i;
        ok = ok &&
             (searches ? search(worker, chunk) : add_row(worker, chunk) && may_go_on(worker, i));
        if (ok && !searches && leaps)
            ok = leap_units(worker, chunk, chunk->ends.count > shown, &i);
        /* A try at a leap spoils the row that linear rows would follow from. */
        if (ok && !searches && linear && i == row && !(leaps && worker->sink->adds_up))
            ok = add_linear_rows(worker, chunk, &i);
    }
    chunk->is_last = runner->ended;
    chunk->failed = !ok;
    if (!ok)
        chunk->fault = runner->vm->fault;
}
