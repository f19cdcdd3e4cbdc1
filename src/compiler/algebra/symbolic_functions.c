/* The file's functions as terms. A call stands for the body, with the arguments put in. In a claim
 * a function may call itself; it is then an unknown, of which the definition is a fact. */
#include "compiler/algebra/symbolic.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_PASSED = 8, MOST_EXPANSIONS = 200 };

/* A call whose body is being followed. */
typedef struct Expansion {
    const Instance *instance;
    const struct Expansion *caller; /* or NULL */
    size_t *count;                  /* of the expansions so far, under the outermost call */
} Expansion;

static bool is_being_expanded(const Expansion *expansion, const Instance *instance) {
    return expansion &&
           (expansion->instance == instance || is_being_expanded(expansion->caller, instance));
}

static bool calls_itself(const Instance *instance) {
    FREED VEC(const Instance *) reached = {0};
    bool found = false;
    VEC_PUSH(reached, instance);
    for (size_t i = 0; !found && i < reached.count; i++)
        VEC_EACH (const Instance *const, callee, reached.items[i]->callees) {
            bool is_new = true;
            VEC_EACH (const Instance *const, known, reached)
                is_new &= *known != *callee;
            if (is_new)
                VEC_PUSH(reached, *callee);
            found |= *callee == instance;
        }
    return found;
}

void exec_follow(Executor *exec, const Node *first, Symbolic *result) {
    Algebra *algebra = exec->algebra;
    NODE_EACH (node, first) {
        const Term *reached = exec->guard;
        if (exec_is_blocked(exec) || term_is(reached, 0))
            return;
        if (node->kind == NODE_RETURN) {
            const Symbolic value = exec_value(exec, node->operand);
            *result = result->count || result->size
                          ? exec_either(exec, node, reached, &value, result)
                          : value;
            exec->guard = term_truth(algebra, false);
        } else if (node->kind == NODE_IF) {
            const Term *condition = exec_truth(exec, node->branch.condition);
            exec->guard = term_and(algebra, reached, condition);
            exec_follow(exec, node->branch.then, result);
            const Term *after_then = exec->guard;
            exec->guard = term_and(algebra, reached, term_not(algebra, condition));
            exec_follow(exec, node->branch.otherwise, result);
            exec->guard = term_or(algebra, after_then, exec->guard);
        } else if (node->kind == NODE_LET || node->kind == NODE_ASSIGN) {
            exec_store(exec, node);
        } else if (node->kind == NODE_PRINT) {
            exec_print(exec, node);
        } else {
            exec_refuse(exec, node_heading(node),
                        "only `let`, assignments, `if` and `return` can be followed here");
        }
    }
}

/* The value of a call's body. It is no error just when `*needs` is true. */
static Symbolic expand(Executor *exec, const Node *call, const Symbolic *arguments,
                       const Term **needs) {
    const Instance *instance = call->call.instance;
    const Expansion *caller = exec->expansion;
    size_t count = 0;
    const Expansion expansion = {instance, caller, caller ? caller->count : &count};
    const Term *always = term_truth(exec->algebra, true);
    Executor within = {
        exec->algebra, exec->checked, exec->obstacle,           exec->values,
        always,        always,        .assumed = exec->assumed, .expansion = &expansion};
    if (++*expansion.count > MOST_EXPANSIONS)
        exec_refuse(exec, call->span, "this leads to too many calls");
    NODE_EACH (parameter, instance->parameters)
        within.values[node_symbol(parameter)->number] = *arguments++;
    Symbolic result = {0};
    exec_follow(&within, instance->body.statements, &result);
    exec_need(&within, term_truth(exec->algebra, false));
    *needs = within.needs;
    return result.count || result.size ? result : symbolic_number(term_small(exec->algebra, 1));
}

/* The function is one unknown, and another says whether a call has a value. */
static Definition name_call(Algebra *algebra, const Node *define, const Term *first,
                            const Term *second) {
    Definition named = {define, {first, second}};
    char name[TERM_NAME_SIZE];
    snprintf(name, sizeof name, "function%" PRIu32, define->span.start);
    named.call = term_unknown(algebra, name, first, second);
    snprintf(name, sizeof name, "defined%" PRIu32, define->span.start);
    named.defined = term_at_least(algebra, term_unknown(algebra, name, first, second), 1);
    return named;
}

