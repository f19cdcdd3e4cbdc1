/* A question's entries. Each sweep has one, which carries out the assignments since the sweep
 * before and then works out its own values. The row's entry carries out the rest, and goes on to
 * the filters and the columns. */
#include "compiler/codegen/generator.h"

static void generate_sweep(Generator *g, const Assignment *assignment) {
    QuestionCode *question = &g->program->question;
    const Node *node = assignment->value;
    const Extent mark = g->top;
    const Type cell = type_of_cell(assignment->symbol->value.type);
    const Value values = emit_held(
        g, node->span, mark,
        convert(g, node->span, generate_expression(g, node), type_with_cell(node->type, cell)));
    VEC_PUSH(question->sweeps, (Sweep){assignment->symbol, question->row, values});
    emit(g, assignment->span, OP_DONE, 0, 0, 0);
    question->row = (uint32_t)emit_landing(g, &(Jumps){0});
}

static void generate_assignment(Generator *g, const Assignment *assignment) {
    const Extent mark = g->top;
    const Value to = assignment->symbol->value;
    const Register from = generate_as(g, assignment->value, to.type);
    emit_move(g, assignment->value->span, to, (Value){to.type, from}, mark);
    g->top = mark;
}

void generate_bindings(Generator *g) {
    const CheckedQuestion *checked = &g->checked->question;
    QuestionCode *question = &g->program->question;
    VEC_EACH (Symbol *const, symbol, g->checked->symbols)
        if (!symbol_belongs_to_run(*symbol))
            (*symbol)->value = new_register(g, (*symbol)->value.type);
    if (g->checked->question.effects.reads & ASPECT_OTHER_RUNS) {
        question->is_endless = new_register(g, TYPE_INT).at;
        question->endless_at = new_register(g, TYPE_INT).at;
    }
    question->is_decimal =
        g->checked->rule.kind == KIND_GAME ? new_register(g, TYPE_INT).at : NO_REGISTER;
    VEC_EACH (Symbol *const, input, checked->inputs) {
        (*input)->value = new_register(g, (*input)->value.type);
        VEC_PUSH(question->inputs, (*input)->value);
    }
    VEC_EACH (const Setting, setting, checked->settings)
        VEC_PUSH(question->settings, *setting);
    question->open = checked->open;
    VEC_EACH (const Assignment, assignment, checked->assignments) {
        if (assignment->is_binding)
            VEC_PUSH(question->bound, assignment->symbol);
        if (assignment->shown)
            VEC_PUSH(question->shown, assignment->symbol);
        (assignment->swept ? generate_sweep : generate_assignment)(g, assignment);
    }
}

void generate_first(Generator *g) {
    const Node *first = g->checked->question.first;
    QuestionCode *question = &g->program->question;
    if (!first)
        return;
    question->first = emit_here(g);
    question->first_span = first->span;
    question->first_value = (Value){TYPE_INT, generate_int(g, first)};
    emit(g, first->span, OP_DONE, 0, 0, 0);
}

static bool key_is_taken(const Generator *g, const char *key, bool by_any_name) {
    VEC_EACH (const Column, column, g->program->question.columns)
        if (strcmp(column->key, key) == 0)
            return true;
    VEC_EACH (const CheckedColumn, column, g->checked->question.columns)
        if (by_any_name && strcmp(column->name, key) == 0)
            return true;
    return false;
}

/* The second column named `n` has the key `n_2`. */
static const char *distinct_key(Generator *g, const char *name) {
    if (!key_is_taken(g, name, false))
        return name;
    SCOPED(Buffer) key = {0};
    for (size_t copy = 2; key.count == 0 || key_is_taken(g, buffer_string(&key), true); copy++) {
        key.count = 0;
        buffer_printf(&key, "%s_%zu", name, copy);
    }
    const char *kept = arena_text(&g->program->arena, key.items, key.count);
    return kept;
}

static Value generate_flat(Generator *g, const Node *node) {
    return convert(g, node->span, generate_expression(g, node),
                   type_is_table(node->type) ? type_of_item(node->type) : node->type);
}

static void add_column(Generator *g, Column column) {
    column.key = distinct_key(g, column.name);
    VEC_PUSH(g->program->question.columns, column);
}

static bool is_other_estimate(const Node *node, const void *first) {
    return (node_is_estimate(node, NULL) && node != first) || node->kind == NODE_COMPREHENSION;
}

