/* An inner question is a sweep like any other, whose rows go into a list of the outer machine. */
#include "query/inner.h"

#include "query/sweep.h"

struct InnerRun {
    Sink sink;
    Inquiry inquiry;
    Sweeping *sweeping;
    List **values;
    unsigned variant; /* of the instruction */
    List *row;
    Fault unsolved;
    atomic_bool *is_decimal,
        has_decimals; /* some row rests on decimals; the first is the second's address */
};

static Value value_of(const InnerRun *run) {
    return VEC_LAST(run->inquiry.program->question.columns).value;
}

static bool encode(const Sink *sink, Runner *runner, Buffer *out) {
    const Register is_decimal = runner->vm->program->question.is_decimal;
    if (is_decimal != NO_REGISTER && runner->vm->state.ints[is_decimal])
        atomic_store(((const InnerRun *)sink)->is_decimal, true);
    state_pack_value(&runner->vm->state, value_of((const InnerRun *)sink), out);
    return true;
}

static bool take_number(InnerRun *run, const Int *number, Fault *fault) {
    const Context *context = run->inquiry.context;
    if (run->variant)
        return maths_gather((Fold)(run->variant - 1), run->values, number, context, fault);
    list_push(run->values, number);
    return list_allowed((*run->values)->count, context, fault);
}

static bool take_list(InnerRun *run, Fault *fault) {
    SCOPED(Int) number = 0;
    bool ok = true;
    if (run->variant) {
        ok = list_count(run->row) == 0 || (maths_fold((Fold)(run->variant - 1), &number, run->row,
                                                      run->inquiry.context, fault) &&
                                           take_number(run, &number, fault));
    } else if (list_count(*run->values) == 0) {
        list_assign(run->values, run->row);
        list_release(&run->row);
    } else if ((ok = list_allowed(list_count(*run->values) + list_count(run->row),
                                  run->inquiry.context, fault))) {
        list_append(run->values, run->row);
    }
    return ok;
}

static bool accept(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    InnerRun *run = (InnerRun *)sink;
    const bool are_lists = type_is_list(value_of(run).type);
    SCOPED(Int) number = 0;
    bool ok = true;
    for (const char *at = bytes; ok && at < bytes + size;) {
        if (are_lists)
            list_unpack(&at, &run->row);
        else
            int_unpack(&at, &number);
        ok = are_lists ? take_list(run, fault) : take_number(run, &number, fault);
    }
    return ok;
}

/* Leaving the row out would change a sum without a word, so the outer row goes with it. */
static void keep_first_complaint(const void *listener, const Fault *fault) {
    InnerRun *run = (InnerRun *)listener;
    if (run->inquiry.unsolved == 1)
        run->unsolved = *fault;
}

static InnerRun *inner_run_new(const Machine *outer, const Program *program) {
    InnerRun *run = mem_alloc(1, sizeof *run);
    run->sink = (Sink){.encode = encode, .accept = accept, .bulk = true};
    run->inquiry =
        (Inquiry){program, outer->context, outer->guest, .complain = keep_first_complaint,
                  run,     .outer = outer};
    run->is_decimal = &run->has_decimals;
    run->sweeping = sweeping_new(&run->inquiry, &run->sink);
    return run;
}

void inner_run_free(InnerRun *run) {
    if (!run)
        return;
    sweeping_free(run->sweeping);
    list_release(&run->row);
    mem_free(run);
}

static bool gather_rows(InnerRun *run, Int *wanted, Fault *fault) {
    if (int_less(wanted, INT(1)))
        return fault_error(fault, "`first` needs 1 or more, not %s", int_brief(wanted).text);
    const bool is_limited = *wanted < COEFF_MAX;
    const bool ok = sweeping_run(run->sweeping, is_limited ? (uint64_t)*wanted : UINT64_MAX);
    if (!ok || run->inquiry.unsolved > 0) {
        *fault = ok ? run->unsolved : run->inquiry.fault;
        return false;
    }
    *wanted -= is_limited ? (Small)run->inquiry.rows : 0;
    return true;
}

bool inner_run_answer(Runner *outer) {
    Machine *vm = outer->vm;
    const Instruction *op = &vm->program->code.items[vm->state.pc];
    const Call *call = &vm->program->calls.items[op->c];
    if (!outer->inners[call->callee])
        outer->inners[call->callee] = inner_run_new(vm, vm->program->inners.items[call->callee]);
    InnerRun *run = outer->inners[call->callee];
    run->inquiry.inputs = call->arguments;
    run->values = &vm->state.lists[op->a];
    run->variant = op->variant;
    run->sink.adds_up = op->variant == FOLD_SUM + 1;
    const bool ok = gather_rows(run, &vm->state.ints[op->b], &vm->fault);
    if (atomic_exchange(run->is_decimal, false))
        vm->state.ints[vm->program->question.is_decimal] = 1;
    if (!ok)
        *(vm->fault.span.source ? &vm->fault.caller : &vm->fault.span) =
            vm->program->spans.items[vm->state.pc];
    vm->state.pc++;
    return ok;
}
