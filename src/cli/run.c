/* The verb `run`. */
#include "cli/session.h"

#include <ctype.h>
#include <strings.h>

#include "base/file.h"
#include "output/report.h"
#include "query/bfile.h"

static bool check_against_bfile(Session *session, Inquiry *inquiry) {
    const char *path = session->options->given[FLAG_CHECK];
    Source *source = file_read(path, "a b-file", LIMIT_BFILE_BYTES, &inquiry->fault);
    if (!source)
        return false;
    /* The rule's tree keeps the source for as long as a fault may point into it. */
    VEC_PUSH(session->rule.tree.sources, source);
    Bfile bfile;
    size_t compared = 0;
    bool ok =
        bfile_read(&bfile, source, &inquiry->fault) && bfile_check(&bfile, inquiry, &compared);
    if (ok) {
        Buffer text = {0};
        buffer_printf(&text, "%zu term%s compared, of the %zu in ", compared,
                      compared == 1 ? "" : "s", bfile.terms->count);
        buffer_visible_text(&text, path);
        buffer_text(&text, ": all agree\n");
        ok = stream_drain(session->out, &text, &inquiry->fault);
        VEC_FREE(text);
    }
    bfile_free(&bfile);
    return ok;
}

static bool write_bytecode(const Session *session, Inquiry *inquiry) {
    Buffer text = {0};
    program_disassemble(inquiry->program, &text);
    const bool ok = stream_drain(session->out, &text, &inquiry->fault);
    VEC_FREE(text);
    return ok;
}

static bool answer(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    const Layout *layout = data;
    const char *const *given = session->options->given;
    const RuleKind kind = inquiry->program->kind;
    const bool reports = !question->columns && kind >= KIND_PUZZLE &&
                         layout->format == FORMAT_TABLE && !layout->runs;
    const bool all = given[FLAG_ALL] != NULL;
    if (all && (!reports || kind != KIND_PUZZLE))
        return fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
                         "--all belongs to the report on a puzzle, with no --show or --format");
    if (given[FLAG_BYTECODE])
        return write_bytecode(session, inquiry);
    if (given[FLAG_CHECK])
        return check_against_bfile(session, inquiry);
    Teller *const teller = kind == KIND_GAME ? tell_game : tell_puzzle;
    return (reports ? reports_write(inquiry, session->out, teller, &all)
                    : rows_write(inquiry, layout)) &&
           inquiry_has_rows(inquiry);
}

static bool read_layout(const Options *options, Layout *layout, Int *offset, Fault *fault) {
    static const char *const formats[] = {
        [FORMAT_TABLE] = "table", [FORMAT_PLAIN] = "plain", [FORMAT_CSV] = "csv",
        [FORMAT_JSON] = "json",   [FORMAT_BFILE] = "bfile", NULL};
    const char *const *given = options->given, *text = given[FLAG_OFFSET];
    int format = 0;
    if (!options_word(options, FLAG_FORMAT, formats, &format, fault))
        return false;
    layout->format = (Format)format;
    layout->runs = given[FLAG_RUNS];
    layout->flatten = given[FLAG_FLATTEN];
    layout->offset = text ? offset : NULL;
    if (text && (!isdigit((uint8_t)text[text[0] == '-']) || strchr(text, ' ') ||
                 fmpz_set_str(offset, text, 10) != 0))
        return fault_set(fault, STATUS_WRONG, NOWHERE, "--offset takes a whole number, not `%s`",
                         text);
    if ((text || layout->flatten) && format != FORMAT_BFILE && !given[FLAG_CHECK])
        return fault_set(fault, STATUS_WRONG, NOWHERE, "--%s belongs with --format bfile",
                         text ? "offset" : "flatten");
    if (layout->runs && (format == FORMAT_BFILE || given[FLAG_CHECK]))
        return fault_set(fault, STATUS_WRONG, NOWHERE,
                         "a b-file has a line for every term, so it takes no --runs");
    return !given[FLAG_CHECK] || !given[FLAG_SHARD] ||
           fault_set(fault, STATUS_WRONG, NOWHERE,
                     "--check begins at the first term, so it takes no --shard");
}

Status run_question(Session *session, const Question *question) {
    Outlet errors = outlet_errors();
    Layout layout = {.out = session->out, .aside = &errors.stream};
    Int offset = 0;
    Fault fault;
    const Status status = read_layout(session->options, &layout, &offset, &fault)
                              ? session_ask(session, question, answer, &layout)
                              : report(&fault);
    int_clear(&offset);
    return status;
}

/* Runs the file's own `show` lines under the command line's --where and --first, and returns how
 * many there are. A b-file is one sequence, so it takes only the first. */
static size_t run_shows(Session *session, const Question *given, Status *status) {
    const char *format = session->options->given[FLAG_FORMAT];
    const bool one =
        session->options->given[FLAG_CHECK] || (format && strcasecmp(format, "bfile") == 0);
    size_t count = 0;
    NODE_EACH (node, session->rule.statements) {
        if (node->kind != NODE_SHOW || (count > 0 && one) || *status > STATUS_FAILED)
            continue;
        Question question = question_of(node);
        question.filters[1] = given->filters[1];
        question.first = given->first ? given->first : question.first;
        Buffer gap = {0};
        buffer_text(&gap, count++ > 0 && (!format || strcasecmp(format, "table") == 0) ? "\n" : "");
        *status = worse(*status, deliver(session->out, &gap));
        *status = worse(*status, run_question(session, &question));
    }
    return count;
}

/* Without one, a plain `show` line says what is wanted of any other bindings too. */
static bool has_natural_result(const Node *rule) {
    return node_find(rule, NODE_SEAT) || node_find(rule, NODE_CHOICE);
}

Status verb_run(Session *session) {
    Question question;
    Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    if (!question.bindings && !question.columns && !session->options->given[FLAG_ALL] &&
        run_shows(session, &question, &status) > 0)
        return status;
    const Node *show = node_find(session->rule.statements, NODE_SHOW);
    if (!question.columns && show && !show->b->a && !has_natural_result(session->rule.statements))
        question.columns = show->a;
    return run_question(session, &question);
}
