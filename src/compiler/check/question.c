/* A question's filters, its columns and what it expects. */
#include "compiler/check/checker.h"

Question question_of(const Node *statement) {
    return (Question){statement->question.columns,  statement->question.bindings,
                      {statement->question.where},  statement->question.first,
                      statement->question.expected, .is_claim = statement->kind == NODE_PROVE};
}

/* All of a question but its bindings, as the items of an array. */
#define PARTS_OF(question)                                                                      \
    {                                                                                           \
        (question)->columns, (question)->filters[0], (question)->filters[1], (question)->first, \
            (question)->expected                                                                \
    }

bool is_written_in_question(const Question *question, const char *name) {
    const Node *const parts[] = PARTS_OF(question);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (is_written_in(parts[i], name))
            return true;
    return false;
}

static bool calls_for_odds(const Node *node, const void *checker) {
    const Builtin *builtin = node->kind == NODE_CALL ? find_called_builtin(checker, node) : NULL;
    return builtin && builtin->needs == NEEDS_ODDS;
}

/* In a question that calls `chance` or `mean` anywhere, a bare `/` is exact. */
static bool is_exact(const Checker *c) {
    const Node *const parts[] = PARTS_OF(c->question);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (nodes_search(parts[i], calls_for_odds, c))
            return true;
    return false;
}

/* A checked copy of one expression of the question, which may be NULL. */
static Node *check_part(Checker *c, const Node *written) {
    Node *node = tree_copy(&c->checked->tree, written);
    c->column = node;
    if (node && written == c->question->expected && node->kind == NODE_LIST)
        node->type = check_mixed(c, node->items);
    else if (node)
        check_expression(c, node);
    c->checked->question.effects =
        effects_union(c->checked->question.effects, gather_effects(node));
    return node;
}

static void add_column(Checker *c, const char *name, const Node *value, bool added) {
    VEC_PUSH(c->checked->question.columns, (CheckedColumn){name, value, added});
}

static void add_symbol_column(Checker *c, Symbol *symbol, bool added) {
    Node *name = new_node(c, (Node){NODE_NAME, .span = symbol->span, .type = symbol->value.type,
                                    .name = {symbol->name, symbol}});
    gather_effects(name);
    add_column(c, symbol->name, name, added);
}

static void add_builtin_column(Checker *c, BuiltinId id, Span span) {
    const Builtin *builtin = builtin_info(id);
    Node *name = new_node(c, (Node){NODE_NAME, .span = span, .type = builtin_result(c, builtin),
                                    .name = {builtin->name, .builtin = builtin}});
    c->checked->question.effects =
        effects_union(c->checked->question.effects, gather_effects(name));
    add_column(c, builtin->name, name, false);
}

static void add_default_columns(Checker *c) {
    const CheckedRule *rule = &c->checked->rule;
    const Node *seating = rule->body.seating;
    const bool has_moves = rule->kind == KIND_GAME || rule->kind == KIND_PUZZLE;
    if (has_moves && !(c->question->draws && seating))
        add_builtin_column(c, BUILTIN_moves, node_heading(node_find(c->rule, NODE_CHOICE)));
    /* A trace or a picture shows who is left in its own way, however many they are. */
    if (seating && !c->checked->question.follows_people)
        add_builtin_column(c, BUILTIN_survivors, seating->span);
    if (seating || has_moves || rule->body.effects.writes & ASPECT_OUTPUT)
        return;
    VEC_EACH (Symbol *const, symbol, c->checked->symbols)
        if ((*symbol)->top_level && (*symbol)->kind == SYMBOL_VARIABLE && !(*symbol)->after_stop)
            add_symbol_column(c, *symbol, false);
}

static bool is_among(const Symbol *symbol, const Node *first) {
    NODE_EACH (node, first)
        if (node_symbol(node) == symbol)
            return true;
    return false;
}

static void check_columns(Checker *c) {
    Node *columns = NULL, **end = &columns;
    NODE_EACH (written, c->question->columns)
        if ((*end = check_part(c, written)))
            end = &(*end)->next;
    VEC_EACH (const Assignment, assignment, c->checked->question.assignments)
        if (assignment->shown && !c->inputs && !is_among(assignment->symbol, columns))
            add_symbol_column(c, assignment->symbol, columns != NULL);
    if (!columns)
        add_default_columns(c);
    NODE_EACH (column, columns)
        add_column(c, quoted(c, column->span), column, false);
}

/* A checked copy of a part that is worked out once for all the rows. */
static Node *check_once(Checker *c, const Node *written, const char *help) {
    Node *node = check_part(c, written);
    VEC_EACH (const Assignment, assignment, c->checked->question.assignments)
        if (assignment->shown && node_uses(node, assignment->symbol))
            fault_help(mistake(c, node->span,
                               "this is worked out once, so it cannot use the swept `%s`",
                               assignment->symbol->name),
                       "%s", help);
    return node;
}

void check_first(Checker *c) {
    Node *first =
        check_once(c, c->question->first, "give `first` a number, and keep rows with `where`");
    c->checked->question.first = first;
    if (first)
        require_type(c, first, TYPE_INT);
}

static bool is_sample_word(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_NUMBER && node->type == TYPE_WORD &&
           node->number.value == WORD_SAMPLE;
}

void check_question(Checker *c) {
    const Question *written = c->question;
    CheckedQuestion *question = &c->checked->question;
    question->has_own_columns = written->columns != NULL;
    question->traces = written->traces;
    question->keeps_tables = written->keeps_tables || c->inputs;
    question->spreads = written->spreads;
    question->draws = written->draws;
    VEC_EACH (const Assignment, assignment, question->assignments)
        question->gives_margins |= written->gives_margins &&
                                   assignment->symbol->kind == SYMBOL_SETTING &&
                                   node_search(assignment->value, is_sample_word, NULL);
    question->follows_people = written->traces || (written->draws && !question->last_swept);
    c->at.phase = PHASE_QUESTION;
    const bool columns_are_exact = c->at.exact || is_exact(c);
    for (size_t i = 0; i < COUNT_OF(written->filters); i++) {
        /* A `where` means the same whatever the columns are. */
        c->at.exact = nodes_search(written->filters[i], calls_for_odds, c);
        Node *filter = check_part(c, written->filters[i]);
        if (filter)
            require_type(c, filter, TYPE_INT);
        question->filters[i] = filter;
    }
    c->at.exact = columns_are_exact;
    check_columns(c);
    question->expected =
        check_once(c, written->expected, "to compare row by row, write `==` in place of `is`");
}
