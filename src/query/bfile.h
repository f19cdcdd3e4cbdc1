/* Reading an OEIS b-file, and checking a question against it. */
#ifndef QUERY_BFILE_H
#define QUERY_BFILE_H

#include "query/sweep.h"

typedef struct {
    const Source *source;
    Int first_index;
    List *terms;
} Bfile;

/* Whether or not it fails, the b-file must be freed. The source must outlive it. */
bool bfile_read(Bfile *bfile, const Source *source, Fault *fault);
void bfile_free(Bfile *bfile);
/* The line that holds a term, counted from 0. */
Span bfile_line(const Bfile *bfile, size_t term);

/* Compares the flattened last column with the terms, as far as both go. It fails with a
 * STATUS_FAILED fault at the first difference, if there is nothing to compare, or if the terms
 * would have other indexes. `offset` is the first index, or NULL to take it from the sweep. */
bool bfile_check(const Bfile *bfile, Inquiry *inquiry, const Int *offset, bool flatten,
                 size_t *compared);

/* The value of the swept name, if that is the index of each row's term: there is one sweep, over a
 * range that rises by ones, and no `where`. Otherwise NULL. */
const Int *bfile_swept_index(const Runner *runner);

/* Adds integers as people paste them: parted by commas or blanks, perhaps in brackets, and perhaps
 * with dots at the end. */
bool terms_read(const char *text, List **terms, Fault *fault);

#endif
