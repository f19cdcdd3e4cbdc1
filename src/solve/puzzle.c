/* Solving a puzzle, breadth first. */
#include "solve/puzzle.h"

void follow_forced(const Walker *walker, const Terms *terms, Picks *picks) {
    const size_t forced = walker_forced(walker, terms);
    if (forced != NOT_FORCED)
        *picks = (Picks){forced != NOT_LEGAL, forced};
}

static bool arrive(void *data, Scout *scout, uint32_t depth, Picks *picks) {
    (void)depth;
    follow_forced(&scout->walker, ((const Puzzle *)data)->terms, picks);
    return true;
}

static bool check_forced(Machine *vm, const Terms *terms) {
    Walker walker = {vm_clone(vm, false)};
    bool ok = walker_start(&walker);
    while (ok && walker.made < list_count(terms->after)) {
        const size_t index =
            walker.event == EVENT_CHOICE ? walker_forced(&walker, terms) : NOT_LEGAL;
        ok =
            index == NOT_LEGAL ? walker_refuse_forced(&walker, terms) : walker_take(&walker, index);
    }
    if (!ok)
        vm->fault = walker.vm->fault;
    vm_free(walker.vm);
    return ok;
}

/* The search stopped at the first depth with an end, so every end is that of a
 * shortest solution. */
static const Int *ways_by(const Puzzle *puzzle, uint32_t depth, Edge edge) {
    static const Int none = 0, one = 1;
    if (!edge_is_node(edge))
        return edge == EDGE_NOWHERE ? &none : &one;
    return puzzle->depths[edge] == depth ? &puzzle->ways[edge] : &none;
}

static void count_ways(Puzzle *puzzle) {
    const Paths *paths = &puzzle->graph.paths;
    puzzle->depths = mem_alloc(paths->nodes.count, sizeof *puzzle->depths);
    puzzle->ways = mem_alloc(paths->nodes.count, sizeof *puzzle->ways);
    for (size_t node = 1; node < paths->nodes.count; node++)
        puzzle->depths[node] =
            puzzle->depths[graph_source(&puzzle->graph, paths->nodes.items[node].via)] + 1;
    for (uint32_t node = (uint32_t)puzzle->graph.expanded; node-- > 0;)
        for (uint32_t i = 0; i < paths_count(paths, node); i++)
            int_add(&puzzle->ways[node], &puzzle->ways[node],
                    ways_by(puzzle, puzzle->depths[node] + 1, paths_edges(paths, node)[i]));
    int_set(&puzzle->solutions, ways_by(puzzle, 0, paths->edges.items[0]));
}

bool puzzle_solve(Puzzle *puzzle, Machine *vm, const Terms *terms) {
    *puzzle = (Puzzle){terms};
    keying_init(&puzzle->keying, vm->program, &(Demand){{NO_ENTRY, NO_ENTRY}, PART_WHO});
    const Survey survey = {&puzzle->keying, .moves_counted = list_count(terms->after),
                           .shallowest = true, .data = puzzle, .arrive = arrive};
    if (!check_forced(vm, terms) || !graph_explore(&puzzle->graph, &survey, vm))
        return false;
    count_ways(puzzle);
    return true;
}

void puzzle_free(Puzzle *puzzle) {
    for (size_t node = 0; puzzle->ways && node < puzzle->graph.paths.nodes.count; node++)
        int_clear(&puzzle->ways[node]);
    int_clear(&puzzle->solutions);
    mem_free(puzzle->ways);
    mem_free(puzzle->depths);
    graph_free(&puzzle->graph);
    keying_free(&puzzle->keying);
    *puzzle = (Puzzle){0};
}

size_t puzzle_next_good(const Puzzle *puzzle, uint32_t node, size_t index) {
    const Paths *paths = &puzzle->graph.paths;
    for (; index < paths_count(paths, node); index++)
        if (*ways_by(puzzle, puzzle->depths[node] + 1, paths_edges(paths, node)[index]) != 0)
            return index;
    return SIZE_MAX;
}
