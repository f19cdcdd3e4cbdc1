/* Tarjan's algorithm, with a stack of its own, as a path may be millions of nodes long. */
#include "solve/graph/components.h"

#define PLACED UINT32_MAX

typedef struct {
    uint32_t node, next_edge;
    uint32_t number, low; /* its own in preorder, and the least that it is known to reach */
    size_t finished;      /* how many nodes were waiting when it was entered */
} Descent;

typedef struct {
    const Paths *paths;
    Components *components;
    uint32_t *numbers; /* by node: 0 until it is entered, and PLACED once it has a component */
    uint32_t entered, placed;
    VEC(Descent) path;
    VEC(uint32_t) waiting; /* for the first node of their component to finish */
} Search;

static void enter(Search *search, uint32_t node) {
    search->numbers[node] = ++search->entered;
    VEC_PUSH(search->path,
             (Descent){node, 0, search->entered, search->entered, search->waiting.count});
}

static void leave(Search *search) {
    const Descent visit = search->path.items[--search->path.count];
    VEC_PUSH(search->waiting, visit.node);
    if (visit.low < visit.number) {
        if (visit.low < VEC_LAST(search->path).low)
            VEC_LAST(search->path).low = visit.low;
        return;
    }
    for (size_t i = visit.finished; i < search->waiting.count; i++) {
        const uint32_t node = search->waiting.items[i];
        search->numbers[node] = PLACED;
        search->components->position[node] = search->placed;
        search->components->order[search->placed++] = node;
    }
    search->waiting.count = visit.finished;
    VEC_PUSH(search->components->ends, search->placed);
}

static void search_from(Search *search, uint32_t root) {
    enter(search, root);
    while (search->path.count > 0) {
        Descent *visit = &VEC_LAST(search->path);
        if (visit->next_edge == paths_count(search->paths, visit->node)) {
            leave(search);
            continue;
        }
        const Edge edge = paths_edges(search->paths, visit->node)[visit->next_edge++];
        if (!edge_is_node(edge) || search->numbers[edge] == PLACED)
            continue;
        search->components->has_cycle |= search->numbers[edge] != 0;
        if (search->numbers[edge] == 0)
            enter(search, edge);
        else if (search->numbers[edge] < visit->low)
            visit->low = search->numbers[edge];
    }
}

void components_find(Components *components, const Paths *paths) {
    const size_t count = paths->nodes.count;
    *components =
        (Components){mem_alloc(count, sizeof(uint32_t)), mem_alloc(count, sizeof(uint32_t))};
    Search search = {paths, components, mem_alloc(count, sizeof(uint32_t))};
    for (uint32_t root = 0; root < count; root++)
        if (search.numbers[root] == 0)
            search_from(&search, root);
    mem_free(search.numbers);
    VEC_FREE(search.path);
    VEC_FREE(search.waiting);
}

void components_free(Components *components) {
    mem_free(components->order);
    mem_free(components->position);
    VEC_FREE(components->ends);
    *components = (Components){0};
}
