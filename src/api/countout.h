/* libcountout: elimination puzzles and games, from rule files.
 *
 * To find who survives among 41, call `countout_load(handle, "josephus")`, `countout_bind(handle,
 * "n=41")` and `countout_ask(handle, "survivor")`. Then `countout_next` and `countout_get` give 31.
 *
 * A handle holds a rule, some bindings and some controls. One thread uses it at a time, apart from
 * `countout_cancel`, and different handles share nothing. A call may need 2 MB of stack. All text
 * is UTF-8. The library copies what it is given, and what it gives lasts until the next call on the
 * same handle. It never exits, prints, forks or handles a signal. */
#ifndef COUNTOUT_H
#define COUNTOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct countout countout;

/* From 0 up, these are the exit statuses of the program. */
typedef enum {
    COUNTOUT_ROW = -1, /* `countout_next` has a row */
    COUNTOUT_DONE = 0,
    COUNTOUT_FAILED = 1,  /* a check failed, or there is no answer */
    COUNTOUT_WRONG = 2,   /* wrong usage or wrong source */
    COUNTOUT_ERROR = 3,   /* an error while running */
    COUNTOUT_LIMIT = 4,   /* a limit was reached, or the work was cancelled */
    COUNTOUT_UNKNOWN = 5, /* a claim is neither proved nor refuted */
} countout_status;

const char *countout_version(void);

countout *countout_new(void);
void countout_free(countout *handle);

/* What the latest call had to say: errors with their carets, notes, and what the rule printed. It
 * may be empty, and is never NULL. */
const char *countout_message(countout *handle);

/* One of the errors or warnings in that, as data. */
typedef struct {
    countout_status status;         /* COUNTOUT_DONE for a warning */
    const char *text, *note, *help; /* the last two may be empty */
    const char *file;               /* NULL if it has no place */
    size_t line, column;            /* from 1 */
} countout_diagnostic;

/* It is NULL past the last. */
const countout_diagnostic *countout_diagnostic_at(const countout *handle, size_t index);

/* Ends the call in progress, or else the next. Any thread or signal handler may call this. */
void countout_cancel(countout *handle);

/* Setting up. Each of these ends any question that is being answered. */

/* Names the folder of the installed rules. Without it they are looked for in
 * ../share/countout/rules, as seen from the library. */
void countout_use_catalogue(countout *handle, const char *folder);
/* Messages name a control by `prefix` and its words, joined by `joint`. At first that is "" and
 * '-'. */
void countout_spell_controls(countout *handle, const char *prefix, char joint);
/* A control is a flag of the program without its first dashes, such as "where", "timeout" or
 * "max-memory". One that takes no value is given "", and NULL takes any away. The value is checked
 * when it is used. */
countout_status countout_set(countout *handle, const char *control, const char *value);
/* Gives the prover a function that answers SMT-LIB scripts as Z3 would, for where Z3's library
 * cannot be loaded. Its text must last until it is called again. NULL takes it away. */
typedef const char *(*countout_solver)(void *data, const char *script);
void countout_use_solver(countout *handle, countout_solver solver, void *data);
/* Adds a binding, written as on the command line: "n=41" or "k=1..9". */
void countout_bind(countout *handle, const char *binding);
/* Forgets the bindings, the controls and any cancelling, and keeps the rule. */
void countout_reset(countout *handle);

/* Loads a rule from a file, or by its name in the catalogue. The controls "use" and "no-lua" count
 * as they are now. */
countout_status countout_load(countout *handle, const char *name);
/* The same from text. `name` appears in messages, and its folder is where `use` looks; it may be
 * NULL. */
countout_status countout_compile(countout *handle, const char *text, const char *name);

/* Forgets the rule. */
void countout_unload(countout *handle);
/* Names the file that the text of the control "eval" stands for, or with NULL none. */
void countout_name_text(countout *handle, const char *name);

/* Looking things up. A list of entries ends with one that has no name. */

typedef struct {
    const char *name, *value, *help;
} countout_entry;

const countout_entry *countout_verbs(void);
/* A control's `value` is what its value is called, or NULL if it takes none. */
const countout_entry *countout_controls(void);
/* Whether a verb heeds a control; with a NULL verb, whether they all do. */
bool countout_verb_takes(const char *verb, const char *control);
/* The name among the entries that is nearest to a mistyped one, or NULL. */
const char *countout_nearest(const countout_entry *entries, const char *typed);

