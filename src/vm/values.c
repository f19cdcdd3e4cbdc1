/* The instructions on integers, lists and fractions, and those that print. */
#include "vm/execute.h"

#include "language/functions/functions.h"
#include "value/bag.h"
#include "value/table.h"
#include "value/text.h"

/* The result is made apart, since its register may be that of an argument. */
static bool apply(Machine *vm, const Instruction *op) {
    const Call *listed = &vm->program->calls.items[op->c];
    State *state = &vm->state;
    Argument arguments[MOST_ARGUMENTS];
    Application call = {arguments, listed->count, vm->context, &vm->fault, listed->result};
    for (size_t i = 0; i < listed->count; i++) {
        const Value value = listed->arguments[i];
        arguments[i] = type_is_list(value.type)
                           ? (Argument){value.type, .list = state->lists[value.at]}
                           : (Argument){value.type, &state->ints[value.at]};
    }
    const bool ok = function_of(listed->callee)(&call);

    if (op->opcode == OP_APPLY)
        int_set(&state->ints[op->a], &call.number);
    else
        list_assign(&state->lists[op->a], call.list);
    int_clear(&call.number);
    list_release(&call.list);
    return ok;
}

static bool execute_arithmetic(Machine *vm, const Instruction *op) {
    Int *const ints = vm->state.ints;
    const Context *context = vm->context;
    Fault *fault = &vm->fault;
    switch (op->opcode) {
    case OP_ADD:
        int_add(A, B, C);
        return maths_fits(A, context, fault);
    case OP_SUBTRACT:
        int_sub(A, B, C);
        return maths_fits(A, context, fault);
    case OP_MULTIPLY:
        return maths_multiply(A, B, C, context, fault) && context_go_on(context, fault);
    case OP_POWER:
        return maths_power(A, B, C, context, fault) && context_go_on(context, fault);
    default:
        if (*C == 0)
            return fault_error(fault, "division by zero");
        if (op->opcode == OP_DIVIDE_UP)
            int_div_up(A, B, C);
        else if (op->opcode == OP_DIVIDE)
            int_div(A, B, C);
        else
            int_mod(A, B, C);
        return true;
    }
}

/* The row's register may be the table's. */
static bool take_row(List **row, List *table, const Int *index, Fault *fault) {
    SCOPED(List) *held = NULL;
    list_assign(&held, table);
    if (!list_has_index(table, index, fault))
        return false;
    table_row(table, (size_t)*index - 1, row);
    return true;
}

static bool execute_cell(Machine *vm, const Instruction *op) {
    Int *const ints = vm->state.ints;
    const Value *given = vm->program->calls.items[op->c].arguments;
    return op->opcode == OP_CELL
               ? table_get(vm->state.lists[given[0].at], &ints[given[1].at], &ints[given[2].at], A,
                           &vm->fault)
               : table_set(&vm->state.lists[op->a], &ints[given[0].at], &ints[given[1].at],
                           &ints[given[2].at], vm->context, &vm->fault);
}

