/* The words of the language, each with a line about it. */
#ifndef API_VERBS_GLOSSARY_H
#define API_VERBS_GLOSSARY_H

#include "base/fault.h"

typedef VEC(const char *) Words;

/* Adds every keyword and built-in name. */
void glossary_words(Words *words);
/* Adds a line for each of those: `reserved`, `phrase` or `builtin`, a space, and the word. */
void glossary_list(Buffer *out);
/* Adds a row for each form in which the word occurs: the form, a tab, and what it means. */
bool glossary_explain(const char *word, Buffer *rows, Fault *fault);

#endif
