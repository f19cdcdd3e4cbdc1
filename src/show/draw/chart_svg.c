/* A chart as SVG. */
#include "show/draw/chart.h"

#include <math.h>

#include "show/draw/svg.h"

enum { AREA_WIDTH = 640, AREA_HEIGHT = 400, INSET = 10, FOOT_HEIGHT = 92, TICK = 5 };

static const Lettering tick_lettering = {12, ANCHOR_MIDDLE, FAINT_INK};

/* One side of the area in which the marks lie. */
typedef struct {
    const Axis *axis;
    const Lanes *lanes; /* or NULL in a plot */
    double start, length;
    double inset; /* beyond the usual, to leave room for a bar */ /* in pixels; up the page the
                                                                     length is below 0 */
    bool is_reversed;
    Ticks ticks;
} Side;

static double pixel_of(const Side *side, double position) {
    if (side->lanes) {
        const double share =
            ((double)lanes_find(side->lanes, position) + 0.5) / (double)side->lanes->count;
        return side->start + side->length * (side->is_reversed ? 1 - share : share);
    }
    const double inset = copysign(INSET + side->inset, side->length);
    return side->start + inset + (side->length - 2 * inset) * axis_share(side->axis, position);
}

/* A heat map's lanes are evenly spaced whatever their numbers, so it is they that get the ticks. */
static Ticks ticks_for(const Axis *axis, const Lanes *lanes, size_t most) {
    if (!lanes || (lanes->count > most && axis->most - axis->least + 1 == (double)lanes->count))
        return axis_ticks(axis, most);
    Ticks ticks = {0};
    for (size_t i = 0; i < lanes->count; i += (lanes->count + most - 1) / most)
        ticks.at[ticks.count++] = lanes->items[i];
    return ticks;
}

static double widest_numeral(const Axis *axis, const Ticks *ticks) {
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++)
        widest =
            fmax(widest, svg_text_width(numeral_of(axis, ticks->at[i]).text, tick_lettering.size));
    return widest;
}

static void draw_rule(double x, double y, double to_x, double to_y, const char *colour,
                      Buffer *out) {
    buffer_printf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x, y, to_x, to_y,
                  colour);
}

static void draw_axes(const Side *x, const Side *y, Buffer *out) {
    const char *const grid = x->lanes ? "none" : "#e6ebef";
    const double left = x->start, bottom = y->start;
    for (size_t i = 0; i < x->ticks.count; i++) {
        const double at = pixel_of(x, x->ticks.at[i]);
        draw_rule(at, bottom, at, bottom + y->length, grid, out);
        draw_rule(at, bottom, at, bottom + TICK, FAINT_INK, out);
        svg_text(out, at, bottom + 16, tick_lettering, numeral_of(x->axis, x->ticks.at[i]).text);
    }
    for (size_t i = 0; i < y->ticks.count; i++) {
        const double at = pixel_of(y, y->ticks.at[i]);
        draw_rule(left, at, left + x->length, at, grid, out);
        draw_rule(left - TICK, at, left, at, FAINT_INK, out);
        svg_text(out, left - 9, at, (Lettering){tick_lettering.size, ANCHOR_END, FAINT_INK},
                 numeral_of(y->axis, y->ticks.at[i]).text);
    }
    draw_rule(left, bottom, left + x->length, bottom, FAINT_INK, out);
    draw_rule(left, bottom, left, bottom + y->length, FAINT_INK, out);
    svg_text(out, left + x->length / 2, bottom + 40, (Lettering){14, ANCHOR_MIDDLE, INK},
             x->axis->name.items);
    svg_text(out, MARGIN, bottom + y->length / 2, (Lettering){14, ANCHOR_MIDDLE, INK, true},
             y->axis->name.items);
}

static const char *series_colour(size_t series) {
    static const char *const colours[] = {"#285ea8", "#e07b00", "#1b9e77",
                                          "#c2418b", "#6a51a3", "#555555"};
    return colours[series % COUNT_OF(colours)];
}

/* A dot is a stroke of no length. One that would land on a pixel already inked is left out. */
static void draw_series(const Chart *chart, size_t series, const Side *x, const Side *y,
                        Buffer *out) {
    const double dot = fmin(8, fmax(2, 70 / sqrt((double)chart->marks.count)));
    FREED bool *inked = mem_alloc((size_t)AREA_WIDTH * AREA_HEIGHT, sizeof *inked);
    buffer_printf(out, "<path stroke=\"%s\" stroke-width=\"%.1f\" stroke-linecap=\"round\" d=\"",
                  series_colour(series), dot);
    VEC_EACH (const Mark, mark, chart->marks) {
        const double across = pixel_of(x, mark->x), down = pixel_of(y, mark->y);
        bool *pixel = &inked[(size_t)(y->start - down) * AREA_WIDTH + (size_t)(across - x->start)];
        if (mark->series == series && !*pixel)
            buffer_printf(out, "M%.1f %.1fh0", across, down);
        *pixel |= mark->series == series;
    }
    buffer_text(out, "\"/>\n");
}

