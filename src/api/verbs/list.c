/* The verb `list`. A rule's story is the comment at its top, and its summary the first line. */
#include "api/verbs/session.h"

#include "base/file.h"
#include "compiler/syntax/words.h"
#include "show/rows/grid.h"

/* Adds a line of the story without its `#`, and returns the next; or NULL if there is no more. */
static const char *add_story_line(const char *line, Buffer *out) {
    if (line[0] == '#' && line[1] == '!')
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    if (line[0] != '#')
        return NULL;
    line += 1 + (line[1] == ' ');
    const size_t length = strcspn(line, "\n");
    buffer_visible(out, line, length);
    buffer_char(out, '\n');
    return line + length + (line[length] == '\n');
}

static Status list_all(Session *session) {
    Catalogue *catalogue = &session->catalogue;
    Fault fault;
    Grid grid = {0};
    Buffer text = {0}, folder = {0}, latest = {0};
    Status status = STATUS_DONE;
    VEC_EACH (const char *const, path, *catalogue_rules(catalogue)) {
        folder.count = 0;
        path_folder(*path + strlen(catalogue->folder), &folder);
        if (strcmp(buffer_string(&folder), buffer_string(&latest)) != 0 && latest.count > 0)
            buffer_printf(&grid.rows, "\n%s\n", folder.items);
        latest.count = 0;
        buffer_text(&latest, folder.items);
        Source *source = file_read(*path, "a rule file", LIMIT_SOURCE_BYTES, &fault);
        buffer_printf(&grid.rows, "  %s\t", catalogue_name(catalogue, *path));
        if (!source || !add_story_line(source->text, &grid.rows))
            buffer_char(&grid.rows, '\n');
        status = source ? status : console_report(session->console, &fault);
        source_free(source);
    }
    grid_finish(&grid, &text);
    VEC_FREE(folder);
    VEC_FREE(latest);
    if (text.count == 0) {
        fault_set(&fault, STATUS_ERROR, NOWHERE, "the installed rules cannot be found");
        fault_help(&fault, "they belong in ../share/countout/rules, seen from the program");
        status = console_report(session->console, &fault);
    }
    return worse(status, console_deliver(session->console, &text));
}

static void add_params(const Rule *rule, Buffer *out) {
    SCOPED(Buffer) quote = {0};
    NODE_EACH (node, rule->statements) {
        if (node->kind != NODE_PARAM)
            continue;
        buffer_printf(&quote, "%s%s = ", quote.count ? ", " : "", node->definition.name->name.text);
        span_quote(node->definition.value->span, &quote);
    }
    buffer_text(out, quote.count ? "Params: " : "Params: none");
    buffer_visible(out, quote.items, quote.count);
    buffer_char(out, '\n');
}

static Status list_one(Session *session) {
    const Rule *rule = &session->rule;
    Buffer text = {0};
    const char *line = rule->source->text;
    for (const char *next; (next = add_story_line(line, &text)) != NULL;)
        line = next;
    buffer_text(&text, text.count ? "\n" : "");
    add_params(rule, &text);
    buffer_text(&text, "Source: ");
    buffer_visible_text(&text, rule->source->name);
    buffer_text(&text, "\n\n");
    for (line += strspn(line, "\n"); *line;) {
        const size_t length = strcspn(line, "\n");
        buffer_text(&text, length ? "    " : "");
        buffer_visible(&text, line, length);
        buffer_char(&text, '\n');
        line += length + (line[length] == '\n');
    }
    return console_deliver(session->console, &text);
}

Status verb_list(Session *session) {
    if (session->request->given[CONTROL_WORDS]) {
        Buffer text = {0};
        for (size_t i = 0; language_word(i).name; i++)
            buffer_printf(&text, "%s %s\n", language_word(i).kind, language_word(i).name);
        return console_deliver(session->console, &text);
    }
    if (!session_has_rule(session))
        return list_all(session);
    const Status status = session_load_given(session);
    return status == STATUS_DONE ? list_one(session) : status;
}
