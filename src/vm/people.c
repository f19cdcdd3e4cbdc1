/* The instructions on people. */
#include "vm/execute.h"

#include "people/moving.h"

static bool seat(Machine *vm, const Instruction *op) {
    People *people = &vm->state.people;
    if (op->opcode == OP_SEAT
            ? people_seat_range(people, op->variant, INT(1), &vm->state.ints[op->a], INT(1))
            : people_seat(people, op->variant, vm->state.lists[op->a]))
        return true;
    if (vm->fault.status != STATUS_LIMIT || people_are_moving(people))
        return false;
    const FunctionCode *function = call_running(vm);
    vm->fault.span = (function ? function->storage : vm->program->rule.storage).dense_because;
    if (!vm->fault.span.source)
        return fault_help(&vm->fault, "leave out %s",
                          control_name(vm->context, CONTROL_NO_SHORTCUTS));
    return fault_help(&vm->fault,
                      "this makes the rule store every person; one that only counts has no limit");
}
static size_t headcount(const People *people) {
    SCOPED(Int) count = 0;
    people_headcount(people, &count);
    return int_is_small(count) ? (size_t)count : SIZE_MAX;
}

/* Adds the value for each person who has no entry yet. */
static bool extend(Machine *vm, List **list, const Int *value) {
    const size_t size = headcount(&vm->state.people);
    if (!list_allowed(size, vm->context, &vm->fault))
        return false;
    list_own(list, size);
    while ((*list)->count < size)
        list_push(list, value);
    return true;
}

/* Which entry of the given list goes with an index. */
typedef enum { GIVEN_BY_LABEL, GIVEN_BY_SEAT, GIVEN_BY_INDEX } Given;

/* Puts the values in the order of indexes, or if they are in that, in the order of labels. */
static bool deal(Machine *vm, List **list, List *values, Given given) {
    People *people = &vm->state.people;
    const size_t size = headcount(people);
    if (list_count(values) != size)
        return fault_error(&vm->fault, "this list has %zu entries, and there are %zu people",
                           list_count(values), size);
    if (given == GIVEN_BY_SEAT ? people_began_consecutive(people) : !people_are_moving(people)) {
        list_assign(list, values);
        return true;
    }
    List *dealt = NULL;
    list_append(&dealt, values);
    for (size_t i = 0; i < size; i++) {
        const size_t other = given == GIVEN_BY_SEAT ? people_seat_of_index(people, i)
                                                    : people_index_of_rank(people, i);
        list_get(values, given == GIVEN_BY_LABEL ? i : other,
                 &dealt->items[given == GIVEN_BY_LABEL ? other : i]);
    }
    list_release(list);
    *list = dealt;
    return true;
}

static bool find_index(const People *people, const Int *label, bool of_seat, Int *from_one) {
    SCOPED(Int) found = 0;
    const bool ok = (of_seat ? people_seat_of : people_index_of)(people, label, &found) ||
                    people_refuse_stranger(people, label);
    int_add(from_one, &found, INT(1));
    return ok;
}

static bool find_next(People *people, const Int *label, const Int *steps, bool back, Int *next) {
    if (!back)
        return people_next(people, label, steps, next);
    SCOPED(Int) forward = 0;
    int_sub(&forward, &forward, steps);
    return people_next(people, label, &forward, next);
}

static bool list_next(Machine *vm, const Instruction *op) {
    List **const lists = vm->state.lists;
    SCOPED(List) *steps = NULL;
    list_assign(&steps, LIST_C);
    list_clear(&LIST_A);
    SCOPED(Int) entry = 0;
    bool ok = list_allowed(list_count(steps), vm->context, &vm->fault);
    for (size_t i = 0; ok && i < list_count(steps); i++) {
        list_get(steps, i, &entry);
        ok = find_next(&vm->state.people, &vm->state.ints[op->b], &entry, op->variant, &entry);
        list_push(&LIST_A, &entry);
    }
    return ok;
}

