/* Arithmetic within the limit on digits, and folds of lists. Each returns false with a fault. */
#ifndef VALUE_MATHS_H
#define VALUE_MATHS_H

#include "value/list.h"

/* The ways to make one number of a list, whatever its order. */
typedef enum {
    FOLD_MIN,
    FOLD_MAX,
    FOLD_SUM,
    FOLD_PRODUCT,
    FOLD_GCD,
    FOLD_LCM,
    FOLD_XOR,
    FOLD_MEX, /* the least from 0 that is missing. It alone cannot be taken an entry at a time */
    FOLD_ALL,
    FOLD_ANY
} Fold;

/* Fails if this is the `min` or the `max` of nothing. */
bool maths_can_fold(Fold fold, size_t count, Fault *fault);

/* Whether a result of about this many digits is worth working out. It lets through what is near the
 * limit, for `maths_fits` to judge exactly. */
bool maths_may_fit(double digits, const Context *context, Fault *fault);

/* Whether an integer that has been worked out is within the limit on digits. */
bool maths_fits(const Int *x, const Context *context, Fault *fault);

/* These refuse a result far over the limit before they work it out. */
bool maths_multiply(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault);
bool maths_power(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault);
bool maths_fold(Fold fold, Int *result, const List *list, const Context *context, Fault *fault);
/* Does the fold if it is the `min` or `max` of an array of small entries, without a branch to
 * mispredict. */
HOT bool maths_fold_extreme(Fold fold, Int *result, const List *list) {
    if ((fold != FOLD_MIN && fold != FOLD_MAX) || list_count(list) == 0 || list->is_range)
        return false;
    Int least = list->items[0], greatest = least;
    for (size_t i = 1; i < list->count; i++) {
        least = list->items[i] < least ? list->items[i] : least;
        greatest = list->items[i] > greatest ? list->items[i] : greatest;
    }
    if (int_is_small(greatest))
        int_set(result, fold == FOLD_MIN ? &least : &greatest);
    return int_is_small(greatest);
}
/* Takes one more value into a fold: `*so_far` stays a list of one that folds to the same. */
bool maths_gather(Fold fold, List **so_far, const Int *x, const Context *context, Fault *fault);

#endif
