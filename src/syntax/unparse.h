/* Writing a tree back as source text, on one line and safe for a terminal. */
#ifndef SYNTAX_UNPARSE_H
#define SYNTAX_UNPARSE_H

#include "syntax/tree.h"

/* Adds an expression as it was parsed or built, with the brackets that it needs. */
void expression_write(const Node *node, Buffer *out);
/* Adds `NAME = VALUE` as a rule file would have it, whether it came from there, from a command line
 * or from a file of values. */
void binding_write(const Node *binding, Buffer *out);

#endif
