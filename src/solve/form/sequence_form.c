/* Building a sequence form. */
#include "solve/form/sequence_form.h"

#include "value/rough.h"

void form_begin(SequenceForm *form) {
    VEC_EACH (InfoSet, view, form->views)
        fmpq_clear(&view->floor);
    VEC_EACH (Leaf, leaf, form->leaves)
        fmpq_clear(&leaf->chance);
    VEC_EACH (Ratio, payoff, form->payoffs)
        fmpq_clear(payoff);
    form->views.count = form->view_of.count = form->leaves.count = form->sequences.count = 0;
    form->payoffs.count = form->tree.count = 0;
    form->loops = form->has_floors = false;
    interner_clear(&form->merged);
    while (form->view_of.count < form->stages * form->players)
        VEC_PUSH(form->view_of, NO_INDEX);
    while (form->forever.count < form->players * form->terms) {
        VEC_PUSH(form->forever, RATIO_ZERO);
        VEC_PUSH(form->ranges, RATIO_ZERO);
    }
}

void form_free(SequenceForm *form) {
    form_begin(form);
    VEC_FREE(form->views);
    VEC_FREE(form->view_of);
    VEC_FREE(form->leaves);
    VEC_FREE(form->sequences);
    VEC_FREE(form->payoffs);
    VEC_FREE(form->tree);
    Ratios_release(&form->forever);
    Ratios_release(&form->ranges);
    interner_free(&form->merged);
}

uint32_t form_add_view(SequenceForm *form, InfoSet view) {
    const Ratio floor = view.floor;
    view.first = (uint32_t)form->view_of.count;
    view.floor = RATIO_ZERO;
    fmpq_set(&view.floor, &floor);
    form->has_floors |= floor.num != 0;
    for (uint32_t i = 0; i < view.count; i++)
        VEC_PUSH(form->view_of, (uint32_t)form->views.count);
    VEC_PUSH(form->views, view);
    return view.first;
}

static void merge_leaf(SequenceForm *form, size_t known, const Leaf *leaf, const Ratio *payoffs) {
    Ratio *chance = &form->leaves.items[known].chance, *means = form_payoff(form, known, 0);
    SCOPED(Ratio) share = RATIO_ZERO, gap = RATIO_ZERO;
    fmpq_add(chance, chance, &leaf->chance);
    fmpq_div(&share, &leaf->chance, chance);
    for (size_t i = 0; i < form->players * form->terms; i++) {
        fmpq_sub(&gap, &payoffs[i], &means[i]);
        fmpq_addmul(&means[i], &gap, &share);
    }
}

void form_add_leaf(SequenceForm *form, const Leaf *leaf, const uint32_t *sequences,
                   const Ratio *payoffs) {
    const size_t start = form->sequences.count;
    for (size_t player = 0; player < form->players; player++)
        VEC_PUSH(form->sequences, sequences[player]);
    VEC_PUSH(form->sequences, leaf->next);
    const size_t number =
        form->is_team ? form->leaves.count
                      : interner_add(&form->merged, (const char *)&form->sequences.items[start],
                                     (form->players + 1) * sizeof(uint32_t));
    form->sequences.count = number < form->leaves.count ? start : start + form->players;
    if (number < form->leaves.count) {
        merge_leaf(form, number, leaf, payoffs);
        return;
    }
    form->loops |= leaf->next != NO_INDEX;
    VEC_PUSH(form->leaves, (Leaf){RATIO_ZERO, leaf->stage, leaf->next});
    fmpq_set(&VEC_LAST(form->leaves).chance, &leaf->chance);
    for (size_t i = 0; i < form->players * form->terms; i++)
        ratios_push(&form->payoffs, &payoffs[i]);
}

/* Finds the range of a term, and its least value. In a loop payoffs are added up, so 0 is special,
 * and is taken as the least. */
static void find_range(SequenceForm *form, size_t player, size_t term, Ratio *least) {
    Ratio *range = &form->ranges.items[player * form->terms + term];
    const Ratio *low = form->loops ? &form->forever.items[player * form->terms + term]
                                   : &form_payoff(form, 0, player)[term],
                *high = low;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const Ratio *payoff = &form_payoff(form, leaf, player)[term];
        low = fmpq_cmp(payoff, low) < 0 ? payoff : low;
        high = fmpq_cmp(payoff, high) > 0 ? payoff : high;
    }
    const Ratio zero = RATIO_ZERO;
    fmpq_sub(range, form->loops && fmpq_sgn(high) < 0 ? &zero : high,
             form->loops && fmpq_sgn(low) > 0 ? &zero : low);
    fmpq_set(least, form->loops ? &zero : low);
}

/* Adds a term to the steering one, scaled so that its range is `size`. The two may be one. */
static bool add_to_steer(SequenceForm *form, size_t player, size_t term, const Ratio *size) {
    SCOPED(Ratio) least = RATIO_ZERO, factor = RATIO_ZERO, gap = RATIO_ZERO;
    const Ratio *range = &form->ranges.items[player * form->terms + term];
    find_range(form, player, term, &least);
    if (range->num != 0)
        fmpq_div(&factor, size, range);
    for (size_t leaf = 0; leaf < form->leaves.count + form->loops; leaf++) {
        Ratio *terms = leaf < form->leaves.count ? form_payoff(form, leaf, player)
                                                 : &form->forever.items[player * form->terms];
        fmpq_sub(&gap, &terms[term], &least);
        if (term == PAY_STEER)
            fmpq_zero(&terms[PAY_STEER]);
        ratio_add_product(&terms[PAY_STEER], &gap, &factor);
    }
    return range->num != 0;
}

void form_steer(SequenceForm *form, const Ratio *weight) {
    SCOPED(Ratio) size = RATIO_ZERO;
    for (size_t player = 0; player < form->players; player++) {
        fmpq_zero(&form->forever.items[player * form->terms + PAY_STEER]);
        for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
            fmpq_zero(&form_payoff(form, leaf, player)[PAY_STEER]);
        fmpq_one(&size);
        for (size_t term = PAY_WANTS; term < form->terms; term++)
            if (add_to_steer(form, player, term, &size))
                fmpq_mul(&size, &size, weight);
        if (form->terms > PAY_WANTS + 1)
            add_to_steer(form, player, PAY_STEER, &(Ratio){1, 1});
        fmpq_one(&form->ranges.items[player * form->terms + PAY_STEER]);
    }
}

size_t form_movers(const SequenceForm *form, uint32_t first_two[2]) {
    FREED bool *moves = mem_alloc(form->players, sizeof *moves);
    size_t count = 0;
    VEC_EACH (const InfoSet, view, form->views) {
        if (!moves[view->player] && count++ < 2)
            first_two[count - 1] = view->player;
        moves[view->player] = true;
    }
    return count;
}

Profile profile_even(const SequenceForm *form) {
    Profile profile = {ratios_of_zeros(form->view_of.count),
                       mem_alloc(form->view_of.count, sizeof(double))};
    VEC_EACH (const InfoSet, view, form->views)
        EACH_MOVE (move, view)
            profile.odds.items[move] = (Ratio){1, (Small)view->count};
    return profile;
}

void profile_slip_evenly(Profile *profile) {
    for (size_t move = 0; move < profile->odds.count; move++)
        profile->slips[move] =
            profile->odds.items[move].num == 0 ? RARE_SLIP : ratio_log(&profile->odds.items[move]);
}

void Profile_release(Profile *profile) {
    Ratios_release(&profile->odds);
    mem_free(profile->slips);
    *profile = (Profile){0};
}
