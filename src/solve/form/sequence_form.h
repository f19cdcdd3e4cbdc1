/* This folder finds equilibria of games that are given as numbers. It knows nothing of rules.
 *
 * A game is held in the sequence form of Koller, Megiddo and von Stengel (1996). Everybody recalls
 * what he saw and did, so all of one player's moves on the way to a node are known by the last of
 * them. In rock, paper, scissors each player has one view with three moves, and there are nine
 * leaves, each with a move of either player and their payoffs.
 *
 * A game that comes back to a state has several stages, and a leaf may lead on to one of them. */
#ifndef SOLVE_FORM_SEQUENCE_FORM_H
#define SOLVE_FORM_SEQUENCE_FORM_H

#include "base/interner.h"
#include "value/ratio.h"

#define NO_INDEX UINT32_MAX

/* The terms of a payoff. */
enum {
    PAY_STEER, /* the wants folded into one number and scaled, which is what the solvers go by */
    PAY_NOISE, /* what he could get from there if the others moved at random */
    PAY_WANTS, /* and on: the wants themselves, the greatest first */
};

/* An information set. Its options are the moves from `first` on. */
typedef struct {
    uint32_t player, parent, first, count;
    uint32_t name; /* the caller's */
    Ratio floor;   /* the chance that each option gets from his errors, whatever he intends */
} InfoSet;

typedef struct {
    Ratio chance;
    uint32_t stage, next; /* the one that it lies in; that which follows, or NO_INDEX */
} Leaf;

/* A node of the game's tree. */
typedef struct {
    uint32_t parent;
    uint32_t move; /* that leads here, or NO_INDEX if chance does */
    uint32_t leaf; /* or NO_INDEX */
} Branch;

typedef struct {
    size_t players, stages, terms;
    const Context *context;
    Fault *fault;
    bool is_team; /* all want the same, and their best joint plan is sought */

    VEC(InfoSet) views; /* each after the one that its parent belongs to */
    /* By move. The first moves have no view: they stand for a player's having made none, and there
     * is one for each stage and player. */
    VEC(uint32_t) view_of;
    VEC(Leaf) leaves;
    VEC(uint32_t) sequences; /* by leaf and player: his last move */
    Ratios payoffs;          /* by leaf, player and term */
    Ratios forever;          /* by player and term: what never ending is worth */
    Ratios ranges;           /* the same: how far apart the payoffs lie */
    VEC(Branch) tree;        /* for a team only; each node is followed by all those below it */
    Interner merged;         /* the leaves, by their moves */
    bool loops, has_floors;
} SequenceForm;

/* Everybody's strategy. */
typedef struct {
    Ratios odds; /* by move: the chance that he intends it, at its view */
    /* By move: the logarithm of its chance in a profile nearby, where every move has one. Beliefs
     * off the path of play come from these. */
    double *slips;
    bool is_decimal; /* the odds are only very near to an equilibrium's */
    bool strays;     /* some move off the path may not be a best reply */
} Profile;

/* The logarithm of a slip that counts for nothing beside any real move. */
#define RARE_SLIP (-1000.0)

/* Empties it for a new game. The fields above `views` are the caller's to set first. */
void form_begin(SequenceForm *form);
void form_free(SequenceForm *form);
/* Returns the first move of the view. Its `first` is filled in, and its floor is copied. */
uint32_t form_add_view(SequenceForm *form, InfoSet view);
/* It copies the fractions. Except in a team, leaves with the same moves become one. */
void form_add_leaf(SequenceForm *form, const Leaf *leaf, const uint32_t *sequences,
                   const Ratio *payoffs);
/* Fills in `ranges` and PAY_STEER, in which each want counts `weight` times as much as the one
 * before. It runs from 0 to 1, or in a game that loops from -1 to 1. */
void form_steer(SequenceForm *form, const Ratio *weight);
/* Counts the players who have a view, and gives the first two. */
size_t form_movers(const SequenceForm *form, uint32_t first_two[2]);

/* Everybody picks evenly. */
Profile profile_even(const SequenceForm *form);
/* Sets the slips to the logarithms of the odds, or to RARE_SLIP. */
void profile_slip_evenly(Profile *profile);
void Profile_release(Profile *profile);

HOT uint32_t form_root(const SequenceForm *form, size_t stage, size_t player) {
    return (uint32_t)(stage * form->players + player);
}

HOT bool form_is_root(const SequenceForm *form, uint32_t move) {
    return move < form->stages * form->players;
}

HOT const InfoSet *form_view(const SequenceForm *form, uint32_t move) {
    return &form->views.items[form->view_of.items[move]];
}

HOT uint32_t form_sequence(const SequenceForm *form, size_t leaf, size_t player) {
    return form->sequences.items[leaf * form->players + player];
}

HOT Ratio *form_payoff(const SequenceForm *form, size_t leaf, size_t player) {
    return &form->payoffs.items[(leaf * form->players + player) * form->terms];
}

#define EACH_MOVE(move, view) \
    for (uint32_t move = (view)->first; move < (view)->first + (view)->count; move++)

#endif
