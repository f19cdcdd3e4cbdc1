/* The ways to solve a sequence form. All that return bool fail with the form's fault. Each is given
 * a profile of the right size, and fills it in. */
#ifndef SOLVE_FORM_SOLVERS_H
#define SOLVE_FORM_SOLVERS_H

#include "solve/form/appraisal.h"
#include "solve/form/symmetry.h"

/* search.c: chooses among the rest. */
bool form_solve(SequenceForm *form, Profile *profile);

/* pair.c, for two players who never err, in a game with no loop. */
bool pair_is_opposed(const SequenceForm *form, const uint32_t players[2]);
typedef bool PairSolver(const SequenceForm *form, const Symmetry *symmetry,
                        const uint32_t players[2], Profile *profile);
PairSolver pair_solve_opposed, pair_solve_general;

/* restriction.c: the same, with only the classes of moves that are `allowed`. */
bool pair_solve_within(const SequenceForm *form, const Symmetry *symmetry, const bool *allowed,
                       PairSolver *solve, const uint32_t players[2], Profile *profile);

/* oracle.c, for an opposed pair whose whole program would be too large. */
bool oracle_solve(const SequenceForm *form, const Symmetry *symmetry, const uint32_t players[2],
                  Profile *profile);

/* logit.c, for any game that has few enough classes of moves. It soon gives up if it `is_brief`. */
bool logit_solve(const SequenceForm *form, const Symmetry *symmetry, bool is_brief,
                 Profile *profile);

/* joint_plan.c, for a team. */
bool joint_plan_find(const SequenceForm *form, Profile *profile);

/* dominance.c, for a round of two: marks the moves that a mixture always beats, which no
 * equilibrium uses; or `weakly`, those that another move dominates, which some equilibrium does
 * without. */
bool round_drop(const SequenceForm *form, bool weakly, bool *is_dropped);

/* round.c, for one round of moves at once. */
typedef VEC(Profile) Profiles;

bool form_is_one_round(const SequenceForm *form);
/* Adds the extreme equilibria of two players, or the pure ones of more. Unless it is `thorough`, it
 * gives only the pure ones of two players with very many moves, and then clears `*is_whole`. */
bool round_list(const SequenceForm *form, bool thorough, Profiles *found, bool *is_whole);
/* Puts the profile first, in place of its equal or of an extreme one that can stand for it. */
void round_put_first(const SequenceForm *form, Profile first, bool may_replace, Profiles *found);

#endif
