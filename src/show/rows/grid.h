/* Aligned columns of text. */
#ifndef SHOW_ROWS_GRID_H
#define SHOW_ROWS_GRID_H

#include "base/buffer.h"

/* All zeros is an empty grid. */
typedef struct {
    Buffer rows;   /* cells parted by tabs, each row ending in a newline */
    Buffer aligns; /* by column, `r` for the right; any other is on the left */
    VEC(size_t) widths;
} Grid;

/* Lays out the rows and forgets them. The widths stay, and only grow, so that later rows
 * line up. */
void grid_drain(Grid *grid, Buffer *out);
/* Lays out the rows and frees the grid. */
void grid_finish(Grid *grid, Buffer *out);

#endif
