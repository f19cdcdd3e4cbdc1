/* Preloaded into a program, this makes allocation number FAIL_AT fail, and creates the file that
 * FAIL_NOTE names to say that it got that far. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static bool fails(void) {
    static atomic_long made;
    const char *due = getenv("FAIL_AT"), *note = getenv("FAIL_NOTE");
    if (!due || !note || ++made != strtol(due, NULL, 10))
        return false;
    close(open(note, O_WRONLY | O_CREAT, 0600));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return fails() ? NULL : __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return fails() ? NULL : __libc_realloc(ptr, size);
}
