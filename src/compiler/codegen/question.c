/* A question's entries. Each sweep has one, which carries out the assignments since the sweep
 * before and then works out its own values. The row's entry carries out the rest, and goes on to
 * the filters and the columns. */
#include "compiler/codegen/generator.h"

static void generate_sweep(Generator *g, const Assignment *assignment) {
    QuestionCode *question = &g->program->question;
    const Node *node = assignment->value;
    const Extent mark = g->top;
    const Value values = emit_held(g, node->span, mark, generate_expression(g, node));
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

static void generate_column(Generator *g, const CheckedColumn *checked) {
    const Node *node = checked->value;
    const Column column = {checked->name,
                           distinct_key(g, checked->name),
                           node->span,
                           generate_expression(g, node),
                           checked->added,
                           node_is_builtin(node, BUILTIN_survivors) ||
                               node_is_builtin(node, BUILTIN_survivor)};
    VEC_PUSH(g->program->question.columns, column);
    const CheckedQuestion *question = &g->checked->question;
    if (node_is_builtin(node, BUILTIN_order) && node->type == TYPE_LIST &&
        checked == &VEC_LAST(question->columns) && !question->last_swept && g->context->shortcuts)
        emit_variant(g, true);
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
    VEC_EACH (const CheckedColumn, column, checked->columns)
        generate_column(g, column);
    emit(g, NOWHERE, OP_DONE, 0, 0, 0);
    emit_landing(g, &rejected);
    emit(g, NOWHERE, OP_REJECT, 0, 0, 0);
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
        question->expected_value = generate_expression(g, checked->expected);
        emit(g, NOWHERE, OP_DONE, 0, 0, 0);
    }
    question->linear = g->plan->linear;
    if (question->linear)
        VEC_EACH (const Node *const, bound, g->plan->bounds)
            VEC_PUSH(question->bounds, generate_int(g, *bound));
}
