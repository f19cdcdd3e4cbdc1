/* Choices, rolls and preferences, and whether they make the rule a puzzle or a game. */
#include "compiler/check/checker.h"

static bool is_statement(const Node *node, const void *statement) {
    return node->statement == *(const Statement *)statement;
}

static const Node *find_statement(const Checker *c, Statement statement) {
    return nodes_search(c->rule, is_statement, &statement);
}

void check_rule_kind(Checker *c) {
    const Node *together = find_statement(c, STATEMENT_EACH_CHOOSES),
               *game = together ? together : find_statement(c, STATEMENT_PLAYER_CHOOSES),
               *puzzle = find_statement(c, STATEMENT_CHOOSE),
               *roll = find_statement(c, STATEMENT_ROLL);
    if (game && puzzle)
        fault_help(mistake(c, puzzle->span, "a rule cannot be both a puzzle and a game"),
                   "say whose choice this is with `player ... chooses`, as on line %u",
                   span_line(game->span));
    else if (puzzle && roll)
        fault_help(mistake(c, roll->span, "a puzzle has no `roll`"),
                   "make it a game, with `player 1 chooses` and `prefer`");
    CheckedRule *rule = &c->checked->rule;
    rule->kind = game ? KIND_GAME : puzzle ? KIND_PUZZLE : roll ? KIND_CHANCE : KIND_PLAIN;
    rule->rolls = roll != NULL;
    rule->simultaneous = together != NULL;
}

static void check_view(Checker *c, Node *node) {
    if (!node->choice.player)
        fault_help(mistake(c, node->choice.seen->span, "only a player has `seeing`"),
                   "write `player 1 chooses`");
    const Node *first = node->choice.seen;
    c->checked->rule.hides = node->choice.hides = true;
    if (first->kind == NODE_NAME && !first->next && strcmp(first->name.text, "nothing") == 0 &&
        !look_up(c, first->name.text))
        node->choice.seen = NULL;
    NODE_EDIT_EACH (item, node->choice.seen)
        check_expression(c, item);
}

static void check_options(Checker *c, const Node *node) {
    if (!node->choice.options)
        fault_help(mistake(c, node->span, "this choice has no options"),
                   "add lines such as `option \"wait\" { }`");
    NODE_EDIT_EACH (option, node->choice.options) {
        if (option->option.guard)
            check_as(c, option->option.guard, TYPE_INT);
        check_block(c, &option->option.body);
    }
}

static void check_each_chooses(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    Node *target = node->choice.target;
    may_use_people(c, node->span);
    declare(c, node->choice.player, SYMBOL_LOOP, c->body->labels);
    node->choice.scope = c->at.scope;
    const Type move = check_as(c, node->choice.list, LIST_OF(TYPE_ANY))
                          ? type_of_entry(node->choice.list->type)
                          : TYPE_UNKNOWN;
    c->checked->rule.moves = move == TYPE_TEXT ? move : c->checked->rule.moves;
    if (target->kind == NODE_ENTRY)
        check_target(c, target, &(Node){.span = target->span, .type = move});
    else
        fault_help(mistake(c, target->span, "each of them needs an entry of his own to choose"),
                   "declare `each has %s = 0`, and choose `%s[%s]`", target->name.text,
                   target->name.text, node->choice.player->name.text);
    c->at.scope = scope;
}

void check_choice(Checker *c, Node *node) {
    if (refuse_in_function(c, node, node->statement == STATEMENT_ROLL ? "`roll`" : "choices") &&
        !node->choice.target)
        return;
    Node *target = node->choice.target;
    node->choice.scope = c->at.scope;
    c->checked->rule.may_revisit |= c->at.in_open_loop;
    if (node->statement == STATEMENT_EACH_CHOOSES) {
        check_each_chooses(c, node);
        return;
    }
    if (node->choice.weights)
        check_as(c, node->choice.weights, TYPE_LIST);
    if (node->choice.player) {
        check_expression(c, node->choice.player);
        require_label(c, node->choice.player, false);
    }
    if (node->choice.seen)
        check_view(c, node);
    if (!target) {
        check_options(c, node);
        return;
    }
    const Type move = check_as(c, node->choice.list, LIST_OF(TYPE_ANY))
                          ? type_of_entry(node->choice.list->type)
                          : TYPE_UNKNOWN;
    if (move == TYPE_TEXT && node->statement != STATEMENT_ROLL)
        c->checked->rule.moves = TYPE_TEXT;
    node->choice.declares = target->kind == NODE_NAME && !look_up(c, target->name.text);
    if (node->choice.declares)
        declare_variable(c, target, move);
    else
        check_target(c, target, &(Node){.span = target->span, .type = move});
}

static void check_wants(Checker *c, Node *prefer) {
    const Position outside = c->at;
    c->at.phase = PHASE_PREFER;
    Node me = {NODE_NAME, .span = prefer->span, .name.text = builtin_info(BUILTIN_me)->name};
    c->checked->rule.me = declare(c, &me, SYMBOL_LOOP, c->body->labels);
    NODE_EDIT_EACH (want, prefer->prefer.wants)
        check_as(c, want, TYPE_INT);
    NODE_EDIT_EACH (worth, prefer->prefer.forever)
        check_as(c, worth, TYPE_INT);
    gather_effects(prefer);
    const Node *forever = prefer->prefer.forever;
    if (forever && node_count(forever) != node_count(prefer->prefer.wants))
        mistake(c, forever->span, "`forever` needs one value for each of the %zu wants",
                node_count(prefer->prefer.wants));
    NODE_EACH (worth, forever)
        if (worth->effects.reads)
            mistake(c, worth->span,
                    "a play that never ends has no last state, so this may use only `me` and the "
                    "params");
    c->checked->rule.prefer = prefer;
    c->at = outside;
}

void check_preference(Checker *c) {
    const Node *prefer = NULL;
    NODE_EACH (node, c->rule) {
        if (node->kind == NODE_PREFER && prefer)
            fault_help(mistake(c, node->span, "a game has one `prefer`"),
                       "list the wants on line %u, the greatest first", span_line(prefer->span));
        else if (node->kind == NODE_PREFER)
            prefer = node;
    }
    const bool is_game = c->checked->rule.kind == KIND_GAME;
    if (prefer && is_game)
        check_wants(c, tree_copy(&c->checked->tree, prefer));
    else if (prefer)
        fault_help(mistake(c, prefer->span, "only a game has `prefer`"),
                   "give a player a choice with `player ... chooses`");
    else if (is_game && !node_find(c->rule, NODE_PREFER))
        fault_help(mistake(c, node_heading(node_find(c->rule, NODE_CHOICE)),
                           "this game does not say what its players want"),
                   "add a line such as `prefer survives(me)`");
}
