/* Making a handle, and giving it a rule, bindings and controls. */
#include "api/handle.h"

#include "base/suggest.h"

static char *copy_of(const char *text) {
    return text ? mem_duplicate(text, strlen(text) + 1) : NULL;
}

/* The new text may be the old. */
static void replace(const char **kept, const char *text) {
    const char *copy = copy_of(text);
    mem_free((void *)*kept);
    *kept = copy;
}

const char *countout_version(void) {
    return VERSION;
}

countout *countout_new(void) {
    countout *handle = mem_alloc(1, sizeof *handle);
    handle->allowance = machine_allowance();
    handle->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    handle->halt.parent = &handle->cancelled;
    handle_open_console(handle, NULL);
    countout_spell_controls(handle, "", '-');
    return handle;
}

void countout_unload(countout *handle) {
    handle_drop_game(handle);
    handle_drop_question(handle);
    session_close(&handle->session);
    handle->session = (Session){0};
    handle->is_loaded = false;
    mem_free(handle->rule_name);
    mem_free(handle->rule_text);
    handle->rule_name = handle->rule_text = NULL;
}

void countout_free(countout *handle) {
    if (!handle)
        return;
    countout_reset(handle);
    countout_unload(handle);
    for (Control control = 0; control < CONTROLS_END; control++)
        mem_free(handle->names[control]);
    mem_free((void *)handle->request.catalogue);
    VEC_FREE(handle->request.bindings);
    VEC_FREE(handle->message);
    VEC_FREE(handle->diagnostics);
    VEC_FREE(handle->entries);
    arena_free(&handle->texts);
    countout_name_text(handle, NULL);
    freelocale(handle->c_locale);
    mem_free(handle);
}

const char *countout_message(countout *handle) {
    return buffer_string(&handle->message);
}

void handle_forget_results(countout *handle) {
    handle->message.count = handle->diagnostics.count = handle->entries.count = 0;
    arena_free(&handle->texts);
}

const char *handle_keep(countout *handle, const char *text) {
    return text ? arena_text(&handle->texts, text, strlen(text)) : NULL;
}

const countout_diagnostic *countout_diagnostic_at(const countout *handle, size_t index) {
    return index < handle->diagnostics.count ? &handle->diagnostics.items[index] : NULL;
}

void countout_name_text(countout *handle, const char *name) {
    replace(&handle->request.text_path, name);
}

void countout_cancel(countout *handle) {
    handle->cancelled.raised = true;
}

void countout_use_catalogue(countout *handle, const char *folder) {
    handle_drop_question(handle);
    replace(&handle->request.catalogue, folder);
}

void countout_spell_controls(countout *handle, const char *prefix, char joint) {
    handle_drop_question(handle);
    for (Control control = 0; control < CONTROLS_END; control++) {
        Buffer name = {0};
        buffer_text(&name, prefix);
        for (const char *at = control_word(control); *at; at++)
            buffer_char(&name, (char)(*at == '-' ? joint : *at));
        buffer_string(&name);
        mem_free(handle->names[control]);
        handle->names[control] = name.items;
    }
}

countout_status countout_set(countout *handle, const char *control, const char *value) {
    handle_drop_question(handle);
    handle_forget_results(handle);
    for (Control known = 0; known < CONTROLS_END; known++) {
        if (strcmp(control, control_word(known)) == 0 ||
            strcmp(control, handle->names[known]) == 0) {
            if (known != CONTROL_FORMAT && known != CONTROL_MOVE && known != CONTROL_AS &&
                known != CONTROL_HAND)
                handle_drop_game(handle);
            replace(&handle->request.given[known], value);
            return COUNTOUT_DONE;
        }
    }
    Suggestion suggestion = {.typed = control};
    for (Control known = 0; known < CONTROLS_END; known++)
        suggest_offer(&suggestion, handle->names[known]);
    Fault fault;
    fault_set(&fault, STATUS_WRONG, NOWHERE, "there is no control `%s`", control);
    suggest_help(&suggestion, &fault);
    return (countout_status)console_report(&handle->console, &fault);
}

void countout_use_solver(countout *handle, countout_solver solver, void *data) {
    handle_drop_question(handle);
    handle->request.context.smt_solver = (SmtSolver){solver, data};
}

void countout_bind(countout *handle, const char *binding) {
    handle_drop_game(handle);
    handle_drop_question(handle);
    VEC_PUSH(handle->request.bindings, copy_of(binding));
}

void countout_reset(countout *handle) {
    handle_drop_game(handle);
    handle_drop_question(handle);
    for (Control control = 0; control < CONTROLS_END; control++)
        replace(&handle->request.given[control], NULL);
    VEC_EACH (const char *const, binding, handle->request.bindings)
        mem_free((void *)*binding);
    handle->request.bindings.count = 0;
    handle->cancelled.raised = false;
}

static countout_status load(countout *handle, const char *name, const char *text) {
    char *const own_name = copy_of(name), *const own_text = copy_of(text);
    countout_unload(handle);
    handle->rule_name = own_name;
    handle->rule_text = own_text;
    Status status = handle_begin_work(handle);
    handle_enter(handle);
    Session *session = &handle->session;
    session_open(session, &handle->request, &handle->console);
    if (status == STATUS_DONE)
        status = own_text ? session_load_text(session, own_text, own_name)
                          : session_load(session, own_name);
    handle->is_loaded = status == STATUS_DONE;
    return handle_leave(handle, status);
}

countout_status countout_load(countout *handle, const char *name) {
    return load(handle, name, NULL);
}

countout_status countout_compile(countout *handle, const char *text, const char *name) {
    return load(handle, name ? name : "<rule>", text);
}
