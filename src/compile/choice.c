/* Choices, rolls and preferences. */
#include "compile/compiler.h"

static Seen compile_seen(Compiler *c, const Node *node, Register view) {
    const Node *name = node->kind == NODE_INDEX ? node->a : node;
    const Symbol *symbol = resolve(c, name);
    const Builtin *builtin = resolve_builtin(c, name);
    Seen seen = {name->text, SEEN_INT, symbol ? symbol->by_label : builtin && builtin->by_label};
    const Extent mark = c->top;
    if (node->kind == NODE_INDEX) {
        seen.kind = SEEN_ENTRY;
        emit(c, node->span, OP_PUSH, view, compile_int(c, node->b), 0);
    }
    const Value value = compile_expression(c, node);
    if (value.type == TYPE_LIST) {
        seen.kind = SEEN_LIST;
        const Value size = emit_result(c, node->span, c->top, TYPE_INT, OP_FOLD, value.at, 0);
        emit_variant(c, FUNCTION_SIZE);
        emit(c, node->span, OP_PUSH, view, size.at, 0);
    }
    emit(c, node->span, value.type == TYPE_LIST ? OP_APPEND : OP_PUSH, view, value.at, 0);
    c->top = mark;
    return seen;
}

static void compile_view(Compiler *c, const Node *node, Site *site) {
    if (!node->c)
        fault_help(mistake(c, node->d->span, "only a player has `seeing`"),
                   "write `player 1 chooses`");
    c->program->hides = true;
    site->view = emit_result(c, node->d->span, c->top, TYPE_LIST, OP_CLEAR, 0, 0).at;
    Seen *seen = arena_alloc(&c->program->arena, node_count(node->d) * sizeof *seen);
    NODE_EACH (item, node->d)
        seen[site->seen_count++] = compile_seen(c, item, site->view);
    site->seen = seen;
}

/* The positions of the options whose conditions hold. */
static Value compile_open_options(Compiler *c, const Node *node, Site *site) {
    if (!node->b)
        fault_help(mistake(c, node->span, "this choice has no options"),
                   "add lines such as `option \"wait\" { }`");
    const Value moves = emit_result(c, node->span, c->top, TYPE_LIST, OP_CLEAR, 0, 0);
    site->texts = arena_alloc(&c->program->arena, node_count(node->b) * sizeof *site->texts);
    int64_t move = 0;
    NODE_EACH (option, node->b) {
        site->texts[move++] = option->a->text;
        Jumps closed = {0};
        if (option->c)
            compile_branch(c, option->c, false, &closed);
        emit(c, option->a->span, OP_PUSH, moves.at, constant(c, &move), 0);
        emit_landing(c, &closed);
    }
    return moves;
}

static void compile_option_bodies(Compiler *c, const Node *node, Register chosen) {
    Jumps done = {0};
    int64_t move = 0;
    NODE_EACH (option, node->b) {
        Jumps other = {0};
        move++;
        if (option->next)
            emit_jump(c, option->a->span, OP_IF_UNEQUAL, chosen, constant(c, &move), &other);
        compile_block(c, option->b);
        if (option->next)
            emit_jump(c, option->a->span, OP_JUMP, 0, 0, &done);
        emit_landing(c, &other);
    }
    emit_landing(c, &done);
}

/* A choice with options is named by its first line. */
static Span span_of_choice(const Node *node) {
    Span span = node->span;
    if (!node->a)
        span.end = span.start + (uint32_t)strcspn(span.source->text + span.start, "{\n");
    while (span.end > span.start && span.source->text[span.end - 1] == ' ')
        span.end--;
    return span;
}

void compile_choice(Compiler *c, const Node *node) {
    Program *program = c->program;
    const bool declares = node->a && node->a->kind == NODE_NAME && !resolve(c, node->a);
    const Value fresh = declares ? variable_register(c, TYPE_INT) : UNKNOWN;
    const Extent mark = c->top;
    Site site = {.span = span_of_choice(node),
                 .is_roll = node->kind == NODE_ROLL,
                 .player = NO_REGISTER,
                 .view = NO_REGISTER,
                 .turn = NO_REGISTER,
                 .scope = c->scope};
    if (node->c)
        site.player = compile_int(c, node->c);
    const Extent before_options = c->top;
    /* The VM sorts the options where they lie, so they need a register of their own. */
    const Value options = node->a ? emit_held(c, node->b->span, before_options,
                                              (Value){TYPE_LIST, compile_list(c, node->b)})
                                  : compile_open_options(c, node, &site);
    if (node->d)
        compile_view(c, node, &site);
    site.target = node->a ? quoted(c, node->a->span) : NULL;
    site.top = c->top;
    site.pc = emit_here(c);
    VEC_PUSH(program->sites, site);
    const Value move = emit_result(c, site.span, mark, TYPE_INT, OP_CHOOSE, options.at,
                                   (int32_t)program->sites.count - 1);

    emit_trace(c, site.span);
    if (!program->dense_because.source)
        program->dense_because = site.span;
    for (const Loop *loop = c->loop; loop; loop = loop->outer)
        program->may_revisit |= loop->is_open;
    if (declares)
        declare_variable(c, node->a, fresh);
    if (node->a)
        compile_store(c, node->a, node->a->span, move, mark);
    else
        compile_option_bodies(c, node, move.at);
    c->top = mark;
}

void compile_prefer(Compiler *c, const Node *node) {
    Program *program = c->program;
    const Symbol *scope = c->scope;
    c->phase = PHASE_PREFER;
    program->prefer = emit_here(c);
    program->me = new_register(c, TYPE_INT).at;
    const Symbol *me = declare(c, &(Node){.text = "me", .span = node->span, .number = node->number},
                               SYMBOL_LOOP, (Value){TYPE_INT, program->me});
    const Value wants = emit_result(c, node->span, c->top, TYPE_LIST, OP_CLEAR, 0, 0);
    const Extent mark = c->top;
    NODE_EACH (want, node->a) {
        emit(c, want->span, OP_PUSH, wants.at, compile_int(c, want), 0);
        c->top = mark;
        if (c->turns && !is_symmetric(c, want, me))
            c->turns = NULL;
    }
    emit(c, node->span, OP_RESULT, wants.at, 0, 0);
    c->scope = scope;
}
