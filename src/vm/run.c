/* The main loop: control flow, and the common cases of the common instructions. */
#include "vm/execute.h"

#include "people/moving.h"

static void begin_run(Machine *vm) {
    const Program *program = vm->program;
    State *state = &vm->state;
    for (Register at = program->rule_start.ints; at < program->variables_end.ints; at++)
        int_clear(&state->ints[at]);
    for (Register at = program->rule_start.lists; at < program->variables_end.lists; at++)
        list_clear(&state->lists[at]);
    vm->row_cache.pending.count = vm->row_cache.passes = 0;
    vm->row_cache.leapt.to = 0;
    if (vm->calls.sightings.count > 0)
        interner_clear(&vm->calls.sightings.items[0].values);
    people_reset(&state->people);
}
/* Whether an instruction's other operands are small. */
HOT bool is_plain(const Instruction *op, const Int *ints) {
    return LIKELY(int_is_small(*A)) && LIKELY(int_is_small(*C));
}

/* Divides a number, or takes its remainder, unless anything is negative or large. */
HOT bool divide_small(const ulong *reciprocals, const Instruction *op, const Int *ints,
                      bool remainder, Small *number) {
    if (!LIKELY(int_is_small(*A) && (ulong)*number <= COEFF_MAX && (ulong)*C - 1 < COEFF_MAX))
        return false;
    ulong quotient = 0, rest = 0;
    if (LIKELY(op->c < 0)) {
        rest = small_divide((ulong)*number, (ulong)*C, reciprocals[-1 - op->c], &quotient);
    } else {
        quotient = (ulong)*number / (ulong)*C;
        rest = (ulong)*number % (ulong)*C;
    }
    *number = (Small)(remainder ? rest : quotient);
    return true;
}

/* Does all three instructions of `(b * c + d) % m`, unless anything is negative or not far below a
 * word. */
HOT bool take_congruence(const ulong *reciprocals, const Instruction *op, Int *ints) {
    const ulong addend = (ulong)ints[op[1].c], modulus = (ulong)ints[op[2].c],
                sum = (ulong)*B * (ulong)*C + addend;
    Int *const result = &ints[op[2].a];
    if (!LIKELY(((ulong)(*B | *C | *result) | addend | modulus) >> (FLINT_BITS / 2 - 2) == 0 &&
                int_is_small(*A)))
        return false;
    *A = (Small)sum;
    *result = (Small)(LIKELY(sum >> FLINT_BITS / 2 == 0)
                          ? half_remainder(sum, modulus, reciprocals[-1 - op[2].c])
                          : small_divide(sum, modulus, reciprocals[-1 - op[2].c], &(ulong){0}));
    return true;
}

/* Whether the index names an entry of an array, and nothing large is involved. */
HOT bool is_plain_entry(const List *list, Int index, Int other) {
    return LIKELY(list && !list->is_range && (uint64_t)(index - 1) < list->count &&
                  int_is_small(list->items[index - 1]) && int_is_small(other));
}

HOT bool is_range_already(const List *list, Int first, Int last) {
    return list_is_plain_range(list) && int_both_small(&first, &last) &&
           list->items[RANGE_FIRST] == first && list->items[RANGE_LENGTH] == last - first + 1;
}

HOT bool contains(const List *list, const Int *value) {
    if (!list || list->is_range || !int_is_small(*value))
        return list_contains(list, value);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == *value)
            return true;
    return false;
}

HOT void mark_place(Machine *vm, size_t index) {
    while (vm->marks.count <= index / WORD_BITS)
        VEC_PUSH(vm->marks, 0);
    vm->marks.items[index / WORD_BITS] |= UINT64_C(1) << index % WORD_BITS;
}

HOT Event yield(Machine *vm, const Instruction *op, Event event) {
    vm->state.pc = (uint32_t)(op - vm->program->code.items);
    return event;
}

/* Whether a lap is being recorded, here or by any caller. */
static bool is_recording(const Machine *vm) {
    bool found = vm->recorder.active;
    for (size_t i = 0; !found && i < vm->calls.scenes_used; i++)
        found = vm->calls.scenes.items[i].recorder.active;
    return found;
}

/* Gives up the latest recording, and returns where its plain loop begins. */
static uint32_t fall_back(Machine *vm) {
    while (!vm->recorder.active || vm->calls.frames.count > vm->recorder.depth)
        call_abandon(vm);
    vm->recorder.active = false;
    return vm->recorder.fallback;
}

