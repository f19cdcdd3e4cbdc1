/* The verb `run`. */
#include "api/verbs/session.h"

#include <ctype.h>

#include "base/file.h"
#include "query/bfile.h"
#include "show/report/report.h"

static bool check_against_bfile(Session *session, Inquiry *inquiry, const Layout *layout) {
    const char *path = session->request->given[CONTROL_CHECK];
    const Source *source =
        session_read(session, path, "a b-file", LIMIT_BFILE_BYTES, &inquiry->fault);
    if (!source)
        return false;
    Bfile bfile;
    size_t compared = 0;
    bool ok = bfile_read(&bfile, source, &inquiry->fault) &&
              bfile_check(&bfile, inquiry, layout->offset, layout->flatten, &compared);
    if (ok) {
        SCOPED(Buffer) text = {0};
        buffer_printf(&text, "%zu term%s compared, of the %zu in ", compared,
                      compared == 1 ? "" : "s", bfile.terms->count);
        buffer_visible_text(&text, path);
        buffer_text(&text, ": all agree\n");
        ok = stream_drain(session->console->out, &text, &inquiry->fault);
    }
    bfile_free(&bfile);
    return ok;
}

static bool write_bytecode(const Session *session, Inquiry *inquiry) {
    SCOPED(Buffer) text = {0};
    program_disassemble(inquiry->program, &text);
    return stream_drain(session->console->out, &text, &inquiry->fault);
}

static bool answer(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    const Layout *layout = data;
    const char *const *given = session->request->given;
    const RuleKind kind = inquiry->program->rule.kind;
    const bool reports = !question->columns && kind >= KIND_PUZZLE &&
                         layout->format == FORMAT_TABLE && !layout->runs && !layout->across;
    const bool all = given[CONTROL_ALL] != NULL;
    if (all && !reports)
        return fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
                         "%s belongs to the report on a puzzle or a game, with no %s or %s",
                         session_control(session, CONTROL_ALL),
                         session_control(session, CONTROL_SHOW),
                         session_control(session, CONTROL_FORMAT));
    if (given[CONTROL_BYTECODE])
        return write_bytecode(session, inquiry);
    if (given[CONTROL_CHECK])
        return check_against_bfile(session, inquiry, layout);
    /* A report says these things in its own words. */
    if (reports) {
        session->notes_due = 0;
        session->context.tests_play = false;
    }
    Teller *const teller = kind == KIND_GAME ? tell_game : tell_puzzle;
    return (reports ? reports_write(inquiry, session->console->out, session_aside(session), teller,
                                    &all)
                    : rows_write(inquiry, layout)) &&
           inquiry_has_rows(inquiry);
}

static bool read_format(const Request *request, Format *format, Fault *fault) {
    static const char *const formats[] = {
        [FORMAT_TABLE] = "table", [FORMAT_PLAIN] = "plain", [FORMAT_CSV] = "csv",
        [FORMAT_JSON] = "json",   [FORMAT_BFILE] = "bfile", NULL};
    int index = 0;
    const bool known = request_word(request, CONTROL_FORMAT, formats, &index, fault);
    *format = (Format)index;
    return known;
}

