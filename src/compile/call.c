/* Calls of built-in functions and of Lua. */
#include "compile/compiler.h"

bool find_function(const char *name, Function *function) {
    for (*function = 0; *function < FUNCTION_COUNT; ++*function)
        if (strcmp(maths_name(*function), name) == 0)
            return true;
    return false;
}

bool is_measure(const char *name) {
    return strcmp(name, "plays") == 0 || strcmp(name, "chance") == 0 || strcmp(name, "mean") == 0;
}

static bool has_one_argument(Compiler *c, const Node *call) {
    if (node_count(call->b) == 1)
        return true;
    mistake(c, call->span, "`%s` takes one value, not %zu", call->a->text, node_count(call->b));
    return false;
}

/* A function of a list, or of one number, that may turn out to hold fractions. */
static Value apply(Compiler *c, const Node *call, Extent mark, Function function, Value argument) {
    const Span span = call->b->span;
    const bool of_number = function <= FUNCTION_FIB, gives_list = function >= FUNCTION_SORTED;
    const bool fractions = argument.type == (of_number ? TYPE_RATIO : TYPE_RATIOS);
    const bool keeps_fractions = function == FUNCTION_ABS || function == FUNCTION_SORTED ||
                                 function == FUNCTION_REVERSED ||
                                 (function >= FUNCTION_MIN && function <= FUNCTION_SUM);
    Value result;
    if (fractions && keeps_fractions) {
        result = emit_result(c, call->span, mark, gives_list ? TYPE_RATIOS : TYPE_RATIO,
                             OP_RATIO_APPLY, argument.at, 0);
    } else if (of_number) {
        result = emit_result(c, call->span, mark, TYPE_INT, OP_APPLY,
                             convert(c, span, argument, TYPE_INT).at, 0);
    } else {
        if (!fractions || function != FUNCTION_SIZE)
            argument = convert(c, span, argument, TYPE_LIST);
        result = emit_result(c, call->span, mark, gives_list ? TYPE_LIST : TYPE_INT,
                             gives_list ? OP_TRANSFORM : OP_FOLD, argument.at, 0);
    }
    emit_variant(c, (int)function);
    if (fractions && function == FUNCTION_SIZE)
        emit(c, call->span, OP_DIVIDE, result.at, result.at, constant(c, INT(2)));
    return result;
}

static Value compile_function(Compiler *c, const Node *call, Function function) {
    const Extent mark = c->top;
    const Node *first = call->b;
    if (function < FUNCTION_MIN || function > FUNCTION_ANY)
        return has_one_argument(c, call)
                   ? apply(c, call, mark, function, compile_expression(c, first))
                   : UNKNOWN;
    if (!first) {
        mistake(c, call->span, "`%s` takes several numbers or a list", call->a->text);
        return UNKNOWN;
    }
    Value list;
    if (first->kind == NODE_COMPREHENSION) {
        list = compile_comprehension(c, first, OP_GATHER, (int)function);
    } else if (first->next) {
        list = compile_join(c, call->span, first);
    } else {
        list = compile_expression(c, first);
        if (list.type == TYPE_INT || list.type == TYPE_RATIO)
            list = as_list(c, first->span, list, list.type == TYPE_INT ? TYPE_LIST : TYPE_RATIOS);
    }
    return apply(c, call, mark, function, list);
}

static Value compile_lua_call(Compiler *c, const Node *call, uint32_t function) {
    const Extent mark = c->top;
    const size_t count = node_count(call->b);
    Value *arguments = arena_alloc(&c->program->arena, count * sizeof *arguments),
          *next = arguments;
    NODE_EACH (node, call->b) {
        const Value value = compile_expression(c, node);
        const bool list = value.type == TYPE_LIST || value.type == TYPE_RATIOS;
        *next++ = convert(c, node->span, value, list ? TYPE_LIST : TYPE_INT);
    }
    VEC_PUSH(c->program->calls, (LuaCall){function, count, arguments});
    return emit_result(c, call->span, mark, TYPE_INT, OP_CALL_LUA, 0,
                       (int32_t)c->program->calls.count - 1);
}

