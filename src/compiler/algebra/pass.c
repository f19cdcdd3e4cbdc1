/* Following the passes of a loop until it repeats itself. */
#include "compiler/algebra/undo.h"

enum { MOST_PASSES = 12 };

static bool uses_pointer(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_ACTION && !node_does(node, PRIMITIVE_REVERSE) &&
           node->effects.reads & ASPECT_POINTER;
}

bool loop_is_counted(const Node *loop) {
    return loop->kind == NODE_FOR || loop->statement == STATEMENT_REPEAT_TIMES;
}

static const Node *body_of(const Node *loop) {
    return loop->kind == NODE_FOR ? loop->loop.body : loop->repeat.body;
}

static unsigned find_frame(const Executor *exec, const Node *loop) {
    return !exec->here && node_search(loop, uses_pointer, NULL) ? BY_POINTER : BY_PLACE;
}

static bool is_loose(const Symbolic *value) {
    return value->count == 1 && value->entries[0]->kind == TERM_UNKNOWN &&
           strcmp(value->entries[0]->name, "q") == 0;
}

/* Marks the symbols that have their present values again after some pass. */
static void find_returning(const Executor *exec, const Node *loop, bool *returns) {
    Executor probe = exec_copy(exec);
    probe.obstacle = &(Fault){0};
    for (probe.round = 1; probe.round <= MOST_PASSES; probe.round++) {
        probe.alive = term_unknown(probe.algebra, "m", NULL, NULL);
        probe.here = probe.here ? term_unknown(probe.algebra, "p", NULL, NULL) : NULL;
        Unwinding unwinding =
            undo_begin(&probe, find_frame(&probe, loop), term_small(probe.algebra, 0));
        undo_statements(&unwinding, body_of(loop));
        for (size_t i = 0; i < probe.checked->symbols.count; i++)
            returns[i] |= probe.values[i].entries[0] == exec->values[i].entries[0];
    }
    mem_free(probe.values);
}

static void loosen(Executor *exec, const Node *loop, const bool *is_kept) {
    Algebra *algebra = exec->algebra;
    VEC_EACH (Symbol *const, symbol, exec->checked->symbols) {
        Symbolic *value = &exec->values[(*symbol)->number];
        if ((symbolic_is_fixed(value) && (!is_kept || is_kept[(*symbol)->number])) ||
            (exec->keeps_params && (*symbol)->kind == SYMBOL_PARAM))
            continue;
        *value = (*symbol)->kind == SYMBOL_VARIABLE && (*symbol)->top_level && value->count &&
                         !value->size && node_uses(loop, *symbol)
                     ? symbolic_number(term_unknown(
                           algebra, "q", term_small(algebra, (Small)(*symbol)->number), NULL))
                     : (Symbolic){0};
    }
}

void pass_loosen(Executor *exec, const Node *loop) {
    FREED bool *returns = mem_alloc(exec->checked->symbols.count, sizeof *returns);
    loosen(exec, loop, NULL);
    find_returning(exec, loop, returns);
    loosen(exec, loop, returns);
}

/* Whether all that was known at the start of the first pass is so again. */
static bool has_come_round(const Executor *exec, const Symbolic *at_first, const Term *facing) {
    bool same =
        exec->round % exec->period == 0 &&
        (exec->facing == facing || !term_is_constant(exec->facing) || !term_is_constant(facing));
    for (size_t i = 0; i < exec->checked->symbols.count; i++)
        same &= !at_first[i].count || is_loose(&at_first[i]) ||
                exec->values[i].entries[0] == at_first[i].entries[0];
    return same;
}

static const Term *find_floor(Executor *exec, const Node *loop) {
    const Node *limit = loop_is_counted(loop) ? NULL : loop->repeat.limit;
    const Term *zero = term_small(exec->algebra, 0),
               *floor =
                   loop->statement == STATEMENT_REPEAT_DOWN_TO ? exec_number(exec, limit) : zero;
    bool varies = limit && limit->effects.reads &
                               (floor == zero ? ASPECT_ROUND : ~(unsigned)ASPECT_VARIABLES);
    for (size_t i = 0; i < exec->checked->symbols.count; i++)
        varies |= is_loose(&exec->values[i]) && term_has(floor, exec->values[i].entries[0]);
    if (varies)
        exec_refuse(exec, node_heading(loop),
                    "when the loop ends may depend only on how many are in, and on constants");
    return term_if(exec->algebra, term_at_least(exec->algebra, floor, 0), floor, zero);
}

/* Returns the condition under which the pass begins. */
static const Term *follow_one(Unwinding *unwinding, const Node *loop, const Term *spared) {
    Executor *exec = unwinding->exec;
    Algebra *algebra = exec->algebra;
    const Term *alive = exec->alive,
               *begins = term_less(algebra, spared ? spared : unwinding->floor, alive);
    const Statement kind = loop->statement;
    if (kind == STATEMENT_REPEAT_WHILE || kind == STATEMENT_REPEAT_UNTIL) {
        const Term *condition = exec_truth(exec, loop->repeat.limit);
        begins =
            term_and(algebra, begins,
                     kind == STATEMENT_REPEAT_WHILE ? condition : term_not(algebra, condition));
    }
    exec_need(exec, begins);
    undo_statements(unwinding, body_of(loop));
    if (spared)
        exec_need(exec, term_equal(algebra, exec->alive, term_plus(algebra, alive, -1)));
    return begins;
}

