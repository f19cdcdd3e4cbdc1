/* An equilibrium of two players: by a linear program if what one gains the other loses, and
 * otherwise by Lemke's algorithm. The unknowns are their plans, which give each move the chance
 * that its player makes it and all his moves before it.
 *
 * A player's d-th move must have at least ε^d in his plan, and the unknown is what it has above
 * that. As Miltersen and Sørensen (2010) show, both then play well off the path too, and use no
 * weakly dominated move. At the order after all those, each move costs its demerits. */
#include "solve/form/solvers.h"
#include "solve/form/tableau.h"
#include "value/rough.h"

typedef struct {
    const SequenceForm *form;
    const Symmetry *symmetry;
    uint32_t *depths; /* by move */
    size_t deepest;
    /* A place is a class of moves, or after all those, a class of views. By place: its row and its
     * column, if it has them. */
    uint32_t *rows, *columns;
    Tableau tableau;
} Pair;

static Pair pair_new(const SequenceForm *form, const Symmetry *symmetry) {
    Pair pair = {form, symmetry, mem_alloc(form->view_of.count, sizeof(uint32_t)),
                 .rows = mem_alloc(2 * symmetry->classes, sizeof(uint32_t)),
                 mem_alloc(2 * symmetry->classes, sizeof(uint32_t))};
    VEC_EACH (const InfoSet, view, form->views) {
        EACH_MOVE (move, view)
            pair.depths[move] = pair.depths[view->parent] + 1;
        pair.deepest =
            pair.depths[view->first] > pair.deepest ? pair.depths[view->first] : pair.deepest;
    }
    return pair;
}

static void Pair_release(Pair *pair) {
    mem_free(pair->depths);
    mem_free(pair->rows);
    mem_free(pair->columns);
    Tableau_release(&pair->tableau);
}

static size_t place_of(const Pair *pair, const InfoSet *view) {
    return pair->symmetry->classes + symmetry_of_view(pair->symmetry, view);
}

/* Numbers the places of one player's moves and another's views, and returns how many there are.
 * NO_INDEX stands for both players. */
static uint32_t number_places(const Pair *pair, uint32_t mover, uint32_t viewer,
                              uint32_t *numbers) {
    VEC_EACH (const InfoSet, view, pair->form->views) {
        EACH_MOVE (move, view)
            numbers[pair->symmetry->class_of[move]] |= view->player == mover || mover == NO_INDEX;
        numbers[place_of(pair, view)] |= view->player == viewer || viewer == NO_INDEX;
    }
    uint32_t count = 0;
    for (size_t place = 0; place < 2 * pair->symmetry->classes; place++)
        numbers[place] = numbers[place] ? count++ : NO_INDEX;
    return count;
}

/* These two are NO_INDEX for a root, whose plan is 1. */
static uint32_t row_of(const Pair *pair, uint32_t move) {
    return pair->rows[pair->symmetry->class_of[move]];
}

static uint32_t column_of(const Pair *pair, uint32_t move) {
    return pair->columns[pair->symmetry->class_of[move]];
}

static void add(Ratio *cell, Small amount) {
    fmpq_add_si(cell, cell, amount);
}

/* Adds a multiple of a move's plan to what a row's slack is. */
static void add_plan(const Pair *pair, size_t row, uint32_t move, const Ratio *times) {
    Ratio *constant = tableau_constant(&pair->tableau, row, pair->depths[move]);
    fmpq_add(constant, constant, times);
    if (column_of(pair, move) == NO_INDEX)
        return;
    Ratio *cell = tableau_cell(&pair->tableau, row, column_of(pair, move));
    fmpq_sub(cell, cell, times);
}

/* With a sign of 1, the row says that the moves of a view share no more than the one before has. */
static void add_sharing(const Pair *pair, size_t row, const InfoSet *view, Small sign) {
    add_plan(pair, row, view->parent, &(Ratio){sign, 1});
    EACH_MOVE (move, view)
        add_plan(pair, row, move, &(Ratio){-sign, 1});
}

/* The row of a move says how much more it costs than the best of its view. This adds the variable
 * that is the cost of that best. */
static void add_view_cost(const Pair *pair, size_t column, const InfoSet *view, Small sign) {
    if (row_of(pair, view->parent) != NO_INDEX)
        add(tableau_cell(&pair->tableau, row_of(pair, view->parent), column), -sign);
    EACH_MOVE (move, view)
        add(tableau_cell(&pair->tableau, row_of(pair, move), column), sign);
}

static void add_demerits(const Pair *pair, const InfoSet *view) {
    EACH_MOVE (move, view)
        add(tableau_constant(&pair->tableau, row_of(pair, move), pair->deepest + 1),
            (Small)pair->symmetry->demerits[move]);
}

/* What a leaf costs a player, times its chance. It is above 0, so no part of a plan is wasted. */
static void cost_at(const SequenceForm *form, size_t leaf, size_t player, Ratio *cost) {
    fmpq_sub(cost, &(Ratio){2, 1}, &form_payoff(form, leaf, player)[PAY_STEER]);
    fmpq_mul(cost, cost, &form->leaves.items[leaf].chance);
}

/* The first term of a move's plan, and its order. */
static size_t lead_of(const Pair *pair, uint32_t move, const Ratio *above, Ratio *lead) {
    size_t order = 0;
    while (order < pair->depths[move] && above[order].num == 0)
        order++;
    fmpq_add_si(lead, &above[order], order == pair->depths[move]);
    return order;
}

