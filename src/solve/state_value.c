/* What a state is worth to a player, by playing on from it. The way down is a stack of frames and
 * not of C calls, since a game may be millions of moves long. */
#include "solve/game.h"

/* Whether states with this node's key are all worth the same to the player. */
static bool is_memorable(const Game *game, uint32_t node, int strategy) {
    if (strategy == OWN_PREFERENCE)
        return true;
    if (game->allowed.moves[strategy])
        return graph_has_history(&game->graph, node);
    /* What is kept is of those before the player, and sorting forgets who those are. */
    const StrategyInfo *info = &game->vm->program->library->strategies.items[strategy];
    return info->keeps && game->keeps
               ? false
               : !game->allowed.identities[strategy] || !graph_is_sorted(&game->graph, node);
}

static bool find_memo(const Thinker *thinker, uint32_t node, int64_t who, TupleId *score) {
    for (uint32_t at = node < thinker->memo_heads.count ? thinker->memo_heads.items[node] : 0; at;
         at = thinker->memos.items[at - 1].next) {
        if (thinker->memos.items[at - 1].who == who) {
            *score = thinker->memos.items[at - 1].score;
            return true;
        }
    }
    return false;
}

static void add_memo(const Game *game, Thinker *thinker, const Frame *frame, TupleId score) {
    while (thinker->memo_heads.count < game->graph.paths.nodes.count)
        VEC_PUSH(thinker->memo_heads, 0);
    uint32_t *head = &thinker->memo_heads.items[frame->node];
    VEC_PUSH(thinker->memos, (Memo){frame->who, *head, score});
    *head = (uint32_t)thinker->memos.count;
}

void game_forget_values(Game *game) {
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        Thinker *thinker = game->thinkers[thread];
        if (!thinker)
            continue;
        VEC_FREE(thinker->memo_heads);
        VEC_FREE(thinker->memos);
    }
}

bool game_known_value(Game *game, unsigned thread, Edge edge, Small player, bool his_move,
                      TupleId *score) {
    if (!edge_is_node(edge)) {
        *score = edge & ~EDGE_END;
        return his_move && edge != EDGE_UNSCORED;
    }
    return !graph_is_sorted(&game->graph, edge) &&
           find_memo(game_thinker(game, thread), edge, player, score);
}

static void begin_fork(const Game *game, Thinker *thinker, Walker *walker) {
    if (thinker->forks_used == thinker->forks.count) {
        VEC_PUSH(thinker->forks, mem_alloc(1, sizeof(Fork) + game->width * sizeof(Ratio)));
        bookmark_init(&VEC_LAST(thinker->forks)->bookmark, walker->vm);
    }
    Fork *fork = thinker->forks.items[thinker->forks_used++];
    walker_mark(walker, &fork->bookmark);
    for (size_t i = 0; i < game->width; i++)
        fmpq_zero(&fork->sums[i]);
}

/* Pushes a frame for the scout's node, or returns false with the value that is remembered. */
static bool enter_node(Game *game, Scout *scout, Small player, TupleId *score) {
    Thinker *thinker = game->thinkers[scout->thread];
    Walker *walker = &scout->walker;
    const int strategy = walker_strategy(walker, game->terms, player);
    Frame frame = {walker->at, is_memorable(game, walker->at, strategy), .who = player};
    frame.picks = game->census ? (Picks){paths_count(&game->graph.paths, frame.node)}
                               : game_picks(game, frame.node);
    /* One move from the end, playing on costs less than finding his sorted seat and its memo. */
    if (graph_is_sorted(&game->graph, frame.node) && frame.picks.count == 1 &&
        !edge_is_node(paths_edges(&game->graph.paths, frame.node)[picks_at(&frame.picks, 0)]))
        frame.memorable = false;
    /* Sorted seats pass from player to player, and so from strategy to strategy. */
    if (frame.memorable && graph_is_sorted(&game->graph, frame.node))
        frame.who = key_seat(&game->keying, &walker->vm->state, player) *
                        (Small)(game->vm->program->library->strategies.count + 1) +
                    strategy;
    if (frame.memorable && find_memo(thinker, frame.node, frame.who, score))
        return false;
    frame.his_move = !game->graph.rolls.items[frame.node] && walker_player(walker) == player;
    if (frame.picks.count > 1)
        begin_fork(game, thinker, walker);
    VEC_PUSH(thinker->frames, frame);
    return true;
}

static TupleId end_fork(const Game *game, Thinker *thinker, size_t picks) {
    Ratio *sums = thinker->forks.items[--thinker->forks_used]->sums;
    size_t count = game->width;
    while (count > 0 && sums[count - 1].num == 0)
        count--;
    for (size_t i = 0; i < count && picks > 1; i++)
        fmpq_div_fmpz(&sums[i], &sums[i], INT((Small)picks));
    return tuples_of_ratios(game->tuples, sums, count);
}

/* Hands a score up through the frames that it completes. */
static void ascend(const Game *game, Thinker *thinker, TupleId *score) {
    for (; thinker->frames.count > 0; thinker->frames.count--) {
        Frame *frame = &VEC_LAST(thinker->frames);
        const Ratio *odds = frame->picks.odds;
        if (frame->picks.count > 1) {
            tuple_add_to(thinker->forks.items[thinker->forks_used - 1]->sums,
                         tuples_get(game->tuples, *score),
                         odds ? &odds[picks_at(&frame->picks, frame->done)] : &(const Ratio){1, 1});
            if (++frame->done < frame->picks.count)
                return;
            *score = end_fork(game, thinker, odds || game->census ? 1 : frame->picks.count);
        }
        if (frame->memorable)
            add_memo(game, thinker, frame, *score);
    }
}

bool game_value(Game *game, Scout *scout, Small player, TupleId *score) {
    Thinker *thinker = game_thinker(game, scout->thread);
    Walker *walker = &scout->walker;
    thinker->frames.count = thinker->forks_used = 0;
    for (bool arrived = true;;) {
        if (arrived && walker->event == EVENT_END && !game_judge(game, scout, player, score))
            return false;
        if (!arrived || walker->event == EVENT_END || !enter_node(game, scout, player, score))
            ascend(game, thinker, score);
        if (thinker->frames.count == 0)
            return true;

        const Frame *frame = &VEC_LAST(thinker->frames);
        const uint32_t index = picks_at(&frame->picks, frame->done);
        const Edge edge = paths_edges(&game->graph.paths, frame->node)[index];
        arrived = !game_known_value(game, scout->thread, edge, player, frame->his_move, score);
        if (arrived && frame->done > 0)
            walker_return(walker, &thinker->forks.items[thinker->forks_used - 1]->bookmark);
        if (arrived &&
            !(walker_take(walker, index) && context_go_on(walker->vm->context, &walker->vm->fault)))
            return false;
    }
}
