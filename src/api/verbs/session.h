/* What every verb works with: the request, the rule that it names, and its questions. */
#ifndef API_VERBS_SESSION_H
#define API_VERBS_SESSION_H

#include "api/verbs/catalogue.h"
#include "api/verbs/console.h"
#include "api/verbs/request.h"
#include "query/rule.h"
#include "query/sweep.h"

typedef struct {
    const Request *request;
    const Console *console;
    Context context;
    atomic_uint used;
    atomic_int digits;
    unsigned notes_due; /* the ways, as Used bits, that the user is yet to be warned of */
    Catalogue catalogue;
    Rule rule;
    bool gives_data; /* a report is to be written as JSON */
    /* A game that is solved once for several verbs, if the program is not NULL. */
    struct {
        Question question;
        const Node *columns; /* of the program, which may be borrowed */
        Program *program;
        Runner runner;
    } held;
} Session;

/* The session must not move until it is closed. */
void session_open(Session *session, const Request *request, const Console *console);
/* Takes up another request for the same rule. */
void session_resume(Session *session, const Request *request);
void session_close(Session *session);

static inline const char *session_control(const Session *session, Control control) {
    return control_name(&session->context, control);
}

/* Reads a file that the request names, or the console's input for `-`. The rule keeps the source
 * for as long as a fault may point into it. Returns NULL with a fault. */
const Source *session_read(Session *session, const char *path, const char *what, size_t limit,
                           Fault *fault);

/* A function that returns a status has reported whatever went wrong. */

/* Loads a rule in place of any other: from the file or installed rule of this name, or from
 * the console's input for `-`. */
Status session_load(Session *session, const char *name);
/* The same from text, whose name may be NULL. */
Status session_load_text(Session *session, const char *text, const char *name);
/* The same from wherever the request says. */
Status session_load_given(Session *session);

/* Sets `gives_data` from the request's format. */
Status session_read_form(Session *session);
/* Where the lines that a rule prints go while a report is JSON; otherwise NULL. */
static inline Stream *session_aside(const Session *session) {
    return session->gives_data ? session->console->errors : NULL;
}

/* held.c: loads and compiles the request's rule, and holds it if it is one game. */
Status session_hold(Session *session);
/* Whether the game that is held can answer a question, for the request's verb. */
bool session_holds(const Session *session, const Question *question);

/* Whether it says anything. */
bool session_has_rule(const Session *session);
/* bindings.c: all the request's bindings, for the rule that is loaded. */
Node *session_bindings(Session *session, Faults *faults);
/* The question that the request asks of it, with these columns, which may be NULL. */
Status session_question(Session *session, const char *columns, Question *question);
/* Loads the request's rule, and gives its whole question. */
Status session_prepare(Session *session, Question *question);

/* Gives a question with no columns those of the file's first `show` line. It keeps the rule's
 * natural result if they need a helper that only that line binds. */
void session_borrow_columns(Session *session, Question *question);
/* Gives a program, which must be freed, and an inquiry that runs it. */
Status session_compile(Session *session, const Question *question, Program **program,
                       Inquiry *inquiry);

/* Does something with a compiled question, or fails with the inquiry's fault. */
typedef bool Answerer(Session *session, const Question *question, Inquiry *inquiry,
                      const void *data);
/* Compiles the question and has it answered; then says how, if the request wants that. */
Status session_ask(Session *session, const Question *question, Answerer *answer, const void *data);

/* Loads the rule that the request names, and asks the request's question. */
Status session_answer_given(Session *session, Answerer *answer, const void *data);
/* games.c: works on one game whose params have their values, failing with the machine's fault. */
bool session_with_game(Session *session, Inquiry *inquiry,
                       bool (*work)(void *session, Runner *runner));

/* stats.c */
void tell_stats(const Session *session, const Inquiry *inquiry, double seconds);

/* Carries out the request's verb, which is not `repl`. */
Status session_run_verb(Session *session);

#define AS_VERB_PROTOTYPE(id, name, help) Status verb_##name(Session *session);
VERBS(AS_VERB_PROTOTYPE)

/* run.c: answers a question as `run` does. */
Status run_question(Session *session, const Question *question);
/* lines.c: does the work of `countout_answer`. */
Status session_answer_lines(Session *session, const char *text);
/* prove.c: judges the `prove` lines for `test`, and counts them. */
Status test_claims(Session *session, size_t *passed, size_t *failed);
/* Judges a claim, and says nothing. If it is false, it gives the value at which it fails. */
Status session_judge(Session *session, const Question *question, Int *refuted_at);
/* Adds the rule's recurrence, as a rule file. */
bool session_derives(Session *session, const Node *bindings, Buffer *out);
/* test.c: checks an `expect` line. */
Status test_expectation(Session *session, const Node *statement);

#endif
