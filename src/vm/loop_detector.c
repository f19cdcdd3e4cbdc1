/* Finding loops that cannot end.
 *
 * This is Brent's method with most of the looking left out. After each nap, twice as long as the
 * last, the live state is copied and then compared for a window that is a fixed share of the nap. A
 * cycle is seen once a window outlasts it. Unless people move, they never come back, so
 * equal numbers of them mean the same people, and a removal closes the window at once. */
#include "vm/execute.h"

enum { WINDOW_SHARE = 32 };

static void forget(LoopDetector *detector) {
    VEC_EACH (Int, value, detector->ints)
        int_clear(value);
    VEC_EACH (List *, list, detector->lists)
        list_release(list);
    detector->ints.count = detector->lists.count = 0;
    detector->window = 0;
}

void loop_detector_free(LoopDetector *detector) {
    forget(detector);
    ring_free(&detector->ring);
    VEC_FREE(detector->ints);
    VEC_FREE(detector->lists);
}

static void copy_state(Machine *vm, const Instruction *op) {
    LoopDetector *detector = &vm->detector;
    const Live *live = &vm->program->watches.items[op->a].live;
    Int facts[PEOPLE_FACTS];
    people_summarise(&vm->state.people, live->parts, facts);
    for (size_t i = 0; i < PEOPLE_FACTS; i++)
        VEC_PUSH(detector->ints, int_copy(&facts[i]));
    VEC_EACH (const Register, at, live->ints)
        VEC_PUSH(detector->ints, int_copy(&vm->state.ints[*at]));
    VEC_EACH (const Register, at, live->lists) {
        VEC_PUSH(detector->lists, NULL);
        list_assign(&VEC_LAST(detector->lists), vm->state.lists[*at]);
    }
    if (people_are_moving(&vm->state.people))
        ring_copy(&detector->ring, people_ring(&vm->state.people));
    detector->activation = call_activation(vm);
    detector->novelties = vm->calls.novelties;
    detector->copied_at = detector->outermost = op;
    detector->window = detector->nap / WINDOW_SHARE;
}

static bool is_back(Machine *vm, const Live *live) {
    LoopDetector *detector = &vm->detector;
    People *people = &vm->state.people;
    for (size_t i = 0; i < live->ints.count; i++)
        if (!int_equal(&detector->ints.items[PEOPLE_FACTS + i],
                       &vm->state.ints[live->ints.items[i]]))
            return false;
    Int facts[PEOPLE_FACTS];
    people_summarise(&vm->state.people, live->parts, facts);
    for (size_t i = 0; i < PEOPLE_FACTS; i++)
        if (!int_equal(&detector->ints.items[i], &facts[i]))
            return false;
    for (size_t i = 0; i < live->lists.count; i++)
        if (!list_equal(detector->lists.items[i], vm->state.lists[live->lists.items[i]]))
            return false;
    return !people_are_moving(people) ||
           ring_equal(&detector->ring, people_ring(people), &detector->witness);
}

static int32_t report_endless(Machine *vm) {
    const Program *program = vm->program;
    /* A recording would take this for trouble of its own, and carry on with the plain loop. */
    vm->recorder.active = false;
    fault_set(&vm->fault, STATUS_ERROR,
              program->spans.items[vm->detector.outermost - program->code.items],
              "this loop never ends: it has come back to a state that it was in before");
    fault_help(&vm->fault, "make each pass remove someone, or change what the condition tests");
    return -1;
}

/* A solver tells of its own progress, from the right thread. */
static void tell_progress(Machine *vm) {
    const Progress *progress = &vm->context->progress;
    const People *people = &vm->state.people;
    if (!progress->tell || vm->program->rule.kind != KIND_PLAIN ||
        clock_seconds() < vm->told_at + 0.1)
        return;
    SCOPED(Buffer) text = {0};
    buffer_printf(&text, "round %s", int_brief(people_round(people)).text);
    if (*people_seated(people) != 0)
        buffer_printf(&text, ", %s in", int_brief(people_alive(people)).text);
    program_blame_slowness(vm->program, &text);
    progress->tell(progress->data, buffer_string(&text));
    vm->told_at = clock_seconds();
}

int32_t loop_detector_look(Machine *vm, const Instruction *op) {
    LoopDetector *detector = &vm->detector;
    if (detector->nap == 0) {
        forget(detector);
        detector->nap = FIRST_NAP;
        detector->asleep = 0;
    }
    if (detector->window == 0) {
        if (!context_go_on(vm->context, &vm->fault) || !lap_recorder_may_go_on(vm))
            return -1;
        tell_progress(vm);
        const uint64_t unseen =
            detector->asleep < PASSES_UNCHECKED ? detector->asleep : PASSES_UNCHECKED;
        detector->asleep -= unseen;
        if (unseen == 0)
            copy_state(vm, op);
        return (int32_t)unseen;
    }
    const People *people = &vm->state.people;
    const bool same_call = detector->activation == call_activation(vm);
    if (same_call && op > detector->outermost)
        detector->outermost = op;
    if (same_call && op == detector->copied_at && detector->novelties == vm->calls.novelties &&
        is_back(vm, &vm->program->watches.items[op->a].live))
        return report_endless(vm);
    if (--detector->window == 0 || (same_call && !people_are_moving(people) &&
                                    !int_equal(&detector->ints.items[0], people_alive(people)))) {
        forget(detector);
        detector->nap *= 2;
        detector->asleep = detector->nap;
    }
    return detector->window % PASSES_UNCHECKED != 1 || context_go_on(vm->context, &vm->fault) ? 0
                                                                                              : -1;
}
