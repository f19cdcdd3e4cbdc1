/* This folder holds what any program needs: memory, files, threads, limits and errors.
 *
 * A function that can fail returns false and fills in a `Fault`, which says what went wrong, where,
 * and how to mend it. So a failure is one line, as in `return fault_error(fault, "division by
 * zero");`. A fault is data until `fault_render` writes it with the source line and a caret. */
#ifndef BASE_FAULT_H
#define BASE_FAULT_H

#include "base/source.h"

/* These are the exit statuses, except the last. */
typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,  /* an expectation failed, or there is no answer */
    STATUS_WRONG = 2,   /* wrong usage or wrong source */
    STATUS_ERROR = 3,   /* an error while running */
    STATUS_LIMIT = 4,   /* a limit was reached */
    STATUS_UNKNOWN = 5, /* a claim is neither proved nor refuted */
    STATUS_STOPPED = 6, /* the work was called off */
} Status;

enum { FAULT_TEXT_SIZE = 400 };

typedef struct {
    Status status;
    Span span;
    Span caller; /* the rule's line, when `span` lies in Lua */
    char message[FAULT_TEXT_SIZE];
    char help[FAULT_TEXT_SIZE];
    char note[FAULT_TEXT_SIZE]; /* the circumstances: bindings, moves so far */
} Fault;

typedef VEC(Fault) Faults;

/* These fill in a fault and return false, so that `return fault_set(...)` reports a failure. */
bool fault_set(Fault *fault, Status status, Span span, const char *format, ...) PRINTF_LIKE(4);
bool fault_vset(Fault *fault, Status status, Span span, const char *format, va_list arguments)
    __attribute__((format(printf, 4, 0)));
/* An error while running, whose place the VM will fill in. */
bool fault_error(Fault *fault, const char *format, ...) PRINTF_LIKE(2);
/* A limit, with the name of the control that raises it, or NULL. */
bool fault_limit(Fault *fault, const char *control, const char *format, ...) PRINTF_LIKE(3);
bool fault_help(Fault *fault, const char *format, ...) PRINTF_LIKE(2);
/* Adds to the note. */
bool fault_note(Fault *fault, const char *format, ...) PRINTF_LIKE(2);

/* Adds a fault to the list and returns it. Past LIMIT_FAULTS it replaces the last. */
Fault *faults_add(Faults *faults, Span span, const char *format, ...) PRINTF_LIKE(3);

/* In characters, from 1. */
size_t span_column(Span span);
/* Writes the message, the source line with a caret, the note and the fix. */
void fault_render(const Fault *fault, bool colour, Buffer *out);

#endif
