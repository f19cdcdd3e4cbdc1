/* A method of solving a game.
 *
 * The setting `method` names a chain of methods. The first of the chain says what graph of states
 * is wanted, and the first that applies to that graph solves it. For example, `method = rational`
 * is backward induction if no state recurs, and policy iteration if one does. Every method leaves
 * the best options of each node in the game, so no code outside `solve` needs to know which ran.
 *
 * To add a method, define a `Method` in a file of its own. Then name it in METHODS, in
 * language/settings.h, or make it the `next` of a chain. */
#ifndef SOLVE_GAME_METHOD_H
#define SOLVE_GAME_METHOD_H

#include "solve/graph/graph.h"

typedef struct Game Game;

typedef enum {
    GRAPH_ACYCLIC,
    GRAPH_CYCLIC,
    GRAPH_TREE_LIKE, /* so few states were met twice that the graph was left unfinished */
} GraphKind;

/* A method that declines has set no fault, and the game is tried again without it. */
typedef enum { ATTEMPT_FAILED, ATTEMPT_SOLVED, ATTEMPT_DECLINED } Attempt;

/* What a report can say about a solution. A part that does not apply is left zero. */
typedef struct {
    const char *scores_are; /* a sentence on what the appraisal of an option means */
    const char *remark;     /* a sentence on how far the solution is to be trusted */
    bool mixes;             /* a choice among best options is a strategy, and no tie */
    const uint32_t *views;  /* a node for each view at which a strategy is worth listing */
    size_t view_count;
    const Tuple *values; /* what the game is worth to each player */
    bool values_are_unique;
} Account;

typedef struct Method {
    const struct Method *next;
    /* Players remember all that they have seen and done, and may act on any of it. */
    bool perfect_recall;
    /* An option is worth the total of the first want over all plays, however they would be made. */
    bool sums_plays;
    /* NULL if it can solve a graph of this kind, and otherwise the reason. */
    const char *(*why_not)(const Game *game, GraphKind kind);
    /* It may keep what it likes in the game's `solution`. A failure sets the game's fault. */
    Attempt (*solve)(Game *game);
    /* It can be called again to solve only the nodes in the game's layers, which are new. */
    bool extends;
    /* The options that are really taken at a node where a player moves. */
    Picks (*picks)(const Game *game, uint32_t node);
    /* What each option of a node is worth to its chooser, in the game's `width` of terms each. */
    bool (*appraise)(Game *game, uint32_t node, Ratio *value);
    /* These two may be NULL. */
    Account (*describe)(const Game *game);
    void (*free)(void *solution);
} Method;

#define AS_METHOD(name) extern const Method method_##name;
METHODS(AS_METHOD)
extern const Method method_depth_first, method_policy_iteration;

#endif
