/* Keeping the prompt's rule, and working on it in child processes. */
#include "cli/desk.h"

#include <errno.h>
#include <histedit.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/guard.h"
#include "cli/verbs.h"

void desk_open(Desk *desk, const Options *options) {
    *desk = (Desk){options, .text = ""};
    catalogue_open(&desk->catalogue, options->program_name);
}

void desk_close(Desk *desk) {
    catalogue_free(&desk->catalogue);
    tree_free(&desk->tree);
    arena_free(&desk->arena);
    VEC_FREE(desk->bindings);
}

static Status apart(const Options *options, Work *work, const void *data) {
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        _exit(guard_finish(perform(options, work, data)));
    }
    int ending = 0;
    while (child > 0 && waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    if (child < 0)
        tell("countout: error: cannot start the work: %s\n", strerror(errno));
    else if (WIFSIGNALED(ending) && WTERMSIG(ending) != SIGINT)
        tell("countout: error: the work was ended: %s\n", strsignal(WTERMSIG(ending)));
    return child > 0 && WIFEXITED(ending) ? (Status)WEXITSTATUS(ending) : STATUS_ERROR;
}

/* The prompt's own flags, with this rule and the desk's bindings. They own nothing. */
static Options options_for(const Desk *desk, const char *path, const char *text) {
    Options options = *desk->options;
    options.given[FLAG_EVAL] = text;
    options.text_path = path;
    options.operands.count = 0;
    options.bindings.items = desk->bindings.items;
    options.bindings.count = desk->bindings.count;
    return options;
}

static Status check_rule(Session *session, const void *data) {
    (void)data;
    return session_load_given(session);
}

static bool adopt(Desk *desk, const char *path, const char *text) {
    const Options options = options_for(desk, path, text);
    if (apart(&options, check_rule, NULL) != STATUS_DONE)
        return false;
    desk->path = path ? arena_text(&desk->arena, path, strlen(path)) : NULL;
    desk->text = arena_text(&desk->arena, text, strlen(text));
    Faults none = {0};
    tree_free(&desk->tree);
    desk->statements = parse(&desk->tree, source_new("", text, strlen(text)), GOAL_FILE, &none);
    VEC_FREE(none);
    return true;
}

bool desk_load(Desk *desk, const char *name) {
    Fault fault;
    const char *path = catalogue_find(&desk->catalogue, name, &fault), *before = desk->path;
    Source *source = path ? file_read(path, "a rule file", LIMIT_SOURCE_BYTES, &fault) : NULL;
    if (!source || file_is_foreign(source, "a rule file", &fault)) {
        report(&fault);
        source_free(source);
        return false;
    }
    const bool ok = adopt(desk, path, source->text);
    if (ok && !(before && strcmp(before, path) == 0))
        desk->bindings.count = 0;
    source_free(source);
    return ok;
}

bool desk_add(Desk *desk, const char *text) {
    Buffer whole = {0};
    buffer_text(&whole, desk->text);
    buffer_text(&whole, whole.count > 0 && VEC_LAST(whole) != '\n' ? "\n" : "");
    buffer_printf(&whole, "%s\n", text);
    const bool ok = adopt(desk, desk->path, buffer_string(&whole));
    VEC_FREE(whole);
    return ok;
}

void desk_clear(Desk *desk) {
    tree_free(&desk->tree);
    desk->path = NULL;
    desk->text = "";
    desk->statements = NULL;
    desk->bindings.count = 0;
}

static size_t name_length(const char *binding) {
    return strcspn(binding, " =");
}

/* The index of the name's binding, or their count if it has none. */
static size_t find_binding(const char *const *bindings, size_t count, const char *name) {
    size_t at = 0;
    while (at < count && (name_length(bindings[at]) != name_length(name) ||
                          strncmp(bindings[at], name, name_length(name)) != 0))
        at++;
    return at;
}

bool desk_unbind(Desk *desk, const char *name) {
    const size_t at = find_binding(desk->bindings.items, desk->bindings.count, name);
    if (at == desk->bindings.count)
        return false;
    desk->bindings.count--;
    for (size_t i = at; i < desk->bindings.count; i++)
        desk->bindings.items[i] = desk->bindings.items[i + 1];
    return true;
}

static bool accept_any(Session *session, const Question *question, Inquiry *inquiry,
                       const void *data) {
    (void)session, (void)question, (void)inquiry, (void)data;
    return true;
}

