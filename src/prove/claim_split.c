/* From a question with finite sweeps and one open range to claims with that range alone. */
#include "prove/claim.h"

enum { MOST_CLAIMS = 1000 };

Question question_rebound(Workshop *shop, const Question *question, Span span, const char *value) {
    Question result = *question;
    Node *bindings = tree_copy_all(&shop->rule->tree, question->bindings);
    NODE_EDIT_EACH (binding, bindings)
        if (binding->span.source == span.source && binding->span.start <= span.start &&
            span.start < binding->span.end)
            binding->definition.value = rule_parse_own(shop->rule, value, GOAL_EXPRESSION);
    result.bindings = bindings;
    return result;
}

static const Term *constant(Sketch *sketch, const Node *node) {
    if (!node)
        return term_small(sketch->algebra, 1);
    const Term *term = sketch_number(sketch, node);
    return term_is_constant(term) && term_is(sketch->needs, 1)
               ? term
               : sketch_refuse(sketch, node->span, "this must be a constant");
}

static bool split(Claims *claims, Workshop *shop, const Question *question, Sketch *sketch,
                  const Assignment *sweep) {
    const Node *list = sweep->value;
    List *values = NULL;
    if (list->kind == NODE_RANGE) {
        const Term *last = constant(sketch, list->range.last),
                   *step = constant(sketch, list->range.step);
        for (const Term *at = constant(sketch, list->range.first);
             list_count(values) <= MOST_CLAIMS &&
             fmpz_cmp(&at->value, &last->value) * fmpz_sgn(&step->value) <= 0;
             at = term_of(sketch->algebra, TERM_ADD, at, step))
            list_push(&values, &at->value);
    } else if (list->kind == NODE_LIST) {
        NODE_EACH (item, list->items)
            list_push(&values, &constant(sketch, item)->value);
    }
    if (!values || claims->count + values->count > MOST_CLAIMS || sweep->symbol->hidden)
        sketch_refuse(
            sketch, sweep->span,
            "before the open range, a sweep must be a range or list of 1 to 1000 integers");
    Buffer text = {0};
    for (size_t i = 0; !sketch_is_blocked(sketch) && i < list_count(values); i++) {
        text.count = 0;
        int_write(&text, &values->items[i]);
        const Question one = question_rebound(shop, question, sweep->span, buffer_string(&text));
        claims_add(claims, shop, &one);
    }
    VEC_FREE(text);
    list_release(&values);
    return !sketch_is_blocked(sketch);
}

bool claims_add(Claims *claims, Workshop *shop, const Question *question) {
    Faults faults = {0};
    Checked *checked = rule_check(shop->rule, question, shop->context, &faults);
    if (!checked) {
        shop->obstacle = faults.items[0];
        VEC_FREE(faults);
        return false;
    }
    if (!checked->question.open || node_count(question->columns) != 1 ||
        VEC_LAST(checked->question.columns).value->type != TYPE_INT) {
        checked_free(checked);
        fault_set(&shop->obstacle, STATUS_WRONG,
                  question->columns ? question->columns->span : NOWHERE,
                  "a claim is one condition, for a range with no end");
        return fault_help(&shop->obstacle, "write it like `prove survivor <= n for n = 1..`");
    }
    Sketch sketch = workshop_sketch(shop, checked);
    const Assignment *sweep = checked->question.assignments.items;
    Buffer opaque = {0};
    for (; !sweep->swept; sweep++)
        sketch_assign(&sketch, sweep, &opaque);
    VEC_FREE(opaque);
    if (!node_is_open_range(sweep->value)) {
        split(claims, shop, question, &sketch, sweep);
        checked_free(checked);
    } else {
        VEC_PUSH(*claims,
                 (Claim){*question, checked, sweep, constant(&sketch, sweep->value->range.first),
                         constant(&sketch, sweep->value->range.step)});
        if (fmpz_sgn(&VEC_LAST(*claims).stride->value) <= 0)
            sketch_refuse(&sketch, sweep->span, "the range of a claim must rise");
    }
    mem_free(sketch.values);
    return shop->obstacle.status == STATUS_DONE;
}

void claims_free(Claims *claims) {
    VEC_EACH (Claim, claim, *claims)
        checked_free(claim->checked);
    VEC_FREE(*claims);
}
