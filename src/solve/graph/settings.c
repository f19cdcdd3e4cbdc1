/* Reading the settings. */
#include "solve/graph/settings.h"
#include "language/recipe.h"

#include <inttypes.h>

enum { USUAL_SAMPLES = 10000, MOST_SAMPLES = 500000000 };

static int find_role(const Settings *settings, const Int *word) {
    for (size_t i = 0; i < settings->roles.count; i++)
        if (int_equal(&settings->roles.items[i].word, word))
            return (int)i;
    return OWN_PREFERENCE;
}

static bool add_role(Settings *settings, const Setting *setting, const Int *word, Machine *vm) {
    if (*word == WORD_DEFAULT || find_role(settings, word) != OWN_PREFERENCE)
        return true;
    VEC_PUSH(settings->roles, (Role){0});
    if (role_read(&VEC_LAST(settings->roles), word, vm))
        return true;
    *(vm->fault.span.source ? &vm->fault.caller : &vm->fault.span) = setting->span;
    return false;
}

static bool read_strategies(Settings *settings, const Setting *setting, Machine *vm) {
    const Symbol *symbol = setting->symbol;
    SCOPED(Int) word = 0;
    for (size_t i = 0; i < symbol->dealt; i++) {
        list_get(vm->state.lists[symbol->value.at], i, &word);
        if (!add_role(settings, setting, &word, vm))
            return false;
    }
    if (symbol->dealt)
        return true;
    const Int *given = &vm->state.ints[symbol->value.at];
    int_set(&word, given);
    if (recipe_kind(given) == RECIPE_SEATED)
        packed_get(given, 1, &word);
    if (!add_role(settings, setting, &word, vm))
        return false;
    if (setting->kind == SETTING_EVERYONE)
        settings->everyone = find_role(settings, &word);
    else
        VEC_PUSH(settings->cast,
                 (Casting){setting_player(setting, vm->state.ints), find_role(settings, &word)});
    return true;
}

static void read_word(Settings *settings, const Setting *setting, Word word) {
    if (setting->kind == SETTING_TIES)
        settings->ties = word;
    else if (setting->kind == SETTING_SEES)
        settings->sees_all = word == WORD_ALL;
    else if (setting->kind == SETTING_PRECISION)
        settings->rough = word == WORD_FLOAT;
    else if (word == WORD_SAMPLE)
        settings->samples = USUAL_SAMPLES;
    else
        settings->method = word;
}

static bool read_equilibrium(Settings *settings, const Setting *setting, Machine *vm) {
    const Int *given = &vm->state.ints[setting->symbol->value.at];
    settings->equilibrium = (size_t)*given - 1;
    settings->lists_all = *given != 1;
    return int_counts_to(given, INT(COEFF_MAX)) ||
           fault_set(&vm->fault, STATUS_ERROR, setting->span,
                     "there is no equilibrium %s: the first is 1", int_brief(given).text);
}

bool settings_use_lua(const Settings *settings) {
    bool any = false;
    VEC_EACH (const Role, role, settings->roles)
        any |= role_has_script(role);
    return any;
}

bool settings_have_levels(const Settings *settings) {
    bool any = false;
    VEC_EACH (const Role, role, settings->roles)
        any |= role->level > 0;
    return any;
}

bool settings_find_dealt(const Settings *settings, const Machine *vm, Small player, int *strategy) {
    SCOPED(Int) word = 0;
    state_dealt(&vm->state, vm->program, player, &word);
    *strategy = find_role(settings, &word);
    return word != -1 && !settings->ignores_deals;
}

/* The seed modulo 2^64 - 1, which is the same on every machine. */
static uint64_t seed_of(const Int *given) {
    SCOPED(Int) modulus = 0, rest = 0;
    fmpz_setbit(&modulus, 64);
    int_sub(&modulus, &modulus, INT(1));
    int_mod(&rest, given, &modulus);
    uint64_t seed = 0;
    for (ulong bit = 0; bit < 64; bit++)
        seed |= (uint64_t)fmpz_tstbit(&rest, bit) << bit;
    return seed;
}

static bool read_samples(Settings *settings, Machine *vm) {
    const Setting *setting = program_setting(vm->program, SETTING_SAMPLES);
    if (!setting || settings->samples == 0)
        return true;
    const Int *given = &vm->state.ints[setting->symbol->value.at];
    settings->samples = (uint64_t)*given;
    return (int_counts_to(given, INT(MOST_SAMPLES)) && *given > 1) ||
           fault_set(&vm->fault, STATUS_WRONG, setting->span, "`samples` must be from 2 to %d",
                     MOST_SAMPLES);
}

bool settings_read(Settings *settings, Machine *vm) {
    settings_free(settings);
    *settings = (Settings){
        .ties = WORD_SMALLEST, .method = WORD_DEFAULT, .everyone = OWN_PREFERENCE, .seed = 1};
    VEC_EACH (const Setting, setting, vm->program->question.settings) {
        if (setting->kind == SETTING_AFTER) {
            settings->after = vm->state.lists[setting->symbol->value.at];
            settings->after_span = setting->span;
        } else if (setting->kind == SETTING_SEED) {
            settings->seed = seed_of(&vm->state.ints[setting->symbol->value.at]);
        } else if (setting->kind == SETTING_EVERYONE || setting->kind == SETTING_PLAYER) {
            if (!read_strategies(settings, setting, vm))
                return false;
        } else if (setting->kind == SETTING_EQUILIBRIUM) {
            if (!read_equilibrium(settings, setting, vm))
                return false;
        } else if (setting->kind != SETTING_SAMPLES) {
            read_word(settings, setting, (Word)vm->state.ints[setting->symbol->value.at]);
        }
        if (settings->method == WORD_census &&
            (vm->program->rule.rolls || vm->program->rule.dealt != NO_REGISTER)) {
            fault_set(&vm->fault, STATUS_WRONG, setting->span,
                      "a census counts plays, and cannot weigh a %s",
                      vm->program->rule.rolls ? "`roll`" : "deal");
            return fault_help(&vm->fault, "use `method = rational`");
        }
    }
    return read_samples(settings, vm);
}

bool settings_check_players(Machine *vm) {
    const People *people = &vm->state.people;
    Int everybody = 0, rank = 0;
    people_headcount(people, &everybody);
    bool ok = true;
    VEC_EACH (const Setting, setting, vm->program->question.settings) {
        const Small player =
            setting->kind == SETTING_PLAYER ? setting_player(setting, vm->state.ints) : 0;
        if (ok && setting->kind == SETTING_PLAYER && setting->asked && everybody != 0 &&
            !(program_has_names(vm->program) ? int_counts_to(&player, &everybody)
                                             : people_index_of(people, &player, &rank)))
            ok = fault_set(&vm->fault, STATUS_ERROR, setting->span,
                           "there is no player %" PRI_SMALL, player);
    }
    int_clear(&rank);
    return ok;
}

void settings_free(Settings *settings) {
    VEC_EACH (Role, role, settings->roles)
        Role_release(role);
    VEC_FREE(settings->roles);
    VEC_FREE(settings->cast);
}
