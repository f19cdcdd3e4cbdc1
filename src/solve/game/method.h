/* A method of solving a game.
 *
 * The setting `method` names a first method, which says what graph of states is wanted. Of it and
 * those that are `next`, the first that applies to that graph solves it. For example, `method =
 * rational` is backward induction if no state recurs, and policy iteration if one does. A method
 * may also pass the game on to its `otherwise`, which starts afresh. Every method answers the same
 * questions, so no code outside `solve` needs to know which ran.
 *
 * To add a method, define a `Method` in a file of its own. Then name it in METHODS, in
 * language/settings.h, or make it the `next` or the `otherwise` of another. */
#ifndef SOLVE_GAME_METHOD_H
#define SOLVE_GAME_METHOD_H

#include "solve/graph/graph.h"

typedef struct Game Game;

typedef enum {
    GRAPH_ACYCLIC,
    GRAPH_CYCLIC,
    GRAPH_TREE_LIKE, /* so few states were met twice that the graph was left unfinished */
} GraphKind;

typedef enum {
    ATTEMPT_FAILED,
    ATTEMPT_SOLVED,
    ATTEMPT_DECLINED,  /* it has set no fault, and the game is tried again without it */
    ATTEMPT_PASSED_ON, /* its fault stands unless an `otherwise` does better */
} Attempt;

/* What a report can say about a solution. A part that does not apply is left zero. */
typedef struct {
    const char *scores_are; /* a sentence on what the appraisal of an option means */
    const char *remark;     /* lines on how it was checked, and what it assumes */
    const char *title;      /* of the list of strategies */
    bool mixes;             /* a choice among best options is a strategy, and no tie */
    bool recalls;           /* a view holds all that its player saw and did before */
    const uint32_t
        *views; /* a node for each view at which a strategy is worth listing, and perhaps rolls */
    size_t view_count;
    const uint32_t *view_of; /* by node at which a player chooses: a number for its view; or NULL */
    const Tuple *values;     /* what the game is worth to each player, in each want */
    bool values_are_unique;
    size_t others;     /* how many more equilibria have been found */
    bool has_unlisted; /* a longer search would find more still */
    bool may_be_more;  /* than any search here would find */
    int digits; /* if the chances are decimals: nobody could gain more than 10^-digits of his range
                 */
} Account;

/* What else the players could have done, which `possible` goes through. */
typedef enum {
    VARIES_BY_TIES,      /* each changes what the earlier moves are worth */
    VARIES_BY_IDLE_TIES, /* none does */
    VARIES_BY_PLANS,     /* that are equally good for a team */
    VARIES_BY_LIST,      /* of equilibria */
} Variety;

typedef struct Method {
    const struct Method *next, *otherwise;
    /* Players remember all that they have seen and done, and may act on any of it. */
    bool perfect_recall;
    /* An option is worth the total of the first want over all plays, however they would be made. */
    bool sums_plays;
    /* It gives no answer in which a player could do better. */
    bool is_checked;
    Variety variety;
    /* Whether it is worth trying, to go by the game's survey. NULL if it always is. */
    bool (*fits)(const Game *game);
    /* NULL if it can solve a graph of this kind, and otherwise the reason. */
    const char *(*why_not)(const Game *game, GraphKind kind);
    /* It may keep what it likes in the game's `solution`. A failure sets the game's fault. */
    Attempt (*solve)(Game *game);
    /* It can be called again to solve only the nodes in the game's layers, which are new. */
    bool extends;
    /* The options that a chooser means to take, at a node that has none of the game's `mixes`. */
    Picks (*picks)(const Game *game, uint32_t node);
    /* What each option of a node is worth to its chooser, in the game's `width` of terms each. */
    bool (*appraise)(Game *game, uint32_t node, Ratio *value);
    /* The rest may be NULL. */
    TupleId (*best)(Game *game, uint32_t node); /* in place of the game's own `best` */
    /* Adds what an option is worth to every player in turn, were it taken at just this node. */
    void (*add_payoffs)(const Game *game, uint32_t node, uint32_t option, Ratio *payoffs);
    Account (*describe)(const Game *game);
    bool (*ties_are_idle)(const Game *game); /* see `game_ties_are_idle` */
    /* Goes over to another of the equilibria that it has found. */
    bool (*select)(Game *game, size_t index);
    void (*free)(void *solution);
} Method;

#define AS_METHOD(name) extern const Method method_##name;
METHODS(AS_METHOD)
/* Where no method is stated, a game that hides anything goes by the first that fits of these two
 * and `method_equilibrium`. */
extern const Method method_team_if_agreed, method_rational_if_checked;
extern const Method method_depth_first, method_policy_iteration, method_mixing, method_revision;

#endif
