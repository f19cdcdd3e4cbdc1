/* Finding a value in a list that only grows, by a hash table with open addressing. The table is a
 * list too, so that it is saved and freed with the other registers. */
#include "value/list.h"

/* After these come the slots, each an index into the list plus 1, or 0. */
enum { AT_SEARCHES, AT_INDEXED, AT_SLOTS };
/* A table is worth making only for a list that is searched often. */
enum { FEW_SEARCHES = 8 };

static Int *slot_for(const List *list, List *index, const Int *value) {
    ulong hash = int_is_small(*value) ? (ulong)*value : 0;
    for (size_t i = 0; !int_is_small(*value) && i < (size_t)fmpz_size(value); i++)
        hash = (hash ^ hash >> FLINT_BITS / 2) * 1000003 + COEFF_TO_PTR(*value)->_mp_d[i];
    const size_t mask = index->count - AT_SLOTS - 1;
    size_t at =
        (size_t)((hash ^ hash >> FLINT_BITS / 2) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
    Int *slots = index->items + AT_SLOTS;
    while (slots[at] && !int_equal(&list->items[slots[at] - 1], value))
        at = (at + 1) & mask;
    return &slots[at];
}

bool list_contains_indexed(const List *list, List **index, const Int *value) {
    if (list_count(list) < LEAST_INDEXED || list->is_range)
        return list_contains(list, value);
    while (list_count(*index) < AT_SLOTS)
        list_push(index, INT(0));
    list_own(index, 0);
    if ((*index)->items[AT_SEARCHES] < FEW_SEARCHES) {
        (*index)->items[AT_SEARCHES]++;
        return list_contains(list, value);
    }
    if ((*index)->count < AT_SLOTS + 2 * list->count) {
        const size_t count = AT_SLOTS + ((size_t)2 << FLINT_BIT_COUNT(list->count));
        list_own(index, count);
        memset((*index)->items + AT_INDEXED, 0, (count - AT_INDEXED) * sizeof(Int));
        (*index)->count = count;
    }
    for (Int *done = &(*index)->items[AT_INDEXED]; (size_t)*done < list->count; ++*done)
        *slot_for(list, *index, &list->items[*done]) = *done + 1;
    return *slot_for(list, *index, value) != 0;
}
