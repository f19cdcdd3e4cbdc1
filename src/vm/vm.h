/* The virtual machine, which has one bank of integer registers and one of lists.
 *
 * It runs until it needs something that it cannot decide, and then yields an Event. At `roll d
 * in 1..6` it yields EVENT_CHOICE. The caller may copy its state, and calls `vm_choose` to go on
 * with one of the six. That is how the solvers try every play with no interpreter of their own. */
#ifndef VM_VM_H
#define VM_VM_H

#include "base/interner.h"
#include "vm/endings/endings.h"
#include "vm/guest.h"

typedef enum {
    EVENT_FAULT,    /* see `fault` */
    EVENT_DONE,     /* an entry of the question has ended */
    EVENT_REJECTED, /* the row fails its `where` */
    EVENT_ASK,      /* the instruction at `pc` is for the caller to carry out */
    EVENT_CHOICE,   /* a choice or a roll waits for `vm_choose` */
    EVENT_END,      /* the rule has ended */
    EVENT_DEAD_END, /* a `require` failed, or a puzzle has no move */
    EVENT_RESULT,   /* see `vm_result` */
} Event;

/* Those who follow the play that is shown. Either function may be NULL, or fail with a fault. */
typedef struct {
    void *data;
    bool (*line)(void *data, const Buffer *text, Fault *fault);
    bool (*step)(void *data, Machine *vm, const Instruction *previous, Span span);
    Small few; /* with `step`: it hears of each pass of a steady loop once so few are in */
} Audience;

/* Looks out for a loop that has come back to where it was. */
typedef struct {
    uint64_t nap;    /* passes in this spell of not looking; 0 makes the detector start afresh */
    uint64_t asleep; /* passes left of it */
    uint64_t window; /* passes left to compare with the copy */
    const Instruction *copied_at, *outermost;
    VEC(Int) ints;
    VEC(List *) lists;
    uint64_t activation; /* of the function that the copy was made in, or 0 */
    uint64_t novelties;
    Ring ring; /* of people who move */
    Person witness;
} LoopDetector;

typedef VEC(uint64_t) Marks;

/* A call of one of the file's functions that has not returned yet. */
typedef struct {
    const Instruction *call;
    uint64_t activation; /* different for every call */
    size_t key;          /* where its key begins */
    Int round;           /* the caller's */
} CallFrame;

/* All that a function with people of its own sets aside. */
typedef struct {
    People people;
    Marks marks;
    LapRecorder recorder;
} Scene;

/* A long list that is an argument of a call in progress, and the number of its contents. */
typedef struct {
    List *list;
    uint32_t number;
    size_t depth;
} Pin;

/* What `seen` has been given, in one run of the rule or of a function. */
typedef struct {
    uint64_t activation;
    Interner values;
} Sightings;

typedef struct {
    VEC(CallFrame) frames;
    uint64_t activations;
    uint32_t *depths; /* by function: how many of its calls have not returned */
    VEC(Int) ints;    /* the saved registers of those that were entered again */
    VEC(List *) lists;
    VEC(Scene) scenes; /* the first `scenes_used` are the callers', and the rest are spare */
    size_t scenes_used;

    Interner results;  /* by function, arguments and the params that are one value */
    List **params;     /* by register: the params that are lists, as those results had them */
    Buffer keys;       /* of the frames */
    Interner contents; /* of the long lists in those keys */
    VEC(Pin) pins;
    VEC(Sightings) sightings; /* by the number of frames */
    uint64_t novelties;       /* how often `seen` has been given something new */
} CallStack;

/* What works out the distribution of a function that rolls. It belongs to one thread. */
typedef struct Roller Roller;
struct Roller {
    /* Carries out a DISTRIBUTE instruction. */
    bool (*distribute)(Roller *roller, Machine *vm, const Instruction *op);
    Roller *(*clone)(const Roller *roller);
    void (*destroy)(Roller *roller);
};

struct Machine {
    State state;
    const Program *program;
    const Context *context;
    Guest *guest;   /* or NULL */
    Roller *roller; /* or NULL */
    bool owns_guest, owns_roller;
    Audience audience;

    bool has_run; /* the rule has been run for this row */
    bool
        may_leave_order; /* whoever writes the row can take a last column `order` from the people */
    bool order_is_due;   /* and is to do so */
    bool only_binding;   /* the row's entry is to end once every param has its value */
    uint32_t resume;     /* where the question goes on when the rule ends, or NO_ENTRY */

    CallStack calls;
    Marks marks; /* the places that `remove each` has judged to go */
    Buffer line;
    LapRecorder recorder;
    RowCache row_cache;
    LoopDetector detector;
    double told_at; /* when it last told of its progress */
    Fault fault;
};

/* With `own_guest` the machine makes a clone of the guest, so that it can serve another thread. */
Machine *vm_new(const Program *program, const Context *context, Guest *guest, bool own_guest);
/* A machine with the same registers, and with nobody seated. With `own_guest` it shares no memory.
 */
Machine *vm_clone(const Machine *vm, bool own_guest);
void vm_free(Machine *vm);

/* Runs on from `state.pc`. */
Event vm_run(Machine *vm);

HOT Event vm_enter(Machine *vm, uint32_t entry) {
    vm->state.pc = entry;
    return vm_run(vm);
}

/* The label of the player whom the solvers know by this number. Returns whether it is text. */
bool vm_player_label(const Machine *vm, Small player, Int *label);
/* The same for a person to read. */
Brief vm_player_name(const Machine *vm, Small player);

/* Takes the option at `index`, and runs on. */
HOT Event vm_choose(Machine *vm, size_t index) {
    State *state = &vm->state;
    const Instruction *choice = &vm->program->code.items[state->pc];
    list_get(state->lists[choice->b], index, &state->ints[choice->a]);
    return vm_enter(vm, state->pc + 1);
}

/* What a function that rolls has returned, at its EVENT_END. */
HOT const Int *vm_outcome(const Machine *vm) {
    return &vm->state.ints[vm->program->code.items[vm->state.pc].a];
}

HOT const List *vm_result(const Machine *vm) {
    return vm->state.lists[vm->program->code.items[vm->state.pc].a];
}

#endif
