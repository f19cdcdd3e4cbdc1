/* A run, step by step. */
#ifndef SHOW_REPORT_TRACE_H
#define SHOW_REPORT_TRACE_H

#include "show/rows/formats.h"

/* The layout's format is a table or JSON. The question must have been compiled with `traces`. */
bool trace_write(Inquiry *inquiry, const Layout *layout);

#endif
