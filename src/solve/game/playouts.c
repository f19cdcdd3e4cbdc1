/* Remembering how plays end. */
#include "solve/game/playouts.h"

static void widen(Playouts *playouts, size_t count) {
    while (playouts->of_node.count < count)
        VEC_PUSH(playouts->of_node, 0);
}

void playouts_visit(Playouts *playouts, const Game *game, Walker *walker) {
    const Picks picks = game_picks(game, walker->at);
    if (picks.count > 1 || graph_is_sorted(&game->graph, walker->at)) {
        playouts->passed.count = 0;
        return;
    }
    widen(playouts, game->graph.paths.nodes.count);
    const size_t known = playouts->of_node.items[walker->at];
    VEC_PUSH(playouts->passed, walker->at);
    if (known)
        walker_unpack(walker, playouts->places.items + known - 1);
    if (known || !edge_is_node(paths_edges(&game->graph.paths, walker->at)[picks_at(&picks, 0)])) {
        playouts->latest.count = 0;
        walker_pack(walker, &playouts->latest);
    }
}

void playouts_conclude(Playouts *playouts) {
    VEC_EACH (const uint32_t, node, playouts->passed)
        playouts->of_node.items[*node] = playouts->places.count + 1;
    if (playouts->passed.count > 0)
        buffer_add(&playouts->places, playouts->latest.items, playouts->latest.count);
    playouts->passed.count = 0;
}

void playouts_free(Playouts *playouts) {
    VEC_FREE(playouts->places);
    VEC_FREE(playouts->of_node);
    VEC_FREE(playouts->passed);
    VEC_FREE(playouts->latest);
}
