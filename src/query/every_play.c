/* The plays are found as a graph whose keys hold all that the row reads, and each edge that ends
 * one is played again as the play that is shown. */
#include "query/every_play.h"

#include "language/recipe.h"
#include "language/values.h"
#include "solve/graph/faults.h"

typedef struct {
    Runner *runner;
    bool only_truth;
    Graph graph;
    Buffer sample, other; /* packed rows; empty if `where` leaves them out */
    Buffer sample_text;
    VEC(uint32_t) passing; /* the course of a play that `where` lets through */
    bool is_refuted;
} Plays;

static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    if (depth == LIMIT_EXPECTED_PLAY)
        return fault_limit(&explorer->walker.vm->fault, NULL,
                           "the plays that differ in what this reads go on for more than %d steps",
                           LIMIT_EXPECTED_PLAY);
    const Solver *solver = &((const Plays *)data)->runner->solver;
    if (explorer->walker.guide)
        *picks = game_picks(&solver->game, explorer->walker.at);
    follow_forced(&explorer->walker, &solver->settings, picks);
    return picks->count > 0 || walker_refuse_forced(&explorer->walker, &solver->settings);
}

static void set_course(Solver *solver, const Graph *graph, uint32_t edge) {
    const Branching *nodes = graph->paths.nodes.items;
    solver->course.count = 0;
    for (; edge != 0; edge = nodes[graph_source(graph, edge)].via)
        VEC_PUSH(solver->course, edge - nodes[graph_source(graph, edge)].first_edge);
    for (size_t low = 0, high = solver->course.count; low + 1 < high; low++, high--) {
        const uint32_t option = solver->course.items[low];
        solver->course.items[low] = solver->course.items[high - 1];
        solver->course.items[high - 1] = option;
    }
}

/* The settings and the solution stay as they are. */
static RowResult replay(Runner *runner) {
    runner->solver.course_is_given = true;
    const RowResult result = runner_row_again(runner);
    runner->solver.course_is_given = false;
    return result;
}

static void note_course(Solver *solver, Fault *fault) {
    enum { MOST_SHOWN = 16 };
    Walker walker = solver_new_walker(solver);
    SCOPED(Buffer) text = {0};
    SCOPED(Int) value = 0;
    bool ok = walker_start(&walker);
    for (size_t i = 0; ok && i < solver->course.count && i < MOST_SHOWN; i++) {
        const Site *site = walker_site(&walker);
        list_get(walker_options(&walker), solver->course.items[i], &value);
        buffer_printf(&text, "%s%s = ", i ? ", " : "",
                      site->is_deal  ? "the deal"
                      : site->target ? site->target
                                     : "option");
        if (site->is_deal)
            word_write(walker.vm->program->library, &value, &text);
        else
            buffer_text(&text, value_brief(site->type, &value).text);
        ok = walker_take(&walker, solver->course.items[i]);
    }
    fault_note(fault, "in the play %s%s", buffer_string(&text),
               solver->course.count > MOST_SHOWN ? ", ..." : "");
    solver_drop_walker(solver, &walker, true);
}

static const Column *find_false(const Row *row) {
    SCOPED(Ratio) entry = RATIO_ZERO;
    const Column *found = NULL;
    VEC_EACH (const Column, column, row->program->question.columns) {
        for (size_t i = 0; !found && !column->added && i < row_count(row, column->value); i++) {
            row_get(row, column->value, i, &entry);
            found = entry.num == 0 ? column : NULL;
        }
    }
    return found;
}

static void pack_row(const Row *row, RowResult result, Buffer *packed, Buffer *text) {
    packed->count = 0;
    if (result == ROW_REJECTED) {
        buffer_text(text, "no row");
        return;
    }
    buffer_char(packed, 0);
    row_pack(row, packed);
    VEC_EACH (const Column, column, row->program->question.columns) {
        if (column->added)
            continue;
        buffer_text(text, text->count ? ", " : "");
        row_write(row, column->value, ' ', text);
    }
}