/* Gives the fault its place, and within a function the place that it was first called from. */
static void place_fault(Machine *vm, const Instruction *op) {
    const Program *program = vm->program;
    const Span span = program->spans.items[op - program->code.items];
    const bool in_lua = vm->fault.span.source && op->opcode == OP_CALL_LUA;
    if (!vm->fault.span.source)
        vm->fault.span = span;
    if (in_lua)
        vm->fault.caller = span;
    else if (vm->calls.frames.count > 0)
        vm->fault.caller =
            program->spans.items[vm->calls.frames.items[0].call - program->code.items];
}

/* Leaves the machine outside any function, and ready for another run. */
static Event fail(Machine *vm, const Instruction *op) {
    place_fault(vm, op);
    for (; vm->calls.frames.count > 0; call_abandon(vm))
        op = VEC_LAST(vm->calls.frames).call;
    vm->resume = NO_ENTRY;
    vm->recorder.active = false;
    vm->marks.count = 0;
    vm->line.count = 0;
    return yield(vm, op, EVENT_FAULT);
}

/* The instructions that have a label below. The rest go to `other`. */
/* clang-format off */
#define INLINE_OPCODES(X)                                                                          \
    X(OUTCOME) X(MOVE) X(ADD) X(SUBTRACT) X(MULTIPLY) X(DIVIDE) X(MODULO) X(BOUND) X(JUMP)         \
    X(IF_EQUAL) X(IF_UNEQUAL) X(IF_LESS) X(IF_AT_LEAST) X(IF_DOWN_TO) X(IF_UNSHOWN) X(STEP)        \
    X(AGAIN) X(NEXT_ROUND) X(ITEM) X(SET_ITEM) X(CLEAR) X(PUSH) X(FOLD) X(ALIVE) X(ROUND)          \
    X(REMOVED) X(COUNT) X(REMOVE) X(SURVIVORS_AT) X(RECORD_LAP) X(NOTE_SKIP) X(NOTE_REMOVE)        \
    X(LAPS) X(LAPS_TIMES) X(BEGIN) X(NEED_RUN) X(END) X(CHOOSE) X(MOVES) X(BEST) X(SOLUTIONS)      \
    X(MEASURE) X(DEAD_END) X(RESULT) X(REJECT) X(DONE) X(MARK) X(SURVIVES) X(FIND_ENDING)          \
    X(KEEP_ENDING) X(REMOVE_MARKED) X(SIZE) X(CALL) X(CALL_LIST) X(RETURN) X(RETURN_LIST)          \
    X(INQUIRE) X(CURRENT) X(NEXT) X(JOIN) X(GO_TO_PERSON) X(SKIP) X(NEXT_LIST) X(DEAL_DUE)         \
    X(RESEAT_LIST) X(RANGE) X(CONTAINS) X(LAST_OUT) X(LEAP) X(LEAP_TIMES) X(DISTRIBUTION)          \
    X(MARGINS)
/* clang-format on */

/* Each instruction ends in a jump of its own, which the processor predicts far better than one
 * shared by all; gcc must be told not to merge them. */
#define AS_LABEL(name) [OP_##name] = &&do_##name,
#define GO_ON goto *labels[(op = next++)->opcode]
#define GO_ON_IF(ok)    \
    do {                \
        if (LIKELY(ok)) \
            GO_ON;      \
        goto failed;    \
    } while (0)

/* Ends an instruction whose result is in `passed`. A direct jump costs far less than an indirect
 * one. */
#define PASS_ON_IF(ok)                 \
    do {                               \
        if (!LIKELY(ok))               \
            goto other;                \
        *A = passed;                   \
        const int taker = op->variant; \
        op = next++;                   \
        if (taker == OP_ADD)           \
            goto add;                  \
        if (taker == OP_MODULO)        \
            goto modulo;               \
        goto *labels[op->opcode];      \
    } while (0)

#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-gcse")
#endif

Event vm_run(Machine *vm) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
    static const void *const labels[] = {[0 ... OP_DONE] = &&other, INLINE_OPCODES(AS_LABEL)};
#pragma GCC diagnostic pop
    const Instruction *const code = vm->program->code.items;
    const Instruction *op = NULL, *next = code + vm->state.pc;
    Int *const ints = vm->state.ints;
    List **const lists = vm->state.lists;
    People *const people = &vm->state.people;
    int32_t steps_unchecked = PASSES_UNCHECKED, passes_unseen = FIRST_NAP;
    const ulong *const reciprocals = vm->program->reciprocals.items;
    Small passed = 0;
    vm->detector.nap = 0;
    GO_ON;

do_MOVE:
    int_set(A, B);
    GO_ON;
do_ADD:
    if (!LIKELY(int_is_small(passed = *B)))
        goto other;
