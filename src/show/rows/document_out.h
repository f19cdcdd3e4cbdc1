/* Writing a document: as its text, or as a line of JSON for each part. */
#ifndef SHOW_ROWS_DOCUMENT_OUT_H
#define SHOW_ROWS_DOCUMENT_OUT_H

#include "base/document.h"
#include "show/rows/grid.h"
#include "show/rows/stream.h"

/* Adds a table or a matrix, and frees the grid. */
void document_add_grid(Document *document, SectionKind kind, Grid *grid);
/* These empty the document. */
void document_write(Document *document, Buffer *out);
bool document_drain(Document *document, Stream *stream, Fault *fault);

#endif
