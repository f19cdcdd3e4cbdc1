/* What a line typed at the prompt means: a command, a binding, a question or a statement. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include "cli/repl_state.h"

typedef struct {
    ReplState repl;
    char *entry; /* the lines of a statement that has not ended yet, or NULL */
    bool leaving;
} Prompt;

/* Acts on a line, unless it leaves a bracket open and so waits for more. */
void prompt_take_line(Prompt *prompt, const char *line);
/* Acts on a whole entry that is no command. */
void prompt_take_entry(Prompt *prompt, const char *text);
/* Adds the words that can be completed: the installed rules' names, or else all the others. */
void prompt_words(const ReplState *repl, bool rule_names, Texts *words);

#endif