static bool execute_list(Machine *vm, const Instruction *op) {
    Int *const ints = vm->state.ints;
    List **const lists = vm->state.lists;
    const Context *context = vm->context;
    Fault *fault = &vm->fault;
    switch (op->opcode) {
    case OP_LIST_MOVE:
        list_assign(&LIST_A, LIST_B);
        return true;
    case OP_SLICE:
        return list_slice(&LIST_A, LIST_B, context, fault);
    case OP_PREPEND:
    case OP_APPEND:
        if (!list_allowed(list_count(LIST_A) + list_count(LIST_B), context, fault))
            return false;
        (op->opcode == OP_APPEND ? list_append : list_prepend)(&LIST_A, LIST_B);
        return true;
    case OP_STEPS:
        return execute_steps(vm, op);
    case OP_SELECT:
        return list_select(&LIST_A, LIST_B, LIST_C, context, fault);
    case OP_MEMBER:
        return take_row(&LIST_A, LIST_B, C, fault);
    case OP_CELL:
    case OP_SET_CELL:
        return execute_cell(vm, op);
    case OP_PACK:
        if (!list_allowed(list_count(LIST_B), context, fault))
            return false;
        packed_set(A, LIST_B);
        return true;
    case OP_UNPACK:
        list_clear(&LIST_A);
        packed_append_to(&LIST_A, B);
        return true;
    case OP_FLATTEN:
        return table_flatten(&LIST_A, LIST_B, context, fault);
    case OP_SEEN:
        int_set_si(A, call_has_seen(vm, op));
        return true;
    case OP_DISTRIBUTE:
        return vm->roller->distribute(vm->roller, vm, op);
    case OP_DATA:
        list_release(&LIST_A);
        LIST_A = list_clone(vm->program->data.items[op->c][*B]);
        return true;
    case OP_NEED_SIZE:
        return list_count(LIST_A) == (size_t)op->c ||
               fault_error(fault, "%d names cannot share out a list of %zu", op->c,
                           list_count(LIST_A));
    case OP_LENGTH:
        int_set_si(A, (int64_t)text_size(B));
        return true;

    case OP_ITEM:
        return list_item(LIST_B, C, A, fault);
    case OP_SET_ITEM:
        return list_set_item(&LIST_A, B, C, context, fault);
    case OP_SAME:
        int_set_si(A, list_equal(LIST_B, LIST_C));
        return true;
    case OP_GATHER:
        return maths_gather(op->variant, &LIST_A, B, context, fault);
    case OP_BAG:
        bag_update(op->variant, &LIST_A, LIST_B);
        return true;
    case OP_FOLD_BAG:
        return bag_fold(op->variant, LIST_B, A, context, fault);
    case OP_CONVERT:
        return ratio_convert(op->variant, A, B, fault);
    case OP_CONVERT_LIST:
        return ratios_convert(op->variant, &LIST_A, LIST_B, context, fault);
    case OP_RATIO_OPERATE:
        return ratio_operate(op->variant, A, B, C, context, fault);
    default:
        assert(op->opcode == OP_RATIO_FOLD);
        return ratios_fold(op->variant, A, LIST_B, context, fault);
    }
}

static bool execute_print(Machine *vm, const Instruction *op) {
    Buffer *line = &vm->line;
    const bool is_text = op->opcode == OP_PRINT_TEXT;
    const List *list = is_text ? NULL : vm->state.lists[op->a];
    if (!list_allowed(list_count(list), vm->context, &vm->fault))
        return false;
    if (line->count > 0 && (is_text || list_count(list) > 0))
        buffer_char(line, ' ');
    if (is_text)
        buffer_visible_text(line, vm->program->texts.items[op->a]);
    values_write((Type)(op->variant / 2), list, ' ', line);
    if (!(op->variant & PRINT_ENDS_LINE))
        return true;
    buffer_char(line, '\n');
    const bool ok = vm->audience.line(vm->audience.data, line, &vm->fault);
    line->count = 0;
    return ok;
}

static bool check_declared(Machine *vm, const Instruction *op) {
    const Int *const ints = vm->state.ints;
    if (*A > *B)
        return true;
    const Span stop = {vm->program->rule.source, (uint32_t)*A, 0};
    fault_error(&vm->fault, "this variable has no value: the run stopped before its `let`");
    return fault_help(&vm->fault, "declare it above the `stop` on line %u", span_line(stop));
}

bool execute_value(Machine *vm, const Instruction *op) {
    const Program *program = vm->program;
    switch (op->opcode) {
    case OP_APPLY:
    case OP_APPLY_LIST:
        return apply(vm, op);
    case OP_CALL_LUA:
        return vm->guest->call(vm->guest, &program->calls.items[op->c], &vm->state, vm->context,
                               &vm->state.ints[op->a], &vm->fault);
    case OP_PRINT:
    case OP_PRINT_TEXT:
        return execute_print(vm, op);
    case OP_TRACE:
        return !vm->audience.step ||
               vm->audience.step(vm->audience.data, vm, op - 1,
                                 program->spans.items[op - program->code.items]);
    case OP_NO_RETURN:
        fault_error(&vm->fault, "this function has come to its end without a `return`");
        return fault_help(&vm->fault, "end it with one that is in no block");
    case OP_NEED_ROW:
        return vm->state.ints[op->a] == 0 ||
               fault_error(&vm->fault, "this question has no value: its row fails its `where`");
    case OP_NEED_BEFORE:
        return vm->state.ints[op->a] == 0 || vm->state.ints[op->a] > vm->state.ints[op->b] ||
               fault_error(&vm->fault, "this has no value yet");
    case OP_NEED_VALUE:
        return check_declared(vm, op);
    default:
        return op->opcode <= OP_POWER ? execute_arithmetic(vm, op) : execute_list(vm, op);
    }
}
