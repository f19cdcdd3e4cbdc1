/* Every statement of the language, declared once: its form, one line of help, its operands and its
 * Effects. The Effects are those of the statement itself, without its operands and blocks. */
#ifndef LANGUAGE_STATEMENTS_H
#define LANGUAGE_STATEMENTS_H

#include "language/effects.h"

/* What an action can be made of. Code generation and the algebra each have one exhaustive switch
 * over these. A primitive's amount is the share of those still in that the statement names, as in
 * `remove lower half rounded up`; or else the statement's first operand; or else 1. */
typedef enum {
    PRIMITIVE_NONE,
    PRIMITIVE_COUNT, /* moves the pointer on by one less than the amount, which must be above 0 */
    PRIMITIVE_SKIP,  /* moves it on by the amount */
    PRIMITIVE_TURN,
    PRIMITIVE_REVERSE,
    PRIMITIVE_GO_TO_PLACE,
    PRIMITIVE_REMOVE_CURRENT,
    PRIMITIVE_REMOVE_PLACE,
    PRIMITIVE_TRIM_FRONT, /* removes the amount from the low end */
    PRIMITIVE_TRIM_BACK,
    PRIMITIVE_TRIM_ENDS, /* removes one from each end */
    PRIMITIVE_SIEVE,     /* removes places at even steps: the first operand, from the second */
    /* The rest depend on who is who. */
    PRIMITIVE_GO_TO_PERSON,
    PRIMITIVE_REMOVE_PERSON,
    PRIMITIVE_REMOVE_LISTED,
    PRIMITIVE_MOVE,
    PRIMITIVE_ADD,
    PRIMITIVE_SWAP,
} Primitive;

#define WALKS (ASPECT_COUNT | ASPECT_POINTER | ASPECT_FACING)
#define NAMES_PLACES (ASPECT_COUNT | ASPECT_PLACES)

/* clang-format off */
/* An action is a statement that does something to the people and has no block. Its row says which
 * primitives it comes to, so a new one needs only that row and a rule in grammar/parser.y. */
