/* What the playground needs beyond countout.h, and the parts of a system that a browser lacks. */
#include <errno.h>
#include <pthread.h>

#include "api/handle.h"
#include "api/verbs/glossary.h"
#include "show/rows/escape.h"

/* The linker puts this in place of dlopen. There is no other library to load, so Z3 is never found.
 */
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

countout_status bridge_run(countout *handle, const char *verb, const char *rule, Writer *write,
                           Reader *read, Listener *progress) {
    handle_unload(handle);
    return countout_run(handle, verb, (const char *const[]){rule, NULL},
                        &(countout_streams){NULL, write, read, progress});
}

/* The loaded rule's params and kind, as JSON. */
const char *bridge_describe(countout *handle) {
    Session *session = &handle->session;
    Buffer *out = &handle->message, value = {0};
    Faults faults = {0};
    Checked *checked = rule_check(&session->rule, &(Question){0}, &session->context, &faults);
    out->count = 0;
    buffer_printf(out, "{\"isGame\":%s,\"chooses\":%s,\"seats\":%s,\"params\":[",
                  checked->rule.kind == KIND_GAME ? "true" : "false",
                  checked->rule.kind >= KIND_PUZZLE ? "true" : "false",
                  checked->rule.body.seating ? "true" : "false");
    NODE_EACH (node, session->rule.statements) {
        if (node->kind != NODE_PARAM)
            continue;
        value.count = 0;
        span_quote(node->definition.value->span, &value);
        buffer_text(out, VEC_LAST(*out) == '[' ? "[" : ",[");
        escape_json(out, node->definition.name->name.text);
        buffer_char(out, ',');
        escape_json(out, buffer_string(&value));
        buffer_char(out, ']');
    }
    buffer_text(out, "]}");
    checked_free(checked);
    VEC_FREE(faults);
    VEC_FREE(value);
    return buffer_string(out);
}

/* A line for each form in which a word occurs: the form, a tab, and what it means. */
const char *bridge_explain(countout *handle, const char *word) {
    Fault ignored;
    handle->message.count = 0;
    glossary_explain(word, &handle->message, &ignored);
    return countout_message(handle);
}
