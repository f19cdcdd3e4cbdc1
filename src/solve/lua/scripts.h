/* The Lua files that a rule uses. */
#ifndef SOLVE_LUA_SCRIPTS_H
#define SOLVE_LUA_SCRIPTS_H

#include "vm/guest.h"

/* All zeros is none. Guests point to it, so it must not move once there is one. */
typedef struct {
    VEC(Source *) sources;
    Arena names;
    Library library;
} Scripts;

/* Adds a file, which the scripts take over. */
void scripts_add(Scripts *scripts, Source *source);
/* Runs the files, lists what they offer in the library, and returns a guest; or NULL with
 * a fault. */
Guest *scripts_load(Scripts *scripts, const Context *context, Fault *fault);
void scripts_free(Scripts *scripts);

#endif
