/* Loops. */
#include "compiler/codegen/generator.h"

static Register generate_held_int(Generator *g, const Node *node) {
    const Extent mark = g->top;
    return emit_held(g, node->span, mark, (Value){TYPE_INT, generate_int(g, node)}).at;
}

/* Begins the passes, once the counter and the last value that it takes are in place. */
static void enter(Generator *g, Span span, Iteration *iteration) {
    emit_jump(g, span, OP_IF_LESS, iteration->last, iteration->counter, &iteration->done);
    iteration->head = emit_landing(g, &(Jumps){0});
}

Iteration iteration_count(Generator *g, Span span, Extent mark, Opcode size, Register of) {
    Iteration iteration = {mark};
    iteration.last = emit_result(g, span, g->top, TYPE_INT, size, of, 0).at;
    iteration.counter = emit_result(g, span, g->top, TYPE_INT, OP_MOVE, constant(g, INT(1)), 0).at;
    enter(g, span, &iteration);
    return iteration;
}

Iteration iteration_over(Generator *g, Span span, Extent mark, Value series, Value *entry) {
    const Iteration iteration = iteration_count(g, span, mark, OP_SIZE, series.at);
    *entry =
        emit_result(g, span, g->top, type_of_item(series.type),
                    type_is_table(series.type) ? OP_MEMBER : OP_ITEM, series.at, iteration.counter);
    return iteration;
}

Iteration iteration_begin(Generator *g, const Node *loop) {
    const Extent mark = g->top;
    const Node *list = loop->loop.list;
    Symbol *name = node_symbol(loop->loop.name);
    if (list->kind == NODE_RANGE && !list->range.step && list->type == TYPE_LIST) {
        Iteration iteration = {mark};
        iteration.counter = name->value.at = generate_held_int(g, list->range.first);
        iteration.last = generate_held_int(g, list->range.last);
        enter(g, list->span, &iteration);
        return iteration;
    }
    const Value series =
        convert(g, list->span, generate_expression(g, list), type_as_kept(list->type));
    return iteration_over(g, list->span, mark, emit_held(g, list->span, mark, series),
                          &name->value);
}

void iteration_end(Generator *g, Span span, Iteration *iteration) {
    emit(g, span, OP_STEP, iteration->counter, iteration->last, iteration->head);
    emit_landing(g, &iteration->done);
    g->top = iteration->mark;
}

static Loop *loop_with_floor(const Generator *g) {
    Loop *loop = g->loop;
    while (loop && !loop->has_floor)
        loop = loop->outer;
    return loop;
}

static bool in_repeat(const Generator *g) {
    const Loop *loop = g->loop;
    while (loop && !loop->is_repeat)
        loop = loop->outer;
    return loop != NULL;
}

Register current_floor(Generator *g) {
    const Loop *loop = loop_with_floor(g);
    return loop ? loop->floor : constant(g, INT(0));
}

void emit_floor_check(Generator *g, Span span) {
    Loop *loop = loop_with_floor(g);
    if (loop && !g->recording)
        emit_jump(g, span, OP_IF_DOWN_TO, loop->floor, 0, &loop->exit);
}

void emit_stop(Generator *g, Span span) {
    Loop *loop = g->loop;
    while (loop && !loop->is_last)
        loop = loop->outer;
    if (loop)
        emit_jump(g, span, OP_JUMP, 0, 0, &loop->exit);
    else
        emit(g, span, OP_END, 0, 0, 0);
}

/* An inner floor is never below the outer, so one comparison serves both after each removal. */
static Register generate_floor(Generator *g, const Node *node) {
    const Node *limit = node->repeat.limit;
    if (!loop_with_floor(g))
        return limit->kind == NODE_NUMBER && limit->type == TYPE_INT ? generate_int(g, limit)
                                                                     : generate_held_int(g, limit);
    const Register floor = generate_held_int(g, limit);
    Jumps high_enough = {0};
    emit_jump(g, node->span, OP_IF_AT_LEAST, floor, current_floor(g), &high_enough);
    emit(g, node->span, OP_MOVE, floor, current_floor(g), 0);
    emit_landing(g, &high_enough);
    return floor;
}

