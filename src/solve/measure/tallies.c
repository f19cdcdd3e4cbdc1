/* The mean of a sum of tallies, and the number of plays. A mean is the flow along each edge times
 * what that is worth. With a `given`, and for plays, it is a value of the chain, found from the
 * ends backward. */
#include "solve/measure/measuring.h"

/* The numbers of a node's value. The second takes each amount without its sign. The third is the
 * chance of the `given`, which is needed first, since a reward counts only where that holds. */
enum { AT_TOTAL, AT_SIZE, AT_CHANCE, WIDTH };

/* How much the measure rises with each tally, found at the end of a run that the walker is at. */
static bool find_slopes(const Measuring *m, const Walker *walker, Ratio *slopes) {
    const RuleCode *rule = &walker->vm->program->rule;
    SCOPED(Ratio) amount = RATIO_ZERO;
    for (size_t i = 0; i < rule->tallies.count; i++) {
        Int *tally = state_tally(&walker->vm->state, rule->tallies.items[i]);
        for (int pass = 0; pass < 2; pass++) {
            const List *result = NULL;
            if (!measure_judge(m->query.measure, walker, &result))
                return false;
            assert(list_count(result) == 1);
            value_as_ratio(m->query.measure->type, result->items, &amount);
            fmpq_sub(&slopes[i], &amount, &slopes[i]);
            int_add(tally, tally, INT(1));
        }
    }
    return true;
}

/* Puts in `tallies` those of the state that each node has stored. */
static bool read_tallies(Measuring *m, Explorer *explorer, List **tallies) {
    const RuleCode *rule = &m->graph.vm->program->rule;
    list_own(tallies, 0);
    for (uint32_t node = 0; node < m->graph.paths.nodes.count; node++) {
        if (!graph_load(&m->graph, explorer, node))
            return false;
        VEC_EACH (const Register, tally, rule->tallies)
            list_push(tallies, state_tally(&explorer->walker.vm->state, *tally));
    }
    return true;
}

/* With the explorer at the far end of an edge. A node's value holds for the tallies that it stored,
 * so the reward is what the difference from those is worth. */
static void note_edge(Measuring *m, Explorer *explorer, uint32_t index, const Int *stored,
                      const Ratio *slopes) {
    const RuleCode *rule = &m->graph.vm->program->rule;
    const Edge edge = m->graph.paths.edges.items[index];
    const Int *before = stored + rule->tallies.count * graph_source(&m->graph, index);
    SCOPED(Ratio) gap = RATIO_ZERO;
    for (size_t i = 0; i < rule->tallies.count; i++) {
        const Int *now = state_tally(&explorer->walker.vm->state, rule->tallies.items[i]);
        m->rises[i] |= int_less(&before[i], now);
        m->falls[i] |= int_less(now, &before[i]);
        if (!edge_is_node(edge))
            continue;
        int_sub(&gap.num, now, &stored[edge * rule->tallies.count + i]);
        ratio_add_product(&m->rewards[index], &gap, &slopes[i]);
    }
}

static bool has_amount(Edge edge) {
    return !edge_is_node(edge) && edge != EDGE_NOWHERE && edge != (EDGE_END | EMPTY_TUPLE);
}

bool tallies_follow(Measuring *m) {
    const Paths *paths = &m->graph.paths;
    const size_t count = m->graph.vm->program->rule.tallies.count;
    Ratio *slopes = ratios_new(count);
    SCOPED(List) *stored = NULL;
    Explorer *explorer = graph_explorer(&m->graph, 0);
    m->rewards = ratios_new(paths->edges.count);
    uint32_t end = 1;
    while (end < paths->edges.count && !has_amount(paths->edges.items[end]))
        end++;
    bool ok = read_tallies(m, explorer, &stored) &&
              (end == paths->edges.count || (measuring_take_edge(m, explorer, end) &&
                                             find_slopes(m, &explorer->walker, slopes)));
    for (uint32_t index = 1; ok && index < paths->edges.count; index++)
        if (paths->edges.items[index] != EDGE_NOWHERE &&
            (ok = measuring_take_edge(m, explorer, index)))
            note_edge(m, explorer, index, stored->items, slopes);
    ratios_free(slopes, count);
    if (!ok)
        m->graph.vm->fault = explorer->walker.vm->fault;
    return ok;
}

void tallies_forget(Measuring *m) {
    ratios_free(m->rewards, m->rewards ? m->graph.paths.edges.count : 0);
    numbers_free(m->chain.field, m->ahead, m->graph.paths.nodes.count);
    m->rewards = NULL;
    m->ahead = NULL;
}

