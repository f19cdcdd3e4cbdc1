/* Calls of the file's own functions. The frames lie on the heap, so the depth has only its limit.
 */
#include "vm/execute.h"

#include <inttypes.h>

/* Between calls from the rule, results are forgotten once they take more bytes than this. */
enum { MOST_REMEMBERED = 1 << 26, CALLS_UNCHECKED = 1024 };

HOT const Call *call_of(const Machine *vm, const Instruction *op) {
    return &vm->program->calls.items[op->c];
}

HOT const FunctionCode *function_of_call(const Machine *vm, const Instruction *op) {
    return &vm->program->functions.items[call_of(vm, op)->callee];
}

const FunctionCode *call_running(const Machine *vm) {
    return vm->calls.frames.count ? function_of_call(vm, VEC_LAST(vm->calls.frames).call) : NULL;
}

/* Forgets the results if they are too many, or were had with another list as a param. The
 * function's params include those of all that it may call. */
static void review_results(Machine *vm, const FunctionCode *function) {
    CallStack *calls = &vm->calls;
    bool stale = calls->results.bytes.count > MOST_REMEMBERED;
    for (const Value *param = function->params; param < function->params + function->param_count;
         param++) {
        if (type_is_list(param->type)) {
            stale |= !list_equal(calls->params[param->at], vm->state.lists[param->at]);
            list_assign(&calls->params[param->at], vm->state.lists[param->at]);
        }
    }
    if (stale || calls->contents.bytes.count > MOST_REMEMBERED) {
        interner_clear(&calls->results);
        interner_clear(&calls->contents);
    }
}

/* A long list goes into a key as the number of its contents. A call that is handed it again finds
 * that number without reading it. */
static void write_argument(Machine *vm, Value argument) {
    enum { SHORT_LIST = 32, PINS_SEARCHED = 8 };
    CallStack *calls = &vm->calls;
    List *list = type_is_list(argument.type) ? vm->state.lists[argument.at] : NULL;
    if (list_count(list) <= SHORT_LIST || list->is_range) {
        buffer_pack(&calls->keys, 0);
        state_pack_value(&vm->state, argument, &calls->keys);
        return;
    }
    Pin pin = {.number = NOT_INTERNED, .depth = calls->frames.count};
    for (size_t i = calls->pins.count; i-- > 0 && i + PINS_SEARCHED >= calls->pins.count;)
        pin.number = calls->pins.items[i].list == list ? calls->pins.items[i].number : pin.number;
    if (pin.number == NOT_INTERNED) {
        SCOPED(Buffer) packed = {0};
        list_pack(&packed, list);
        pin.number = interner_add(&calls->contents, packed.items, packed.count);
    }
    list_assign(&pin.list, list);
    VEC_PUSH(calls->pins, pin);
    buffer_pack(&calls->keys, 1 + (uint64_t)pin.number);
}

/* Lets go of the lists of calls that have ended. */
static void unpin(CallStack *calls) {
    while (calls->pins.count > 0 && VEC_LAST(calls->pins).depth >= calls->frames.count)
        list_release(&calls->pins.items[--calls->pins.count].list);
}

static void write_key(Machine *vm, const Call *call, const FunctionCode *function) {
    Buffer *key = &vm->calls.keys;
    buffer_pack(key, call->callee);
    for (size_t i = 0; i < call->count; i++)
        write_argument(vm, call->arguments[i]);
    for (size_t i = 0; i < function->param_count; i++)
        if (!type_is_list(function->params[i].type))
            state_pack_value(&vm->state, function->params[i], key);
}

/* Returns whether the result is known, and is now in its register. If not, the key stays. */
static bool recall(Machine *vm, const Instruction *op) {
    CallStack *calls = &vm->calls;
    const size_t start = calls->keys.count;
    write_key(vm, call_of(vm, op), function_of_call(vm, op));
    const uint32_t found =
        interner_find(&calls->results, calls->keys.items + start, calls->keys.count - start);
    if (found == NOT_INTERNED)
        return false;
    const char *packed = interner_payload(&calls->results, found);
    if (op->opcode == OP_CALL)
        int_unpack(&packed, &vm->state.ints[op->a]);
    else
        list_unpack(&packed, &vm->state.lists[op->a]);
    calls->keys.count = start;
    unpin(calls);
    return true;
}