/* The list of the values that the last loop's ending depends on. */
static Register generate_cache_key(Generator *g, Span span) {
    const Register key = emit_result(g, span, g->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    VEC_EACH (const Symbol *const, param, g->plan->loop_inputs)
        emit(g, span, OP_PUSH, key, (*param)->value.at, 0);
    return key;
}

/* Leaves the loop if no pass is due. `times` counts down, if it is a register. */
static void generate_test(Generator *g, const Node *node, Register times) {
    const Span span = node_heading(node);
    Jumps *exit = &g->loop->exit;
    if (times != NO_REGISTER) {
        emit_jump(g, span, OP_IF_AT_LEAST, constant(g, INT(0)), times, exit);
        emit(g, span, OP_SUBTRACT, times, times, constant(g, INT(1)));
    } else if (g->loop->has_floor) {
        emit_jump(g, span, OP_IF_DOWN_TO, g->loop->floor, 0, exit);
    } else if (node->repeat.limit) {
        generate_branch(g, node->repeat.limit, node->statement == STATEMENT_REPEAT_UNTIL, exit);
    }
}

static void generate_passes(Generator *g, const Node *node, const Node *body, Loop *loop,
                            Register times) {
    const Span span = node_heading(node);
    const bool are_rounds = loop->is_repeat && !in_repeat(g);
    loop->is_last = node == g->plan->last_loop;
    const bool cached = loop->is_last && !g->plan->shortcuts[SHORTCUT_ROW_CACHE].why_not;
    g->loop = loop;
    const int32_t laps = emit_landing(g, &(Jumps){0});
    if (g->plan->nodes[node->id].laps && !g->recording)
        generate_laps(g, node, body, times, are_rounds);
    const Register key = loop->is_last ? generate_cache_key(g, node->span) : NO_REGISTER;
    if (loop->is_last && !cached)
        emit(g, span, times == NO_REGISTER ? OP_LEAP : OP_LEAP_TIMES, key,
             times == NO_REGISTER ? 0 : times, 0);
    const int32_t head = emit_landing(g, &(Jumps){0});
    if (cached) {
        emit_jump(g, span, OP_FIND_ENDING, key, 0, &loop->exit);
        emit_variant(g, (int)g->plan->bearing);
    }
    generate_test(g, node, times);
    if (are_rounds)
        emit(g, span, OP_NEXT_ROUND, 0, 0, 0);
    generate_block(g, body);
    VEC_PUSH(g->program->watches, (Watch){emit_here(g)});
    emit(g, span, OP_AGAIN, (int32_t)g->program->watches.count - 1, 0, g->traces ? laps : head);

    emit_landing(g, &loop->exit);
    if (loop->is_last)
        emit(g, span, OP_KEEP_ENDING, 0, 0, 0);
    g->loop = loop->outer;
    if (loop->has_floor)
        emit_floor_check(g, span);
}

void generate_repeat(Generator *g, const Node *node) {
    Loop loop = {g->loop, .is_repeat = true,
                 .has_floor = node->statement == STATEMENT_REPEAT_DOWN_TO};
    if (loop.has_floor)
        loop.floor = generate_floor(g, node);
    generate_passes(g, node, node->repeat.body, &loop,
                    node->statement == STATEMENT_REPEAT_TIMES
                        ? generate_held_int(g, node->repeat.limit)
                        : NO_REGISTER);
}

void generate_for(Generator *g, const Node *node) {
    Loop loop = {g->loop};
    /* A `for` with laps or a leap ignores its name, and so is a `repeat ... times` that begins no
     * round. */
    if (g->plan->nodes[node->id].laps || node == g->plan->last_loop) {
        const Extent mark = g->top;
        const Node *list = node->loop.list;
        const Value times =
            emit_result(g, list->span, mark, TYPE_INT, OP_SIZE, generate_expression(g, list).at, 0);
        generate_passes(g, node, node->loop.body, &loop, times.at);
        return;
    }
    Iteration iteration = iteration_begin(g, node);
    if (node == g->plan->turns)
        g->turn = iteration.counter;
    g->loop = &loop;
    generate_block(g, node->loop.body);
    g->loop = loop.outer;
    iteration_end(g, node_heading(node), &iteration);
    emit_landing(g, &loop.exit);
    /* A node of a game that is reached through sorted states must be sorted too, or what is
     * remembered about it would be put down to the wrong player. */
    if (node == g->plan->turns)
        g->turn = constant(g, INT(COEFF_MAX));
}
