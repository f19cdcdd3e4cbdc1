/* A request: one verb, and all that it is to work on. */
#ifndef API_VERBS_REQUEST_H
#define API_VERBS_REQUEST_H

#include "api/countout.h"
#include "base/context.h"
#include "base/machine.h"

/* clang-format off */
#define VERBS(X)                                                                                   \
    X(RUN, run, "answer a question about a rule (the default)")                                    \
    X(REPORT, report, "tell how a game or a puzzle goes, whatever its `show` lines") \
X(TEST, test, "check the `expect` lines of files or folders")                                  \
    X(TRACE, trace, "show a run step by step")                                                     \
    X(DRAW, draw, "draw a run or a sweep, as text, as SVG or as an HTML page")                     \
    X(GUESS, guess, "look for a formula for a swept column")                                       \
    X(DERIVE, derive, "work out the recurrence that a rule's survivors obey")                      \
    X(PROVE, prove, "prove or refute a claim for every n")                                         \
    X(FIND, find, "look for short rules that give some terms")                                     \
    X(EXPLAIN, explain, "show why each player of a game moves as he does")                         \
    X(PLAY, play, "take a seat in a game, against the solver")                                     \
    X(EXPORT, export, "write a game's tree for Gambit or Graphviz")                                \
    X(LIST, list, "name the installed rules, or show one")
/* clang-format on */

#define AS_VERB(id, name, help) VERB_##id,
/* The prompt has no command of its own: the front end makes a request of each line. */
typedef enum { VERBS(AS_VERB) VERB_REPL, VERB_COUNT } Verb;

extern const countout_entry verb_table[VERB_COUNT + 1];

/* The verb of this name, or VERB_COUNT. */
Verb verb_named(const char *name);

typedef struct {
    const char *catalogue; /* its folder, or NULL to look for it */
    Verb verb;
    /* Each control's value as it was given, "" if it takes none, or NULL if it is absent. */
    const char *given[CONTROLS_END];
    const char *text_path; /* the file that the text of CONTROL_EVAL stands for, or NULL */
    VEC(const char *) operands, bindings;

    /* What the controls come to. */
    Context context;
    uint64_t shard, shards;
    double timeout;        /* seconds, or 0 */
    uint64_t max_memory;   /* bytes */
    bool memory_is_capped; /* by a container */
} Request;

/* request_limits.c: works those out, apart from the context's names, halt and progress. */
bool request_settle(Request *request, Allowance allowance, Fault *fault);
/* Sets the fault for running out of memory. */
void request_blame_memory(const Request *request, Fault *fault);

/* Fails with a message that a control takes `wanted`, and not what it was given. */
bool request_refuse(const Request *request, Control control, const char *wanted, Fault *fault);
/* Reads a control as one of some words, which end with NULL; if it is absent, the first. */
bool request_word(const Request *request, Control control, const char *const *words, int *index,
                  Fault *fault);
/* Reads a control, if it is given, as a number from 1 to `most`, such as 500, 1e9 or 2G. */
bool request_count(const Request *request, Control control, uint64_t most, uint64_t *count,
                   Fault *fault);

#endif
