/* The file's own functions. Each is checked afresh for every set of types that it is called with.
 */
#include "compiler/check/checker.h"

const Node *find_function(const Checker *c, const char *name) {
    NODE_EACH (node, c->rule)
        if (node->kind == NODE_DEFINE && strcmp(node->define.name->name.text, name) == 0)
            return node;
    return NULL;
}

typedef struct {
    const Checker *checker;
    Interner *visited; /* the names of the functions that have been searched */
} RollSearch;

static bool rolls(const Node *node, const void *data) {
    const RollSearch *search = data;
    const char *name = node->kind == NODE_CALL ? node->call.callee->name.text : NULL;
    const Node *define = name ? find_function(search->checker, name) : NULL;
    if (!define)
        return node_is_roll(node);
    const size_t known = search->visited->starts.count;
    return interner_add(search->visited, name, strlen(name)) == known &&
           nodes_search(define->define.body, rolls, search);
}

const Node *find_roll(const Checker *c, const Node *first) {
    SCOPED(Interner) visited = {0};
    const Node *found = NULL;
    for (const Node *node = first; node && !found; node = node->next)
        found =
            node_is_declaration(node) ? NULL : node_search(node, rolls, &(RollSearch){c, &visited});
    return found;
}

static bool add_param(Instance *instance, const Symbol *param) {
    VEC_EACH (const Symbol *const, known, instance->params)
        if (*known == param)
            return false;
    VEC_PUSH(instance->params, param);
    return true;
}

void note_read(const Checker *c, const Symbol *symbol) {
    if (c->function && symbol->kind == SYMBOL_PARAM)
        add_param(c->function, symbol);
}

/* Gives each instance from `first` on the params that its callees read. */
static void share_params(const Checked *checked, size_t first) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = checked->instances.count; i-- > first;) {
            Instance *instance = checked->instances.items[i];
            VEC_EACH (const Instance *const, callee, instance->callees)
                for (size_t at = 0; at < (*callee)->params.count; at++)
                    grew |= add_param(instance, (*callee)->params.items[at]);
        }
    }
}

bool refuse_in_function(Checker *c, const Node *node, const char *word) {
    if (c->function)
        fault_help(mistake(c, node_heading(node), "a function has no %s", word),
                   "it only works out a value: end it with `return`, and do the rest in the rule");
    return c->function != NULL;
}

void check_return(Checker *c, Node *node) {
    check_kept(c, node->operand);
    if (c->function)
        c->function->result = type_as_kept(common_type(c, c->function->result, node->operand));
    else
        fault_help(mistake(c, node->span, "this `return` is in no function"),
                   "to end the run, write `stop`");
}

static void check_body(Checker *c, Instance *instance) {
    const Node *define = instance->define;
    Instance *caller = c->function;
    Body *body = c->body;
    const Symbol *bindings = c->bindings;
    const Position outside = c->at;
    c->function = instance;
    c->body = &instance->body;
    c->bindings = NULL;
    c->at = (Position){PHASE_RULE, params_scope(c), params_scope(c)};
    const Type *type = instance->signature;
    NODE_EDIT_EACH (name, instance->parameters)
        declare_variable(c, name, *type++);

    Node *statements = check_statements(c, tree_copy_all(&c->checked->tree, define->define.body));
    instance->body.statements = statements;
    instance->body.effects = gather_effects(statements);
    instance->in_progress = false;
    if (!node_find(statements, NODE_RETURN))
        fault_help(mistake(c, define->define.name->span, "this function returns nothing"),
                   "end it with a line such as `return survivor`");
    /* A function that nothing calls has arguments of no known type, and need have no such result.
     */
    if (instance->assumed && instance->result == TYPE_UNKNOWN && !c->checks_uncalled) {
        c->hints->waiting = true;
        learn(c, define->span, c->hints->guessing ? TYPE_OPEN : TYPE_UNKNOWN);
    } else if (instance->assumed) {
        learn(c, define->span, instance->result);
    }
    c->function = caller;
    c->body = body;
    c->bindings = bindings;
    c->at = outside;
}