/* The margins of all the estimates in a column, in the order in which they were made. */
static void generate_margins(Generator *g, const Node *node, uint8_t part) {
    const Node *first = node_search(node, node_is_estimate, NULL);
    const bool is_only = !node_search(node, is_other_estimate, first);
    Value margins = emit_result(g, node->span, g->top, TYPE_RATIOS, OP_MARGINS, 0, 0);
    if (is_only && first == node && node->type == TYPE_RATIO)
        margins = convert(g, node->span, margins, TYPE_RATIO);
    SCOPED(Buffer) name = {0};
    buffer_printf(&name, "margin of %s",
                  part ? "chance"
                       : span_quote_in((is_only ? first : node)->span, &g->program->arena));
    add_column(g, (Column){arena_text(&g->program->arena, name.items, name.count),
                           .span = node->span, margins, true, .part = part});
}

static void generate_column(Generator *g, const CheckedColumn *checked) {
    const CheckedQuestion *question = &g->checked->question;
    const Node *node = checked->value;
    Column column = {checked->name,
                     .span = node->span,
                     checked->added || question->keeps_tables ||
                             (question->draws && node_is_estimate(node, NULL))
                         ? generate_expression(g, node)
                         : generate_flat(g, node),
                     checked->added,
                     node_is_estimate(node, NULL) && type_is_table(node->type),
                     .lists_survivors = node_is_builtin(node, BUILTIN_survivors) ||
                                        node_is_builtin(node, BUILTIN_survivor)};
    column.is_of_survivor =
        column.is_distribution && node_is_builtin(node->call.arguments, BUILTIN_survivor);
    bool spreads = question->spreads && column.is_distribution;
    VEC_EACH (const CheckedColumn, other, question->columns)
        spreads &= other == checked || other->added;
    if (spreads) {
        column.name = span_quote_in(node->call.arguments->span, &g->program->arena);
        column.part = 1;
        add_column(g, column);
        column.name = "chance";
        column.part = 2;
    }
    add_column(g, column);
    if (node_is_builtin(node, BUILTIN_order) && node->type == TYPE_LIST &&
        checked == &VEC_LAST(question->columns) && !question->last_swept && g->context->shortcuts)
        emit_variant(g, true);
    if (question->gives_margins && node_search(node, node_is_estimate, NULL))
        generate_margins(g, node, spreads);
}

static void generate_row(Generator *g) {
    const CheckedQuestion *checked = &g->checked->question;
    Jumps rejected = {0};
    for (size_t i = 0; i < COUNT_OF(checked->filters); i++)
        if (checked->filters[i])
            generate_branch(g, checked->filters[i], false, &rejected);
    /* What is asked of other runs can be had without this one being played, or there being one. */
    if (!checked->has_own_columns || !(checked->effects.reads & ASPECT_OTHER_RUNS)) {
        need_run(g, NOWHERE);
        g->run_due = false;
    }
    /* Those of the filters are dropped. */
    if (checked->gives_margins)
        emit_result(g, NOWHERE, g->top, TYPE_RATIOS, OP_MARGINS, 0, 0);
    VEC_EACH (const CheckedColumn, column, checked->columns)
        generate_column(g, column);
    emit(g, NOWHERE, OP_DONE, 0, 0, 0);
    emit_landing(g, &rejected);
    emit(g, NOWHERE, OP_REJECT, 0, 0, 0);
}

static void generate_probe(Generator *g, const RowLeap *leap) {
    QuestionCode *question = &g->program->question;
    const Builtin *builtin = builtin_info(BUILTIN_survivors);
    const Node survivors = {NODE_NAME, .type = TYPE_LIST, .effects = effects_of(builtin->effects),
                            .name = {builtin->name, .builtin = builtin}};
    g->run_due = true;
    question->probe = emit_here(g);
    if (!leap->sought)
        need_run(g, NOWHERE);
    question->probe_value = generate_flat(g, leap->sought ? leap->sought : &survivors);
    emit(g, NOWHERE, OP_DONE, 0, 0, 0);
}

void generate_question(Generator *g) {
    const CheckedQuestion *checked = &g->checked->question;
    QuestionCode *question = &g->program->question;
    question->filters = checked->filters[0] || checked->filters[1];
    g->run_due = true;
    generate_row(g);
    g->run_due = true;
    question->finish = emit_here(g);
    need_run(g, NOWHERE);
    emit(g, NOWHERE, OP_DONE, 0, 0, 0);
    if (checked->expected) {
        question->expected = emit_here(g);
        question->expected_value = generate_flat(g, checked->expected);
        emit(g, NOWHERE, OP_DONE, 0, 0, 0);
    }
    if (question->leap)
        generate_probe(g, question->leap);
    question->linear = g->plan->linear;
    if (question->linear)
        VEC_EACH (const Node *const, bound, g->plan->bounds)
            VEC_PUSH(question->bounds, generate_int(g, *bound));
}