static void draw_plot(const Chart *chart, const Side *x, const Side *y, Buffer *out) {
    double key_at = x->start;
    for (size_t i = 0; i < chart->series.count; i++) {
        draw_series(chart, i, x, y, out);
        if (chart->series.count == 1)
            return;
        buffer_printf(out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"4\" fill=\"%s\"/>\n", key_at,
                      y->start + 68, series_colour(i));
        svg_text(out, key_at + 10, y->start + 68, (Lettering){12, ANCHOR_START, INK},
                 chart->series.items[i]);
        key_at += svg_text_width(chart->series.items[i], 12) + MARGIN + 10;
    }
}

/* Half the width that a bar may take, so that no two touch. */
static double bar_reach(const Chart *chart) {
    enum { WIDEST = 40 };
    const double span = chart->x.most - chart->x.least;
    double gap = span;
    for (size_t i = 1; i < chart->marks.count; i++)
        gap = fmin(gap, chart->marks.items[i].x - chart->marks.items[i - 1].x);
    return span > 0 ? fmin(WIDEST, (AREA_WIDTH - 2 * INSET) * gap / (span + gap) / 2) : WIDEST;
}

static void draw_bars(const Chart *chart, const Side *x, const Side *y, Buffer *out) {
    const double width = fmax(1, 1.7 * x->inset), floor = pixel_of(y, 0);
    VEC_EACH (const Mark, mark, chart->marks)
        buffer_printf(out,
                      "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>\n",
                      pixel_of(x, mark->x) - width / 2, pixel_of(y, mark->y), width,
                      floor - pixel_of(y, mark->y), series_colour(0));
    if (!chart->has_mean)
        return;
    const double at = pixel_of(x, chart->mean);
    draw_rule(at, y->start, at, y->start + y->length, series_colour(1), out);
    svg_text(out, at, y->start + y->length - 8, (Lettering){12, ANCHOR_MIDDLE, series_colour(1)},
             "mean");
}

static void draw_map(const Chart *chart, const Side *x, const Side *y, Buffer *out) {
    const double width = x->length / (double)chart->columns.count;
    const double height = -y->length / (double)chart->rows.count;
    buffer_text(out, "<g shape-rendering=\"crispEdges\">\n");
    VEC_EACH (const Mark, mark, chart->marks)
        buffer_printf(
            out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>\n",
            pixel_of(x, mark->x) - width / 2, pixel_of(y, mark->y) - height / 2, width + 0.02,
            height + 0.02, colour_at(axis_share(&chart->heat, mark->heat)).text);
    buffer_text(out, "</g>\n");
    for (size_t i = 0; chart_is_labelled(chart) && i < chart->marks.count; i++) {
        const Mark *mark = &chart->marks.items[i];
        svg_text(
            out, pixel_of(x, mark->x), pixel_of(y, mark->y),
            (Lettering){14, ANCHOR_MIDDLE,
                        colour_at(axis_share(&chart->heat, mark->heat)).is_dark ? "white" : INK},
            numeral_in_brief(&chart->heat, mark->heat).text);
    }
    const double end = svg_colour_key(out, x->start, y->start + 68,
                                      numeral_of(&chart->heat, chart->heat.least).text,
                                      numeral_of(&chart->heat, chart->heat.most).text);
    svg_text(out, end + 14, y->start + 68, (Lettering){12, ANCHOR_START, INK},
             chart->heat.name.items);
}

void chart_draw(const Chart *chart, const char *title, Buffer *out) {
    Side y = {&chart->y, chart->is_map ? &chart->rows : NULL, HEADING_HEIGHT + INSET + AREA_HEIGHT,
              -AREA_HEIGHT, .is_reversed = chart->reads_down};
    y.ticks = ticks_for(y.axis, y.lanes, chart->reads_down ? MOST_TICKS : 9);
    Side x = {&chart->x, chart->is_map ? &chart->columns : NULL,
              round(2 * MARGIN + widest_numeral(y.axis, &y.ticks)), AREA_WIDTH,
              chart->outcomes ? bar_reach(chart) : 0};
    size_t most = MOST_TICKS;
    do
        x.ticks = ticks_for(x.axis, x.lanes, most);
    while (!chart_is_labelled(chart) &&
           (widest_numeral(x.axis, &x.ticks) + MARGIN) * (double)x.ticks.count > AREA_WIDTH &&
           --most >= 3);
    /* Every column of a labelled map keeps its heading, however wide that makes it. */
    if (chart_is_labelled(chart))
        x.length =
            fmax(x.length, (widest_numeral(x.axis, &x.ticks) + INSET) * (double)x.ticks.count);
    svg_open(out, x.start + x.length + fmax(MARGIN, widest_numeral(x.axis, &x.ticks) / 2),
             y.start + FOOT_HEIGHT, title, chart->caption.items);
    if (chart->is_map)
        draw_map(chart, &x, &y, out);
    draw_axes(&x, &y, out);
    if (chart->outcomes)
        draw_bars(chart, &x, &y, out);
    else if (!chart->is_map)
        draw_plot(chart, &x, &y, out);
    svg_close(out);
}
