/* Dropping the dominated moves of a round of two players. Once one is gone, another may be
 * dominated in its turn. */
#include "solve/form/solvers.h"
#include "solve/form/tableau.h"

typedef struct {
    const SequenceForm *form;
    const InfoSet *own, *other;
    const uint32_t *leaves;       /* by the first view's option, and then the second's */
    VEC(uint32_t) moves, replies; /* that are left */
} Side;

static const Ratio *payoff_of(const Side *side, uint32_t move, uint32_t reply) {
    const InfoSet *views = side->form->views.items;
    const uint32_t first = side->own == views ? move : reply,
                   second = side->own == views ? reply : move;
    return &form_payoff(
        side->form,
        side->leaves[(first - views[0].first) * views[1].count + second - views[1].first],
        side->own->player)[PAY_STEER];
}

static void list_left(Side *side, const bool *is_dropped) {
    side->moves.count = side->replies.count = 0;
    EACH_MOVE (move, side->own)
        if (!is_dropped[move])
            VEC_PUSH(side->moves, move);
    EACH_MOVE (move, side->other)
        if (!is_dropped[move])
            VEC_PUSH(side->replies, move);
}

static bool is_ever_best(const Side *side, uint32_t move) {
    VEC_EACH (const uint32_t, reply, side->replies) {
        size_t i = 0;
        while (i < side->moves.count && fmpq_cmp(payoff_of(side, side->moves.items[i], *reply),
                                                 payoff_of(side, move, *reply)) <= 0)
            i++;
        if (i == side->moves.count)
            return true;
    }
    return false;
}

static bool is_weakly_dominated(const Side *side, uint32_t move) {
    VEC_EACH (const uint32_t, other, side->moves) {
        int order = 0;
        for (size_t i = 0; order >= 0 && i < side->replies.count; i++) {
            const int sign = fmpq_cmp(payoff_of(side, *other, side->replies.items[i]),
                                      payoff_of(side, move, side->replies.items[i]));
            order = sign != 0 ? sign : order;
        }
        if (order > 0)
            return true;
    }
    return false;
}

/* It is beaten if the game of what each move gains over it, plus 2, is worth more than 2. */
static bool test_move(const Side *side, uint32_t move, bool *is_beaten) {
    SCOPED(Tableau) tableau;
    SCOPED(Ratios) values = {0}, prices = {0};
    SCOPED(Ratio) total = RATIO_ZERO;
    if (!tableau_open(&tableau, side->moves.count, side->replies.count, 1, side->form->context,
                      side->form->fault))
        return false;
    for (size_t column = 0; column < side->replies.count; column++) {
        tableau_cost(&tableau, column, 0)->num = -1;
        for (size_t row = 0; row < side->moves.count; row++) {
            Ratio *cell = tableau_cell(&tableau, row, column);
            fmpq_sub(cell, payoff_of(side, side->moves.items[row], side->replies.items[column]),
                     payoff_of(side, move, side->replies.items[column]));
            fmpq_add_si(cell, cell, 2);
            tableau_constant(&tableau, row, 0)->num = 1;
        }
    }
    if (!tableau_maximise(&tableau, &values, &prices))
        return false;
    for (size_t column = 0; column < side->replies.count; column++)
        fmpq_add(&total, &total, &values.items[column * tableau.orders]);
    *is_beaten = fmpq_cmp(&total, &(Ratio){1, 2}) < 0;
    return true;
}

/* Both players drop their moves at once, so that those who are alike stay so. */
bool round_drop(const SequenceForm *form, bool weakly, bool *is_dropped) {
    const InfoSet *views = form->views.items;
    FREED uint32_t *leaves = mem_alloc(form->leaves.count, sizeof *leaves);
    for (uint32_t leaf = 0; leaf < form->leaves.count; leaf++)
        leaves[(form_sequence(form, leaf, views[0].player) - views[0].first) * views[1].count +
               form_sequence(form, leaf, views[1].player) - views[1].first] = leaf;
    Side sides[] = {{form, &views[0], &views[1], leaves}, {form, &views[1], &views[0], leaves}};
    bool ok = true;
    for (bool has_dropped = true; ok && has_dropped;) {
        has_dropped = false;
        list_left(&sides[0], is_dropped);
        list_left(&sides[1], is_dropped);
        for (const Side *side = sides; side < sides + 2; side++) {
            VEC_EACH (const uint32_t, move, side->moves) {
                is_dropped[*move] = weakly && is_weakly_dominated(side, *move);
                ok = ok && (weakly || is_ever_best(side, *move) ||
                            test_move(side, *move, &is_dropped[*move]));
                has_dropped |= is_dropped[*move];
            }
        }
    }
    for (Side *side = sides; side < sides + 2; side++) {
        VEC_FREE(side->moves);
        VEC_FREE(side->replies);
    }
    return ok;
}
