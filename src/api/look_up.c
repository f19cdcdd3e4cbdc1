/* What a front end can look up: verbs, controls, words, installed rules, and the names in a rule.
 */
#include "api/handle.h"

#include <ctype.h>
#include <strings.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/suggest.h"
#include "compiler/syntax/words.h"

const countout_entry *countout_verbs(void) {
    return verb_table;
}

#define CONTROL_ENTRY(id, word, value, verbs, help) {word, value, help},

const countout_entry *countout_controls(void) {
    static const countout_entry controls[] = {CONTROLS(CONTROL_ENTRY){NULL}};
    return controls;
}

#define FOR(verb) (1U << VERB_##verb)
#define ASKING (FOR(RUN) | FOR(REPORT) | FOR(TRACE) | FOR(DRAW) | FOR(GUESS) | FOR(EXPLAIN))
#define ALL_VERBS (~0U)
#define CONTROL_VERBS(id, word, value, verbs, help) verbs,

bool countout_verb_takes(const char *verb, const char *control) {
    static const unsigned verbs[] = {CONTROLS(CONTROL_VERBS)};
    for (Control known = 0; known < CONTROLS_END; known++)
        if (strcmp(control, control_word(known)) == 0)
            return verb ? verbs[known] >> verb_named(verb) & 1 : verbs[known] == ALL_VERBS;
    return false;
}

const char *countout_nearest(const countout_entry *entries, const char *typed) {
    Suggestion suggestion = {.typed = typed};
    for (; entries->name; entries++)
        suggest_offer(&suggestion, entries->name);
    return suggestion.best;
}

const char *countout_printable(countout *handle, const char *bytes, size_t size) {
    SCOPED(Buffer) decoded = {0}, visible = {0};
    decode_bytes(&decoded, bytes, size);
    buffer_visible(&visible, buffer_string(&decoded), decoded.count);
    handle_forget_results(handle);
    const char *text = handle_keep(handle, buffer_string(&visible));
    return text;
}

static void add(countout *handle, const char *name, const char *value, const char *help) {
    VEC_PUSH(handle->entries,
             (countout_entry){handle_keep(handle, name), handle_keep(handle, value), help});
}

static bool is_letter(char byte) {
    return isalnum((uint8_t)byte) || byte == '_';
}

/* Capitals in a form stand for what the user fills in, and are no words. */
static void add_form(countout *handle, const char *form, const char *help, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = form; *at; at++) {
        if (islower((uint8_t)*at) && (at == form || !is_letter(at[-1])) &&
            strncasecmp(at, word, length) == 0 && !is_letter(at[length])) {
            add(handle, form, NULL, help);
            return;
        }
    }
}

static bool add_forms(countout *handle, const char *word, Fault *fault) {
    static const char *const operators[][2] = {
        {"if C then A else B", "is one value or the other"},
        {"A and B, A or B, not A", "logic; 0 is false and all else is true"},
        {"A..B by S", "A, A + S, ... as far as B; S may be negative"},
        {"X in L", "whether the list has the entry"},
        {"A / B rounded up", "a division that does not round down"},
        {"A / B exactly", "a division that gives a fraction"},
        {"chance(A given B)",
         "counts only the plays in which B holds; so do mean and distribution"},
    };
    for (Statement statement = STATEMENT_NONE + 1; statement < STATEMENTS_END; statement++)
        add_form(handle, statement_info(statement)->form, statement_info(statement)->help, word);
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        add_form(handle, operators[i][0], operators[i][1], word);
    for (BuiltinId id = 0; id < BUILTINS_END; id++)
        add_form(handle, builtin_info(id)->form, builtin_info(id)->help, word);
    for (SettingKind kind = 0; kind < SETTINGS_END; kind++)
        add_form(handle, setting_info(kind)->form, setting_info(kind)->help, word);
    if (handle->entries.count > 0)
        return true;
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; language_word(i).name; i++)
        suggest_offer(&suggestion, language_word(i).name);
    fault_set(fault, STATUS_WRONG, NOWHERE, "`%s` is no word of the language", word);
    suggest_help(&suggestion, fault);
    return false;
}

