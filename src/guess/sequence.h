/* The terms that a guess is fitted to and tested on. */
#ifndef GUESS_SEQUENCE_H
#define GUESS_SEQUENCE_H

#include "value/list.h"

/* Gives a(n), or fails if that term cannot be had. */
typedef struct Oracle Oracle;
struct Oracle {
    bool (*ask)(Oracle *oracle, const Int *n, Int *term);
};

/* Consecutive terms, which are borrowed. As an oracle it knows only those. */
typedef struct {
    Oracle oracle;
    int64_t first; /* the index of `terms[0]` */
    const Int *terms;
    size_t count;
} Sequence;

Sequence sequence_of(int64_t first, const Int *terms, size_t count);

HOT int64_t sequence_last(const Sequence *sequence) {
    return sequence->first + (int64_t)sequence->count - 1;
}

HOT const Int *sequence_at(const Sequence *sequence, int64_t n) {
    return &sequence->terms[n - sequence->first];
}

#endif
