/* The statements that seat people, move the pointer and remove. */
#include "compiler/check/checker.h"

void check_seating(Checker *c, Node *node) {
    if (c->body->seating)
        fault_help(mistake(c, node->span, "the people are already seated, on line %u",
                           span_line(c->body->seating->span)),
                   "a %s has one line or circle", c->function ? "function" : "rule");
    else if (c->at.depth > 0)
        fault_help(mistake(c, node->span, "people cannot be seated inside a block"),
                   "move this out; to choose a size, write `of if ... then ... else ...`");
    Node *people = node->operand;
    const Type type = check_expression(c, people);
    if (type == TYPE_TEXT || type_is_table(type))
        require_type(c, people, ANY_LIST);
    if (c->body->seating)
        return;
    /* Where nobody is seated, the labels are whatever the newcomers' are. */
    const bool is_empty = people->kind == NODE_NUMBER && people->number.value == 0;
    c->body->seating = node;
    c->body->labels = hinted(c, node->span,
                             is_empty            ? TYPE_OPEN
                             : type == TYPE_OPEN ? TYPE_INT
                                                 : type_made_whole(type_of_cell(type)));
}

bool require_label(Checker *c, Node *node, bool many) {
    const Type labels = c->body->labels;
    if (c->body->seating)
        learn_entries(c, c->body->seating->span, labels, type_made_whole(node->type));
    return require_type(c, node, many ? type_of_list(labels) : labels);
}

static void check_operand(Checker *c, Node *operand, Operand kind, Phrase phrase) {
    const bool is_phrased = kind == OPERAND_WHO || kind == OPERAND_WHERE;
    const bool many = is_phrased && phrase_takes_list(phrase);
    check_expression(c, operand);
    if (is_phrased ? phrase_names_labels(phrase) : kind == OPERAND_LABEL)
        require_label(c, operand, many);
    else
        require_type(c, operand, many ? TYPE_LIST : TYPE_INT);
}

/* Outside any loop, `count every k` stands for `repeat down to 1 { count every k }`. */
static void give_own_loop(Checker *c, Node *node) {
    Node *count = new_node(c, *node);
    count->next = NULL;
    node->kind = NODE_REPEAT;
    node->statement = STATEMENT_REPEAT_DOWN_TO;
    node->repeat.limit = new_number(c, node->span, 1);
    node->repeat.body = count;
}

void check_action(Checker *c, Node *node) {
    if (may_use_people(c, node->span) && node->statement == STATEMENT_REMOVE_EVERY &&
        c->body->seating->statement == STATEMENT_CIRCLE)
        fault_help(mistake(c, node->span,
                           "`remove every` makes one pass along a line, and a circle has no end"),
                   "write `count every %s`", quoted(c, node->action.operands[0]->span));
    for (size_t i = 0; i < MOST_OPERANDS; i++)
        if (node->action.operands[i])
            check_operand(c, node->action.operands[i], statement_info(node->statement)->operands[i],
                          node->action.phrases[i]);
    node->action.scope = c->at.scope;
    if (node->statement == STATEMENT_COUNT_EVERY && !c->at.in_loop)
        give_own_loop(c, node);
}

void check_remove_each(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    may_use_people(c, node->span);
    declare(c, node->removal.name, SYMBOL_LOOP, c->body->labels);
    check_as(c, node->removal.condition, TYPE_INT);
    c->at.scope = scope;
}
