/* The words of the language, each with a line about it. */
#ifndef CLI_GLOSSARY_H
#define CLI_GLOSSARY_H

#include "base/fault.h"

typedef VEC(const char *) Words;

/* Adds every keyword and built-in name. */
void glossary_words(Words *words);
/* Adds a row for each form in which the word occurs: the form, a tab, and what it means. */
bool glossary_explain(const char *word, Buffer *rows, Fault *fault);

#endif
