/* Keeping a user's text mere text in each outside format. */
#ifndef SHOW_ROWS_ESCAPE_H
#define SHOW_ROWS_ESCAPE_H

#include "base/buffer.h"

/* With its quotes. It is safe inside an HTML script too. */
void escape_json(Buffer *out, const char *text);
/* Quoted if need be, and never something that a spreadsheet would run. */
void escape_csv(Buffer *out, const char *text);
/* For SVG and HTML, between tags or in an attribute. */
void escape_markup(Buffer *out, const char *text);
/* With its quotes. */
void escape_dot(Buffer *out, const char *text);
void escape_efg(Buffer *out, const char *text);

#endif
