/* What someone at the prompt has to hand: a rule and some bindings.
 *
 * Everything that runs a rule does so in a child process. Whatever ends that, be it a limit, the
 * memory or Ctrl-C, the prompt comes back with nothing lost. */
#ifndef CLI_DESK_H
#define CLI_DESK_H

#include "cli/catalogue.h"
#include "cli/options.h"
#include "syntax/tree.h"

typedef struct {
    const Options *options; /* that the prompt was started with */
    Catalogue catalogue;
    Arena arena;      /* for all the text below */
    const char *path; /* of the file that was loaded, or NULL */
    const char *text; /* of that file, and of what has been typed since */
    Tree tree;
    const Node *statements; /* of the text */
    VEC(const char *) bindings;
} Desk;

void desk_open(Desk *desk, const Options *options);
void desk_close(Desk *desk);

/* Each of these reports whatever goes wrong, and then leaves the desk as it was. */

/* Replaces the rule with a file's, and keeps the bindings if it is the same file. */
bool desk_load(Desk *desk, const char *name);
/* Adds statements to the end of the rule. */
bool desk_add(Desk *desk, const char *text);
/* Takes NAME=VALUE, in place of any earlier value of the name. */
void desk_bind(Desk *desk, const char *binding);
/* Answers `show` and `expect` lines. */
void desk_ask(Desk *desk, const char *text);
/* Runs a verb with the rest of a command line. */
void desk_run(Desk *desk, const char *line);

/* Forgets the rule and the bindings. */
void desk_clear(Desk *desk);
/* Returns whether the name was bound. */
bool desk_unbind(Desk *desk, const char *name);
/* Whether the rule declares a variable of this name outside any block. */
bool desk_has_variable(const Desk *desk, const char *name, size_t length);

#endif
