/* Params, their defaults, and the bindings that replace or sweep them. The result is one list of
 * assignments, in which a default comes before any binding that needs it, and again at the end. */
#include "compiler/check/checker.h"

static Param *param_named(const Checker *c, const char *name) {
    VEC_EACH (Param, param, c->params)
        if (strcmp(param->symbol->name, name) == 0)
            return param;
    return NULL;
}

void check_params(Checker *c) {
    NODE_EACH (written, c->rule) {
        if (written->kind != NODE_PARAM)
            continue;
        Node *node = tree_copy(&c->checked->tree, written), *name = node->definition.name;
        const Param *earlier = param_named(c, name->name.text);
        if (earlier)
            mistake(c, name->span, "`%s` is already a param, on line %u", name->name.text,
                    span_line(earlier->node->span));
        const Type type = check_expression(c, node->definition.value);
        VEC_PUSH(c->params,
                 (Param){declare(c, name, SYMBOL_PARAM, hinted(c, name->span, type)), node});
        gather_effects(node);
    }
}

const Symbol *params_scope(const Checker *c) {
    return c->params.count ? VEC_LAST(c->params).symbol : NULL;
}

static void assign_default(Checker *c, const Param *param) {
    const Node *value = param->node->definition.value;
    VEC_PUSH(c->checked->question.assignments, (Assignment){param->symbol, value, value->span});
}

/* Assigns the defaults of the unbound params that an expression needs, directly or not. */
static void assign_defaults_for(Checker *c, const Node *node) {
    const Param *params = c->params.items;
    FREED bool *needed = mem_alloc(c->params.count, sizeof *needed);
    for (size_t i = c->params.count; i-- > 0;) {
        needed[i] = !params[i].bound && node_uses(node, params[i].symbol);
        for (size_t j = i + 1; !params[i].bound && !needed[i] && j < c->params.count; j++)
            needed[i] = needed[j] && node_uses(params[j].node->definition.value, params[i].symbol);
    }
    for (size_t i = 0; i < c->params.count; i++)
        if (needed[i])
            assign_default(c, &params[i]);
}

static void refuse_unused(Checker *c, const Node *name) {
    const char *text = name->name.text;
    Suggestion suggestion = {.typed = text};
    SCOPED(Buffer) names = {0};
    VEC_EACH (const Param, param, c->params) {
        suggest_offer(&suggestion, param->symbol->name);
        buffer_printf(&names, "%s%s", names.count ? ", " : "", param->symbol->name);
    }
    offer_settings(c, &suggestion);
    Fault *fault =
        mistake(c, name->span, "`%s` is no param of this rule, and nothing uses it", text);
    if (names.count == 0)
        fault_help(fault, "declare it in the rule with `param %s = ...`", text);
    else if (!suggest_help(&suggestion, fault))
        fault_help(fault, "the params are %s", buffer_string(&names));
}

/* The setting that a name stands for, unless a name of the file hides it. */
static bool names_setting(const Checker *c, const Node *binding, Setting *setting) {
    const char *name = binding->definition.name->name.text;
    return !find_declaration(c, name, true) && find_setting(c, name, setting) &&
           may_be_setting(c, setting->kind, binding);
}

void check_helper(Checker *c, const Node *binding, const Question *question) {
    const Node *name = binding->definition.name;
    Setting setting;
    if (param_named(c, name->name.text) || names_setting(c, binding, &setting))
        return;
    const Node *variable = find_declaration(c, name->name.text, false);
    bool is_used = is_written_in_question(question, name->name.text);
    NODE_EACH (later, binding->next)
        is_used |= is_written_in(later->definition.value, name->name.text) ||
                   is_written_in(later->definition.weights, name->name.text) ||
                   is_written_in(later->definition.seat, name->name.text);
    if (variable)
        fault_help(mistake(c, name->span,
                           "`%s` is a variable of the rule, and only a param can be bound",
                           name->name.text),
                   "declare it with `param` on line %u", span_line(variable->span));
    else if (!is_used)
        refuse_unused(c, name);
}

void check_binding_order(Checker *c, const Node *first, const Node *binding) {
    const Node *name = binding->definition.name;
    for (const Node *earlier = first; earlier != binding; earlier = earlier->next) {
        if (!binding->definition.hidden &&
            strcmp(earlier->definition.name->name.text, name->name.text) == 0)
            mistake(c, name->span, "`%s` is bound twice", name->name.text);
        if (binding->definition.swept && node_is_open_range(earlier->definition.value) &&
            !(c->question->is_claim && c->at.phase != PHASE_QUESTION))
            fault_help(mistake(c, binding->span, "nothing can be swept after an open range"),
                       "put the open range last");
    }
}

/* `(n, k) = E` becomes a hidden binding of E, and then `n` and `k`, each to its part of that. */
Node *spread_bindings(Checker *c, Node *first) {
    NODE_EDIT_EACH (binding, first) {
        if (!binding->definition.spreads)
            continue;
        const Node whole = {NODE_NAME, .span = binding->span, .name.text = "(parts)"};
        Node *names = binding->definition.name, **link = &binding->next;
        uint32_t index = 0;
        NODE_EACH (name, names) {
            Node *part = new_node(
                c, (Node){NODE_PART, .span = binding->span,
                          .part = {new_node(c, whole), ++index, (uint32_t)node_count(names)}});
            *link = new_node(c, (Node){NODE_BINDING, .span = name->span, .next = *link,
                                       .definition = {tree_copy(&c->checked->tree, name), part}});
            link = &(*link)->next;
        }
        binding->definition.name = new_node(c, whole);
        binding->definition.hidden = true;
    }
    return first;
}

