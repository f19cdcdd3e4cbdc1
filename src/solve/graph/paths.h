/* The shape of a graph of states: its nodes, and where each option of each leads. */
#ifndef SOLVE_GRAPH_PATHS_H
#define SOLVE_GRAPH_PATHS_H

#include "value/int.h"

#define NO_NODE UINT32_MAX

/* Where an option leads: to a node, or to the end of the run with a tuple. */
typedef uint32_t Edge;
#define EDGE_END (UINT32_C(1) << 31)
#define EDGE_UNGROWN (UINT32_MAX - 2)  /* an option that no walker has taken yet */
#define EDGE_UNSCORED (UINT32_MAX - 1) /* an end that has no tuple */
#define EDGE_NOWHERE UINT32_MAX        /* a dead end, or an option that was not followed */

HOT bool edge_is_node(Edge edge) {
    return edge < EDGE_END;
}

typedef struct {
    uint32_t first_edge;
    uint32_t via; /* the edge by which it was first reached */
} Branching;

struct Walker;

/* The shape of a graph of states. Edge 0 leads to the start, which is node 0 unless the graph has
 * been reopened. Each node's edges follow those of the node before, one for each option. */
typedef struct {
    VEC(Branching) nodes;
    VEC(Edge) edges;
    size_t edge_total; /* of all the nodes so far, expanded or not */
    /* Fills in an ungrown edge, and the place of the walker that has just come along it. It fails
     * with the walker's fault. */
    bool (*grow)(void *data, struct Walker *walker, size_t edge);
    void *data;
} Paths;

HOT uint32_t paths_count(const Paths *paths, uint32_t node) {
    const size_t end =
        node + 1 < paths->nodes.count ? paths->nodes.items[node + 1].first_edge : paths->edge_total;
    return (uint32_t)end - paths->nodes.items[node].first_edge;
}

HOT Edge *paths_edges(const Paths *paths, uint32_t node) {
    assert(node < paths->nodes.count);
    return &paths->edges.items[paths->nodes.items[node].first_edge];
}

#endif
