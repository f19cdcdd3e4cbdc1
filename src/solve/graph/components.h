/* The strongly connected components of a graph: the sets of nodes that can all reach one another.
 */
#ifndef SOLVE_GRAPH_COMPONENTS_H
#define SOLVE_GRAPH_COMPONENTS_H

#include "solve/graph/paths.h"

typedef struct {
    /* The nodes, component by component. No edge leads to a later component, and within one, few
     * lead to a later node. */
    uint32_t *order;
    uint32_t *position; /* by node: its index in that */
    VEC(uint32_t) ends; /* of each component */
    bool has_cycle;
} Components;

/* The indexes in `order` of one component. */
typedef struct {
    uint32_t start, end;
} Component;

void components_find(Components *components, const Paths *paths);
void components_free(Components *components);

HOT Component component_at(const Components *components, size_t number) {
    return (Component){number ? components->ends.items[number - 1] : 0,
                       components->ends.items[number]};
}

HOT bool component_holds(const Components *components, Component component, Edge edge) {
    return edge_is_node(edge) && components->position[edge] >= component.start;
}

#endif
