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
 * STATUS_FAILED fault at the first difference, or if there is nothing to compare. */
bool bfile_check(const Bfile *bfile, Inquiry *inquiry, size_t *compared);

#endif
