/* The names and values of settings, and the `set` lines that give their defaults. */
#include "compiler/check/checker.h"

#include <errno.h>
#include <stdlib.h>

static bool names_player(const char *name, Small *player) {
    if (strncmp(name, "player", strlen("player")) != 0)
        return false;
    const char *digits = name + strlen("player");
    errno = 0;
    *player = strtol(digits, NULL, 10);
    return *digits && digits[strspn(digits, "0123456789")] == '\0' && errno == 0 &&
           int_is_small(*player) && (digits[0] != '0' || digits[1] == '\0');
}

bool find_setting(const Checker *c, const char *name, Setting *setting) {
    *setting = (Setting){SETTING_PLAYER};
    bool found =
        names_player(name, &setting->player) || strncmp(name, "player[", strlen("player[")) == 0;
    for (SettingKind kind = 0; !found && kind < SETTINGS_END; kind++) {
        setting->kind = kind;
        found = strcmp(setting_info(kind)->name, name) == 0;
    }
    /* Any rule takes a seed, so that one command serves a whole folder. */
    return found && (c->checked->rule.kind >= setting_info(setting->kind)->least ||
                     setting->kind == SETTING_SEED);
}

void offer_settings(const Checker *c, Suggestion *suggestion) {
    for (SettingKind kind = 0; kind < SETTINGS_END; kind++)
        if (c->checked->rule.kind >= setting_info(kind)->least)
            suggest_offer(suggestion, setting_info(kind)->name);
}

static bool takes_word(const SettingInfo *info, size_t word) {
    if (info->last == WORD_DEFAULT)
        return word == WORD_DEFAULT || word == WORD_RANDOM || word >= WORD_STRATEGIES;
    return word >= info->first && word <= info->last;
}

/* A Lua strategy hides a built-in one of the same name. */
Small find_word(const Checker *c, SettingKind kind, const char *name) {
    const Library *library = c->checked->library;
    for (size_t word = WORD_STRATEGIES + library->strategies.count; word-- > 0;)
        if (takes_word(setting_info(kind), word) && strcmp(word_name(library, word), name) == 0)
            return (Small)word;
    return -1;
}

void check_word(Checker *c, SettingKind kind, Node *node) {
    const SettingInfo *info = setting_info(kind);
    const Library *library = c->checked->library;
    Suggestion suggestion = {.typed = quoted(c, node->span)};
    SCOPED(Buffer) choices = {0};
    *node = (Node){NODE_NUMBER,       .span = node->span,
                   .id = node->id,    .next = node->next,
                   .type = TYPE_WORD, .number.value = find_word(c, kind, suggestion.typed)};
    if (node->number.value >= 0)
        return;
    for (size_t word = 0; word < WORD_STRATEGIES + library->strategies.count; word++) {
        if (takes_word(info, word)) {
            suggest_offer(&suggestion, word_name(library, word));
            buffer_printf(&choices, "%s%s", choices.count ? ", " : "", word_name(library, word));
        }
    }
    Fault *fault =
        takes_word(info, WORD_DEFAULT)
            ? mistake(c, node->span, "there is no strategy `%s`", suggestion.typed)
            : mistake(c, node->span, "`%s` cannot be `%s`", info->name, suggestion.typed);
    if (!suggest_help(&suggestion, fault))
        fault_help(fault, "choose from %s", buffer_string(&choices));
}

bool may_be_setting(const Checker *c, SettingKind kind, const Node *definition) {
    const Node *value = definition->definition.value;
    value = value->kind == NODE_LIST && value->items ? value->items : value;
    /* These names are common, so they are settings only with a setting's value. */
    const bool is_common =
        kind == SETTING_PRECISION || (kind == SETTING_METHOD && c->checked->rule.kind != KIND_GAME);
    if (!is_common || value->type == TYPE_WORD)
        return true;

    for (size_t word = setting_info(kind)->first;
         value->kind == NODE_NAME && word <= setting_info(kind)->last; word++)
        if (strcmp(word_name(c->checked->library, word), value->name.text) == 0)
            return !find_declaration(c, value->name.text, true);
    return false;
}

/* The weights become the end of the list of strategies. */
static void check_deal(Checker *c, const SettingInfo *info, Node *definition) {
    Node *value = definition->definition.value, *weights = definition->definition.weights,
         **end = &value->items;
    check_weights(c, weights, TYPE_LIST);
    if (!takes_word(info, WORD_DEFAULT) || !value->items ||
        node_find(value->items, NODE_COMPREHENSION))
        return;
    for (; *end; end = &(*end)->next)
        definition->definition.dealt++;
    *end = weights;
    definition->definition.weights = NULL;
}

