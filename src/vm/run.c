/* The main loop: control flow, and the common cases of the common instructions. */
#include "vm/execute.h"

static void begin_run(Machine *vm) {
    const Program *program = vm->program;
    State *state = &vm->state;
    for (Register at = program->rule_start.ints; at < program->variables_end.ints; at++)
        int_clear(&state->ints[at]);
    for (Register at = program->rule_start.lists; at < program->variables_end.lists; at++)
        list_clear(&state->lists[at]);
    people_reset(&state->people);
}

HOT bool all_small(const Int *a, const Int *b, const Int *c) {
    return LIKELY(int_is_small(*a) && int_is_small(*b) && int_is_small(*c));
}

HOT bool store_small(Int *result, int64_t value) {
    if (!LIKELY(int_fits_small(value)))
        return false;
    *result = value;
    return true;
}

HOT bool multiply_small(Int *result, int64_t a, int64_t b) {
    int64_t product = 0;
    return !__builtin_mul_overflow(a, b, &product) && store_small(result, product);
}

/* Whether the index names an entry of an array, and nothing large is involved. */
HOT bool is_plain_entry(const List *list, Int index, Int other) {
    return LIKELY(list && !list->is_range && (uint64_t)(index - 1) < list->count &&
                  int_is_small(list->items[index - 1]) && int_is_small(other));
}

HOT Event yield(Machine *vm, const Instruction *op, Event event) {
    vm->state.pc = (uint32_t)(op - vm->program->code.items);
    return event;
}

/* Gives the fault its place. */
static Event fail(Machine *vm, const Instruction *op) {
    const Span span = vm->program->spans.items[op - vm->program->code.items];
    if (!vm->fault.span.source)
        vm->fault.span = span;
    else if (op->opcode == OP_CALL_LUA)
        vm->fault.caller = span;
    vm->resume = NO_ENTRY;
    vm->marks.count = 0;
    vm->line.count = 0;
    return yield(vm, op, EVENT_FAULT);
}

