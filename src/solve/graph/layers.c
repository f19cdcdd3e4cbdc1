/* Kahn's topological sort, a layer at a time. */
#include "solve/graph/layers.h"

typedef struct {
    const Paths *paths;
    const uint32_t *leaders; /* or NULL */
    uint32_t first;
    uint32_t *waiting; /* by group, from the first: the edges into it from groups not yet placed */
    size_t all_waiting;
} Sort;

static uint32_t group_of(const Sort *sort, uint32_t node) {
    return sort->leaders ? sort->leaders[node] : node;
}

static bool is_among(const Sort *sort, Edge edge) {
    return edge_is_node(edge) && edge >= sort->first;
}

static uint32_t *waiting_for(const Sort *sort, uint32_t node) {
    return &sort->waiting[group_of(sort, node) - sort->first];
}

/* The last layer is often most of the graph, and is not looked at, since nothing waits for it. */
static void release_successors(Sort *sort, Layers *layers, uint32_t group) {
    for (uint32_t node = group; node != NO_NODE && sort->all_waiting > 0;
         node = layers_next(layers, node)) {
        const Edge *edges = paths_edges(sort->paths, node);
        for (uint32_t i = 0, count = paths_count(sort->paths, node); i < count; i++) {
            if (!is_among(sort, edges[i]))
                continue;
            sort->all_waiting--;
            if (--*waiting_for(sort, edges[i]) == 0)
                VEC_PUSH(layers->groups, group_of(sort, edges[i]));
        }
    }
}

/* Each group that was left out has an edge from another, so going back long enough finds
 * a cycle. */
static uint32_t find_cycle(const Sort *sort) {
    const uint32_t count = (uint32_t)sort->paths->nodes.count;
    uint32_t *before = mem_alloc(count, sizeof *before), group = NO_NODE;
    for (uint32_t node = sort->first; node < count; node++) {
        const Edge *edges = paths_edges(sort->paths, node);
        for (uint32_t i = 0; *waiting_for(sort, node) && i < paths_count(sort->paths, node); i++)
            if (is_among(sort, edges[i]))
                before[group = group_of(sort, edges[i])] = group_of(sort, node);
    }
    for (uint32_t step = 0; group != NO_NODE && step < count; step++)
        group = before[group];
    mem_free(before);
    return group;
}

static uint32_t *link_groups(const Graph *graph) {
    const uint32_t count = (uint32_t)graph->paths.nodes.count;
    uint32_t *next = mem_resize(NULL, count, sizeof *next);
    memset(next, 0xff, count * sizeof *next);
    for (uint32_t node = count; node-- > 0;) {
        const uint32_t leader = graph->leaders.items[node];
        if (leader != node) {
            next[node] = next[leader];
            next[leader] = node;
        }
    }
    return next;
}

/* Whether each edge leads to the next level, and no group lies in two. */
static bool is_levelled(const Graph *graph, const uint32_t *leaders) {
    const Paths *paths = &graph->paths;
    uint32_t start = 0, stray = 0;
    VEC_EACH (const uint32_t, level_end, graph->level_ends) {
        const uint32_t end = *level_end;
        const Edge *last = paths_edges(paths, end - 1) + paths_count(paths, end - 1);
        for (const Edge *edge = paths_edges(paths, start); edge < last; edge++)
            stray |= *edge < end;
        for (uint32_t node = start; leaders && node < end; node++)
            stray |= leaders[node] < start;
        if (stray)
            return false;
        start = end;
    }
    return start == paths->nodes.count;
}

static void take_levels(Layers *layers, const Graph *graph, const uint32_t *leaders) {
    uint32_t node = 0;
    VEC_EACH (const uint32_t, end, graph->level_ends) {
        for (; node < *end; node++)
            if (!leaders || leaders[node] == node)
                VEC_PUSH(layers->groups, node);
        VEC_PUSH(layers->ends, (uint32_t)layers->groups.count);
    }
    layers->follow_numbers = true;
}

void layers_find(Layers *layers, const Graph *graph, bool by_view, uint32_t first) {
    const Paths *paths = &graph->paths;
    const bool grouped = by_view && graph->exploration.hidden;
    *layers = (Layers){.next = grouped ? link_groups(graph) : NULL, .in_cycle = NO_NODE};
    if (first == paths->nodes.count)
        return;
    const uint32_t *leaders = grouped ? graph->leaders.items : NULL;
    if (first == 0 && graph->expanded == paths->nodes.count && is_levelled(graph, leaders)) {
        take_levels(layers, graph, leaders);
        return;
    }
    Sort sort = {paths, leaders, first, mem_alloc(paths->nodes.count - first, sizeof(uint32_t))};
    for (size_t i = paths->nodes.items[first].first_edge; i < paths->edges.count; i++) {
        if (is_among(&sort, paths->edges.items[i])) {
            ++*waiting_for(&sort, paths->edges.items[i]);
            sort.all_waiting++;
        }
    }
    if (sort.waiting[0] == 0)
        VEC_PUSH(layers->groups, first);
    for (size_t done = 0; done < layers->groups.count;) {
        VEC_PUSH(layers->ends, (uint32_t)layers->groups.count);
        for (; done < VEC_LAST(layers->ends); done++)
            release_successors(&sort, layers, layers->groups.items[done]);
    }
    for (size_t i = 0; first + i < paths->nodes.count && layers->in_cycle == NO_NODE; i++)
        if (sort.waiting[i] > 0)
            layers->in_cycle = find_cycle(&sort);
    mem_free(sort.waiting);
}

void layers_free(Layers *layers) {
    VEC_FREE(layers->groups);
    VEC_FREE(layers->ends);
    mem_free(layers->next);
    layers->next = NULL;
}
