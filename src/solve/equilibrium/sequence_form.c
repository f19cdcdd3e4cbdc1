/* Best replies, and the search for an equilibrium among any number of players. */
#include "solve/equilibrium/sequence_form.h"

#include "base/random.h"

enum { MOST_STARTS = 40, ROUNDS_A_START = 8 };

void sequence_form_clear(SequenceForm *form) {
    for (Party *party = form->parties; party < form->parties + form->players; party++) {
        ratios_free(party->odds, party->odds ? 3 * ((size_t)party->sequences + 1) : 0);
        VEC_FREE(party->decisions);
        *party = (Party){0};
    }
    VEC_EACH (Leaf, leaf, form->leaves)
        fmpq_clear(&leaf->chance);
    form->leaves.count = form->sequences.count = 0;
}

/* By leaf, how likely chance and all but two players are to lead there. The two may be one, or
 * none. */
static Ratio *weigh_leaves(const SequenceForm *form, size_t a, size_t b) {
    Ratio *weights = ratios_new(form->leaves.count);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
        fmpq_set(&weights[leaf], &form->leaves.items[leaf].chance);
    for (size_t player = 0; player < form->players; player++) {
        const Party *party = &form->parties[player];
        if (player == a || player == b || party->sequences == 0)
            continue;
        Ratio *plan = ratios_new(party->sequences + 1);
        plan[0].num = 1;
        VEC_EACH (const InfoSet, decision, party->decisions)
            for (uint32_t i = decision->first; i < decision->first + decision->count; i++)
                fmpq_mul(&plan[i], &plan[decision->parent], &party->odds[i]);
        for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
            fmpq_mul(&weights[leaf], &weights[leaf], &plan[sequence_at(form, leaf, player)]);
        ratios_free(plan, party->sequences + 1);
    }
    return weights;
}

static uint32_t best_sequence(const Party *party, const InfoSet *decision) {
    uint32_t best = decision->first;
    for (uint32_t i = best + 1; i < decision->first + decision->count; i++)
        best = fmpq_cmp(&party->worth[i], &party->worth[best]) > 0 ? i : best;
    return best;
}

/* Fills in a player's `worth` and `reach`. */
static void appraise(SequenceForm *form, size_t player) {
    Party *party = &form->parties[player];
    Ratio *weights = weigh_leaves(form, player, player);
    for (uint32_t i = 0; i <= party->sequences; i++) {
        fmpq_zero(&party->worth[i]);
        fmpq_zero(&party->reach[i]);
    }
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const uint32_t sequence = sequence_at(form, leaf, player);
        fmpq_addmul(&party->worth[sequence], &weights[leaf], payoff_at(form, leaf, player));
        fmpq_add(&party->reach[sequence], &party->reach[sequence], &weights[leaf]);
    }
    for (size_t i = party->decisions.count; i-- > 0;) {
        const InfoSet *decision = &party->decisions.items[i];
        const uint32_t best = best_sequence(party, decision);
        fmpq_add(&party->worth[decision->parent], &party->worth[decision->parent],
                 &party->worth[best]);
        fmpq_add(&party->reach[decision->parent], &party->reach[decision->parent],
                 &party->reach[best]);
    }
    ratios_free(weights, form->leaves.count);
}

static void make_pure(Party *party, const InfoSet *decision, uint32_t sequence) {
    for (uint32_t i = decision->first; i < decision->first + decision->count; i++)
        fmpq_set_si(&party->odds[i], i == sequence, 1);
}

/* Gives everybody's mean payoff, and returns the first player who could do better, or SIZE_MAX. */
static size_t find_gainer(SequenceForm *form, Ratio *values) {
    Ratio *weights = weigh_leaves(form, SIZE_MAX, SIZE_MAX);
    size_t gainer = SIZE_MAX;
    for (size_t player = form->players; player-- > 0;) {
        fmpq_zero(&values[player]);
        for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
            fmpq_addmul(&values[player], &weights[leaf], payoff_at(form, leaf, player));
        if (form->parties[player].sequences == 0)
            continue;
        appraise(form, player);
        gainer = fmpq_equal(&values[player], &form->parties[player].worth[0]) ? gainer : player;
    }
    ratios_free(weights, form->leaves.count);
    return gainer;
}

/* Where his own moves never lead, he may as well do his best, since nobody else can tell. */
static void tidy(Party *party) {
    FREED bool *reached = mem_alloc(party->sequences + 1, sizeof *reached);
    reached[0] = true;
    VEC_EACH (const InfoSet, decision, party->decisions) {
        if (!reached[decision->parent])
            make_pure(party, decision, best_sequence(party, decision));
        for (uint32_t i = decision->first; i < decision->first + decision->count; i++)
            reached[i] = reached[decision->parent] && party->odds[i].num != 0;
    }
}

/* The first start has everybody take his first option, and the second mixes evenly. */
static void start_from(SequenceForm *form, int start, uint64_t *random) {
    for (Party *party = form->parties; party < form->parties + form->players; party++) {
        VEC_EACH (const InfoSet, decision, party->decisions) {
            make_pure(party, decision,
                      decision->first +
                          (start ? (uint32_t)random_below(random, decision->count) : 0));
            for (uint32_t i = 0; start == 1 && i < decision->count; i++)
                fmpq_set_si(&party->odds[decision->first + i], 1, decision->count);
        }
    }
}

/* Has a player who can gain reply, by himself or in an equilibrium with another. */
static bool let_reply(SequenceForm *form, size_t gainer, size_t other) {
    Party *party = &form->parties[gainer];
    if (other == gainer) {
        VEC_EACH (const InfoSet, decision, party->decisions)
            make_pure(party, decision, best_sequence(party, decision));
        return true;
    }
    Ratio *weights = weigh_leaves(form, gainer, other);
    const bool ok = sequence_form_solve_pair(form, gainer < other ? gainer : other,
                                             gainer < other ? other : gainer, weights);
    ratios_free(weights, form->leaves.count);
    return ok;
}

/* The player who has a move and comes `skipped` such players after this one, going round. */
static size_t next_mover(const SequenceForm *form, size_t player, size_t skipped) {
    while (skipped > 0) {
        player = (player + 1) % form->players;
        skipped -= form->parties[player].sequences > 0;
    }
    return player;
}

bool sequence_form_solve(SequenceForm *form, Ratio *values) {
    size_t movers = 0;
    for (Party *party = form->parties; party < form->parties + form->players; party++) {
        party->odds = ratios_new(3 * ((size_t)party->sequences + 1));
        party->worth = party->odds + party->sequences + 1;
        party->reach = party->worth + party->sequences + 1;
        movers += party->sequences > 0;
    }
    /* One or two players are settled by the first reply. More are a matter of luck. */
    uint64_t random = 0;
    for (int start = 0; start < MOST_STARTS; start++) {
        start_from(form, start, &random);
        for (size_t round = 0; round < ROUNDS_A_START * movers + 1; round++) {
            const size_t gainer = find_gainer(form, values);
            if (gainer == SIZE_MAX) {
                for (size_t player = 0; player < form->players; player++)
                    tidy(&form->parties[player]);
                return true;
            }
            const size_t skipped = movers <= 2 ? movers - 1
                                   : start % 2 ? random_below(&random, movers)
                                               : 0;
            if (!context_go_on(form->context, form->fault) ||
                !let_reply(form, gainer, next_mover(form, gainer, skipped)))
                return false;
        }
    }
    fault_error(form->fault, "no equilibrium of these %zu players was found", movers);
    return fault_help(form->fault,
                      "`countout export` writes the game for Gambit, which has more methods");
}