typedef enum {
    COUNTOUT_RULES,     /* the names of the installed rules */
    COUNTOUT_SOURCE,    /* one entry for the rule named `about`: its path, and its text */
    COUNTOUT_WORDS,     /* of the language, each "reserved", "phrase" or "builtin" */
    COUNTOUT_FORMS,     /* in which the word `about` occurs, each with its help */
    COUNTOUT_PARAMS,    /* of the text `about`, or with NULL the loaded rule, and their defaults */
    COUNTOUT_VARIABLES, /* likewise: those that are declared outside any block */
    COUNTOUT_EXPRESSIONS, /* that the text `about` lists; none if it is anything else */
    COUNTOUT_TRAITS,      /* that the loaded rule has, of "seats", "chooses" and "game" */
} countout_topic;

/* It runs no rule and no Lua. It gives NULL, with a message, if `about` names nothing. */
const countout_entry *countout_look_up(countout *handle, countout_topic topic, const char *about);

/* Any bytes as text that is safe on a terminal. Those that are no UTF-8 are read as a file's are.
 */
const char *countout_printable(countout *handle, const char *bytes, size_t size);

/* Rows, one at a time. */

/* Begins a question such as "survivor, last_out"; with NULL, the rule's natural result, or if there
 * are bindings the columns of its first `show` line. The names that are swept come first among the
 * columns, unless they are asked for. */
countout_status countout_ask(countout *handle, const char *columns);
/* Moves on to the next row. After the last it returns how the question has ended. */
countout_status countout_next(countout *handle);
/* How many more rows can be had with no work. */
size_t countout_ready(const countout *handle);

size_t countout_column_count(const countout *handle);
/* Columns and entries count from 0, and must exist. */
const char *countout_column_name(const countout *handle, size_t column);
bool countout_is_list(const countout *handle, size_t column);
/* How many entries the present row has in a column: 1, unless it is a list. */
size_t countout_length(const countout *handle, size_t column);
/* A table is a list of all its entries, and is cut into parts, which are its own rows. */
bool countout_is_table(const countout *handle, size_t column);
size_t countout_part_count(const countout *handle, size_t column);
size_t countout_part_length(const countout *handle, size_t column, size_t part);

typedef enum {
    COUNTOUT_INTEGER,  /* `integer` */
    COUNTOUT_HUGE,     /* an integer beyond 64 bits, whose digits are in `text` */
    COUNTOUT_FRACTION, /* `text` is like "-1/18", or "2/1" */
    COUNTOUT_REAL, /* `real`, under `precision = float`; what no double can hold is a fraction */
    COUNTOUT_TEXT, /* `text` */
} countout_kind;

typedef struct {
    countout_kind kind;
    int64_t integer;
    double real;
    const char *text;
} countout_value;

/* One of those entries. Digits are in `base`, from 2 to 36. */
countout_value countout_get(countout *handle, size_t column, size_t entry, int base);

/* Verbs. */

typedef enum { COUNTOUT_OUTPUT, COUNTOUT_MESSAGES, COUNTOUT_CERTIFICATE } countout_stream;

/* Only `write` must be given. The functions may be called from any thread, but one call at a time
 * for each stream. */
typedef struct {
    void *data;
    /* Returns NULL, or a sentence on why it could not write. A certificate comes in one piece. */
    const char *(*write)(void *data, countout_stream stream, const char *bytes, size_t size);
    /* Like read(2): the input that "-" names, and the moves for `play`. */
    ptrdiff_t (*read)(void *data, char *bytes, size_t room);
    /* Hears how far long work has got. */
    void (*progress)(void *data, const char *text);
    bool colours_output, colours_messages;
    const char
        *input_path; /* if the input may be a file, which the control "output" then may not name */
    bool input_is_seen; /* what is typed shows among the output without being written */
} countout_streams;

/* Runs a verb of the program, such as "run", "draw" or "prove", on the handle's rule if it has one,
 * which is read afresh. `operands` are any further words of the command line, ending with NULL; or
 * NULL. */
countout_status countout_run(countout *handle, const char *verb, const char *const *operands,
                             const countout_streams *streams);

/* If the rule and the bindings make one game, this returns true, and the verbs "run", "report",
 * "explain", "draw" and "play" then share one solution of it. Only the first and "draw" heed
 * "show". That lasts until one fails, or anything changes but the controls "format", "move", "as"
 * and "hand". */
bool countout_hold(countout *handle);

/* Answers `show` and `expect` lines as if they ended the rule, under the handle's bindings. With
 * NULL it only looks for mistakes in the rule and the bindings. */
countout_status countout_answer(countout *handle, const char *lines,
                                const countout_streams *streams);

/* For a program that gives its whole process to the library. */

/* Names a function that ends the process if the system has no more memory. Call it first, once. */
void countout_on_exhaustion(void (*exhausted)(void));

typedef struct {
    double timeout; /* seconds, or 0 */
    uint64_t max_memory;
    const char *out_of_memory; /* the message for passing that */
} countout_limits;

/* Checks the controls that set limits, and gives what they come to for a verb. */
countout_status countout_get_limits(countout *handle, const char *verb, countout_limits *limits);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
