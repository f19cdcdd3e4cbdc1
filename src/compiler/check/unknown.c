/* The messages for a name that stands for nothing where it is written. */
#include "compiler/check/checker.h"

bool refuse_before_run(Checker *c, Span span) {
    return fault_help(mistake(c, span, "`%s` has no value before the rule runs", quoted(c, span)),
                      "a default or a binding may use only params and earlier bindings");
}

/* A variable of this name whose block has ended, or NULL. */
static const Symbol *declared_elsewhere(const Checker *c, const char *name) {
    VEC_EACH (Symbol *const, symbol, c->checked->symbols)
        if (symbol_belongs_to_run(*symbol) && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    return NULL;
}

static void offer_functions(const Checker *c, Suggestion *suggestion) {
    for (BuiltinId id = 0; id < BUILTINS_END; id++)
        suggest_offer(suggestion, builtin_info(id)->name);
    NODE_EACH (node, c->rule)
        if (node->kind == NODE_DEFINE)
            suggest_offer(suggestion, node->define.name->name.text);
    VEC_EACH (const char *const, function, c->checked->library->functions)
        suggest_offer(suggestion, *function);
}

static void help_to_declare(const Checker *c, const char *name, Fault *fault) {
    Suggestion suggestion = {.typed = name};
    const Symbol *const scopes[] = {c->at.scope, c->bindings};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        for (const Symbol *symbol = scopes[i]; symbol; symbol = symbol->outer)
            suggest_offer(&suggestion, symbol->name);
    offer_functions(c, &suggestion);
    if (suggest_help(&suggestion, fault))
        return;
    if (c->at.phase == PHASE_QUESTION && c->body->seating)
        fault_help(fault, "ask for a param, a variable, `survivors`, `alive` or `order`");
    else
        fault_help(fault, "declare it with `param %s = ...`%s", name,
                   c->at.phase == PHASE_RULE ? ", or with `let` if the rule changes it" : "");
}

void refuse_unknown_name(Checker *c, const Node *name) {
    const char *text = name->name.text;
    const Symbol *inner = declared_elsewhere(c, text);
    const Node *later = find_declaration(c, text, true);
    if (later && later->kind != NODE_PARAM && c->function) {
        fault_help(mistake(c, name->span,
                           "`%s` is a variable of the rule, and a function sees only its arguments "
                           "and the params",
                           text),
                   "pass it as an argument, or declare it with `param` on line %u",
                   span_line(later->span));
        return;
    }
    if (later && later->kind != NODE_PARAM && c->at.phase == PHASE_BINDING) {
        refuse_before_run(c, name->span);
        return;
    }
    Fault *fault =
        mistake(c, name->span, "there is no name `%s`%s", text, inner || later ? " here" : "");
    if (later)
        fault_help(fault, "it is declared on line %u, which must come first",
                   span_line(later->span));
    else if (inner)
        fault_help(fault,
                   "the one on line %u lasts only for its block: declare it outside with `let`",
                   span_line(inner->span));
    else if (builtin_named(text) == builtin_info(BUILTIN_me))
        fault_help(fault, "`me` is known only in `prefer`");
    else
        help_to_declare(c, text, fault);
}

void refuse_unknown_function(Checker *c, const Node *name) {
    const char *text = name->name.text;
    if (look_up(c, text) || builtin_named(text)) {
        fault_help(mistake(c, name->span, "`%s` is not a function", text),
                   "an entry of a list is written `%s[i]`", text);
        return;
    }
    Fault *fault = mistake(c, name->span, "there is no function `%s`", text);
    Suggestion suggestion = {.typed = text};
    offer_functions(c, &suggestion);
    if (strcmp(text, "len") == 0 || strcmp(text, "length") == 0)
        fault_help(fault, "write `size`");
    else if (strcmp(text, "floor") == 0 || strcmp(text, "ceil") == 0)
        fault_help(fault, "`a / b` rounds down, and `a / b rounded up` rounds up");
    else if (!suggest_help(&suggestion, fault))
        fault_help(fault, "write it with `define %s(x) = ...`, or in a Lua file that `use` loads",
                   text);
}
