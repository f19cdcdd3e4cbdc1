/* The values of the nodes of a Markov chain, in which each is the mean of those that follow. */
#ifndef SOLVE_CHANCE_CHAIN_H
#define SOLVE_CHANCE_CHAIN_H

#include "solve/chance/number.h"
#include "solve/graph/components.h"
#include "solve/graph/graph.h"

/* A term of an equation: the share of another node, given by its index within the component. */
typedef struct {
    uint32_t to;
    Number share;
} Hop;

typedef struct Chain Chain;
struct Chain {
    const Graph *graph;
    Field field;
    size_t width;          /* numbers to a value */
    bool sums;             /* every pick counts in full, so that there may be no cycle */
    const Number *forever; /* the value of never ending; NULL for zeros */
    /* The options that are taken at a node. Those that lead nowhere do not count. */
    Picks (*picks)(const Chain *chain, uint32_t node);
    /* Adds a share of what an edge is worth by itself, besides the node that it may lead to. With a
     * width of 0 it is not called. */
    void (*add_worth)(const Chain *chain, uint32_t edge, const Number *share, Number *total);
    bool ends_only; /* no edge to a node has any worth */
    /* In fractions: a loop that is never left, and gains or loses on the whole, is worth ±10^30. */
    bool has_endless_gains;

    Components components;
    Number *values; /* by node */

    VEC(Hop) hops; /* the equations of one component, each in terms of later nodes only */
    VEC(size_t) hop_ends;
    /* With a width of 0, these are kept too. By equation: its terms in earlier nodes, and the share
     * that does not come back. */
    VEC(Hop) backs;
    VEC(size_t) back_ends;
    VEC(Number) leavings;
    VEC(Number) escapes;  /* by equation: the share that has left the component */
    VEC(Number) row;      /* the equation that is being worked on */
    VEC(uint64_t) filled; /* the entries of that which may not be 0, as bits */
};

/* The `picks` of a graph in which nobody chooses. */
Picks chain_picks_by_chance(const Chain *chain, uint32_t node);
/* The fields above `components` are the caller's to set first. */
void chain_open(Chain *chain);
void chain_close(Chain *chain);
/* Finds the values of a component, given those of the components before it. It fails with the fault
 * of the graph's machine. */
bool chain_solve(Chain *chain, Component component);

/* Its first half, which leaves the equations in the chain. It stops, with fewer `hop_ends` than
 * nodes, once it has made `budget` products. */
bool chain_eliminate(Chain *chain, Component component, size_t budget);

/* The edges that are followed from a node, one at a time. */
typedef struct {
    Picks picks;
    uint32_t first, done;
    Small followed;
    uint32_t index; /* of the present edge */
    Edge edge;
    Number share; /* its Ints are borrowed */
} Ways;

HOT Ways ways_from(const Chain *chain, uint32_t node) {
    const Paths *paths = &chain->graph->paths;
    Ways ways = {chain->picks(chain, node), paths->nodes.items[node].first_edge};
    for (size_t i = 0; i < ways.picks.count; i++)
        ways.followed += paths->edges.items[ways.first + picks_at(&ways.picks, i)] != EDGE_NOWHERE;
    if (ways.followed <= 1 || chain->sums)
        ways.picks.odds = NULL;
    if (!ways.picks.odds && ways.followed > 0)
        ways.share = number_of(chain->field, &(Ratio){1, chain->sums ? 1 : ways.followed});
    return ways;
}

HOT bool ways_next(const Chain *chain, Ways *ways) {
    while (ways->done < ways->picks.count) {
        ways->index = ways->first + picks_at(&ways->picks, ways->done++);
        ways->edge = chain->graph->paths.edges.items[ways->index];
        if (ways->edge == EDGE_NOWHERE)
            continue;
        if (ways->picks.odds)
            ways->share = number_of(chain->field, &ways->picks.odds[ways->index - ways->first]);
        return true;
    }
    return false;
}

HOT Number *chain_value(const Chain *chain, uint32_t node) {
    return &chain->values[node * chain->width];
}

#endif
