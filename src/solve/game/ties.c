/* What a solved game's ties can change. A game that is reopened has only its new nodes looked at.
 */
#include "solve/game/game.h"

bool game_has_ties(Game *game) {
    const Graph *graph = &game->graph;
    Ties *ties = &game->ties_known;
    ties->any |= game->kind == GRAPH_TREE_LIKE || (game->method->best && game->players);
    for (; !ties->any && ties->searched < graph->paths.nodes.count; ties->searched++)
        ties->any = !graph->rolls.items[ties->searched] &&
                    tuples_get(game->tuples, game->best[ties->searched])->count > 1;
    return ties->any;
}

static bool compare_wants(Game *game, Explorer *explorer) {
    TupleId first = EMPTY_TUPLE, second = EMPTY_TUPLE;
    if (!game_judge(game, explorer, 1, &first) || !game_judge(game, explorer, 2, &second))
        return false;
    SCOPED(Ratios) sum = ratios_of_zeros(game->width);
    tuple_add_to(sum.items, tuples_get(game->tuples, first), &(const Ratio){1, 1});
    tuple_add_to(sum.items, tuples_get(game->tuples, second), &(const Ratio){1, 1});
    const TupleId total = tuples_of_ratios(game->tuples, sum.items, sum.count);
    Ties *ties = &game->ties_known;
    ties->wants_differ |= first != second;
    ties->total_varies |= ties->total != EMPTY_TUPLE && ties->total != total;
    ties->total = total;
    return !ties->wants_differ || !ties->total_varies;
}

/* Whether the node is a roll or a move of player 1 or 2, and their wants at the ends that it leads
 * to are still the same, or still opposite. */
static bool keeps_wants_in_step(Game *game, uint32_t node) {
    const Graph *graph = &game->graph;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    const Edge *edges = paths_edges(&graph->paths, node);
    bool holds = graph->rolls.items[node] || graph->movers.items[node] == 1 ||
                 graph->movers.items[node] == 2;
    for (uint32_t i = 0; holds && i < paths_count(&graph->paths, node); i++)
        holds = edge_is_node(edges[i]) ||
                (graph_load(graph, explorer, node) && walker_take(&explorer->walker, i) &&
                 compare_wants(game, explorer));
    return holds;
}

bool game_ties_are_idle(Game *game) {
    if (game->model->variety == VARIES_BY_IDLE_TIES)
        return true;
    if (game->method->ties_are_idle)
        return game->method->ties_are_idle(game);
    if (!game->vm->context->shortcuts || !game_is_reopenable(game) ||
        game->vm->program->rule.symmetric)
        return false;
    Ties *ties = &game->ties_known;
    for (; !ties->may_matter && ties->judged < game->graph.paths.nodes.count; ties->judged++)
        ties->may_matter = !keeps_wants_in_step(game, ties->judged);
    return !ties->may_matter;
}
