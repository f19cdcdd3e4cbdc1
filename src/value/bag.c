/* For `min` and `max` a bag holds how many of its values have run out at the extreme end, then its
 * distinct values in rising order, and then how many there are of each. For the other folds it
 * holds one number: the sum, the xor, or how many entries would decide `any` or `all`. */
#include "value/bag.h"

static void fill_with_values(List **bag, List *entries) {
    SCOPED(List) *values = NULL;
    list_assign(&values, entries);
    list_make_set(&values);
    list_push(bag, INT(0));
    list_append(bag, values);
    for (size_t i = 0; i < list_count(values); i++)
        list_push(bag, INT(0));
}

static Int *count_of(List *bag, const Int *value) {
    const size_t distinct = bag->count / 2;
    size_t low = 1, high = distinct;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (int_less(&bag->items[middle], value))
            low = middle + 1;
        else
            high = middle;
    }
    assert(low <= distinct && int_equal(&bag->items[low], value));
    return &bag->items[distinct + low];
}

static bool is_extreme(Fold fold) {
    return fold == FOLD_MIN || fold == FOLD_MAX;
}

/* The index of the first value that has not run out, or 0 if all have. */
static size_t find_extreme(Fold fold, const List *bag) {
    const size_t distinct = bag->count / 2, spent = (size_t)bag->items[0];
    return spent == distinct ? 0 : fold == FOLD_MIN ? 1 + spent : distinct - spent;
}

void bag_update(Fold fold, List **bag, List *entries) {
    assert(bag_can_fold(fold));
    const Small change = list_count(*bag) == 0 ? 1 : -1;
    if (change > 0 && is_extreme(fold))
        fill_with_values(bag, entries);
    else if (change > 0)
        list_push(bag, INT(0));
    list_own(bag, 0);
    Int *const items = (*bag)->items;
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(entries); i++) {
        list_get(entries, i, &entry);
        if (is_extreme(fold))
            *count_of(*bag, &entry) += change;
        else if (fold == FOLD_SUM)
            (change > 0 ? int_add : int_sub)(&items[0], &items[0], &entry);
        else if (fold == FOLD_XOR)
            fmpz_xor(&items[0], &items[0], &entry);
        else if ((entry != 0) == (fold == FOLD_ANY))
            items[0] += change;
    }
    while (is_extreme(fold) && find_extreme(fold, *bag) > 0 &&
           items[(*bag)->count / 2 + find_extreme(fold, *bag)] == 0)
        items[0]++;
}

bool bag_fold(Fold fold, const List *bag, Int *result, const Context *context, Fault *fault) {
    if (is_extreme(fold)) {
        int_set(result, &bag->items[find_extreme(fold, bag)]);
        return maths_can_fold(fold, find_extreme(fold, bag), fault);
    }
    if (fold == FOLD_ANY || fold == FOLD_ALL)
        int_set_si(result, (bag->items[0] > 0) == (fold == FOLD_ANY));
    else
        int_set(result, &bag->items[0]);
    return maths_fits(result, context, fault);
}
