/* Running the options of one node side by side. */
#include "solve/game/circuit_play.h"

enum { MOST_KEEPERS = 4 };

/* The work on one node. */
typedef struct {
    Game *game;
    Explorer *explorer;
    CircuitThread *own;
    const Stages *stages;
    uint32_t node;
    Small player; /* who chooses there */
    bool has_script;
    size_t first_wire, wire_count; /* of those in an ending that his score depends on */
} Work;

/* A script may be asked once for each ending only if it reads nothing else. */
static bool suits_roles(const Game *game, size_t *keepers) {
    bool suits = true;
    for (size_t i = 0; i < game->settings->roles.count; i++) {
        const Role *role = &game->settings->roles.items[i];
        suits &= !role->plays && role->slip.num == 0 && !game->allowed.identities[i];
        *keepers += role->keeps && game->keeps;
    }
    for (size_t i = 0; i < game->vm->program->symbols.count; i++)
        suits &= !game->allowed.symbols[i];
    return suits && *keepers <= MOST_KEEPERS;
}

CircuitPlay *circuit_play_new(const Game *game, const Exploration *exploration) {
    size_t keepers = 0;
    if (!exploration->symmetric || exploration->by_history || exploration->exact_depth > 0 ||
        !exploration->judge || game->vm->program->rule.may_revisit || game->sums_plays ||
        game->settings->ties == WORD_RANDOM || !suits_roles(game, &keepers))
        return NULL;
    CircuitPlay *play = mem_alloc(1, sizeof *play);
    play->stages = (Stages){game->vm, &game->keying, .sorts = true,
                            .tells_who = settings_use_lua(game->settings),
                            .kept_base = keepers ? 1 + (1 << keepers) : 0};
    if (stages_find(&play->stages))
        return play;
    circuit_play_free(play);
    return NULL;
}

void circuit_play_free(CircuitPlay *play) {
    if (!play)
        return;
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        CircuitThread *own = play->threads[thread];
        if (!own)
            continue;
        boards_free(&own->boards);
        interner_free(&own->endings);
        VEC_FREE(own->ending);
        VEC_FREE(own->keys);
        VEC_FREE(own->view);
        VEC_FREE(own->scores);
        list_release(&own->options);
        mem_free(own);
    }
    stages_free(&play->stages);
    mem_free(play);
}

HOT const Stage *stage_at(const Work *work, uint32_t stage) {
    return work->stages->stages.items[stage];
}

/* Gives the node's state. The start is NO_NODE, whose place is all zeros. */
static Work begin_work(Game *game, Explorer *explorer, uint32_t node, Place *place) {
    CircuitThread **own = &game->circuits->threads[explorer->thread];
    *own = *own ? *own : mem_alloc(1, sizeof **own);
    Work work = {game, explorer, *own, &game->circuits->stages, node};
    if (node == NO_NODE)
        return work;
    const char *key = interner_key(&game->graph.keys, node);
    place->stage = (uint32_t)buffer_unpack(&key);
    const Stage *stage = stage_at(&work, place->stage);
    for (uint32_t i = 0; i < stage->cell_count; i++)
        place->cells[i] = (int32_t)(uint32_t)buffer_unpack(&key);
    work.player = stage->player;
    work.has_script = role_has_script(walker_role(&explorer->walker, game->settings, work.player));
    work.wire_count = work.has_script ? work.stages->wants_at : game->vm->program->rule.wants;
    work.first_wire = work.has_script ? 0
                                      : work.stages->wants_at +
                                            stages_rank(work.stages, work.player) * work.wire_count;
    return work;
}

static bool score_by_vm(const Work *work, uint32_t option, TupleId *score) {
    return graph_load(&work->game->graph, work->explorer, work->node) &&
           walker_take(&work->explorer->walker, option) &&
           game_value(work->game, work->explorer, work->player, score);
}

/* The lane has come to an end by way of one of the node's options. */
static bool score_end(const Work *work, const Wire *wires, Lanes *board, uint32_t lane,
                      uint32_t option, TupleId *score) {
    if (!work->has_script) {
        Int wants[MOST_WIRED];
        size_t count = 0;
        for (size_t i = 0; i < work->wire_count; i++)
            count = (wants[i] = board[wires[i]][lane]) != 0 ? i + 1 : count;
        *score = tuples_of_ints(work->game->tuples, &work->explorer->hints, wants, count);
        return true;
    }
    Buffer *ending = &work->own->ending;
    Interner *endings = &work->own->endings;
    ending->count = 0;
    buffer_pack(ending, (uint64_t)work->player);
    for (size_t i = 0; i < work->wire_count; i++)
        buffer_pack(ending, (uint32_t)board[wires[i]][lane]);
    const uint32_t known = interner_find(endings, ending->items, ending->count);
    if (known != NOT_INTERNED) {
        memcpy(score, interner_payload(endings, known), sizeof *score);
        return true;
    }
    if (!score_by_vm(work, option, score))
        return false;
    interner_add(endings, ending->items, ending->count);
    interner_attach(endings, (const char *)score, sizeof *score);
    return true;
}

