/* The storage of lists: sharing, growing, indexing and searching. */
#include "value/table.h"

#include <inttypes.h>
#include <stdlib.h>

/* Up to this length, copying a list is cheaper than allocating one. */
enum { SHORT_LIST = 32 };

/* Moves the header by so many entries. What lies after it stays where it is. */
static List *slide(List *list, ptrdiff_t entries) {
    List *moved = memmove((Int *)(void *)list + entries, list, sizeof *list);
    moved->lead += (size_t)entries;
    moved->room -= (size_t)entries;
    moved->count -= (size_t)entries;
    return moved;
}

static void *block_of(List *list) {
    return (Int *)(void *)list - list->lead;
}

static List *new_array(size_t room) {
    room = room < 4 ? 4 : room;
    List *list = mem_resize(NULL, room + sizeof(List) / sizeof(Int), sizeof(Int));
    *list = (List){.owners = 1, .room = room};
    return list;
}

/* Gives an array this lead and this room. */
static List *reshape(List *list, size_t lead, size_t room) {
    const size_t header = sizeof(List) / sizeof(Int), bytes = (header + list->count) * sizeof(Int);
    if (lead == list->lead) {
        list =
            (void *)((Int *)mem_resize(block_of(list), lead + header + room, sizeof(Int)) + lead);
    } else {
        List *moved =
            memcpy((Int *)mem_resize(NULL, lead + header + room, sizeof(Int)) + lead, list, bytes);
        mem_free(block_of(list));
        list = moved;
    }
    list->lead = lead;
    list->room = room;
    return list;
}

static void clear_items(List *list) {
    const size_t held = list->is_range ? RANGE_ITEMS : list->count;
    for (size_t i = 0; i < held; i++)
        if (!int_is_small(list->items[i]))
            fmpz_clear(&list->items[i]);
    list->is_range = false;
    list->count = 0;
}

void list_destroy(List *list) {
    clear_items(list);
    mem_free(block_of(list));
}

void list_clear(List **list) {
    if (*list && (*list)->owners == 1)
        clear_items(*list);
    else
        list_release(list);
}

/* Adds the entries of `from` to an array that has room for them. */
static void add_items(List *to, const List *from) {
    const size_t count = list_count(from);
    Int *items = to->items + to->count;
    for (size_t i = 0; i < count; i++) {
        items[i] = 0;
        list_get(from, i, &items[i]);
    }
    to->count += count;
}

void list_own(List **list, size_t room) {
    if (list_is_owned_array(*list)) {
        if (room > (*list)->room)
            *list = reshape(*list, (*list)->lead > room ? room / 2 : (*list)->lead,
                            room > 2 * (*list)->room ? room : 2 * (*list)->room + RANGE_ITEMS);
        return;
    }
    List *array = new_array(room > list_count(*list) ? room : list_count(*list));
    add_items(array, *list);
    list_release(list);
    *list = array;
}

void list_set_steps(List **list, const Int *first, const Int *length, const Int *step) {
    list_clear(list);
    if (!int_less(INT(0), length))
        return;
    if (!*list || (*list)->room < RANGE_ITEMS)
        list_own(list, RANGE_ITEMS);
    List *range = *list;
    range->is_range = true;
    range->items[RANGE_FIRST] = int_copy(first);
    range->items[RANGE_LENGTH] = int_copy(length);
    range->items[RANGE_STEP] = *length == 1 && *step != 0 ? 1 : int_copy(step);
    range->count = (size_t)(int_is_small(*length) ? *length : COEFF_MAX);
}

void list_set_range(List **list, const Int *first, const Int *last) {
    SCOPED(Int) length = 0;
    int_sub(&length, last, first);
    int_add(&length, &length, INT(1));
    list_set_steps(list, first, &length, INT(1));
}

void range_get(const List *range, const Int *offset, Int *result) {
    if (list_is_family(range)) {
        SCOPED(List) *row = NULL;
        table_row(range, (size_t)*offset, &row);
        packed_set(result, row);
        return;
    }
    int_mul(result, offset, &range->items[RANGE_STEP]);
    int_add(result, result, &range->items[RANGE_FIRST]);
}

List *list_clone(const List *list) {
    if (!list)
        return NULL;
    const size_t held = list->is_range ? RANGE_ITEMS : list->count;
    List *copy = new_array(held);
    for (size_t i = 0; i < held; i++)
        copy->items[i] = int_copy(&list->items[i]);
    copy->is_range = list->is_range;
    copy->count = list->count;
    return copy;
}

