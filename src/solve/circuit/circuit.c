/* Building a circuit, and running it. */
#include "solve/circuit/circuit.h"

#include "value/int.h"

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t divide_down(int64_t a, int64_t b) {
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static int64_t modulo(int64_t a, int64_t b) {
    return b == 0 ? 0 : a - b * divide_down(a, b);
}

static Wire add_gate(Circuit *circuit, Gate gate) {
    if (gate.least == gate.most)
        gate = (Gate){GATE_CONSTANT, .least = gate.least, .most = gate.most};
    assert(-GATE_LIMIT <= gate.least && gate.most <= GATE_LIMIT);
    const Wire wire = interner_add(&circuit->known, (const char *)&gate, sizeof gate);
    if (wire == circuit->gates.count)
        VEC_PUSH(circuit->gates, gate);
    return wire;
}

Wire circuit_constant(Circuit *circuit, int64_t value) {
    return add_gate(circuit, (Gate){GATE_CONSTANT, .least = value, .most = value});
}

Wire circuit_input(Circuit *circuit, uint32_t number, int64_t limit) {
    return add_gate(circuit, (Gate){GATE_INPUT, number, .least = -limit, .most = limit});
}

void circuit_open(Circuit *circuit) {
    *circuit = (Circuit){0};
    circuit_constant(circuit, 0);
    circuit_constant(circuit, 1);
}

void circuit_free(Circuit *circuit) {
    VEC_FREE(circuit->gates);
    VEC_FREE(circuit->steps);
    interner_free(&circuit->known);
}

typedef struct {
    int64_t least, most;
} Bounds;

/* Where both operands are constant, the bounds meet at the result. */
static Bounds bounds_of(GateKind kind, const Gate *a, const Gate *b) {
    const bool is_constant = a->kind == GATE_CONSTANT && b->kind == GATE_CONSTANT;
    switch (kind) {
    case GATE_ADD:
        return (Bounds){a->least + b->least, a->most + b->most};
    case GATE_SUBTRACT:
        return (Bounds){a->least - b->most, a->most - b->least};
    case GATE_MULTIPLY: {
        const int64_t w = a->least * b->least, x = a->least * b->most, y = a->most * b->least,
                      z = a->most * b->most;
        return (Bounds){lesser(lesser(w, x), lesser(y, z)), greater(greater(w, x), greater(y, z))};
    }
    case GATE_DIVIDE: {
        const int64_t reach = greater(a->most, -a->least), exact = divide_down(a->least, b->least);
        return is_constant ? (Bounds){exact, exact} : (Bounds){-reach, reach};
    }
    case GATE_MODULO: {
        const int64_t exact = modulo(a->least, b->least);
        return is_constant ? (Bounds){exact, exact}
                           : (Bounds){lesser(b->least, 0), greater(b->most, 0)};
    }
    case GATE_MIN:
    case GATE_AND:
        return (Bounds){lesser(a->least, b->least), lesser(a->most, b->most)};
    case GATE_MAX:
    case GATE_OR:
        return (Bounds){greater(a->least, b->least), greater(a->most, b->most)};
    case GATE_EQUAL:
        return (Bounds){a == b, a->least <= b->most && b->least <= a->most};
    default:
        assert(kind == GATE_LESS);
        return (Bounds){a->most < b->least, a != b && a->least < b->most};
    }
}

static bool is_truth(const Gate *gate) {
    return gate->least >= 0 && gate->most <= 1;
}

static bool is_negation(const Circuit *circuit, const Gate *gate) {
    return gate->kind == GATE_EQUAL && gate->b == WIRE_ZERO &&
           is_truth(&circuit->gates.items[gate->a]);
}

Wire circuit_gate(Circuit *circuit, GateKind kind, Wire a, Wire b) {
    const bool commutes =
        kind != GATE_SUBTRACT && kind != GATE_DIVIDE && kind != GATE_MODULO && kind != GATE_LESS;
    if (commutes && a < b)
        return circuit_gate(circuit, kind, b, a);
    const Gate *left = &circuit->gates.items[a], *right = &circuit->gates.items[b];
    const bool keeps_zero = kind == GATE_ADD || kind == GATE_SUBTRACT || kind == GATE_OR,
               keeps_one = kind == GATE_MULTIPLY || kind == GATE_AND ||
                           (kind == GATE_EQUAL && is_truth(left));
    if ((b == WIRE_ZERO && keeps_zero) || (b == WIRE_ONE && keeps_one))
        return a;
    if (kind == GATE_EQUAL && b == WIRE_ZERO && is_negation(circuit, left))
        return left->a;
    /* `x or (not x and y)` is `x or y`, as a condition that is cut short leaves it. */
    for (int side = 0; kind == GATE_OR && left->kind == GATE_AND && side < 2; side++) {
        const Gate *part = &circuit->gates.items[side ? left->b : left->a];
        if (part->kind == GATE_EQUAL && part->a == b && part->b == WIRE_ZERO)
            return circuit_gate(circuit, GATE_OR, side ? left->a : left->b, b);
    }
    const Bounds bounds = bounds_of(kind, left, right);
    return add_gate(circuit, (Gate){kind, a, b, .least = bounds.least, .most = bounds.most});
}

Wire circuit_select(Circuit *circuit, Wire condition, Wire then, Wire otherwise) {
    if (condition == WIRE_ONE || then == otherwise)
        return then;
    if (condition == WIRE_ZERO)
        return otherwise;
    if (then <= WIRE_ONE && otherwise <= WIRE_ONE)
        return then == WIRE_ONE ? condition : circuit_not(circuit, condition);
    if (is_negation(circuit, &circuit->gates.items[condition]))
        return circuit_select(circuit, circuit->gates.items[condition].a, otherwise, then);
    const Gate *a = &circuit->gates.items[then], *b = &circuit->gates.items[otherwise];
    return add_gate(circuit, (Gate){GATE_SELECT, then, otherwise, condition,
                                    lesser(a->least, b->least), greater(a->most, b->most)});
}

void circuit_finish(Circuit *circuit, const Wire *outputs, size_t count) {
    FREED bool *is_needed = mem_alloc(circuit->gates.count, sizeof *is_needed);
    for (size_t i = 0; i < count; i++)
        is_needed[outputs[i]] = true;
    for (size_t wire = circuit->gates.count; wire-- > 0;) {
        const Gate *gate = &circuit->gates.items[wire];
        if (is_needed[wire] && gate->kind > GATE_INPUT)
            is_needed[gate->a] = is_needed[gate->b] = is_needed[gate->c] = true;
    }
    for (Wire wire = 0; wire < circuit->gates.count; wire++) {
        const Gate *gate = &circuit->gates.items[wire];
        if (is_needed[wire] && gate->kind > GATE_INPUT)
            VEC_PUSH(circuit->steps, (Step){gate->kind, wire, gate->a, gate->b, gate->c});
    }
    interner_free(&circuit->known);
}

Lanes *circuit_new_board(const Circuit *circuit) {
    Lanes *board = mem_alloc(circuit->gates.count, sizeof *board);
    for (Wire wire = 0; wire < circuit->gates.count; wire++)
        for (size_t lane = 0; circuit_is_constant(circuit, wire) && lane < LANES; lane++)
            board[wire][lane] = circuit_value(circuit, wire);
    return board;
}

/* The compiler turns each of these loops into a few vector instructions. A lane that is not in use
 * holds an earlier input, so nothing overflows there either. */
#define EACH_LANE(result)                                                         \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < LANES; i++) out[i] = (result); \
    break

HOT void run_gate(GateKind kind, int32_t *restrict out, const int32_t *restrict a,
                  const int32_t *restrict b, const int32_t *restrict c) {
    switch (kind) {
    case GATE_ADD:
        EACH_LANE(a[i] + b[i]);
    case GATE_SUBTRACT:
        EACH_LANE(a[i] - b[i]);
    case GATE_MULTIPLY:
        EACH_LANE(a[i] * b[i]);
    case GATE_DIVIDE:
        EACH_LANE((int32_t)divide_down(a[i], b[i]));
    case GATE_MODULO:
        EACH_LANE((int32_t)modulo(a[i], b[i]));
    case GATE_MIN:
        EACH_LANE(a[i] < b[i] ? a[i] : b[i]);
    case GATE_MAX:
        EACH_LANE(a[i] > b[i] ? a[i] : b[i]);
    case GATE_EQUAL:
        EACH_LANE(a[i] == b[i]);
    case GATE_LESS:
        EACH_LANE(a[i] < b[i]);
    case GATE_AND:
        EACH_LANE(a[i] & b[i]);
    case GATE_OR:
        EACH_LANE(a[i] | b[i]);
    default:
        EACH_LANE((a[i] & -c[i]) | (b[i] & (c[i] - 1)));
    }
}

HOT void run_gates(const Circuit *circuit, Lanes *board) {
    const Step *const end = circuit->steps.items + circuit->steps.count;
    for (const Step *step = circuit->steps.items; step < end; step++)
        run_gate(step->kind, board[step->out], board[step->a], board[step->b], board[step->c]);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void run_gates_wide(const Circuit *circuit, Lanes *board) {
    run_gates(circuit, board);
}
#endif

void circuit_run(const Circuit *circuit, Lanes *board) {
    if (circuit->steps.count == 0)
        return;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        run_gates_wide(circuit, board);
        return;
    }
#endif
    run_gates(circuit, board);
}
