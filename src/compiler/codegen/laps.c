/* The code that records one pass of a steady loop, and then runs it a lap at a time. */
#include "compiler/codegen/generator.h"

/* The number of people above which the loop goes on. */
static Register generate_threshold(Generator *g, Span span, const LapLimit *limit) {
    const Register bound = limit->bound ? generate_int(g, limit->bound) : constant(g, INT(0));
    const Register threshold = emit_result(g, span, g->top, TYPE_INT, OP_MOVE, bound, 0).at;
    if (limit->of_removed) {
        const Register count = emit_result(g, span, g->top, TYPE_INT, OP_REMOVED, 0, 0).at;
        emit(g, span, OP_SUBTRACT, threshold, count, threshold);
        emit(g, span, OP_ALIVE, count, 0, 0);
        emit(g, span, OP_ADD, threshold, count, threshold);
    }
    if (limit->comparison == COMPARE_AT_LEAST || limit->comparison == COMPARE_AT_MOST)
        emit(g, span, OP_SUBTRACT, threshold, threshold, constant(g, INT(1)));
    return threshold;
}

void generate_laps(Generator *g, const Node *loop, const Node *body, Register times,
                   bool are_rounds) {
    const bool tested =
        loop->statement == STATEMENT_REPEAT_WHILE || loop->statement == STATEMENT_REPEAT_UNTIL;
    const Extent mark = g->top;
    Jumps plain = {0};
    emit_jump(g, loop->span, OP_RECORD_LAP, 0, 0, &plain);
    const Register bound = times != NO_REGISTER ? times
                           : tested
                               ? generate_threshold(g, loop->span, &g->plan->nodes[loop->id].limit)
                               : constant(g, INT(0));
    g->recording = true;
    generate_block(g, body);
    g->recording = false;
    emit(g, loop->span, times != NO_REGISTER ? OP_LAPS_TIMES : OP_LAPS, bound, 0, current_floor(g));
    emit_variant(g, (are_rounds ? LAPS_ARE_ROUNDS : 0) | (g->traces ? LAPS_ONE_AT_A_TIME : 0));
    emit_trace(g, loop->span);
    emit_floor_check(g, loop->span);
    emit_landing(g, &plain);
    g->top = mark;
}
