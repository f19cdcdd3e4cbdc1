/* Finds the loops whose ending depends only on how many are in at the head of a pass, so that a row
 * of a sweep can run one pass and take the rest from an earlier row. */
#include "compile/compiler.h"

static bool is_last_to_run(const Node *node) {
    NODE_EACH (later, node->next)
        if (!node_is_declaration(later))
            return false;
    return true;
}

/* Only who survives is remembered, so nothing may ask how they got there. */
static bool asks_only_who_survives(const Compiler *c, const Node *loop) {
    static const char *const untold[] = {"round", "here", "current",  "last_out",
                                         "order", "when", "round_out"};
    for (size_t i = 0; i < COUNT_OF(untold); i++)
        if (question_mentions(c->question, untold[i]) || node_mentions(loop, untold[i]))
            return false;
    return !node_mentions(loop, "removed");
}

static bool has_statement(const Node *loop, NodeKind first, NodeKind last) {
    bool found = false;
    for (NodeKind kind = first; kind <= last; kind++)
        found |= loop->kind == kind || node_find(loop->b, kind);
    return found;
}

static Bearing bearing_of(const Compiler *c, const Node *loop) {
    if (!has_statement(loop, NODE_COUNT, NODE_SKIP) &&
        !has_statement(loop, NODE_REMOVE, NODE_REMOVE))
        return BEARING_NONE;
    const bool names_places = has_statement(loop, NODE_REVERSE, NODE_GO_TO_PLACE) ||
                              has_statement(loop, NODE_REMOVE_ENDS, NODE_REMOVE_EACH);
    return c->seating->variant == FORMATION_CIRCLE && !names_places ? BEARING_RELATIVE
                                                                    : BEARING_ABSOLUTE;
}

bool compile_recall_key(Compiler *c, const Node *loop, Register *params, Bearing *bearing) {
    const Program *program = c->program;
    const bool has_floor = loop->kind == NODE_REPEAT && loop->variant == REPEAT_DOWN_TO;
    if (!c->context->shortcuts || program->sweeps.count == 0 || program->kind != KIND_PLAIN ||
        c->depth > 0 || !c->seating || c->question->traces || node_find(loop->b, NODE_PRINT) ||
        !is_last_to_run(loop) || (has_floor && mentions_people(loop->a)) ||
        !asks_only_who_survives(c, loop))
        return false;
    for (const Symbol *symbol = c->scope; symbol; symbol = symbol->outer)
        if (node_mentions(loop, symbol->name) &&
            (symbol->kind != SYMBOL_PARAM || symbol->value.type != TYPE_INT))
            return false;
    *params = emit_result(c, loop->span, c->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    for (const Symbol *symbol = c->scope; symbol; symbol = symbol->outer)
        if (node_mentions(loop, symbol->name))
            emit(c, loop->span, OP_PUSH, *params, symbol->value.at, 0);
    *bearing = bearing_of(c, loop);
    return true;
}
