/* A law for a short run of numbers x(j), such as the corners of a sequence's straight pieces. */
#ifndef THEORY_GUESS_LAW_H
#define THEORY_GUESS_LAW_H

#include "theory/guess/linear.h"

typedef enum {
    LAW_POWER,      /* w0 + w1 j + w2 base^j */
    LAW_SQUARE,     /* w0 + w1 j + w2 j^2 */
    LAW_RECURRENCE, /* w0 + w1 x(j - 1) + w2 x(j - 2), from two seeds at j = 0 */
} LawKind;

enum { LAW_WEIGHTS = 3 };

/* All zeros is one that has not been fitted. */
typedef struct {
    LawKind kind;
    Small base;
    Ratio weights[LAW_WEIGHTS];
    Int seeds[2];
} Law;

/* Fits x(0), x(1), ... with at least one value to spare. A `base` above 0 is the only one tried. */
bool law_fit(Law *law, const Int *values, size_t count, Small base);
void law_clear(Law *law);

/* Whether it is a power or a recurrence, so that j stays small however large x gets. */
bool law_is_steep(const Law *law);
/* Rounds up, and fails, where the law gives no integer. */
bool law_value(const Law *law, const Int *j, Int *value);
/* Makes it the law of x(j + shift). It is no recurrence. */
void law_shift(Law *law, Small shift);

/* The shift that makes the weight of a power an integer that the base does not divide. */
Small law_neatest_shift(const Law *law);
/* Adds x(j) + constant to a sum that began at `start`. It is no recurrence. */
void law_write(const Law *law, Small constant, size_t start, Buffer *out);
/* Adds the equations that define a recurrence, under a name. */
void law_define(const Law *law, const char *name, Buffer *out);

#endif
