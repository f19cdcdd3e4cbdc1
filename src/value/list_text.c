/* Lists as text and as packed bytes. */
#include "value/list.h"

void list_write(Buffer *out, const List *list, char separator) {
    if (list && !list->is_range && list->count == 1) {
        int_write(out, list->items);
        return;
    }
    if (list && !list->is_range) {
        ints_write(out, list->items, list->count, separator);
        return;
    }
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(list); i++) {
        if (i > 0)
            buffer_char(out, separator);
        list_get(list, i, &entry);
        int_write(out, &entry);
    }
}

/* How many entries from `start` on rise by one. */
static size_t run_length(const List *list, size_t start) {
    if (list->is_range)
        return list_is_plain_range(list) ? list->count - start : 1;
    SCOPED(Int) next = 0;
    size_t end = start + 1;
    for (; end < list->count; end++) {
        int_add(&next, &list->items[end - 1], INT(1));
        if (!int_equal(&next, &list->items[end]))
            break;
    }
    return end - start;
}

static void get_last(const List *list, size_t index, Int *result) {
    if (list->is_range)
        list_last(list, result);
    else
        int_set(result, &list->items[index]);
}

void list_write_runs(Buffer *out, const List *list, const char *separator, size_t most) {
    enum { SHORTEST_RUN = 4 };
    SCOPED(Int) entry = 0;
    for (size_t i = 0, parts = 0; i < list_count(list); i++, parts++) {
        buffer_text(out, i ? separator : "");
        if (parts == most) {
            buffer_printf(out, "... (%zu in all)", list->count);
            break;
        }
        list_get(list, i, &entry);
        int_write(out, &entry);
        const size_t run = run_length(list, i);
        if (run >= SHORTEST_RUN) {
            i += run - 1;
            get_last(list, i, &entry);
            buffer_text(out, "..");
            int_write(out, &entry);
        }
    }
}

/* Whether a list of two or more goes by equal steps, and if so which. */
static bool find_step(const List *list, Int *step) {
    if (list->is_range) {
        int_set(step, &list->items[RANGE_STEP]);
        return true;
    }
    SCOPED(Int) next = 0;
    int_sub(step, &list->items[1], &list->items[0]);
    bool even = *step != 0;
    for (size_t i = 2; even && i < list->count; i++) {
        int_add(&next, &list->items[i - 1], step);
        even = int_equal(&next, &list->items[i]);
    }
    return even;
}

/* The first number is twice the length, or 1 for a range's three numbers. */
void list_pack(Buffer *out, const List *list) {
    enum { SHORTEST_RANGE = 4 };
    const size_t count = list_count(list);
    SCOPED(Int) value = 0;
    if (count >= SHORTEST_RANGE && find_step(list, &value)) {
        buffer_pack(out, 1);
        int_pack(out, &value);
        int_pack(out, &list->items[0]);
        list_size(list, &value);
        int_pack(out, &value);
    } else {
        buffer_pack(out, 2 * count);
        for (size_t i = 0; i < count; i++) {
            list_get(list, i, &value);
            int_pack(out, &value);
        }
    }
}

void list_unpack(const char **at, List **list) {
    const size_t head = (size_t)buffer_unpack(at);
    SCOPED(Int) entry = 0, length = 0, step = 0;
    if (head == 1) {
        int_unpack(at, &step);
        int_unpack(at, &entry);
        int_unpack(at, &length);
        list_set_steps(list, &entry, &length, &step);
    } else {
        list_clear(list);
        for (size_t i = 0; i < head / 2; i++) {
            int_unpack(at, &entry);
            list_push(list, &entry);
        }
    }
}
