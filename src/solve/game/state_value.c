/* What a state is worth to a player, by playing on from it. The way down is a stack of frames and
 * not of C calls, since a game may be millions of moves long. */
#include "solve/game/game.h"

/* Whether states with this node's key are all worth the same to the player. */
static bool is_memorable(const Game *game, uint32_t node, int strategy) {
    if (strategy == OWN_PREFERENCE)
        return true;
    if (game->allowed.moves[strategy])
        return graph_has_history(&game->graph, node);
    /* What is kept is of those before the player, and sorting forgets who those are. */
    return settings_role(game->settings, strategy)->keeps && game->keeps
               ? false
               : !game->allowed.identities[strategy] || !graph_is_sorted(&game->graph, node);
}

static bool find_memo(const Evaluator *evaluator, uint32_t node, int64_t who, TupleId *score) {
    for (uint32_t at = node < evaluator->memo_heads.count ? evaluator->memo_heads.items[node] : 0;
         at; at = evaluator->memos.items[at - 1].next) {
        if (evaluator->memos.items[at - 1].who == who) {
            *score = evaluator->memos.items[at - 1].score;
            return true;
        }
    }
    return false;
}

static void add_memo(Evaluator *evaluator, const Frame *frame, TupleId score) {
    while (evaluator->memo_heads.count <= frame->node)
        VEC_PUSH(evaluator->memo_heads, 0);
    uint32_t *head = &evaluator->memo_heads.items[frame->node];
    VEC_PUSH(evaluator->memos, (Memo){frame->who, *head, score});
    *head = (uint32_t)evaluator->memos.count;
}

void game_forget_values(Game *game) {
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        Evaluator *evaluator = game->evaluators[thread];
        if (!evaluator)
            continue;
        VEC_FREE(evaluator->memo_heads);
        VEC_FREE(evaluator->memos);
    }
}

bool game_known_value(Game *game, unsigned thread, Edge edge, Small player, bool his_move,
                      TupleId *score) {
    if (!edge_is_node(edge)) {
        *score = edge & ~EDGE_END;
        return his_move && edge != EDGE_UNSCORED;
    }
    return !graph_is_sorted(&game->graph, edge) &&
           find_memo(game_evaluator(game, thread), edge, player, score);
}

static void begin_fork(const Game *game, Evaluator *evaluator, Walker *walker) {
    if (evaluator->forks_used == evaluator->forks.count) {
        VEC_PUSH(evaluator->forks, mem_alloc(1, sizeof(Fork) + game->width * sizeof(Ratio)));
        bookmark_init(&VEC_LAST(evaluator->forks)->bookmark, walker->vm);
    }
    Fork *fork = evaluator->forks.items[evaluator->forks_used++];
    walker_mark(walker, &fork->bookmark);
    for (size_t i = 0; i < game->width; i++)
        fmpq_zero(&fork->sums[i]);
}

/* Pushes a frame for the explorer's node, or returns false with the value that is remembered. */
static bool enter_node(Game *game, Explorer *explorer, Small player, TupleId *score) {
    Evaluator *evaluator = game->evaluators[explorer->thread];
    Walker *walker = &explorer->walker;
    const int strategy = walker_strategy(walker, game->settings, player);
    Frame frame = {walker->at, is_memorable(game, walker->at, strategy), .who = player};
    frame.picks = game->sums_plays ? (Picks){paths_count(&game->graph.paths, frame.node)}
                                   : game_picks(game, frame.node);
    /* One move from the end, playing on costs less than finding his sorted seat and its memo. */
    if (graph_is_sorted(&game->graph, frame.node) && frame.picks.count == 1 &&
        !edge_is_node(paths_edges(&game->graph.paths, frame.node)[picks_at(&frame.picks, 0)]))
        frame.memorable = false;
    /* Sorted seats pass from player to player, and so from strategy to strategy. */
    if (frame.memorable && graph_is_sorted(&game->graph, frame.node))
        frame.who = key_seat(&game->keying, &walker->vm->state, player) *
                        (Small)(game->settings->roles.count + 1) +
                    strategy;
    if (frame.memorable && find_memo(evaluator, frame.node, frame.who, score))
        return false;
    frame.his_move = !game->graph.rolls.items[frame.node] && walker_player(walker) == player;
    if (frame.picks.count > 1)
        begin_fork(game, evaluator, walker);
    VEC_PUSH(evaluator->frames, frame);
    return true;
}

static TupleId end_fork(const Game *game, Evaluator *evaluator, size_t picks) {
    Ratio *sums = evaluator->forks.items[--evaluator->forks_used]->sums;
    size_t count = game->width;
    while (count > 0 && sums[count - 1].num == 0)
        count--;
    for (size_t i = 0; i < count && picks > 1; i++)
        fmpq_div_fmpz(&sums[i], &sums[i], INT((Small)picks));
    return tuples_of_ratios(game->tuples, sums, count);
}

/* Hands a score up through the frames that it completes. */
static void ascend(const Game *game, Evaluator *evaluator, TupleId *score) {
    for (; evaluator->frames.count > 0; evaluator->frames.count--) {
        Frame *frame = &VEC_LAST(evaluator->frames);
        const Ratio *odds = frame->picks.odds;
        if (frame->picks.count > 1) {
            tuple_add_to(evaluator->forks.items[evaluator->forks_used - 1]->sums,
                         tuples_get(game->tuples, *score),
                         odds ? &odds[picks_at(&frame->picks, frame->done)] : &(const Ratio){1, 1});
            if (++frame->done < frame->picks.count)
                return;
            *score = end_fork(game, evaluator, odds || game->sums_plays ? 1 : frame->picks.count);
        }
        if (frame->memorable)
            add_memo(evaluator, frame, *score);
    }
}

bool game_value(Game *game, Explorer *explorer, Small player, TupleId *score) {
    Evaluator *evaluator = game_evaluator(game, explorer->thread);
    Walker *walker = &explorer->walker;
    evaluator->frames.count = evaluator->forks_used = 0;
    for (bool arrived = true;;) {
        if (arrived && walker->event == EVENT_END && !game_judge(game, explorer, player, score))
            return false;
        if (!arrived || walker->event == EVENT_END || !enter_node(game, explorer, player, score))
            ascend(game, evaluator, score);
        if (evaluator->frames.count == 0)
            return true;

        const Frame *frame = &VEC_LAST(evaluator->frames);
        const uint32_t index = picks_at(&frame->picks, frame->done);
        const Edge edge = paths_edges(&game->graph.paths, frame->node)[index];
        arrived = !game_known_value(game, explorer->thread, edge, player, frame->his_move, score);
        if (arrived && frame->done > 0)
            walker_return(walker, &evaluator->forks.items[evaluator->forks_used - 1]->bookmark);
        if (arrived &&
            !(walker_take(walker, index) && context_go_on(walker->vm->context, &walker->vm->fault)))
            return false;
    }
}
