/* The standard streams, and the program's own messages. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "cli/outlet.h"
#include "countout.h"

extern Outlet standard_output, standard_error;

/* To be called before any file is opened. */
void terminal_open(void);
void terminal_close(void);

/* A handle for looking things up. It holds no rule. */
countout *reference(void);

/* Writes an error, with a line of help unless that is NULL. It returns false. */
bool complain(const char *help, const char *format, ...) PRINTF_LIKE(2);
/* The same for the first error of a handle's latest call, which has no place in any file. */
bool complain_of(countout *handle);

/* Writes names and their help in two columns. */
void write_entries(Outlet *out, const char *indent, const countout_entry *entries);

#endif
