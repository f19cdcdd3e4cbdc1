/* Every value and function that is built into the language, declared once: its name, its form, one
 * line of help, its types and its Effects. */
#ifndef LANGUAGE_BUILTINS_H
#define LANGUAGE_BUILTINS_H

#include "language/effects.h"
#include "language/types.h"
#include "value/maths.h"

/* clang-format off */
/* A function of its arguments alone. The row `abs` is carried out by `function_abs`, so a new one
 * needs only a row here and a definition in language/functions. */
#define FUNCTIONS(X)                                                                               \
    X(abs, "abs(X)", "X without its sign",                                                         \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS, .keeps_fractions = true)                     \
    X(prime, "prime(I)", "the I-th of 2, 3, 5, 7, ...",                                            \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(is_prime, "is_prime(X)", "whether X is a prime",                                             \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(fib, "fib(I)", "the I-th of 1, 1, 2, 3, 5, ...",                                             \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(ilog, "ilog(N, B)", "the greatest E with B^E at most N",                                     \
      TAKES(TYPE_INT, TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                    \
    X(isqrt, "isqrt(N)", "the square root, rounded down",                                          \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(factorial, "factorial(N)", "1 * 2 * ... * N",                                                \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(binomial, "binomial(N, K)", "the ways to pick K of N",                                       \
      TAKES(TYPE_INT, TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                    \
    X(powmod, "powmod(A, E, M)", "A^E % M; E may be negative where A has an inverse",              \
      TAKES(TYPE_INT, TYPE_INT, TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                          \
    X(digits, "digits(N), digits(N, B)", "the digits, the most significant first",                 \
      TAKES(TYPE_INT, TYPE_INT), .optional = 1, .gives = TYPE_LIST, NO_EFFECTS)                    \
    X(factors, "factors(N)", "the prime factors, rising, with repeats",                            \
      TAKES(TYPE_INT), .gives = TYPE_LIST, NO_EFFECTS)                                             \
    X(divisors, "divisors(N)", "the divisors, rising",                                             \
      TAKES(TYPE_INT), .gives = TYPE_LIST, NO_EFFECTS)                                             \
    X(popcount, "popcount(N)", "how many of its binary digits are 1",                              \
      TAKES(TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                              \
    X(valuation, "valuation(N, P)", "how many times P divides N",                                  \
      TAKES(TYPE_INT, TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                    \
    X(from_digits, "from_digits(L), from_digits(L, B)", "the number that has these digits",        \
      TAKES(TYPE_LIST, TYPE_INT), .optional = 1, .gives = TYPE_INT, NO_EFFECTS)                    \
    X(multiplicative_order, "multiplicative_order(A, M)", "the least E from 1 with A^E % M == 1",  \
      TAKES(TYPE_INT, TYPE_INT), .gives = TYPE_INT, NO_EFFECTS)                                    \
    X(numerator, "numerator(X)", "the top of a fraction in lowest terms, with its sign",           \
      TAKES(TYPE_RATIO), .gives = TYPE_INT, NO_EFFECTS)                                            \
    X(denominator, "denominator(X)", "the bottom of a fraction in lowest terms",                   \
      TAKES(TYPE_RATIO), .gives = TYPE_INT, NO_EFFECTS)                                            \
    X(decimal, "decimal(E, D)", "in a question, E rounded to D places; a `/` in E is exact",       \
      TAKES(TYPE_RATIO, TYPE_INT), .gives = TYPE_DECIMAL, NO_EFFECTS)                              \
    X(sorted, "sorted(L), sorted(L, KEYS)", "the list rising, or in the order of rising keys",     \
      TAKES(ANY_LIST, KEYS), .optional = 1, .gives = ANY_LIST, MOVES_ENTRIES,                      \
      .ignores_order = true)                                                                       \
    X(lowest, "lowest(L, KEYS)", "all the entries that have the least key",                        \
      TAKES(ANY_LIST, KEYS), .gives = ANY_LIST, MOVES_ENTRIES)                                     \
    X(highest, "highest(L, KEYS)", "all the entries that have the greatest key",                   \
      TAKES(ANY_LIST, KEYS), .gives = ANY_LIST, MOVES_ENTRIES)                                     \
    X(reversed, "reversed(L)", "the list back to front",                                           \
      TAKES(ANY_LIST), .gives = ANY_LIST, MOVES_ENTRIES)                                           \
    X(first, "first(L), first(L, OTHERWISE)", "the first entry",                                   \
      TAKES(ANY_LIST, TYPE_ANY), .optional = 1, .gives = TYPE_ANY, MOVES_ENTRIES)                  \
    X(last, "last(L)", "the last entry", TAKES(ANY_LIST), .gives = TYPE_ANY, MOVES_ENTRIES)        \
    X(position, "position(X, L)", "the first index of X, or 0",                                    \
      TAKES(TYPE_ANY, ANY_LIST), .gives = TYPE_INT, MOVES_ENTRIES)                                 \
    X(unique, "unique(L)", "the first occurrence of each entry",                                   \
      TAKES(ANY_LIST), .gives = ANY_LIST, MOVES_ENTRIES)                                           \
    X(without, "without(L, M)", "L less one occurrence, the first, for each entry of M",           \
      TAKES(ANY_LIST, ANY_LIST), .gives = ANY_LIST, MOVES_ENTRIES)                                 \
    X(flatten, "flatten(T)", "all the entries of a table, as one list",                            \
      TAKES(TABLE_OF(TYPE_ANY)), .gives = ANY_LIST, NO_EFFECTS, .keeps_fractions = true)           \
    X(cycles, "cycles(L)", "the lengths of the cycles of a permutation",                           \
      TAKES(LIST_OF(TYPE_ANY)), .gives = TYPE_LIST, NO_EFFECTS)                                    \
    X(words, "words(T)", "the text, split at white space",                                         \
      TAKES(TYPE_TEXT), .gives = TYPE_TEXTS, NO_EFFECTS)                                           \
    X(letters, "letters(T)", "each letter or digit of the text",                                   \
      TAKES(TYPE_TEXT), .gives = TYPE_TEXTS, NO_EFFECTS)                                           \
    X(characters, "characters(T)", "every character of the text",                                  \
      TAKES(TYPE_TEXT), .gives = TYPE_TEXTS, NO_EFFECTS)                                           \
    X(split, "split(T, SEPARATOR)", "the parts of the text, each trimmed",                         \
      TAKES(TYPE_TEXT, TYPE_TEXT), .gives = TYPE_TEXTS, NO_EFFECTS)                                \
    X(lower, "lower(T)", "the text in lower case",                                                 \
      TAKES(TYPE_TEXT), .gives = TYPE_TEXT, NO_EFFECTS)                                            \
    X(join, "join(L), join(L, BETWEEN)", "one text, made of texts or numbers",                     \
      TAKES(ANY_LIST, TYPE_TEXT), .optional = 1, .gives = TYPE_TEXT, NO_EFFECTS,                   \
      .keeps_fractions = true)                                                                     \
    X(text, "text(N)", "a number written as text",                                                 \
      TAKES(TYPE_ANY), .gives = TYPE_TEXT, NO_EFFECTS, .keeps_fractions = true)                    \
    X(number, "number(T)", "the number that a text spells",                                        \
      TAKES(TYPE_TEXT), .gives = TYPE_INT, NO_EFFECTS)                                             \
    X(permutations, "permutations(L)", "a table of every order of the list",                       \
      TAKES(ANY_LIST), MAKES_FAMILY)                                                               \
    X(subsets, "subsets(L), subsets(L, K)", "a table of every subset, or those of K entries",      \
      TAKES(ANY_LIST, TYPE_INT), .optional = 1, MAKES_FAMILY)                                      \
    X(tuples, "tuples(L, K)", "a table of every list of K entries from L, with repeats",           \
      TAKES(ANY_LIST, TYPE_INT), MAKES_FAMILY)                                                     \
    X(splits, "splits(TOTAL, K)", "a table of every way to share the total among K",               \
      TAKES(TYPE_INT, TYPE_INT), .gives = TABLE_OF(TYPE_INT), NO_EFFECTS)

#define ANY_LIST LIST_OF(TYPE_ANY)
#define KEYS LIST_OF(TYPE_OTHER)
#define MOVES_ENTRIES NO_EFFECTS, .keeps_fractions = true, .takes_rows = true
#define MAKES_FAMILY .gives = TABLE_OF(TYPE_ANY), NO_EFFECTS, .keeps_fractions = true

/* A fold makes one number of several, of a list or of a comprehension, whatever their order. */
#define FOLDS(X)                                                                                   \
    X(min, "min(L)", "the least entry", .fold = FOLD_MIN, NO_EFFECTS, .keeps_fractions = true)     \
    X(max, "max(L)", "the greatest entry", .fold = FOLD_MAX, NO_EFFECTS, .keeps_fractions = true)  \
    X(sum, "sum(L)", "the entries added", .fold = FOLD_SUM, NO_EFFECTS, .keeps_fractions = true)   \
    X(product, "product(L)", "the entries multiplied",                                             \
      .fold = FOLD_PRODUCT, NO_EFFECTS, .keeps_fractions = true)                                   \
    X(gcd, "gcd(L)", "the greatest common divisor", .fold = FOLD_GCD, NO_EFFECTS)                  \
    X(lcm, "lcm(L)", "the least common multiple", .fold = FOLD_LCM, NO_EFFECTS)                    \
    X(xor, "xor(L)", "the bitwise exclusive or of the entries", .fold = FOLD_XOR, NO_EFFECTS)      \
    X(mex, "mex(L)", "the least integer from 0 that is missing", .fold = FOLD_MEX, NO_EFFECTS)     \
    X(all, "all(L)", "whether every entry is true", .fold = FOLD_ALL, NO_EFFECTS)                  \
    X(any, "any(L)", "whether some entry is true", .fold = FOLD_ANY, NO_EFFECTS)

/* Each of these is one instruction, whose opcode comes second. With no TAKES it is a plain name.
 * The third is the opcode that gives one entry without building the list, or NONE. */
#define INSTRUCTIONS(X)                                                                            \
    X(size, SIZE, NONE, "size(L)", "the number of entries, or of a text's characters",             \
      TAKES(ANY_LIST), .gives = TYPE_INT, MOVES_ENTRIES, .ignores_order = true)                    \
    X(alive, ALIVE, NONE, "alive", "how many are in", .gives = TYPE_INT, READS(ASPECT_COUNT))      \
    X(removed, REMOVED, NONE, "removed", "how many have gone out",                                 \
      .gives = TYPE_INT, READS(ASPECT_DEPARTED))                                                   \
    X(round, ROUND, NONE, "round", "the passes begun by outermost `repeat` loops",                 \
      .gives = TYPE_INT, READS(ASPECT_ROUND))                                                      \
    X(here, HERE, NONE, "here", "the place under the pointer",                                     \
      .gives = TYPE_INT, READS(ASPECT_POINTER | ASPECT_PLACES))                                    \
    X(current, CURRENT, NONE, "current", "the label under the pointer",                            \
      .gives = TYPE_LABEL, READS(ASPECT_POINTER | ASPECT_LABELS))                                  \
    X(last_out, LAST_OUT, NONE, "last_out", "the label of the latest to go",                       \
      .gives = TYPE_LABEL, READS(ASPECT_LAST_OUT | ASPECT_LABELS))                                 \
    X(survivor, SURVIVOR, NONE, "survivor", "the label of the only one left",                      \
      .gives = TYPE_LABEL, READS(ASPECT_LABELS))                                                   \
    X(survivors, SURVIVORS, SURVIVORS_AT, "survivors", "the labels still in, by place",            \
      .gives = LIST_OF(TYPE_LABEL), READS(ASPECT_LABELS | ASPECT_PLACES))                          \
    X(survives, SURVIVES, NONE, "survives(P)", "whether the person with label P is in",            \
      TAKES(TYPE_LABEL), .gives = TYPE_INT, READS(ASPECT_LABELS))                                  \
    X(place_of, PLACE_OF, NONE, "place_of(P)", "the place of the person with label P",             \
      TAKES(TYPE_LABEL), .gives = TYPE_INT, READS(ASPECT_LABELS | ASPECT_PLACES | ASPECT_SEATING)) \
    X(next, NEXT, NONE, "next(P), next(P, K)", "the label one place higher, or K; K may be a list",\
      TAKES(TYPE_LABEL, TYPE_INT), .optional = 1, .gives = TYPE_LABEL,                             \
      READS(ASPECT_LABELS | ASPECT_PLACES | ASPECT_SEATING))                                       \
    X(previous, NEXT, NONE, "previous(P), previous(P, K)", "the label one place lower, or K",      \
      TAKES(TYPE_LABEL, TYPE_INT), .optional = 1, .gives = TYPE_LABEL,                             \
      READS(ASPECT_LABELS | ASPECT_PLACES | ASPECT_SEATING))                                       \
    X(order, ORDER, ORDER_AT, "order", "the labels as they left, and then the survivors",          \
      .gives = LIST_OF(TYPE_LABEL), READS(ASPECT_LABELS | ASPECT_HISTORY))                         \
    X(when, WHEN, WHEN_AT, "when[P]", "where P comes in `order`",                                  \
      .gives = TYPE_LIST, READS(ASPECT_LABELS | ASPECT_HISTORY), .by_label = true)                 \
    X(round_out, ROUND_OUT, ROUND_OUT_AT, "round_out[P]", "the round in which P left, or 0",       \
      .gives = TYPE_LIST, READS(ASPECT_LABELS | ASPECT_PAST_ROUNDS), .by_label = true)             \
    X(moves, MOVES, NONE, "moves", "the moves of the play",                                        \
      .gives = LIST_OF(TYPE_MOVE), READS(ASPECT_CHOICE), .needs = NEEDS_MOVES)                     \
    X(best, BEST, NONE, "best(I)", "all the best moves at the I-th",                               \
      TAKES(TYPE_INT), .gives = LIST_OF(TYPE_MOVE), READS(ASPECT_CHOICE), .needs = NEEDS_MOVES)    \
    X(solutions, SOLUTIONS, NONE, "solutions", "how many shortest solutions a puzzle has",         \
      .gives = TYPE_INT, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_PUZZLE)                          \
    X(equilibria, SOLUTIONS, NONE, "equilibria", "how many equilibria of a game were found",       \
      .gives = TYPE_INT, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_GAME)

/* A measure works out its argument at the end of every play. */
#define MEASURES(X)                                                                                \
    X(plays, "plays, plays(C)", "how many complete plays there are; how many end with C true",     \
      TAKES(TYPE_INT), .optional = 1, .gives = TYPE_INT, READS(ASPECT_OTHER_RUNS),                 \
      .needs = NEEDS_PLAYS)                                                                        \
    X(chance, "chance(C)", "the exact chance that C holds, over rolls and random ties",            \
      TAKES(TYPE_INT), .gives = TYPE_RATIO, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_ODDS)         \
    X(possible, "possible(C)", "whether C can hold, however the ties are broken",                  \
      TAKES(TYPE_INT), .gives = TYPE_INT, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_TIES)           \
    X(certain, "certain(C)", "whether C must hold, however the ties are broken",                   \
      TAKES(TYPE_INT), .gives = TYPE_INT, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_TIES)           \
    X(distribution, "distribution(E)", "a table of each value of E, and its chance",               \
      TAKES(TYPE_ANY), .gives = TABLE_OF(TYPE_RATIO), READS(ASPECT_OTHER_RUNS),                    \
      .needs = NEEDS_ODDS)                                                                         \
    X(mean, "mean(E)", "the exact mean of E, over rolls and random ties",                          \
      TAKES(TYPE_INT), .gives = TYPE_RATIO, READS(ASPECT_OTHER_RUNS), .needs = NEEDS_ODDS)

/* The checker gives these their meaning. */
#define PLAIN_NAMES(X)                                                                             \
    X(lists, "lists(L, M, ...), lists(L for X in M)", "a table with these rows",                   \
      TAKES(ANY_LIST), NO_EFFECTS)                                                                 \
    X(seen, "seen(E, ...)", "whether this call has had these values before, in this run",          \
      TAKES(TYPE_ANY), .gives = TYPE_INT, EFFECTS(ASPECT_SEEN, ASPECT_SEEN))                       \
    X(endless, "endless", "in `chance`, whether the play never ends",                              \
      .gives = TYPE_INT, NO_EFFECTS)                                                               \
    X(errs, "errs(S, P)", "a strategy: S, but with chance P any of his options",                   \
      TAKES(TYPE_WORD, TYPE_RATIO), .gives = TYPE_WORD, NO_EFFECTS)                                \
    X(level, "level(K), level(K, S)", "a strategy: his best if the others were level(K - 1)",      \
      TAKES(TYPE_INT, TYPE_WORD), .optional = 1, .gives = TYPE_WORD, NO_EFFECTS)                   \
    X(true, "true", "1", .gives = TYPE_INT, NO_EFFECTS)                                            \
    X(false, "false", "0", .gives = TYPE_INT, NO_EFFECTS)                                          \
    X(me, "me", "in `prefer`, the player's label", .gives = TYPE_INT, NO_EFFECTS)
/* clang-format on */

#define AS_BUILTIN(name, ...) BUILTIN_##name,
typedef enum {
    FUNCTIONS(AS_BUILTIN) FOLDS(AS_BUILTIN) INSTRUCTIONS(AS_BUILTIN) MEASURES(AS_BUILTIN)
        PLAIN_NAMES(AS_BUILTIN) BUILTINS_END
} BuiltinId;

/* Which of the lists above a built-in comes from. */
typedef enum {
    FORM_FUNCTION,
    FORM_FOLD,
    FORM_INSTRUCTION,
    FORM_MEASURE,
    FORM_PLAIN_NAME,
} BuiltinForm;

/* What the rule must be for a question to ask this of the solver. */
typedef enum {
    NEEDS_NO_SOLVER,
    NEEDS_MOVES,
    NEEDS_PUZZLE,
    NEEDS_GAME,
    NEEDS_PLAYS,
    NEEDS_ODDS,
    NEEDS_TIES
} SolverNeed;

enum { MOST_ARGUMENTS = 3 };

#define TAKES(...) .takes = {__VA_ARGS__}, .arguments = COUNT_OF(((Type[]){__VA_ARGS__}))

typedef struct {
    BuiltinId id;
    BuiltinForm kind;
    const char *name, *form, *help;
    Type takes[MOST_ARGUMENTS], gives;
    size_t arguments, optional; /* how many it takes, and how many of the last may be left out */
    DeclaredEffects effects;
    SolverNeed needs;
    Fold fold;
    bool keeps_fractions; /* given fractions, it gives fractions */
    bool takes_rows;      /* a table will do for a list, and its rows are then the entries */
    bool by_label;        /* it is a list whose index is a label */
    bool ignores_order;   /* given one list, its result is the same for any order of the entries */
} Builtin;

const Builtin *builtin_info(BuiltinId id);
/* The built-in of this name, or NULL. `true` and `false` may be in any letter case. */
const Builtin *builtin_named(const char *name);

/* Whether it is written with brackets after it. `plays` may be written both ways. */
static inline bool builtin_is_called(const Builtin *builtin) {
    return builtin->arguments > 0 || builtin->kind == FORM_FOLD;
}

#endif