void list_overwrite(List **to, List *from) {
    List *own = *to;
    if (own == from)
        return;
    const size_t held = !from ? SIZE_MAX : from->is_range ? RANGE_ITEMS : from->count;
    if (held > SHORT_LIST || !own || own->owners > 1 || own->room < held) {
        list_assign(to, from);
        return;
    }
    clear_items(own);
    for (size_t i = 0; i < held; i++)
        own->items[i] = int_copy(&from->items[i]);
    own->count = from->count;
    own->is_range = from->is_range;
}

void list_append(List **list, const List *tail) {
    if (list_count(tail) == 0)
        return;
    const bool doubling = *list == tail;
    list_own(list, list_count(*list) + tail->count);
    SCOPED(List) *copy = doubling ? list_clone(*list) : NULL;
    add_items(*list, doubling ? copy : tail);
}

void list_prepend(List **list, const List *head) {
    const size_t count = list_count(head);
    if (count == 0)
        return;
    list_own(list, 0);
    if ((*list)->lead < count)
        *list = reshape(*list, count + (*list)->count,
                        (*list)->room < 2 * (*list)->count ? (*list)->room : 2 * (*list)->count);
    *list = slide(*list, -(ptrdiff_t)count);
    for (size_t i = 0; i < count; i++) {
        (*list)->items[i] = 0;
        list_get(head, i, &(*list)->items[i]);
    }
}

bool list_allowed(size_t length, const Context *context, Fault *fault) {
    if (length <= context->limits.list_length && length < COEFF_MAX)
        return context_may_hold(context, (double)length * sizeof(Int), fault);
    return fault_limit(fault, control_name(context, CONTROL_MAX_LIST),
                       "this list would have more than %" PRIu64 " entries",
                       context->limits.list_length);
}

void list_size(const List *list, Int *result) {
    if (list && list->is_range)
        int_set(result, &list->items[RANGE_LENGTH]);
    else
        int_set_si(result, (Small)list_count(list));
}

bool list_has_index(const List *list, const Int *index, Fault *fault) {
    const Int count = (Small)list_count(list);
    const Int *size = list && list->is_range ? &list->items[RANGE_LENGTH] : &count;
    if (int_counts_to(index, size))
        return true;
    fault_error(fault, "there is no entry %s in a list of %s", int_brief(index).text,
                int_brief(size).text);
    if (int_less(index, INT(0)))
        return fault_help(fault, "an index never counts from the end: write `last(xs)`");
    return *index == 0 && fault_help(fault, "lists are indexed from 1");
}

bool list_item(const List *list, const Int *index, Int *result, Fault *fault) {
    if (!list_has_index(list, index, fault) || !list)
        return false;
    if (list->is_range) {
        int_sub(result, index, INT(1));
        range_get(list, result, result);
    } else {
        int_set(result, &list->items[*index - 1]);
    }
    return true;
}

bool list_select(List **result, const List *list, const List *indexes, const Context *context,
                 Fault *fault) {
    List *picked = NULL;
    SCOPED(Int) entry = 0;
    bool ok = list_allowed(list_count(indexes), context, fault);
    for (size_t i = 0; ok && i < list_count(indexes); i++) {
        list_get(indexes, i, &entry);
        ok = list_item(list, &entry, &entry, fault);
        list_push(&picked, &entry);
    }
    list_release(result);
    *result = picked;
    return ok;
}

bool list_slice(List **list, const List *indexes, const Context *context, Fault *fault) {
    const size_t count = list_count(*list);
    if (!list_is_owned_array(*list) || !list_is_plain_range(indexes) || indexes->count > count ||
        !int_counts_to(&indexes->items[RANGE_FIRST], INT((Small)(count - indexes->count + 1))))
        return list_select(list, *list, indexes, context, fault);
    const size_t dropped = (size_t)indexes->items[RANGE_FIRST] - 1;
    while ((*list)->count > dropped + indexes->count)
        int_clear(&(*list)->items[--(*list)->count]);
    for (size_t i = 0; i < dropped; i++)
        int_clear(&(*list)->items[i]);
    *list = slide(*list, (ptrdiff_t)dropped);
    return true;
}

void list_last(const List *list, Int *result) {
    if (list->is_range) {
        int_sub(result, &list->items[RANGE_LENGTH], INT(1));
        range_get(list, result, result);
    } else {
        int_set(result, &list->items[list->count - 1]);
    }
}

