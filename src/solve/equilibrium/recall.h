/* Numbering what choosers know, in a tree of plays. Nodes at which a chooser knows the same are one
 * information set. */
#ifndef SOLVE_EQUILIBRIUM_RECALL_H
#define SOLVE_EQUILIBRIUM_RECALL_H

#include "solve/graph/key.h"
#include "solve/graph/walker.h"

/* All zeros is a fresh one. */
typedef struct {
    Interner stories, sets;
    Buffer key;
} Recall;

/* The numbers of two stories, each a series of moves and rolls without the deals. All zeros is the
 * start. */
typedef struct {
    uint32_t whole; /* that leads to a node */
    uint32_t known; /* the same, up to where the players began to move at once */
} Stories;

/* The stories of the node that the walker has come to, by an option of a node that has `before`. */
Stories recall_step(Recall *recall, Stories before, bool was_deal, size_t option,
                    const Walker *walker);
/* The number, from 0, of the chooser's information set. `memory` stands for all that he recalls. */
uint32_t recall_set(Recall *recall, const Walker *walker, const Settings *settings, Stories stories,
                    uint64_t memory);
void recall_free(Recall *recall);

#endif
