/* This folder looks for short rules that give some terms. This header lists the rules that are
 * tried.
 *
 * They come in families. A family is one text in which each `#` stands for a small number, so that
 * it is compiled once and swept. */
#ifndef THEORY_FIND_SPACE_H
#define THEORY_FIND_SPACE_H

#include "value/int.h"

enum { MOST_STATEMENTS = 3, MOST_AMOUNTS = 2 * MOST_STATEMENTS + 2 };

typedef struct {
    Small least, most;
} Amount;

typedef struct {
    const char *shape;
    Buffer text; /* what follows the seating */
    size_t count;
    Amount amounts[MOST_AMOUNTS];
} Family;

/* Returns whether to go on. */
typedef bool FamilyVisit(void *data, const Family *family);

/* Each family whose loop has so many statements, and leaves one survivor. */
bool space_visit_loops(size_t statements, FamilyVisit *visit, void *data);
/* Each sieve on a line. Its survivors up to a label are the same however far the line goes on. */
bool space_visit_sieves(FamilyVisit *visit, void *data);
/* Adds the text, with these numbers. A statement before the loop that would do nothing is left out.
 * With NULL, the numbers are the names a0, a1 and so on. */
void family_write(const Family *family, const Small *numbers, Buffer *out);

#endif
