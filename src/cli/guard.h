/* What ends the process from outside: Ctrl-C, the timeout and the limit on memory. */
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include "api/countout.h"
#include "api/verbs/request.h"

/* From now on, running out of memory ends the process with a message. */
void guard_memory(void);
/* Starts watching: a signal cancels the handle's work. Work that has not ended a second after that,
 * or after the timeout, is ended by force. */
void guard_start(const Request *request, countout *handle);
/* To be called before that handle is freed. */
void guard_release(void);

/* Ends the process by the signal that stopped it, if one did; otherwise returns the exit status. */
int guard_finish(Status status);

/* While output is being written, an end by force waits a little, so that no line is cut. */
void guard_writing(bool writing);
/* Names a file to remove if the process ends by force, and takes it back. There may be two at a
 * time: the output and the certificate. */
void guard_temporary(const char *path);
void guard_forget_temporary(void);

#endif
