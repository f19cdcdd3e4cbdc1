/* The verb `find`. */
#include "api/verbs/session.h"
#include "query/bfile.h"
#include "theory/find/search.h"

static bool gather_terms(Session *session, Bfile *given, Fault *fault) {
    const Request *request = session->request;
    const char *order = request->given[CONTROL_ORDER], *first = order ? order
                                                                : request->operands.count > 0
                                                                    ? request->operands.items[0]
                                                                    : "";
    if (request->bindings.count > 0 || request->given[CONTROL_EVAL])
        return fault_set(fault, STATUS_WRONG, NOWHERE,
                         "`find` takes terms, and no rule or binding");
    if (*first == '@' && request->operands.count == !order) {
        const Source *source =
            session_read(session, first + 1, "a b-file", LIMIT_BFILE_BYTES, fault);
        return source && bfile_read(given, source, fault);
    }
    bool ok = !order || terms_read(order, &given->terms, fault);
    VEC_EACH (const char *const, operand, request->operands)
        ok = ok && terms_read(*operand, &given->terms, fault);
    return ok;
}

Status verb_find(Session *session) {
    Bfile given = {0};
    Buffer text = {0};
    Fault fault;
    bool ok = gather_terms(session, &given, &fault);
    if (ok && list_count(given.terms) < LEAST_SOUGHT) {
        fault_set(&fault, STATUS_WRONG, NOWHERE, "`find` needs at least %d terms", LEAST_SOUGHT);
        ok = fault_help(&fault, "try `countout find 1,1,3,1,3,5,7,1,3,5,7,9`");
    }
    const Sought sought = {given.terms, given.source ? &given.first_index : NULL,
                           session->request->given[CONTROL_ORDER]};
    ok = ok && rules_find(&sought, &session->context, &text, &fault);
    bfile_free(&given);
    return ok ? console_deliver(session->console, &text) : console_report(session->console, &fault);
}
