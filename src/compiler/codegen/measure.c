/* `plays`, `chance`, `mean` and `distribution`. The code to run on each finished play lies within
 * the question's, and is jumped over. */
#include "compiler/codegen/generator.h"

bool node_is_estimate(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_CALL && node->call.builtin && node->call.builtin->needs == NEEDS_ODDS;
}

static Register generate_truth(Generator *g, Span span, const Node *condition) {
    const Value truth = emit_result(g, span, g->top, TYPE_INT, OP_MOVE, constant(g, INT(1)), 0);
    if (condition) {
        Jumps holds = {0};
        generate_branch(g, condition, true, &holds);
        emit(g, span, OP_MOVE, truth.at, constant(g, INT(0)), 0);
        emit_landing(g, &holds);
    }
    return truth.at;
}

/* The list that one finished play gives. */
static Register generate_contribution(Generator *g, const Node *call, const Node *value,
                                      const Measure *measure) {
    const Value result = emit_result(g, call->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0);
    Jumps excluded = {0};
    /* What is certain is that whose opposite is not possible. */
    const Node opposite = {NODE_NOT, .span = call->span, .id = call->id, .type = TYPE_INT,
                           .operand = (Node *)value};
    value = measure->kind == MEASURE_CHANCE && call->call.builtin->id == BUILTIN_certain ? &opposite
                                                                                         : value;
    if (call->call.is_given)
        generate_branch(g, call->call.arguments->next, false, &excluded);
    emit(g, call->span, OP_PUSH, result.at,
         measure->kind <= MEASURE_CHANCE ? generate_truth(g, call->span, value)
                                         : generate_as(g, value, measure->type),
         0);
    emit_landing(g, &excluded);
    return result.at;
}

static void generate_bounds(Generator *g, const Node *first, Register bounds) {
    NODE_EACH (node, first) {
        if (g->plan->nodes[node->id].is_bound)
            emit(g, node->span, OP_APPEND, bounds, generate_as(g, node, TYPE_LIST), 0);
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            generate_bounds(g, children.lists[i], bounds);
    }
}

static bool is_variable(const Node *node, const void *unused) {
    (void)unused;
    return node_symbol(node) && node_symbol(node)->kind == SYMBOL_VARIABLE;
}

/* Whether it is a name that may have another value the next time that the measure is taken. */
static bool is_passing_name(const Node *node, const void *unused) {
    return node_symbol(node) && node_symbol(node)->kind != SYMBOL_PARAM &&
           !is_variable(node, unused);
}

static bool reads_the_play(const Node *node, const void *unused) {
    return is_variable(node, unused) || node_is_builtin(node, BUILTIN_endless) ||
           node->effects.reads;
}

static bool reads_more_than_who(const Node *node, const void *unused) {
    return is_variable(node, unused) ||
           (node->own.reads && !node_is_builtin(node, BUILTIN_survivor) &&
            !node_is_builtin(node, BUILTIN_survivors) && !node_is_builtin(node, BUILTIN_alive) &&
            !(node->kind == NODE_CALL && node->call.builtin == builtin_info(BUILTIN_survives)));
}

/* Returns the index of the measure. */
static uint32_t add_measure(Generator *g, const Node *call, const Node *value, Measure measure) {
    const Extent mark = g->top;
    const bool run_due = g->run_due;
    Jumps after = {0};
    emit_jump(g, call->span, OP_JUMP, 0, 0, &after);
    measure.entry = emit_here(g);
    g->run_due = false;
    g->in_measure = true;
    emit(g, call->span, OP_RESULT, generate_contribution(g, call, value, &measure), 0, 0);
    g->in_measure = false;
    g->run_due = run_due;
    g->top = mark;
    emit_landing(g, &after);
    VEC_PUSH(g->program->question.measures, measure);
    return (uint32_t)g->program->question.measures.count - 1;
}

