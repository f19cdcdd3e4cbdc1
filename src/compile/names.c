/* Scopes, and the values that are built into the language. */
#include "compile/compiler.h"

#include <strings.h>

static const Builtin builtins[] = {
    {"alive", TYPE_INT, OP_ALIVE, OP_DONE},
    {"removed", TYPE_INT, OP_REMOVED, OP_DONE},
    {"round", TYPE_INT, OP_ROUND, OP_DONE},
    {"here", TYPE_INT, OP_HERE, OP_DONE},
    {"current", TYPE_INT, OP_CURRENT, OP_DONE, .reads_labels = true},
    {"last_out", TYPE_INT, OP_LAST_OUT, OP_DONE, .reads_labels = true},
    {"survivor", TYPE_INT, OP_SURVIVOR, OP_DONE, .reads_labels = true},
    {"survivors", TYPE_LIST, OP_SURVIVORS, OP_SURVIVORS_AT, .reads_labels = true},
    {"order", TYPE_LIST, OP_ORDER, OP_ORDER_AT, true, false, REMEMBER_ORDER},
    {"when", TYPE_LIST, OP_WHEN, OP_WHEN_AT, true, true, REMEMBER_ORDER},
    {"round_out", TYPE_LIST, OP_ROUND_OUT, OP_ROUND_OUT_AT, true, true, REMEMBER_ROUNDS},
    {"moves", TYPE_LIST, OP_MOVES, OP_DONE},
    {"solutions", TYPE_INT, OP_SOLUTIONS, OP_DONE},
};

static const char *const other_values[] = {"true", "false", "me", "plays"};
static const char *const other_functions[] = {"survives", "best", "chance", "mean"};

const char *compile_builtin_name(size_t index) {
    if (index < COUNT_OF(builtins))
        return builtins[index].name;
    index -= COUNT_OF(builtins);
    if (index < COUNT_OF(other_values))
        return other_values[index];
    index -= COUNT_OF(other_values);
    if (index < COUNT_OF(other_functions))
        return other_functions[index];
    index -= COUNT_OF(other_functions);
    return index < FUNCTION_COUNT ? maths_name((Function)index) : NULL;
}

Symbol *declare(Compiler *c, const Node *name, SymbolKind kind, Value value) {
    Symbol *symbol = arena_alloc(&c->program->arena, sizeof *symbol);
    *symbol = (Symbol){name->text,
                       name->span,
                       kind,
                       value,
                       (uint32_t)c->program->symbols.count,
                       .top_level = kind == SYMBOL_PARAM,
                       .outer = c->scope};
    VEC_PUSH(c->program->symbols, symbol);
    c->meanings[name->number] = c->scope = symbol;
    return symbol;
}

Value variable_register(Compiler *c, Type type) {
    if (c->depth > 0)
        return new_register(c, type);
    return (Value){type, type_is_list(type) ? c->variables.lists++ : c->variables.ints++};
}

Symbol *declare_variable(Compiler *c, const Node *name, Value value) {
    for (const Symbol *other = c->scope; other != c->block; other = other->outer) {
        if (strcmp(other->name, name->text) != 0)
            continue;
        Fault *fault = mistake(c, name->span, "`%s` is already declared, on line %u", name->text,
                               span_line(other->span));
        if (other->kind == SYMBOL_PARAM)
            fault_help(fault, "a param is a constant: choose another name");
        else
            fault_help(fault, "to change it, write `%s = ...`", name->text);
        break;
    }
    Symbol *symbol = declare(c, name, SYMBOL_VARIABLE, value);
    symbol->top_level = c->depth == 0;
    symbol->after_stop = symbol->top_level && c->stopped;
    return symbol;
}

const Symbol *resolve(Compiler *c, const Node *name) {
    if (name->kind != NODE_NAME)
        return NULL;
    return c->meanings[name->number] = symbol_find(c->scope, name->text);
}

const Builtin *resolve_builtin(Compiler *c, const Node *node) {
    if (node->kind != NODE_NAME || resolve(c, node))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, node->text) == 0)
            return &builtins[i];
    return NULL;
}

bool mentions_people(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (node_mentions(node, builtins[i].name))
            return true;
    return node_mentions(node, "survives");
}

void need_run(Compiler *c, Span span) {
    if (c->phase == PHASE_QUESTION && !c->has_run)
        emit(c, span, OP_NEED_RUN, 0, 0, 0);
}

static bool too_early(Compiler *c, Span span) {
    return fault_help(mistake(c, span, "`%s` has no value before the rule runs", quoted(c, span)),
                      "a default or a binding may use only params and earlier bindings");
}

bool use_people(Compiler *c, Span span, bool reads_labels) {
    if (c->phase == PHASE_BINDING)
        return too_early(c, span);
    if (!c->seating) {
        const Node *seating = node_find(c->rule, NODE_SEAT);
        Fault *fault =
            mistake(c, span, seating ? "nobody is seated yet" : "this rule seats no people");
        if (seating)
            return fault_help(fault, "move `%s` above this", quoted(c, seating->span));
        return fault_help(fault, "begin with `line of n` or `circle of n`");
    }
    if (reads_labels && c->phase == PHASE_RULE && !c->program->dense_because.source)
        c->program->dense_because = span;
    need_run(c, span);
    return true;
}

bool use_solver(Compiler *c, const Node *name, bool allowed, const char *rule_kind) {
    if (c->phase == PHASE_BINDING)
        return too_early(c, name->span);
    if (c->phase == PHASE_MEASURE)
        mistake(c, name->span, "`%s` cannot be asked of a single play", name->text);
    else if (c->phase != PHASE_QUESTION)
        fault_help(mistake(c, name->span, "`%s` is known only to a question", name->text),
                   "use it in `show` or `expect`");
    else if (!allowed)
        mistake(c, name->span, "`%s` needs %s, and this rule is none", name->text, rule_kind);
    return c->phase == PHASE_QUESTION && allowed;
}

