/* A compiled rule and one question about it. It never changes, so threads share it.
 *
 * Each bank of registers has three stretches: the params and bindings, then the rule's variables
 * and temporaries, which are all that a run writes, then the question's temporaries. */
#ifndef COMPILER_BYTECODE_PROGRAM_H
#define COMPILER_BYTECODE_PROGRAM_H

#include "compiler/algebra/leap.h"
#include "compiler/algebra/row_leap.h"
#include "compiler/bytecode/opcodes.h"
#include "compiler/optimize/shortcuts.h"
#include "language/settings.h"

/* A count of registers, or a boundary, in each bank. */
typedef struct {
    Register ints, lists;
} Extent;

/* Registers, and parts of the people, that still matter at some instruction. */
typedef struct {
    VEC(Register) ints, lists;
    VEC(Register) sizes; /* the other lists of which only the size matters */
    unsigned parts;
} Live;

/* One item after `seeing`. In a view, an integer takes one entry, a list entry its index and value,
 * and a list its size and its entries. */
typedef struct {
    const char *name;
    enum { SEEN_INT, SEEN_ENTRY, SEEN_LIST } kind;
    bool by_label;
    Type type; /* of its value, or of its entries */
} Seen;

/* A statement at which the VM yields. */
typedef struct {
    uint32_t pc;
    Span span;
    bool is_roll;
    Type type;        /* of its options */
    bool seats;       /* the rule or the function that it lies in has people */
    bool is_deal;     /* a roll that gives `player` his strategy */
    Register weights; /* a list with one for each option of a roll, or NO_REGISTER */
    Register
        secret; /* the list of the moves that others have made at the same time, or NO_REGISTER */
    Register player;  /* or NO_REGISTER */
    Register view;    /* a list of what is seen, or NO_REGISTER */
    Register turn;    /* the labels below this integer are interchangeable; or NO_REGISTER */
    Extent base, top; /* the registers that the rule or the function has in use */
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

/* A call of a function, or another instruction that has many operands. */
typedef struct {
    uint32_t callee; /* a BuiltinId, or an index into the functions of Lua or the file, or the inner
                        questions */
    size_t count;
    const Value *arguments;
    Type result;
} Call;

/* A function of the file. Its registers are its own, and are saved only when it is entered again.
 */
typedef struct {
    const char *name;
    uint32_t entry;
    Extent first, end; /* of its registers */
    const Value *arguments;
    size_t argument_count;
    Type outcome;        /* of one that rolls: what it returns, as an option */
    const Value *params; /* those of the file that it reads */
    size_t param_count;
    bool seats, rolls;
    bool remembered; /* a call may cost more than looking its result up */
    Storage storage;
} FunctionCode;

/* A swept binding. Its entry leaves the values in `source`, which is a list or a table. */
typedef struct {
    const Symbol *symbol;
    uint32_t entry;
    Value source;
} Sweep;

typedef struct {
    const char *name;
    const char *key; /* the name, made different from that of every other column */
    Span span;
    Value value;
    bool added;                           /* it was not asked for: a swept name, or a margin */
    bool is_distribution, is_of_survivor; /* it is `distribution(E)`; and E is `survivor` */
    uint8_t
        part; /* of a distribution that is written a row a line: the index of its cell, from 1 */
    bool lists_survivors; /* it is `survivor` or `survivors` */
} Column;

typedef enum { MEASURE_PLAYS, MEASURE_CHANCE, MEASURE_MEAN, MEASURE_DISTRIBUTION } MeasureKind;

/* Its entry gives a list for a finished run: of one value, or empty if the run fails the `given`.
 */
typedef struct {
    uint32_t entry;
    MeasureKind kind;
    Type type; /* of that value */
    bool is_given, reads_moves, symmetric;
    bool reads_only_who; /* of the run, it reads nothing but who is in */
    TallyUse tally_use;
    Register bounds;  /* the list of what the tallies are compared with */
    Register certain; /* where the rule has no chance in it, the list that the entry would give; or
                         NO_REGISTER */
    Register places,
        factor; /* it is shown only to so many decimal places, times that; or NO_REGISTER */
    /* `chance(X == c)` can be looked up in the distribution of X, which serves for every c. */
    uint32_t general; /* an index into the measures, or NO_ENTRY */
    Register sought;
    /* A chance that gives 1 if it can be above 0, however ties are broken; or 1 if it cannot. */
    bool asks_possible, asks_impossible;
} Measure;

#define NO_ENTRY UINT32_MAX
#define ROUND_TALLY (NO_REGISTER - 1)

/* The value of `stopped_at` in a run that no `stop` has ended. It lies beyond any source. */
enum { NOT_STOPPED = 1 << 29 };

/* Where the rule's code is, and what those who run it must know about it. */
typedef struct {
    RuleKind kind;
    const Source *source;    /* or NULL if it has no statement */
    const Symbol *top_scope; /* the params and the top-level variables */
    bool seats, removes, rolls, hides, prints;
    bool may_revisit; /* a choice lies in a loop with no fixed number of passes */
    bool simultaneous, weighs;
    VEC(Register) tallies; /* of which ROUND_TALLY may be one */
    Small round_period;    /* states whose rounds differ by a multiple of this are one; or 0 */
    Span preferred_tally;
    bool prefers_sums; /* each want is a sum of multiples of the tallies, and of other things */
    Register dealt;    /* the list of each player who has been dealt a strategy, and of that; or
                          NO_REGISTER */
    uint32_t forever;  /* entry, like `prefer`; or NO_ENTRY */
    bool symmetric;
    Type moves;  /* that all its moves are shown in */
    Type wanted; /* of the terms of `prefer`: integers or fractions */
    Storage storage;
    VEC(const Symbol *) openers; /* the params that nothing reads from the first choice on */
    Leap *leap;                  /* over the passes of the last loop, or NULL */
    VEC(Site) sites;
    uint32_t entry, prefer;
    size_t wants;            /* how many expressions `prefer` has */
    const char **want_names; /* as they are written */
    Register me;
    Register stopped_at; /* the offset of the `stop` that ended the run, or NO_REGISTER */
} RuleCode;

/* The same for the question. */
typedef struct {
    VEC(Setting) settings;
    VEC(Sweep) sweeps;
    VEC(Column) columns;
    VEC(Measure) measures;
    VEC(const Symbol *) bound; /* the names that the question binds */
    VEC(const Symbol *) shown; /* those of them that tell the rows apart */
    VEC(Value) inputs;         /* of an inner question */
    bool open, filters;        /* the last sweep has no end; there is a `where` */
    uint32_t row;              /* entry: the last bindings, `where` and the columns */
    uint32_t bindings_end;     /* where in `row` every param has its value */
    uint32_t finish;           /* entry: runs the rule if the row has not */
    uint32_t first, expected;  /* entries, or NO_ENTRY */
    Value first_value, expected_value;
    Span first_span;
    /* These hold 0; or while an endless play is judged, 1, and the offset of its roll plus 1. */
    Register is_endless, endless_at;
    Register
        is_decimal;     /* in a game's question: 1 if the row rests on an equilibrium in decimals */
    bool asks_only_who; /* it reads nothing of a play but who is in at its end */
    RowLeap *leap;      /* or NULL */
    uint32_t probe; /* with a leap, an entry that gives the survivors, or else what the order must
                       begin with */
    Value probe_value;
    LinearKind linear;
    VEC(Register) bounds; /* that a rule which trims compares `alive` with */
} QuestionCode;

typedef struct Program {
    Arena arena;
    VEC(Instruction) code;
    VEC(Span) spans;    /* of each instruction */
    VEC(Int) constants; /* register -1 first */
    VEC(ulong)
    reciprocals; /* of each that is small and above 0, for `small_divide`; 0 for the others */
    VEC(const char *) texts;
    VEC(const Symbol *) symbols;
    VEC(Watch) watches;
    VEC(Call) calls;
    VEC(FunctionCode) functions;
    VEC(struct Program *) inners; /* the questions within this one, each with the rule */
    VEC(List *const *) data;      /* which the rule owns, and all threads read */
    Faults warnings;
    const Library *library;
    Extent rule_start, variables_end, registers;
    Eligibility shortcuts[SHORTCUTS_END];
    RuleCode rule;
    QuestionCode question;
} Program;

/* The setting of this kind, or NULL. */
const Setting *program_setting(const Program *program, SettingKind kind);

/* Whether the labels are text. The solvers then know a player by his seat, counted from 1. */
static inline bool program_has_names(const Program *program) {
    return program->rule.storage.keeping.is_text;
}

/* Adds which line keeps the rule from its shortcuts, if one does, as a clause for a line of
 * progress. */
void program_blame_slowness(const Program *program, Buffer *out);

void program_free(Program *program);

/* Writes a listing of the instructions, each beside its source. */
void program_disassemble(const Program *program, Buffer *out);

#endif
