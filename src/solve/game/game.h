/* A solved game: the best moves in every state that it can reach.
 *
 * The graph is found forward, and then its views are decided from the last layer to the first. Only
 * moves are stored. What a state is worth to a player is found by playing on from a real state and
 * remembered, so results never have to be unsorted. */
#ifndef SOLVE_GAME_GAME_H
#define SOLVE_GAME_GAME_H

#include "solve/game/method.h"
#include "solve/game/strategy.h"
#include "solve/graph/layers.h"

typedef struct {
    int64_t who;
    uint32_t next; /* of the same node: an index plus 1, or 0 */
    TupleId score;
} Memo;

/* A node on the way down, while its value is being found. */
typedef struct {
    uint32_t node;
    bool memorable, his_move;
    int64_t who;
    Picks picks;
    size_t done;
} Frame;

/* What a frame with several picks needs besides. */
typedef struct {
    Bookmark bookmark;
    Ratio sums[];
} Fork;

/* What one thread keeps while it decides. */
typedef struct {
    VEC(uint32_t) memo_heads; /* by node, like `Memo.next` */
    VEC(Memo) memos;
    VEC(Frame) frames;
    VEC(Fork *) forks;
    size_t forks_used;
    Ratio *totals; /* by option, `width` terms each */
    size_t totals_room;
    VEC(Int) best;
    Reading wanted;
    uint32_t wanted_depth; /* the exact depth that it has found to be needed */
    uint32_t failed_at;    /* the node that it was deciding */
} Evaluator;

struct Game {
    Machine *vm; /* holds the params, and receives any fault */
    const Settings *settings;
    Tuples *tuples;
    const Method *model;  /* the first of the chain that the settings name */
    const Method *method; /* the one that has solved it, if any */
    void *solution;       /* what that keeps */
    size_t width;         /* no score has more terms */
    bool sums_plays;      /* as the model says, except while best replies are sought */
    Reading allowed;
    uint32_t exact_depth;

    Keying keying;
    Graph graph;
    GraphKind kind;
    Layers layers;
    Ratio *weights; /* by node, if moves are hidden: how likely it is, up to a common factor */
    TupleId *best;  /* by node: the indexes of its best options */
    bool keeps;     /* what strategies keep of the earlier moves is part of each key */
    bool keys_hide_faults;
    size_t first_new; /* the first node that the latest opening added */

    /* Some methods score each end for all the players, and then fill these in. */
    List *players;  /* rising */
    bool *scripted; /* by node: a script has the move */
    TupleId *taken; /* by node: the indexes of the options that are really taken */
    TupleId *odds;  /* by node, where there are several: the chance of each option */
    Evaluator *evaluators[LIMIT_JOBS];
};

/* game.c. Whether or not solving fails, the game must be freed. */
bool game_solve(Game *game, Machine *vm, const Settings *settings, Tuples *tuples);
void game_free(Game *game);
/* Whether a solved game's states are worth the same however the game is set up. */
bool game_is_reopenable(const Game *game);
/* Solves the states that a new setting up leads to, and keeps the rest. If that fails, for whatever
 * reason, the game is good only to be freed. */
bool game_reopen(Game *game);
/* The options that are really taken at a node. */
HOT Picks game_picks(const Game *game, uint32_t node) {
    return game->graph.rolls.items[node] ? graph_options(&game->graph, node)
                                         : game->method->picks(game, node);
}

/* Two kinds of `picks` for a method: the best option that `ties` prefers, and those in `taken`. */
Picks game_picks_by_ties(const Game *game, uint32_t node);
Picks game_picks_taken(const Game *game, uint32_t node);

/* What each option of a node is worth to its chooser, `width` terms each. It fails with the game's
 * own fault. */
static inline bool game_appraise(Game *game, uint32_t node, Ratio *value) {
    return game->method->appraise(game, node, value);
}

/* How many of those terms decide between options. */
static inline size_t game_wants_compared(const Game *game) {
    return game->sums_plays ? 1 : game->width;
}

static inline Account game_account(const Game *game) {
    return game->method->describe ? game->method->describe(game) : (Account){0};
}

/* Whether any player may fail to know some move, roll or deal. */
bool game_hides(const Game *game);
/* Whether any strategy has been seen to read the moves that were made. */
bool game_reads_moves(const Game *game);
/* Whether a player ever has a move, and if so whether he always sees everything. */
bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all);
Evaluator *game_evaluator(Game *game, unsigned thread);
/* Takes in what strategies have asked to read, and returns whether any of it is new. */
bool game_widen_reading(Game *game);

/* judge.c. These and the next fail with the fault of the thread's machine. */
/* How a player likes the finished run of the explorer. */
bool game_judge(Game *game, Explorer *explorer, Small player, TupleId *score);
/* The same for a run that the explorer has played from the start, so that a strategy may read all
 * of it. */
bool game_judge_freely(Game *game, Explorer *explorer, Small player, TupleId *score);
/* Whether the player follows a `play` strategy, and so wants nothing. */
bool game_is_scripted(const Game *game, const Walker *walker, Small player);
bool game_ask_script(Game *game, Explorer *explorer, size_t *index);
/* Whether a strategy may tell apart the states that a key below the exact depth would merge. */
bool game_needs_exact(const Game *game, int strategy, const Site *site);
/* For an exploration. */
bool game_keep(void *data, Explorer *explorer);

/* sampling.c: plays a few games at random, to learn early what the strategies read. */
void game_sound_out(Game *game);

/* outcomes.c, which fails with the game's fault. */
/* Lists the players, makes each end's tuple all their scores in turn, and fills in `taken` and
 * `best` for those who follow scripts. */
bool game_score_ends(Game *game);
/* The index among the players of whoever has a free choice at a node, or SIZE_MAX. */
size_t game_chooser(const Game *game, uint32_t node);

/* state_value.c: what the explorer's place is worth to a player. It leaves the explorer anywhere.
 */
bool game_value(Game *game, Explorer *explorer, Small player, TupleId *score);
/* The value of an edge to the player, if it is known without playing on. */
bool game_known_value(Game *game, unsigned thread, Edge edge, Small player, bool his_move,
                      TupleId *score);
void game_forget_values(Game *game);

/* induction.c */
/* With the explorer at the first node of a group, leaves in the evaluator's totals what each option
 * is worth to the chooser, summed over the group by `weights`, and in its `best` the options that
 * are best. `layers` may be NULL for a lone node. */
bool game_weigh(Game *game, Explorer *explorer, const Layers *layers, uint32_t group,
                const Ratio *weights);

/* Adds a node's weight to those that the picks lead to, sharing it out or not. */
void game_pass_weight(const Game *game, Ratio *weights, uint32_t node, const Picks *picks,
                      bool shared);

#endif
