/* From a formula in `n` and `a(...)` to a claim about the rule. */
#include "theory/guess/statement.h"

#include "compiler/syntax/unparse.h"
#include "query/row_file.h"

typedef struct {
    Rule *rule;
    const Node *term;       /* the present row's term */
    const Node *index;      /* the swept name */
    const Node *dependents; /* the bindings that follow from it */
    const char *helper;     /* the name of the formula's function */
} Wording;

static Node *add(Rule *rule, Node model) {
    return tree_add(&rule->tree, model);
}

static Node *builtin_name(Rule *rule, BuiltinId id, Span span) {
    const Builtin *builtin = builtin_info(id);
    return add(rule, (Node){NODE_NAME, .span = span, .name = {builtin->name, .builtin = builtin}});
}

/* The number that the sequence takes from each row. */
static Node *term_of_row(Rule *rule, const Question *asked, const Node *checked, Pick pick) {
    const Node *written = asked->columns;
    while (written && written->next)
        written = written->next;
    const Span span = checked->span;
    Node *column =
        written ? tree_copy(&rule->tree, written)
                : add(rule, (Node){NODE_NAME, .span = span,
                                   .name = {checked->name.text, .builtin = checked->name.builtin}});
    if (checked->type != TYPE_LIST)
        return column;
    if (pick == PICK_FIRST)
        return add(rule, (Node){NODE_ENTRY, .span = span,
                                .entry = {column, rule_parse_own(rule, "1", GOAL_EXPRESSION)}});
    return add(
        rule,
        (Node){NODE_CALL, .span = span,
               .call = {builtin_name(rule, pick == PICK_SIZE ? BUILTIN_size : BUILTIN_last, span),
                        column}});
}

static Node *bind_index(const Wording *s, Node *value) {
    return add(s->rule, (Node){NODE_BINDING, .span = value->span,
                               .definition = {tree_copy(&s->rule->tree, s->index), value}});
}

/* Rewrites a formula where it stands. Each other term is an inner question, which binds anew all
 * that follows from the index. */
static void instantiate(const Wording *s, Node *first) {
    NODE_EDIT_EACH (node, first) {
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            instantiate(s, children.lists[i]);
        if (node->kind == NODE_NAME)
            node->name.text = s->index->name.text;
        if (node->kind != NODE_CALL)
            continue;
        const Builtin *builtin = builtin_named(node->call.callee->name.text);
        if (builtin) {
            node->call.callee = builtin_name(s->rule, builtin->id, node->span);
            continue;
        }
        if (strcmp(node->call.callee->name.text, "helper") == 0) {
            node->call.callee = rule_parse_own(s->rule, s->helper, GOAL_EXPRESSION);
            continue;
        }
        Node *bindings = bind_index(s, node->call.arguments);
        bindings->next = tree_copy_all(&s->rule->tree, s->dependents);
        *node = (Node){NODE_INQUIRY, .span = node->span, .depth = node->depth, .next = node->next,
                       .inquiry = {tree_copy(&s->rule->tree, s->term), bindings}};
    }
}

static bool calls_a_reader_of(const Node *node, const void *symbol) {
    if (node->kind == NODE_CALL && node->call.instance)
        VEC_EACH (const Symbol *const, param, node->call.instance->params)
            if (*param == symbol)
                return true;
    return false;
}

/* Whether an inner question that repeats a binding gives it the value that a row of its own would.
 * A param that is unbound, or is bound later, keeps the outer row's value there, as does any that a
 * function reads. */
static bool can_repeat(const Checked *checked, const Assignment *binding, const bool *varies) {
    bool can = !binding->symbol->hidden;
    VEC_EACH (const Assignment, other, checked->question.assignments) {
        const Symbol *symbol = other->symbol;
        if (node_uses(binding->value, symbol))
            can &= other->is_binding ? other < binding : !varies[symbol->number];
        can &= !varies[symbol->number] || !node_search(binding->value, calls_a_reader_of, symbol);
    }
    return can;
}

