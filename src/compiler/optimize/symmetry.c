/* Proves that the players who have already moved are interchangeable.
 *
 * The proof is that of scalarsets in model checking. Players move in a top-level loop over a rising
 * range of labels. From that loop on, the rule may reach what a person has only through a name that
 * stands for a label and is used for nothing else, or through a fold that ignores order. Swapping
 * two labels below the loop's own then swaps their fates and changes nothing else. After the loop
 * that holds for any two labels. */
#include "compiler/optimize/optimizer.h"

/* The names that stand for any label at all: `me`, and those bound over everybody. */
typedef struct Anyone {
    const Symbol *symbol;
    const struct Anyone *outer;
} Anyone;

typedef struct {
    const Node *size;   /* how many are seated, as it is written */
    const Symbol *turn; /* the loop's name, or NULL outside it */
    const Anyone *anyone;
} Proof;

/* What a built-in may read, and still not tell one person from another. */
static const Effects impersonal = {ASPECT_COUNT | ASPECT_DEPARTED | ASPECT_ROUND};

static bool is_even_handed(Proof proof, const Node *node);

static bool is_turn(Proof proof, const Node *node) {
    return proof.turn && node_symbol(node) == proof.turn;
}

static bool is_anyone(Proof proof, const Node *node) {
    for (const Anyone *anyone = proof.anyone; anyone; anyone = anyone->outer)
        if (anyone->symbol == node_symbol(node))
            return true;
    return false;
}

static bool is_label(Proof proof, const Node *node) {
    return is_turn(proof, node) || is_anyone(proof, node);
}

static bool is_personal_list(const Node *node) {
    return node_symbol(node) && node_symbol(node)->by_label;
}

static bool is_number(const Node *node, const Int *value) {
    return node->kind == NODE_NUMBER && int_equal(&node->number.value, value);
}

/* Whether a list holds the same labels after any swap: the survivors, everybody, or those
 * so far. */
static bool is_everybody(Proof proof, const Node *list) {
    if (list->kind != NODE_RANGE || list->range.step || !is_number(list->range.first, INT(1)))
        return node_is_builtin(list, BUILTIN_survivors);
    const Node *end = list->range.last;
    if (end->kind == NODE_ARITHMETIC && end->arithmetic.operation == ARITHMETIC_SUBTRACT)
        return is_turn(proof, end->arithmetic.left) && is_number(end->arithmetic.right, INT(1));
    const Symbol *symbol = node_symbol(end);
    return is_turn(proof, end) ||
           (symbol && symbol->kind == SYMBOL_PARAM && symbol == node_symbol(proof.size)) ||
           (end->kind == NODE_NUMBER && is_number(proof.size, &end->number.value));
}

/* The first of a list that is not even-handed, or NULL. */
static const Node *first_partial(Proof proof, const Node *first) {
    NODE_EACH (node, first)
        if (!is_even_handed(proof, node))
            return node;
    return NULL;
}

static bool children_are_even_handed(Proof proof, const Node *node) {
    const Children children = node_children(node);
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        if (first_partial(proof, children.lists[i]))
            return false;
    return true;
}

static bool is_same_bag(Proof proof, const Node *node);

/* The same for a comprehension's value, under its clauses from this one on. */
static bool yields_same_bag(Proof proof, const Node *value, const Node *clause) {
    if (!clause)
        return is_even_handed(proof, value);
    if (clause->kind != NODE_GENERATOR)
        return is_even_handed(proof, clause) && yields_same_bag(proof, value, clause->next);
    const Anyone anyone = {node_symbol(clause->loop.name), proof.anyone};
    if (is_everybody(proof, clause->loop.list))
        proof.anyone = &anyone;
    else if (!is_same_bag(proof, clause->loop.list))
        return false;
    return yields_same_bag(proof, value, clause->next);
}

/* Whether a list has the same entries after any swap, in whatever order. */
static bool is_same_bag(Proof proof, const Node *node) {
    if (node->kind == NODE_LIST && node->items && node->items->kind == NODE_COMPREHENSION)
        node = node->items;
    if (node->kind == NODE_COMPREHENSION)
        return yields_same_bag(proof, node->comprehension.value, node->comprehension.clauses);
    return is_personal_list(node) || is_even_handed(proof, node);
}

static bool is_even_handed_call(Proof proof, const Node *call) {
    const Builtin *builtin = call->call.builtin;
    const Node *arguments = call->call.arguments;
    if (builtin == builtin_info(BUILTIN_survives))
        return is_label(proof, arguments);
    if (!effects_within(call->own, impersonal))
        return false;
    if (!builtin || !(builtin->kind == FORM_FOLD || (builtin->ignores_order && !arguments->next)))
        return !first_partial(proof, arguments);
    NODE_EACH (argument, arguments)
        if (!is_same_bag(proof, argument))
            return false;
    return true;
}

static bool compares_two_labels(Proof proof, const Node *node) {
    const Node *link = node->comparison.links;
    return !link->next && comparison_is_equality(link->link.comparison) &&
           is_label(proof, node->comparison.first) && is_label(proof, link->link.right);
}

