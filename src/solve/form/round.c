/* The equilibria of one round of moves at once.
 *
 * The extreme ones of two players are found as by Avis, Rosenberg, Savani and von Stengel (2010).
 * Each player's mixtures form a polytope. A corner of it is labelled with his moves that it leaves
 * out and with the other's best replies, and two corners that have every label between them are an
 * equilibrium. */
#include "solve/form/solvers.h"
#include "solve/form/tableau.h"

#include <math.h>
#include <stdlib.h>

/* How many cells may be worked out when nobody has asked for the list. */
enum { IDLE_WORK = 1000000 };
/* And when somebody has, for each state that is allowed. */
enum { WORK_A_STATE = 50 };

bool form_is_one_round(const SequenceForm *form) {
    double profiles = 1;
    VEC_EACH (const InfoSet, view, form->views)
        profiles *= view->count;
    bool all_move = !form->loops && !form->has_floors && form->views.count >= 2 &&
                    form_movers(form, (uint32_t[2]){0}) == form->views.count;
    for (size_t leaf = 0; all_move && leaf < form->leaves.count; leaf++)
        VEC_EACH (const InfoSet, view, form->views)
            all_move &= !form_is_root(form, form_sequence(form, leaf, view->player));
    return all_move && profiles == (double)form->leaves.count;
}

static Profile *add_profile(const SequenceForm *form, Profiles *found) {
    VEC_PUSH(*found, (Profile){ratios_of_zeros(form->view_of.count),
                               mem_alloc(form->view_of.count, sizeof(double))});
    return &VEC_LAST(*found);
}

static int compare_wants(const SequenceForm *form, size_t a, size_t b, size_t player) {
    int order = 0;
    for (size_t term = PAY_WANTS; order == 0 && term < form->terms; term++)
        order = fmpq_cmp(&form_payoff(form, a, player)[term], &form_payoff(form, b, player)[term]);
    return order;
}

/* A number for the moves of all but one player at a leaf. */
static size_t others_at(const SequenceForm *form, size_t leaf, const InfoSet *but) {
    size_t number = 0;
    VEC_EACH (const InfoSet, view, form->views)
        if (view != but)
            number = number * view->count + form_sequence(form, leaf, view->player) - view->first;
    return number;
}

static void list_pure(const SequenceForm *form, Profiles *found) {
    const size_t count = form->leaves.count;
    FREED bool *is_beaten = mem_alloc(count, sizeof *is_beaten);
    VEC_EACH (const InfoSet, view, form->views) {
        FREED size_t *replies = mem_alloc(count, sizeof *replies); /* each a leaf plus 1 */
        for (size_t leaf = 0; leaf < count; leaf++) {
            size_t *reply = &replies[others_at(form, leaf, view)];
            if (!*reply || compare_wants(form, leaf, *reply - 1, view->player) > 0)
                *reply = leaf + 1;
        }
        for (size_t leaf = 0; leaf < count; leaf++)
            is_beaten[leaf] |= compare_wants(form, leaf, replies[others_at(form, leaf, view)] - 1,
                                             view->player) < 0;
    }
    for (size_t leaf = 0; leaf < count; leaf++) {
        Profile *profile = is_beaten[leaf] ? NULL : add_profile(form, found);
        for (size_t i = 0; profile && i < form->views.count; i++)
            profile->odds.items[form_sequence(form, leaf, form->views.items[i].player)].num = 1;
    }
}

/* The corners of one player's polytope, but for its origin. */
typedef struct {
    const InfoSet *own, *other;
    const bool *is_dropped; /* by move */
    Tableau tableau;
    VEC(Int) missing; /* by corner: a bit for each move that does not label it */
    Ratios odds;      /* by corner, and then by his option */
    Interner bases, seen;
    Buffer key;
} Corners;

static void Corners_release(Corners *corners) {
    Tableau_release(&corners->tableau);
    VEC_EACH (Int, missing, corners->missing)
        int_clear(missing);
    VEC_FREE(corners->missing);
    Ratios_release(&corners->odds);
    interner_free(&corners->bases);
    interner_free(&corners->seen);
    VEC_FREE(corners->key);
}

static ulong move_of(const Corners *corners, size_t variable) {
    return variable < corners->own->count ? corners->own->first + variable
                                          : corners->other->first + variable - corners->own->count;
}

