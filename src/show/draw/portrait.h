/* One finished run: who sat where, and when each left. */
#ifndef SHOW_DRAW_PORTRAIT_H
#define SHOW_DRAW_PORTRAIT_H

#include "query/sweep.h"

typedef struct {
    Int label, turn;
    Brief name;
    bool survives, is_newcomer;
    double lateness; /* 0 for the first to leave, and 1 for the last */
    double chance;   /* of being the survivor, for `portrait_draw_chances` */
} Sitter;

typedef struct {
    Shape shape;
    bool thinned; /* the sitters are a sample, evenly spaced */
    bool has_names, has_newcomers;
    VEC(Sitter) sitters; /* by seat, with any newcomers after the rest */
    VEC(size_t) ending;  /* where people move: the sitters who are left, by place */
    VEC(double) spots;   /* if thinned: how far along the seats some survivors are, from 0 to 1 */
    Buffer caption;
} Portrait;

/* Runs a question with no sweep, of a rule that seats people and remembers their order. Whether or
 * not it fails, the portrait must be freed. */
bool portrait_take(Portrait *portrait, Inquiry *inquiry);
void portrait_free(Portrait *portrait);

/* Gives each sitter his chance, from the table of `distribution(survivor)`. */
void portrait_weigh(Portrait *portrait, const List *outcomes);

/* portrait_svg.c */
void portrait_draw_chances(const Portrait *portrait, const char *title, Buffer *out);
void portrait_draw(const Portrait *portrait, const char *title, Buffer *out);

#endif