/* The type that a binding's name takes, once its value has a type. A helper takes what it is given.
 */
static Type type_of_bound(Checker *c, const Node *binding) {
    const Node *name = binding->definition.name;
    const Type given = binding->definition.value->type;
    const Param *param = param_named(c, name->name.text);
    Setting setting;
    if (param) {
        if (type_of_cell(param->symbol->value.type) == TYPE_OPEN)
            learn_entries(c, param->symbol->span, param->symbol->value.type, given);
        if (type_of_cell(param->symbol->value.type) == TYPE_INT &&
            is_written_fraction(binding->definition.value))
            fault_help(mistake(c, binding->definition.value->span,
                               "`%s` takes integers, and this is a fraction", name->name.text),
                       "to let it take fractions, write its default with a point, as in `1.0`; or "
                       "add `rounded down`");
        return param->symbol->value.type;
    }
    if (names_setting(c, binding, &setting))
        return setting_type(c, setting.kind, binding);
    if (binding->definition.is_word)
        return TYPE_WORD;
    return type_as_kept(binding->definition.spreads && !type_is_table(given) ? type_of_list(given)
                                                                             : type_of_item(given));
}

Type check_bound_value(Checker *c, Node *binding) {
    Node *value = binding->definition.value;
    const Node *name = binding->definition.name;
    const bool open = node_is_open_range(value);
    Setting setting;
    if (names_setting(c, binding, &setting) && (!open || setting.kind != SETTING_SEED))
        check_setting_value(c, setting.kind, binding);
    else if ((binding->definition.is_word = !param_named(c, name->name.text) &&
                                            !binding->definition.spreads && is_strategy(c, value)))
        check_strategies(c, value, NULL);
    else
        (open ? check_range : check_expression)(c, value);
    refuse_stray_weights(c, binding);
    if (binding->definition.seat)
        fault_help(mistake(c, name->span, "only a seat in a game can be bound by its number"),
                   "write something like `player[s] = random`");
    binding->definition.seat = NULL;
    gather_effects(value);
    const Type type = type_of_bound(c, binding), given = value->type;
    const bool takes_list = type_is_list(type);
    binding->definition.swept =
        !type_is_table(type) && (takes_list ? type_is_table(given) : type_is_list(given));
    if (open && takes_list)
        mistake(c, value->span, "`%s` takes a whole list, so this range needs an end",
                name->name.text);
    else if (type_is_table(given) && !takes_list && type != TYPE_UNKNOWN)
        fault_help(
            mistake(c, value->span, "a table sweeps a list, and `%s` takes one value",
                    name->name.text),
            "share each list out among several names, as in `(n, k) = lists([41, 3], [7, 2])`");
    else if (type_is_table(type) || (binding->definition.spreads && !type_is_table(given)))
        require_type(c, value, type);
    /* A param that is a list takes one value as a list of one. */
    else if (type != TYPE_WORD && type != TYPE_UNKNOWN)
        require_type(c, value, type_with_cell(given, type_of_cell(type)));
    return type;
}

/* Gives a checked binding to its param, or declares its setting or its helper. */
static void bind(Checker *c, Node *binding, Type type) {
    CheckedQuestion *question = &c->checked->question;
    Node *name = binding->definition.name;
    const Node *value = binding->definition.value;
    assign_defaults_for(c, value);
    Param *param = param_named(c, name->name.text);
    Setting setting;
    Symbol *symbol = param                                 ? param->symbol
                     : names_setting(c, binding, &setting) ? declare_setting(c, binding, setting)
                                                           : declare(c, name, SYMBOL_HELPER, type);
    if (param)
        param->bound = true;
    symbol->hidden = binding->definition.hidden;
    const bool swept = binding->definition.swept;
    const bool is_part = (value->kind == NODE_PART || value->kind == NODE_DATA) &&
                         question->last_swept && node_uses(value, question->last_swept);
    VEC_PUSH(question->assignments, (Assignment){symbol, value, binding->span, true, swept,
                                                 (swept || is_part) && !symbol->hidden});
    if (swept) {
        question->open = node_is_open_range(value);
        question->last_swept = symbol;
    }
}

/* Each input gets a symbol that is in no scope, and those that are bindings are bound to that. */
static void bind_inputs(Checker *c) {
    VEC_EACH (const Input, input, *c->inputs) {
        const Node written = {NODE_NAME, .span = input->span, .name.text = input->name};
        const Symbol *scope = c->at.scope;
        Node *value = new_node(c, written);
        VEC_PUSH(c->checked->question.inputs, declare(c, value, SYMBOL_LOOP, input->type));
        c->at.scope = scope;
        if (!input->binds)
            continue;
        Node *binding =
            new_node(c, (Node){NODE_BINDING, .span = input->span,
                               .definition = {new_node(c, written), value, .dealt = input->dealt,
                                              .is_word = input->is_word, .swept = input->swept}});
        bind(c, binding, !input->swept ? input->type : type_of_bound(c, binding));
    }
}

void check_bindings(Checker *c) {
    if (c->inputs)
        bind_inputs(c);
    Node *bindings = spread_bindings(c, tree_copy_all(&c->checked->tree, c->question->bindings));
    NODE_EDIT_EACH (binding, bindings) {
        const Type type = check_bound_value(c, binding);
        check_binding_order(c, bindings, binding);
        check_helper(c, binding, c->question);
        bind(c, binding, type);
    }
    VEC_EACH (const Param, param, c->params)
        if (!param->bound)
            assign_default(c, param);
}
