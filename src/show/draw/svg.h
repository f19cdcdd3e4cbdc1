/* What all the pictures share: a page, text, colours and a legend. */
#ifndef SHOW_DRAW_SVG_H
#define SHOW_DRAW_SVG_H

#include "base/buffer.h"

#define INK "#1c2733"
#define FAINT_INK "#66727f"
#define GOLD "#ffc233"

/* The title and the subtitle take up this much at the top. */
enum { HEADING_HEIGHT = 70, MARGIN = 24 };

typedef struct {
    char text[8]; /* #rrggbb */
    bool is_dark;
} Colour;

/* From pale to deep blue as `share` goes from 0 to 1. */
Colour colour_at(double share);

void svg_open(Buffer *out, double width, double height, const char *title, const char *subtitle);
void svg_close(Buffer *out);

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct {
    double size;
    Anchor anchor;
    const char *colour;
    bool upright; /* it reads from the bottom up */
} Lettering;

/* `y` is the middle of the letters. */
void svg_text(Buffer *out, double x, double y, Lettering lettering, const char *text);
/* About how wide the text comes out. */
double svg_text_width(const char *text, double size);
/* The colours in a bar, with a word at each end. Returns where it ends on the right. */
double svg_colour_key(Buffer *out, double x, double y, const char *low, const char *high);

#endif
