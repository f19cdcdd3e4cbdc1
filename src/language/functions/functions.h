/* The built-in functions of language/builtins.h, as the VM calls them. */
#ifndef LANGUAGE_FUNCTIONS_FUNCTIONS_H
#define LANGUAGE_FUNCTIONS_FUNCTIONS_H

#include "language/builtins.h"
#include "language/values.h"

/* One of the two pointers is set, as the type says. Both are borrowed. */
typedef struct {
    Type type;
    const Int *number;
    List *list;
} Argument;

/* A call in progress. The function leaves its result in one of the two fields, which start empty.
 */
typedef struct {
    const Argument *arguments;
    size_t count;
    const Context *context;
    Fault *fault;
    Type result;
    Int number;
    List *list;
} Application;

/* Returns false with the fault set. */
typedef bool Function(Application *call);

/* How many characters a text has. */
size_t text_size(const Int *text);

#define AS_PROTOTYPE(name, ...) Function function_##name;
FUNCTIONS(AS_PROTOTYPE)

#define AS_POINTER(name, ...) [BUILTIN_##name] = function_##name,

static inline Function *function_of(BuiltinId id) {
    static Function *const functions[BUILTINS_END] = {FUNCTIONS(AS_POINTER)};
    return functions[id];
}

#endif
