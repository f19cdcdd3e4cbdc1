/* Sample plays of a game with Lua strategies. They show early what the strategies read, which saves
 * fresh starts. */
#include "solve/game/game.h"

#include "base/random.h"

enum { SAMPLES = 48, LONGEST_PLAY = 200 };

/* A strategist's turn in a sample play. */
typedef struct {
    Small player;
    int strategy;
    uint32_t depth;
    const Site *site;
} StrategyTurn;

typedef struct {
    Game *game;
    Explorer *explorer;
    uint64_t random;
    VEC(StrategyTurn) turns;
} Sampling;

static void sample_play(Sampling *sampling) {
    Game *game = sampling->game;
    Explorer *explorer = sampling->explorer;
    Walker *walker = &explorer->walker;
    const size_t first_turn = sampling->turns.count;
    walker_start(walker);
    for (uint32_t depth = 0; walker->event == EVENT_CHOICE && depth < LONGEST_PLAY; depth++) {
        const Small player = walker_player(walker);
        const int strategy = walker_strategy(walker, game->settings, player);
        size_t index = 0;
        if (!walker_site(walker)->is_roll && strategy != OWN_PREFERENCE) {
            VEC_PUSH(sampling->turns, (StrategyTurn){player, strategy, depth, walker_site(walker)});
            while (game_is_scripted(game, walker, player) &&
                   !game_ask_script(game, explorer, &index) && game_widen_reading(game))
                continue;
        }
        walker_take(walker, random_below(&sampling->random, walker_options(walker)->count));
    }
    TupleId score = 0;
    for (size_t i = first_turn; walker->event == EVENT_END && i < sampling->turns.count; i++) {
        const StrategyTurn *turn = &sampling->turns.items[i];
        if (!game_is_scripted(game, walker, turn->player))
            game_judge_freely(game, explorer, turn->player, &score);
    }
}

/* Any fault that matters will be met again by the search. */
void game_sound_out(Game *game) {
    if (!settings_use_lua(game->settings, game->vm->program))
        return;
    game->graph.vm = game->vm;
    Sampling sampling = {game, graph_explorer(&game->graph, 0)};
    sampling.explorer->walker.remembers = true;
    for (int i = 0; i < SAMPLES && sampling.explorer->walker.vm->fault.status < STATUS_LIMIT; i++)
        sample_play(&sampling);
    VEC_EACH (const StrategyTurn, turn, sampling.turns)
        if (turn->depth >= game->exact_depth && game_needs_exact(game, turn->strategy, turn->site))
            game->exact_depth = turn->depth + 1;
    VEC_FREE(sampling.turns);
}
