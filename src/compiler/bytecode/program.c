/* The table of opcodes, and the upkeep of programs. */
#include "compiler/bytecode/program.h"

#include "compiler/bytecode/liveness.h"

#define AS_INFO(name, a, b, c, flow, reads, writes) \
    {#name, {ROLE_##a, ROLE_##b, ROLE_##c}, FLOW_##flow, reads, writes},

const OpcodeInfo *opcode_info(Opcode opcode) {
    static const OpcodeInfo table[] = {OPCODES(AS_INFO)};
    return &table[opcode];
}

const Setting *program_setting(const Program *program, SettingKind kind) {
    VEC_EACH (const Setting, setting, program->question.settings)
        if (setting->kind == kind)
            return setting;
    return NULL;
}

void program_blame_slowness(const Program *program, Buffer *out) {
    const Eligibility *shortcuts = program->shortcuts;
    const Eligibility *cause =
        shortcuts[SHORTCUT_LOG].why_not ? &shortcuts[SHORTCUT_LOG] : &shortcuts[SHORTCUT_LAPS];
    if (!cause->span.source)
        return;
    buffer_printf(out, "; slowed by line %u: ", (unsigned)span_line(cause->span));
    span_quote_visibly(cause->span, out);
}

void program_free(Program *program) {
    if (!program)
        return;
    VEC_EACH (Int, constant, program->constants)
        int_clear(constant);
    VEC_EACH (Watch, watch, program->watches)
        live_free(&watch->live);
    VEC_EACH (Program *const, inner, program->inners)
        program_free(*inner);
    leap_free(program->rule.leap);
    row_leap_free(program->question.leap);
    void *const arrays[] = {
        program->functions.items,
        program->rule.tallies.items,
        program->inners.items,
        (void *)program->rule.openers.items,
        (void *)program->data.items,
        program->warnings.items,
        program->question.shown.items,
        program->question.inputs.items,
        program->code.items,
        program->spans.items,
        program->constants.items,
        program->reciprocals.items,
        program->texts.items,
        program->symbols.items,
        program->rule.sites.items,
        program->watches.items,
        program->calls.items,
        program->question.settings.items,
        program->question.sweeps.items,
        program->question.columns.items,
        program->question.measures.items,
        program->question.bound.items,
        program->question.bounds.items,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    arena_free(&program->arena);
    mem_free(program);
}
