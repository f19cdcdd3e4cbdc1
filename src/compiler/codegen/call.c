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

/* The type in which an argument is passed. Fractions must be whole, unless they are kept. */
static Type passed_as(const Node *call, const Node *argument, size_t index) {
    const Builtin *builtin = call->call.builtin;
    const Type pattern =
        builtin ? type_of_entry(builtin->takes[builtin->repeats ? 0 : index]) : TYPE_INT;
    if (pattern == TYPE_RATIO || (pattern == TYPE_OTHER && type_has_fractions(argument->type)))
        return type_with_entry(argument->type, TYPE_RATIO);
    if (pattern == TYPE_ANY || (builtin && builtin->keeps_fractions && pattern == TYPE_INT))
        return type_with_entry(argument->type, call->call.any);
    return type_made_whole(argument->type);
}

/* A call whose arguments are listed in the program's table of calls. */
static Value generate_listed_call(Generator *g, const Node *node, Opcode opcode, uint32_t callee) {
    const Extent mark = g->top;
    FREED VEC(Value) arguments = {0};
    NODE_EACH (argument, node->call.arguments) {
        const Value value = convert(g, argument->span, generate_expression(g, argument),
                                    passed_as(node, argument, arguments.count));
        VEC_PUSH(arguments, value);
    }
    const int32_t call = add_call(g, callee, arguments.items, arguments.count, node->type);
    return emit_result(g, node->span, mark, node->type, opcode, 0, call);
}

static Value generate_fold(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Node *first = node->call.arguments;
    Type joined = TYPE_LIST;
    NODE_EACH (argument, first)
        joined = type_has_fractions(argument->type) ? TYPE_RATIOS : joined;
    const Value list =
        first->kind == NODE_COMPREHENSION ? generate_comprehension(g, first, node->call.builtin)
        : first->kind == NODE_INQUIRY && !first->next && !first->inquiry.inner->is_single
            ? generate_inquiry(g, first, node->call.builtin)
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
    const bool is_list = type_has_entries(node->type);
    const Value result = emit_result(g, node->span, is_list ? g->top : mark, node->type,
                                     is_list ? OP_NEXT_LIST : OP_NEXT, operand, given);
    emit_variant(g, builtin->id == BUILTIN_previous);
    return result;
}

/* What one finished play adds to a measure: the value for a mean, and otherwise 1 or 0. */
static Register generate_contribution(Generator *g, const Node *node) {
    const Node *argument = node->call.arguments;
    if (node->call.builtin->id == BUILTIN_mean)
        return generate_int(g, argument);
    const Value truth =
        emit_result(g, node->span, g->top, TYPE_INT, OP_MOVE, constant(g, INT(1)), 0);
    if (argument) {
        Jumps holds = {0};
        generate_branch(g, argument, true, &holds);
        emit(g, node->span, OP_MOVE, truth.at, constant(g, INT(0)), 0);
        emit_landing(g, &holds);
    }
    return truth.at;
}

static void generate_bounds(Generator *g, const Node *first, Register bounds) {
    NODE_EACH (node, first) {
        if (g->plan->nodes[node->id].is_bound)
            emit(g, node->span, OP_APPEND, bounds, generate_as(g, node, TYPE_LIST), 0);
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            generate_bounds(g, children.lists[i], bounds);
    }
}

/* The code to run on each finished play lies within the question's, and is jumped over. */
static Value generate_measure(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const bool averages = node->call.builtin->needs == NEEDS_ODDS, run_due = g->run_due;
    const RuleKind kind = g->checked->rule.kind;
    if (averages && (kind == KIND_PLAIN || kind == KIND_PUZZLE))
        return convert(g, node->span, (Value){TYPE_INT, generate_contribution(g, node)},
                       node->type);
    const Value bounds = emit_result(g, node->span, mark, TYPE_LIST, OP_CLEAR, 0, 0);
    if (g->plan->nodes[node->id].tally_use == TALLIES_COMPARED)
        generate_bounds(g, node->call.arguments, bounds.at);
    const Extent above = g->top;
    Jumps after = {0};
    emit_jump(g, node->span, OP_JUMP, 0, 0, &after);
    VEC_PUSH(g->program->question.measures,
             (Measure){emit_here(g), averages, node->effects.reads & ASPECT_CHOICE,
                       g->plan->nodes[node->id].symmetric, node->call.builtin->id == BUILTIN_mean,
                       g->plan->nodes[node->id].tally_use, bounds.at});
    g->run_due = false;
    const Value result = emit_result(g, node->span, above, TYPE_LIST, OP_CLEAR, 0, 0);
    emit(g, node->span, OP_PUSH, result.at, generate_contribution(g, node), 0);
    emit(g, node->span, OP_RESULT, result.at, 0, 0);
    g->run_due = run_due;
    emit_landing(g, &after);
    const Value total = emit_result(g, node->span, mark, TYPE_RATIO, OP_MEASURE, 0,
                                    (int32_t)g->program->question.measures.count - 1);
    return convert(g, node->span, total, node->type);
}

Value generate_call(Generator *g, const Node *node) {
    const Builtin *builtin = node->call.builtin;
    if (node->call.instance)
        return generate_listed_call(g, node, type_is_list(node->type) ? OP_CALL_LIST : OP_CALL,
                                    node->call.instance->number);
    if (!builtin)
        return generate_listed_call(g, node, OP_CALL_LUA, node->call.lua_function);
    if (builtin->kind == FORM_FUNCTION)
        return generate_listed_call(g, node, type_is_list(node->type) ? OP_APPLY_LIST : OP_APPLY,
                                    builtin->id);
    return builtin->kind == FORM_FOLD      ? generate_fold(g, node)
           : builtin->kind == FORM_MEASURE ? generate_measure(g, node)
                                           : generate_instruction(g, node);
}
