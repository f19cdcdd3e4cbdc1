/* The built-in functions on lists. */
#include "language/functions/functions.h"

#include <stdlib.h>

#include "base/interner.h"
#include "value/ratio.h"
#include "value/table.h"
#include "value/text.h"

/* Whether the list arguments are short enough to be gone through. */
static bool may_build(const Application *call) {
    for (size_t i = 0; i < call->count; i++)
        if (!list_allowed(list_count(call->arguments[i].list), call->context, call->fault))
            return false;
    return true;
}

static void copy_entry(List **to, const Argument *from, size_t index) {
    SCOPED(Int) entry = 0;
    list_get(from->list, index, &entry);
    list_push(to, &entry);
}

/* The number that a set gives to an entry, which is the same for equal entries. */
static uint32_t intern_entry(Interner *set, Buffer *key, const Argument *list, size_t index) {
    SCOPED(Int) entry = 0;
    key->count = 0;
    list_get(list->list, index, &entry);
    int_pack(key, &entry);
    return interner_add(set, key->items, key->count);
}

/* A key within an array of keys. Its address breaks a tie, which makes the sort stable. */
typedef struct {
    const Int *key;
    Type type;
} Keyed;

static int compare_keyed(const void *first, const void *second) {
    const Keyed *a = first, *b = second;
    const int order = value_compare(a->type, a->key, b->key);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

static bool sort_by_keys(Application *call, const Argument *entries, const Argument *keys) {
    const size_t count = list_count(entries->list);
    if (list_count(keys->list) != count)
        return fault_error(call->fault, "there are %zu entries to sort, and %zu keys", count,
                           list_count(keys->list));
    SCOPED(List) *array = NULL;
    list_append(&array, keys->list);
    FREED Keyed *keyed = mem_alloc(count, sizeof *keyed);
    for (size_t i = 0; i < count; i++)
        keyed[i] = (Keyed){&array->items[i], type_of_entry(keys->type)};
    qsort(keyed, count, sizeof *keyed, compare_keyed);
    for (size_t i = 0; i < count; i++)
        copy_entry(&call->list, entries, (size_t)(keyed[i].key - array->items));
    return true;
}

bool function_sorted(Application *call) {
    const Argument *entries = &call->arguments[0];
    if (call->count > 1 || entries->type != TYPE_LIST)
        return may_build(call) && sort_by_keys(call, entries, &call->arguments[call->count - 1]);
    list_assign(&call->list, entries->list);
    list_sort(&call->list);
    return true;
}

static bool keep_extremes(Application *call, int sign) {
    const Argument *entries = &call->arguments[0], *keys = &call->arguments[1];
    if (list_count(keys->list) != list_count(entries->list))
        return fault_error(call->fault, "there are %zu entries, and %zu keys",
                           list_count(entries->list), list_count(keys->list));
    SCOPED(Int) best = 0, key = 0;
    for (size_t i = 0; i < list_count(keys->list); i++) {
        list_get(keys->list, i, &key);
        const int order = i == 0 ? 1 : sign * value_compare(type_of_entry(keys->type), &key, &best);
        if (order > 0) {
            int_set(&best, &key);
            list_clear(&call->list);
        }
        if (order >= 0)
            copy_entry(&call->list, entries, i);
    }
    return true;
}

bool function_lowest(Application *call) {
    return may_build(call) && keep_extremes(call, -1);
}

bool function_highest(Application *call) {
    return may_build(call) && keep_extremes(call, 1);
}

bool function_first(Application *call) {
    if (list_count(call->arguments[0].list) > 0)
        list_get(call->arguments[0].list, 0, &call->number);
    else if (call->count > 1)
        int_set(&call->number, call->arguments[1].number);
    else
        return fault_error(call->fault, "an empty list has no first entry") ||
               fault_help(call->fault, "say what to give instead, as in `first(xs, 0)`");
    return true;
}

bool function_flatten(Application *call) {
    return table_flatten(&call->list, call->arguments[0].list, call->context, call->fault);
}

bool function_last(Application *call) {
    const Argument *entries = &call->arguments[0];
    if (list_count(entries->list) == 0)
        return fault_error(call->fault, "an empty list has no last entry");
    list_last(entries->list, &call->number);
    return true;
}

bool function_position(Application *call) {
    list_position(call->arguments[1].list, call->arguments[0].number, &call->number);
    return true;
}

bool function_unique(Application *call) {
    if (!may_build(call))
        return false;
    SCOPED(Interner) seen = {0};
    SCOPED(Buffer) key = {0};
    for (size_t i = 0; i < list_count(call->arguments->list); i++) {
        const size_t known = seen.starts.count;
        if (intern_entry(&seen, &key, call->arguments, i) == known)
            copy_entry(&call->list, call->arguments, i);
    }
    return true;
}

static bool drop_one(Application *call, const Argument *entries, const Int *dropped) {
    SCOPED(Int) entry = 0;
    bool is_due = true;
    for (size_t i = 0; i < list_count(entries->list); i++) {
        list_get(entries->list, i, &entry);
        if (is_due && int_equal(&entry, dropped))
            is_due = false;
        else
            list_push(&call->list, &entry);
    }
    return true;
}

bool function_without(Application *call) {
    if (!may_build(call))
        return false;
    const Argument *entries = &call->arguments[0], *dropped = &call->arguments[1];
    if (list_count(dropped->list) == 1 && !dropped->list->is_range)
        return drop_one(call, entries, dropped->list->items);
    SCOPED(Interner) seen = {0};
    SCOPED(Buffer) key = {0};
    FREED size_t *due =
        mem_alloc(list_count(entries->list) + list_count(dropped->list), sizeof *due);
    for (size_t i = 0; i < list_count(dropped->list); i++)
        due[intern_entry(&seen, &key, dropped, i)]++;
    for (size_t i = 0; i < list_count(entries->list); i++) {
        size_t *count = &due[intern_entry(&seen, &key, entries, i)];
        if (*count > 0)
            --*count;
        else
            copy_entry(&call->list, entries, i);
    }
    return true;
}

bool function_reversed(Application *call) {
    if (!may_build(call))
        return false;
    for (size_t i = list_count(call->arguments->list); i-- > 0;)
        copy_entry(&call->list, call->arguments, i);
    return true;
}

/* The lengths come in the order of the cycles' least members. The list may permute any distinct
 * values: the i-th smallest goes to the i-th entry. */
bool function_cycles(Application *call) {
    if (!may_build(call))
        return false;
    List *permutation = call->arguments[0].list, *values = NULL;
    const size_t count = list_count(permutation);
    list_assign(&values, permutation);
    const Type type = type_of_entry(call->arguments[0].type);
    values_make_set(type, &values);
    const bool distinct = list_count(values) == count;
    FREED bool *seen = mem_alloc(count, sizeof *seen);
    SCOPED(Int) entry = 0;
    for (size_t start = 0; distinct && start < count; start++) {
        Int length = 0;
        for (size_t at = start; !seen[at]; at = values_search(type, values, &entry), length++) {
            seen[at] = true;
            list_get(permutation, at, &entry);
        }
        if (length > 0)
            list_push(&call->list, &length);
    }
    list_release(&values);
    return distinct ||
           fault_error(call->fault, "cycles needs a permutation, and this list has repeats");
}

static bool make_family(Application *call, FamilyKind kind) {
    return family_make(&call->list, kind, call->arguments[0].list,
                       call->count > 1 ? call->arguments[1].number : INT(0), call->context,
                       call->fault);
}

bool function_permutations(Application *call) {
    return make_family(call, FAMILY_PERMUTATIONS);
}

bool function_subsets(Application *call) {
    return make_family(call, call->count > 1 ? FAMILY_SUBSETS : FAMILY_ALL_SUBSETS);
}

bool function_tuples(Application *call) {
    return make_family(call, FAMILY_TUPLES);
}

bool function_splits(Application *call) {
    const Int *total = call->arguments[0].number;
    if (!int_counts_to(total, INT(COEFF_MAX / 2)) && *total != 0)
        return fault_error(call->fault, "a total of %s cannot be shared out",
                           int_brief(total).text);
    SCOPED(List) *entries = NULL;
    list_push(&entries, total);
    return family_make(&call->list, FAMILY_SPLITS, entries, call->arguments[1].number,
                       call->context, call->fault);
}
