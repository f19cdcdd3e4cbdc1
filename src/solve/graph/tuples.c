/* The table of tuples. */
#include "solve/graph/tuples.h"

void tuples_init(Tuples *tuples) {
    *tuples = (Tuples){0};
    pthread_mutex_init(&tuples->lock, NULL);
    tuples_of_ratios(tuples, NULL, 0);
}

void tuples_free(Tuples *tuples) {
    for (TupleId id = 0; id < tuples->numbers.starts.count; id++) {
        Tuple *tuple = (Tuple *)tuples_get(tuples, id);
        for (size_t i = 0; i < tuple->count; i++)
            fmpq_clear(&tuple->terms[i]);
        mem_free(tuple);
    }
    for (size_t page = 0; page < TUPLE_PAGES; page++)
        mem_free(tuples->pages[page]);
    interner_free(&tuples->numbers);
    VEC_FREE(tuples->key);
    pthread_mutex_destroy(&tuples->lock);
}

static void store(Tuples *tuples, TupleId id, const Ratio *terms, size_t count) {
    const unsigned page = 31U - (unsigned)__builtin_clz(id + 1);
    if (!tuples->pages[page])
        tuples->pages[page] = mem_alloc((size_t)1 << page, sizeof(Tuple *));
    Tuple *tuple = mem_alloc(1, sizeof *tuple + count * sizeof *terms);
    tuple->count = count;
    for (size_t i = 0; i < count; i++)
        tuple->terms[i] = (Ratio){int_copy(&terms[i].num), int_copy(&terms[i].den)};
    tuples->pages[page][id + 1 - (1U << page)] = tuple;
}

TupleId tuples_of_ratios(Tuples *tuples, const Ratio *terms, size_t count) {
    pthread_mutex_lock(&tuples->lock);
    tuples->key.count = 0;
    for (size_t i = 0; i < count; i++) {
        int_pack(&tuples->key, &terms[i].num);
        int_pack(&tuples->key, &terms[i].den);
    }
    const size_t known = tuples->numbers.starts.count;
    const TupleId id = interner_add(&tuples->numbers, tuples->key.items, tuples->key.count);
    if (id == known)
        store(tuples, id, terms, count);
    pthread_mutex_unlock(&tuples->lock);
    return id;
}

static bool holds_ints(const Tuple *tuple, const Int *terms, size_t count) {
    bool same = tuple->count == count;
    for (size_t i = 0; same && i < count; i++)
        same = tuple->terms[i].num == terms[i];
    return same;
}

TupleId tuples_of_ints(Tuples *tuples, TupleHints *hints, const Int *terms, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++)
        hash = (hash + (uint64_t)terms[i]) * UINT64_C(0x9e3779b97f4a7c15);
    TupleId *hint = &hints->hints[(hash >> 40) % TUPLE_HINTS];
    if (*hint && holds_ints(tuples_get(tuples, *hint - 1), terms, count))
        return *hint - 1;
    FREED Ratio *borrowed = mem_resize(NULL, count, sizeof *borrowed);
    for (size_t i = 0; i < count; i++)
        borrowed[i] = (Ratio){terms[i], 1};
    *hint = tuples_of_ratios(tuples, borrowed, count) + 1;
    return *hint - 1;
}

int scores_compare(const Ratio *a, const Ratio *b, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (a[i].num != b[i].num || a[i].den != b[i].den) {
            const int order = fmpq_cmp(&a[i], &b[i]);
            if (order != 0)
                return order < 0 ? -1 : 1;
        }
    return 0;
}