static Definition define_call(Executor *exec, const Node *call, const Term *first,
                              const Term *second) {
    Definition definition = name_call(exec->algebra, call->call.instance->define, first, second);
    const Symbolic arguments[] = {symbolic_number(first), symbolic_number(second)};
    definition.body = expand(exec, call, arguments, &definition.needs).entries[0];
    return definition;
}

const Term *definition_holds(Algebra *algebra, const Definition *d) {
    return term_and(
        algebra, term_implies(algebra, d->defined, d->needs),
        term_implies(algebra, d->needs,
                     term_and(algebra, d->defined, term_equal(algebra, d->call, d->body))));
}

/* Looks at the body for arguments that may be anything. */
static void try_as_walk(Executor *exec, const Node *call, const Definition *given) {
    Algebra *algebra = exec->algebra;
    const Term *own = term_small(algebra, (Small)given->define->span.start);
    Assumptions apart = {term_truth(algebra, true)};
    Executor probe = *exec;
    probe.assumed = &apart;
    const Definition general = define_call(&probe, call, term_unknown(algebra, "first", own, NULL),
                                           term_unknown(algebra, "second", own, NULL));
    const Term *inner = NULL;
    FREED uint32_t *uses = term_uses(general.body);
    for (uint32_t i = 0; i <= general.body->number; i++)
        if (uses[i] && strcmp(algebra->terms.items[i]->name, general.call->name) == 0)
            inner = algebra->terms.items[i];
    const bool calls_once = inner && apart.recursions.count == 1 && term_is(apart.facts, 1);
    VEC_FREE(apart.equations);
    VEC_FREE(apart.recursions);
    VEC_FREE(apart.walks);
    if (!calls_once || exec_is_blocked(exec))
        return;
    const Definition again =
        name_call(algebra, given->define, inner->operands[0], inner->operands[1]);
    walk_assume(exec, &general, &again, given->arguments);
}

/* The definition is stated for each call from outside the function. */
static const Term *call_recursive(Executor *exec, const Node *call, const Symbolic *arguments,
                                  size_t count) {
    Algebra *algebra = exec->algebra;
    Assumptions *assumed = exec->assumed;
    const Instance *instance = call->call.instance;
    if (!assumed)
        return exec_refuse(exec, call->span, "a function here may not call itself");
    if (count < 1 || count > 2 || arguments[0].size || arguments[1].size || call->type != TYPE_INT)
        return exec_refuse(
            exec, call->span,
            "a function that calls itself must take one or two integers, and return one");
    const Term *first = arguments[0].entries[0], *second = arguments[1].entries[0];
    const Definition named = name_call(algebra, instance->define, first, second);
    exec_need(exec, named.defined);
    if (is_being_expanded(exec->expansion, instance)) {
        VEC_PUSH(assumed->recursions, first);
        return named.call;
    }
    const Definition definition = define_call(exec, call, first, second);
    assumed->facts = term_and(algebra, assumed->facts, definition_holds(algebra, &definition));
    if (count == 2)
        try_as_walk(exec, call, &named);
    VEC_PUSH(assumed->equations,
             (Equation){BY_DEFINITION, term_truth(algebra, true), named.call, definition.body});
    return named.call;
}

/* Whether each param that it reads is the same for every number of people. */
static bool reads_only_constants(const Executor *exec, const Instance *instance) {
    const Node *seating = exec->checked->rule.body.seating;
    bool all = true;
    VEC_EACH (const Symbol *const, param, instance->params)
        all &= symbolic_is_fixed(&exec->values[(*param)->number]) &&
               !(seating && node_uses(seating, *param));
    return all;
}

Symbolic exec_call_function(Executor *exec, const Node *call) {
    const Instance *instance = call->call.instance;
    const bool is_recursive = calls_itself(instance);
    if (node_count(call->call.arguments) > MOST_PASSED)
        return symbolic_number(exec_refuse(exec, call->span, "this has too many arguments"));
    if ((is_recursive || !exec->assumed) && !reads_only_constants(exec, instance))
        return symbolic_number(exec_refuse(
            exec, call->span, "this function reads a param that varies; pass it as an argument"));
    Symbolic arguments[MOST_PASSED] = {0};
    size_t count = 0;
    NODE_EACH (argument, call->call.arguments)
        arguments[count++] = exec_value(exec, argument);
    if (is_recursive)
        return symbolic_number(call_recursive(exec, call, arguments, count));
    const Term *needs;
    const Symbolic result = expand(exec, call, arguments, &needs);
    exec_need(exec, needs);
    return result;
}
