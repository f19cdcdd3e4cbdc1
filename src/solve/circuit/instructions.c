/* What the instructions that never jump do to wires. */
#include "solve/circuit/unrolling.h"

#include "language/builtins.h"
#include "value/maths.h"

/* An instruction, with the operands that it reads. */
typedef struct {
    Unrolling *u;
    const Strand *strand;
    const Instruction *op;
    Wire a, b, c;
} Operation;

void unrolling_object(Unrolling *u, const Strand *strand, Wire truth) {
    u->trouble = circuit_gate(u->circuit, GATE_OR, u->trouble,
                              circuit_gate(u->circuit, GATE_AND, strand->when, truth));
}

Wire unrolling_narrow(Unrolling *u, const Strand *strand, Wire wire, int64_t limit) {
    Circuit *circuit = u->circuit;
    if (circuit_reach(circuit, wire) <= limit)
        return wire;
    const Wire capped = circuit_gate(circuit, GATE_MIN, wire, circuit_constant(circuit, limit)),
               narrow = circuit_gate(circuit, GATE_MAX, capped, circuit_constant(circuit, -limit));
    unrolling_object(u, strand,
                     circuit_not(circuit, circuit_gate(circuit, GATE_EQUAL, narrow, wire)));
    return narrow;
}

Wire unrolling_gate(Unrolling *u, const Strand *strand, GateKind kind, Wire a, Wire b) {
    enum { ROOT_OF_LIMIT = 1 << 15 };
    Circuit *circuit = u->circuit;
    const bool a_is_less = circuit_reach(circuit, a) < circuit_reach(circuit, b);
    Wire *small = a_is_less ? &a : &b, *large = a_is_less ? &b : &a;
    if (kind == GATE_ADD || kind == GATE_SUBTRACT) {
        *small = unrolling_narrow(u, strand, *small, GATE_LIMIT / 2);
        *large = unrolling_narrow(u, strand, *large, GATE_LIMIT - circuit_reach(circuit, *small));
    } else if (kind == GATE_MULTIPLY) {
        *small = unrolling_narrow(u, strand, *small, ROOT_OF_LIMIT);
        *large =
            unrolling_narrow(u, strand, *large, GATE_LIMIT / (circuit_reach(circuit, *small) + 1));
    } else if (kind == GATE_DIVIDE || kind == GATE_MODULO) {
        unrolling_object(u, strand, circuit_not(circuit, b));
    }
    return circuit_gate(circuit, kind, a, b);
}

Wire unrolling_import(Unrolling *u, const Int *number) {
    return int_is_small(*number) && -GATE_LIMIT <= *number && *number <= GATE_LIMIT
               ? circuit_constant(u->circuit, *number)
               : WIRE_FOREIGN;
}

Wire unrolling_read(Unrolling *u, const Strand *strand, Register at) {
    return at < 0 ? unrolling_import(u, &u->vm->state.ints[at]) : *strand_int(u, strand, at);
}

static Wire is_number(Unrolling *u, Wire wire, size_t number) {
    return circuit_gate(u->circuit, GATE_EQUAL, wire,
                        circuit_constant(u->circuit, (int64_t)number));
}

Wire unrolling_pick(Unrolling *u, const Wire *wires, size_t count, Wire index) {
    Wire picked = WIRE_ZERO;
    for (size_t i = 0; i < count; i++)
        picked = circuit_select(u->circuit, is_number(u, index, i + 1), wires[i], picked);
    return picked;
}

static size_t count_seats(const Unrolling *u, const Strand *strand) {
    return (size_t)circuit_value(u->circuit, strand_people(strand)->seated);
}

Wire unrolling_alive(Unrolling *u, const Strand *strand) {
    Wire alive = WIRE_ZERO;
    for (size_t seat = 0; seat < count_seats(u, strand); seat++)
        alive = circuit_gate(u->circuit, GATE_ADD, alive, strand_people(strand)->is_in[seat]);
    return alive;
}

static Wire gate(const Operation *o, GateKind kind, Wire a, Wire b) {
    return unrolling_gate(o->u, o->strand, kind, a, b);
}

static bool give(const Operation *o, Wire result) {
    *strand_int(o->u, o->strand, o->op->a) = result;
    return true;
}

static void need_index(const Operation *o, Wire index, size_t count) {
    unrolling_object(
        o->u, o->strand,
        gate(o, GATE_OR, gate(o, GATE_LESS, index, WIRE_ONE),
             gate(o, GATE_LESS, circuit_constant(o->u->circuit, (int64_t)count), index)));
}

static bool push(const Operation *o, WiredList *list, Wire entry) {
    const size_t count = (size_t)circuit_value(o->u->circuit, list->size);
    if (count == MOST_WIRED || count >= o->u->vm->context->limits.list_length)
        return false;
    list->entries[count] = entry;
    list->size = circuit_constant(o->u->circuit, (int64_t)count + 1);
    return true;
}