/* What the first or the second phrase of an instruction says. */
HOT Mention mention_of(const Machine *vm, const Instruction *op, bool second) {
    const Phrase phrase =
        (Phrase)(second ? op->variant >> PHRASE_BITS : op->variant % (1 << PHRASE_BITS));
    return !second && phrase_takes_list(phrase)
               ? (Mention){phrase, .list = vm->state.lists[op->a]}
               : (Mention){phrase, &vm->state.ints[second ? op->b : op->a]};
}

static bool execute_statement(Machine *vm, const Instruction *op) {
    const Int *const ints = vm->state.ints;
    People *const people = &vm->state.people;
    switch (op->opcode) {
    case OP_REMOVE_LIST:
        return people_remove_some(people, mention_of(vm, op, false), C);
    case OP_RESEAT:
    case OP_RESEAT_LIST:
        return people_move(people, mention_of(vm, op, false), mention_of(vm, op, true));
    case OP_JOIN:
    case OP_JOIN_LIST:
        return people_add(people, mention_of(vm, op, false), mention_of(vm, op, true));
    case OP_SWAP:
        return people_swap(people, mention_of(vm, op, false), mention_of(vm, op, true));
    case OP_TURN:
        people_turn(people);
        return true;
    case OP_GO_TO_PLACE:
        return people_go_to_place(people, A);
    case OP_REVERSE:
        people_reverse(people);
        return true;
    case OP_REMOVE_PLACE:
        return people_remove_place(people, A);
    case OP_REMOVE_PERSON:
        return people_remove_person(people, A);
    case OP_REMOVE_ENDS:
        people_remove_ends(people, C);
        return true;
    case OP_REMOVE_END:
        return people_remove_end(people, op->variant, A, C);
    case OP_REMOVE_EVERY:
        return people_remove_every(people, A, B, C);
    default:
        return seat(vm, op);
    }
}

bool execute_people(Machine *vm, const Instruction *op) {
    Int *const ints = vm->state.ints;
    List **const lists = vm->state.lists;
    People *const people = &vm->state.people;
    switch (op->opcode) {
    case OP_FILL:
        list_clear(&LIST_A);
        return extend(vm, &LIST_A, B);
    case OP_EXTEND:
        return extend(vm, &LIST_A, B);
    case OP_BY_LABEL:
        return deal(vm, &LIST_A, LIST_B, GIVEN_BY_INDEX);
    case OP_DEAL:
        return deal(vm, &LIST_A, LIST_B, op->variant ? GIVEN_BY_SEAT : GIVEN_BY_LABEL);
    case OP_HERE:
        return people_here(people, A);
    case OP_PLACE_OF:
        return people_place_of(people, B, A);
    case OP_NEXT:
        return find_next(people, B, C, op->variant, A);
    case OP_NEXT_LIST:
        return list_next(vm, op);
    case OP_LABEL_BOUND:
        people_label_bound(people, op->variant, A);
        return true;
    case OP_PLAYER_NAME:
        return vm_player_label(vm, *B, A);
    case OP_LAST_OUT:
        return people_last_out(people, A);
    case OP_SURVIVOR:
        return people_survivor(people, A);
    case OP_RANK:
    case OP_PLAYER_NUMBER:
        return find_index(people, B, op->opcode == OP_PLAYER_NUMBER, A);
    case OP_FOLD_SURVIVORS:
        return people_fold(people, op->variant, A);
    case OP_SURVIVORS:
        return people_survivors(people, &LIST_A);
    case OP_ORDER:
        /* The variant marks the last column of the only row. */
        vm->order_is_due = op->variant && vm->may_leave_order;
        return vm->order_is_due ? people_may_tell_order(people) : people_order(people, &LIST_A);
    case OP_ORDER_AT:
        return people_order_at(people, B, A);
    case OP_WHEN:
        return people_tabulate(people, people_when, &LIST_A);
    case OP_WHEN_AT:
        return people_when(people, B, A);
    case OP_ROUND_OUT:
        return people_tabulate(people, people_round_out, &LIST_A);
    case OP_ROUND_OUT_AT:
        return people_round_out(people, B, A);
    default:
        return execute_statement(vm, op);
    }
}
