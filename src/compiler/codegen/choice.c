/* Choices, rolls and preferences. */
#include "compiler/codegen/generator.h"
#include "language/recipe.h"

static Seen generate_seen(Generator *g, const Node *node, Register view) {
    const bool is_entry = node->kind == NODE_ENTRY && node->entry.list->kind == NODE_NAME &&
                          !type_is_list(node->entry.index->type);
    const Node *name = is_entry ? node->entry.list : node;
    Seen seen = {span_quote_in(name->span, &g->program->arena), SEEN_INT, node_is_by_label(name),
                 type_closed(type_of_entry(name->type))};
    const Extent mark = g->top;
    if (is_entry) {
        seen.kind = SEEN_ENTRY;
        emit(g, node->span, OP_PUSH, view, generate_whole(g, node->entry.index).at, 0);
    }
    const Value value =
        convert(g, node->span, generate_stored(g, node), is_entry ? seen.type : node->type);
    if (type_is_list(value.type)) {
        seen.kind = SEEN_LIST;
        const Value size = emit_result(g, node->span, g->top, TYPE_INT, OP_SIZE, value.at, 0);
        emit(g, node->span, OP_PUSH, view, size.at, 0);
    }
    emit(g, node->span, seen.kind == SEEN_LIST ? OP_APPEND : OP_PUSH, view, value.at, 0);
    g->top = mark;
    return seen;
}

