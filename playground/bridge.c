/* The calls that are easier to make in C than from the page, and the parts of a system that a
 * browser lacks. */
#include <errno.h>
#include <pthread.h>

#include "countout.h"

/* The linker puts this in place of dlopen. There is no other library to load. */
void *__wrap_dlopen(const char *file, int mode) {
    (void)file, (void)mode;
    return NULL;
}

/* No thread can start, so the first does all the work. */
int __wrap_pthread_attr_setstack(pthread_attr_t *attributes, void *stack, size_t size) {
    (void)attributes, (void)stack, (void)size;
    return ENOTSUP;
}

/* FLINT calls this as a thread ends, and nothing else of MPFR. */
void mpfr_free_cache(void) {
}

typedef const char *Writer(void *data, countout_stream stream, const char *bytes, size_t size);
typedef ptrdiff_t Reader(void *data, char *bytes, size_t room);
typedef void Listener(void *data, const char *text);

countout *bridge_new(void) {
    countout *handle = countout_new();
    countout_use_catalogue(handle, "/rules");
    countout_spell_controls(handle, "--", '-');
    return handle;
}

/* A page has one thread, and 2 GB of addresses. */
void bridge_reset(countout *handle) {
    countout_reset(handle);
    countout_set(handle, "jobs", "1");
    countout_set(handle, "max-memory", "1G");
}

/* With no rule, it runs on the one that is loaded. */
countout_status bridge_run(countout *handle, const char *verb, const char *rule, Writer *write,
                           Reader *read, Listener *progress) {
    if (rule)
        countout_unload(handle);
    return countout_run(handle, verb, (const char *const[]){rule, NULL},
                        &(countout_streams){NULL, write, read, progress});
}
