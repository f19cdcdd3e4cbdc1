/* What a play that never ends is worth. One that keeps costing or gaining is worth less or more
 * than any other. For the rest, the rule must say. */
#include "solve/game/game.h"
#include "solve/graph/components.h"

bool game_refuse_at(Game *game, uint32_t node, const char *message, const char *help) {
    Graph *graph = &game->graph;
    Explorer *explorer = graph_explorer(graph, 0);
    graph_load(graph, explorer, node);
    fault_set(&explorer->walker.vm->fault, STATUS_ERROR, walker_site(&explorer->walker)->span, "%s",
              message);
    fault_help(&explorer->walker.vm->fault, "%s", help);
    return graph_fail(graph, 0, node);
}

static bool is_idle(const Game *game, size_t edge, size_t player) {
    const Tuple *reward = game_edge_worth(game, edge);
    bool idle = true;
    for (size_t i = 0; reward->count > 0 && i < game->width; i++)
        idle &= reward->terms[player * game->width + i].num == 0;
    return idle;
}

/* Whether play can keep to the nodes that are not left, by edges that are nothing to the player. */
static bool can_stay(const Game *game, const bool *is_left, uint32_t node, size_t player) {
    const Paths *paths = &game->graph.paths;
    const bool is_free = game_chooser(game, node) != SIZE_MAX,
               picks_one =
                   is_free && settings_role(game->settings, game->strategies[node])->slip.num == 0;
    const Picks picks = is_free ? (Picks){paths_count(paths, node)} : game_picks(game, node);
    for (size_t i = 0; i < picks.count; i++) {
        const size_t index = paths->nodes.items[node].first_edge + picks_at(&picks, i);
        const Edge edge = paths->edges.items[index];
        if ((edge_is_node(edge) && !is_left[edge] && is_idle(game, index, player)) == picks_one)
            return picks_one;
    }
    return !picks_one;
}

/* A node from which it can, or NO_NODE. */
static uint32_t find_idle_loop(const Game *game, const Components *components, size_t player) {
    FREED bool *is_left = mem_alloc(game->graph.paths.nodes.count, sizeof *is_left);
    uint32_t found = NO_NODE;
    for (size_t i = 0; found == NO_NODE && i < components->ends.count; i++) {
        const Component component = component_at(components, i);
        for (bool changed = true; changed;) {
            changed = false;
            found = NO_NODE;
            for (uint32_t at = component.start; at < component.end; at++) {
                const uint32_t node = components->order[at];
                if (!is_left[node] && !can_stay(game, is_left, node, player))
                    changed = is_left[node] = true;
                found = is_left[node] ? found : node;
            }
        }
    }
    return found;
}

static bool needs_no_worth(Game *game) {
    Components components;
    components_find(&components, &game->graph.paths);
    uint32_t node = game->rewards ? NO_NODE : find_idle_loop(game, &components, 0);
    for (size_t i = 0; game->rewards && node == NO_NODE && i < list_count(game->players); i++)
        if (!settings_role(game->settings,
                           settings_strategy(game->settings, game->vm, game->players->items[i]))
                 ->plays)
            node = find_idle_loop(game, &components, i);
    components_free(&components);
    return node == NO_NODE || game_refuse_at(game, node, "this game can go round for ever",
                                             "say what that is worth, as in `prefer survives(me) "
                                             "forever 0`, or limit the rounds");
}

bool game_score_endless(Game *game) {
    const Program *program = game->vm->program;
    game->forever = EMPTY_TUPLE;
    if (program->rule.forever == NO_ENTRY)
        return needs_no_worth(game);
    Explorer *explorer = graph_explorer(&game->graph, 0);
    Machine *vm = explorer->walker.vm;
    SCOPED(Ratios) scores = ratios_of_zeros(list_count(game->players) * game->width);
    for (size_t i = 0; i < list_count(game->players); i++) {
        const Small player = game->players->items[i];
        const Role *role = walker_role(&explorer->walker, game->settings, player);
        if (role_has_script(role) && !role->plays)
            return fault_set(
                &game->vm->fault, STATUS_WRONG, program->spans.items[program->rule.forever],
                "`forever` cannot say what an endless play is worth to a Lua `prefer`");
        if (!graph_load(&game->graph, explorer, 0))
            return graph_fail(&game->graph, 0, 0);
        vm->state.ints[program->rule.me] = player;
        if (vm_enter(vm, program->rule.forever) != EVENT_RESULT)
            return graph_fail(&game->graph, 0, 0);
        for (size_t term = 0; term < program->rule.wants; term++)
            value_as_ratio(program->rule.wanted, &vm_result(vm)->items[term],
                           &scores.items[i * game->width + term]);
    }
    game->forever = tuples_of_ratios(game->tuples, scores.items, scores.count);
    return true;
}
