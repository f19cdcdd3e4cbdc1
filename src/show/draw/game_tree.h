/* A game's tree along its solution: the moves that are made, each beside those that are not. */
#ifndef SHOW_DRAW_GAME_TREE_H
#define SHOW_DRAW_GAME_TREE_H

#include "base/document.h"
#include "query/runner.h"

/* An option, with what follows it. The first twig is the start of the game. */
typedef struct {
    size_t parent, depth;
    bool taken;  /* it has a chance above 0 */
    bool hidden; /* whoever moves next does not know all that has happened */
    size_t view; /* if so, and the picture has another node of his information set: its number, from
                    1 */
    bool is_last; /* of its parent's */
    enum { TWIG_CHOICE, TWIG_ROLL, TWIG_END, TWIG_CUT } kind;
    Buffer move, sequel;
} Twig;

/* Parents come before their children. All zeros is an empty one. */
typedef VEC(Twig) GameTree;

/* It fails with the machine's fault. Either way the tree must be freed. */
bool game_tree_grow(GameTree *tree, Runner *runner);
void game_tree_free(GameTree *tree);

/* game_tree_pictures.c */

void game_tree_print(GameTree *tree, Document *page);
void game_tree_draw(GameTree *tree, const char *title, Buffer *out);

#endif
