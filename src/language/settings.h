/* The kinds of rule, and the settings under which a game or a puzzle is played. */
#ifndef LANGUAGE_SETTINGS_H
#define LANGUAGE_SETTINGS_H

#include "base/context.h"
#include "language/symbol.h"
#include "value/int.h"

/* Each kind has all the settings of the kinds before it. */
typedef enum { KIND_PLAIN, KIND_CHANCE, KIND_PUZZLE, KIND_GAME } RuleKind;

typedef struct {
    const char *name;
    bool plays;        /* it has `play` rather than `prefer` */
    bool keeps;        /* it says what it keeps of each earlier move */
    const char *wants; /* the names that it gives them, a line each, which Lua holds; or NULL */
} StrategyInfo;

/* What the used Lua files offer. */
typedef struct {
    VEC(const char *) functions;
    VEC(StrategyInfo) strategies;
    /* What a function returns when it is tried on arguments of these types: TYPE_TEXT, TYPE_WORD
     * for a strategy, or else TYPE_INT. */
    Type (*try_function)(void *guest, size_t function, const Type *arguments, size_t count,
                         const Context *context);
    void *guest;
} Library;

/* The values of the setting `method`. Each has a `Method` of the same name in the solver. */
#define METHODS(X) X(rational) X(census) X(equilibrium) X(team)

#define AS_METHOD_WORD(name) WORD_##name,

/* The values of settings. Strategy i of the library is WORD_STRATEGIES + i. */
typedef enum {
    WORD_DEFAULT,
    WORD_SMALLEST,
    WORD_LARGEST,
    WORD_RANDOM,
    WORD_STATED,
    WORD_ALL,
    METHODS(AS_METHOD_WORD) WORD_SAMPLE,
    WORD_EXACT,
    WORD_FLOAT,
    WORD_STRATEGIES,
} Word;

const char *word_name(const Library *library, size_t word);

typedef enum {
    SETTING_EVERYONE,
    SETTING_TIES,
    SETTING_SEES,
    SETTING_METHOD,
    SETTING_AFTER,
    SETTING_SEED,
    SETTING_PRECISION,
    SETTING_SAMPLES,
    SETTING_EQUILIBRIUM,
    SETTING_PLAYER,
    SETTINGS_END,
} SettingKind;

typedef struct {
    const char *name, *form, *help;
    Type type;
    RuleKind least;   /* the simplest kind of rule that has it */
    Word first, last; /* of its words; both are WORD_DEFAULT if it takes a strategy */
} SettingInfo;

const SettingInfo *setting_info(SettingKind kind);

/* A setting that has been given a value. */
typedef struct {
    SettingKind kind;
    Small player; /* the 3 of `player3`; the value of `player[s]` holds its own seat */
    const Symbol *symbol;
    Span span;
    bool asked; /* by the question, rather than by `set` */
} Setting;

#endif
