/* Tables: lists whose entries are packed rows.
 *
 * A family, such as `permutations(1..12)`, is a table that is never built. It is held as a range
 * with a step of 0, whose first entry says how to make a row from its index. */
#ifndef VALUE_TABLE_H
#define VALUE_TABLE_H

#include "value/packed.h"

typedef enum {
    FAMILY_PERMUTATIONS,
    FAMILY_SUBSETS, /* of one size */
    FAMILY_ALL_SUBSETS,
    FAMILY_TUPLES,
    FAMILY_SPLITS, /* of a total, which is the only entry */
} FamilyKind;

/* `size` is that of a row, for the kinds that need one. It fails if there would be more rows than
 * the limit allows. */
bool family_make(List **family, FamilyKind kind, const List *entries, const Int *size,
                 const Context *context, Fault *fault);

/* The row at `index`, counted from 0. It may not be the table. */
void table_row(const List *table, size_t index, List **row);
/* These take a user's indexes, counted from 1. */
bool table_get(const List *table, const Int *row, const Int *column, Int *result, Fault *fault);
bool table_set(List **table, const Int *row, const Int *column, const Int *value,
               const Context *context, Fault *fault);
/* All the entries, as one list. It may be the table. */
bool table_flatten(List **flat, const List *table, const Context *context, Fault *fault);

#endif
