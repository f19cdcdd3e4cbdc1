/* Writing a recurrence in the rule language, so that it can be read, and run against the rule. */
#include "theory/prove/recurrence.h"

#include <stdio.h>

#include "compiler/syntax/unparse.h"

/* By the part of a start: its unknown, and the functions that give it after a pass and at first. */
static const char *const UNKNOWNS[] = {"m", "p", "d", "q"};
static const char *const NEXT[] = {"left", "next_place", "next_facing", "next_phase"};
static const char *const FIRST[] = {"entering", "first_place", "first_facing", "first_phase"};

Brief recurrence_arguments(const Recurrence *r) {
    Brief arguments;
    const Term *const *parts = r->step.from.parts;
    snprintf(arguments.text, sizeof arguments.text, "m%s%s%s", parts[START_PLACE] ? ", p" : "",
             parts[START_FACING] ? ", d" : "", parts[START_PHASE] ? ", q" : "");
    return arguments;
}

static void write_function(Prover *prover, const char *name, const char *arguments,
                           const char *more, const Term *value, Buffer *out) {
    SCOPED(Buffer) all = {0};
    buffer_printf(&all, "%s%s", arguments, more);
    term_write_function(&prover->algebra, name, buffer_string(&all), value, out);
}

static void write_bases(Prover *prover, const Recurrence *r, const char *people, Buffer *out) {
    for (size_t i = 0; i < r->bases.count; i++) {
        const Start start = recurrence_base(r, &prover->algebra, i);
        buffer_printf(out, "    if %s == %" PRI_SMALL, people, start.parts[START_PEOPLE]->value);
        for (size_t part = START_PLACE; part < START_PARTS; part++)
            if (r->step.from.parts[part])
                buffer_printf(out, " and %s == %" PRI_SMALL, UNKNOWNS[part],
                              start.parts[part]->value);
        buffer_text(out, " { return [");
        for (size_t j = 0; j < r->bases.items[i].count; j++) {
            buffer_text(out, j ? ", " : "");
            int_write(out, &r->bases.items[i].entries[j]->value);
        }
        buffer_text(out, "] }\n");
    }
}

/* Ends a function by applying `map` to the survivors of the start that `functions` give. */
static void write_return(const Recurrence *r, const char *map, const char *const *functions,
                         const char *arguments, Buffer *out) {
    const bool sorts = r->step.frame == BY_POINTER;
    buffer_printf(out, "    return %s[%s(%s, x) for x in loop(", sorts ? "sorted(" : "", map,
                  arguments);
    for (size_t part = 0; part < START_PARTS; part++)
        if (r->step.from.parts[part])
            buffer_printf(out, "%s%s(%s)", part ? ", " : "", functions[part], arguments);
    buffer_printf(out, ")]%s\n}\n", sorts ? ")" : "");
}

static void write_carried(Prover *prover, const Recurrence *r, Buffer *out) {
    static const char *const meanings[] = {
        [START_PLACE] = "# The pointer was in place p, and is then in this place.\n",
        [START_FACING] =
            "# It faced the higher places if d = 1 and the lower if d = -1, and then faces so.\n",
        [START_PHASE] = "# The loop's small variable was q, and is then this.\n"};
    for (size_t part = START_PLACE; part < START_PARTS; part++) {
        if (!r->step.from.parts[part])
            continue;
        buffer_text(out, meanings[part]);
        write_function(prover, NEXT[part], recurrence_arguments(r).text, "", r->step.to.parts[part],
                       out);
    }
}

void recurrence_write(Prover *prover, const Recurrence *r, Buffer *out) {
    const Brief unknowns = recurrence_arguments(r);
    const char *arguments = unknowns.text;
    if (r->step.passes > 1)
        buffer_printf(out,
                      "# Here a pass stands for %" PRI_SMALL
                      " passes of the loop, after which it repeats itself.\n",
                      r->step.passes);
    buffer_printf(out,
                  "# For m > %" PRI_SMALL ", a pass that begins with m people leaves left(%s).%s\n",
                  r->last_base, arguments,
                  r->is_certain ? "" : " Z3 is missing, so that range was only tested.");
    write_function(prover, NEXT[START_PEOPLE], arguments, "", r->step.to.parts[START_PEOPLE], out);
    write_carried(prover, r, out);
    buffer_printf(out,
                  "# Whoever is then in position x was in position was(%s, x). Positions are %s.\n",
                  arguments, r->step.frame == BY_POINTER ? "counted from the pointer" : "places");
    write_function(prover, "was", arguments, ", x", r->step.before, out);
    buffer_printf(out,
                  "# The positions of the survivors. The base cases come from running the "
                  "loop.\ndefine loop(%s) {\n",
                  arguments);
    write_bases(prover, r, "m", out);
    write_return(r, "was", NEXT, arguments, out);
}

