/* The prompt's commands, and telling what each line is. */
#include "cli/prompt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/terminal.h"

static void show_source(Prompt *prompt, const char *rest) {
    (void)rest;
    for (const char *line = repl_text(&prompt->repl); *line; line += *line == '\n') {
        outlet_printf(&standard_output, "%s\n",
                      countout_printable(reference(), line, strcspn(line, "\n")));
        line += strcspn(line, "\n");
    }
    for (size_t i = 0; i < prompt->repl.bindings.count; i++)
        outlet_printf(&standard_output, "# with %s\n", prompt->repl.bindings.items[i]);
}

static void load(Prompt *prompt, const char *name) {
    if (*name)
        repl_load(&prompt->repl, name);
    else
        complain(NULL, "`load` needs a file or an installed rule");
}

static void reload(Prompt *prompt, const char *rest) {
    (void)rest;
    if (prompt->repl.path)
        repl_load(&prompt->repl, prompt->repl.path);
    else
        complain(NULL, "no file has been loaded");
}

static void clear(Prompt *prompt, const char *rest) {
    (void)rest;
    repl_clear(&prompt->repl);
}

static void unset(Prompt *prompt, const char *name) {
    if (!repl_unbind(&prompt->repl, name))
        complain(NULL, "`unset` needs a name that has been given a value here");
}

static void quit(Prompt *prompt, const char *rest) {
    (void)rest;
    prompt->leaving = true;
}

static void help(Prompt *prompt, const char *word);

static const struct {
    const char *name, *usage, *help;
    void (*obey)(Prompt *prompt, const char *rest);
} commands[] = {
    {"load", "load RULE", "take up a file or an installed rule", load},
    {"reload", "reload", "read the file again, and forget what was typed after it", reload},
    {"source", "source", "print the rule as it stands", show_source},
    {"clear", "clear", "start an empty rule", clear},
    {"unset", "unset NAME", "go back to the default", unset},
    {"help", "help WORD", "explain a word of the language", help},
    {"quit", "quit", "leave, as does Ctrl-D", quit},
};

static void help(Prompt *prompt, const char *word) {
    (void)prompt;
    enum { EXAMPLES = 4 };
    countout_entry rows[EXAMPLES + COUNT_OF(commands) + 2] = {
        {"circle of 41", NULL, "add any statement to the rule"},
        {"n = 1..9", NULL, "give a param or a setting a value, or a sweep"},
        {"show survivors", NULL, "ask a question, with `show` or `expect`"},
        {"trace n=7", NULL, "run a verb on the rule, with any bindings and flags"}};
    size_t count = *word ? 0 : EXAMPLES;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!*word || strcmp(word, commands[i].name) == 0)
            rows[count++] = (countout_entry){.name = commands[i].usage, .help = commands[i].help};
    if (entry_named(countout_verbs(), word))
        rows[count++] = *entry_named(countout_verbs(), word);
    rows[count].name = NULL;
    const countout_entry *found =
        count ? rows : countout_look_up(reference(), COUNTOUT_FORMS, word);
    if (found)
        write_entries(&standard_output, "", found);
    else
        complain_of(reference());
}

static bool begins_with(const char *line, const char *word) {
    return word_length(line) == strlen(word) && strncasecmp(line, word, strlen(word)) == 0;
}

static bool obey_command(Prompt *prompt, const char *line) {
    const char *rest = line + word_length(line);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (begins_with(line, commands[i].name)) {
            commands[i].obey(prompt, rest + strspn(rest, " \t"));
            return true;
        }
    }
    for (const countout_entry *verb = countout_verbs(); verb->name; verb++) {
        if (strcmp(verb->name, "repl") != 0 && begins_with(line, verb->name)) {
            repl_run_verb(&prompt->repl, line);
            return true;
        }
    }
    return false;
}

void prompt_take_entry(Prompt *prompt, const char *text) {
    ReplState *repl = &prompt->repl;
    char *name = text_format("%.*s", (int)word_length(text), text),
         *question = text_format("show %s", text);
    if (is_binding(text) && strchr(text, '=')[1] != '=' &&
        !entry_named(countout_look_up(reference(), COUNTOUT_VARIABLES, repl_text(repl)), name))
        repl_bind(repl, text);
    else if (begins_with(text, "show") || begins_with(text, "expect"))
        repl_ask(repl, text);
    else if (countout_look_up(reference(), COUNTOUT_EXPRESSIONS, text)->name)
        repl_ask(repl, question);
    else
        repl_add(repl, text);
    free(name);
    free(question);
}

/* Whether a bracket or a brace is still open, outside comments and quotes. */
static bool is_unfinished(const char *text) {
    int open = 0;
    for (; *text; text += *text != '\0') {
        if (*text == '#')
            text += strcspn(text, "\n");
        else if (*text == '"')
            text += 1 + strcspn(text + 1, "\"\n");
        else
            open += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return open > 0;
}

void prompt_take_line(Prompt *prompt, const char *line) {
    const bool goes_on = prompt->entry;
    char *text = goes_on ? text_format("%s\n%s", prompt->entry, line)
                         : text_format("%s", line + strspn(line, " \t"));
    for (size_t length = strlen(text); length > 0 && isspace((uint8_t)text[length - 1]); length--)
        text[length - 1] = '\0';
    text_replace(&prompt->entry, text);
    const bool is_done = !*text || (!goes_on && !is_binding(text) && obey_command(prompt, text));
    if (!is_done && is_unfinished(text))
        return;
    if (!is_done)
        prompt_take_entry(prompt, text);
    text_replace(&prompt->entry, NULL);
}

static void add_names(Texts *words, const countout_entry *entries) {
    for (; entries->name; entries++)
        texts_add(words, entries->name);
}

void prompt_words(const ReplState *repl, bool rule_names, Texts *words) {
    if (rule_names) {
        add_names(words, countout_look_up(reference(), COUNTOUT_RULES, NULL));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        texts_add(words, commands[i].name);
    add_names(words, countout_verbs());
    add_names(words, countout_look_up(reference(), COUNTOUT_WORDS, NULL));
    add_names(words, countout_look_up(reference(), COUNTOUT_PARAMS, repl_text(repl)));
    add_names(words, countout_look_up(reference(), COUNTOUT_VARIABLES, repl_text(repl)));
}
