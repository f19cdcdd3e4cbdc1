/* Listing the combinations, and finding which give the same terms. */
#include "theory/guess/variants.h"

#include "base/interner.h"
#include "theory/guess/conjecture.h"
#include "theory/guess/sequence_set.h"

enum { MOST_VARIANTS = 100 };

static bool is_named(const Node *binding, const char *name) {
    return strcmp(binding->definition.name->name.text, name) == 0;
}

bool sweeps_too_little(const Rule *rule, const Program *program, const Context *context) {
    bool is_free = rule->seats && rule->params.count > 0 && !program->question.open;
    VEC_EACH (const Symbol *const, bound, program->question.bound)
        is_free = is_free && strcmp((*bound)->name, rule->params.items[0].name) != 0;
    Runner runner;
    runner_init(&runner, program, context, rule->guest, false);
    const bool is_short = is_free && runner_seek(&runner, LEAST_TERMS - 1) && runner.ended;
    runner_free(&runner);
    return is_short;
}

/* The name of the index, if the other sweeps can be taken apart from it; or NULL. */
static const char *find_index(Rule *rule, const Question *question, const Context *context) {
    FREED Faults faults = {0};
    Checked *checked = rule_check(rule, question, context, &faults);
    const Symbol *index = checked && !checked->question.open ? checked->question.last_swept : NULL;
    size_t sweeps = 0;
    for (size_t i = 0; index && i < checked->question.assignments.count; i++) {
        const Assignment *sweep = &checked->question.assignments.items[i];
        if (sweep->swept && rule->params.count > 0 &&
            strcmp(sweep->symbol->name, rule->params.items[0].name) == 0)
            index = sweep->symbol;
    }
    bool is_apart = index;
    for (size_t i = 0; index && i < checked->question.assignments.count; i++) {
        const Assignment *sweep = &checked->question.assignments.items[i];
        sweeps += sweep->swept;
        is_apart &= !sweep->swept || (sweep->symbol->value.type == TYPE_INT &&
                                      !sweep->symbol->hidden && !node_uses(sweep->value, index));
    }
    const char *name = NULL;
    NODE_EACH (binding, question->bindings)
        name = is_apart && sweeps > 1 && is_named(binding, index->name)
                   ? binding->definition.name->name.text
                   : name;
    checked_free(checked);
    return name;
}

static Variant variant_of(Rule *rule, const Question *question, const Row *row) {
    Variant variant = {*question};
    VEC_EACH (const Sweep, sweep, row->program->question.sweeps) {
        SCOPED(Buffer) value = {0};
        int_write(&value, &row->ints[sweep->symbol->value.at]);
        variant.question.bindings =
            bindings_with_value(&rule->tree, variant.question.bindings, sweep->symbol->name,
                                rule_parse_own(rule, buffer_string(&value), GOAL_EXPRESSION));
        buffer_text(&variant.name, variant.name.count ? ", " : "");
        buffer_visible_text(&variant.name, sweep->symbol->name);
        buffer_printf(&variant.name, " = %s", value.items);
    }
    return variant;
}

/* A variant that has an error is like no other. */
static void pack_terms(Rule *rule, const Variant *variant, const Context *context, Buffer *key) {
    FREED Faults faults = {0};
    Program *program = rule_compile(rule, &variant->question, context, &faults);
    SequenceSet set;
    if (!program || !sequence_set_gather(&set, &(Inquiry){program, context, rule->guest}))
        buffer_add(key, variant->name.items, variant->name.count);
    for (size_t i = 0; program && i < set.sequences.count; i++) {
        const Sequence terms = sequence_of_named(&set.sequences.items[i]);
        buffer_printf(key, "\n%" PRI_SMALL ":", terms.first);
        ints_write(key, terms.terms, terms.count, ' ');
    }
    if (program)
        sequence_set_free(&set);
    program_free(program);
}

static void group(Variants *variants, Rule *rule, const Context *context) {
    SCOPED(Interner) seen = {0};
    const Variant *firsts[MOST_VARIANTS] = {0};
    VEC_EACH (Variant, variant, *variants) {
        SCOPED(Buffer) key = {0};
        pack_terms(rule, variant, context, &key);
        const uint32_t number = interner_add(&seen, buffer_string(&key), key.count);
        variant->like = firsts[number] = firsts[number] ? firsts[number] : variant;
    }
}

Variants variants_find(Rule *rule, const Question *question, const Context *context) {
    Variants variants = {0};
    const char *index = find_index(rule, question, context);
    FREED Faults faults = {0};
    Question others = *question;
    if (index)
        others.bindings = bindings_with_value(&rule->tree, question->bindings, index,
                                              rule_parse_own(rule, "1", GOAL_EXPRESSION));
    Program *program = index ? rule_compile(rule, &others, context, &faults) : NULL;
    if (!program)
        return variants;
    Runner runner;
    runner_init(&runner, program, context, rule->guest, false);
    while (variants.count <= MOST_VARIANTS && runner_seek(&runner, variants.count) &&
           !runner.ended) {
        const Variant variant = variant_of(rule, question, &runner.row);
        VEC_PUSH(variants, variant);
    }
    if (!runner.ended || variants.count > MOST_VARIANTS)
        variants_free(&variants);
    runner_free(&runner);
    program_free(program);
    group(&variants, rule, context);
    return variants;
}

void variants_free(Variants *variants) {
    VEC_EACH (Variant, variant, *variants)
        VEC_FREE(variant->name);
    VEC_FREE(*variants);
}
