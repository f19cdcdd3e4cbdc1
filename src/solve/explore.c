/* Finding a graph, a batch of nodes at a time. The scouts expand a batch side by side, only reading
 * the graph's tables; the new states that they report are then added in order by one thread. */
#include "solve/graph.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/parallel.h"

enum { BATCH_EDGES = 1 << 16, MANY_NODES = 1 << 17 };

/* Where a scout's reports on one node lie in its `found`. */
typedef struct {
    unsigned thread;
    size_t start, end;
} Reports;

typedef struct {
    Graph *graph;
    uint32_t first, depth;
    VEC(Reports) reports;           /* by node of the batch */
    uint32_t failed_at[LIMIT_JOBS]; /* by thread: the node that it was expanding */
} Batch;

/* Adds bytes that `take_field` can find the end of. */
static void add_field(Buffer *out, const Buffer *field) {
    buffer_pack(out, field->count);
    buffer_add(out, field->items, field->count);
}

static const char *take_field(const char **at, size_t *size) {
    *size = (size_t)buffer_unpack(at);
    *at += *size;
    return *at - *size;
}

static bool write_key(const Survey *survey, Scout *scout, uint32_t edge, uint32_t depth) {
    Walker *walker = &scout->walker;
    Buffer *key = &scout->key;
    const bool exact = depth < survey->exact_depth;
    key->count = 0;
    if ((exact && survey->by_history) || (survey->secrets_apart && walker_secrets(walker) > 0)) {
        buffer_pack(key, 0);
        buffer_pack(key, edge);
        return true;
    }
    if (survey->keep && !survey->keep(survey->data, scout))
        return false;
    key_write(survey->keying, &walker->vm->state, survey->symmetric && !exact,
              survey->keep ? scout->kept : NULL, &scout->ranking, key);
    if (survey->moves_counted)
        buffer_pack(key,
                    walker->made < survey->moves_counted ? walker->made : survey->moves_counted);
    if (survey->guide)
        buffer_pack(key, walker->at);
    for (size_t i = 0; i < survey->moves_kept && i < walker->moves.count; i++) {
        buffer_pack(key, walker->moves.items[i].at);
        buffer_pack(key, walker->moves.items[i].index);
    }
    return true;
}

/* It stays empty for a chooser who knows everything. */
static void write_view(const Survey *survey, Scout *scout, bool has_history) {
    Walker *walker = &scout->walker;
    if (walker_has_view(walker, survey->terms)) {
        key_write_view(walker->vm->program, &walker->vm->state, &scout->key);
    } else if (walker_is_in_the_dark(walker, survey->terms)) {
        key_write_open_view(survey->keying, &walker->vm->state, &scout->ranking, &scout->key);
        for (size_t i = 0; has_history && i + walker_secrets(walker) < walker->moves.count; i++)
            buffer_pack(&scout->key, walker->moves.items[i].index);
    }
}

/* Notes a state that the graph does not have: its edge, options, key, view or weights, and
 * contents. The last two are left out if this scout has reported the key before, since the first
 * report is admitted first. */
static void report(const Survey *survey, Scout *scout, uint32_t edge, bool has_history) {
    Walker *walker = &scout->walker;
    const Site *site = walker_site(walker);
    buffer_pack(&scout->found, edge);
    buffer_pack(&scout->found, 2 * list_count(walker_options(walker)) + site->is_roll);
    add_field(&scout->found, &scout->key);
    const size_t known = scout->reported.starts.count;
    const bool is_news =
        has_history || interner_add(&scout->reported, scout->key.items, scout->key.count) == known;
    scout->key.count = 0;
    if (is_news && site->weights != NO_REGISTER)
        list_pack(&scout->key, walker->vm->state.lists[site->weights]);
    else if (is_news && survey->hidden && !site->is_roll)
        write_view(survey, scout, has_history);
    add_field(&scout->found, &scout->key);
    scout->key.count = 0;
    if (is_news && !has_history && !survey->keep)
        walker_pack(walker, &scout->key);
    add_field(&scout->found, &scout->key);
    if (survey->notes_movers)
        int_pack(&scout->found, INT(walker_player(walker)));
}

