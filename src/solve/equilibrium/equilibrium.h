/* An equilibrium in mixed strategies, or a team's best joint plan: what the files of this folder
 * share.
 *
 * The game is cut into subgames, which are solved from the last to the first. In rock, paper,
 * scissors the whole game is one subgame; in a best of three, each score begins another.
 *
 * A subgame begins at a node below which no information set has a node from elsewhere. Where nobody
 * is `seeing` anything, that is every node but those in the midst of moving at once, and plays may
 * share it. Otherwise the graph is a tree. Either way, a node that begins no subgame has one
 * parent. */
#ifndef SOLVE_EQUILIBRIUM_EQUILIBRIUM_H
#define SOLVE_EQUILIBRIUM_EQUILIBRIUM_H

#include "solve/chance/chain.h"
#include "solve/form/solvers.h"
#include "solve/game/game.h"

typedef struct {
    Chain chain; /* first, so that its functions can find the rest. It values the nodes as played */
    Game *game;
    bool is_team, has_constant_sum;
    Number *forever; /* the game's, for the chain */

    /* By node: */
    uint32_t *set_of;  /* its information set, or NO_NODE at a roll */
    uint32_t *parents; /* that from which it was first reached */
    bool *begins;      /* a subgame */
    /* By set: */
    VEC(uint32_t) leaders; /* its first node */
    TupleId *meant; /* the mix that its chooser intends, or empty if play cannot come there */

    double *slips;     /* by edge of a leader, as in a Profile */
    SequenceForm form; /* of the latest subgame, which in the end is the first */
    Profiles listed;   /* of that */
    size_t selected;
    bool is_round, has_unlisted;               /* that subgame is one round of moves at once */
    bool is_decimal_below, is_decimal, strays; /* the first leaves out the first subgame */
    int digits;
    TupleId values; /* of the whole game */
} Equilibrium;

/* Those that return bool fail with the game's fault. */
/* sets.c: fills in the parts that are by node, and the leaders. */
bool equilibrium_find_sets(Equilibrium *e);
/* cutting.c: solves every subgame, and lists the equilibria of the first. */
bool equilibrium_solve_subgames(Equilibrium *e);
/* Gives the game the mixes of one that is listed. */
void equilibrium_take(Equilibrium *e, size_t index);
/* audit.c: values the nodes, and fails if anybody could gain. */
bool equilibrium_audit(Equilibrium *e);
/* Adds a multiple of what an option is worth to a player, in each want. */
void equilibrium_add_option(const Equilibrium *e, uint32_t node, uint32_t option, size_t player,
                            const Ratio *times, Ratio *total);
/* beliefs.c: a method's functions. */
bool equilibrium_appraise(Game *game, uint32_t node, Ratio *value);
TupleId equilibrium_best(Game *game, uint32_t node);

HOT uint32_t equilibrium_option_into(const Equilibrium *e, uint32_t node) {
    const Branching *nodes = e->game->graph.paths.nodes.items;
    return nodes[node].via - nodes[e->parents[node]].first_edge;
}

/* The chance that a node's parent leads to it. Its Ints are borrowed. */
HOT Ratio equilibrium_share_into(const Equilibrium *e, uint32_t node) {
    const Picks picks = game_picks(e->game, e->parents[node]);
    const uint32_t option = equilibrium_option_into(e, node);
    return picks.odds ? picks.odds[option]
                      : (Ratio){!picks.listed || picks_at(&picks, 0) == option, (Small)picks.count};
}

HOT const Ratio *equilibrium_slip(const Equilibrium *e, uint32_t node) {
    return &settings_role(e->game->settings, e->game->strategies[node])->slip;
}

#endif
