/* The streams that a front end gives to a command, and reporting faults on them. */
#ifndef API_VERBS_CONSOLE_H
#define API_VERBS_CONSOLE_H

#include "base/file.h"
#include "show/rows/document_out.h"

typedef struct Console {
    Stream *out, *errors;
    Stream *certificate;    /* which is written in one piece */
    Inlet input;            /* that `-` names, and that a player types */
    const char *input_path; /* of that */
    bool input_is_seen;     /* what is typed appears among the output without our help */
    /* Hears of each fault before it is written, and makes one that is STATUS_STOPPED say why. */
    void (*hear)(const struct Console *console, Fault *fault);
} Console;

/* Adds a line of the input, and returns false at its end. */
bool console_read_line(const Console *console, Buffer *line);

/* Writes text to the stream for errors. */
void console_tell(const Console *console, const char *format, ...) PRINTF_LIKE(2);

/* These return the status that the command has come to. */

/* Writes and frees a buffer, reporting any failure. */
Status console_deliver(const Console *console, Buffer *text);
/* The same for a document, which is left empty. */
Status console_deliver_page(const Console *console, Document *page);
Status console_report(const Console *console, const Fault *fault);
/* In the order of the source. It empties the list. */
Status console_report_all(const Console *console, Faults *faults);

static inline Status worse(Status a, Status b) {
    return a > b ? a : b;
}

#endif
