/* Weighing the leaves, and handing their worth up from view to view. */
#include "solve/form/appraisal.h"

#include <flint/fmpq_mat.h>
#include <math.h>

/* The chance of a move, once his errors are allowed for. */
static void real_odds(const InfoSet *view, const Ratio *intended, Ratio *real) {
    if (view->floor.num == 0) {
        fmpq_set(real, intended);
        return;
    }
    fmpq_mul_si(real, &view->floor, -(slong)view->count);
    fmpq_add_si(real, real, 1);
    fmpq_mul(real, real, intended);
    fmpq_add(real, real, &view->floor);
}

/* By move: the chance that its player makes it, and all his moves before it. */
static Ratios find_plans(const SequenceForm *form, const Ratio *odds) {
    Ratios plans = ratios_of_zeros(form->view_of.count);
    for (uint32_t root = 0; form_is_root(form, root); root++)
        plans.items[root].num = 1;
    VEC_EACH (const InfoSet, view, form->views) {
        EACH_MOVE (move, view) {
            real_odds(view, &odds[move], &plans.items[move]);
            fmpq_mul(&plans.items[move], &plans.items[move], &plans.items[view->parent]);
        }
    }
    return plans;
}

/* How likely chance and the players are to lead to a leaf. Returns whether they can. */
static bool weigh_leaf(const SequenceForm *form, const Ratio *plans, size_t leaf, Ratio *weight) {
    fmpq_set(weight, &form->leaves.items[leaf].chance);
    for (size_t player = 0; player < form->players; player++)
        fmpq_mul(weight, weight, &plans[form_sequence(form, leaf, player)]);
    return weight->num != 0;
}

/* By stage: whether play can come to an end from there. */
static bool *find_ending(const SequenceForm *form, const Ratio *plans) {
    bool *ends = mem_alloc(form->stages, sizeof *ends);
    SCOPED(Ratio) weight = RATIO_ZERO;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < form->leaves.count; i++) {
            const Leaf *leaf = &form->leaves.items[i];
            if (!ends[leaf->stage] && (leaf->next == NO_INDEX || ends[leaf->next]) &&
                weigh_leaf(form, plans, i, &weight))
                changed = ends[leaf->stage] = true;
        }
    }
    return ends;
}

/* Solves for the value of each stage, by player and term. */
static bool value_stages(const SequenceForm *form, const Ratio *plans, fmpq_mat_t values) {
    const slong stages = (slong)form->stages, width = (slong)(form->players * form->terms);
    FREED bool *ends = find_ending(form, plans);
    SCOPED(Ratio) weight = RATIO_ZERO;
    fmpq_mat_t steps, sums;
    fmpq_mat_init(steps, stages, stages);
    fmpq_mat_init(sums, stages, width);
    fmpq_mat_one(steps);
    bool is_bounded = true;
    for (size_t i = 0; i < form->leaves.count; i++) {
        const Leaf *leaf = &form->leaves.items[i];
        if (!weigh_leaf(form, plans, i, &weight))
            continue;
        if (ends[leaf->stage] && leaf->next != NO_INDEX) {
            Ratio *step = fmpq_mat_entry(steps, (slong)leaf->stage, (slong)leaf->next);
            fmpq_sub(step, step, &weight);
        }
        for (slong j = 0; j < width; j++) {
            const Ratio *payoff = &form_payoff(form, i, 0)[j];
            is_bounded &= ends[leaf->stage] || payoff->num == 0;
            fmpq_addmul(fmpq_mat_entry(sums, (slong)leaf->stage, j), &weight,
                        ends[leaf->stage] ? payoff : &form->forever.items[j]);
        }
    }
    is_bounded &= fmpq_mat_solve(values, steps, sums) != 0;
    fmpq_mat_clear(steps);
    fmpq_mat_clear(sums);
    return is_bounded;
}

/* For each player, how likely chance and the others are to lead to a leaf: from the products of the
 * plans before his and after. */
static void weigh_for_each(const SequenceForm *form, const Ratio *plans, size_t leaf,
                           Ratio *weights) {
    SCOPED(Ratio) later = {1, 1};
    fmpq_set(&weights[0], &form->leaves.items[leaf].chance);
    for (size_t player = 1; player < form->players; player++)
        fmpq_mul(&weights[player], &weights[player - 1],
                 &plans[form_sequence(form, leaf, player - 1)]);
    for (size_t player = form->players - 1; player-- > 0;) {
        fmpq_mul(&later, &later, &plans[form_sequence(form, leaf, player + 1)]);
        fmpq_mul(&weights[player], &weights[player], &later);
    }
}

