/* Searching with a circuit's lanes. They hold either several options of one state, or the same
 * option of several states. */
#include "solve/game/circuit_search.h"

#include "base/parallel.h"
#include "solve/circuit/stages.h"

/* An outcome is one lane of some rows: each player's wants in turn, and then these notes. */
enum {
    WORK,   /* how many moves it would take to find again */
    UNSURE, /* a bit for each player whose score might differ if the ties went the other way */
    NOTES
};

enum { MOST_PLAYERS = 31 };

/* What a thread keeps for one stage. No search of a stage lies within another of it. */
typedef struct {
    bool is_met, has_stored;
    Lanes *board;
    Lanes *states;             /* by cell: those that are being searched */
    Lanes *best;               /* their outcomes */
    Lanes *found;              /* the outcomes of the moves on the board */
    int32_t cells[MOST_CELLS]; /* of the state that is being searched by itself, or stored */
} Room;

typedef struct {
    struct CircuitSearch *search;
    Room *rooms;
    Interner stored; /* states, each with its outcome attached */
    Buffer key;
    uint32_t moves;
} Searcher;

struct CircuitSearch {
    Game *game;
    Stages stages;
    size_t size; /* of an outcome: each player's wants in turn */
    Searcher *searchers[LIMIT_JOBS];
    atomic_uint_fast64_t moves;
    atomic_bool is_unsure; /* of the score of some option at one of the places */
    VEC(Place) places;     /* by node of the graph */
    VEC(Small) outcomes;   /* of the options of the latest */
};

CircuitSearch *circuit_search_new(Game *game) {
    CircuitSearch *search = mem_alloc(1, sizeof *search);
    search->game = game;
    search->stages = (Stages){game->vm, &game->keying};
    if (!stages_find(&search->stages) || search->stages.players->count > MOST_PLAYERS) {
        circuit_search_free(search);
        return NULL;
    }
    search->size = search->stages.players->count * game->width;
    return search;
}

HOT const Stage *stage_at(const CircuitSearch *search, uint32_t stage) {
    return search->stages.stages.items[stage];
}

static Searcher *searcher_of(CircuitSearch *search, unsigned thread) {
    if (search->searchers[thread])
        return search->searchers[thread];
    Searcher *searcher = search->searchers[thread] = mem_alloc(1, sizeof *searcher);
    *searcher = (Searcher){search, mem_alloc(search->stages.stages.count, sizeof(Room))};
    for (uint32_t stage = 0; stage < search->stages.stages.count; stage++)
        searcher->rooms[stage] =
            (Room){.board = circuit_new_board(&stage_at(search, stage)->circuit),
                   .states = mem_alloc(stage_at(search, stage)->cell_count, sizeof(Lanes)),
                   .best = mem_alloc(search->size + NOTES, sizeof(Lanes)),
                   .found = mem_alloc(search->size + NOTES, sizeof(Lanes))};
    return searcher;
}

static void searcher_free(Searcher *searcher) {
    for (Room *room = searcher->rooms;
         room < searcher->rooms + searcher->search->stages.stages.count; room++) {
        mem_free(room->board);
        mem_free(room->states);
        mem_free(room->best);
        mem_free(room->found);
    }
    mem_free(searcher->rooms);
    interner_free(&searcher->stored);
    VEC_FREE(searcher->key);
    mem_free(searcher);
}

void circuit_search_free(CircuitSearch *search) {
    if (!search)
        return;
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++)
        if (search->searchers[thread])
            searcher_free(search->searchers[thread]);
    stages_free(&search->stages);
    VEC_FREE(search->places);
    VEC_FREE(search->outcomes);
    mem_free(search);
}

static bool may_go_on(Searcher *searcher, uint32_t moves) {
    const Context *context = searcher->search->game->vm->context;
    if ((searcher->moves += moves) < MOVES_A_CHECK)
        return true;
    const uint64_t made = atomic_fetch_add(&searcher->search->moves, searcher->moves);
    searcher->moves = 0;
    return made / MOVES_A_STATE <= context->limits.states && context_go_on(context, &(Fault){0});
}

static bool search_states(Searcher *searcher, uint32_t number, uint32_t count);

/* This costs less than a copy. */
HOT void trade(Lanes **a, Lanes **b) {
    Lanes *const held = *a;
    *a = *b;
    *b = held;
}

