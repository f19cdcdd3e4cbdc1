/* Working out, and remembering, what a function that rolls can return. */
#include "solve/chance/roller.h"

#include <inttypes.h>

#include "solve/chance/distribution.h"
#include "solve/chance/flow.h"
#include "solve/chance/short_plays.h"

/* Calls within calls lie on the C stack only so deep. A deeper one is put off: all those above it
 * are dropped, and begin again once it is known. */
enum { DEEPEST = 100, MOST_REMEMBERED = 1 << 22 };

typedef struct {
    List *values, *weights; /* NULL until they are known */
    bool is_open;           /* it is being worked out */
} Result;

typedef struct {
    Roller roller; /* first */
    Field field;
    Keying keying;
    Interner calls; /* attached to each are the same bytes */
    VEC(Result) results;
    size_t entries, roundings;
    VEC(List *) params; /* by register: the lists that those results were had with */
    Buffer key;
    size_t depth;
    VEC(uint32_t) put_off;
    uint64_t *random; /* or NULL */
    size_t playing;   /* how many calls are being played */
} Memory;

static void forget_results(Memory *memory) {
    VEC_EACH (Result, result, memory->results) {
        list_release(&result->values);
        list_release(&result->weights);
    }
    memory->results.count = memory->entries = 0;
    interner_clear(&memory->calls);
}

/* The function's params include those of all that it may call. */
static void review_results(Memory *memory, const Machine *vm, const FunctionCode *function) {
    bool is_stale = memory->entries > MOST_REMEMBERED;
    while (memory->params.count < (size_t)vm->program->rule_start.lists)
        VEC_PUSH(memory->params, NULL);
    for (const Value *param = function->params; param < function->params + function->param_count;
         param++) {
        if (type_is_list(param->type)) {
            is_stale |= !list_equal(memory->params.items[param->at], vm->state.lists[param->at]);
            list_assign(&memory->params.items[param->at], vm->state.lists[param->at]);
        }
    }
    if (is_stale)
        forget_results(memory);
}

static uint32_t find_call(Memory *memory, const Machine *vm, const Call *call) {
    const FunctionCode *function = &vm->program->functions.items[call->callee];
    Buffer *key = &memory->key;
    key->count = 0;
    buffer_pack(key, call->callee);
    for (size_t i = 0; i < call->count; i++)
        state_pack_value(&vm->state, call->arguments[i], key);
    for (size_t i = 0; i < function->param_count; i++)
        if (!type_is_list(function->params[i].type))
            state_pack_value(&vm->state, function->params[i], key);
    buffer_pack(key, memory->field);
    const uint32_t number = interner_add(&memory->calls, key->items, key->count);
    if (number == memory->results.count) {
        interner_attach(&memory->calls, key->items, key->count);
        VEC_PUSH(memory->results, (Result){0});
    }
    return number;
}

/* Gives the machine the arguments of a call, and returns its function. */
static const FunctionCode *pass_arguments(const Memory *memory, uint32_t call, Machine *vm) {
    const char *at = interner_payload(&memory->calls, call);
    const FunctionCode *function = &vm->program->functions.items[buffer_unpack(&at)];
    for (const Value *to = function->arguments; to < function->arguments + function->argument_count;
         to++) {
        if (type_is_list(to->type))
            list_unpack(&at, &vm->state.lists[to->at]);
        else
            int_unpack(&at, &vm->state.ints[to->at]);
    }
    return function;
}

static bool judge(void *tuples, Explorer *explorer, const Small *player, Edge *edge) {
    (void)player;
    *edge = EDGE_END | tuples_of_ints(tuples, &explorer->hints, vm_outcome(explorer->walker.vm), 1);
    return true;
}

static bool gather(const Graph *graph, const Tuples *tuples, Distribution *found) {
    Chain chain = {graph, found->field, .picks = chain_picks_by_chance};
    chain_open(&chain);
    bool ok = !flow_has_trap(&chain);
    if (!ok) {
        fault_error(&graph->vm->fault, "`%s` may roll for ever, and never return",
                    graph->exploration.function->name);
        fault_help(&graph->vm->fault, "give its loop a way out from every state");
    }
    Number *visits = numbers_new(chain.field, graph->paths.nodes.count);
    ok = ok && flow_find(&chain, visits);
    if (ok)
        flow_gather_ends(&chain, visits, tuples, found);
    numbers_free(chain.field, visits, graph->paths.nodes.count);
    chain_close(&chain);
    return ok;
}

static bool explore(const Memory *memory, Machine *vm, const FunctionCode *function,
                    Distribution *found, size_t *steps) {
    FREED Graph *graph = mem_alloc(1, sizeof *graph);
    FREED Tuples *tuples = mem_alloc(1, sizeof *tuples);
    tuples_init(tuples);
    distribution_free(found);
    *found = distribution_new(memory->field, function->outcome);
    const bool ok = graph_explore(graph,
                                  &(Exploration){&memory->keying, .function = function,
                                                 .data = tuples, .judge = judge},
                                  vm) &&
                    gather(graph, tuples, found);
    *steps = graph->paths.edges.count;
    graph_free(graph);
    tuples_free(tuples);
    return ok;
}

