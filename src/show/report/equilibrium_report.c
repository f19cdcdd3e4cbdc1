/* The players' strategies, view by view, and what the game is worth to each. */
#include "show/report/report.h"

#include "show/report/matrix.h"
#include "show/report/phrases.h"
#include "show/report/scores.h"
#include "show/rows/grid.h"

enum { MOST_VIEWS = 1000 };

/* The line of one view. The first three fields put it in its place. */
typedef struct {
    Small player;
    uint32_t pc;
    size_t key_size; /* of the text before his moves */
    Buffer text;
} ViewLine;

/* Takes the walker from the start to a node, and lists the steps on the way that its chooser knows
 * of: his own if he is held to a view, and otherwise all that are not secret. */
static bool walk_to(Solver *solver, Walker *walker, uint32_t node, Buffer *earlier) {
    Graph *graph = &solver->game.graph;
    Explorer *explorer = graph_explorer(graph, 0);
    if (!graph_load(graph, explorer, node))
        return graph_fail(graph, 0, node);
    const bool has_view = walker_has_view(&explorer->walker, &solver->settings);
    const size_t secrets = walker_secrets(&explorer->walker);
    const Small player = walker_player(&explorer->walker);
    FREED VEC(uint32_t) options = {0};
    for (uint32_t at = node; at != 0;) {
        const uint32_t via = graph->paths.nodes.items[at].via;
        at = graph_source(graph, via);
        VEC_PUSH(options, via - graph->paths.nodes.items[at].first_edge);
    }
    const size_t known = explorer->walker.made - secrets, start = earlier->count;
    bool ok = walker_start(walker);
    while (ok && options.count > 0) {
        const uint32_t option = options.items[--options.count];
        const Site *site = walker_site(walker);
        if (has_view ? !site->is_roll && walker_player(walker) == player
                     : !site->is_deal && (site->is_roll || walker->made < known)) {
            buffer_text(earlier, earlier->count > start ? "; " : "");
            if (has_view && site->seen_count > 0 && walker_has_view(walker, &solver->settings)) {
                phrase_view(walker, &solver->settings, earlier);
                buffer_text(earlier, ": ");
            }
            phrase_option(walker, option, earlier);
        }
        ok = walker_take(walker, option);
    }
    return ok;
}

static bool find_line(Solver *solver, Walker *walker, uint32_t node, ViewLine *line) {
    SCOPED(Buffer) earlier = {0};
    Buffer *row = &line->text;
    if (!walk_to(solver, walker, node, &earlier))
        return false;
    const Picks picks = game_picks(&solver->game, node);
    line->player = walker_player(walker);
    line->pc = walker_site(walker)->pc;
    buffer_text(row, vm_player_name(walker->vm, line->player).text);
    if (solver->vm->program->rule.dealt != NO_REGISTER) {
        buffer_text(row, " as ");
        phrase_strategy(walker, &solver->settings, row);
    }
    const bool forgets =
        walker_has_view(walker, &solver->settings) && !game_account(&solver->game).recalls;
    buffer_printf(row, "\t%s\t", forgets ? "" : buffer_string(&earlier));
    phrase_view(walker, &solver->settings, row);
    buffer_char(row, '\t');
    line->key_size = row->count;
    if (walker_site(walker)->target) {
        buffer_visible_text(row, walker_site(walker)->target);
        buffer_text(row, " = ");
    }
    phrase_picks(walker, &picks, solver_is_rough(solver), row);
    buffer_char(row, '\n');
    return true;
}

/* The shorter text comes first, which puts 9 before 10, and a view before those that follow it. */
static int compare_lines(const void *a, const void *b) {
    const ViewLine *x = a, *y = b;
    return x->player != y->player       ? (x->player > y->player) - (x->player < y->player)
           : x->pc != y->pc             ? (x->pc > y->pc) - (x->pc < y->pc)
           : x->key_size != y->key_size ? (x->key_size > y->key_size) - (x->key_size < y->key_size)
                                        : memcmp(x->text.items, y->text.items, x->key_size);
}

