/* The strategies of an equilibrium, view by view, and what it is worth to each player. */
#include "show/report/report.h"

#include "show/report/phrases.h"
#include "show/rows/grid.h"

enum { MOST_VIEWS = 1000 };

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

static bool add_view(Solver *solver, Walker *walker, uint32_t node, Buffer *row) {
    SCOPED(Buffer) earlier = {0};
    const bool ok = walk_to(solver, walker, node, &earlier);
    if (ok) {
        const Picks picks = game_picks(&solver->game, node);
        buffer_text(row, vm_player_name(walker->vm, walker_player(walker)).text);
        if (solver->vm->program->rule.dealt != NO_REGISTER) {
            buffer_text(row, " as ");
            phrase_strategy(walker, &solver->settings, row);
        }
        buffer_printf(row, "\t%s\t", buffer_string(&earlier));
        phrase_view(walker, &solver->settings, row);
        buffer_char(row, '\t');
        if (walker_site(walker)->target) {
            buffer_visible_text(row, walker_site(walker)->target);
            buffer_text(row, " = ");
        }
        phrase_picks(walker, &picks, row);
        buffer_char(row, '\n');
    }
    return ok;
}

static void add_values(const Solver *solver, const Account *account, Buffer *out) {
    const Game *game = &solver->game;
    const Tuple *values = account->values;
    buffer_text(out, "It is worth ");
    for (size_t i = 0; i < values->count; i++) {
        buffer_text(out, i == 0 ? "" : i + 1 < values->count ? ", " : " and ");
        phrase_score(&values->terms[i], 1, 1, solver->settings.rough, out);
        buffer_text(out, " to ");
        phrase_player(solver->vm, game->players->items[i], out);
    }
    buffer_text(out, account->values_are_unique
                         ? ". The payoffs have a constant sum, so these values are unique.\n"
                         : ". Other equilibria may exist.\n");
}

bool tell_strategies(Solver *solver, const Account *account, Buffer *out) {
    const size_t count = account->view_count;
    if (count == 0)
        return true;
    Walker walker = solver_new_walker(solver);
    Grid grid = {0};
    buffer_text(out, "\nAn equilibrium, checked by best replies:\n\n");
    buffer_text(&grid.rows, "player\tafter\tsees\tplays\n");
    bool ok = true;
    for (size_t set = 0; ok && set < count && set < MOST_VIEWS; set++)
        ok = add_view(solver, &walker, account->views[set], &grid.rows);
    grid_finish(&grid, out);
    if (count > MOST_VIEWS)
        buffer_printf(out, "and %zu more views\n", count - MOST_VIEWS);
    buffer_char(out, '\n');
    add_values(solver, account, out);
    return solver_drop_walker(solver, &walker, ok);
}
