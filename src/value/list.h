/* Lists of integers. They are values: owners share one copy until one of them writes. NULL is an
 * empty list. A list and all its owners belong to one thread. */
#ifndef VALUE_LIST_H
#define VALUE_LIST_H

#include "base/context.h"
#include "value/int.h"

typedef struct {
    uint32_t owners;
    bool is_range;
    size_t count; /* a longer range says COEFF_MAX */
    size_t room;
    size_t lead; /* spare entries before this header, which slides over them as the front changes */
    Int items[]; /* a range holds its first entry, its true length and its step */
} List;

enum { RANGE_FIRST, RANGE_LENGTH, RANGE_STEP, RANGE_ITEMS };

/* Whether the list is a range that rises by ones. */
HOT bool list_is_plain_range(const List *list) {
    return list && list->is_range && list->items[RANGE_STEP] == 1;
}

/* Whether it is a table whose rows are made as they are wanted: see table.h. */
HOT bool list_is_family(const List *list) {
    return list && list->is_range && list->items[RANGE_STEP] == 0;
}

/* The entry of a range that comes `offset` after its first. The result may be the offset. */
void range_get(const List *range, const Int *offset, Int *result);

HOT size_t list_count(const List *list) {
    return list ? list->count : 0;
}

/* The entry at `index`, counted from 0. */
HOT void list_get(const List *list, size_t index, Int *result) {
    assert(index < list_count(list));
    if (!list->is_range)
        int_set(result, &list->items[index]);
    else if (LIKELY(list->items[RANGE_STEP] == 1))
        int_add(result, &list->items[RANGE_FIRST], INT((Small)index));
    else
        range_get(list, INT((Small)index), result);
}

void list_destroy(List *list);

/* Gives up one owner's share, and leaves the empty list. */
#define List_release list_release
HOT void list_release(List **list) {
    assert(!*list || (*list)->owners > 0);
    if (*list && --(*list)->owners == 0)
        list_destroy(*list);
    *list = NULL;
}

/* Makes `*to` another owner of `from`. */
HOT void list_assign(List **to, List *from) {
    if (*to == from)
        return;
    if (from)
        from->owners++;
    list_release(to);
    *to = from;
}

/* A copy that shares nothing, for another thread. */
List *list_clone(const List *list);
/* Like `list_assign`, but a short list is copied into the room that `*to` already owns, which saves
 * an allocation when `*to` is about to be written. */
void list_overwrite(List **to, List *from);

/* Makes the list its owner's own array, with room for `room` entries. */
void list_own(List **list, size_t room);
void list_clear(List **list);

/* A list that is shorter than this is quicker to search than to index. */
enum { LEAST_INDEXED = 32 };

void list_set_range(List **list, const Int *first, const Int *last);
/* A range of `length` entries, which is empty unless that is above 0. Only a family has a step of
 * 0. */
void list_set_steps(List **list, const Int *first, const Int *length, const Int *step);
void list_append(List **list, const List *tail);
/* The head is another list. Like appending, it takes time in proportion to what is added. */
void list_prepend(List **list, const List *head);

HOT bool list_is_owned_array(const List *list) {
    return LIKELY(list && list->owners == 1 && !list->is_range);
}

HOT void list_push(List **list, const Int *value) {
    const Int copy = int_copy(value);
    if (!*list || !list_is_owned_array(*list) || (*list)->count == (*list)->room)
        list_own(list, list_count(*list) + 1);
    (*list)->items[(*list)->count++] = copy;
}

/* Whether a list of this length may be built or written out. */
bool list_allowed(size_t length, const Context *context, Fault *fault);

void list_size(const List *list, Int *result);
/* Fails unless a user's `index`, counted from 1, names an entry. */
bool list_has_index(const List *list, const Int *index, Fault *fault);
/* That entry. */
bool list_item(const List *list, const Int *index, Int *result, Fault *fault);
bool list_set_item(List **list, const Int *index, const Int *value, const Context *context,
                   Fault *fault);
/* The entries that a user's `indexes` name. `*result` may be either of the two lists. */
bool list_select(List **result, const List *list, const List *indexes, const Context *context,
                 Fault *fault);
/* The same in place of the list, in time that follows what is dropped if they are a run. */
bool list_slice(List **list, const List *indexes, const Context *context, Fault *fault);
/* The last entry of a list that has one. */
void list_last(const List *list, Int *result);
/* The first index of a value, counted from 1; or 0. The result may not be the value. */
void list_position(const List *list, const Int *value, Int *result);
bool list_contains(const List *list, const Int *value);
/* The same for a list that only grows. `index` is the list's own hash table, which begins empty. */
bool list_contains_indexed(const List *list, List **index, const Int *value);
/* The index of a value in a rising list, or SIZE_MAX. */
size_t list_search(const List *list, const Int *value);
bool list_equal(const List *a, const List *b);

void list_sort(List **list);
/* Sorts, and keeps one of each value. */
void list_make_set(List **list);

/* Adds the entries in decimal with `separator` between them. */
void list_write(Buffer *out, const List *list, char separator);
/* Adds the entries for a person to read: runs as `3..7`, and at most `most` parts. */
void list_write_runs(Buffer *out, const List *list, const char *separator, size_t most);

/* Equal lists pack to equal bytes. */
void list_pack(Buffer *out, const List *list);
void list_unpack(const char **at, List **list);

#endif
