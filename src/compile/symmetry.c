/* Proves that the players who have already moved are interchangeable.
 *
 * The proof is that of scalarsets in model checking. Players move in a top-level loop over a rising
 * range of labels. From that loop on, the rule may reach what a person has only through a name that
 * stands for a label and is used for nothing else, or through a fold that ignores order. Swapping
 * two labels below the loop's own then swaps their fates and changes nothing else. */
#include "compile/compiler.h"

#include <strings.h>

/* The names that stand for any label at all: `me`, and those bound over everybody. */
typedef struct Anyone {
    const Symbol *symbol;
    const struct Anyone *outer;
} Anyone;

typedef struct {
    const Compiler *c;
    const Symbol *turn; /* the loop's name, or NULL outside it */
    const Anyone *anyone;
} Proof;

static bool is_even_handed(Proof proof, const Node *node);

static const Symbol *symbol_of(Proof proof, const Node *node) {
    return node->kind == NODE_NAME ? proof.c->meanings[node->number] : NULL;
}

static bool is_builtin(Proof proof, const Node *node, const char *name) {
    return node->kind == NODE_NAME && !symbol_of(proof, node) && strcasecmp(node->text, name) == 0;
}

static bool is_turn(Proof proof, const Node *node) {
    return proof.turn && symbol_of(proof, node) == proof.turn;
}

static bool is_anyone(Proof proof, const Node *node) {
    for (const Anyone *anyone = proof.anyone; anyone; anyone = anyone->outer)
        if (anyone->symbol && anyone->symbol == symbol_of(proof, node))
            return true;
    return false;
}

static bool is_label(Proof proof, const Node *node) {
    return is_turn(proof, node) || is_anyone(proof, node);
}

static bool is_personal_list(Proof proof, const Node *node) {
    const Symbol *symbol = symbol_of(proof, node);
    return symbol && symbol->by_label;
}

static bool is_one(const Node *node) {
    return node->kind == NODE_NUMBER && strcmp(node->text, "1") == 0;
}

/* Whether a list holds the same labels after any swap: the survivors, everybody, or those
 * so far. */
static bool is_everybody(Proof proof, const Node *list) {
    if (list->kind != NODE_RANGE || !is_one(list->a))
        return is_builtin(proof, list, "survivors");
    const Node *end = list->b, *size = proof.c->seating->a;
    if (end->kind == NODE_ARITHMETIC && end->variant == ARITHMETIC_SUBTRACT)
        return is_turn(proof, end->a) && is_one(end->b);
    const Symbol *symbol = symbol_of(proof, end);
    return is_turn(proof, end) ||
           (symbol && symbol->kind == SYMBOL_PARAM && symbol == symbol_of(proof, size)) ||
           (end->kind == NODE_NUMBER && size->kind == NODE_NUMBER &&
            strcmp(end->text, size->text) == 0);
}

static bool all_even_handed(Proof proof, const Node *first) {
    NODE_EACH (node, first)
        if (!is_even_handed(proof, node))
            return false;
    return true;
}

/* Whether a list has the same entries after any swap, in whatever order. */
static bool is_same_bag(Proof proof, const Node *node) {
    if (node->kind == NODE_LIST && node->a && node->a->kind == NODE_COMPREHENSION)
        node = node->a;
    if (node->kind != NODE_COMPREHENSION)
        return is_personal_list(proof, node) || is_even_handed(proof, node);
    const Anyone anyone = {symbol_of(proof, node->b), proof.anyone};
    if (is_everybody(proof, node->c))
        proof.anyone = &anyone;
    else if (!is_same_bag(proof, node->c))
        return false;
    return is_even_handed(proof, node->a) && all_even_handed(proof, node->d);
}

static bool is_even_handed_call(Proof proof, const Node *call) {
    if (library_has_function(proof.c->program->library, call->a->text))
        return all_even_handed(proof, call->b);
    Function function = 0;
    if (!find_function(call->a->text, &function))
        return is_builtin(proof, call->a, "survives") && call->b && is_label(proof, call->b);
    if (function < FUNCTION_MIN || function > FUNCTION_SORTED)
        return all_even_handed(proof, call->b);
    NODE_EACH (argument, call->b)
        if (!is_same_bag(proof, argument))
            return false;
    return true;
}

static bool is_even_handed_name(Proof proof, const Node *name) {
    if (symbol_of(proof, name))
        return !is_personal_list(proof, name) && !is_anyone(proof, name);
    static const char *const harmless[] = {"alive", "removed", "round", "true", "false"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (is_builtin(proof, name, harmless[i]))
            return true;
    return false;
}

/* Whether a value is the same after any swap, or a statement does the same. */
static bool is_even_handed(Proof proof, const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return is_even_handed_name(proof, node);
    case NODE_CALL:
        return is_even_handed_call(proof, node);
    case NODE_IN:
        return is_even_handed(proof, node->a) && is_same_bag(proof, node->b);
    case NODE_INDEX:
        if (is_personal_list(proof, node->a))
            return is_label(proof, node->b);
        break;
    case NODE_COMPARISON:
        if (!node->b->next && node->b->variant <= COMPARE_UNEQUAL && is_label(proof, node->a) &&
            is_label(proof, node->b->a))
            return true;
        break;
    case NODE_REMOVE_EACH:
        return is_even_handed(
            (Proof){proof.c, proof.turn, &(Anyone){symbol_of(proof, node->a), proof.anyone}},
            node->b);
    case NODE_REMOVE_PERSON:
        return is_turn(proof, node->a);
    case NODE_CHOICE:
        if (!node->c || !is_turn(proof, node->c))
            return false;
        break;
    case NODE_REPEAT:
        /* A floor can stop a removal part of the way along. */
        if (node->variant == REPEAT_DOWN_TO)
            return false;
        break;
    case NODE_FOR:
        return is_even_handed(proof, node->c) && all_even_handed(proof, node->b);
    case NODE_PRINT:
        return true;
    default:
        if (node_is_declaration(node))
            return true;
        if (node->kind >= NODE_EACH_HAS && node->kind <= NODE_REMOVE_EVERY)
            return false;
    }
    return all_even_handed(proof, node->a) && all_even_handed(proof, node->b) &&
           all_even_handed(proof, node->c) && all_even_handed(proof, node->d);
}

bool is_symmetric(const Compiler *c, const Node *node, const Symbol *me) {
    return is_even_handed((Proof){c, NULL, &(Anyone){me, NULL}}, node);
}

void find_symmetry(Compiler *c) {
    const Node *loop = c->rule;
    while (loop && !(loop->kind == NODE_FOR && node_find(loop->b, NODE_CHOICE)))
        loop = loop->next;
    if (!c->context->shortcuts || c->latest.status != STATUS_DONE || !loop ||
        loop->c->kind != NODE_RANGE || !c->seating || !c->labels_are_ranks ||
        c->seating->span.start > loop->span.start)
        return;
    const Symbol *turn = c->meanings[loop->a->number];
    if (!all_even_handed((Proof){c, turn}, loop->b) || !all_even_handed((Proof){c}, loop->next))
        return;
    c->turns = loop;
    VEC_EACH (Site, site, c->program->sites)
        if (site->span.start > loop->span.start && site->span.start < loop->span.end)
            site->turn = turn->value.at;
}
