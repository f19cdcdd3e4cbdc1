/* Finding a graph, a batch of nodes at a time. The explorers expand a batch side by side, only
 * reading the graph's tables; the new states that they report are then added in order by one
 * thread. */
#include "solve/graph/graph.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/parallel.h"

/* A state that is new is reported as often as a batch meets it, so a batch is long only after one
 * that met none. */
enum { BATCH_EDGES = 1 << 16, LONG_BATCH_EDGES = 1 << 20, MANY_NODES = 1 << 17 };

/* Where an explorer's reports on one node lie in its `found`. */
typedef struct {
    unsigned thread;
    size_t start, end;
} Reports;

typedef struct {
    Graph *graph;
    uint32_t first, depth;
    bool is_long;
    VEC(Reports) reports;           /* by node of the batch */
    uint32_t failed_at[LIMIT_JOBS]; /* by thread: the node that it was expanding */
} Batch;

/* Adds bytes that `take_field` can find the end of. */
HOT void add_field(Buffer *out, const Buffer *field) {
    buffer_pack(out, field->count);
    buffer_add(out, field->items, field->count);
}

static const char *take_field(const char **at, size_t *size) {
    *size = (size_t)buffer_unpack(at);
    *at += *size;
    return *at - *size;
}

static bool write_key(const Exploration *exploration, Explorer *explorer, uint32_t edge,
                      uint32_t depth) {
    Walker *walker = &explorer->walker;
    Buffer *key = &explorer->key;
    const bool exact = depth < exploration->exact_depth;
    key->count = 0;
    if ((exact && exploration->by_history) ||
        (exploration->secrets_apart && walker_secrets(walker) > 0)) {
        buffer_pack(key, 0);
        buffer_pack(key, edge);
        return true;
    }
    if (exploration->keep && !exploration->keep(exploration->data, explorer))
        return false;
    key_write(exploration->keying, &walker->vm->state, exploration->symmetric && !exact,
              exploration->keep ? explorer->kept : NULL, &explorer->ranking, key);
    if (exploration->moves_counted)
        buffer_pack(key, walker->made < exploration->moves_counted ? walker->made
                                                                   : exploration->moves_counted);
    if (exploration->guide)
        buffer_pack(key, walker->at);
    for (size_t i = 0; i < exploration->moves_kept && i < walker->moves.count; i++) {
        buffer_pack(key, walker->moves.items[i].at);
        buffer_pack(key, walker->moves.items[i].index);
    }
    return true;
}

/* It stays empty for a chooser who knows everything. */
static void write_view(const Exploration *exploration, Explorer *explorer, bool has_history) {
    Walker *walker = &explorer->walker;
    if (walker_has_view(walker, exploration->settings)) {
        key_write_view(walker->vm->program, &walker->vm->state, &explorer->key);
    } else if (walker_is_in_the_dark(walker, exploration->settings)) {
        key_write_open_view(exploration->keying, &walker->vm->state, &explorer->ranking,
                            &explorer->key);
        for (size_t i = 0; has_history && i + walker_secrets(walker) < walker->moves.count; i++)
            buffer_pack(&explorer->key, walker->moves.items[i].index);
    }
}

/* Notes a state that the graph does not have: its edge, options, key, view or weights, and
 * contents. The last two are left out if this explorer has reported the key before, since the first
 * report is admitted first. */
static void report(const Exploration *exploration, Explorer *explorer, uint32_t edge,
                   bool has_history) {
    Walker *walker = &explorer->walker;
    const Site *site = walker_site(walker);
    buffer_pack(&explorer->found, edge);
    buffer_pack(&explorer->found, 2 * list_count(walker_options(walker)) + site->is_roll);
    add_field(&explorer->found, &explorer->key);
    const size_t known = explorer->reported.starts.count;
    const bool is_news = has_history || interner_add(&explorer->reported, explorer->key.items,
                                                     explorer->key.count) == known;
    explorer->key.count = 0;
    if (is_news && site->weights != NO_REGISTER)
        list_pack(&explorer->key, walker->vm->state.lists[site->weights]);
    else if (is_news && exploration->hidden && !site->is_roll)
        write_view(exploration, explorer, has_history);
    add_field(&explorer->found, &explorer->key);
    explorer->key.count = 0;
    if (is_news && !has_history && !exploration->keep)
        walker_pack(walker, &explorer->key);
    add_field(&explorer->found, &explorer->key);
    if (exploration->notes_movers)
        int_pack(&explorer->found, INT(walker_player(walker)));
}