static bool add_views(Solver *solver, const Account *account, Document *page) {
    Buffer *out = &page->text;
    Walker walker = solver_new_walker(solver);
    FREED VEC(ViewLine) lines = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < account->view_count && i < MOST_VIEWS; i++) {
        if (solver->game.graph.rolls.items[account->views[i]])
            continue;
        VEC_PUSH(lines, (ViewLine){0});
        ok = find_line(solver, &walker, account->views[i], &VEC_LAST(lines));
    }
    if (ok && lines.count > 1)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    Grid grid = {0};
    buffer_text(&grid.rows, "player\tafter\tsees\tplays\n");
    VEC_EACH (ViewLine, line, lines) {
        buffer_add(&grid.rows, line->text.items, ok ? line->text.count : 0);
        VEC_FREE(line->text);
    }
    document_add_grid(page, SECTION_TABLE, &grid);
    if (account->view_count > MOST_VIEWS)
        buffer_printf(out, "and %zu more views\n", account->view_count - MOST_VIEWS);
    return solver_drop_walker(solver, &walker, ok);
}

static void add_values(const Solver *solver, const Account *account, Buffer *out) {
    const Game *game = &solver->game;
    const size_t players = list_count(game->players),
                 shown = scores_shown(game, account->values->terms, players);
    for (size_t want = 0; want < shown; want++) {
        buffer_text(out, shown > 1 ? "In " : "It is worth ");
        if (shown > 1)
            phrase_want(solver->vm->program,
                        settings_use_lua(game->settings)
                            ? NULL
                            : settings_role(game->settings, OWN_PREFERENCE),
                        want, out);
        buffer_text(out, shown > 1 ? ", it is worth " : "");
        for (size_t i = 0; i < players; i++) {
            buffer_text(out, i == 0 ? "" : i + 1 < players ? ", " : " and ");
            phrase_score(&account->values->terms[i * game->width + want], 1, 1,
                         solver_is_rough(solver), out);
            buffer_text(out, " to ");
            phrase_player(solver->vm, game->players->items[i], out);
        }
        buffer_text(out, ".\n");
    }
    if (account->digits > 0)
        buffer_printf(out,
                      "The chances are in decimals. No player could gain more than 10^-%d of his "
                      "range of payoffs.\n",
                      account->digits);
}

static bool add_solution(Solver *solver, bool is_numbered, Document *page) {
    Buffer *out = &page->text;
    const Account account = game_account(&solver->game);
    const size_t start = out->count;
    if (is_numbered)
        buffer_printf(out, "\nEquilibrium %zu of %zu:\n\n", solver->selected + 1,
                      account.others + 1);
    else
        buffer_printf(out, "\n%s:\n\n", account.title);
    document_mark(page, SECTION_HEADING, start);
    if (!add_views(solver, &account, page))
        return false;
    buffer_char(out, '\n');
    if (account.values)
        add_values(solver, &account, out);
    return true;
}

static void add_others(const Solver *solver, const Account *account, bool all, Buffer *out) {
    if (account->others > 0 && !all)
        buffer_printf(out, "There are %s%zu equilibria, which %s lists.\n",
                      account->has_unlisted ? "at least " : "", account->others + 1,
                      control_name(solver->vm->context, CONTROL_ALL));
    if (account->values_are_unique)
        buffer_text(out,
                    "The payoffs have a constant sum, so every equilibrium is worth the same.\n");
    else if (account->may_be_more)
        buffer_text(out, "Other equilibria may exist.\n");
}

bool tell_strategies(Solver *solver, bool all, Document *page) {
    Buffer *out = &page->text;
    if (all && !solver_list_equilibria(solver))
        return false;
    const Account account = game_account(&solver->game);
    const size_t chosen = solver->selected;
    if (account.view_count == 0)
        return true;
    FREED Matrix *matrix = mem_alloc(1, sizeof *matrix);
    bool ok = matrix_find(matrix, solver);
    if (ok && matrix->counts[1] > 0) {
        buffer_char(out, '\n');
        matrix_print(matrix, page);
    }
    matrix_free(matrix);
    if (!all || account.others == 0)
        ok = ok && add_solution(solver, chosen > 0, page);
    for (size_t i = 0; ok && all && account.others > 0 && i <= account.others; i++)
        ok = solver_select(solver, i) && add_solution(solver, true, page);
    add_others(solver, &account, all, out);
    return ok && (solver->selected == chosen || solver_select(solver, chosen));
}
