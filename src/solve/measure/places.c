/* The chance of each place, in a rule that only counts round a circle and rolls.
 *
 * Such a rule cannot tell one person from another, nor one way round from the other. So its states
 * differ only in how many are in, and in its variables. Each state gets the chance that each place
 * survives, counted from the pointer. An option is undone by playing it on a circle whose labels
 * are those places, and seeing where each ends up. That takes n^2 steps, for 2^n ways to be in.
 *
 * Where states can come round again with nobody out, their places are the nodes of a small chain.
 */
#include "solve/measure/measuring.h"

typedef struct {
    Graph graph;
    Field field;
    Number **chances;  /* by node, until nothing more needs them */
    uint32_t *callers; /* by node: how many edges to it are yet to be undone */
    size_t *sizes;     /* by node: how many are in */
    List *labels;
} Places;

/* The places of the states of one component. Each has the options of its state. */
typedef struct {
    Chain chain; /* first */
    Graph graph; /* of which only the paths and the machine are used */
    const Chain *states;
    Component component;
    uint32_t size; /* how many are in */
    Number *const
        *leaving; /* by state and place: what the options that leave the component are worth */
} Round;

static uint32_t state_of(const Round *round, uint32_t node) {
    return round->states->components.order[round->component.start + node / round->size];
}

static uint32_t node_of(const Round *round, uint32_t state, size_t place) {
    return (round->states->components.position[state] - round->component.start) * round->size +
           (uint32_t)place;
}

static Picks picks_of_place(const Chain *chain, uint32_t node) {
    const Round *round = (const Round *)chain;
    return graph_options(round->states->graph, state_of(round, node));
}

/* All that a place gets from outside is added at its first option that leaves. */
static void add_leaving(const Chain *chain, uint32_t edge, const Number *share, Number *total) {
    (void)share;
    const Round *round = (const Round *)chain;
    const uint32_t node = graph_source(&round->graph, edge);
    Number *worth = &round->leaving[state_of(round, node)][node % round->size];
    number_add(chain->field, total, worth);
    number_clear(chain->field, worth);
}

/* A larger circle can have only a few rolls, and its bits then take less room than its chances. */
enum { MOST_PLACES = 1 << 18 };

static bool is_blind(const Instruction *op) {
    static const Opcode blind[] = {OP_COUNT,     OP_SKIP,        OP_TURN,  OP_REMOVE,
                                   OP_ALIVE,     OP_IF_DOWN_TO,  OP_ROUND, OP_NEXT_ROUND,
                                   OP_NOTE_SKIP, OP_NOTE_REMOVE, OP_LAPS,  OP_LAPS_TIMES,
                                   OP_SEAT,      OP_SEAT_LIST};
    bool found = !opcode_info(op->opcode)->reads && !opcode_info(op->opcode)->writes;
    for (size_t i = 0; i < COUNT_OF(blind); i++)
        found |= op->opcode == blind[i];
    return found;
}

static bool only_counts(const Program *program) {
    FREED bool *is_seen = mem_alloc(program->code.count, sizeof(bool));
    FREED VEC(uint32_t) due = {0};
    VEC_PUSH(due, program->rule.entry);
    while (due.count > 0) {
        const uint32_t pc = due.items[--due.count];
        const Instruction *op = &program->code.items[pc];
        const Flow flow = opcode_info(op->opcode)->flow;
        if (is_seen[pc])
            continue;
        is_seen[pc] = true;
        if (!is_blind(op))
            return false;
        if (flow == FLOW_JUMP || flow == FLOW_BRANCH)
            VEC_PUSH(due, (uint32_t)op->c);
        if (flow != FLOW_JUMP && flow != FLOW_END)
            VEC_PUSH(due, pc + 1);
    }
    return true;
}

/* An end suits if one is left, and so does a roll within a circle. Any other stops the search. */
static bool arrive(void *data, Explorer *explorer, uint32_t depth, Picks *picks) {
    (void)data, (void)depth, (void)picks;
    const People *people = &explorer->walker.vm->state.people;
    return (people_shape(people) == SHAPE_CIRCLE &&
            int_counts_to(people_alive(people), INT(MOST_PLACES))) ||
           fault_error(&explorer->walker.vm->fault, "there is no circle that suits");
}

static bool judge(void *data, Explorer *explorer, const Small *player, Edge *edge) {
    (void)data, (void)player;
    *edge = EDGE_UNSCORED;
    return *people_alive(&explorer->walker.vm->state.people) == 1 ||
           fault_error(&explorer->walker.vm->fault, "there is no one survivor");
}

/* Writes the labels of some places of a circle that has lost few of 0, 1, 2, ... by finding the
 * gaps. */
