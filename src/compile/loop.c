/* Loops. */
#include "compile/compiler.h"

static Register compile_held_int(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    return emit_held(c, node->span, mark, (Value){TYPE_INT, compile_int(c, node)}).at;
}

/* Begins the passes, once the counter and the last value that it takes are in place. */
static void enter(Compiler *c, Span span, Iteration *iteration) {
    emit_jump(c, span, OP_IF_LESS, iteration->last, iteration->counter, &iteration->done);
    iteration->head = emit_landing(c, &(Jumps){0});
}

/* Counts from 1 to the size that the instruction gives. */
static Iteration count_up(Compiler *c, Span span, Extent mark, Opcode size, Register of) {
    Iteration iteration = {mark, c->scope};
    iteration.last = emit_result(c, span, c->top, TYPE_INT, size, of, 0).at;
    emit_variant(c, size == OP_FOLD ? FUNCTION_SIZE : 0);
    iteration.counter = emit_result(c, span, c->top, TYPE_INT, OP_MOVE, constant(c, INT(1)), 0).at;
    enter(c, span, &iteration);
    return iteration;
}

Iteration iteration_begin(Compiler *c, const Node *name, const Node *list) {
    const Extent mark = c->top;
    if (list->kind == NODE_RANGE) {
        Iteration iteration = {mark, c->scope};
        iteration.counter = compile_held_int(c, list->a);
        iteration.last = compile_held_int(c, list->b);
        enter(c, list->span, &iteration);
        declare(c, name, SYMBOL_LOOP, (Value){TYPE_INT, iteration.counter});
        return iteration;
    }
    const Value fixed = emit_held(c, list->span, mark, (Value){TYPE_LIST, compile_list(c, list)});
    const Iteration iteration = count_up(c, list->span, mark, OP_FOLD, fixed.at);
    declare(c, name, SYMBOL_LOOP,
            emit_result(c, list->span, c->top, TYPE_INT, OP_ITEM, fixed.at, iteration.counter));
    return iteration;
}

Iteration iteration_begin_people(Compiler *c, const Node *name, const Node *test) {
    Iteration iteration = count_up(c, name->span, c->top, OP_ALIVE, 0);
    hoist_extremes(c, test, name);
    iteration.head = emit_landing(c, &(Jumps){0});
    declare(c, name, SYMBOL_LOOP,
            emit_result(c, name->span, c->top, TYPE_INT, OP_SURVIVORS_AT, iteration.counter, 0));
    return iteration;
}

void iteration_end(Compiler *c, Span span, Iteration *iteration) {
    emit(c, span, OP_STEP, iteration->counter, iteration->last, iteration->head);
    emit_landing(c, &iteration->done);
    c->scope = iteration->scope;
    c->top = iteration->mark;
}

static Loop *loop_with_floor(const Compiler *c) {
    Loop *loop = c->loop;
    while (loop && !loop->has_floor)
        loop = loop->outer;
    return loop;
}

static bool in_repeat(const Compiler *c) {
    const Loop *loop = c->loop;
    while (loop && !loop->is_repeat)
        loop = loop->outer;
    return loop != NULL;
}

Register current_floor(Compiler *c) {
    const Loop *loop = loop_with_floor(c);
    return loop ? loop->floor : constant(c, INT(0));
}

void emit_floor_check(Compiler *c, Span span) {
    Loop *loop = loop_with_floor(c);
    if (loop && !c->rehearsing)
        emit_jump(c, span, OP_IF_DOWN_TO, loop->floor, 0, &loop->exit);
}

void compile_loop_body(Compiler *c, const Node *loop) {
    if (loop->kind == NODE_COUNT_EVERY)
        compile_count_and_remove(c, loop);
    else
        compile_block(c, loop->b);
}