/* Adds all the installed rules, or the source of one rule. */
static bool add_rules(countout *handle, const char *name, Fault *fault) {
    Catalogue catalogue;
    handle->request.context.control_names = (const char *const *)handle->names;
    catalogue_open(&catalogue, handle->request.catalogue, &handle->request.context);
    const char *path = name ? catalogue_find(&catalogue, name, fault) : NULL;
    Source *source = path ? file_read(path, "a rule file", LIMIT_SOURCE_BYTES, fault) : NULL;
    if (source && !file_is_foreign(source, "a rule file", fault))
        add(handle, path, source->text, NULL);
    for (size_t i = 0; !name && i < catalogue_rules(&catalogue)->count; i++)
        add(handle, catalogue_name(&catalogue, catalogue.rules.items[i]), NULL, NULL);
    const bool found = !name || handle->entries.count > 0;
    if (!found)
        console_report(&handle->console, fault);
    source_free(source);
    catalogue_free(&catalogue);
    return found;
}

static void add_parts(countout *handle, countout_topic topic, const char *text) {
    Tree tree = {0};
    FREED Faults faults = {0};
    SCOPED(Buffer) quote = {0};
    const Node *nodes =
        !text ? handle->session.rule.statements
              : parse(&tree, source_new("", text, strlen(text)),
                      topic == COUNTOUT_EXPRESSIONS ? GOAL_EXPRESSIONS : GOAL_FILE, &faults);
    NODE_EACH (node, faults.count == 0 ? nodes : NULL) {
        const bool is_name = topic == COUNTOUT_PARAMS
                                 ? node->kind == NODE_PARAM
                                 : node->kind == NODE_LET || node->kind == NODE_EACH_HAS;
        quote.count = 0;
        if (topic == COUNTOUT_EXPRESSIONS || is_name)
            span_quote((is_name ? node->definition.value : node)->span, &quote);
        if (topic == COUNTOUT_EXPRESSIONS)
            add(handle, buffer_string(&quote), NULL, NULL);
        else if (is_name)
            add(handle, node->definition.name->name.text, buffer_string(&quote), NULL);
    }
    tree_free(&tree);
}

static void add_traits(countout *handle) {
    const Rule *rule = &handle->session.rule;
    if (handle->is_loaded && rule->seats)
        add(handle, "seats", NULL, NULL);
    if (handle->is_loaded && rule->kind >= KIND_PUZZLE)
        add(handle, "chooses", NULL, NULL);
    if (handle->is_loaded && rule->kind == KIND_GAME)
        add(handle, "game", NULL, NULL);
}

const countout_entry *countout_look_up(countout *handle, countout_topic topic, const char *about) {
    Fault fault;
    handle_forget_results(handle);
    switch (topic) {
    case COUNTOUT_RULES:
    case COUNTOUT_SOURCE:
        if (!add_rules(handle, topic == COUNTOUT_SOURCE ? about : NULL, &fault))
            return NULL;
        break;
    case COUNTOUT_WORDS:
        for (size_t i = 0; language_word(i).name; i++)
            add(handle, language_word(i).name, language_word(i).kind, NULL);
        break;
    case COUNTOUT_FORMS:
        if (add_forms(handle, about, &fault))
            break;
        console_report(&handle->console, &fault);
        return NULL;
    case COUNTOUT_PARAMS:
    case COUNTOUT_VARIABLES:
    case COUNTOUT_EXPRESSIONS:
        add_parts(handle, topic, about);
        break;
    case COUNTOUT_TRAITS:
        add_traits(handle);
    }
    add(handle, NULL, NULL, NULL);
    return handle->entries.items;
}
