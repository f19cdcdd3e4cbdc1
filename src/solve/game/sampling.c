/* Sample plays of a game. They show early what its strategies read, which saves fresh starts, and
 * what kind of game it is, which saves trying methods that cannot suit it. */
#include "base/random.h"
#include "solve/game/game.h"

enum { SAMPLES = 48, LONGEST_PLAY = 200 };

/* A player's turn in a sample play. */
typedef struct {
    Small player;
    int strategy;
    uint32_t depth;
    const Site *site;
} SampledTurn;

typedef struct {
    Game *game;
    Explorer *explorer;
    uint64_t random;
    VEC(SampledTurn) turns;
    List *players; /* who have chosen freely in any play */
} Sampling;

static void note_turn(Sampling *sampling, size_t first_turn, uint32_t depth) {
    Game *game = sampling->game;
    const Walker *walker = &sampling->explorer->walker;
    const Small player = walker_player(walker);
    const Role *role = walker_role(walker, game->settings, player);
    for (size_t i = first_turn; i < sampling->turns.count; i++)
        game->survey.moves_twice |= sampling->turns.items[i].player == player;
    VEC_PUSH(sampling->turns, (SampledTurn){player, walker_strategy(walker, game->settings, player),
                                            depth, walker_site(walker)});
    if (!role->plays && !list_contains(sampling->players, &player))
        list_push(&sampling->players, &player);
    TupleId best = EMPTY_TUPLE, mix = EMPTY_TUPLE;
    while (role_wants_nothing(role) && role_has_script(role) &&
           !game_ask_script(game, sampling->explorer, &best, &mix) && game_widen_reading(game))
        continue;
}

static void judge_end(Sampling *sampling, size_t first_turn) {
    Game *game = sampling->game;
    TupleId first = EMPTY_TUPLE, score = EMPTY_TUPLE;
    bool has_first = false;
    for (size_t i = first_turn; i < sampling->turns.count; i++) {
        const Small player = sampling->turns.items[i].player;
        if (!game_judge_freely(game, sampling->explorer, player, &score) ||
            game_is_scripted(game, &sampling->explorer->walker, player))
            continue;
        game->survey.wants_differ |= has_first && score != first;
        first = score;
        has_first = true;
    }
}

/* Knuth (1975): the product of the options on the way to a depth estimates the nodes there. */
static void sample_play(Sampling *sampling) {
    Survey *survey = &sampling->game->survey;
    Walker *walker = &sampling->explorer->walker;
    const size_t first_turn = sampling->turns.count;
    double nodes = 1, round = 1;
    walker_start(walker);
    for (uint32_t depth = 0; walker->event == EVENT_CHOICE && depth < LONGEST_PLAY; depth++) {
        const size_t options = list_count(walker_options(walker));
        const Site *site = walker_site(walker);
        if (!site->is_roll)
            note_turn(sampling, first_turn, depth);
        round = site->secret == NO_REGISTER
                    ? 0
                    : (walker_secrets(walker) > 0 ? round : 1) * (double)options;
        survey->round = fmax(survey->round, round);
        survey->tree += (nodes *= (double)options) / SAMPLES;
        walker_take(walker, random_below(&sampling->random, options));
    }
    if (walker->event == EVENT_END)
        judge_end(sampling, first_turn);
}

/* Any fault that matters will be met again by the search. */
void game_sound_out(Game *game) {
    if (!settings_use_lua(game->settings) && !game->model->fits && !game->model->perfect_recall)
        return;
    game->graph.vm = game->vm;
    Sampling sampling = {game, graph_explorer(&game->graph, 0)};
    sampling.explorer->walker.remembers = true;
    for (int i = 0; i < SAMPLES && sampling.explorer->walker.vm->fault.status < STATUS_LIMIT; i++)
        sample_play(&sampling);
    VEC_EACH (const SampledTurn, turn, sampling.turns)
        if (turn->depth >= game->exact_depth && game_needs_exact(game, turn->strategy, turn->site))
            game->exact_depth = turn->depth + 1;
    game->survey.players = list_count(sampling.players);
    VEC_FREE(sampling.turns);
    list_release(&sampling.players);
}
