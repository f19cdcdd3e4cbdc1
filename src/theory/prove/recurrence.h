/* The recurrence of a rule that only counts, and that ends with one loop.
 *
 * Let L(m) be the positions of those who survive if the loop begins with m people. Above some m, a
 * pass leaves `left` of them, and L(m) is L(left) with `before` applied to each position. The
 * statements ahead of the loop are undone in the same way. Where the pointer's place, its facing or
 * a phase matter and vary from pass to pass, they are arguments of L too. */
#ifndef THEORY_PROVE_RECURRENCE_H
#define THEORY_PROVE_RECURRENCE_H

#include "compiler/algebra/undo.h"
#include "query/rule.h"
#include "query/runner.h"
#include "theory/prove/smt.h"

/* What all the work of a proof shares. */
typedef struct {
    Rule *rule;
    const Context *context;
    Z3 *z3; /* or NULL */
    Algebra algebra;
    Fault obstacle; /* with STATUS_DONE while there is none */
} Prover;

static inline bool prover_is_blocked(const Prover *prover) {
    return prover->obstacle.status != STATUS_DONE;
}
/* Whether Z3 is sure that a term cannot be true. */
static inline bool prover_denies(Prover *prover, const Term *term) {
    return z3_ask(prover->z3, &prover->algebra, term, FACTS_PLAIN, NULL, NULL) == ANSWER_NEVER;
}

enum { MOST_VARIABLES = 4 };

/* The names that a claim or a recurrence leaves open. Each has a range, or is the size. */
typedef struct {
    size_t count;
    const Assignment *items[MOST_VARIABLES];
} Variables;

/* A value for each of those. */
typedef struct {
    const Term *values[MOST_VARIABLES];
} Point;

static inline const Term *variable_unknown(Algebra *algebra, size_t index) {
    return term_unknown(algebra, (const char *const[]){"n", "n2", "n3", "n4"}[index], NULL, NULL);
}

/* The constants on which a loop may depend. Two runs with the same ones have the same recurrence.
 */
typedef struct {
    Buffer params, variables; /* a line for each, such as `k=3` */
    const Term *spared;       /* as for `pass_follow` */
    const Term *steps; /* one term of all the params that the loop uses and that are no constants;
                          or NULL */
    /* A line for each param that is fixed and has no term, such as `prime(3)`, with what it was
     * worked out from. Only a run shows that it is no error. */
    Buffer opaque;
} Givens;

/* The run up to the loop. Its terms are in those of the params, and in the unknowns x and t. */
typedef struct {
    Point point, firsts, strides; /* the values of the variables, and their ranges */
    const Term *is_row;           /* that they are in those */
    const Term *seated, *first_label;
    Start start;                 /* of the loop */
    const Term *before, *leaver; /* as in an Unwinding, but they give labels */
    const Term *holds;           /* when the rest is so */
    const Node *loop;            /* or NULL, if the rule has no statement */
    unsigned frame;
    const Term *acted; /* as in an Unwinding */
    Givens givens;
} Opening;

enum { LONGEST_BLOCK = 32 };

/* Where each pass goes through a block of people ahead of the pointer, and does the same to it,
 * many passes have one formula. */
typedef struct {
    Small kept, gone; /* of a block; no lap is known if `gone` is 0 */
    Small
        offsets[LONGEST_BLOCK]; /* in the block: of those who are kept, and then of those who go */
    const Term *fails;          /* true only where the formula would be wrong, which is nowhere */
} Lap;

typedef struct {
    Pass step;
    Lap lap;
    const Term *given; /* what an open step is known to obey */
    bool follows_pointer;
    bool has_open_step; /* the loop uses a param that is no constant */
    bool rises;      /* the survivors are listed by rising position, and no `reverse` upsets that */
    Small last_base; /* the step's `holds` is true for every m above this */
    bool is_certain; /* Z3 has said so; otherwise it was only tested */
    VEC(Symbolic) bases; /* L for each start up to `last_base` people, from running the loop */
    size_t fewest, most; /* survivors */
    Opening opening;     /* from which it was derived */
    /* If it could not be derived: true of each m with which a pass may not run whole; or NULL. */
    const Term *doubt;
} Recurrence;

/* All these leave any obstacle in the prover. */

static inline Executor prover_executor(Prover *prover, const Checked *checked) {
    return exec_open(&prover->algebra, checked, &prover->obstacle);
}
/* A row. Where its point has no value, that is the last of the range, or else the first. */
typedef struct {
    Variables variables;
    Point point;
} Open;

