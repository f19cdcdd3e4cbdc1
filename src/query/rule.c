/* Loading a rule and the Lua files that it uses. */
#include "query/rule.h"

#include <limits.h>
#include <stdlib.h>

#include "base/file.h"
#include "compiler/codegen/codegen.h"

/* Whether the path, with links followed, lies in the folder. */
static bool lies_within(const char *path, const char *folder) {
    char real[PATH_MAX], root[PATH_MAX];
    if (!realpath(path, real) || !realpath(folder, root))
        return false;
    const size_t length = strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || length == 1);
}

static bool climbs(const char *name) {
    return name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

static Source *read_used(const char *name, const LuaFolders *folders, Fault *fault) {
    const char *const places[] = {folders->own, folders->library};
    Source *source = NULL;
    SCOPED(Buffer) path = {0};
    fault_set(fault, STATUS_WRONG, NOWHERE, "there is no file %s beside the rule or in the library",
              name);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i])
            continue;
        path.count = 0;
        buffer_printf(&path, "%s%s", strcmp(places[i], "./") ? places[i] : "", name);
        if (!path_is_file(buffer_string(&path)) && !path_is_folder(path.items))
            continue;
        if (lies_within(path.items, places[i]))
            source = file_read(path.items, "a Lua file", LIMIT_SOURCE_BYTES, fault);
        else
            fault_set(fault, STATUS_WRONG, NOWHERE, "%s is a link that leads out of its folder",
                      name);
        break;
    }
    return source;
}

static void use_file(Rule *rule, const Node *name, const LuaFolders *folders,
                     const Context *context, Faults *faults) {
    Fault fault;
    Source *source = NULL;
    if (folders->forbidden) {
        fault_set(&fault, STATUS_WRONG, NOWHERE, "this rule uses Lua, and %s forbids that",
                  control_name(context, CONTROL_NO_LUA));
    } else if (!path_has_suffix(name->text, ".lua") || climbs(name->text)) {
        fault_set(&fault, STATUS_WRONG, NOWHERE,
                  "`use` takes a .lua file in the rule's own folder or the library");
        fault_help(&fault, "put the file beside the rule, and give its name alone");
    } else {
        source = read_used(name->text, folders, &fault);
    }
    if (source) {
        scripts_add(&rule->scripts, source);
    } else {
        fault.span = name->span;
        *faults_add(faults, name->span, "%s", fault.message) = fault;
    }
}

/* It may be anywhere, or be one of the library's. */
static bool use_extra(Rule *rule, const LuaFolders *folders, const Context *context, Fault *fault) {
    if (folders->forbidden)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "%s and %s cannot go together",
                         control_name(context, CONTROL_USE), control_name(context, CONTROL_NO_LUA));
    Source *source = path_is_file(folders->extra) || strchr(folders->extra, '/')
                         ? file_read(folders->extra, "a Lua file", LIMIT_SOURCE_BYTES, fault)
                         : read_used(folders->extra, folders, fault);
    if (source)
        scripts_add(&rule->scripts, source);
    return source != NULL;
}

static void load_lua(Rule *rule, const LuaFolders *folders, const Context *context,
                     Faults *faults) {
    const size_t before = faults->count;
    NODE_EACH (node, rule->statements)
        if (node->kind == NODE_USE)
            use_file(rule, node->operand, folders, context, faults);
    Fault fault;
    if (folders->extra && !use_extra(rule, folders, context, &fault))
        *faults_add(faults, NOWHERE, "%s", fault.message) = fault;
    if (faults->count > before || rule->scripts.sources.count == 0)
        return;
    rule->guest = scripts_load(&rule->scripts, context, &fault);
    if (!rule->guest)
        *faults_add(faults, fault.span, "%s", fault.message) = fault;
}

Checked *rule_check(const Rule *rule, const Question *question, const Context *context,
                    Faults *faults) {
    return check(rule->checked_part, question, &rule->scripts.library, context, faults);
}

/* Checks the rule with each of its own questions, so that every mistake shows at once. */
static void check_questions(Rule *rule, const Context *context, Faults *faults) {
    Checked *checked = rule_check(rule, &(Question){0}, context, faults);
    for (size_t i = 0; checked && i < checked->symbols.count; i++) {
        const Symbol *symbol = checked->symbols.items[i];
        if (symbol->kind == SYMBOL_PARAM)
            VEC_PUSH(rule->params, (RuleParam){symbol->name, symbol->value.type});
    }
    rule->kind = checked ? checked->rule.kind : KIND_PLAIN;
    rule->seats = checked && checked->rule.body.seating;
    rule->text_moves = checked && checked->rule.moves == TYPE_TEXT;
    checked_free(checked);
    NODE_EACH (node, rule->statements) {
        if ((node->kind != NODE_SHOW && node->kind != NODE_EXPECT && node->kind != NODE_PROVE) ||
            faults->count > LIMIT_FAULTS)
            continue;
        const Question question = question_of(node);
        checked_free(rule_check(rule, &question, context, faults));
    }
}

/* The first statement is always there, as a rule's source is known by it. */
static const Node *drop_questions(Tree *tree, const Node *statements) {
    Node *first = NULL, **end = &first;
    NODE_EACH (node, statements) {
        if (node != statements && (node->kind == NODE_EXPECT || node->kind == NODE_PROVE))
            continue;
        *end = tree_copy(tree, node);
        end = &(*end)->next;
    }
    return first;
}

bool rule_load(Rule *rule, Source *source, const LuaFolders *folders, const Context *context,
               Faults *faults) {
    const size_t before = faults->count;
    *rule = (Rule){.source = source};
    rule->statements = parse(&rule->tree, source, GOAL_FILE, faults);
    if (faults->count == before)
        rule->checked_part = drop_questions(&rule->tree, rule->statements);
    if (faults->count == before)
        load_lua(rule, folders, context, faults);
    if (faults->count == before)
        check_questions(rule, context, faults);
    return faults->count == before;
}

void rule_free(Rule *rule) {
    if (rule->guest)
        rule->guest->destroy(rule->guest);
    scripts_free(&rule->scripts);
    VEC_FREE(rule->params);
    tree_free(&rule->tree);
    *rule = (Rule){0};
}

Node *rule_parse(Rule *rule, const char *name, const char *text, Goal goal, Faults *faults) {
    return parse(&rule->tree, source_new(name, text, strlen(text)), goal, faults);
}

Node *rule_parse_own(Rule *rule, const char *text, Goal goal) {
    FREED Faults faults = {0};
    Node *node = rule_parse(rule, "<countout>", text, goal, &faults);
    node = faults.count ? NULL : node;
    return node;
}

bool rule_accepts(const Rule *rule, const Question *question, const Context *context) {
    FREED Faults faults = {0};
    Checked *checked = rule_check(rule, question, context, &faults);
    const bool accepted = checked != NULL;
    checked_free(checked);
    return accepted;
}

Program *rule_compile(const Rule *rule, const Question *question, const Context *context,
                      Faults *faults) {
    Checked *checked = rule_check(rule, question, context, faults);
    if (!checked)
        return NULL;
    Plan plan = plan_make(checked, context->shortcuts);
    Program *program = generate_program(checked, &plan, context);
    plan_free(&plan);
    checked_free(checked);
    return program;
}
