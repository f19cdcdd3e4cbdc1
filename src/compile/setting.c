/* The names and values of settings. */
#include "compile/compiler.h"

#include <errno.h>
#include <stdlib.h>

static const struct {
    const char *name;
    RuleKind least; /* the simplest kind of rule that has it */
    Word first, last;
} settings[] = {
    [SETTING_EVERYONE] = {"everyone", KIND_GAME},
    [SETTING_TIES] = {"ties", KIND_GAME, WORD_SMALLEST, WORD_RANDOM},
    [SETTING_SEES] = {"sees", KIND_GAME, WORD_STATED, WORD_ALL},
    [SETTING_METHOD] = {"method", KIND_GAME, WORD_RATIONAL, WORD_CENSUS},
    [SETTING_AFTER] = {"after", KIND_PUZZLE},
    [SETTING_SEED] = {"seed", KIND_CHANCE},
    [SETTING_PLAYER] = {"player1", KIND_GAME},
};

void list_words(Compiler *c) {
    static const char *const words[WORD_STRATEGIES] = {
        [WORD_DEFAULT] = "default",   [WORD_SMALLEST] = "smallest", [WORD_LARGEST] = "largest",
        [WORD_RANDOM] = "random",     [WORD_STATED] = "stated",     [WORD_ALL] = "all",
        [WORD_RATIONAL] = "rational", [WORD_CENSUS] = "census",
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        VEC_PUSH(c->program->words, words[i]);
    VEC_EACH (const StrategyInfo, strategy, c->program->library->strategies)
        VEC_PUSH(c->program->words, strategy->name);
}

static bool names_player(const char *name, int64_t *player) {
    if (strncmp(name, "player", strlen("player")) != 0)
        return false;
    const char *digits = name + strlen("player");
    errno = 0;
    *player = strtoll(digits, NULL, 10);
    return *digits && digits[strspn(digits, "0123456789")] == '\0' && errno == 0 &&
           (digits[0] != '0' || digits[1] == '\0');
}

bool find_setting(const Compiler *c, const char *name, Setting *setting) {
    *setting = (Setting){SETTING_PLAYER};
    bool found = names_player(name, &setting->player);
    for (SettingKind kind = 0; !found && kind < SETTING_PLAYER; kind++) {
        setting->kind = kind;
        found = strcmp(settings[kind].name, name) == 0;
    }
    /* Any rule takes a seed, so that one command serves a whole folder. */
    return found &&
           (c->program->kind >= settings[setting->kind].least || setting->kind == SETTING_SEED);
}

void offer_settings(const Compiler *c, Suggestion *suggestion) {
    for (size_t kind = 0; kind < COUNT_OF(settings); kind++)
        if (c->program->kind >= settings[kind].least)
            suggest_offer(suggestion, settings[kind].name);
}

Type setting_type(SettingKind kind) {
    return kind == SETTING_AFTER ? TYPE_LIST : kind == SETTING_SEED ? TYPE_INT : TYPE_WORD;
}

static bool takes_word(SettingKind kind, size_t word) {
    if (kind == SETTING_EVERYONE || kind == SETTING_PLAYER)
        return word == WORD_DEFAULT || word >= WORD_STRATEGIES;
    return word >= settings[kind].first && word <= settings[kind].last;
}

static Register compile_word(Compiler *c, SettingKind kind, const Node *node) {
    const Program *program = c->program;
    Suggestion suggestion = {.typed = quoted(c, node->span)};
    for (size_t word = 0; word < program->words.count; word++)
        if (takes_word(kind, word) && strcmp(program->words.items[word], suggestion.typed) == 0)
            return constant(c, INT((int64_t)word));

    Buffer choices = {0};
    for (size_t word = 0; word < program->words.count; word++) {
        if (takes_word(kind, word)) {
            suggest_offer(&suggestion, program->words.items[word]);
            buffer_printf(&choices, "%s%s", choices.count ? ", " : "", program->words.items[word]);
        }
    }
    Fault *fault =
        takes_word(kind, WORD_DEFAULT)
            ? mistake(c, node->span, "there is no strategy `%s`", suggestion.typed)
            : mistake(c, node->span, "`%s` cannot be `%s`", settings[kind].name, suggestion.typed);
    if (!suggest_help(&suggestion, fault))
        fault_help(fault, "choose from %s", buffer_string(&choices));
    VEC_FREE(choices);
    return 0;
}

Value compile_setting_value(Compiler *c, SettingKind kind, const Node *node) {
    if (setting_type(kind) != TYPE_WORD)
        return compile_expression(c, node);
    if (node->kind != NODE_LIST)
        return (Value){TYPE_WORD, compile_word(c, kind, node)};
    const Value words = emit_result(c, node->span, c->top, TYPE_LIST, OP_CLEAR, 0, 0);
    NODE_EACH (word, node->a)
        emit(c, word->span, OP_PUSH, words.at, compile_word(c, kind, word), 0);
    return words;
}