static void generate_view(Generator *g, const Node *first, Site *site) {
    site->view = emit_result(g, site->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    Seen *seen = arena_alloc(&g->program->arena, node_count(first) * sizeof *seen);
    NODE_EACH (item, first)
        seen[site->seen_count++] = generate_seen(g, item, site->view);
    site->seen = seen;
}

/* The positions of the options whose conditions hold. */
static Value generate_open_options(Generator *g, const Node *node, Site *site) {
    const Value moves = emit_result(g, node->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0);
    site->texts =
        arena_alloc(&g->program->arena, node_count(node->choice.options) * sizeof *site->texts);
    Int move = 0;
    NODE_EACH (option, node->choice.options) {
        site->texts[move++] = option->option.text;
        Jumps closed = {0};
        if (option->option.guard)
            generate_branch(g, option->option.guard, false, &closed);
        emit(g, option->option.label, OP_PUSH, moves.at, constant(g, &move), 0);
        emit_landing(g, &closed);
    }
    return moves;
}

static void generate_option_bodies(Generator *g, const Node *node, Register chosen) {
    Jumps done = {0};
    Int move = 0;
    NODE_EACH (option, node->choice.options) {
        Jumps other = {0};
        move++;
        if (option->next)
            emit_jump(g, option->option.label, OP_IF_UNEQUAL, chosen, constant(g, &move), &other);
        generate_block(g, option->option.body);
        if (option->next)
            emit_jump(g, option->option.label, OP_JUMP, 0, 0, &done);
        emit_landing(g, &other);
    }
    emit_landing(g, &done);
}

static Register generate_player(Generator *g, const Node *player) {
    if (!player)
        return NO_REGISTER;
    const Extent mark = g->top;
    const Register label = generate_int(g, player);
    return player->type == TYPE_TEXT
               ? emit_result(g, player->span, mark, TYPE_INT, OP_PLAYER_NUMBER, label, 0).at
               : label;
}

/* A site with nothing special about it. */
static Site plain_site(const Generator *g, Span span, Type type) {
    return (Site){.span = span,
                  .type = type_closed(type),
                  .seats = g->body->seating != NULL,
                  .base = g->base,
                  .weights = NO_REGISTER,
                  .secret = NO_REGISTER,
                  .player = NO_REGISTER,
                  .view = NO_REGISTER,
                  .turn = g->turn};
}

static Site site_of(Generator *g, const Node *node) {
    const Node *target = node->choice.target, *list = node->choice.list;
    Site site = plain_site(g, node_heading(node),
                           list ? type_as_kept(type_of_entry(list->type)) : TYPE_INT);
    site.is_roll = node_is_roll(node);
    site.scope = node->choice.scope;
    site.target = target ? span_quote_in(target->span, &g->program->arena) : NULL;
    return site;
}

/* The VM sorts the options where they lie, so they need a register of their own. */
static Value generate_options(Generator *g, const Node *list) {
    const Extent mark = g->top;
    return emit_held(
        g, list->span, mark,
        convert(g, list->span, generate_expression(g, list), type_as_kept(list->type)));
}

static Register generate_weights(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Value given = generate_expression(g, node);
    if (given.type == TYPE_LIST)
        return emit_held(g, node->span, mark, given).at;
    return emit_held(g, node->span, mark,
                     emit_conversion(g, node->span, convert(g, node->span, given, TYPE_RATIOS),
                                     type_is_list(given.type) ? CONVERT_WEIGHTS : CONVERT_CHANCE))
        .at;
}

static Value emit_choose(Generator *g, Site site, Extent mark, Value options) {
    site.top = g->top;
    site.pc = emit_here(g);
    g->program->rule.weighs |= site.weights != NO_REGISTER;
    VEC_PUSH(g->program->rule.sites, site);
    const Value move = emit_result(g, site.span, mark, type_of_entry(options.type), OP_CHOOSE,
                                   options.at, (int32_t)g->program->rule.sites.count - 1);
    emit_trace(g, site.span);
    return move;
}

/* A deal is independent of all else and hidden, so it can wait until the player's first move. */
static void generate_deal(Generator *g, const Site *choice) {
    const Register dealt = g->program->rule.dealt;
    if (dealt == NO_REGISTER || choice->player == NO_REGISTER)
        return;
    const Extent mark = g->top;
    const Value strategies = new_register(g, TYPE_LIST);
    Site site = *choice;
    site.is_roll = site.is_deal = true;
    site.type = TYPE_INT;
    site.weights = new_register(g, TYPE_LIST).at;
    Jumps done = {0};
    emit_jump(g, site.span, OP_DEAL_DUE, strategies.at, site.player, &done);
    const Value strategy = emit_choose(g, site, mark, strategies);
    emit(g, site.span, OP_PUSH, dealt, site.player, 0);
    emit(g, site.span, OP_PUSH, dealt, strategy.at, 0);
    emit_landing(g, &done);
    g->top = mark;
}

/* Whether the moves replace every entry of a list, since nobody can have left by then. */
static bool replaces_whole_list(const Generator *g, const Node *node) {
    const Node *target = node->choice.target;
    if (target->kind != NODE_ENTRY || !node_symbol(target->entry.list) ||
        !node_symbol(target->entry.list)->by_label ||
        node_symbol(target->entry.index) != node_symbol(node->choice.player))
        return false;
    NODE_EACH (statement, g->body->statements)
        if (statement->span.start <= node->span.start && statement->kind != NODE_SEAT &&
            statement->effects.writes & ASPECT_DEPARTED)
            return false;
    return true;
}

/* The moves are stored only once all are made, so that nobody's options can depend on them. */
static void generate_each_chooses(Generator *g, const Node *node) {
    const Extent mark = g->top;
    Symbol *name = node_symbol(node->choice.player);
    Site site = site_of(g, node);
    const Value movers =
        emit_result(g, site.span, mark, type_of_list(name->value.type), OP_SURVIVORS, 0, 0);
    site.secret = emit_result(g, site.span, g->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    Iteration iteration = iteration_over(g, site.span, g->top, movers, &name->value);
    site.player = generate_player(g, node->choice.player);
    generate_deal(g, &site);
    const Extent before = g->top;
    const Value options = generate_options(g, node->choice.list);
    const Value move = emit_choose(g, site, before, options);
    emit(g, site.span, OP_PUSH, site.secret, move.at, 0);
    iteration_end(g, site.span, &iteration);

    /* So the states before need not differ by the moves of the round before that. */
    if (replaces_whole_list(g, node))
        emit(g, site.span, OP_FILL, node_symbol(node->choice.target->entry.list)->value.at,
             constant(g, INT(0)), 0);
    /* This second name takes the register of the first, which the site's scope refers to. */
    iteration = iteration_over(g, site.span, g->top, movers, &name->value);
    const Extent stored = g->top;
    generate_store(
        g, node->choice.target, node->choice.target->span,
        emit_result(g, site.span, stored, move.type, OP_ITEM, site.secret, iteration.counter),
        stored);
    iteration_end(g, site.span, &iteration);
    g->top = mark;
}

void generate_choice(Generator *g, const Node *node) {
    const Node *target = node->choice.target, *list = node->choice.list,
               *weights = node->choice.weights;
    if (node->statement == STATEMENT_EACH_CHOOSES) {
        generate_each_chooses(g, node);
        return;
    }
    if (node->choice.declares)
        variable_register(g, node_symbol(target));
    const Extent mark = g->top;
    Site site = site_of(g, node);
    site.player = generate_player(g, node->choice.player);
    generate_deal(g, &site);
    const Value options =
        target ? generate_options(g, list) : generate_open_options(g, node, &site);
    if (weights)
        site.weights = generate_weights(g, weights);
    if (node->choice.hides)
        generate_view(g, node->choice.seen, &site);
    const Value move = emit_choose(g, site, mark, options);
    if (target)
        generate_store(g, target, target->span, move, mark);
    else
        generate_option_bodies(g, node, move.at);
    g->top = mark;
}

Value generate_rolling_call(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Type type = type_closed(node->type);
    Site site = plain_site(g, node->span, type_is_list(type) ? ROW_OF(type_of_cell(type)) : type);
    site.is_roll = true;
    site.target = span_quote_in(node->span, &g->program->arena);
    const Value values = new_register(g, type_of_list(site.type));
    site.weights = emit_result(g, node->span, g->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    const Extent kept = g->top;
    emit(g, node->span, OP_DISTRIBUTE, values.at, 0,
         add_arguments(g, node, node->call.instance->number, site.type));
    g->top = kept;
    return convert(g, node->span, emit_choose(g, site, mark, values), type);
}

Value generate_recipe(Generator *g, const Node *node) {
    const Extent mark = g->top;
    const Value parts = emit_result(g, node->span, mark, TYPE_LIST, OP_CLEAR, 0, 0);
    const Int kind = node->items->number.value;
    NODE_EACH (part, node->items) {
        const Type kept = type_closed(type_as_kept(part->type)),
                   type = kind == RECIPE_MADE
                              ? type_is_list(kept) ? ROW_OF(type_of_cell(kept)) : kept
                          : part->next          ? kept
                          : kind == RECIPE_ERRS ? TYPE_RATIO
                                                : TYPE_INT;
        emit(g, part->span, OP_PUSH, parts.at, generate_as(g, part, type), 0);
    }
    return emit_result(g, node->span, mark, TYPE_WORD, OP_PACK, parts.at, 0);
}

/* Returns the entry. */
static uint32_t generate_wants(Generator *g, Span span, const Node *first) {
    const uint32_t entry = (uint32_t)emit_landing(g, &(Jumps){0});
    const Register me = g->checked->rule.me->value.at = g->program->rule.me;
    if (program_has_names(g->program))
        g->checked->rule.me->value = emit_result(g, span, g->top, TYPE_TEXT, OP_PLAYER_NAME, me, 0);
    const Value wants = emit_result(g, span, g->top, TYPE_LIST, OP_CLEAR, 0, 0);
    const Extent mark = g->top;
    NODE_EACH (want, first) {
        emit(g, want->span, OP_PUSH, wants.at, generate_as(g, want, g->program->rule.wanted), 0);
        g->top = mark;
    }
    emit(g, span, OP_RESULT, wants.at, 0, 0);
    return entry;
}

void generate_prefer(Generator *g, const Node *node) {
    RuleCode *rule = &g->program->rule;
    rule->me = new_register(g, TYPE_INT).at;
    rule->wants = node_count(node->prefer.wants);
    const char **name = rule->want_names =
        arena_alloc(&g->program->arena, rule->wants * sizeof *name);
    NODE_EACH (want, node->prefer.wants)
        *name++ = span_quote_in(want->span, &g->program->arena);
    rule->prefer = generate_wants(g, node->span, node->prefer.wants);
    if (node->prefer.forever)
        rule->forever = generate_wants(g, node->prefer.forever->span, node->prefer.forever);
}
