/* The graph of a rule's states, found breadth first. Puzzles, games and measures all stand on it.
 * Nodes are numbered as a single thread would find them, however many threads look. */
#ifndef SOLVE_GRAPH_GRAPH_H
#define SOLVE_GRAPH_GRAPH_H

#include "solve/graph/key.h"
#include "solve/graph/walker.h"

/* What one thread works with. */
typedef struct {
    unsigned thread;
    Walker walker;
    Bookmark bookmark;
    Ranking ranking;
    TupleHints hints;
    Buffer key;
    Buffer found;      /* the states that it has found in this batch and the graph does not have */
    Interner reported; /* their keys */
    VEC(uint32_t) trail;
    List *kept;
} Explorer;

/* Some of a node's options: `count` of them, either listed or in a row from `first`. */
typedef struct {
    size_t count, first;
    const Ratio *listed;
    const Ratio *odds; /* by option; NULL if each of the picks is as likely as the others */
} Picks;

HOT uint32_t picks_at(const Picks *picks, size_t i) {
    assert(i < picks->count);
    return (uint32_t)(picks->listed ? (size_t)picks->listed[i].num : picks->first + i);
}

/* The chance of a pick. Its Ints are borrowed. */
HOT Ratio picks_share(const Picks *picks, size_t i) {
    return picks->odds ? picks->odds[picks_at(picks, i)] : (Ratio){1, (Small)picks->count};
}

/* The option of one pick, drawn by their chances. */
size_t picks_draw(const Picks *picks, uint64_t *random);

/* The indexes rise. */
static inline bool picks_are_among(const Picks *picks, const Int *indexes, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count && found < picks->count; i++)
        found += indexes[i] == (Small)picks_at(picks, found);
    return found == picks->count;
}

#define UNBOUNDED UINT32_MAX

/* The functions are called from many threads, and fail with the explorer's fault. Any may be NULL.
 */
typedef struct {
    const Keying *keying;
    const Paths *guide; /* a graph that the explorers are to keep their place in */

    /* For this many levels people are not sorted, and with `by_history` no plays share a node. */
    uint32_t exact_depth;
    bool by_history;
    bool symmetric;           /* below them, people are sorted */
    size_t moves_counted;     /* up to this many, the number of moves made is part of the key */
    size_t moves_kept;        /* so many of the first moves are part of it too */
    bool hidden;              /* nodes are to be grouped by view */
    const Settings *settings; /* which say what a view is */
    bool secrets_apart; /* no plays share a node while they are in the midst of moving at once */
    bool notes_movers;
    bool shuns_trees;  /* stop if many states have been found, and hardly any of them twice */
    size_t most_edges; /* fail if there are more, unless this is 0 */
    bool shallowest;   /* stop at the first depth at which a run ends */

    const FunctionCode
        *function; /* whose states these are, from its arguments; or NULL for the rule */

    void *data;
    /* Fills in the edges of a node, or edge 0 for NO_NODE, with no help from the VM or the
     * functions below. It makes its own keys, and calls `explorer_report` for each that the graph
     * does not have. */
    bool (*expand)(void *data, Explorer *explorer, uint32_t node);
    /* At a node: may narrow the options that are followed. */
    bool (*arrive)(void *data, Explorer *explorer, uint32_t depth, Picks *picks);
    /* Lists in the explorer's `kept` one more thing about each seat, from the moves so far. */
    bool (*keep)(void *data, Explorer *explorer);
    /* At the end of a run that a move of `*player` led to, or if that is NULL, something else. */
    bool (*judge)(void *data, Explorer *explorer, const Small *player, Edge *edge);
} Exploration;

typedef struct {
    Exploration exploration;
    Machine *vm; /* holds the params, and receives any fault */
    Explorer *explorers[LIMIT_JOBS];

    Paths paths;
    bool is_shunned;   /* the exploration has stopped, as the graph is so like a tree */
    bool is_overgrown; /* it has failed for having too many edges */
    bool is_reopened;  /* its start has moved, so the way to an earlier node is lost */
    size_t expanded;   /* the nodes below this have their edges */
    VEC(uint32_t)
    level_ends; /* by how many steps they are from the start: the first node that is further */
    size_t exact_nodes; /* the nodes below this lie within the exact depth */
    Interner keys;      /* by node; attached to each is a state that has it */
    VEC(uint8_t) rolls; /* by node: whether chance picks */
    VEC(Small) movers;  /* by node, if they are noted */
    Interner weightings;
    VEC(Ratio *) odds_of_weighting;
    VEC(uint32_t) weighting; /* by node, if the rule has weights: its number plus 1, or 0 */

    Interner views;
    VEC(uint32_t) view_leaders; /* by view: its first node */
    VEC(uint32_t) leaders;      /* by node, if hidden: the first node with the same view */
} Graph;

/* Finds the graph. Whether or not that fails, the graph must be freed. */
bool graph_explore(Graph *graph, const Exploration *exploration, Machine *vm);
/* Says that an edge leads to a choice with this key. The movers must be noted. */
void explorer_report(Explorer *explorer, uint32_t edge, uint32_t options, const Buffer *key,
                     const Buffer *view, Small mover);
/* Adds the states that follow from the start as the machine's params now make it. */
bool graph_reopen(Graph *graph);
void graph_free(Graph *graph);

/* Any explorers that are needed after this take the machine's registers as they are by then. */
void graph_dismiss_explorers(Graph *graph);
/* From now on the explorers keep their place in this graph. */
void graph_guide_explorers(Graph *graph);
/* The explorer of a thread, which only the thread that owns the graph may ask for the first time.
 */
Explorer *graph_explorer(Graph *graph, unsigned thread);
/* How many threads are worth calling for this many edges; their explorers are made ready. */
unsigned graph_muster(Graph *graph, size_t edges);
/* Puts the explorer's walker at a state of the node. */
bool graph_load(const Graph *graph, Explorer *explorer, uint32_t node);
/* Takes over the fault of an explorer, adds the moves that lead to the node, and returns false. */
bool graph_fail(Graph *graph, unsigned thread, uint32_t node);

/* The node that an edge, given by its index, leaves from. */
uint32_t graph_source(const Graph *graph, uint32_t edge);

/* All the options of a node, with their chances if it is a roll. */
HOT Picks graph_options(const Graph *graph, uint32_t node) {
    const uint32_t weighting = graph->weighting.count ? graph->weighting.items[node] : 0;
    return (Picks){paths_count(&graph->paths, node),
                   .odds = weighting ? graph->odds_of_weighting.items[weighting - 1] : NULL};
}

/* The chances that weights stand for, in a new array. It ends with a 0, which no chance is. */
Ratio *odds_of_weights(const List *weights);
/* The same for the roll at which a walker is; NULL if it has no weights. */
Ratio *odds_at(const Walker *walker);
void odds_free(Ratio *odds);

HOT bool graph_has_history(const Graph *graph, uint32_t node) {
    return graph->exploration.by_history && node < graph->exact_nodes;
}

HOT bool graph_is_sorted(const Graph *graph, uint32_t node) {
    return graph->exploration.symmetric && node >= graph->exact_nodes;
}

#endif
