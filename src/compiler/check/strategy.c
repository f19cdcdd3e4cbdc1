/* Strategies in bindings. Each becomes a word, or a list of the type TYPE_WORD that is its recipe.
 */
#include "compiler/check/checker.h"
#include "language/recipe.h"

static bool is_word_symbol(const Checker *c, const Node *node) {
    const Symbol *symbol = node->kind == NODE_NAME ? look_up(c, node->name.text) : NULL;
    return symbol && symbol->value.type == TYPE_WORD;
}

static Type try_lua_function(const Checker *c, const Node *call, int function) {
    FREED VEC(Type) types = {0};
    NODE_EACH (argument, call->call.arguments)
        VEC_PUSH(types, argument->kind == NODE_TEXT   ? TYPE_TEXT
                        : argument->kind == NODE_LIST ? TYPE_LIST
                                                      : TYPE_INT);
    const Library *library = c->checked->library;
    return library->try_function(library->guest, (size_t)function, types.items, types.count,
                                 c->context);
}

bool is_strategy(const Checker *c, const Node *node) {
    if (node->kind == NODE_LIST || node->kind == NODE_COMPREHENSION)
        return node_children(node).lists[0] && is_strategy(c, node_children(node).lists[0]);
    if (node->kind == NODE_CONDITIONAL)
        return is_strategy(c, node->branch.then);
    if (node->kind == NODE_NAME)
        return is_word_symbol(c, node) ||
               (!look_up(c, node->name.text) && !find_declaration(c, node->name.text, true) &&
                find_word(c, SETTING_EVERYONE, node->name.text) >= 0);
    if (node->kind != NODE_CALL || find_function(c, node->call.callee->name.text))
        return false;
    const Builtin *builtin = find_called_builtin(c, node);
    const int function = find_lua_function(c, node->call.callee->name.text);
    return builtin ? builtin->gives == TYPE_WORD
                   : function >= 0 && try_lua_function(c, node, function) == TYPE_WORD;
}

static Node *number_part(Checker *c, Span span, Type type, Small value, Node *next) {
    return new_node(
        c, (Node){NODE_NUMBER, .span = span, .type = type, .next = next, .number.value = value});
}

static void make_recipe(Checker *c, Node *node, RecipeKind kind, Node *parts) {
    *node = (Node){
        NODE_LIST,         .span = node->span,
        .id = node->id,    .next = node->next,
        .type = TYPE_WORD, .items = number_part(c, node->span, TYPE_INT, (Small)kind, parts)};
}

static void check_one(Checker *c, Node *node);

/* The checked type of a part is the one that it is stored in. */
static void check_part_as(Checker *c, Node *part, Type type) {
    if (type == TYPE_WORD) {
        check_one(c, part);
        return;
    }
    mark_amount(part);
    check_as(c, part, TYPE_INT);
}

static void check_built_in(Checker *c, Node *call, const Builtin *builtin) {
    Node *first = call->call.arguments;
    if (!check_count(c, call, builtin))
        return;
    Node *second =
        first->next ? first->next : number_part(c, call->span, TYPE_WORD, WORD_DEFAULT, NULL);
    check_part_as(c, first, builtin->takes[0]);
    if (first->next)
        check_part_as(c, second, builtin->takes[1]);
    const bool errs = builtin->id == BUILTIN_errs;
    Node *inner = errs ? first : second, *number = errs ? second : first;
    inner->next = number;
    number->next = NULL;
    make_recipe(c, call, errs ? RECIPE_ERRS : RECIPE_LEVEL, inner);
}

static void check_made(Checker *c, Node *call, int function) {
    Node *parts = number_part(c, call->span, TYPE_INT, function, call->call.arguments);
    for (Node **link = &parts->next; *link; link = &(*link)->next->next) {
        Node *argument = *link;
        mark_amount(argument);
        const Type type = type_closed(check_kept(c, argument));
        if (type_is_table(type))
            mistake(c, argument->span,
                    "a strategy can be given numbers, texts and lists, but no table");
        *link =
            number_part(c, call->span, TYPE_INT,
                        (Small)(type_is_list(type) ? ROW_OF(type_of_cell(type)) : type), argument);
    }
    make_recipe(c, call, RECIPE_MADE, parts);
}

static void check_one(Checker *c, Node *node) {
    const bool is_call = node->kind == NODE_CALL;
    const Builtin *builtin = is_call ? find_called_builtin(c, node) : NULL;
    const int function = is_call ? find_lua_function(c, node->call.callee->name.text) : -1;
    if (is_word_symbol(c, node)) {
        check_expression(c, node);
    } else if (node->kind == NODE_CONDITIONAL) {
        check_as(c, node->branch.condition, TYPE_INT);
        check_one(c, node->branch.then);
        check_one(c, node->branch.otherwise);
    } else if (builtin && builtin->gives == TYPE_WORD) {
        check_built_in(c, node, builtin);
    } else if (function >= 0) {
        check_made(c, node, function);
    } else {
        check_word(c, SETTING_EVERYONE, node);
    }
    node->type = TYPE_WORD;
}

void check_strategies(Checker *c, Node *node, const Node *seat) {
    const Symbol *scope = c->at.scope;
    if (node->kind == NODE_LIST || node->kind == NODE_COMPREHENSION) {
        if (node->kind == NODE_COMPREHENSION)
            check_clauses(c, node);
        NODE_EDIT_EACH (item, node_children(node).lists[0])
            check_strategies(c, item, seat);
        node->type = TYPE_LIST;
        c->at.scope = scope;
        return;
    }
    check_one(c, node);
    if (!seat)
        return;
    Node *strategy = new_node(c, *node);
    strategy->next = tree_copy(&c->checked->tree, seat);
    check_as(c, strategy->next, TYPE_INT);
    make_recipe(c, node, RECIPE_SEATED, strategy);
}
