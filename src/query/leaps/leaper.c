/* When to try a leap, and what every kind of leap needs. */
#include "query/leaps/leaper.h"

enum { FIRST_PAUSE = 64, WORTH_LEAPING = 256 };

static Int *swept_register(const Runner *runner) {
    return &runner->vm->state.ints[VEC_LAST(runner->vm->program->question.sweeps).symbol->value.at];
}

bool jump_holds(Jump *jump, const Term *term) {
    return affine_evaluate(&jump->table, term)->start && !jump->table.failed;
}

const Affine *jump_pass(Jump *jump, Small people, Small rise, Small rows) {
    const Pass *pass = &jump->leap->pass;
    AffineTable *table = &jump->table;
    affine_forget(table);
    table->failed = false;
    int_set_si(&table->reach, rows - 1);
    affine_give(table, pass->from.parts[START_PEOPLE], &people, &rise, false);
    const Affine *left =
        jump_holds(jump, pass->holds) ? affine_evaluate(table, pass->to.parts[START_PEOPLE]) : NULL;
    return left && !table->failed && int_is_small(left->slope) ? left : NULL;
}

bool jump_run(Jump *jump, Small size, Int *survivor) {
    Runner *runner = jump->runner;
    const QuestionCode *question = &runner->vm->program->question;
    int_set_si(swept_register(runner), size);
    if (!runner_probe(runner) || row_count(&runner->row, question->probe_value) != 1)
        return false;
    SCOPED(Ratio) label = RATIO_ZERO;
    row_get(&runner->row, question->probe_value, 0, &label);
    int_set(survivor, &label.num);
    return true;
}

void affine_add_up(Int *total, const Affine *line, Small rows) {
    SCOPED(Int) pairs = 0;
    int_mul(&pairs, &rows, INT(rows - 1));
    int_div(&pairs, &pairs, INT(2));
    fmpz_addmul(total, &line->start, &rows);
    fmpz_addmul(total, &line->slope, &pairs);
}

static Small leap_over(Runner *runner, uint64_t most, Int *sum) {
    Machine *vm = runner->vm;
    const RowLeap *leap = vm->program->question.leap;
    const Small at = *swept_register(runner);
    Jump jump = {runner, leap, affine_open(&leap->algebra), at,
                 most < (uint64_t)(COEFF_MAX - at) ? (Small)most : COEFF_MAX - at - 1};
    VEC_EACH (const LeapInput, input, leap->inputs)
        affine_give(&jump.table, input->unknown, &vm->state.ints[input->symbol->value.at], INT(0),
                    true);
    const Audience audience = vm->audience;
    vm->audience = (Audience){0};
    Small rows = leap->kind == ROW_LEAP_STEP ? leap_to_step(&jump) : leap_by_stretches(&jump, sum);
    if (rows == 0 && leap->weight)
        rows = leap_by_halving(&jump, sum);
    vm->audience = audience;
    int_set_si(swept_register(runner), at);
    affine_free(&jump.table);
    return rows;
}

uint64_t leaper_try(Leaper *leaper, Runner *runner, uint64_t most, Int *sum) {
    const QuestionCode *question = &runner->vm->program->question;
    const Int at = *swept_register(runner);
    if (leaper->resting > 0) {
        leaper->resting--;
        return 0;
    }
    if (most < WORTH_LEAPING || at < 1 || at >= COEFF_MAX ||
        !list_is_plain_range(runner->vm->state.lists[VEC_LAST(question->sweeps).source.at]))
        return 0;
    const Small rows = leap_over(runner, most, sum);
    leaper->resting = leaper->pause =
        rows >= WORTH_LEAPING ? 0 : leaper->pause + leaper->pause / 4 + FIRST_PAUSE;
    context_use(runner->vm->context, rows > 0 ? USED_ROW_LEAP : 0);
    return (uint64_t)rows;
}
