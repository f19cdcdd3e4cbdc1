/* What lies behind a handle of the library. */
#ifndef API_HANDLE_H
#define API_HANDLE_H

#include <locale.h>

#include "api/countout.h"
#include "api/verbs/session.h"

/* One of the caller's streams. */
typedef struct {
    Stream stream;
    countout *handle;
    countout_stream which;
} Channel;

struct countout {
    Console console; /* first, so that its functions can find the handle */
    Channel channels[COUNTOUT_CERTIFICATE + 1];
    countout_streams streams; /* of the call in progress; all zeros if it writes only messages */
    Buffer message;
    VEC(countout_diagnostic) diagnostics;
    VEC(countout_entry) entries;
    Arena texts; /* of those two */

    Request request; /* owns its texts, but not its operands */
    Allowance allowance;
    char *names[CONTROLS_END];
    char *rule_name, *rule_text; /* what was loaded, or what was compiled and its name */
    Session session;             /* is open once something has been loaded */
    bool is_loaded;
    Session *holder;       /* of a game that is held, or NULL */
    struct Cursor *cursor; /* of the question that is being answered, or NULL */

    Halt cancelled, halt;
    Budget budget;
    locale_t c_locale,
        callers_locale;  /* work is done in the first, so that a decimal has a point */
    double seconds_left; /* for this piece of work, if it has a timeout */
};

/* handle.c: forgets what the last call gave. */
void handle_forget_results(countout *handle);
/* A copy that lasts until then. */
const char *handle_keep(countout *handle, const char *text);

/* limits.c. A piece of work may go on over several calls, each between `enter` and `leave`. */
Status handle_begin_work(countout *handle);
void handle_enter(countout *handle);
countout_status handle_leave(countout *handle, Status status);
/* Rewrites a STATUS_STOPPED fault to say why the work was called off. */
void handle_explain_stop(const countout *handle, Fault *fault);

/* streams.c */
void handle_open_console(countout *handle, const countout_streams *streams);
void handle_drop_game(countout *handle);

/* rows.c */
void handle_drop_question(countout *handle);

#endif
