/* The prompt: reading lines, telling what each one is, and completing words. */
#include "cli/repl.h"

#include <ctype.h>
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "cli/desk.h"
#include "cli/glossary.h"
#include "cli/terminal.h"
#include "output/grid.h"
#include "syntax/parse.h"

enum { HISTORY_LINES = 1000 };

typedef struct {
    Desk desk;
    Buffer entry; /* the lines of a statement that has not ended yet */
    bool leaving;
} Prompt;

static void print(Buffer *text) {
    Outlet outlet = outlet_standard();
    deliver(&outlet.stream, text);
}

static void show_source(Prompt *prompt, const char *rest) {
    (void)rest;
    Buffer text = {0};
    for (const char *line = prompt->desk.text; *line; line += *line == '\n') {
        buffer_visible(&text, line, strcspn(line, "\n"));
        buffer_char(&text, '\n');
        line += strcspn(line, "\n");
    }
    VEC_EACH (const char *const, binding, prompt->desk.bindings)
        buffer_printf(&text, "# with %s\n", *binding);
    print(&text);
}

static void load(Prompt *prompt, const char *name) {
    if (*name)
        desk_load(&prompt->desk, name);
    else
        tell("countout: error: `load` needs a file or an installed rule\n");
}

static void reload(Prompt *prompt, const char *rest) {
    (void)rest;
    if (prompt->desk.path)
        desk_load(&prompt->desk, prompt->desk.path);
    else
        tell("countout: error: no file has been loaded\n");
}

static void clear(Prompt *prompt, const char *rest) {
    (void)rest;
    desk_clear(&prompt->desk);
}

static void unset(Prompt *prompt, const char *name) {
    if (!desk_unbind(&prompt->desk, name))
        tell("countout: error: `unset` needs a name that has been given a value here\n");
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
    for (const VerbInfo *verb = verb_table; verb < verb_table + VERB_COUNT; verb++)
        if (strcmp(word, verb->name) == 0)
            buffer_printf(&grid.rows, "%s\t%s\n", verb->name, verb->help);
    Fault fault;
    if (grid.rows.count == 0 && !glossary_explain(word, &grid.rows, &fault))
        report(&fault);
    grid_finish(&grid, &text);
    print(&text);
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_')
        length++;
    return length;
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
            desk_run(&prompt->desk, line);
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

static void take_entry(Prompt *prompt, const char *text) {
    Desk *desk = &prompt->desk;
    const bool assigns = is_binding(text) && strchr(text, '=')[1] != '=';
    if (assigns && !desk_has_variable(desk, text, word_length(text))) {
        desk_bind(desk, text);
    } else if (begins_with(text, "show") || begins_with(text, "expect")) {
        desk_ask(desk, text);
    } else if (parses_as(text, GOAL_EXPRESSIONS)) {
        Buffer question = {0};
        buffer_printf(&question, "show %s", text);
        desk_ask(desk, buffer_string(&question));
        VEC_FREE(question);
    } else {
        desk_add(desk, text);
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

static void take_line(Prompt *prompt, const char *line) {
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
        take_entry(prompt, text);
        entry->count = 0;
    }
}

static Prompt *prompt_of(EditLine *editor) {
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *prompt_text(EditLine *editor) {
    return prompt_of(editor)->entry.count > 0 ? "... " : "> ";
}

static void list_words(Desk *desk, bool rule_names, Words *words) {
    if (rule_names) {
        VEC_EACH (const char *const, path, *catalogue_rules(&desk->catalogue))
            VEC_PUSH(*words, catalogue_name(&desk->catalogue, *path));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        VEC_PUSH(*words, commands[i].name);
    for (Verb verb = 0; verb < VERB_COUNT; verb++)
        VEC_PUSH(*words, verb_table[verb].name);
    glossary_words(words);
    NODE_EACH (node, desk->statements)
        if (node->kind == NODE_PARAM || node->kind == NODE_LET || node->kind == NODE_EACH_HAS)
            VEC_PUSH(*words, node->a->text);
}

/* Adds what all the words that fit have in common, or else lists them. */
static unsigned char complete(EditLine *editor, int key) {
    (void)key;
    const LineInfo *line = el_line(editor);
    const bool loads = strncmp(line->buffer, "load ", 5) == 0 || !strncmp(line->buffer, "list ", 5);
    const char *start = line->cursor;
    while (start > line->buffer && (word_length(start - 1) > 0 || (loads && start[-1] == '-')))
        start--;
    const size_t typed = (size_t)(line->cursor - start);
    Words words = {0};
    Buffer common = {0}, listing = {0};
    list_words(&prompt_of(editor)->desk, loads, &words);
    VEC_EACH (const char *const, word, words) {
        if (strncmp(*word, start, typed) != 0)
            continue;
        if (listing.count == 0)
            buffer_printf(&common, "%s ", *word + typed);
        size_t same = 0;
        while (listing.count > 0 && same < common.count &&
               common.items[same] == (*word)[typed + same])
            same++;
        common.count = listing.count > 0 ? same : common.count;
        buffer_printf(&listing, "%s  ", *word);
    }
    if (common.count > 0)
        el_insertstr(editor, buffer_string(&common));
    else if (listing.count > 0)
        tell("\n%s\n", buffer_string(&listing));
    VEC_FREE(words);
    VEC_FREE(common);
    VEC_FREE(listing);
    return CC_REDISPLAY;
}

static void note_interruption(int number) {
    (void)number;
}

static void converse(Prompt *prompt, EditLine *editor, History *past) {
    HistEvent event;
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_ADDFN, "complete", "complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    while (!prompt->leaving) {
        int length = 0;
        errno = 0;
        const char *line = el_gets(editor, &length);
        if (line) {
            if (line[strspn(line, " \t\n")])
                history(past, &event, H_ENTER, line);
            take_line(prompt, line);
            continue;
        }
        /* Ctrl-C drops what has been typed. At the end of the input it is reported unfinished. */
        prompt->leaving = errno != EINTR;
        tell("%s", isatty(STDIN_FILENO) ? "\n" : "");
        if (prompt->leaving && prompt->entry.count > 0)
            take_entry(prompt, buffer_string(&prompt->entry));
        prompt->entry.count = 0;
    }
}

Status repl_run(const Options *options) {
    Prompt prompt = {0};
    desk_open(&prompt.desk, options);
    setlocale(LC_CTYPE, "C.UTF-8");
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interruption}, NULL);
    if (options->given[FLAG_EVAL])
        desk_add(&prompt.desk, options->given[FLAG_EVAL]);
    VEC_EACH (const char *const, name, options->operands)
        desk_load(&prompt.desk, *name);
    VEC_EACH (const char *const, binding, options->bindings)
        desk_bind(&prompt.desk, *binding);
    if (isatty(STDIN_FILENO))
        tell("countout " VERSION ". Type a rule, `load josephus`, or `help`.\n");

    EditLine *editor = el_init("countout", stdin, stdout, stderr);
    History *past = history_init();
    if (editor && past)
        converse(&prompt, editor, past);
    else
        tell("countout: error: out of memory\n");
    if (past)
        history_end(past);
    if (editor)
        el_end(editor);
    desk_close(&prompt.desk);
    VEC_FREE(prompt.entry);
    return editor && past ? STATUS_DONE : STATUS_LIMIT;
}
