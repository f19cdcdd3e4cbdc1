/* An equilibrium of two players: by a linear program if their payoffs have a constant sum, and
 * otherwise by Lemke's algorithm. The unknowns are their plans, x and y, which give each sequence
 * the chance that its player makes all its moves. */
#include "solve/equilibrium/sequence_form.h"
#include "solve/equilibrium/tableau.h"

typedef struct {
    SequenceForm *form;
    size_t player[2];
    size_t sequences[2], constraints[2]; /* each counts the empty sequence */
    const Ratio *weights;
    Tableau tableau;
    Ratio *plans[2];
} Pair;

static const Party *party_of(const Pair *pair, int side) {
    return &pair->form->parties[pair->player[side]];
}

static bool has_constant_sum(const Pair *pair) {
    const SequenceForm *form = pair->form;
    SCOPED(Ratio) first = RATIO_ZERO, sum = RATIO_ZERO;
    bool is_constant = true;
    for (size_t leaf = 0; is_constant && leaf < form->leaves.count; leaf++) {
        fmpq_add(leaf ? &sum : &first, payoff_at(form, leaf, pair->player[0]),
                 payoff_at(form, leaf, pair->player[1]));
        is_constant = leaf == 0 || fmpq_equal(&sum, &first);
    }
    return is_constant;
}

/* Takes one side's payoffs from the cells, with the sequences of `by_row` down from `row` and the
 * other's along from `column`. They are shifted so that none is below 0, or with `sink` all are. */
static void subtract_payoffs(Pair *pair, int side, int by_row, size_t row, size_t column,
                             bool sink) {
    const SequenceForm *form = pair->form;
    SCOPED(Ratio) origin = RATIO_ZERO, shifted = RATIO_ZERO;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const Ratio *payoff = payoff_at(form, leaf, pair->player[side]);
        if (leaf == 0 || (fmpq_cmp(payoff, &origin) > 0) == sink)
            fmpq_set(&origin, payoff);
    }
    fmpq_add_si(&origin, &origin, sink);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        fmpq_sub(&shifted, payoff_at(form, leaf, pair->player[side]), &origin);
        if (sink)
            fmpq_neg(&shifted, &shifted);
        fmpq_submul(tableau_cell(&pair->tableau,
                                 row + sequence_at(form, leaf, pair->player[by_row]),
                                 column + sequence_at(form, leaf, pair->player[!by_row])),
                    &shifted, &pair->weights[leaf]);
    }
}

static void put(Pair *pair, size_t constraint, size_t sequence, bool transposed, size_t row,
                size_t column, Small value) {
    tableau_cell(&pair->tableau, row + (transposed ? sequence : constraint),
                 column + (transposed ? constraint : sequence))
        ->num = value;
}

/* The matrix that says that a plan is one: the empty sequence has chance 1, and the options of each
 * decision share the chance of the sequence that leads to it. */
static void put_constraints(Pair *pair, int side, bool transposed, size_t row, size_t column,
                            Small sign) {
    size_t constraint = 0;
    put(pair, constraint++, 0, transposed, row, column, sign);
    VEC_EACH (const InfoSet, decision, party_of(pair, side)->decisions) {
        put(pair, constraint, decision->parent, transposed, row, column, -sign);
        for (uint32_t i = 0; i < decision->count; i++)
            put(pair, constraint, decision->first + i, transposed, row, column, sign);
        constraint++;
    }
    if (!transposed)
        tableau_constant(&pair->tableau, row)->num = sign;
}

/* The first player makes q0 as large as he can, where q is what he is sure of at each of the
 * other's decisions. With no payoff below 0, more of a sequence never hurts, so the constraints may
 * be inequalities and the origin is feasible. The other's plan is the prices of the rows. */
static bool solve_opposed(Pair *pair) {
    const size_t x = 0, q = pair->sequences[0], limits = pair->sequences[1];
    Tableau *tableau = &pair->tableau;
    if (!tableau_open(tableau, limits + pair->constraints[0], q + pair->constraints[1],
                      pair->form->context, pair->form->fault))
        return false;
    subtract_payoffs(pair, 0, 1, 0, x, false);
    put_constraints(pair, 1, true, 0, q, 1);
    put_constraints(pair, 0, false, limits, x, 1);
    tableau_cell(tableau, tableau->rows, q)->num = -1;
    if (!tableau_maximise(tableau))
        return false;
    tableau_read(tableau, x, pair->sequences[0], pair->plans[0]);
    for (size_t i = 0; i < limits; i++)
        fmpq_set(&pair->plans[1][i], tableau_price(tableau, i));
    return true;
}

/* The variables are x, y, and then for each player his values at his decisions, as the differences
 * of two. Each has the row of the same number as its complement. */
static bool solve_general(Pair *pair) {
    const size_t plan[] = {0, pair->sequences[0]}, plans = pair->sequences[0] + pair->sequences[1];
    const size_t value[] = {plans, plans + 2 * pair->constraints[0]},
                 size = value[1] + 2 * pair->constraints[1];
    Tableau *tableau = &pair->tableau;
    if (!tableau_open(tableau, size, size + 1, pair->form->context, pair->form->fault))
        return false;
    for (int side = 0; side < 2; side++) {
        subtract_payoffs(pair, side, side, plan[side], plan[!side], true);
        for (Small sign = 1, at = 0; sign >= -1; sign -= 2, at += (Small)pair->constraints[side]) {
            put_constraints(pair, side, true, plan[side], value[side] + (size_t)at, -sign);
            put_constraints(pair, side, false, value[side] + (size_t)at, plan[side], sign);
        }
    }
    if (!tableau_complement(tableau))
        return false;
    for (int side = 0; side < 2; side++)
        tableau_read(tableau, plan[side], pair->sequences[side], pair->plans[side]);
    return true;
}

/* Where the plan gives a decision no weight at all, any option will do. */
static void follow_plan(Party *party, const Ratio *plan) {
    SCOPED(Ratio) total = RATIO_ZERO;
    VEC_EACH (const InfoSet, decision, party->decisions) {
        fmpq_zero(&total);
        for (uint32_t i = decision->first; i < decision->first + decision->count; i++)
            fmpq_add(&total, &total, &plan[i]);
        for (uint32_t i = decision->first; i < decision->first + decision->count; i++) {
            fmpq_set_si(&party->odds[i], i == decision->first, 1);
            if (total.num != 0)
                fmpq_div(&party->odds[i], &plan[i], &total);
        }
    }
}

bool sequence_form_solve_pair(SequenceForm *form, size_t a, size_t b, const Ratio *weights) {
    Pair pair = {form, {a, b}, .weights = weights};
    for (int side = 0; side < 2; side++) {
        pair.sequences[side] = party_of(&pair, side)->sequences + 1;
        pair.constraints[side] = party_of(&pair, side)->decisions.count + 1;
        pair.plans[side] = ratios_new(pair.sequences[side]);
    }
    const bool ok = has_constant_sum(&pair) ? solve_opposed(&pair) : solve_general(&pair);
    for (int side = 0; side < 2; side++) {
        if (ok)
            follow_plan(&form->parties[pair.player[side]], pair.plans[side]);
        ratios_free(pair.plans[side], pair.sequences[side]);
    }
    tableau_free(&pair.tableau);
    return ok;
}
