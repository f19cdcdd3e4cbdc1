/* Finds the sweeps in which a whole stretch of rows follows from one: the last swept name does
 * nothing but say how many are seated, and only who survives is asked. query/stretch.c has the
 * reasoning for each kind. */
#include "compile/compiler.h"

static bool only_seats(const Compiler *c, const Symbol *size) {
    if (c->seating->a->kind != NODE_NAME || c->meanings[c->seating->a->number] != size)
        return false;
    NODE_EACH (node, c->rule) {
        const Node *user = node->kind == NODE_PARAM    ? node->b
                           : node_is_declaration(node) ? NULL
                                                       : node;
        if (user && user != c->seating && node_mentions(user, size->name))
            return false;
    }
    NODE_EACH (binding, c->question->bindings)
        if (node_mentions(binding->b, size->name))
            return false;
    return true;
}

static bool mark_columns(const Compiler *c) {
    VEC_EACH (Column, column, c->program->columns) {
        if (symbol_find(c->scope, column->name) || strcmp(column->name, "alive") == 0)
            continue;
        column->lists_survivors =
            strcmp(column->name, "survivors") == 0 || strcmp(column->name, "survivor") == 0;
        if (!column->lists_survivors)
            return false;
    }
    return true;
}

/* One loop of constant counts, which ends by how many are in. A loop within it would give the
 * passes a phase, which the next row does not share. */
static bool only_circles(const Compiler *c) {
    const Node *loop = NULL;
    NODE_EACH (node, c->rule) {
        if (node_is_declaration(node) || node == c->seating)
            continue;
        if (loop)
            return false;
        loop = node;
    }
    if (!loop || c->seating->variant != FORMATION_CIRCLE || node_mentions(loop, "removed"))
        return false;
    if (loop->kind == NODE_COUNT_EVERY)
        return !mentions_people(loop->a);
    return loop->kind == NODE_REPEAT && loop->variant != REPEAT_TIMES && loop->a &&
           body_is_steady(loop->b) && !node_find(loop->b, NODE_REPEAT) &&
           !node_find(loop->b, NODE_FOR) &&
           (loop->variant != REPEAT_DOWN_TO || !mentions_people(loop->a));
}

/* Notes a number or a param that `alive` is compared with. */
static bool take_bound(Compiler *c, const Node *node) {
    const Symbol *symbol = node->kind == NODE_NAME ? c->meanings[node->number] : NULL;
    if (symbol || node->kind == NODE_NUMBER) {
        const Value bound = symbol ? symbol->value : compile_number(c, node);
        VEC_PUSH(c->program->bounds, bound.at);
        return bound.type == TYPE_INT;
    }
    return node->kind == NODE_NAME && strcmp(node->text, "alive") == 0;
}

static bool compares_alive(Compiler *c, const Node *node) {
    if (!mentions_people(node))
        return true;
    if (node->kind >= NODE_NOT && node->kind <= NODE_OR)
        return compares_alive(c, node->a) && (node->kind == NODE_NOT || compares_alive(c, node->b));
    if (node->kind != NODE_COMPARISON)
        return false;
    NODE_EACH (link, node->b)
        if (!take_bound(c, link->a))
            return false;
    return take_bound(c, node->a);
}

static bool only_trims(Compiler *c, const Node *first);

static bool loop_only_trims(Compiler *c, const Node *loop) {
    if (loop->variant == REPEAT_TIMES && mentions_people(loop->a))
        return false;
    /* A floor cuts `remove last` short by sparing the very last, which leaves a hole. */
    if (loop->variant == REPEAT_DOWN_TO)
        return !mentions_people(loop->a) && take_bound(c, loop->a) &&
               !node_find(loop->b, NODE_REMOVE_LAST) && only_trims(c, loop->b);
    return (!loop->a || compares_alive(c, loop->a)) && only_trims(c, loop->b);
}

static bool trims(Compiler *c, const Node *node) {
    switch (node->kind) {
    case NODE_SEAT:
    case NODE_REVERSE:
    case NODE_REMOVE_ENDS:
    case NODE_BREAK:
    case NODE_STOP:
        return true;
    case NODE_REMOVE_FIRST:
    case NODE_REMOVE_LAST:
        return !node->a || !mentions_people(node->a);
    case NODE_IF:
        return compares_alive(c, node->a) && only_trims(c, node->b) && only_trims(c, node->c);
    case NODE_REPEAT:
        return loop_only_trims(c, node);
    default:
        return node_is_declaration(node);
    }
}

static bool only_trims(Compiler *c, const Node *first) {
    NODE_EACH (node, first)
        if (!trims(c, node))
            return false;
    return true;
}

void find_stretches(Compiler *c) {
    Program *program = c->program;
    if (!c->context->shortcuts || c->latest.status != STATUS_DONE || !c->seating ||
        program->sweeps.count == 0 || program->filters || c->question->traces ||
        !only_seats(c, VEC_LAST(program->sweeps).symbol) || !mark_columns(c))
        return;
    program->stretches = only_circles(c)          ? STRETCH_CIRCLING
                         : only_trims(c, c->rule) ? STRETCH_TRIMMING
                                                  : STRETCH_NONE;
}
