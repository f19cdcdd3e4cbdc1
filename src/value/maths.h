/* The language's functions on integers and lists. Each returns false with a fault. */
#ifndef VALUE_MATHS_H
#define VALUE_MATHS_H

#include "value/list.h"

typedef enum {
    /* integer to integer */
    FUNCTION_ABS,
    FUNCTION_PRIME,
    FUNCTION_IS_PRIME,
    FUNCTION_FIB,
    /* folds: list to integer, whatever the order */
    FUNCTION_MIN,
    FUNCTION_MAX,
    FUNCTION_SUM,
    FUNCTION_GCD,
    FUNCTION_LCM,
    FUNCTION_ALL,
    FUNCTION_ANY,
    FUNCTION_SIZE,
    /* list to list */
    FUNCTION_SORTED,
    FUNCTION_REVERSED,
    FUNCTION_CYCLES,
    FUNCTION_COUNT,
} Function;

const char *maths_name(Function function);

/* Whether an integer that has been worked out is within the limit on digits. */
bool maths_fits(const Int *x, const Context *context, Fault *fault);

/* These refuse a result far over the limit before they work it out. */
bool maths_multiply(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault);
bool maths_power(Int *result, const Int *a, const Int *b, const Context *context, Fault *fault);

bool maths_apply(Function function, Int *result, const Int *x, const Context *context,
                 Fault *fault);
bool maths_fold(Function function, Int *result, const List *list, const Context *context,
                Fault *fault);
/* Does the fold if it is the `min` or `max` of an array of small entries, without a branch to
 * mispredict. */
HOT bool maths_fold_extreme(Function function, Int *result, const List *list) {
    if (function > FUNCTION_MAX || list_count(list) == 0 || list->is_range)
        return false;
    Int least = list->items[0], greatest = least;
    for (size_t i = 1; i < list->count; i++) {
        least = list->items[i] < least ? list->items[i] : least;
        greatest = list->items[i] > greatest ? list->items[i] : greatest;
    }
    if (int_is_small(greatest))
        int_set(result, function == FUNCTION_MIN ? &least : &greatest);
    return int_is_small(greatest);
}
/* Takes one more value into a fold: `*so_far` stays a list of one that folds to the same. */
bool maths_gather(Function function, List **so_far, const Int *x, const Context *context,
                  Fault *fault);
bool maths_transform(Function function, List **result, List *list, const Context *context,
                     Fault *fault);

#endif