void explorer_report(Explorer *explorer, uint32_t edge, uint32_t options, const Buffer *key,
                     const Buffer *view, Small mover) {
    buffer_pack(&explorer->found, edge);
    buffer_pack(&explorer->found, 2 * (uint64_t)options);
    add_field(&explorer->found, key);
    add_field(&explorer->found, view);
    add_field(&explorer->found, &(Buffer){0});
    int_pack(&explorer->found, &mover);
}

/* Fills in the edge that the explorer has just come along, to a state at `depth`. */
static bool land(const Graph *graph, Explorer *explorer, uint32_t edge, uint32_t depth,
                 const Small *player) {
    const Exploration *exploration = &graph->exploration;
    Edge *slot = &graph->paths.edges.items[edge];
    if (explorer->walker.event == EVENT_END) {
        *slot = EDGE_UNSCORED;
        return !exploration->judge || exploration->judge(exploration->data, explorer, player, slot);
    }
    if (explorer->walker.event != EVENT_CHOICE)
        return true;
    const bool has_history = exploration->by_history && depth < exploration->exact_depth;
    if (!write_key(exploration, explorer, edge, depth))
        return false;
    *slot = has_history ? NOT_INTERNED
                        : interner_find(&graph->keys, explorer->key.items, explorer->key.count);
    if (*slot == NOT_INTERNED)
        report(exploration, explorer, edge, has_history);
    return true;
}

static bool expand(const Graph *graph, Explorer *explorer, uint32_t node, uint32_t depth) {
    const Exploration *exploration = &graph->exploration;
    Walker *walker = &explorer->walker;
    Picks picks = {paths_count(&graph->paths, node)};
    if (!context_go_on(walker->vm->context, &walker->vm->fault))
        return false;
    if (exploration->expand)
        return exploration->expand(exploration->data, explorer, node);
    if (!graph_load(graph, explorer, node) ||
        (exploration->arrive && !exploration->arrive(exploration->data, explorer, depth, &picks)))
        return false;
    const uint32_t first_edge = graph->paths.nodes.items[node].first_edge;
    const Small player = walker_player(walker);
    const Small *mover = graph->rolls.items[node] ? NULL : &player;
    walker_mark(walker, &explorer->bookmark);
    for (uint32_t i = 0; i < picks.count; i++) {
        const uint32_t index = picks_at(&picks, i);
        if (i > 0)
            walker_return(walker, &explorer->bookmark);
        if (!walker_take(walker, index) ||
            !land(graph, explorer, first_edge + index, depth + 1, mover))
            return false;
    }
    return true;
}

static bool expand_task(void *shared, unsigned thread, size_t index) {
    Batch *batch = shared;
    Explorer *explorer = batch->graph->explorers[thread];
    const uint32_t node = batch->first + (uint32_t)index;
    const size_t start = explorer->found.count;
    if (!expand(batch->graph, explorer, node, batch->depth)) {
        batch->failed_at[thread] = node;
        return false;
    }
    batch->reports.items[index] = (Reports){thread, start, explorer->found.count};
    return true;
}

static void group_by_view(Graph *graph, uint32_t node, const char *view, size_t size) {
    uint32_t leader = node;
    if (size > 0) {
        const uint32_t number = interner_add(&graph->views, view, size);
        if (number == graph->view_leaders.count)
            VEC_PUSH(graph->view_leaders, node);
        leader = graph->view_leaders.items[number];
    }
    VEC_PUSH(graph->leaders, leader);
}

static void note_weights(Graph *graph, const char *packed, size_t size) {
    const uint32_t number = size ? interner_add(&graph->weightings, packed, size) + 1 : 0;
    VEC_PUSH(graph->weighting, number);
    if (number <= graph->odds_of_weighting.count)
        return;
    SCOPED(List) *weights = NULL;
    list_unpack(&packed, &weights);
    VEC_PUSH(graph->odds_of_weighting, odds_of_weights(weights));
}

typedef struct {
    uint32_t edge;
    uint64_t options;
    const char *key, *view, *state;
    size_t key_size, view_size, state_size;
    Int mover;
    uint64_t hash; /* of the key */
} Report;

static Report read_report(const Graph *graph, const char **at) {
    Report report = {.edge = (uint32_t)buffer_unpack(at)};
    report.options = buffer_unpack(at);
    report.key = take_field(at, &report.key_size);
    report.view = take_field(at, &report.view_size);
    report.state = take_field(at, &report.state_size);
    if (graph->exploration.notes_movers)
        int_unpack(at, &report.mover);
    report.hash = interner_expect(&graph->keys, report.key, report.key_size);
    return report;
}

