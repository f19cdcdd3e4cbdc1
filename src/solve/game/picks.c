/* The options that a chooser takes, and their chances if he mixes or slips. */
#include "solve/game/game.h"

TupleId game_mix(const Game *game, const Ratios *odds) {
    FREED VEC(Ratio) terms = {0};
    VEC_EACH (const Ratio, share, *odds)
        VEC_PUSH(terms, *share);
    for (size_t i = 0; i < odds->count; i++)
        if (odds->items[i].num != 0)
            VEC_PUSH(terms, (Ratio){(Small)i, 1});
    return tuples_of_ratios(game->tuples, terms.items, terms.count);
}

TupleId game_mix_slips(const Game *game, uint32_t node, Picks meant, const Ratio *slip) {
    if (slip->num == 0)
        return EMPTY_TUPLE;
    SCOPED(Ratios) odds = ratios_of_zeros(paths_count(&game->graph.paths, node));
    for (size_t i = 0; i < meant.count; i++) {
        const Ratio share = picks_share(&meant, i);
        fmpq_set(&odds.items[picks_at(&meant, i)], &share);
    }
    odds_add_slips(&odds, slip);
    return game_mix(game, &odds);
}

Picks game_picks_taken(const Game *game, uint32_t node) {
    return (Picks){1, .listed = tuples_get(game->tuples, game->taken[node])->terms};
}

Picks game_picks_by_ties(const Game *game, uint32_t node) {
    const Tuple *best = tuples_get(game->tuples, game->best[node]);
    assert(best->count > 0);
    const Word ties = game->settings->ties;
    return (Picks){.count = ties == WORD_RANDOM ? best->count : 1,
                   .listed = &best->terms[ties == WORD_LARGEST ? best->count - 1 : 0]};
}