/* Fills in the edge that the scout has just come along, to a state at `depth`. */
static bool land(const Graph *graph, Scout *scout, uint32_t edge, uint32_t depth,
                 const Small *player) {
    const Survey *survey = &graph->survey;
    Edge *slot = &graph->paths.edges.items[edge];
    if (scout->walker.event == EVENT_END) {
        *slot = EDGE_UNSCORED;
        return !survey->judge || survey->judge(survey->data, scout, player, slot);
    }
    if (scout->walker.event != EVENT_CHOICE)
        return true;
    const bool has_history = survey->by_history && depth < survey->exact_depth;
    if (!write_key(survey, scout, edge, depth))
        return false;
    *slot = has_history ? NOT_INTERNED
                        : interner_find(&graph->keys, scout->key.items, scout->key.count);
    if (*slot == NOT_INTERNED)
        report(survey, scout, edge, has_history);
    return true;
}

static bool expand(const Graph *graph, Scout *scout, uint32_t node, uint32_t depth) {
    const Survey *survey = &graph->survey;
    Walker *walker = &scout->walker;
    Picks picks = {paths_count(&graph->paths, node)};
    if (!context_go_on(walker->vm->context, &walker->vm->fault) ||
        !graph_load(graph, scout, node) ||
        (survey->arrive && !survey->arrive(survey->data, scout, depth, &picks)))
        return false;
    const uint32_t first_edge = graph->paths.nodes.items[node].first_edge;
    const Small player = walker_player(walker);
    const Small *mover = graph->rolls.items[node] ? NULL : &player;
    walker_mark(walker, &scout->bookmark);
    for (uint32_t i = 0; i < picks.count; i++) {
        const uint32_t index = picks_at(&picks, i);
        if (i > 0)
            walker_return(walker, &scout->bookmark);
        if (!walker_take(walker, index) ||
            !land(graph, scout, first_edge + index, depth + 1, mover))
            return false;
    }
    return true;
}

static bool expand_task(void *shared, unsigned thread, size_t index) {
    Batch *batch = shared;
    Scout *scout = batch->graph->scouts[thread];
    const uint32_t node = batch->first + (uint32_t)index;
    const size_t start = scout->found.count;
    if (!expand(batch->graph, scout, node, batch->depth)) {
        batch->failed_at[thread] = node;
        return false;
    }
    batch->reports.items[index] = (Reports){thread, start, scout->found.count};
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
    List *weights = NULL;
    list_unpack(&packed, &weights);
    VEC_PUSH(graph->odds_of_weighting, odds_of_weights(weights));
    list_release(&weights);
}

static bool admit_report(Graph *graph, const char **at) {
    Paths *paths = &graph->paths;
    const uint32_t edge = (uint32_t)buffer_unpack(at);
    const uint64_t options = buffer_unpack(at);
    size_t key_size = 0, view_size = 0, state_size = 0;
    const char *key = take_field(at, &key_size), *view = take_field(at, &view_size),
               *state = take_field(at, &state_size);
    Int mover = 0;
    if (graph->survey.notes_movers)
        int_unpack(at, &mover);
    const uint32_t node = paths->edges.items[edge] = interner_add(&graph->keys, key, key_size);
    if (node < paths->nodes.count)
        return true;

    const uint64_t limit = graph->vm->context->limits.states;
    if (node >= limit)
        return fault_limit(&graph->vm->fault, control_name(graph->vm->context, CONTROL_MAX_STATES),
                           "the search has passed %" PRIu64 " states", limit);
    if (paths->edge_total + options / 2 >= EDGE_END)
        return fault_limit(&graph->vm->fault, NULL, "the search has passed %" PRIu32 " moves",
                           EDGE_END);
    interner_attach(&graph->keys, state, state_size);
    VEC_PUSH(paths->nodes, (Branching){(uint32_t)paths->edge_total, edge});
    VEC_PUSH(graph->rolls, options % 2);
    paths->edge_total += options / 2;
    if (graph->survey.hidden)
        group_by_view(graph, node, view, options % 2 ? 0 : view_size);
    if (graph->vm->program->rule.weighs)
        note_weights(graph, view, options % 2 ? view_size : 0);
    if (graph->survey.notes_movers)
        VEC_PUSH(graph->movers, mover);
    return true;
}

static bool admit(Graph *graph, const Reports *reports) {
    if (reports->start == reports->end)
        return true;
    const char *found = graph->scouts[reports->thread]->found.items;
    bool ok = true;
    for (const char *at = found + reports->start; ok && at < found + reports->end;)
        ok = admit_report(graph, &at);
    return ok;
}

