/* A finite game in which everybody recalls what he saw and did, in the sequence form of Koller,
 * Megiddo and von Stengel (1996). A sequence is all of one player's moves on the way to a node. It
 * is known by its last move, and sequence 0 is the empty one. */
#ifndef SOLVE_EQUILIBRIUM_SEQUENCE_FORM_H
#define SOLVE_EQUILIBRIUM_SEQUENCE_FORM_H

#include "value/ratio.h"

/* An information set. Its options are the sequences from `first` on. */
typedef struct {
    uint32_t parent, first, count;
    uint32_t name; /* the caller's */
} InfoSet;

typedef struct {
    VEC(InfoSet) decisions; /* each after the one that its parent belongs to */
    uint32_t sequences;     /* how many, less the empty one */
    /* By sequence, once solved: the chance of its last move; and what he can expect by it if he
     * goes on as well as he can, times the weight of the others' getting there, and that weight. */
    Ratio *odds, *worth, *reach;
} Party;

typedef struct {
    Ratio chance;
    const Ratio *payoffs; /* by player, `stride` apart */
} Leaf;

typedef struct {
    size_t players, stride;
    Party *parties;
    VEC(Leaf) leaves;
    VEC(uint32_t) sequences; /* by leaf, and then by player */
    const Context *context;
    Fault *fault;
} SequenceForm;

/* Finds an equilibrium, and checks it by best replies. It gives each player's mean payoff. */
bool sequence_form_solve(SequenceForm *form, Ratio *values);
/* Makes it a game with nothing in it. */
void sequence_form_clear(SequenceForm *form);

/* pair.c: replaces the odds of two players with an equilibrium of theirs, the others playing as
 * they do. `weights` say, by leaf, how likely chance and the others are to lead there. */
bool sequence_form_solve_pair(SequenceForm *form, size_t a, size_t b, const Ratio *weights);

HOT uint32_t sequence_at(const SequenceForm *form, size_t leaf, size_t player) {
    return form->sequences.items[leaf * form->players + player];
}

HOT const Ratio *payoff_at(const SequenceForm *form, size_t leaf, size_t player) {
    return &form->leaves.items[leaf].payoffs[player * form->stride];
}

#endif
