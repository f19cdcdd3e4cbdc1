/* From source text to a syntax tree. */
#ifndef COMPILER_SYNTAX_PARSE_H
#define COMPILER_SYNTAX_PARSE_H

#include "base/fault.h"
#include "compiler/syntax/tree.h"

typedef enum {
    GOAL_FILE,        /* statements */
    GOAL_EXPRESSIONS, /* E, E, ... */
    GOAL_EXPRESSION,  /* E */
    GOAL_BINDING,     /* NAME=VALUE as a command line has it, where a,b,c is a list */
} Goal;

/* Parses `source`, which the tree takes over, and returns the first node of the list that it
 * holds. If any fault was added, the result must not be used. */
Node *parse(Tree *tree, Source *source, Goal goal, Faults *faults);

/* A token as the grammar names it: a keyword is its bare word. */
typedef struct {
    const char *name;
    bool is_keyword, is_reserved;
} TokenName;

/* The language's keywords, reserved or not, for each `index` from 0 until one has no name. */
TokenName parse_keyword(size_t index);

#endif
