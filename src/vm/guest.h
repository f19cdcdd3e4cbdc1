/* What the VM asks of Lua, without knowing that it is Lua. */
#ifndef VM_GUEST_H
#define VM_GUEST_H

#include "base/interner.h"
#include "vm/state.h"

/* A guest belongs to one thread. */
typedef struct Guest Guest;
struct Guest {
    /* Calls a function on the registers that `call` names. */
    bool (*call)(Guest *guest, const Call *call, const State *state, const Context *context,
                 Int *result, Fault *fault);
    /* Calls the function of a recipe, and tells what strategy it has made. */
    bool (*make)(Guest *guest, const Int *recipe, const Context *context, StrategyInfo *info,
                 Fault *fault);
    /* A guest with the same files, for another thread. */
    Guest *(*clone)(const Guest *guest);
    void (*destroy)(Guest *guest);
    const struct StrategyCalls *strategies; /* for the solver, which declares them */
    Interner texts; /* that strategies have met, by the numbers that their facts use */
};

#endif
