/* The table of opcodes, and the upkeep of programs. */
#include "bytecode/program.h"

#include "bytecode/liveness.h"

#define AS_INFO(name, a, b, c, flow, reads, writes) \
    {#name, {ROLE_##a, ROLE_##b, ROLE_##c}, FLOW_##flow, reads, writes},

const OpcodeInfo *opcode_info(Opcode opcode) {
    static const OpcodeInfo table[] = {OPCODES(AS_INFO)};
    return &table[opcode];
}

const Symbol *symbol_find(const Symbol *scope, const char *name) {
    while (scope && strcmp(scope->name, name) != 0)
        scope = scope->outer;
    return scope;
}

bool library_has_function(const Library *library, const char *name) {
    VEC_EACH (const char *const, function, library->functions)
        if (strcmp(*function, name) == 0)
            return true;
    return false;
}

void program_free(Program *program) {
    if (!program)
        return;
    VEC_EACH (Int, constant, program->constants)
        int_clear(constant);
    VEC_EACH (Watch, watch, program->watches)
        live_free(&watch->live);
    void *const arrays[] = {
        program->code.items,     program->spans.items,   program->constants.items,
        program->texts.items,    program->words.items,   program->symbols.items,
        program->sites.items,    program->watches.items, program->calls.items,
        program->settings.items, program->sweeps.items,  program->columns.items,
        program->measures.items, program->bound.items,   program->bounds.items,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    arena_free(&program->arena);
    mem_free(program);
}
