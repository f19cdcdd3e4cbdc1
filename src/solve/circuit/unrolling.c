/* Splitting strands at branches, and joining them. */
#include "solve/circuit/unrolling.h"

enum { MOST_STEPS = 20000, MOST_GATES = 4000, MOST_STRANDS = 64 };

static void import_list(Unrolling *u, const List *list, WiredList *wired) {
    SCOPED(Int) entry = 0;
    bool fits = list_count(list) <= MOST_WIRED;
    for (size_t i = 0; fits && i < list_count(list); i++) {
        list_get(list, i, &entry);
        fits = (wired->entries[i] = unrolling_import(u, &entry)) != WIRE_FOREIGN;
    }
    if (fits)
        wired->size = circuit_constant(u->circuit, (int64_t)list_count(list));
    else
        *wired = (WiredList){WIRE_FOREIGN};
}

static void import_registers(Unrolling *u, const Strand *strand, Extent first, Extent end) {
    for (Register at = first.ints; at < end.ints; at++)
        *strand_int(u, strand, at) = unrolling_import(u, &u->vm->state.ints[at]);
    for (Register at = first.lists; at < end.lists; at++)
        import_list(u, u->vm->state.lists[at], strand_list(strand, at));
}

Strand unrolling_start(Unrolling *u) {
    const Program *program = u->vm->program;
    const Strand strand = {program->rule.entry, WIRE_ONE,
                           mem_alloc(wires_in_state(program), sizeof(Wire))};
    import_registers(u, &strand, (Extent){0}, program->rule_start);
    return strand;
}

void unrolling_import_question(Unrolling *u, const Strand *strand) {
    import_registers(u, strand, u->vm->program->variables_end, u->vm->program->registers);
}

Strand strand_copy(const Unrolling *u, const Strand *strand) {
    return (Strand){strand->pc, strand->when,
                    mem_duplicate(strand->wires, wires_in_state(u->vm->program) * sizeof(Wire))};
}

static bool can_join(const Unrolling *u, const Strand *a, const Strand *b) {
    bool can = a->pc == b->pc && strand_people(a)->seated == strand_people(b)->seated;
    for (Register at = 0; can && at < u->vm->program->registers.lists; at++)
        can = strand_list(a, at)->size == strand_list(b, at)->size;
    return can;
}

/* Takes a strand over, and joins it to one that waits at the same place if it can. */
static void put_by(Unrolling *u, Strands *waiting, Strand strand) {
    VEC_EACH (Strand, other, *waiting) {
        if (!can_join(u, &strand, other))
            continue;
        for (size_t i = 0; i < wires_in_state(u->vm->program); i++)
            if (other->wires[i] != strand.wires[i])
                other->wires[i] =
                    circuit_select(u->circuit, strand.when, strand.wires[i], other->wires[i]);
        other->when = circuit_gate(u->circuit, GATE_OR, other->when, strand.when);
        mem_free(strand.wires);
        return;
    }
    VEC_PUSH(*waiting, strand);
}

/* All that are at one instruction take it in turn, so that none gets a pass of a loop ahead. */
static Strand take_hindmost(Strands *waiting, uint32_t latest) {
    Strand *hindmost = waiting->items;
    VEC_EACH (Strand, strand, *waiting)
        if (hindmost->pc != latest && (strand->pc == latest || strand->pc < hindmost->pc))
            hindmost = strand;
    const Strand taken = *hindmost;
    *hindmost = waiting->items[--waiting->count];
    return taken;
}

/* Whether an instruction jumps, or WIRE_FOREIGN if no circuit can tell. A loop is unrolled only
 * while its passes are certain. */
static Wire find_jump(Unrolling *u, const Strand *strand, const Instruction *op, bool is_alone) {
    Circuit *circuit = u->circuit;
    if (op->opcode == OP_JUMP || op->opcode == OP_IF_UNSHOWN ||
        (op->opcode == OP_AGAIN && (is_alone || u->loops)))
        return WIRE_ONE;
    if (op->opcode < OP_IF_EQUAL || op->opcode > OP_STEP)
        return WIRE_FOREIGN;
    const Wire a = unrolling_read(u, strand, op->a), b = op->opcode == OP_IF_DOWN_TO
                                                             ? unrolling_alive(u, strand)
                                                             : unrolling_read(u, strand, op->b);
    if (a == WIRE_FOREIGN || b == WIRE_FOREIGN)
        return WIRE_FOREIGN;
    const bool equates = op->opcode == OP_IF_EQUAL || op->opcode == OP_IF_UNEQUAL;
    const Wire holds = circuit_gate(circuit, equates ? GATE_EQUAL : GATE_LESS, a, b);
    if (op->opcode != OP_STEP)
        return op->opcode == OP_IF_EQUAL || op->opcode == OP_IF_LESS ? holds
                                                                     : circuit_not(circuit, holds);
    if (holds == WIRE_ONE)
        *strand_int(u, strand, op->a) = unrolling_gate(u, strand, GATE_ADD, a, WIRE_ONE);
    return holds <= WIRE_ONE ? holds : WIRE_FOREIGN;
}

/* Takes a strand over, and puts by what one more instruction makes of it. */
static void advance(Unrolling *u, Strand strand, Strands *waiting) {
    Circuit *circuit = u->circuit;
    const Instruction *op = &u->vm->program->code.items[strand.pc++];
    const Flow flow = opcode_info(op->opcode)->flow;
    const Wire jumps = flow == FLOW_JUMP || flow == FLOW_BRANCH
                           ? find_jump(u, &strand, op, waiting->count == 0)
                       : unrolling_execute(u, &strand, op) ? WIRE_ZERO
                                                           : WIRE_FOREIGN;
    if (jumps == WIRE_FOREIGN) {
        unrolling_object(u, &strand, WIRE_ONE);
        mem_free(strand.wires);
        return;
    }
    if (jumps > WIRE_ONE) {
        Strand jumper = strand_copy(u, &strand);
        jumper.pc = (uint32_t)op->c;
        jumper.when = circuit_gate(circuit, GATE_AND, strand.when, jumps);
        strand.when = circuit_gate(circuit, GATE_AND, strand.when, circuit_not(circuit, jumps));
        put_by(u, waiting, jumper);
    }
    strand.pc = jumps == WIRE_ONE ? (uint32_t)op->c : strand.pc;
    put_by(u, waiting, strand);
}

bool unrolling_run(Unrolling *u, Strand strand, Strands *stops) {
    FREED Strands waiting = {0};
    /* A strand that is alone is run wherever the run has not stopped, which is simpler to say. */
    Wire goes_on = strand.when;
    VEC_PUSH(waiting, strand);
    for (size_t steps = 0; waiting.count > 0 && waiting.count < MOST_STRANDS &&
                           steps < MOST_STEPS && u->circuit->gates.count < MOST_GATES;
         steps++) {
        strand = take_hindmost(&waiting, strand.pc);
        strand.when = waiting.count == 0 ? goes_on : strand.when;
        const Opcode opcode = u->vm->program->code.items[strand.pc].opcode;
        if (opcode != OP_CHOOSE && opcode != OP_END && opcode != OP_RESULT) {
            advance(u, strand, &waiting);
            continue;
        }
        goes_on = circuit_gate(u->circuit, GATE_AND, goes_on, circuit_not(u->circuit, strand.when));
        VEC_PUSH(*stops, strand);
    }
    VEC_EACH (const Strand, unfinished, waiting)
        mem_free(unfinished->wires);
    return waiting.count == 0;
}
