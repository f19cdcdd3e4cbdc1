/* Instructions, registers, constants and jumps. */
#include "compiler/codegen/generator.h"

uint32_t emit_here(const Generator *g) {
    return (uint32_t)g->program->code.count;
}

/* Whether the last two instructions work out `b * c + d` in one register, and the modulus is a
 * constant above 0. */
static bool ends_congruence(const Generator *g, Register modulus) {
    const Instruction *add = &VEC_LAST(g->program->code);
    return g->program->code.count > 1 && add->opcode == OP_ADD && add[-1].opcode == OP_MULTIPLY &&
           add[-1].a == add->a && add->b == add->a && add->c != add->a && modulus < 0 &&
           g->program->reciprocals.items[-1 - modulus] != 0;
}

void emit(Generator *g, Span span, Opcode opcode, int32_t a, int32_t b, int32_t c) {
    if (g->program->code.count > 0 && (opcode == OP_ADD || opcode == OP_MODULO)) {
        Instruction *last = &VEC_LAST(g->program->code);
        if (opcode_passes_on(last->opcode) && last->a == b)
            last->variant = (uint16_t)opcode;
        if (opcode == OP_MODULO && last->variant == OP_MODULO && ends_congruence(g, c))
            last[-1].variant = BEGINS_CONGRUENCE;
    }
    VEC_PUSH(g->program->code, (Instruction){(uint16_t)opcode, 0, a, b, c});
    VEC_PUSH(g->program->spans, span);
}

void emit_variant(Generator *g, int variant) {
    VEC_LAST(g->program->code).variant = (uint16_t)variant;
}

Value new_register(Generator *g, Type type) {
    assert(type != TYPE_UNKNOWN);
    Register *top = type_is_list(type) ? &g->top.lists : &g->top.ints;
    Register *most =
        type_is_list(type) ? &g->program->registers.lists : &g->program->registers.ints;
    if (++*top > *most)
        *most = *top;
    return (Value){type_closed(type), *top - 1};
}

Value emit_result(Generator *g, Span span, Extent mark, Type type, Opcode opcode, int32_t b,
                  int32_t c) {
    g->top = mark;
    const Value result = new_register(g, type);
    emit(g, span, opcode, result.at, b, c);
    return result;
}

void emit_jump(Generator *g, Span span, Opcode opcode, int32_t a, int32_t b, Jumps *jumps) {
    emit(g, span, opcode, a, b, jumps->latest);
    jumps->latest = (int32_t)emit_here(g);
}

int32_t emit_landing(Generator *g, Jumps *jumps) {
    const int32_t here = (int32_t)emit_here(g);
    while (jumps->latest) {
        Instruction *jump = &g->program->code.items[jumps->latest - 1];
        jumps->latest = jump->c;
        jump->c = here;
    }
    g->last_landing = (size_t)here;
    return here;
}

/* The instruction just emitted, if it alone made this temporary. */
static Instruction *maker_of(const Generator *g, Value value, Extent mark) {
    const bool list = type_is_list(value.type);
    if (value.at < (list ? mark.lists : mark.ints) || g->last_landing == emit_here(g))
        return NULL;
    Instruction *last = &VEC_LAST(g->program->code);
    const OperandRole role = opcode_info(last->opcode)->roles[0];
    return last->a == value.at && role == (list ? ROLE_LOUT : ROLE_OUT) ? last : NULL;
}

void emit_move(Generator *g, Span span, Value to, Value from, Extent mark) {
    assert(type_is_list(to.type) == type_is_list(from.type) && to.at >= 0);
    if (to.at == from.at)
        return;
    Instruction *maker = maker_of(g, from, mark);
    if (maker)
        maker->a = to.at;
    else
        emit(g, span, type_is_list(to.type) ? OP_LIST_MOVE : OP_MOVE, to.at, from.at, 0);
}

Value emit_held(Generator *g, Span span, Extent mark, Value value) {
    g->top = mark;
    const Value held = new_register(g, value.type);
    emit_move(g, span, held, value, mark);
    return held;
}

Register constant(Generator *g, const Int *value) {
    SCOPED(Buffer) key = {0};
    int_pack(&key, value);
    const uint32_t number = interner_add(&g->constants, key.items, key.count);
    if (number == g->program->constants.count) {
        VEC_PUSH(g->program->constants, int_copy(value));
        VEC_PUSH(g->program->reciprocals,
                 int_is_small(*value) && *value > 0 ? UWORD_MAX / (ulong)*value : 0);
    }
    return -1 - (Register)number;
}
