/* The verb `draw`. */
#include "api/verbs/session.h"

#include "base/file.h"
#include "show/draw/chart.h"
#include "show/draw/game_tree.h"
#include "show/draw/matrix_svg.h"
#include "show/draw/page.h"

typedef enum { MEDIUM_TEXT, MEDIUM_SVG, MEDIUM_HTML, MEDIUM_JSON } Medium;

static bool read_medium(const Request *request, Medium *medium, Fault *fault) {
    static const char *const names[] = {"text", "svg", "html", "json", NULL};
    const char *path = request->given[CONTROL_OUTPUT];
    int index = 0;
    if (!request_word(request, CONTROL_FORMAT, names, &index, fault))
        return false;
    *medium = (Medium)index;
    if (request->given[CONTROL_FORMAT] || !path || strcmp(path, "-") == 0 ||
        path_has_suffix(path, ".txt"))
        return true;
    *medium = path_has_suffix(path, ".svg") ? MEDIUM_SVG : MEDIUM_HTML;
    if (*medium == MEDIUM_SVG || path_has_suffix(path, ".html") || path_has_suffix(path, ".htm"))
        return true;
    fault_set(fault, STATUS_WRONG, NOWHERE, "cannot tell from its name how to draw %s", path);
    return fault_help(fault, "end it in .svg, .html or .txt");
}

static void own_up_to_chance(const Session *session, Buffer *caption) {
    buffer_text(caption, session->used & USED_ESTIMATE ? " (estimated from samples)"
                         : session->used & USED_SAMPLE ? " (one sampled play)"
                                                       : "");
    buffer_string(caption);
}

static bool draw_run(const Session *session, Inquiry *inquiry, Medium medium, const char *title,
                     Buffer *out) {
    Portrait portrait;
    Chart chart = {0};
    bool ok = portrait_take(&portrait, inquiry);
    own_up_to_chance(session, &portrait.caption);
    if (ok && inquiry->rows > 0 && medium == MEDIUM_SVG)
        portrait_draw(&portrait, title, out);
    else if (ok && inquiry->rows > 0 &&
             (ok = chart_of_portrait(&chart, &portrait, &inquiry->fault)))
        chart_print(&chart, title, session->console->out->colour, out);
    chart_free(&chart);
    portrait_free(&portrait);
    return ok;
}

static bool draw_rows(const Session *session, Inquiry *inquiry, Medium medium, const char *title,
                      Buffer *out) {
    Chart chart;
    Portrait portrait = {0};
    bool ok = chart_gather(&chart, inquiry, session->request->given[CONTROL_ACROSS]);
    own_up_to_chance(session, &chart.caption);
    if (ok && medium == MEDIUM_SVG && inquiry->program->question.columns.items[0].is_of_survivor)
        ok = portrait_take(&portrait, inquiry);
    if (ok && portrait.sitters.count > 0 && !portrait.thinned && !portrait.has_newcomers) {
        portrait_weigh(&portrait, chart.outcomes);
        portrait_draw_chances(&portrait, title, out);
    } else if (ok && medium == MEDIUM_SVG)
        chart_draw(&chart, title, out);
    else if (ok)
        chart_print(&chart, title, session->console->out->colour, out);
    portrait_free(&portrait);
    chart_free(&chart);
    return ok;
}

/* A game of one round is its matrix, and any other is its tree. */
typedef struct {
    Medium medium;
    const char *title;
    Buffer *out;
} Canvas;

/* A game of one round is its matrix, and any other is its tree. */
static bool draw_game(void *data, Runner *runner) {
    const Canvas *canvas = data;
    GameTree tree = {0};
    FREED Matrix *matrix = mem_alloc(1, sizeof *matrix);
    SCOPED(Document) page = {.is_data = canvas->medium == MEDIUM_JSON};
    bool ok = solver_solve(&runner->solver) && matrix_find(matrix, &runner->solver);
    const bool is_matrix = matrix->counts[1] > 0 && !matrix->goes_on;
    ok = ok && (is_matrix || game_tree_grow(&tree, runner));
    if (ok && canvas->medium == MEDIUM_SVG && is_matrix) {
        matrix_draw(matrix, canvas->title, canvas->out);
    } else if (ok && canvas->medium == MEDIUM_SVG) {
        game_tree_draw(&tree, canvas->title, canvas->out);
    } else if (ok) {
        buffer_visible_text(&page.text, canvas->title);
        buffer_text(&page.text, "\n\n");
        document_mark(&page, SECTION_HEADING, 0);
        if (is_matrix)
            matrix_print(matrix, &page);
        else
            game_tree_print(&tree, &page);
        document_write(&page, canvas->out);
    }
    matrix_free(matrix);
    game_tree_free(&tree);
    return ok;
}

static bool draw_page(Inquiry *inquiry, const char *title, Buffer *out) {
    if (inquiry->program->question.sweeps.count == 0 && inquiry->program->rule.seats)
        return page_write(inquiry, title, out);
    fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
              "a page steps through one run of a rule that seats people");
    return fault_help(&inquiry->fault, "draw a sweep or a list as .svg");
}

/* The rule's name, and the bindings as they were typed. */
static void write_title(Session *session, Buffer *out) {
    const char *name = session->rule.source->name;
    buffer_text(out, path_is_file(name) ? catalogue_name(&session->catalogue, name) : "countout");
    VEC_EACH (const char *const, binding, session->request->bindings)
        buffer_printf(out, " %s", *binding);
}

static bool draw(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    const Medium medium = *(const Medium *)data;
    const Program *program = inquiry->program;
    SCOPED(Buffer) title = {0}, picture = {0};
    write_title(session, &title);
    buffer_string(&title);
    bool ok = false;
    if (medium == MEDIUM_HTML)
        ok = draw_page(inquiry, title.items, &picture);
    else if (program->question.sweeps.count == 0 && program->rule.kind == KIND_GAME &&
             !question->columns)
        ok = inquiry_work_on_row(inquiry, draw_game, &(Canvas){medium, title.items, &picture});
    else if (medium == MEDIUM_JSON)
        fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
                  "only one game, with no columns, can be drawn as JSON");
    else if (program->question.sweeps.count == 0 && program->rule.seats && !question->columns)
        ok = draw_run(session, inquiry, medium, title.items, &picture);
    else
        ok = draw_rows(session, inquiry, medium, title.items, &picture);
    ok = ok && stream_drain(session->console->out, &picture, &inquiry->fault);
    return ok;
}

Status verb_draw(Session *session) {
    Medium medium = MEDIUM_TEXT;
    Fault fault;
    if (!read_medium(session->request, &medium, &fault))
        return console_report(session->console, &fault);
    Question question;
    const Status status = session_prepare(session, &question);
    question.traces = medium == MEDIUM_HTML;
    question.draws = true;
    session->notes_due = medium == MEDIUM_HTML ? USED_SAMPLE : 0;
    /* One run is drawn as its people or its tree, and only rows have columns. */
    FREED Faults faults = {0};
    Checked *checked = status == STATUS_DONE
                           ? rule_check(&session->rule, &question, &session->context, &faults)
                           : NULL;
    if (checked && checked->question.last_swept && medium != MEDIUM_HTML)
        session_borrow_columns(session, &question);
    checked_free(checked);
    return status == STATUS_DONE ? session_ask(session, &question, draw, &medium) : status;
}