static Status check_bindings(Session *session, const void *data) {
    return session_answer_given(session, accept_any, data);
}

void desk_bind(Desk *desk, const char *binding) {
    const size_t at = find_binding(desk->bindings.items, desk->bindings.count, binding);
    const char *earlier = at < desk->bindings.count ? desk->bindings.items[at] : NULL;
    if (!earlier)
        VEC_PUSH(desk->bindings, NULL);
    desk->bindings.items[at] = arena_text(&desk->arena, binding, strlen(binding));
    const Options options = options_for(desk, desk->path, desk->text);
    if (apart(&options, check_bindings, NULL) == STATUS_DONE)
        return;
    desk->bindings.items[at] = earlier;
    desk->bindings.count -= earlier == NULL;
}

bool desk_has_variable(const Desk *desk, const char *name, size_t length) {
    NODE_EACH (node, desk->statements)
        if ((node->kind == NODE_LET || node->kind == NODE_EACH_HAS) &&
            strlen(node->a->text) == length && strncmp(node->a->text, name, length) == 0)
            return true;
    return false;
}

/* The line's own bindings come after the desk's, and replace those of the same names. */
static Node *join_bindings(Session *session, const Node *line, Faults *faults) {
    Node *joined = line->b->a;
    for (size_t i = session->options->bindings.count; i-- > 0;) {
        Node *binding = rule_parse(&session->rule, "<binding>", session->options->bindings.items[i],
                                   GOAL_BINDING, faults);
        bool replaced = false;
        NODE_EACH (own, line->b->a)
            replaced |= strcmp(own->a->text, binding->a->text) == 0;
        binding->next = joined;
        joined = replaced ? joined : binding;
    }
    return joined;
}

static Status answer_line(Session *session, const Node *line) {
    Faults faults = {0};
    if (line->kind != NODE_SHOW && line->kind != NODE_EXPECT) {
        faults_add(&faults, line->span, "put this statement on a line of its own");
        return report_all(&faults);
    }
    line->b->a = join_bindings(session, line, &faults);
    const Question question = question_of(line);
    const Status status = line->kind == NODE_SHOW ? run_question(session, &question)
                                                  : test_expectation(session, line);
    Buffer verdict = {0};
    buffer_text(&verdict, line->kind == NODE_EXPECT && status == STATUS_DONE ? "It holds.\n" : "");
    return worse(status, deliver(session->out, &verdict));
}

static Status answer_lines(Session *session, const void *text) {
    Faults faults = {0};
    Status status = session_load_given(session);
    if (status != STATUS_DONE)
        return status;
    const Node *lines = rule_parse(&session->rule, "<typed>", text, GOAL_FILE, &faults);
    for (status = report_all(&faults); lines && status == STATUS_DONE; lines = lines->next)
        status = answer_line(session, lines);
    return status;
}

void desk_ask(Desk *desk, const char *text) {
    const Options options = options_for(desk, desk->path, desk->text);
    apart(&options, answer_lines, text);
}

static void run_words(const Desk *desk, int count, const char **words) {
    VEC(const char *) arguments = {0};
    VEC_PUSH(arguments, desk->options->program_name);
    VEC_PUSH(arguments, words[0]);
    VEC_EACH (const char *const, binding, desk->bindings)
        if (find_binding(words, (size_t)count, *binding) == (size_t)count &&
            strcmp(words[0], "test") != 0)
            VEC_PUSH(arguments, *binding);
    for (int i = 1; i < count; i++)
        VEC_PUSH(arguments, words[i]);
    Options options;
    Fault fault;
    if (options_parse(&options, desk->options, (int)arguments.count, (char **)arguments.items,
                      &fault)) {
        if (options.verb != VERB_LIST && !options.given[FLAG_EVAL]) {
            options.given[FLAG_EVAL] = desk->text;
            options.text_path = desk->path;
        }
        apart(&options, do_verb, NULL);
    } else {
        report(&fault);
    }
    options_free(&options);
    VEC_FREE(arguments);
}

void desk_run(Desk *desk, const char *line) {
    Tokenizer *tokenizer = tok_init(NULL);
    const char **words = NULL;
    int count = 0;
    if (tokenizer && tok_str(tokenizer, line, &count, &words) == 0)
        run_words(desk, count, words);
    else
        tell("countout: error: a quote in this line is not closed\n");
    if (tokenizer)
        tok_end(tokenizer);
}
