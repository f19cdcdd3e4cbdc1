/* Following every play, depth first. */
#include "solve/chance/short_plays.h"

/* States can first meet at the third roll. With so few options there, merging saves little. */
enum { MOST_ROLLS = 3, MOST_LAST_OPTIONS = 4 };

typedef struct {
    Walker walker;
    Bookmark bookmarks[MOST_ROLLS];
    Distribution *found;
    size_t steps;
} Plays;

HOT Number weight_of(Field field, const List *weights, size_t index) {
    return number_of(field, &(Ratio){weights ? weights->items[index] : 1, 1});
}

/* The play so far has the chance `share` times `weight`. */
static PlaysOutcome follow(Plays *plays, size_t rolls, const Number *share, const Number *weight) {
    Walker *walker = &plays->walker;
    Machine *vm = walker->vm;
    const Field field = plays->found->field;
    if (walker->event == EVENT_END) {
        number_add_product(field, distribution_add(plays->found, vm_outcome(vm)), share, weight);
        return PLAYS_FOLLOWED;
    }
    const size_t count = list_count(walker_options(walker));
    if (rolls == MOST_ROLLS || (rolls == MOST_ROLLS - 1 && count > MOST_LAST_OPTIONS))
        return PLAYS_TOO_LONG;
    Bookmark *bookmark = &plays->bookmarks[rolls];
    walker_mark(walker, bookmark);
    const Register weighed = walker_site(walker)->weights;
    const List *weights = weighed == NO_REGISTER ? NULL : bookmark->state.lists[weighed];
    Number total = number_zero(field), unit = number_zero(field);
    for (size_t i = 0; i < count; i++) {
        const Number each = weight_of(field, weights, i);
        number_add(field, &total, &each);
    }
    number_add_product(field, &unit, share, weight);
    number_divide(field, &unit, &total);
    PlaysOutcome outcome = PLAYS_FOLLOWED;
    for (size_t i = 0; outcome == PLAYS_FOLLOWED && i < count; i++, plays->steps++) {
        const Number each = weight_of(field, weights, i);
        if (i > 0)
            walker_return(walker, bookmark);
        outcome = (rolls == MOST_ROLLS - 1 || context_go_on(vm->context, &vm->fault)) &&
                          walker_take(walker, i)
                      ? follow(plays, rolls + 1, &unit, &each)
                      : PLAYS_FAILED;
    }
    number_clear(field, &total);
    number_clear(field, &unit);
    return outcome;
}

PlaysOutcome short_plays_follow(Machine *vm, const FunctionCode *function, Distribution *found,
                                size_t *steps) {
    Plays plays = {{vm_clone(vm, false)}, .found = found};
    for (size_t i = 0; i < MOST_ROLLS; i++)
        bookmark_init(&plays.bookmarks[i], plays.walker.vm);
    const Number one = number_of(found->field, &(Ratio){1, 1});
    const PlaysOutcome outcome =
        walker_start_call(&plays.walker, function) ? follow(&plays, 0, &one, &one) : PLAYS_FAILED;
    if (outcome == PLAYS_FAILED)
        vm->fault = plays.walker.vm->fault;
    for (size_t i = 0; i < MOST_ROLLS; i++)
        state_free(&plays.bookmarks[i].state, vm->program);
    vm_free(plays.walker.vm);
    *steps = plays.steps;
    return outcome;
}
