/* Finding loops that cannot end.
 *
 * This is Brent's method with most of the looking left out. After each nap, twice as long as the
 * last, the live state is copied and then compared for a window that is a fixed share of the nap. A
 * cycle is seen once a window outlasts it. People never come back, so equal numbers of them mean
 * the same people, and a removal closes the window at once. */
#include "vm/execute.h"

enum { WINDOW_SHARE = 32, PEOPLE_FACTS = 4 };

static void forget(Sentry *sentry) {
    VEC_EACH (Int, value, sentry->ints)
        int_clear(value);
    VEC_EACH (List *, list, sentry->lists)
        list_release(list);
    sentry->ints.count = sentry->lists.count = 0;
    sentry->window = 0;
}

void sentry_free(Sentry *sentry) {
    forget(sentry);
    VEC_FREE(sentry->ints);
    VEC_FREE(sentry->lists);
}

/* The Ints are borrowed. */
static void describe_people(const People *people, unsigned parts, Int facts[PEOPLE_FACTS]) {
    facts[0] = people->alive;
    facts[1] = parts & PART_ROUND ? people->round : 0;
    facts[2] = parts & PART_POINTER ? people->pointer : 0;
    facts[3] = 2 * (parts & PART_POINTER && people->down) + (parts & PART_WHO && people->reversed);
}

static void copy_state(Machine *vm, const Instruction *op) {
    Sentry *sentry = &vm->sentry;
    const Live *live = &vm->program->watches.items[op->a].live;
    Int facts[PEOPLE_FACTS];
    describe_people(&vm->state.people, live->parts, facts);
    for (size_t i = 0; i < PEOPLE_FACTS; i++)
        VEC_PUSH(sentry->ints, int_copy(&facts[i]));
    VEC_EACH (const Register, at, live->ints)
        VEC_PUSH(sentry->ints, int_copy(&vm->state.ints[*at]));
    VEC_EACH (const Register, at, live->lists) {
        VEC_PUSH(sentry->lists, NULL);
        list_assign(&VEC_LAST(sentry->lists), vm->state.lists[*at]);
    }
    sentry->copied_at = sentry->outermost = op;
    sentry->window = sentry->nap / WINDOW_SHARE;
}

static bool is_back(const Machine *vm, const Live *live) {
    const Sentry *sentry = &vm->sentry;
    for (size_t i = 0; i < live->ints.count; i++)
        if (!int_equal(&sentry->ints.items[PEOPLE_FACTS + i], &vm->state.ints[live->ints.items[i]]))
            return false;
    Int facts[PEOPLE_FACTS];
    describe_people(&vm->state.people, live->parts, facts);
    for (size_t i = 0; i < PEOPLE_FACTS; i++)
        if (!int_equal(&sentry->ints.items[i], &facts[i]))
            return false;
    for (size_t i = 0; i < live->lists.count; i++)
        if (!list_equal(sentry->lists.items[i], vm->state.lists[live->lists.items[i]]))
            return false;
    return true;
}

static int32_t report_endless(Machine *vm) {
    const Program *program = vm->program;
    /* A rehearsal would take this for trouble of its own, and carry on with the plain loop. */
    vm->rehearsal.active = false;
    fault_set(&vm->fault, STATUS_ERROR,
              program->spans.items[vm->sentry.outermost - program->code.items],
              "this loop never ends: it has come back to a state that it was in before");
    fault_help(&vm->fault, "make each pass remove someone, or change what the condition tests");
    return -1;
}

int32_t sentry_look(Machine *vm, const Instruction *op) {
    Sentry *sentry = &vm->sentry;
    if (sentry->nap == 0) {
        forget(sentry);
        sentry->nap = FIRST_NAP;
        sentry->asleep = 0;
    }
    if (sentry->window == 0) {
        if (!context_go_on(vm->context, &vm->fault) || !rehearsal_may_go_on(vm))
            return -1;
        const uint64_t unseen =
            sentry->asleep < PASSES_UNCHECKED ? sentry->asleep : PASSES_UNCHECKED;
        sentry->asleep -= unseen;
        if (unseen == 0)
            copy_state(vm, op);
        return (int32_t)unseen;
    }
    if (op > sentry->outermost)
        sentry->outermost = op;
    if (op == sentry->copied_at && is_back(vm, &vm->program->watches.items[op->a].live))
        return report_endless(vm);
    if (--sentry->window == 0 || !int_equal(&sentry->ints.items[0], &vm->state.people.alive)) {
        forget(sentry);
        sentry->nap *= 2;
        sentry->asleep = sentry->nap;
    }
    return sentry->window % PASSES_UNCHECKED != 1 || context_go_on(vm->context, &vm->fault) ? 0
                                                                                            : -1;
}