add:
    PASS_ON_IF(is_plain(op, ints) && int_fits_small(passed += *C));
do_SUBTRACT:
    PASS_ON_IF(int_is_small(passed = *B) && is_plain(op, ints) && int_fits_small(passed -= *C));
do_MULTIPLY:
    if (op->variant == BEGINS_CONGRUENCE && take_congruence(reciprocals, op, ints)) {
        next += 2;
        GO_ON;
    }
    PASS_ON_IF(int_is_small(passed = *B) && is_plain(op, ints) &&
               !__builtin_mul_overflow(passed, *C, &passed) && int_fits_small(passed));
do_DIVIDE:
    passed = *B;
    PASS_ON_IF(divide_small(reciprocals, op, ints, false, &passed));
do_MODULO:
    passed = *B;
modulo:
    PASS_ON_IF(divide_small(reciprocals, op, ints, true, &passed));

do_BOUND:
    if (vm->only_binding)
        return yield(vm, op, EVENT_DONE);
    next = code + op->c;
    GO_ON;
do_JUMP:
    next = code + op->c;
    GO_ON;
do_IF_EQUAL:
    if (int_equal(A, B))
        next = code + op->c;
    GO_ON;
do_IF_UNEQUAL:
    if (!int_equal(A, B))
        next = code + op->c;
    GO_ON;
do_IF_LESS:
    if (int_less(A, B))
        next = code + op->c;
    GO_ON;
do_IF_AT_LEAST:
    if (!int_less(A, B))
        next = code + op->c;
    GO_ON;
do_IF_DOWN_TO:
    if (!int_less(A, people_alive(people)))
        next = code + op->c;
    GO_ON;
do_IF_UNSHOWN:
    if (!vm->audience.line)
        next = code + op->c;
    GO_ON;
do_STEP:
    if (LIKELY(*A < *B && int_is_small(*B)))
        ++*A;
    else if (int_less(A, B))
        int_add(A, A, INT(1));
    else
        GO_ON;
    next = code + op->c;
    if (LIKELY(--steps_unchecked > 0))
        GO_ON;
    steps_unchecked = PASSES_UNCHECKED;
    GO_ON_IF(context_go_on(vm->context, &vm->fault) && lap_recorder_may_go_on(vm));
do_AGAIN:
    next = code + op->c;
    if (LIKELY(--passes_unseen >= 0))
        GO_ON;
    passes_unseen = loop_detector_look(vm, op);
    GO_ON_IF(passes_unseen >= 0);
do_NEXT_ROUND:
    int_add(people_round_counter(people), people_round(people), INT(1));
    GO_ON;

do_CALL:
do_CALL_LIST:
    GO_ON_IF((next = call_enter(vm, op)) != NULL);
do_RETURN:
do_RETURN_LIST:
    next = call_return(vm, op);
    GO_ON;

do_ITEM:
    if (is_plain_entry(LIST_B, *C, *A)) {
        *A = LIST_B->items[*C - 1];
        GO_ON;
    }
    goto other;
do_SET_ITEM:
    if (is_plain_entry(LIST_A, *B, *C) && LIST_A->owners == 1) {
        LIST_A->items[*B - 1] = *C;
        GO_ON;
    }
    goto other;
do_RANGE:
    /* A loop often makes the same range on every pass. */
    if (!is_range_already(LIST_A, *B, *C))
        list_set_range(&LIST_A, B, C);
    GO_ON;
do_CONTAINS:
    int_set_si(A, op->variant && list_count(LIST_B) >= LEAST_INDEXED
                      ? list_contains_indexed(LIST_B, &LIST_B + 1, C)
                      : contains(LIST_B, C));
    GO_ON;
do_CLEAR:
    if (LIST_A)
        list_clear(&LIST_A);
    GO_ON;
do_PUSH:
    list_push(&LIST_A, B);
    GO_ON_IF(LIST_A->count <= vm->context->limits.list_length ||
             list_allowed(SIZE_MAX, vm->context, &vm->fault));
do_SIZE:
    list_size(LIST_B, A);
    GO_ON;
do_FOLD:
    if (maths_fold_extreme(op->variant, A, LIST_B))
        GO_ON;
    GO_ON_IF(maths_fold(op->variant, A, LIST_B, vm->context, &vm->fault));

do_MARK:
    mark_place(vm, (size_t)*A - 1);
    GO_ON;
do_SURVIVES:
    GO_ON_IF(people_survives_quickly(people, *B, A) || people_survives(people, B, A));
do_FIND_ENDING:
    if (row_cache_try(vm, op))
        next = code + op->c;
    GO_ON;
