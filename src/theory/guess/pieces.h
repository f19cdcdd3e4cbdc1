/* A sequence made of straight pieces that come round in a fixed order of kinds. In period j, the
 * piece of each kind begins at corner(j), and runs along slope * n + height(j). */
#ifndef THEORY_GUESS_PIECES_H
#define THEORY_GUESS_PIECES_H

#include "theory/guess/formula.h"
#include "theory/guess/law.h"

enum { MOST_KINDS = 4 };

typedef struct {
    Int slope;
    Law corner, height;
} Kind;

typedef struct {
    Formula formula;
    size_t count;
    Kind kinds[MOST_KINDS];
} Pieces;

/* The rest is in pieces_text.c. */

bool pieces_have_recurrence(const Pieces *pieces);
/* Renumbers the kinds and periods so that the laws read simply. */
void pieces_tidy(Pieces *pieces);
void pieces_write(const Formula *formula, const char *index, Buffer *out);
/* pieces_expression.c */
bool pieces_express(const Formula *formula, const char *index, Buffer *out);

#endif
