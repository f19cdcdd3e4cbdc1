/* Calls, and those of built-in functions and of Lua in particular. A variable never hides a
 * function from a call. */
#include "compiler/check/checker.h"

int find_lua_function(const Checker *c, const char *name) {
    const Library *library = c->checked->library;
    for (size_t i = 0; i < library->functions.count; i++)
        if (strcmp(library->functions.items[i], name) == 0)
            return (int)i;
    return -1;
}

const Builtin *find_called_builtin(const Checker *c, const Node *call) {
    if (call->call.callee->name.builtin)
        return call->call.callee->name.builtin;
    const char *name = call->call.callee->name.text;
    const Builtin *builtin =
        find_lua_function(c, name) < 0 && !find_function(c, name) ? builtin_named(name) : NULL;
    return builtin && builtin_is_called(builtin) ? builtin : NULL;
}

static bool check_count(Checker *c, const Node *call, const Builtin *builtin) {
    static const char *const words[MOST_ARGUMENTS + 1] = {"no", "one", "two", "three"};
    const size_t given = node_count(call->call.arguments), most = builtin->arguments,
                 least = most - builtin->optional;
    if (given >= least && (given <= most || builtin->repeats))
        return true;
    mistake(c, call->span, "`%s` takes %s%s%s value%s, not %zu", builtin->name,
            least < most ? words[least] : "", least < most ? " or " : "", words[most],
            most == 1 ? "" : "s", given);
    return false;
}

/* The entries that a function which keeps fractions works on, or one which does not. */
static Type entries_taken(const Builtin *builtin, Type entry) {
    return type_has_fractions(entry) ? builtin->keeps_fractions ? TYPE_RATIO : TYPE_INT : entry;
}

/* Returns false if the argument's type is not known. */
static bool check_argument(Checker *c, Node *call, Node *argument, Type pattern) {
    const Type entry = type_of_entry(pattern);
    const Position outside = c->at;
    c->at.exact |= entry == TYPE_RATIO;
    const Type type = check_expression(c, argument);
    c->at = outside;
    const Builtin *builtin = call->call.builtin;
    if (entry == TYPE_LABEL)
        return require_label(c, argument, false);
    if (builtin->id == BUILTIN_size && type == TYPE_TEXT)
        return true;
    if (builtin->takes[0] == TYPE_LABEL && type_has_entries(type))
        return require_type(c, argument, TYPE_LIST);
    if (!require_type(c, argument, pattern))
        return false;
    if (entry == TYPE_ANY || (entry == TYPE_INT && builtin->keeps_fractions))
        call->call.any = entries_taken(
            builtin,
            type_of_entry(common_type(c, type_with_entry(pattern, call->call.any), argument)));
    return true;
}

Type builtin_result(const Checker *c, const Builtin *builtin) {
    const Type entry = type_of_entry(builtin->gives);
    const Type actual = entry == TYPE_LABEL  ? c->body->labels
                        : entry == TYPE_MOVE ? c->checked->rule.moves
                                             : entry;
    return actual == TYPE_UNKNOWN ? actual : type_with_entry(builtin->gives, actual);
}

static Type check_arguments(Checker *c, Node *call, const Builtin *builtin) {
    if (!check_count(c, call, builtin))
        return TYPE_UNKNOWN;
    const Type *pattern = builtin->takes;
    bool known = true;
    const Node *last = NULL;
    call->call.any = TYPE_OPEN;
    NODE_EDIT_EACH (argument, call->call.arguments) {
        known &= check_argument(c, call, argument, *pattern);
        pattern += !builtin->repeats;
        last = argument;
    }
    /* A function of a label and a list of numbers gives a value for each of those. */
    if (builtin->takes[0] == TYPE_LABEL && last && last != call->call.arguments &&
        last->type != TYPE_INT)
        return !known                         ? TYPE_UNKNOWN
               : type_has_entries(last->type) ? type_of_list(builtin_result(c, builtin))
                                              : builtin_result(c, builtin);
    if (type_of_entry(builtin->gives) == TYPE_ANY)
        return known ? type_with_entry(builtin->gives, call->call.any) : TYPE_UNKNOWN;
    return builtin->takes[0] == TYPE_INT && call->call.any == TYPE_RATIO
               ? TYPE_RATIO
               : builtin_result(c, builtin);
}

static Type check_fold(Checker *c, const Node *call, const Builtin *builtin) {
    Node *first = call->call.arguments;
    if (!first) {
        mistake(c, call->span, "`%s` takes several numbers or a list", builtin->name);
        return TYPE_UNKNOWN;
    }
    Type entry = TYPE_INT;
    NODE_EDIT_EACH (argument, first) {
        const Type type = check_expression(c, argument);
        require_type(c, argument, type_has_entries(type) ? TYPE_LIST : TYPE_INT);
        entry = type_has_fractions(type) ? TYPE_RATIO : entry;
    }
    return entries_taken(builtin, entry);
}

static Type check_measure(Checker *c, Node *call, const Builtin *builtin) {
    const Position outside = c->at;
    c->at.phase = PHASE_MEASURE;
    c->at.exact = false;
    const Type type = check_arguments(c, call, builtin);
    c->at = outside;
    return type;
}

/* Lua declares no types. Where the use of the result does not settle it, a trial call does. */
static Type check_lua_call(Checker *c, const Node *call) {
    FREED VEC(Type) types = {0};
    bool known = true;
    NODE_EDIT_EACH (argument, call->call.arguments) {
        const Type type = check_whole(c, argument);
        known &= type != TYPE_UNKNOWN;
        VEC_PUSH(types, type_closed(type));
    }
    const Library *library = c->checked->library;
    const bool is_text = known && library->gives_text(library->guest, call->call.lua_function,
                                                      types.items, types.count, c->context);
    return !known ? TYPE_UNKNOWN : is_text ? TYPE_TEXT : TYPE_INT;
}

Type check_call(Checker *c, Node *call) {
    const Node *callee = call->call.callee;
    const Builtin *builtin = call->call.builtin = find_called_builtin(c, call);
    const Node *define = builtin ? NULL : find_function(c, callee->name.text);
    if (define)
        return check_function_call(c, call, define);
    const int lua_function = builtin ? -1 : find_lua_function(c, callee->name.text);
    if (lua_function >= 0) {
        call->call.lua_function = (uint32_t)lua_function;
        return check_lua_call(c, call);
    }
    if (!builtin)
        refuse_unknown_function(c, callee);
    if (!builtin || !may_use_builtin(c, builtin->needs ? callee->span : call->span, builtin))
        return TYPE_UNKNOWN;
    return builtin->kind == FORM_FOLD      ? check_fold(c, call, builtin)
           : builtin->kind == FORM_MEASURE ? check_measure(c, call, builtin)
                                           : check_arguments(c, call, builtin);
}