bool use_builtin(Compiler *c, const Node *name, const Builtin *builtin) {
    Program *program = c->program;
    if (builtin->remember > program->remember)
        program->remember = builtin->remember;
    if (builtin->opcode == OP_SOLUTIONS)
        return use_solver(c, name, program->kind == KIND_PUZZLE, "a puzzle");
    if (builtin->opcode == OP_MOVES && c->phase == PHASE_MEASURE) {
        VEC_LAST(program->measures).reads_moves = true;
        return true;
    }
    if (builtin->opcode == OP_MOVES &&
        !use_solver(c, name, program->kind >= KIND_PUZZLE, "a game or a puzzle"))
        return false;
    if (builtin->opcode != OP_MOVES && (builtin->opcode != OP_ROUND || c->phase == PHASE_BINDING))
        return use_people(c, name->span, builtin->reads_labels);
    need_run(c, name->span);
    return true;
}

/* A variable of this name whose block has ended, or NULL. */
static const Symbol *declared_elsewhere(const Compiler *c, const char *name) {
    VEC_EACH (const Symbol *const, symbol, c->program->symbols)
        if ((*symbol)->kind >= SYMBOL_VARIABLE && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    return NULL;
}

static const Node *declared_later(const Compiler *c, const char *name) {
    NODE_EACH (node, c->rule)
        if ((node->kind == NODE_LET || node->kind == NODE_PARAM || node->kind == NODE_EACH_HAS) &&
            strcmp(node->a->text, name) == 0)
            return node;
    return NULL;
}

static void help_to_define(const Compiler *c, const char *name, bool called, Fault *fault) {
    if (called && (strcmp(name, "len") == 0 || strcmp(name, "length") == 0))
        fault_help(fault, "write `size`");
    else if (called && (strcmp(name, "floor") == 0 || strcmp(name, "ceil") == 0))
        fault_help(fault, "`a / b` rounds down, and `a / b rounded up` rounds up");
    else if (called)
        fault_help(fault, "write it in a Lua file, and load that with `use`");
    else if (c->phase == PHASE_QUESTION && c->seating)
        fault_help(fault, "ask for a param, a variable, `survivors`, `alive` or `order`");
    else
        fault_help(fault, "declare it with `param %s = ...`%s", name,
                   c->phase == PHASE_RULE ? ", or with `let` if the rule changes it" : "");
}

void unknown_name(Compiler *c, const Node *name, bool called) {
    const Library *library = c->program->library;
    Suggestion suggestion = {.typed = name->text};
    for (const Symbol *symbol = c->scope; symbol && !called; symbol = symbol->outer)
        suggest_offer(&suggestion, symbol->name);
    for (size_t i = 0; compile_builtin_name(i); i++)
        suggest_offer(&suggestion, compile_builtin_name(i));
    VEC_EACH (const char *const, function, library->functions)
        suggest_offer(&suggestion, *function);

    const Symbol *inner = called ? NULL : declared_elsewhere(c, name->text);
    const Node *later = called ? NULL : declared_later(c, name->text);
    if (later && later->kind != NODE_PARAM && c->phase == PHASE_BINDING) {
        too_early(c, name->span);
        return;
    }
    Fault *fault = mistake(c, name->span, "there is no %s `%s`%s", called ? "function" : "name",
                           name->text, inner || later ? " here" : "");
    if (later)
        fault_help(fault, "it is declared on line %u, which must come first",
                   span_line(later->span));
    else if (inner)
        fault_help(fault,
                   "the one on line %u lasts only for its block: declare it outside with `let`",
                   span_line(inner->span));
    else if (strcmp(name->text, "me") == 0)
        fault_help(fault, "`me` is known only in `prefer`");
    else if (!suggest_help(&suggestion, fault))
        help_to_define(c, name->text, called, fault);
}

static Value compile_symbol(Compiler *c, const Node *name, const Symbol *symbol) {
    if (symbol->kind != SYMBOL_VARIABLE || c->phase == PHASE_RULE)
        return symbol->value;
    need_run(c, name->span);
    if (symbol->after_stop)
        emit(c, name->span, OP_NEED_VALUE, c->program->stopped_at,
             constant(c, INT(symbol->span.start)), 0);
    return symbol->value;
}

static bool is_function(const Compiler *c, const char *name) {
    Function function = 0;
    bool found = find_function(name, &function);
    for (size_t i = 0; i < COUNT_OF(other_functions); i++)
        found |= strcmp(other_functions[i], name) == 0;
    return found || library_has_function(c->program->library, name);
}

Value compile_name(Compiler *c, const Node *name) {
    const Symbol *symbol = resolve(c, name);
    if (symbol)
        return compile_symbol(c, name, symbol);
    const Builtin *builtin = resolve_builtin(c, name);
    if (builtin && use_builtin(c, name, builtin))
        return emit_result(c, name->span, c->top, builtin->type, builtin->opcode, 0, 0);
    if (builtin)
        return UNKNOWN;
    if (strcasecmp(name->text, "true") == 0 || strcasecmp(name->text, "false") == 0)
        return (Value){TYPE_INT, constant(c, INT(strcasecmp(name->text, "true") == 0))};
    if (strcmp(name->text, "plays") == 0)
        return compile_call(c, &(Node){.kind = NODE_CALL, .span = name->span, .a = (Node *)name});
    if (is_function(c, name->text))
        fault_help(mistake(c, name->span, "`%s` is a function", name->text), "write `%s(...)`",
                   name->text);
    else
        unknown_name(c, name, false);
    return UNKNOWN;
}