/* Gives a list entry by entry, which a range can be only if its ends are constant. */
static bool spell_out(const Operation *o, Register at, WiredList *list, size_t *count) {
    Circuit *circuit = o->u->circuit;
    const WiredList *held = strand_list(o->strand, at);
    bool ok = held->size != WIRE_FOREIGN;
    *list = held->size == WIRE_RANGE ? (WiredList){0} : *held;
    if (held->size == WIRE_RANGE) {
        ok = circuit_is_constant(circuit, held->entries[0]) &&
             circuit_is_constant(circuit, held->entries[1]);
        for (int64_t entry = circuit->gates.items[held->entries[0]].least;
             ok && entry <= circuit_value(circuit, held->entries[1]); entry++)
            ok = push(o, list, circuit_constant(circuit, entry));
    }
    *count = ok ? (size_t)circuit_value(circuit, list->size) : 0;
    return ok;
}

/* It is WIRE_FOREIGN for a fold that has no gate, or has no value for an empty list. */
static Wire fold(const Operation *o, const WiredList *list, size_t count) {
    static const GateKind gates[] = {
        [FOLD_MIN] = GATE_MIN,          [FOLD_MAX] = GATE_MAX, [FOLD_SUM] = GATE_ADD,
        [FOLD_PRODUCT] = GATE_MULTIPLY, [FOLD_ALL] = GATE_AND, [FOLD_ANY] = GATE_OR};
    const GateKind kind = gates[o->op->variant];
    if (kind == GATE_CONSTANT || (count == 0 && (kind == GATE_MIN || kind == GATE_MAX)))
        return WIRE_FOREIGN;
    Wire result = kind == GATE_MULTIPLY || kind == GATE_AND ? WIRE_ONE : WIRE_ZERO;
    for (size_t i = 0; i < count; i++) {
        const Wire entry =
            kind == GATE_AND || kind == GATE_OR
                ? circuit_not(o->u->circuit, circuit_not(o->u->circuit, list->entries[i]))
                : list->entries[i];
        result = i == 0 ? entry : gate(o, kind, result, entry);
    }
    return result;
}

/* The instructions that change list a. */
static bool change_list(const Operation *o) {
    WiredList list, more;
    size_t count = 0, added = 0;
    bool ok = spell_out(o, o->op->a, &list, &count);
    if (ok && o->op->opcode == OP_SET_ITEM) {
        need_index(o, o->b, count);
        for (size_t i = 0; i < count; i++)
            list.entries[i] =
                circuit_select(o->u->circuit, is_number(o->u, o->b, i + 1), o->c, list.entries[i]);
    } else if (ok && o->op->opcode == OP_APPEND) {
        ok = spell_out(o, o->op->b, &more, &added);
        for (size_t i = 0; ok && i < added; i++)
            ok = push(o, &list, more.entries[i]);
    } else {
        ok = ok && push(o, &list, o->b);
    }
    if (ok && o->op->opcode == OP_GATHER) {
        list = (WiredList){WIRE_ONE, {fold(o, &list, count + 1)}};
        ok = list.entries[0] != WIRE_FOREIGN;
    }
    *strand_list(o->strand, o->op->a) = list;
    return ok;
}

/* The instructions that make a number of list b. */
static bool read_list(const Operation *o) {
    WiredList list;
    size_t count = 0;
    if (!spell_out(o, o->op->b, &list, &count))
        return false;
    Wire result = o->op->opcode == OP_SIZE ? list.size : WIRE_ZERO;
    if (o->op->opcode == OP_ITEM) {
        need_index(o, o->c, count);
        result = unrolling_pick(o->u, list.entries, count, o->c);
    }
    for (size_t i = 0; o->op->opcode == OP_CONTAINS && i < count; i++)
        result = gate(o, GATE_OR, result, gate(o, GATE_EQUAL, list.entries[i], o->c));
    result = o->op->opcode == OP_FOLD ? fold(o, &list, count) : result;
    return result != WIRE_FOREIGN && give(o, result);
}

/* The seat of whoever is in a place, if that is certain; or MOST_SEATS. */
static size_t find_seat(const Operation *o, Wire place) {
    const Wire *is_in = strand_people(o->strand)->is_in;
    int32_t left =
        circuit_is_constant(o->u->circuit, place) ? circuit_value(o->u->circuit, place) : 0;
    for (size_t seat = 0; left > 0 && seat < MOST_SEATS && is_in[seat] <= WIRE_ONE; seat++)
        if ((left -= is_in[seat] == WIRE_ONE) == 0)
            return seat;
    return MOST_SEATS;
}

static bool seat_people(const Operation *o) {
    WiredPeople *people = strand_people(o->strand);
    const int32_t count =
        circuit_is_constant(o->u->circuit, o->a) ? circuit_value(o->u->circuit, o->a) : 0;
    if (count < 1 || count > MOST_SEATS || people->seated != WIRE_ZERO)
        return false;
    people->seated = o->a;
    for (int32_t seat = 0; seat < count; seat++)
        people->is_in[seat] = WIRE_ONE;
    return true;
}