static bool fill_labels(People *people, Small low, Small high, Int *labels) {
    Int first = 0, last = 0;
    if (!people_label_at(people, &low, &first) || !people_label_at(people, &high, &last))
        return false;
    if (last - first != high - low)
        return fill_labels(people, low, (low + high) / 2, labels) &&
               fill_labels(people, (low + high) / 2 + 1, high, labels);
    for (Small place = low; place <= high; place++)
        labels[place - 1] = first + place - low;
    return true;
}

/* Lists those who are in, and says how to go through them from the pointer on, the way that it
 * faces. With `is_fresh` they were seated by `undo_node`. */
static bool list_from_pointer(People *people, bool is_fresh, List **labels, size_t *first,
                              size_t *step) {
    const Small alive = *people_alive(people);
    list_own(labels, (size_t)alive);
    if (is_fresh)
        (*labels)->count = (size_t)alive;
    if (is_fresh ? !fill_labels(people, 1, alive, (*labels)->items)
                 : !people_survivors(people, labels))
        return false;
    list_own(labels, 0);
    *first = (*labels)->count > 1 ? (size_t)people_pointer(people)->position : 0;
    *step = people_pointer(people)->down ? (*labels)->count - 1 : 1;
    return true;
}

HOT size_t next_place(size_t at, size_t step, size_t count) {
    return at + step >= count ? at + step - count : at + step;
}

static bool undo_option(Places *p, Round *round, People *people, uint32_t node, const Ways *ways) {
    Number *chances = p->chances[node];
    size_t at = 0, step = 0;
    if (!list_from_pointer(people, true, &p->labels, &at, &step))
        return false;
    const size_t count = p->labels->count;
    const Int *labels = p->labels->items;
    if (!edge_is_node(ways->edge)) {
        number_add(p->field, &chances[labels[0]], &ways->share);
        return true;
    }
    if (component_holds(&round->states->components, round->component, ways->edge)) {
        for (size_t place = 0; place < count; place++, at = next_place(at, step, count))
            paths_edges(&round->graph.paths,
                        node_of(round, node, (size_t)labels[at]))[ways->index - ways->first] =
                node_of(round, ways->edge, place);
        p->callers[ways->edge]--;
        return true;
    }
    Number *later = p->chances[ways->edge];
    assert(count == p->sizes[ways->edge]);
    const Number share = ways->share;
    for (size_t place = 0; place < count; place++, at = next_place(at, step, count)) {
        if (p->field == FIELD_ROUGH)
            chances[labels[at]].rough =
                rough_add_product(chances[labels[at]].rough, share.rough, later[place].rough);
        else
            ratio_add_product(&chances[labels[at]].exact, &share.exact, &later[place].exact);
    }
    if (--p->callers[ways->edge] == 0) {
        numbers_free(p->field, later, count);
        p->chances[ways->edge] = NULL;
    }
    return true;
}

/* At first, every option of every place leaves. */
static void lay_out_places(Round *round) {
    Paths *paths = &round->graph.paths;
    VEC_PUSH(paths->edges, 0);
    for (uint32_t node = 0; node < round->size * (round->component.end - round->component.start);
         node++) {
        VEC_PUSH(paths->nodes, (Branching){(uint32_t)paths->edges.count});
        for (uint32_t i = paths_count(&round->states->graph->paths, state_of(round, node)); i > 0;
             i--)
            VEC_PUSH(paths->edges, EDGE_UNSCORED);
    }
    paths->edge_total = paths->edges.count;
}

static bool undo_node(Places *p, Round *round, uint32_t node) {
    const Chain *chain = round->states;
    Explorer *explorer = graph_explorer(&p->graph, 0);
    Walker *walker = &explorer->walker;
    People *people = &walker->vm->state.people;
    bool ok = context_go_on(walker->vm->context, &walker->vm->fault) &&
              graph_load(&p->graph, explorer, node);
    const Int alive = *people_alive(people);
    SCOPED(Int) rounds = int_copy(people_round(people));
    people_reset(people);
    int_set(people_round_counter(people), &rounds);
    round->size = (uint32_t)alive;
    if (!round->graph.paths.nodes.count && flow_comes_round(chain, round->component))
        lay_out_places(round);
    ok = ok && people_seat_range(people, SHAPE_CIRCLE, INT(0), &alive, INT(1));
    p->sizes[node] = (size_t)alive;
    p->chances[node] = numbers_new(p->field, (size_t)alive);
    walker_mark(walker, &explorer->bookmark);
    for (Ways ways = ways_from(chain, node); ok && ways_next(chain, &ways);) {
        walker_return(walker, &explorer->bookmark);
        ok = walker_take(walker, ways.index - ways.first) &&
             undo_option(p, round, people, node, &ways);
    }
    return ok;
}

