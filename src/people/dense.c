/* Dense people. */
#include "people/dense.h"

#include <assert.h>

/* A cut sweeps the bitset unless it would read more words than this for each removal, or is too
 * short to pay for the recount. */
enum { SWEEP_WORDS = 8, SWEEP_LEAST = 32 };

static void shape_for(Dense *dense, uint32_t size) {
    counted_free(dense->tree);
    dense->tree = size > WORD_BITS ? counted_new(size, dense->kernels) : NULL;
    if (dense->tree && !dense->queue)
        dense->queue = mem_alloc(DENSE_QUEUE, sizeof *dense->queue);
    dense->size = size;
}

void dense_seat(Dense *dense, uint32_t size) {
    if (dense->tree || size > WORD_BITS)
        shape_for(dense, size);
    dense->size = size;
    dense->word = size >= WORD_BITS ? UINT64_MAX : (UINT64_C(1) << size) - 1;
    dense->queued = 0;
    history_clear(&dense->history);
}

void dense_free(Dense *dense) {
    counted_free(dense->tree);
    mem_free(dense->queue);
    history_free(&dense->history);
}

void dense_copy(Dense *to, Dense *from) {
    dense_settle(from);
    to->kernels = from->kernels;
    if (to->size != from->size)
        shape_for(to, from->size);
    if (from->tree)
        counted_copy(to->tree, from->tree);
    to->word = from->word;
    to->queued = 0;
    history_copy(&to->history, &from->history);
}

/* Where the next `count` to go are to be written, or NULL if nobody will ask. */
static Seat *extend_order(Dense *dense, size_t count) {
    if (dense->history.remember == REMEMBER_LAST)
        return NULL;
    VEC_RESERVE(dense->history.order, dense->history.order.count + count);
    dense->history.order.count += count;
    return dense->history.order.items + dense->history.order.count - count;
}

static void spill(Dense *dense) {
    if (!dense->spill.take || dense->history.order.count < DENSE_SPILL)
        return;
    dense->spill.take(dense->spill.data, dense->history.order.items, dense->history.order.count);
    dense->history.order.count = dense->history.rounds.count = 0;
}

void dense_flush(Dense *dense) {
    dense->kernels->remove(dense->tree, dense->queue, dense->queued);
    dense->history.last = dense->queue[dense->queued - 1];
    Seat *gone = extend_order(dense, dense->queued);
    for (size_t i = 0; gone && i < dense->queued; i++)
        gone[i] = dense->queue[i];
    dense->queued = 0;
    spill(dense);
}

static Small round_at(const Cut *cut, size_t index) {
    assert(cut->pattern.size > 0);
    return cut->round + (cut->rounds_rise ? (Small)(index / cut->pattern.size) : 0);
}

static void sweep(Dense *dense, const Cut *cut) {
    const Pattern *pattern = &cut->pattern;
    const size_t count = (size_t)cut->count;
    FREED uint32_t *gaps = mem_alloc(pattern->size, sizeof *gaps);
    for (size_t i = 0; i < pattern->size; i++) {
        const Small next =
            i + 1 < pattern->size ? pattern->offsets[i + 1] : pattern->period + pattern->offsets[0];
        gaps[i] = (uint32_t)(next - pattern->offsets[i] - 1);
    }
    Int position = 0;
    cut_position(cut, INT(0), &position);
    const Seat first = dense_select(dense, (uint32_t)position);
    dense->history.last = dense->kernels->sweep(dense->tree->words, first, cut->down, gaps,
                                                pattern->size, count, extend_order(dense, count));
    dense->kernels->recount(dense->tree, (cut->down ? dense->history.last : first) / WORD_BITS,
                            (cut->down ? first : dense->history.last) / WORD_BITS);
    for (size_t i = 0; dense->history.remember == REMEMBER_ROUNDS && i < count; i++)
        VEC_PUSH(dense->history.rounds, round_at(cut, i));
    spill(dense);
}

static bool worth_sweeping(const Dense *dense, const Cut *cut) {
    if (!dense->tree || !dense->batches || cut->count < SWEEP_LEAST)
        return false;
    const double seats_a_removal = (double)dense->size / (double)cut->alive *
                                   (double)cut->pattern.period / (double)cut->pattern.size;
    return seats_a_removal < SWEEP_WORDS * WORD_BITS;
}

void dense_cut(Dense *dense, const Cut *cut) {
    if (worth_sweeping(dense, cut)) {
        sweep(dense, cut);
        return;
    }
    const Pattern *pattern = &cut->pattern;
    Small base = cut->start;
    for (size_t i = 0, within = 0; i < (size_t)cut->count; i++, within++) {
        if (within == pattern->size) {
            within = 0;
            base += pattern->period;
        }
        const Small along = base + pattern->offsets[within];
        dense_remove(dense, (uint32_t)(cut->down ? cut->alive - 1 - along : along - (Small)i),
                     dense->history.remember == REMEMBER_ROUNDS ? round_at(cut, i) : 0);
    }
}

uint32_t dense_rank(Dense *dense, Seat seat) {
    dense_settle(dense);
    if (dense->tree)
        return counted_rank(dense->tree, seat);
    return (uint32_t)__builtin_popcountll(dense->word & ((UINT64_C(1) << seat) - 1));
}