bool list_set_item(List **list, const Int *index, const Int *value, const Context *context,
                   Fault *fault) {
    if (!list_has_index(*list, index, fault) || !list_allowed(list_count(*list), context, fault))
        return false;
    list_own(list, 0);
    int_set(&(*list)->items[*index - 1], value);
    return true;
}

/* Whether the range holds the value; `offset` gets how far in it would be. */
static bool range_holds(const List *range, const Int *value, Int *offset) {
    int_sub(offset, value, &range->items[RANGE_FIRST]);
    if (range->items[RANGE_STEP] != 1) {
        if (!fmpz_divisible(offset, &range->items[RANGE_STEP]))
            return false;
        int_div(offset, offset, &range->items[RANGE_STEP]);
    }
    return !int_less(offset, INT(0)) && int_less(offset, &range->items[RANGE_LENGTH]);
}

void list_position(const List *list, const Int *value, Int *result) {
    if (list_is_family(list)) {
        SCOPED(Int) row = 0;
        int_clear(result);
        for (size_t i = 0; *result == 0 && i < list->count; i++) {
            list_get(list, i, &row);
            *result = int_equal(&row, value) ? (Small)i + 1 : 0;
        }
        return;
    }
    if (list && list->is_range && range_holds(list, value, result)) {
        int_add(result, result, INT(1));
        return;
    }
    size_t at = list && list->is_range ? list->count : 0;
    while (at < list_count(list) && !int_equal(&list->items[at], value))
        at++;
    int_set_si(result, at < list_count(list) ? (Small)at + 1 : 0);
}

bool list_contains(const List *list, const Int *value) {
    SCOPED(Int) position = 0;
    list_position(list, value, &position);
    return position != 0;
}

static int compare_items(const void *a, const void *b) {
    return int_less(a, b) ? -1 : int_less(b, a);
}

size_t list_search(const List *list, const Int *value) {
    if (!list)
        return SIZE_MAX;
    if (!list->is_range) {
        const Int *found = bsearch(value, list->items, list->count, sizeof(Int), compare_items);
        return found ? (size_t)(found - list->items) : SIZE_MAX;
    }
    SCOPED(Int) offset = 0;
    const bool holds = range_holds(list, value, &offset) && int_is_small(offset);
    return holds ? (size_t)offset : SIZE_MAX;
}

bool list_equal(const List *a, const List *b) {
    if (list_count(a) != list_count(b))
        return false;
    if (a == b || list_count(a) == 0)
        return true;
    const bool are_alike = a->is_range && b->is_range &&
                           int_equal(&a->items[RANGE_FIRST], &b->items[RANGE_FIRST]) &&
                           int_equal(&a->items[RANGE_LENGTH], &b->items[RANGE_LENGTH]) &&
                           int_equal(&a->items[RANGE_STEP], &b->items[RANGE_STEP]);
    if (are_alike || (a->is_range && b->is_range && !list_is_family(a) && !list_is_family(b)))
        return are_alike;
    SCOPED(Int) x = 0, y = 0;
    bool same = true;
    for (size_t i = 0; same && i < a->count; i++) {
        list_get(a, i, &x);
        list_get(b, i, &y);
        same = int_equal(&x, &y);
    }
    return same;
}

static bool rises(const List *list) {
    if (list && list->is_range)
        return int_less(INT(0), &list->items[RANGE_STEP]);
    for (size_t i = 1; i < list_count(list); i++)
        if (!int_less(&list->items[i - 1], &list->items[i]))
            return false;
    return true;
}

void list_sort(List **list) {
    if (rises(*list))
        return;
    if ((*list)->is_range) {
        SCOPED(List) *falling = list_clone(*list);
        SCOPED(Int) last = 0, step = 0;
        list_last(falling, &last);
        fmpz_neg(&step, &falling->items[RANGE_STEP]);
        list_set_steps(list, &last, &falling->items[RANGE_LENGTH], &step);
        return;
    }
    list_own(list, 0);
    qsort((*list)->items, (*list)->count, sizeof(Int), compare_items);
}

void list_make_set(List **list) {
    if (rises(*list))
        return;
    list_sort(list);
    if (!*list || (*list)->is_range)
        return;
    Int *items = (*list)->items;
    size_t kept = 1;
    for (size_t i = 1; i < (*list)->count; i++) {
        if (int_equal(&items[i], &items[kept - 1]))
            int_clear(&items[i]);
        else
            items[kept++] = items[i];
    }
    (*list)->count = kept;
}