/* The first param that the seating uses and that the question leaves alone. */
static const Assignment *find_size(const Checked *checked) {
    VEC_EACH (const Assignment, assignment, checked->question.assignments)
        if (checked->rule.body.seating && !assignment->is_binding &&
            assignment->symbol->value.type == TYPE_INT &&
            node_uses(checked->rule.body.seating, assignment->symbol))
            return assignment;
    return NULL;
}

static bool write_opening(Prover *prover, const Recurrence *r, const Opening *opening,
                          const Term *n, const char *name, const Node *bindings, Buffer *out) {
    Algebra *algebra = &prover->algebra;
    const Term *label =
        term_plus(algebra, term_of(algebra, TERM_ADD, opening->before, opening->first_label), -1);
    Recurrence small = {.step.from = {{n}}};
    small.last_base = last_exception(prover, opening->holds, &small.step.from);
    bool is_plain = opening->start.parts[START_PEOPLE] == n && label->kind == TERM_UNKNOWN &&
                    small.last_base == 0;
    for (size_t part = START_PLACE; part < START_PARTS; part++)
        is_plain &= !r->step.from.parts[part] || term_is_constant(opening->start.parts[part]);
    if (small.last_base < 0)
        return fault_set(
            &prover->obstacle, STATUS_UNKNOWN, NOWHERE,
            "it could not be shown that, with many people, the rule comes to its loop");
    /* At least one row is run, which vouches for any opaque params. */
    Buffer text = {0};
    buffer_printf(&text, "%s=1..%" PRI_SMALL, name, small.last_base ? small.last_base : 1);
    Node *sweep = rule_parse_own(prover->rule, buffer_string(&text), GOAL_BINDING);
    VEC_FREE(text);
    sweep->next = (Node *)bindings;
    const bool ok = trial_list_survivors(prover, prover->rule->statements, sweep, &small);
    small.bases.count = ok ? (size_t)small.last_base : 0;
    if (is_plain) {
        buffer_text(out, "define a(n) = loop(n");
        for (size_t part = START_PLACE; part < START_PARTS; part++)
            if (r->step.from.parts[part])
                buffer_printf(out, ", %" PRI_SMALL, opening->start.parts[part]->value);
        buffer_text(out, ")\n");
        recurrence_free(&small);
        return ok;
    }
    buffer_text(out,
                "# The loop begins like this, and whoever is then in position x has this label.\n");
    for (size_t part = 0; part < START_PARTS; part++)
        if (r->step.from.parts[part])
            write_function(prover, FIRST[part], "n", "", opening->start.parts[part], out);
    write_function(prover, "label", "n", ", x", label, out);
    buffer_text(out, "define a(n) {\n");
    write_bases(prover, &small, "n", out);
    write_return(r, "label", FIRST, "n", out);
    recurrence_free(&small);
    return ok;
}

bool derivation_write(Prover *prover, const Node *bindings, Buffer *out) {
    Faults faults = {0};
    Checked *checked =
        rule_check(prover->rule, &(Question){.bindings = bindings}, prover->context, &faults);
    const Assignment *size = checked ? find_size(checked) : NULL;
    if (!size) {
        fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
                  "no free param gives the number of people");
        prover->obstacle = checked ? prover->obstacle : faults.items[0];
        VEC_FREE(faults);
        checked_free(checked);
        return false;
    }
    Executor exec = prover_executor(prover, checked);
    const Open open = {size, term_unknown(&prover->algebra, "n", NULL, NULL)};
    Recurrence recurrence;
    bool ok = recurrence_derive(&recurrence, prover, checked, open);
    if (ok) {
        Opening opening = recurrence_enter(&recurrence, &exec, open);
        opening.holds = term_and(&prover->algebra, opening.holds, exec.needs);
        buffer_printf(out,
                      "# a(n) lists the survivors, where n >= 1 is the value of the param `%s`",
                      size->symbol->name);
        NODE_EACH (binding, bindings) {
            buffer_text(out, binding == bindings ? ", and " : ", ");
            binding_write(binding, out);
        }
        buffer_text(out, ".\n");
        recurrence_write(prover, &recurrence, out);
        ok = write_opening(prover, &recurrence, &opening, open.value, size->symbol->name, bindings,
                           out);
    }
    recurrence_free(&recurrence);
    mem_free(exec.values);
    checked_free(checked);
    return ok;
}
