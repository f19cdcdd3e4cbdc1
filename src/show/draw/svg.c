/* Writing SVG. It uses attributes alone, with no style sheet, so that it survives being pasted. */
#include "show/draw/svg.h"

#include <math.h>
#include <stdio.h>

#include "show/rows/escape.h"

Colour colour_at(double share) {
    static const double stops[][3] = {
        {236, 244, 250}, {168, 216, 214}, {74, 160, 196}, {40, 94, 168}, {20, 34, 94}};
    const size_t last = COUNT_OF(stops) - 1;
    const double along = fmin(fmax(share, 0), 1) * (double)last;
    const size_t low = along >= (double)last ? last - 1 : (size_t)along;
    uint8_t parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = (uint8_t)lround(stops[low][i] +
                                   (stops[low + 1][i] - stops[low][i]) * (along - (double)low));
    Colour colour = {.is_dark = share > 0.55};
    snprintf(colour.text, sizeof colour.text, "#%02x%02x%02x", parts[0], parts[1], parts[2]);
    return colour;
}

double svg_text_width(const char *text, double size) {
    return 0.6 * size * (double)text_width(text, strlen(text));
}

/* A heading that is too long for the page is set smaller. */
static void write_heading(Buffer *out, double y, double width, Lettering lettering,
                          const char *text) {
    lettering.size = fmin(lettering.size, (width - 2 * MARGIN) / fmax(1, svg_text_width(text, 1)));
    svg_text(out, MARGIN, y, lettering, text);
}

void svg_open(Buffer *out, double width, double height, const char *title, const char *subtitle) {
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" role=\"img\" font-family=\"Helvetica, Arial, "
                  "sans-serif\">\n<title>",
                  width, height, width, height);
    escape_markup(out, title);
    buffer_text(out, "</title>\n<desc>");
    escape_markup(out, subtitle);
    buffer_text(out, "</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    write_heading(out, 28, width, (Lettering){20, ANCHOR_START, INK}, title);
    write_heading(out, 52, width, (Lettering){14, ANCHOR_START, FAINT_INK}, subtitle);
}

void svg_close(Buffer *out) {
    buffer_text(out, "</svg>\n");
}

void svg_text(Buffer *out, double x, double y, Lettering lettering, const char *text) {
    static const char *const anchors[] = {"start", "middle", "end"};
    buffer_printf(
        out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\" text-anchor=\"%s\" fill=\"%s\"", x,
        y + 0.35 * lettering.size, lettering.size, anchors[lettering.anchor], lettering.colour);
    if (lettering.upright)
        buffer_printf(out, " transform=\"rotate(-90 %.1f %.1f)\"", x, y);
    buffer_char(out, '>');
    escape_markup(out, text);
    buffer_text(out, "</text>\n");
}

double svg_colour_key(Buffer *out, double x, double y, const char *low, const char *high) {
    enum { SWATCHES = 20, SWATCH = 6, GAP = 8 };
    const Lettering lettering = {12, ANCHOR_START, FAINT_INK};
    x += svg_text_width(low, lettering.size);
    svg_text(out, x, y, (Lettering){lettering.size, ANCHOR_END, FAINT_INK}, low);
    x += GAP;
    for (int i = 0; i < SWATCHES; i++)
        buffer_printf(out, "<rect x=\"%.0f\" y=\"%.0f\" width=\"%d\" height=\"12\" fill=\"%s\"/>\n",
                      x + i * SWATCH, y - 6, SWATCH, colour_at(i / (SWATCHES - 1.0)).text);
    x += SWATCHES * SWATCH + GAP;
    svg_text(out, x, y, lettering, high);
    return x + svg_text_width(high, lettering.size);
}