static const Node *binding_of(const Question *asked, const Symbol *symbol) {
    NODE_EACH (binding, asked->bindings)
        if (strcmp(binding->definition.name->name.text, symbol->name) == 0)
            return binding;
    return NULL;
}

/* Lists the bindings that follow from the index, and returns whether they can all be repeated. */
static bool find_dependents(Wording *s, const Question *asked, const Checked *checked) {
    bool *varies = mem_alloc(checked->symbols.count, sizeof *varies), can = true;
    Node *first = NULL, **end = &first;
    VEC_EACH (const Assignment, assignment, checked->question.assignments) {
        bool follows = false;
        VEC_EACH (Symbol *const, symbol, checked->symbols)
            follows |= varies[(*symbol)->number] && node_uses(assignment->value, *symbol);
        if (follows && assignment->is_binding && (can &= can_repeat(checked, assignment, varies))) {
            *end = tree_copy(&s->rule->tree, binding_of(asked, assignment->symbol));
            end = &(*end)->next;
        }
        varies[assignment->symbol->number] = follows || assignment->swept;
    }
    s->dependents = first;
    mem_free(varies);
    return can;
}

/* The question's bindings, with an open range in place of its sweep. */
static Node *open_bindings(const Wording *s, const Question *asked, Small from) {
    char range[INT_SMALL_TEXT + sizeof "n=.."];
    snprintf(range, sizeof range, "n=%" PRI_SMALL "..", from);
    return bindings_with_value(&s->rule->tree, asked->bindings, s->index->name.text,
                               rule_parse_own(s->rule, range, GOAL_BINDING)->definition.value);
}

static Node *formula_tree(Rule *rule, const Formula *formula) {
    SCOPED(Buffer) text = {0};
    return formula->express && formula->express(formula, "n", &text)
               ? rule_parse_own(rule, buffer_string(&text), GOAL_EXPRESSION)
               : NULL;
}

typedef struct {
    const Rule *rule;
    const Node *bindings;
} Names;

static bool is_hidden(const Node *node, const void *data) {
    const Names *names = data;
    const bool is_call = node->kind == NODE_CALL;
    const Node *name = is_call ? node->call.callee : node;
    if (name->kind != NODE_NAME || !name->name.builtin)
        return false;
    bool hidden = !is_call && is_bound(names->bindings, name->name.text);
    VEC_EACH (const char *const, function, names->rule->scripts.library.functions)
        hidden |= is_call && strcmp(*function, name->name.text) == 0;
    NODE_EACH (own, names->rule->statements)
        if (is_call
                ? own->kind == NODE_DEFINE
                : own->kind == NODE_PARAM || own->kind == NODE_LET || own->kind == NODE_EACH_HAS)
            hidden |= strcmp((is_call ? own->define.name : own->definition.name)->name.text,
                             name->name.text) == 0;
    return hidden;
}

/* The stem, with a number after it if the rule, its Lua or the question has the name. */
static Brief find_free_name(const Rule *rule, const Question *asked, const char *stem) {
    Brief name;
    for (int number = 1;; number++) {
        snprintf(name.text, sizeof name.text, number == 1 ? "%s" : "%s%d", stem, number);
        const Node named = {NODE_NAME, .name = {name.text, .builtin = builtin_info(BUILTIN_size)}};
        const Names names = {rule, asked->bindings};
        if (!is_hidden(&named, &names) && !is_hidden(&(Node){NODE_CALL, .call = {&named}}, &names))
            return name;
    }
}

/* Spaces before the definition give it a place that no function of the file has, by which the
 * prover knows it. */
static void add_function(Rule *rule, const char *definition) {
    SCOPED(Buffer) text = {0};
    NODE_EACH (node, rule->statements)
        buffer_repeat(&text, ' ', node->next ? 0 : node->span.end + 1);
    buffer_text(&text, definition);
    const Node **const lists[] = {&rule->statements, &rule->checked_part};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Node **end = (Node **)lists[i];
        while (*end)
            end = &(*end)->next;
        *end = rule_parse_own(rule, buffer_string(&text), GOAL_FILE);
    }
}

