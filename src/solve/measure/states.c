/* The graph of a measure. Each has its own, since it may read what the solver's keys leave out.
 *
 * Where a run can come back to a state, its tallies would make the states endless. A sum of them is
 * then a reward on each edge, and one that is compared with constants is counted only as far as
 * the last of those. */
#include "solve/measure/measuring.h"

#include "solve/graph/faults.h"
#include "solve/puzzle/puzzle.h"

static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    (void)depth;
    const Query *query = &((const Measuring *)data)->query;
    if (query->game)
        *picks = game_picks(query->game, explorer->walker.at);
    follow_forced(&explorer->walker, query->settings, picks);
    return picks->count > 0 || query->measure->kind == MEASURE_PLAYS ||
           walker_refuse_forced(&explorer->walker, query->settings);
}

bool measure_judge(const Measure *measure, const Walker *walker, const List **result) {
    Machine *vm = walker->vm;
    *result = NULL;
    if (measure->entry == NO_ENTRY)
        return true;
    Event event = vm_enter(vm, measure->entry);
    for (; event == EVENT_ASK; event = vm_enter(vm, vm->state.pc + 1))
        walker_list_moves(walker, &vm->state.lists[vm->program->code.items[vm->state.pc].a]);
    *result = event == EVENT_RESULT ? vm_result(vm) : NULL;
    return event == EVENT_RESULT;
}

static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    (void)player;
    Measuring *m = data;
    if (explorer->walker.made < list_count(m->query.settings->after)) {
        *edge = EDGE_NOWHERE;
        return m->query.measure->kind == MEASURE_PLAYS ||
               walker_refuse_forced(&explorer->walker, m->query.settings);
    }
    const List *result = NULL;
    const bool ok = measure_judge(m->query.measure, &explorer->walker, &result);
    *edge = EDGE_END |
            (list_count(result) ? tuples_of_ints(&m->tuples, &explorer->hints, result->items, 1)
                                : EMPTY_TUPLE);
    return ok;
}

static Picks picks_of(const Chain *chain, uint32_t node) {
    const Measuring *m = (const Measuring *)chain;
    Picks picks = graph_options(&m->graph, node);
    picks.odds = m->query.game ? game_picks(m->query.game, m->guided[node]).odds : picks.odds;
    return picks;
}

Measuring *measuring_new(const Query *query) {
    const size_t tallies = query->vm->program->rule.tallies.count;
    Measuring *m = mem_alloc(1, sizeof *m);
    m->chain = (Chain){&m->graph, query->field, .sums = query->measure->kind == MEASURE_PLAYS,
                       .picks = picks_of};
    m->query = *query;
    m->rises = mem_alloc(2 * tallies, sizeof(bool));
    m->falls = m->rises + tallies;
    tuples_init(&m->tuples);
    return m;
}

static void drop_graph(Measuring *m) {
    tallies_forget(m);
    numbers_free(m->chain.field, m->visits, m->graph.paths.nodes.count);
    mem_free(m->guided);
    m->visits = NULL;
    m->guided = NULL;
    chain_close(&m->chain);
    graph_free(&m->graph);
}

void measuring_free(Measuring *m) {
    if (!m)
        return;
    drop_graph(m);
    keying_free(&m->keying);
    tuples_free(&m->tuples);
    mem_free(m->rises);
    mem_free(m);
}

static void find_guided(Measuring *m) {
    const Paths *paths = &m->graph.paths, *guide = &m->query.game->graph.paths;
    m->guided = mem_alloc(paths->nodes.count, sizeof *m->guided);
    m->guided[0] = guide->edges.items[0];
    for (uint32_t node = 1; node < paths->nodes.count; node++) {
        const uint32_t via = paths->nodes.items[node].via, source = graph_source(&m->graph, via);
        m->guided[node] =
            paths_edges(guide, m->guided[source])[via - paths->nodes.items[source].first_edge];
    }
}

static bool explore(Measuring *m, bool by_history) {
    const Query *query = &m->query;
    const Exploration exploration = {&m->keying,
                                     query->game ? &query->game->graph.paths : NULL,
                                     by_history ? UNBOUNDED : 0,
                                     by_history,
                                     .symmetric = query->measure->symmetric && !query->game,
                                     .moves_counted = list_count(query->settings->after),
                                     .data = m,
                                     .arrive = arrive,
                                     .judge = judge};
    drop_graph(m);
    if (!graph_explore(&m->graph, &exploration, query->vm))
        return false;
    chain_open(&m->chain);
    if (query->game)
        find_guided(m);
    return true;
}

bool measuring_take_edge(Measuring *m, Explorer *explorer, uint32_t index) {
    if (index == 0)
        return walker_start(&explorer->walker);
    const uint32_t node = graph_source(&m->graph, index);
    return context_go_on(explorer->walker.vm->context, &explorer->walker.vm->fault) &&
           graph_load(&m->graph, explorer, node) &&
           walker_take(&explorer->walker, index - m->graph.paths.nodes.items[node].first_edge);
}

