/* What ends the process from outside: Ctrl-C, the timeout and the limit on memory. */
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include "countout.h"

/* Ends the process with a message. */
_Noreturn void guard_run_out_of_memory(void);
/* Starts watching: a signal cancels the handle's work. Work that has not ended a second after that,
 * or after the timeout, is ended by force. */
void guard_start(const countout_limits *limits, countout *handle);
/* To be called before that handle is freed. */
void guard_release(void);
/* Ends the process by the signal that stopped it, if one did; otherwise returns the exit status. */
int guard_finish(countout_status status);

/* While output is being written, an end by force waits a little, so that no line is cut. */
void guard_writing(bool writing);
/* Names a file to remove if the process ends by force, and takes it back. There may be two at a
 * time: the output and the certificate. */
void guard_temporary(const char *path);
void guard_forget_temporary(void);

/* A steady clock, which a signal handler may read. */
double guard_seconds(void);

#endif
