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

/* The constants on which a loop may depend. Two runs with the same ones have the same recurrence.
 */
typedef struct {
    Buffer params, variables; /* a line for each, such as `k=3` */
    const Term *spared;       /* as for `pass_follow` */
    /* A line for each param that is fixed and has no term, such as `prime(3)`, with what it was
     * worked out from. Only a run shows that it is no error. */
    Buffer opaque;
} Givens;

/* The run up to the loop. Its terms are in those of the params, and in the unknown x. */
typedef struct {
    const Term *seated, *first_label;
    Start start; /* of the loop */
    const Term *before;
    const Term *holds; /* when the rest is so */
    const Node *loop;  /* or NULL, if the rule has no statement */
    unsigned frame;
    const Term *acted; /* as in an Unwinding */
    Givens givens;
} Opening;

typedef struct {
    Pass step;
    bool follows_pointer;
    bool rises;      /* the survivors are listed by rising position, and no `reverse` upsets that */
    Small last_base; /* the step's `holds` is true for every m above this */
    bool is_certain; /* Z3 has said so; otherwise it was only tested */
    VEC(Symbolic) bases; /* L for each start up to `last_base` people, from running the loop */
    size_t fewest, most; /* survivors */
    Opening opening;     /* from which it was derived */
    /* If it could not be derived: true of each m with which a pass may not run whole; or NULL. */
    const Term *doubt;
} Recurrence;

/* All these leave any obstacle in the workshop. */

static inline Executor prover_executor(Prover *prover, const Checked *checked) {
    return exec_open(&prover->algebra, checked, &prover->obstacle);
}
/* The name that a claim or a recurrence leaves open, and the term that it stands for. */
typedef struct {
    const Assignment *assignment; /* or NULL, in an inner question */
    const Term *value;
} Open;

/* opening.c: gives a param or a helper its value. One that is opaque is added to the buffer. */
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

/* That a start is above the base cases; and the one that the step then leads to. */
const Term *recurrence_steps_from(const Recurrence *recurrence, Algebra *algebra,
                                  const Start *start);
Start recurrence_next(const Recurrence *recurrence, Algebra *algebra, const Start *start);

/* L for a start. What is known of it, with the recurrence unfolded so many times, goes into the
 * executor's assumptions. */
Symbolic recurrence_at(const Recurrence *recurrence, Executor *exec, Start start, size_t depth);
/* The list with `before`, a term in x, applied to each entry. Positions from the pointer are then
 * sorted. */
Symbolic positions_undo(const Recurrence *recurrence, Algebra *algebra, const Symbolic *list,
                        const Term *before);

/* ending.c: in the same way, the position of the last to leave, and how many passes are begun. */
const Term *recurrence_last_out(const Recurrence *recurrence, Executor *exec, Start start,
                                size_t depth);
const Term *recurrence_rounds(const Recurrence *recurrence, Executor *exec, Start start,
                              size_t depth);

/* trial.c: running the rule. Calls `visit` for each row until it returns false, with a fault if the
 * row is an error. It fails with the workshop's obstacle. */
typedef bool RowVisit(void *data, const Runner *runner, const Fault *fault);
bool trial_run(Prover *prover, const Node *statements, const Question *question, RowVisit *visit,
               void *data);
/* Adds each row's survivors to the bases. */
bool trial_list_survivors(Prover *prover, const Node *statements, const Node *bindings,
                          Recurrence *recurrence);
/* The same for the loop alone, from each start with 1 to `last_base` people. */
bool trial_run_loop(Prover *prover, Recurrence *recurrence, const Node *loop);

/* cases.c: a line for each piece of the step's map. It adds nothing if there are too many. */
void recurrence_write_cases(Prover *prover, const Recurrence *recurrence, Buffer *out);

/* derivation.c: the unknowns that a pass starts from, such as "m, p". */
Brief recurrence_arguments(const Recurrence *recurrence);
/* The recurrence as functions of the rule language, `loop(m)` among them. */
void recurrence_write(Prover *prover, const Recurrence *recurrence, Buffer *out);
/* A rule file that defines a(n), for the rule with these bindings. */
bool derivation_write(Prover *prover, const Node *bindings, Buffer *out);

#endif
