/* This folder turns a game's bytecode into arithmetic with no jumps, so that many moves can be made
 * at once.
 *
 * Take `player p chooses take[p] in 1..left` in a loop over five players. Once the params are
 * known, the loop can be unrolled, each entry of `take` becomes a number of its own, and an `if`
 * becomes a selection between two results. What is left between one choice and the next is a
 * circuit: a few dozen gates, each of which works on 16 lanes of numbers in a few instructions of
 * the processor.
 *
 * Circuits are only a shortcut. Whatever they cannot do, such as a large number or an error, raises
 * `trouble`, and the game is then solved by the VM. */
#ifndef SOLVE_CIRCUIT_CIRCUIT_H
#define SOLVE_CIRCUIT_CIRCUIT_H

#include "base/interner.h"

enum { LANES = 16 };
typedef int32_t Lanes[LANES];

static inline void lanes_fill(int32_t *lanes, int32_t value) {
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < LANES; lane++)
        lanes[lane] = value;
}

/* In how many of the first lanes a truth holds. */
static inline uint32_t lanes_count(const int32_t *truths, uint32_t first) {
    int32_t count = 0;
#pragma GCC unroll 4
    for (int32_t lane = 0; lane < LANES; lane++)
        count += truths[lane] & (lane < (int32_t)first);
    return (uint32_t)count;
}

/* Every input may be as far from 0 as the first, and no gate's result is further than the second.
 */
enum { INPUT_LIMIT = 1 << 24, GATE_LIMIT = 1 << 30 };

/* A gate's result, by the gate's index. A truth is 0 or 1. */
typedef uint32_t Wire;
enum { WIRE_ZERO, WIRE_ONE };

typedef enum {
    GATE_CONSTANT,
    GATE_INPUT,
    GATE_ADD,
    GATE_SUBTRACT,
    GATE_MULTIPLY,
    GATE_DIVIDE, /* rounds down; by 0 it gives 0, as does the next */
    GATE_MODULO,
    GATE_MIN,
    GATE_MAX,
    GATE_EQUAL,
    GATE_LESS,
    GATE_AND,
    GATE_OR,
    GATE_SELECT, /* if c then a else b */
} GateKind;

typedef struct {
    GateKind kind;
    Wire a, b, c;        /* for an input, `a` is its number */
    int64_t least, most; /* that it can give */
} Gate;

typedef struct {
    GateKind kind;
    Wire out, a, b, c;
} Step;

/* A gate comes after its operands, and no two are alike. */
typedef struct {
    VEC(Gate) gates;
    Interner known;
    VEC(Step) steps; /* once it is finished: the gates that must be worked out, in order */
} Circuit;

void circuit_open(Circuit *circuit);
void circuit_free(Circuit *circuit);

/* These work out at once whatever is constant. */
Wire circuit_constant(Circuit *circuit, int64_t value);
Wire circuit_input(Circuit *circuit, uint32_t number, int64_t limit);
Wire circuit_gate(Circuit *circuit, GateKind kind, Wire a, Wire b);
Wire circuit_select(Circuit *circuit, Wire condition, Wire then, Wire otherwise);

static inline Wire circuit_not(Circuit *circuit, Wire truth) {
    return circuit_gate(circuit, GATE_EQUAL, truth, WIRE_ZERO);
}

static inline bool circuit_is_constant(const Circuit *circuit, Wire wire) {
    return circuit->gates.items[wire].kind == GATE_CONSTANT;
}

static inline int32_t circuit_value(const Circuit *circuit, Wire constant) {
    assert(circuit_is_constant(circuit, constant));
    return (int32_t)circuit->gates.items[constant].least;
}

/* How far from 0 a wire can be. */
static inline int64_t circuit_reach(const Circuit *circuit, Wire wire) {
    const Gate *gate = &circuit->gates.items[wire];
    return gate->most > -gate->least ? gate->most : -gate->least;
}

void circuit_finish(Circuit *circuit, const Wire *outputs, size_t count);

/* Makes lanes for each gate of a finished circuit, with the constants in place. */
Lanes *circuit_new_board(const Circuit *circuit);
/* Works out the needed gates from the inputs. */
void circuit_run(const Circuit *circuit, Lanes *board);

#endif
