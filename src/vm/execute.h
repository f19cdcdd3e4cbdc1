/* The instructions that the main loop hands on. Each returns false with the machine's fault set. */
#ifndef VM_EXECUTE_H
#define VM_EXECUTE_H

#include "value/ratio.h"
#include "vm/vm.h"

/* An instruction's operands, where `ints` and `lists` are the banks and `op` the instruction. */
#define A (&ints[op->a])
#define B (&ints[op->b])
#define C (&ints[op->c])
#define LIST_A (lists[op->a])
#define LIST_B (lists[op->b])
#define LIST_C (lists[op->c])

/* values.c: arithmetic that is large or may fail, lists, fractions, Lua and printing. */
bool execute_value(Machine *vm, const Instruction *op);
/* ranges.c */
bool execute_steps(Machine *vm, const Instruction *op);
/* people.c */
bool execute_people(Machine *vm, const Instruction *op);
/* calls.c: these return the instruction to go on from, or NULL with a fault. */
const Instruction *call_enter(Machine *vm, const Instruction *op);
const Instruction *call_return(Machine *vm, const Instruction *op);
/* Gives up the latest call. */
void call_abandon(Machine *vm);
/* The function that is running, or NULL. */
const FunctionCode *call_running(const Machine *vm);
/* Carries out a SEEN instruction, and gives its answer. */
bool call_has_seen(Machine *vm, const Instruction *op);
void calls_free(Machine *vm);

HOT uint64_t call_activation(const Machine *vm) {
    return vm->calls.frames.count ? VEC_LAST(vm->calls.frames).activation : 0;
}

/* choice.c: gets the options ready, and says what the machine is to yield. */
Event execute_choice(Machine *vm, const Instruction *op);
/* Whether a player is yet to be dealt a strategy; if so, it gets the deal ready. */
bool deal_is_due(Machine *vm, const Instruction *op);

/* loop_detector.c. Loops run this many passes between looks at whether the work has been called
 * off. */
enum { PASSES_UNCHECKED = 1024, FIRST_NAP = 256 };
/* Called at the end of a `repeat`. Returns how many passes may go unseen, or -1 with a fault. */
int32_t loop_detector_look(Machine *vm, const Instruction *op);
void loop_detector_free(LoopDetector *detector);

#endif
