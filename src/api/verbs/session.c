/* Loading the rule, and putting questions to it. */
#include "api/verbs/session.h"

#include <limits.h>
#include <stdio.h>

#include "base/file.h"
#include "base/parallel.h"

void session_open(Session *session, const Request *request, const Console *console) {
    *session = (Session){.console = console};
    session_resume(session, request);
    catalogue_open(&session->catalogue, request->catalogue, &request->context);
}

void session_resume(Session *session, const Request *request) {
    session->request = request;
    session->context = request->context;
    session->context.used = &session->used;
    session->context.digits = &session->digits;
    session->notes_due = 0;
    session->gives_data = false;
}

void session_close(Session *session) {
    if (session->held.program) {
        runner_free(&session->held.runner);
        program_free(session->held.program);
    }
    rule_free(&session->rule);
    catalogue_free(&session->catalogue);
}

#define AS_VERB_FUNCTION(id, name, help) verb_##name,

Status session_run_verb(Session *session) {
    static Status (*const verbs[])(Session *) = {VERBS(AS_VERB_FUNCTION)};
    return verbs[session->request->verb](session);
}

/* Fails if a file that is read is one that the command is to replace. */
static bool spares_input(const Session *session, const char *path, Fault *fault) {
    static const Control outputs[] = {CONTROL_OUTPUT, CONTROL_CERTIFICATE};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *output = session->request->given[outputs[i]];
        if (!output || strcmp(output, "-") == 0 || !paths_are_one_file(path, output))
            continue;
        fault_set(fault, STATUS_WRONG, NOWHERE,
                  "%s is an input of this command, and the output would replace it", output);
        return fault_help(fault, "write to another file");
    }
    return true;
}

static Source *read_source(const Session *session, const char *path, const char *what, size_t limit,
                           Fault *fault) {
    const bool piped = strcmp(path, "-") == 0;
    if (!spares_input(session, piped ? session->console->input_path : path, fault))
        return NULL;
    Source *source = piped ? file_read_from(session->console->input, "<stdin>", what, limit, fault)
                           : file_read(path, what, limit, fault);
    /* A read that was cut short by a call to stop is reported as that. */
    if (!source)
        context_go_on(&session->context, fault);
    return source;
}

const Source *session_read(Session *session, const char *path, const char *what, size_t limit,
                           Fault *fault) {
    Source *source = read_source(session, path, what, limit, fault);
    if (source)
        VEC_PUSH(session->rule.tree.sources, source);
    return source;
}

/* The source's Lua files lie in the folder that its name has, if any. */
static Status load_source(Session *session, Source *source) {
    SCOPED(Buffer) folder = {0};
    path_folder(source->name, &folder);
    const LuaFolders folders = {buffer_string(&folder), session->catalogue.library,
                                session->request->given[CONTROL_NO_LUA] != NULL,
                                session->request->given[CONTROL_USE]};
    Faults faults = {0};
    rule_free(&session->rule);
    rule_load(&session->rule, source, &folders, &session->context, &faults);
    Fault fault;
    bool spared = spares_input(session, source->name, &fault);
    VEC_EACH (Source *const, script, session->rule.scripts.sources)
        spared = spared && spares_input(session, (*script)->name, &fault);
    if (!spared)
        VEC_PUSH(faults, fault);
    return console_report_all(session->console, &faults);
}

Status session_load(Session *session, const char *name) {
    Fault fault;
    const char *path =
        strcmp(name, "-") == 0 ? name : catalogue_find(&session->catalogue, name, &fault);
    Source *source =
        path ? read_source(session, path, "a rule file", LIMIT_SOURCE_BYTES, &fault) : NULL;
    return source ? load_source(session, source) : console_report(session->console, &fault);
}

Status session_load_text(Session *session, const char *text, const char *name) {
    return load_source(session, source_new(name ? name : "<-e>", text, strlen(text)));
}

bool session_has_rule(const Session *session) {
    return session->request->operands.count > 0 || session->request->given[CONTROL_EVAL];
}

Status session_load_given(Session *session) {
    const Request *request = session->request;
    const char *text = request->given[CONTROL_EVAL];
    if (text)
        return session_load_text(session, text, request->text_path);
    if (request->operands.count > 0)
        return session_load(session, request->operands.items[0]);
    Fault fault;
    fault_set(&fault, STATUS_WRONG, NOWHERE, "no rule is given");
    fault_help(&fault, "try `countout josephus n=41`, or `countout %s`",
               session_control(session, CONTROL_HELP));
    return console_report(session->console, &fault);
}

static const Node *parse_control(Session *session, Control control, const char *text, Goal goal,
                                 Faults *faults) {
    if (!text)
        return NULL;
    char name[32];
    snprintf(name, sizeof name, "<%s>", session_control(session, control));
    return rule_parse(&session->rule, name, text, goal, faults);
}