/* Whether an unknown is in any term of the pass, but for one part of the next start. */
static bool matters(const Pass *pass, const Term *unknown, size_t but) {
    bool has = term_has(pass->before, unknown) || term_has(pass->holds, unknown) ||
               (pass->leaver && term_has(pass->leaver, unknown));
    for (size_t i = 0; i < START_PARTS; i++)
        has |= i != but && pass->to.parts[i] && term_has(pass->to.parts[i], unknown);
    return has;
}

static void find_phase(Pass *pass, Executor *exec, const Symbolic *at_first, const Node *loop) {
    /* The second look finds any variable on which the phase itself depends. */
    for (int look = 0; look < 2; look++) {
        VEC_EACH (Symbol *const, symbol, exec->checked->symbols) {
            const Symbolic *value = &at_first[(*symbol)->number];
            if (*symbol == pass->phase || !is_loose(value) ||
                !matters(pass, value->entries[0], START_PARTS))
                continue;
            if (pass->phase)
                exec_refuse(exec, node_heading(loop),
                            "two variables of this loop do not come round again");
            pass->phase = *symbol;
            pass->from.parts[START_PHASE] = value->entries[0];
            pass->to.parts[START_PHASE] = exec->values[(*symbol)->number].entries[0];
        }
    }
}

/* A part of the pointer is left out of the start if it makes no difference. If it was a constant at
 * the first start, it is left out too, and the pass holds only where it comes back to that. */
static void settle(Pass *pass, Algebra *algebra, size_t part) {
    const Term *unknown = pass->from.parts[part], *constant = pass->always.parts[part];
    if (!term_is_constant(unknown) && !matters(pass, unknown, part)) {
        pass->always.parts[part] = NULL;
    } else if (constant) {
        const Term *returns = term_of(algebra, TERM_EQUAL, pass->to.parts[part], constant);
        pass->holds =
            term_replace(algebra, term_and(algebra, pass->holds, returns), unknown, constant);
        pass->before = term_replace(algebra, pass->before, unknown, constant);
        pass->leaver = pass->leaver ? term_replace(algebra, pass->leaver, unknown, constant) : NULL;
        for (const Term **to = pass->to.parts; to < pass->to.parts + START_PARTS; to++)
            *to = *to ? term_replace(algebra, *to, unknown, constant) : NULL;
    } else {
        return;
    }
    pass->from.parts[part] = pass->to.parts[part] = NULL;
}

static Pass follow(Executor *exec, const Node *loop, const Term *spared, bool upright) {
    Algebra *algebra = exec->algebra;
    Symbolic *at_first =
        mem_duplicate(exec->values, exec->checked->symbols.count * sizeof *at_first);
    const Term *m = exec->alive = term_unknown(algebra, "m", NULL, NULL);
    Pass pass = {.frame = find_frame(exec, loop)};
    if (loop->kind == NODE_FOR && loop->effects.reads & ASPECT_ROUND)
        exec_refuse(exec, node_heading(loop), "`round` does not count the passes of this loop");
    if (exec->here) {
        pass.always.parts[START_PLACE] = term_is_constant(exec->here) ? exec->here : NULL;
        pass.always.parts[START_FACING] = term_is_constant(exec->facing) ? exec->facing : NULL;
        exec->here = term_unknown(algebra, "p", NULL, NULL);
        exec->facing =
            term_is_constant(exec->facing) ? exec->facing : term_unknown(algebra, "d", NULL, NULL);
    }
    pass.from = (Start){{m, exec->here, exec->facing}};
    exec->needs = term_truth(algebra, true);
    exec->round = exec->period = 1;
    Unwinding unwinding = undo_begin(exec, pass.frame, find_floor(exec, loop));
    unwinding.leaver = upright ? NULL : leaving_time(algebra);
    for (; !exec_is_blocked(exec); exec->round++) {
        const Term *begins = follow_one(&unwinding, loop, spared);
        pass.begins = pass.begins ? pass.begins : begins;
        if (unwinding.frame != pass.frame)
            exec_refuse(exec, node_heading(loop),
                        "the rule goes both by places and by the pointer");
        if (has_come_round(exec, at_first, pass.from.parts[START_FACING]) &&
            (!upright || term_is(unwinding.reversed, 0)))
            break;
        if (upright && !term_is_constant(unwinding.reversed))
            exec_refuse(exec, node_heading(loop), "only some passes reverse");
        if (exec->round == MOST_PASSES)
            exec_refuse(exec, node_heading(loop),
                        "the variables of this loop do not come round again");
    }

    pass.to = (Start){{exec->alive, exec->here, exec->facing}};
    pass.x = unwinding.position;
    pass.before = unwinding.before;
    pass.leaver = unwinding.leaver;
    pass.holds = term_and(algebra, exec->needs, term_less(algebra, exec->alive, m));
    pass.passes = exec->round;
    exec->round = 0;
    find_phase(&pass, exec, at_first, loop);
    mem_free(at_first);
    if (exec->here) {
        settle(&pass, algebra, START_FACING);
        settle(&pass, algebra, START_PLACE);
    }
    return pass;
}

Pass pass_follow(Executor *exec, const Node *loop, const Term *spared) {
    return follow(exec, loop, spared, false);
}

Pass pass_follow_upright(Executor *exec, const Node *loop) {
    return follow(exec, loop, NULL, true);
}