#define ACTIONS(X)                                                                                 \
    X(COUNT, DOES(PRIMITIVE_COUNT), "count K",                                                     \
      "moves the pointer to whoever says K, the current person saying 1",                          \
      .operands = {OPERAND_INT}, EFFECTS(WALKS, ASPECT_POINTER | ASPECT_FACING))                   \
    X(COUNT_EVERY, DOES(PRIMITIVE_COUNT, PRIMITIVE_REMOVE_CURRENT), "count every K",               \
      "counts and removes; outside a loop, until one is left", .operands = {OPERAND_INT},          \
      EFFECTS(WALKS, ASPECTS_OF_LEAVING))                                                          \
    X(SKIP, DOES(PRIMITIVE_SKIP), "skip K",                                                        \
      "moves the pointer on by K people, or back if K is negative", .operands = {OPERAND_INT},     \
      EFFECTS(WALKS, ASPECT_POINTER | ASPECT_FACING))                                              \
    X(TURN, DOES(PRIMITIVE_TURN), "turn", "makes the pointer face the other way",                  \
      WRITES(ASPECT_FACING))                                                                       \
    X(REVERSE, DOES(PRIMITIVE_REVERSE), "reverse", "numbers the places from the other end",        \
      EFFECTS(ASPECT_PLACES, ASPECT_PLACES | ASPECT_FACING))                                       \
    X(GO_TO_PLACE, DOES(PRIMITIVE_GO_TO_PLACE), "go to place E", "moves the pointer to a place",   \
      .operands = {OPERAND_INT}, EFFECTS(NAMES_PLACES, ASPECT_POINTER))                            \
    X(GO_TO_PERSON, DOES(PRIMITIVE_GO_TO_PERSON), "go to person E",                                \
      "moves the pointer to the person with a label", .operands = {OPERAND_LABEL},                 \
      EFFECTS(ASPECT_LABELS, ASPECT_POINTER | ASPECT_FACING))                                      \
    X(REMOVE, DOES(PRIMITIVE_REMOVE_CURRENT), "remove", "the current person goes out",             \
      EFFECTS(WALKS, ASPECTS_OF_LEAVING))                                                          \
    X(REMOVE_ENDS, DOES(PRIMITIVE_TRIM_ENDS), "remove ends", "the first and the last go out",      \
      EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))                                                   \
    X(REMOVE_FIRST, DOES(PRIMITIVE_TRIM_FRONT), "remove first N",                                  \
      "N from the low end go out, or without N one", .operands = {OPERAND_INT},                    \
      EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))                                                   \
    X(REMOVE_LAST, DOES(PRIMITIVE_TRIM_BACK), "remove last N",                                     \
      "N from the high end go out, or without N one", .operands = {OPERAND_INT},                   \
      EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))                                                   \
    X(REMOVE_LOWER, DOES(PRIMITIVE_TRIM_FRONT), "remove lower half rounded up",                    \
      "a half, third or quarter from the low end", EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))      \
    X(REMOVE_UPPER, DOES(PRIMITIVE_TRIM_BACK),                                                     \
      "remove upper third rounded down, remove upper quarter rounded up",                          \
      "a share goes out from the high end", EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))             \
    X(REMOVE_PLACE, DOES(PRIMITIVE_REMOVE_PLACE), "remove place E",                                \
      "the person in a place goes out", .operands = {OPERAND_INT},                                 \
      EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))                                                   \
    X(REMOVE_PERSON, DOES(PRIMITIVE_REMOVE_PERSON), "remove person E",                             \
      "the person with a label goes out", .operands = {OPERAND_LABEL},                             \
      EFFECTS(ASPECT_LABELS, ASPECTS_OF_LEAVING))                                                  \
    X(REMOVE_EVERY, DOES(PRIMITIVE_SIEVE), "remove every K from E",                                \
      "places E, E + K, ... of a line go out; E is K if left out",                                 \
      .operands = {OPERAND_INT, OPERAND_INT}, EFFECTS(NAMES_PLACES, ASPECTS_OF_LEAVING))           \
    X(REMOVE_SOME, DOES(PRIMITIVE_REMOVE_LISTED), "remove people L, remove places L",              \
      "they go out in the order of the list", .operands = {OPERAND_WHO},                           \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES, ASPECTS_OF_LEAVING))                                   \
    X(MOVE, DOES(PRIMITIVE_MOVE),                                                                  \
      "move WHO to front, to back, to place E, before person E, after person E",                   \
      "WHO is person E, people L, place E, places L, first N or last N",                           \
      .operands = {OPERAND_WHO, OPERAND_WHERE},                                                    \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES, ASPECT_SEATING))                                       \
    X(ADD, DOES(PRIMITIVE_ADD), "add person E WHERE, add people L WHERE",                          \
      "seats newcomers; WHERE is as for `move`", .operands = {OPERAND_WHO, OPERAND_WHERE},         \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES,                                                        \
              ASPECT_SEATING | ASPECT_NEWCOMERS | ASPECT_COUNT | ASPECT_POINTER))                  \
    X(SWAP, DOES(PRIMITIVE_SWAP), "swap person E, place E",                                        \
      "two people, each named in either way, change seats",                                        \
      .operands = {OPERAND_WHO, OPERAND_WHO},                                                      \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES, ASPECT_SEATING))

