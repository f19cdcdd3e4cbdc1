/* A state's key: what can still matter about it. States with one key are one node of a graph. */
#ifndef SOLVE_GRAPH_KEY_H
#define SOLVE_GRAPH_KEY_H

#include "compiler/bytecode/liveness.h"
#include "vm/state.h"

typedef struct {
    Live live;
    VEC(Register) personal; /* the live lists that are indexed by label */
    VEC(Register) tallies;  /* the live ones that have been set apart, as indexes into the rule's */
} SiteKey;

/* What goes into the key at each site. Threads may share it. */
typedef struct {
    const Program *program;
    SiteKey *sites;
    bool counts_only; /* of the people, only how many are in goes in, and the round */
    /* Tallies that are set apart are left out. With `caps` they go in, but all the values above
     * `most` count as one, as do those below `least` for the tallies that `fall`. */
    bool caps;
    Int least, most;
    const bool *falls; /* by the index of a tally in the rule's list */
} Keying;

/* One thread's room for sorting people. */
typedef VEC(uint32_t) Ranking;

void keying_init(Keying *keying, const Program *program, const Demand *demand);
void keying_free(Keying *keying);
void keying_set_tallies_apart(Keying *keying);

HOT Int *state_tally(State *state, Register tally) {
    return tally == ROUND_TALLY ? people_round_counter(&state->people) : &state->ints[tally];
}

/* With `sorted`, the interchangeable people go into the key in an order of their own. `kept` is one
 * more thing that is known of each, by seat; or NULL. */
void key_write(const Keying *keying, State *state, bool sorted, const List *kept, Ranking *ranking,
               Buffer *out);
/* A number for the player that is the same in every state with the same sorted key. */
int64_t key_seat(const Keying *keying, State *state, Small player);
/* What the chooser knows at a site with no `seeing`: all but the others' strategies, and their
 * moves at the same time as his. */
void key_write_open_view(const Keying *keying, State *state, Ranking *ranking, Buffer *out);
/* What the chooser at a site with `seeing` knows. */
void key_write_view(const Program *program, const State *state, Buffer *out);

#endif
