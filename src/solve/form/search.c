/* Choosing the way to solve a form. */
#include "solve/form/solvers.h"

/* With more classes of moves, an opposed pair's whole program would take too long. */
enum { MOST_FOR_ONE_PROGRAM = 3000 };

/* A player who is alone picks evenly among his best moves. Of moves that are equally good, those
 * are better that would be if later players slipped. */
static void solve_alone(const SequenceForm *form, Profile *profile) {
    const TermSpan terms = {PAY_NOISE, form->terms};
    SCOPED(Appraisal) appraisal;
    form_appraise(form, profile->odds.items, terms, NO_FURTHER, &appraisal);
    for (size_t i = form->views.count; i-- > 0;) {
        const InfoSet *view = &form->views.items[i];
        uint32_t best = view->first;
        ulong equals = 0;
        for (int pass = 0; pass < 2; pass++) {
            EACH_MOVE (move, view) {
                int order = appraisal_compare(form, &appraisal, move, best);
                order = order ? order
                              : fmpq_cmp(&appraisal_worth(form, &appraisal, move)[PAY_NOISE],
                                         &appraisal_worth(form, &appraisal, best)[PAY_NOISE]);
                best = order > 0 ? move : best;
                if (pass == 0)
                    equals = order > 0 ? 1 : equals + (order == 0);
                else
                    fmpq_set_si(&profile->odds.items[move], order == 0, equals);
            }
        }
        appraisal_pass_up(form, view, profile->odds.items, terms, &appraisal);
    }
    profile_slip_evenly(profile);
}

static bool refuse_size(const SequenceForm *form, size_t classes) {
    fault_limit(form->fault, NULL,
                "this game is too large for an equilibrium: it has %zu unlike moves that must be "
                "solved together, and the limit is %d",
                classes, LIMIT_PATH_MOVES);
    return fault_help(form->fault,
                      form->loops ? "give it fewer states, or limit the rounds"
                                  : "give the players fewer moves or less to see, or `export` the "
                                    "game to Gambit");
}

/* It can take for ever to get past a long chain of moves that each beat the next. */
static bool solve_by_lemke(const SequenceForm *form, const Symmetry *symmetry,
                           const uint32_t players[2], Profile *profile) {
    if (!form_is_one_round(form))
        return pair_solve_general(form, symmetry, players, profile);
    FREED bool *is_dropped = mem_alloc(form->view_of.count, sizeof *is_dropped),
               *allowed = mem_alloc(symmetry->classes, sizeof *allowed);
    if (!round_drop(form, true, is_dropped))
        return false;
    for (size_t move = 0; move < form->view_of.count; move++)
        allowed[symmetry->class_of[move]] |= !is_dropped[move];
    return pair_solve_within(form, symmetry, allowed, pair_solve_general, players, profile);
}

/* The logit path is what a textbook would follow, but Lemke's algorithm cannot fail. */
static bool solve_steered(const SequenceForm *form, Profile *profile) {
    SCOPED(Symmetry) symmetry = symmetry_find(form);
    uint32_t players[2];
    const bool is_pair = form_movers(form, players) == 2 && !form->loops && !form->has_floors,
               is_small = symmetry.classes <= LIMIT_PATH_MOVES;
    if (is_pair && pair_is_opposed(form, players))
        return (symmetry.classes <= MOST_FOR_ONE_PROGRAM ? pair_solve_opposed : oracle_solve)(
            form, &symmetry, players, profile);
    if (!is_pair)
        return is_small ? logit_solve(form, &symmetry, false, profile)
                        : refuse_size(form, symmetry.classes);
    if (is_small && logit_solve(form, &symmetry, true, profile) && !profile->is_decimal &&
        !profile->strays)
        return true;
    profile->is_decimal = profile->strays = false;
    return context_go_on(form->context, form->fault) &&
           solve_by_lemke(form, &symmetry, players, profile);
}

static bool take_any_listed(const SequenceForm *form, Profile *profile) {
    FREED Profiles found = {0};
    bool is_whole = false;
    if (form_is_one_round(form) && round_list(form, false, &found, &is_whole) && found.count > 0) {
        const Profile unstable = *profile;
        *profile = found.items[0];
        found.items[0] = unstable;
    }
    VEC_EACH (Profile, other, found)
        Profile_release(other);
    return found.count > 0;
}

/* Ranked wants are folded into one, with less and less weight on the later ones. */
static bool solve_ranked(SequenceForm *form, Profile *profile) {
    static const Ratio weights[] = {{1, 1 << 6}, {1, 1 << 14}, {0, 1}};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        form_steer(form, &weights[i]);
        const bool is_solved = solve_steered(form, profile);
        if (!is_solved && form->fault->status != STATUS_ERROR)
            return false;
        if (is_solved && form_is_stable(form, profile->odds.items, form_wants(form),
                                        profile->is_decimal ? DECIMAL_TOLERANCE : 0))
            return true;
    }
    if (take_any_listed(form, profile))
        return true;
    fault_error(form->fault, "no equilibrium was found that holds for each of the ranked wants");
    return fault_help(form->fault, "a mixture that leaves a player indifferent in his first want "
                                   "seldom does in the next: weigh them in one expression, as in "
                                   "`prefer 10 * survives(me) - alive`");
}

bool form_solve(SequenceForm *form, Profile *profile) {
    const size_t movers = form_movers(form, (uint32_t[2]){0});
    if (movers == 0 || (movers == 1 && !form->loops)) {
        solve_alone(form, profile);
        return true;
    }
    if (form->is_team)
        return joint_plan_find(form, profile);
    if (form->terms > PAY_WANTS + 1)
        return solve_ranked(form, profile);
    form_steer(form, &(Ratio){1, 1});
    return solve_steered(form, profile);
}
