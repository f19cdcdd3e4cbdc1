/* Writing a term for a program, or for a person. */
#ifndef THEORY_PROVE_TERM_TEXT_H
#define THEORY_PROVE_TERM_TEXT_H

#include "compiler/algebra/term.h"

typedef enum {
    NOTATION_RULE,
    NOTATION_PARI,
    NOTATION_PYTHON,
    NOTATION_TEXT,
    NOTATION_LATEX
} Notation;

/* Adds the name of an unknown, and returns whether its operands are to follow. */
typedef bool Namer(const void *data, const Term *unknown, Buffer *out);

void term_write(const Term *term, Notation notation, Namer *namer, const void *data, Buffer *out);
/* Adds a function with this value, in one of the languages. In PARI/GP it may call `wrap`, and in
 * Python `ilog`. */
void term_write_function(const Algebra *algebra, Notation notation, const char *name,
                         const char *arguments, const Term *term, Buffer *out);

#endif
