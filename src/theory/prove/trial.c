/* Running the rule for a proof: its base cases, and any row that is said to refute a claim. */
#include "theory/prove/recurrence.h"

static bool visit_rows(Runner *runner, RowVisit *visit, void *data) {
    for (uint64_t unit = 0;; unit++) {
        if (!context_go_on(runner->vm->context, &runner->vm->fault) || !runner_seek(runner, unit))
            return false;
        if (runner->ended)
            return true;
        RowResult result = runner_row(runner);
        if (result == ROW_SHOWN && !runner_finish_run(runner))
            result = ROW_FAULT;
        if (result == ROW_FAULT && runner->vm->fault.status != STATUS_ERROR)
            return false;
        if (result != ROW_REJECTED &&
            !visit(data, runner, result == ROW_FAULT ? &runner->vm->fault : NULL))
            return true;
    }
}

static bool discard_line(void *data, const Buffer *text, Fault *fault) {
    (void)data, (void)text, (void)fault;
    return true;
}

bool trial_run(Prover *prover, const Node *statements, const Question *question, RowVisit *visit,
               void *data) {
    Rule rule = *prover->rule;
    FREED Faults faults = {0};
    rule.checked_part = statements;
    Program *program = rule_compile(&rule, question, prover->context, &faults);
    bool ok = program;
    if (ok) {
        Runner runner;
        runner_init(&runner, program, prover->context, rule.guest, false);
        /* A `print` is worked out only if someone listens, and it may be an error. */
        runner.vm->audience.line = discard_line;
        if (!(ok = visit_rows(&runner, visit, data)))
            prover->obstacle = runner.vm->fault;
        runner_free(&runner);
    } else {
        prover->obstacle = faults.items[0];
    }
    program_free(program);
    return ok;
}

typedef struct {
    Prover *prover;
    Recurrence *recurrence;
} Listing;

static bool note_survivors(void *data, const Runner *runner, const Fault *fault) {
    const Listing *listing = data;
    Prover *prover = listing->prover;
    Recurrence *r = listing->recurrence;
    const Value value = VEC_LAST(runner->row.program->question.columns).value;
    const size_t count = fault ? 0 : row_count(&runner->row, value);
    if (fault)
        return fault_set(&prover->obstacle, STATUS_UNKNOWN, fault->span,
                         "with few people this is an error: %s", fault->message);
    if (count > MOST_ENTRIES)
        return fault_set(&prover->obstacle, STATUS_UNKNOWN, NOWHERE,
                         "there can be more than %d survivors", MOST_ENTRIES);
    Symbolic list = {term_small(&prover->algebra, (Small)count), count};
    SCOPED(Ratio) entry = RATIO_ZERO;
    for (size_t i = 0; i < count; i++) {
        row_get(&runner->row, value, i, &entry);
        list.entries[i] = term_number(&prover->algebra, &entry.num);
    }
    r->fewest = r->bases.count == 0 || count < r->fewest ? count : r->fewest;
    r->most = count > r->most ? count : r->most;
    VEC_PUSH(r->bases, list);
    return true;
}

bool trial_list_survivors(Prover *prover, const Node *statements, const Node *bindings,
                          Recurrence *recurrence) {
    NODE_EACH (node, statements)
        if ((node->kind == NODE_LET || node->kind == NODE_PARAM) &&
            strcmp(node->definition.name->name.text, "survivors") == 0)
            return fault_set(&prover->obstacle, STATUS_UNKNOWN, node->span,
                             "this hides the built-in of the same name");
    const Question question = {rule_parse_own(prover->rule, "survivors", GOAL_EXPRESSIONS),
                               bindings};
    return trial_run(prover, statements, &question, note_survivors,
                     &(Listing){prover, recurrence}) &&
           prover->obstacle.status == STATUS_DONE;
}