/* Scores the lanes that have ended, each of which began with one of the node's options. Neighbours
 * mostly end alike. */
static bool score_ends(const Work *work, const Stage *stage, Lanes *board, uint32_t lanes,
                       const uint32_t *options, TupleId *scores, TupleId mark) {
    if (stage->ends == WIRE_ZERO)
        return true;
    const Wire *wires = stage->ending.items + work->first_wire;
    const int32_t *ends = board[stage->ends];
    Lanes differs = {1};
    for (size_t i = 0; i <= work->wire_count; i++) {
        const int32_t *values = i < work->wire_count ? board[wires[i]] : ends;
        for (uint32_t lane = 1; lane < LANES; lane++)
            differs[lane] |= values[lane] ^ values[lane - 1];
    }
    TupleId score = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        if (!ends[lane])
            continue;
        if (differs[lane] && !score_end(work, wires, board, lane, options[lane], &score))
            return false;
        scores[options[lane]] = score | mark;
    }
    return true;
}

/* Sets the input for what each strategy keeps of each move. */
static bool load_kept(const Work *work, const Stage *stage, Lanes *board, const int32_t *cells,
                      uint32_t first, uint32_t lanes) {
    const Walker *walker = &work->explorer->walker;
    const Wire *entries = stage->options.entries;
    List **options = &work->own->options;
    list_clear(options);
    if (stage->options.size == WIRE_RANGE)
        list_set_range(options, INT(stage_read(stage, entries[0], cells)),
                       INT(stage_read(stage, entries[1], cells)));
    for (uint32_t i = 0; stage->options.size != WIRE_RANGE && i < stage_count_options(stage, cells);
         i++)
        list_push(options, INT(stage_read(stage, entries[i], cells)));
    for (uint32_t lane = 0; lane < lanes; lane++) {
        int32_t bits = 0;
        VEC_EACH (const Role, role, work->game->settings->roles) {
            bool kept = false;
            if (role->keeps &&
                !walker->vm->guest->strategies->keeps(
                    walker->vm->guest, walker, role,
                    &(Move){work->player, first + lane, *options, stage->site}, &kept))
                return false;
            bits = role->keeps ? 2 * bits + kept : bits;
        }
        board[stage_input(stage->cell_count + 1)][lane] = 1 + bits;
    }
    return true;
}

HOT void sort_players(const Stage *stage, int32_t *cells) {
    const uint32_t each = stage->cells_each;
    int32_t *const first = cells + stage->cell_count - (size_t)stage->alike * each;
    for (int32_t *next = first + each; next < cells + stage->cell_count; next += each) {
        for (int32_t *at = next, *before = at - each; at > first;
             at = before, before -= at > first ? each : 0) {
            uint32_t i = 0;
            while (i + 1 < each && before[i] == at[i])
                i++;
            if (before[i] <= at[i])
                break;
            for (; i < each; i++) {
                const int32_t held = before[i];
                before[i] = at[i];
                at[i] = held;
            }
        }
    }
}

/* Options that are the same must be written the same, whether they are listed or a range. */
static void write_view(const Stage *stage, const int32_t *cells, Buffer *out) {
    const Wire *options = stage->options.entries;
    const uint32_t count = stage_count_options(stage, cells);
    const bool is_range =
        stage->options.size == WIRE_RANGE || (int64_t)stage_read(stage, options[count - 1], cells) -
                                                     stage_read(stage, options[0], cells) + 1 ==
                                                 count;
    buffer_pack(out, stage->site->pc);
    buffer_pack(out, (uint64_t)stage->player);
    buffer_pack(out, 2 * (uint64_t)count + is_range);
    for (uint32_t i = 0; i < (is_range ? 1 : count); i++)
        buffer_pack(out, (uint32_t)stage_read(stage, options[i], cells));
    for (int32_t i = 0; i < circuit_value(&stage->circuit, stage->view.size); i++)
        buffer_pack(out, (uint32_t)stage_read(stage, stage->view.entries[i], cells));
}

/* Fills in the edges that lead to a fleet's states, which are the options `first + lane_of[i]`. */
static void land(const Work *work, Fleet *fleet, uint32_t first, const uint8_t *lane_of) {
    const Graph *graph = &work->game->graph;
    const Stage *stage = stage_at(work, fleet->stage);
    Buffer *keys = &work->own->keys, *view = &work->own->view;
    size_t ends[LANES];
    uint32_t nodes[LANES];
    keys->count = 0;
    for (uint32_t i = 0; i < fleet->count; i++) {
        sort_players(stage, fleet->cells[i]);
        stage_pack(stage, fleet->stage, fleet->cells[i], keys);
        ends[i] = keys->count;
    }
    interner_find_each(&graph->keys, keys->items, ends, fleet->count, nodes);
    for (uint32_t i = 0; i < fleet->count; i++) {
        if ((graph->paths.edges.items[first + lane_of[i]] = nodes[i]) != NOT_INTERNED)
            continue;
        const size_t start = i > 0 ? ends[i - 1] : 0;
        view->count = 0;
        if (graph->exploration.hidden && stage->site->view != NO_REGISTER)
            write_view(stage, fleet->cells[i], view);
        explorer_report(work->explorer, first + lane_of[i],
                        stage_count_options(stage, fleet->cells[i]),
                        &(Buffer){keys->items + start, ends[i] - start}, view, stage->player);
    }
}