/* For `chance(X == c)`, where only c can change from one time to the next. */
static void generalise(Generator *g, const Node *call, Measure *measure) {
    const Node *test = call->call.arguments;
    if (call->call.builtin->id != BUILTIN_chance || measure->is_given ||
        measure->tally_use != TALLIES_UNUSED || !g->context->shortcuts ||
        test->kind != NODE_COMPARISON || test->comparison.links->next ||
        test->comparison.links->link.comparison != COMPARE_EQUAL)
        return;
    const Node *left = test->comparison.first, *right = test->comparison.links->link.right;
    if (left->type != right->type || (left->type != TYPE_INT && left->type != TYPE_TEXT) ||
        node_search(left, is_passing_name, NULL) || node_search(right, reads_the_play, NULL))
        return;
    Measure general = *measure;
    general.kind = MEASURE_DISTRIBUTION;
    general.type = left->type;
    measure->general = add_measure(g, call, left, general);
    measure->sought = generate_as(g, right, right->type);
}

void note_rounding(Generator *g, const Node *call) {
    const Node *shown = call->call.arguments, *factor = NULL;
    if (shown->kind == NODE_ARITHMETIC && shown->arithmetic.operation == ARITHMETIC_MULTIPLY) {
        const bool leads = shown->arithmetic.left->kind == NODE_NUMBER;
        factor = leads ? shown->arithmetic.left : shown->arithmetic.right;
        shown = leads ? shown->arithmetic.right : shown->arithmetic.left;
    }
    const Node *places = call->call.arguments->next;
    if (!node_is_estimate(shown, NULL) || (places->kind != NODE_NUMBER && !node_symbol(places)) ||
        (factor && (factor->kind != NODE_NUMBER || factor->type != TYPE_INT)))
        return;
    g->rounded.measure = shown;
    g->rounded.places = generate_int(g, places);
    g->rounded.factor = factor ? generate_int(g, factor) : constant(g, INT(1));
}

Value generate_measure(Generator *g, const Node *call) {
    const Register places = g->rounded.measure == call ? g->rounded.places : NO_REGISTER;
    const Extent mark = g->top;
    const Node *value = call->call.arguments;
    const BuiltinId id = call->call.builtin->id;
    const bool is_modal = id == BUILTIN_possible || id == BUILTIN_certain;
    const MeasureKind kind = id == BUILTIN_plays                ? MEASURE_PLAYS
                             : id == BUILTIN_chance || is_modal ? MEASURE_CHANCE
                             : id == BUILTIN_mean               ? MEASURE_MEAN
                                                                : MEASURE_DISTRIBUTION;
    Measure measure = {NO_ENTRY,
                       kind,
                       kind <= MEASURE_CHANCE ? TYPE_INT : type_closed(type_as_kept(value->type)),
                       call->call.is_given,
                       call->effects.reads & ASPECT_CHOICE,
                       g->plan->nodes[call->id].symmetric,
                       !nodes_search(value, reads_more_than_who, NULL),
                       g->plan->nodes[call->id].tally_use,
                       NO_REGISTER,
                       NO_REGISTER,
                       places,
                       g->rounded.factor,
                       NO_ENTRY,
                       NO_REGISTER,
                       id == BUILTIN_possible,
                       id == BUILTIN_certain};
    const RuleKind rule = g->checked->rule.kind;
    if (kind != MEASURE_PLAYS && (rule == KIND_PLAIN || rule == KIND_PUZZLE)) {
        if (kind != MEASURE_DISTRIBUTION && !measure.is_given)
            return convert(g, call->span,
                           kind == MEASURE_MEAN
                               ? generate_expression(g, value)
                               : (Value){TYPE_INT, generate_truth(g, call->span, value)},
                           call->type);
        measure.certain = generate_contribution(g, call, value, &measure);
        VEC_PUSH(g->program->question.measures, measure);
    } else {
        measure.bounds = emit_result(g, call->span, mark, TYPE_LIST, OP_CLEAR, 0, 0).at;
        if (measure.tally_use == TALLIES_COMPARED)
            generate_bounds(g, value, measure.bounds);
        generalise(g, call, &measure);
        add_measure(g, call, value, measure);
    }
    const bool is_table = kind == MEASURE_DISTRIBUTION;
    const Value total = emit_result(g, call->span, mark, is_table ? call->type : TYPE_RATIO,
                                    is_table ? OP_DISTRIBUTION : OP_MEASURE, 0,
                                    (int32_t)g->program->question.measures.count - 1);
    return convert(g, call->span, total, call->type);
}
