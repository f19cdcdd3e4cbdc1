/* Which registers can still affect a condition, a choice, or what is asked of the finished run.
 *
 * A register that feeds only other such dead registers is dead too, so a tally is no part of the
 * state. Params never change, and are left out. */
#ifndef COMPILER_BYTECODE_LIVENESS_H
#define COMPILER_BYTECODE_LIVENESS_H

#include "compiler/bytecode/program.h"

/* What is asked of a run, beyond its own conditions and choices. */
typedef struct {
    uint32_t entries[2]; /* code that follows its end, or NO_ENTRY */
    unsigned parts;      /* of the people, at its end */
    const bool *read;    /* by symbol, or NULL: variables read at its end and at its choices */
    bool faults;         /* whether the run is an error is asked too */
    bool at_choices;     /* the first entry may be run at any choice or roll too */
} Demand;

/* Calls `found` with what is live before each instruction that has this opcode, which may take the
 * `Live` over. */
void liveness_find(const Program *program, const Demand *demand, Opcode opcode,
                   void (*found)(void *data, const Instruction *instruction, Live live),
                   void *data);

void live_free(Live *live);

#endif
