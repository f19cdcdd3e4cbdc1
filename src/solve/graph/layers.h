/* The nodes of a graph in an order in which every edge leads to a later layer. */
#ifndef SOLVE_GRAPH_LAYERS_H
#define SOLVE_GRAPH_LAYERS_H

#include "solve/graph/graph.h"

/* A group is the nodes that share a view, and is known by the first of them. */
typedef struct {
    VEC(uint32_t) groups; /* layer by layer */
    VEC(uint32_t) ends;   /* of each layer, in `groups` */
    uint32_t *next;       /* by node: the next of its group; NULL if each is alone */
    bool follow_numbers;  /* every edge leads to a node with a higher number */
    uint32_t in_cycle;    /* a node that can be reached again, or NO_NODE if the order is whole */
} Layers;

/* Orders the nodes from `first` on, which all follow from that one. With `by_view`, the nodes of a
 * view stay together, and `first` is 0. */
void layers_find(Layers *layers, const Graph *graph, bool by_view, uint32_t first);
void layers_free(Layers *layers);

HOT uint32_t layers_next(const Layers *layers, uint32_t node) {
    return layers->next ? layers->next[node] : NO_NODE;
}

#endif
