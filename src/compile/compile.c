/* The order in which a rule and its question are compiled, and the checks on the file as
 * a whole. */
#include "compile/compiler.h"

#include "bytecode/liveness.h"

Question question_of(const Node *statement) {
    const Node *clauses = statement->b;
    return (Question){statement->a, clauses->a, {clauses->b}, clauses->c, statement->c};
}

/* The first choice that is a player's, or the first that is not. */
static const Node *find_choice(const Node *first, bool by_player) {
    NODE_EACH (node, first) {
        const Node *found =
            node->kind == NODE_CHOICE && (node->c != NULL) == by_player ? node : NULL;
        found = found ? found : find_choice(node->b, by_player);
        found = found ? found : find_choice(node->c, by_player);
        if (found)
            return found;
    }
    return NULL;
}

static void find_kind(Compiler *c) {
    const Node *game = find_choice(c->rule, true), *puzzle = find_choice(c->rule, false);
    const Node *roll = node_find(c->rule, NODE_ROLL);
    if (game && puzzle)
        fault_help(mistake(c, puzzle->span, "a rule cannot be both a puzzle and a game"),
                   "say whose choice this is with `player ... chooses`, as on line %u",
                   span_line(game->span));
    else if (puzzle && roll)
        fault_help(mistake(c, roll->span, "a puzzle has no `roll`"),
                   "make it a game, with `player 1 chooses` and `prefer`");
    c->program->kind = game ? KIND_GAME : puzzle ? KIND_PUZZLE : roll ? KIND_CHANCE : KIND_PLAIN;
    c->program->rolls = roll != NULL;
}

static void compile_preference(Compiler *c) {
    const Node *prefer = NULL;
    NODE_EACH (node, c->rule) {
        if (node->kind == NODE_PREFER && prefer)
            fault_help(mistake(c, node->span, "a game has one `prefer`"),
                       "list the wants on line %u, the greatest first", span_line(prefer->span));
        else if (node->kind == NODE_PREFER)
            prefer = node;
    }
    const bool is_game = c->program->kind == KIND_GAME;
    if (prefer && is_game)
        compile_prefer(c, prefer);
    else if (prefer)
        fault_help(mistake(c, prefer->span, "only a game has `prefer`"),
                   "give a player a choice with `player ... chooses`");
    else if (is_game && !node_find(c->rule, NODE_PREFER))
        fault_help(mistake(c, c->program->sites.items[0].span,
                           "this game does not say what its players want"),
                   "add a line such as `prefer survives(me)`");
}

/* Top-level variables outlive every temporary, so they come first. Their types are not known yet,
 * so each has a place kept in both banks. */
static void reserve_variables(Compiler *c) {
    Program *program = c->program;
    c->variables = c->top = program->rule_start = program->registers;
    NODE_EACH (node, c->rule) {
        if (node->kind == NODE_LET || node->kind == NODE_CHOICE || node->kind == NODE_ROLL)
            new_register(c, TYPE_INT);
        if (node->kind == NODE_LET || node->kind == NODE_EACH_HAS)
            new_register(c, TYPE_LIST);
    }
    if (node_find(c->rule, NODE_STOP))
        program->stopped_at = new_register(c, TYPE_INT).at;
    program->variables_end = c->top;
}

static void compile_rule(Compiler *c) {
    Program *program = c->program;
    c->phase = PHASE_RULE;
    reserve_variables(c);
    program->rule = (uint32_t)emit_landing(c, &(Jumps){0});
    emit(c, NOWHERE, OP_BEGIN, 0, 0, 0);
    if (program->stopped_at != NO_REGISTER)
        emit(c, NOWHERE, OP_MOVE, program->stopped_at, constant(c, INT(UINT32_MAX)), 0);
    NODE_EACH (node, c->rule)
        compile_statement(c, node);
    emit(c, NOWHERE, OP_END, 0, 0, 0);
    program->seats = c->seating != NULL;
    program->top_scope = c->scope;
    c->top = program->registers;
}

/* Lays the rule's variables over the bindings, which the rule itself could not see. */
static void rejoin_scopes(Compiler *c, const Symbol *bindings) {
    c->scope = bindings;
    VEC_EACH (const Symbol *const, symbol, c->program->symbols) {
        if (!(*symbol)->top_level || (*symbol)->kind != SYMBOL_VARIABLE)
            continue;
        Symbol *copy = arena_alloc(&c->program->arena, sizeof *copy);
        *copy = **symbol;
        copy->outer = c->scope;
        c->scope = copy;
    }
}

static void keep_watch(void *data, const Instruction *instruction, Live live) {
    Program *program = data;
    program->watches.items[instruction->a].live = live;
}

static void compile_all(Compiler *c) {
    Program *program = c->program;
    list_words(c);
    find_kind(c);
    compile_params(c);
    const Symbol *params = c->scope;
    compile_bindings(c);
    const Symbol *bindings = c->scope;
    Jumps rest_of_row = {0};
    program->bindings_end = emit_here(c);
    emit_jump(c, NOWHERE, OP_BOUND, 0, 0, &rest_of_row);
    compile_first(c);

    c->scope = params;
    compile_rule(c);
    find_symmetry(c);
    compile_preference(c);
    program->symmetric = c->turns != NULL;

    rejoin_scopes(c, bindings);
    c->top = program->registers;
    emit_landing(c, &rest_of_row);
    compile_question(c);
    find_stretches(c);
}

Program *compile(const Tree *tree, const Node *rule, const Question *question,
                 const Library *library, const Context *context, Faults *faults) {
    Program *program = mem_alloc(1, sizeof *program);
    *program = (Program){.library = library,
                         .source = rule ? rule->span.source : NULL,
                         .prefer = NO_ENTRY,
                         .stopped_at = NO_REGISTER,
                         .first = NO_ENTRY,
                         .expected = NO_ENTRY};
    Compiler c = {program,
                  context,
                  faults,
                  .rule = rule,
                  .question = question,
                  .meanings = mem_alloc(tree->node_count, sizeof(Symbol *))};
    compile_all(&c);
    const bool failed = c.latest.status != STATUS_DONE;
    if (!failed && program->watches.count > 0)
        liveness_find(program, &(Demand){{NO_ENTRY, NO_ENTRY}}, OP_AGAIN, keep_watch, program);
    interner_free(&c.constants);
    mem_free((void *)c.meanings);
    VEC_FREE(c.params);
    VEC_FREE(c.hoisted);
    if (!failed)
        return program;
    program_free(program);
    return NULL;
}
