/* The standard streams, and files named for output. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "output/stream.h"

typedef struct {
    Stream stream;
    int descriptor;
    const char *name;
    char *temporary, *target; /* for a file: where it is written, and where it then goes */
} Outlet;

Outlet outlet_standard(void);
Outlet outlet_errors(void);
/* Opens a file that will replace `path`; or standard output if that is NULL or `-`. */
bool outlet_open(Outlet *outlet, const char *path, Fault *fault);
/* With `keep`, puts the file in place. Otherwise leaves whatever was there before. */
bool outlet_close(Outlet *outlet, bool keep, Fault *fault);

/* Writes text to standard error. */
void tell(const char *format, ...) PRINTF_LIKE(1);
/* Writes and frees a buffer, reporting any failure, and returns the status to exit with. */
Status deliver(Stream *stream, Buffer *text);

/* These write to standard error, and return the status to exit with. */
Status report(const Fault *fault);
/* In the order of the source. It empties the list. */
Status report_all(Faults *faults);

/* A context's `progress`, or NULL if standard error is no terminal. */
void (*progress_display(void))(const char *text);
/* Wipes the line of progress, if there is one. */
void progress_clear(void);

#endif
