/* How often a Markov chain visits each node, on average. That gives the chance of every end at
 * once, where the values of chain.h give one mean.
 *
 * If a fair coin is tossed until it shows heads, the toss is visited twice. */
#ifndef SOLVE_CHANCE_FLOW_H
#define SOLVE_CHANCE_FLOW_H

#include "solve/chance/chain.h"
#include "solve/chance/distribution.h"

/* Whether a play can come back to a node of the component. */
bool flow_comes_round(const Chain *chain, Component component);
/* Whether no edge leaves the component, so that a play which enters it never ends. */
bool flow_is_trap(const Chain *chain, Component component);
bool flow_has_trap(const Chain *chain);
/* The chain is open, and has a width of 0. `visits` has a zero for each node. A node of a trap
 * gets the chance that the trap is entered there. It fails with the fault of the graph's machine.
 */
bool flow_find(Chain *chain, Number *visits);
/* Adds the chance of each end to the value in its tuple. An end with an empty tuple is left out. */
void flow_gather_ends(const Chain *chain, const Number *visits, const Tuples *tuples,
                      Distribution *found);

#endif
