/* The command line, taken apart. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/context.h"

typedef enum {
    VERB_RUN,
    VERB_TEST,
    VERB_TRACE,
    VERB_DRAW,
    VERB_GUESS,
    VERB_EXPLAIN,
    VERB_PLAY,
    VERB_EXPORT,
    VERB_LIST,
    VERB_REPL,
    VERB_COUNT,
} Verb;

typedef enum {
    FLAG_EVAL,
    FLAG_SHOW,
    FLAG_WHERE,
    FLAG_FIRST,
    FLAG_FORMAT,
    FLAG_OUTPUT,
    FLAG_RUNS,
    FLAG_OFFSET,
    FLAG_FLATTEN,
    FLAG_CHECK,
    FLAG_ALL,
    FLAG_MOVE,
    FLAG_AS,
    FLAG_JOBS,
    FLAG_SHARD,
    FLAG_STATS,
    FLAG_BYTECODE,
    FLAG_NO_SHORTCUTS,
    FLAG_NO_LUA,
    FLAG_TIMEOUT,
    FLAG_MAX_MEMORY,
    FLAG_MAX_DIGITS,
    FLAG_MAX_LIST,
    FLAG_MAX_STATES,
    FLAG_MAX_LUA_STEPS,
    FLAG_MAX_LUA_MEMORY,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
} Flag;

typedef struct {
    const char *name;
    const char *help;
} VerbInfo;

#define ALL_VERBS (~0U)

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what its value is called, or NULL if it takes none */
    unsigned verbs;    /* a bit for each verb that takes it */
    const char *help;
} FlagInfo;

extern const VerbInfo verb_table[VERB_COUNT];
extern const FlagInfo flag_table[FLAG_COUNT];

typedef struct {
    const char *program_name;
    Verb verb;
    /* Each flag's value, "" if it takes none, or NULL if it is absent. */
    const char *given[FLAG_COUNT];
    const char *text_path; /* the file that the text of -e stands for, or NULL */
    VEC(const char *) operands, bindings;

    Context context;
    double timeout;      /* seconds, or 0 */
    uint64_t max_memory; /* bytes, or 0 for the default */
    uint64_t shard, shards;
} Options;

/* A flag for all verbs that is not given is taken from `outer`, which may be NULL. Whether or not
 * it fails, the options must be freed. */
bool options_parse(Options *options, const Options *outer, int argc, char **argv, Fault *fault);
void options_free(Options *options);

/* Reads a flag's value as one of some words, which end with NULL; without the flag, the first. */
bool options_word(const Options *options, Flag flag, const char *const *words, int *index,
                  Fault *fault);
/* Reads a flag's value, if it is given, as a number from 1 to `most`, such as 500, 1e9 or 2G. */
bool options_count(const Options *options, Flag flag, uint64_t most, uint64_t *count, Fault *fault);

/* The verb of this name, or VERB_COUNT. */
Verb verb_named(const char *name);
/* How many bytes of a name the text begins with. */
size_t word_length(const char *text);
/* Whether an argument has the form NAME=VALUE. */
bool is_binding(const char *argument);

/* help.c */
void write_help(Buffer *out);

#endif
