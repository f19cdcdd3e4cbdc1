/* Finding the information sets, and where subgames begin. */
#include "solve/equilibrium/equilibrium.h"
#include "solve/equilibrium/recall.h"

/* The chooser's last set and option, which stand for all that he saw and did before. */
static uint64_t memory_at(const Equilibrium *e, uint32_t node) {
    const Graph *graph = &e->game->graph;
    const Small player = graph->movers.items[node];
    for (; node != 0 && graph->exploration.by_history; node = e->parents[node]) {
        const uint32_t parent = e->parents[node];
        if (!graph->rolls.items[parent] && graph->movers.items[parent] == player)
            return ((uint64_t)e->set_of[parent] + 1) << 32 | equilibrium_option_into(e, node);
    }
    return 0;
}

static bool number_sets(Equilibrium *e) {
    Graph *graph = &e->game->graph;
    Explorer *explorer = graph_explorer(graph, 0);
    const Walker *walker = &explorer->walker;
    const size_t count = graph->paths.nodes.count;
    FREED Stories *stories = mem_alloc(count, sizeof *stories);
    FREED bool *deals = mem_alloc(count, sizeof *deals);
    Recall recall = {0};
    bool ok = true;
    for (uint32_t node = 0; node < count; node++) {
        ok = (context_go_on(walker->vm->context, &walker->vm->fault) &&
              graph_load(graph, explorer, node)) ||
             graph_fail(graph, 0, node);
        if (!ok)
            break;
        const uint32_t parent = e->parents[node] =
            node ? graph_source(graph, graph->paths.nodes.items[node].via) : 0;
        if (node > 0)
            stories[node] = recall_step(&recall, stories[parent], deals[parent],
                                        equilibrium_option_into(e, node), walker);
        deals[node] = walker_site(walker)->is_deal;
        e->begins[node] = walker_secrets(walker) == 0;
        e->set_of[node] = graph->rolls.items[node] ? NO_NODE
                                                   : recall_set(&recall, walker, e->game->settings,
                                                                stories[node], memory_at(e, node));
        if (e->set_of[node] == e->leaders.count)
            VEC_PUSH(e->leaders, node);
    }
    recall_free(&recall);
    return ok;
}

/* In a tree, no node between a member of a set and where it meets the set's first node begins a
 * subgame. Nodes are numbered breadth first, so the higher number is never the nearer to the root.
 */
static void find_subgames(Equilibrium *e) {
    for (uint32_t node = 0; node < e->game->graph.paths.nodes.count; node++) {
        const uint32_t set = e->set_of[node];
        for (uint32_t a = node, b = set == NO_NODE ? node : e->leaders.items[set]; a != b;) {
            uint32_t *lower = a > b ? &a : &b;
            e->begins[*lower] = false;
            *lower = e->parents[*lower];
        }
    }
}

bool equilibrium_find_sets(Equilibrium *e) {
    const size_t count = e->game->graph.paths.nodes.count;
    e->set_of = mem_alloc(count, sizeof *e->set_of);
    e->parents = mem_alloc(count, sizeof *e->parents);
    e->begins = mem_alloc(count, sizeof *e->begins);
    if (!number_sets(e))
        return false;
    if (e->game->graph.exploration.by_history)
        find_subgames(e);
    return true;
}