void check_setting_value(Checker *c, SettingKind kind, Node *definition) {
    const SettingInfo *info = setting_info(kind);
    Node *node = definition->definition.value;
    if (info->type != TYPE_WORD) {
        check_expression(c, node);
        return;
    }
    if (takes_word(info, WORD_DEFAULT)) {
        check_strategies(c, node, definition->definition.seat);
    } else if (node->kind == NODE_LIST) {
        NODE_EDIT_EACH (word, node->items)
            check_word(c, kind, word);
        node->type = TYPE_LIST;
    } else {
        check_word(c, kind, node);
    }
    definition->definition.seat = NULL;
    if (definition->definition.weights && node->type == TYPE_LIST)
        check_deal(c, info, definition);
}

Type setting_type(const Checker *c, SettingKind kind, const Node *definition) {
    const Type type = setting_info(kind)->type, moves = hint_at(c, definition->span),
               cell = type_of_cell(definition->definition.value->type);
    if (definition->definition.dealt)
        return TYPE_LIST;
    return !type_is_list(type)      ? type
           : moves != TYPE_UNKNOWN  ? type_of_list(moves)
           : type_has_numbers(cell) ? type
                                    : type_of_list(cell);
}

void refuse_stray_weights(Checker *c, const Node *definition) {
    if (definition->definition.weights)
        fault_help(mistake(c, definition->definition.weights->span,
                           "only a list of strategies can be dealt by weights"),
                   "write something like `player2 = [selfish, spiteful] weighted [1, 3]`");
}

void check_forced_moves(Checker *c) {
    VEC_EACH (const Setting, setting, c->checked->question.settings) {
        Node value = {.span = setting->span, .type = setting->symbol->value.type};
        const Type moves = c->checked->rule.moves;
        if (setting->kind != SETTING_AFTER)
            continue;
        if (type_has_rows(moves) || moves == TYPE_RATIO)
            learn(c, setting->span, moves);
        require_type(c, &value, type_of_list(moves));
    }
}

Symbol *declare_setting(Checker *c, Node *definition, Setting setting) {
    Symbol *symbol = declare(c, definition->definition.name, SYMBOL_SETTING,
                             setting_type(c, setting.kind, definition));
    symbol->dealt = definition->definition.dealt;
    c->checked->question.deals |= symbol->dealt > 0;
    setting.symbol = symbol;
    setting.span = definition->span;
    setting.asked = definition->kind == NODE_BINDING;
    VEC_PUSH(c->checked->question.settings, setting);
    return symbol;
}

static void refuse_unknown_setting(Checker *c, const Node *name) {
    Suggestion suggestion = {.typed = name->name.text};
    offer_settings(c, &suggestion);
    Fault *fault = mistake(c, name->span, "this rule has no setting `%s`", name->name.text);
    if (!suggest_help(&suggestion, fault))
        fault_help(fault,
                   "settings belong to games and puzzles; a variable is declared with `let`");
}

static void check_set(Checker *c, Node *node) {
    const Node *name = node->definition.name;
    Setting setting;
    if (!find_setting(c, name->name.text, &setting)) {
        refuse_unknown_setting(c, name);
        return;
    }
    VEC_EACH (const Setting, earlier, c->checked->question.settings) {
        if (strcmp(earlier->symbol->name, name->name.text) != 0)
            continue;
        if (!earlier->asked)
            mistake(c, name->span, "`%s` is already set, on line %u", name->name.text,
                    span_line(earlier->span));
        return;
    }
    Node *value = node->definition.value;
    check_setting_value(c, setting.kind, node);
    refuse_stray_weights(c, node);
    gather_effects(value);
    const Symbol *scope = c->at.scope;
    Symbol *symbol = declare_setting(c, node, setting);
    /* A param of the same name goes on hiding the setting. */
    if (symbol_find(scope, symbol->name))
        c->at.scope = scope;
    if (!type_is_list(symbol->value.type) || type_is_table(value->type))
        require_type(c, value, symbol->value.type);
    VEC_PUSH(c->checked->question.assignments, (Assignment){symbol, value, value->span});
}

void check_set_lines(Checker *c) {
    NODE_EACH (node, c->rule)
        if (node->kind == NODE_SET)
            check_set(c, tree_copy(&c->checked->tree, node));
}
