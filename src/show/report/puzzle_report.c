/* The report on a puzzle: each step of a shortest solution, and the variables after it. */
#include "show/report/report.h"

#include "language/values.h"
#include "show/report/phrases.h"
#include "show/rows/grid.h"

typedef VEC(uint32_t) Course;

static bool is_shown(const Symbol *symbol) {
    return symbol->top_level && symbol->kind == SYMBOL_VARIABLE;
}

static void add_header(const Program *program, Grid *grid) {
    buffer_text(&grid->rows, "step\tmove");
    buffer_text(&grid->aligns, "rl");
    VEC_EACH (const Symbol *const, symbol, program->symbols) {
        if (is_shown(*symbol)) {
            buffer_printf(&grid->rows, "\t%s", (*symbol)->name);
            buffer_char(&grid->aligns, (*symbol)->value.type == TYPE_INT ? 'r' : 'l');
        }
    }
    buffer_text(&grid->rows, program->rule.seats ? "\tstill in\n" : "\n");
}

/* A variable that the run has not come to yet is left blank. */
static bool add_variables(const Walker *walker, Buffer *row) {
    Machine *vm = walker->vm;
    const Site *site = walker->event == EVENT_CHOICE ? walker_site(walker) : NULL;
    VEC_EACH (const Symbol *const, symbol, vm->program->symbols) {
        if (!is_shown(*symbol))
            continue;
        buffer_char(row, '\t');
        const Small reached = site                    ? (Small)site->span.start
                              : (*symbol)->after_stop ? vm->state.ints[vm->program->rule.stopped_at]
                                                      : NOT_STOPPED;
        if ((Small)(*symbol)->span.start < reached)
            phrase_value(vm, (*symbol)->value, row);
    }
    SCOPED(List) *survivors = NULL;
    const bool ok = !vm->program->rule.seats || people_survivors(&vm->state.people, &survivors);
    buffer_text(row, survivors ? "\t" : "");
    values_write_runs(label_type(program_has_names(vm->program)), survivors,
                      program_has_names(vm->program) ? ", " : " ", 12, row);
    buffer_char(row, '\n');
    return ok;
}

/* Follows the course, then the smallest good moves to the end, adding those to the course. `nodes`
 * gets where each step was taken. */
static bool tell_solution(Solver *solver, Course *course, Course *nodes, Document *page) {
    Walker walker = solver_new_walker(solver);
    Grid grid = {0};
    add_header(solver->vm->program, &grid);
    buffer_text(&grid.rows, "\tat the start");
    nodes->count = 0;
    bool ok = walker_start(&walker) && add_variables(&walker, &grid.rows);
    for (size_t step = 0; ok && walker.event == EVENT_CHOICE; step++) {
        if (step == course->count)
            VEC_PUSH(*course, (uint32_t)puzzle_next_good(&solver->puzzle, walker.at, 0));
        VEC_PUSH(*nodes, walker.at);
        buffer_printf(&grid.rows, "%zu\t", step + 1);
        phrase_move(&walker, course->items[step], &grid.rows);
        buffer_text(&grid.rows, step < list_count(solver->settings.after) ? " (forced)" : "");
        ok = walker_take(&walker, course->items[step]) && add_variables(&walker, &grid.rows);
    }
    if (!ok)
        grid.rows.count = 0;
    document_add_grid(page, SECTION_TABLE, &grid);
    return solver_drop_walker(solver, &walker, ok);
}

/* Changes the latest step that has another good move, and drops those after it. */
static bool next_solution(const Puzzle *puzzle, Course *course, const Course *nodes) {
    for (; course->count > 0; course->count--) {
        const size_t next =
            puzzle_next_good(puzzle, nodes->items[course->count - 1], VEC_LAST(*course) + 1);
        if (next != SIZE_MAX) {
            VEC_LAST(*course) = (uint32_t)next;
            return true;
        }
    }
    return false;
}

bool tell_puzzle(Runner *runner, const void *options, Document *page) {
    Buffer *out = &page->text;
    const bool all = *(const bool *)options;
    Solver *solver = &runner->solver;
    Machine *vm = runner->vm;
    const Int *solutions = puzzle_count(&solver->puzzle);
    if (all && int_less(INT(LIMIT_LISTED_SOLUTIONS), solutions))
        return fault_limit(&vm->fault, NULL,
                           "there are %s shortest solutions, and %s lists at most %d",
                           int_brief(solutions).text, control_name(vm->context, CONTROL_ALL),
                           LIMIT_LISTED_SOLUTIONS);
    Course course = {0}, nodes = {0};
    bool ok = true;
    do {
        ok = context_go_on(vm->context, &vm->fault) && tell_solution(solver, &course, &nodes, page);
        buffer_char(out, '\n');
    } while (ok && all && next_solution(&solver->puzzle, &course, &nodes));
    buffer_printf(out, "Solved in %zu move%s. ", nodes.count, nodes.count == 1 ? "" : "s");
    if (*solutions == 1)
        buffer_text(out, "No other solution is as short.\n");
    else if (all)
        buffer_printf(out, "These are the %s shortest solutions.\n", int_brief(solutions).text);
    else
        buffer_printf(out, "This is the first of %s shortest solutions; %s lists them.\n",
                      int_brief(solutions).text, control_name(vm->context, CONTROL_ALL));
    VEC_FREE(course);
    VEC_FREE(nodes);
    return ok;
}