/* A case that has done its work says `continue`. One that leaves the switch has set `ok`. */
Event vm_run(Machine *vm) { // NOLINT(readability-function-cognitive-complexity)
    const Instruction *const code = vm->program->code.items;
    const Instruction *next = code + vm->state.pc;
    Int *const ints = vm->state.ints;
    List **const lists = vm->state.lists;
    People *const people = &vm->state.people;
    int32_t steps_unchecked = PASSES_UNCHECKED, passes_unseen = FIRST_NAP;
    vm->sentry.nap = 0;

    for (;;) {
        const Instruction *const op = next++;
        bool ok = true;
        switch ((Opcode)op->opcode) {
        case OP_MOVE:
            int_set(A, B);
            continue;
        case OP_ADD:
            if (all_small(A, B, C) && store_small(A, *B + *C))
                continue;
            ok = execute_value(vm, op);
            break;
        case OP_SUBTRACT:
            if (all_small(A, B, C) && store_small(A, *B - *C))
                continue;
            ok = execute_value(vm, op);
            break;
        case OP_MULTIPLY:
            if (all_small(A, B, C) && multiply_small(A, *B, *C))
                continue;
            ok = execute_value(vm, op);
            break;
        case OP_DIVIDE:
            if (*C != 0)
                int_div(A, B, C);
            else
                ok = execute_value(vm, op);
            break;
        case OP_MODULO:
            if (*C != 0)
                int_mod(A, B, C);
            else
                ok = execute_value(vm, op);
            break;

        case OP_BOUND:
            if (vm->only_binding)
                return yield(vm, op, EVENT_DONE);
            next = code + op->c;
            continue;
        case OP_JUMP:
            next = code + op->c;
            continue;
        case OP_IF_EQUAL:
            if (int_equal(A, B))
                next = code + op->c;
            continue;
        case OP_IF_UNEQUAL:
            if (!int_equal(A, B))
                next = code + op->c;
            continue;
        case OP_IF_LESS:
            if (int_less(A, B))
                next = code + op->c;
            continue;
        case OP_IF_AT_LEAST:
            if (!int_less(A, B))
                next = code + op->c;
            continue;
        case OP_IF_DOWN_TO:
            if (!int_less(A, &people->alive))
                next = code + op->c;
            continue;
        case OP_IF_UNSHOWN:
            if (!vm->audience.line)
                next = code + op->c;
            continue;
        case OP_STEP:
            if (!int_less(A, B))
                continue;
            int_add(A, A, INT(1));
            next = code + op->c;
            if (LIKELY(--steps_unchecked > 0))
                continue;
            steps_unchecked = PASSES_UNCHECKED;
            ok = context_go_on(vm->context, &vm->fault) && rehearsal_may_go_on(vm);
            break;
        case OP_AGAIN:
            next = code + op->c;
            if (LIKELY(--passes_unseen >= 0))
                continue;
            passes_unseen = sentry_look(vm, op);
            ok = passes_unseen >= 0;
            break;
        case OP_NEXT_ROUND:
            int_add(&people->round, &people->round, INT(1));
            continue;

        case OP_ITEM:
            if (is_plain_entry(LIST_B, *C, *A))
                *A = LIST_B->items[*C - 1];
            else
                ok = execute_value(vm, op);
            break;
        case OP_SET_ITEM:
            if (is_plain_entry(LIST_A, *B, *C) && LIST_A->owners == 1)
                LIST_A->items[*B - 1] = *C;
            else
                ok = execute_value(vm, op);
            break;
        case OP_CLEAR:
            list_clear(&LIST_A);
            continue;
        case OP_PUSH:
            ok = list_count(LIST_A) < vm->context->limits.list_length ||
                 list_allowed(SIZE_MAX, vm->context, &vm->fault);
            list_push(&LIST_A, B);
            break;
        case OP_FOLD:
            ok = maths_fold(op->variant, A, LIST_B, vm->context, &vm->fault);
            break;

        case OP_ALIVE:
            int_set(A, &people->alive);
            continue;
        case OP_ROUND:
            int_set(A, &people->round);
            continue;
        case OP_REMOVED:
            int_sub(A, &people->size, &people->alive);
            continue;
        case OP_COUNT:
            ok = people_count(people, A);
            break;
        case OP_REMOVE:
            ok = people_remove_current(people);
            break;
        case OP_SURVIVORS_AT:
            ok = people_label_at(people, B, A);
            break;
        case OP_REHEARSE:
            if (!rehearsal_begin(vm, op))
                next = code + op->c;
            continue;
        case OP_NOTE_SKIP:
        case OP_NOTE_REMOVE:
            ok = rehearsal_note(vm, op);
            break;
        case OP_LAPS:
        case OP_LAPS_TIMES:
            ok = rehearsal_perform(vm, op);
            break;

        case OP_BEGIN:
            begin_run(vm);
            continue;
        case OP_NEED_RUN:
            if (vm->has_run)
                continue;
            vm->has_run = true;
            if (vm->program->kind != KIND_PLAIN)
                return yield(vm, op, EVENT_ASK);
            vm->resume = (uint32_t)(next - code);
            next = code + vm->program->rule;
            passes_unseen = FIRST_NAP;
            continue;
        case OP_END:
            if (vm->resume == NO_ENTRY)
                return yield(vm, op, EVENT_END);
            next = code + vm->resume;
            vm->resume = NO_ENTRY;
            continue;
        case OP_CHOOSE: {
            const Event event = execute_choice(vm, op);
            return event == EVENT_FAULT ? fail(vm, op) : yield(vm, op, event);
        }
        case OP_MOVES:
        case OP_BEST:
        case OP_SOLUTIONS:
        case OP_MEASURE:
            return yield(vm, op, EVENT_ASK);
        case OP_DEAD_END:
            return yield(vm, op, EVENT_DEAD_END);
        case OP_RESULT:
            return yield(vm, op, EVENT_RESULT);
        case OP_REJECT:
            return yield(vm, op, EVENT_REJECTED);
        case OP_DONE:
            return yield(vm, op, EVENT_DONE);
        default:
            ok = op->opcode >= OP_SEAT && op->opcode <= OP_ROUND_OUT_AT ? execute_people(vm, op)
                                                                        : execute_value(vm, op);
        }
        if (LIKELY(ok))
            continue;
        const bool recovers = vm->rehearsal.active && vm->fault.status != STATUS_STOPPED;
        vm->rehearsal.active = false;
        if (!recovers)
            return fail(vm, op);
        next = code + vm->rehearsal.fallback;
    }
}