static bool admit_report(Graph *graph, const Report *report) {
    Paths *paths = &graph->paths;
    const uint64_t options = report->options;
    const uint32_t node = paths->edges.items[report->edge] =
        interner_add_expected(&graph->keys, report->key, report->key_size, report->hash);
    if (node < paths->nodes.count)
        return true;

    const uint64_t limit = graph->vm->context->limits.states;
    if (node >= limit)
        return fault_limit(&graph->vm->fault, control_name(graph->vm->context, CONTROL_MAX_STATES),
                           "the search has passed %" PRIu64 " states", limit);
    const size_t most_edges =
        graph->exploration.most_edges ? graph->exploration.most_edges : EDGE_END;
    graph->is_overgrown =
        paths->edge_total >= most_edges || paths->edge_total + options / 2 >= EDGE_END;
    if (graph->is_overgrown)
        return fault_limit(&graph->vm->fault, NULL, "the search has passed %zu moves", most_edges);
    interner_attach(&graph->keys, report->state, report->state_size);
    VEC_PUSH(paths->nodes, (Branching){(uint32_t)paths->edge_total, report->edge});
    VEC_PUSH(graph->rolls, options % 2);
    paths->edge_total += options / 2;
    if (graph->exploration.hidden)
        group_by_view(graph, node, report->view, options % 2 ? 0 : report->view_size);
    if (graph->vm->program->rule.weighs)
        note_weights(graph, report->view, options % 2 ? report->view_size : 0);
    if (graph->exploration.notes_movers)
        VEC_PUSH(graph->movers, report->mover);
    return true;
}

/* Reports are read a handful ahead, so that the table's memory is fetched for all of those at once.
 */
static bool admit(Graph *graph, const Reports *reports, size_t count) {
    enum { HANDFUL = 16 };
    Report handful[HANDFUL];
    size_t read = 0, admitted = 0;
    for (; count > 0; count--, reports++) {
        const char *found = graph->explorers[reports->thread]->found.items;
        for (size_t offset = reports->start; offset < reports->end;) {
            const char *at = found + offset;
            if (read - admitted == HANDFUL && !admit_report(graph, &handful[admitted++ % HANDFUL]))
                return false;
            handful[read++ % HANDFUL] = read_report(graph, &at);
            offset = (size_t)(at - found);
        }
    }
    while (admitted < read)
        if (!admit_report(graph, &handful[admitted++ % HANDFUL]))
            return false;
    return true;
}

static void extend_edges(Paths *paths, size_t count) {
    VEC_RESERVE(paths->edges, count);
    memset(paths->edges.items + paths->edges.count, (uint8_t)EDGE_NOWHERE,
           (count - paths->edges.count) * sizeof(Edge));
    paths->edges.count = count;
}

/* Expands some nodes from `graph->expanded` on, all below `level_end`. */
static bool expand_batch(Graph *graph, Batch *batch, size_t level_end) {
    Paths *paths = &graph->paths;
    size_t count = 0, edges = 0;
    batch->first = (uint32_t)graph->expanded;
    for (; batch->first + count < level_end &&
           edges < (batch->is_long ? LONG_BATCH_EDGES : BATCH_EDGES);
         count++)
        edges += paths_count(paths, batch->first + (uint32_t)count);
    extend_edges(paths, paths->edges.count + edges);
    VEC_RESERVE(batch->reports, count);

    const unsigned threads = graph_muster(graph, count > 1 ? edges : 0);
    for (unsigned thread = 0; thread < threads; thread++) {
        graph->explorers[thread]->found.count = 0;
        interner_clear(&graph->explorers[thread]->reported);
    }
    unsigned failed = 0;
    if (!parallel_for(threads, count, expand_task, batch, &failed))
        return graph_fail(graph, failed, batch->failed_at[failed]);
    const size_t known = paths->nodes.count;
    if (!admit(graph, batch->reports.items, count))
        return false;
    batch->is_long = paths->nodes.count == known;
    graph->expanded += count;
    return true;
}

static bool has_end(const Paths *paths, size_t first_edge) {
    for (size_t i = first_edge; i < paths->edges.count; i++)
        if (!edge_is_node(paths->edges.items[i]) && paths->edges.items[i] != EDGE_NOWHERE)
            return true;
    return false;
}

