/* A large game of two opposed players, in which most moves are never worth making.
 *
 * Regret matching in doubles suggests the moves that are. The game that allows only those is solved
 * exactly, and each best reply that beats its solution is allowed too, until there is none. This is
 * the double oracle of Bošanský, Kiekintveld, Lisý and Pěchouček (2014). */
#include "solve/form/solvers.h"

#include <math.h>

enum { ROUNDS = 1000 };
/* The chance of a slip, which gives every view a belief; and the least that counts as a use. */
#define SLIP 1e-6
#define USED 1e-3

typedef struct {
    const SequenceForm *form;
    const uint32_t *players;
    double *stakes; /* by leaf: its chance times what the first player gains */
    /* By move: */
    double *plans, *worths, *regrets, *odds, *totals;
} Matching;

/* Plays each move by its regret, counting the latest twice (Farina, Kroer and Sandholm, 2021). */
static void match_regrets(const Matching *m, const InfoSet *view) {
    double mean = 0, total = 0;
    EACH_MOVE (move, view)
        mean += m->odds[move] * m->worths[move];
    EACH_MOVE (move, view) {
        m->regrets[move] = fmax(m->regrets[move] + m->worths[move] - mean, 0);
        total += m->odds[move] = fmax(m->regrets[move] + m->worths[move] - mean, 0);
    }
    EACH_MOVE (move, view)
        m->odds[move] = total > 0 ? m->odds[move] / total : 1.0 / view->count;
    m->worths[view->parent] += mean;
}

static void take_turn(const Matching *m, int side, double weight) {
    const SequenceForm *form = m->form;
    const uint32_t player = m->players[side];
    memset(m->worths, 0, form->view_of.count * sizeof *m->worths);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
        m->worths[form_sequence(form, leaf, player)] +=
            (side ? -m->stakes[leaf] : m->stakes[leaf]) *
            m->plans[form_sequence(form, leaf, m->players[!side])];
    for (size_t i = form->views.count; i-- > 0;)
        if (form->views.items[i].player == player)
            match_regrets(m, &form->views.items[i]);
    VEC_EACH (const InfoSet, view, form->views) {
        for (uint32_t move = view->first;
             view->player == player && move < view->first + view->count; move++) {
            m->plans[move] = m->plans[view->parent] * (m->odds[move] + SLIP);
            m->totals[move] += weight * m->odds[move];
        }
    }
}

/* Allows, by class, the moves that are used, and at least one at each view. */
static bool suggest_moves(const SequenceForm *form, const Symmetry *symmetry,
                          const uint32_t players[2], bool *allowed) {
    const size_t moves = form->view_of.count;
    FREED double *room = mem_alloc(5 * moves + form->leaves.count, sizeof *room);
    const Matching m = {form,         players,          room + 5 * moves, room,
                        room + moves, room + 2 * moves, room + 3 * moves, room + 4 * moves};
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
        m.stakes[leaf] = fmpq_get_d(&form->leaves.items[leaf].chance) *
                         fmpq_get_d(&form_payoff(form, leaf, players[0])[PAY_STEER]);
    for (uint32_t move = 0; move < moves; move++) {
        m.odds[move] = form_is_root(form, move) ? 1 : 1.0 / form_view(form, move)->count;
        m.plans[move] =
            form_is_root(form, move) ? 1 : m.odds[move] * m.plans[form_view(form, move)->parent];
    }
    for (int round = 0; round < 2 * ROUNDS; round++) {
        take_turn(&m, round % 2, round < ROUNDS ? 0 : 1);
        if (!context_go_on(form->context, form->fault))
            return false;
    }
    VEC_EACH (const InfoSet, view, form->views) {
        double most = 0;
        EACH_MOVE (move, view)
            most = fmax(most, m.totals[move]);
        EACH_MOVE (move, view)
            allowed[symmetry->class_of[move]] |= m.totals[move] >= USED * most;
    }
    return true;
}

/* Allows the moves of each best reply that gains, and returns whether there was one. */
static bool allow_replies(const SequenceForm *form, const Symmetry *symmetry,
                          const Profile *profile, bool *allowed) {
    SCOPED(Appraisal) played, best;
    form_appraise(form, profile->odds.items, STEER_ONLY, AS_PLAYED, &played);
    form_appraise(form, profile->odds.items, STEER_ONLY, AT_BEST, &best);
    FREED bool *gains = mem_alloc(form->view_of.count, sizeof *gains);
    bool any = false;
    for (uint32_t root = 0; form_is_root(form, root); root++)
        any |= gains[root] =
            !fmpq_equal(appraisal_worth(form, &played, root), appraisal_worth(form, &best, root));
    VEC_EACH (const InfoSet, view, form->views) {
        if (!gains[view->parent] || best.reach.items[view->first].num == 0)
            continue;
        uint32_t reply = view->first;
        EACH_MOVE (move, view) {
            const int order =
                fmpq_cmp(appraisal_worth(form, &best, move), appraisal_worth(form, &best, reply));
            reply = order > 0 || (order == 0 && allowed[symmetry->class_of[move]]) ? move : reply;
        }
        gains[reply] = allowed[symmetry->class_of[reply]] = true;
    }
    return any;
}

/* Where his own moves never lead, he can reply as well as may be without changing anything else. */
static void mend_idle_views(const SequenceForm *form, Profile *profile) {
    Ratio *odds = profile->odds.items;
    FREED bool *is_idle = mem_alloc(form->view_of.count, sizeof *is_idle);
    VEC_EACH (const InfoSet, view, form->views)
        EACH_MOVE (move, view)
            is_idle[move] = is_idle[view->parent] || odds[move].num == 0;
    SCOPED(Appraisal) best;
    form_appraise(form, odds, STEER_ONLY, AT_BEST, &best);
    VEC_EACH (const InfoSet, view, form->views) {
        uint32_t reply = view->first;
        profile->strays |= best.reach.items[view->first].num == 0;
        if (!is_idle[view->parent] || best.reach.items[view->first].num == 0)
            continue;
        EACH_MOVE (move, view)
            if (fmpq_cmp(appraisal_worth(form, &best, move), appraisal_worth(form, &best, reply)) >
                0)
                reply = move;
        EACH_MOVE (move, view) {
            fmpq_set_si(&odds[move], move == reply, 1);
            profile->slips[move] = move == reply ? 0 : RARE_SLIP;
        }
    }
}

bool oracle_solve(const SequenceForm *form, const Symmetry *symmetry, const uint32_t players[2],
                  Profile *profile) {
    FREED bool *allowed = mem_alloc(symmetry->classes, sizeof *allowed);

    bool ok = suggest_moves(form, symmetry, players, allowed);
    for (bool is_beaten = true; ok && is_beaten;) {
        ok = pair_solve_within(form, symmetry, allowed, pair_solve_opposed, players, profile);
        is_beaten = ok && allow_replies(form, symmetry, profile, allowed);
    }
    if (ok)
        mend_idle_views(form, profile);

    return ok;
}
