/* The program `countout`, which is a client of the library and includes only its public header.
 *
 * `countout josephus n=41 --format csv` is the verb `run`, one operand, one binding and one flag.
 * Each flag is one of the library's controls. This header takes a command line apart, and perform.h
 * hands the parts to the library. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/outlet.h"
#include "countout.h"

enum { MOST_CONTROLS = 64 };

typedef struct {
    const char *verb;
    /* In the order of `countout_controls`: each value as it was given, "" if it takes none, or NULL
     * if it is absent. */
    const char *given[MOST_CONTROLS];
    const char *text_path; /* the file that the text of `-e` stands for, or NULL */
    Texts operands, bindings;
} Options;

/* A flag for all verbs that is not given is taken from `outer`, which may be NULL. A failure has
 * been reported. Either way the options must be freed. */
bool options_parse(Options *options, const Options *outer, int argc, char **argv);
void options_free(Options *options);
/* The value of a control, which must exist. */
const char **options_at(const Options *options, const char *control);
/* A new handle with the controls and the bindings. */
countout *options_handle(const Options *options);

/* The entry that has this name, or NULL. */
const countout_entry *entry_named(const countout_entry *entries, const char *name);
/* The short form of a flag, or 0. */
char flag_letter(const char *control);
/* Whether an argument has the form NAME=VALUE. */
bool is_binding(const char *argument);

/* help.c */
void write_help(Outlet *out);

#endif
