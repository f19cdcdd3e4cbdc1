/* The verb `test`. */
#include "api/verbs/session.h"

#include "base/file.h"
#include "query/expect.h"
#include "query/row_file.h"

typedef struct {
    size_t passed, failed;
    Status status;
} Score;

static bool answer(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    (void)session;
    (void)question;
    inquiry->complain = NULL;
    return expect_check(inquiry, ((const Node *)data)->span);
}

/* Where play has no bound, a tally such as `round` has endlessly many values, and the plays cannot
 * be gone through. `chance` can compare a tally with a constant, so that is tried first. */
static bool is_sure_by_chance(Session *session, const Node *statement) {
    Question question = question_of(statement);
    if (question.expected || question.filters[0] ||
        is_bound(question.bindings, setting_info(SETTING_SEED)->name))
        return false;
    Node *columns = NULL, **end = &columns;
    NODE_EACH (column, question.columns) {
        Node *never = *end = rule_parse_own(&session->rule, "chance(not endless and not 0) == 0",
                                            GOAL_EXPRESSION),
             *call = never->comparison.first;
        ((Node *)call->call.callee)->name.builtin = builtin_info(BUILTIN_chance);
        call->call.arguments->logic.left->operand->name.builtin = builtin_info(BUILTIN_endless);
        call->call.arguments->logic.right->operand = tree_copy(&session->rule.tree, column);
        end = &never->next;
    }
    question.columns = columns;
    FREED Faults faults = {0};
    Program *program = rule_compile(&session->rule, &question, &session->context, &faults);
    bool compares = false;
    for (size_t i = 0; program && program->rule.may_revisit && i < program->question.measures.count;
         i++)
        compares |= program->question.measures.items[i].tally_use == TALLIES_COMPARED;
    const bool is_sure =
        compares && program->rule.kind != KIND_PUZZLE &&
        expect_check(&(Inquiry){program, &session->context, session->rule.guest}, statement->span);
    program_free(program);
    return is_sure;
}

Status test_expectation(Session *session, const Node *statement) {
    if (session->rule.kind != KIND_PLAIN && is_sure_by_chance(session, statement))
        return STATUS_DONE;
    const Question question = question_of(statement);
    session->context.in_every_play = true;
    const Status status = session_ask(session, &question, answer, statement);
    session->context.in_every_play = false;
    return status;
}

static void count(Score *score, Status status) {
    score->passed += status == STATUS_DONE;
    score->failed += status != STATUS_DONE;
    score->status = worse(score->status, status);
}

static bool is_stopped(const Session *session) {
    Fault ignored;
    return !context_go_on(&session->context, &ignored);
}

/* A file that does not load counts as one failure. */
static void test_rule(Session *session, Status loaded, Score *score) {
    if (loaded != STATUS_DONE) {
        count(score, loaded);
        return;
    }
    NODE_EACH (node, session->rule.statements)
        if (node->kind == NODE_EXPECT && !(score->status == STATUS_LIMIT && is_stopped(session)))
            count(score, test_expectation(session, node));
    if (!is_stopped(session))
        score->status = worse(score->status, test_claims(session, &score->passed, &score->failed));
}

static void test_operand(Session *session, const char *operand, Score *score) {
    PathList paths = {0};
    Fault fault;
    if (!path_is_folder(operand))
        VEC_PUSH(paths, operand);
    else if (!catalogue_walk(&session->catalogue, operand, &paths, &fault))
        count(score, console_report(session->console, &fault));
    VEC_EACH (const char *const, path, paths)
        if (!(score->status == STATUS_LIMIT && is_stopped(session)))
            test_rule(session, session_load(session, *path), score);
    VEC_FREE(paths);
}

Status verb_test(Session *session) {
    const Request *request = session->request;
    Fault fault;
    if (request->bindings.count > 0 ||
        (request->given[CONTROL_EVAL] && request->operands.count > 0)) {
        fault_set(&fault, STATUS_WRONG, NOWHERE,
                  "`test` takes no bindings: each `expect` line has its own");
        return console_report(session->console, &fault);
    }
    Score score = {0};
    if (request->given[CONTROL_EVAL] || request->operands.count == 0)
        test_rule(session, session_load_given(session), &score);
    else
        VEC_EACH (const char *const, operand, request->operands)
            test_operand(session, *operand, &score);
    if (score.passed + score.failed == 0) {
        fault_set(&fault, STATUS_FAILED, NOWHERE, "there is no `expect` line to check");
        score.status = console_report(session->console, &fault);
    }
    Buffer text = {0};
    buffer_printf(&text, "%zu passed, %zu failed\n", score.passed, score.failed);
    return worse(score.status, console_deliver(session->console, &text));
}
