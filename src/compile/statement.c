/* Statements: variables, blocks, branches and printing. */
#include "compile/compiler.h"

static void compile_let(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    Value value = compile_expression(c, node->b);
    if (node->kind == NODE_EACH_HAS && use_people(c, node->span, true)) {
        const bool deals = value.type == TYPE_LIST;
        value = emit_result(c, node->span, mark, TYPE_LIST, deals ? OP_DEAL : OP_FILL, value.at, 0);
        emit_variant(c, deals);
    } else if (node->kind == NODE_EACH_HAS) {
        value = UNKNOWN;
    }
    c->top = mark;
    const Value variable = variable_register(c, value.type);
    emit_move(c, node->span, variable, value, mark);
    declare_variable(c, node->a, variable)->by_label = node->kind == NODE_EACH_HAS;
}

static const Symbol *resolve_variable(Compiler *c, const Node *name) {
    const Symbol *symbol = resolve(c, name);
    if (symbol && symbol->kind == SYMBOL_VARIABLE)
        return symbol;
    if (!symbol && !resolve_builtin(c, name))
        unknown_name(c, name, false);
    else
        fault_help(mistake(c, name->span, "`%s` is %s, and cannot be changed", name->text,
                           !symbol                        ? "built in"
                           : symbol->kind == SYMBOL_PARAM ? "a param"
                                                          : "a loop's own name"),
                   "copy it into a variable, as in `let my_%s = %s`", name->text, name->text);
    return NULL;
}

void compile_store(Compiler *c, const Node *target, Span span, Value value, Extent mark) {
    const bool entry = target->kind == NODE_INDEX;
    const Symbol *symbol = resolve_variable(c, entry ? target->a : target);
    if (!symbol)
        return;
    if (entry) {
        const Register list = convert(c, target->a->span, symbol->value, TYPE_LIST).at;
        const Register stored = convert(c, span, value, TYPE_INT).at;
        emit(c, target->span, OP_SET_ITEM, list, compile_index(c, symbol, target->b), stored);
    } else if (symbol->by_label) {
        emit(c, span, value.type == TYPE_LIST ? OP_DEAL : OP_FILL, symbol->value.at, value.at, 0);
    } else {
        emit_move(c, span, symbol->value, convert(c, span, value, symbol->value.type), mark);
    }
}

/* `xs = [xs, ...]` appends in place, so that a list built in a loop takes linear time. */
static bool compile_extension(Compiler *c, const Node *node) {
    const Symbol *symbol = resolve(c, node->a);
    const Node *head = node->b->kind == NODE_LIST ? node->b->a : NULL;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->value.type != TYPE_LIST ||
        symbol->by_label || !head || resolve(c, head) != symbol)
        return false;
    emit(c, node->b->span, OP_APPEND, symbol->value.at,
         compile_join(c, node->b->span, head->next).at, 0);
    return true;
}

static void compile_if(Compiler *c, const Node *node) {
    Jumps otherwise = {0}, done = {0};
    compile_branch(c, node->a, false, &otherwise);
    compile_block(c, node->b);
    if (node->c)
        emit_jump(c, node->span, OP_JUMP, 0, 0, &done);
    emit_landing(c, &otherwise);
    compile_block(c, node->c);
    emit_landing(c, &done);
}

static void compile_print(Compiler *c, const Node *node) {
    Jumps done = {0};
    c->program->prints = true;
    emit_jump(c, node->span, OP_IF_UNSHOWN, 0, 0, &done);
    NODE_EACH (item, node->a) {
        const Extent mark = c->top;
        if (item->kind == NODE_TEXT) {
            VEC_PUSH(c->program->texts, item->text);
            emit(c, item->span, OP_PRINT_TEXT, (int32_t)c->program->texts.count - 1, 0, 0);
        } else {
            emit(c, item->span, OP_PRINT,
                 as_list(c, item->span, compile_expression(c, item), TYPE_LIST).at, 0, 0);
        }
        emit_variant(c, !item->next);
        c->top = mark;
    }
    emit_landing(c, &done);
}

static void compile_require(Compiler *c, const Node *node) {
    if (c->program->kind != KIND_PUZZLE)
        fault_help(
            mistake(c, node->span, "only a puzzle has `require`, and this rule has no `choose`"),
            "to end the run early, write `if not (...) { stop }`");
    Jumps holds = {0};
    compile_branch(c, node->a, true, &holds);
    emit(c, node->span, OP_DEAD_END, 0, 0, 0);
    emit_landing(c, &holds);
}

static void compile_exit(Compiler *c, const Node *node) {
    if (node->kind == NODE_STOP) {
        c->stopped = true;
        emit(c, node->span, OP_MOVE, c->program->stopped_at, constant(c, INT(node->span.start)), 0);
        emit(c, node->span, OP_END, 0, 0, 0);
    } else if (c->loop) {
        emit_jump(c, node->span, OP_JUMP, 0, 0, &c->loop->exit);
    } else {
        fault_help(mistake(c, node->span, "this `break` is in no loop"),
                   "to end the run, write `stop`");
    }
}

/* The lines that stand apart from the run are compiled elsewhere. */
static void check_top_level(Compiler *c, const Node *node) {
    if (c->depth > 0)
        fault_help(mistake(c, node->span, "this line cannot stand inside a block"),
                   node->kind == NODE_SHOW
                       ? "move it out, or write `print` to see values along the way"
                       : "move it out of the braces");
}

void compile_statement(Compiler *c, const Node *node) {
    const Extent mark = c->top;
    switch (node->kind) {
    case NODE_PARAM:
    case NODE_SET:
    case NODE_USE:
    case NODE_PREFER:
    case NODE_SHOW:
    case NODE_EXPECT:
        check_top_level(c, node);
        break;
    case NODE_LET:
    case NODE_EACH_HAS:
        compile_let(c, node);
        return;
    case NODE_CHOICE:
    case NODE_ROLL:
        compile_choice(c, node);
        return;
    case NODE_ASSIGN:
        if (!compile_extension(c, node))
            compile_store(c, node->a, node->b->span, compile_expression(c, node->b), mark);
        break;
    case NODE_IF:
        compile_if(c, node);
        break;
    case NODE_REPEAT:
        compile_repeat(c, node);
        break;
    case NODE_FOR:
        compile_for(c, node);
        break;
    case NODE_BREAK:
    case NODE_STOP:
        compile_exit(c, node);
        break;
    case NODE_PRINT:
        compile_print(c, node);
        break;
    case NODE_REQUIRE:
        compile_require(c, node);
        break;
    default:
        compile_people_statement(c, node);
    }
    c->top = mark;
}

void compile_block(Compiler *c, const Node *first) {
    const Extent mark = c->top;
    const Symbol *scope = c->scope, *block = c->block;
    c->block = scope;
    c->depth++;
    NODE_EACH (node, first)
        compile_statement(c, node);
    c->depth--;
    c->block = block;
    c->scope = scope;
    c->top = mark;
}
