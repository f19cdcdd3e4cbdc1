/* The highest word of a packed list says how the others are laid out. */
#include "value/packed.h"

enum {
    ALL_SMALL = 1, /* a word for each entry */
    /* The count; then for each entry, twice the word at which its size begins, plus 1 if it is
       negative; then those sizes. */
    ANY_SIZE,
};

static ulong *words_of(const Int *packed, size_t *count) {
    assert(!int_is_small(*packed));
    *count = mpz_size(COEFF_TO_PTR(*packed)) - 1;
    return COEFF_TO_PTR(*packed)->_mp_d;
}

static size_t put_any_size(ulong *words, const List *list) {
    SCOPED(Int) entry = 0;
    size_t end = 1 + list->count;
    words[0] = list->count;
    for (size_t i = 0; i < list->count; i++) {
        list_get(list, i, &entry);
        words[1 + i] = 2 * end + (fmpz_sgn(&entry) < 0);
        end += int_put_words(words + end, &entry);
    }
    return end;
}

void packed_set(Int *packed, const List *list) {
    const size_t count = list_count(list);
    if (count == 0) {
        int_clear(packed);
        return;
    }
    SCOPED(Int) entry = 0;
    size_t large = 0;
    mpz_ptr whole = _fmpz_promote(packed);
    ulong *words = mpz_limbs_write(whole, (mp_size_t)count + 1);
    for (size_t i = 0; i < count; i++) {
        list_get(list, i, &entry);
        words[i] = (ulong)entry;
        large += int_is_small(entry) ? 0 : (size_t)fmpz_size(&entry);
    }
    words = large ? mpz_limbs_write(whole, (mp_size_t)(2 * count + large + 2)) : words;
    const size_t end = large ? put_any_size(words, list) : count;
    words[end] = large ? ANY_SIZE : ALL_SMALL;
    mpz_limbs_finish(whole, (mp_size_t)end + 1);
}

size_t packed_count(const Int *packed) {
    size_t end = 0;
    const ulong *words = *packed ? words_of(packed, &end) : NULL;
    return !words || words[end] == ALL_SMALL ? end : words[0];
}

void packed_get(const Int *packed, size_t index, Int *result) {
    assert(index < packed_count(packed));
    size_t end = 0;
    const ulong *words = words_of(packed, &end);
    if (words[end] == ALL_SMALL) {
        int_set_si(result, (Small)words[index]);
        return;
    }
    const size_t start = words[1 + index] / 2;
    end = index + 1 < words[0] ? words[2 + index] / 2 : end;
    fmpz_set_ui_array(result, words + start, (slong)(end - start));
    if (words[1 + index] % 2)
        fmpz_neg(result, result);
}

void packed_put(Int *packed, size_t index, const Int *value) {
    size_t end = 0;
    ulong *words = words_of(packed, &end);
    if (words[end] == ALL_SMALL && int_is_small(*value)) {
        words[index] = (ulong)*value;
        return;
    }
    SCOPED(List) *list = NULL;
    packed_append_to(&list, packed);
    int_set(&list->items[index], value);
    packed_set(packed, list);
}

void packed_append_to(List **list, const Int *packed) {
    const size_t count = packed_count(packed), start = list_count(*list);
    if (count == 0)
        return;
    list_own(list, start + count);
    Int *items = memset((*list)->items + start, 0, count * sizeof *items);
    size_t end = 0;
    const ulong *words = words_of(packed, &end);
    if (words[end] == ALL_SMALL)
        memcpy(items, words, count * sizeof *items);
    for (size_t i = 0; words[end] == ANY_SIZE && i < count; i++)
        packed_get(packed, i, &items[i]);
    (*list)->count += count;
}
