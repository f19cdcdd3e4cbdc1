/* The verbs `explain` and `export`. */
#include "api/verbs/session.h"

#include "base/file.h"
#include "show/export/export.h"
#include "show/report/report.h"

static bool is_game(Inquiry *inquiry, const char *verb) {
    if (inquiry->program->rule.kind == KIND_GAME)
        return true;
    fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
              "`%s` needs a game, and no player chooses in this rule", verb);
    return fault_help(&inquiry->fault, "`countout trace` shows any rule step by step");
}

bool session_with_game(Session *session, Inquiry *inquiry,
                       bool (*work)(void *session, Runner *runner)) {
    const char *verb = verb_table[session->request->verb].name;
    if (!is_game(inquiry, verb))
        return false;
    if (inquiry->program->question.sweeps.count > 0)
        return fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
                         "`%s` takes one game, and `%s` is swept", verb,
                         inquiry->program->question.sweeps.items[0].symbol->name);
    return inquiry_work_on_row(inquiry, work, session);
}

static bool explain(Session *session, const Question *question, Inquiry *inquiry,
                    const void *data) {
    (void)data;
    Reasons reasons = {.shows_columns = question->columns != NULL};
    return is_game(inquiry, "explain") &&
           request_count(session->request, CONTROL_MOVE, INT64_MAX, &reasons.move,
                         &inquiry->fault) &&
           reports_write(inquiry, session->console->out, session_aside(session), tell_reasons,
                         &reasons);
}

Status verb_explain(Session *session) {
    const Status status = session_read_form(session);
    return status == STATUS_DONE ? session_answer_given(session, explain, NULL) : status;
}

static bool write_tree(void *data, Runner *runner) {
    Session *session = data;
    static const char *const formats[] = {"efg", "dot", NULL};
    const char *const *given = session->request->given;
    int format = 0;
    if (!request_word(session->request, CONTROL_FORMAT, formats, &format, &runner->vm->fault))
        return false;
    if (!given[CONTROL_FORMAT] && given[CONTROL_OUTPUT])
        format = path_has_suffix(given[CONTROL_OUTPUT], ".dot") ||
                 path_has_suffix(given[CONTROL_OUTPUT], ".gv");
    SCOPED(Buffer) title = {0}, remark = {0};
    buffer_printf(&title, "%s ", catalogue_name(&session->catalogue, session->rule.source->name));
    row_describe(&runner->row, true, &title);
    title.count -= VEC_LAST(title) == ' ';
    const bool ok = (format == 0 ? export_efg : export_dot)(runner, buffer_string(&title),
                                                            session->console->out, &remark);
    if (ok && remark.count > 0)
        console_tell(session->console, "countout: note: %s\n", buffer_string(&remark));
    return ok;
}

static bool export_game(Session *session, const Question *question, Inquiry *inquiry,
                        const void *data) {
    (void)question;
    (void)data;
    return session_with_game(session, inquiry, write_tree);
}

Status verb_export(Session *session) {
    return session_answer_given(session, export_game, NULL);
}
