/* A run as a circle or a line of people, shaded by when they left. */
#include "show/draw/portrait.h"

#include <math.h>

#include "show/draw/svg.h"
#include "value/rough.h"

enum {
    DISC = 15,
    NAMED_DISC = 28,
    GAP = 5,
    ROW_HEIGHT = 64,
    IN_A_ROW = 20,
    KEY_HEIGHT = 48,
    LEAST_WIDTH = 520
};
enum { BAND = 44, BAND_RADIUS = 170, STRIP_WIDTH = 720 };

typedef struct {
    double x, y;
} Point;

/* Where the seats go. `along` runs from 0 at the first seat to 1 just past the last. */
typedef struct {
    const Portrait *portrait;
    double count; /* of seats */
    double disc;  /* the radius of one person, which names make larger */
    double top;
    double width, height, radius;
} Stage;

static double pitch_of(const Stage *stage) {
    return 2 * stage->disc + GAP;
}

static double row_height_of(const Stage *stage) {
    return ROW_HEIGHT + 2 * (stage->disc - DISC);
}

static double row_length_of(const Stage *stage) {
    return floor(IN_A_ROW * (2 * DISC + GAP) / pitch_of(stage));
}

static bool is_round(const Stage *stage) {
    return stage->portrait->shape == SHAPE_CIRCLE;
}

static Stage set_stage(const Portrait *portrait, size_t seats, double top) {
    const double count = (double)seats;
    Stage stage = {portrait, count, portrait->has_names && !portrait->thinned ? NAMED_DISC : DISC,
                   top};
    if (is_round(&stage)) {
        stage.radius =
            portrait->thinned ? BAND_RADIUS : fmax(90, count * pitch_of(&stage) / (2 * M_PI));
        stage.width = stage.height = 2 * (stage.radius + ROW_HEIGHT);
    } else if (portrait->thinned) {
        stage.width = STRIP_WIDTH + 2 * MARGIN;
        stage.height = 2 * ROW_HEIGHT;
    } else {
        stage.width = fmin(count, row_length_of(&stage)) * pitch_of(&stage) + 2 * MARGIN;
        stage.height = ceil(count / row_length_of(&stage)) * row_height_of(&stage) + MARGIN / 2.0;
    }
    stage.width = fmax(stage.width, LEAST_WIDTH);
    return stage;
}

/* `out` is how far beyond the seat: outward on a circle, and downward on a line. */
static Point locate(const Stage *stage, double along, double out) {
    if (is_round(stage))
        return (Point){stage->width / 2 + (stage->radius + out) * sin(2 * M_PI * along),
                       stage->top + stage->height / 2 -
                           (stage->radius + out) * cos(2 * M_PI * along)};
    if (stage->portrait->thinned)
        return (Point){MARGIN + along * STRIP_WIDTH, stage->top + BAND + out};
    const double seat = round(along * stage->count);
    return (Point){MARGIN + (fmod(seat, row_length_of(stage)) + 0.5) * pitch_of(stage),
                   stage->top + MARGIN + stage->disc - DISC +
                       floor(seat / row_length_of(stage)) * row_height_of(stage) + out};
}

static void draw_disc(Point at, double radius, const char *fill, bool bold, bool dashed,
                      Buffer *out) {
    buffer_printf(out,
                  "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.0f\" fill=\"%s\" stroke=\"%s\" "
                  "stroke-width=\"%s\"%s/>\n",
                  at.x, at.y, radius, fill, bold || dashed ? INK : "#9aa7b3",
                  bold     ? "2.5"
                  : dashed ? "1.2"
                           : "0.6",
                  dashed ? " stroke-dasharray=\"4 3\"" : "");
}

static void draw_beside(const Stage *stage, double along, const char *text, Buffer *out) {
    const Point beyond = locate(stage, along, stage->disc + 0.8 * DISC);
    svg_text(out, beyond.x, beyond.y, (Lettering){11, ANCHOR_MIDDLE, FAINT_INK}, text);
}

