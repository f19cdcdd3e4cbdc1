/* A chart in characters, for a terminal. */
#include "show/draw/chart.h"
#include "show/rows/grid.h"

#include <math.h>

enum { WIDTH = 64, HEIGHT = 18, SHADES = 5 };

/* What each character is: 0 for nothing, else a series or a shade, plus 1. Row 0 is the lowest. */
typedef struct {
    uint32_t cells[HEIGHT][WIDTH];
    size_t width, height;
    size_t repeat; /* how many characters wide a cell is drawn */
} Screen;

static size_t cell_at(double share, size_t cells) {
    return (size_t)lround(share * (double)(cells - 1));
}

/* Few whole numbers get a cell each, so that they come out evenly spaced. */
static size_t cells_for(const Axis *axis, size_t most) {
    const double span = axis->most - axis->least;
    if (axis->has_fractions || span >= (double)most)
        return most;
    return span == 0 ? 1 : (size_t)span * (most == WIDTH ? (most - 1) / (size_t)span : 1) + 1;
}

static void fill_plot(const Chart *chart, Screen *screen) {
    *screen = (Screen){.width = cells_for(&chart->x, WIDTH), cells_for(&chart->y, HEIGHT), 1};
    VEC_EACH (const Mark, mark, chart->marks) {
        uint32_t *cell = &screen->cells[cell_at(axis_share(&chart->y, mark->y), screen->height)]
                                       [cell_at(axis_share(&chart->x, mark->x), screen->width)];
        *cell = mark->series >= *cell ? mark->series + 1 : *cell;
    }
    for (size_t row = screen->height - 1; chart->outcomes && row-- > 0;)
        for (size_t column = 0; column < screen->width; column++)
            screen->cells[row][column] |= screen->cells[row + 1][column];
}

/* Where several lanes share a character, the last of them shows. */
static void fill_map(const Chart *chart, Screen *screen) {
    const size_t columns = chart->columns.count, rows = chart->rows.count;
    *screen = (Screen){.width = columns < WIDTH ? columns : WIDTH,
                       rows < HEIGHT ? rows : HEIGHT,
                       2 * columns <= WIDTH ? 2 : 1};
    VEC_EACH (const Mark, mark, chart->marks)
        screen->cells[lanes_find(&chart->rows, mark->y) * screen->height / rows]
                     [lanes_find(&chart->columns, mark->x) * screen->width / columns] =
            1 + (uint32_t)cell_at(axis_share(&chart->heat, mark->heat), SHADES);
}

static void write_sign(const Chart *chart, uint32_t cell, bool colour, Buffer *out) {
    static const char *const shades[SHADES] = {"·", "░", "▒", "▓", "█"};
    static const char *const signs[] = {"•", "o", "x", "+", "*", "#"};
    static const int hues[COUNT_OF(signs)] = {36, 33, 32, 35, 34, 31};
    const size_t sign = (cell - 1) % COUNT_OF(signs);
    if (cell == 0)
        buffer_char(out, ' ');
    else if (chart->is_map || chart->outcomes)
        buffer_text(out, shades[chart->outcomes ? SHADES - 1 : cell - 1]);
    else if (colour)
        buffer_printf(out, "\033[%dm%s\033[0m", hues[sign], signs[sign]);
    else
        buffer_text(out, signs[sign]);
}

static void write_line(const char *text, Buffer *out) {
    buffer_visible_text(out, text);
    buffer_char(out, '\n');
}

static void write_key(const Chart *chart, bool colour, Buffer *out) {
    if (chart->is_map) {
        buffer_printf(out, "%s ", numeral_of(&chart->heat, chart->heat.least).text);
        for (uint32_t shade = 1; shade <= SHADES; shade++)
            write_sign(chart, shade, colour, out);
        buffer_printf(out, " %s  ", numeral_of(&chart->heat, chart->heat.most).text);
        write_line(chart->heat.name.items, out);
    }
    for (uint32_t i = 0; chart->series.count > 1 && i < chart->series.count; i++) {
        write_sign(chart, i + 1, colour, out);
        buffer_char(out, ' ');
        write_line(chart->series.items[i], out);
    }
}

static void write_rows(const Chart *chart, const Screen *screen, int indent, bool colour,
                       Buffer *out) {
    for (size_t row = screen->height; row-- > 0;) {
        const bool is_end = row == 0 || row == screen->height - 1;
        buffer_printf(out, "%*s %s", indent,
                      is_end ? numeral_of(&chart->y, row ? chart->y.most : chart->y.least).text
                             : "",
                      is_end ? "┤" : "│");
        for (size_t i = 0; i < screen->width * screen->repeat; i++)
            write_sign(chart, screen->cells[row][i / screen->repeat], colour, out);
        while (VEC_LAST(*out) == ' ')
            out->count--;
        buffer_char(out, '\n');
    }
}

/* Each cell has its shade and its value. */
static void print_labelled(const Chart *chart, Buffer *out) {
    Grid grid = {0};
    buffer_visible_text(&grid.rows, chart->y.name.items);
    buffer_text(&grid.rows, " \\ ");
    buffer_visible_text(&grid.rows, chart->x.name.items);
    VEC_EACH (const double, x, chart->columns)
        buffer_printf(&grid.rows, "\t%s", numeral_of(&chart->x, *x).text);
    VEC_EACH (const double, y, chart->rows) {
        buffer_printf(&grid.rows, "\n%s", numeral_of(&chart->y, *y).text);
        VEC_EACH (const double, x, chart->columns) {
            const Mark *found = NULL;
            VEC_EACH (const Mark, mark, chart->marks)
                found = mark->x == *x && mark->y == *y ? mark : found;
            buffer_char(&grid.rows, '\t');
            for (int i = 0; found && i < 2; i++)
                write_sign(chart,
                           1 + (uint32_t)cell_at(axis_share(&chart->heat, found->heat), SHADES),
                           false, &grid.rows);
            if (found)
                buffer_printf(&grid.rows, " %s", numeral_in_brief(&chart->heat, found->heat).text);
        }
    }
    buffer_char(&grid.rows, '\n');
    grid_finish(&grid, out);
}

void chart_print(const Chart *chart, const char *title, bool colour, Buffer *out) {
    Screen screen;
    (chart->is_map ? fill_map : fill_plot)(chart, &screen);
    const size_t width = screen.width * screen.repeat;
    const int indent = (int)fmax((double)strlen(numeral_of(&chart->y, chart->y.least).text),
                                 (double)strlen(numeral_of(&chart->y, chart->y.most).text));
    write_line(title, out);
    write_line(chart->caption.items, out);
    buffer_char(out, '\n');
    if (chart_is_labelled(chart)) {
        print_labelled(chart, out);
        return;
    }
    write_line(chart->y.name.items, out);
    write_rows(chart, &screen, indent, colour, out);
    buffer_printf(out, "%*s └", indent, "");
    for (size_t i = 0; i < width; i++)
        buffer_text(out, "─");
    buffer_char(out, ' ');
    write_line(chart->x.name.items, out);
    const Numeral least = numeral_of(&chart->x, chart->x.least),
                  most = numeral_of(&chart->x, chart->x.most);
    const int rest = (int)width - (int)strlen(least.text) - 1;
    buffer_printf(out, "%*s  %s", indent, "", least.text);
    if (chart->x.most > chart->x.least)
        buffer_printf(out, " %*s", rest > 0 ? rest : 0, most.text);
    buffer_char(out, '\n');
    write_key(chart, colour, out);
}
