/* The distributions of the file's functions that roll.
 *
 * A call such as `champion(1, 8)` is one roll among all that it can return. The chances come from
 * the graph of the function's own states, once for each set of arguments. */
#ifndef SOLVE_CHANCE_ROLLER_H
#define SOLVE_CHANCE_ROLLER_H

#include "solve/chance/number.h"
#include "vm/vm.h"

Roller *roller_new(void);
/* Sets the field of the distributions from now on, and returns the one before. */
Field roller_use_field(Roller *roller, Field field);
/* From now on a call is played, with draws from this stream, and has that one result. NULL ends
 * that. */
void roller_sample(Roller *roller, uint64_t *random);
/* How many edges it has followed in doubles, each of which may have cost a rounding. */
size_t roller_roundings(const Roller *roller);

#endif
