/* Measures. Each explores a graph of its own, since it may read what the solver's keys leave out.
 *
 * Where a run can come back to a state, its tallies would make the states endless. A sum of them is
 * then a reward on each edge, and one that is compared with constants is counted only as far as
 * the last of those. */
#include "solve/measure.h"

#include "solve/chance/chain.h"
#include "solve/graph/faults.h"
#include "solve/puzzle/puzzle.h"

/* The numbers of a node's value. The second, which only a mean in floats has, takes each amount
 * without its sign. */
enum { AT_TOTAL, AT_SIZE, WIDTH };

typedef struct {
    Chain chain; /* first, so that the chain is its measuring */
    const Measure *measure;
    const Settings *settings;
    const Game *game;
    Tuples tuples;
    Keying keying;
    Graph graph;
    uint32_t *guided;    /* by node: the game's node */
    Int *rewards;        /* by edge, or NULL */
    bool *rises, *falls; /* by tally: whether any edge does that to it */
} Measuring;

static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    (void)depth;
    const Measuring *m = data;
    if (m->game)
        *picks = game_picks(m->game, explorer->walker.at);
    follow_forced(&explorer->walker, m->settings, picks);
    return picks->count > 0 || !m->measure->averages ||
           walker_refuse_forced(&explorer->walker, m->settings);
}

/* What a finished run adds, or NULL with a fault. */
static const Int *contribution(const Measuring *m, const Walker *walker) {
    static const Int one = 1;
    Machine *vm = walker->vm;
    if (m->measure->entry == NO_ENTRY)
        return &one;
    Event event = vm_enter(vm, m->measure->entry);
    for (; event == EVENT_ASK; event = vm_enter(vm, vm->state.pc + 1))
        walker_list_moves(walker, &vm->state.lists[vm->program->code.items[vm->state.pc].a]);
    return event == EVENT_RESULT ? vm_result(vm)->items : NULL;
}

static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    (void)player;
    Measuring *m = data;
    if (explorer->walker.made < list_count(m->settings->after)) {
        *edge = EDGE_NOWHERE;
        return !m->measure->averages || walker_refuse_forced(&explorer->walker, m->settings);
    }
    const Int *amount = contribution(m, &explorer->walker);
    if (amount)
        *edge = EDGE_END | tuples_of_ints(&m->tuples, &explorer->hints, amount, 1);
    return amount != NULL;
}

static Picks picks_of(const Chain *chain, uint32_t node) {
    const Measuring *m = (const Measuring *)chain;
    Picks picks = graph_options(&m->graph, node);
    picks.odds = m->game ? game_picks(m->game, m->guided[node]).odds : picks.odds;
    return picks;
}

static void add_worth(const Chain *chain, uint32_t index, const Number *share, Number *total) {
    const Measuring *m = (const Measuring *)chain;
    const Edge edge = m->graph.paths.edges.items[index];
    const Ratio amount = edge_is_node(edge) ? (Ratio){m->rewards[index], 1}
                                            : tuples_get(&m->tuples, edge & ~EDGE_END)->terms[0];
    Number worth = number_of(chain->field, &amount);
    number_add_product(chain->field, &total[AT_TOTAL], share, &worth);
    if (chain->width > AT_SIZE) {
        worth.rough.scaled = fabs(worth.rough.scaled);
        number_add_product(chain->field, &total[AT_SIZE], share, &worth);
    }
}

static bool explore(Measuring *m, Machine *vm, bool by_history) {
    const Exploration exploration = {&m->keying,
                                     m->game ? &m->game->graph.paths : NULL,
                                     by_history ? UNBOUNDED : 0,
                                     by_history,
                                     .symmetric = m->measure->symmetric && !m->game,
                                     .moves_counted = list_count(m->settings->after),
                                     .data = m,
                                     .arrive = arrive,
                                     .judge = judge};
    chain_close(&m->chain);
    graph_free(&m->graph);
    if (!graph_explore(&m->graph, &exploration, vm))
        return false;
    chain_open(&m->chain);
    return true;
}

/* How much the measure rises with each tally, found at the end of a run that the walker is at. */
static bool find_slopes(const Measuring *m, const Walker *walker, Int *slopes) {
    const RuleCode *rule = &walker->vm->program->rule;
    for (size_t i = 0; i < rule->tallies.count; i++) {
        Int *tally = state_tally(&walker->vm->state, rule->tallies.items[i]);
        for (int pass = 0; pass < 2; pass++) {
            const Int *amount = contribution(m, walker);
            if (!amount)
                return false;
            int_sub(&slopes[i], amount, &slopes[i]);
            int_add(tally, tally, INT(1));
        }
    }
    return true;
}

/* Puts in `tallies` those of the state that each node has stored. */
static bool read_tallies(Measuring *m, Explorer *explorer, Int *tallies) {
    const RuleCode *rule = &m->graph.vm->program->rule;
    for (uint32_t node = 0; node < m->graph.paths.nodes.count; node++) {
        if (!graph_load(&m->graph, explorer, node))
            return false;
        VEC_EACH (const Register, tally, rule->tallies)
            *tallies++ = int_copy(state_tally(&explorer->walker.vm->state, *tally));
    }
    return true;
}

