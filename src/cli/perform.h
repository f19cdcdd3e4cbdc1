/* One piece of work, from the command line to the exit status. A process does at most one. */
#ifndef CLI_PERFORM_H
#define CLI_PERFORM_H

#include "cli/options.h"

/* Starts the guards, opens the output, and has the library run the verb. For the verb `repl` it has
 * the library answer the lines, as `countout_answer` does. */
countout_status perform(const Options *options, const char *lines);

#endif