/* The row whose values are the unknowns. */
Open open_row(Algebra *algebra, const Variables *variables);

/* opening.c: the first param that the seating uses, among those that the question leaves alone or
 * among all; or NULL. */
const Assignment *find_size(const Checked *checked, bool may_be_bound);
/* Gives a param or a helper its value. One that is opaque is added to the buffer. */
void exec_assign(Executor *exec, const Assignment *assignment, Buffer *opaque);
/* Follows a run from its bindings to its loop. Every run that a proof speaks of comes this way. The
 * executor's inputs have their values, and errors in the bindings go into its `needs`. The
 * opening's givens must be freed. */
void opening_follow(Opening *opening, Executor *exec, Open open, bool follows_pointer);
/* After that, the value of the variable that is declared where `phase` is; NULL if that is NULL. */
const Term *opening_phase(const Executor *exec, const Symbol *phase);
void givens_free(Givens *givens);

/* recurrence.c: follows the opening of a question, and then the loop. Either way, the recurrence
 * must be freed. */
bool recurrence_derive(Recurrence *recurrence, Prover *prover, const Checked *checked, Open open);
void recurrence_free(Recurrence *recurrence);
/* Follows the opening of a run, and gives it the `holds` under which the recurrence tells how that
 * run ends. Its givens have been freed. */
Opening recurrence_enter(Recurrence *recurrence, Executor *exec, Open open);
/* The start that one of the base cases is for. */
Start recurrence_base(const Recurrence *recurrence, Algebra *algebra, size_t index);
/* The most people, from 0 to a limit, with whom a condition is false of some start; or -1 if it is
 * false further out, or with Z3 may be. */
Small last_exception(Prover *prover, const Term *condition, const Start *unknowns);

/* That the recurrence is false of some start, which is never so. */
const Term *recurrence_fails(const Recurrence *recurrence, Algebra *algebra);

/* Some passes from a start. Where they apply, they lead to another; whoever is then in position x
 * was in `before`, and the t-th to leave meanwhile was in `leaver`. */
typedef struct {
    const Term *applies, *passes;
    Start to;
    const Term *before, *leaver;
} Descent;

/* One step of the recurrence. */
Descent descend_by_pass(const Recurrence *recurrence, Algebra *algebra, const Start *start);
/* lap.c: as many steps as come before an end or a wrap. */
Descent descend_by_lap(const Recurrence *recurrence, Algebra *algebra, const Start *start);
/* Sets the recurrence's lap if it has one, and returns whether it has. */
bool lap_find(Recurrence *recurrence, Prover *prover);

/* unfolding.c. What is known of each result goes into the executor's assumptions, with the
 * recurrence unfolded along a course: `p` for a pass, and `L` for a lap. */
Descent descend(const Recurrence *recurrence, Algebra *algebra, const Start *start,
                const char *course);
/* L for a start. */
Symbolic recurrence_at(const Recurrence *recurrence, Executor *exec, Start start,
                       const char *course);
/* The position of whoever is t-th to leave; a lone survivor comes last. */
const Term *recurrence_order(const Recurrence *recurrence, Executor *exec, Start start,
                             const Term *t, const char *course);
/* The unknown that is the inverse of that. */
const Term *recurrence_when(const Recurrence *recurrence, Algebra *algebra, Start start,
                            const Term *position);
/* How many passes are begun. */
const Term *recurrence_rounds(const Recurrence *recurrence, Executor *exec, Start start,
                              const char *course);
/* The list with `before`, a term in x, applied to each entry. Positions from the pointer are then
 * sorted. */
Symbolic positions_undo(const Recurrence *recurrence, Algebra *algebra, const Symbolic *list,
                        const Term *before);

static inline bool recurrence_leaves_one(const Recurrence *recurrence) {
    return recurrence->fewest == 1 && recurrence->most == 1;
}

/* trial.c: running the rule. Calls `visit` for each row until it returns false, with a fault if the
 * row is an error. It fails with the prover's obstacle. */
typedef bool RowVisit(void *data, const Runner *runner, const Fault *fault);
bool trial_run(Prover *prover, const Node *statements, const Question *question, RowVisit *visit,
               void *data);
/* Parses a binding from each line. */
Node *bindings_of_lines(Prover *prover, const char *lines);
/* Adds each row's survivors to the bases. */
bool trial_list_survivors(Prover *prover, const Node *statements, const Node *bindings,
                          Recurrence *recurrence);
/* The same for the loop alone, from each start with 1 to `last_base` people. */
bool trial_run_loop(Prover *prover, Recurrence *recurrence, const Node *loop);

#endif
