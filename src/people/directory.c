/* Finding a person by label. */
#include "people/directory.h"

#include "language/values.h"
#include "value/text.h"

void directory_clear(Directory *directory) {
    list_release(&directory->others);
    directory->first = directory->run = 0;
    directory->offsets.count = directory->numbers.count = 0;
    directory->slots.count = directory->rising.count = 0;
}

void directory_free(Directory *directory) {
    list_release(&directory->others);
    VEC_FREE(directory->offsets);
    VEC_FREE(directory->numbers);
    VEC_FREE(directory->slots);
    VEC_FREE(directory->rising);
}

void directory_copy(Directory *to, const Directory *from) {
    to->first = from->first;
    to->run = from->run;
    list_assign(&to->others, from->others);
    VEC_COPY(to->offsets, from->offsets);
    VEC_COPY(to->numbers, from->numbers);
    VEC_COPY(to->slots, from->slots);
    to->rising.count = 0;
}

/* The slot that holds a label, or the empty one where it would go. */
static uint32_t *slot_for(const Directory *directory, const Int *label) {
    const ulong large_prime = 1000000007;
    const uint64_t key = int_is_small(*label) ? (uint64_t)*label : fmpz_fdiv_ui(label, large_prime);
    for (uint64_t at = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32;; at++) {
        uint32_t *slot = &directory->slots.items[at & (directory->slots.count - 1)];
        if (*slot == 0 || int_equal(&directory->others->items[*slot - 1], label))
            return slot;
    }
}

Person directory_search(const Directory *directory, const Int *label) {
    const uint32_t found = *slot_for(directory, label);
    return found ? (Person)directory_near(directory) + found - 1 : NOBODY;
}

/* Returns NOBODY if the label is too far from the others. */
static Person add_near(Directory *directory, Small label) {
    enum { SPREAD = 4, SLACK = 64 };
    const size_t size = directory_near(directory);
    directory->first = size == 0 ? label : directory->first;
    const uint64_t offset = (uint64_t)(label - directory->first);
    if (offset == directory->run && directory->offsets.count == 0)
        return directory->run++;
    if (offset > SPREAD * (uint64_t)size + SLACK || offset >= NOBODY)
        return NOBODY;
    while (directory->run + directory->numbers.count <= offset)
        VEC_PUSH(directory->numbers, NOBODY);
    VEC_PUSH(directory->offsets, (uint32_t)offset);
    return directory->numbers.items[offset - directory->run] = (Person)size;
}

Person directory_add_any(Directory *directory, const Int *label) {
    const Person near =
        !directory->others && int_is_small(*label) ? add_near(directory, *label) : NOBODY;
    if (near != NOBODY)
        return near;
    list_push(&directory->others, label);
    const size_t count = directory->others->count;
    size_t placed = count - 1;
    if (2 * count > directory->slots.count) {
        directory->slots.count = directory->slots.count ? 2 * directory->slots.count : 8;
        VEC_RESERVE(directory->slots, directory->slots.count);
        memset(directory->slots.items, 0, directory->slots.count * sizeof(uint32_t));
        placed = 0;
    }
    for (; placed < count; placed++)
        *slot_for(directory, &directory->others->items[placed]) = (uint32_t)placed + 1;
    return (Person)directory_size(directory) - 1;
}

/* By number. */
static List *list_labels(const Directory *directory) {
    List *labels = NULL;
    list_set_steps(&labels, INT(directory->first), INT((Small)directory->run), INT(1));
    VEC_EACH (const uint32_t, offset, directory->offsets)
        list_push(&labels, INT(directory->first + (Small)*offset));
    list_append(&labels, directory->others);
    return labels;
}

Person directory_by_rank(Directory *directory, size_t rank, bool are_texts) {
    const size_t size = directory_size(directory);
    if (size == directory->run && !are_texts)
        return (Person)rank;
    if (directory->rising.count != size) {
        SCOPED(List) *labels = list_labels(directory);
        list_own(&labels, 0);
        values_sort(label_type(are_texts), &labels);
        directory->rising.count = 0;
        for (size_t i = 0; i < size; i++)
            VEC_PUSH(directory->rising, directory_find(directory, &labels->items[i]));
    }
    return directory->rising.items[rank];
}

void directory_pack(const Directory *directory, Buffer *out) {
    SCOPED(List) *labels = list_labels(directory);
    list_pack(out, labels);
}

void directory_unpack(Directory *directory, const char **at) {
    directory_clear(directory);
    SCOPED(List) *labels = NULL;
    list_unpack(at, &labels);
    list_own(&labels, 0);
    for (size_t i = 0; i < labels->count; i++)
        directory_add(directory, &labels->items[i]);
}
