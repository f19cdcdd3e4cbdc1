/* The file's own functions, which come after all other code. */
#include "compiler/codegen/generator.h"

void generate_return(Generator *g, const Node *node) {
    const Type type = g->function->result;
    if (g->function->rolls) {
        emit(g, node->span, OP_OUTCOME,
             generate_as(g, node->operand, type_is_list(type) ? ROW_OF(type_of_cell(type)) : type),
             0, 0);
        return;
    }
    const Value value = convert(g, node->span, generate_expression(g, node->operand), type);
    emit(g, node->span, type_is_list(value.type) ? OP_RETURN_LIST : OP_RETURN, value.at, 0, 0);
}

/* Whether the node's cost is more than a few instructions. */
static bool is_costly(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_REPEAT || node->kind == NODE_FOR ||
           node->kind == NODE_COMPREHENSION || node->kind == NODE_SEAT ||
           (node->kind == NODE_CALL && node->call.instance);
}

static void generate_function(Generator *g, const Instance *instance) {
    Program *program = g->program;
    const Node *name = instance->define->define.name;
    Value *arguments =
        arena_alloc(&program->arena, node_count(instance->parameters) * sizeof(Value));
    Value *params = arena_alloc(&program->arena, instance->params.count * sizeof(Value));
    const Type result = type_closed(instance->result);
    FunctionCode code = {.name = name->name.text,
                         .entry = (uint32_t)emit_landing(g, &(Jumps){0}),
                         .first = program->registers,
                         .arguments = arguments,
                         .params = params,
                         .param_count = instance->params.count,
                         .seats = instance->body.seating != NULL,
                         .rolls = instance->rolls,
                         .argument_count = node_count(instance->parameters),
                         .outcome = type_is_list(result) ? ROW_OF(type_of_cell(result)) : result,
                         .remembered =
                             nodes_search(instance->body.statements, is_costly, NULL) != NULL,
                         .storage = g->plan->function_storage[instance->number]};
    g->top = g->base = program->registers;
    g->function = instance;
    g->body = &instance->body;
    NODE_EACH (parameter, instance->parameters) {
        *arguments++ = variable_register(g, node_symbol(parameter));
        forget_index(g, node_symbol(parameter));
    }
    VEC_EACH (const Symbol *const, param, instance->params)
        *params++ = (*param)->value;
    generate_block(g, instance->body.statements);
    emit(g, name->span, OP_NO_RETURN, 0, 0, 0);
    code.end = program->registers;
    VEC_PUSH(program->functions, code);
}

void generate_functions(Generator *g) {
    g->traces = g->run_due = g->run_ended = false;
    g->turn = NO_REGISTER;
    for (size_t i = 0; i < g->checked->called; i++)
        generate_function(g, g->checked->instances.items[i]);
}
