/* A solved game: the best moves in every state that it can reach.
 *
 * The graph is found forward, and then its views are decided from the last layer to the first. Only
 * moves are stored. What a state is worth to a player is found by playing on from a real state and
 * remembered, so results never have to be unsorted. */
#ifndef SOLVE_GAME_H
#define SOLVE_GAME_H

#include "solve/layers.h"
#include "solve/strategy.h"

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
} Thinker;

typedef struct {
    Machine *vm; /* holds the params, and receives any fault */
    const Terms *terms;
    Tuples *tuples;
    size_t width; /* no score has more terms */
    bool census;  /* values are summed over all plays */

    Reading allowed;
    uint32_t exact_depth;
    Keying keying;
    Graph graph;
    Layers layers;
    Ratio *weights; /* by node, if moves are hidden: how likely it is, up to a common factor */
    TupleId *best;  /* by node: the indexes of its best options */
    bool keeps;     /* what strategies keep of the earlier moves is part of each key */

    /* A game that cycles, or whose equilibrium is sought, scores each end for all the players. */
    List *players;           /* rising */
    struct Descent *descent; /* or NULL */
    bool cycles, may_descend, keys_hide_faults;
    size_t first_new;                /* the first node that the latest opening added */
    struct Cycling *cycling;         /* or NULL */
    struct Equilibrium *equilibrium; /* or NULL */
    bool *scripted;                  /* by node, in those two: a script has the move */
    TupleId *taken; /* by node, likewise: the indexes of the options that are really taken */
    TupleId *odds;  /* by node, in an equilibrium: the chance of each option */
    Thinker *thinkers[LIMIT_JOBS];
} Game;

/* game.c. Whether or not solving fails, the game must be freed. */
bool game_solve(Game *game, Machine *vm, const Terms *terms, Tuples *tuples);
void game_free(Game *game);
/* Whether a solved game's states are worth the same however the game is set up. */
bool game_is_reopenable(const Game *game);
/* Solves the states that a new setting up leads to, and keeps the rest. If that fails, for whatever
 * reason, the game is good only to be freed. */
bool game_reopen(Game *game);
/* The options that are really taken at a node. */
Picks game_picks(const Game *game, uint32_t node);
/* Whether a player ever has a move, and if so whether he always sees everything. */
bool game_find_player(Game *game, Small player, bool *moves, bool *sees_all);
Thinker *game_thinker(Game *game, unsigned thread);
/* Takes in what strategies have asked to read, and returns whether any of it is new. */
bool game_widen_reading(Game *game);

/* judge.c. These and the next fail with the fault of the thread's machine. */
/* How a player likes the finished run of the scout. */
bool game_judge(Game *game, Scout *scout, Small player, TupleId *score);
/* The same for a run that the scout has played from the start, so that a strategy may read all of
 * it. */
bool game_judge_freely(Game *game, Scout *scout, Small player, TupleId *score);
/* Whether the player follows a `play` strategy, and so wants nothing. */
bool game_is_scripted(const Game *game, const Walker *walker, Small player);
bool game_ask_script(Game *game, Scout *scout, size_t *index);
/* Whether a strategy may tell apart the states that a key below the exact depth would merge. */
bool game_needs_exact(const Game *game, int strategy, const Site *site);
/* For a survey. */
bool game_keep(void *data, Scout *scout);

/* sampling.c: plays a few games at random, to learn early what the strategies read. */
void game_sound_out(Game *game);

/* outcomes.c, which fails with the game's fault. */
/* Lists the players, makes each end's tuple all their scores in turn, and fills in `taken` and
 * `best` for those who follow scripts. */
bool game_score_ends(Game *game);
/* The index among the players of whoever has a free choice at a node, or SIZE_MAX. */
size_t game_chooser(const Game *game, uint32_t node);

/* cycling.c */
bool cycling_solve(Game *game);
void cycling_appraise(const Game *game, uint32_t node, Ratio *value);
void cycling_free(struct Cycling *cycling);

/* state_value.c: what the scout's place is worth to a player. It leaves the scout anywhere. */
bool game_value(Game *game, Scout *scout, Small player, TupleId *score);
/* The value of an edge to the player, if it is known without playing on. */
bool game_known_value(Game *game, unsigned thread, Edge edge, Small player, bool his_move,
                      TupleId *score);
void game_forget_values(Game *game);

/* decide.c */
/* With the scout at the first node of a group, leaves in the thinker's totals what each option is
 * worth to the chooser, summed over the group by `weights`, and in its `best` the options that are
 * best. `layers` may be NULL for a lone node. */
bool game_weigh(Game *game, Scout *scout, const Layers *layers, uint32_t group,
                const Ratio *weights);
/* Decides the nodes that are in the game's layers. */
bool game_decide_all(Game *game);
/* What each option of a node is worth to its chooser, `width` terms each. It fails with the game's
 * own fault. */
bool game_appraise(Game *game, uint32_t node, Ratio *value);
/* Adds a node's weight to those that the picks lead to, sharing it out or not. */
void game_pass_weight(const Game *game, Ratio *weights, uint32_t node, const Picks *picks,
                      bool shared);

#endif
