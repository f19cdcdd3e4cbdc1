/* Proving that a stretch of rows lies on a straight line. */
#include "vm/endings/linear_rows.h"

enum { WORTH_FINDING = 8, LONGEST_PAUSE = 1 << 10, MOST_SURVIVORS = 16 };

/* A circle with one more person is, after one pass, this circle seen from a period further on. So
 * the survivors move up by the period from row to row, until one of them goes round. */
static LinearRows find_circling(People *people) {
    const Record *first = people_log(people)->records.items;
    Int highest = 0;
    if (people_log(people)->records.count == 0 || !first->is_cycle ||
        first->cut.pattern.size != 1 ||
        (*people_alive(people) > 0 && !people_label_at(people, people_alive(people), &highest)))
        return (LinearRows){0};
    const Small period = first->cut.pattern.period, room = *people_seated(people) - highest - 1;
    if (period == 1)
        return (LinearRows){UINT64_MAX, period};
    return (LinearRows){room > 0 ? (uint64_t)(room / (period - 1)) : 0, period};
}

/* Runs the row for another size, with its whole log. */
static bool run_with(const SizeSweep *sweep, Int size) {
    Machine *vm = sweep->vm;
    vm->state.ints[VEC_LAST(vm->program->question.sweeps).symbol->value.at] = size;
    vm->row_cache.unwanted = true;
    const bool ran = sweep->rerun(sweep->data);
    vm->row_cache.unwanted = false;
    return ran && people_are_logged(&vm->state.people);
}

/* How many were in before a removal; after them all, at the end. */
static Int alive_before(People *people, size_t record) {
    return record < people_log(people)->records.count
               ? people_log(people)->records.items[record].cut.alive
               : *people_alive(people);
}

/* While more than this many are in, every condition comes out the same and every
 * removal removes. */
static Int crowd_size(const Machine *vm) {
    enum { QUARTERS = 4 };
    Int most = QUARTERS;
    VEC_EACH (const Register, at, vm->program->question.bounds)
        most = vm->state.ints[*at] > most ? vm->state.ints[*at] : most;
    return most;
}

/* Whether this run and the smaller one whose course was noted come to have equally many in, while
 * both are still crowds. Until then they take the same statements, and from then on they
 * are alike. */
static bool joins_course(const LinearRowsFinder *finder, Machine *vm) {
    const Int crowd = crowd_size(vm);
    People *people = &vm->state.people;
    for (size_t i = 0; i < finder->course.count && i <= people_log(people)->records.count; i++) {
        if (alive_before(people, i) == finder->course.items[i])
            return true;
        if (finder->course.items[i] <= crowd)
            return false;
    }
    return false;
}

static Int some_survivor(People *people) {
    Int label = 0;
    if (*people_alive(people) > 0)
        people_label_at(people, INT(1), &label);
    return label;
}

/* Each statement of a rule that trims leaves no fewer in, and takes no fewer from either end, when
 * it starts with more. So if two rows join courses, all between them do; and if the two lose
 * equally many from one end, so do all between. */
static LinearRows find_trimming(LinearRowsFinder *finder, const SizeSweep *sweep, uint64_t most) {
    People *people = &sweep->vm->state.people;
    const Int size = *people_seated(people);
    LinearRows rows = {0};
    const bool logged = run_with(sweep, size);
    finder->course.count = 0;
    for (size_t i = 0; logged && i <= people_log(people)->records.count; i++)
        VEC_PUSH(finder->course, alive_before(people, i));
    const Int survivor = some_survivor(people);
    for (Small gap = (Small)most; logged && gap >= WORTH_FINDING && !rows.length; gap /= 2) {
        if (!run_with(sweep, size + gap) || !joins_course(finder, sweep->vm))
            continue;
        const Int rise = some_survivor(people) - survivor;
        if (rise == 0 || rise == gap)
            rows = (LinearRows){(uint64_t)gap, rise / gap};
    }
    return run_with(sweep, size) ? rows : (LinearRows){0};
}

LinearRows linear_rows_find(LinearRowsFinder *finder, const SizeSweep *sweep, uint64_t most) {
    People *people = &sweep->vm->state.people;
    if (finder->resting > 0) {
        finder->resting--;
        return (LinearRows){0};
    }

    if (most < WORTH_FINDING || !people_are_logged(people) ||
        *people_seated(people) > COEFF_MAX / 2 || *people_alive(people) > MOST_SURVIVORS)
        return (LinearRows){0};
    LinearRows rows = sweep->vm->program->question.linear == LINEAR_CIRCLING
                          ? find_circling(people)
                          : find_trimming(finder, sweep, most);
    rows.length = rows.length < most ? rows.length : most;
    if (rows.length >= WORTH_FINDING)
        finder->pause = 0;
    else if (finder->pause < LONGEST_PAUSE)
        finder->pause = 2 * finder->pause + 1;
    finder->resting = finder->pause;
    context_use(sweep->vm->context, rows.length ? USED_LINEAR_ROWS : 0);
    return rows;
}

void linear_rows_advance(Machine *vm, LinearRows rows) {
    const Small rise = (Small)rows.length * rows.slope;
    const Program *program = vm->program;
    State *state = &vm->state;
    state->ints[VEC_LAST(program->question.sweeps).symbol->value.at] += (Small)rows.length;
    VEC_EACH (const Column, column, program->question.columns) {
        if (!column->lists_survivors)
            continue;
        const Register at = column->value.at;
        if (column->value.type == TYPE_INT)
            state->ints[at] += rise;
        else
            for (size_t i = 0; i < list_count(state->lists[at]); i++)
                state->lists[at]->items[i] += rise;
    }
}
