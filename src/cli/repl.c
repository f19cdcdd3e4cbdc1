/* The line editor of the prompt: history, completion and Ctrl-C. */
#include "cli/repl.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/guard.h"
#include "cli/keyboard.h"
#include "cli/prompt.h"
#include "cli/terminal.h"

enum { HISTORY_LINES = 1000 };

static Prompt *prompt_of(EditLine *editor) {
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *prompt_text(EditLine *editor) {
    return prompt_of(editor)->entry ? "... " : "> ";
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
    Texts words = {0};
    char *common = NULL, *listing = text_format("\n");
    prompt_words(&prompt_of(editor)->repl, loads, &words);
    for (char **word = words.items; word && *word; word++) {
        if (strncmp(*word, start, typed) != 0)
            continue;
        size_t same = 0;
        while (common && common[same] && common[same] == (*word)[typed + same])
            same++;
        text_replace(&common, common ? text_format("%.*s", (int)same, common)
                                     : text_format("%s ", *word + typed));
        text_replace(&listing, text_format("%s%s  ", listing, *word));
    }
    if (common && *common)
        el_insertstr(editor, common);
    else if (common)
        outlet_printf(&standard_error, "%s\n", listing);
    texts_free(&words);
    free(common);
    free(listing);
    return CC_REDISPLAY;
}

static void note_interruption(int number) {
    (void)number;
}

/* Where the history is kept, with its folders made; or NULL if lines are not being typed. */
static char *history_path(void) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    char *path = !isatty(STDIN_FILENO)    ? NULL
                 : state && *state == '/' ? text_format("%s/countout/history", state)
                 : home && *home          ? text_format("%s/.local/state/countout/history", home)
                                          : NULL;
    for (char *slash = path; slash && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

/* Saved line by line, so that a closed window loses nothing. Reading the file first keeps what
 * another prompt has added meanwhile. */
static void remember(History *past, const char *path, const char *line) {
    HistEvent event;
    if (path && access(path, W_OK) == 0) {
        history(past, &event, H_CLEAR);
        history(past, &event, H_LOAD, path);
    }
    char *entry = text_format("%.*s", (int)strcspn(line, "\n"), line);
    history(past, &event, H_ENTER, entry);
    free(entry);
    if (path)
        history(past, &event, H_SAVE, path);
}

static void converse(Prompt *prompt, EditLine *editor, History *past) {
    HistEvent event;
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    char *path = history_path();
    if (path)
        history(past, &event, H_LOAD, path);
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_ADDFN, "complete", "complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_source(editor, NULL);
    while (!prompt->leaving) {
        const char *line = keyboard_read_line(editor);
        if (line) {
            if (line[strspn(line, " \t\n")])
                remember(past, path, line);
            prompt_take_line(prompt, line);
            continue;
        }
        /* Ctrl-C drops what has been typed. At the end of the input it is reported unfinished. */
        prompt->leaving = errno != EINTR;
        outlet_printf(&standard_error, "%s", isatty(STDIN_FILENO) ? "\n" : "");
        if (prompt->leaving && prompt->entry)
            prompt_take_entry(prompt, prompt->entry);
        text_replace(&prompt->entry, NULL);
    }
    free(path);
}

countout_status repl_run(const Options *options) {
    Prompt prompt = {.repl.options = options};
    setlocale(LC_CTYPE, "C.UTF-8");
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interruption}, NULL);
    if (*options_at(options, "eval"))
        repl_add(&prompt.repl, *options_at(options, "eval"));
    for (size_t i = 0; i < options->operands.count; i++)
        repl_load(&prompt.repl, options->operands.items[i]);
    for (size_t i = 0; i < options->bindings.count; i++)
        repl_bind(&prompt.repl, options->bindings.items[i]);
    if (isatty(STDIN_FILENO))
        outlet_printf(&standard_error, "countout %s. Type a rule, `load josephus`, or `help`.\n",
                      countout_version());

    EditLine *editor = el_init("countout", stdin, stdout, stderr);
    History *past = history_init();
    if (!editor || !past)
        guard_run_out_of_memory();
    converse(&prompt, editor, past);
    history_end(past);
    el_end(editor);
    repl_clear(&prompt.repl);
    free(prompt.entry);
    return COUNTOUT_DONE;
}