static bool collect(const SequenceForm *form, const Ratio *odds, TermSpan terms,
                    Appraisal *appraisal) {
    SCOPED(Ratios) plans = find_plans(form, odds);
    SCOPED(Ratios) weights = ratios_of_zeros(form->players);
    fmpq_mat_t values;
    fmpq_mat_init(values, form->loops ? (slong)form->stages : 0,
                  (slong)(form->players * form->terms));
    const bool is_bounded = !form->loops || value_stages(form, plans.items, values);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const uint32_t next = form->leaves.items[leaf].next;
        weigh_for_each(form, plans.items, leaf, weights.items);
        for (size_t player = 0; player < form->players; player++) {
            const Ratio weight = weights.items[player];
            if (weight.num == 0)
                continue;
            const uint32_t move = form_sequence(form, leaf, player);
            Ratio *worth = appraisal_worth(form, appraisal, move);
            fmpq_add(&appraisal->reach.items[move], &appraisal->reach.items[move], &weight);
            for (size_t term = terms.first; term < terms.end; term++) {
                ratio_add_product(&worth[term], &weight, &form_payoff(form, leaf, player)[term]);
                if (next != NO_INDEX)
                    fmpq_addmul(
                        &worth[term], &weight,
                        fmpq_mat_entry(values, (slong)next, (slong)(player * form->terms + term)));
            }
        }
    }
    fmpq_mat_clear(values);
    return is_bounded;
}

/* With no odds, he intends the best move in each term. */
void appraisal_pass_up(const SequenceForm *form, const InfoSet *view, const Ratio *odds,
                       TermSpan terms, Appraisal *appraisal) {
    Ratio *reach = appraisal->reach.items;
    SCOPED(Ratio) share = RATIO_ZERO;
    fmpq_add(&reach[view->parent], &reach[view->parent], &reach[view->first]);
    for (size_t term = terms.first; term < terms.end && reach[view->first].num != 0; term++) {
        uint32_t best = view->first;
        EACH_MOVE (move, view)
            if (!odds && fmpq_cmp(&appraisal_worth(form, appraisal, move)[term],
                                  &appraisal_worth(form, appraisal, best)[term]) > 0)
                best = move;
        EACH_MOVE (move, view) {
            real_odds(view, odds ? &odds[move] : &(Ratio){move == best, 1}, &share);
            if (share.num != 0)
                ratio_add_product(&appraisal_worth(form, appraisal, view->parent)[term], &share,
                                  &appraisal_worth(form, appraisal, move)[term]);
        }
    }
}

bool form_appraise(const SequenceForm *form, const Ratio *odds, TermSpan terms, Continuing how,
                   Appraisal *appraisal) {
    *appraisal = (Appraisal){ratios_of_zeros(form->view_of.count),
                             ratios_of_zeros(form->view_of.count * form->terms)};
    const bool is_bounded = collect(form, odds, terms, appraisal);
    for (size_t i = form->views.count; how != NO_FURTHER && i-- > 0;)
        appraisal_pass_up(form, &form->views.items[i], how == AS_PLAYED ? odds : NULL, terms,
                          appraisal);
    return is_bounded;
}

void Appraisal_release(Appraisal *appraisal) {
    Ratios_release(&appraisal->reach);
    Ratios_release(&appraisal->worth);
}

/* The sign of what one move is worth, less what another of its view is. */
static int compare_moves(const SequenceForm *form, const Appraisal *appraisal, uint32_t a,
                         uint32_t b, TermSpan terms, double tolerance) {
    const Ratio *ranges = &form->ranges.items[form_view(form, a)->player * form->terms];
    SCOPED(Ratio) gap = RATIO_ZERO;
    for (size_t term = terms.first; term < terms.end; term++) {
        fmpq_sub(&gap, &appraisal_worth(form, appraisal, a)[term],
                 &appraisal_worth(form, appraisal, b)[term]);
        if (gap.num == 0)
            continue;
        if (tolerance == 0)
            return fmpq_sgn(&gap);
        fmpq_div(&gap, &gap, &appraisal->reach.items[a]);
        fmpq_div(&gap, &gap, &ranges[term]);
        if (fabs(fmpq_get_d(&gap)) > tolerance)
            return fmpq_sgn(&gap);
    }
    return 0;
}

int appraisal_compare(const SequenceForm *form, const Appraisal *appraisal, uint32_t a,
                      uint32_t b) {
    return compare_moves(form, appraisal, a, b, form_wants(form), 0);
}

bool form_is_stable(const SequenceForm *form, const Ratio *odds, TermSpan terms, double tolerance) {
    SCOPED(Appraisal) appraisal;
    if (!form_appraise(form, odds, terms, AS_PLAYED, &appraisal))
        return false;
    VEC_EACH (const InfoSet, view, form->views) {
        uint32_t best = view->first;
        EACH_MOVE (move, view)
            best = compare_moves(form, &appraisal, move, best, terms, tolerance) > 0 ? move : best;
        EACH_MOVE (move, view)
            if (odds[move].num != 0 &&
                compare_moves(form, &appraisal, move, best, terms, tolerance) < 0)
                return false;
    }
    return true;
}
