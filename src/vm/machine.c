/* Making and freeing machines. */
#include "vm/execute.h"

Machine *vm_new(const Program *program, const Context *context, Guest *guest, bool own_guest) {
    Machine *vm = mem_alloc(1, sizeof *vm);
    vm->program = program;
    vm->context = context;
    vm->owns_guest = guest && own_guest;
    vm->guest = vm->owns_guest ? guest->clone(guest) : guest;
    vm->resume = NO_ENTRY;
    state_init(&vm->state, program, context, &vm->fault);
    return vm;
}

Machine *vm_clone(const Machine *vm, bool own_guest) {
    Machine *clone = vm_new(vm->program, vm->context, vm->guest, own_guest);
    for (Register at = 0; at < vm->program->registers.ints; at++)
        clone->state.ints[at] = int_copy(&vm->state.ints[at]);
    for (Register at = 0; at < vm->program->registers.lists; at++)
        if (own_guest)
            clone->state.lists[at] = list_clone(vm->state.lists[at]);
        else
            list_assign(&clone->state.lists[at], vm->state.lists[at]);
    clone->owns_roller = vm->roller && own_guest;
    clone->roller = clone->owns_roller ? vm->roller->clone(vm->roller) : vm->roller;
    return clone;
}

void vm_free(Machine *vm) {
    if (!vm)
        return;
    if (vm->owns_guest)
        vm->guest->destroy(vm->guest);
    if (vm->owns_roller)
        vm->roller->destroy(vm->roller);
    calls_free(vm);
    state_free(&vm->state, vm->program);
    loop_detector_free(&vm->detector);
    row_cache_free(&vm->row_cache);
    VEC_FREE(vm->marks);
    VEC_FREE(vm->line);
    VEC_FREE(vm->recorder.offsets);
    mem_free(vm);
}