/* The bindings of the loop's start, a line each, in the order of the base cases. */
static void write_starts(const Recurrence *r, Buffer *out) {
    const Term *place = r->step.always.parts[START_PLACE],
               *facing = r->step.always.parts[START_FACING];
    buffer_printf(out, "people_at_the_loop=1..%" PRI_SMALL "\n", r->last_base);
    if (r->step.from.parts[START_PLACE]) {
        buffer_text(out, "place_at_the_loop=1..people_at_the_loop\n");
    } else if (place) {
        buffer_text(out, "place_at_the_loop=");
        int_write(out, &place->value);
        buffer_char(out, '\n');
    }
    if (r->step.from.parts[START_FACING])
        buffer_text(out, "turned_at_the_loop=0..1\n");
    else if (facing && term_is(facing, -1))
        buffer_text(out, "turned_at_the_loop=1\n");
    if (r->step.phase)
        buffer_printf(out, "phase_at_the_loop=%" PRI_SMALL "..%" PRI_SMALL "\n",
                      r->step.from.least_phase, r->step.from.most_phase);
}

/* Links statements on, and returns the last. */
static Node *append_text(Prover *prover, Node *last, const char *text) {
    for (last->next = rule_parse_own(prover->rule, text, GOAL_FILE); last->next;)
        last = last->next;
    return last;
}

/* Adds the loop, after statements that set up its start. */
static void append_loop(Prover *prover, Recurrence *r, Node *last, const Node *original) {
    Givens *givens = &r->opening.givens;
    SCOPED(Buffer) text = {0};
    buffer_printf(&text,
                  "if place_at_the_loop <= people_at_the_loop { go to place place_at_the_loop }\n"
                  "if turned_at_the_loop == 1 { turn }\n%s",
                  buffer_string(&givens->variables));
    if (r->step.phase)
        buffer_printf(&text, "%s = phase_at_the_loop\n", r->step.phase->name);
    Node *loop = append_text(prover, last, buffer_string(&text))->next =
        tree_copy(&prover->rule->tree, original);
    if (givens->spared) {
        const Small spared = givens->spared->value;
        text.count = 0;
        buffer_printf(&text,
                      "%s(if people_at_the_loop > %" PRI_SMALL
                      " then people_at_the_loop - %" PRI_SMALL " else 0)",
                      loop->kind == NODE_FOR ? "1.." : "", spared, spared);
        *(loop->kind == NODE_FOR ? &loop->loop.list : &loop->repeat.limit) =
            rule_parse_own(prover->rule, buffer_string(&text), GOAL_EXPRESSION);
    }
}

/* The rule with only the declarations of its opening, and with params for how the loop starts. */
static Node *isolate_loop(Prover *prover, Recurrence *r, const Node *loop) {
    Node head = {0},
         *last = append_text(prover, &head,
                             "param people_at_the_loop = 1; param place_at_the_loop = 1\n"
                             "param turned_at_the_loop = 0; param phase_at_the_loop = 0");
    const Node *original = NULL;
    NODE_EACH (node, prover->rule->statements) {
        if (node->span.start == loop->span.start)
            original = node;
        else if (node_is_declaration(node) || node->kind == NODE_SEAT ||
                 (node->kind == NODE_LET && !original))
            last = last->next = tree_copy(&prover->rule->tree, node);
        if (node->kind == NODE_SEAT)
            last->operand = rule_parse_own(prover->rule, "people_at_the_loop", GOAL_EXPRESSION);
    }
    append_loop(prover, r, last, original);
    return head.next;
}

Node *bindings_of_lines(Prover *prover, const char *lines) {
    SCOPED(Buffer) text = {0};
    Node *bindings = NULL, **end = &bindings;
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        text.count = 0;
        buffer_add(&text, line, strcspn(line, "\n"));
        *end = rule_parse_own(prover->rule, buffer_string(&text), GOAL_BINDING);
        end = &(*end)->next;
    }
    return bindings;
}

bool trial_run_loop(Prover *prover, Recurrence *recurrence, const Node *loop) {
    SCOPED(Buffer) lines = {0};
    write_starts(recurrence, &lines);
    buffer_text(&lines, buffer_string(&recurrence->opening.givens.params));
    const Node *bindings = bindings_of_lines(prover, buffer_string(&lines));
    return trial_list_survivors(prover, isolate_loop(prover, recurrence, loop), bindings,
                                recurrence);
}
