/* What a strategy comes to, once its recipe has been read. */
#ifndef SOLVE_GRAPH_ROLE_H
#define SOLVE_GRAPH_ROLE_H

#include "value/ratio.h"
#include "vm/vm.h"

typedef struct {
    Int word;          /* as it was asked for */
    Int script;        /* the word or recipe of the Lua strategy within it, or WORD_DEFAULT */
    Ratio slip;        /* the chance that he picks evenly among all his options */
    uint32_t level;    /* how far ahead he thinks; 0 if he knows the others as they are */
    bool plays;        /* his moves are given, by a script, by chance or by his level */
    bool keeps;        /* his script says what it keeps of each earlier move */
    const char *wants; /* the names that his script gives them, a line each; or NULL */
} Role;

/* It fails with the machine's fault, which has no place. Either way the role must be released. */
bool role_read(Role *role, const Int *word, Machine *vm);
void Role_release(Role *role);

HOT bool role_has_script(const Role *role) {
    return role->script != WORD_DEFAULT;
}

/* Whether his moves are given and he has no wants at all. */
HOT bool role_wants_nothing(const Role *role) {
    return role->plays && role->level == 0;
}

#endif