static void remember(Machine *vm, size_t key, Value result) {
    CallStack *calls = &vm->calls;
    const size_t end = calls->keys.count, known = calls->results.starts.count;
    if (interner_add(&calls->results, calls->keys.items + key, end - key) < known)
        return;
    state_pack_value(&vm->state, result, &calls->keys);
    interner_attach(&calls->results, calls->keys.items + end, calls->keys.count - end);
}

static void exchange_scenes(Machine *vm, Scene *other) {
    const Scene present = {vm->state.people, vm->marks, vm->recorder};
    vm->state.people = other->people;
    vm->marks = other->marks;
    vm->recorder = other->recorder;
    *other = present;
}

static void set_scene(Machine *vm, Keeping keeping) {
    CallStack *calls = &vm->calls;
    if (calls->scenes_used == calls->scenes.count) {
        VEC_PUSH(calls->scenes, (Scene){0});
        people_init(&VEC_LAST(calls->scenes).people, keeping, vm->context, &vm->fault);
    }
    exchange_scenes(vm, &calls->scenes.items[calls->scenes_used++]);
    people_keep(&vm->state.people, keeping);
    vm->marks.count = 0;
    vm->recorder.active = false;
}

/* With `saved`, an argument that lies in the function's own registers is read from their copy. */
static void pass_arguments(Machine *vm, const Call *call, const FunctionCode *function,
                           bool saved) {
    const CallStack *calls = &vm->calls;
    State *state = &vm->state;
    for (size_t i = 0; i < call->count; i++) {
        const Register from = call->arguments[i].at, to = function->arguments[i].at;
        if (type_is_list(call->arguments[i].type))
            list_assign(
                &state->lists[to],
                saved && from >= function->first.lists && from < function->end.lists
                    ? calls->lists.items[calls->lists.count - (size_t)(function->end.lists - from)]
                    : state->lists[from]);
        else
            int_set(
                &state->ints[to],
                saved && from >= function->first.ints && from < function->end.ints
                    ? &calls->ints.items[calls->ints.count - (size_t)(function->end.ints - from)]
                    : &state->ints[from]);
    }
}

static void save_registers(Machine *vm, const FunctionCode *function) {
    CallStack *calls = &vm->calls;
    for (Register at = function->first.ints; at < function->end.ints; at++)
        VEC_PUSH(calls->ints, int_copy(&vm->state.ints[at]));
    for (Register at = function->first.lists; at < function->end.lists; at++) {
        VEC_PUSH(calls->lists, NULL);
        list_assign(&VEC_LAST(calls->lists), vm->state.lists[at]);
    }
}

static bool may_call(Machine *vm) {
    const uint64_t most = vm->context->limits.call_depth;
    if (vm->calls.frames.count >= most)
        return fault_limit(&vm->fault, control_name(vm->context, CONTROL_MAX_DEPTH),
                           "functions have called each other more than %" PRIu64 " deep", most);
    return ++vm->calls.activations % CALLS_UNCHECKED != 0 ||
           (context_go_on(vm->context, &vm->fault) && lap_recorder_may_go_on(vm));
}

const Instruction *call_enter(Machine *vm, const Instruction *op) {
    CallStack *calls = &vm->calls;
    const Program *program = vm->program;
    const Call *call = call_of(vm, op);
    const FunctionCode *function = function_of_call(vm, op);
    if (!calls->depths) {
        calls->depths = mem_alloc(program->functions.count, sizeof *calls->depths);
        calls->params = mem_alloc((size_t)program->rule_start.lists, sizeof(List *));
    }
    if (!may_call(vm))
        return NULL;
    const size_t key = calls->keys.count;
    if (function->remembered && calls->frames.count == 0)
        review_results(vm, function);
    if (function->remembered && recall(vm, op))
        return op + 1;
    const bool again = calls->depths[call->callee]++ > 0;
    if (again)
        save_registers(vm, function);
    pass_arguments(vm, call, function, again);
    VEC_PUSH(calls->frames,
             (CallFrame){op, calls->activations, key, *people_round(&vm->state.people)});
    *people_round_counter(&vm->state.people) = 0;
    if (function->seats)
        set_scene(vm, function->storage.keeping);
    return &program->code.items[function->entry];
}

