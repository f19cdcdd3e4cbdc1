/* `show` writes what the layers below have found: as rows, reports, exported trees or pictures. It
 * works nothing out.
 *
 * This header writes a question's rows. The row in which n is 7 and the survivor is 4 is `7,4` in
 * CSV, and `{"n":7,"survivor":4}` in JSON. */
#ifndef SHOW_ROWS_FORMATS_H
#define SHOW_ROWS_FORMATS_H

#include "query/sweep.h"
#include "show/rows/stream.h"

typedef enum { FORMAT_TABLE, FORMAT_PLAIN, FORMAT_CSV, FORMAT_JSON, FORMAT_BFILE } Format;

typedef struct {
    Format format;
    Stream *out, *aside; /* `print` goes aside, except in a table */
    bool runs;           /* merge rows that differ only in the last swept name */
    bool flatten;        /* for a b-file */
    const Int *offset;   /* for a b-file, or NULL */
    const char *across;  /* the swept name that runs along the top, or NULL */
} Layout;

bool rows_write(Inquiry *inquiry, const Layout *layout);

/* An audience that writes what a rule prints. */
Audience audience_for(Stream *stream);

/* What formats.c shares with the other writers. */

/* Refuses a list that is too long to write out, with the machine's fault. */
bool row_is_writable(Runner *runner);
bool bfile_write(Inquiry *inquiry, const Layout *layout);
/* Like `sink_pack_row`, but only if the row is writable. */
bool sink_pack_writable(const Sink *sink, Runner *runner, Buffer *out);
/* Adds an integer or a text. */
void json_write_value(Buffer *out, const Int *value, Type type);
/* Adds one value of a row, as a cell of that format. */
void value_format(const Row *row, Value value, Format format, Buffer *out);
/* across.c */
bool across_write(Inquiry *inquiry, const Layout *layout);
/* The swept name that is to run along the top; or NULL, with the inquiry's fault. */
const Symbol *across_find(Inquiry *inquiry, const char *name);
/* Adds one row. If `last` is not NULL, the last swept name runs from the row's value to that. */
void row_format(const Row *row, Format format, const Int *last, Buffer *out);
/* linear_text.c: a sink's `encode_line` for those formats but JSON. */
bool linear_rows_format(const Row *row, Format format, LinearRows rows, Buffer *out, size_t *ends);
/* Runs the inquiry into a sink of formatted rows, merging them on the way. */
bool runs_write(Inquiry *inquiry, Sink *formatted, Format format);

#endif
