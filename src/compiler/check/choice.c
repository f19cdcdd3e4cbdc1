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
               *puzzle = find_statement(c, STATEMENT_CHOOSE), *roll = find_roll(c, c->rule);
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

/* The type that can hold either kind of move. */
static Type common_move(Type a, Type b) {
    const Type x = type_of_cell(a), y = type_of_cell(b),
               cell = x == y                             ? x
                      : x == TYPE_TEXT || y == TYPE_TEXT ? TYPE_UNKNOWN
                                                         : TYPE_RATIO;
    return cell == TYPE_UNKNOWN                   ? TYPE_TEXT
           : type_has_rows(a) || type_has_rows(b) ? ROW_OF(cell)
                                                  : cell;
}

static void note_move(Checker *c, const Node *node, Type entry) {
    if (node_is_roll(node) || type_of_cell(entry) == TYPE_UNKNOWN)
        return;
    entry = type_as_kept(type_closed(entry));
    c->checked->rule.moves = c->has_moves ? common_move(c->checked->rule.moves, entry) : entry;
    c->has_moves = true;
}

/* Returns the type of what is picked. */
static Type check_picked(Checker *c, const Node *node) {
    check_expression(c, node->choice.list);
    const Type list = require_series(c, node->choice.list);
    note_move(c, node, type_of_entry(list));
    return type_as_kept(type_of_item(list));
}

static void check_each_chooses(Checker *c, Node *node) {
    const Symbol *scope = c->at.scope;
    Node *target = node->choice.target;
    may_use_people(c, node->span);
    declare(c, node->choice.player, SYMBOL_LOOP, c->body->labels);
    node->choice.scope = c->at.scope;
    const Type move = check_picked(c, node);
    if (target->kind == NODE_ENTRY)
        check_target(c, target, &(Node){.span = target->span, .type = move});
    else
        fault_help(mistake(c, target->span, "each of them needs an entry of his own to choose"),
                   "declare `each has %s = 0`, and choose `%s[%s]`", target->name.text,
                   target->name.text, node->choice.player->name.text);
    c->at.scope = scope;
}

void check_weights(Checker *c, Node *weights, Type type) {
    mark_amount(weights);
    check_as(c, weights, type);
    weights->are_weights = type == TYPE_LIST && type_has_fractions(weights->type);
}

void note_yield(const Checker *c) {
    c->checked->rule.may_revisit |= !c->function && c->at.in_open_loop;
}

void check_choice(Checker *c, Node *node) {
    if (!node_is_roll(node) && refuse_in_function(c, node, "choices") && !node->choice.target)
        return;
    Node *target = node->choice.target;
    node->choice.scope = c->at.scope;
    note_yield(c);
    if (node->statement == STATEMENT_EACH_CHOOSES) {
        check_each_chooses(c, node);
        return;
    }
    if (node->choice.weights)
        check_weights(c, node->choice.weights, target ? TYPE_LIST : TYPE_INT);
    if (node->choice.player) {
        check_expression(c, node->choice.player);
        require_label(c, node->choice.player, false);
    }
    if (node->choice.seen)
        check_view(c, node);
    if (!target) {
        note_move(c, node, TYPE_INT);
        check_options(c, node);
        return;
    }
    const Type move = check_picked(c, node);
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
    for (int part = 0; part < 2; part++) {
        NODE_EDIT_EACH (want, node_children(prefer).lists[part]) {
            mark_amount(want);
            check_as(c, want, TYPE_INT);
            prefer->type = type_has_fractions(want->type) ? TYPE_RATIO : prefer->type;
        }
    }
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
