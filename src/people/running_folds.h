/* The sum, the xor, the least and the greatest of the labels that are in, kept up as people come
 * and go. */
#ifndef PEOPLE_RUNNING_FOLDS_H
#define PEOPLE_RUNNING_FOLDS_H

#include "value/maths.h"

/* The least entry is first. It may still hold labels that have gone. */
typedef VEC(Small) Heap;

typedef struct RunningFolds {
    bool is_kept;         /* it is not until a fold is asked for a second time */
    size_t leavings;      /* of the history, that have been taken in */
    VEC(uint32_t) joined; /* since then */
    Int sum, bits;
    Heap heaps[2]; /* of the labels, and of their opposites; each is empty until it is needed */
} RunningFolds;

static inline bool fold_can_run(Fold fold) {
    return fold == FOLD_SUM || fold == FOLD_XOR || fold == FOLD_MIN || fold == FOLD_MAX;
}

#endif
