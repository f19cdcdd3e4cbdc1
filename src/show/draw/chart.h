/* A question's rows as points: a plot over one swept name, or a heat map over two. */
#ifndef SHOW_DRAW_CHART_H
#define SHOW_DRAW_CHART_H

#include "show/draw/axis.h"
#include "show/draw/portrait.h"

typedef struct {
    double x, y;
    double heat;     /* in a heat map */
    uint32_t series; /* in a plot */
} Mark;

/* The distinct positions along one side of a heat map, rising. Each has a row or column
 * of cells. */
typedef VEC(double) Lanes;

typedef struct {
    bool is_map;
    bool reads_down; /* its rows are laid out as in a table, with the first at the top */
    List *outcomes;  /* the table of a distribution, which is drawn as bars; or NULL */
    bool has_mean;
    double mean; /* its position */
    Axis x, y, heat;
    Lanes columns, rows;
    VEC(Mark) marks;
    VEC(const char *) series; /* their names */
    Buffer caption;
} Chart;

/* With no sweep, the entries of each list are plotted against their indexes. Whether or not it
 * fails, the chart must be freed, and it points into the inquiry's program. `across` is the swept
 * name that runs across, or NULL for the first. */
bool chart_gather(Chart *chart, Inquiry *inquiry, const char *across);
/* Whether it is a heat map whose cells are few enough to have their values written in them. */
bool chart_is_labelled(const Chart *chart);
/* When each person left, against his label. */
bool chart_of_portrait(Chart *chart, const Portrait *portrait, Fault *fault);
void chart_free(Chart *chart);

/* The index of a position that is among the lanes. */
size_t lanes_find(const Lanes *lanes, double position);

/* chart_svg.c */
void chart_draw(const Chart *chart, const char *title, Buffer *out);
/* chart_text.c */
void chart_print(const Chart *chart, const char *title, bool colour, Buffer *out);

#endif