static void extend_edges(Paths *paths, size_t count) {
    VEC_RESERVE(paths->edges, count);
    while (paths->edges.count < count)
        paths->edges.items[paths->edges.count++] = EDGE_NOWHERE;
}

/* Expands some nodes from `graph->expanded` on, all below `level_end`. */
static bool expand_batch(Graph *graph, Batch *batch, size_t level_end) {
    Paths *paths = &graph->paths;
    size_t count = 0, edges = 0;
    batch->first = (uint32_t)graph->expanded;
    for (; batch->first + count < level_end && edges < BATCH_EDGES; count++)
        edges += paths_count(paths, batch->first + (uint32_t)count);
    extend_edges(paths, paths->edges.count + edges);
    VEC_RESERVE(batch->reports, count);

    const unsigned threads = graph_muster(graph, count > 1 ? edges : 0);
    for (unsigned thread = 0; thread < threads; thread++) {
        graph->scouts[thread]->found.count = 0;
        interner_clear(&graph->scouts[thread]->reported);
    }
    unsigned failed = 0;
    if (!parallel_for(threads, count, expand_task, batch, &failed))
        return graph_fail(graph, failed, batch->failed_at[failed]);
    for (size_t i = 0; i < count; i++)
        if (!admit(graph, &batch->reports.items[i]))
            return false;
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
    Scout *scout = graph_scout(graph, 0);
    scout->found.count = 0;
    interner_clear(&scout->reported);
    graph->paths.edges.items[0] = EDGE_NOWHERE;
    scout->walker.remembers = true;
    if (walker_start(&scout->walker) && land(graph, scout, 0, 0, NULL))
        return admit(graph, &(Reports){0, 0, scout->found.count});
    graph->vm->fault = scout->walker.vm->fault;
    return false;
}

static bool search(Graph *graph) {
    const Survey *survey = &graph->survey;
    const Paths *paths = &graph->paths;
    Machine *vm = graph->vm;
    Batch batch = {graph};
    bool ok = start(graph);
    for (size_t level_edge = 0, told_at = 0; ok && graph->expanded < paths->nodes.count;
         batch.depth++) {
        if (survey->shallowest && has_end(paths, level_edge))
            break;
        const size_t level_end = paths->nodes.count;
        level_edge = paths->edges.count;
        if (batch.depth < survey->exact_depth)
            graph->exact_nodes = level_end;
        while (ok && graph->expanded < level_end) {
            const bool were_few = paths->nodes.count < MANY_NODES;
            ok = expand_batch(graph, &batch, level_end);
            graph->is_shunned = ok && survey->shuns_trees && were_few &&
                                paths->nodes.count >= MANY_NODES && is_like_a_tree(paths);
            ok &= !graph->is_shunned;
            tell_progress(graph, &told_at);
        }
    }
    VEC_FREE(batch.reports);
    if (graph->is_shunned)
        return true;
    if (!ok && vm->fault.status >= STATUS_LIMIT)
        fault_note(&vm->fault, "the search was %" PRIu32 " moves deep, with %zu states found",
                   batch.depth, paths->nodes.count);
    return ok;
}

bool graph_explore(Graph *graph, const Survey *survey, Machine *vm) {
    *graph = (Graph){.survey = *survey, .vm = vm, .paths.edge_total = 1};
    if (!survey->by_history || survey->exact_depth != UNBOUNDED)
        context_use(vm->context, survey->symmetric && survey->exact_depth != UNBOUNDED
                                     ? USED_STATE_TABLE | USED_SYMMETRY
                                     : USED_STATE_TABLE);
    extend_edges(&graph->paths, 1);
    return search(graph);
}

/* Scouts cannot keep their place in a graph while it grows. */
static void set_guide(Graph *graph, const Paths *guide) {
    graph->survey.guide = guide;
    for (unsigned thread = 0; thread < LIMIT_JOBS && graph->scouts[thread]; thread++)
        graph->scouts[thread]->walker.guide = guide;
}

void graph_guide_scouts(Graph *graph) {
    set_guide(graph, &graph->paths);
}

bool graph_reopen(Graph *graph) {
    State *state = &graph_scout(graph, 0)->walker.vm->state;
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
    graph_guide_scouts(graph);
    return ok;
}
