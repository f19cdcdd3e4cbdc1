/* A question's filter, its columns and what it expects. */
#include "compile/compiler.h"

bool question_mentions(const Question *question, const char *name) {
    const Node *const parts[] = {question->columns, question->filters[0], question->filters[1],
                                 question->first, question->expected};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (nodes_mention(parts[i], name))
            return true;
    return false;
}

/* Whether the name stands for a measure rather than something of the file's own. */
static bool question_asks_for(const Compiler *c, const char *name) {
    return question_mentions(c->question, name) &&
           !library_has_function(c->program->library, name) && !symbol_find(c->scope, name);
}

static bool is_column(const Compiler *c, const Symbol *symbol) {
    NODE_EACH (node, c->question->columns)
        if (node->kind == NODE_NAME && strcmp(node->text, symbol->name) == 0)
            return true;
    return false;
}

static void add_symbol_column(Compiler *c, const Symbol *symbol, bool added) {
    VEC_PUSH(c->program->columns, (Column){symbol->name, symbol->span, symbol->value, added});
}

static void add_builtin_column(Compiler *c, const char *name, Opcode opcode, Span span) {
    const Value value = emit_result(c, span, c->top, TYPE_LIST, opcode, 0, 0);
    VEC_PUSH(c->program->columns, (Column){name, span, value});
}

static bool follows_people(const Compiler *c) {
    return c->question->traces || (c->question->draws && c->program->sweeps.count == 0);
}

static void add_default_columns(Compiler *c) {
    const Program *program = c->program;
    if (program->kind >= KIND_PUZZLE && !(c->question->draws && c->seating))
        add_builtin_column(c, "moves", OP_MOVES, program->sites.items[0].span);
    /* A trace or a picture shows who is left in its own way, however many they are. */
    if (c->seating && !follows_people(c))
        add_builtin_column(c, "survivors", OP_SURVIVORS, c->seating->span);
    if (c->seating || program->prints || program->kind >= KIND_PUZZLE)
        return;
    VEC_EACH (const Symbol *const, symbol, program->symbols)
        if ((*symbol)->top_level && (*symbol)->kind == SYMBOL_VARIABLE && !(*symbol)->after_stop)
            add_symbol_column(c, *symbol, false);
}

static void compile_columns(Compiler *c) {
    VEC_EACH (const Sweep, sweep, c->program->sweeps)
        if (!is_column(c, sweep->symbol))
            add_symbol_column(c, sweep->symbol, c->question->columns != NULL);
    if (!c->question->columns)
        add_default_columns(c);
    NODE_EACH (node, c->question->columns) {
        const Value value = compile_expression(c, node);
        VEC_PUSH(c->program->columns, (Column){quoted(c, node->span), node->span, value});
    }
}

static void check_unswept(Compiler *c, const Node *node, const char *help) {
    VEC_EACH (const Sweep, sweep, c->program->sweeps)
        if (node_mentions(node, sweep->symbol->name))
            fault_help(mistake(c, node->span,
                               "this is worked out once, so it cannot use the swept `%s`",
                               sweep->symbol->name),
                       "%s", help);
}

void compile_first(Compiler *c) {
    const Node *first = c->question->first;
    if (!first)
        return;
    check_unswept(c, first, "give `first` a number, and keep rows with `where`");
    c->program->first = emit_here(c);
    c->program->first_span = first->span;
    c->program->first_value = (Value){TYPE_INT, compile_int(c, first)};
    emit(c, first->span, OP_DONE, 0, 0, 0);
}

static void compile_row(Compiler *c) {
    const Question *question = c->question;
    Jumps rejected = {0};
    for (size_t i = 0; i < COUNT_OF(question->filters); i++)
        if (question->filters[i])
            compile_branch(c, question->filters[i], false, &rejected);
    c->program->filters = question->filters[0] || question->filters[1];
    /* What is asked of all plays can be had without one being played, or there being one. */
    if (!c->exact && !question_asks_for(c, "plays") && !question_asks_for(c, "solutions")) {
        need_run(c, NOWHERE);
        c->has_run = true;
    } else if (!question->columns) {
        need_run(c, NOWHERE);
    }
    compile_columns(c);
    emit(c, NOWHERE, OP_DONE, 0, 0, 0);
    emit_landing(c, &rejected);
    emit(c, NOWHERE, OP_REJECT, 0, 0, 0);
    c->has_run = false;
}

void compile_question(Compiler *c) {
    const Question *question = c->question;
    Program *program = c->program;
    c->phase = PHASE_QUESTION;
    c->exact = question_asks_for(c, "chance") || question_asks_for(c, "mean");
    if (follows_people(c) && program->remember < REMEMBER_ORDER)
        program->remember = REMEMBER_ORDER;
    compile_row(c);
    program->finish = emit_here(c);
    need_run(c, NOWHERE);
    emit(c, NOWHERE, OP_DONE, 0, 0, 0);
    if (question->expected) {
        check_unswept(c, question->expected, "to compare row by row, write `==` in place of `is`");
        program->expected = emit_here(c);
        program->expected_value = compile_expression(c, question->expected);
        emit(c, NOWHERE, OP_DONE, 0, 0, 0);
    }
}
