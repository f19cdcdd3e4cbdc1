/* Running bytecode on wires in place of numbers.
 *
 * A branch that depends on an input splits the run into two strands, and strands that come to the
 * same instruction are joined again. The strand that is furthest behind always goes first, so they
 * do meet. */
#ifndef SOLVE_CIRCUIT_UNROLLING_H
#define SOLVE_CIRCUIT_UNROLLING_H

#include "solve/circuit/circuit.h"
#include "vm/vm.h"

enum { MOST_SEATS = 24, MOST_WIRED = 24 };

/* In place of a number that is too large, or of the size of a list that is. */
#define WIRE_FOREIGN UINT32_MAX
/* In place of the size of a range, whose entries are then its first and its last. */
#define WIRE_RANGE (UINT32_MAX - 1)

/* It is all wires, so that a whole state can be taken as an array of them. */
typedef struct {
    Wire size; /* a constant */
    Wire entries[MOST_WIRED];
} WiredList;

typedef struct {
    Wire seated; /* a constant; the labels are from 1 to this */
    Wire round;
    Wire is_in[MOST_SEATS], is_marked[MOST_SEATS];
    Wire
        kept[MOST_SEATS]; /* a number that spells out what strategies keep of each player's moves */
} WiredPeople;

typedef struct {
    uint32_t pc;
    Wire when;   /* the run comes this way */
    Wire *wires; /* the people, the lists, and then the integers */
} Strand;

typedef VEC(Strand) Strands;

typedef struct {
    const Machine *vm; /* holds the params */
    Circuit *circuit;
    bool loops;   /* a `repeat` may go round again while another strand has left it */
    Wire trouble; /* the run is an error, or does what no circuit can */
} Unrolling;

enum {
    PEOPLE_WIRES = sizeof(WiredPeople) / sizeof(Wire),
    LIST_WIRES = sizeof(WiredList) / sizeof(Wire)
};

static inline size_t wires_in_state(const Program *program) {
    return PEOPLE_WIRES + (size_t)program->registers.lists * LIST_WIRES +
           (size_t)program->registers.ints;
}

static inline WiredPeople *strand_people(const Strand *strand) {
    return (WiredPeople *)strand->wires;
}

static inline WiredList *strand_list(const Strand *strand, Register at) {
    return (WiredList *)(strand->wires + PEOPLE_WIRES) + at;
}

static inline Wire *strand_int(const Unrolling *u, const Strand *strand, Register at) {
    return (Wire *)strand_list(strand, u->vm->program->registers.lists) + at;
}

/* unrolling.c */

/* A strand at the rule's entry, which holds the params. */
Strand unrolling_start(Unrolling *u);
/* Gives a strand the machine's values of the registers above the rule's variables, among which are
 * those of the question. */
void unrolling_import_question(Unrolling *u, const Strand *strand);
Strand strand_copy(const Unrolling *u, const Strand *strand);
/* Takes a strand over, and adds those that it leads to, each at a choice, an end or a result. It
 * returns false if that takes too long. */
bool unrolling_run(Unrolling *u, Strand strand, Strands *stops);

/* instructions.c */

/* Raises trouble where the strand is run and a truth holds. */
void unrolling_object(Unrolling *u, const Strand *strand, Wire truth);
/* The same wire, with trouble if it is further from 0 than the limit. */
Wire unrolling_narrow(Unrolling *u, const Strand *strand, Wire wire, int64_t limit);
/* A gate that cannot overflow. */
Wire unrolling_gate(Unrolling *u, const Strand *strand, GateKind kind, Wire a, Wire b);
/* An integer register or a constant. It may be WIRE_FOREIGN. */
Wire unrolling_read(Unrolling *u, const Strand *strand, Register at);
Wire unrolling_import(Unrolling *u, const Int *number);
Wire unrolling_alive(Unrolling *u, const Strand *strand);
/* The entry of some wires at an index from 1, and 0 if there is none. */
Wire unrolling_pick(Unrolling *u, const Wire *wires, size_t count, Wire index);
/* Carries out an instruction that never jumps, or returns false if no circuit can. */
bool unrolling_execute(Unrolling *u, const Strand *strand, const Instruction *op);

#endif
