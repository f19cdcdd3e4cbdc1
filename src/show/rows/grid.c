/* Laying out aligned columns. */
#include "show/rows/grid.h"

/* A cell wider than this pushes its row along rather than stretch all the others. */
enum { WIDEST = 120, GUTTER = 2 };

static size_t cell_length(const char *cell) {
    return strcspn(cell, "\t\n");
}

static void measure(Grid *grid) {
    size_t column = 0;
    for (const char *cell = buffer_string(&grid->rows); *cell; cell++) {
        const size_t length = cell_length(cell), width = text_width(cell, length);
        if (column == grid->widths.count)
            VEC_PUSH(grid->widths, 0);
        if (width > grid->widths.items[column] && width <= WIDEST)
            grid->widths.items[column] = width;
        cell += length;
        column = *cell == '\n' ? 0 : column + 1;
    }
}

void grid_drain(Grid *grid, Buffer *out) {
    measure(grid);
    size_t column = 0, owed = 0; /* spaces that are written only if text follows them */
    for (const char *cell = buffer_string(&grid->rows); *cell; cell++) {
        const size_t length = cell_length(cell), width = text_width(cell, length);
        const size_t spare =
            width < grid->widths.items[column] ? grid->widths.items[column] - width : 0;
        const bool right = column < grid->aligns.count && grid->aligns.items[column] == 'r';
        owed += right ? spare : 0;
        if (length > 0) {
            buffer_repeat(out, ' ', owed);
            buffer_add(out, cell, length);
            owed = 0;
        }
        owed += GUTTER + (right ? 0 : spare);
        cell += length;
        column++;
        if (*cell == '\n') {
            buffer_char(out, '\n');
            column = owed = 0;
        }
    }
    grid->rows.count = 0;
}

void grid_finish(Grid *grid, Buffer *out) {
    grid_drain(grid, out);
    VEC_FREE(grid->rows);
    VEC_FREE(grid->aligns);
    VEC_FREE(grid->widths);
}
