/* Params, their defaults, and the bindings that replace or sweep them.
 *
 * Each sweep has an entry that works out the bindings since the sweep before, and then its own
 * values. The row's entry works out the rest. */
#include "compile/compiler.h"

static Param *param_named(const Compiler *c, const char *name) {
    VEC_EACH (Param, param, c->params)
        if (strcmp(param->symbol->name, name) == 0)
            return param;
    return NULL;
}

/* Compiles an expression for its type and its mistakes alone. */
static Type type_of(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    const uint32_t start = emit_here(c);
    const Type type = compile_expression(c, node).type;
    c->program->code.count = c->program->spans.count = c->last_landing = start;
    c->top = mark;
    return type;
}

void compile_params(Compiler *c) {
    NODE_EACH (node, c->rule) {
        if (node->kind != NODE_PARAM)
            continue;
        const Param *earlier = param_named(c, node->a->text);
        if (earlier)
            mistake(c, node->a->span, "`%s` is already a param, on line %u", node->a->text,
                    span_line(earlier->node->span));
        const Value value = new_register(c, type_of(c, node->b));
        VEC_PUSH(c->params, (Param){node, declare(c, node->a, SYMBOL_PARAM, value)});
    }
}

/* Stores one value; a list takes a number as a list of one. */
static void store(Compiler *c, const Symbol *symbol, Span span, Value value, Extent mark) {
    value = symbol->value.type == TYPE_LIST ? as_list(c, span, value, TYPE_LIST)
                                            : convert(c, span, value, symbol->value.type);
    emit_move(c, span, symbol->value, value, mark);
    c->top = mark;
}

static void compile_default(Compiler *c, const Param *param) {
    const Symbol *scope = c->scope;
    const Extent mark = c->top;
    c->scope = param->symbol->outer;
    store(c, param->symbol, param->node->b->span, compile_expression(c, param->node->b), mark);
    c->scope = scope;
}

/* Works out the defaults of the unbound params that an expression needs, directly or not. */
static void compile_defaults_for(Compiler *c, const Node *node) {
    bool *needed = mem_alloc(c->params.count, sizeof *needed);
    for (size_t i = c->params.count; i-- > 0;) {
        const Param *param = &c->params.items[i];
        needed[i] = !param->bound && node_mentions(node, param->symbol->name);
        for (size_t j = i + 1; !param->bound && !needed[i] && j < c->params.count; j++)
            needed[i] = needed[j] && node_mentions(c->params.items[j].node->b, param->symbol->name);
    }
    for (size_t i = 0; i < c->params.count; i++)
        if (needed[i])
            compile_default(c, &c->params.items[i]);
    mem_free(needed);
}

static const Node *variable_named(const Compiler *c, const char *name) {
    NODE_EACH (node, c->rule)
        if ((node->kind == NODE_LET || node->kind == NODE_EACH_HAS) &&
            strcmp(node->a->text, name) == 0)
            return node;
    return NULL;
}

static void check_helper(Compiler *c, const Node *binding) {
    const Node *name = binding->a, *variable = variable_named(c, name->text);
    if (variable) {
        fault_help(mistake(c, name->span,
                           "`%s` is a variable of the rule, and only a param can be bound",
                           name->text),
                   "declare it with `param` on line %u", span_line(variable->span));
        return;
    }
    bool is_used = question_mentions(c->question, name->text);
    NODE_EACH (later, binding->next)
        is_used |= node_mentions(later->b, name->text);
    if (is_used)
        return;
    Suggestion suggestion = {.typed = name->text};
    Buffer names = {0};
    VEC_EACH (const Param, param, c->params) {
        suggest_offer(&suggestion, param->symbol->name);
        buffer_printf(&names, "%s%s", names.count ? ", " : "", param->symbol->name);
    }
    offer_settings(c, &suggestion);
    Fault *fault =
        mistake(c, name->span, "`%s` is no param of this rule, and nothing uses it", name->text);
    if (names.count == 0)
        fault_help(fault, "declare it in the rule with `param %s = ...`", name->text);
    else if (!suggest_help(&suggestion, fault))
        fault_help(fault, "the params are %s", buffer_string(&names));
    VEC_FREE(names);
}

/* The setting that a name stands for, unless a name of the file hides it. */
static bool names_setting(const Compiler *c, const char *name, Setting *setting) {
    return !param_named(c, name) && !variable_named(c, name) && find_setting(c, name, setting);
}

