/* Loading the rule, and putting questions to it. */
#include "cli/session.h"

#include <unistd.h>

#include "base/crew.h"
#include "base/file.h"

/* The source's Lua files lie in the folder that its name has, if any. */
static Status load_source(Session *session, Source *source) {
    Buffer folder = {0};
    path_folder(source->name, &folder);
    const LuaFolders folders = {buffer_string(&folder), session->catalogue.library,
                                session->options->given[FLAG_NO_LUA] != NULL};
    Faults faults = {0};
    rule_free(&session->rule);
    rule_load(&session->rule, source, &folders, &session->context, &faults);
    VEC_FREE(folder);
    return report_all(&faults);
}

Status session_load(Session *session, const char *name) {
    Fault fault;
    const bool piped = strcmp(name, "-") == 0;
    const char *path = piped ? "<stdin>" : catalogue_find(&session->catalogue, name, &fault);
    Source *source =
        piped  ? file_read_open(STDIN_FILENO, path, "a rule file", LIMIT_SOURCE_BYTES, &fault)
        : path ? file_read(path, "a rule file", LIMIT_SOURCE_BYTES, &fault)
               : NULL;
    if (!source) {
        context_go_on(&session->context, &fault);
        return report(&fault);
    }
    return load_source(session, source);
}

bool session_has_rule(const Session *session) {
    return session->options->operands.count > 0 || session->options->given[FLAG_EVAL];
}

Status session_load_given(Session *session) {
    const Options *options = session->options;
    const char *text = options->given[FLAG_EVAL];
    const size_t allowed = text ? 0 : 1;
    Fault fault;
    if (options->operands.count > allowed) {
        const char *extra = options->operands.items[allowed];
        if (text || catalogue_find(&session->catalogue, options->operands.items[0], &fault)) {
            fault_set(&fault, STATUS_WRONG, NOWHERE, "`%s` is neither a flag nor a binding", extra);
            fault_help(
                &fault,
                verb_named(extra) != VERB_COUNT
                    ? "the verb comes before the rule"
                    : "write a binding as n=5, with no spaces, and put quotes round an expression");
        }
        return report(&fault);
    }
    if (text)
        return load_source(session, source_new(options->text_path ? options->text_path : "<-e>",
                                               text, strlen(text)));
    if (options->operands.count == 1)
        return session_load(session, options->operands.items[0]);
    fault_set(&fault, STATUS_WRONG, NOWHERE, "no rule is given");
    fault_help(&fault, "try `countout josephus n=41`, or `countout --help`");
    return report(&fault);
}

static const Node *parse_flag(Session *session, Flag flag, const char *name, Goal goal,
                              Faults *faults) {
    const char *text = session->options->given[flag];
    return text ? rule_parse(&session->rule, name, text, goal, faults) : NULL;
}

Status session_prepare(Session *session, Question *question) {
    *question = (Question){0};
    const Status status = session_load_given(session);
    if (status != STATUS_DONE)
        return status;
    Faults faults = {0};
    Node *last = NULL;
    VEC_EACH (const char *const, text, session->options->bindings) {
        Node *binding = rule_parse(&session->rule, "<binding>", *text, GOAL_BINDING, &faults);
        if (last)
            last->next = binding;
        else
            question->bindings = binding;
        last = binding;
    }
    question->columns = parse_flag(session, FLAG_SHOW, "<--show>", GOAL_EXPRESSIONS, &faults);
    question->filters[1] = parse_flag(session, FLAG_WHERE, "<--where>", GOAL_EXPRESSION, &faults);
    question->first = parse_flag(session, FLAG_FIRST, "<--first>", GOAL_EXPRESSION, &faults);
    return report_all(&faults);
}

static void complain(const Fault *fault) {
    report(fault);
}

Status session_ask(Session *session, const Question *question, Answerer *answer, const void *data) {
    Faults faults = {0};
    Program *program = rule_compile(&session->rule, question, &session->context, &faults);
    if (!program)
        return report_all(&faults);
    Inquiry inquiry = {program,
                       &session->context,
                       session->rule.guest,
                       session->options->shard,
                       session->options->shards,
                       complain};
    const double began = clock_seconds();
    session->used = 0;
    Status status =
        answer(session, question, &inquiry, data) ? STATUS_DONE : report(&inquiry.fault);
    if (inquiry.unsolved > 0)
        status = worse(status, STATUS_FAILED);
    if (session->options->given[FLAG_STATS])
        tell_stats(session, &inquiry, clock_seconds() - began);
    program_free(program);
    return status;
}

Status session_answer_given(Session *session, Answerer *answer, const void *data) {
    Question question;
    const Status status = session_prepare(session, &question);
    return status == STATUS_DONE ? session_ask(session, &question, answer, data) : status;
}
