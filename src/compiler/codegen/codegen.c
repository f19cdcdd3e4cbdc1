/* The order in which the code of a rule and its question is laid out. */
#include "compiler/codegen/generator.h"

#include "compiler/bytecode/liveness.h"

static bool is_removal(const Node *node, const void *unused) {
    (void)unused;
    return node->kind != NODE_SEAT && node->own.writes & ASPECT_DEPARTED;
}

/* The top-level variables outlive every temporary, so their registers come first. */
static void reserve_variables(Generator *g) {
    Program *program = g->program;
    g->top = g->base = program->rule_start = program->registers;
    VEC_EACH (Symbol *const, symbol, g->checked->symbols)
        if ((*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level)
            reserve_variable(g, *symbol);
    if (g->checked->rule.stops)
        program->rule.stopped_at = new_register(g, TYPE_INT).at;
    if (g->checked->question.deals)
        program->rule.dealt = new_register(g, TYPE_LIST).at;
    VEC_EACH (const Symbol *const, tally, g->plan->tallies)
        VEC_PUSH(program->rule.tallies, (*tally)->value.at);
    if (g->plan->round_is_tally)
        VEC_PUSH(program->rule.tallies, ROUND_TALLY);
    program->variables_end = g->top;
}

static void generate_rule(Generator *g) {
    RuleCode *rule = &g->program->rule;
    reserve_variables(g);
    rule->entry = (uint32_t)emit_landing(g, &(Jumps){0});
    emit(g, NOWHERE, OP_BEGIN, 0, 0, 0);
    if (rule->stopped_at != NO_REGISTER)
        emit(g, NOWHERE, OP_MOVE, rule->stopped_at, constant(g, INT(NOT_STOPPED)), 0);
    generate_block(g, g->body->statements);
    emit(g, NOWHERE, OP_END, 0, 0, 0);
    g->top = g->program->registers;
    g->run_ended = true;
    if (g->checked->rule.prefer)
        generate_prefer(g, g->checked->rule.prefer);
}

static RuleCode describe_rule(const CheckedRule *rule, const Plan *plan) {
    return (RuleCode){.kind = rule->kind,
                      .source = rule->source,
                      .top_scope = rule->top_scope,
                      .seats = rule->body.seating != NULL,
                      .rolls = rule->rolls,
                      .removes = nodes_search(rule->body.statements, is_removal, NULL) != NULL,
                      .hides = rule->hides,
                      .prints = rule->body.effects.writes & ASPECT_OUTPUT,
                      .may_revisit = rule->may_revisit,
                      .symmetric = plan->turns != NULL,
                      .moves = rule->moves,
                      .wanted = rule->prefer ? rule->prefer->type : TYPE_INT,
                      .storage = plan->storage,
                      .simultaneous = rule->simultaneous,
                      .preferred_tally =
                          plan->preferred_tally ? plan->preferred_tally->span : NOWHERE,
                      .prefers_sums = plan->prefers_sums,
                      .dealt = NO_REGISTER,
                      .forever = NO_ENTRY,
                      .prefer = NO_ENTRY,
                      .stopped_at = NO_REGISTER};
}

static void keep_watch(void *data, const Instruction *instruction, Live live) {
    Program *program = data;
    program->watches.items[instruction->a].live = live;
}

Program *generate_program(Checked *checked, Plan *plan, const Context *context) {
    Program *program = mem_alloc(1, sizeof *program);
    *program = (Program){.library = checked->library,
                         .rule = describe_rule(&checked->rule, plan),
                         .question = {.first = NO_ENTRY, .expected = NO_ENTRY}};
    VEC_COPY(program->rule.openers, plan->openers);
    program->question.asks_only_who = plan->asks_only_who;
    program->rule.round_period = plan->round_period;
    program->rule.leap = plan->leap;
    plan->leap = NULL;
    program->question.leap = plan->row_leap;
    plan->row_leap = NULL;
    memcpy(program->shortcuts, plan->shortcuts, sizeof program->shortcuts);
    VEC_EACH (Symbol *const, symbol, checked->symbols)
        VEC_PUSH(program->symbols, *symbol);
    Generator g = {program,
                   checked,
                   plan,
                   context,
                   .body = &checked->rule.body,
                   .turn = NO_REGISTER,
                   .traces = checked->question.traces};

    generate_bindings(&g);
    Jumps rest_of_row = {0};
    program->question.bindings_end = emit_here(&g);
    emit_jump(&g, NOWHERE, OP_BOUND, 0, 0, &rest_of_row);
    generate_first(&g);
    generate_rule(&g);
    g.top = program->registers;
    emit_landing(&g, &rest_of_row);
    generate_question(&g);
    generate_functions(&g);
    VEC_EACH (Inner *const, inner, checked->inners) {
        Plan own = plan_make((*inner)->checked, context->shortcuts);
        VEC_PUSH(program->inners, generate_program((*inner)->checked, &own, context));
        plan_free(&own);
    }
    VEC_COPY(program->warnings, checked->warnings);

    if (program->watches.count > 0)
        liveness_find(program, &(Demand){{NO_ENTRY, NO_ENTRY}}, OP_AGAIN, keep_watch, program);
    arena_take_over(&program->arena, &checked->tree.arena);
    interner_free(&g.constants);
    VEC_FREE(g.hoisted);
    return program;
}