/* Whether a value is the same after any swap, or a statement does the same. */
static bool is_even_handed(Proof proof, const Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return node_symbol(node) ? !is_personal_list(node) && !is_anyone(proof, node)
                                 : effects_within(node->own, impersonal);
    case NODE_CALL:
        return is_even_handed_call(proof, node);
    case NODE_IN:
        return is_even_handed(proof, node->membership.item) &&
               is_same_bag(proof, node->membership.list);
    case NODE_ENTRY:
        return is_personal_list(node->entry.list) ? is_label(proof, node->entry.index)
                                                  : children_are_even_handed(proof, node);
    case NODE_COMPARISON:
        return compares_two_labels(proof, node) || children_are_even_handed(proof, node);
    case NODE_REMOVE_EACH:
        return is_even_handed((Proof){proof.size, proof.turn,
                                      &(Anyone){node_symbol(node->removal.name), proof.anyone}},
                              node->removal.condition);
    case NODE_ACTION:
        return node->statement == STATEMENT_REMOVE_PERSON &&
               is_turn(proof, node->action.operands[0]);
    case NODE_CHOICE:
        return (node->statement == STATEMENT_ROLL ||
                (node->choice.player && is_turn(proof, node->choice.player))) &&
               children_are_even_handed(proof, node);
    case NODE_REPEAT:
        /* A floor can stop a removal part of the way along. */
        return node->statement != STATEMENT_REPEAT_DOWN_TO && children_are_even_handed(proof, node);
    case NODE_PRINT:
        return true;
    case NODE_NUMBER:
    case NODE_TEXT:
    case NODE_LIST:
    case NODE_COMPREHENSION:
    case NODE_NEGATE:
    case NODE_ARITHMETIC:
    case NODE_RANGE:
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_CONDITIONAL:
    case NODE_LINK:
    case NODE_GENERATOR:
    case NODE_FILTER:
    case NODE_OPTION:
    case NODE_LET:
    case NODE_ASSIGN:
    case NODE_IF:
    case NODE_FOR:
    case NODE_BREAK:
    case NODE_STOP:
        return children_are_even_handed(proof, node);
    case NODE_INQUIRY:
    case NODE_DATA:
    case NODE_PART:
    case NODE_RETURN:
    case NODE_BINDING:
    case NODE_EACH_HAS:
    case NODE_SEAT:
    case NODE_REQUIRE:
    case DECLARATION_KINDS:
        break;
    }
    return false;
}

static bool is_players_choice(const Node *node, const void *unused) {
    (void)unused;
    return node->statement == STATEMENT_PLAYER_CHOOSES;
}

/* The top-level `for` in which players choose, if it comes after the seating; or NULL. */
static const Node *find_turns(const Body *body) {
    NODE_EACH (node, body->seating)
        if (node->kind == NODE_FOR && node_search(node, is_players_choice, NULL))
            return node;
    return NULL;
}

static void mark_measures(Plan *plan, Proof proof, const Node *first) {
    NODE_EACH (node, first) {
        if (node->kind == NODE_CALL && node->call.builtin &&
            node->call.builtin->kind == FORM_MEASURE)
            plan->nodes[node->id].symmetric = !first_partial(proof, node->call.arguments);
        const Children children = node_children(node);
        for (size_t i = 0; i < MOST_CHILDREN; i++)
            mark_measures(plan, proof, children.lists[i]);
    }
}

Eligibility plan_symmetry(Plan *plan, const Checked *checked) {
    const CheckedRule *rule = &checked->rule;
    const Node *loop = find_turns(&rule->body);
    if (rule->body.effects.writes & ASPECT_SEATING)
        return refused("people change seats", NULL);
    if (!loop || loop->loop.list->kind != NODE_RANGE || loop->loop.list->range.step)
        return refused("no `for` over a range gives seated players their turns", NULL);
    if (checked->question.deals || rule->simultaneous || rule->prefer->prefer.forever)
        return refused("chance deals strategies, players move at once, or play may be endless",
                       NULL);
    VEC_EACH (Instance *const, instance, checked->instances)
        if ((*instance)->rolls)
            return refused("a function rolls", NULL);
    const Node *size = rule->body.seating->operand;
    if (size->type != TYPE_INT || rule->body.labels == TYPE_TEXT)
        return refused("may give other labels than 1..n", size);
    const Node *partial =
        first_partial((Proof){size, node_symbol(loop->loop.name)}, loop->loop.body);
    partial = partial ? partial : first_partial((Proof){size}, loop->next);
    partial = partial ? partial
                      : first_partial((Proof){size, NULL, &(Anyone){rule->me}},
                                      rule->prefer->prefer.wants);
    if (partial)
        return refused("may tell one player from another", partial);
    plan->turns = loop;
    VEC_EACH (const CheckedColumn, column, checked->question.columns)
        mark_measures(plan, (Proof){size}, column->value);
    for (size_t i = 0; i < COUNT_OF(checked->question.filters); i++)
        mark_measures(plan, (Proof){size}, checked->question.filters[i]);
    return ALLOWED;
}