/* Each of the other statements has a kind of node to itself, or shares one with its like. */
#define STRUCTURES(X)                                                                              \
    X(CIRCLE, "circle of N", "seats people 1..N, or those of a list, round a circle",              \
      WRITES(ASPECT_COUNT | ASPECT_POINTER))                                                       \
    X(LINE, "line of N", "seats them in a row, whose end the pointer may not pass",                \
      WRITES(ASPECT_COUNT | ASPECT_POINTER))                                                       \
    X(BOUNCING_LINE, "bouncing line of N", "seats them in a row; the pointer turns at its end",    \
      WRITES(ASPECT_COUNT | ASPECT_POINTER))                                                       \
    X(PARAM, "param X = E", "a constant that a question may replace", NO_EFFECTS)                  \
    X(LET, "let X = E", "a variable", NO_EFFECTS)                                                  \
    X(ASSIGN, "X = E, X[I] = E, X += E", "changes a variable or an entry",                         \
      WRITES(ASPECT_VARIABLES))                                                                    \
    X(DEFINE, "define F(X) = E, define F(X) { }", "a function, which may seat people of its own",  \
      NO_EFFECTS)                                                                                  \
    X(RETURN, "return E", "ends a function with its value", WRITES(ASPECT_CONTROL))                \
    X(EACH_HAS, "each has X = E", "a list with an entry for each label", READS(ASPECT_LABELS))     \
    X(SET, "set X = E", "the file's default for a setting of a game", NO_EFFECTS)                  \
    X(USE, "use \"FILE\"", "loads Lua functions and strategies", NO_EFFECTS)                       \
    X(REMOVE_EACH, "remove each P where C", "everybody goes out whose label P makes C true",       \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES, ASPECTS_OF_LEAVING))                                   \
    X(IF, "if C { } else { }", "runs one block or the other", NO_EFFECTS)                          \
    X(REPEAT, "repeat { }", "makes passes until a `break` or a `stop`", WRITES(ASPECT_ROUND))      \
    X(REPEAT_WHILE, "repeat while C { }", "tests C before each pass", WRITES(ASPECT_ROUND))        \
    X(REPEAT_UNTIL, "repeat until C { }", "tests C before each pass", WRITES(ASPECT_ROUND))        \
    X(REPEAT_DOWN_TO, "repeat down to M { }", "ends the moment that only M are in",                \
      EFFECTS(ASPECT_COUNT, ASPECT_ROUND))                                                         \
    X(REPEAT_TIMES, "repeat N times { }", "makes N passes", WRITES(ASPECT_ROUND))                  \
    X(FOR, "for X in L { }", "makes a pass for each entry of the list", NO_EFFECTS)                \
    X(BREAK, "break", "leaves the loop", WRITES(ASPECT_CONTROL))                                   \
    X(STOP, "stop", "ends the run", WRITES(ASPECT_CONTROL))                                        \
    X(PRINT, "print E, \"TEXT\"", "writes a line", WRITES(ASPECT_OUTPUT))                          \
    X(CHOOSE, "choose X in L, choose { option \"TEXT\" { } }", "a puzzle's move",                  \
      WRITES(ASPECT_CHOICE | ASPECT_VARIABLES))                                                    \
    X(REQUIRE, "require C", "rules out the plays of a puzzle in which C fails",                    \
      WRITES(ASPECT_CHOICE | ASPECT_CONTROL))                                                      \
    X(PLAYER_CHOOSES, "player P chooses X in L seeing V",                                          \
      "a game's move, by someone who knows only V", WRITES(ASPECT_CHOICE | ASPECT_VARIABLES))      \
    X(EACH_CHOOSES, "each P chooses X[P] in L", "all who are in move at once",                     \
      EFFECTS(ASPECT_LABELS | NAMES_PLACES, ASPECT_CHOICE | ASPECT_VARIABLES))                     \
    X(PREFER, "prefer E, E forever V, V",                                                          \
      "what each player wants, the greatest want first; and what an endless play is worth",        \
      NO_EFFECTS)                                                                                  \
    X(ROLL, "roll X in L weighted W", "chance picks an entry, evenly or by the weights",           \
      WRITES(ASPECT_CHOICE | ASPECT_VARIABLES))                                                    \
    X(WITH_CHANCE, "with chance P { } else { }", "chance picks the first block, or else the other",\
      WRITES(ASPECT_CHOICE))                                                                       \
    X(SHOW, "show E for X = L where C first N", "a table with a row for each entry that passes",   \
      NO_EFFECTS)                                                                                  \
    X(PROVE, "prove C for X = 1.. where D", "claims that C holds in every row, without end",       \
      NO_EFFECTS)                                                                                  \
    X(EXPECT, "expect E for X = L is V",                                                           \
      "checks the values against V, or without V that they are true", NO_EFFECTS)
/* clang-format on */

#define AS_STATEMENT(name, ...) STATEMENT_##name,
typedef enum {
    STATEMENT_NONE, /* the node is an expression, or a part of a statement */
    STRUCTURES(AS_STATEMENT) ACTIONS(AS_STATEMENT) STATEMENTS_END
} Statement;

/* The last two take their type from the phrase that they stand in. */
typedef enum { OPERAND_INT, OPERAND_LABEL, OPERAND_WHO, OPERAND_WHERE } Operand;

/* The phrases that say who is meant, and where to. */
typedef enum {
    PHRASE_PERSON,
    PHRASE_PEOPLE,
    PHRASE_PLACE,
    PHRASE_PLACES,
    PHRASE_FIRST,
    PHRASE_LAST,
    PHRASE_TO_FRONT,
    PHRASE_TO_BACK,
    PHRASE_TO_PLACE,
    PHRASE_BEFORE,
    PHRASE_AFTER,
} Phrase;

static inline bool phrase_names_labels(Phrase phrase) {
    return phrase == PHRASE_PERSON || phrase == PHRASE_PEOPLE || phrase == PHRASE_BEFORE ||
           phrase == PHRASE_AFTER;
}

static inline bool phrase_takes_list(Phrase phrase) {
    return phrase == PHRASE_PEOPLE || phrase == PHRASE_PLACES;
}

enum { MOST_OPERANDS = 2 };

typedef struct {
    const char *form, *help; /* capitals in the form stand for what the user fills in */
    Operand operands[MOST_OPERANDS];
    DeclaredEffects effects;
    Primitive primitives[3]; /* of an action, in order; PRIMITIVE_NONE ends them */
} StatementInfo;

const StatementInfo *statement_info(Statement statement);

#endif