bool circuit_play_expand(void *data, Explorer *explorer, uint32_t node) {
    Place from = {0};
    Fleet to;
    const Work work = begin_work(data, explorer, node, &from);
    const Paths *paths = &work.game->graph.paths;
    const Stage *stage = stage_at(&work, from.stage);
    Lanes *board = boards_get(&work.own->boards, work.stages, from.stage);
    const uint32_t count = stage_count_options(stage, from.cells),
                   first_edge = node == NO_NODE ? 0 : paths->nodes.items[node].first_edge;
    const bool keeps = work.stages->kept_base > 0 && node != NO_NODE && stage->exits.count > 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t lanes = stage_load_options(stage, board, from.cells, first, count);
        if ((keeps && !load_kept(&work, stage, board, from.cells, first, lanes)) ||
            !stage_run(stage, board, lanes)) {
            work.game->circuits->has_trouble = true;
            return fault_set(&explorer->walker.vm->fault, STATUS_STOPPED, NOWHERE, "stopped");
        }
        const uint32_t *options = (const uint32_t *)board[stage_input(stage->cell_count)];
        if (node != NO_NODE && !score_ends(&work, stage, board, lanes, options,
                                           &paths->edges.items[first_edge], EDGE_END))
            return false;
        VEC_EACH (const Exit, exit, stage->exits) {
            uint8_t lane_of[LANES];
            stage_gather(exit, board, lanes, &to, lane_of);
            land(&work, &to, first_edge + first, lane_of);
        }
    }
    return true;
}

/* The last nodes have only ends, which are scored already, so their cells are not needed again. */
void circuit_play_conclude(Game *game) {
    Graph *graph = &game->graph;
    size_t edge = graph->paths.edges.count - 1;
    while (!edge_is_node(graph->paths.edges.items[edge]))
        edge--;
    interner_seal(&graph->keys, 1 + (size_t)graph_source(graph, (uint32_t)edge));
    context_use(game->vm->context, USED_CIRCUITS);
}

/* Plays that go on side by side. */
typedef struct {
    uint32_t options[LANES]; /* of the first node, that each began with */
    uint32_t edges[LANES];   /* that each is taking now */
} Plays;

/* The board has the inputs for the moves that are being made. Nobody is sorted from here on, so
 * each player keeps his label. */
static bool play_on(const Work *work, const Stage *stage, Lanes *board, uint32_t lanes,
                    const Plays *plays) {
    const Paths *paths = &work->game->graph.paths;
    TupleId *scores = work->own->scores.items;
    if (!stage_run(stage, board, lanes)) {
        bool ok = true;
        for (uint32_t lane = 0; ok && lane < lanes; lane++)
            ok = score_by_vm(work, plays->options[lane], &scores[plays->options[lane]]);
        return ok;
    }
    if (!score_ends(work, stage, board, lanes, plays->options, scores, 0))
        return false;
    VEC_EACH (const Exit, exit, stage->exits) {
        const Stage *next = stage_at(work, exit->stage);
        Lanes *next_board = boards_get(&work->own->boards, work->stages, exit->stage);
        uint8_t lane_of[LANES];
        const uint32_t count =
            stage_pass_on(exit, board, lanes, next_board + stage_input(0), lane_of);
        Plays onward;
        for (uint32_t i = 0; i < count; i++)
            __builtin_prefetch(&work->game->best[paths->edges.items[plays->edges[lane_of[i]]]]);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t node = paths->edges.items[plays->edges[lane_of[i]]];
            const Picks picks = game_picks(work->game, node);
            assert(picks.count == 1);
            onward.options[i] = plays->options[lane_of[i]];
            onward.edges[i] =
                next->exits.count ? paths->nodes.items[node].first_edge + picks_at(&picks, 0) : 0;
            next_board[stage_input(next->cell_count)][i] = (int32_t)picks_at(&picks, 0);
            next_board[stage_input(next->cell_count + 1)][i] = 0;
        }
        if (count > 0 && !play_on(work, next, next_board, count, &onward))
            return false;
    }
    return true;
}

const TupleId *circuit_play_scores(Game *game, Explorer *explorer, uint32_t node) {
    Place from = {0};
    const Work work = begin_work(game, explorer, node, &from);
    const Stage *stage = stage_at(&work, from.stage);
    Lanes *board = boards_get(&work.own->boards, work.stages, from.stage);
    const uint32_t count = paths_count(&game->graph.paths, node);
    VEC_RESERVE(work.own->scores, count);
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t lanes = stage_load_options(stage, board, from.cells, first, count);
        Plays plays;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            plays.options[lane] = first + lane;
            plays.edges[lane] = game->graph.paths.nodes.items[node].first_edge + first + lane;
        }
        if (!play_on(&work, stage, board, lanes, &plays))
            return NULL;
    }
    return work.own->scores.items;
}
