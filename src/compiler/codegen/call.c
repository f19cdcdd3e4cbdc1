/* Calls of built-ins, of the file's functions and of Lua. */
#include "compiler/codegen/generator.h"

#define AS_OPCODES(name, whole, entry, ...) [BUILTIN_##name] = {OP_##whole, OP_##entry},

Opcode opcode_of_builtin(const Builtin *builtin, bool entry) {
    static const Opcode opcodes[BUILTINS_END][2] = {INSTRUCTIONS(AS_OPCODES)};
    return opcodes[builtin->id][entry];
}

void prepare_builtin(Generator *g, const Node *node) {
    if (node->own.reads & ~(unsigned)ASPECT_OTHER_RUNS)
        need_run(g, node->span);
}

int32_t add_call(Generator *g, uint32_t callee, const Value *arguments, size_t count, Type result) {
    Value *kept = arena_alloc(&g->program->arena, count * sizeof *kept);
    for (size_t i = 0; i < count; i++)
        kept[i] = arguments[i];
    VEC_PUSH(g->program->calls, (Call){callee, count, kept, type_closed(result)});
    return (int32_t)g->program->calls.count - 1;
}

/* The type in which an argument is passed. A built-in needs whole numbers, unless it keeps
 * fractions. */
static Type passed_as(const Node *call, const Node *argument, size_t index) {
    const Builtin *builtin = call->call.builtin;
    if (!builtin || builtin->id == BUILTIN_seen) {
        const Node *parameter = call->call.instance ? call->call.instance->parameters : NULL;
        for (size_t i = 0; parameter && i < index; i++)
            parameter = parameter->next;
        return parameter ? node_symbol(parameter)->value.type : type_as_kept(argument->type);
    }
    const Type pattern = builtin->takes[index], cell = type_of_cell(pattern), any = call->call.any;
    if (cell == TYPE_RATIO || cell == TYPE_OTHER)
        return cell == TYPE_RATIO ? TYPE_RATIO : type_as_kept(argument->type);
    if (pattern == TYPE_ANY && builtin->id == BUILTIN_text)
        return argument->type;
    if (cell == TYPE_ANY || (builtin->id == BUILTIN_abs))
        return type_is_list(pattern) ? type_with_cell(argument->type, type_of_cell(any)) : any;
    return type_made_whole(argument->type);
}

int32_t add_arguments(Generator *g, const Node *call, uint32_t callee, Type result) {
    FREED VEC(Value) arguments = {0};
    NODE_EACH (argument, call->call.arguments) {
        const Value value = convert(g, argument->span, generate_expression(g, argument),
                                    passed_as(call, argument, arguments.count));
        VEC_PUSH(arguments, value);
    }
    return add_call(g, callee, arguments.items, arguments.count, result);
}

/* A call whose arguments are listed in the program's table of calls. */
static Value generate_listed_call(Generator *g, const Node *node, Opcode of_one, Opcode of_list,
                                  uint32_t callee) {
    const Extent mark = g->top;
    const Type type =
        node->call.builtin && node->call.builtin->gives == TYPE_ANY ? node->call.any : node->type;
    const int32_t call = add_arguments(g, node, callee, type);
    return convert(
        g, node->span,
        emit_result(g, node->span, mark, type, type_is_list(type) ? of_list : of_one, 0, call),
        node->type);
}

static Value generate_fold(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *first = node->call.arguments;
    if (g->context->shortcuts && g->program->rule.kind == KIND_PLAIN && node->type == TYPE_INT &&
        !first->next && first->type == TYPE_LIST && node_is_builtin(first, BUILTIN_survivors) &&
        fold_can_run(node->call.builtin->fold)) {
        prepare_builtin(g, first);
        const Value result = emit_result(g, node->span, mark, TYPE_INT, OP_FOLD_SURVIVORS, 0, 0);
        emit_variant(g, (int)node->call.builtin->fold);
        return result;
    }
    Type joined = TYPE_LIST;
    NODE_EACH (argument, first)
        joined = type_has_fractions(argument->type) ? TYPE_RATIOS : joined;
    const Builtin *gathered = node->call.builtin->fold == FOLD_MEX ? NULL : node->call.builtin;
    const Value list =
        first->kind == NODE_COMPREHENSION ? generate_comprehension(g, first, gathered)
        : first->kind == NODE_INQUIRY && !first->next && !first->inquiry.inner->is_single
            ? generate_inquiry(g, first, gathered)
            : generate_join(g, node->span, first, joined);
    const Register entries = convert(g, first->span, list, type_of_list(node->type)).at;
    const Value result =
        emit_result(g, node->span, mark, node->type,
                    node->type == TYPE_RATIO ? OP_RATIO_FOLD : OP_FOLD, entries, 0);
    emit_variant(g, (int)node->call.builtin->fold);
    return result;
}

static Value generate_instruction(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Builtin *builtin = node->call.builtin;
    const Node *argument = node->call.arguments;
    prepare_builtin(g, node);
    if (builtin->id == BUILTIN_size) {
        const Value value = generate_expression(g, argument);
        return emit_result(g, node->span, mark, TYPE_INT,
                           value.type == TYPE_TEXT ? OP_LENGTH : OP_SIZE, value.at, 0);
    }
    const Register operand = generate_int(g, argument);
    if (opcode_of_builtin(builtin, false) != OP_NEXT)
        return emit_result(g, node->span, mark, node->type, opcode_of_builtin(builtin, false),
                           operand, 0);
    const Node *steps = argument->next;
    const Register given =
        steps ? generate_as(g, steps, type_made_whole(steps->type)) : constant(g, INT(1));
    /* A list of labels is made while the list of steps is still being read. */
    const bool is_list = type_is_list(node->type);
    const Value result = emit_result(g, node->span, is_list ? g->top : mark, node->type,
                                     is_list ? OP_NEXT_LIST : OP_NEXT, operand, given);
    emit_variant(g, builtin->id == BUILTIN_previous);
    return result;
}

Value generate_call(Generator *g, const Node *node) {
    const Builtin *builtin = node->call.builtin;
    if (builtin && builtin->id == BUILTIN_decimal)
        note_rounding(g, node);
    if (node->call.instance)
        return node->call.instance->rolls ? generate_rolling_call(g, node)
                                          : generate_listed_call(g, node, OP_CALL, OP_CALL_LIST,
                                                                 node->call.instance->number);
    if (!builtin)
        return generate_listed_call(g, node, OP_CALL_LUA, OP_NONE, node->call.lua_function);
    if (builtin->id == BUILTIN_seen)
        return generate_listed_call(g, node, OP_SEEN, OP_NONE, 0);
    if (builtin->kind == FORM_FUNCTION)
        return generate_listed_call(g, node, OP_APPLY, OP_APPLY_LIST, builtin->id);
    return builtin->kind == FORM_FOLD      ? generate_fold(g, node)
           : builtin->kind == FORM_MEASURE ? generate_measure(g, node)
                                           : generate_instruction(g, node);
}
