/* Reading recipes. */
#include "language/recipe.h"

#include "language/values.h"

static void write_arguments(const Int *recipe, Buffer *out) {
    SCOPED(Int) type = 0, value = 0;
    for (size_t i = 2; i < packed_count(recipe); i += 2) {
        packed_get(recipe, i, &type);
        packed_get(recipe, i + 1, &value);
        buffer_text(out, i > 2 ? ", " : "");
        value_write((Type)type, &value, out);
    }
}

void word_write(const Library *library, const Int *word, Buffer *out) {
    const RecipeKind kind = recipe_kind(word);
    if (kind == RECIPE_NONE) {
        buffer_text(out, word_name(library, (size_t)*word));
        return;
    }
    SCOPED(Int) inner = 0, number = 0;
    packed_get(word, 1, &inner);
    if (kind != RECIPE_MADE)
        packed_get(word, 2, &number);
    if (kind == RECIPE_MADE) {
        buffer_printf(out, "%s(", library->functions.items[inner]);
        write_arguments(word, out);
    } else if (kind == RECIPE_LEVEL) {
        buffer_printf(out, "level(%s", int_brief(&number).text);
        buffer_text(out, inner == WORD_DEFAULT ? "" : ", ");
        if (inner != WORD_DEFAULT)
            word_write(library, &inner, out);
    } else {
        buffer_text(out, kind == RECIPE_ERRS ? "errs(" : "");
        word_write(library, &inner, out);
        if (kind == RECIPE_ERRS)
            buffer_printf(out, ", %s", value_brief(TYPE_RATIO, &number).text);
    }
    buffer_text(out, kind == RECIPE_SEATED ? "" : ")");
}

void word_write_visibly(const Library *library, const Int *word, Buffer *out) {
    SCOPED(Buffer) text = {0};
    word_write(library, word, &text);
    buffer_visible_text(out, buffer_string(&text));
}

Small setting_player(const Setting *setting, const Int *registers) {
    const Value value = setting->symbol->value;
    if (value.type != TYPE_WORD || recipe_kind(&registers[value.at]) != RECIPE_SEATED)
        return setting->player;
    SCOPED(Int) seat = 0;
    packed_get(&registers[value.at], 2, &seat);
    return int_is_small(seat) ? seat : COEFF_MAX;
}