/* `ahead` is the chance of the `given` from each node, or NULL. */
static void add_amount(const Measuring *m, uint32_t index, const Number *share, const Number *ahead,
                       size_t width, Number *total) {
    const Chain *chain = &m->chain;
    const Edge edge = m->graph.paths.edges.items[index];
    if (!edge_is_node(edge) && !has_amount(edge))
        return;
    SCOPED(Ratio) amount = RATIO_ZERO;
    Number weight = number_zero(chain->field);
    const Number one = number_of(chain->field, &(Ratio){1, 1});
    number_add_product(chain->field, &weight, share,
                       edge_is_node(edge) && ahead ? &ahead[edge] : &one);
    if (edge_is_node(edge))
        fmpq_set(&amount, &m->rewards[index]);
    else
        value_as_ratio(m->query.measure->type,
                       &tuples_get(&m->tuples, edge & ~EDGE_END)->terms[0].num, &amount);
    for (size_t i = AT_TOTAL; i < width && i <= AT_SIZE; i++, fmpq_abs(&amount, &amount)) {
        const Number worth = number_of(chain->field, &amount);
        number_add_product(chain->field, &total[i], &weight, &worth);
    }
    if (width > AT_CHANCE && !edge_is_node(edge))
        number_add(chain->field, &total[AT_CHANCE], share);
    number_clear(chain->field, &weight);
}

static void add_worth(const Chain *chain, uint32_t index, const Number *share, Number *total) {
    const Measuring *m = (const Measuring *)chain;
    add_amount(m, index, share, m->ahead, chain->width, total);
}

static bool total_by_flow(Measuring *m, Ratio *total, Ratio *size) {
    Chain *chain = &m->chain;
    const Field field = chain->field;
    m->visits = numbers_new(field, m->graph.paths.nodes.count);
    if (!flow_find(chain, m->visits))
        return false;
    Number sums[] = {number_zero(field), number_zero(field)}, own[] = {sums[0], sums[1]};
    for (uint32_t node = 0; node < m->graph.paths.nodes.count; node++) {
        for (Ways ways = ways_from(chain, node); ways_next(chain, &ways);)
            add_amount(m, ways.index, &ways.share, NULL, field == FIELD_ROUGH ? AT_CHANCE : AT_SIZE,
                       own);
        for (size_t i = 0; i < COUNT_OF(sums); i++) {
            number_add_product(field, &sums[i], &m->visits[node], &own[i]);
            number_clear(field, &own[i]);
        }
    }
    number_to_ratio(field, &sums[AT_TOTAL], total);
    number_to_ratio(field, &sums[AT_SIZE], size);
    number_clear(field, &sums[AT_TOTAL]);
    return true;
}

static bool solve(Chain *chain, bool ends_only) {
    chain->ends_only = ends_only;
    for (size_t i = 0; i < chain->components.ends.count; i++)
        if (!chain_solve(chain, component_at(&chain->components, i)))
            return false;
    return true;
}

bool tallies_total(Measuring *m, Ratio *total, Ratio *size, Ratio *chance) {
    Chain *chain = &m->chain;
    const Measure *measure = m->query.measure;
    const size_t nodes = m->graph.paths.nodes.count;
    const Edge start = m->graph.paths.edges.items[0];
    fmpq_set_si(chance, start != (EDGE_END | EMPTY_TUPLE), 1);
    if (has_amount(start))
        value_as_ratio(measure->type, &tuples_get(&m->tuples, start & ~EDGE_END)->terms[0].num,
                       total);
    if (!edge_is_node(start))
        return true;
    if (chain->sums && chain->components.has_cycle)
        return fault_error(&m->query.vm->fault,
                           "the plays cannot be counted, because they can go round for ever");
    /* Going backward, exact values are often far shorter than the chances of the way there. */
    if (!chain->sums && !measure->is_given &&
        (chain->components.has_cycle || chain->field != FIELD_EXACT))
        return total_by_flow(m, total, size);
    chain_close(chain);
    chain->width = measure->is_given ? WIDTH : AT_SIZE;
    chain->add_worth = add_worth;
    chain_open(chain);
    if (measure->is_given) {
        if (!solve(chain, true))
            return false;
        m->ahead = numbers_new(chain->field, nodes);
        for (uint32_t node = 0; node < nodes; node++)
            number_add(chain->field, &m->ahead[node], &chain_value(chain, node)[AT_CHANCE]);
        number_to_ratio(chain->field, &m->ahead[0], chance);
    }
    if (!solve(chain, !m->rewards))
        return false;
    number_to_ratio(chain->field, chain_value(chain, 0), total);
    if (chain->width > AT_SIZE)
        number_to_ratio(chain->field, &chain_value(chain, 0)[AT_SIZE], size);
    return true;
}
