/* The ways of skipping to the end of a loop, without running its passes one by one.
 *
 * Take `circle of n; repeat down to 1 { count k; remove }`.
 *
 * - Laps: every pass does the same, so one pass is recorded, and all the removals from the pointer
 *   to the end of the circle are made at once.
 * - Earlier rows: in a sweep of n, one pass turns n people into the n - 1 of the row before, whose
 *   ending is known.
 * - Leaps: where the passes differ, as with `count alive / 2`, the algebra undoes a long stretch of
 *   them by one multiplication.
 * - Linear rows: the survivor rises by k from row to row until he goes round, so those rows need no
 *   run at all. These have their own header.
 *
 * compiler/optimize decides which of them a rule may use. None ever changes an answer. */
#ifndef VM_ENDINGS_ENDINGS_H
#define VM_ENDINGS_ENDINGS_H

#include "vm/state.h"

typedef struct Machine Machine;

/* The pattern of a steady loop body, as it is noted. */
typedef struct {
    bool active;
    uint32_t fallback; /* where the plain loop begins */
    size_t depth;      /* of calls, there */
    size_t effort;
    Small passed;
    VEC(Small) offsets;
} LapRecorder;

enum { ENDING_MOST_SURVIVORS = 4 };

/* How a loop ends from the head of a pass, in the terms of that moment. */
typedef struct {
    Small alive, key; /* the key holds the facing, the order of places, and perhaps the pointer */
    uint64_t era;
    Small rounds; /* that are still to come */
    uint64_t run; /* in which it was one of the first heads, or 0 */
    bool reversed;
    uint32_t count;
    Small positions[ENDING_MOST_SURVIVORS + 1]; /* of the survivors, and then of the last to go */
} Ending;

/* A pass of this run whose ending is not known yet. */
typedef struct {
    Small alive, key, origin, round;
    size_t records; /* in the log before it */
} PassHead;

/* The passes that this run has leapt over. */
typedef struct {
    Small to;   /* how many were left; 0 if there has been no leap */
    Small gone; /* in each pass */
    Int from;
    Pointer pointer; /* before it */
    bool reversed;   /* likewise */
    size_t records;  /* in the log before it */
} Leapt;

/* What earlier rows of a sweep have shown about the rule's last loop. */
typedef struct {
    Ending *endings; /* by the number alive, overwritten on a clash */
    unsigned growth; /* how often they have been doubled */
    Small began;     /* the number alive at the last run's first head */
    uint64_t era;    /* only the endings of this era hold */
    List *inputs;    /* whose change begins a new one */
    size_t passes;   /* of this run, so far */
    uint64_t runs;   /* that have been remembered */
    VEC(PassHead) pending;
    const Ending *found; /* for the latest of those */
    Leapt leapt;
    bool unwanted; /* this run is to be played out */
} RowCache;

/* laps.c. A failure while a recording is active only sends the run to the plain loop. */
bool lap_recorder_begin(Machine *vm, const Instruction *op);
bool lap_recorder_note(Machine *vm, const Instruction *op);
bool lap_recorder_perform(Machine *vm, const Instruction *op);
/* Counts a spell of work, and fails once a recording has taken too many. */
bool lap_recorder_may_go_on(Machine *vm);

/* earlier_rows.c: at the head of a pass, whether the ending is known; then, at the end of the loop.
 */
bool row_cache_try(Machine *vm, const Instruction *op);
bool row_cache_store(Machine *vm);
/* Before the first pass of a loop that earlier rows cannot help. */
void row_cache_leap(Machine *vm, const Instruction *op);
void row_cache_free(RowCache *row_cache);

/* leap.c: at the head of a pass, leaps if that is sure and quick. `times` is NULL, or counts the
 * passes down. */
void leaping_try(Machine *vm, Int *times);
/* Turns a position after the leap into one before it. */
bool leaping_undo(Machine *vm, Int *position);

#endif
