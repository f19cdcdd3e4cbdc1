/* What `guess` has found, and how it was checked. */
#ifndef SHOW_REPORT_GUESSES_H
#define SHOW_REPORT_GUESSES_H

#include "query/rule.h"
#include "query/sweep.h"
#include "show/rows/document_out.h"

typedef struct {
    Rule *rule;
    const Question *question;
    /* Gives STATUS_DONE if a claim is proved, and STATUS_FAILED with a row if it is false. */
    Status (*judge)(void *data, const Question *claim, Int *refuted_at);
    /* Adds the rule's recurrence, if it has one. */
    void (*derive)(void *data, const char *index, Document *page);
    void *data;
} ProofCalls;

/* Fails with STATUS_FAILED, after writing the terms, if no sequence has a pattern. */
bool guesses_write(Inquiry *inquiry, const ProofCalls *prover, bool as_data, Stream *out);

#endif
