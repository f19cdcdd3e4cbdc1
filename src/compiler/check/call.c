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

bool check_count(Checker *c, const Node *call, const Builtin *builtin) {
    static const char *const words[MOST_ARGUMENTS + 1] = {"no", "one", "two", "three"};
    const size_t given = node_count(call->call.arguments), most = builtin->arguments,
                 least = most - builtin->optional;
    if (given >= least && given <= most)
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

/* Returns false if the argument's type is not known. `has_rows` says that the entries are rows. */
static bool check_argument(Checker *c, Node *call, Node *argument, Type pattern, bool has_rows) {
    const Builtin *builtin = call->call.builtin;
    const Type cell = type_of_cell(pattern), type = argument->type;
    if (cell == TYPE_LABEL)
        return require_label(c, argument, false);
    if (builtin->id == BUILTIN_size && type == TYPE_TEXT)
        return true;
    if (builtin->takes[0] == TYPE_LABEL && type_is_list(type))
        return require_type(c, argument, TYPE_LIST);
    if (cell == TYPE_ANY ? has_rows : cell == TYPE_OTHER && type_is_table(type))
        pattern = type_is_list(pattern) ? TABLE_OF(cell) : LIST_OF(cell);
    if (!require_type(c, argument, pattern))
        return false;
    if (cell == TYPE_ANY ||
        (cell == TYPE_INT && builtin->keeps_fractions && builtin->gives == TYPE_INT))
        call->call.any = entries_taken(
            builtin,
            type_of_cell(common_type(c, type_with_cell(pattern, call->call.any), argument)));
    return true;
}

Type builtin_result(const Checker *c, const Builtin *builtin) {
    const Type entry = type_of_entry(builtin->gives);
    if (entry != TYPE_LABEL && entry != TYPE_MOVE)
        return builtin->gives;
    const Type actual = entry == TYPE_LABEL ? c->body->labels : c->checked->rule.moves;
    return type_is_list(builtin->gives) ? type_of_list(actual) : actual;
}

static Type check_arguments(Checker *c, Node *call, const Builtin *builtin) {
    if (!check_count(c, call, builtin))
        return TYPE_UNKNOWN;
    const Type *pattern = builtin->takes;
    bool known = true, has_rows = false;
    const Node *last = NULL;
    const Position outside = c->at;
    NODE_EDIT_EACH (argument, call->call.arguments) {
        c->at.exact |= *pattern == TYPE_RATIO;
        check_expression(c, argument);
        has_rows |= builtin->takes_rows && *pattern++ == ANY_LIST && type_is_table(argument->type);
        pattern += !builtin->takes_rows;
        c->at = outside;
    }
    pattern = builtin->takes;
    call->call.any = TYPE_OPEN;
    NODE_EDIT_EACH (argument, call->call.arguments) {
        known &= check_argument(c, call, argument, *pattern++, has_rows);
        last = argument;
    }
    call->call.any = has_rows ? ROW_OF(call->call.any) : call->call.any;
    if (builtin->id == BUILTIN_number && known && reads_fraction(c, call))
        return TYPE_RATIO;
    /* A function of a label and a list of numbers gives a value for each of those. */
    if (builtin->takes[0] == TYPE_LABEL && last && last != call->call.arguments &&
        last->type != TYPE_INT)
        return !known                     ? TYPE_UNKNOWN
               : type_is_list(last->type) ? type_of_list(builtin_result(c, builtin))
                                          : builtin_result(c, builtin);
    const Type any = call->call.any;
    if (type_of_cell(builtin->gives) == TYPE_ANY)
        return !known                       ? TYPE_UNKNOWN
               : builtin->gives == TYPE_ANY ? type_of_item(any)
               : has_rows                   ? type_of_list(any)
                                            : type_with_cell(builtin->gives, any);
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
        require_type(c, argument, type_is_list(type) ? TYPE_LIST : TYPE_INT);
        entry = type_has_fractions(type) ? TYPE_RATIO : entry;
    }
    return entries_taken(builtin, entry);
}

/* A distribution of texts is a table of two kinds, which nothing can work on. */
static bool check_measured(Checker *c, const Node *call, Node *value) {
    const bool is_column = c->column == call && !c->inputs;
    if (call->call.builtin->id != BUILTIN_distribution || value->type != TYPE_TEXT)
        return require_type(c, value, TYPE_INT);
    if (!is_column)
        fault_help(mistake(c, call->span, "a distribution of texts can only be shown by itself"),
                   "ask for `chance(... == \"text\")`");
    return is_column;
}

static Type check_measure(Checker *c, Node *call, const Builtin *builtin) {
    Node *value = call->call.arguments;
    if (!call->call.is_given && !check_count(c, call, builtin))
        return TYPE_UNKNOWN;
    const Position outside = c->at;
    c->at.phase = PHASE_MEASURE;
    c->at.exact = false;
    if (builtin->id == BUILTIN_mean)
        mark_amount(value);
    if (value)
        check_expression(c, value);
    const bool is_known = !value || (check_measured(c, call, value) &&
                                     (!value->next || check_as(c, value->next, TYPE_INT)));
    c->at = outside;
    return is_known ? builtin->gives : TYPE_UNKNOWN;
}

/* Lua declares no types. Where the use of the result does not settle it, a trial call does. */
static Type check_lua_call(Checker *c, const Node *call) {
    FREED VEC(Type) types = {0};
    bool known = true;
    NODE_EDIT_EACH (argument, call->call.arguments) {
        const Type type = check_kept(c, argument);
        known &= type != TYPE_UNKNOWN;
        VEC_PUSH(types, type_closed(type));
    }
    const Library *library = c->checked->library;
    const bool is_text =
        known && library->try_function(library->guest, call->call.lua_function, types.items,
                                       types.count, c->context) == TYPE_TEXT;
    return !known ? TYPE_UNKNOWN : is_text ? TYPE_TEXT : TYPE_INT;
}

static Type check_seen(Checker *c, Node *call) {
    if (c->at.phase != PHASE_RULE || (!c->function && c->checked->rule.kind != KIND_PLAIN) ||
        (c->function && c->function->rolls))
        fault_help(mistake(c, call->span,
                           "`seen` remembers one run, so it cannot be in a question, or beside "
                           "choices or rolls"),
                   "keep the values in a list, and ask with `in`");
    NODE_EDIT_EACH (argument, call->call.arguments)
        check_kept(c, argument);
    return TYPE_INT;
}

Type check_call(Checker *c, Node *call) {
    const Node *callee = call->call.callee;
    const Builtin *builtin = call->call.builtin = find_called_builtin(c, call);
    const Node *define = builtin ? NULL : find_function(c, callee->name.text);
    if (call->call.is_given && (!builtin || builtin->needs != NEEDS_ODDS)) {
        mistake(c, call->span, "only `chance`, `mean` and `distribution` take `given`");
        return TYPE_UNKNOWN;
    }
    if (builtin && builtin->id == BUILTIN_lists)
        return check_table(c, call);
    if (builtin && builtin->id == BUILTIN_seen)
        return check_seen(c, call);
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
