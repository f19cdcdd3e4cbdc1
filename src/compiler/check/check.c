/* The order in which a rule and its question are checked, and the list of mistakes. */
#include "compiler/check/checker.h"

Fault *mistake(Checker *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fault_vset(&c->latest, STATUS_WRONG, span, format, arguments);
    va_end(arguments);
    /* The rule is checked once for each question, and a place gets only its first message. */
    VEC_EACH (const Fault, fault, *c->faults)
        if (fault->span.source == span.source && fault->span.start == span.start)
            return &c->latest;
    return faults_add(c->faults, span, "%s", c->latest.message);
}

const char *quoted(Checker *c, Span span) {
    return span_quote_in(span, &c->checked->tree.arena);
}

Node *new_node(Checker *c, Node model) {
    return tree_add(&c->checked->tree, model);
}

Node *new_number(Checker *c, Span span, int64_t value) {
    return new_node(
        c, (Node){NODE_NUMBER, .span = span, .type = TYPE_INT, .number.value = (Int)value});
}

bool may_nest(Checker *c, Span span, uint32_t depth) {
    enum { MOST = 5 * LIMIT_NESTING };
    if (c->nesting + depth <= MOST) {
        c->nesting += depth;
        return true;
    }
    mistake(c, span, "functions or questions are written within each other too deeply here")
        ->status = STATUS_LIMIT;
    return false;
}

static void check_rule(Checker *c) {
    CheckedRule *rule = &c->checked->rule;
    c->at.phase = PHASE_RULE;
    Node *statements = check_statements(c, tree_copy_all(&c->checked->tree, c->rule));
    rule->body.statements = statements;
    rule->body.effects = gather_effects(statements);
    rule->top_scope = c->at.scope;
}

/* The names that an inner question has from the comprehensions round it hide all others. */
static void reveal_inputs(Checker *c) {
    for (size_t i = 0; c->inputs && i < c->inputs->count; i++) {
        Symbol *symbol = c->checked->question.inputs.items[i];
        if (!c->inputs->items[i].binds) {
            symbol->outer = c->at.scope;
            c->at.scope = symbol;
        }
    }
}

void check_pass(Checker *c) {
    const bool exact = c->at.exact;
    c->at.exact = false;
    c->body = &c->checked->rule.body;
    c->checked->rule.source = c->rule ? c->rule->span.source : NULL;
    check_rule_kind(c);
    check_params(c);
    const Symbol *params = c->at.scope;
    check_bindings(c);
    check_set_lines(c);
    check_first(c);
    const Symbol *bindings = c->at.scope;

    c->at.scope = params;
    check_rule(c);
    check_preference(c);
    check_forced_moves(c);
    c->bindings = bindings;
    c->at.exact = exact;
    reveal_inputs(c);
    check_question(c);
    check_uncalled(c);
    VEC_EACH (Symbol *const, symbol, c->checked->symbols)
        (*symbol)->value.type = type_closed((*symbol)->value.type);
    VEC_FREE(c->params);
}

Checked *check(const Node *rule, const Question *question, const Library *library,
               const Context *context, Faults *faults) {
    const size_t earlier_faults = faults->count;
    Hints hints = {0};
    Checked *checked = NULL;
    do {
        hints.learnt = hints.waiting = false;
        faults->count = earlier_faults;
        checked = mem_alloc(1, sizeof *checked);
        checked->library = library;
        Checker c = {checked, context, faults, .rule = rule, question, .hints = &hints};
        check_pass(&c);
        if (!hints.learnt && hints.waiting && !hints.guessing && c.latest.status == STATUS_DONE)
            hints.learnt = hints.guessing = true;
        if (hints.learnt || c.latest.status != STATUS_DONE) {
            checked_free(checked);
            checked = NULL;
        }
    } while (hints.learnt);
    interner_free(&hints.places);
    VEC_FREE(hints.types);
    return checked;
}

void checked_free(Checked *checked) {
    if (!checked)
        return;
    VEC_EACH (Int *const, number, checked->numbers)
        int_clear(*number);
    VEC_EACH (Instance *const, instance, checked->instances) {
        VEC_FREE((*instance)->params);
        VEC_FREE((*instance)->callees);
    }
    VEC_EACH (Inner *const, inner, checked->inners)
        checked_free((*inner)->checked);
    VEC_FREE(checked->instances);
    VEC_FREE(checked->inners);
    VEC_FREE(checked->warnings);
    VEC_FREE(checked->question.inputs);
    VEC_FREE(checked->numbers);
    VEC_FREE(checked->symbols);
    VEC_FREE(checked->question.assignments);
    VEC_FREE(checked->question.settings);
    VEC_FREE(checked->question.columns);
    tree_free(&checked->tree);
    mem_free(checked);
}
