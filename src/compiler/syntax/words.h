/* The words of the language, from the grammar and from the table of built-ins. */
#ifndef COMPILER_SYNTAX_WORDS_H
#define COMPILER_SYNTAX_WORDS_H

#include "compiler/syntax/parse.h"

typedef struct {
    const char *name;
    const char *kind; /* "reserved", "phrase" or "builtin" */
} LanguageWord;

/* It has no name past the last. */
static inline LanguageWord language_word(size_t index) {
    size_t keywords = 0;
    while (keywords <= index && parse_keyword(keywords).name)
        keywords++;
    if (index < keywords)
        return (LanguageWord){parse_keyword(index).name,
                              parse_keyword(index).is_reserved ? "reserved" : "phrase"};
    index -= keywords;
    return (LanguageWord){index < BUILTINS_END ? builtin_info((BuiltinId)index)->name : NULL,
                          "builtin"};
}

#endif
