/* The bindings of a request: its bare values, its NAME=VALUE arguments, and its file of rows. */
#include "api/verbs/session.h"

#include "base/file.h"
#include "query/fields.h"
#include "query/row_file.h"
#include "query/table_file.h"

static void add_fault(Faults *faults, const Fault *fault) {
    *faults_add(faults, fault->span, "%s", fault->message) = *fault;
}

/* The type in which a value is read, if it is text or is in a file. A list of numbers that is given
 * to a param of one number sweeps it. */
static Type type_as_typed(const Rule *rule, const char *name, const char *value) {
    VEC_EACH (const RuleParam, param, rule->params)
        if (strcmp(param->name, name) == 0)
            return param->type == TYPE_TEXT ? TYPE_TEXT : type_closed(type_of_list(param->type));
    const bool forces_text =
        rule->text_moves && strcmp(name, setting_info(SETTING_AFTER)->name) == 0;
    return forces_text && *value != '[' && *value != '"' ? TYPE_TEXTS : TYPE_LIST;
}

static bool read_values(Session *session, const char *path, Type type, List **values,
                        Fault *fault) {
    const char *what = type_is_table(type)   ? "a table"
                       : type_has_text(type) ? "a file of text"
                       : type == TYPE_LIST   ? "a file of integers"
                                             : "a file of numbers";
    const Source *source = session_read(session, path, what, LIMIT_BFILE_BYTES, fault);
    if (!source || file_is_foreign(source, what, fault))
        return false;
    const Span whole = {source, 0, source->length};
    if (type_is_table(type))
        return table_file_read(source, type_of_cell(type), values, fault);
    if (type == TYPE_RATIOS)
        return read_fractions(whole, values, fault);
    if (type == TYPE_TEXT)
        read_text(whole, values);
    else if (type == TYPE_TEXTS)
        read_texts(whole, '\n', values);
    return type != TYPE_LIST || read_integers(whole, true, values, fault);
}

/* With a space before its `=`, a binding is always an expression. */
static Node *read_binding(Session *session, const char *text, Faults *faults) {
    Rule *rule = &session->rule;
    const size_t length = strcspn(text, "=");
    if (!text[length]) {
        faults_add(faults, NOWHERE, "`%s` is no binding, which is written like n=5", text);
        return NULL;
    }
    const char *name = arena_text(&rule->tree.arena, text, length), *value = text + length + 1;
    const Type type = type_as_typed(rule, name, value);
    const bool names_file = value[0] == '@' && value[1] != '@' && !strpbrk(name, " (");
    if (!type_has_text(type) && !names_file)
        return rule_parse(rule, "<binding>", text, GOAL_BINDING, faults);
    Source *source = source_new("<binding>", text, strlen(text));
    VEC_PUSH(rule->tree.sources, source);
    const Span typed = {source, (uint32_t)length + 1 + (*value == '@'), source->length};
    List **values = tree_new_cells(&rule->tree, 1);
    Fault fault;
    if (names_file && !read_values(session, value + 1, type, values, &fault))
        add_fault(faults, &fault);
    else if (!names_file && type == TYPE_TEXT)
        read_text(typed, values);
    else if (!names_file)
        read_texts(typed, ',', values);
    return bind_to_data(rule, name, (Span){source, 0, source->length},
                        (Node){.data = {NULL, values, type}});
}

static void refuse_operand(const char *operand, Faults *faults) {
    fault_help(faults_add(faults, NOWHERE, "`%s` is neither a flag nor a binding", operand),
               verb_named(operand) != VERB_COUNT
                   ? "the verb comes before the rule"
                   : "write a binding as n=5, with no spaces, and put quotes round an expression");
}

/* A word that stands alone is a slip, unless it is for a param that takes text. */
static bool may_be_value(const char *operand, const RuleParam *param) {
    return type_has_text(param->type) || strpbrk(operand, "0123456789[(@") ||
           builtin_named(operand);
}

static Node **append(Node **end, Node *bindings) {
    for (*end = bindings; *end; end = &(*end)->next)
        continue;
    return end;
}

/* Bare values go, in order, to the params that no other binding names. */
static Node *read_bare_values(Session *session, const Node *named, Faults *faults) {
    const Request *request = session->request;
    Node *bindings = NULL, **end = &bindings;
    size_t at = request->given[CONTROL_EVAL] ? 0 : 1;
    SCOPED(Buffer) text = {0};
    VEC_EACH (const RuleParam, param, session->rule.params) {
        if (at >= request->operands.count || is_bound(named, param->name))
            continue;
        if (!may_be_value(request->operands.items[at], param))
            break;
        text.count = 0;
        buffer_printf(&text, "%s=%s", param->name, request->operands.items[at++]);
        end = append(end, read_binding(session, buffer_string(&text), faults));
    }
    if (at < request->operands.count)
        refuse_operand(request->operands.items[at], faults);
    return bindings;
}

Node *session_bindings(Session *session, Faults *faults) {
    Node *named = NULL, **end = &named, *others = NULL, *all = NULL;
    VEC_EACH (const char *const, text, session->request->bindings)
        end = append(end, read_binding(session, *text, faults));
    append(append(&others, read_bare_values(session, named, faults)), named);
    const char *path = session->request->given[CONTROL_ROWS];
    if (!path || faults->count > 0)
        return others;
    Fault fault;
    const Source *source = session_read(session, path, "a file of rows", LIMIT_BFILE_BYTES, &fault);
    Node *rows = source ? row_file_read(&session->rule, source, others, &fault) : NULL;
    if (!rows)
        add_fault(faults, &fault);
    append(append(&all, rows), others);
    return all;
}
