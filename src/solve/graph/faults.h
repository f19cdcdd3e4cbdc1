/* Finding the plays that fail, where a search that merges states would pass over them.
 *
 * A key leaves out whatever cannot change the answer. In `roll x in 1..4; roll y in 1..2; count x`
 * the pointer is never read, so the four states after the first roll are one node, and yet only one
 * of them counts past the end of a line of 3. Such a rule is searched once more, with keys that
 * hold all that can decide whether it fails. */
#ifndef SOLVE_GRAPH_FAULTS_H
#define SOLVE_GRAPH_FAULTS_H

#include "solve/graph/graph.h"

/* Whether the keys for this demand leave out any of that. */
bool keys_may_hide_faults(const Program *program, const Demand *demand);

/* Goes through the plays that the exploration would, whatever its keys, and fails with the first
 * fault.
 */
bool graph_find_faults(Machine *vm, const Exploration *plays);

#endif
