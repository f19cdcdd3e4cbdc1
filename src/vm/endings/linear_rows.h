/* Rows that follow from the one just worked out without running the rule: with each extra person,
 * every survivor's label rises by the same amount. */
#ifndef VM_ENDINGS_LINEAR_ROWS_H
#define VM_ENDINGS_LINEAR_ROWS_H

#include "vm/vm.h"

typedef struct {
    uint64_t length; /* how many of the next rows follow */
    Small slope;
} LinearRows;

/* What one thread keeps between rows. All zeros is a fresh one. */
typedef struct {
    uint32_t pause, resting; /* rows to let pass after a search that did not pay */
    VEC(Int) course;
} LinearRowsFinder;

/* A sweep whose next rows each seat one more. `rerun` runs the row again as the machine has it. */
typedef struct {
    Machine *vm;
    bool (*rerun)(void *data);
    void *data;
} SizeSweep;

/* The stretch, of at most `most` rows, that follows the machine's row, whose columns it keeps. */
LinearRows linear_rows_find(LinearRowsFinder *finder, const SizeSweep *sweep, uint64_t most);
/* Turns the machine's row into the last of those. */
void linear_rows_advance(Machine *vm, LinearRows rows);

#endif
