/* The file's own functions, which come after all other code. */
#include "compiler/codegen/generator.h"

void generate_return(Generator *g, const Node *node) {
    const Value value =
        convert(g, node->span, generate_expression(g, node->operand), g->function->result);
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
    FunctionCode code = {name->name.text,
                         (uint32_t)emit_landing(g, &(Jumps){0}),
                         program->registers,
                         .arguments = arguments,
                         params,
                         instance->params.count,
                         instance->body.seating != NULL,
                         nodes_search(instance->body.statements, is_costly, NULL) != NULL,
                         g->plan->function_storage[instance->number]};
    g->top = program->registers;
    g->function = instance;
    g->body = &instance->body;
    NODE_EACH (parameter, instance->parameters)
        *arguments++ = variable_register(g, node_symbol(parameter));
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
