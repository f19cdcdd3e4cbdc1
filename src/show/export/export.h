/* A game's whole tree, in other programs' formats. */
#ifndef SHOW_EXPORT_EXPORT_H
#define SHOW_EXPORT_EXPORT_H

#include "query/runner.h"
#include "show/rows/stream.h"

/* Both take a runner whose params have their values, and fail with its machine's fault. */

/* For Gambit. What had to be assumed goes into the file's comment, and into `remark`. */
bool export_efg(Runner *runner, const char *title, Stream *out, Buffer *remark);
/* For Graphviz, with the play that is shown marked. If the game cannot be solved, `remark` says so
 * instead. */
bool export_dot(Runner *runner, const char *title, Stream *out, Buffer *remark);

/* What the two share, in unfold.c. */
typedef struct {
    Game *game;
    Explorer *explorer; /* at the node being visited */
    size_t number;      /* of the node, in preorder from 0 */
    size_t parent;      /* its number, except at the root */
    size_t depth;
    size_t option; /* of the parent, that led here */
    Buffer label;  /* that option in words */
} Visit;

/* Finds the game's states, without solving it, and refuses it if its tree has more than `most`
 * nodes. */
bool unfold_prepare(Runner *runner, size_t most, const char *reader);
/* Visits every node of the tree, parents first. `visit` fails with the explorer's fault. */
bool unfold(Runner *runner, bool (*visit)(void *data, const Visit *at), void *data);

#endif
