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
    /* Adds a share of what an edge is worth by itself, besides the node that it may lead to. */
    void (*add_worth)(const Chain *chain, uint32_t edge, const Number *share, Number *total);
    bool ends_only; /* no edge to a node has any worth */

    Components components;
    Number *values; /* by node */
    bool has_trap;  /* some node that has been solved can never be left */

    VEC(Hop) hops; /* the equations of one component, each in terms of later nodes only */
    VEC(size_t) hop_ends;
    VEC(Number) escapes;  /* by equation: the share that has left the component */
    VEC(Number) row;      /* the equation that is being worked on */
    VEC(uint64_t) filled; /* the entries of that which may not be 0, as bits */
};

/* The fields above `components` are the caller's to set first. */
void chain_open(Chain *chain);
void chain_close(Chain *chain);
/* Finds the values of a component, given those of the components before it. It fails with the fault
 * of the graph's machine. */
bool chain_solve(Chain *chain, Component component);

HOT Number *chain_value(const Chain *chain, uint32_t node) {
    return &chain->values[node * chain->width];
}

#endif
