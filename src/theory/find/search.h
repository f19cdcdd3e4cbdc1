/* Running every rule of the space against some terms. */
#ifndef THEORY_FIND_SEARCH_H
#define THEORY_FIND_SEARCH_H

#include "base/context.h"
#include "value/list.h"

enum { LEAST_SOUGHT = 4 };

typedef struct {
    const List *terms;
    const Int *first; /* the n of the first term, or NULL if that is not known */
    bool is_order;    /* of one run; otherwise there is a term for each n, or they are what a sieve
                         leaves */
} Sought;

/* Adds the simplest rules that fit, and what was searched. It fails with STATUS_FAILED if none
 * does. */
bool rules_find(const Sought *sought, const Context *context, Buffer *out, Fault *fault);

#endif
