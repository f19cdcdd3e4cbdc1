/* One play in progress: a machine, the moves that brought it here, and its place in a graph. */
#ifndef SOLVE_WALKER_H
#define SOLVE_WALKER_H

#include "solve/terms.h"
#include "solve/tuples.h"

/* Where an option leads: to a node, or to the end of the run with a tuple. */
typedef uint32_t Edge;
#define EDGE_END (UINT32_C(1) << 31)
#define EDGE_UNSCORED (UINT32_MAX - 1) /* an end that has no tuple */
#define EDGE_NOWHERE UINT32_MAX        /* a dead end, or an option that was not followed */

HOT bool edge_is_node(Edge edge) {
    return edge < EDGE_END;
}

typedef struct {
    uint32_t first_edge;
    uint32_t via; /* the edge by which it was first reached */
} Branching;

/* The shape of a graph of states. Edge 0 leads to the start; each node's edges follow those of the
 * node before, one for each option. */
typedef struct {
    VEC(Branching) nodes;
    VEC(Edge) edges;
    size_t edge_total; /* of all the nodes so far, expanded or not */
} Paths;

HOT uint32_t paths_count(const Paths *paths, uint32_t node) {
    const size_t end =
        node + 1 < paths->nodes.count ? paths->nodes.items[node + 1].first_edge : paths->edge_total;
    return (uint32_t)end - paths->nodes.items[node].first_edge;
}

HOT Edge *paths_edges(const Paths *paths, uint32_t node) {
    return &paths->edges.items[paths->nodes.items[node].first_edge];
}

typedef struct {
    int64_t player; /* 0 in a puzzle */
    size_t index;
    List *options;
} Move;

typedef struct {
    Machine *vm;
    Event event;        /* the last that the machine yielded */
    const Paths *guide; /* or NULL */
    Edge at;            /* in the guide */
    size_t made;        /* moves, not counting rolls */
    bool remembers;     /* `moves` is kept, from the start of the play */
    VEC(Move) moves;
} Walker;

/* A walker's place, to go back to. */
typedef struct {
    State state;
    Edge at;
    size_t made;
} Bookmark;

/* These return false with the machine's fault set. */
bool walker_start(Walker *walker);
bool walker_take(Walker *walker, size_t index);
/* Forgets the moves, and leaves the machine to its owner. */
void walker_free(Walker *walker);

HOT const Site *walker_site(const Walker *walker) {
    return state_site(&walker->vm->state, walker->vm->program);
}

HOT List *walker_options(const Walker *walker) {
    return state_options(&walker->vm->state, walker->vm->program);
}

HOT int64_t walker_player(const Walker *walker) {
    const Register player = walker_site(walker)->player;
    return player == NO_REGISTER ? 0 : walker->vm->state.ints[player];
}

/* The moves that it remembers. */
void walker_list_moves(const Walker *walker, List **moves);
/* A new list of the options that have these indexes. */
List *walker_moves_at(const Walker *walker, const Tuple *indexes);

/* The move that `after` forces now, as an index: NOT_FORCED, or NOT_LEGAL if it is no option. */
#define NOT_FORCED (SIZE_MAX - 1)
#define NOT_LEGAL SIZE_MAX
size_t walker_forced(const Walker *walker, const Terms *terms);
/* The fault for a forced move that is not legal, or that the run has ended without. */
bool walker_refuse_forced(const Walker *walker, const Terms *terms);

/* The next draw from a seeded stream. */
size_t random_below(uint64_t *state, size_t count);

void bookmark_init(Bookmark *bookmark, Machine *vm);
void walker_mark(Walker *walker, Bookmark *bookmark);
void walker_return(Walker *walker, Bookmark *bookmark);
/* A packed place has no moves, so a walker that unpacks one must not be remembering them. */
void walker_pack(Walker *walker, Buffer *out);
void walker_unpack(Walker *walker, const char *packed);

#endif
