/* A rule file, parsed and checked, with its Lua loaded. */
#ifndef QUERY_RULE_H
#define QUERY_RULE_H

#include "compiler/bytecode/program.h"
#include "compiler/check/check.h"
#include "compiler/syntax/parse.h"
#include "solve/lua/scripts.h"

/* Where `use` may look. Each folder ends in a slash, or is NULL. */
typedef struct {
    const char *own, *library;
    bool forbidden;
    const char *extra; /* the path of one more file, which the user has named; or NULL */
} LuaFolders;

typedef struct {
    const char *name;
    Type type;
} RuleParam;

typedef struct {
    Tree tree;
    const Source *source;
    const Node *statements;
    const Node *checked_part; /* those again, less the lines that only ask, of which there may be
                                 thousands */
    VEC(RuleParam) params;    /* in the order of their declaration */
    RuleKind kind;
    bool seats, text_moves;
    Scripts scripts;
    Guest *guest; /* or NULL */
} Rule;

/* Takes over the source. Whether or not it fails, the rule must outlive the faults that were added,
 * and must then be freed. */
bool rule_load(Rule *rule, Source *source, const LuaFolders *folders, const Context *context,
               Faults *faults);
void rule_free(Rule *rule);

/* Parses text that goes with the rule, such as a part of a command line. */
Node *rule_parse(Rule *rule, const char *name, const char *text, Goal goal, Faults *faults);
/* The same for text of our own making. It is NULL if that is wrong. */
Node *rule_parse_own(Rule *rule, const char *text, Goal goal);
/* Returns NULL, having added to `faults`, if there is a mistake. */
Checked *rule_check(const Rule *rule, const Question *question, const Context *context,
                    Faults *faults);
/* Whether a question has no mistake. */
bool rule_accepts(const Rule *rule, const Question *question, const Context *context);
/* It fails like `rule_check`. */
Program *rule_compile(const Rule *rule, const Question *question, const Context *context,
                      Faults *faults);

#endif