void call_abandon(Machine *vm) {
    CallStack *calls = &vm->calls;
    State *state = &vm->state;
    assert(calls->frames.count > 0);
    const CallFrame frame = calls->frames.items[--calls->frames.count];
    const FunctionCode *function = function_of_call(vm, frame.call);
    if (function->seats)
        exchange_scenes(vm, &calls->scenes.items[--calls->scenes_used]);
    int_clear(people_round_counter(&state->people));
    *people_round_counter(&state->people) = frame.round;
    calls->keys.count = frame.key;
    unpin(calls);
    const bool saved = --calls->depths[call_of(vm, frame.call)->callee] > 0;
    for (Register at = function->end.ints; saved && at-- > function->first.ints;) {
        int_clear(&state->ints[at]);
        state->ints[at] = calls->ints.items[--calls->ints.count];
    }
    /* A list that is still shared would have to be copied when its owner next changes it. */
    for (Register at = function->end.lists; at-- > function->first.lists;) {
        list_release(&state->lists[at]);
        state->lists[at] = saved ? calls->lists.items[--calls->lists.count] : NULL;
    }
}

const Instruction *call_return(Machine *vm, const Instruction *op) {
    State *state = &vm->state;
    const CallFrame frame = VEC_LAST(vm->calls.frames);
    const bool is_list = op->opcode == OP_RETURN_LIST;
    if (function_of_call(vm, frame.call)->remembered)
        remember(vm, frame.key, (Value){is_list ? TYPE_LIST : TYPE_INT, op->a});
    List *list = NULL;
    const Int number = is_list ? 0 : int_copy(&state->ints[op->a]);
    list_assign(&list, is_list ? state->lists[op->a] : NULL);
    call_abandon(vm);
    if (is_list) {
        list_release(&state->lists[frame.call->a]);
        state->lists[frame.call->a] = list;
    } else {
        int_clear(&state->ints[frame.call->a]);
        state->ints[frame.call->a] = number;
    }
    return frame.call + 1;
}

bool call_has_seen(Machine *vm, const Instruction *op) {
    CallStack *calls = &vm->calls;
    while (calls->sightings.count <= calls->frames.count)
        VEC_PUSH(calls->sightings, (Sightings){0});
    Sightings *sightings = &calls->sightings.items[calls->frames.count];
    if (sightings->activation != call_activation(vm))
        interner_clear(&sightings->values);
    sightings->activation = call_activation(vm);
    const size_t start = calls->keys.count, known = sightings->values.starts.count;
    buffer_pack(&calls->keys, (uint64_t)op->c);
    for (size_t i = 0; i < call_of(vm, op)->count; i++)
        state_pack_value(&vm->state, call_of(vm, op)->arguments[i], &calls->keys);
    const bool is_old = interner_add(&sightings->values, calls->keys.items + start,
                                     calls->keys.count - start) < known;
    calls->keys.count = start;
    calls->novelties += !is_old;
    return is_old;
}

void calls_free(Machine *vm) {
    CallStack *calls = &vm->calls;
    VEC_EACH (Scene, scene, calls->scenes) {
        people_free(&scene->people);
        VEC_FREE(scene->marks);
        VEC_FREE(scene->recorder.offsets);
    }
    for (Register at = 0; calls->params && at < vm->program->rule_start.lists; at++)
        list_release(&calls->params[at]);
    void *const arrays[] = {calls->frames.items,        calls->depths,       calls->ints.items,
                            (void *)calls->lists.items, calls->scenes.items, (void *)calls->params,
                            calls->keys.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
    interner_free(&calls->results);
    interner_free(&calls->contents);
    VEC_EACH (Sightings, sightings, calls->sightings)
        interner_free(&sightings->values);
    VEC_FREE(calls->sightings);
    VEC_FREE(calls->pins);
}
