/* Short vectors of fractions, each stored once and known by a number. They serve as scores, where
 * missing terms are 0, and as sets of options. Threads share the table. */
#ifndef SOLVE_GRAPH_TUPLES_H
#define SOLVE_GRAPH_TUPLES_H

#include <pthread.h>

#include "base/interner.h"
#include "value/ratio.h"

typedef uint32_t TupleId;

typedef struct {
    size_t count;
    Ratio terms[];
} Tuple;

/* Page p holds 2^p tuples, and never moves, so a number can be looked up without the lock. */
enum { TUPLE_PAGES = 32 };

typedef struct {
    pthread_mutex_t lock;
    Interner numbers;
    Buffer key;
    Tuple **pages[TUPLE_PAGES];
} Tuples;

/* One thread's memory of the tuples that it met lately, each number plus 1. */
enum { TUPLE_HINTS = 1024 };
typedef struct {
    TupleId hints[TUPLE_HINTS];
} TupleHints;

/* The empty tuple, which is also the score 0. */
enum { EMPTY_TUPLE = 0 };

void tuples_init(Tuples *tuples);
void tuples_free(Tuples *tuples);

TupleId tuples_of_ratios(Tuples *tuples, const Ratio *terms, size_t count);
TupleId tuples_of_ints(Tuples *tuples, TupleHints *hints, const Int *terms, size_t count);

HOT const Tuple *tuples_get(const Tuples *tuples, TupleId id) {
    const unsigned page = 31U - (unsigned)__builtin_clz(id + 1);
    return tuples->pages[page][id + 1 - (1U << page)];
}

/* totals[i] += weight * score[i] */
HOT void tuple_add_to(Ratio *totals, const Tuple *score, const Ratio *weight) {
    for (size_t i = 0; i < score->count; i++)
        ratio_add_product(&totals[i], weight, &score->terms[i]);
}

/* The sign of the first difference between two scores of `width` terms. */
int scores_compare(const Ratio *a, const Ratio *b, size_t width);

#endif
