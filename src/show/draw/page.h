/* A web page that steps and plays through a run. It needs no other file. */
#ifndef SHOW_DRAW_PAGE_H
#define SHOW_DRAW_PAGE_H

#include "query/sweep.h"

/* The question has no sweep and was compiled with `traces`, and its rule seats people. */
bool page_write(Inquiry *inquiry, const char *title, Buffer *out);

#endif
