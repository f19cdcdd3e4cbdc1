/* The listing of a program. */
#include "compiler/bytecode/program.h"

#include <ctype.h>

#include "language/builtins.h"

static void write_operand(const Program *program, OperandRole role, int32_t operand, Buffer *out) {
    if (role == ROLE_TO || role == ROLE_NUM)
        buffer_printf(out, " %s%d", role == ROLE_TO ? "-> " : "#", operand);
    else if (role >= ROLE_LIN)
        buffer_printf(out, " l%d", operand);
    else if (role != ROLE_NO && operand >= 0)
        buffer_printf(out, " r%d", operand);
    else if (role != ROLE_NO)
        buffer_printf(out, " %s", int_brief(&program->constants.items[-1 - operand]).text);
}

#define AS_FOLD_NAME(name, ...) BUILTIN_##name,

static const char *fold_name(Fold fold) {
    static const BuiltinId folds[] = {FOLDS(AS_FOLD_NAME)};
    size_t i = 0;
    while (builtin_info(folds[i])->fold != fold)
        i++;
    return builtin_info(folds[i])->name;
}

static void write_instruction(const Program *program, const Instruction *instruction, Buffer *out) {
    const Opcode opcode = instruction->opcode;
    const OpcodeInfo *info = opcode_info(opcode);
    for (const char *letter = info->name; *letter; letter++)
        buffer_char(out, (char)tolower(*letter));
    if (opcode == OP_APPLY || opcode == OP_APPLY_LIST)
        buffer_printf(out, ".%s", builtin_info(program->calls.items[instruction->c].callee)->name);
    else if (opcode == OP_CALL || opcode == OP_CALL_LIST)
        buffer_printf(out, ".%s",
                      program->functions.items[program->calls.items[instruction->c].callee].name);
    else if (opcode == OP_FOLD || opcode == OP_GATHER || opcode == OP_RATIO_FOLD ||
             opcode == OP_BAG || opcode == OP_FOLD_BAG || opcode == OP_FOLD_SURVIVORS)
        buffer_printf(out, ".%s", fold_name(instruction->variant));
    else if (instruction->variant && !opcode_passes_on(instruction->opcode))
        buffer_printf(out, ".%d", instruction->variant);
    const int32_t operands[] = {instruction->a, instruction->b, instruction->c};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        write_operand(program, info->roles[i], operands[i], out);
}

static void write_entry(const Program *program, uint32_t pc, Buffer *out) {
    const char *const name = pc == program->rule.entry          ? "rule"
                             : pc == program->rule.prefer       ? "prefer"
                             : pc == program->question.row      ? "row"
                             : pc == program->question.first    ? "first"
                             : pc == program->question.expected ? "expected"
                                                                : NULL;
    if (name)
        buffer_printf(out, "%s:\n", name);
    VEC_EACH (const FunctionCode, function, program->functions)
        if (function->entry == pc)
            buffer_printf(out, "function %s:\n", function->name);
    VEC_EACH (const Sweep, sweep, program->question.sweeps)
        if (sweep->entry == pc)
            buffer_printf(out, "sweep %s:\n", sweep->symbol->name);
}

void program_disassemble(const Program *program, Buffer *out) {
    enum { SOURCE_COLUMN = 40, SOURCE_WIDTH = 56 };
    VEC_EACH (const Symbol *const, symbol, program->symbols)
        if ((*symbol)->top_level)
            buffer_printf(out, "; %c%d is %s\n", type_is_list((*symbol)->value.type) ? 'l' : 'r',
                          (*symbol)->value.at, (*symbol)->name);
    SCOPED(Buffer) quote = {0};
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        write_entry(program, pc, out);
        const size_t start = out->count;
        buffer_printf(out, "%5u  ", pc);
        write_instruction(program, &program->code.items[pc], out);
        Span span = program->spans.items[pc];
        if (span.source) {
            const size_t width = out->count - start;
            buffer_repeat(out, ' ', width < SOURCE_COLUMN ? SOURCE_COLUMN - width : 1);
            quote.count = 0;
            span_quote(span, &quote);
            const size_t shown = text_cut(buffer_string(&quote), quote.count, SOURCE_WIDTH);
            buffer_text(out, "; ");
            buffer_visible(out, quote.items, shown);
        }
        buffer_char(out, '\n');
    }
    VEC_EACH (Program *const, inner, program->inners) {
        buffer_text(out, "\ninner question:\n");
        program_disassemble(*inner, out);
    }
}