static bool execute_on_people(const Operation *o) {
    Unrolling *u = o->u;
    WiredPeople *people = strand_people(o->strand);
    const size_t seats = count_seats(u, o->strand);
    size_t seat = 0;
    switch (o->op->opcode) {
    case OP_SEAT:
        return seat_people(o);
    case OP_FILL:
        *strand_list(o->strand, o->op->a) = (WiredList){0};
        while (seat < seats && push(o, strand_list(o->strand, o->op->a), o->b))
            seat++;
        return seat == seats;
    case OP_ALIVE:
        return give(o, unrolling_alive(u, o->strand));
    case OP_REMOVED:
        return give(o, gate(o, GATE_SUBTRACT, people->seated, unrolling_alive(u, o->strand)));
    case OP_SURVIVES:
        need_index(o, o->b, seats);
        return give(o, unrolling_pick(u, people->is_in, seats, o->b));
    case OP_SURVIVORS_AT:
        seat = find_seat(o, o->b);
        return seat < seats && give(o, circuit_constant(u->circuit, (int64_t)seat + 1));
    case OP_MARK:
        seat = find_seat(o, o->a);
        if (seat < seats)
            people->is_marked[seat] = WIRE_ONE;
        return seat < seats;
    case OP_REMOVE_MARKED:
        for (; seat < seats; seat++) {
            people->is_in[seat] = gate(o, GATE_AND, people->is_in[seat],
                                       circuit_not(u->circuit, people->is_marked[seat]));
            people->is_marked[seat] = WIRE_ZERO;
        }
        return o->c == WIRE_ZERO;
    case OP_REMOVE_PERSON:
        unrolling_object(u, o->strand,
                         circuit_not(u->circuit, unrolling_pick(u, people->is_in, seats, o->a)));
        for (; seat < seats; seat++)
            people->is_in[seat] = gate(o, GATE_AND, people->is_in[seat],
                                       circuit_not(u->circuit, is_number(u, o->a, seat + 1)));
        return true;
    default:
        return false;
    }
}

static bool apply(const Operation *o) {
    const Call *call = &o->u->vm->program->calls.items[o->op->c];
    if (call->callee != BUILTIN_abs || call->arguments[0].type != TYPE_INT)
        return false;
    const Wire x = unrolling_read(o->u, o->strand, call->arguments[0].at);
    return x != WIRE_FOREIGN && give(o, gate(o, GATE_MAX, x, gate(o, GATE_SUBTRACT, WIRE_ZERO, x)));
}

bool unrolling_execute(Unrolling *u, const Strand *strand, const Instruction *op) {
    static const GateKind arithmetic[] = {[OP_ADD] = GATE_ADD,
                                          [OP_SUBTRACT] = GATE_SUBTRACT,
                                          [OP_MULTIPLY] = GATE_MULTIPLY,
                                          [OP_DIVIDE] = GATE_DIVIDE,
                                          [OP_MODULO] = GATE_MODULO};
    const OperandRole *roles = opcode_info(op->opcode)->roles;
    const Operation o = {u,
                         strand,
                         op,
                         roles[0] == ROLE_IN ? unrolling_read(u, strand, op->a) : WIRE_ZERO,
                         roles[1] == ROLE_IN ? unrolling_read(u, strand, op->b) : WIRE_ZERO,
                         roles[2] == ROLE_IN ? unrolling_read(u, strand, op->c) : WIRE_ZERO};
    if (o.a == WIRE_FOREIGN || o.b == WIRE_FOREIGN || o.c == WIRE_FOREIGN)
        return false;
    switch (op->opcode) {
    case OP_BEGIN:
    case OP_TRACE:
        return true;
    case OP_MOVE:
        return give(&o, o.b);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_MODULO:
        return give(&o, gate(&o, arithmetic[op->opcode], o.b, o.c));
    case OP_APPLY:
        return apply(&o);
    case OP_NEED_BEFORE:
        return o.a == WIRE_ZERO;
    case OP_ROUND:
        return give(&o, strand_people(strand)->round);
    case OP_NEXT_ROUND:
        strand_people(strand)->round = gate(&o, GATE_ADD, strand_people(strand)->round, WIRE_ONE);
        return true;
    case OP_CLEAR:
    case OP_RANGE:
        *strand_list(strand, op->a) =
            (WiredList){op->opcode == OP_RANGE ? WIRE_RANGE : WIRE_ZERO, {o.b, o.c}};
        return true;
    case OP_LIST_MOVE:
        *strand_list(strand, op->a) = *strand_list(strand, op->b);
        return true;
    case OP_PUSH:
    case OP_APPEND:
    case OP_GATHER:
    case OP_SET_ITEM:
        return change_list(&o);
    case OP_ITEM:
    case OP_SIZE:
    case OP_CONTAINS:
    case OP_FOLD:
        return read_list(&o);
    default:
        return execute_on_people(&o);
    }
}