/* Makes the moves that are on a stage's board, and leaves their outcomes in its `found`. */
static bool try_moves(Searcher *searcher, uint32_t number, uint32_t lanes) {
    const CircuitSearch *search = searcher->search;
    const Stage *stage = stage_at(search, number);
    Room *room = &searcher->rooms[number];
    const size_t size = search->size;
    if (!stage_run(stage, room->board, lanes) || !may_go_on(searcher, lanes))
        return false;
    uint32_t done = lanes_count(room->board[stage->ends], lanes);
    for (size_t i = 0; done > 0 && i < size; i++)
        memcpy(room->found[i], room->board[stage->ending.items[search->stages.wants_at + i]],
               sizeof(Lanes));
    memset(room->found[size], 0, NOTES * sizeof(Lanes));
    for (const Exit *exit = stage->exits.items; done < lanes; exit++) {
        Room *next = &searcher->rooms[exit->stage];
        uint8_t lane_of[LANES];
        const uint32_t count = stage_pass_on(exit, room->board, lanes, next->states, lane_of);
        if (count > 0 && !search_states(searcher, exit->stage, count))
            return false;
        if (count == lanes)
            trade(&room->found, &next->best);
        done += count;
        for (uint32_t i = 0; count < lanes && i < count; i++)
            for (size_t row = 0; row < size + NOTES; row++)
                room->found[row][lane_of[i]] = next->best[row][i];
    }
    return true;
}

/* Takes the lanes of `from` in which a truth holds. */
HOT void blend(int32_t *restrict to, const int32_t *restrict from, const int32_t *restrict truth) {
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++)
        to[lane] ^= (to[lane] ^ from[lane]) & -truth[lane];
}

HOT int32_t bit_of_chooser(const CircuitSearch *search, const Stage *stage) {
    return INT32_C(1) << stages_rank(&search->stages, stage->player);
}

/* Who is unsure of a state once one more option is weighed. A tie between different outcomes leaves
 * all but the chooser unsure. If he is himself unsure of any option, so is everybody, for good. */
HOT int32_t add_doubt(int32_t unsure, int32_t of_option, int32_t chooser, int32_t beats,
                      int32_t ties, int32_t differs) {
    return (unsure & (beats - 1)) | (of_option & -(beats | ties)) | (~chooser & -(ties & differs)) |
           -(((unsure | of_option) & chooser) != 0);
}

/* Compares the outcomes that were just found with the best so far. */
HOT void compare_lanes(const Room *room, size_t own, size_t width, int32_t *restrict beats,
                       int32_t *restrict ties) {
    for (size_t want = own; want < own + width; want++) {
        const int32_t *found = room->found[want], *best = room->best[want];
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < LANES; lane++) {
            beats[lane] |= ties[lane] & (found[lane] > best[lane]);
            ties[lane] &= found[lane] == best[lane];
        }
    }
}

HOT void find_differences(const Room *room, size_t size, int32_t *restrict differences) {
    for (size_t row = 0; row < size; row++) {
        const int32_t *found = room->found[row], *best = room->best[row];
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < LANES; lane++)
            differences[lane] |= found[lane] ^ best[lane];
    }
}

/* For states that all have the same number of options. */
static bool search_side_by_side(Searcher *searcher, uint32_t number, uint32_t count) {
    const CircuitSearch *search = searcher->search;
    const Stage *stage = stage_at(search, number);
    Room *room = &searcher->rooms[number];
    const size_t size = search->size, width = search->game->width,
                 own = stages_rank(&search->stages, stage->player) * width;
    const uint32_t options = stage_count_options(stage, room->cells);
    const int32_t chooser = bit_of_chooser(search, stage), takes_ties = search->game->ties_go_last;
    Lanes work = {0}, unsure = {0};
    memcpy(room->board[stage_input(0)], room->states, stage->cell_count * sizeof(Lanes));
    for (uint32_t option = 0; option < options; option++) {
        lanes_fill(room->board[stage_input(stage->cell_count)], (int32_t)option);
        if (!try_moves(searcher, number, count))
            return false;
        Lanes beats, ties, differences = {0}, is_better;
        lanes_fill(beats, option == 0);
        lanes_fill(ties, option > 0);
        if (option > 0)
            compare_lanes(room, own, width, beats, ties);
        if (option > 0 && lanes_count(ties, count) > 0)
            find_differences(room, size, differences);
        const int32_t *further = room->found[size + WORK], *doubts = room->found[size + UNSURE];
#pragma GCC unroll 4
        for (int32_t lane = 0; lane < LANES; lane++) {
            work[lane] += (1 + further[lane]) & -(lane < (int32_t)count);
            unsure[lane] = add_doubt(unsure[lane], doubts[lane], chooser, beats[lane], ties[lane],
                                     differences[lane] != 0);
            is_better[lane] = beats[lane] | (ties[lane] & takes_ties);
        }
        const uint32_t better = lanes_count(is_better, count);
        if (better == count)
            trade(&room->best, &room->found);
        for (size_t row = 0; better > 0 && better < count && row < size; row++)
            blend(room->best[row], room->found[row], is_better);
    }
    memcpy(room->best[size + WORK], work, sizeof work);
    memcpy(room->best[size + UNSURE], unsure, sizeof unsure);
    return true;
}

