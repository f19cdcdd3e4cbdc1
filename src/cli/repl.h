/* The verb `repl`. */
#ifndef CLI_REPL_H
#define CLI_REPL_H

#include "cli/options.h"

countout_status repl_run(const Options *options);

#endif
