/* Symbols: the things that a rule's own names stand for. */
#ifndef LANGUAGE_SYMBOL_H
#define LANGUAGE_SYMBOL_H

#include "base/source.h"
#include "language/types.h"

typedef int32_t Register;
#define NO_REGISTER INT32_MAX

/* A value as the VM holds it. The type says which of the two banks the register is in. */
typedef struct {
    Type type;
    Register at;
} Value;

typedef enum {
    SYMBOL_PARAM,
    SYMBOL_HELPER, /* a name that a question binds, and that is no param */
    SYMBOL_SETTING,
    SYMBOL_VARIABLE,
    SYMBOL_LOOP /* the name of a `for`, a comprehension, `remove each` or an inner binding; `me` */
} SymbolKind;

/* The checker makes symbols, and the code generator then gives each its register. */
typedef struct Symbol {
    const char *name;
    Span span;
    SymbolKind kind;
    Value value;
    uint32_t number;  /* its index among all the symbols of the program */
    bool by_label;    /* a list from `each has`, kept in the order of rising labels */
    Register initial; /* with `by_label`, where people may join: what a newcomer's entry is */
    bool is_indexed;  /* a list that only grows, whose hash table is in the next register */
    bool binds;       /* a binding of an inner question, which the inner run takes as its own */
    bool hidden;      /* it holds a whole row or list, whose parts other names take */
    uint32_t dealt;  /* a setting that is a list of so many strategies, and then of their weights */
    bool top_level;  /* a param, or a variable in no block */
    bool after_stop; /* a `stop` may end the run before it has a value */
    const struct Symbol *outer; /* the one declared before it and still in scope */
} Symbol;

/* Whether the run gives the symbol its values, rather than the question. */
static inline bool symbol_belongs_to_run(const Symbol *symbol) {
    return symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_LOOP;
}

/* The innermost symbol of this name, looking outward from `scope`; or NULL. */
static inline const Symbol *symbol_find(const Symbol *scope, const char *name) {
    while (scope && strcmp(scope->name, name) != 0)
        scope = scope->outer;
    return scope;
}

#endif
