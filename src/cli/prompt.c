/* The prompt's commands, and telling what each line is. */
#include "cli/prompt.h"

#include <ctype.h>
#include <strings.h>

#include "cli/terminal.h"
#include "show/rows/grid.h"
#include "compiler/syntax/parse.h"

static void print(Buffer *text) {
    console_deliver(terminal(), text);
}

static void show_source(Prompt *prompt, const char *rest) {
    (void)rest;
    Buffer text = {0};
    for (const char *line = prompt->repl.text; *line; line += *line == '\n') {
        buffer_visible(&text, line, strcspn(line, "\n"));
        buffer_char(&text, '\n');
        line += strcspn(line, "\n");
    }
    VEC_EACH (const char *const, binding, prompt->repl.bindings)
        buffer_printf(&text, "# with %s\n", *binding);
    print(&text);
}

static void load(Prompt *prompt, const char *name) {
    if (*name)
        repl_load(&prompt->repl, name);
    else
        console_tell(terminal(), "countout: error: `load` needs a file or an installed rule\n");
}

static void reload(Prompt *prompt, const char *rest) {
    (void)rest;
    if (prompt->repl.path)
        repl_load(&prompt->repl, prompt->repl.path);
    else
        console_tell(terminal(), "countout: error: no file has been loaded\n");
}

static void clear(Prompt *prompt, const char *rest) {
    (void)rest;
    repl_clear(&prompt->repl);
}

static void unset(Prompt *prompt, const char *name) {
    if (!repl_unbind(&prompt->repl, name))
        console_tell(terminal(),
                     "countout: error: `unset` needs a name that has been given a value here\n");
}

static void quit(Prompt *prompt, const char *rest) {
    (void)rest;
    prompt->leaving = true;
}

static void help(Prompt *prompt, const char *word);

static const struct {
    const char *name, *usage;
    void (*obey)(Prompt *prompt, const char *rest);
} commands[] = {
    {"load", "load RULE\ttake up a file or an installed rule", load},
    {"reload", "reload\tread the file again, and forget what was typed after it", reload},
    {"source", "source\tprint the rule as it stands", show_source},
    {"clear", "clear\tstart an empty rule", clear},
    {"unset", "unset NAME\tgo back to the default", unset},
    {"help", "help WORD\texplain a word of the language", help},
    {"quit", "quit\tleave, as does Ctrl-D", quit},
};

static void help(Prompt *prompt, const char *word) {
    (void)prompt;
    Grid grid = {0};
    Buffer text = {0};
    if (!*word)
        buffer_text(&grid.rows, "circle of 41\tadd any statement to the rule\n"
                                "n = 1..9\tgive a param or a setting a value, or a sweep\n"
                                "show survivors\task a question, with `show` or `expect`\n"
                                "trace n=7\trun a verb on the rule, with any bindings and flags\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!*word || strcmp(word, commands[i].name) == 0)
            buffer_printf(&grid.rows, "%s\n", commands[i].usage);
    const Verb verb = verb_named(word);
    if (verb != VERB_COUNT)
        buffer_printf(&grid.rows, "%s\t%s\n", word, verb_table[verb].help);
    Fault fault;
    if (grid.rows.count == 0 && !glossary_explain(word, &grid.rows, &fault))
        console_report(terminal(), &fault);
    grid_finish(&grid, &text);
    print(&text);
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
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        if (verb != VERB_REPL && begins_with(line, verb_table[verb].name)) {
            repl_run_verb(&prompt->repl, line);
            return true;
        }
    }
    return false;
}

static bool parses_as(const char *text, Goal goal) {
    Tree tree = {0};
    Faults faults = {0};
    parse(&tree, source_new("", text, strlen(text)), goal, &faults);
    const bool parses = faults.count == 0;
    VEC_FREE(faults);
    tree_free(&tree);
    return parses;
}

void prompt_take_entry(Prompt *prompt, const char *text) {
    ReplState *repl = &prompt->repl;
    const bool assigns = is_binding(text) && strchr(text, '=')[1] != '=';
    if (assigns && !repl_has_variable(repl, text, word_length(text))) {
        repl_bind(repl, text);
    } else if (begins_with(text, "show") || begins_with(text, "expect")) {
        repl_ask(repl, text);
    } else if (parses_as(text, GOAL_EXPRESSIONS)) {
        Buffer question = {0};
        buffer_printf(&question, "show %s", text);
        repl_ask(repl, buffer_string(&question));
        VEC_FREE(question);
    } else {
        repl_add(repl, text);
    }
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
    Buffer *entry = &prompt->entry;
    const bool goes_on = entry->count > 0;
    buffer_text(entry, goes_on ? "\n" : "");
    buffer_text(entry, goes_on ? line : line + strspn(line, " \t"));
    while (entry->count > 0 && isspace((uint8_t)VEC_LAST(*entry)))
        entry->count--;
    const char *text = buffer_string(entry);
    if (!*text || (!goes_on && !is_binding(text) && obey_command(prompt, text))) {
        entry->count = 0;
    } else if (!is_unfinished(text)) {
        prompt_take_entry(prompt, text);
        entry->count = 0;
    }
}

void prompt_words(ReplState *repl, bool rule_names, Words *words) {
    if (rule_names) {
        VEC_EACH (const char *const, path, *catalogue_rules(&repl->catalogue))
            VEC_PUSH(*words, catalogue_name(&repl->catalogue, *path));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        VEC_PUSH(*words, commands[i].name);
    for (Verb verb = 0; verb < VERB_COUNT; verb++)
        VEC_PUSH(*words, verb_table[verb].name);
    glossary_words(words);
    NODE_EACH (node, repl->statements)
        if (node->kind == NODE_PARAM || node->kind == NODE_LET || node->kind == NODE_EACH_HAS)
            VEC_PUSH(*words, node->definition.name->name.text);
}
