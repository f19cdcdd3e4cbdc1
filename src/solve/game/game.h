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

/* What a few random plays show of a game. */
typedef struct {
    double tree;       /* an estimate of its nodes */
    double round;      /* the most ways in which one round of moves at once could go */
    size_t players;    /* who chose freely */
    bool wants_differ; /* between two of those, at some end */
    bool moves_twice;  /* one of them did, in some play */
} Survey;

/* One more want that everybody has, below all his others. */
typedef struct LastWant {
    uint32_t entry; /* of the code that it runs */
    bool reads_moves;
    const void *data;
    /* Whether it holds at the end of the walker's play. It fails with the walker's fault. */
    bool (*holds)(const void *data, const Walker *walker, bool *holds);
} LastWant;

/* What the first so many nodes have shown. */
typedef struct {
    uint32_t searched, judged;
    bool any, may_matter;
    bool wants_differ, total_varies; /* of players 1 and 2, over the ends */
    TupleId total;                   /* at the latest end */
} Ties;

struct Game {
    Machine *vm; /* holds the params, and receives any fault */
    const Settings *settings;
    Tuples *tuples;
    const Method *model;  /* the first of the chain that the settings name */
    const Method *method; /* the one that has solved it, if any */
    void *solution;       /* what that keeps */
    size_t width;         /* no score has more terms */
    bool sums_plays;      /* as the model says, except while best replies are sought */
    bool ties_go_last;    /* as when it was solved, though a later play may break them otherwise */
    Ties ties_known;
    Survey survey;
    Reading allowed;
    uint32_t exact_depth;

    Keying keying;
    Graph graph;
    struct CircuitPlay *circuits; /* if they have found the graph */
    bool shuns_circuits;          /* as they have met trouble */
    GraphKind kind;
    Layers layers;
    Ratio *weights; /* by node, if moves are hidden: how likely it is, up to a common factor */
    TupleId *best;  /* by node: the indexes of its best options*/
    /* By node, or NULL: the chance of each option, and then the indexes of those that have one. It
     * is empty where the method's own `picks` hold. */
    TupleId *mixes;
    TupleId **plans;  /* by role that has a level, and by node: such a mix */
    bool has_rewards; /* the tallies that players prefer are left out of the keys */
    bool keeps;       /* what strategies keep of the earlier moves is part of each key */
    bool keys_hide_faults;
    size_t first_new; /* the first node that the latest opening added */

    /* Some methods score each end for all the players, and then fill these in. */
    List *players;   /* rising */
    int *strategies; /* by node: the chooser's */
    TupleId *taken;  /* by node: the index of the option that he means to take */
    TupleId
        *rewards; /* by edge, or NULL: what its tallies add to the scores, if it leads to a node */
    TupleId forever; /* the scores for never ending, or empty */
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
/* Solves it anew on the same graph, by the `ties` that the settings now have. It may decline, and a
 * failure is as for reopening. */
bool game_decide_again(Game *game);
/* Drops the solution, and keeps the graph. */
void game_unsolve(Game *game);

HOT Picks game_picks_of_mix(const Game *game, uint32_t node, TupleId id) {
    const Tuple *mix = tuples_get(game->tuples, id);
    const size_t options = paths_count(&game->graph.paths, node);
    return (Picks){mix->count - options, .listed = mix->terms + options, mix->terms};
}

/* The options that are really taken at a node. */
HOT Picks game_picks(const Game *game, uint32_t node) {
    return game->graph.rolls.items[node]      ? graph_options(&game->graph, node)
           : game->mixes && game->mixes[node] ? game_picks_of_mix(game, node, game->mixes[node])
                                              : game->method->picks(game, node);
}

/* picks.c: the mix of a chooser who has these chances for his options, or who means to take these
 * picks but has a chance to slip. The second is empty if he has none. */
TupleId game_mix(const Game *game, const Ratios *odds);
TupleId game_mix_slips(const Game *game, uint32_t node, Picks meant, const Ratio *slip);

/* Two kinds of `picks` for a method: the best option that `ties` prefers, and those in `taken`. */
Picks game_picks_by_ties(const Game *game, uint32_t node);
Picks game_picks_taken(const Game *game, uint32_t node);

/* What each option of a node is worth to its chooser, `width` terms each. It fails with the game's
 * own fault. */
static inline bool game_appraise(Game *game, uint32_t node, Ratio *value) {
    return game->method->appraise(game, node, value);
}

/* The indexes of the options that are best for the chooser. */
static inline TupleId game_best(Game *game, uint32_t node) {
    return game->method->best ? game->method->best(game, node) : game->best[node];
}

/* What each player can expect after an option, in `width` terms each, if the method can tell. */
static inline bool game_add_payoffs(const Game *game, uint32_t node, uint32_t option,
                                    Ratio *payoffs) {
    if (game->method->add_payoffs)
        game->method->add_payoffs(game, node, option, payoffs);
    return game->method->add_payoffs != NULL;
}

/* How many of those terms decide between options. */
static inline size_t game_wants_compared(const Game *game) {
    return game->sums_plays ? 1 : game->width;
}

static inline Account game_account(const Game *game) {
    return game->method->describe ? game->method->describe(game) : (Account){0};
}

/* ties.c: false only if it is known that no chooser has two best options anywhere. */
bool game_has_ties(Game *game);
/* True only if it is known that no tie changes which moves are best, at any node of the graph. That
 * is so, for one, where two players who see everything want the same or the opposite. */
bool game_ties_are_idle(Game *game);

/* Whether any player may fail to know some move, roll or deal. */
bool game_hides(const Game *game);
/* Whether a player ever has a move, and if so whether he always sees everything. */
bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all);

