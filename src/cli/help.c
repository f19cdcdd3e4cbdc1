/* The text of --help. */
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

#include "cli/terminal.h"

static const char *const usage =
    "Usage: countout [VERB] RULE|-e TEXT|- [VALUE]... [NAME=VALUE]... [FLAG]...\n\n"
    "Solves elimination puzzles and games that are written as rule files. RULE is a\n"
    "path or the name of an installed rule, and - is standard input. NAME=VALUE\n"
    "replaces a param or a setting; a list (1..9, or 2,3,5) sweeps it, and an open\n"
    "range (1..) searches. NAME=@FILE reads a list, and bare values go to the params\n"
    "in their order.\n\nVerbs:\n";

static const char *const epilogue =
    "\nSettings of a game:\n"
    "  player1=STRATEGY  everyone=STRATEGY  ties=smallest|largest|random\n"
    "  sees=stated|all  method=rational|census|equilibrium|sample  samples=N\n"
    "  after=MOVES  seed=N\n"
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
    "refuted.\n";

void write_help(Outlet *out) {
    outlet_printf(out, "%s", usage);
    write_entries(out, "  ", countout_verbs());
    outlet_printf(out, "\nFlags:\n");
    countout_entry flags[MOST_CONTROLS] = {{NULL}};
    char names[MOST_CONTROLS][40];
    for (size_t i = 0; countout_controls()[i].name; i++) {
        const countout_entry *control = &countout_controls()[i];
        const char letter[] = {flag_letter(control->name) ? '-' : 0, flag_letter(control->name),
                               ',', ' ', 0};
        snprintf(names[i], sizeof names[i], "%s--%s %s", letter, control->name,
                 control->value ? control->value : "");
        flags[i] = (countout_entry){.name = names[i], .help = control->help};
    }
    write_entries(out, "  ", flags);
    outlet_printf(out, "%s", epilogue);
}
