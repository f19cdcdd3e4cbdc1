/* Going through a solved game's tree, every play apart from every other. */
#include "show/export/export.h"

#include "show/report/phrases.h"

static void count_nodes(const Game *game, Int *total) {
    const Paths *paths = &game->graph.paths;
    FREED Int *sizes = mem_alloc(paths->nodes.count, sizeof *sizes);
    for (size_t at = game->layers.groups.count; at-- > 0;) {
        for (uint32_t node = game->layers.groups.items[at]; node != NO_NODE;
             node = layers_next(&game->layers, node)) {
            const Edge *edges = paths_edges(paths, node);
            sizes[node] = 1;
            for (uint32_t i = 0, count = paths_count(paths, node); i < count; i++)
                int_add(&sizes[node], &sizes[node],
                        edge_is_node(edges[i]) ? &sizes[edges[i]] : INT(1));
        }
    }
    int_set(total, paths->nodes.count ? &sizes[0] : INT(1));
    for (size_t node = 0; node < paths->nodes.count; node++)
        int_clear(&sizes[node]);
}

bool unfold_prepare(Runner *runner, size_t most, const char *reader) {
    if (!solver_find_whole_graph(&runner->solver, false))
        return false;
    if (runner->solver.game.kind == GRAPH_CYCLIC) {
        fault_set(&runner->vm->fault, STATUS_ERROR, NOWHERE,
                  "this game can go round for ever, so it has no tree to export");
        return fault_help(&runner->vm->fault, "limit the rounds, as in `repeat 10 times`");
    }

    SCOPED(Int) size = 0;
    count_nodes(&runner->solver.game, &size);
    const bool fits = !int_less(INT((Small)most), &size);
    if (!fits) {
        fault_limit(&runner->vm->fault, NULL,
                    "this game's tree has %s nodes, and more than %zu are no use to %s",
                    int_brief(&size).text, most, reader);
        fault_help(&runner->vm->fault, "export a smaller game, by giving its params lower values");
    }
    return fits;
}

/* A node whose children are being visited. */
typedef struct {
    Bookmark bookmark;
    size_t number, next, count;
} Parent;

bool unfold(Runner *runner, bool (*visit)(void *data, const Visit *at), void *data) {
    Game *game = &runner->solver.game;
    Visit at = {game, graph_explorer(&game->graph, 0)};
    Walker *walker = &at.explorer->walker;
    FREED VEC(Parent) parents = {0};
    VEC_RESERVE(parents, 1);
    walker->remembers = true;
    bool ok = walker_start(walker);
    for (; ok && (ok = visit(data, &at) && context_go_on(walker->vm->context, &walker->vm->fault));
         at.number++) {
        if (walker->event == EVENT_CHOICE) {
            if (at.depth == parents.count) {
                VEC_PUSH(parents, (Parent){0});
                bookmark_init(&VEC_LAST(parents).bookmark, walker->vm);
            }
            Parent *parent = &parents.items[at.depth++];
            *parent = (Parent){parent->bookmark, at.number, 0, list_count(walker_options(walker))};
            walker_mark(walker, &parent->bookmark);
        }
        while (at.depth > 0 &&
               parents.items[at.depth - 1].next == parents.items[at.depth - 1].count)
            at.depth--;
        if (at.depth == 0)
            break;
        Parent *parent = &parents.items[at.depth - 1];
        walker_return(walker, &parent->bookmark);
        at.parent = parent->number;
        at.option = parent->next++;
        at.label.count = 0;
        phrase_option(walker, at.option, &at.label);
        buffer_string(&at.label);
        ok = walker_take(walker, at.option);
    }
    if (!ok)
        runner->vm->fault = walker->vm->fault;
    VEC_EACH (Parent, parent, parents)
        state_free(&parent->bookmark.state, runner->vm->program);
    VEC_FREE(at.label);
    return ok;
}