static bool work_out(Memory *memory, Machine *caller, uint32_t call) {
    Context alone = *caller->context;
    alone.jobs = 1;
    alone.progress.tell = NULL;
    Machine *vm = vm_clone(caller, false);
    vm->context = &alone;
    const FunctionCode *function = pass_arguments(memory, call, vm);
    SCOPED(Distribution) found = distribution_new(memory->field, function->outcome);
    size_t steps = 0;
    memory->depth++;
    memory->results.items[call].is_open = true;
    const PlaysOutcome outcome =
        alone.shortcuts ? short_plays_follow(vm, function, &found, &steps) : PLAYS_TOO_LONG;
    const bool ok = outcome == PLAYS_TOO_LONG ? explore(memory, vm, function, &found, &steps)
                                              : outcome == PLAYS_FOLLOWED;
    Result *result = &memory->results.items[call];
    result->is_open = false;
    memory->depth--;
    if (ok) {
        distribution_finish(&found);
        list_assign(&result->values, found.values);
        distribution_weights(&found, &result->weights);
        memory->entries += 1 + found.parts.count;

        memory->roundings += memory->field == FIELD_ROUGH ? steps : 0;
    } else {
        caller->fault = vm->fault;
    }
    vm_free(vm);
    return ok;
}

/* The calls that wait for a deeper one stay open, so that a circle of any length is found. */
static bool work_out_from_top(Memory *memory, Machine *vm, uint32_t call) {
    const uint64_t most = vm->context->limits.call_depth;
    bool ok = true;
    VEC_PUSH(memory->put_off, call);
    while (ok && memory->put_off.count > 0) {
        const size_t waiting = memory->put_off.count;
        const uint32_t deepest = VEC_LAST(memory->put_off);
        if (work_out(memory, vm, deepest)) {
            memory->put_off.count--;
            continue;
        }
        memory->results.items[deepest].is_open = true;
        ok = memory->put_off.count > waiting &&
             (waiting * DEEPEST < most ||
              fault_limit(&vm->fault, control_name(vm->context, CONTROL_MAX_DEPTH),
                          "functions have called each other more than %" PRIu64 " deep", most));
    }
    for (; memory->put_off.count > 0; memory->put_off.count--)
        memory->results.items[VEC_LAST(memory->put_off)].is_open = false;
    return ok;
}

static bool play(Memory *memory, Machine *caller, const Instruction *op) {
    const Call *call = &caller->program->calls.items[op->c];
    const FunctionCode *function = &caller->program->functions.items[call->callee];
    Walker walker = {vm_clone(caller, false)};
    State *state = &walker.vm->state;
    for (size_t i = 0; i < call->count; i++) {
        const Value from = call->arguments[i], to = function->arguments[i];
        if (type_is_list(to.type))
            list_assign(&state->lists[to.at], caller->state.lists[from.at]);
        else
            int_set(&state->ints[to.at], &caller->state.ints[from.at]);
    }
    memory->playing++;
    bool ok = walker_start_call(&walker, function);
    for (uint64_t step = 0; ok && walker.event == EVENT_CHOICE; step++)
        ok = walker_may_go_on(&walker, step) &&
             walker_take(&walker, walker_draw(&walker, memory->random));
    memory->playing--;
    list_clear(&caller->state.lists[op->a]);
    list_clear(&caller->state.lists[op->a + 1]);
    list_push(&caller->state.lists[op->a + 1], INT(1));
    if (ok)
        list_push(&caller->state.lists[op->a], vm_outcome(walker.vm));
    else
        caller->fault = walker.vm->fault;
    vm_free(walker.vm);
    return ok;
}

static bool distribute(Roller *roller, Machine *vm, const Instruction *op) {
    Memory *memory = (Memory *)roller;
    if (memory->random && memory->depth == 0 && memory->playing < DEEPEST)
        return play(memory, vm, op);
    const Call *call = &vm->program->calls.items[op->c];
    const FunctionCode *function = &vm->program->functions.items[call->callee];
    if (!memory->keying.sites)
        keying_init(&memory->keying, vm->program, &(Demand){{NO_ENTRY, NO_ENTRY}, .faults = true});
    if (memory->depth == 0)
        review_results(memory, vm, function);
    const uint32_t number = find_call(memory, vm, call);
    if (memory->results.items[number].is_open) {
        fault_error(&vm->fault, "`%s` rolls, and may call itself with the same arguments",
                    function->name);
        return fault_help(&vm->fault, "try again in a `repeat` instead");
    }
    const bool is_known = memory->results.items[number].values != NULL;
    if (!is_known && memory->depth == DEEPEST) {
        VEC_PUSH(memory->put_off, number);
        return fault_error(&vm->fault, "this call has been put off");
    }
    if (!is_known && !(memory->depth == 0 ? work_out_from_top : work_out)(memory, vm, number))
        return false;
    list_assign(&vm->state.lists[op->a], memory->results.items[number].values);
    list_assign(&vm->state.lists[op->a + 1], memory->results.items[number].weights);
    return true;
}

static Roller *clone_empty(const Roller *roller) {
    Roller *copy = roller_new();
    roller_use_field(copy, ((const Memory *)roller)->field);
    return copy;
}

static void destroy(Roller *roller) {
    Memory *memory = (Memory *)roller;
    forget_results(memory);
    keying_free(&memory->keying);
    interner_free(&memory->calls);
    VEC_EACH (List *, param, memory->params)
        list_release(param);
    VEC_FREE(memory->params);
    VEC_FREE(memory->results);
    VEC_FREE(memory->key);
    VEC_FREE(memory->put_off);
    mem_free(memory);
}

Roller *roller_new(void) {
    Memory *memory = mem_alloc(1, sizeof *memory);
    memory->roller = (Roller){distribute, clone_empty, destroy};
    return &memory->roller;
}

Field roller_use_field(Roller *roller, Field field) {
    const Field before = ((Memory *)roller)->field;
    ((Memory *)roller)->field = field;
    return before;
}

void roller_sample(Roller *roller, uint64_t *random) {
    ((Memory *)roller)->random = random;
}

size_t roller_roundings(const Roller *roller) {
    return ((const Memory *)roller)->roundings;
}
