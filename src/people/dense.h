/* Dense people: a bit for every seat. Up to 64 are one word, and more are a counted tree. */
#ifndef PEOPLE_DENSE_H
#define PEOPLE_DENSE_H

#include "people/counted.h"
#include "people/cut.h"
#include "people/history.h"

enum { DENSE_QUEUE = 256, DENSE_SPILL = 1 << 13 };

/* Takes the order of leaving in pieces of about DENSE_SPILL or more, which are then forgotten. */
typedef struct {
    void (*take)(void *data, const Seat *seats, size_t count);
    void *data;
} Spill;

typedef struct {
    const Kernels *kernels;
    bool batches; /* whether removals may wait in the queue, and cuts sweep the bitset */

    uint32_t size;
    uint64_t word;     /* the set, while there is no tree */
    CountedTree *tree; /* lacks the removals in the queue */
    uint32_t queued;
    uint32_t *queue; /* positions, with room for DENSE_QUEUE */

    Leavings history; /* of seats; it too lacks the removals in the queue */
    Spill spill;      /* all zeros unless the order is being written as it is found */
} Dense;

/* Fills the seats below `size`. The first two fields, and what to remember, are the caller's to
 * set. */
void dense_seat(Dense *dense, uint32_t size);
void dense_free(Dense *dense);
void dense_copy(Dense *to, Dense *from);

/* Carries out the removals that wait. Whatever reads the fields must call this first. */
void dense_flush(Dense *dense);
HOT void dense_settle(Dense *dense) {
    if (dense->queued)
        dense_flush(dense);
}

HOT Seat dense_select(Dense *dense, uint32_t position) {
    if (!dense->tree)
        return dense->kernels->select_bit(dense->word, position);
    dense_settle(dense);
    return dense->kernels->select(dense->tree, position);
}

HOT void dense_remove(Dense *dense, uint32_t position, Small round) {
    if (dense->history.remember == REMEMBER_ROUNDS)
        VEC_PUSH(dense->history.rounds, round);
    if (dense->tree) {
        dense->queue[dense->queued++] = position;
        if (dense->queued == DENSE_QUEUE || !dense->batches)
            dense_flush(dense);
        return;
    }
    dense->history.last = dense->kernels->select_bit(dense->word, position);
    dense->word ^= UINT64_C(1) << dense->history.last;
    if (dense->history.remember != REMEMBER_LAST)
        VEC_PUSH(dense->history.order, dense->history.last);
}

/* The bitset, 64 seats a word. */
HOT uint64_t *dense_words(Dense *dense) {
    dense_settle(dense);
    return dense->tree ? dense->tree->words : &dense->word;
}

HOT bool dense_holds(Dense *dense, Seat seat) {
    assert(seat < dense->size);
    return dense_words(dense)[seat / WORD_BITS] >> seat % WORD_BITS & 1;
}

void dense_cut(Dense *dense, const Cut *cut);
/* How many of those still in sit below `seat`. */
uint32_t dense_rank(Dense *dense, Seat seat);

#endif
