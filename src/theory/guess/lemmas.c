/* Sweeping the size of a claim's rule, as `guess` would. */
#include "theory/guess/lemmas.h"

#include "theory/guess/statement.h"

enum { TERMS = 2000 };
#define SWEEP_SECONDS 2.0

static void guess_column(Claims *found, Prover *prover, const Question *question) {
    const Context context = context_for_seconds(prover->context, SWEEP_SECONDS, &(Halt){0});
    FREED Faults faults = {0};
    Program *program = rule_compile(prover->rule, question, &context, &faults);
    if (!program)
        return;
    SequenceSet set;
    const bool ok = sequence_set_gather(&set, &(Inquiry){program, &context, prover->rule->guest});
    for (size_t i = 0; ok && i < set.sequences.count; i++) {
        NamedSequence *named = &set.sequences.items[i];
        const Sequence sequence = sequence_of_named(named);
        Conjectures conjectures = {0};
        conjectures_find(&conjectures, &sequence, NULL);
        VEC_EACH (const Conjecture, conjecture, conjectures) {
            Question claim;
            SCOPED(Buffer) helper = {0};
            if (conjecture_state(&claim, &helper, prover->rule, question, prover->context, named,
                                 conjecture))
                claims_add(found, prover, &claim);
            prover->obstacle = (Fault){0};
        }
        conjectures_free(&conjectures);
    }
    sequence_set_free(&set);
    program_free(program);
}

void lemmas_guess(Claims *found, Prover *prover, const Claim *stuck, const Judgement *judgement) {
    static const struct {
        unsigned aspect; /* that the claim must read */
        const char *column;
        int first;
    } columns[] = {{ASPECT_ALL, "survivors", 1},
                   {ASPECT_LAST_OUT, "last_out", 2 * MOST_ENTRIES},
                   {ASPECT_ROUND, "round", 1}};
    const Recurrence *r = &judgement->recurrence;
    const Assignment *size = find_size(stuck->checked, true);
    const Buffer *params = &r->opening.givens.params;
    for (size_t i = 0; size && !r->has_open_step && i < COUNT_OF(columns); i++) {
        if (!(judgement->step.reads & columns[i].aspect))
            continue;
        SCOPED(Buffer) lines = {0};
        buffer_add(&lines, params->items, params->count);
        buffer_printf(&lines, "%s=%d..%d\n", size->symbol->name, columns[i].first, TERMS);
        const char *column = i == 0 && recurrence_leaves_one(r) ? "survivor" : columns[i].column;
        guess_column(found, prover,
                     &(Question){rule_parse_own(prover->rule, column, GOAL_EXPRESSIONS),
                                 bindings_of_lines(prover, buffer_string(&lines))});
    }
}