static bool is_like_a_tree(const Paths *paths) {
    enum { RARELY = 16 };
    size_t arrivals = 0;
    VEC_EACH (const Edge, edge, paths->edges)
        arrivals += edge_is_node(*edge);
    return arrivals - paths->nodes.count < paths->nodes.count / RARELY;
}

static void tell_progress(const Graph *graph, size_t *told_at) {
    const Context *context = graph->vm->context;
    if (!context->progress.tell || graph->paths.edges.count < *told_at + BATCH_EDGES)
        return;
    char text[80];
    snprintf(text, sizeof text, "searched %zu of the %zu states found", graph->expanded,
             graph->paths.nodes.count);
    context->progress.tell(context->progress.data, text);
    *told_at = graph->paths.edges.count;
}

static bool start(Graph *graph) {
    Explorer *explorer = graph_explorer(graph, 0);
    explorer->found.count = 0;
    interner_clear(&explorer->reported);
    graph->paths.edges.items[0] = EDGE_NOWHERE;
    explorer->walker.remembers = true;
    const Exploration *exploration = &graph->exploration;
    const FunctionCode *function = exploration->function;
    if (exploration->expand ? exploration->expand(exploration->data, explorer, NO_NODE)
                            : (function ? walker_start_call(&explorer->walker, function)
                                        : walker_start(&explorer->walker)) &&
                                  land(graph, explorer, 0, 0, NULL))
        return admit(graph, &(Reports){0, 0, explorer->found.count}, 1);
    graph->vm->fault = explorer->walker.vm->fault;
    return false;
}

static bool search(Graph *graph) {
    const Exploration *exploration = &graph->exploration;
    const Paths *paths = &graph->paths;
    Machine *vm = graph->vm;
    Batch batch = {graph};
    bool ok = start(graph);
    for (size_t level_edge = 0, told_at = 0; ok && graph->expanded < paths->nodes.count;
         batch.depth++) {
        if (exploration->shallowest && has_end(paths, level_edge))
            break;
        const size_t level_end = paths->nodes.count;
        level_edge = paths->edges.count;
        VEC_PUSH(graph->level_ends, (uint32_t)level_end);
        if (batch.depth < exploration->exact_depth)
            graph->exact_nodes = level_end;
        while (ok && graph->expanded < level_end) {
            const bool were_few = paths->nodes.count < MANY_NODES;
            ok = expand_batch(graph, &batch, level_end);
            graph->is_shunned = ok && exploration->shuns_trees && were_few &&
                                paths->nodes.count >= MANY_NODES && is_like_a_tree(paths);
            ok &= !graph->is_shunned;
            tell_progress(graph, &told_at);
        }
    }
    VEC_FREE(batch.reports);
    if (graph->is_shunned)
        return true;
    if (!ok && vm->fault.status >= STATUS_LIMIT && !exploration->function)
        fault_note(&vm->fault, "the search was %" PRIu32 " moves deep, with %zu states found",
                   batch.depth, paths->nodes.count);
    return ok;
}

bool graph_explore(Graph *graph, const Exploration *exploration, Machine *vm) {
    *graph = (Graph){.exploration = *exploration, .vm = vm, .paths.edge_total = 1};
    if (!exploration->by_history || exploration->exact_depth != UNBOUNDED)
        context_use(vm->context, exploration->symmetric && exploration->exact_depth != UNBOUNDED
                                     ? USED_STATE_TABLE | USED_SYMMETRY
                                     : USED_STATE_TABLE);
    extend_edges(&graph->paths, 1);
    return search(graph);
}

/* Explorers cannot keep their place in a graph while it grows. */
static void set_guide(Graph *graph, const Paths *guide) {
    graph->exploration.guide = guide;
    for (unsigned thread = 0; thread < LIMIT_JOBS && graph->explorers[thread]; thread++)
        graph->explorers[thread]->walker.guide = guide;
}

void graph_guide_explorers(Graph *graph) {
    set_guide(graph, &graph->paths);
}

bool graph_reopen(Graph *graph) {
    State *state = &graph_explorer(graph, 0)->walker.vm->state;
    VEC_EACH (const Symbol *const, opener, graph->vm->program->rule.openers) {
        const Value value = (*opener)->value;
        if (!type_is_list(value.type)) {
            int_set(&state->ints[value.at], &graph->vm->state.ints[value.at]);
            continue;
        }
        list_release(&state->lists[value.at]);
        state->lists[value.at] = list_clone(graph->vm->state.lists[value.at]);
    }
    graph->is_reopened = true;
    set_guide(graph, NULL);
    const bool ok = search(graph);
    graph_guide_explorers(graph);
    return ok;
}