/* With the explorer at the far end of an edge. A node's value holds for the tallies that it stored,
 * so the reward is what the difference from those is worth. */
static void note_edge(Measuring *m, Explorer *explorer, uint32_t index, const Int *before,
                      const Int *stored, const Int *slopes) {
    const RuleCode *rule = &m->graph.vm->program->rule;
    const Edge edge = m->graph.paths.edges.items[index];
    SCOPED(Int) gap = 0;
    for (size_t i = 0; i < rule->tallies.count; i++) {
        const Int *now = state_tally(&explorer->walker.vm->state, rule->tallies.items[i]);
        m->rises[i] |= int_less(&before[i], now);
        m->falls[i] |= int_less(now, &before[i]);
        if (!edge_is_node(edge))
            continue;
        int_sub(&gap, now, &stored[edge * rule->tallies.count + i]);
        fmpz_addmul(&m->rewards[index], &gap, &slopes[i]);
    }
}

static bool take_edge(Measuring *m, Explorer *explorer, uint32_t index) {
    const uint32_t node = graph_source(&m->graph, index);
    return context_go_on(explorer->walker.vm->context, &explorer->walker.vm->fault) &&
           graph_load(&m->graph, explorer, node) &&
           walker_take(&explorer->walker, index - m->graph.paths.nodes.items[node].first_edge);
}

static bool follow_tallies(Measuring *m) {
    const Paths *paths = &m->graph.paths;
    const size_t count = m->graph.vm->program->rule.tallies.count,
                 all = count * (paths->nodes.count + 1);
    Int *slopes = mem_alloc(all, sizeof(Int)), *stored = slopes + count;
    Explorer *explorer = graph_explorer(&m->graph, 0);
    m->rewards = mem_alloc(paths->edges.count, sizeof(Int));
    uint32_t end = 1;
    while (end < paths->edges.count &&
           (edge_is_node(paths->edges.items[end]) || paths->edges.items[end] == EDGE_NOWHERE))
        end++;
    bool ok = read_tallies(m, explorer, stored) &&
              (end == paths->edges.count ||
               (take_edge(m, explorer, end) && find_slopes(m, &explorer->walker, slopes)));
    for (uint32_t index = 1; ok && index < paths->edges.count; index++)
        if (paths->edges.items[index] != EDGE_NOWHERE && (ok = take_edge(m, explorer, index)))
            note_edge(m, explorer, index, stored + count * graph_source(&m->graph, index), stored,
                      slopes);
    for (size_t i = 0; i < all; i++)
        int_clear(&slopes[i]);
    mem_free(slopes);
    if (!ok)
        m->graph.vm->fault = explorer->walker.vm->fault;
    return ok;
}

static void forget_rewards(Measuring *m) {
    for (size_t i = 0; m->rewards && i < m->graph.paths.edges.count; i++)
        int_clear(&m->rewards[i]);
    mem_free(m->rewards);
    m->rewards = NULL;
}

static bool refuse_tally(Fault *fault, const char *reason) {
    fault_error(fault, "this run can come back to a state, and %s", reason);
    return fault_help(fault, "ask for the `mean` of a sum of multiples of `round` and tallies, or "
                             "the `chance` that one is less than, or equal to, a constant");
}

static bool cap_tallies(Measuring *m, Machine *vm) {
    const List *bounds = vm->state.lists[m->measure->bounds];
    forget_rewards(m);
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
           explore(m, vm, false);
}

static void key_afresh(Measuring *m, const Program *program) {
    keying_free(&m->keying);
    keying_init(&m->keying, program, &(Demand){{m->measure->entry, NO_ENTRY}, PART_WHO});
}

static bool find_graph(Measuring *m, Machine *vm) {
    const Measure *measure = m->measure;
    const bool may_revisit = vm->program->rule.may_revisit;
    key_afresh(m, vm->program);
    if (!may_revisit || (measure->tally_use == TALLIES_UNUSED && !measure->reads_moves))
        return explore(m, vm, measure->reads_moves || (!vm->context->shortcuts && !may_revisit));

    /* A first search only finds whether there is a cycle, so it need not measure anything. */
    const bool measures = measure->tally_use == TALLIES_SUMMED && !measure->reads_moves;
    Measure blind = *measure;
    blind.entry = measures ? blind.entry : NO_ENTRY;
    m->measure = &blind;
    keying_set_tallies_apart(&m->keying);
    bool ok = explore(m, vm, false);
    const bool cycles = ok && m->chain.components.has_cycle;
    if (ok && (measures || (cycles && measure->tally_use == TALLIES_COMPARED)))
        ok = follow_tallies(m);
    m->measure = measure;
    if (!ok || measures || (cycles && !measure->averages))
        return ok;
    if (!cycles) {
        key_afresh(m, vm->program);
        return explore(m, vm, measure->reads_moves);
    }
    if (measure->reads_moves || measure->tally_use == TALLIES_TANGLED)
        return refuse_tally(&vm->fault, measure->reads_moves
                                            ? "its `moves` can be endlessly many"
                                            : "this needs every value that a tally can take");
    return cap_tallies(m, vm);
}

