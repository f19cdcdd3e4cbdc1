/* From a question with finite sweeps and one open range to claims with that range alone. */
#include "theory/prove/claim.h"

enum { MOST_CLAIMS = 1000 };

Question question_rebound(Prover *prover, const Question *question, Span span, const char *value) {
    Question result = *question;
    Node *bindings = tree_copy_all(&prover->rule->tree, question->bindings);
    NODE_EDIT_EACH (binding, bindings)
        if (binding->span.source == span.source && binding->span.start <= span.start &&
            span.start < binding->span.end)
            binding->definition.value = rule_parse_own(prover->rule, value, GOAL_EXPRESSION);
    result.bindings = bindings;
    return result;
}

static const Term *constant(Executor *exec, const Node *node) {
    if (!node)
        return term_small(exec->algebra, 1);
    const Term *term = exec_number(exec, node);
    return term_is_constant(term) && term_is(exec->needs, 1)
               ? term
               : exec_refuse(exec, node->span, "this must be a constant");
}

static bool split(Claims *claims, Prover *prover, const Question *question, Executor *exec,
                  const Assignment *sweep) {
    const Node *list = sweep->value;
    SCOPED(List) *values = NULL;
    if (list->kind == NODE_RANGE) {
        const Term *last = constant(exec, list->range.last),
                   *step = constant(exec, list->range.step);
        for (const Term *at = constant(exec, list->range.first);
             list_count(values) <= MOST_CLAIMS &&
             fmpz_cmp(&at->value, &last->value) * fmpz_sgn(&step->value) <= 0;
             at = term_of(exec->algebra, TERM_ADD, at, step))
            list_push(&values, &at->value);
    } else if (list->kind == NODE_LIST) {
        NODE_EACH (item, list->items)
            list_push(&values, &constant(exec, item)->value);
    }
    if (!values || claims->count + values->count > MOST_CLAIMS || sweep->symbol->hidden)
        exec_refuse(exec, sweep->span,
                    "before the open range, a sweep must be a range or list of 1 to 1000 integers");
    SCOPED(Buffer) text = {0};
    for (size_t i = 0; !exec_is_blocked(exec) && i < list_count(values); i++) {
        text.count = 0;
        int_write(&text, &values->items[i]);
        const Question one = question_rebound(prover, question, sweep->span, buffer_string(&text));
        claims_add(claims, prover, &one);
    }
    return !exec_is_blocked(exec);
}

bool claims_add(Claims *claims, Prover *prover, const Question *question) {
    Faults faults = {0};
    Checked *checked = rule_check(prover->rule, question, prover->context, &faults);
    if (!checked) {
        prover->obstacle = faults.items[0];
        VEC_FREE(faults);
        return false;
    }
    if (!checked->question.open || node_count(question->columns) != 1 ||
        VEC_LAST(checked->question.columns).value->type != TYPE_INT) {
        checked_free(checked);
        fault_set(&prover->obstacle, STATUS_WRONG,
                  question->columns ? question->columns->span : NOWHERE,
                  "a claim is one condition, for a range with no end");
        return fault_help(&prover->obstacle, "write it like `prove survivor <= n for n = 1..`");
    }
    Executor exec = prover_executor(prover, checked);
    const Assignment *sweep = checked->question.assignments.items;
    SCOPED(Buffer) opaque = {0};
    for (; !sweep->swept; sweep++)
        exec_assign(&exec, sweep, &opaque);
    if (!node_is_open_range(sweep->value)) {
        split(claims, prover, question, &exec, sweep);
        checked_free(checked);
    } else {
        VEC_PUSH(*claims,
                 (Claim){*question, checked, sweep, constant(&exec, sweep->value->range.first),
                         constant(&exec, sweep->value->range.step)});
        if (fmpz_sgn(&VEC_LAST(*claims).stride->value) <= 0)
            exec_refuse(&exec, sweep->span, "the range of a claim must rise");
    }
    mem_free(exec.values);
    return prover->obstacle.status == STATUS_DONE;
}

void claims_free(Claims *claims) {
    VEC_EACH (Claim, claim, *claims)
        checked_free(claim->checked);
    VEC_FREE(*claims);
}
