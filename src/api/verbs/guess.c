/* The verb `guess`. */
#include "api/verbs/session.h"

#include "show/report/guesses.h"
#include "theory/guess/variants.h"

/* How far a sweep goes that the user did not give: a plain rule's, and one that needs a solver. */
enum { PLAIN_TERMS = 3000, SOLVED_TERMS = 60 };

typedef struct {
    Session *session;
    const Question *question;
} Guessing;

static Status judge(void *data, const Question *claim, Int *refuted_at) {
    return session_judge(((const Guessing *)data)->session, claim, refuted_at);
}

static void derive(void *data, const char *index, Document *page) {
    const Guessing *guessing = data;
    Session *session = guessing->session;
    Node *others = NULL, **end = &others;
    NODE_EACH (binding, guessing->question->bindings) {
        if (strcmp(binding->definition.name->name.text, index) != 0) {
            *end = tree_copy(&session->rule.tree, binding);
            end = &(*end)->next;
        }
    }
    SCOPED(Buffer) text = {0};
    if (session->request->given[CONTROL_SHOW] || !session_derives(session, others, &text))
        return;
    buffer_text(&page->text, "\nNo formula fits, but the rule's text gives this recurrence:\n\n");
    const size_t start = page->text.count;
    buffer_add(&page->text, text.items, text.count);
    document_mark(page, SECTION_CODE, start);
}

static bool guess(Session *session, const Question *question, Inquiry *inquiry, const void *data) {
    (void)data;
    return guesses_write(
        inquiry,
        &(ProofCalls){&session->rule, question, judge, derive, &(Guessing){session, question}},
        session->gives_data, session->console->out);
}

/* The first param that is a number and that the question leaves alone. */
static const Symbol *free_param(const Program *program) {
    VEC_EACH (const Symbol *const, symbol, program->symbols) {
        bool is_free = (*symbol)->kind == SYMBOL_PARAM && (*symbol)->value.type == TYPE_INT;
        VEC_EACH (const Symbol *const, bound, program->question.bound)
            is_free &= *bound != *symbol;
        if (is_free)
            return *symbol;
    }
    return NULL;
}

/* The new sweep goes first, so that the other bindings can use it. */
static Status add_sweep(Session *session, Question *question) {
    Faults faults = {0};
    Program *program = rule_compile(&session->rule, question, &session->context, &faults);
    const Symbol *param = program && (program->question.sweeps.count == 0 ||
                                      sweeps_too_little(&session->rule, program, &session->context))
                              ? free_param(program)
                              : NULL;
    if (param) {
        SCOPED(Buffer) text = {0};
        buffer_printf(&text, "%s=1..%d", param->name,
                      program->rule.kind == KIND_PLAIN ? PLAIN_TERMS : SOLVED_TERMS);
        Node *binding =
            rule_parse(&session->rule, "<binding>", buffer_string(&text), GOAL_BINDING, &faults);
        binding->next = (Node *)question->bindings;
        question->bindings = binding;
    }
    program_free(program);
    return console_report_all(session->console, &faults);
}

/* Those that give the same sequence get one guess. The status is that of the best. */
static Status guess_variants(Session *session, Variants *variants) {
    Status status = STATUS_FAILED;
    VEC_EACH (Variant, variant, *variants) {
        if (variant->like != variant)
            continue;
        SCOPED(Document) heading = {.is_data = session->gives_data};
        size_t count = 0;
        VEC_EACH (Variant, other, *variants)
            if (other->like == variant)
                buffer_printf(&heading.text, "%s%s",
                              count++                      ? "; and "
                              : variant == variants->items ? "For "
                                                           : "\nFor ",
                              buffer_string(&other->name));
        buffer_text(&heading.text,
                    count > 1 ? ", the terms are the same. The rest is about the first.\n" : ":\n");
        Status own = console_deliver_page(session->console, &heading);
        own = own == STATUS_DONE ? session_ask(session, &variant->question, guess, NULL) : own;
        if (own > STATUS_FAILED)
            return own;
        status = own == STATUS_DONE ? own : status;
    }
    return status;
}

Status verb_guess(Session *session) {
    Question question;
    Status status = session_read_form(session);
    status = status == STATUS_DONE ? session_prepare(session, &question) : status;
    if (status != STATUS_DONE)
        return status;
    /* A rule with no people has no natural result, so its own question stands in. */
    const Node *show = node_find(session->rule.statements, NODE_SHOW);
    if (show && !question.bindings && !question.columns && !question.filters[1] &&
        !question.first && !node_find(session->rule.statements, NODE_SEAT))
        question = question_of(show);
    session_borrow_columns(session, &question);
    status = add_sweep(session, &question);
    if (status != STATUS_DONE)
        return status;
    Variants variants = variants_find(&session->rule, &question, &session->context);
    status = variants.count > 0 ? guess_variants(session, &variants)
                                : session_ask(session, &question, guess, NULL);
    variants_free(&variants);
    return status;
}
