/* Values as people type and save them, outside a rule: on a command line, or in a file. */
#ifndef QUERY_FIELDS_H
#define QUERY_FIELDS_H

#include "language/types.h"
#include "value/list.h"

/* The span without the white space at its ends. */
Span span_trimmed(Span span);
/* The line that begins at `*offset`, without its newline. It moves the offset to the next. */
Span next_line_of(const Source *source, uint32_t *offset);

/* Whether a comment begins here, and not a spreadsheet's error such as #N/A or #REF!. */
bool begins_comment(const char *text);

/* These add to a list, and fail with a fault that has its place. */
/* Integers that are parted by white space, commas or semicolons, with any `#` comments. With
 * `may_group`, what looks like one number with its thousands marked is refused. */
bool read_integers(Span span, bool may_group, List **list, Fault *fault);
/* The same for packed fractions, such as 0.75, 3/4 or 75%. */
bool read_fractions(Span span, List **list, Fault *fault);
/* Texts that are parted by one character. Blank ones are passed over. */
void read_texts(Span span, char separator, List **list);
void read_text(Span span, List **list);

#endif
