/* Writing conjectures. */
#include "show/report/guesses.h"

#include <inttypes.h>

#include "theory/guess/conjecture.h"
#include "theory/guess/sequence_set.h"
#include "theory/guess/statement.h"

enum { TERMS_SHOWN = 20, TERM_BYTES = 200 };

static void write_terms(const Sequence *sequence, const char *separator, Buffer *out) {
    const size_t start = out->count;
    for (size_t i = 0; i < sequence->count && i < TERMS_SHOWN && out->count < start + TERM_BYTES;
         i++) {
        buffer_text(out, i ? separator : "");
        int_write(out, &sequence->terms[i]);
    }
}

static void write_conjecture(const Conjecture *conjecture, const Sequence *sequence,
                             const char *index, Status verdict, Document *page) {
    Buffer *out = &page->text;
    size_t start = out->count;
    buffer_printf(out, "\nA %s, for %s >= %" PRI_SMALL ":\n",
                  verdict == STATUS_DONE     ? "theorem"
                  : verdict == STATUS_FAILED ? "pattern that does not last"
                                             : "conjecture",
                  index, conjecture->from);
    document_mark(page, SECTION_HEADING, start);
    start = out->count;
    SCOPED(Buffer) lines = {0};
    conjecture->formula->write(conjecture->formula, index, &lines);
    for (const char *line = buffer_string(&lines); *line; line = strchr(line, '\n') + 1)
        buffer_printf(out, "    %.*s\n", (int)strcspn(line, "\n"), line);
    document_mark(page, SECTION_FORMULA, start);
    buffer_printf(out, "Fitted on %s <= %" PRI_SMALL ", and tested on %" PRI_SMALL "..%" PRI_SMALL,
                  index, conjecture->fitted_to, conjecture->fitted_to + 1, sequence_last(sequence));
    if (conjecture->far_power > 0)
        buffer_printf(out, " and at %zu far points up to 10^%d", conjecture->far_points,
                      conjecture->far_power);
    buffer_text(out, ".\n");
}

static void write_claim(const Question *claim, Buffer *helper, const Rule *rule, bool proved,
                        Document *page) {
    Buffer *out = &page->text;
    SCOPED(Buffer) lines = {0};
    if (helper->count > 0)
        buffer_printf(&lines, "%s\n    ", buffer_string(helper));
    const char *hidden = claim_write_line(claim, rule, &lines);
    buffer_text(out, proved ? "It is proved" : "It is only a conjecture");
    if (hidden) {
        buffer_printf(out, ". No line of this file can state it, as the file has its own `%s`.\n",
                      hidden);
        return;
    }
    buffer_text(out, proved ? ", as this line of a rule file would be:\n"
                            : ". As a line of a rule file it is:\n");
    const size_t start = out->count;
    buffer_printf(out, "    %s\n", buffer_string(&lines));
    document_mark(page, SECTION_CODE, start);
}

/* It has not been fitted to the terms, so it is told only if it is proved. */
static void write_whole_order(const NamedSequence *named, const Context *context,
                              const ProofCalls *prover, Document *page) {
    Buffer *out = &page->text;
    Question claim;
    SCOPED(Buffer) helper = {0};
    if (order_state(&claim, &helper, prover->rule, prover->question, context, named) &&
        prover->judge(prover->data, &claim, NULL) == STATUS_DONE) {
        buffer_text(out, "\nA theorem gives every entry of the order.\n");
        write_claim(&claim, &helper, prover->rule, true, page);
    }
}

static bool write_sequence(NamedSequence *named, const Context *context, const ProofCalls *prover,
                           const char *index, Document *page) {
    Buffer *out = &page->text;
    const Sequence sequence = sequence_of_named(named);
    buffer_printf(out, "a(%s) is ", index);
    buffer_visible(out, named->name.items, named->name.count);
    buffer_printf(out, ", for %s = %" PRI_SMALL "..%" PRI_SMALL ":\n    ", index, sequence.first,
                  sequence_last(&sequence));
    write_terms(&sequence, " ", out);
    buffer_text(out, sequence.count > TERMS_SHOWN ? " ...\n" : "\n");
    buffer_text(out, "    ");
    const size_t address = out->count;
    buffer_text(out, "https://oeis.org/search?q=");
    write_terms(&sequence, ",", out);
    document_mark(page, SECTION_ADDRESS, address);
    buffer_char(out, '\n');
    fixed_points_write(&sequence, index, out);
    Conjectures found = {0};
    conjectures_find(&found, &sequence, named->reaches_far ? &named->far : NULL);
    SCOPED(Document) theorems = {.is_data = page->is_data};
    SCOPED(Int) refuted_at = 0;
    bool any = false;
    VEC_EACH (const Conjecture, conjecture, found) {
        Question claim;
        SCOPED(Buffer) helper = {0};
        const bool is_stated = conjecture_state(&claim, &helper, prover->rule, prover->question,
                                                context, named, conjecture);
        const Status verdict =
            is_stated ? prover->judge(prover->data, &claim, &refuted_at) : STATUS_UNKNOWN;
        Document *text = verdict == STATUS_DONE ? &theorems : page;
        write_conjecture(conjecture, &sequence, index, verdict, text);
        if (verdict == STATUS_FAILED)
            buffer_printf(&text->text, "It fails at %s = %s.\n", index,
                          int_brief(&refuted_at).text);
        else if (is_stated)
            write_claim(&claim, &helper, prover->rule, verdict == STATUS_DONE, text);
        any |= verdict != STATUS_FAILED;
    }
    document_append(page, &theorems);
    conjectures_free(&found);
    write_whole_order(named, context, prover, page);
    return any;
}

bool guesses_write(Inquiry *inquiry, const ProofCalls *prover, bool as_data, Stream *out) {
    SequenceSet set;
    SCOPED(Document) page = {.is_data = as_data};
    bool ok = sequence_set_gather(&set, inquiry), any = false, few = true;
    if (ok && inquiry->context->used && *inquiry->context->used & (USED_SAMPLE | USED_ESTIMATE)) {
        fault_set(&inquiry->fault, STATUS_WRONG, NOWHERE,
                  "these values come from sampled plays, and any pattern in them would be luck");
        ok = fault_help(&inquiry->fault, "ask for an exact `chance` or `mean`");
    }
    for (size_t i = 0; ok && i < set.sequences.count; i++) {
        NamedSequence *named = &set.sequences.items[i];
        buffer_text(&page.text, i ? "\n" : "");
        const bool found = write_sequence(named, inquiry->context, prover, set.index, &page);
        buffer_text(&page.text, found || set.sequences.count == 1
                                    ? ""
                                    : "\nThis has no pattern that was tried.\n");
        any |= found;
        few &= list_count(named->terms) < LEAST_TERMS;
        /* A test that was called off has not been passed. */
        ok = context_go_on(inquiry->context, &inquiry->fault) &&
             document_drain(&page, out, &inquiry->fault);
    }
    if (ok && !any) {
        prover->derive(prover->data, set.index, &page);
        ok = document_drain(&page, out, &inquiry->fault);
    }
    if (ok && !any) {
        ok = fault_set(&inquiry->fault, STATUS_FAILED, NOWHERE, "no pattern found");
        if (!few)
            fault_note(&inquiry->fault, "it tried " SHAPES_TRIED);
        if (few)
            fault_help(&inquiry->fault, "there are too few terms to tell: sweep a longer range");
        else
            fault_help(&inquiry->fault, "look the terms up, or try a longer sweep or another %s",
                       control_name(inquiry->context, CONTROL_SHOW));
    }
    sequence_set_free(&set);
    return ok;
}
