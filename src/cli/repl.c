/* The line editor of the prompt: history, completion and Ctrl-C. */
#include "cli/repl.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/prompt.h"
#include "cli/terminal.h"

enum { HISTORY_LINES = 1000 };

static Prompt *prompt_of(EditLine *editor) {
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *prompt_text(EditLine *editor) {
    return prompt_of(editor)->entry.count > 0 ? "... " : "> ";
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
    prompt_words(&prompt_of(editor)->desk, loads, &words);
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
            prompt_take_line(prompt, line);
            continue;
        }
        /* Ctrl-C drops what has been typed. At the end of the input it is reported unfinished. */
        prompt->leaving = errno != EINTR;
        tell("%s", isatty(STDIN_FILENO) ? "\n" : "");
        if (prompt->leaving && prompt->entry.count > 0)
            prompt_take_entry(prompt, buffer_string(&prompt->entry));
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