/* Returns NULL if the functions call each other in too long a chain. */
static Instance *instance_for(Checker *c, Span call, const Node *define, const Type *signature) {
    Checked *checked = c->checked;
    VEC_EACH (Instance *const, known, checked->instances)
        if ((*known)->define == define &&
            memcmp((*known)->signature, signature,
                   node_count(define->define.parameters) * sizeof *signature) == 0)
            return *known;
    const uint32_t nesting = c->nesting;
    uint32_t depth = 0;
    NODE_EACH (statement, define->define.body)
        depth = statement->depth > depth ? statement->depth : depth;
    if (!may_nest(c, call, depth))
        return NULL;
    Instance *instance = arena_alloc(&checked->tree.arena, sizeof *instance);
    *instance = (Instance){define,
                           (uint32_t)checked->instances.count,
                           tree_copy_all(&checked->tree, define->define.parameters),
                           TYPE_UNKNOWN,
                           .signature = signature,
                           .rolls = find_roll(c, define->define.body) != NULL,
                           .in_progress = true};
    VEC_PUSH(checked->instances, instance);
    check_body(c, instance);
    c->nesting = nesting;
    if (!c->function)
        share_params(checked, instance->number);
    return instance;
}

/* A function that is still being checked is taken to return what it did in the last pass. */
static Type assume_result(Checker *c, Instance *instance) {
    Instance *caller = c->function;
    c->function = instance;
    const Type type = hint_at(c, instance->define->span);
    c->function = caller;
    instance->assumed = true;
    return type;
}

static void check_rolling_call(Checker *c, const Node *call) {
    const char *name = call->call.callee->name.text;
    note_yield(c);
    if (c->at.phase != PHASE_RULE || c->at.in_print)
        fault_help(mistake(c, call->span, "`%s` rolls, so it cannot be called %s", name,
                           c->at.in_print ? "in a `print`" : "outside the rule's statements"),
                   "call it in the rule, as in `let x = %s`, and use that", quoted(c, call->span));
    else if (type_is_table(call->call.instance->result))
        mistake(c, call->span, "`%s` rolls, so it can return a value or a list, but no table",
                name);
}

Type check_function_call(Checker *c, Node *call, const Node *define) {
    const size_t given = node_count(call->call.arguments),
                 due = node_count(define->define.parameters);
    Type *signature = arena_alloc(&c->checked->tree.arena, given * sizeof *signature),
         *type = signature;
    NODE_EDIT_EACH (argument, call->call.arguments)
        *type++ = check_kept(c, argument);
    if (given != due) {
        fault_help(mistake(c, call->span, "`%s` takes %zu value%s, not %zu",
                           define->define.name->name.text, due, due == 1 ? "" : "s", given),
                   "it is defined on line %u", span_line(define->span));
        return TYPE_UNKNOWN;
    }
    Instance *instance = instance_for(c, call->span, define, signature);
    if (!instance)
        return TYPE_UNKNOWN;
    call->call.instance = instance;
    if (c->function)
        VEC_PUSH(c->function->callees, instance);
    if (instance->rolls)
        check_rolling_call(c, call);
    return instance->in_progress ? assume_result(c, instance) : instance->result;
}

static bool is_called(const Checked *checked, const Node *define) {
    VEC_EACH (Instance *const, instance, checked->instances)
        if ((*instance)->define == define)
            return true;
    return false;
}

void check_uncalled(Checker *c) {
    Checked *checked = c->checked;
    checked->called = checked->instances.count;
    c->checks_uncalled = true;
    NODE_EACH (node, c->rule) {
        if (node->kind != NODE_DEFINE)
            continue;
        const Node *name = node->define.name, *first = find_function(c, name->name.text);
        if (first != node)
            mistake(c, name->span, "`%s` is already defined, on line %u", name->name.text,
                    span_line(first->span));
        if (c->inputs || is_called(checked, node))
            continue;
        const size_t count = node_count(node->define.parameters);
        Type *signature = arena_alloc(&checked->tree.arena, count * sizeof *signature);
        for (size_t i = 0; i < count; i++)
            signature[i] = TYPE_UNKNOWN;
        instance_for(c, name->span, node, signature);
    }
}
