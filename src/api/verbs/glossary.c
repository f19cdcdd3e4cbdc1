/* What `help WORD` says. */
#include "api/verbs/glossary.h"

#include <ctype.h>
#include <strings.h>

#include "base/suggest.h"
#include "language/settings.h"
#include "compiler/syntax/parse.h"

/* The forms that are in none of the language's tables. */
static const struct {
    const char *form, *help;
} operators[] = {
    {"if C then A else B", "is one value or the other"},
    {"A and B, A or B, not A", "logic; 0 is false and all else is true"},
    {"A..B by S", "A, A + S, ... as far as B; S may be negative"},
    {"X in L", "whether the list has the entry"},
    {"A / B rounded up", "a division that does not round down"},
    {"A / B exactly", "a division that gives a fraction"},
};

void glossary_words(Words *words) {
    for (size_t i = 0; parse_keyword(i).name; i++)
        VEC_PUSH(*words, parse_keyword(i).name);
    for (BuiltinId id = 0; id < BUILTINS_END; id++)
        VEC_PUSH(*words, builtin_info(id)->name);
}

void glossary_list(Buffer *out) {
    for (size_t i = 0; parse_keyword(i).name; i++)
        buffer_printf(out, "%s %s\n", parse_keyword(i).is_reserved ? "reserved" : "phrase",
                      parse_keyword(i).name);
    for (BuiltinId id = 0; id < BUILTINS_END; id++)
        buffer_printf(out, "builtin %s\n", builtin_info(id)->name);
}

static bool is_letter(char byte) {
    return isalnum((uint8_t)byte) || byte == '_';
}

static bool form_has(const char *form, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = form; *at; at++)
        if (islower((uint8_t)*at) && (at == form || !is_letter(at[-1])) &&
            strncasecmp(at, word, length) == 0 && !is_letter(at[length]))
            return true;
    return false;
}

static void add_row(const char *form, const char *help, const char *word, Buffer *rows) {
    if (form_has(form, word))
        buffer_printf(rows, "%s\t%s\n", form, help);
}

bool glossary_explain(const char *word, Buffer *rows, Fault *fault) {
    const size_t before = rows->count;
    for (Statement statement = STATEMENT_NONE + 1; statement < STATEMENTS_END; statement++)
        add_row(statement_info(statement)->form, statement_info(statement)->help, word, rows);
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        add_row(operators[i].form, operators[i].help, word, rows);
    for (BuiltinId id = 0; id < BUILTINS_END; id++)
        add_row(builtin_info(id)->form, builtin_info(id)->help, word, rows);
    for (SettingKind kind = 0; kind < SETTINGS_END; kind++)
        add_row(setting_info(kind)->form, setting_info(kind)->help, word, rows);
    if (rows->count > before)
        return true;
    Suggestion suggestion = {.typed = word};
    Words words = {0};
    glossary_words(&words);
    VEC_EACH (const char *const, known, words)
        suggest_offer(&suggestion, *known);
    VEC_FREE(words);
    fault_set(fault, STATUS_WRONG, NOWHERE, "`%s` is no word of the language", word);
    suggest_help(&suggestion, fault);
    return false;
}