/* An inner floor is never below the outer, so one comparison serves both after each removal. */
static Register compile_floor(Compiler *c, const Node *node) {
    if (node->kind == NODE_COUNT_EVERY)
        return constant(c, INT(1));
    use_people(c, node->a->span, false);
    const Register floor = compile_held_int(c, node->a);
    if (loop_with_floor(c)) {
        Jumps high_enough = {0};
        emit_jump(c, node->span, OP_IF_AT_LEAST, floor, current_floor(c), &high_enough);
        emit(c, node->span, OP_MOVE, floor, current_floor(c), 0);
        emit_landing(c, &high_enough);
    }
    return floor;
}

/* The keyword and what follows it, up to the brace. */
static Span heading_of(const Node *node) {
    const uint32_t keyword_end = node->span.start + (uint32_t)strlen("repeat");
    return (Span){node->span.source, node->span.start, node->a ? node->a->span.end : keyword_end};
}

/* Any loop but a `for` that uses its name. `times` counts down, if it is a register. */
static void compile_passes(Compiler *c, const Node *node, Loop *loop, Register times) {
    const Span span = heading_of(node);
    const bool are_rounds = loop->is_repeat && !in_repeat(c);
    c->loop = loop;
    const int32_t laps = emit_landing(c, &(Jumps){0});
    compile_laps(c, node, times, are_rounds);
    Register params = 0;
    Bearing bearing = BEARING_NONE;
    const bool recalls = laps == (int32_t)emit_here(c) && loop->is_open &&
                         compile_recall_key(c, node, &params, &bearing);
    const int32_t head = emit_landing(c, &(Jumps){0});
    if (recalls) {
        emit_jump(c, span, OP_RECALL, params, 0, &loop->exit);
        emit_variant(c, (int)bearing);
    }

    if (times != NO_REGISTER) {
        emit_jump(c, span, OP_IF_AT_LEAST, constant(c, INT(0)), times, &loop->exit);
        emit(c, span, OP_SUBTRACT, times, times, constant(c, INT(1)));
    } else if (loop->has_floor) {
        emit_jump(c, span, OP_IF_DOWN_TO, loop->floor, 0, &loop->exit);
    } else if (node->a) {
        compile_branch(c, node->a, node->variant == REPEAT_UNTIL, &loop->exit);
    }
    if (are_rounds)
        emit(c, span, OP_NEXT_ROUND, 0, 0, 0);
    compile_loop_body(c, node);
    VEC_PUSH(c->program->watches, (Watch){emit_here(c)});
    emit(c, span, OP_AGAIN, (int32_t)c->program->watches.count - 1, 0,
         c->question->traces ? laps : head);

    emit_landing(c, &loop->exit);
    if (recalls)
        emit(c, span, OP_MEMORISE, 0, 0, 0);
    c->loop = loop->outer;
    if (loop->has_floor)
        emit_floor_check(c, span);
}

void compile_repeat(Compiler *c, const Node *node) {
    const Repetition repetition =
        node->kind == NODE_COUNT_EVERY ? REPEAT_DOWN_TO : (Repetition)node->variant;
    Loop loop = {c->loop, .is_repeat = true, .is_open = repetition != REPEAT_TIMES,
                 .has_floor = repetition == REPEAT_DOWN_TO};
    if (loop.has_floor)
        loop.floor = compile_floor(c, node);
    compile_passes(c, node, &loop, loop.is_open ? NO_REGISTER : compile_held_int(c, node->a));
}

void compile_for(Compiler *c, const Node *node) {
    Loop loop = {c->loop};
    /* A steady `for` that ignores its name is a `repeat ... times` that begins no round. */
    if (body_is_steady(node->b) && !nodes_mention(node->b, node->a->text) &&
        (in_repeat(c) || !node_find(node->b, NODE_REPEAT))) {
        const Extent mark = c->top;
        const Register list = compile_list(c, node->c);
        const Value times = emit_result(c, node->c->span, mark, TYPE_INT, OP_FOLD, list, 0);
        emit_variant(c, FUNCTION_SIZE);
        compile_passes(c, node, &loop, times.at);
        return;
    }
    Iteration iteration = iteration_begin(c, node->a, node->c);
    c->loop = &loop;
    compile_block(c, node->b);
    c->loop = loop.outer;
    iteration_end(c, heading_of(node), &iteration);
    emit_landing(c, &loop.exit);
}
