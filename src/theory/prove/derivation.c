/* The functions of a recurrence, each with a comment that says what it is. */
#include "theory/prove/derivation.h"

#include "compiler/syntax/unparse.h"

static const char *remark(const Derivation *d) {
    return d->notation == NOTATION_PARI ? "\\\\" : "#";
}

static void write_function(const Derivation *d, const char *name, const char *arguments,
                           const char *more, const Term *value) {
    SCOPED(Buffer) all = {0};
    buffer_printf(&all, "%s%s", arguments, more);
    term_write_function(d->algebra, d->notation, name, buffer_string(&all),
                        term_simplify(d->algebra, value), d->out);
}

static void write_step(const Derivation *d) {
    static const char *const meanings[] = {
        [START_PLACE] = "The pointer was in place p, and is then in this place.",
        [START_FACING] =
            "It faced the higher places if d = 1 and the lower if d = -1, and then faces so.",
        [START_PHASE] = "The loop's small variable was q, and is then this."};
    const Recurrence *r = d->loop;
    const Brief arguments = recurrence_arguments(r);
    if (r->step.passes > 1)
        buffer_printf(d->out,
                      "%s Here a pass stands for %" PRI_SMALL
                      " passes of the loop, after which it repeats itself.\n",
                      remark(d), r->step.passes);
    buffer_printf(
        d->out, "%s For m > %" PRI_SMALL ", a pass that begins with m people leaves left(%s).%s\n",
        remark(d), r->last_base, arguments.text,
        r->is_certain ? "" : " Z3 is missing, so that range was only tested.");
    for (size_t part = 0; part < START_PARTS; part++) {
        if (r->step.from.parts[part] && meanings[part])
            buffer_printf(d->out, "%s %s\n", remark(d), meanings[part]);
        if (r->step.from.parts[part])
            write_function(d, NEXT_PARTS[part], arguments.text, "", r->step.to.parts[part]);
    }
    buffer_printf(
        d->out, "%s Whoever is then in position x was in position was(%s, x). Positions are %s.\n",
        remark(d), arguments.text,
        r->step.frame == BY_POINTER ? "counted from the pointer" : "places");
    write_function(d, "was", arguments.text, ", x", r->step.before);
}

static void write_opening(const Derivation *d, const Opening *opening) {
    buffer_printf(
        d->out, "%s The loop begins like this, and whoever is then in position x has this label.\n",
        remark(d));
    for (size_t part = 0; part < START_PARTS; part++)
        if (d->loop->step.from.parts[part])
            write_function(d, FIRST_PARTS[part], "n", "", opening->start.parts[part]);
    write_function(d, "label", "n", ", x", opening->before);
}

/* Runs the rule for the sizes that do not come to the loop. At least one row is run, which vouches
 * for any opaque params. */
static bool run_small(Recurrence *small, Prover *prover, const Opening *opening, const char *name,
                      const Node *bindings) {
    small->last_base = last_exception(prover, opening->holds, &small->step.from);
    if (small->last_base < 0)
        return fault_set(
            &prover->obstacle, STATUS_UNKNOWN, NOWHERE,
            "it could not be shown that, with many people, the rule comes to its loop");
    SCOPED(Buffer) text = {0};
    buffer_printf(&text, "%s=1..%" PRI_SMALL, name, small->last_base ? small->last_base : 1);
    Node *sweep = rule_parse_own(prover->rule, buffer_string(&text), GOAL_BINDING);
    sweep->next = (Node *)bindings;
    const bool ok = trial_list_survivors(prover, prover->rule->statements, sweep, small);
    small->bases.count = (size_t)small->last_base;
    return ok;
}

static void write_whole(Derivation *d, const Opening *opening, const char *name,
                        const Node *bindings) {
    Buffer *out = d->out;
    const Recurrence *r = d->loop;
    d->is_plain = opening->start.parts[START_PEOPLE] == variable_unknown(d->algebra, 0) &&
                  opening->before == r->step.x && d->small->last_base == 0;
    for (size_t part = START_PLACE; part < START_PARTS; part++)
        d->is_plain &= !r->step.from.parts[part] || term_is_constant(opening->start.parts[part]);
    buffer_printf(out, "%s a(n) gives the survivors, where n >= 1 is the value of the param `%s`",
                  remark(d), name);
    NODE_EACH (binding, bindings) {
        buffer_text(out, binding == bindings ? ", and " : ", ");
        binding_write(binding, out);
    }
    buffer_text(out, ".\n");
    const size_t start = out->count;
    write_step(d);
    if (!d->is_plain)
        write_opening(d, opening);
    if (d->notation == NOTATION_PARI && strstr(buffer_string(out) + start, "wrap("))
        buffer_text(out, "wrap(x, y) = x - y * floor(x / y);\n");
    if (d->notation == NOTATION_PYTHON && strstr(buffer_string(out) + start, "ilog("))
        buffer_text(out, "def ilog(x, b):\n    return 0 if x < b else ilog(x // b, b) + 1\n");
    program_write(d);
}

bool derivation_write(Prover *prover, const Node *bindings, Notation notation, Buffer *out) {
    FREED Faults faults = {0};
    Checked *checked =
        rule_check(prover->rule, &(Question){.bindings = bindings}, prover->context, &faults);
    const Assignment *size = checked ? find_size(checked, false) : NULL;
    if (!size) {
        fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
                  "no free param gives the number of people");
        prover->obstacle = checked ? prover->obstacle : faults.items[0];
        checked_free(checked);
        return false;
    }
    Executor exec = prover_executor(prover, checked);
    const Open open = open_row(&prover->algebra, &(Variables){1, {size}});
    Recurrence recurrence, small = {.step.from = {{open.point.values[0]}}};
    bool ok = recurrence_derive(&recurrence, prover, checked, open);
    if (ok) {
        Opening opening = recurrence_enter(&recurrence, &exec, open);
        opening.holds = term_and(&prover->algebra, opening.holds, exec.needs);
        if ((ok = run_small(&small, prover, &opening, size->symbol->name, bindings)))
            write_whole(&(Derivation){&prover->algebra, notation, &recurrence, &small,
                                      &opening.start, .out = out},
                        &opening, size->symbol->name, bindings);
    }
    recurrence_free(&recurrence);
    recurrence_free(&small);
    mem_free(exec.values);
    checked_free(checked);
    return ok;
}
