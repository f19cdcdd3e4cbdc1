/* What someone at the prompt has to hand: a rule and some bindings.
 *
 * Everything that runs a rule does so in a child process. Whatever ends that, be it a limit, the
 * memory or Ctrl-C, the prompt comes back with nothing lost. */
#ifndef CLI_REPL_STATE_H
#define CLI_REPL_STATE_H

#include "cli/options.h"

typedef struct {
    const Options *options; /* that the prompt was started with */
    char *path;             /* of the file that was loaded, or NULL */
    char *text;             /* of that file, and of what has been typed since; or NULL */
    Texts bindings;
} ReplState;

static inline const char *repl_text(const ReplState *repl) {
    return repl->text ? repl->text : "";
}

/* Each of these reports whatever goes wrong, and then leaves the state as it was. */

/* Replaces the rule with a file's, and keeps the bindings if it is the same file. */
void repl_load(ReplState *repl, const char *name);
/* Adds statements to the end of the rule. */
void repl_add(ReplState *repl, const char *text);
/* Takes NAME=VALUE, in place of any earlier value of the name. */
void repl_bind(ReplState *repl, const char *binding);
/* Answers `show` and `expect` lines. */
void repl_ask(ReplState *repl, const char *text);
/* Runs a verb with the rest of a command line. */
void repl_run_verb(ReplState *repl, const char *line);

/* Forgets the rule and the bindings, and frees them. */
void repl_clear(ReplState *repl);
/* Returns whether the name was bound. */
bool repl_unbind(ReplState *repl, const char *name);

#endif
