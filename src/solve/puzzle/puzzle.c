/* Solving a puzzle, breadth first. */
#include "solve/puzzle/puzzle.h"

#include "solve/graph/faults.h"

void follow_forced(const Walker *walker, const Settings *settings, Picks *picks) {
    const size_t forced = walker_forced(walker, settings);
    if (forced != NOT_FORCED)
        *picks = (Picks){forced != NOT_LEGAL, forced};
}

static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    (void)depth;
    follow_forced(&explorer->walker, ((const Puzzle *)data)->settings, picks);
    return true;
}

static bool check_forced(Machine *vm, const Settings *settings) {
    Walker walker = {vm_clone(vm, false)};
    bool ok = walker_start(&walker);
    while (ok && walker.made < list_count(settings->after)) {
        const size_t index =
            walker.event == EVENT_CHOICE ? walker_forced(&walker, settings) : NOT_LEGAL;
        ok = index == NOT_LEGAL ? walker_refuse_forced(&walker, settings)
                                : walker_take(&walker, index);
    }
    if (!ok)
        vm->fault = walker.vm->fault;
    vm_free(walker.vm);
    return ok;
}

/* The search stopped at the first depth with an end, so every end is that of a
 * shortest solution. */
static bool leads_to_end(const Puzzle *puzzle, uint32_t depth, Edge edge) {
    return edge_is_node(edge) ? puzzle->depths[edge] == depth && puzzle->leads_on[edge]
                              : edge != EDGE_NOWHERE;
}

static void find_ways(Puzzle *puzzle) {
    const Paths *paths = &puzzle->graph.paths;
    puzzle->depths = mem_alloc(paths->nodes.count, sizeof *puzzle->depths);
    puzzle->leads_on = mem_alloc(paths->nodes.count, sizeof *puzzle->leads_on);
    for (size_t node = 1; node < paths->nodes.count; node++)
        puzzle->depths[node] =
            puzzle->depths[graph_source(&puzzle->graph, paths->nodes.items[node].via)] + 1;
    for (uint32_t node = (uint32_t)puzzle->graph.expanded; node-- > 0;)
        puzzle->leads_on[node] = puzzle_next_good(puzzle, node, 0) != SIZE_MAX;
    puzzle->has_solution = leads_to_end(puzzle, 0, paths->edges.items[0]);
}

/* The counts can have as many digits as there are moves, so each is passed on and dropped. */
const Int *puzzle_count(Puzzle *puzzle) {
    const Paths *paths = &puzzle->graph.paths;
    if (puzzle->solutions != 0 || !puzzle->has_solution)
        return &puzzle->solutions;
    FREED Int *ways = mem_alloc(paths->nodes.count, sizeof *ways);
    *(paths->nodes.count ? &ways[0] : &puzzle->solutions) = 1;
    for (uint32_t node = 0; node < puzzle->graph.expanded; node++) {
        for (size_t i = puzzle_next_good(puzzle, node, 0); i != SIZE_MAX;
             i = puzzle_next_good(puzzle, node, i + 1)) {
            const Edge edge = paths_edges(paths, node)[i];
            Int *total = edge_is_node(edge) ? &ways[edge] : &puzzle->solutions;
            int_add(total, total, &ways[node]);
        }
        int_clear(&ways[node]);
    }
    return &puzzle->solutions;
}

bool puzzle_solve(Puzzle *puzzle, Machine *vm, const Settings *settings) {
    *puzzle = (Puzzle){settings};
    const Demand demand = {{NO_ENTRY, NO_ENTRY}, PART_WHO};
    keying_init(&puzzle->keying, vm->program, &demand);
    const Exploration exploration = {&puzzle->keying, .moves_counted = list_count(settings->after),
                                     .shallowest = true, .data = puzzle, .arrive = arrive};
    if (!check_forced(vm, settings) ||
        (keys_may_hide_faults(vm->program, &demand) && !graph_find_faults(vm, &exploration)) ||
        !graph_explore(&puzzle->graph, &exploration, vm))
        return false;
    find_ways(puzzle);
    return true;
}

void puzzle_free(Puzzle *puzzle) {
    int_clear(&puzzle->solutions);
    mem_free(puzzle->leads_on);
    mem_free(puzzle->depths);
    graph_free(&puzzle->graph);
    keying_free(&puzzle->keying);
    *puzzle = (Puzzle){0};
}

size_t puzzle_next_good(const Puzzle *puzzle, uint32_t node, size_t index) {
    const Paths *paths = &puzzle->graph.paths;
    for (; index < paths_count(paths, node); index++)
        if (leads_to_end(puzzle, puzzle->depths[node] + 1, paths_edges(paths, node)[index]))
            return index;
    return SIZE_MAX;
}
