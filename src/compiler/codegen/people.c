/* The statements that seat people, move the pointer and remove. */
#include "compiler/codegen/generator.h"

void emit_trace(Generator *g, Span span) {
    if (g->traces && !g->recording)
        emit(g, span, OP_TRACE, 0, 0, 0);
}

void generate_seating(Generator *g, const Node *node) {
    const Value people = generate_whole(g, node->operand);
    emit(g, node->span, type_is_list(people.type) ? OP_SEAT_LIST : OP_SEAT, people.at, 0, 0);
    emit_variant(g, node->statement == STATEMENT_CIRCLE ? SHAPE_CIRCLE
                    : node->statement == STATEMENT_LINE ? SHAPE_LINE
                                                        : SHAPE_BOUNCING_LINE);
    emit_trace(g, node->span);
}

/* The amount that a primitive works with: a share of those who are in, or the operand, or 1. */
static Register generate_amount(Generator *g, const Node *node) {
    if (!node->action.parts)
        return node->action.operands[0] ? generate_whole(g, node->action.operands[0]).at
                                        : constant(g, INT(1));
    const Extent mark = g->top;
    const Value alive = emit_result(g, node->span, mark, TYPE_INT, OP_ALIVE, 0, 0);
    return generate_arithmetic(g, node->span, mark, node->action.rounding, alive,
                               (Value){TYPE_INT, constant(g, INT(node->action.parts))}, TYPE_INT)
        .at;
}

static void emit_with_amount(Generator *g, const Node *node, Opcode opcode, Register floor) {
    emit(g, node->span, opcode, generate_amount(g, node), 0, floor);
}

static void generate_remove_every(Generator *g, const Node *node) {
    const Node *from = node->action.operands[1];
    const Register step = generate_int(g, node->action.operands[0]);
    emit(g, node->span, OP_REMOVE_EVERY, step, from ? generate_int(g, from) : step,
         current_floor(g));
}

/* The value in a phrase. `first` and `last` with none mean one. */
static Register generate_phrase(Generator *g, const Node *node, size_t index) {
    const Node *operand = node->action.operands[index];
    return operand ? generate_whole(g, operand).at : constant(g, INT(1));
}

static void generate_phrases(Generator *g, const Node *node, Opcode of_one, Opcode of_list) {
    const Phrase *phrases = node->action.phrases;
    const Register who = generate_phrase(g, node, 0);
    emit(g, node->span, phrase_takes_list(phrases[0]) ? of_list : of_one, who,
         generate_phrase(g, node, 1), 0);
    emit_variant(g, (int)(phrases[0] | phrases[1] << PHRASE_BITS));
}

static void generate_add(Generator *g, const Node *node) {
    generate_phrases(g, node, OP_JOIN, OP_JOIN_LIST);
    for (const Symbol *symbol = node->action.scope; symbol; symbol = symbol->outer)
        if (symbol->by_label)
            emit(g, node->span, OP_EXTEND, symbol->value.at, symbol->initial, 0);
}

static void generate_primitive(Generator *g, const Node *node, Primitive primitive) {
    switch (primitive) {
    case PRIMITIVE_COUNT:
    case PRIMITIVE_SKIP:
        emit_with_amount(g, node,
                         g->recording                   ? OP_NOTE_SKIP
                         : primitive == PRIMITIVE_COUNT ? OP_COUNT
                                                        : OP_SKIP,
                         0);
        emit_variant(g, g->recording && primitive == PRIMITIVE_COUNT);
        break;
    case PRIMITIVE_TURN:
    case PRIMITIVE_REVERSE:
        emit(g, node->span, primitive == PRIMITIVE_TURN ? OP_TURN : OP_REVERSE, 0, 0, 0);
        break;
    case PRIMITIVE_GO_TO_PLACE:
    case PRIMITIVE_GO_TO_PERSON:
        emit_with_amount(g, node,
                         primitive == PRIMITIVE_GO_TO_PLACE ? OP_GO_TO_PLACE : OP_GO_TO_PERSON, 0);
        break;
    case PRIMITIVE_REMOVE_CURRENT:
        emit(g, node->span, g->recording ? OP_NOTE_REMOVE : OP_REMOVE, 0, 0, 0);
        break;
    case PRIMITIVE_TRIM_ENDS:
        emit(g, node->span, OP_REMOVE_ENDS, 0, 0, current_floor(g));
        break;
    case PRIMITIVE_TRIM_FRONT:
    case PRIMITIVE_TRIM_BACK:
        emit_with_amount(g, node, OP_REMOVE_END, current_floor(g));
        emit_variant(g, primitive == PRIMITIVE_TRIM_BACK);
        break;
    case PRIMITIVE_REMOVE_PLACE:
    case PRIMITIVE_REMOVE_PERSON:
        emit_with_amount(
            g, node, primitive == PRIMITIVE_REMOVE_PLACE ? OP_REMOVE_PLACE : OP_REMOVE_PERSON, 0);
        break;
    case PRIMITIVE_SIEVE:
        generate_remove_every(g, node);
        break;
    case PRIMITIVE_REMOVE_LISTED:
        emit_with_amount(g, node, OP_REMOVE_LIST, current_floor(g));
        emit_variant(g, (int)node->action.phrases[0]);
        break;
    case PRIMITIVE_MOVE:
        generate_phrases(g, node, OP_RESEAT, OP_RESEAT_LIST);
        break;
    case PRIMITIVE_ADD:
        generate_add(g, node);
        break;
    case PRIMITIVE_SWAP:
        generate_phrases(g, node, OP_SWAP, OP_NONE);
        break;
    case PRIMITIVE_NONE:
        break;
    }
}

static void finish_statement(Generator *g, const Node *node) {
    emit_trace(g, node->span);
    if (node->own.writes & ASPECT_DEPARTED)
        emit_floor_check(g, node->span);
}

void generate_action(Generator *g, const Node *node) {
    assert(node_primitives(node) != 0);
    for (const Primitive *step = statement_info(node->statement)->primitives; *step; step++)
        generate_primitive(g, node, *step);
    finish_statement(g, node);
}

/* Everybody is judged, and his place marked, before anybody goes. */
void generate_remove_each(Generator *g, const Node *node) {
    const Node *name = node->removal.name;
    /* The marks are no part of the state at a roll, so the places then wait in a list. */
    const bool rolls = node->effects.writes & ASPECT_CHOICE;
    const Value places =
        rolls ? emit_result(g, node->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0) : (Value){0};
    Iteration iteration = iteration_count(g, name->span, g->top, OP_ALIVE, 0);
    const size_t kept = hoist_sure_calls(g, node);
    iteration.head = emit_landing(g, &(Jumps){0});
    node_symbol(name)->value =
        emit_result(g, name->span, g->top, name->type, OP_SURVIVORS_AT, iteration.counter, 0);
    Jumps stays = {0};
    generate_branch(g, node->removal.condition, false, &stays);
    emit(g, node->span, rolls ? OP_PUSH : OP_MARK, rolls ? places.at : iteration.counter,
         rolls ? iteration.counter : 0, 0);
    emit_landing(g, &stays);
    g->hoisted.count = kept;
    iteration_end(g, node->span, &iteration);
    if (rolls) {
        Value place;
        iteration = iteration_over(g, node->span, g->top, places, &place);
        emit(g, node->span, OP_MARK, place.at, 0, 0);
        iteration_end(g, node->span, &iteration);
    }
    emit(g, node->span, OP_REMOVE_MARKED, 0, 0, current_floor(g));
    finish_statement(g, node);
}
