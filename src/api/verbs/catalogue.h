/* Finding rule files: those installed with the program, and those in a folder. */
#ifndef API_VERBS_CATALOGUE_H
#define API_VERBS_CATALOGUE_H

#include "base/arena.h"
#include "base/context.h"

typedef VEC(const char *) PathList;

typedef struct {
    const Context *context;
    Arena arena;
    const char *folder, *library; /* each ends in a slash; NULL if there is no catalogue */
    PathList rules;               /* once `catalogue_rules` has been called */
} Catalogue;

/* Without a folder, it looks beside the library or the program: in an installed tree, or in a
 * checkout. */
void catalogue_open(Catalogue *catalogue, const char *folder, const Context *context);
void catalogue_free(Catalogue *catalogue);

/* Adds the rule files in and below a folder, in order. The catalogue owns the paths. */
bool catalogue_walk(Catalogue *catalogue, const char *folder, PathList *paths, Fault *fault);
const PathList *catalogue_rules(Catalogue *catalogue);
/* A rule's name: its file's, without `.rule`. */
const char *catalogue_name(Catalogue *catalogue, const char *path);
/* The file that RULE on a command line means, or NULL with a fault. It never adds or drops
 * `.rule`, or a rule that joins the catalogue could take the place of a user's own. */
const char *catalogue_find(Catalogue *catalogue, const char *name, Fault *fault);

#endif
