/* A game as a few circuits, one for each stage.
 *
 * A stage is a choice together with all that is certain there, such as whose turn it is. The rest
 * of the state is a few numbers, its cells. In the bean game the third stage has the beans that are
 * left, the most that he may take, and the first two takes. Its circuit turns those and the index
 * of an option into the cells of the fourth. */
#ifndef SOLVE_CIRCUIT_STAGES_H
#define SOLVE_CIRCUIT_STAGES_H

#include "solve/circuit/unrolling.h"
#include "solve/graph/key.h"

enum { MOST_CELLS = 64 };

typedef VEC(Wire) Wires;

typedef struct {
    Wire when;
    uint32_t stage;
    Wires cells;
} Exit;

/* Its inputs are the cells, the index of the option, and what strategies keep of that move. */
typedef struct {
    const Site *site; /* NULL at the start, which has one option and no cell */
    Small player;     /* if he is the same in all its states */
    uint32_t cell_count;
    /* The last cells belong to the players who are interchangeable, so many to each. */
    uint32_t alike, cells_each;
    WiredList options, view, weights; /* of constants and cells */
    Wire chooser;                     /* likewise, unless it is a roll */

    Circuit circuit;
    Wire trouble, ends;
    VEC(Exit) exits;
    /* At an end: who is in, as bits; what is kept of each player; each player's wants; and then the
     * value of any measure. */
    Wires ending;
    bool is_finished;
} Stage;

typedef struct {
    /* These are the caller's to set. */
    const Machine *vm; /* holds the params */
    const Keying *keying;
    bool sorts;        /* the players who have moved are interchangeable */
    bool tells_who;    /* an ending is to say who is in */
    int32_t kept_base; /* the input for what is kept is below this; 0 if nothing is */

    /* Only with a measure may a stage be a roll, lead back to itself, or leave it to a cell who
     * chooses. The players are then taken to be 1 and 2, and it is for the caller to check that the
     * cells of an exit are within INPUT_LIMIT. */
    const Measure *measure;

    VEC(Stage *) stages; /* the start is the first */
    List *players;       /* who choose, rising */
    size_t wants_at;     /* where the wants begin in an ending */
    Interner known;
} Stages;

/* Returns whether circuits can play the game. Either way the stages must be freed. */
bool stages_find(Stages *stages);
void stages_free(Stages *stages);
/* endings.c: adds a strand that has come to an end to the ending of the stage that is being built.
 */
bool stage_add_end(const Stages *stages, Stage *stage, Unrolling *u, const Strand *end);

/* The index of one of the players among them all. */
HOT size_t stages_rank(const Stages *stages, Small player) {
    size_t rank = 0;
    while (stages->players->items[rank] != player)
        rank++;
    return rank;
}

/* The inputs come straight after the first two constants. */
HOT Wire stage_input(size_t number) {
    return (Wire)(WIRE_ONE + 1 + number);
}

/* The value of a wire that is a constant or a cell. */
HOT int32_t stage_read(const Stage *stage, Wire wire, const int32_t *cells) {
    return wire - stage_input(0) < stage->cell_count ? cells[wire - stage_input(0)]
                                                     : circuit_value(&stage->circuit, wire);
}

HOT bool stage_has_fixed_options(const Stage *stage) {
    return stage->options.size != WIRE_RANGE ||
           (circuit_is_constant(&stage->circuit, stage->options.entries[0]) &&
            circuit_is_constant(&stage->circuit, stage->options.entries[1]));
}

HOT uint32_t stage_count_options(const Stage *stage, const int32_t *cells) {
    const WiredList *options = &stage->options;
    return (uint32_t)(options->size == WIRE_RANGE
                          ? stage_read(stage, options->entries[1], cells) -
                                stage_read(stage, options->entries[0], cells) + 1
                          : circuit_value(&stage->circuit, options->size));
}

/* Adds the number of a stage and its cells, each as `buffer_pack` would. */
HOT void stage_pack(const Stage *stage, uint32_t number, const int32_t *cells, Buffer *out) {
    enum { MOST_BYTES = 5 };
    const uint32_t count = stage->cell_count;
    char *const start = buffer_room(out, MOST_BYTES * ((size_t)count + 1));
    char *at = pack_number(start, number);
    for (uint32_t i = 0; i < count; i++)
        at = pack_number(at, (uint32_t)cells[i]);
    out->count += (size_t)(at - start);
}

/* One state. */
typedef struct {
    uint32_t stage;
    int32_t cells[MOST_CELLS];
} Place;

/* Up to LANES states of one stage. */
typedef struct {
    uint32_t stage, count;
    int32_t cells[LANES][MOST_CELLS];
} Fleet;

/* One thread's room for running the circuits. All zeros is an empty one. */
typedef VEC(Lanes *) Boards;

Lanes *boards_get(Boards *boards, const Stages *stages, uint32_t stage);
void boards_free(Boards *boards);

/* Puts one state in every lane, for its options from `first` on, and returns how many lanes have
 * one. The cells are left as they are unless `first` is 0. */
HOT uint32_t stage_load_options(const Stage *stage, Lanes *board, const int32_t *cells,
                                uint32_t first, uint32_t count) {
    const uint32_t cell_count = stage->cell_count;
    for (uint32_t cell = 0; first == 0 && cell < cell_count; cell++)
        lanes_fill(board[stage_input(cell)], cells[cell]);
    for (uint32_t lane = 0; lane < LANES; lane++)
        board[stage_input(cell_count)][lane] = (int32_t)(first + lane);
    lanes_fill(board[stage_input(cell_count + 1)], 0);
    return count - first < LANES ? count - first : LANES;
}

/* Runs the circuit, and returns false if there is trouble in any of the first lanes. */
bool stage_run(const Stage *stage, Lanes *board, uint32_t lanes);
/* These take the lanes that leave by an exit, and note which each was. The first gathers their
 * states, and the second copies their cells to the first lanes of `next` and returns how many there
 * are. */
void stage_gather(const Exit *exit, Lanes *board, uint32_t lanes, Fleet *fleet,
                  uint8_t from[LANES]);
uint32_t stage_pass_on(const Exit *exit, Lanes *board, uint32_t lanes, Lanes *next,
                       uint8_t from[LANES]);

#endif
