/* From a syntax tree to bytecode. */
#ifndef COMPILE_COMPILE_H
#define COMPILE_COMPILE_H

#include "bytecode/program.h"
#include "syntax/tree.h"

/* What is asked of a rule. Any node may be NULL. */
typedef struct {
    const Node *columns; /* with none, the swept names and the natural result of the rule */
    const Node *bindings;
    const Node *filters[2]; /* a row must pass both */
    const Node *first;
    const Node *expected;
    bool traces; /* tell an observer of each statement that touches the people */
    bool draws;  /* a lone run is to be asked about its people, rather than shown in columns */
} Question;

/* The question that a `show` or `expect` line asks. */
Question question_of(const Node *statement);

/* Returns NULL, having added to `faults`, if there is a mistake. The program points into the tree
 * and the library, which must outlive it. */
Program *compile(const Tree *tree, const Node *rule, const Question *question,
                 const Library *library, const Context *context, Faults *faults);

/* The built-in values and functions, for each `index` from 0 until NULL. */
const char *compile_builtin_name(size_t index);

#endif
