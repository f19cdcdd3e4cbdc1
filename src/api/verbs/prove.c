/* The verbs `prove` and `derive`. */
#include "api/verbs/session.h"
#include "theory/prove/claim.h"

/* The claims of one rule, judged in turn. */
typedef struct {
    Session *session;
    Prover prover;
    Claims lemmas;
    Buffer certificate;
    bool is_quiet; /* a proof is not shown */
    size_t told;
} ProofRun;

static ProofRun proof_run_open(Session *session, bool is_quiet) {
    return (ProofRun){session,
                      {&session->rule, &session->context, z3_open(&session->context)},
                      .is_quiet = is_quiet};
}

static void proof_run_close(ProofRun *run) {
    claims_free(&run->lemmas);
    z3_close(run->prover.z3);
    algebra_free(&run->prover.algebra);
    VEC_FREE(run->certificate);
}

/* A claim that is false decides before one that is unknown. */
static Status graver(Status a, Status b) {
    return a == STATUS_UNKNOWN && b != STATUS_DONE   ? b
           : b == STATUS_UNKNOWN && a != STATUS_DONE ? a
                                                     : worse(a, b);
}

/* The claim becomes a lemma if it is proved, and is freed if not. */
static Status judge(ProofRun *run, const Claim *claim) {
    const Console *console = run->session->console;
    Judgement judgement;
    if (!claim_judge(&judgement, &run->prover, claim, &run->lemmas)) {
        judgement.reason = run->prover.obstacle;
        judgement.status = mem_is_spent() ? STATUS_LIMIT : judgement.status;
        console->hear(console, &judgement.reason);
    }
    Status status = judgement.status;
    Buffer text = {0};
    const bool is_excused =
        run->is_quiet && !run->prover.z3 && status == STATUS_UNKNOWN && judgement.tested_to;
    if (status == STATUS_LIMIT) {
        console_report(console, &judgement.reason);
    } else if (is_excused) {
        console_tell(
            console,
            "countout: note: Z3 is missing, so a claim was only checked on its first rows\n");
        status = STATUS_DONE;
    } else if (!run->is_quiet || status != STATUS_DONE) {
        buffer_text(&text, run->told++ ? "\n" : "");
        judgement_write(&judgement, &run->prover, claim, &text);
    }
    if (judgement.status == STATUS_DONE) {
        buffer_text(&run->certificate, run->certificate.count ? "(reset)\n" : "");
        judgement_certify(&judgement, &run->prover, &run->certificate);
        VEC_PUSH(run->lemmas, *claim);
    } else {
        checked_free(claim->checked);
    }
    judgement_free(&judgement);
    return graver(status, console_deliver(console, &text));
}

static Status judge_question(ProofRun *run, const Question *question) {
    Claims claims = {0};
    run->prover.obstacle = (Fault){0};
    if (!claims_add(&claims, &run->prover, question)) {
        claims_free(&claims);
        return console_report(run->session->console, &run->prover.obstacle);
    }
    Status status = STATUS_DONE;
    VEC_EACH (const Claim, claim, claims)
        if (status == STATUS_LIMIT)
            checked_free(claim->checked);
        else
            status = graver(status, judge(run, claim));
    VEC_FREE(claims);
    return status;
}

static Status judge_file(ProofRun *run, size_t *upheld, size_t *others) {
    Status status = STATUS_DONE;
    NODE_EACH (node, run->session->rule.statements) {
        if (node->kind != NODE_PROVE || status == STATUS_LIMIT)
            continue;
        const Question question = question_of(node);
        const Status verdict = judge_question(run, &question);
        ++*(verdict == STATUS_DONE ? upheld : others);
        status = graver(status, verdict);
    }
    return status;
}

Status test_claims(Session *session, size_t *passed, size_t *failed) {
    if (!node_find(session->rule.statements, NODE_PROVE))
        return STATUS_DONE;
    ProofRun run = proof_run_open(session, true);
    const Status status = judge_file(&run, passed, failed);
    proof_run_close(&run);
    return status == STATUS_UNKNOWN ? STATUS_FAILED : status;
}

