/* The verbs and flags, and the text of --help. */
#include "cli/options.h"

#include "output/grid.h"

const VerbInfo verb_table[VERB_COUNT] = {
    [VERB_RUN] = {"run", "answer a question about a rule (the default)"},
    [VERB_TEST] = {"test", "check the `expect` lines of files or folders"},
    [VERB_TRACE] = {"trace", "show a run step by step"},
    [VERB_DRAW] = {"draw", "draw a run or a sweep, in the terminal or with -o as .svg or .html"},
    [VERB_GUESS] = {"guess", "look for a formula for a swept column"},
    [VERB_EXPLAIN] = {"explain", "show why each player of a game moves as he does"},
    [VERB_PLAY] = {"play", "take a seat in a game, against the solver"},
    [VERB_EXPORT] = {"export", "write a game's tree for Gambit or Graphviz"},
    [VERB_LIST] = {"list", "name the installed rules, or show one"},
    [VERB_REPL] = {"repl", "work on a rule at a prompt"},
};

#define FOR(verb) (1U << VERB_##verb)
#define ASKING (FOR(RUN) | FOR(TRACE) | FOR(DRAW) | FOR(GUESS) | FOR(EXPLAIN))

const FlagInfo flag_table[FLAG_COUNT] = {
    [FLAG_EVAL] = {"eval", 'e', "TEXT", ALL_VERBS, "take the rule from TEXT"},
    [FLAG_SHOW] = {"show", 0, "'E, ...'", ASKING, "the columns to show"},
    [FLAG_WHERE] = {"where", 0, "C", ASKING, "keep the rows where C holds"},
    [FLAG_FIRST] = {"first", 0, "N", ASKING, "stop after N rows"},
    [FLAG_FORMAT] =
        {"format", 0, "NAME", FOR(RUN) | FOR(TRACE) | FOR(DRAW) | FOR(EXPORT),
         "table, plain, csv, json or bfile; to draw, text, svg or html; to export, efg or dot"},
    [FLAG_OUTPUT] = {"output", 'o', "FILE", ASKING | FOR(EXPORT),
                     "write to FILE, whole or not at all"},
    [FLAG_RUNS] = {"runs", 0, NULL, FOR(RUN), "merge consecutive rows that show the same"},
    [FLAG_OFFSET] = {"offset", 0, "I", FOR(RUN), "the first index of a b-file"},
    [FLAG_FLATTEN] = {"flatten", 0, NULL, FOR(RUN), "join the rows' lists into one sequence"},
    [FLAG_CHECK] = {"check", 0, "BFILE", FOR(RUN), "compare the last column with an OEIS b-file"},
    [FLAG_ALL] = {"all", 0, NULL, FOR(RUN), "list every shortest solution of a puzzle"},
    [FLAG_MOVE] = {"move", 0, "I", FOR(EXPLAIN), "explain only the I-th move"},
    [FLAG_AS] = {"as", 0, "P", FOR(PLAY), "the player whose seat you take"},
    [FLAG_JOBS] = {"jobs", 0, "N", ALL_VERBS, "threads to use (default: one for each core)"},
    [FLAG_SHARD] = {"shard", 0, "I/M", FOR(RUN), "do only part I of M of a sweep or search"},
    [FLAG_STATS] = {"stats", 0, NULL, ALL_VERBS, "say how the answer was reached"},
    [FLAG_BYTECODE] = {"bytecode", 0, NULL, FOR(RUN),
                       "print the compiled program, and run nothing"},
    [FLAG_NO_SHORTCUTS] = {"no-shortcuts", 0, NULL, ALL_VERBS, "do everything the plain, slow way"},
    [FLAG_NO_LUA] = {"no-lua", 0, NULL, ALL_VERBS, "refuse a rule that uses Lua"},
    [FLAG_TIMEOUT] = {"timeout", 0, "SECONDS", ALL_VERBS, "give up after this long"},
    [FLAG_MAX_MEMORY] = {"max-memory", 0, "SIZE", ALL_VERBS,
                         "memory to use at most, such as 500M or 2G"},
    [FLAG_MAX_DIGITS] = {"max-digits", 0, "N", ALL_VERBS, "digits of one integer"},
    [FLAG_MAX_LIST] = {"max-list", 0, "N", ALL_VERBS, "entries of one list"},
    [FLAG_MAX_STATES] = {"max-states", 0, "N", ALL_VERBS, "states of a game or a puzzle"},
    [FLAG_MAX_LUA_STEPS] = {"max-lua-steps", 0, "N", ALL_VERBS, "instructions of one Lua call"},
    [FLAG_MAX_LUA_MEMORY] = {"max-lua-memory", 0, "SIZE", ALL_VERBS, "memory for Lua"},
    [FLAG_HELP] = {"help", 'h', NULL, ALL_VERBS, "print this help"},
    [FLAG_VERSION] = {"version", 0, NULL, ALL_VERBS, "print the version"},
};

void write_help(Buffer *out) {
    buffer_text(out,
                "Usage: countout [VERB] RULE|-e TEXT|- [NAME=VALUE]... [FLAG]...\n\n"
                "Solves elimination puzzles and games that are written as rule files. RULE is a\n"
                "path or the name of an installed rule, and - is standard input. NAME=VALUE\n"
                "replaces a param or a setting; a list (1..9, or 2,3,5) sweeps it, and an open\n"
                "range (1..) searches.\n\nVerbs:\n");
    Grid verbs = {0}, flags = {0};
    for (const VerbInfo *verb = verb_table; verb < verb_table + VERB_COUNT; verb++)
        buffer_printf(&verbs.rows, "  %s\t%s\n", verb->name, verb->help);
    grid_finish(&verbs, out);
    buffer_text(out, "\nFlags:\n");
    for (const FlagInfo *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        buffer_printf(&flags.rows, flag->letter ? "  -%c, " : "  ", flag->letter);
        buffer_printf(&flags.rows, "--%s %s\t%s\n", flag->name, flag->value ? flag->value : "",
                      flag->help);
    }
    grid_finish(&flags, out);
    buffer_text(out,
                "\nSettings of a game:\n"
                "  player1=STRATEGY  everyone=STRATEGY  ties=smallest|largest|random\n"
                "  sees=stated|all  method=rational|census  after=MOVES  seed=N\n"
                "\nExamples:\n"
                "  countout josephus n=41 k=3\n"
                "  countout emperor n=1..20\n"
                "  countout -e 'circle of 41; count every 3'\n"
                "  countout josephus n=41 k=1.. --where 'survivor == 1' --show k\n"
                "  countout beans beans=20 player1=weak_noble\n"
                "  countout guess josephus k=2\n"
                "  countout draw josephus n=41 -o circle.svg\n"
                "\nExit status: 0 done; 1 a check failed, or there is no answer; 2 wrong usage or\n"
                "source; 3 an error while running; 4 a limit was reached.\n");
}
