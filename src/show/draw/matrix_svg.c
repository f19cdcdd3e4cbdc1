/* A payoff matrix as SVG. As in textbooks, the row player's payoff is at the lower left of a cell.
 */
#include "show/draw/matrix_svg.h"

#include <math.h>

#include "show/draw/svg.h"

enum { LETTERS = 15, SMALL_LETTERS = 12, CELL_HEIGHT = 64, PAD = 12, TOP = HEADING_HEIGHT + 70 };

static const char *const inks[] = {"#285ea8", "#a85400"};

static void draw_score(MatrixCell *cell, int side, double x, double y, Buffer *out) {
    const char *text = buffer_string(&cell->scores[side]);
    const double width = svg_text_width(text, LETTERS) + PAD;
    if (cell->is_best[side])
        buffer_printf(out,
                      "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"24\" rx=\"12\" "
                      "fill=\"white\" stroke=\"%s\" stroke-width=\"1.5\"/>\n",
                      x - width / 2, y - 12, width, inks[side]);
    svg_text(out, x, y, (Lettering){LETTERS, ANCHOR_MIDDLE, inks[side]}, text);
}

static void draw_move(Matrix *matrix, int side, size_t index, double x, double y, Buffer *out) {
    const Anchor anchor = side ? ANCHOR_MIDDLE : ANCHOR_END;
    SCOPED(Buffer) chance = {0};
    buffer_printf(&chance, "chance %s",
                  matrix->chances[side][index].count ? buffer_string(&matrix->chances[side][index])
                                                     : "0");
    svg_text(out, x, y - 9, (Lettering){LETTERS, anchor, inks[side]},
             buffer_string(&matrix->moves[side][index]));
    svg_text(out, x, y + 9, (Lettering){SMALL_LETTERS, anchor, FAINT_INK}, buffer_string(&chance));
}

static double widest_move(Matrix *matrix, int side) {
    double widest = 0;
    for (size_t i = 0; i < matrix->counts[side]; i++)
        widest =
            fmax(widest,
                 fmax(svg_text_width(buffer_string(&matrix->moves[side][i]), LETTERS),
                      svg_text_width("chance 0", SMALL_LETTERS) +
                          svg_text_width(buffer_string(&matrix->chances[side][i]), SMALL_LETTERS)));
    return widest + PAD;
}

void matrix_draw(Matrix *matrix, const char *title, Buffer *out) {
    static const char key[] =
        "A ring marks a best reply. The shaded cells are those that are played.";
    double width = fmax(2 * CELL_HEIGHT, widest_move(matrix, 1));
    for (size_t row = 0; row < matrix->counts[0]; row++)
        for (size_t column = 0; column < matrix->counts[1]; column++)
            for (int side = 0; side < 2; side++)
                width = fmax(
                    width,
                    2 * (svg_text_width(buffer_string(&matrix->cells[row][column].scores[side]),
                                        LETTERS) +
                         2 * PAD));
    const double left = 2 * MARGIN + widest_move(matrix, 0),
                 whole = width * (double)matrix->counts[1],
                 height = CELL_HEIGHT * (double)matrix->counts[0];
    svg_open(out,
             fmax(left + whole, fmax(svg_text_width(key, LETTERS), svg_text_width(title, 24))) +
                 MARGIN,
             TOP + height + MARGIN, title, key);
    svg_text(out, left + whole / 2, HEADING_HEIGHT + PAD,
             (Lettering){LETTERS, ANCHOR_MIDDLE, inks[1]}, buffer_string(&matrix->players[1]));
    svg_text(out, MARGIN, TOP + height / 2, (Lettering){LETTERS, ANCHOR_MIDDLE, inks[0], true},
             buffer_string(&matrix->players[0]));
    for (size_t column = 0; column < matrix->counts[1]; column++)
        draw_move(matrix, 1, column, left + width * ((double)column + 0.5), TOP - 2 * PAD, out);
    for (size_t row = 0; row < matrix->counts[0]; row++) {
        const double y = TOP + CELL_HEIGHT * (double)row;
        draw_move(matrix, 0, row, left - PAD, y + CELL_HEIGHT * 0.5, out);
        for (size_t column = 0; column < matrix->counts[1]; column++) {
            const double x = left + width * (double)column;
            buffer_printf(out,
                          "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"%s\" "
                          "stroke=\"" FAINT_INK "\"/>\n",
                          x, y, width, CELL_HEIGHT,
                          matrix->chances[0][row].count && matrix->chances[1][column].count
                              ? "#fff3d1"
                              : "white");
            draw_score(&matrix->cells[row][column], 0, x + width * 0.27, y + CELL_HEIGHT * 0.68,
                       out);
            draw_score(&matrix->cells[row][column], 1, x + width * 0.73, y + CELL_HEIGHT * 0.32,
                       out);
        }
    }
    svg_close(out);
}
