/* The verbs `prove` and `derive`. */
#include "commands/session.h"
#include "prove/claim.h"

/* The claims of one rule, judged in turn. */
typedef struct {
    Session *session;
    Workshop shop;
    Claims lemmas;
    Buffer certificate;
    bool is_quiet; /* a proof is not shown */
    size_t told;
} Court;

static Court court_open(Session *session, bool is_quiet) {
    return (Court){session,
                   {&session->rule, &session->context, z3_open(&session->context)},
                   .is_quiet = is_quiet};
}

static void court_close(Court *court) {
    claims_free(&court->lemmas);
    z3_close(court->shop.z3);
    algebra_free(&court->shop.algebra);
    VEC_FREE(court->certificate);
}

/* A claim that is false decides before one that is unknown. */
static Status graver(Status a, Status b) {
    return a == STATUS_UNKNOWN && b != STATUS_DONE   ? b
           : b == STATUS_UNKNOWN && a != STATUS_DONE ? a
                                                     : worse(a, b);
}

/* The claim becomes a lemma if it is proved, and is freed if not. */
static Status judge(Court *court, const Claim *claim) {
    const Console *console = court->session->console;
    Judgement judgement;
    if (!claim_judge(&judgement, &court->shop, claim, &court->lemmas)) {
        judgement.reason = court->shop.obstacle;
        judgement.status = mem_is_spent() ? STATUS_LIMIT : judgement.status;
        console->explain_stop(console, &judgement.reason);
    }
    Status status = judgement.status;
    Buffer text = {0};
    const bool is_excused =
        court->is_quiet && !court->shop.z3 && status == STATUS_UNKNOWN && judgement.tested_to;
    if (status == STATUS_LIMIT) {
        console_report(console, &judgement.reason);
    } else if (is_excused) {
        console_tell(
            console,
            "countout: note: Z3 is missing, so a claim was only checked on its first rows\n");
        status = STATUS_DONE;
    } else if (!court->is_quiet || status != STATUS_DONE) {
        buffer_text(&text, court->told++ ? "\n" : "");
        judgement_write(&judgement, &court->shop, claim, &text);
    }
    if (judgement.status == STATUS_DONE) {
        buffer_text(&court->certificate, court->certificate.count ? "(reset)\n" : "");
        judgement_certify(&judgement, &court->shop, &court->certificate);
        VEC_PUSH(court->lemmas, *claim);
    } else {
        checked_free(claim->checked);
    }
    judgement_free(&judgement);
    return graver(status, console_deliver(console, &text));
}

static Status hear(Court *court, const Question *question) {
    Claims claims = {0};
    court->shop.obstacle = (Fault){0};
    if (!claims_add(&claims, &court->shop, question)) {
        claims_free(&claims);
        return console_report(court->session->console, &court->shop.obstacle);
    }
    Status status = STATUS_DONE;
    VEC_EACH (const Claim, claim, claims)
        if (status == STATUS_LIMIT)
            checked_free(claim->checked);
        else
            status = graver(status, judge(court, claim));
    VEC_FREE(claims);
    return status;
}

static Status hear_file(Court *court, size_t *upheld, size_t *others) {
    Status status = STATUS_DONE;
    NODE_EACH (node, court->session->rule.statements) {
        if (node->kind != NODE_PROVE || status == STATUS_LIMIT)
            continue;
        const Question question = question_of(node);
        const Status verdict = hear(court, &question);
        ++*(verdict == STATUS_DONE ? upheld : others);
        status = graver(status, verdict);
    }
    return status;
}

Status test_claims(Session *session, size_t *passed, size_t *failed) {
    if (!node_find(session->rule.statements, NODE_PROVE))
        return STATUS_DONE;
    Court court = court_open(session, true);
    const Status status = hear_file(&court, passed, failed);
    court_close(&court);
    return status == STATUS_UNKNOWN ? STATUS_FAILED : status;
}

/* Says nothing. The claims that are proved become lemmas. */
static Status judge_quietly(Court *court, const Question *question, Int *refuted_at) {
    Claims claims = {0};
    court->shop.obstacle = (Fault){0};
    const bool ok = court->shop.z3 && claims_add(&claims, &court->shop, question);
    Status status = ok ? STATUS_DONE : STATUS_UNKNOWN;
    for (size_t i = 0; ok && i < claims.count; i++) {
        Claim *claim = &claims.items[i];
        Judgement judgement;
        claim_judge(&judgement, &court->shop, claim, &court->lemmas);
        if (judgement.status == STATUS_DONE) {
            VEC_PUSH(court->lemmas, *claim);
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
    Court court = court_open(session, true);
    const Status status = judge_quietly(&court, question, refuted_at);
    court_close(&court);
    return status;
}

static void gather_lemmas(Court *court) {
    NODE_EACH (node, court->session->rule.statements) {
        if (node->kind != NODE_PROVE)
            continue;
        const Question question = question_of(node);
        judge_quietly(court, &question, NULL);
    }
}

static Status save_certificate(Court *court) {
    Fault fault;
    return stream_drain(court->session->console->certificate, &court->certificate, &fault)
               ? STATUS_DONE
               : console_report(court->session->console, &fault);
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
    Court court = court_open(session, false);
    size_t upheld = 0, others = 0;
    /* The file's own claims serve as lemmas for one that is given. */
    if (is_given)
        gather_lemmas(&court);
    status = is_given ? hear(&court, &question) : hear_file(&court, &upheld, &others);
    if (session->request->given[CONTROL_CERTIFICATE] && court.certificate.count > 0)
        status = graver(status, save_certificate(&court));
    court_close(&court);
    return status;
}

bool session_derives(Session *session, const Node *bindings, Buffer *out, Fault *fault) {
    Court court = court_open(session, true);
    const size_t start = out->count;
    const bool ok = derivation_write(&court.shop, bindings, out);
    out->count = ok ? out->count : start;
    *fault = court.shop.obstacle;
    court_close(&court);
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