do_LEAP:
do_LEAP_TIMES:
    row_cache_leap(vm, op);
    GO_ON;
do_KEEP_ENDING:
    GO_ON_IF(row_cache_store(vm));
do_ALIVE:
    int_set(A, people_alive(people));
    GO_ON;
do_ROUND:
    int_set(A, people_round(people));
    GO_ON;
do_REMOVED:
    people_removed(people, A);
    GO_ON;
do_LAST_OUT:
    GO_ON_IF(people_last_out(people, A));
do_CURRENT:
    GO_ON_IF(moving_current(people, A) || people_current(people, A));
do_NEXT:
    if (!op->variant && moving_next(people, B, *C, A))
        GO_ON;
    goto other;
do_NEXT_LIST:
    if (op->variant || op->a == op->c)
        goto other;
    list_clear(&LIST_A);
    if (moving_next_run(people, B, LIST_C, &LIST_A))
        GO_ON;
    goto other;
do_JOIN:
    if (op->variant >> PHRASE_BITS == PHRASE_AFTER && moving_add_after(people, A, B))
        GO_ON;
    goto other;
do_RESEAT_LIST:
    if (op->variant == (PHRASE_PEOPLE | PHRASE_AFTER << PHRASE_BITS) &&
        moving_splice(people, LIST_A, B))
        GO_ON;
    goto other;
do_GO_TO_PERSON:
    GO_ON_IF(moving_go_to(people, A) || people_go_to_person(people, A));
do_SKIP:
    GO_ON_IF(moving_skip(people, *A) || people_skip(people, A));
do_COUNT:
    GO_ON_IF(people_count_quickly(people, *A) || people_count(people, A));
do_REMOVE:
    GO_ON_IF(people_remove_quickly(people) || people_remove_current(people));
do_REMOVE_MARKED:
    people_remove_marked(people, vm->marks.items, vm->marks.count, C);
    vm->marks.count = 0;
    GO_ON;
do_SURVIVORS_AT:
    if (people_are_one_word(people) && *people_alive(people) == *people_seated(people) &&
        (uint64_t)(*B - 1) < (uint64_t)*people_alive(people) && int_is_small(*A)) {
        *A = *B;
        GO_ON;
    }
    GO_ON_IF(people_label_at(people, B, A));
do_RECORD_LAP:
    if (!lap_recorder_begin(vm, op))
        next = code + op->c;
    GO_ON;
do_NOTE_SKIP:
do_NOTE_REMOVE:
    GO_ON_IF(lap_recorder_note(vm, op));
do_LAPS:
do_LAPS_TIMES:
    GO_ON_IF(lap_recorder_perform(vm, op));

do_BEGIN:
    begin_run(vm);
    GO_ON;
do_NEED_RUN:
    if (vm->has_run)
        GO_ON;
    vm->has_run = true;
    if (vm->program->rule.kind != KIND_PLAIN)
        return yield(vm, op, EVENT_ASK);
    vm->resume = (uint32_t)(next - code);
    next = code + vm->program->rule.entry;
    passes_unseen = FIRST_NAP;
    GO_ON;
do_END:
    if (vm->resume == NO_ENTRY)
        return yield(vm, op, EVENT_END);
    next = code + vm->resume;
    vm->resume = NO_ENTRY;
    GO_ON;
do_CHOOSE : {
    const Event event = execute_choice(vm, op);
    return event == EVENT_FAULT ? fail(vm, op) : yield(vm, op, event);
}
do_DEAL_DUE:
    if (!deal_is_due(vm, op))
        next = code + op->c;
    GO_ON;
do_MOVES:
do_BEST:
do_SOLUTIONS:
do_MEASURE:
do_DISTRIBUTION:
do_MARGINS:
do_INQUIRE:
    return yield(vm, op, EVENT_ASK);
do_OUTCOME:
    return yield(vm, op, EVENT_END);
do_DEAD_END:
    return yield(vm, op, EVENT_DEAD_END);
do_RESULT:
    return yield(vm, op, EVENT_RESULT);
do_REJECT:
    return yield(vm, op, EVENT_REJECTED);
do_DONE:
    return yield(vm, op, EVENT_DONE);

other:
    GO_ON_IF(op->opcode >= OP_SEAT && op->opcode <= OP_ROUND_OUT_AT ? execute_people(vm, op)
                                                                    : execute_value(vm, op));
failed:
    if (!is_recording(vm) || vm->fault.status == STATUS_STOPPED)
        return fail(vm, op);
    next = code + fall_back(vm);
    GO_ON;
}