static bool is_new(Corners *corners, Interner *set, const Int *bits) {
    const size_t known = set->starts.count;
    corners->key.count = 0;
    int_pack(&corners->key, bits);
    return interner_add(set, corners->key.items, corners->key.count) == known;
}

static void note_corner(Corners *corners) {
    const Tableau *tableau = &corners->tableau;
    SCOPED(Int) missing = 0;
    SCOPED(Ratio) total = RATIO_ZERO;
    for (size_t row = 0; row < tableau->rows; row++) {
        if (tableau_constant(tableau, row, 0)->num != 0)
            fmpz_setbit(&missing, move_of(corners, tableau->of_row[row]));
        if (tableau->of_row[row] < tableau->variables)
            fmpq_add(&total, &total, tableau_constant(tableau, row, 0));
    }
    if (total.num == 0 || !is_new(corners, &corners->seen, &missing))
        return;
    VEC_PUSH(corners->missing, 0);
    int_set(&VEC_LAST(corners->missing), &missing);
    SCOPED(Ratios) values = tableau_read(tableau);
    for (size_t i = 0; i < tableau->variables; i++) {
        ratios_push(&corners->odds, &values.items[i * tableau->orders]);
        fmpq_div(&VEC_LAST(corners->odds), &VEC_LAST(corners->odds), &total);
    }
}

/* Whether the variables that a pivot would leave in the rows have not been met before. */
static bool leads_somewhere_new(Corners *corners, size_t row, size_t column) {
    const Tableau *tableau = &corners->tableau;
    SCOPED(Int) basis = 0;
    for (size_t i = 0; i < tableau->rows; i++)
        fmpz_setbit(&basis, i == row ? tableau->of_column[column] : tableau->of_row[i]);
    return is_new(corners, &corners->bases, &basis);
}

typedef struct {
    size_t row, column;
} Pivot;

/* Walks every edge, depth first, until the work that is left runs out. */
static bool find_corners(const SequenceForm *form, Corners *corners, double *work) {
    const InfoSet *own = corners->own, *other = corners->other;
    Tableau *tableau = &corners->tableau;
    if (!tableau_open(tableau, other->count, own->count, 1, form->context, form->fault))
        return false;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const size_t row = form_sequence(form, leaf, other->player) - other->first;
        if (!corners->is_dropped[other->first + row])
            fmpq_add_si(
                tableau_cell(tableau, row, form_sequence(form, leaf, own->player) - own->first),
                &form_payoff(form, leaf, other->player)[PAY_STEER], 1);
        fmpq_one(tableau_constant(tableau, row, 0));
    }
    FREED VEC(Pivot) trail = {0};
    for (size_t column = 0; *work > 0 && (column < own->count || trail.count > 0);) {
        if (column == own->count) {
            const Pivot back = trail.items[--trail.count];
            tableau_pivot(tableau, back.row, back.column);
            column = back.column + 1;
            continue;
        }
        const bool is_dropped = corners->is_dropped[move_of(corners, tableau->of_column[column])];
        const size_t row = is_dropped ? 0 : tableau_tightest(tableau, column);
        column++;
        if (is_dropped || !leads_somewhere_new(corners, row, column - 1))
            continue;
        VEC_PUSH(trail, (Pivot){row, column - 1});
        tableau_pivot(tableau, row, column - 1);
        note_corner(corners);
        column = 0;
        *work -= 4.0 * (double)form->leaves.count;
        if (!context_go_on(form->context, form->fault))
            return false;
    }
    return true;
}

static void add_pair(const SequenceForm *form, const Corners sides[2], const size_t corners[2],
                     Profiles *found) {
    Profile *profile = add_profile(form, found);
    for (int side = 0; side < 2; side++) {
        const InfoSet *view = sides[side].own;
        EACH_MOVE (move, view)
            fmpq_set(&profile->odds.items[move],
                     &sides[side].odds.items[corners[side] * view->count + move - view->first]);
    }
    if (form->terms > PAY_WANTS + 1 &&
        !form_is_stable(form, profile->odds.items, form_wants(form), 0))
        Profile_release(&found->items[--found->count]);
}

