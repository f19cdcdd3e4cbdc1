/* Splitting a file into records and fields, as a spreadsheet or a person would have saved it.
 *
 * This is RFC 4180, widened: the separator may be a comma, a semicolon, a tab or spaces, and there
 * may be blank lines and comments. A library such as libcsv has none of that, nor the place of a
 * field, which every message needs. */
#ifndef QUERY_RECORDS_H
#define QUERY_RECORDS_H

#include "base/fault.h"

typedef struct {
    Span span; /* without any quotes */
    bool quoted;
} Field;

typedef struct {
    const Source *source;
    char separator;    /* that most lines have */
    bool is_delimited; /* so that `#` is data once `has_begun` */
    bool keeps_spaces; /* they never part fields */
    bool has_begun;    /* the caller sets this at the first row */
    uint32_t next;     /* the offset of the next record */
    size_t next_line;

    /* The present record: */
    Span span;
    size_t line;
    VEC(Field) fields; /* without the blank ones at the end */
} Records;

/* Its `fields` must be freed. */
Records records_open(const Source *source);
/* For fields that may be several words: if any line has another separator, spaces are none. */
void records_allow_spaces(Records *records);
/* Moves on to the next record that is not blank. At the end it has no fields. `width` is the number
 * of fields that are expected, or 0. */
bool records_next(Records *records, size_t width, Fault *fault);
/* Makes the present record one field, whatever separators it has. */
bool records_join(Records *records, Fault *fault);
/* Adds a field's text, with each doubled quote as one. */
void field_write(const Field *field, Buffer *out);

#endif