static bool is_as_wanted(Plays *plays, RowResult result, Fault *fault) {
    const Row *row = &plays->runner->row;
    if (plays->only_truth) {
        const Column *column = result == ROW_SHOWN ? find_false(row) : NULL;
        return !column || fault_set(fault, STATUS_FAILED, column->span,
                                    "`%s` is false in some plays", column->name);
    }
    SCOPED(Buffer) text = {0};
    pack_row(row, result, &plays->other, &text);
    const bool same = plays->other.count == plays->sample.count &&
                      memcmp(buffer_string(&plays->other), buffer_string(&plays->sample),
                             plays->other.count) == 0;
    if (!same)
        fault_set(fault, STATUS_FAILED, VEC_LAST(row->program->question.columns).span,
                  "this depends on chance: one play gives %s, and another %s",
                  buffer_string(&plays->sample_text), buffer_string(&text));
    return same;
}

static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    (void)player;
    Plays *plays = data;
    Runner *runner = plays->runner;
    Fault *fault = &explorer->walker.vm->fault;
    set_course(&runner->solver, &plays->graph, (uint32_t)(edge - plays->graph.paths.edges.items));
    const RowResult result = replay(runner);
    if (result == ROW_SHOWN)
        VEC_COPY(plays->passing, runner->solver.course);
    if (result != ROW_FAULT && is_as_wanted(plays, result, &runner->vm->fault))
        return true;
    if (result != ROW_FAULT)
        runner_fail(runner);
    *fault = runner->vm->fault;
    note_course(&runner->solver, fault);
    plays->is_refuted = true;
    return false;
}

/* How many of the first moves the row can read: all, unless it has only the likes of `best(2)` and
 * `moves[2]`. */
static size_t count_moves_read(const Program *program) {
    size_t most = 0;
    VEC_EACH (const Instruction, op, program->code) {
        if (op->opcode != OP_MOVES && op->opcode != OP_BEST)
            continue;
        const Register index = op->opcode == OP_BEST                         ? op->b
                               : op[1].opcode == OP_ITEM && op[1].b == op->a ? op[1].c
                                                                             : 0;
        const size_t count = index < 0 ? (size_t)program->constants.items[-1 - index] : SIZE_MAX;
        most = count > most ? count : most;
    }
    return most;
}

static bool explore(Plays *plays, Machine *vm, const Keying *keying, const Demand *demand) {
    const Solver *solver = &plays->runner->solver;
    const Program *program = vm->program;
    const bool is_game = program->rule.kind == KIND_GAME,
               by_history = !vm->context->shortcuts && !program->rule.may_revisit;
    const Exploration exploration = {keying,
                                     is_game ? &solver->game.graph.paths : NULL,
                                     by_history ? UNBOUNDED : 0,
                                     by_history,
                                     .moves_counted = list_count(solver->settings.after),
                                     .moves_kept = count_moves_read(program),
                                     .data = plays,
                                     .arrive = arrive,
                                     .judge = judge};
    return (is_game || !keys_may_hide_faults(program, demand) ||
            graph_find_faults(vm, &exploration)) &&
           graph_explore(&plays->graph, &exploration, vm);
}

RowResult row_in_every_play(Runner *runner, RowResult result, bool only_truth) {
    const Program *program = runner->vm->program;
    if (result == ROW_FAULT || !runner->solver.is_sample || program_setting(program, SETTING_SEED))
        return result;
    Plays plays = {runner, only_truth};
    if (!only_truth)
        pack_row(&runner->row, result, &plays.sample, &plays.sample_text);

    /* Every play is judged on the runner's own machine, and so on this thread. */
    Context alone = *runner->vm->context;
    alone.jobs = 1;
    Machine *vm = vm_clone(runner->vm, false);
    vm->context = &alone;
    const Demand demand = {{program->question.bindings_end, NO_ENTRY}, PART_WHO};
    Keying keying;
    keying_init(&keying, program, &demand);
    if (!explore(&plays, vm, &keying, &demand)) {
        runner->vm->fault = vm->fault;
        if (!plays.is_refuted)
            runner_fail(runner);
        if (vm->fault.status == STATUS_FAILED || vm->fault.status == STATUS_LIMIT)
            fault_help(&runner->vm->fault, "an `expect` must hold in every play: bind `seed` to "
                                           "pick one, or ask for a `chance`");
        result = ROW_FAULT;
    } else if (plays.passing.count > 0) {
        VEC_COPY(runner->solver.course, plays.passing);
        result = replay(runner);
    }
    graph_free(&plays.graph);
    keying_free(&keying);
    vm_free(vm);
    VEC_FREE(plays.sample);
    VEC_FREE(plays.other);
    VEC_FREE(plays.sample_text);
    VEC_FREE(plays.passing);
    return result;
}