bool order_state(Question *claim, Buffer *helper, Rule *rule, const Question *asked,
                 const Context *context, const NamedSequence *sequence) {
    const Sequence terms = sequence_of_named(sequence);
    const Small step =
        sequence->reaches_far && sequence->pick == PICK_LAST && terms.count >= LEAST_TERMS
            ? find_fixed_step(&terms)
            : 0;
    FREED Faults faults = {0};
    Checked *checked = step ? rule_check(rule, asked, context, &faults) : NULL;
    const Node *index =
        checked && node_is_builtin(VEC_LAST(checked->question.columns).value, BUILTIN_order)
            ? binding_of(asked, checked->question.last_swept)->definition.name
            : NULL;
    checked_free(checked);
    if (!index)
        return false;
    const Brief name = find_free_name(rule, asked, "past"), t = find_free_name(rule, asked, "t");
    const char *n = index->name.text;
    least_above_define(step, name.text, helper);
    add_function(rule, buffer_string(helper));
    SCOPED(Buffer) text = {0};
    buffer_printf(&text, "order[%s] == %d * %s + 1 - %s(%d * (%s - %s) + 1, %s)", t.text, (int)step,
                  n, name.text, (int)step, n, t.text, n);
    Node *bindings = open_bindings(&(Wording){rule, .index = index}, asked, 1), *last = bindings;
    *claim = (Question){rule_parse_own(rule, buffer_string(&text), GOAL_EXPRESSION), bindings};
    while (last->next)
        last = last->next;
    text.count = 0;
    buffer_printf(&text, "%s=1..%s", t.text, n);
    last->next = rule_parse_own(rule, buffer_string(&text), GOAL_BINDING);
    return true;
}

bool conjecture_state(Question *claim, Buffer *helper, Rule *rule, const Question *asked,
                      const Context *context, const NamedSequence *sequence,
                      const Conjecture *conjecture) {
    Node *formula = sequence->reaches_far ? formula_tree(rule, conjecture->formula) : NULL;
    FREED Faults faults = {0};
    Checked *checked = formula ? rule_check(rule, asked, context, &faults) : NULL;
    if (!checked)
        return false;
    Node *term =
        term_of_row(rule, asked, VEC_LAST(checked->question.columns).value, sequence->pick);
    Wording s = {rule, term, binding_of(asked, checked->question.last_swept)->definition.name};
    const bool repeats = find_dependents(&s, asked, checked);
    checked_free(checked);
    const Brief name = find_free_name(rule, asked, "f");
    if (conjecture->formula->define) {
        conjecture->formula->define(conjecture->formula, s.helper = name.text, helper);
        add_function(rule, buffer_string(helper));
    }
    instantiate(&s, formula);
    Node *link =
        add(rule, (Node){NODE_LINK, .span = formula->span, .link = {formula, COMPARE_EQUAL}});
    *claim = (Question){
        add(rule, (Node){NODE_COMPARISON, .span = formula->span, .comparison = {term, link}}),
        open_bindings(&s, asked, conjecture->from)};
    return repeats || !node_find(formula, NODE_INQUIRY);
}

const char *claim_write_line(const Question *claim, const Rule *rule, Buffer *out) {
    const Node *hidden = node_search(claim->columns, is_hidden, &(Names){rule, claim->bindings});
    if (hidden)
        return (hidden->kind == NODE_CALL ? hidden->call.callee : hidden)->name.text;
    buffer_text(out, "prove ");
    expression_write(claim->columns, out);
    NODE_EACH (binding, claim->bindings) {
        buffer_text(out, binding == claim->bindings ? " for " : ", ");
        binding_write(binding, out);
    }
    return NULL;
}