static void draw_sitter(const Stage *stage, const Sitter *sitter, double along, Buffer *out) {
    const Colour colour = colour_at(sitter->lateness);
    const Point at = locate(stage, along, 0);
    draw_disc(at, stage->disc, sitter->survives ? GOLD : colour.text, sitter->survives,
              sitter->is_newcomer, out);
    svg_text(out, at.x, at.y,
             (Lettering){fmin(13, 1.7 * stage->disc / svg_text_width(sitter->name.text, 1)),
                         ANCHOR_MIDDLE, colour.is_dark && !sitter->survives ? "#fff" : INK},
             sitter->name.text);
    if (!sitter->survives && sitter->turn != 0)
        draw_beside(stage, along, int_brief(&sitter->turn).text, out);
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
    buffer_text(out,
                "<polyline fill=\"none\" stroke=\"#4aa0c4\" stroke-opacity=\"0.35\" points=\"");
    /* Where people come back, some turns are nobody's last. */
    for (Int turn = 0;;) {
        const Sitter *next = NULL;
        VEC_EACH (const Sitter, sitter, portrait->sitters)
            if (!sitter->survives && sitter->turn > turn && (!next || sitter->turn < next->turn))
                next = sitter;
        if (!next)
            break;
        const Point at =
            locate(stage, (double)(next - portrait->sitters.items) / stage->count, -stage->disc);
        buffer_printf(out, "%.1f,%.1f ", at.x, at.y);
        turn = next->turn;
    }
    buffer_text(out, "\"/>\n");
}

static void draw_key(const Stage *stage, Buffer *out) {
    const Lettering lettering = {12, ANCHOR_START, FAINT_INK};
    const double y = stage->top + stage->height + 8;
    const double x = svg_colour_key(out, MARGIN, y, "first out", "last out") + MARGIN;
    draw_disc((Point){x, y}, 7, GOLD, true, false, out);
    svg_text(out, x + 14, y, lettering, "survivor");
    if (stage->portrait->has_newcomers && !stage->portrait->thinned) {
        draw_disc((Point){x + 90, y}, 7, "#fff", false, true, out);
        svg_text(out, x + 104, y, lettering, "newcomer");
    }
    svg_text(out, MARGIN, y + 22, lettering,
             !stage->portrait->thinned ? "The small number beside each person says when he left."
             : is_round(stage)         ? "The seats run clockwise from the top."
                                       : "The seats run from left to right.");
}

void portrait_draw(const Portrait *portrait, const char *title, Buffer *out) {
    const Stage stage = set_stage(portrait, portrait->sitters.count, HEADING_HEIGHT);
    const double bottom = stage.top + stage.height + KEY_HEIGHT;
    Stage ending = set_stage(portrait, portrait->ending.count, bottom + 2 * MARGIN);
    ending.width = stage.width;
    svg_open(out, stage.width, portrait->ending.count ? ending.top + ending.height : bottom, title,
             portrait->caption.items);
    if (is_round(&stage) && !portrait->thinned)
        draw_thread(&stage, out);
    for (size_t i = 0; i < portrait->sitters.count; i++)
        (portrait->thinned ? draw_sample : draw_sitter)(
            &stage, &portrait->sitters.items[i], (double)i / (double)portrait->sitters.count, out);
    VEC_EACH (const double, spot, portrait->spots)
        draw_disc(locate(&stage, *spot, BAND / 2.0 + 10), 7, GOLD, true, false, out);
    draw_key(&stage, out);
    if (portrait->ending.count)
        svg_text(out, MARGIN, bottom + MARGIN, (Lettering){14, ANCHOR_START, INK},
                 "The seats at the end");
    for (size_t i = 0; i < portrait->ending.count; i++)
        draw_sitter(&ending, &portrait->sitters.items[portrait->ending.items[i]],
                    (double)i / ending.count, out);
    svg_close(out);
}

void portrait_draw_chances(const Portrait *portrait, const char *title, Buffer *out) {
    const Stage stage = set_stage(portrait, portrait->sitters.count, HEADING_HEIGHT);
    double best = 0;
    VEC_EACH (const Sitter, sitter, portrait->sitters)
        best = fmax(best, sitter->chance);
    svg_open(out, stage.width, stage.top + stage.height + KEY_HEIGHT, title,
             "each seat's chance of being the survivor, in percent");
    SCOPED(Buffer) percent = {0};
    VEC_EACH (const Sitter, sitter, portrait->sitters) {
        const double along = (double)(sitter - portrait->sitters.items) / stage.count;
        draw_sitter(&stage, &(Sitter){.name = sitter->name, .lateness = sitter->chance / best},
                    along, out);
        percent.count = 0;
        rough_write(&percent, &(Ratio){lround(1000 * sitter->chance), 10});
        draw_beside(&stage, along, buffer_string(&percent), out);
    }
    svg_colour_key(out, MARGIN, stage.top + stage.height + 8, "no chance", "the best chance");
    svg_close(out);
}
