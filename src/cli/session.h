/* What every verb works with: the options, the rule that they name, and its questions. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/catalogue.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "query/rule.h"
#include "query/sweep.h"

typedef struct {
    const Options *options;
    Context context;
    atomic_uint used;
    Catalogue catalogue;
    Rule rule;
    Stream *out;
} Session;

/* A function that returns a status has reported whatever went wrong. */

/* Loads a rule in place of any other: from the file or installed rule of this name, or from
 * standard input for `-`. */
Status session_load(Session *session, const char *name);
/* The same from wherever the command line says. */
Status session_load_given(Session *session);

/* Whether it says anything. */
bool session_has_rule(const Session *session);
/* Loads that rule, and gives the question that the bindings, --show, --where and --first ask. */
Status session_prepare(Session *session, Question *question);

/* Does something with a compiled question, or fails with the inquiry's fault. */
typedef bool Answerer(Session *session, const Question *question, Inquiry *inquiry,
                      const void *data);
/* Compiles the question and has it answered; then says how, if --stats asks. */
Status session_ask(Session *session, const Question *question, Answerer *answer, const void *data);

/* Loads the rule that the command line names, and asks the command line's question. */
Status session_answer_given(Session *session, Answerer *answer, const void *data);
/* games.c: works on one game whose params have their values, failing with the machine's fault. */
bool session_with_game(Session *session, Inquiry *inquiry, bool (*work)(Session *, Runner *));

static inline Status worse(Status a, Status b) {
    return a > b ? a : b;
}

/* stats.c */
void tell_stats(const Session *session, const Inquiry *inquiry, double seconds);

/* The verbs. */
Status verb_run(Session *session);
Status verb_test(Session *session);
Status verb_trace(Session *session);
Status verb_draw(Session *session);
Status verb_guess(Session *session);
Status verb_list(Session *session);
Status verb_explain(Session *session);
Status verb_play(Session *session);
Status verb_export(Session *session);

/* run.c: answers a question as `run` does. */
Status run_question(Session *session, const Question *question);
/* test.c: checks an `expect` line. */
Status test_expectation(Session *session, const Node *statement);

#endif
