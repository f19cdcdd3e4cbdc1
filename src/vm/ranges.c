/* Ranges that have a step, or no end. */
#include "vm/execute.h"

/* An index may begin just past the end, where it picks nothing, but no further out. */
static bool may_begin(const Int *first, const Int *end, bool rises, Fault *fault) {
    SCOPED(Int) beyond = 0;
    int_sub(&beyond, rises ? first : end, rises ? end : first);
    return !int_less(INT(1), &beyond) ||
           fault_error(fault, "there is no entry %s to begin from: the %s is %s",
                       int_brief(first).text, rises ? "last" : "first", int_brief(end).text);
}

bool execute_steps(Machine *vm, const Instruction *op) {
    enum { ENDLESS_BITS = 100 };
    const Int *const ints = vm->state.ints;
    const Value *arguments = vm->program->calls.items[op->c].arguments;
    const Int *first = &ints[arguments[0].at], *step = &ints[arguments[1].at];
    if (op->variant == RANGE_OF_FRACTIONS)
        return ratios_range(&vm->state.lists[op->a], first, &ints[arguments[2].at], step,
                            vm->context, &vm->fault);
    if (*step == 0)
        return fault_error(&vm->fault, "a range cannot go by 0");
    const bool rises = int_less(INT(0), step), of_indexes = op->variant == RANGE_OF_INDEXES;
    SCOPED(Int) length = 0;
    if (op->variant == RANGE_ENDLESS) {
        fmpz_setbit(&length, ENDLESS_BITS);
    } else {
        const Int *end = &ints[arguments[of_indexes && rises ? 3 : 2].at];
        if (of_indexes && !may_begin(first, end, rises, &vm->fault))
            return false;
        int_sub(&length, end, first);
        int_div(&length, &length, step);
        int_add(&length, &length, INT(1));
    }
    list_set_steps(&vm->state.lists[op->a], first, &length, step);
    return true;
}
