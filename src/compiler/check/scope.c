/* Declaring names, and finding what a name stands for. */
#include "compiler/check/checker.h"

Symbol *declare(Checker *c, Node *name, SymbolKind kind, Type type) {
    Symbol *symbol = arena_alloc(&c->checked->tree.arena, sizeof *symbol);
    *symbol = (Symbol){name->name.text,
                       name->span,
                       kind,
                       {type, NO_REGISTER},
                       (uint32_t)c->checked->symbols.count,
                       .top_level = kind == SYMBOL_PARAM,
                       .outer = c->at.scope};
    VEC_PUSH(c->checked->symbols, symbol);
    c->at.scope = name->name.symbol = symbol;
    name->type = type;
    return symbol;
}

static void refuse_twin(Checker *c, const Node *name, const Symbol *twin) {
    Fault *fault = mistake(c, name->span, "`%s` is already declared, on line %u", twin->name,
                           span_line(twin->span));
    if (twin->kind == SYMBOL_PARAM)
        fault_help(fault, "a param is a constant: choose another name");
    else
        fault_help(fault, "to change it, write `%s = ...`", twin->name);
}

Symbol *declare_variable(Checker *c, Node *name, Type type) {
    for (const Symbol *other = c->at.scope; other != c->at.block; other = other->outer)
        if (strcmp(other->name, name->name.text) == 0)
            refuse_twin(c, name, other);
    Symbol *symbol = declare(c, name, SYMBOL_VARIABLE, hinted(c, name->span, type));
    symbol->top_level = c->at.depth == 0 && !c->function;
    symbol->after_stop = symbol->top_level && c->checked->rule.stops;
    return symbol;
}

Symbol *look_up(const Checker *c, const char *name) {
    const Symbol *symbol = symbol_find(c->at.scope, name);
    symbol = symbol ? symbol : symbol_find(c->bindings, name);
    return symbol ? c->checked->symbols.items[symbol->number] : NULL;
}

const Node *find_declaration(const Checker *c, const char *name, bool params) {
    NODE_EACH (node, c->rule)
        if ((node->kind == NODE_LET || node->kind == NODE_EACH_HAS ||
             (params && node->kind == NODE_PARAM)) &&
            strcmp(node->definition.name->name.text, name) == 0)
            return node;
    return NULL;
}

static bool is_spelled(const Node *node, const void *name) {
    return node->kind == NODE_NAME && strcmp(node->name.text, name) == 0;
}

bool is_written_in(const Node *first, const char *name) {
    return nodes_search(first, is_spelled, name) != NULL;
}

/* Turns a name into another kind of node, where it stands. */
static void replace(Node *name, Node model) {
    model.span = name->span;
    model.id = name->id;
    model.next = name->next;
    *name = model;
}

static Type check_builtin_name(Checker *c, Node *name, const Builtin *builtin) {
    if (builtin->id == BUILTIN_true || builtin->id == BUILTIN_false) {
        replace(name, (Node){NODE_NUMBER, .number.value = builtin->id == BUILTIN_true});
        return TYPE_INT;
    }
    if (builtin_is_called(builtin)) {
        /* A function that needs no argument, such as `plays`, needs no brackets. */
        replace(name, (Node){NODE_CALL, .call.callee = tree_copy(&c->checked->tree, name)});
        return check_call(c, name);
    }
    name->name.builtin = builtin;
    return may_use_builtin(c, name->span, builtin) ? builtin_result(c, builtin) : TYPE_UNKNOWN;
}

Type check_name(Checker *c, Node *name) {
    const char *text = name->name.text;
    name->name.symbol = name->name.builtin ? NULL : look_up(c, text);
    if (name->name.symbol) {
        note_read(c, name->name.symbol);
        return name->name.symbol->value.type;
    }
    const Builtin *builtin = builtin_named(text);
    const bool needs_arguments =
        builtin && (builtin->kind == FORM_FOLD || builtin->arguments > builtin->optional);
    if (builtin && builtin->id != BUILTIN_me && !needs_arguments)
        return check_builtin_name(c, name, builtin);
    /* A name that the file declares too late, or out of reach, was hardly meant for a function. */
    if ((needs_arguments || find_lua_function(c, text) >= 0 || find_function(c, text)) &&
        !find_declaration(c, text, true))
        fault_help(mistake(c, name->span, "`%s` is a function", text), "write `%s(...)`", text);
    else
        refuse_unknown_name(c, name);
    return TYPE_UNKNOWN;
}
