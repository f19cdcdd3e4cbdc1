/* Reading keys for libedit. There is one keyboard, and so the state here is the process's. */
#include "cli/keyboard.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#include "cli/terminal.h"

enum { LONGEST_CHARACTER = 4 };

static volatile sig_atomic_t pending_signal;
/* Bytes that have been read and are not yet a key. */
static char waiting[LONGEST_CHARACTER];
static size_t waiting_count;

static void note_signal(int number) {
    pending_signal = number;
}

static void watch(int number, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

/* Returns false if the signal was none of ours, and so is Ctrl-C. */
static bool attend_to_signal(EditLine *editor) {
    const int number = pending_signal;
    if (number == SIGTSTP) {
        el_set(editor, EL_PREP_TERM, 0);
        watch(SIGTSTP, SIG_DFL);
        raise(SIGTSTP);
        watch(SIGTSTP, note_signal);
    }
    pending_signal = 0;
    if (number == SIGWINCH) {
        el_resize(editor);
    } else if (number != 0) {
        el_set(editor, EL_PREP_TERM, 1);
        el_set(editor, EL_REFRESH);
    }
    return number != 0;
}

/* The bytes of the first character that waits: 0 if it is no UTF-8, or -2 if more must follow. */
static int waiting_length(wchar_t *key) {
    const size_t length =
        waiting_count == 0 ? (size_t)-2 : mbrtowc(key, waiting, waiting_count, &(mbstate_t){0});
    return length == (size_t)-1 ? 0 : length == 0 ? 1 : (int)length;
}

static int read_key(EditLine *editor, wchar_t *key) {
    while (waiting_length(key) < 0 && waiting_count < LONGEST_CHARACTER) {
        const ssize_t got = read(STDIN_FILENO, &waiting[waiting_count], 1);
        if (got > 0)
            waiting_count++;
        else if (got == 0 && waiting_count > 0)
            break;
        else if (got == 0 || errno != EINTR || !attend_to_signal(editor))
            return (int)got;
    }
    const int length = waiting_length(key);
    const size_t used = length > 0 ? (size_t)length : 1;
    const char *decoded = length > 0 ? NULL : countout_printable(reference(), waiting, 1);
    if (decoded && mbtowc(key, decoded, strlen(decoded)) < 0)
        *key = L'?';
    memmove(waiting, waiting + used, waiting_count -= used);
    return 1;
}

const char *keyboard_read_line(EditLine *editor) {
    static const int watched[] = {SIGTSTP, SIGCONT, SIGWINCH};
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        watch(watched[i], note_signal);
    el_wset(editor, EL_GETCFN, read_key);
    int length = 0;
    errno = 0;
    const char *line = el_gets(editor, &length);
    const int reason = errno;
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        watch(watched[i], SIG_DFL);
    errno = reason;
    return line;
}
