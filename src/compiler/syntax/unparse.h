/* Writing a tree back as source text, on one line and safe for a terminal. */
#ifndef COMPILER_SYNTAX_UNPARSE_H
#define COMPILER_SYNTAX_UNPARSE_H

#include "compiler/syntax/tree.h"

/* Adds an expression as it was parsed or built, with the brackets that it needs. */
void expression_write(const Node *node, Buffer *out);
/* Adds `NAME = VALUE` as a rule file would have it, whether it came from there, from a command line
 * or from a file of values. */
void binding_write(const Node *binding, Buffer *out);

#endif
