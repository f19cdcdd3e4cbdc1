/* The upkeep of a graph and its explorers, and the way back from a node to a state. */
#include "solve/graph/graph.h"

#include "base/random.h"
#include "language/values.h"

Explorer *graph_explorer(Graph *graph, unsigned thread) {
    if (!graph->explorers[thread]) {
        Explorer *explorer = graph->explorers[thread] = mem_alloc(1, sizeof *explorer);
        explorer->thread = thread;
        explorer->walker =
            (Walker){vm_clone(graph->vm, thread > 0), .guide = graph->exploration.guide};
        bookmark_init(&explorer->bookmark, explorer->walker.vm);
    }
    return graph->explorers[thread];
}

unsigned graph_muster(Graph *graph, size_t edges) {
    enum { EDGES_A_THREAD = 2000 };
    const Context *context = graph->vm->context;
    const size_t wanted = context->shortcuts ? edges / EDGES_A_THREAD : 1;
    const unsigned threads = wanted < 1               ? 1
                             : wanted > context->jobs ? context->jobs
                                                      : (unsigned)wanted;
    for (unsigned thread = 0; thread < threads; thread++)
        graph_explorer(graph, thread);
    if (threads > 1)
        context_use(context, USED_THREADS);
    return threads;
}

static void explorer_free(Explorer *explorer) {
    state_free(&explorer->bookmark.state, explorer->walker.vm->program);
    walker_free(&explorer->walker);
    vm_free(explorer->walker.vm);
    VEC_FREE(explorer->ranking);
    VEC_FREE(explorer->key);
    VEC_FREE(explorer->found);
    interner_free(&explorer->reported);
    VEC_FREE(explorer->trail);
    list_release(&explorer->kept);
    mem_free(explorer);
}

void graph_dismiss_explorers(Graph *graph) {
    for (unsigned thread = 0; thread < LIMIT_JOBS && graph->explorers[thread]; thread++) {
        explorer_free(graph->explorers[thread]);
        graph->explorers[thread] = NULL;
    }
}

size_t picks_draw(const Picks *picks, uint64_t *random) {
    if (picks->count == 1 || !picks->odds)
        return picks_at(picks, picks->count == 1 ? 0 : random_below(random, picks->count));
    double left = random_share(random);
    size_t pick = 0;
    while (pick + 1 < picks->count &&
           (left -= fmpq_get_d(&picks->odds[picks_at(picks, pick)])) >= 0)
        pick++;
    return picks_at(picks, pick);
}

Ratio *odds_of_weights(const List *weights) {
    Ratio *odds = ratios_new(weights->count + 1);
    SCOPED(Int) total = 0;
    for (size_t i = 0; i < weights->count; i++) {
        list_get(weights, i, &odds[i].num);
        int_add(&total, &total, &odds[i].num);
    }
    for (size_t i = 0; i < weights->count; i++)
        fmpq_div_fmpz(&odds[i], &odds[i], &total);
    return odds;
}

Ratio *odds_at(const Walker *walker) {
    const Register weights = walker_site(walker)->weights;
    return weights == NO_REGISTER ? NULL : odds_of_weights(walker->vm->state.lists[weights]);
}

void odds_free(Ratio *odds) {
    size_t count = 0;
    while (odds && odds[count].num != 0)
        count++;
    ratios_free(odds, count);
}

void graph_free(Graph *graph) {
    VEC_EACH (Ratio *const, odds, graph->odds_of_weighting)
        odds_free(*odds);
    VEC_FREE(graph->odds_of_weighting);
    VEC_FREE(graph->weighting);
    VEC_FREE(graph->movers);
    VEC_FREE(graph->level_ends);
    interner_free(&graph->weightings);
    graph_dismiss_explorers(graph);
    VEC_FREE(graph->paths.nodes);
    VEC_FREE(graph->paths.edges);
    VEC_FREE(graph->rolls);
    VEC_FREE(graph->view_leaders);
    VEC_FREE(graph->leaders);
    interner_free(&graph->keys);
    interner_free(&graph->views);
    *graph = (Graph){0};
}

uint32_t graph_source(const Graph *graph, uint32_t edge) {
    uint32_t low = 0, high = (uint32_t)graph->paths.nodes.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (graph->paths.nodes.items[middle].first_edge <= edge)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Plays the moves by which the node was first reached. */
static bool replay(const Graph *graph, Explorer *explorer, uint32_t node) {
    const Branching *nodes = graph->paths.nodes.items;
    explorer->trail.count = 0;
    for (uint32_t edge = nodes[node].via; edge != 0; edge = nodes[node].via) {
        node = graph_source(graph, edge);
        VEC_PUSH(explorer->trail, edge - nodes[node].first_edge);
    }
    explorer->walker.remembers = true;
    bool ok = walker_start(&explorer->walker);
    for (size_t i = explorer->trail.count; ok && i-- > 0;)
        ok = walker_take(&explorer->walker, explorer->trail.items[i]);
    return ok;
}

bool graph_load(const Graph *graph, Explorer *explorer, uint32_t node) {
    if (graph_has_history(graph, node) || graph->exploration.keep ||
        graph->exploration.moves_kept || graph->exploration.expand)
        return replay(graph, explorer, node);
    explorer->walker.remembers = false;
    walker_unpack(&explorer->walker, interner_payload(&graph->keys, node));
    if (explorer->walker.guide == &graph->paths)
        explorer->walker.at = node;
    return true;
}

bool graph_fail(Graph *graph, unsigned thread, uint32_t node) {
    enum { MOST_SHOWN = 20 };
    Explorer *explorer = graph->explorers[thread];
    Fault *fault = &graph->vm->fault;
    *fault = explorer->walker.vm->fault;
    if (fault->status == STATUS_STOPPED || graph->is_reopened || graph->exploration.function ||
        !replay(graph, explorer, node) || explorer->walker.made == 0)
        return false;
    SCOPED(List) *moves = NULL;
    SCOPED(Buffer) text = {0};
    walker_list_moves(&explorer->walker, &moves);
    values_write_runs(graph->vm->program->rule.moves, moves, " ", MOST_SHOWN, &text);
    fault_note(fault, "in a play that begins %s", buffer_string(&text));
    return false;
}
