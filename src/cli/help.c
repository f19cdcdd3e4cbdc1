/* The flags, and the text of --help. */
#include "cli/options.h"

#include "show/rows/grid.h"

#define FOR(verb) (1U << VERB_##verb)
#define ASKING (FOR(RUN) | FOR(REPORT) | FOR(TRACE) | FOR(DRAW) | FOR(GUESS) | FOR(EXPLAIN))

const FlagInfo flag_table[CONTROLS_END] = {
    [CONTROL_EVAL] = {'e', "TEXT", ALL_VERBS, "take the rule from TEXT"},
    [CONTROL_SHOW] = {0, "'E, ...'", (ASKING & ~FOR(REPORT)) | FOR(PROVE), "the columns to show"},
    [CONTROL_WHERE] = {0, "C", ASKING | FOR(PROVE), "keep the rows where C holds"},
    [CONTROL_FIRST] = {0, "N", ASKING, "stop after N rows"},
    [CONTROL_FORMAT] =
        {0, "NAME", FOR(RUN) | FOR(TRACE) | FOR(DRAW) | FOR(EXPORT) | FOR(DERIVE),
         "table, plain, csv, json or bfile; to draw, text, svg or html; to export, efg or dot"},
    [CONTROL_ROWS] = {0, "FILE", ASKING,
                      "bind params from each line of FILE, or of - for standard input"},
    [CONTROL_USE] = {0, "FILE", ALL_VERBS, "load a Lua file, as if the rule had a `use` line"},
    [CONTROL_OUTPUT] = {'o', "FILE", ASKING | FOR(EXPORT) | FOR(PROVE) | FOR(DERIVE),
                        "write to FILE, whole or not at all"},
    [CONTROL_RUNS] = {0, NULL, FOR(RUN), "merge consecutive rows that show the same"},
    [CONTROL_OFFSET] = {0, "I", FOR(RUN), "the first index of a b-file"},
    [CONTROL_FLATTEN] = {0, NULL, FOR(RUN), "join the rows' lists into one sequence"},
    [CONTROL_CHECK] = {0, "BFILE", FOR(RUN), "compare the last column with an OEIS b-file"},
    [CONTROL_ALL] = {0, NULL, FOR(RUN) | FOR(REPORT), "list every shortest solution of a puzzle"},
    [CONTROL_MOVE] = {0, "I", FOR(EXPLAIN), "explain only the I-th move"},
    [CONTROL_AS] = {0, "P", FOR(PLAY), "the player whose seat you take"},
    [CONTROL_JOBS] = {0, "N", ALL_VERBS, "threads to use (default: one for each core allowed)"},
    [CONTROL_SHARD] = {0, "I/M", FOR(RUN), "do only part I of M of a sweep or search"},
    [CONTROL_STATS] = {0, NULL, ALL_VERBS, "say how the answer was reached"},
    [CONTROL_BYTECODE] = {0, NULL, FOR(RUN), "print the compiled program, and run nothing"},
    [CONTROL_WORDS] = {0, NULL, FOR(LIST), "name the words of the language, for an editor"},
    [CONTROL_NO_SHORTCUTS] = {0, NULL, ALL_VERBS, "do everything the plain, slow way"},
    [CONTROL_NO_LUA] = {0, NULL, ALL_VERBS, "refuse a rule that uses Lua"},
    [CONTROL_TIMEOUT] = {0, "SECONDS", ALL_VERBS, "give up after this long"},
    [CONTROL_MAX_MEMORY] = {0, "SIZE", ALL_VERBS, "memory to use at most, such as 500M or 2G"},
    [CONTROL_MAX_DIGITS] = {0, "N", ALL_VERBS, "digits of one integer"},
    [CONTROL_MAX_LIST] = {0, "N", ALL_VERBS, "entries of one list"},
    [CONTROL_MAX_DEPTH] = {0, "N", ALL_VERBS, "calls of functions within one another"},
    [CONTROL_MAX_FAMILY] = {0, "N", ALL_VERBS, "members of a family, such as permutations"},
    [CONTROL_MAX_PEOPLE] = {0, "N", ALL_VERBS, "people of a rule that moves or adds them"},
    [CONTROL_MAX_STATES] = {0, "N", ALL_VERBS, "states of a game or a puzzle"},
    [CONTROL_MAX_LUA_STEPS] = {0, "N", ALL_VERBS, "instructions of one Lua call"},
    [CONTROL_MAX_LUA_MEMORY] = {0, "SIZE", ALL_VERBS, "memory for Lua"},
    [CONTROL_CERTIFICATE] = {0, "FILE", FOR(PROVE), "write the proofs' steps as SMT-LIB"},
    [CONTROL_HELP] = {'h', NULL, ALL_VERBS, "print this help"},
    [CONTROL_VERSION] = {0, NULL, ALL_VERBS, "print the version"},
};

void write_help(Buffer *out) {
    buffer_text(out,
                "Usage: countout [VERB] RULE|-e TEXT|- [VALUE]... [NAME=VALUE]... [FLAG]...\n\n"
                "Solves elimination puzzles and games that are written as rule files. RULE is a\n"
                "path or the name of an installed rule, and - is standard input. NAME=VALUE\n"
                "replaces a param or a setting; a list (1..9, or 2,3,5) sweeps it, and an open\n"
                "range (1..) searches. NAME=@FILE reads a list, and bare values go to the params\n"
                "in their order.\n\nVerbs:\n");
    Grid verbs = {0}, flags = {0};
    for (const VerbInfo *verb = verb_table; verb < verb_table + VERB_COUNT; verb++)
        buffer_printf(&verbs.rows, "  %s\t%s\n", verb->name, verb->help);
    grid_finish(&verbs, out);
    buffer_text(out, "\nFlags:\n");
    for (const FlagInfo *flag = flag_table; flag < flag_table + CONTROLS_END; flag++) {
        buffer_printf(&flags.rows, flag->letter ? "  -%c, " : "  ", flag->letter);
        buffer_printf(&flags.rows, "--%s %s\t%s\n", control_word((Control)(flag - flag_table)),
                      flag->value ? flag->value : "", flag->help);
    }
    grid_finish(&flags, out);
    buffer_text(out,
                "\nSettings of a game:\n"
                "  player1=STRATEGY  everyone=STRATEGY  ties=smallest|largest|random\n"
                "  sees=stated|all  method=rational|census|equilibrium  after=MOVES  seed=N\n"
                "  precision=exact|float  'player2=[STRATEGY, ...] weighted [N, ...]'\n"
                "\nExamples:\n"
                "  countout josephus n=41 k=3\n"
                "  countout emperor n=1..20\n"
                "  countout -e 'circle of 41; count every 3'\n"
                "  countout josephus n=41 k=1.. --where 'survivor == 1' --show k\n"
                "  countout beans beans=20 player1=weak_noble\n"
                "  countout guess josephus k=2\n"
                "  countout draw josephus n=41 -o circle.svg\n"
                "\nExit status: 0 done; 1 a check failed, or there is no answer; 2 wrong usage or\n"
                "source; 3 an error while running; 4 a limit was reached; 5 neither proved nor\n"
                "refuted.\n");
}
