/* The controls that a user has over a piece of work. A front end offers each in its own way, such
 * as a flag, and a message that points to one gets its name from the context. */
#ifndef BASE_CONTROLS_H
#define BASE_CONTROLS_H

/* Each has its word, what its value is called, the verbs that take it, and a line of help. */
/* clang-format off */
#define CONTROLS(X)                                                                                \
    X(EVAL, "eval", "TEXT", ALL_VERBS, "take the rule from TEXT")                                  \
    X(SHOW, "show", "'E, ...'", (ASKING & ~FOR(REPORT)) | FOR(PROVE), "the columns to show")       \
    X(WHERE, "where", "C", ASKING | FOR(PROVE), "keep the rows where C holds")                     \
    X(FIRST, "first", "N", ASKING, "stop after N rows")                                            \
    X(FORMAT, "format", "NAME", ASKING | FOR(PLAY) | FOR(EXPORT) | FOR(DERIVE) | FOR(PROVE),       \
      "table, plain, csv, json or bfile; to draw, text, svg or html; to export, efg "  \
      "or dot; to prove, latex; to derive, pari or python; for any report, json")                                     \
    X(ROWS, "rows", "FILE", ASKING,                                                                \
      "bind params from each line of FILE, or of - for standard input")                            \
    X(USE, "use", "FILE", ALL_VERBS, "load a Lua file, as if the rule had a `use` line")           \
    X(OUTPUT, "output", "FILE", ASKING | FOR(EXPORT) | FOR(PROVE) | FOR(DERIVE) | FOR(FIND),       \
      "write to FILE, whole or not at all")                                                        \
    X(RUNS, "runs", NULL, FOR(RUN), "merge consecutive rows that show the same")                   \
    X(ACROSS, "across", "NAME", FOR(RUN) | FOR(DRAW),                                              \
      "lay a sweep out as a two-way table, with NAME along the top")                               \
    X(OFFSET, "offset", "I", FOR(RUN), "the first index of a b-file")                              \
    X(FLATTEN, "flatten", NULL, FOR(RUN), "join the rows' lists into one sequence")                \
    X(CHECK, "check", "BFILE", FOR(RUN), "compare the last column with an OEIS b-file")            \
    X(ALL, "all", NULL, FOR(RUN) | FOR(REPORT), "list every shortest solution, or equilibrium")    \
    X(ORDER, "order", "LIST", FOR(FIND), "look for rules with this order of leaving")              \
    X(MOVE, "move", "I", FOR(EXPLAIN), "explain only the I-th move")                               \
    X(AS, "as", "P", FOR(PLAY), "the player whose seat you take")                                  \
    X(HAND, "hand", "I", FOR(PLAY), "play the I-th hand that the seed deals")                      \
    X(JOBS, "jobs", "N", ALL_VERBS, "threads to use (default: one for each core allowed)")         \
    X(SHARD, "shard", "I/M", FOR(RUN), "do only part I of M of a sweep or search")                 \
    X(STATS, "stats", NULL, ALL_VERBS, "say how the answer was reached")                           \
    X(BYTECODE, "bytecode", NULL, FOR(RUN), "print the compiled program, and run nothing")         \
    X(WORDS, "words", NULL, FOR(LIST), "name the words of the language, for an editor")            \
    X(NO_SHORTCUTS, "no-shortcuts", NULL, ALL_VERBS, "do everything the plain, slow way")          \
    X(NO_LUA, "no-lua", NULL, ALL_VERBS, "refuse a rule that uses Lua")                            \
    X(TIMEOUT, "timeout", "SECONDS", ALL_VERBS, "give up after this long")                         \
    X(MAX_MEMORY, "max-memory", "SIZE", ALL_VERBS, "memory to use at most, such as 500M or 2G")    \
    X(MAX_DIGITS, "max-digits", "N", ALL_VERBS, "digits of one integer")                           \
    X(MAX_LIST, "max-list", "N", ALL_VERBS, "entries of one list")                                 \
    X(MAX_DEPTH, "max-depth", "N", ALL_VERBS, "calls of functions within one another")             \
    X(MAX_FAMILY, "max-family", "N", ALL_VERBS, "members of a family, such as permutations")       \
    X(MAX_PEOPLE, "max-people", "N", ALL_VERBS, "people of a rule that moves or adds them")        \
    X(MAX_STATES, "max-states", "N", ALL_VERBS, "states of a game or a puzzle")                    \
    X(MAX_LUA_STEPS, "max-lua-steps", "N", ALL_VERBS, "instructions of one Lua call")              \
    X(MAX_LUA_MEMORY, "max-lua-memory", "SIZE", ALL_VERBS, "memory for Lua")                       \
    X(CERTIFICATE, "certificate", "FILE", FOR(PROVE), "write the proofs' steps as SMT-LIB")        \
    X(HELP, "help", NULL, ALL_VERBS, "print this help")                                            \
    X(VERSION, "version", NULL, ALL_VERBS, "print the version")
/* clang-format on */

#define AS_CONTROL(id, ...) CONTROL_##id,
typedef enum { CONTROLS(AS_CONTROL) CONTROLS_END } Control;

#define AS_CONTROL_WORD(id, word, ...) word,

static inline const char *control_word(Control control) {
    static const char *const words[] = {CONTROLS(AS_CONTROL_WORD)};
    return words[control];
}

#endif
