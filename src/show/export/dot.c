/* A game's tree for Graphviz. */
#include "show/export/export.h"

#include <inttypes.h>

#include "show/report/phrases.h"
#include "show/report/scores.h"
#include "show/rows/escape.h"

#define MARKED " color=\"#c0392b\" fontcolor=\"#c0392b\" penwidth=2.5"

typedef struct {
    Solver *solver;
    size_t on_play; /* the deepest node so far of the play that is shown; SIZE_MAX if none is */
    Buffer text, label;
} Drawing;

static bool add_label(Drawing *drawing, Walker *walker) {
    Buffer *label = &drawing->label;
    label->count = 0;
    if (walker->event != EVENT_CHOICE)
        return phrase_outcome(&drawing->solver->game, walker, true, label);
    if (walker_site(walker)->is_roll) {
        buffer_text(label, "chance");
        return true;
    }
    phrase_player(walker->vm, walker_player(walker), label);
    if (walker_is_in_the_dark(walker, &drawing->solver->settings)) {
        buffer_text(label, " sees ");
        phrase_view(walker, &drawing->solver->settings, label);
    }
    return true;
}

static bool visit(void *data, const Visit *at) {
    Drawing *drawing = data;
    Walker *walker = &at->explorer->walker;
    const bool marked = at->number == 0
                            ? drawing->on_play == 0
                            : (at->parent == drawing->on_play &&
                               drawing->solver->course.items[at->depth - 1] == at->option);
    if (marked)
        drawing->on_play = at->number;
    if (!add_label(drawing, walker))
        return false;
    Buffer *text = &drawing->text;
    buffer_printf(text, "  n%zu [label=", at->number);
    escape_dot(text, buffer_string(&drawing->label));
    buffer_printf(text, " shape=%s%s];\n",
                  walker->event != EVENT_CHOICE  ? "box"
                  : walker_site(walker)->is_roll ? "diamond"
                                                 : "ellipse",
                  marked ? MARKED : "");
    if (at->number == 0)
        return true;
    buffer_printf(text, "  n%zu -> n%zu [label=", at->parent, at->number);
    escape_dot(text, at->label.items);
    buffer_printf(text, "%s];\n", marked ? MARKED : "");
    return true;
}

bool export_dot(Runner *runner, const char *title, Stream *out, Buffer *remark) {
    Solver *solver = &runner->solver;
    const Fault *fault = &runner->vm->fault;
    if (!unfold_prepare(runner, LIMIT_DOT_NODES, "Graphviz"))
        return false;
    const bool is_solved = solver_find_whole_graph(solver, true);
    if (!is_solved && fault->status != STATUS_STOPPED)
        buffer_printf(remark, "no play is marked: %s", fault->message);
    if (is_solved ? !runner_finish_run(runner)
                  : fault->status == STATUS_STOPPED || !solver_find_whole_graph(solver, false))
        return false;
    Drawing drawing = {solver, is_solved ? 0 : SIZE_MAX};
    buffer_text(&drawing.text, "digraph game {\n  label=");
    escape_dot(&drawing.text, title);
    buffer_text(&drawing.text,
                ";\n  labelloc=t;\n  rankdir=LR;\n  fontname=\"Helvetica\";\n"
                "  node [fontname=\"Helvetica\"];\n  edge [fontname=\"Helvetica\"];\n");
    bool ok = unfold(runner, visit, &drawing);
    buffer_text(&drawing.text, "}\n");
    ok = ok && stream_drain(out, &drawing.text, &runner->vm->fault);
    VEC_FREE(drawing.text);
    VEC_FREE(drawing.label);
    return ok;
}