Status session_question(Session *session, const char *columns, Question *question) {
    const char *const *given = session->request->given;
    Faults faults = {0};
    *question = (Question){.bindings = session_bindings(session, &faults)};
    question->columns = parse_control(session, CONTROL_SHOW, columns, GOAL_EXPRESSIONS, &faults);
    question->filters[1] =
        parse_control(session, CONTROL_WHERE, given[CONTROL_WHERE], GOAL_EXPRESSION, &faults);
    question->first =
        parse_control(session, CONTROL_FIRST, given[CONTROL_FIRST], GOAL_EXPRESSION, &faults);
    return console_report_all(session->console, &faults);
}

Status session_read_form(Session *session) {
    static const char *const forms[] = {"text", "json", NULL};
    int form = 0;
    Fault fault;
    if (!request_word(session->request, CONTROL_FORMAT, forms, &form, &fault))
        return console_report(session->console, &fault);
    session->gives_data = form == 1;
    return STATUS_DONE;
}

Status session_prepare(Session *session, Question *question) {
    *question = session->held.question;
    if (session->request->verb != VERB_RUN && session->request->verb != VERB_DRAW)
        question->columns = NULL;
    if (session->held.program)
        return STATUS_DONE;
    const Status status = session_load_given(session);
    return status == STATUS_DONE
               ? session_question(session, session->request->given[CONTROL_SHOW], question)
               : status;
}

void session_borrow_columns(Session *session, Question *question) {
    const Node *show = node_find(session->rule.statements, NODE_SHOW);
    if (question->columns || !show)
        return;
    question->columns = show->question.columns;
    if (show->question.bindings && !rule_accepts(&session->rule, question, &session->context))
        question->columns = NULL;
}

static void complain(const void *console, const Fault *fault) {
    console_report(console, fault);
}

/* Each note comes at most once for a command. */
static void tell_notes(Session *session) {
    const unsigned due = session->used & session->notes_due;
    session->notes_due &= ~due;
    if (due & USED_SAMPLE)
        console_tell(session->console, "countout: note: this is from one sampled play, which "
                                       "`seed` picks; `chance` and `mean` weigh them all\n");
    if (due & USED_BEATABLE_PLAY)
        console_tell(session->console, "countout: note: under `seeing` a player could do better "
                                       "than this; try `method = equilibrium`\n");
    if (due & USED_TIE)
        console_tell(session->console, "countout: note: a tie decided a value here; try the other "
                                       "`ties`, or ask what is `possible`\n");
    if (due & USED_ONE_EQUILIBRIUM)
        console_tell(session->console,
                     "countout: note: a value here differs among the equilibria; `equilibrium = 2` "
                     "picks the next, and the report lists them with %s\n",
                     session_control(session, CONTROL_ALL));
    if (due & USED_DECIMALS)
        console_tell(session->console,
                     "countout: note: this equilibrium is in decimals; no player could gain more "
                     "than 10^-%d of his range of payoffs\n",
                     (int)session->digits);
}

Status session_compile(Session *session, const Question *question, Program **program,
                       Inquiry *inquiry) {
    Faults faults = {0};
    const bool is_held = session_holds(session, question);
    *program = is_held ? session->held.program
                       : rule_compile(&session->rule, question, &session->context, &faults);
    *inquiry = (Inquiry){*program,
                         &session->context,
                         session->rule.guest,
                         session->request->shard,
                         session->request->shards,
                         complain,
                         session->console,
                         .runner = is_held ? &session->held.runner : NULL};
    if (!*program)
        return console_report_all(session->console, &faults);
    VEC_EACH (const Fault, warning, (*program)->warnings)
        console_report(session->console, warning);
    return STATUS_DONE;
}

Status session_ask(Session *session, const Question *question, Answerer *answer, const void *data) {
    Program *program = NULL;
    Inquiry inquiry;
    Status status = session_compile(session, question, &program, &inquiry);
    if (!program)
        return status;
    const double began = clock_seconds();
    session->used = 0;
    session->digits = INT_MAX;
    session->context.tests_play = session->notes_due & USED_BEATABLE_PLAY;
    status = answer(session, question, &inquiry, data)
                 ? STATUS_DONE
                 : console_report(session->console, &inquiry.fault);
    if (inquiry.unsolved > 0)
        status = worse(status, STATUS_FAILED);
    if (status <= STATUS_FAILED)
        tell_notes(session);
    if (session->request->given[CONTROL_STATS])
        tell_stats(session, &inquiry, clock_seconds() - began);
    if (!inquiry.runner)
        program_free(program);
    return status;
}

Status session_answer_given(Session *session, Answerer *answer, const void *data) {
    Question question;
    const Status status = session_prepare(session, &question);
    return status == STATUS_DONE ? session_ask(session, &question, answer, data) : status;
}
