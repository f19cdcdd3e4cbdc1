/* The command line, taken apart. Each flag is one of the controls. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "api/verbs/request.h"

#define ALL_VERBS (~0U)

typedef struct {
    char letter;       /* or 0 */
    const char *value; /* what its value is called, or NULL if it takes none */
    unsigned verbs;    /* a bit for each verb that takes it */
    const char *help;
} FlagInfo;

extern const FlagInfo flag_table[CONTROLS_END];

/* A flag for all verbs that is not given is taken from `outer`, which may be NULL. Whether or not
 * it fails, the request must be freed. */
bool options_parse(Request *request, const Request *outer, int argc, char **argv, Fault *fault);
void options_free(Request *request);

/* How many bytes of a name the text begins with. */
size_t word_length(const char *text);
/* Whether an argument has the form NAME=VALUE. */
bool is_binding(const char *argument);

/* help.c */
void write_help(Buffer *out);

#endif