/* The code to run on each finished play lies in the question's, and is jumped over. */
static void compile_measured(Compiler *c, const Node *call) {
    const Extent mark = c->top;
    const bool exact = c->exact;
    Jumps after = {0};
    emit_jump(c, call->span, OP_JUMP, 0, 0, &after);
    VEC_PUSH(c->program->measures, (Measure){emit_here(c), strcmp(call->a->text, "plays") != 0});
    c->phase = PHASE_MEASURE;
    c->exact = false;
    const Value result = emit_result(c, call->span, mark, TYPE_LIST, OP_CLEAR, 0, 0);
    if (strcmp(call->a->text, "mean") == 0) {
        emit(c, call->span, OP_PUSH, result.at, compile_int(c, call->b), 0);
    } else {
        Jumps fails = {0};
        if (call->b)
            compile_branch(c, call->b, false, &fails);
        emit(c, call->span, OP_PUSH, result.at, constant(c, INT(1)), 0);
        emit_landing(c, &fails);
    }
    emit(c, call->span, OP_RESULT, result.at, 0, 0);
    emit_landing(c, &after);
    VEC_LAST(c->program->measures).symmetric =
        c->turns && (!call->b || is_symmetric(c, call->b, NULL));
    c->phase = PHASE_QUESTION;
    c->exact = exact;
    c->top = mark;
}

static Value compile_measure(Compiler *c, const Node *call) {
    const bool counts = strcmp(call->a->text, "plays") == 0;
    const RuleKind kind = c->program->kind;
    const bool usable =
        counts ? use_solver(c, call->a, kind != KIND_PLAIN, "a game, a puzzle or a rule with rolls")
               : use_solver(c, call->a, kind == KIND_GAME || kind == KIND_CHANCE,
                            "a game or a rule with rolls");
    if (!usable || (!(counts && !call->b) && !has_one_argument(c, call)))
        return UNKNOWN;
    compile_measured(c, call);
    const Value total = emit_result(c, call->span, c->top, TYPE_RATIO, OP_MEASURE, 0,
                                    (int32_t)c->program->measures.count - 1);
    return counts ? convert(c, call->span, total, TYPE_INT) : total;
}

/* `survives(p)` and `best(i)`. */
static Value compile_enquiry(Compiler *c, const Node *call, Opcode opcode) {
    const Extent mark = c->top;
    const bool usable =
        opcode == OP_SURVIVES
            ? use_people(c, call->span, true)
            : use_solver(c, call->a, c->program->kind >= KIND_PUZZLE, "a game or a puzzle");
    if (!usable || !has_one_argument(c, call))
        return UNKNOWN;
    if (opcode == OP_BEST)
        need_run(c, call->span);
    return emit_result(c, call->span, mark, opcode == OP_BEST ? TYPE_LIST : TYPE_INT, opcode,
                       compile_int(c, call->b), 0);
}

void hoist_extremes(Compiler *c, const Node *node, const Node *name) {
    /* A comprehension may hide the list behind a name of its own. */
    if (!c->context->shortcuts || node->kind == NODE_COMPREHENSION)
        return;
    const bool extreme = node->kind == NODE_CALL &&
                         (!strcmp(node->a->text, "min") || !strcmp(node->a->text, "max")) &&
                         node_count(node->b) == 1 && !node_mentions(node, name->text) &&
                         !library_has_function(c->program->library, node->a->text);
    const Symbol *list = extreme ? resolve(c, node->b) : NULL;
    if (list && list->by_label) {
        const Hoisted hoisted = {node, compile_call(c, node)};
        VEC_PUSH(c->hoisted, hoisted);
        return;
    }
    const Node *const children[] = {node->a, node->b, node->c};
    for (size_t i = 0; i < COUNT_OF(children); i++)
        NODE_EACH (child, children[i])
            hoist_extremes(c, child, name);
}

Value compile_call(Compiler *c, const Node *node) {
    VEC_EACH (const Hoisted, hoisted, c->hoisted)
        if (hoisted->call == node)
            return hoisted->value;
    const char *name = node->a->text;
    const Library *library = c->program->library;
    const Symbol *symbol = resolve(c, node->a);
    for (uint32_t i = 0; !symbol && i < library->functions.count; i++)
        if (strcmp(library->functions.items[i], name) == 0)
            return compile_lua_call(c, node, i);

    Function function = 0;
    if (symbol || resolve_builtin(c, node->a)) {
        Fault *fault = mistake(c, node->a->span, "`%s` is not a function", name);
        if (symbol && find_function(name, &function))
            fault_help(fault, "the `%s` on line %u hides the function: rename it", name,
                       span_line(symbol->span));
        else
            fault_help(fault, "an entry of a list is written `%s[i]`", name);
    } else if (find_function(name, &function)) {
        return compile_function(c, node, function);
    } else if (is_measure(name)) {
        return compile_measure(c, node);
    } else if (strcmp(name, "survives") == 0 || strcmp(name, "best") == 0) {
        return compile_enquiry(c, node, name[0] == 's' ? OP_SURVIVES : OP_BEST);
    } else {
        unknown_name(c, node->a, true);
    }
    return UNKNOWN;
}
