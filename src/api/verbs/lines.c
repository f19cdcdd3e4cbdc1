/* Answering `show` and `expect` lines that are not in the rule, such as those typed at a prompt. */
#include "api/verbs/session.h"

#include "query/row_file.h"

/* The line's own bindings come after the prompt's, and replace those of the same names. */
static Node *join_bindings(Session *session, const Node *line, Faults *faults) {
    Node *joined = NULL, **end = &joined;
    NODE_EDIT_EACH (binding, session_bindings(session, faults)) {
        if (!is_bound(line->question.bindings, binding->definition.name->name.text)) {
            *end = tree_copy(&session->rule.tree, binding);
            end = &(*end)->next;
        }
    }
    *end = line->question.bindings;
    return joined;
}

static Status answer_line(Session *session, const Node *line) {
    Faults faults = {0};
    if (line->kind != NODE_SHOW && line->kind != NODE_EXPECT) {
        faults_add(&faults, line->span, "put this statement on a line of its own");
        return console_report_all(session->console, &faults);
    }
    Node joined = *line;
    joined.question.bindings = join_bindings(session, line, &faults);
    const Question question = question_of(&joined);
    const Status status = line->kind == NODE_SHOW ? run_question(session, &question)
                                                  : test_expectation(session, &joined);
    Buffer verdict = {0};
    buffer_text(&verdict, line->kind == NODE_EXPECT && status == STATUS_DONE ? "It holds.\n" : "");
    return worse(status, console_deliver(session->console, &verdict));
}

static bool accept_any(Session *session, const Question *question, Inquiry *inquiry,
                       const void *data) {
    (void)session, (void)question, (void)inquiry, (void)data;
    return true;
}

Status session_answer_lines(Session *session, const char *text) {
    if (!text && session->request->bindings.count > 0)
        return session_answer_given(session, accept_any, NULL);
    Faults faults = {0};
    Status status = session_load_given(session);
    if (status != STATUS_DONE || !text)
        return status;
    const Node *lines = rule_parse(&session->rule, "<typed>", text, GOAL_FILE, &faults);
    for (status = console_report_all(session->console, &faults); lines && status == STATUS_DONE;
         lines = lines->next)
        status = answer_line(session, lines);
    return status;
}
