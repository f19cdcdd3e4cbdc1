/* Solving a pair's game in which only some classes of moves are allowed. */
#include <math.h>

#include "solve/form/solvers.h"

/* By move: whether allowed moves lead through it to a leaf. `*is_open` is the same by leaf. */
static bool *find_open(const SequenceForm *form, const Symmetry *symmetry, const bool *allowed,
                       bool *is_open) {
    FREED bool *planned = mem_alloc(form->view_of.count, sizeof *planned);
    bool *open = mem_alloc(form->view_of.count, sizeof *open);
    for (uint32_t move = 0; move < form->view_of.count; move++)
        planned[move] = form_is_root(form, move) || (allowed[symmetry->class_of[move]] &&
                                                     planned[form_view(form, move)->parent]);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        is_open[leaf] = true;
        for (size_t player = 0; player < form->players; player++)
            is_open[leaf] &= planned[form_sequence(form, leaf, player)];
        for (size_t player = 0; player < form->players; player++)
            open[form_sequence(form, leaf, player)] |= is_open[leaf];
    }
    for (uint32_t move = (uint32_t)form->view_of.count; !form_is_root(form, --move);)
        open[form_view(form, move)->parent] |= open[move];
    return open;
}

/* Fills in the smaller game. By move, `renamed` gets the move there; a view with one open move is
 * left out, and that move gets the name of the one before. */
static void restrict_form(const SequenceForm *form, const Symmetry *symmetry, const bool *allowed,
                          SequenceForm *smaller, uint32_t *renamed) {
    FREED bool *is_open = mem_alloc(form->leaves.count, sizeof *is_open),
               *open = find_open(form, symmetry, allowed, is_open);
    form_begin(smaller);
    for (uint32_t move = 0; move < form->view_of.count; move++)
        renamed[move] = form_is_root(form, move) ? move : NO_INDEX;
    VEC_EACH (const InfoSet, view, form->views) {
        InfoSet kept = {view->player, renamed[view->parent], .floor = RATIO_ZERO};
        EACH_MOVE (move, view)
            kept.count += open[move];
        uint32_t next = kept.count > 1 ? form_add_view(smaller, kept) : kept.parent;
        EACH_MOVE (move, view)
            renamed[move] = open[move] ? next++ : NO_INDEX;
    }
    FREED uint32_t *sequences = mem_alloc(form->players, sizeof *sequences);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        for (size_t player = 0; player < form->players; player++)
            sequences[player] = renamed[form_sequence(form, leaf, player)];
        if (is_open[leaf])
            form_add_leaf(smaller, &form->leaves.items[leaf], sequences,
                          form_payoff(form, leaf, 0));
    }
}

/* Where the smaller game has no view, he picks evenly among the allowed moves. */
static void widen(const SequenceForm *form, const Symmetry *symmetry, const bool *allowed,
                  const uint32_t *renamed, const Profile *solved, Profile *profile) {
    VEC_EACH (const InfoSet, view, form->views) {
        ulong count = 0;
        EACH_MOVE (move, view)
            count += allowed[symmetry->class_of[move]];
        EACH_MOVE (move, view) {
            const bool is_allowed = allowed[symmetry->class_of[move]],
                       is_solved = renamed[move] != NO_INDEX && count > 1;
            fmpq_set_si(&profile->odds.items[move], is_allowed, count);
            if (is_solved)
                fmpq_set(&profile->odds.items[move], &solved->odds.items[renamed[move]]);
            profile->slips[move] = is_solved    ? solved->slips[renamed[move]]
                                   : is_allowed ? -log((double)count)
                                                : RARE_SLIP;
        }
    }
}

bool pair_solve_within(const SequenceForm *form, const Symmetry *symmetry, const bool *allowed,
                       PairSolver *solve, const uint32_t players[2], Profile *profile) {
    FREED uint32_t *renamed = mem_alloc(form->view_of.count, sizeof *renamed);
    SequenceForm smaller = {form->players, 1, form->terms, form->context, form->fault};
    restrict_form(form, symmetry, allowed, &smaller, renamed);
    SCOPED(Symmetry) alike = symmetry_find(&smaller);
    SCOPED(Profile) solved = profile_even(&smaller);
    const bool ok = smaller.views.count == 0 || solve(&smaller, &alike, players, &solved);
    widen(form, symmetry, allowed, renamed, &solved, profile);
    form_free(&smaller);
    return ok;
}