static bool list_extreme(const SequenceForm *form, bool drops, double *work, Profiles *found) {
    const InfoSet *views = form->views.items;
    FREED bool *is_dropped = mem_alloc(form->view_of.count, sizeof *is_dropped);
    Corners sides[] = {{&views[0], &views[1], is_dropped}, {&views[1], &views[0], is_dropped}};
    bool ok = (!drops || round_drop(form, false, is_dropped)) &&
              find_corners(form, &sides[0], work) && find_corners(form, &sides[1], work);
    SCOPED(Int) both = 0;
    for (size_t i = 0; ok && *work > 0 && i < sides[0].missing.count; i++) {
        for (size_t j = 0; j < sides[1].missing.count; j++) {
            fmpz_and(&both, &sides[0].missing.items[i], &sides[1].missing.items[j]);
            if (both == 0)
                add_pair(form, sides, (size_t[]){i, j}, found);
        }
        ok = context_go_on(form->context, form->fault);
    }
    Corners_release(&sides[0]);
    Corners_release(&sides[1]);
    return ok;
}

/* Those that lean to the earlier options come first. */
static int compare_profiles(const void *a, const void *b) {
    const Ratios *x = &((const Profile *)a)->odds, *y = &((const Profile *)b)->odds;
    int order = 0;
    for (size_t move = 0; order == 0 && move < x->count; move++)
        order = fmpq_cmp(&y->items[move], &x->items[move]);
    return order;
}

static bool list_thoroughly(const SequenceForm *form, Profiles *found) {
    double work = WORK_A_STATE * (double)form->context->limits.states;
    return list_extreme(form, true, &work, found) &&
           (work > 0 ||
            fault_limit(form->fault, control_name(form->context, CONTROL_MAX_STATES),
                        "a round of %u by %u moves has too many corners to list all its equilibria",
                        form->views.items[0].count, form->views.items[1].count));
}

bool round_list(const SequenceForm *form, bool thorough, Profiles *found, bool *is_whole) {
    double work = IDLE_WORK;
    const bool is_pair = form->views.count == 2;
    bool ok =
        !is_pair || 4 * form->leaves.count >= IDLE_WORK || list_extreme(form, false, &work, found);
    *is_whole = !is_pair || (work > 0 && 4 * form->leaves.count < IDLE_WORK);
    if (ok && !*is_whole && thorough)
        ok = list_thoroughly(form, found);
    else if (ok && (!is_pair || !*is_whole))
        list_pure(form, found);
    VEC_EACH (Profile, profile, *found)
        profile_slip_evenly(profile);
    if (found->count > 1)
        qsort(found->items, found->count, sizeof *found->items, compare_profiles);
    return ok;
}

/* Whether a profile uses only moves that another does, and is alike for the players if that is. */
static bool can_stand_for(const SequenceForm *form, const Symmetry *symmetry, const Ratio *odds,
                          const Ratio *first) {
    const InfoSet *a = &form->views.items[0], *b = a + 1;
    for (size_t move = 0; move < form->view_of.count; move++)
        if (!form_is_root(form, (uint32_t)move) && odds[move].num != 0 && first[move].num == 0)
            return false;
    if (symmetry->class_of[a->parent] != symmetry->class_of[b->parent])
        return true;
    for (uint32_t i = 0; i < a->count; i++)
        if (symmetry->class_of[a->first + i] != symmetry->class_of[b->first + i] ||
            !fmpq_equal(&odds[a->first + i], &odds[b->first + i]))
            return false;
    return true;
}

void round_put_first(const SequenceForm *form, Profile first, bool may_replace, Profiles *found) {
    for (uint32_t root = 0; form_is_root(form, root); root++)
        fmpq_zero(&first.odds.items[root]);
    size_t at = 0;
    while (at < found->count && compare_profiles(&found->items[at], &first) != 0)
        at++;
    if (at == found->count && may_replace && form->views.count == 2) {
        SCOPED(Symmetry) symmetry = symmetry_find(form);
        for (at = 0;
             at < found->count &&
             !can_stand_for(form, &symmetry, found->items[at].odds.items, first.odds.items);)
            at++;
    }
    if (at == found->count)
        VEC_PUSH(*found, first);
    else
        Profile_release(&first);
    first = found->items[at];
    memmove(found->items + 1, found->items, at * sizeof first);
    found->items[0] = first;
}