HOT const int32_t *read_state(const Stage *stage, Room *room, uint32_t state) {
    for (uint32_t cell = 0; cell < stage->cell_count; cell++)
        room->cells[cell] = room->states[cell][state];
    return room->cells;
}

static bool search_one(Searcher *searcher, uint32_t number, uint32_t state, const int32_t *cells) {
    const CircuitSearch *search = searcher->search;
    const Stage *stage = stage_at(search, number);
    const Room *room = &searcher->rooms[number];
    const size_t size = search->size, width = search->game->width,
                 own = stages_rank(&search->stages, stage->player) * width;
    const uint32_t options = stage_count_options(stage, cells);
    const int32_t chooser = bit_of_chooser(search, stage);
    int32_t work = 0, unsure = 0;
    for (uint32_t first = 0; first < options; first += LANES) {
        const uint32_t lanes = stage_load_options(stage, room->board, cells, first, options);
        if (!try_moves(searcher, number, lanes))
            return false;
        for (uint32_t lane = 0; lane < lanes; lane++) {
            size_t want = own;
            while (want < own + width && room->found[want][lane] == room->best[want][state])
                want++;
            const bool is_first = first + lane == 0, ties = !is_first && want == own + width,
                       beats =
                           is_first || (!ties && room->found[want][lane] > room->best[want][state]),
                       is_better = beats || (ties && search->game->ties_go_last);
            size_t alike = 0;
            while (ties && alike < size && room->found[alike][lane] == room->best[alike][state])
                alike++;
            unsure = add_doubt(unsure, room->found[size + UNSURE][lane], chooser, beats, ties,
                               alike < size);
            for (size_t row = 0; is_better && row < size; row++)
                room->best[row][state] = room->found[row][lane];
            work += 1 + room->found[size + WORK][lane];
        }
    }
    room->best[size + WORK][state] = work;
    room->best[size + UNSURE][state] = unsure;
    return true;
}

static const Buffer *key_of(Searcher *searcher, uint32_t number, const int32_t *cells) {
    searcher->key.count = 0;
    stage_pack(stage_at(searcher->search, number), number, cells, &searcher->key);
    return &searcher->key;
}

static void store(Searcher *searcher, uint32_t number, uint32_t state) {
    const size_t size = searcher->search->size, known = searcher->stored.starts.count;
    Room *room = &searcher->rooms[number];
    const int32_t *cells = read_state(stage_at(searcher->search, number), room, state);
    const Buffer *key = key_of(searcher, number, cells);
    const bool is_new = interner_add(&searcher->stored, key->items, key->count) == known;
    room->best[size + WORK][state] = 0;
    room->has_stored = true;
    for (size_t row = 0; is_new && row < size + NOTES; row++)
        interner_attach(&searcher->stored, (const char *)&room->best[row][state], sizeof(int32_t));
}

HOT void store_if_worth_it(Searcher *searcher, uint32_t number, uint32_t first, uint32_t end) {
    const int32_t *work = searcher->rooms[number].best[searcher->search->size + WORK];
    for (uint32_t state = first; state < end; state++)
        if (work[state] >= WORTH_STORING)
            store(searcher, number, state);
}

static bool recall(Searcher *searcher, uint32_t number, uint32_t state, const int32_t *cells) {
    const Buffer *key = key_of(searcher, number, cells);
    const uint32_t known = interner_find(&searcher->stored, key->items, key->count);
    const char *outcome = known == NOT_INTERNED ? NULL : interner_payload(&searcher->stored, known);
    for (size_t row = 0; outcome && row < searcher->search->size + NOTES; row++)
        memcpy(&searcher->rooms[number].best[row][state], outcome + row * sizeof(int32_t),
               sizeof(int32_t));
    return outcome;
}

/* Finds the outcomes of the first so many of a stage's `states`. Those that may take long go one at
 * a time, so that a later one can be found among those stored. */
