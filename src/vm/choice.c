/* Arriving at a choice or a roll. */
#include "vm/execute.h"

#include "language/recipe.h"
#include "language/values.h"

bool vm_player_label(const Machine *vm, Small player, Int *label) {
    const People *people = &vm->state.people;
    int_set_si(label, player);
    if (!program_has_names(vm->program))
        return false;
    Int everybody = 0;
    people_headcount(people, &everybody);
    if (player >= 1 && player <= everybody)
        people_label_of_seat(people, INT(player - 1), label);
    else
        text_of_number(label, label);
    return true;
}

Brief vm_player_name(const Machine *vm, Small player) {
    SCOPED(Int) label = 0;
    const Brief name =
        vm_player_label(vm, player, &label) ? text_bare_brief(&label) : int_brief(&label);
    return name;
}

static bool check_player(Machine *vm, const Int *player) {
    if (!int_is_small(*player))
        return fault_error(&vm->fault, "%s is too large for a player's label",
                           int_brief(player).text);
    const People *people = &vm->state.people;
    SCOPED(Int) index = 0;
    return !vm->program->rule.seats || program_has_names(vm->program) ||
           people_index_of(people, player, &index) || people_refuse_stranger(people, player);
}

bool deal_is_due(Machine *vm, const Instruction *op) {
    State *state = &vm->state;
    const Small player = state->ints[op->b];
    const Setting *found = program_setting(vm->program, SETTING_EVERYONE);
    for (size_t i = vm->program->question.settings.count; i-- > 0;) {
        const Setting *setting = &vm->program->question.settings.items[i];
        if (setting->kind == SETTING_PLAYER && setting_player(setting, state->ints) == player)
            found = setting;
    }
    SCOPED(Int) entry = 0;
    state_dealt(state, vm->program, player, &entry);
    if (!found || !found->symbol->dealt || entry != -1)
        return false;
    const List *given = state->lists[found->symbol->value.at];
    list_clear(&state->lists[op->a]);
    list_clear(&state->lists[op->a + 1]);
    for (size_t i = 0; i < given->count; i++) {
        list_get(given, i, &entry);
        list_push(&state->lists[op->a + (i >= found->symbol->dealt)], &entry);
    }
    return true;
}

/* Drops the options whose weight is 0. */
static bool weigh_options(List **options, List **weights, Fault *fault) {
    if (list_count(*weights) != list_count(*options))
        return fault_error(fault, "there are %zu weights for %zu entries", list_count(*weights),
                           list_count(*options));
    list_own(options, 0);
    list_own(weights, 0);
    size_t kept = 0;
    for (size_t i = 0; i < (*options)->count; i++) {
        if (int_less(&(*weights)->items[i], INT(0)))
            return fault_error(fault, "a weight cannot be %s",
                               int_brief(&(*weights)->items[i]).text);
        if ((*weights)->items[i] == 0)
            continue;
        fmpz_swap(&(*options)->items[kept], &(*options)->items[i]);
        fmpz_swap(&(*weights)->items[kept++], &(*weights)->items[i]);
    }
    if (kept == 0 && (*options)->count > 0)
        return fault_error(fault, "all the weights are 0");
    while ((*options)->count > kept)
        int_clear(&(*options)->items[--(*options)->count]);
    (*weights)->count = kept;
    return true;
}

Event execute_choice(Machine *vm, const Instruction *op) {
    const Site *site = &vm->program->rule.sites.items[op->c];
    const Int *player = site->player == NO_REGISTER ? NULL : &vm->state.ints[site->player];
    List **options = &vm->state.lists[op->b];
    if (site->type == TYPE_INT && !site->is_roll)
        list_make_set(options);
    else if (!site->is_roll && list_count(*options) <= LIMIT_OPTIONS)
        values_make_set(site->type, options);
    if (player && !check_player(vm, player))
        return EVENT_FAULT;
    if (site->weights != NO_REGISTER && list_count(*options) <= LIMIT_OPTIONS &&
        !weigh_options(options, &vm->state.lists[site->weights], &vm->fault))
        return EVENT_FAULT;
    if (list_count(*options) > LIMIT_OPTIONS)
        fault_limit(&vm->fault, NULL, "this has more than %d options", LIMIT_OPTIONS);
    else if (list_count(*options) > 0)
        return EVENT_CHOICE;
    else if (player)
        fault_error(&vm->fault, "player %s has no legal move", vm_player_name(vm, *player).text);
    else if (site->is_roll)
        fault_error(&vm->fault, "there is nothing to roll");
    else
        return EVENT_DEAD_END;
    return EVENT_FAULT;
}
