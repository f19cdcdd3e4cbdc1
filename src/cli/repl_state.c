/* Keeping the prompt's rule, and working on it in child processes. */
#include "cli/repl_state.h"

#include <errno.h>
#include <histedit.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/guard.h"
#include "cli/perform.h"
#include "cli/terminal.h"

/* Returns whether the work went well. */
static bool perform_apart(const Options *options, const char *lines) {
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        _exit(guard_finish(perform(options, lines)));
    }
    int ending = 0;
    while (child > 0 && waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    if (child < 0)
        return complain(NULL, "cannot start the work: %s", strerror(errno));
    if (WIFSIGNALED(ending) && WTERMSIG(ending) != SIGINT)
        return complain(NULL, "the work was ended: %s", strsignal(WTERMSIG(ending)));
    return WIFEXITED(ending) && WEXITSTATUS(ending) == COUNTOUT_DONE;
}

/* Answers lines about a state's rule, or with NULL only checks it. */
static bool answer(const ReplState *state, const char *lines) {
    Options options = *state->options;
    *options_at(&options, "eval") = repl_text(state);
    options.text_path = state->path;
    options.bindings = state->bindings;
    return perform_apart(&options, lines);
}

void repl_ask(ReplState *repl, const char *text) {
    answer(repl, text);
}

/* It takes over the text. */
static bool adopt(ReplState *repl, char *path, char *text) {
    const bool ok =
        answer(&(ReplState){.options = repl->options, .path = path, .text = text}, NULL);
    text_replace(ok ? &repl->text : &text, ok ? text : NULL);
    return ok;
}

void repl_load(ReplState *repl, const char *name) {
    const countout_entry *source = countout_look_up(reference(), COUNTOUT_SOURCE, name);
    if (!source) {
        complain_of(reference());
        return;
    }
    char *path = text_format("%s", source->name);
    if (!adopt(repl, path, text_format("%s", source->value))) {
        free(path);
        return;
    }
    if (!repl->path || strcmp(repl->path, path) != 0)
        texts_free(&repl->bindings);
    text_replace(&repl->path, path);
}

void repl_add(ReplState *repl, const char *text) {
    const char *old = repl_text(repl);
    adopt(repl, repl->path,
          text_format("%s%s%s\n", old, *old && old[strlen(old) - 1] != '\n' ? "\n" : "", text));
}

void repl_clear(ReplState *repl) {
    text_replace(&repl->path, NULL);
    text_replace(&repl->text, NULL);
    texts_free(&repl->bindings);
}

static bool is_of_name(const char *binding, const char *name) {
    const size_t length = strcspn(name, " =");
    return strcspn(binding, " =") == length && strncmp(binding, name, length) == 0;
}

/* The index of the name's binding, or their count if it has none. */
static size_t find_binding(const Texts *bindings, const char *name) {
    size_t at = 0;
    while (at < bindings->count && !is_of_name(bindings->items[at], name))
        at++;
    return at;
}

bool repl_unbind(ReplState *repl, const char *name) {
    const size_t at = find_binding(&repl->bindings, name);
    if (at == repl->bindings.count)
        return false;
    texts_remove(&repl->bindings, at);
    return true;
}

void repl_bind(ReplState *repl, const char *binding) {
    const size_t at = find_binding(&repl->bindings, binding), name = strcspn(binding, "=");
    if (at == repl->bindings.count)
        texts_add(&repl->bindings, "");
    char **slot = &repl->bindings.items[at], *earlier = *slot;
    /* No shell has taken the quotes off, so what has them is an expression, as a space makes it. */
    *slot = text_format("%.*s%s%s", (int)name, binding, strchr(binding, '"') ? " " : "",
                        binding + name);
    if (answer(repl, NULL))
        free(earlier);
    else
        text_replace(slot, earlier);
    if (!**slot)
        texts_remove(&repl->bindings, at);
}

static void run_words(const ReplState *repl, const Texts *words) {
    Texts arguments = {0};
    texts_add(&arguments, "countout");
    texts_add(&arguments, words->items[0]);
    for (size_t i = 0; i < repl->bindings.count && strcmp(words->items[0], "test") != 0; i++)
        if (find_binding(words, repl->bindings.items[i]) == words->count)
            texts_add(&arguments, repl->bindings.items[i]);
    for (size_t i = 1; i < words->count; i++)
        texts_add(&arguments, words->items[i]);
    Options options;
    if (options_parse(&options, repl->options, (int)arguments.count, arguments.items)) {
        if (strcmp(options.verb, "list") != 0 && !*options_at(&options, "eval")) {
            *options_at(&options, "eval") = repl_text(repl);
            options.text_path = repl->path;
        }
        perform_apart(&options, NULL);
    }
    options_free(&options);
    texts_free(&arguments);
}

void repl_run_verb(ReplState *repl, const char *line) {
    Tokenizer *tokenizer = tok_init(NULL);
    const char **words = NULL;
    int count = 0;
    if (!tokenizer)
        guard_run_out_of_memory();
    if (tok_str(tokenizer, line, &count, &words) == 0)
        run_words(repl, &(Texts){(char **)words, (size_t)count});
    else
        complain(NULL, "a quote in this line is not closed");
    tok_end(tokenizer);
}
