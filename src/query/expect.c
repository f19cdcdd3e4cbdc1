/* Comparing rows with what an `expect` line says. */
#include "query/expect.h"

#include "language/values.h"
#include "value/rough.h"

typedef struct {
    Sink sink;
    const Program *program;
    Span span;
    HeldRow held;
    Runner oracle; /* holds the expected value */
    size_t matched, expected;
} Expectation;

static bool begin(Sink *sink, Runner *runner) {
    Expectation *expectation = (Expectation *)sink;
    const Program *program = expectation->program;
    Runner *oracle = &expectation->oracle;
    VEC_EACH (const Column, column, program->question.columns)
        if (program->question.expected == NO_ENTRY && !column->added &&
            type_has_text(column->value.type))
            return fault_set(&runner->vm->fault, STATUS_WRONG, column->span,
                             "text is neither true nor false: compare it with `is` or `==`");
    if (program->question.expected == NO_ENTRY)
        return true;
    if (!runner_seek(oracle, 0) || !runner_evaluate(oracle, program->question.expected)) {
        runner->vm->fault = oracle->vm->fault;
        return false;
    }
    expectation->expected = row_count(&oracle->row, program->question.expected_value);
    return true;
}

static void write_brief(const Ratio *value, Buffer *out) {
    buffer_text(out, value_brief(label_type(entry_is_text(value)), &value->num).text);
    if (value->den != 1 && !entry_is_text(value))
        buffer_printf(out, "/%s", int_brief(&value->den).text);
}

/* `wanted` is NULL where nothing more was expected, or only truth. */
static bool differ(const Expectation *expectation, const Column *column, size_t index,
                   const Ratio *found, const Ratio *wanted, Fault *fault) {
    const Row *row = &expectation->held.row;
    SCOPED(Buffer) text = {0};
    if (row_count(row, column->value) > 1)
        buffer_printf(&text, "entry %zu of ", index + 1);
    buffer_printf(&text, "`%s` is ", column->name);
    if (expectation->program->question.expected == NO_ENTRY) {
        buffer_text(&text, "false");
    } else {
        if (column->value.type == TYPE_DECIMAL)
            row_write(row, column->value, ' ', &text);
        else
            write_brief(found, &text);
        buffer_text(&text, wanted ? ", not " : ", where no more values were expected");
    }
    if (wanted)
        write_brief(wanted, &text);
    fault_set(fault, STATUS_FAILED, column->span, "%s", buffer_string(&text));
    return row_blame(row, false, fault);
}

/* Saves going through a range that may be endless. */
static bool matches_whole(Expectation *expectation, Value value) {
    const Value expected = expectation->program->question.expected_value;
    if (expectation->matched > 0 || value.type != TYPE_LIST ||
        expectation->program->question.expected == NO_ENTRY || expected.type != TYPE_LIST ||
        !list_equal(expectation->held.lists[value.at], expectation->oracle.row.lists[expected.at]))
        return false;
    expectation->matched = expectation->expected;
    return true;
}

static bool check_column(Expectation *expectation, const Column *column, Fault *fault) {
    const Row *row = &expectation->held.row;
    const Program *program = expectation->program;
    const bool is_rough = type_of_entry(column->value.type) == TYPE_RATIO && row_is_rough(row);
    const Context *context = expectation->oracle.vm->context;
    SCOPED(Ratio) found = RATIO_ZERO, wanted = RATIO_ZERO;
    bool ok = true;
    for (size_t i = 0; ok && i < row_count(row, column->value); i++) {
        row_get(row, column->value, i, &found);
        const bool compared = expectation->matched < expectation->expected;
        if (compared)
            row_get(&expectation->oracle.row, program->question.expected_value,
                    expectation->matched++, &wanted);
        const bool holds =
            compared ? fmpq_equal(&found, &wanted) || (is_rough && rough_equal(&found, &wanted))
                     : program->question.expected == NO_ENTRY && found.num != 0;
        ok = holds ? context_go_on(context, fault)
                   : differ(expectation, column, i, &found, compared ? &wanted : NULL, fault);
    }
    return ok;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    Expectation *expectation = (Expectation *)sink;
    row_unpack(&expectation->held, expectation->program, bytes);
    VEC_EACH (const Column, column, expectation->program->question.columns)
        if (!column->added && !matches_whole(expectation, column->value) &&
            !check_column(expectation, column, fault))
            return false;
    return true;
}

static bool conclude(const Expectation *expectation, Inquiry *inquiry) {
    Fault *fault = &inquiry->fault;
    if (inquiry->unsolved > 0)
        return fault_set(fault, STATUS_FAILED, expectation->span,
                         "this needs the solution of a puzzle that has none");
    if (expectation->matched < expectation->expected)
        return fault_set(fault, STATUS_FAILED, expectation->span,
                         "%zu values were expected, and there are only %zu", expectation->expected,
                         expectation->matched);
    return inquiry->rows > 0 || expectation->program->question.expected != NO_ENTRY ||
           fault_set(fault, STATUS_FAILED, expectation->span, "there is no row to check");
}

bool expect_check(Inquiry *inquiry, Span span) {
    Expectation expectation = {{begin, sink_pack_row, accept}, inquiry->program, span};
    expectation.sink.needs_only_truth = inquiry->program->question.expected == NO_ENTRY;
    runner_init(&expectation.oracle, inquiry->program, inquiry->context, inquiry->guest, false);
    const bool ok = sweep_run(inquiry, &expectation.sink) && conclude(&expectation, inquiry);
    if (!ok && !inquiry->fault.span.source)
        inquiry->fault.span = span;
    held_row_free(&expectation.held);
    runner_free(&expectation.oracle);
    return ok;
}
