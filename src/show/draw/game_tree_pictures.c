/* A game's tree as text and as SVG, one option to a line. */
#include "show/draw/game_tree.h"

#include <math.h>

#include "show/draw/svg.h"

#define TAKEN_INK "#1f6fb2"

enum { LINE = 22, INDENT = 26, LETTERS = 13, RADIUS = 5 };

/* A to Z, and then AA. */
static void name_view(size_t view, Buffer *out) {
    enum { ALPHABET = 26 };
    if (view > ALPHABET)
        name_view((view - 1) / ALPHABET, out);
    buffer_char(out, (char)('A' + (view - 1) % ALPHABET));
}

static bool has_views(const GameTree *tree) {
    bool any = false;
    VEC_EACH (const Twig, twig, *tree)
        any |= twig->view > 0;
    return any;
}

static void write_line(Twig *twig, Buffer *out) {
    buffer_printf(out, "%s%s%s", buffer_string(&twig->move),
                  twig->move.count && twig->sequel.count ? ": " : "", buffer_string(&twig->sequel));
}

static void tabulate(GameTree *tree, Document *page) {
    static const char *const kinds[] = {
        [TWIG_CHOICE] = "choice", [TWIG_ROLL] = "roll", [TWIG_END] = "end", [TWIG_CUT] = "cut"};
    Buffer *out = &page->text;
    const size_t start = out->count;
    buffer_text(out, "depth\tplayed\tkind\tmove\tsequel\tview\n");
    VEC_EACH (Twig, twig, *tree) {
        buffer_printf(out, "%zu\t%d\t%s\t%s\t%s\t", twig->depth, twig->taken, kinds[twig->kind],
                      buffer_string(&twig->move), buffer_string(&twig->sequel));
        if (twig->view)
            name_view(twig->view, out);
        buffer_char(out, '\n');
    }
    document_mark(page, SECTION_TREE, start);
}

void game_tree_print(GameTree *tree, Document *page) {
    if (page->is_data) {
        tabulate(tree, page);
        return;
    }
    Buffer *out = &page->text;
    SCOPED(Buffer) stems = {0};
    VEC_EACH (Twig, twig, *tree) {
        if (twig->depth > 0) {
            stems.count = 3 * (twig->depth - 1);
            buffer_printf(out, "%s%c%c ", buffer_string(&stems), twig->is_last ? '`' : '|',
                          twig->taken ? '=' : '-');
            buffer_text(&stems, twig->is_last ? "   " : "|  ");
        }
        write_line(twig, out);
        if (twig->view) {
            buffer_text(out, " [");
            name_view(twig->view, out);
            buffer_char(out, ']');
        }
        buffer_char(out, '\n');
    }
    buffer_text(out, "\n= is played, - is not. A move's worth is to the player who makes it.\n");
    buffer_text(
        out,
        has_views(tree)
            ? "Choices with the same letter are one information set: he cannot tell them apart.\n"
            : "");
}

static double left_of(const Twig *twig) {
    return MARGIN + RADIUS + (double)twig->depth * INDENT;
}

static double middle_of(size_t line) {
    return HEADING_HEIGHT + ((double)line + 0.5) * LINE;
}

static void draw_stem(const GameTree *tree, size_t line, Buffer *out) {
    const Twig *twig = &tree->items[line];
    buffer_printf(
        out, "<path d=\"M%.0f %.0fV%.0fH%.0f\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\"/>\n",
        left_of(&tree->items[twig->parent]), middle_of(twig->parent), middle_of(line),
        left_of(twig), twig->taken ? TAKEN_INK : FAINT_INK, twig->taken ? 3 : 1);
}

static void draw_knot(const Twig *twig, double y, Buffer *out) {
    const double x = left_of(twig);
    SCOPED(Buffer) name = {0};
    if (twig->view) {
        name_view(twig->view, &name);
        buffer_printf(
            out,
            "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%d\" fill=\"hsl(%zu,70%%,85%%)\" stroke=\"" INK
            "\" stroke-dasharray=\"3 2\"/>\n",
            x, y, 2 * RADIUS, twig->view * 137 % 360);
        svg_text(out, x, y, (Lettering){name.count > 1 ? 9 : 12, ANCHOR_MIDDLE, INK},
                 buffer_string(&name));
    } else if (twig->kind == TWIG_CHOICE)
        buffer_printf(out,
                      "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%d\" stroke=\"" INK
                      "\" stroke-width=\"1.5\" %s/>\n",
                      x, y, RADIUS + 1,
                      twig->hidden ? "fill=\"white\" stroke-dasharray=\"3 2\""
                                   : "fill=\"" INK "\"");
    else if (twig->kind == TWIG_ROLL)
        buffer_printf(
            out, "<path d=\"M%.0f %.0fl7 -7 7 7 -7 7z\" fill=\"" GOLD "\" stroke=\"" INK "\"/>\n",
            x - 7, y);
    else if (twig->kind == TWIG_END)
        buffer_printf(out,
                      "<rect x=\"%.0f\" y=\"%.0f\" width=\"%d\" height=\"%d\" fill=\"" TAKEN_INK
                      "\"/>\n",
                      x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
}

void game_tree_draw(GameTree *tree, const char *title, Buffer *out) {
    const char *key =
        has_views(tree)
            ? "Thick lines are played. A dashed ring is a choice made with something hidden, and "
              "those with one letter look alike to him."
            : "Thick lines are played. A dashed ring is a choice made with something hidden.";
    SCOPED(Buffer) text = {0}, body = {0};
    double width = fmax(svg_text_width(key, LETTERS), svg_text_width(title, 2 * LETTERS)) + MARGIN;
    for (size_t line = tree->count; line-- > 1;)
        draw_stem(tree, line, &body);
    for (size_t line = 0; line < tree->count; line++) {
        Twig *twig = &tree->items[line];
        const double x = left_of(twig) + LETTERS + (twig->view ? RADIUS : 0);
        text.count = 0;
        write_line(twig, &text);
        draw_knot(twig, middle_of(line), &body);
        svg_text(&body, x, middle_of(line),
                 (Lettering){LETTERS, ANCHOR_START, twig->taken ? INK : FAINT_INK},
                 buffer_string(&text));
        width = fmax(width, x + svg_text_width(text.items, LETTERS));
    }
    svg_open(out, width + MARGIN, middle_of(tree->count) + MARGIN, title, key);
    buffer_add(out, body.items, body.count);
    svg_close(out);
}
