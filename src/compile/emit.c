/* Instructions, registers, constants and jumps. */
#include "compile/compiler.h"

Fault *mistake(Compiler *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fault_vset(&c->latest, STATUS_WRONG, span, format, arguments);
    va_end(arguments);
    /* Some code is compiled twice, and the rule once for each question. */
    VEC_EACH (const Fault, fault, *c->faults)
        if (fault->span.source == span.source && fault->span.start == span.start)
            return &c->latest;
    return faults_add(c->faults, span, "%s", c->latest.message);
}

uint32_t emit_here(const Compiler *c) {
    return (uint32_t)c->program->code.count;
}

void emit(Compiler *c, Span span, Opcode opcode, int32_t a, int32_t b, int32_t operand_c) {
    VEC_PUSH(c->program->code, (Instruction){(uint16_t)opcode, 0, a, b, operand_c});
    VEC_PUSH(c->program->spans, span);
}

void emit_variant(Compiler *c, int variant) {
    VEC_LAST(c->program->code).variant = (uint16_t)variant;
}

Value new_register(Compiler *c, Type type) {
    Register *top = type_is_list(type) ? &c->top.lists : &c->top.ints;
    Register *most =
        type_is_list(type) ? &c->program->registers.lists : &c->program->registers.ints;
    if (++*top > *most)
        *most = *top;
    return (Value){type, *top - 1};
}

Value emit_result(Compiler *c, Span span, Extent mark, Type type, Opcode opcode, int32_t b,
                  int32_t operand_c) {
    c->top = mark;
    const Value result = new_register(c, type);
    emit(c, span, opcode, result.at, b, operand_c);
    return result;
}

void emit_jump(Compiler *c, Span span, Opcode opcode, int32_t a, int32_t b, Jumps *jumps) {
    emit(c, span, opcode, a, b, jumps->latest);
    jumps->latest = (int32_t)emit_here(c);
}

int32_t emit_landing(Compiler *c, Jumps *jumps) {
    const int32_t here = (int32_t)emit_here(c);
    while (jumps->latest) {
        Instruction *jump = &c->program->code.items[jumps->latest - 1];
        jumps->latest = jump->c;
        jump->c = here;
    }
    c->last_landing = (size_t)here;
    return here;
}

/* The instruction just emitted, if it alone made this temporary. */
static Instruction *maker_of(const Compiler *c, Value value, Extent mark) {
    const bool list = type_is_list(value.type);
    if (value.at < (list ? mark.lists : mark.ints) || c->last_landing == emit_here(c))
        return NULL;
    Instruction *last = &VEC_LAST(c->program->code);
    const Role role = opcode_info(last->opcode)->roles[0];
    return last->a == value.at && role == (list ? ROLE_LOUT : ROLE_OUT) ? last : NULL;
}

void emit_move(Compiler *c, Span span, Value to, Value from, Extent mark) {
    if (to.type == TYPE_UNKNOWN || from.type == TYPE_UNKNOWN || to.at == from.at)
        return;
    Instruction *maker = maker_of(c, from, mark);
    if (maker)
        maker->a = to.at;
    else
        emit(c, span, type_is_list(to.type) ? OP_LIST_MOVE : OP_MOVE, to.at, from.at, 0);
}

Value emit_held(Compiler *c, Span span, Extent mark, Value value) {
    c->top = mark;
    const Value held = new_register(c, value.type);
    emit_move(c, span, held, value, mark);
    return held;
}

Register constant(Compiler *c, const Int *value) {
    Buffer key = {0};
    int_pack(&key, value);
    const uint32_t number = interner_add(&c->constants, key.items, key.count);
    if (number == c->program->constants.count)
        VEC_PUSH(c->program->constants, int_copy(value));
    VEC_FREE(key);
    return -1 - (Register)number;
}

const char *quoted(Compiler *c, Span span) {
    Buffer text = {0};
    span_quote(span, &text);
    const char *kept = arena_text(&c->program->arena, text.items, text.count);
    VEC_FREE(text);
    return kept;
}
