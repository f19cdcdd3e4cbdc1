/* Writing conjectures. */
#include "output/guesses.h"

#include <inttypes.h>

#include "guess/conjecture.h"
#include "guess/harvest.h"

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
                             const char *index, Buffer *out) {
    buffer_printf(out, "\nA conjecture, for %s >= %" PRId64 ":\n", index, conjecture->from);
    Buffer lines = {0};
    conjecture->formula->write(conjecture->formula, index, &lines);
    for (const char *line = buffer_string(&lines); *line; line = strchr(line, '\n') + 1)
        buffer_printf(out, "    %.*s\n", (int)strcspn(line, "\n"), line);
    VEC_FREE(lines);
    buffer_printf(out, "Fitted on %s <= %" PRId64 ", and tested on %" PRId64 "..%" PRId64, index,
                  conjecture->fitted_to, conjecture->fitted_to + 1, sequence_last(sequence));
    if (conjecture->far_power > 0)
        buffer_printf(out, " and at %zu far points up to 10^%d", conjecture->far_points,
                      conjecture->far_power);
    buffer_text(out, ".\n");
}

static bool write_crop(Crop *crop, const char *index, Buffer *out) {
    const Sequence sequence =
        sequence_of(crop->first, crop->terms ? crop->terms->items : NULL, list_count(crop->terms));
    buffer_printf(out, "a(%s) is ", index);
    buffer_visible(out, crop->name.items, crop->name.count);
    buffer_printf(out, ", for %s = %" PRId64 "..%" PRId64 ":\n    ", index, sequence.first,
                  sequence_last(&sequence));
    write_terms(&sequence, " ", out);
    buffer_text(out, sequence.count > TERMS_SHOWN ? " ...\n" : "\n");
    buffer_text(out, "    https://oeis.org/search?q=");
    write_terms(&sequence, ",", out);
    buffer_char(out, '\n');
    Conjectures found = {0};
    conjectures_find(&found, &sequence, crop->reaches_far ? &crop->far : NULL);
    VEC_EACH (const Conjecture, conjecture, found)
        write_conjecture(conjecture, &sequence, index, out);
    const bool any = found.count > 0;
    conjectures_free(&found);
    return any;
}

bool guesses_write(Inquiry *inquiry, Stream *out) {
    Harvest harvest;
    Buffer text = {0};
    bool ok = harvest_gather(&harvest, inquiry), any = false, few = true;
    for (size_t i = 0; ok && i < harvest.crops.count; i++) {
        Crop *crop = &harvest.crops.items[i];
        buffer_text(&text, i ? "\n" : "");
        const bool found = write_crop(crop, harvest.index, &text);
        buffer_text(&text, found || harvest.crops.count == 1
                               ? ""
                               : "\nThis has no pattern that was tried.\n");
        any |= found;
        few &= list_count(crop->terms) < LEAST_TERMS;
        /* A test that was called off has not been passed. */
        ok = context_go_on(inquiry->context, &inquiry->fault) &&
             stream_drain(out, &text, &inquiry->fault);
    }
    if (ok && !any) {
        ok = fault_set(&inquiry->fault, STATUS_FAILED, NOWHERE, "no pattern found");
        fault_help(&inquiry->fault,
                   few ? "there are too few terms to tell: sweep a longer range"
                       : "look the terms up, or try a longer sweep or another --show");
    }
    VEC_FREE(text);
    harvest_free(&harvest);
    return ok;
}
