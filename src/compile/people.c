/* The statements that seat people, move the pointer and remove. */
#include "compile/compiler.h"

void emit_trace(Compiler *c, Span span) {
    if (c->question->traces && !c->rehearsing)
        emit(c, span, OP_TRACE, 0, 0, 0);
}

static void compile_seating(Compiler *c, const Node *node) {
    static const Shape shapes[] = {
        [FORMATION_LINE] = SHAPE_LINE,
        [FORMATION_BOUNCING_LINE] = SHAPE_BOUNCING_LINE,
        [FORMATION_CIRCLE] = SHAPE_CIRCLE,
    };
    if (c->seating)
        fault_help(mistake(c, node->span, "the people are already seated, on line %u",
                           span_line(c->seating->span)),
                   "a rule has one line or circle");
    else if (c->depth > 0)
        fault_help(mistake(c, node->span, "people cannot be seated inside a block"),
                   "move this out; to choose a size, write `of if ... then ... else ...`");
    const Value people = compile_expression(c, node->a);
    c->seating = c->seating ? c->seating : node;
    c->labels_are_ranks = people.type != TYPE_LIST;
    emit(c, node->span, c->labels_are_ranks ? OP_SEAT : OP_SEAT_LIST, people.at, 0, 0);
    emit_variant(c, (int)shapes[node->variant]);
}

static void compile_walk(Compiler *c, const Node *node) {
    const Register steps = compile_int(c, node->a);
    const bool counts = node->kind != NODE_SKIP;
    emit(c, node->span, c->rehearsing ? OP_NOTE_SKIP : counts ? OP_COUNT : OP_SKIP, steps, 0, 0);
    emit_variant(c, c->rehearsing && counts);
}

static void compile_remove_end(Compiler *c, const Node *node) {
    Value count = {TYPE_INT, node->a ? compile_int(c, node->a) : constant(c, INT(1))};
    if (node->parts) {
        const Extent mark = c->top;
        const Value alive = emit_result(c, node->span, mark, TYPE_INT, OP_ALIVE, 0, 0);
        count = compile_arithmetic(c, node->span, mark, (Arithmetic)node->variant, alive,
                                   (Value){TYPE_INT, constant(c, INT(node->parts))});
    }
    emit(c, node->span, OP_REMOVE_END, count.at, 0, current_floor(c));
    emit_variant(c, node->kind == NODE_REMOVE_LAST);
}

static void compile_remove_every(Compiler *c, const Node *node) {
    if (c->seating && c->seating->variant == FORMATION_CIRCLE)
        fault_help(mistake(c, node->span,
                           "`remove every` makes one pass along a line, and a circle has no end"),
                   "write `count every %s`", quoted(c, node->a->span));
    const Register step = compile_int(c, node->a);
    emit(c, node->span, OP_REMOVE_EVERY, step, node->b ? compile_int(c, node->b) : step,
         current_floor(c));
}

static void compile_remove_each(Compiler *c, const Node *node) {
    Iteration iteration = iteration_begin_people(c, node->a, node->b);
    Jumps stays = {0};
    compile_branch(c, node->b, false, &stays);
    emit(c, node->span, OP_MARK, iteration.counter, 0, 0);
    emit_landing(c, &stays);
    c->hoisted.count = 0;
    iteration_end(c, node->span, &iteration);
    emit(c, node->span, OP_REMOVE_MARKED, 0, 0, current_floor(c));
}

static void compile_removal(Compiler *c, const Node *node) {
    switch (node->kind) {
    case NODE_REMOVE_ENDS:
        emit(c, node->span, OP_REMOVE_ENDS, 0, 0, current_floor(c));
        break;
    case NODE_REMOVE_FIRST:
    case NODE_REMOVE_LAST:
        compile_remove_end(c, node);
        break;
    case NODE_REMOVE_PLACE:
    case NODE_REMOVE_PERSON:
        emit(c, node->span, node->kind == NODE_REMOVE_PLACE ? OP_REMOVE_PLACE : OP_REMOVE_PERSON,
             compile_int(c, node->a), 0, 0);
        break;
    case NODE_REMOVE_EVERY:
        compile_remove_every(c, node);
        break;
    case NODE_REMOVE_EACH:
        compile_remove_each(c, node);
        break;
    default:
        emit(c, node->span, c->rehearsing ? OP_NOTE_REMOVE : OP_REMOVE, 0, 0, 0);
    }
    emit_trace(c, node->span);
    emit_floor_check(c, node->span);
}

void compile_count_and_remove(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    compile_walk(c, node);
    compile_removal(c, node);
    c->top = mark;
}

static void compile_pointer_move(Compiler *c, const Node *node) {
    if (node->kind == NODE_COUNT || node->kind == NODE_SKIP)
        compile_walk(c, node);
    else if (node->kind == NODE_TURN || node->kind == NODE_REVERSE)
        emit(c, node->span, node->kind == NODE_TURN ? OP_TURN : OP_REVERSE, 0, 0, 0);
    else
        emit(c, node->span, node->kind == NODE_GO_TO_PLACE ? OP_GO_TO_PLACE : OP_GO_TO_PERSON,
             compile_int(c, node->a), 0, 0);
    emit_trace(c, node->span);
}

void compile_people_statement(Compiler *c, const Node *node) {
    const NodeKind kind = node->kind;
    if (kind == NODE_SEAT) {
        compile_seating(c, node);
        emit_trace(c, node->span);
        return;
    }
    use_people(c, node->span,
               kind == NODE_GO_TO_PERSON || kind == NODE_REMOVE_PERSON || kind == NODE_REMOVE_EACH);
    if (kind >= NODE_REMOVE)
        compile_removal(c, node);
    else if (kind != NODE_COUNT_EVERY)
        compile_pointer_move(c, node);
    else if (c->loop)
        compile_count_and_remove(c, node);
    else
        compile_repeat(c, node);
}