bool measuring_judge_ends(Measuring *m) {
    graph_dismiss_explorers(&m->graph);
    Explorer *explorer = graph_explorer(&m->graph, 0);
    for (uint32_t index = 0; index < m->graph.paths.edges.count; index++) {
        Edge *edge = &m->graph.paths.edges.items[index];
        if (edge_is_node(*edge) || *edge == EDGE_NOWHERE ||
            (measuring_take_edge(m, explorer, index) && judge(m, explorer, NULL, edge)))
            continue;
        m->query.vm->fault = explorer->walker.vm->fault;
        return index > 0 && graph_fail(&m->graph, 0, graph_source(&m->graph, index));
    }
    return true;
}

static bool refuse_tally(Fault *fault, const char *reason) {
    fault_error(fault, "this run can come back to a state, and %s", reason);
    return fault_help(fault, "ask for the `mean` of a sum of multiples of `round` and tallies, or "
                             "the `chance` that one is less than, or equal to, a constant");
}

static bool cap_tallies(Measuring *m) {
    Machine *vm = m->query.vm;
    const List *bounds = vm->state.lists[m->query.measure->bounds];
    for (size_t site = 0; site < vm->program->rule.sites.count; site++)
        VEC_EACH (const Register, tally, m->keying.sites[site].tallies)
            if (m->rises[*tally] && m->falls[*tally])
                return refuse_tally(
                    &vm->fault,
                    "a tally that goes both up and down has endlessly many values that matter");
    m->keying.caps = true;
    m->keying.falls = m->falls;
    return (list_count(bounds) == 0 ||
            (maths_fold(FOLD_MIN, &m->keying.least, bounds, vm->context, &vm->fault) &&
             maths_fold(FOLD_MAX, &m->keying.most, bounds, vm->context, &vm->fault))) &&
           explore(m, false);
}

static Demand demand_of(const Measuring *m) {
    return (Demand){{m->query.measure->entry, NO_ENTRY}, PART_WHO, .at_choices = m->judges_traps};
}

static void key_afresh(Measuring *m) {
    const Demand demand = demand_of(m);
    keying_free(&m->keying);
    keying_init(&m->keying, m->query.vm->program, &demand);
}

static bool find_graph(Measuring *m) {
    Machine *vm = m->query.vm;
    const Measure *measure = m->query.measure;
    const bool may_revisit = vm->program->rule.may_revisit;
    key_afresh(m);
    const bool measures = measure->tally_use == TALLIES_SUMMED && !measure->reads_moves;
    if (may_revisit ? measure->tally_use == TALLIES_UNUSED && !measure->reads_moves
                    : !measures || !vm->context->shortcuts)
        return explore(m, measure->reads_moves || (!vm->context->shortcuts && !may_revisit));

    /* A first search only finds whether there is a cycle, so it need not measure anything. */
    Measure blind = *measure;
    blind.entry = measures ? blind.entry : NO_ENTRY;
    m->query.measure = &blind;
    keying_set_tallies_apart(&m->keying);
    bool ok = explore(m, false);
    const bool cycles = ok && m->chain.components.has_cycle;
    if (ok && (measures || (cycles && measure->tally_use == TALLIES_COMPARED)))
        ok = tallies_follow(m);
    m->query.measure = measure;
    if (!ok || measures || (cycles && measure->kind == MEASURE_PLAYS))
        return ok;
    if (!cycles) {
        key_afresh(m);
        return explore(m, measure->reads_moves);
    }
    if (measure->reads_moves || measure->tally_use == TALLIES_TANGLED)
        return refuse_tally(&vm->fault, measure->reads_moves
                                            ? "its `moves` can be endlessly many"
                                            : "this needs every value that a tally can take");
    return cap_tallies(m);
}

/* A game has been searched for faults when it was solved. */
static bool find_faults(Measuring *m) {
    const Query *query = &m->query;
    const Demand demand = demand_of(m);
    return query->game || !keys_may_hide_faults(query->vm->program, &demand) ||
           graph_find_faults(query->vm,
                             &(Exploration){.symmetric = query->vm->program->rule.symmetric &&
                                                         !query->settings->after,
                                            .moves_counted = list_count(query->settings->after),
                                            .data = m,
                                            .arrive = arrive});
}

bool measuring_explore(Measuring *m) {
    if (!find_faults(m) || !find_graph(m))
        return false;
    const Measure *measure = m->query.measure;
    m->judges_traps =
        measure->kind != MEASURE_PLAYS && measure->entry != NO_ENTRY && flow_has_trap(&m->chain);
    if (m->judges_traps && measure->kind == MEASURE_MEAN && !measure->is_given)
        return endless_refuse(&m->query);
    return !m->judges_traps || find_graph(m);
}
