/* A compiled rule and one question about it. It never changes, so threads share it.
 *
 * Each bank of registers has three stretches: the params and bindings, then the rule's variables
 * and temporaries, which are all that a run writes, then the question's temporaries. */
#ifndef BYTECODE_PROGRAM_H
#define BYTECODE_PROGRAM_H

#include "base/arena.h"
#include "bytecode/opcodes.h"

typedef enum {
    TYPE_INT,
    TYPE_WORD, /* a setting's value: an integer register that indexes `words` */
    TYPE_LIST,
    TYPE_RATIO, /* these two lie in list registers */
    TYPE_RATIOS,
    TYPE_UNKNOWN, /* after a mistake, so that it causes no others */
} Type;

typedef struct {
    Type type;
    Register at;
} Value;

static inline bool type_is_list(Type type) {
    return type >= TYPE_LIST && type <= TYPE_RATIOS;
}

/* A count of registers, or a boundary, in each bank. */
typedef struct {
    Register ints, lists;
} Extent;

#define NO_REGISTER INT32_MAX

typedef enum {
    SYMBOL_PARAM,
    SYMBOL_HELPER,
    SYMBOL_SETTING,
    SYMBOL_VARIABLE,
    SYMBOL_LOOP
} SymbolKind;

typedef struct Symbol {
    const char *name;
    Span span;
    SymbolKind kind;
    Value value;
    uint32_t number;            /* its index in `symbols` */
    bool by_label;              /* a list from `each has`, kept in the order of rising labels */
    bool top_level;             /* a param, or a variable in no block */
    bool after_stop;            /* a `stop` may end the run before it has a value */
    const struct Symbol *outer; /* the one declared before it and still in scope */
} Symbol;

/* Registers, and parts of the people, that still matter at some instruction. */
typedef struct {
    VEC(Register) ints, lists;
    unsigned parts;
} Live;

/* One item after `seeing`. In a view, an integer takes one entry, a list entry its index and value,
 * and a list its size and its entries. */
typedef struct {
    const char *name;
    enum { SEEN_INT, SEEN_ENTRY, SEEN_LIST } kind;
    bool by_label;
} Seen;

/* A statement at which the VM yields. */
typedef struct {
    uint32_t pc;
    Span span;
    bool is_roll;
    Register player; /* or NO_REGISTER */
    Register view;   /* a list of what is seen, or NO_REGISTER */
    Register turn;   /* the labels below this integer are interchangeable; or NO_REGISTER */
    Extent top;      /* the registers in use */
    const Symbol *scope;
    const char *target; /* as written, or NULL for options */
    const char **texts; /* of the options */
    const Seen *seen;
    size_t seen_count;
} Site;

/* The end of a `repeat` that might never finish. */
typedef struct {
    uint32_t pc;
    Live live;
} Watch;

typedef struct {
    uint32_t function;
    size_t count;
    const Value *arguments;
} LuaCall;

/* What the used Lua files offer. */
typedef struct {
    const char *name;
    bool plays;     /* it has `play` rather than `prefer` */
    bool anonymous; /* it promises to treat all other players alike */
} StrategyInfo;

typedef struct {
    VEC(const char *) functions;
    VEC(StrategyInfo) strategies;
} Library;

bool library_has_function(const Library *library, const char *name);

/* The values of settings. Strategy i is WORD_STRATEGIES + i. */
typedef enum {
    WORD_DEFAULT,
    WORD_SMALLEST,
    WORD_LARGEST,
    WORD_RANDOM,
    WORD_STATED,
    WORD_ALL,
    WORD_RATIONAL,
    WORD_CENSUS,
    WORD_STRATEGIES,
} Word;

typedef enum {
    SETTING_EVERYONE,
    SETTING_TIES,
    SETTING_SEES,
    SETTING_METHOD,
    SETTING_AFTER,
    SETTING_SEED,
    SETTING_PLAYER,
} SettingKind;

typedef struct {
    SettingKind kind;
    int64_t player;
    Register at;
    Span span;
    bool asked; /* by the question, rather than by `set` */
} Setting;

/* A swept binding. Its entry leaves the values in `source`: a list, or the first of an
 * open range. */
typedef struct {
    const Symbol *symbol;
    uint32_t entry;
    Value source;
} Sweep;

typedef struct {
    const char *name;
    Span span;
    Value value;
    bool added;           /* a swept name that was not asked for; these come first */
    bool lists_survivors; /* said only where rows come in stretches */
} Column;

/* `plays`, `chance` or `mean`. Its entry gives one integer for a finished run. */
typedef struct {
    uint32_t entry;
    bool averages; /* over the plays that are made, rather than summing over all */
    bool reads_moves, symmetric;
} Measure;

typedef enum { KIND_PLAIN, KIND_CHANCE, KIND_PUZZLE, KIND_GAME } RuleKind;

/* Why one row of a sweep may give the next ones: the rule only counts round a circle, or only takes
 * people off the ends. */
typedef enum { STRETCH_NONE, STRETCH_CIRCLING, STRETCH_TRIMMING } StretchKind;

#define NO_ENTRY UINT32_MAX

typedef struct {
    Arena arena;
    VEC(Instruction) code;
    VEC(Span) spans;    /* of each instruction */
    VEC(Int) constants; /* register -1 first */
    VEC(const char *) texts, words;
    VEC(const Symbol *) symbols;
    VEC(Site) sites;
    VEC(Watch) watches;
    VEC(LuaCall) calls;
    const Library *library;
    const Source *source; /* of the rule, or NULL if it has no statement */

    Extent rule_start, variables_end, registers;
    const Symbol *top_scope; /* the params and the top-level variables */

    RuleKind kind;
    bool seats, rolls, hides, prints;
    bool may_revisit; /* a choice lies in a loop with no fixed number of passes */
    bool symmetric;
    Span dense_because; /* the first thing in the rule that needs people stored, if any */
    Remember remember;
    uint32_t rule, prefer; /* entries */
    Register me;
    Register stopped_at; /* the offset of the `stop` that ended the run, or NO_REGISTER */

    VEC(Setting) settings;
    VEC(Sweep) sweeps;
    VEC(Column) columns;
    VEC(Measure) measures;
    VEC(const Symbol *) bound; /* the names that the question binds */
    bool open, filters;        /* the last sweep has no end; there is a `where` */
    uint32_t row;              /* entry: the last bindings, `where` and the columns */
    uint32_t bindings_end;     /* where in `row` every param has its value */
    uint32_t finish;           /* entry: runs the rule if the row has not */
    uint32_t first, expected;  /* entries, or NO_ENTRY */
    Value first_value, expected_value;
    Span first_span;
    StretchKind stretches;
    VEC(Register) bounds; /* that a rule which trims compares `alive` with */
} Program;

void program_free(Program *program);

/* The innermost symbol of this name, looking outward from `scope`. */
const Symbol *symbol_find(const Symbol *scope, const char *name);

/* Writes the listing that `--bytecode` prints. */
void program_disassemble(const Program *program, Buffer *out);

#endif
