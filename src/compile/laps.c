/* Finds the loops that do the same counting and removing on every pass, however it is spelled, and
 * has them rehearsed once and then run a lap at a time. */
#include "compile/compiler.h"

static bool is_steady(const Node *node) {
    switch (node->kind) {
    case NODE_REMOVE:
        return true;
    case NODE_COUNT:
    case NODE_COUNT_EVERY:
    case NODE_SKIP:
        return !mentions_people(node->a);
    case NODE_LET:
        return !mentions_people(node->b);
    case NODE_IF:
        return !mentions_people(node->a) && body_is_steady(node->b) && body_is_steady(node->c);
    case NODE_FOR:
        return !mentions_people(node->c) && body_is_steady(node->b);
    case NODE_REPEAT:
        return node->variant == REPEAT_TIMES && !mentions_people(node->a) &&
               body_is_steady(node->b);
    default:
        return false;
    }
}

bool body_is_steady(const Node *first) {
    NODE_EACH (node, first)
        if (!is_steady(node))
            return false;
    return true;
}

/* A loop's condition for going on, as `alive` or `removed` compared with something steady. */
typedef struct {
    bool of_removed;
    Comparison comparison;
    const Node *bound; /* NULL for 0 */
} Limit;

static bool names_count(Compiler *c, const Node *node, Limit *limit) {
    const Builtin *builtin = resolve_builtin(c, node);
    limit->of_removed = builtin && builtin->opcode == OP_REMOVED;
    return builtin && (limit->of_removed || builtin->opcode == OP_ALIVE);
}

static bool find_limit(Compiler *c, const Node *condition, bool negated, Limit *limit) {
    if (condition->kind == NODE_NOT)
        return find_limit(c, condition->a, !negated, limit);
    if (condition->kind != NODE_COMPARISON || condition->b->next) {
        limit->comparison = negated ? COMPARE_EQUAL : COMPARE_UNEQUAL;
        return names_count(c, condition, limit);
    }
    static const Comparison mirrored[] = {
        [COMPARE_EQUAL] = COMPARE_EQUAL,  [COMPARE_UNEQUAL] = COMPARE_UNEQUAL,
        [COMPARE_LESS] = COMPARE_GREATER, [COMPARE_AT_LEAST] = COMPARE_AT_MOST,
        [COMPARE_GREATER] = COMPARE_LESS, [COMPARE_AT_MOST] = COMPARE_AT_LEAST,
    };
    const bool on_left = names_count(c, condition->a, limit);
    const Comparison comparison = (Comparison)(condition->b->variant ^ negated);
    limit->comparison = on_left ? comparison : mirrored[comparison];
    limit->bound = on_left ? condition->b->a : condition->a;
    return (on_left || names_count(c, condition->b->a, limit)) && !mentions_people(limit->bound);
}

/* Whether the loop surely goes on for as long as enough people are in. */
static bool holds_while_crowded(const Limit *limit) {
    const Comparison comparison = limit->comparison;
    return comparison == COMPARE_UNEQUAL ||
           (limit->of_removed ? comparison == COMPARE_LESS || comparison == COMPARE_AT_MOST
                              : comparison == COMPARE_GREATER || comparison == COMPARE_AT_LEAST);
}

/* The number of people above which the loop goes on. */
static Register compile_threshold(Compiler *c, Span span, const Limit *limit) {
    const Register bound = limit->bound ? compile_int(c, limit->bound) : constant(c, INT(0));
    const Register threshold = emit_result(c, span, c->top, TYPE_INT, OP_MOVE, bound, 0).at;
    if (limit->of_removed) {
        const Register count = emit_result(c, span, c->top, TYPE_INT, OP_REMOVED, 0, 0).at;
        emit(c, span, OP_SUBTRACT, threshold, count, threshold);
        emit(c, span, OP_ALIVE, count, 0, 0);
        emit(c, span, OP_ADD, threshold, count, threshold);
    }
    if (limit->comparison == COMPARE_AT_LEAST || limit->comparison == COMPARE_AT_MOST)
        emit(c, span, OP_SUBTRACT, threshold, threshold, constant(c, INT(1)));
    return threshold;
}

static bool removes_steadily(const Node *loop) {
    if (loop->kind == NODE_COUNT_EVERY)
        return is_steady(loop);
    return body_is_steady(loop->b) &&
           (node_find(loop->b, NODE_REMOVE) || node_find(loop->b, NODE_COUNT_EVERY));
}

void compile_laps(Compiler *c, const Node *loop, Register times, bool are_rounds) {
    const bool tested = loop->kind == NODE_REPEAT &&
                        (loop->variant == REPEAT_WHILE || loop->variant == REPEAT_UNTIL);
    Limit limit = {.comparison = COMPARE_GREATER};
    if (!c->context->shortcuts || c->rehearsing || !removes_steadily(loop) ||
        (tested && !(find_limit(c, loop->a, loop->variant == REPEAT_UNTIL, &limit) &&
                     holds_while_crowded(&limit))))
        return;
    const Extent mark = c->top;
    Jumps plain = {0};
    emit_jump(c, loop->span, OP_REHEARSE, 0, 0, &plain);
    const Register bound = times != NO_REGISTER ? times
                           : tested             ? compile_threshold(c, loop->span, &limit)
                                                : constant(c, INT(0));
    c->rehearsing = true;
    compile_loop_body(c, loop);
    c->rehearsing = false;
    emit(c, loop->span, times != NO_REGISTER ? OP_LAPS_TIMES : OP_LAPS, bound, 0, current_floor(c));
    emit_variant(c, (are_rounds ? LAPS_ARE_ROUNDS : 0) |
                        (c->question->traces ? LAPS_ONE_AT_A_TIME : 0));
    emit_trace(c, loop->span);
    emit_floor_check(c, loop->span);
    emit_landing(c, &plain);
    c->top = mark;
}
