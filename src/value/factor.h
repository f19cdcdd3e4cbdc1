/* Factoring integers. */
#ifndef VALUE_FACTOR_H
#define VALUE_FACTOR_H

#include "value/list.h"

/* Adds the prime factors of n >= 1, rising and with repeats. It fails only if the work is called
 * off. */
bool factor_into_primes(List **primes, const Int *n, const Context *context, Fault *fault);

#endif