static bool search_states(Searcher *searcher, uint32_t number, uint32_t count) {
    const Stage *stage = stage_at(searcher->search, number);
    const size_t size = searcher->search->size;
    Room *room = &searcher->rooms[number];
    const bool together =
        room->is_met && !room->has_stored && count > 1 && stage_has_fixed_options(stage);
    if (together && !search_side_by_side(searcher, number, count))
        return false;
    /* States with no cell are all the same. */
    const uint32_t distinct = stage->cell_count > 0 ? count : 1;
    for (uint32_t state = 0; !together && state < distinct; state++) {
        const int32_t *cells = read_state(stage, room, state);
        if (room->has_stored && recall(searcher, number, state, cells))
            continue;
        if (!search_one(searcher, number, state, cells))
            return false;
        store_if_worth_it(searcher, number, state, state + 1);
    }
    if (together)
        store_if_worth_it(searcher, number, 0, distinct);
    for (size_t row = 0; distinct < count && row < size + NOTES; row++)
        lanes_fill(room->best[row], room->best[row][0]);
    return room->is_met = true;
}

static void load_move(const Searcher *searcher, const Place *place, uint32_t option) {
    const Stage *stage = stage_at(searcher->search, place->stage);
    Lanes *board = searcher->rooms[place->stage].board;
    stage_load_options(stage, board, place->cells, 0, 1);
    board[stage_input(stage->cell_count)][0] = (int32_t)option;
}

static bool search_option(void *shared, unsigned thread, size_t option) {
    CircuitSearch *search = shared;
    Searcher *searcher = searcher_of(search, thread);
    const Place *place = &VEC_LAST(search->places);
    load_move(searcher, place, (uint32_t)option);
    const bool ok = try_moves(searcher, place->stage, 1);
    const Room *room = &searcher->rooms[place->stage];
    for (size_t row = 0; row < search->size; row++)
        search->outcomes.items[option * search->size + row] = room->found[row][0];
    if (room->found[search->size + UNSURE][0] &
        bit_of_chooser(search, stage_at(search, place->stage)))
        atomic_store(&search->is_unsure, true);
    return ok;
}

/* Adds the place that an option leads to, which is no end. */
static bool add_place(CircuitSearch *search, Place from, uint32_t option) {
    const Searcher *searcher = searcher_of(search, 0);
    const Stage *stage = stage_at(search, from.stage);
    Lanes *board = searcher->rooms[from.stage].board;
    load_move(searcher, &from, option);
    if (!stage_run(stage, board, 1))
        return false;
    const Exit *exit = stage->exits.items;
    while (!board[exit->when][0])
        exit++;
    VEC_PUSH(search->places, (Place){exit->stage});
    for (size_t cell = 0; cell < exit->cells.count; cell++)
        VEC_LAST(search->places).cells[cell] = board[exit->cells.items[cell]][0];
    return true;
}

/* A stage may have been built for a player whom no play comes to. */
static bool have_all_moved(const CircuitSearch *search) {
    SCOPED(List) *movers = NULL;
    list_push(&movers, &stage_at(search, search->places.items[0].stage)->player);
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++)
        for (uint32_t stage = 0; search->searchers[thread] && stage < search->stages.stages.count;
             stage++)
            if (search->searchers[thread]->rooms[stage].is_met)
                list_push(&movers, &stage_at(search, stage)->player);
    list_make_set(&movers);
    return list_count(movers) == search->stages.players->count;
}

bool circuit_search_is_sure(const CircuitSearch *search) {
    return !atomic_load(&search->is_unsure);
}

const Small *circuit_search_node(CircuitSearch *search, uint32_t edge) {
    Graph *graph = &search->game->graph;
    const uint32_t parent = edge == 0 ? 0 : graph_source(graph, edge);
    assert(search->places.count == graph->paths.nodes.count);
    if (edge == 0 ? !add_place(search, (Place){0}, 0)
                  : !add_place(search, search->places.items[parent],
                               edge - graph->paths.nodes.items[parent].first_edge))
        return NULL;
    const Place *place = &VEC_LAST(search->places);
    const uint32_t count = stage_count_options(stage_at(search, place->stage), place->cells);
    VEC_RESERVE(search->outcomes, count * search->size);
    atomic_store(&search->moves, 0);
    if (!parallel_for(graph_muster(graph, SIZE_MAX), count, search_option, search,
                      &(unsigned){0}) ||
        (edge == 0 && !have_all_moved(search)))
        return NULL;
    if (edge == 0)
        list_assign(&search->game->players, search->stages.players);
    context_use(search->game->vm->context, USED_CIRCUITS);
    return search->outcomes.items;
}
