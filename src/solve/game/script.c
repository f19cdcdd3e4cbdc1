/* Moves that are given and not chosen: by a Lua script, by chance, or by a slip. */
#include "solve/game/strategy.h"

void odds_add_slips(Ratios *odds, const Ratio *slip) {
    SCOPED(Ratio) steady = RATIO_ZERO, least = RATIO_ZERO;
    fmpq_sub(&steady, &(Ratio){1, 1}, slip);
    fmpq_div_fmpz(&least, slip, INT((Small)odds->count));
    for (size_t i = 0; slip->num != 0 && i < odds->count; i++) {
        fmpq_mul(&odds->items[i], &odds->items[i], &steady);
        fmpq_add(&odds->items[i], &odds->items[i], &least);
    }
}

static void make_chances(Ratios *weights) {
    SCOPED(Ratio) total = RATIO_ZERO;
    VEC_EACH (const Ratio, weight, *weights)
        fmpq_add(&total, &total, weight);
    VEC_EACH (Ratio, weight, *weights)
        fmpq_div(weight, weight, &total);
}

bool view_play(const StrategyView *view, size_t *index, Ratios *odds) {
    Machine *vm = view->walker->vm;
    const List *options = walker_options(view->walker);
    *index = 0;
    if (role_has_script(view->role) &&
        !vm->guest->strategies->play(vm->guest, view, options, index, odds)) {
        vm->fault.caller = view->site->span;
        return false;
    }
    if (odds->count == 0 && view->role->slip.num != 0) {
        *odds = ratios_of_zeros(list_count(options));
        odds->items[*index].num = 1;
    }
    if (odds->count > 0) {
        make_chances(odds);
        odds_add_slips(odds, &view->role->slip);
    }
    return true;
}