static bool read_layout(const Request *request, Layout *layout, Int *offset, Fault *fault) {
    const Context *context = &request->context;
    const char *const *given = request->given, *text = given[CONTROL_OFFSET];
    if (!read_format(request, &layout->format, fault))
        return false;
    const Format format = layout->format;
    layout->runs = given[CONTROL_RUNS];
    layout->across = given[CONTROL_ACROSS];
    if (layout->across &&
        (layout->runs || format == FORMAT_BFILE || given[CONTROL_CHECK] || given[CONTROL_SHARD]))
        return fault_set(
            fault, STATUS_WRONG, NOWHERE,
            "a two-way table is written whole, as a table, plain, CSV or JSON, so %s takes no %s",
            control_name(context, CONTROL_ACROSS),
            format == FORMAT_BFILE ? "b-file"
                                   : control_name(context, layout->runs           ? CONTROL_RUNS
                                                           : given[CONTROL_CHECK] ? CONTROL_CHECK
                                                                                  : CONTROL_SHARD));
    layout->flatten = given[CONTROL_FLATTEN];
    layout->offset = text ? offset : NULL;
    if (text && (!isdigit((uint8_t)text[text[0] == '-']) || strchr(text, ' ') ||
                 fmpz_set_str(offset, text, 10) != 0))
        return request_refuse(request, CONTROL_OFFSET, "a whole number", fault);
    if ((text || layout->flatten) && format != FORMAT_BFILE && !given[CONTROL_CHECK])
        return fault_set(fault, STATUS_WRONG, NOWHERE, "%s belongs with %s bfile",
                         control_name(context, text ? CONTROL_OFFSET : CONTROL_FLATTEN),
                         control_name(context, CONTROL_FORMAT));
    if (layout->runs && (format == FORMAT_BFILE || given[CONTROL_CHECK]))
        return fault_set(fault, STATUS_WRONG, NOWHERE,
                         "a b-file has a line for every term, so it takes no %s",
                         control_name(context, CONTROL_RUNS));
    return !given[CONTROL_CHECK] || !given[CONTROL_SHARD] ||
           fault_set(fault, STATUS_WRONG, NOWHERE, "%s begins at the first term, so it takes no %s",
                     control_name(context, CONTROL_CHECK), control_name(context, CONTROL_SHARD));
}

Status run_question(Session *session, const Question *question) {
    Layout layout = {.out = session->console->out, .aside = session->console->errors};
    SCOPED(Int) offset = 0;
    Fault fault;
    if (!read_layout(session->request, &layout, &offset, &fault))
        return console_report(session->console, &fault);
    Question laid_out = *question;
    laid_out.keeps_tables =
        layout.format != FORMAT_BFILE && !session->request->given[CONTROL_CHECK];
    laid_out.spreads = laid_out.keeps_tables && !layout.runs && !layout.across;
    laid_out.gives_margins = laid_out.spreads && layout.format != FORMAT_PLAIN;
    return session_ask(session, &laid_out, answer, &layout);
}

/* Runs the file's own `show` lines under the request's `where` and `first`, and returns how
 * many there are. A b-file is one sequence, so it takes only the first. */
static size_t run_shows(Session *session, const Question *given, Status *status) {
    Format format = FORMAT_TABLE;
    Fault fault;
    if (!read_format(session->request, &format, &fault)) {
        *status = console_report(session->console, &fault);
        return 1;
    }
    const bool one = session->request->given[CONTROL_CHECK] || format == FORMAT_BFILE;
    size_t count = 0;
    NODE_EACH (node, session->rule.statements) {
        if (node->kind != NODE_SHOW || (count > 0 && one) || *status > STATUS_FAILED)
            continue;
        Question question = question_of(node);
        question.filters[1] = given->filters[1];
        question.first = given->first ? given->first : question.first;
        Buffer gap = {0};
        buffer_text(&gap, count++ > 0 && format == FORMAT_TABLE ? "\n" : "");
        *status = worse(*status, console_deliver(session->console, &gap));
        *status = worse(*status, run_question(session, &question));
    }
    return count;
}

Status verb_run(Session *session) {
    Question question;
    Status status = session_prepare(session, &question);
    session->notes_due =
        USED_SAMPLE | USED_BEATABLE_PLAY | USED_TIE | USED_ONE_EQUILIBRIUM | USED_DECIMALS;
    if (status != STATUS_DONE)
        return status;
    if (!question.bindings && !question.columns && !session->request->given[CONTROL_ALL] &&
        run_shows(session, &question, &status) > 0)
        return status;
    if (!session->request->given[CONTROL_ALL])
        session_borrow_columns(session, &question);
    return run_question(session, &question);
}

static bool report(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    if (inquiry->program->rule.kind >= KIND_PUZZLE)
        return answer(session, question, inquiry, data);
    fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
              "`report` needs a game or a puzzle, and nobody chooses in this rule");
    return fault_help(&inquiry->fault, "`countout trace` shows any rule step by step");
}

Status verb_report(Session *session) {
    const Status status = session_read_form(session);
    return status == STATUS_DONE
               ? session_answer_given(session, report, &(Layout){.format = FORMAT_TABLE})
               : status;
}
