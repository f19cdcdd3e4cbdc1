/* A run as a circle or a line of people, shaded by when they left. */
#include "draw/portrait.h"

#include <math.h>

#include "draw/svg.h"

enum { DISC = 15, PITCH = 35, ROW_HEIGHT = 64, A_ROW = 20, KEY_HEIGHT = 48, LEAST_WIDTH = 520 };
enum { BAND = 44, BAND_RADIUS = 170, STRIP_WIDTH = 720 };

typedef struct {
    double x, y;
} Point;

/* Where the seats go. `along` runs from 0 at the first seat to 1 just past the last. */
typedef struct {
    const Portrait *portrait;
    double width, height, radius;
} Stage;

static bool is_round(const Stage *stage) {
    return stage->portrait->shape == SHAPE_CIRCLE;
}

static Stage set_stage(const Portrait *portrait) {
    const double count = (double)portrait->sitters.count;
    Stage stage = {portrait};
    if (is_round(&stage)) {
        stage.radius = portrait->thinned ? BAND_RADIUS : fmax(90, count * PITCH / (2 * M_PI));
        stage.width = stage.height = 2 * (stage.radius + ROW_HEIGHT);
    } else if (portrait->thinned) {
        stage.width = STRIP_WIDTH + 2 * MARGIN;
        stage.height = 2 * ROW_HEIGHT;
    } else {
        stage.width = fmin(count, A_ROW) * PITCH + 2 * MARGIN;
        stage.height = ceil(count / A_ROW) * ROW_HEIGHT + MARGIN / 2.0;
    }
    stage.width = fmax(stage.width, LEAST_WIDTH);
    return stage;
}

/* `out` is how far beyond the seat: outward on a circle, and downward on a line. */
static Point locate(const Stage *stage, double along, double out) {
    if (is_round(stage))
        return (Point){stage->width / 2 + (stage->radius + out) * sin(2 * M_PI * along),
                       HEADING_HEIGHT + stage->height / 2 -
                           (stage->radius + out) * cos(2 * M_PI * along)};
    if (stage->portrait->thinned)
        return (Point){MARGIN + along * STRIP_WIDTH, HEADING_HEIGHT + BAND + out};
    const double seat = round(along * (double)stage->portrait->sitters.count);
    return (Point){MARGIN + (fmod(seat, A_ROW) + 0.5) * PITCH,
                   HEADING_HEIGHT + MARGIN + floor(seat / A_ROW) * ROW_HEIGHT + out};
}

static void draw_disc(Point at, double radius, const char *fill, bool bold, Buffer *out) {
    buffer_printf(out,
                  "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.0f\" fill=\"%s\" stroke=\"%s\" "
                  "stroke-width=\"%s\"/>\n",
                  at.x, at.y, radius, fill, bold ? INK : "#9aa7b3", bold ? "2.5" : "0.6");
}

static void draw_sitter(const Stage *stage, const Sitter *sitter, double along, Buffer *out) {
    const Colour colour = colour_at(sitter->lateness);
    const Point at = locate(stage, along, 0), beyond = locate(stage, along, 1.8 * DISC);
    const Brief label = int_brief(&sitter->label);
    draw_disc(at, DISC, sitter->survives ? GOLD : colour.text, sitter->survives, out);
    svg_text(out, at.x, at.y,
             (Lettering){fmin(13, 1.7 * DISC / svg_text_width(label.text, 1)), ANCHOR_MIDDLE,
                         colour.is_dark && !sitter->survives ? "#fff" : INK},
             label.text);
    if (!sitter->survives)
        svg_text(out, beyond.x, beyond.y, (Lettering){11, ANCHOR_MIDDLE, FAINT_INK},
                 int_brief(&sitter->turn).text);
}

static void draw_sample(const Stage *stage, const Sitter *sitter, double along, Buffer *out) {
    const double next = along + 1 / (double)stage->portrait->sitters.count;
    const Point corners[] = {locate(stage, along, -BAND / 2.0), locate(stage, next, -BAND / 2.0),
                             locate(stage, next, BAND / 2.0), locate(stage, along, BAND / 2.0)};
    const Colour colour = colour_at(sitter->lateness);
    const char *fill = sitter->survives ? GOLD : colour.text;
    buffer_text(out, "<polygon points=\"");
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        buffer_printf(out, "%s%.1f,%.1f", i ? " " : "", corners[i].x, corners[i].y);
    buffer_printf(out, "\" fill=\"%s\" stroke=\"%s\" stroke-width=\"0.5\"/>\n", fill, fill);
}

/* A thread from each who left to the next. */
static void draw_thread(const Stage *stage, Buffer *out) {
    const Portrait *portrait = stage->portrait;
    const size_t count = portrait->sitters.count;
    buffer_text(out,
                "<polyline fill=\"none\" stroke=\"#4aa0c4\" stroke-opacity=\"0.35\" points=\"");
    for (Int turn = 1; turn <= (Int)count; turn++) {
        for (size_t seat = 0; seat < count; seat++) {
            if (portrait->sitters.items[seat].turn != turn ||
                portrait->sitters.items[seat].survives)
                continue;
            const Point at = locate(stage, (double)seat / (double)count, -DISC);
            buffer_printf(out, "%.1f,%.1f ", at.x, at.y);
        }
    }
    buffer_text(out, "\"/>\n");
}

static void draw_key(const Stage *stage, Buffer *out) {
    const Lettering lettering = {12, ANCHOR_START, FAINT_INK};
    const double y = HEADING_HEIGHT + stage->height + 8;
    const double x = svg_colour_key(out, MARGIN, y, "first out", "last out") + MARGIN;
    draw_disc((Point){x, y}, 7, GOLD, true, out);
    svg_text(out, x + 14, y, lettering, "survivor");
    svg_text(out, MARGIN, y + 22, lettering,
             !stage->portrait->thinned ? "The small number beside each person says when he left."
             : is_round(stage)         ? "The seats run clockwise from the top."
                                       : "The seats run from left to right.");
}

void portrait_draw(const Portrait *portrait, const char *title, Buffer *out) {
    const Stage stage = set_stage(portrait);
    svg_open(out, stage.width, HEADING_HEIGHT + stage.height + KEY_HEIGHT, title,
             portrait->caption.items);
    if (is_round(&stage) && !portrait->thinned)
        draw_thread(&stage, out);
    for (size_t i = 0; i < portrait->sitters.count; i++)
        (portrait->thinned ? draw_sample : draw_sitter)(
            &stage, &portrait->sitters.items[i], (double)i / (double)portrait->sitters.count, out);
    VEC_EACH (const double, spot, portrait->spots)
        draw_disc(locate(&stage, *spot, BAND / 2.0 + 10), 7, GOLD, true, out);
    draw_key(&stage, out);
    svg_close(out);
}
