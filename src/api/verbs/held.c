/* Holding a game, so that one solution gives its answer, its report, its picture and its plays. */
#include "api/verbs/session.h"

/* The program is the one that `run` would compile for JSON. The other verbs ask less of it. */
Status session_hold(Session *session) {
    Question question;
    const Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    Question fullest = question;
    const Node *show = node_find(session->rule.statements, NODE_SHOW);
    if (show && (question.bindings || !show->question.bindings))
        session_borrow_columns(session, &fullest);
    fullest.keeps_tables = fullest.spreads = fullest.gives_margins = true;
    FREED Faults faults = {0};
    Program *program = rule_compile(&session->rule, &fullest, &session->context, &faults);
    if (!program || program->rule.kind != KIND_GAME || program->question.sweeps.count > 0 ||
        question.filters[1] || question.first) {
        program_free(program);
        return STATUS_DONE;
    }
    session->held.question = question;
    session->held.columns = fullest.columns;
    session->held.program = program;
    runner_init(&session->held.runner, program, &session->context, session->rule.guest, true);
    return STATUS_DONE;
}

bool session_holds(const Session *session, const Question *question) {
    if (!session->held.program || question->bindings != session->held.question.bindings ||
        question->filters[0] || question->first || question->traces)
        return false;
    if (session->request->verb == VERB_RUN)
        return question->columns == session->held.columns && question->gives_margins;
    return !question->columns;
}