/* The odds at a view are the limit of its plans as ε shrinks. */
static void follow_plans(const Pair *pair, const InfoSet *view, const Ratios *plans,
                         const uint32_t *numbers, Profile *profile) {
    FREED size_t *orders = mem_alloc(view->count, sizeof *orders);
    Ratio *odds = profile->odds.items;
    size_t lowest = SIZE_MAX;
    SCOPED(Ratio) total = RATIO_ZERO;
    EACH_MOVE (move, view) {
        const size_t number = numbers[pair->symmetry->class_of[move]],
                     order = orders[move - view->first] = lead_of(
                         pair, move, &plans->items[number * pair->tableau.orders], &odds[move]);
        if (order < lowest)
            fmpq_zero(&total);
        lowest = order < lowest ? order : lowest;
        if (order == lowest)
            fmpq_add(&total, &total, &odds[move]);
    }
    EACH_MOVE (move, view) {
        const size_t rarer = orders[move - view->first] - lowest;
        fmpq_div(&odds[move], &odds[move], &total);
        profile->slips[move] = ratio_log(&odds[move]) + RARE_SLIP * (double)rarer;
        if (rarer > 0)
            fmpq_zero(&odds[move]);
    }
}

bool pair_is_opposed(const SequenceForm *form, const uint32_t players[2]) {
    SCOPED(Ratio) sum = RATIO_ZERO;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        fmpq_add(&sum, &form_payoff(form, leaf, players[0])[PAY_STEER],
                 &form_payoff(form, leaf, players[1])[PAY_STEER]);
        if (!fmpq_is_one(&sum))
            return false;
    }
    return true;
}

/* The objective is what the second player's least plan and his best replies cost him. */
static void fill_program(const Pair *pair, uint32_t first, uint32_t second) {
    const SequenceForm *form = pair->form;
    const Tableau *tableau = &pair->tableau;
    SCOPED(Ratio) cost = RATIO_ZERO;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const uint32_t own = form_sequence(form, leaf, first),
                       reply = form_sequence(form, leaf, second);
        cost_at(form, leaf, second, &cost);
        if (row_of(pair, reply) != NO_INDEX)
            add_plan(pair, row_of(pair, reply), own, &cost);
        add_plan(pair, tableau->rows + pair->depths[reply], own, &cost);
    }
    VEC_EACH (const InfoSet, view, form->views) {
        if (view->player == first) {
            add_sharing(pair, pair->rows[place_of(pair, view)], view, 1);
            EACH_MOVE (move, view)
                add(tableau_cost(tableau, column_of(pair, move), pair->deepest + 1),
                    (Small)pair->symmetry->demerits[move]);
            continue;
        }
        const size_t column = pair->columns[place_of(pair, view)];
        add_view_cost(pair, column, view, 1);
        add_demerits(pair, view);
        add(tableau_cost(tableau, column, pair->depths[view->parent]), -1);
        add(tableau_cost(tableau, column, pair->depths[view->first]), (Small)view->count);
    }
}

/* The second player's plan is the prices of his rows, unless he is just like the first. */
bool pair_solve_opposed(const SequenceForm *form, const Symmetry *symmetry,
                        const uint32_t players[2], Profile *profile) {
    const uint32_t *class_of = symmetry->class_of;
    const bool swaps = class_of[players[1]] < class_of[players[0]],
               are_alike = class_of[players[1]] == class_of[players[0]];
    const uint32_t first = players[swaps], second = players[!swaps];
    SCOPED(Pair) pair = pair_new(form, symmetry);
    SCOPED(Ratios) plans = {0}, prices = {0};
    if (!tableau_open(&pair.tableau, number_places(&pair, second, first, pair.rows),
                      number_places(&pair, first, second, pair.columns), pair.deepest + 2,
                      form->context, form->fault))
        return false;
    fill_program(&pair, first, second);
    if (!tableau_maximise(&pair.tableau, &plans, &prices))
        return false;
    VEC_EACH (const InfoSet, view, form->views) {
        const bool is_primal = view->player == first || are_alike;
        follow_plans(&pair, view, is_primal ? &plans : &prices,
                     is_primal ? pair.columns : pair.rows, profile);
    }
    return true;
}

/* Each place has a row and the column of the same number. A view has a second of each, of the
 * opposite sign, so that its sharing is an equation and its cost may be negative. */
bool pair_solve_general(const SequenceForm *form, const Symmetry *symmetry,
                        const uint32_t players[2], Profile *profile) {
    SCOPED(Pair) pair = pair_new(form, symmetry);
    const uint32_t places = number_places(&pair, NO_INDEX, NO_INDEX, pair.rows),
                   views = number_places(&pair, (uint32_t)form->players, NO_INDEX, pair.columns);
    memcpy(pair.columns, pair.rows, 2 * symmetry->classes * sizeof *pair.rows);
    if (!tableau_open(&pair.tableau, places + views, places + views + 1, pair.deepest + 2,
                      form->context, form->fault))
        return false;
    SCOPED(Ratio) cost = RATIO_ZERO;
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        for (int side = 0; side < 2; side++) {
            const uint32_t row = row_of(&pair, form_sequence(form, leaf, players[side]));
            cost_at(form, leaf, players[side], &cost);
            if (row != NO_INDEX)
                add_plan(&pair, row, form_sequence(form, leaf, players[!side]), &cost);
        }
    }
    VEC_EACH (const InfoSet, view, form->views) {
        const size_t place = pair.rows[place_of(&pair, view)];
        add_demerits(&pair, view);
        add_view_cost(&pair, place, view, 1);
        add_sharing(&pair, place, view, -1);
        add_view_cost(&pair, place + views, view, -1);
        add_sharing(&pair, place + views, view, 1);
    }
    if (!tableau_complement(&pair.tableau))
        return false;
    SCOPED(Ratios) plans = tableau_read(&pair.tableau);
    VEC_EACH (const InfoSet, view, form->views)
        follow_plans(&pair, view, &plans, pair.columns, profile);
    return true;
}