static const Symbol *declare_setting(Compiler *c, const Node *node, Setting setting) {
    const Symbol *symbol =
        declare(c, node->a, SYMBOL_SETTING, new_register(c, setting_type(setting.kind)));
    setting.at = symbol->value.at;
    setting.span = node->span;
    setting.asked = node->kind == NODE_BINDING;
    VEC_PUSH(c->program->settings, setting);
    return symbol;
}

static bool is_open(const Node *value) {
    return value->kind == NODE_RANGE && !value->b;
}

/* The symbol that a binding sets. A helper is declared here, and is a number. */
static const Symbol *symbol_for(Compiler *c, const Node *binding, Value helper) {
    const Node *name = binding->a;
    VEC_EACH (const Symbol *const, earlier, c->program->bound)
        if (strcmp((*earlier)->name, name->text) == 0)
            mistake(c, name->span, "`%s` is bound twice", name->text);
    Param *param = param_named(c, name->text);
    Setting setting;
    if (param) {
        param->bound = true;
        return param->symbol;
    }
    if (names_setting(c, name->text, &setting))
        return declare_setting(c, binding, setting);
    check_helper(c, binding);
    return declare(c, name, SYMBOL_HELPER, helper);
}

static Value compile_bound_value(Compiler *c, const Node *binding) {
    compile_defaults_for(c, binding->b);
    Setting setting;
    if (names_setting(c, binding->a->text, &setting) &&
        (!is_open(binding->b) || setting.kind != SETTING_SEED))
        return compile_setting_value(c, setting.kind, binding->b);
    if (is_open(binding->b))
        return (Value){TYPE_INT, compile_int(c, binding->b->a)};
    return compile_expression(c, binding->b);
}

/* Returns whether the binding is swept, in which case it has ended the entry that began
 * at `entry`. */
static bool compile_binding(Compiler *c, const Node *binding, uint32_t entry) {
    Program *program = c->program;
    const Value helper = new_register(c, TYPE_INT);
    const Extent mark = c->top;
    const Value value = emit_held(c, binding->b->span, mark, compile_bound_value(c, binding));
    const Symbol *symbol = symbol_for(c, binding, helper);
    VEC_PUSH(program->bound, symbol);
    if (is_open(binding->b) && symbol->value.type == TYPE_LIST)
        mistake(c, binding->b->span, "`%s` takes a whole list, so this range needs an end",
                symbol->name);
    if (!is_open(binding->b) && (value.type != TYPE_LIST || symbol->value.type == TYPE_LIST)) {
        const Extent kept = c->top;
        store(c, symbol, binding->b->span, value, mark);
        c->top = kept;
        return false;
    }
    if (program->open)
        fault_help(mistake(c, binding->span, "nothing can be swept after an open range"),
                   "put the open range last");
    program->open = is_open(binding->b);
    VEC_PUSH(program->sweeps, (Sweep){symbol, entry, value});
    emit(c, binding->span, OP_DONE, 0, 0, 0);
    return true;
}

static void compile_set(Compiler *c, const Node *node) {
    Setting setting;
    if (!find_setting(c, node->a->text, &setting)) {
        Suggestion suggestion = {.typed = node->a->text};
        offer_settings(c, &suggestion);
        Fault *fault = mistake(c, node->a->span, "this rule has no setting `%s`", node->a->text);
        if (!suggest_help(&suggestion, fault))
            fault_help(fault,
                       "settings belong to games and puzzles; a variable is declared with `let`");
        return;
    }
    const Symbol *earlier = symbol_find(c->scope, node->a->text);
    const bool known = earlier && earlier->kind == SYMBOL_SETTING;
    bool asked = false;
    VEC_EACH (const Symbol *const, bound, c->program->bound)
        asked |= known && *bound == earlier;
    if (known && !asked)
        mistake(c, node->a->span, "`%s` is already set, on line %u", node->a->text,
                span_line(earlier->span));
    if (known)
        return;
    const Symbol *scope = c->scope;
    const Symbol *symbol = declare_setting(c, node, setting);
    const Extent mark = c->top;
    if (earlier)
        c->scope = scope;
    store(c, symbol, node->b->span, compile_setting_value(c, setting.kind, node->b), mark);
}

void compile_bindings(Compiler *c) {
    c->program->row = emit_here(c);
    NODE_EACH (binding, c->question->bindings)
        if (compile_binding(c, binding, c->program->row))
            c->program->row = emit_here(c);
    VEC_EACH (const Param, param, c->params)
        if (!param->bound)
            compile_default(c, param);
    NODE_EACH (node, c->rule)
        if (node->kind == NODE_SET)
            compile_set(c, node);
}