/* Says nothing. The claims that are proved become lemmas. */
static Status judge_quietly(ProofRun *run, const Question *question, Int *refuted_at) {
    Claims claims = {0};
    run->prover.obstacle = (Fault){0};
    const bool ok = run->prover.z3 && claims_add(&claims, &run->prover, question);
    Status status = ok ? STATUS_DONE : STATUS_UNKNOWN;
    for (size_t i = 0; ok && i < claims.count; i++) {
        Claim *claim = &claims.items[i];
        Judgement judgement;
        claim_judge(&judgement, &run->prover, claim, &run->lemmas);
        if (judgement.status == STATUS_DONE) {
            VEC_PUSH(run->lemmas, *claim);
            claim->checked = NULL;
        } else if (judgement.status == STATUS_FAILED && refuted_at) {
            int_set(refuted_at, &judgement.refuted_at->value);
        }
        status = graver(status, judgement.status);
        judgement_free(&judgement);
    }
    claims_free(&claims);
    return status;
}

Status session_judge(Session *session, const Question *question, Int *refuted_at) {
    ProofRun run = proof_run_open(session, true);
    const Status status = judge_quietly(&run, question, refuted_at);
    proof_run_close(&run);
    return status;
}

static void gather_lemmas(ProofRun *run) {
    NODE_EACH (node, run->session->rule.statements) {
        if (node->kind != NODE_PROVE)
            continue;
        const Question question = question_of(node);
        judge_quietly(run, &question, NULL);
    }
}

static Status save_certificate(ProofRun *run) {
    Fault fault;
    return stream_drain(run->session->console->certificate, &run->certificate, &fault)
               ? STATUS_DONE
               : console_report(run->session->console, &fault);
}

Status verb_prove(Session *session) {
    Question question;
    Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    const bool is_given = question.columns || question.bindings || question.filters[1];
    if (!is_given && !node_find(session->rule.statements, NODE_PROVE)) {
        Fault fault;
        fault_set(&fault, STATUS_WRONG, NOWHERE, "this rule has no `prove` line");
        fault_help(&fault, "give a claim, as in n=1.. %s 'survivor <= n'",
                   session_control(session, CONTROL_SHOW));
        return console_report(session->console, &fault);
    }
    ProofRun run = proof_run_open(session, false);
    size_t upheld = 0, others = 0;
    /* The file's own claims serve as lemmas for one that is given. */
    if (is_given)
        gather_lemmas(&run);
    status = is_given ? judge_question(&run, &question) : judge_file(&run, &upheld, &others);
    if (session->request->given[CONTROL_CERTIFICATE] && run.certificate.count > 0)
        status = graver(status, save_certificate(&run));
    proof_run_close(&run);
    return status;
}

bool session_derives(Session *session, const Node *bindings, Buffer *out, Fault *fault) {
    ProofRun run = proof_run_open(session, true);
    const size_t start = out->count;
    const bool ok = derivation_write(&run.prover, bindings, out);
    out->count = ok ? out->count : start;
    *fault = run.prover.obstacle;
    proof_run_close(&run);
    return ok;
}

Status verb_derive(Session *session) {
    static const char *const formats[] = {"table", "plain", NULL};
    Question question;
    Fault fault;
    Buffer text = {0};
    int format = 0;
    const Status status = session_prepare(session, &question);
    if (status != STATUS_DONE)
        return status;
    if (request_word(session->request, CONTROL_FORMAT, formats, &format, &fault) &&
        session_derives(session, question.bindings, &text, &fault))
        return console_deliver(session->console, &text);
    VEC_FREE(text);
    if (fault.status == STATUS_UNKNOWN)
        fault_note(&fault, "so the recurrence is unknown");
    return console_report(session->console, &fault);
}
