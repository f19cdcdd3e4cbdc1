/* The terms that a guess is fitted to and tested on. */
#ifndef THEORY_GUESS_SEQUENCE_H
#define THEORY_GUESS_SEQUENCE_H

#include "value/list.h"

/* Gives a(n), or fails if that term cannot be had. */
typedef struct Oracle Oracle;
struct Oracle {
    bool (*ask)(Oracle *oracle, const Int *n, Int *term);
};

/* Consecutive terms, which are borrowed. As an oracle it knows only those. */
typedef struct {
    Oracle oracle;
    Small first; /* the index of `terms[0]` */
    const Int *terms;
    size_t count;
} Sequence;

Sequence sequence_of(Small first, const Int *terms, size_t count);

HOT Small sequence_last(const Sequence *sequence) {
    return sequence->first + (Small)sequence->count - 1;
}

HOT const Int *sequence_at(const Sequence *sequence, Small n) {
    return &sequence->terms[n - sequence->first];
}

#endif
