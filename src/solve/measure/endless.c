/* Plays that never end. Each keeps, in the end, to the states of one trap. A measure has a value
 * for it if that is the same in all of those. */
#include "solve/measure/measuring.h"

bool endless_refuse(const Query *query) {
    fault_error(&query->vm->fault,
                query->game ? "the players' best moves can lead to a play that never ends"
                            : "the rolls can lead to a loop that never ends");
    return fault_help(&query->vm->fault,
                      "ask for `chance(endless)`, or for a `mean(... given not endless)`");
}

static bool advise(const Query *query) {
    return fault_help(&query->vm->fault,
                      query->measure->kind == MEASURE_CHANCE
                          ? "to count only the plays that end, write `chance(not endless and ...)`"
                          : "to leave such plays out, add `given not endless`");
}

/* The tuple that the measure gives at a node. */
static bool judge_at(Measuring *m, uint32_t node, TupleId *tuple) {
    Explorer *explorer = graph_explorer(&m->graph, 0);
    Machine *vm = explorer->walker.vm;
    const QuestionCode *question = &vm->program->question;
    const List *result = NULL;
    bool ok = graph_load(&m->graph, explorer, node);
    vm->state.ints[question->is_endless] = 1;
    vm->state.ints[question->endless_at] =
        ok ? (Int)walker_site(&explorer->walker)->span.start + 1 : 0;
    ok = ok && measure_judge(m->query.measure, &explorer->walker, &result);
    vm->state.ints[question->is_endless] = vm->state.ints[question->endless_at] = 0;
    *tuple = list_count(result) ? tuples_of_ints(&m->tuples, &explorer->hints, result->items, 1)
                                : EMPTY_TUPLE;
    if (ok)
        return true;
    m->query.vm->fault = vm->fault;
    if (vm->fault.status != STATUS_ERROR)
        return false;
    fault_note(&m->query.vm->fault, "in a play that never ends");
    return advise(&m->query);
}

static bool gather_trap(Measuring *m, Component trap, Distribution *found) {
    const uint32_t *order = m->chain.components.order;
    TupleId first = EMPTY_TUPLE, tuple = EMPTY_TUPLE;
    for (uint32_t at = trap.start; at < trap.end; at++) {
        if (!judge_at(m, order[at], &tuple))
            return false;
        first = at == trap.start ? tuple : first;
        if (tuple == EMPTY_TUPLE && first == EMPTY_TUPLE)
            continue;
        if (m->query.measure->kind == MEASURE_MEAN)
            return endless_refuse(&m->query);
        if (tuple != first) {
            fault_error(&m->query.vm->fault,
                        "a play may never end, and this keeps changing as it goes on");
            return advise(&m->query);
        }
        number_add(found->field,
                   distribution_add(found, &tuples_get(&m->tuples, tuple)->terms[0].num),
                   &m->visits[order[at]]);
    }
    return true;
}

bool endless_gather(Measuring *m, Distribution *found) {
    for (size_t i = 0; m->judges_traps && i < m->chain.components.ends.count; i++) {
        const Component component = component_at(&m->chain.components, i);
        if (flow_is_trap(&m->chain, component) && !gather_trap(m, component, found))
            return false;
    }
    return true;
}
