/* Strategies as values. One that has a name is its Word. Any other is a recipe: a packed list that
 * says how to make it. So `errs(selfish, 1/20)` is RECIPE_ERRS, the word for `selfish`, and 1/20.
 */
#ifndef LANGUAGE_RECIPE_H
#define LANGUAGE_RECIPE_H

#include "language/settings.h"
#include "value/packed.h"

/* What comes first in a recipe, and what follows it. */
typedef enum {
    RECIPE_NONE,   /* it is a plain word */
    RECIPE_ERRS,   /* a strategy, and a packed fraction */
    RECIPE_LEVEL,  /* a strategy, and an integer */
    RECIPE_SEATED, /* a strategy, and the player who has it */
    RECIPE_MADE,   /* the index of a Lua function; then the Type and the value of each argument */
} RecipeKind;

static inline RecipeKind recipe_kind(const Int *word) {
    Int kind = RECIPE_NONE;
    if (!int_is_small(*word))
        packed_get(word, 0, &kind);
    return (RecipeKind)kind;
}

/* Adds a word or a recipe, as it would be written. */
void word_write(const Library *library, const Int *word, Buffer *out);
/* The same, made safe for a terminal. */
void word_write_visibly(const Library *library, const Int *word, Buffer *out);
/* The player whom a setting of the kind SETTING_PLAYER seats, given its value. */
Small setting_player(const Setting *setting, const Int *registers);

#endif