static void find_guided(Measuring *m) {
    const Paths *paths = &m->graph.paths;
    m->guided = mem_alloc(paths->nodes.count, sizeof *m->guided);
    m->guided[0] = m->game->graph.paths.edges.items[0];
    for (uint32_t node = 1; node < paths->nodes.count; node++) {
        const uint32_t via = paths->nodes.items[node].via, source = graph_source(&m->graph, via);
        m->guided[node] = paths_edges(
            &m->game->graph.paths, m->guided[source])[via - paths->nodes.items[source].first_edge];
    }
}

static bool solve_chain(Chain *chain) {
    for (size_t i = 0; i < chain->components.ends.count; i++)
        if (!chain_solve(chain, component_at(&chain->components, i)))
            return false;
    return true;
}

/* Gains and losses that nearly cancel leave few good digits. Where the amounts are small those
 * still reach past the sixth place, and the rest are dropped. Otherwise it returns false. */
static bool settle_cancelling(const Number *value, Ratio *mean) {
    enum { LOST_BITS = 20, SMALL_BITS = 16, GOOD_BITS = 40 };
    const int64_t size = rough_log2(value[AT_SIZE].rough);
    if (value[AT_SIZE].rough.scaled == 0 || rough_log2(value[AT_TOTAL].rough) > size - LOST_BITS)
        return true;
    if (size > SMALL_BITS)
        return false;
    fmpq_mul_2exp(mean, mean, (ulong)(GOOD_BITS - size));
    fmpz_tdiv_q(&mean->num, &mean->num, &mean->den);
    fmpz_one(&mean->den);
    fmpq_div_2exp(mean, mean, (ulong)(GOOD_BITS - size));
    return true;
}

static bool total_up(Measuring *m, Ratio *result, Fault *fault) {
    Chain *chain = &m->chain;
    const Edge start = m->graph.paths.edges.items[0];
    if (!edge_is_node(start)) {
        fmpq_set(result, start == EDGE_NOWHERE ? &RATIO_ZERO
                                               : tuples_get(&m->tuples, start & ~EDGE_END)->terms);
        return true;
    }
    if (chain->sums && chain->components.has_cycle)
        return fault_error(fault,
                           "the plays cannot be counted, because they can go round for ever");
    if (m->game)
        find_guided(m);
    chain->ends_only = !m->rewards;
    if (!solve_chain(chain))
        return false;
    number_to_ratio(chain->field, chain_value(chain, 0), result);
    if (chain->width > AT_SIZE && !settle_cancelling(chain_value(chain, 0), result)) {
        chain_close(chain);
        chain->field = FIELD_EXACT;
        chain->width = AT_SIZE;
        chain_open(chain);
        if (!solve_chain(chain))
            return false;
        number_to_ratio(chain->field, chain_value(chain, 0), result);
    }
    if (!m->measure->is_mean || !chain->has_trap)
        return true;
    fault_error(fault, m->game ? "the players' best moves can lead to a play that never ends"
                               : "the rolls can lead to a loop that never ends");
    return fault_help(fault, "`chance` still works, and counts only the plays that end");
}

/* A game has been searched for faults when it was solved. */
static bool find_faults(Measuring *m, Machine *vm) {
    return m->game ||
           !keys_may_hide_faults(vm->program, &(Demand){{m->measure->entry, NO_ENTRY}, PART_WHO}) ||
           graph_find_faults(
               vm, &(Exploration){.symmetric = vm->program->rule.symmetric && !m->settings->after,
                                  .moves_counted = list_count(m->settings->after),
                                  .data = m,
                                  .arrive = arrive});
}

bool measure_take(Machine *vm, const Measure *measure, const Settings *settings, const Game *game,
                  Ratio *result) {
    const size_t tallies = vm->program->rule.tallies.count;
    const bool is_rough = settings->rough && measure->averages;
    Measuring m = {{&m.graph, is_rough ? FIELD_ROUGH : FIELD_EXACT,
                    is_rough && measure->is_mean ? WIDTH : AT_SIZE, !measure->averages, NULL,
                    picks_of, add_worth},
                   measure,
                   settings,
                   game,
                   .rises = mem_alloc(2 * tallies, sizeof(bool))};
    m.falls = m.rises + tallies;
    tuples_init(&m.tuples);
    const bool ok = find_faults(&m, vm) && find_graph(&m, vm) && total_up(&m, result, &vm->fault);
    forget_rewards(&m);
    chain_close(&m.chain);
    graph_free(&m.graph);
    keying_free(&m.keying);
    tuples_free(&m.tuples);
    mem_free(m.guided);
    mem_free(m.rises);
    return ok;
}
