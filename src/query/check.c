/* Comparing a question's last column with a b-file. */
#include "query/bfile.h"

/* After a difference, a few more terms are gathered to see whether a shift would mend it. */
enum { MOST_SHIFT = 4, LEAST_OVERLAP = 4, SPARE_TERMS = 12 };

typedef struct {
    Sink sink;
    const Bfile *bfile;
    const Program *program;
    HeldRow held;
    List *found;
    size_t agreed;      /* the terms before the first difference */
    Buffer row;         /* the bindings where it is */
    bool follows_sweep; /* so far, each term has had the swept name's value for its index */
    Int first_index;
} Check;

static bool begin(Sink *sink, Runner *runner) {
    Check *check = (Check *)sink;
    const Int *swept = bfile_swept_index(runner);
    if ((check->follows_sweep &= swept != NULL))
        int_set(&check->first_index, swept);
    return true;
}

static bool has_enough(const Check *check) {
    const size_t count = list_count(check->found);
    return count > check->agreed ? count >= check->agreed + SPARE_TERMS
                                 : count == check->bfile->terms->count;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Check *check = (Check *)sink;
    const Column *column = &VEC_LAST(check->program->question.columns);
    row_unpack(&check->held, check->program, bytes);
    check->follows_sweep &= row_count(&check->held.row, column->value) == 1;
    SCOPED(Ratio) term = RATIO_ZERO;
    for (size_t i = 0;
         term.den == 1 && i < row_count(&check->held.row, column->value) && !has_enough(check);
         i++) {
        row_get(&check->held.row, column->value, i, &term);
        if (check->agreed == list_count(check->found)) {
            if (int_equal(&term.num, &check->bfile->terms->items[check->agreed]))
                check->agreed++;
            else
                row_describe(&check->held.row, false, &check->row);
        }
        list_push(&check->found, &term.num);
    }
    const bool whole = term.den == 1, is_text = entry_is_text(&term);
    if (!whole)
        return fault_set(fault, STATUS_ERROR, column->span,
                         "a b-file holds integers, and this is %s",
                         is_text ? "text" : "a fraction");
    return !has_enough(check) || fault_set(fault, STATUS_DONE, NOWHERE, "enough");
}

static bool agree_after(const List *a, size_t skipped, const List *b) {
    size_t i = 0;
    for (; i + skipped < a->count && i < b->count; i++)
        if (!int_equal(&a->items[i + skipped], &b->items[i]))
            return false;
    return i >= LEAST_OVERLAP;
}

static bool report_difference(Check *check, Fault *fault) {
    const List *terms = check->bfile->terms;
    const size_t at = check->agreed;
    SCOPED(Int) index = 0;
    int_add(&index, &check->bfile->first_index, INT((Small)at));
    fault_set(fault, STATUS_FAILED, bfile_line(check->bfile, at),
              "a(%s) is %s here, and the rule gives %s", int_brief(&index).text,
              int_brief(&terms->items[at]).text, int_brief(&check->found->items[at]).text);
    fault_note(fault, "%zu term%s compared", at + 1, at ? "s" : "");
    if (check->row.count > 0)
        fault_note(fault, "with %s", buffer_string(&check->row));
    for (size_t shift = MOST_SHIFT; shift > 0; shift--) {
        const bool later = agree_after(check->found, shift, terms);
        if (later || agree_after(terms, shift, check->found))
            fault_help(fault, "the terms agree after a shift: start the sweep %zu term%s %s", shift,
                       shift > 1 ? "s" : "", later ? "later" : "earlier");
    }
    return false;
}

static bool report_indexes(const Bfile *bfile, const Int *first, Inquiry *inquiry) {
    const Brief wanted = int_brief(&bfile->first_index);
    fault_set(&inquiry->fault, STATUS_FAILED, bfile_line(bfile, 0),
              "the indexes differ: the b-file begins at %s, and the rule's terms at %s",
              wanted.text, int_brief(first).text);
    return fault_help(&inquiry->fault,
                      "start the sweep at %s, or if its first term is meant to be a(%s), add %s %s",
                      wanted.text, wanted.text, control_name(inquiry->context, CONTROL_OFFSET),
                      wanted.text);
}

bool bfile_check(const Bfile *bfile, Inquiry *inquiry, const Int *offset, bool flatten,
                 size_t *compared) {
    Check check = {
        {begin, sink_pack_row, accept}, bfile, inquiry->program, .follows_sweep = !flatten};
    bool ok = inquiry->program->question.columns.count == 0 || sweep_run(inquiry, &check.sink);
    const Int *first = offset ? offset : check.follows_sweep ? &check.first_index : NULL;
    if (first && check.found && !int_equal(first, &bfile->first_index))
        ok = report_indexes(bfile, first, inquiry);
    else if (check.agreed < list_count(check.found))
        ok = report_difference(&check, &inquiry->fault);
    else if (ok && check.agreed == 0)
        ok = fault_set(&inquiry->fault, STATUS_FAILED, NOWHERE,
                       "0 terms compared: the question gives none");
    *compared = check.agreed;
    held_row_free(&check.held);
    list_release(&check.found);
    VEC_FREE(check.row);
    int_clear(&check.first_index);
    return ok;
}