/* states.c. The first finds the graph and its kind, and declines if the keys turn out to leave out
 * what a strategy reads. */
Attempt game_find_graph(Game *game, bool shuns_trees);
/* Whether players recall things that the states do not hold. */
bool game_needs_tree(const Game *game);
/* It fails if the survey shows that the game is far too large for an equilibrium. */
bool game_is_small_enough(const Game *game);

/* evaluators.c */
Evaluator *game_evaluator(Game *game, unsigned thread);
void evaluator_free(const Game *game, Evaluator *evaluator);
void reading_init(Reading *reading, const Game *game);
void reading_free(Reading *reading);
/* Whether any strategy has been seen to read the moves that were made. */
bool game_reads_moves(const Game *game);
/* Takes in what strategies have asked to read, and returns whether any of it is new. */
bool game_widen_reading(Game *game);

/* judge.c. These and the next fail with the fault of the thread's machine. */
/* How a player likes the finished run of the explorer. */
bool game_judge(Game *game, Explorer *explorer, Small player, TupleId *score);
/* The same for a run that the explorer has played from the start, so that a strategy may read all
 * of it. */
bool game_judge_freely(Game *game, Explorer *explorer, Small player, TupleId *score);
/* Whether the player's moves are given, so that his wants play no part. */
bool game_is_scripted(const Game *game, const Walker *walker, Small player);
/* Gives such a player's move as a tuple of one index, and his mix if he has one. */
bool game_ask_script(Game *game, Explorer *explorer, TupleId *best, TupleId *mix);
/* Whether a strategy may tell apart the states that a key below the exact depth would merge. */
bool game_needs_exact(const Game *game, int strategy, const Site *site);
/* For an exploration. */
bool game_keep(void *data, Explorer *explorer);

/* levels.c: fills in `plans`, by solving the game as each player who has a level imagines it. */
Attempt game_think(Game *game);

/* sampling.c: plays a few games at random, for the survey and to learn early what the strategies
 * read. */
void game_sound_out(Game *game);

/* outcomes.c, which fails with the game's fault. */
/* Lists the players, from the movers that the graph has noted. */
void game_list_players(Game *game);
/* Makes each end's tuple all the players' scores in turn, and fills in `strategies`, `rewards` and
 * `forever`, and the moves of those who follow scripts. */
bool game_score_ends(Game *game);
/* The index among the players of whoever has a free choice at a node, or SIZE_MAX. */
size_t game_chooser(const Game *game, uint32_t node);

/* What an edge is worth by itself to all the players: its end's scores, its reward, or nothing. */
HOT const Tuple *game_edge_worth(const Game *game, size_t index) {
    const Edge edge = game->graph.paths.edges.items[index];
    return tuples_get(game->tuples, !edge_is_node(edge) ? edge & ~EDGE_END
                                    : game->rewards     ? game->rewards[index]
                                                        : EMPTY_TUPLE);
}

/* endless.c: fills in `forever`, or fails if the game needs one and has none. */
bool game_score_endless(Game *game);
/* Sets a fault that lies at a node, and returns false. */
bool game_refuse_at(Game *game, uint32_t node, const char *message, const char *help);

/* state_value.c: what the explorer's place is worth to a player. It leaves the explorer anywhere.
 */
bool game_value(Game *game, Explorer *explorer, Small player, TupleId *score);
/* The value of an edge to the player, if it is known without playing on. */
bool game_known_value(Game *game, unsigned thread, Edge edge, Small player, bool his_move,
                      TupleId *score);
void game_forget_values(Game *game);

/* A chooser holds every sequence of legal moves equally likely, and rolls by their chance. */
void game_find_weights(Game *game);

/* induction.c */
/* Solves the game by the belief that all legal moves are equally likely. */
bool game_decide_all(Game *game);
/* Gives a group these best options, or with no layers that node alone. */
void game_set_best(Game *game, const Layers *layers, uint32_t group, TupleId best,
                   const Ratio *slip);
/* A method's `appraise`, by the game's weights. */
bool game_appraise_by_weights(Game *game, uint32_t node, Ratio *value);

/* The part of an account that tells of the views. */
Account game_account_of_views(const Game *game);

/* The whole account of a game that is solved by backward induction. */
Account game_describe_beliefs(const Game *game);
/* With the explorer at the first node of a group, leaves in the evaluator's totals what each option
 * is worth to the chooser, summed over the group by `weights`, and in its `best` the options that
 * are best. `layers` may be NULL for a lone node. */
bool game_weigh(Game *game, Explorer *explorer, const Layers *layers, uint32_t group,
                const Ratio *weights);

/* Adds a node's weight to those that the picks lead to, sharing it out or not. */
void game_pass_weight(const Game *game, Ratio *weights, uint32_t node, const Picks *picks,
                      bool shared);

#endif
