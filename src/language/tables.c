/* The tables of statements, built-ins and settings. */
#include <strings.h>

#include "language/builtins.h"
#include "language/settings.h"
#include "language/statements.h"

/* clang-format off */
#define SHAPES_OF(T, noun, plural)                                                                 \
    [T] = {ONE_VALUE, T, T, noun, noun},                                                           \
    [ROW_OF(T)] = {A_ROW, ROW_OF(T), T, "a list", "a list of " plural},                            \
    [LIST_OF(T)] = {A_LIST, T, T, "a list", "a list of " plural},                                  \
    [TABLE_OF(T)] = {A_TABLE, ROW_OF(T), T, "a table", "a table of " plural},
/* clang-format on */
#define TYPE_ROWS(name, ...) SHAPES_OF(TYPE_##name, __VA_ARGS__)

const TypeInfo type_table[TYPE_SHAPES * ENTRY_TYPES] = {SINGLE_TYPES(TYPE_ROWS)};

#define STATEMENT_ROW(name, ...) [STATEMENT_##name] = {__VA_ARGS__},
#define DOES(...) \
    { __VA_ARGS__ }
#define ACTION_ROW(name, steps, ...) [STATEMENT_##name] = {__VA_ARGS__, .primitives = steps},

const StatementInfo *statement_info(Statement statement) {
    static const StatementInfo table[STATEMENTS_END] = {
        [STATEMENT_NONE] = {NO_EFFECTS}, STRUCTURES(STATEMENT_ROW) ACTIONS(ACTION_ROW)};
    return &table[statement];
}

#define FUNCTION_ROW(name, ...) {BUILTIN_##name, FORM_FUNCTION, #name, __VA_ARGS__},
#define FOLD_ROW(name, ...) {BUILTIN_##name, FORM_FOLD, #name, __VA_ARGS__},
#define INSTRUCTION_ROW(name, whole, entry, ...) \
    {BUILTIN_##name, FORM_INSTRUCTION, #name, __VA_ARGS__},
#define MEASURE_ROW(name, ...) {BUILTIN_##name, FORM_MEASURE, #name, __VA_ARGS__},
#define PLAIN_NAME_ROW(name, ...) {BUILTIN_##name, FORM_PLAIN_NAME, #name, __VA_ARGS__},

static const Builtin builtins[BUILTINS_END] = {FUNCTIONS(FUNCTION_ROW) FOLDS(FOLD_ROW) INSTRUCTIONS(
    INSTRUCTION_ROW) MEASURES(MEASURE_ROW) PLAIN_NAMES(PLAIN_NAME_ROW)};

const Builtin *builtin_info(BuiltinId id) {
    return &builtins[id];
}

const Builtin *builtin_named(const char *name) {
    for (const Builtin *builtin = builtins; builtin < builtins + BUILTINS_END; builtin++) {
        const bool any_case = builtin->id == BUILTIN_true || builtin->id == BUILTIN_false;
        if ((any_case ? strcasecmp : strcmp)(builtin->name, name) == 0)
            return builtin;
    }
    return NULL;
}

const SettingInfo *setting_info(SettingKind kind) {
    static const SettingInfo table[SETTINGS_END] = {
        [SETTING_EVERYONE] = {"everyone", "everyone = S", "seats a strategy in every seat",
                              TYPE_WORD, KIND_GAME},
        [SETTING_TIES] = {"ties", "ties = smallest, largest, random",
                          "which of several best moves is made", TYPE_WORD, KIND_GAME,
                          WORD_SMALLEST, WORD_RANDOM},
        [SETTING_SEES] = {"sees", "sees = stated, all", "whether `seeing` holds", TYPE_WORD,
                          KIND_GAME, WORD_STATED, WORD_ALL},
        [SETTING_METHOD] =
            {"method", "method = rational, census, equilibrium, team, sample",
             "whether to reason backward, count plays, mix moves, plan together, or sample plays",
             TYPE_WORD, KIND_CHANCE, WORD_rational, WORD_SAMPLE},
        [SETTING_SAMPLES] = {"samples", "samples = N", "how many plays `method = sample` makes",
                             TYPE_INT, KIND_CHANCE},
        [SETTING_EQUILIBRIUM] = {"equilibrium", "equilibrium = I",
                                 "which of the `equilibria` is played", TYPE_INT, KIND_GAME},
        [SETTING_PRECISION] = {"precision", "precision = exact, float",
                               "whether chances are fractions, or quicker decimals", TYPE_WORD,
                               KIND_PLAIN, WORD_EXACT, WORD_FLOAT},
        [SETTING_AFTER] = {"after", "after = L", "forces the first moves", TYPE_LIST, KIND_PUZZLE},
        [SETTING_SEED] = {"seed", "seed = N", "picks the play that is shown where there is chance",
                          TYPE_INT, KIND_CHANCE},
        [SETTING_PLAYER] = {"player1", "player1 = S, player[P] = S", "seats a strategy in one seat",
                            TYPE_WORD, KIND_GAME},
    };
    return &table[kind];
}

#define METHOD_NAME(name) [WORD_##name] = #name,

const char *word_name(const Library *library, size_t word) {
    static const char *const words[WORD_STRATEGIES] = {
        [WORD_DEFAULT] = "default", [WORD_SMALLEST] = "smallest", [WORD_LARGEST] = "largest",
        [WORD_RANDOM] = "random",   [WORD_STATED] = "stated",     [WORD_ALL] = "all",

        [WORD_SAMPLE] = "sample",   [WORD_EXACT] = "exact",       [WORD_FLOAT] = "float",
        METHODS(METHOD_NAME)};
    return word < WORD_STRATEGIES ? words[word]
                                  : library->strategies.items[word - WORD_STRATEGIES].name;
}
