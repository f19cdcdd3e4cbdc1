/* A list packed into one Int, which is how a table holds each of its rows. So a table is a list
 * like any other, and what goes by rows needs no code of its own.
 *
 * Equal lists pack to equal Ints, and the empty list to 0. An entry can be read without unpacking
 * the rest. */
#ifndef VALUE_PACKED_H
#define VALUE_PACKED_H

#include "value/list.h"

void packed_set(Int *packed, const List *list);
size_t packed_count(const Int *packed);
/* The index counts from 0. The result may not be the packed list. */
void packed_get(const Int *packed, size_t index, Int *result);
void packed_put(Int *packed, size_t index, const Int *value);
/* Adds the entries to a list. */
void packed_append_to(List **list, const Int *packed);

#endif
