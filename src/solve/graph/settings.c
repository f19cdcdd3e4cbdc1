/* Reading the settings. */
#include "solve/graph/settings.h"

#include <inttypes.h>

enum { USUAL_SAMPLES = 10000, MOST_SAMPLES = 500000000 };

static void read_word(Settings *settings, const Setting *setting, Word word) {
    const int strategy = strategy_of_word((Small)word);
    if (setting->kind == SETTING_EVERYONE)
        settings->everyone = strategy;
    else if (setting->kind == SETTING_PLAYER)
        VEC_PUSH(settings->cast, (Casting){setting->player, strategy});
    else if (setting->kind == SETTING_TIES)
        settings->ties = word;
    else if (setting->kind == SETTING_SEES)
        settings->sees_all = word == WORD_ALL;
    else if (setting->kind == SETTING_PRECISION)
        settings->rough = word == WORD_FLOAT;
    else if (setting->kind == SETTING_METHOD && word == WORD_SAMPLE)
        settings->samples = USUAL_SAMPLES;
    else if (setting->kind == SETTING_METHOD)
        settings->method = word;
}

bool settings_use_lua(const Settings *settings, const Program *program) {
    return settings->everyone != OWN_PREFERENCE || settings->cast.count > 0 ||
           program->rule.dealt != NO_REGISTER;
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
    *settings =
        (Settings){.ties = WORD_SMALLEST,
                   .method = vm->program->rule.simultaneous ? WORD_equilibrium : WORD_rational,
                   .everyone = OWN_PREFERENCE,
                   .seed = 1};
    VEC_EACH (const Setting, setting, vm->program->question.settings) {
        if (setting->kind == SETTING_AFTER) {
            settings->after = vm->state.lists[setting->symbol->value.at];
            settings->after_span = setting->span;
        } else if (setting->kind == SETTING_SEED) {
            settings->seed = seed_of(&vm->state.ints[setting->symbol->value.at]);
        } else if (setting->kind != SETTING_SAMPLES && !setting->symbol->dealt) {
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
        if (ok && setting->kind == SETTING_PLAYER && setting->asked && everybody != 0 &&
            !(program_has_names(vm->program)
                  ? int_counts_to(INT(setting->player), &everybody)
                  : people_index_of(people, INT(setting->player), &rank)))
            ok = fault_set(&vm->fault, STATUS_ERROR, setting->span,
                           "there is no player %" PRI_SMALL, setting->player);
    }
    int_clear(&rank);
    return ok;
}

void settings_free(Settings *settings) {
    VEC_FREE(settings->cast);
}
