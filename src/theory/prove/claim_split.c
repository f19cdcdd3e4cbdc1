/* From a question to claims, in which every sweep is a range that is open or depends on one. */
#include "theory/prove/claim.h"

enum { MOST_CLAIMS = 1000 };

Node *number_node(Prover *prover, const Int *value) {
    SCOPED(Buffer) text = {0};
    int_write(&text, value);
    return rule_parse_own(prover->rule, buffer_string(&text), GOAL_EXPRESSION);
}

/* NULL if it is no constant. */
static const Term *constant(Executor *exec, const Node *node) {
    const Term *term = node ? exec_number(exec, node) : term_small(exec->algebra, 1);
    return term_is_constant(term) && !exec_is_blocked(exec) && term_is(exec->needs, 1) ? term
                                                                                       : NULL;
}

/* Fails unless the sweep is over a few constants. */
static bool list_values(const Executor *outer, const Node *list, List **values) {
    Executor exec = *outer;
    exec.needs = exec.guard;
    if (list->kind == NODE_LIST) {
        NODE_EACH (item, list->items) {
            const Term *value = constant(&exec, item);
            if (!value)
                return false;
            list_push(values, &value->value);
        }
    } else if (list->kind == NODE_RANGE && list->range.last) {
        const Term *at = constant(&exec, list->range.first),
                   *last = constant(&exec, list->range.last),
                   *step = constant(&exec, list->range.step);
        for (; at && last && step && list_count(*values) <= MOST_CLAIMS &&
               fmpz_cmp(&at->value, &last->value) * fmpz_sgn(&step->value) <= 0;
             at = term_of(exec.algebra, TERM_ADD, at, step))
            list_push(values, &at->value);
    }
    return list_count(*values) > 0 && list_count(*values) <= MOST_CLAIMS;
}

/* Returns the first sweep over a few constants, with those; or else NULL, with all the variables.
 */
static const Assignment *find_variables(Claim *claim, Executor *exec, List **values) {
    SCOPED(Buffer) opaque = {0};
    Variables *variables = &claim->variables;
    const Symbol *last = claim->checked->question.last_swept;
    for (const Assignment *sweep = claim->checked->question.assignments.items;
         !exec_is_blocked(exec); sweep++) {
        if (!sweep->swept) {
            exec_assign(exec, sweep, &opaque);
            continue;
        }
        list_clear(values);
        if (!sweep->symbol->hidden && list_values(exec, sweep->value, values))
            return sweep;
        if (sweep->value->kind != NODE_RANGE || variables->count == MOST_VARIABLES) {
            exec_refuse(exec, sweep->span,
                        "a claim may sweep 4 ranges, and lists of up to 1000 integers");
            break;
        }
        exec->values[sweep->symbol->number] =
            symbolic_number(variable_unknown(exec->algebra, variables->count));
        variables->items[variables->count++] = sweep;
        if (sweep->symbol == last)
            break;
    }
    return NULL;
}

static bool has_open_range(const Node *bindings) {
    NODE_EACH (binding, bindings)
        if (node_is_open_range(binding->definition.value))
            return true;
    return false;
}

bool claims_add(Claims *claims, Prover *prover, const Question *question) {
    FREED Faults faults = {0};
    Claim claim = {*question};
    claim.question.is_claim = true;
    if (!(claim.checked = rule_check(prover->rule, &claim.question, prover->context, &faults))) {
        prover->obstacle = faults.items[0];
        return false;
    }
    if (!has_open_range(question->bindings) || node_count(question->columns) != 1 ||
        VEC_LAST(claim.checked->question.columns).value->type != TYPE_INT) {
        checked_free(claim.checked);
        fault_set(&prover->obstacle, STATUS_WRONG,
                  question->columns ? question->columns->span : NOWHERE,
                  "a claim is one condition, for a range with no end");
        return fault_help(&prover->obstacle, "write it like `prove survivor <= n for n = 1..`");
    }
    Executor exec = prover_executor(prover, claim.checked);
    SCOPED(List) *values = NULL;
    const Assignment *sweep = find_variables(&claim, &exec, &values);
    if (sweep && claims->count + values->count > MOST_CLAIMS)
        exec_refuse(&exec, sweep->span, "this makes more than 1000 claims");
    for (size_t i = 0; sweep && !prover_is_blocked(prover) && i < values->count; i++) {
        Question one = *question;
        one.bindings =
            bindings_with_value(&prover->rule->tree, question->bindings, sweep->symbol->name,
                                number_node(prover, &values->items[i]));
        claims_add(claims, prover, &one);
    }
    mem_free(exec.values);
    if (sweep)
        checked_free(claim.checked);
    else
        VEC_PUSH(*claims, claim);
    return !prover_is_blocked(prover);
}

static bool note_falsehood(void *is_false, const Runner *runner, const Fault *fault) {
    *(bool *)is_false =
        !fault && runner->row.ints[VEC_LAST(runner->row.program->question.columns).value.at] == 0;
    return false;
}

static bool is_sweep(const Node *value) {
    return value->kind == NODE_RANGE || value->kind == NODE_LIST || value->kind == NODE_DATA;
}

/* Whether a value is surely not among others. An open range is taken as far as the value. */
static bool lies_outside(Prover *prover, const Node *value, const Node *others) {
    Tree *tree = &prover->rule->tree;
    Node *list = tree_copy(tree, others);
    if (node_is_open_range(list))
        list->range.last = tree_copy(tree, value);
    if (!is_sweep(list))
        list = tree_add(tree, (Node){NODE_LIST, .span = list->span, .items = list});
    bool is_false = false;
    const Question question = {tree_add(
        tree, (Node){NODE_IN, .span = list->span, .membership = {tree_copy(tree, value), list}})};
    trial_run(prover, NULL, &question, note_falsehood, &is_false);
    prover->obstacle = (Fault){0};
    return is_false;
}

bool question_narrow(Prover *prover, Question *question, const Node *bindings) {
    Node *all = tree_copy_all(&prover->rule->tree, question->bindings), **front = &all;
    bool fits = true;
    NODE_EACH (given, bindings) {
        Node *own = all;
        while (own &&
               strcmp(own->definition.name->name.text, given->definition.name->name.text) != 0)
            own = own->next;
        if (!own) {
            own = tree_copy(&prover->rule->tree, given);
            own->next = *front;
            *front = own;
            front = &own->next;
        } else if (!is_sweep(own->definition.value)) {
            fits &= !lies_outside(prover, own->definition.value, given->definition.value);
        } else {
            fits &= is_sweep(given->definition.value) ||
                    !lies_outside(prover, given->definition.value, own->definition.value);
            own->definition.value = tree_copy(&prover->rule->tree, given->definition.value);
        }
    }
    question->bindings = all;
    return fits && has_open_range(all);
}

void claims_free(Claims *claims) {
    VEC_EACH (Claim, claim, *claims)
        checked_free(claim->checked);
    VEC_FREE(*claims);
}
