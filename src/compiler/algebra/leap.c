/* Finding whether a loop can be leapt over. */
#include "compiler/algebra/leap.h"

static bool is_assignment_to(const Node *node, const void *symbol) {
    return node->kind == NODE_ASSIGN &&
           node_symbol(node_target_name(node->assignment.target)) == symbol;
}

bool node_assigns(const Node *node, const Symbol *symbol) {
    return node_search(node, is_assignment_to, symbol);
}

/* Gives values to the variables that are declared as constants, and are still those at the loop. */
static void find_constants(Executor *exec, const Node *loop) {
    const Node *statements = exec->checked->rule.body.statements;
    Executor blank = exec_open(exec->algebra, exec->checked, NULL);
    for (const Node *node = statements; node != loop; node = node->next) {
        const Symbol *symbol = node->kind == NODE_LET ? node_symbol(node->definition.name) : NULL;
        if (!symbol || !node_uses(loop, symbol))
            continue;
        blank.obstacle = &(Fault){0};
        const Symbolic value = exec_value(&blank, node->definition.value);
        bool is_kept = !exec_is_blocked(&blank) && symbolic_is_fixed(&value);
        for (const Node *later = node; later != loop; later = later->next)
            is_kept &= !node_assigns(later, symbol);
        if (is_kept)
            exec->values[symbol->number] = value;
    }
    mem_free(blank.values);
}

static void follow(Leap *leap, Executor *exec, const Node *loop) {
    Algebra *algebra = exec->algebra;
    Pass *pass = &leap->pass;
    *pass = pass_follow_upright(exec, loop);
    leap->reads_round = loop->effects.reads & ASPECT_ROUND;
    leap->rounds = loop->kind == NODE_FOR ? 0 : pass->passes;
    leap->gone = term_unknown(algebra, "gone", NULL, NULL);
    pass->holds =
        term_and(algebra, pass->holds,
                 term_of(algebra, TERM_EQUAL, pass->from.parts[START_PEOPLE],
                         term_of(algebra, TERM_ADD, pass->to.parts[START_PEOPLE], leap->gone)));
    for (const Node *node = loop->kind == NODE_FOR ? loop->loop.body : NULL; node;
         node = node->next)
        if (node_find(node, NODE_REPEAT) || node_uses(node, node_symbol(loop->loop.name)))
            exec_refuse(exec, node_heading(node), "begins rounds, or uses the loop's name");
}

Leap *leap_plan(const Checked *checked, const Node *loop, const Symbol *const *inputs, size_t count,
                Fault *obstacle) {
    Leap *leap = mem_alloc(1, sizeof *leap);
    Algebra *algebra = &leap->algebra;
    obstacle->status = STATUS_DONE;
    Executor exec = exec_open(algebra, checked, obstacle);
    find_constants(&exec, loop);
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(leap->inputs, term_unknown(algebra, "input", term_small(algebra, (Small)i), NULL));
        exec.values[inputs[i]->number] = symbolic_number(VEC_LAST(leap->inputs));
    }
    follow(leap, &exec, loop);
    mem_free(exec.values);
    if (!exec_is_blocked(&exec))
        return leap;
    leap_free(leap);
    return NULL;
}

void leap_free(Leap *leap) {
    if (!leap)
        return;
    VEC_FREE(leap->inputs);
    algebra_free(&leap->algebra);
    mem_free(leap);
}
