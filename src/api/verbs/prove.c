/* The verbs `prove` and `derive`. */
#include "api/verbs/session.h"
#include "theory/guess/lemmas.h"
#include "theory/prove/derivation.h"
#include "theory/prove/paper.h"

/* The claims of one rule, judged in turn. */
typedef struct {
    Session *session;
    Prover prover;
    Book book;
    Paper paper;
    Buffer certificate;
    bool is_quiet;        /* a proof is not shown */
    bool has_file_to_try; /* its claims are yet to be tried as lemmas */
    bool is_guessing;
    size_t told;
} ProofRun;

static bool find_lemmas(Book *book, const Claim *claim, const Judgement *judgement, int turn);

static void proof_run_open(ProofRun *run, Session *session, bool is_quiet) {
    *run = (ProofRun){session,
                      {&session->rule, &session->context, z3_open(&session->context)},
                      {.find_more = find_lemmas, run},
                      {&run->prover},
                      .is_quiet = is_quiet};
}

static void proof_run_close(ProofRun *run) {
    VEC_EACH (Lemma *const, lemma, run->book.lemmas)
        lemma_free(*lemma);
    VEC_FREE(run->book.lemmas);
    z3_close(run->prover.z3);
    algebra_free(&run->prover.algebra);
    Document_release(&run->paper.page);
    VEC_FREE(run->paper.recurrences);
    VEC_FREE(run->certificate);
}

/* A claim that is false decides before one that is unknown. */
static Status graver(Status a, Status b) {
    return a == STATUS_UNKNOWN && b != STATUS_DONE   ? b
           : b == STATUS_UNKNOWN && a != STATUS_DONE ? a
                                                     : worse(a, b);
}

static Lemma *lemma_new(const Claim *claim) {
    return mem_duplicate(&(Lemma){*claim}, sizeof(Lemma));
}

/* A claim becomes a lemma if it is proved, and is freed if not. */
static void shelve(ProofRun *run, Lemma *lemma) {
    if (lemma->judgement.status == STATUS_DONE)
        VEC_PUSH(run->book.lemmas, lemma);
    else
        lemma_free(lemma);
}

/* Says nothing, and empties the list. */
static Status judge_quietly(ProofRun *run, Claims *claims, Int *refuted_at) {
    const bool was_hasty = run->book.is_hasty;
    Status status = claims->count > 0 ? STATUS_DONE : STATUS_UNKNOWN;
    run->book.is_hasty = true;
    VEC_EACH (const Claim, claim, *claims) {
        Lemma *lemma = lemma_new(claim);
        claim_judge(lemma, &run->prover, &run->book);
        if (lemma->judgement.status == STATUS_FAILED && refuted_at)
            int_set(refuted_at, &lemma->judgement.refuted_at.values[0]->value);
        status = graver(status, lemma->judgement.status);
        shelve(run, lemma);
    }
    run->book.is_hasty = was_hasty;
    VEC_FREE(*claims);
    return status;
}

/* Adds a question's claims, or none of them. */
static bool gather(ProofRun *run, Claims *claims, const Question *question) {
    run->prover.obstacle = (Fault){0};
    const bool ok = claims_add(claims, &run->prover, question);
    if (!ok)
        claims_free(claims);
    return ok;
}

/* Only those that are about the same constants can help. */
static void try_file(ProofRun *run, const Judgement *judgement) {
    SCOPED(Buffer) lines = {0};
    VEC_COPY(lines, judgement->recurrence.opening.givens.params);
    const Node *constants = bindings_of_lines(&run->prover, buffer_string(&lines));
    run->has_file_to_try = false;
    NODE_EACH (node, run->session->rule.statements) {
        Claims claims = {0};
        Question question = node->kind == NODE_PROVE ? question_of(node) : (Question){0};
        if (question.columns && question_narrow(&run->prover, &question, constants) &&
            gather(run, &claims, &question))
            judge_quietly(run, &claims, NULL);
    }
}

/* The file's claims come first, for one that is given apart from it; and then what can be guessed.
 */
static bool find_lemmas(Book *book, const Claim *claim, const Judgement *judgement, int turn) {
    ProofRun *run = book->data;
    if (turn == 0 && run->has_file_to_try)
        try_file(run, judgement);
    if (turn == 1 && !run->is_guessing) {
        Claims guessed = {0};
        run->is_guessing = true;
        lemmas_guess(&guessed, &run->prover, claim, judgement);
        judge_quietly(run, &guessed, NULL);
        run->is_guessing = false;
    }
    return turn < 2;
}

static Status judge(ProofRun *run, const Claim *claim) {
    const Console *console = run->session->console;
    Lemma *lemma = lemma_new(claim);
    Judgement *judgement = &lemma->judgement;
    if (!claim_judge(lemma, &run->prover, &run->book)) {
        judgement->reason = run->prover.obstacle;
        judgement->status = mem_is_spent() ? STATUS_LIMIT : judgement->status;
        console->hear(console, &judgement->reason);
    }
    Status status = judgement->status;
    if (status == STATUS_LIMIT) {
        console_report(console, &judgement->reason);
    } else if (run->is_quiet && !run->prover.z3 && status == STATUS_UNKNOWN &&
               judgement->tested > 0) {
        console_tell(
            console,
            "countout: note: Z3 is missing, so a claim was only checked on its first rows\n");
        status = STATUS_DONE;
    } else if (!run->is_quiet || status != STATUS_DONE) {
        paper_say(&run->paper, !run->told++ ? "" : run->paper.is_latex ? "\n\n" : "\n", NULL);
        verdict_write(&run->paper, lemma,
                      run->session->request->given[CONTROL_CERTIFICATE] ? &run->certificate : NULL);
    }
    shelve(run, lemma);
    return graver(status, console_deliver_page(console, &run->paper.page));
}

