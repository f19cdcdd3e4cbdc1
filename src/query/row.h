/* The values of one row, either live in a machine or packed to cross between threads. */
#ifndef QUERY_ROW_H
#define QUERY_ROW_H

#include "value/ratio.h"
#include "vm/state.h"

/* Reads a number from `ints` or a list from `lists`, as the column's type says. */
typedef struct {
    const Program *program;
    const Int *ints;
    List *const *lists;
} Row;

/* A row that has been unpacked. All zeros is one that has not been yet. */
typedef struct {
    Row row;
    Int *ints;
    List **lists;
} HeldRow;

void row_pack(const Row *row, Buffer *out);
void row_unpack(HeldRow *held, const Program *program, const char *packed);
void held_row_free(HeldRow *held);

/* How many entries a value has, and one of them. Those of a table are rows, for `row_open`. */
size_t row_count(const Row *row, Value value);
/* Whether its fractions were worked out in doubles. */
bool row_is_rough(const Row *row);
void row_get(const Row *row, Value value, size_t index, Ratio *result);

/* One row of a table, as the only value of a `Row` of its own. `*cells` is to hold it. */
Row row_open(const Row *row, Value table, size_t index, List **cells, Value *value);

/* Whether `row_get` gave a text, which it marks with a denominator of 0. */
static inline bool entry_is_text(const Ratio *entry) {
    return entry->den == 0;
}

/* Adds a value as plain text, its entries parted by `separator`. */
void row_write(const Row *row, Value value, char separator, Buffer *out);
/* Adds `n=5 k=3`: the swept names, or with `all` every name that the question binds. */
void row_describe(const Row *row, bool all, Buffer *out);

/* Notes those bindings in a fault, and returns false. */
bool row_blame(const Row *row, bool all, Fault *fault);

#endif