static bool undo_component(Places *p, const Chain *states, Component component) {
    Round round = {{&round.graph, p->field, 1, .picks = picks_of_place, add_leaving, true},
                   {.vm = graph_explorer(&p->graph, 0)->walker.vm},
                   states,
                   component,
                   .leaving = p->chances};
    bool ok = true;
    for (uint32_t at = component.start; ok && at < component.end; at++)
        ok = undo_node(p, &round, states->components.order[at]);
    const size_t nodes = round.graph.paths.nodes.count;
    if (ok && nodes > 0)
        chain_open(&round.chain);
    for (size_t i = 0; ok && i < round.chain.components.ends.count; i++)
        ok = chain_solve(&round.chain, component_at(&round.chain.components, i));
    for (uint32_t node = 0; ok && node < nodes; node++)
        number_add(p->field, &p->chances[state_of(&round, node)][node % round.size],
                   chain_value(&round.chain, node));
    chain_close(&round.chain);
    graph_free(&round.graph);
    return ok;
}

static bool undo_all(Places *p, const Chain *chain, Distribution *found) {
    const Paths *paths = &p->graph.paths;
    VEC_EACH (const Edge, edge, paths->edges)
        if (edge_is_node(*edge))
            p->callers[*edge]++;
    Explorer *explorer = graph_explorer(&p->graph, 0);
    bool ok = true;
    for (size_t i = 0; ok && i < chain->components.ends.count; i++)
        ok = undo_component(p, chain, component_at(&chain->components, i));
    size_t at = 0, step = 0;
    ok = ok && graph_load(&p->graph, explorer, 0) &&
         list_from_pointer(&explorer->walker.vm->state.people, false, &p->labels, &at, &step);
    for (size_t place = 0; ok && place < p->sizes[0];
         place++, at = next_place(at, step, p->sizes[0]))
        if (!number_is_zero(p->field, &p->chances[0][place]))
            number_add(p->field, distribution_add(found, &p->labels->items[at]),
                       &p->chances[0][place]);
    if (!ok)
        p->graph.vm->fault = explorer->walker.vm->fault;
    return ok;
}

/* It declines at any error, which the plain way will then meet and describe. */
bool places_find(const Query *query, Finding *survivors) {
    Machine *vm = query->vm;
    const Program *program = vm->program;
    *survivors = (Finding){FINDING_DECLINED};
    if (program->rule.kind != KIND_CHANCE || !program->rule.seats || program_has_names(program) ||
        program->rule.storage.keeping.moves || !only_counts(program))
        return true;
    Keying keying;
    keying_init(&keying, program, &(Demand){{NO_ENTRY, NO_ENTRY}, .faults = true});
    keying.counts_only = true;
    Places p = {.field = query->field};
    Chain chain = {&p.graph, query->field, .picks = chain_picks_by_chance};
    bool ok =
        graph_explore(&p.graph, &(Exploration){&keying, .arrive = arrive, .judge = judge}, vm);
    const size_t nodes = p.graph.paths.nodes.count;
    if (ok)
        chain_open(&chain);
    if (ok && nodes > 0 && !flow_has_trap(&chain)) {
        p.chances = mem_alloc(nodes, sizeof(Number *));
        p.callers = mem_alloc(nodes, sizeof *p.callers);
        p.sizes = mem_alloc(nodes, sizeof *p.sizes);
        *survivors =
            (Finding){FINDING_MADE, distribution_new(p.field, TYPE_INT), p.graph.paths.edges.count};
        ok = undo_all(&p, &chain, &survivors->distribution);
        distribution_finish(&survivors->distribution);
        context_use(vm->context, USED_PLACES);
    }
    for (size_t node = 0; p.chances && node < nodes; node++)
        numbers_free(p.field, p.chances[node], p.sizes[node]);
    mem_free((void *)p.chances);
    mem_free(p.callers);
    mem_free(p.sizes);
    list_release(&p.labels);
    chain_close(&chain);
    graph_free(&p.graph);
    keying_free(&keying);
    return ok || (survivors->status == FINDING_DECLINED && vm->fault.status == STATUS_ERROR);
}

bool places_judge(const Query *query, const Distribution *survivors, Distribution *found) {
    Walker walker = {vm_clone(query->vm, false)};
    People *people = &walker.vm->state.people;
    bool ok = true;
    for (size_t i = 0; ok && i < survivors->parts.count; i++) {
        const List *result = NULL;
        people_reset(people);
        ok =
            people_seat_range(people, SHAPE_CIRCLE, &survivors->values->items[i], INT(1), INT(1)) &&
            measure_judge(query->measure, &walker, &result);
        if (list_count(result) > 0)
            number_add(found->field, distribution_add(found, result->items),
                       &survivors->parts.items[i]);
    }
    if (!ok)
        query->vm->fault = walker.vm->fault;
    vm_free(walker.vm);
    return ok;
}