static Status judge_question(ProofRun *run, const Question *question) {
    Claims claims = {0};
    if (!gather(run, &claims, question))
        return console_report(run->session->console, &run->prover.obstacle);
    Status status = STATUS_DONE;
    VEC_EACH (const Claim, claim, claims)
        if (status == STATUS_LIMIT)
            checked_free(claim->checked);
        else
            status = graver(status, judge(run, claim));
    VEC_FREE(claims);
    return status;
}

/* Judges the claims that fit what is given, and counts them. */
static Status judge_file(ProofRun *run, const Question *given, size_t *upheld, size_t *others) {
    Status status = STATUS_DONE;
    NODE_EACH (node, run->session->rule.statements) {
        if (node->kind != NODE_PROVE || status == STATUS_LIMIT)
            continue;
        Question question = question_of(node);
        question.filters[1] = given->filters[1];
        if (given->bindings && !question_narrow(&run->prover, &question, given->bindings))
            continue;
        const Status verdict = judge_question(run, &question);
        ++*(verdict == STATUS_DONE ? upheld : others);
        status = graver(status, verdict);
    }
    return status;
}

Status test_claims(Session *session, size_t *passed, size_t *failed) {
    if (!node_find(session->rule.statements, NODE_PROVE))
        return STATUS_DONE;
    ProofRun run;
    proof_run_open(&run, session, true);
    const Status status = judge_file(&run, &(Question){0}, passed, failed);
    proof_run_close(&run);
    return status == STATUS_UNKNOWN ? STATUS_FAILED : status;
}

Status session_judge(Session *session, const Question *question, Int *refuted_at) {
    ProofRun run;
    proof_run_open(&run, session, true);
    Claims claims = {0};
    const Status status = run.prover.z3 && gather(&run, &claims, question)
                              ? judge_quietly(&run, &claims, refuted_at)
                              : STATUS_UNKNOWN;
    proof_run_close(&run);
    return status;
}

static Status refuse_for_want_of_claim(Session *session) {
    Fault fault;
    fault_set(&fault, STATUS_WRONG, NOWHERE,
              node_find(session->rule.statements, NODE_PROVE)
                  ? "no `prove` line of this rule fits those bindings"
                  : "this rule has no `prove` line");
    fault_help(&fault, "give a claim, as in n=1.. %s 'survivor <= n'",
               session_control(session, CONTROL_SHOW));
    return console_report(session->console, &fault);
}

Status verb_prove(Session *session) {
    static const char *const formats[] = {"table", "plain", "latex", "json", NULL};
    const Console *console = session->console;
    Question question;
    Fault fault;
    int format = 0;
    Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    if (!request_word(session->request, CONTROL_FORMAT, formats, &format, &fault))
        return console_report(console, &fault);
    ProofRun run;
    proof_run_open(&run, session, false);
    run.has_file_to_try = question.columns;
    run.paper.is_latex = strcmp(formats[format], "latex") == 0;
    run.paper.page.is_data = strcmp(formats[format], "json") == 0;
    paper_begin(&run.paper);
    size_t judged = 0;
    status = question.columns ? judge_question(&run, &question)
                              : judge_file(&run, &question, &judged, &judged);
    if (!question.columns && judged == 0)
        status = refuse_for_want_of_claim(session);
    paper_end(&run.paper);
    if (run.told > 0)
        status = graver(status, console_deliver_page(console, &run.paper.page));
    if (run.certificate.count > 0 && !stream_drain(console->certificate, &run.certificate, &fault))
        status = graver(status, console_report(console, &fault));
    proof_run_close(&run);
    return status;
}

static bool derive(Session *session, const Node *bindings, Notation notation, Buffer *out,
                   Fault *fault) {
    ProofRun run;
    proof_run_open(&run, session, true);
    const bool ok = derivation_write(&run.prover, bindings, notation, out);
    *fault = run.prover.obstacle;
    proof_run_close(&run);
    return ok;
}

bool session_derives(Session *session, const Node *bindings, Buffer *out) {
    return derive(session, bindings, NOTATION_RULE, out, &(Fault){0});
}

Status verb_derive(Session *session) {
    static const char *const formats[] = {"table", "plain", "pari", "python", NULL};
    static const Notation notations[] = {NOTATION_RULE, NOTATION_RULE, NOTATION_PARI,
                                         NOTATION_PYTHON};
    Question question;
    Fault fault;
    Buffer text = {0};
    int format = 0;
    const Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    if (request_word(session->request, CONTROL_FORMAT, formats, &format, &fault) &&
        derive(session, question.bindings, notations[format], &text, &fault))
        return console_deliver(session->console, &text);
    if (fault.status == STATUS_UNKNOWN)
        fault_note(&fault, "so the recurrence is unknown");
    return console_report(session->console, &fault);
}
