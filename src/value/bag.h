/* A fold of some integers, kept up as they are taken away. The bag is a list, so that a register
 * can hold it. */
#ifndef VALUE_BAG_H
#define VALUE_BAG_H

#include "value/maths.h"

static inline bool bag_can_fold(Fold fold) {
    return fold == FOLD_MIN || fold == FOLD_MAX || fold == FOLD_SUM || fold == FOLD_XOR ||
           fold == FOLD_ALL || fold == FOLD_ANY;
}

/* Fills an empty bag with the entries, or takes them out of one that was filled before. */
void bag_update(Fold fold, List **bag, List *entries);
/* The fold of what is in a bag that has been filled. It returns false with a fault. */
bool bag_fold(Fold fold, const List *bag, Int *result, const Context *context, Fault *fault);

#endif
