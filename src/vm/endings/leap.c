/* Leaping from a crowd to a few people. Where the pointer then is among them is not known, so they
 * are counted from it, and it is put on the first. */
#include "vm/endings/stretch.h"
#include "vm/vm.h"

/* Fewer than this take no time pass by pass. */
enum { LEAST_CROWD = 1 << 15 };

static Bounds bounds_of(const Machine *vm) {
    const RowCache *row_cache = &vm->row_cache;
    return (Bounds){vm->program->rule.leap, row_cache->inputs ? row_cache->inputs->items : NULL,
                    &row_cache->leapt.from, row_cache->leapt.to, row_cache->leapt.gone};
}

void leaping_try(Machine *vm, Int *times) {
    const Leap *leap = vm->program->rule.leap;
    People *people = &vm->state.people;
    Leapt *leapt = &vm->row_cache.leapt;
    if (!leap || int_less(people_alive(people), INT(LEAST_CROWD)) ||
        (leap->reads_round && *people_round(people) != 0))
        return;
    int_set(&leapt->from, people_alive(people));
    Bounds bounds = bounds_of(vm);
    if (!leap_find_landing(&bounds, times, vm->context))
        return;
    context_use(vm->context, USED_LEAP);
    leapt->to = bounds.to;
    leapt->gone = bounds.gone;
    leapt->records = people_log(people)->records.count;
    leapt->pointer.down = people_pointer(people)->down;
    int_set(&leapt->pointer.position, &people_pointer(people)->position);
    leapt->reversed = people_are_reversed(people);
    SCOPED(Int) passes = 0, rounds = 0;
    int_sub(&passes, &leapt->from, &bounds.to);
    int_div(&passes, &passes, &bounds.gone);
    int_mul(&rounds, &passes, &leap->rounds);
    if (times)
        fmpz_submul(times, &passes, &leap->pass.passes);
    people_skip_passes(people, bounds.to, &rounds, leapt->reversed);
}

bool leaping_undo(Machine *vm, Int *position) {
    const Leapt *leapt = &vm->row_cache.leapt;
    const Bounds bounds = bounds_of(vm);
    const bool by_pointer = bounds.leap->pass.frame == BY_POINTER,
               flips = !by_pointer && leapt->reversed;
    if (flips)
        int_mirror(position, &leapt->to);
    int_add(position, position, INT(1));
    if (!leap_undo(&bounds, position, vm->context, &vm->fault))
        return false;
    int_sub(position, position, INT(1));
    if (flips)
        int_mirror(position, &leapt->from);
    if (by_pointer) {
        (leapt->pointer.down ? fmpz_sub : fmpz_add)(position, &leapt->pointer.position, position);
        int_mod(position, position, &leapt->from);
    }
    return true;
}
