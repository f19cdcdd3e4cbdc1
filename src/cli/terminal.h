/* The standard streams, as a console for the program's own messages. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "api/verbs/console.h"

/* To be called before any file is opened. */
void terminal_open(void);
const Console *terminal(void);

#endif
